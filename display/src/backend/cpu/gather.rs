//! Loads of texels at arbitrary offsets. Offsets are clamped as vectors, so that no load needs a bounds check.
#![allow(unsafe_code)]

use super::simd::*;
use crate::resource::Pixel;

/// Vectors of offsets into `source`, `COUNT` in each item. Loading an offset from memory is cheaper than extracting it
/// from a register.
///
/// Invariant: `source` has a pixel at each offset, and another after it.
pub(super) struct OffsetBatch<'a, const COUNT: usize> {
    source: &'a [Pixel],
    items: &'a [[[u32; LANE_COUNT]; COUNT]],
}

impl<'a, const COUNT: usize> OffsetBatch<'a, COUNT> {
    /// Fills `buffer` with `find_offsets(index)`. An offset beyond a texture selects its padding, which is transparent.
    ///
    /// Panics if `source` has fewer than two pixels.
    #[inline(always)]
    pub fn new<S: Simd>(
        source: &'a [Pixel],
        buffer: &'a mut [[[u32; LANE_COUNT]; COUNT]],
        mut find_offsets: impl FnMut(usize) -> [u32x8<S>; COUNT],
    ) -> Self {
        let max_offset = source.len().checked_sub(2).expect("a texture has padding").min(i32::MAX as usize) as u32;
        for (index, item) in buffer.iter_mut().enumerate() {
            for (output, offsets) in item.iter_mut().zip(find_offsets(index)) {
                *output = *offsets.min(max_offset);
            }
        }
        Self { source, items: buffer }
    }

    /// Returns the pixels at the first vector of the item at `index`.
    #[inline(always)]
    pub fn read_pixels<S: Simd>(&self, simd: S, index: usize) -> Pixels<S> {
        let mut pixels = [0; LANE_COUNT];
        for (pixel, &offset) in pixels.iter_mut().zip(&self.items[index][0]) {
            // SAFETY: guaranteed by the invariant.
            *pixel = u32::from_le_bytes(unsafe { *self.source.get_unchecked(offset as usize) });
        }
        pixels.simd_into(simd)
    }

    /// Returns the pixels at the vector `row` of the item at `index`, and the pixels after them.
    #[inline(always)]
    pub fn read_pairs<S: Simd>(&self, simd: S, index: usize, row: usize) -> [Pixels<S>; 2] {
        let mut pairs = [0u64; LANE_COUNT];
        // In this order, separating the pairs moves no lane into the other half of a vector.
        for (pair, lane) in pairs.iter_mut().zip([0, 1, 4, 5, 2, 3, 6, 7]) {
            let offset = self.items[index][row][lane] as usize;
            // SAFETY: guaranteed by the invariant.
            *pair = unsafe { self.source.as_ptr().add(offset).cast::<u64>().read_unaligned() };
        }
        let (first, second) = u64x8::simd_from(simd, pairs).split();
        let ((first_low, first_high), (second_low, second_high)) =
            (first.bitcast::<u32x8<S>>().split(), second.bitcast::<u32x8<S>>().split());
        let (low, high) = (first_low.deinterleave(second_low), first_high.deinterleave(second_high));
        [low.0.combine(high.0), low.1.combine(high.1)]
    }
}

/// Returns the pixels of `source` at `offsets`, which are clamped as in an `OffsetBatch`.
#[inline(always)]
pub(super) fn gather<S: Simd>(source: &[Pixel], offsets: u32x8<S>) -> Pixels<S> {
    OffsetBatch::new(
        source,
        &mut [[[0; LANE_COUNT]]],
        #[inline(always)]
        |_| [offsets],
    )
    .read_pixels(offsets.simd, 0)
}

/// The same, and the pixels after them.
#[inline(always)]
pub(super) fn gather_pairs<S: Simd>(source: &[Pixel], offsets: u32x8<S>) -> [Pixels<S>; 2] {
    OffsetBatch::new(
        source,
        &mut [[[0; LANE_COUNT]]],
        #[inline(always)]
        |_| [offsets],
    )
    .read_pairs(offsets.simd, 0, 0)
}
