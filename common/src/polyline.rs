use crate::{Crossing, Rect, Segment};
use nalgebra_glm::{Vec2, vec2};
use std::ops::Range;

/// Points joined by straight lines.
#[doc(alias = "VectArr")]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Polyline {
    points: Vec<Vec2>,
    /// Some point lies left of the one before it, so a height cannot be found by bisection.
    turns_back: bool,
}

impl Polyline {
    /// Through these points, in order.
    pub fn new(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let points: Vec<Vec2> = points.into_iter().map(Into::into).collect();
        Self { turns_back: !points.is_sorted_by_key(|point| point.x), points }
    }

    /// A vertical line at `x`, from the top of `view` to its bottom.
    pub fn vertical(x: f32, view: Rect) -> Self {
        Self::new([[x, view.y], [x, view.bottom()]])
    }

    /// Its points.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Its segments, in order.
    pub fn segments(&self) -> impl ExactSizeIterator<Item = Segment> + Clone + '_ {
        self.points.windows(2).map(|ends| Segment::new(ends[0], ends[1]))
    }

    /// The smallest rectangle that reaches every point.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.points.iter().copied())
    }

    /// Moved by `offset`.
    #[must_use]
    pub fn offset(&self, offset: impl Into<Vec2>) -> Self {
        let offset = offset.into();
        Self::new(self.points.iter().map(|point| point + offset))
    }

    /// The closed outline of the area between this line and the horizontal line `base`: straight from the last point
    /// to the base, along it, and straight to the first point. Overhangs keep their shape.
    #[must_use]
    pub fn closed_to(&self, base: f32) -> Self {
        let mut points = self.points.clone();
        if let (Some(first), Some(last)) = (self.points.first(), self.points.last()) {
            points.extend([vec2(last.x, base), vec2(first.x, base), *first]);
        }
        points.dedup();
        Self::new(points)
    }

    /// This line up to its first crossing with `next`, and `next` from there. If they do not cross, all of this line
    /// and then all of `next`. No point is doubled.
    #[must_use]
    pub fn stitched(&self, next: &Self) -> Self {
        let mut points = match self.segment_crossings(next).first() {
            Some(&(ours, theirs, at)) => [&self.points[..=ours], &[at.point], &next.points[theirs + 1..]].concat(),
            None => [&self.points[..], &next.points].concat(),
        };
        points.dedup();
        Self::new(points)
    }

    /// Where it meets `other`, in order along this line, by the rules of [`Segment::crossing`]. A crossing at a joint
    /// is reported once.
    pub fn crossings(&self, other: &Self) -> Vec<Crossing> {
        let on_whole_lines = |(ours, theirs, at): (usize, usize, Crossing)| Crossing {
            t: ours as f32 + at.t,
            other_t: theirs as f32 + at.other_t,
            ..at
        };
        let mut crossings: Vec<_> = self.segment_crossings(other).into_iter().map(on_whole_lines).collect();
        crossings.dedup_by_key(|crossing| crossing.point);
        crossings
    }

    /// The y of its highest point above or below `x`, or `None` where it does not reach.
    pub fn height_at(&self, x: f32) -> Option<f32> {
        let mut near = &self.points[..];
        if !self.turns_back {
            let (first, last) = (near.partition_point(|p| p.x < x), near.partition_point(|p| p.x <= x));
            near = &near[first.saturating_sub(1)..near.len().min(last + 1)];
        }
        let between = near.windows(2).filter(|ends| (ends[0].x - x) * (ends[1].x - x) < 0.0);
        let between = between.map(|ends| Segment::new(ends[0], ends[1]).at((x - ends[0].x) / (ends[1].x - ends[0].x)));
        between.chain(near.iter().copied().filter(|point| point.x == x)).map(|point| point.y).reduce(f32::min)
    }

    /// Each pair of segments that meet, by their numbers, in order along this line.
    fn segment_crossings(&self, other: &Self) -> Vec<(usize, usize, Crossing)> {
        let mut found = Vec::new();
        if other.points.len() > 1 {
            let tree = SpanTree::new(&other.points, 0..other.points.len() - 1);
            for (ours, segment) in self.segments().enumerate() {
                tree.visit(segment.from.inf(&segment.to), segment.from.sup(&segment.to), &mut |theirs| {
                    let crossing = segment.crossing(Segment::new(other.points[theirs], other.points[theirs + 1]));
                    found.extend(crossing.map(|at| (ours, theirs, at)));
                });
            }
        }
        found.sort_by(|a, b| a.0.cmp(&b.0).then(a.2.t.total_cmp(&b.2.t)));
        found
    }
}

/// Bounds of ever shorter spans of a polyline, so that a search skips the far ones whole.
struct SpanTree {
    min: Vec2,
    max: Vec2,
    segments: Range<usize>,
    halves: Option<Box<[SpanTree; 2]>>,
}

impl SpanTree {
    const LEAF_SEGMENTS: usize = 8;

    fn new(points: &[Vec2], segments: Range<usize>) -> Self {
        let Range { start, end } = segments;
        let middle = start.midpoint(end);
        let halves = (segments.len() > Self::LEAF_SEGMENTS)
            .then(|| Box::new([Self::new(points, start..middle), Self::new(points, middle..end)]));
        let grow = |(min, max): (Vec2, Vec2), point: &Vec2| (min.inf(point), max.sup(point));
        let (min, max) = match halves.as_deref() {
            Some([first, second]) => (first.min.inf(&second.min), first.max.sup(&second.max)),
            None => points[start..=end].iter().fold((points[start], points[start]), grow),
        };
        Self { min, max, segments, halves }
    }

    fn visit(&self, min: Vec2, max: Vec2, segment: &mut impl FnMut(usize)) {
        if self.min <= max && min <= self.max {
            match &self.halves {
                Some(halves) => halves.iter().for_each(|half| half.visit(min, max, segment)),
                None => self.segments.clone().for_each(segment),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the segments that `tree` visits for the box from `min` to `max`.
    fn collect_visited(tree: &SpanTree, min: [f32; 2], max: [f32; 2]) -> Vec<usize> {
        let mut indices = Vec::new();
        tree.visit(min.into(), max.into(), &mut |index| indices.push(index));
        indices
    }

    #[test]
    fn span_tree_visits_every_overlapping_segment_and_at_most_two_leaves() {
        for segment_count in [1, 8, 9, 100, 1000] {
            // Segment `i` of this zigzag spans x from `i` to `i + 1`, and y from 0 to 1.
            let points: Vec<_> = (0..=segment_count).map(|x| Vec2::new(x as f32, (x % 2) as f32)).collect();
            let tree = SpanTree::new(&points, 0..segment_count);
            for x in 0..=segment_count {
                let visited = collect_visited(&tree, [x as f32, 0.5], [x as f32, 2.0]);
                let mut adjacent_indices = x.saturating_sub(1)..=x.min(segment_count - 1);
                assert!(adjacent_indices.all(|index| visited.contains(&index)), "{visited:?} at x = {x}");
                assert!(visited.len() <= 2 * SpanTree::LEAF_SEGMENTS);
            }
            assert!(collect_visited(&tree, [0.0, 0.0], [1000.0, 1.0]).into_iter().eq(0..segment_count));
            assert!(collect_visited(&tree, [0.0, 1.5], [1000.0, 2.0]).is_empty());
        }
    }
}
