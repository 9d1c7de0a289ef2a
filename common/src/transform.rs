use crate::Rect;
use nalgebra_glm::{Mat2, Vec2, vec2};
use std::ops::Mul;

/// Returns the vector of length 1 at `radians` clockwise from the x axis. Unlike `f32::sin_cos`, it gives the same bits
/// on every platform, so a simulation that uses it replays exactly.
#[doc(alias = "from_angle")]
pub fn create_unit_vector(radians: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(radians);
    vec2(cos, sin)
}

/// An affine map: a point `p` goes to `linear * p + offset`. In `a * b`, `b` applies first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Scale, rotation and shear. Its columns are where the x and y axes go.
    pub linear: Mat2,
    /// Where the origin goes.
    pub offset: Vec2,
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self { linear: Mat2::new(1.0, 0.0, 0.0, 1.0), offset: Vec2::new(0.0, 0.0) };

    /// Moves by `offset`.
    #[inline]
    pub fn translation(offset: impl Into<Vec2>) -> Self {
        Self { offset: offset.into(), ..Self::IDENTITY }
    }

    /// Scales each axis about the origin.
    #[inline]
    pub fn scaling(scale: impl Into<Vec2>) -> Self {
        let scale = scale.into();
        Self { linear: Mat2::new(scale.x, 0.0, 0.0, scale.y), ..Self::IDENTITY }
    }

    /// Turns clockwise about the origin.
    #[inline]
    pub fn rotation(radians: f32) -> Self {
        let (sin, cos) = radians.sin_cos();
        Self { linear: Mat2::new(cos, -sin, sin, cos), ..Self::IDENTITY }
    }

    /// Where a point goes.
    #[inline]
    pub fn apply(&self, point: impl Into<Vec2>) -> Vec2 {
        self.apply_to_vector(point) + self.offset
    }

    /// Where a direction or a size goes: the offset does not apply.
    #[inline]
    pub fn apply_to_vector(&self, vector: impl Into<Vec2>) -> Vec2 {
        let (m, v) = (&self.linear, vector.into());
        vec2(m.m11 * v.x + m.m12 * v.y, m.m21 * v.x + m.m22 * v.y)
    }

    /// The upright bounds of where a rectangle goes.
    ///
    /// ```
    /// use common::{Mat2, Rect, Transform, vec2};
    ///
    /// let skewed = Transform { linear: Mat2::new(-2.0, 1.0, 0.0, -1.0), offset: vec2(10.0, 0.0) };
    /// assert_eq!(skewed.bounds(Rect::new(1.0, 1.0, 3.0, 2.0)), Rect::new(3.0, -3.0, 8.0, 2.0));
    /// ```
    #[inline]
    pub fn bounds(&self, rect: Rect) -> Rect {
        // From where one corner goes, each side reaches back if it points that way.
        let (corner, m) = (self.apply(rect.min()), &self.linear);
        let span = |from: f32, a: f32, b: f32| (from + a.min(0.0) + b.min(0.0), a.abs() + b.abs());
        let (x, w) = span(corner.x, m.m11 * rect.w, m.m12 * rect.h);
        let (y, h) = span(corner.y, m.m21 * rect.w, m.m22 * rect.h);
        Rect { x, y, w, h }
    }

    /// The map back, unless this one flattens the plane.
    pub fn inverse(&self) -> Option<Self> {
        let linear = self.linear.try_inverse()?;
        Some(Self { linear, offset: -(linear * self.offset) })
    }

    /// The larger of the factors by which the two axes are stretched.
    #[inline]
    pub fn max_scale(&self) -> f32 {
        let m = &self.linear;
        (m.m11 * m.m11 + m.m21 * m.m21).max(m.m12 * m.m12 + m.m22 * m.m22).sqrt()
    }

    /// Whether it only moves, scales and flips.
    #[inline]
    pub fn is_upright(&self) -> bool {
        self.linear.m12 == 0.0 && self.linear.m21 == 0.0
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Transform {
    type Output = Self;

    #[inline]
    fn mul(self, first: Self) -> Self {
        let m = &first.linear;
        let (x, y) = (self.apply_to_vector([m.m11, m.m21]), self.apply_to_vector([m.m12, m.m22]));
        Self { linear: Mat2::new(x.x, y.x, x.y, y.y), offset: self.apply(first.offset) }
    }
}
