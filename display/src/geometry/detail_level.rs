use kurbo::BezPath;
use std::{f32::consts::SQRT_2, ops::RangeInclusive};

/// The maximum distance, in pixels, between a curve and its flattened outline.
const TOLERANCE: f64 = 0.2;

/// What a path is flattened for: a scale, rounded up to a power of √2, and whether its edges are anti-aliased.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct DetailLevel {
    half_octaves: i32,
    pub is_antialiased: bool,
}

impl DetailLevel {
    const HALF_OCTAVES: RangeInclusive<i32> = -14..=24;
    pub const COUNT: usize = 2 * (*Self::HALF_OCTAVES.end() - *Self::HALF_OCTAVES.start() + 1) as usize;

    pub fn new(scale: f32, is_antialiased: bool) -> Self {
        // The float's exponent is an exact logarithm on every platform. The factor absorbs rounding errors in `scale`.
        let exponent = ((scale * scale * 0.993).to_bits() >> 23 & 0xff) as i32 - 127;
        let half_octaves = (exponent + 1).clamp(*Self::HALF_OCTAVES.start(), *Self::HALF_OCTAVES.end());
        Self { half_octaves, is_antialiased }
    }

    pub fn to_index(self) -> usize {
        2 * (self.half_octaves - Self::HALF_OCTAVES.start()) as usize + usize::from(self.is_antialiased)
    }

    /// Returns the size of a pixel in the path's units.
    pub fn get_pixel_size(self) -> f32 {
        let power_of_two = f32::from_bits(((127 + (-self.half_octaves >> 1)) << 23) as u32);
        if self.half_octaves % 2 == 0 { power_of_two } else { power_of_two * SQRT_2 }
    }

    /// Returns the flattening tolerance, limited to the precision of `f32` over `path`, which also bounds the work.
    pub fn get_tolerance(self, path: &BezPath) -> f64 {
        (TOLERANCE * f64::from(self.get_pixel_size())).max(path.control_box().size().max_side() * 2e-7)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_is_rounded_up_to_a_power_of_the_square_root_of_two() {
        let cases = [(1.0, 1.0), (1.000_01, 1.0), (1.01, SQRT_2), (2.0, 2.0), (0.5, 0.5), (0.6, SQRT_2 / 2.0)];
        for (scale, expected) in cases {
            let rounded = DetailLevel::new(scale, true).get_pixel_size().recip();
            assert!((rounded - expected).abs() < 1e-6, "{scale} was rounded to {rounded}");
        }
    }
}
