use super::simd::*;
use common::Rect;
use std::ops::Range;

/// A rectangle of whole pixels. `right` and `bottom` are exclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PixelRect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl PixelRect {
    pub fn from_size((width, height): (u32, u32)) -> Self {
        Self { left: 0, top: 0, right: width as i32, bottom: height as i32 }
    }

    /// Converts a rectangle whose edges are already integers.
    #[inline(always)]
    pub fn from_rect(rect: Rect) -> Self {
        Self { left: rect.x as i32, top: rect.y as i32, right: rect.right() as i32, bottom: rect.bottom() as i32 }
    }

    #[inline(always)]
    pub fn get_width(self) -> usize {
        (self.right - self.left) as usize
    }

    #[inline(always)]
    pub fn get_height(self) -> usize {
        (self.bottom - self.top) as usize
    }

    #[inline(always)]
    pub fn with_columns(self, columns: Range<i32>) -> Self {
        Self { left: columns.start, right: columns.end, ..self }
    }

    #[inline(always)]
    pub fn with_rows(self, rows: Range<i32>) -> Self {
        Self { top: rows.start, bottom: rows.end, ..self }
    }

    #[inline(always)]
    pub fn intersect(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    #[cfg(feature = "sdl2")]
    pub fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }
}

/// A clip rectangle in vector form.
#[derive(Clone, Copy)]
pub(super) struct Clip<S: Simd> {
    min: f32x4<S>,
    max: f32x4<S>,
}

impl<S: Simd> Clip<S> {
    #[inline(always)]
    pub fn new(simd: S, rect: PixelRect) -> Self {
        let repeat_point = |x: i32, y: i32| [x as f32, y as f32, x as f32, y as f32];
        let (min, max) = (repeat_point(rect.left, rect.top), repeat_point(rect.right, rect.bottom));
        Self { min: min.simd_into(simd), max: max.simd_into(simd) }
    }

    /// Returns the pixels in the clip whose centres lie between two opposite `corners`, if all four numbers are finite.
    #[inline(always)]
    pub fn snap_corners(self, corners: f32x4<S>) -> Option<PixelRect> {
        let [x0, y0, x1, y1] = *(corners - 0.5).ceil().max(self.min).min(self.max).to_int::<i32x4<S>>();
        let rect = PixelRect { left: x0.min(x1), top: y0.min(y1), right: x0.max(x1), bottom: y0.max(y1) };
        (x0 != x1 && y0 != y1 && corners.is_finite().all_true()).then_some(rect)
    }

    /// Returns the pixels in the clip that `bounds` or its anti-aliasing may touch.
    #[inline(always)]
    pub fn enclose_bounds(self, bounds: Rect) -> Option<PixelRect> {
        let corners = [bounds.x - 1.0, bounds.y - 1.0, bounds.right() + 1.0, bounds.bottom() + 1.0];
        self.snap_corners(corners.simd_into(self.min.simd))
    }
}
