//! Texture sampling.

use super::{
    compositor::{Channels, interpolate, interpolate_channels},
    gather::{gather, gather_pairs},
    simd::*,
};
use crate::resource::Pixel;
use common::{Transform, Vec2};

/// A draw with a larger coordinate or step is omitted. Products of smaller ones are finite, so no kernel sees a NaN,
/// whose handling differs between SIMD levels.
pub(super) const MAX_MAGNITUDE: f32 = 1e18;

/// A region of a texture, and how it is sampled.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    /// From the region's first pixel to the end of the texture, padding included.
    pub pixels: &'a [Pixel],
    pub stride: u16,
    pub size: [u16; 2],
    pub is_linear: bool,
    pub is_repeating: bool,
}

/// The two texels around each of eight sample positions, and the weight of the second from 0 to 255.
#[derive(Clone, Copy)]
pub(super) struct Taps<S: Simd> {
    pub first: u32x8<S>,
    pub second: u32x8<S>,
    pub weights: u32x8<S>,
}

impl Source<'_> {
    #[inline(always)]
    fn wrap_positions<S: Simd>(&self, axis: usize, positions: f32x8<S>) -> f32x8<S> {
        let size = f32::from(self.size[axis]);
        if self.is_repeating { positions - (positions * size.recip()).floor() * size } else { positions }
    }

    /// Returns the texels that contain `positions` along `axis`.
    #[inline(always)]
    pub fn find_nearest<S: Simd>(&self, axis: usize, positions: f32x8<S>) -> u32x8<S> {
        let clamped = self.wrap_positions(axis, positions).max(0.0).min(f32::from(self.size[axis]) - 0.5);
        clamped.to_int::<i32x8<S>>().bitcast()
    }

    #[inline(always)]
    pub fn find_taps<S: Simd>(&self, axis: usize, positions: f32x8<S>) -> Taps<S> {
        let last = self.size[axis] - 1;
        let clamped = (self.wrap_positions(axis, positions) - 0.5).max(0.0).min(f32::from(last));
        let fixed: u32x8<S> = (clamped * 256.0 + 0.5).to_int::<i32x8<S>>().bitcast();
        Taps { first: fixed >> 8, second: ((fixed >> 8) + 1).min(u32::from(last)), weights: fixed & 255 }
    }

    /// Returns the offsets in `pixels` of the texels that contain the positions `u` and `v`.
    #[inline(always)]
    pub fn find_nearest_offsets<S: Simd>(&self, u: f32x8<S>, v: f32x8<S>) -> u32x8<S> {
        self.find_nearest(1, v) * u32::from(self.stride) + self.find_nearest(0, u)
    }

    /// Returns the offsets in `pixels` of the pairs of texels above and below the positions `u` and `v`, and the weights
    /// for `filter_pairs`. At the region's right edge, the second texel of a pair has no weight.
    #[inline(always)]
    pub fn find_pair_offsets<S: Simd>(&self, u: f32x8<S>, v: f32x8<S>) -> ([u32x8<S>; 2], [u32x8<S>; 2]) {
        let (columns, rows, stride) = (self.find_taps(0, u), self.find_taps(1, v), u32::from(self.stride));
        let top = rows.first * stride + columns.first;
        // Below the region's last row the weight is zero too, and a gather clamps its offsets to the texture.
        ([top, top + stride], [columns.weights, rows.weights])
    }

    /// Samples at the texel positions `u` and `v`.
    #[inline(always)]
    pub fn sample<S: Simd>(&self, u: f32x8<S>, v: f32x8<S>) -> Channels<S> {
        if !self.is_linear {
            return Channels::split(gather(self.pixels, self.find_nearest_offsets(u, v)));
        }
        let ([top, bottom], weights) = self.find_pair_offsets(u, v);
        filter_pairs([gather_pairs(self.pixels, top), gather_pairs(self.pixels, bottom)], weights)
    }
}

/// Interpolates between the pairs of texels that `Source::find_pair_offsets` selects.
#[inline(always)]
pub(super) fn filter_pairs<S: Simd>([top, bottom]: [[Pixels<S>; 2]; 2], weights: [u32x8<S>; 2]) -> Channels<S> {
    let column_weights = Channels::broadcast(weights[0]);
    interpolate_channels(
        interpolate(top, column_weights),
        interpolate(bottom, column_weights),
        Channels::broadcast(weights[1]),
    )
}

/// An affine map from pixel centres to two coordinates. It is relative to a nearby origin, which preserves precision.
#[derive(Clone, Copy)]
pub(super) struct PixelMap {
    pub origin: Vec2,
    pub transform: Transform,
}

impl PixelMap {
    /// Returns `None` if a number is not finite or exceeds `MAX_MAGNITUDE`.
    #[inline(always)]
    pub fn new(origin: Vec2, transform: Transform) -> Option<Self> {
        let Transform { linear, offset } = transform;
        let numbers = [origin.x, origin.y, offset.x, offset.y, linear.m11, linear.m12, linear.m21, linear.m22];
        let is_in_range = numbers.iter().fold(true, |all, number| all & (number.abs() < MAX_MAGNITUDE));
        is_in_range.then_some(Self { origin, transform })
    }

    /// Maps the eight pixels that start at `x` in row `y`.
    #[inline(always)]
    pub fn map_pixels<S: Simd>(&self, simd: S, x: i32, y: i32) -> [f32x8<S>; 2] {
        let (Transform { linear, offset }, [u, v]) = (&self.transform, self.map_columns(simd, x));
        let y = y as f32 + 0.5 - self.origin.y;
        [u + (linear.m12 * y + offset.x), v + (linear.m22 * y + offset.y)]
    }

    /// Returns the terms of both coordinates that depend on the column, for the eight columns from `left`.
    #[inline(always)]
    pub fn map_columns<S: Simd>(&self, simd: S, left: i32) -> [f32x8<S>; 2] {
        let x = get_pixel_centers(simd, left) - self.origin.x;
        [x * self.transform.linear.m11, x * self.transform.linear.m21]
    }

    /// Returns the remaining terms, for the eight rows from `top`.
    #[inline(always)]
    pub fn map_rows<S: Simd>(&self, simd: S, top: i32) -> [f32x8<S>; 2] {
        let (Transform { linear, offset }, y) = (&self.transform, get_pixel_centers(simd, top) - self.origin.y);
        [y * linear.m12 + offset.x, y * linear.m22 + offset.y]
    }

    #[inline(always)]
    pub fn is_constant_along_rows(&self) -> bool {
        self.transform.linear.m11 == 0.0 && self.transform.linear.m21 == 0.0
    }
}
