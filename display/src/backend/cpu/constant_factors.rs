//! Multiplication by a colour that is the same for a whole draw.

use super::{compositor::Channels, simd::*};
use crate::resource::Pixel;

/// For each byte, a 1.15 fixed-point number whose rounded product with any byte equals the rounded product of the two
/// bytes divided by 255. No simple formula gives it, so it is searched for.
#[cfg(target_arch = "x86_64")]
static FIXED_POINT_FACTORS: [u16; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        let (mut factor, mut value) = (byte * 257 / 2, 255);
        while value > 0 {
            if (value * factor + (1 << 14)) >> 15 < (2 * value * byte + 255) / 510 {
                factor += 1;
            } else {
                value -= 1;
            }
        }
        table[byte as usize] = factor as u16;
        byte += 1;
    }
    table
};

/// A factor for each channel. With AVX2 it holds `FIXED_POINT_FACTORS`, so that a product is one instruction and not
/// three. The results are the same at every level.
#[derive(Clone, Copy)]
pub(super) struct ConstantFactors<S: Simd> {
    simd: S,
    /// One lane of each vector of a `Channels`.
    lanes: [i32; 2],
}

impl<S: Simd> ConstantFactors<S> {
    #[inline(always)]
    pub fn new(simd: S, [blue, green, red, alpha]: Pixel) -> Self {
        let convert = |byte: u8| {
            #[cfg(target_arch = "x86_64")]
            if simd.level().as_avx2().is_some() {
                return i32::from(FIXED_POINT_FACTORS[usize::from(byte)]);
            }
            i32::from(byte)
        };
        Self { simd, lanes: [convert(blue) | convert(red) << 16, convert(green) | convert(alpha) << 16] }
    }

    /// The same as `Channels::multiply`.
    #[inline(always)]
    pub fn multiply(self, values: Channels<S>) -> Channels<S> {
        self.multiply_lanes(values, [i32x8::splat(self.simd, self.lanes[0]), i32x8::splat(self.simd, self.lanes[1])])
    }

    /// Multiplies `values` only where `pixels`, whose alpha is 0 or 255, are opaque. All four factors must be equal.
    #[inline(always)]
    pub fn multiply_where_opaque(self, values: Channels<S>, pixels: Pixels<S>) -> Channels<S> {
        let identity = i32x8::splat(self.simd, Self::new(self.simd, [255; 4]).lanes[0]);
        let factors = pixels.bitcast::<i32x8<S>>().simd_lt(0).select(i32x8::splat(self.simd, self.lanes[0]), identity);
        self.multiply_lanes(values, [factors; 2])
    }

    #[inline(always)]
    fn multiply_lanes(self, values: Channels<S>, [even, odd]: [i32x8<S>; 2]) -> Channels<S> {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.simd.level().as_avx2() {
            use {bytemuck::cast, std::arch::x86_64::_mm256_mulhrs_epi16};
            fearless_simd::kernel!(
                #[inline(always)]
                fn multiply_rounded(avx2: Avx2, values: [u16; 16], factors: [i32; 8]) -> [u16; 16] {
                    cast(_mm256_mulhrs_epi16(cast(values), cast(factors)))
                }
            );
            return Channels([
                multiply_rounded(avx2, *values.0[0], *even).simd_into(self.simd),
                multiply_rounded(avx2, *values.0[1], *odd).simd_into(self.simd),
            ]);
        }
        values.multiply(Channels([even.bitcast(), odd.bitcast()]))
    }
}
