use super::{Pixel, Texture, premultiply};
use common::{Color, Rect, Transform, Vec2, vec2};

/// The number of texels in a gradient's colour ramp.
pub(super) const RAMP_LENGTH: u32 = 512;

/// What a shape is filled with. A [`Color`] or a `&`[`Gradient`] converts to it.
#[derive(Clone, Copy, Debug)]
pub enum Paint<'a> {
    /// A solid colour.
    Color(Color),
    /// A linear gradient.
    Gradient(&'a Gradient),
}

impl Paint<'_> {
    /// Whether its alpha is 255 everywhere.
    #[inline]
    pub fn is_opaque(self) -> bool {
        match self {
            Self::Color(color) => color.a == 255,
            Self::Gradient(gradient) => gradient.ramp.is_opaque,
        }
    }
}

impl From<Color> for Paint<'_> {
    #[inline]
    fn from(color: Color) -> Self {
        Self::Color(color)
    }
}

impl<'a> From<&'a Gradient> for Paint<'a> {
    #[inline]
    fn from(gradient: &'a Gradient) -> Self {
        Self::Gradient(gradient)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GradientAxis {
    Vertical,
    Horizontal,
    Between(Vec2, Vec2),
}

/// A linear gradient, clamped to its end colours.
///
/// It holds a small texture, so create it once and keep it. Colours are interpolated with straight alpha, as in SVG:
/// to fade one out, end on `color.faded(0.0)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    pub(crate) ramp: Texture,
    pub(crate) axis: GradientAxis,
}

impl Gradient {
    /// From the top of each shape's bounds to the bottom. Each stop is a position from 0 to 1, and a colour.
    #[doc(alias = "vertical")]
    pub fn down(stops: &[(f32, Color)]) -> Self {
        Self { ramp: Texture::from_pixels([1, RAMP_LENGTH], build_ramp(stops)), axis: GradientAxis::Vertical }
    }

    /// From the left of each shape's bounds to the right.
    #[doc(alias = "horizontal")]
    pub fn across(stops: &[(f32, Color)]) -> Self {
        Self { ramp: Texture::from_pixels([RAMP_LENGTH, 1], build_ramp(stops)), axis: GradientAxis::Horizontal }
    }

    /// From the point `from` to the point `to`, in the coordinates of the shape.
    #[doc(alias = "linear")]
    pub fn between(from: impl Into<Vec2>, to: impl Into<Vec2>, stops: &[(f32, Color)]) -> Self {
        Self { axis: GradientAxis::Between(from.into(), to.into()), ..Self::across(stops) }
    }

    /// Returns the gradient for a shape that has been mapped by `transform`. It shares this one's texture. A gradient
    /// that is relative to its shape's bounds is returned unchanged.
    #[must_use]
    pub fn transformed(&self, transform: Transform) -> Self {
        let (GradientAxis::Between(..), Some(inverse)) = (self.axis, transform.inverse()) else { return self.clone() };
        // Under shear, isolines are no longer perpendicular to the axis, so the slope is mapped and not the end point.
        let (start, slope) = self.compute_slope(Rect::default());
        let (start, slope) = (transform.apply(start), inverse.linear.transpose() * slope);
        Self { axis: GradientAxis::Between(start, start + slope / slope.norm_squared()), ..self.clone() }
    }

    /// Returns a point at position 0 and the derivative of the position in x and y, for a shape with `bounds`.
    pub(crate) fn compute_slope(&self, bounds: Rect) -> (Vec2, Vec2) {
        let (start, direction) = match self.axis {
            GradientAxis::Vertical => (bounds.min(), vec2(0.0, bounds.h)),
            GradientAxis::Horizontal => (bounds.min(), vec2(bounds.w, 0.0)),
            GradientAxis::Between(from, to) => (from, to - from),
        };
        (start, direction / direction.norm_squared().max(f32::MIN_POSITIVE))
    }

    pub(super) fn get_ramp_pixels(&self) -> &[Pixel] {
        &self.ramp.data.static_pixels[..RAMP_LENGTH as usize]
    }
}

fn build_ramp(stops: &[(f32, Color)]) -> Vec<Pixel> {
    let mut stops = stops.to_vec();
    stops.sort_by(|a, b| a.0.total_cmp(&b.0));
    let compute_color = |position: f32| {
        let next_index = stops.partition_point(|stop| stop.0 <= position);
        match (stops[..next_index].last(), stops.get(next_index)) {
            (Some(previous), Some(next)) => previous.1.lerp(next.1, (position - previous.0) / (next.0 - previous.0)),
            (Some(only), None) | (None, Some(only)) => only.1,
            (None, None) => Color::TRANSPARENT,
        }
    };
    (0..RAMP_LENGTH).map(|index| premultiply(compute_color((index as f32 + 0.5) / RAMP_LENGTH as f32))).collect()
}
