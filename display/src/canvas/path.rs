//! Immediate-mode polygons and paths.

use super::{Canvas, shape::Brush};
use crate::{
    FillRule, Paint, Stroke,
    display_list::{Fill, FillShape},
    geometry::{DetailLevel, Outline, PathStyle, list_tagged_points},
};
use common::{Path, Rect, Vec2};
use std::sync::Arc;

impl Canvas {
    /// Fills a path with the non-zero rule. An unchanged path is not flattened again. One that is large, or that only
    /// moves, is cheaper as a [`Mesh`](crate::Mesh).
    pub fn path<'a>(&'a mut self, path: &'a Path, paint: impl Into<Paint<'a>>) -> DrawPath<'a> {
        DrawPath::new(self, Source::Path(path), paint.into())
    }

    /// Fills the polygon with these vertices. It may be concave or self-intersecting.
    #[inline]
    pub fn polygon<'a>(&'a mut self, points: &'a [Vec2], paint: impl Into<Paint<'a>>) -> DrawPath<'a> {
        DrawPath::new(self, Source::Polygon(points), paint.into())
    }
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Path(&'a Path),
    Polygon(&'a [Vec2]),
}

/// A path or polygon being drawn.
pub struct DrawPath<'a> {
    canvas: &'a mut Canvas,
    source: Source<'a>,
    paint: Paint<'a>,
    style: PathStyle,
    layer: i32,
}

impl<'a> DrawPath<'a> {
    #[inline]
    fn new(canvas: &'a mut Canvas, source: Source<'a>, paint: Paint<'a>) -> Self {
        Self { canvas, source, paint, style: PathStyle::Fill(FillRule::NonZero), layer: 0 }
    }

    /// Fills it with `rule`.
    pub fn rule(mut self, rule: FillRule) -> Self {
        self.style = PathStyle::Fill(rule);
        self
    }

    /// Strokes it instead of filling it. A number converts to a stroke of that width.
    pub fn stroke(mut self, stroke: impl Into<Stroke>) -> Self {
        self.style = PathStyle::Stroke(stroke.into());
        self
    }

    /// Sets its layer. The default is 0.
    pub fn layer(mut self, layer: i32) -> Self {
        self.layer = layer;
        self
    }

    fn get_outline(&mut self) -> Option<Arc<Outline>> {
        let Self { canvas, source, style, .. } = self;
        let level = DetailLevel::new(canvas.pixel_scale(), canvas.is_antialiased);
        let key = match source {
            Source::Polygon(points) => style.compute_key(level, points.iter().map(|&point| (u8::MAX, point))),
            Source::Path(path) => style.compute_key(level, list_tagged_points(path)),
        };
        let create_outline = |used_bytes: &mut usize| {
            let outline = match source {
                Source::Path(path) => style.build_outline(path, level),
                Source::Polygon(points) => style.build_outline(&Path::polygon(points.iter().copied()), level),
            };
            *used_bytes += outline.as_ref().map_or(size_of::<Outline>(), Outline::count_bytes);
            outline.map(Arc::new)
        };
        canvas.outlines.get_or_create(key, Some(canvas.list.frame_id), create_outline).0.clone()
    }
}

impl Drop for DrawPath<'_> {
    fn drop(&mut self) {
        let source = self.source;
        let compute_bounds = || match source {
            Source::Path(path) => path.bounds(),
            Source::Polygon(points) => Rect::around(points.iter().copied()),
        };
        let brush = Brush::new(self.paint, &mut self.canvas.list);
        let (mut quad, gradient) =
            brush.create_quad(Vec2::zeros(), || compute_bounds().grown(self.style.get_gradient_margin()));
        let (shape, bounds) = if let (Source::Polygon(points), PathStyle::Fill(_)) = (source, &self.style)
            && let Some((is_clockwise, bounds)) = analyze_convex_polygon(points)
        {
            let all_points = &mut self.canvas.list.points;
            all_points.extend_from_slice(points);
            (FillShape::Convex { points: all_points.len() - points.len()..all_points.len(), is_clockwise }, bounds)
        } else {
            let Some(outline) = self.get_outline() else { return };
            let bounds = outline.bounds;
            quad.color = outline.apply_opacity(quad.color);
            (FillShape::Outline(outline), bounds)
        };
        quad.destination = [bounds.x, bounds.y, bounds.w, bounds.h];
        let layer = self.canvas.resolve_layer(self.layer);
        self.canvas.list.push_fill(layer, quad, Fill { shape, gradient, texture_slot: brush.texture_slot });
    }
}

/// If the polygon is finite and convex with no repeated point, returns whether it is clockwise, and its bounds.
#[inline]
fn analyze_convex_polygon(points: &[Vec2]) -> Option<(bool, Rect)> {
    let &[.., previous, mut current] = points else { return None };
    let (mut edge, mut min, mut max) = (current - previous, [f32::MAX; 2], [f32::MIN; 2]);
    let (mut turns_left, mut turns_right, mut reversal_count) = (false, false, 0);
    for &next in points {
        let next_edge = next - current;
        let cross_product = edge.x * next_edge.y - edge.y * next_edge.x;
        if !cross_product.is_finite() || (cross_product == 0.0 && edge.dot(&next_edge) <= 0.0) {
            return None;
        }
        (turns_left, turns_right) = (turns_left | (cross_product < 0.0), turns_right | (cross_product > 0.0));
        // A star polygon also turns in one direction only, but its winding number exceeds one.
        reversal_count += u32::from((edge.y > 0.0) != (next_edge.y > 0.0));
        min = [0, 1].map(|axis| if next[axis] < min[axis] { next[axis] } else { min[axis] });
        max = [0, 1].map(|axis| if next[axis] > max[axis] { next[axis] } else { max[axis] });
        (current, edge) = (next, next_edge);
    }
    let bounds = Rect::new(min[0], min[1], max[0] - min[0], max[1] - min[1]);
    (turns_left != turns_right && reversal_count <= 2).then_some((turns_right, bounds))
}

#[cfg(test)]
mod tests {
    use super::*;
    use common::{Transform, vec2};

    #[test]
    fn only_convex_polygons_are_accepted() {
        let mut square = Rect::new(1.0, 2.0, 3.0, 4.0).corners();
        assert_eq!(analyze_convex_polygon(&square), Some((true, Rect::new(1.0, 2.0, 3.0, 4.0))));
        square.reverse();
        assert_eq!(analyze_convex_polygon(&square), Some((false, Rect::new(1.0, 2.0, 3.0, 4.0))));

        let dart = [vec2(0.0, 0.0), vec2(4.0, 2.0), vec2(0.0, 4.0), vec2(1.0, 2.0)];
        let pentagram = [0.0, 1.0, 2.0, 3.0, 4.0].map(|index| Transform::rotation(index * 2.513).apply([1.0, 0.0]));
        let non_finite = [vec2(0.0, 0.0), vec2(f32::NAN, 2.0), vec2(0.0, 4.0)];
        for points in [&dart[..], &pentagram, &non_finite, &dart[..2]] {
            assert_eq!(analyze_convex_polygon(points), None);
        }
    }
}
