use crate::{Color, Crossing, Polyline, Segment};
use kurbo::{CubicBez, Line, ParamCurve, ParamCurveExtrema, PathSeg, Point, QuadBez};
use nalgebra_glm::{Vec2, vec2};

const DEFAULT_SEGMENTS: usize = 30;
/// The most segments that one curve flattens to, whatever is asked.
const MAX_SEGMENTS: usize = 1 << 16;

/// A Bezier curve. The kind is explicit, so any point can be a control point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bezier {
    /// The start, one control point, and the end.
    Quadratic([Vec2; 3]),
    /// The start, two control points, and the end.
    Cubic([Vec2; 4]),
}

impl Bezier {
    /// A curve with one control point.
    pub fn quadratic<P: Into<Vec2>>(from: P, control: P, to: P) -> Self {
        Self::Quadratic([from, control, to].map(Into::into))
    }

    /// A curve with two control points.
    pub fn cubic<P: Into<Vec2>>(from: P, first: P, second: P, to: P) -> Self {
        Self::Cubic([from, first, second, to].map(Into::into))
    }

    /// Smooth hills through points that run from left to right. They are level at both ends, and never overshoot a point.
    ///
    /// ```
    /// use common::{Bezier, vec2};
    ///
    /// let hill = Bezier::through(&[vec2(0.0, 60.0), vec2(90.0, 0.0), vec2(180.0, 60.0)]);
    /// assert_eq!(hill[0], Bezier::cubic([0.0, 60.0], [30.0, 60.0], [60.0, 0.0], [90.0, 0.0]));
    /// ```
    pub fn through(points: &[Vec2]) -> Vec<Self> {
        let rise = |at: usize| points.get(at + 1).map_or(0.0, |to| (to.y - points[at].y) / (to.x - points[at].x));
        // The harmonic mean of the slopes on either side is at most twice the gentler one, so nothing overshoots.
        let tangent = |at: usize| {
            let (before, after) = (at.checked_sub(1).map_or(0.0, rise), rise(at));
            Vec2::new(1.0, if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 })
        };
        let curve = |(at, ends): (usize, &[Vec2])| {
            let third = (ends[1].x - ends[0].x) / 3.0;
            Self::cubic(ends[0], ends[0] + tangent(at) * third, ends[1] - tangent(at + 1) * third, ends[1])
        };
        points.windows(2).enumerate().map(curve).collect()
    }

    /// The start, the control points and the end.
    pub fn points(&self) -> &[Vec2] {
        match self {
            Self::Quadratic(points) => points,
            Self::Cubic(points) => points,
        }
    }

    /// Where it starts.
    pub fn start(&self) -> Vec2 {
        self.points()[0]
    }

    /// Where it ends.
    pub fn end(&self) -> Vec2 {
        let (Self::Quadratic([.., end]) | Self::Cubic([.., end])) = *self;
        end
    }

    /// The point at `t`: exactly the start at 0, and exactly the end at 1.
    pub fn at(&self, t: f32) -> Vec2 {
        let point = self.segment().eval(t.into());
        vec2(point.x as f32, point.y as f32)
    }

    /// Moved by `offset`.
    #[must_use]
    pub fn offset(self, offset: impl Into<Vec2>) -> Self {
        let offset = offset.into();
        match self {
            Self::Quadratic(points) => Self::Quadratic(points.map(|point| point + offset)),
            Self::Cubic(points) => Self::Cubic(points.map(|point| point + offset)),
        }
    }

    /// A polyline of 30 segments.
    pub fn flatten(&self) -> Polyline {
        self.flatten_into(DEFAULT_SEGMENTS)
    }

    /// A polyline of this many segments (1 to 65,536), at even steps of `t`. Both ends are exact.
    pub fn flatten_into(&self, segments: usize) -> Polyline {
        let segments = segments.clamp(1, MAX_SEGMENTS);
        Polyline::new((0..=segments).map(|step| self.at(step as f32 / segments as f32)))
    }

    /// A polyline that strays from the curve by at most `tolerance`, within the limit of 65,536 segments.
    pub fn flatten_within(&self, tolerance: f32) -> Polyline {
        // Wang's bound: a chord over a step h of t is off by at most h² / 8 times the largest second derivative.
        let degree = (self.points().len() - 1) as f32;
        let bend = self.points().windows(3).map(|p| (p[0] - p[1] * 2.0 + p[2]).norm()).fold(0.0, f32::max);
        self.flatten_into((degree * (degree - 1.0) * bend / (8.0 * tolerance.abs())).sqrt().ceil() as usize)
    }

    /// Where it crosses `segment`, in order along the curve. Crossings at the ends of either count.
    pub fn crossings(&self, segment: Segment) -> Vec<Crossing> {
        // Rounding can put a hit at the segment's very end just outside it, so search a longer one.
        let line = Line::new(point(segment.from), point(segment.to));
        let longer = Line::new(line.eval(-1.0), line.eval(2.0));
        let hits = self.segment().intersect_line(longer).into_iter().filter_map(|hit| {
            let (t, other_t) = ((hit.segment_t as f32).clamp(0.0, 1.0), hit.line_t * 3.0 - 1.0);
            let crossing = Crossing { point: self.at(t), t, other_t: (other_t as f32).clamp(0.0, 1.0) };
            (-1e-9..=1.0 + 1e-9).contains(&other_t).then_some(crossing)
        });
        let mut crossings: Vec<_> = hits.collect();
        crossings.sort_by(|a, b| a.t.total_cmp(&b.t));
        crossings.dedup_by(|a, b| a.t - b.t < 1e-6);
        crossings
    }

    /// The points at which it turns back in x or in y.
    pub(crate) fn extremes(self) -> impl Iterator<Item = Vec2> {
        self.segment().extrema().into_iter().map(move |t| self.at(t as f32))
    }

    fn segment(&self) -> PathSeg {
        match *self {
            Self::Quadratic([a, b, c]) => QuadBez::new(point(a), point(b), point(c)).into(),
            Self::Cubic([a, b, c, d]) => CubicBez::new(point(a), point(b), point(c), point(d)).into(),
        }
    }
}

fn point(at: Vec2) -> Point {
    Point::new(at.x.into(), at.y.into())
}

/// A Bezier curve that may have a colour of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    /// Its shape.
    pub shape: Bezier,
    /// Its colour. With none it takes that of the mountain which it is part of.
    pub color: Option<Color>,
}

impl Curve {
    /// A curve of this colour.
    pub fn colored(shape: Bezier, color: Color) -> Self {
        Self { shape, color: Some(color) }
    }

    /// Moved by `offset`.
    #[must_use]
    pub fn offset(self, offset: impl Into<Vec2>) -> Self {
        Self { shape: self.shape.offset(offset), ..self }
    }
}

impl From<Bezier> for Curve {
    fn from(shape: Bezier) -> Self {
        Self { shape, color: None }
    }
}
