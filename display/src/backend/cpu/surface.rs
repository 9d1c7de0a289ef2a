//! Unchecked vector loads and stores. Each function checks the bounds of its whole rectangle once, so that the kernels
//! that call it are safe code with no checks in their inner loops.
#![allow(unsafe_code)]

use super::{pixel_rect::PixelRect, simd::*};
use crate::resource::Pixel;
use bytemuck::{Pod, Zeroable};

const PIXELS_PER_CACHE_LINE: usize = 16;
/// A narrower rectangle is processed by columns, which keeps the loop over its rows free of branches.
const MIN_ROW_MAJOR_WIDTH: usize = 64;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([Pixel; PIXELS_PER_CACHE_LINE]);

/// The pixels of one band of the output, small enough to stay in a core's cache.
///
/// Invariant: `lines` holds a row of `stride` pixels for each row of `area`, and `stride` exceeds the width of `area`
/// by at least one vector. A vector that starts inside `area` is therefore inside `lines`.
#[derive(Default)]
pub(super) struct Surface {
    lines: Vec<CacheLine>,
    stride: usize,
    area: PixelRect,
}

impl Surface {
    /// Makes it cover `area`, with unspecified pixels.
    pub fn set_area(&mut self, area: PixelRect) {
        assert!(area.left <= area.right && area.top <= area.bottom && area.left >= 0 && area.top >= 0);
        // An odd number of cache lines spreads a column over all cache sets.
        let lines_per_row = (area.get_width() + LANE_COUNT).div_ceil(PIXELS_PER_CACHE_LINE) | 1;
        let line_count = lines_per_row * area.get_height();
        if self.lines.len() < line_count {
            self.lines.resize(line_count, CacheLine::zeroed());
        }
        (self.stride, self.area) = (lines_per_row * PIXELS_PER_CACHE_LINE, area);
    }

    #[inline(always)]
    pub fn get_area(&self) -> PixelRect {
        self.area
    }

    /// Returns the row at `index` from the top of its area.
    #[inline(always)]
    pub fn get_row(&mut self, index: usize) -> &mut [Pixel] {
        &mut bytemuck::cast_slice_mut(&mut self.lines)[index * self.stride..][..self.area.get_width()]
    }

    /// Returns all pixels from the one at `x` and `y`, and their stride. Each row is followed by a vector of padding.
    #[inline(always)]
    pub fn get_pixels_from(&mut self, x: i32, y: i32) -> (&mut [Pixel], usize) {
        let offset = (y - self.area.top) as usize * self.stride + (x - self.area.left) as usize;
        (&mut bytemuck::cast_slice_mut(&mut self.lines)[offset..], self.stride)
    }

    /// Returns a pointer to the first pixel of `rect`. Panics unless `rect` is non-empty and inside its area.
    #[inline(always)]
    fn locate_rect(&mut self, rect: PixelRect) -> *mut Pixel {
        let area = self.area;
        let are_columns_inside = (area.left <= rect.left) & (rect.left < rect.right) & (rect.right <= area.right);
        assert!(are_columns_inside & (area.top <= rect.top) & (rect.top < rect.bottom) & (rect.bottom <= area.bottom));
        let offset = (rect.top - area.top) as usize * self.stride + (rect.left - area.left) as usize;
        self.lines.as_mut_ptr().cast::<Pixel>().wrapping_add(offset)
    }

    /// Replaces the pixels of `rect` with `kernel(x, y, pixels)`, where `x` and `y` are offsets within `rect`. The
    /// kernel is inlined once, so this suits large kernels.
    #[inline(always)]
    pub fn update<S: Simd>(
        &mut self,
        simd: S,
        rect: PixelRect,
        mut kernel: impl FnMut(usize, usize, Pixels<S>) -> Pixels<S>,
    ) {
        let (origin, stride, width) = (self.locate_rect(rect), self.stride, rect.get_width());
        for y in 0..rect.get_height() {
            let mut x = 0;
            while x < width {
                // SAFETY: the vector starts inside `rect`.
                unsafe {
                    let pointer = origin.add(y * stride + x);
                    let old = load(simd, pointer);
                    store(pointer, LaneMask::new(simd, width - x).select(kernel(x, y, old), old));
                }
                x += LANE_COUNT;
            }
        }
    }

    /// The same for the first vector of each row of `rect`. `kernel` receives the offset in y.
    #[inline(always)]
    pub fn update_column<S: Simd>(
        &mut self,
        simd: S,
        rect: PixelRect,
        mut kernel: impl FnMut(usize, Pixels<S>) -> Pixels<S>,
    ) {
        let (origin, stride, mask) = (self.locate_rect(rect), self.stride, LaneMask::new(simd, rect.get_width()));
        for y in 0..rect.get_height() {
            // SAFETY: the vector starts inside `rect`.
            unsafe {
                let old = load(simd, origin.add(y * stride));
                store(origin.add(y * stride), mask.select(kernel(y, old), old));
            }
        }
    }

    /// Replaces the whole vector at each of `positions`, a column and a row within `rect`, with `kernel(index, pixels)`.
    #[inline(always)]
    pub fn update_positions<S: Simd>(
        &mut self,
        simd: S,
        rect: PixelRect,
        positions: &[[u16; 2]],
        mut kernel: impl FnMut(usize, Pixels<S>) -> Pixels<S>,
    ) {
        let (origin, stride) = (self.locate_rect(rect), self.stride);
        let last_offset = (rect.get_height() - 1) * stride + rect.get_width() - 1;
        for (index, &[x, y]) in positions.iter().enumerate() {
            let offset = usize::from(y) * stride + usize::from(x);
            assert!(offset <= last_offset);
            // SAFETY: the vector starts no later than the last pixel of `rect`.
            unsafe { store(origin.add(offset), kernel(index, load(simd, origin.add(offset)))) };
        }
    }

    /// Calls `kernel` with the offset in y and the first `COUNT` vectors of each row of `rect`. Panics unless the last of
    /// them starts inside `rect`.
    #[inline(always)]
    pub fn update_vectors<const COUNT: usize>(
        &mut self,
        rect: PixelRect,
        mut kernel: impl FnMut(usize, &mut [[Pixel; LANE_COUNT]; COUNT]),
    ) {
        let (origin, stride) = (self.locate_rect(rect), self.stride);
        assert!(rect.get_width().div_ceil(LANE_COUNT) >= COUNT);
        for y in 0..rect.get_height() {
            // SAFETY: every vector starts inside `rect`, pixels have no alignment, and `self` is borrowed exclusively.
            kernel(y, unsafe { &mut *origin.add(y * stride).cast() });
        }
    }

    /// Replaces the pixels of `rect` with `kernel(pixels)`. Only the last vector of a row is masked.
    #[inline(always)]
    pub fn map<S: Simd>(&mut self, simd: S, rect: PixelRect, kernel: impl Fn(Pixels<S>) -> Pixels<S>) {
        self.visit_vectors(
            simd,
            rect,
            #[inline(always)]
            |_, _, old| kernel(old),
        );
    }

    /// Replaces the pixels of `rect` with `kernel(source_pixels, pixels)`. Panics unless `source` holds a vector at
    /// each pixel of `rect`.
    #[inline(always)]
    pub fn combine<S: Simd>(
        &mut self,
        simd: S,
        rect: PixelRect,
        source: &[Pixel],
        source_stride: u16,
        kernel: impl Fn(Pixels<S>, Pixels<S>) -> Pixels<S>,
    ) {
        let source_stride = usize::from(source_stride);
        let last_offset = rect.get_height().wrapping_sub(1) * source_stride + rect.get_width().wrapping_sub(1);
        assert!(last_offset + LANE_COUNT <= source.len());
        self.visit_vectors(
            simd,
            rect,
            #[inline(always)]
            |x, y, old| {
                // SAFETY: `x` and `y` are inside `rect`, so the offset is at most `last_offset`.
                kernel(unsafe { load(simd, source.as_ptr().add(y * source_stride + x)) }, old)
            },
        );
    }

    #[inline(always)]
    fn visit_vectors<S: Simd>(
        &mut self,
        simd: S,
        rect: PixelRect,
        kernel: impl Fn(usize, usize, Pixels<S>) -> Pixels<S>,
    ) {
        let (origin, stride) = (self.locate_rect(rect), self.stride);
        let (width, height) = (rect.get_width(), rect.get_height());
        let (vector_count, tail_width) = (width / LANE_COUNT, width % LANE_COUNT);
        // SAFETY: every vector starts inside `rect`.
        unsafe {
            if width >= MIN_ROW_MAJOR_WIDTH {
                for y in 0..height {
                    for index in 0..vector_count {
                        let pointer = origin.add(y * stride + index * LANE_COUNT);
                        store(pointer, kernel(index * LANE_COUNT, y, load(simd, pointer)));
                    }
                }
            } else {
                for index in 0..vector_count {
                    for y in 0..height {
                        let pointer = origin.add(y * stride + index * LANE_COUNT);
                        store(pointer, kernel(index * LANE_COUNT, y, load(simd, pointer)));
                    }
                }
            }
            if tail_width != 0 {
                let (x, mask) = (vector_count * LANE_COUNT, LaneMask::new(simd, tail_width));
                for y in 0..height {
                    let pointer = origin.add(y * stride + x);
                    let old = load(simd, pointer);
                    store(pointer, mask.select(kernel(x, y, old), old));
                }
            }
        }
    }
}

/// # Safety
/// `pointer` must be valid for reading eight pixels.
#[inline(always)]
unsafe fn load<S: Simd>(simd: S, pointer: *const Pixel) -> Pixels<S> {
    // SAFETY: guaranteed by the caller.
    unsafe { pointer.cast::<[u32; LANE_COUNT]>().read_unaligned() }.simd_into(simd)
}

/// # Safety
/// `pointer` must be valid for writing eight pixels.
#[inline(always)]
unsafe fn store<S: Simd>(pointer: *mut Pixel, pixels: Pixels<S>) {
    // SAFETY: guaranteed by the caller.
    unsafe { pointer.cast::<[u32; LANE_COUNT]>().write_unaligned(*pixels) };
}
