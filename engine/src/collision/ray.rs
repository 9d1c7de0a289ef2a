use common::{Rect, Segment, Vec2};

/// Where a ray first meets something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    /// The point.
    pub point: Vec2,
    /// The unit vector that points out of the surface. For a ray that starts inside, it points back along the ray.
    pub normal: Vec2,
    /// How far along the ray, from 0 at its start to 1 at its end.
    pub t: f32,
}

impl RayHit {
    pub(crate) fn new(ray: Segment, t: f32, outward: Vec2) -> Self {
        Self { point: ray.at(t), normal: outward.try_normalize(0.0).unwrap_or_default(), t }
    }

    /// The hit of a ray that starts inside.
    pub(crate) fn at_start(ray: Segment) -> Self {
        Self::new(ray, 0.0, ray.from - ray.to)
    }
}

/// The positions on the ray between which it is in the rectangle, or within `margin` of it.
pub(crate) fn clip(ray: Segment, rect: Rect, margin: f64) -> Option<(f64, f64)> {
    let (mut enter, mut leave) = (0.0, 1.0);
    for axis in 0..2 {
        let (from, to) = (f64::from(ray.from[axis]), f64::from(ray.to[axis]));
        let (low, high) = (f64::from(rect.min()[axis]) - margin, f64::from(rect.max()[axis]) + margin);
        let (a, b) = ((low - from) / (to - from), (high - from) / (to - from));
        (enter, leave) = (a.min(b).max(enter), a.max(b).min(leave));
    }
    (enter <= leave).then_some((enter, leave))
}
