//! Vector types and run-time dispatch. Every kernel works on eight pixels at a time at every SIMD level, and uses only
//! integer and IEEE-exact float operations (no fused multiply-add), so that its output never depends on the level.

use crate::resource::Pixel;
pub(super) use fearless_simd::{
    Level, f32x4, f32x8, i16x16, i32x4, i32x8, prelude::*, u8x16, u8x32, u16x16, u32x8, u64x8,
};

pub(super) const LANE_COUNT: usize = 8;

/// Eight premultiplied pixels, with alpha in the top byte of each lane.
pub(super) type Pixels<S> = u32x8<S>;

/// Scratch memory that starts a cache line or its second half, so that no vector in it straddles two lines.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Aligned<T>(pub T);

/// Evaluates `$body` with `$simd` bound to the token of `$level`, with that level's instructions enabled.
///
/// AVX-512 would add a quarter to the build time for no wider kernels, so it runs the AVX2 code.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        match ($level.as_avx2(), $level.as_sse4_2(), $level.as_sse2()) {
            (Some($simd), ..) => run_kernel($simd, #[inline(always)] || $body),
            (_, Some($simd), _) => run_kernel($simd, #[inline(always)] || $body),
            (.., Some($simd)) => run_kernel($simd, #[inline(always)] || $body),
            _ => unreachable!("x86-64 always has SSE2"),
        }
        #[cfg(not(target_arch = "x86_64"))]
        fearless_simd::dispatch!($level, $simd => $body)
    }};
}
pub(super) use dispatch;

/// Compiles `kernel`, and the `#[inline(always)]` functions that it calls, as a separate function for `simd`'s level.
#[inline(never)]
pub(super) fn run_kernel<S: Simd, T>(simd: S, kernel: impl FnOnce() -> T) -> T {
    simd.vectorize(kernel)
}

/// Returns the centres of the eight pixels that start at `first`.
#[inline(always)]
pub(super) fn get_pixel_centers<S: Simd>(simd: S, first: i32) -> f32x8<S> {
    f32x8::simd_from(simd, [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]) + first as f32
}

#[inline(always)]
pub(super) fn read_vector<S: Simd>(simd: S, pixels: &[Pixel; LANE_COUNT]) -> Pixels<S> {
    u8x32::from_slice(simd, pixels.as_flattened()).bitcast()
}

#[inline(always)]
pub(super) fn write_vector<S: Simd>(output: &mut [Pixel; LANE_COUNT], pixels: Pixels<S>) {
    pixels.bitcast::<u8x32<S>>().store_slice(output.as_flattened_mut());
}

/// Divides products of two bytes by 255, rounding to the nearest.
#[inline(always)]
pub(super) fn divide_by_255<S: Simd>(products: u16x16<S>) -> u16x16<S> {
    let biased = products + 128;
    // `fearless_simd` has no high-half multiplication, which replaces three instructions.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = products.simd.level().as_avx2() {
        use std::arch::x86_64::{_mm256_mulhi_epu16, _mm256_set1_epi16};
        fearless_simd::kernel!(
            #[inline(always)]
            fn multiply_high(avx2: Avx2, values: [u16; 16]) -> [u16; 16] {
                bytemuck::cast(_mm256_mulhi_epu16(bytemuck::cast(values), _mm256_set1_epi16(257)))
            }
        );
        return multiply_high(avx2, *biased).simd_into(products.simd);
    }
    (biased + (biased >> 8)) >> 8
}

/// A mask of the first lanes of a vector.
///
/// It is loaded from a table and applied with bitwise operations. From a comparison and a select, LLVM would build a
/// masked store, which is ten times slower on AMD processors.
#[derive(Clone, Copy)]
pub(super) struct LaneMask<S: Simd>(u32x8<S>);

impl<S: Simd> LaneMask<S> {
    #[inline(always)]
    pub fn new(simd: S, lane_count: usize) -> Self {
        static TABLE: [[u32; LANE_COUNT]; 2] = [[u32::MAX; LANE_COUNT], [0; LANE_COUNT]];
        Self(u32x8::from_slice(simd, &TABLE.as_flattened()[LANE_COUNT.saturating_sub(lane_count)..][..LANE_COUNT]))
    }

    #[inline(always)]
    pub fn select(self, inside: Pixels<S>, outside: Pixels<S>) -> Pixels<S> {
        outside ^ ((outside ^ inside) & self.0)
    }
}

/// Returns every level that this processor supports.
#[cfg(test)]
pub(super) fn list_supported_levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lower = [best.as_sse4_2().map(Level::Sse4_2), best.as_sse2().map(Level::Sse2)];
    #[cfg(not(target_arch = "x86_64"))]
    let lower = [Some(Level::baseline())];
    lower.into_iter().flatten().chain([best]).collect()
}
