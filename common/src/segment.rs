use nalgebra_glm::{DVec2, Vec2};

/// A straight line between two points, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// Where it starts.
    pub from: Vec2,
    /// Where it ends.
    pub to: Vec2,
}

/// Where two lines or curves meet.
///
/// On a segment or a curve, a position runs from 0 at its start to 1 at its end. On a polyline it is the segment's
/// number plus the position on that segment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// The point.
    pub point: Vec2,
    /// Its position on the one that was asked.
    pub t: f32,
    /// Its position on the other.
    pub other_t: f32,
}

impl Segment {
    /// From one point to another.
    pub fn new(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self { from: from.into(), to: to.into() }
    }

    /// Its length.
    pub fn length(self) -> f32 {
        (self.to - self.from).norm()
    }

    /// The point at `t`: exactly the start at 0, and exactly the end at 1.
    pub fn at(self, t: f32) -> Vec2 {
        if t == 1.0 { self.to } else { self.from + (self.to - self.from) * t }
    }

    /// The position, from 0 to 1, of the point nearest to `point`.
    pub fn nearest(self, point: impl Into<Vec2>) -> f32 {
        let along = self.to - self.from;
        let t = (point.into() - self.from).dot(&along) / along.norm_squared();
        if t.is_finite() { t.clamp(0.0, 1.0) } else { 0.0 }
    }

    /// The first point of this segment that also lies on `other`.
    ///
    /// Touching counts. Parallel segments on different lines never meet, collinear ones meet where their overlap
    /// starts, and a segment of no length is a point.
    pub fn crossing(self, other: Self) -> Option<Crossing> {
        // Products of two `f32` are exact in `f64`, so the tests against zero need no tolerance.
        let [a, b, c, d]: [DVec2; 4] = [self.from, self.to, other.from, other.to].map(|point| point.cast());
        let (along, across, between) = (b - a, d - c, c - a);
        let turn = along.perp(&across);
        let (t, other_t) = if turn != 0.0 {
            (between.perp(&across) / turn, between.perp(&along) / turn)
        } else if between.perp(&along) != 0.0 || between.perp(&across) != 0.0 {
            return None;
        } else if let Some(other_t) = position_on(c, d, a) {
            (0.0, other_t)
        } else {
            let ends = [(c, 0.0), (d, 1.0)].into_iter();
            ends.filter_map(|(end, other_t)| Some((position_on(a, b, end)?, other_t)))
                .min_by(|x, y| x.0.total_cmp(&y.0))?
        };
        ((0.0..=1.0).contains(&t) && (0.0..=1.0).contains(&other_t)).then(|| Crossing {
            point: (a + along * t).cast(),
            t: t as f32,
            other_t: other_t as f32,
        })
    }
}

/// The position of a collinear `point` between `from` and `to`, if it lies between them.
fn position_on(from: DVec2, to: DVec2, point: DVec2) -> Option<f64> {
    if point == from {
        return Some(0.0);
    }
    let t = (point - from).dot(&(to - from)) / (to - from).norm_squared();
    (0.0..=1.0).contains(&t).then_some(t)
}
