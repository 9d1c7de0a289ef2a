use super::{pixel_rect::PixelRect, sampler::PixelMap, simd::*};
use common::{Mat2, Transform, Vec2, vec2};

/// The pixels that `map` sends to within `half_size` of zero.
#[derive(Clone, Copy)]
pub(super) struct Parallelogram {
    pub map: PixelMap,
    pub half_size: Vec2,
}

impl Parallelogram {
    /// `to_pixels` maps the unit square to the quad. Its coordinates span `size`, with zero at its centre.
    #[inline(always)]
    pub fn new(to_pixels: Transform, size: Vec2) -> Option<Self> {
        let sides = to_pixels.linear;
        let scale = size / (sides.m11 * sides.m22 - sides.m12 * sides.m21);
        let linear = Mat2::new(sides.m22 * scale.x, -sides.m12 * scale.x, -sides.m21 * scale.y, sides.m11 * scale.y);
        let map = PixelMap::new(to_pixels.apply([0.5, 0.5]), Transform { linear, offset: Vec2::zeros() })?;
        Some(Self { map, half_size: size.abs() / 2.0 })
    }

    /// Returns it with each edge moved outward by about `pixels`.
    #[inline(always)]
    pub fn grow(self, pixels: f32) -> Self {
        let steps = self.map.transform.linear.abs();
        Self { half_size: self.half_size + vec2(steps.m11 + steps.m12, steps.m21 + steps.m22) * pixels, ..self }
    }

    #[inline(always)]
    pub fn create_span_finder(&self) -> SpanFinder {
        let (PixelMap { origin, transform: Transform { linear, .. } }, half_size) =
            (self.map, self.grow(0.0625).half_size);
        let mut finder = SpanFinder { origin, slopes: [0.0; 2], half_widths: [0.0; 2] };
        for axis in [0, 1] {
            let (x_step, y_step) = (linear[(axis, 0)], linear[(axis, 1)]);
            // A horizontal edge is tilted, by less than the margin above, so that the division is finite.
            let reciprocal = x_step.abs().max(y_step.abs() * 1e-6).max(1e-18).recip();
            finder.slopes[axis] = -y_step * reciprocal.copysign(x_step);
            finder.half_widths[axis] = (half_size[axis] * reciprocal).min(1e30);
        }
        finder
    }
}

/// A parallelogram as the intersection of two strips through `origin`.
#[derive(Clone, Copy)]
pub(super) struct SpanFinder {
    origin: Vec2,
    /// Of each strip's centre line, in columns for each row.
    slopes: [f32; 2],
    half_widths: [f32; 2],
}

impl SpanFinder {
    /// Returns the first column and the end of a span that contains its pixels, for the eight rows from `top`. Both are
    /// clamped to `rect`.
    #[inline(always)]
    pub fn find_spans<S: Simd>(&self, simd: S, rect: PixelRect, top: i32) -> [i32x8<S>; 2] {
        let rows = get_pixel_centers(simd, top) - self.origin.y;
        let (mut lefts, mut rights) = (f32x8::splat(simd, rect.left as f32), f32x8::splat(simd, rect.right as f32));
        for axis in [0, 1] {
            let (centers, half_width) = (rows * self.slopes[axis] + self.origin.x, self.half_widths[axis]);
            (lefts, rights) = (lefts.max(centers + (0.5 - half_width)), rights.min(centers + (0.5 + half_width)));
        }
        [lefts.min(rect.right as f32).to_int(), rights.max(rect.left as f32).to_int()]
    }
}
