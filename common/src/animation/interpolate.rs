use crate::{Color, Rect, Vec2};

/// A value that a [`Tween`](crate::Tween) can animate.
pub trait Interpolate: Copy + Send + Sync + 'static {
    /// Returns `self` at `t = 0` and `end` at `t = 1`. `t` is outside that range while an easing function overshoots.
    #[must_use]
    fn interpolate(self, end: Self, t: f32) -> Self;
}

impl Interpolate for f32 {
    #[inline]
    fn interpolate(self, end: Self, t: f32) -> Self {
        self + (end - self) * t
    }
}

impl Interpolate for f64 {
    #[inline]
    fn interpolate(self, end: Self, t: f32) -> Self {
        self + (end - self) * f64::from(t)
    }
}

macro_rules! implement_for_integers {
    ($($integer:ty),*) => {$(
        /// Rounds to the nearest integer, and saturates.
        impl Interpolate for $integer {
            #[inline]
            fn interpolate(self, end: Self, t: f32) -> Self {
                (self as f64).interpolate(end as f64, t).round() as Self
            }
        }
    )*};
}
implement_for_integers!(i32, u32, usize);

impl Interpolate for Vec2 {
    #[inline]
    fn interpolate(self, end: Self, t: f32) -> Self {
        Self::new(self.x.interpolate(end.x, t), self.y.interpolate(end.y, t))
    }
}

impl Interpolate for Rect {
    #[inline]
    fn interpolate(self, end: Self, t: f32) -> Self {
        let [x, y, w, h] = [self.x, self.y, self.w, self.h].interpolate([end.x, end.y, end.w, end.h], t);
        Self::new(x, y, w, h)
    }
}

/// Weights the channels by alpha, as CSS does, so a fade to [`Color::TRANSPARENT`] does not darken. Channels saturate.
impl Interpolate for Color {
    #[inline]
    fn interpolate(self, end: Self, t: f32) -> Self {
        let alpha = f32::from(self.a).interpolate(end.a.into(), t);
        let weight = if alpha > 0.0 { t * f32::from(end.a) / alpha } else { t };
        let mix = |start: u8, end: u8| (f32::from(start).interpolate(end.into(), weight) + 0.5) as u8;
        Self::rgba(mix(self.r, end.r), mix(self.g, end.g), mix(self.b, end.b), (alpha + 0.5) as u8)
    }
}

impl<A: Interpolate, B: Interpolate> Interpolate for (A, B) {
    #[inline]
    fn interpolate(self, end: Self, t: f32) -> Self {
        (self.0.interpolate(end.0, t), self.1.interpolate(end.1, t))
    }
}

impl<T: Interpolate, const N: usize> Interpolate for [T; N] {
    #[inline]
    fn interpolate(self, end: Self, t: f32) -> Self {
        std::array::from_fn(|index| self[index].interpolate(end[index], t))
    }
}
