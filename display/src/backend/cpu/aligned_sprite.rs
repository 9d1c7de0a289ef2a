//! Axis-aligned sprites. Columns and rows are sampled independently, so no pixel needs a gather unless it is minified.

use super::{
    column_lookup::{ColumnLookup, HALF_LENGTH},
    compositor::{Channels, Compositor, blend_binary, blend_over, interpolate, interpolate_channels},
    pixel_rect::PixelRect,
    sampler::{MAX_MAGNITUDE, Source},
    simd::*,
    surface::Surface,
};
use crate::{
    display_list::{Quad, SAMPLE_BIAS, flag},
    resource::{Pixel, TextureData},
};
use arrayvec::ArrayVec;

/// The maximum height of a surface, which sizes the tables of rows.
pub(super) const MAX_BAND_HEIGHT: usize = 64;
/// A repeat of smaller tiles is sampled for each pixel instead of being copied tile by tile.
const MIN_COPIED_TILE_SIDE: u16 = 8;

/// The cheapest blend that is exact for a source.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlendPath {
    Copy,
    Binary,
    Over,
    General,
}

impl BlendPath {
    /// Selects the path for an untinted `quad` of `data`, in the default blend mode.
    #[inline(always)]
    pub fn select(quad: &Quad, data: &TextureData) -> Self {
        match (quad.has_any_flag(flag::BLENDED), data.has_binary_alpha) {
            (false, _) => Self::Copy,
            (true, true) => Self::Binary,
            (true, false) => Self::Over,
        }
    }
}

/// Draws untinted `pixels` over `rect`, one for each pixel, in the default blend mode.
#[inline(always)]
pub(super) fn blit_plain<S: Simd>(
    simd: S,
    surface: &mut Surface,
    rect: PixelRect,
    pixels: &[Pixel],
    stride: u16,
    blend_path: BlendPath,
) {
    match blend_path {
        BlendPath::Copy => surface.combine(
            simd,
            rect,
            pixels,
            stride,
            #[inline(always)]
            |source, _| source,
        ),
        BlendPath::Binary => surface.combine(
            simd,
            rect,
            pixels,
            stride,
            #[inline(always)]
            |source, old| blend_binary(source, old),
        ),
        _ => surface.combine(
            simd,
            rect,
            pixels,
            stride,
            #[inline(always)]
            |source, old| blend_over(source, old),
        ),
    }
}

/// Maps pixel centres to texels along one axis.
#[derive(Clone, Copy)]
pub(super) struct AxisMap {
    /// The pixel position of the sprite's first edge.
    pub edge: f32,
    /// The texel position there.
    pub start: f32,
    /// Texels for each pixel.
    pub step: f32,
}

impl AxisMap {
    #[inline(always)]
    fn map_pixels<S: Simd>(&self, simd: S, first: i32) -> f32x8<S> {
        (get_pixel_centers(simd, first) - self.edge) * self.step + self.start
    }
}

#[derive(Clone, Copy)]
pub(super) struct AlignedSprite<'a, S: Simd> {
    pub source: Source<'a>,
    pub compositor: Compositor<S>,
    pub blend_path: BlendPath,
}

impl<S: Simd> AlignedSprite<'_, S> {
    /// Draws `rect` with one texel for each pixel, starting at `texel`.
    #[inline(always)]
    pub fn blit(&self, surface: &mut Surface, rect: PixelRect, texel: [usize; 2]) {
        let (compositor, stride) = (self.compositor, self.source.stride);
        let (simd, pixels) = (compositor.simd, &self.source.pixels[texel[1] * usize::from(stride) + texel[0]..]);
        if self.blend_path != BlendPath::General {
            return blit_plain(simd, surface, rect, pixels, stride, self.blend_path);
        }
        run_kernel(
            simd,
            #[inline(always)]
            move || {
                compositor.specialize(
                    #[inline(always)]
                    |compositor| {
                        surface.update(
                            simd,
                            rect,
                            #[inline(always)]
                            |x, y, old| {
                                let texels =
                                    pixels[y * usize::from(stride) + x..].first_chunk().expect("a texture has padding");
                                compositor.composite(Channels::split(read_vector(simd, texels)), old)
                            },
                        );
                    },
                )
            },
        );
    }

    /// Draws `rect` with any scale, flip, repeat and filter.
    #[inline(always)]
    pub fn draw_scaled(&self, surface: &mut Surface, rect: PixelRect, mut axes: [AxisMap; 2]) {
        let is_in_range = |axis: &AxisMap| {
            [axis.step * 1e6, axis.start, axis.edge * axis.step].iter().all(|number| number.abs() < MAX_MAGNITUDE)
        };
        if !axes.iter().all(is_in_range) {
            return;
        }
        if !self.source.is_linear {
            axes.iter_mut().for_each(|axis| axis.start += (axis.step / 8.0).clamp(-SAMPLE_BIAS, SAMPLE_BIAS));
        }
        let simd = self.compositor.simd;
        let is_unscaled = axes[0].step == 1.0 && axes[1].step == 1.0 && !self.source.is_linear;
        if self.source.is_repeating && is_unscaled && self.source.size.iter().all(|&side| side >= MIN_COPIED_TILE_SIDE)
        {
            return run_kernel(
                simd,
                #[inline(always)]
                || self.blit_tiles(surface, rect, axes),
            );
        }
        if self.source.is_linear {
            run_kernel(
                simd,
                #[inline(always)]
                || self.draw_linear(surface, rect, axes),
            );
        } else if self.source.size[0] == 1 {
            run_kernel(
                simd,
                #[inline(always)]
                || self.fill_rows(surface, rect, axes[1]),
            );
        } else {
            run_kernel(
                simd,
                #[inline(always)]
                || self.draw_nearest(surface, rect, axes),
            );
        }
    }

    #[inline(always)]
    fn blit_tiles(&self, surface: &mut Surface, rect: PixelRect, axes: [AxisMap; 2]) {
        let (simd, [width, height]) = (self.compositor.simd, self.source.size.map(i32::from));
        let first_column = self.source.find_nearest(0, axes[0].map_pixels(simd, rect.left))[0] as i32;
        let (mut top, mut row) = (rect.top, self.source.find_nearest(1, axes[1].map_pixels(simd, rect.top))[0] as i32);
        while top < rect.bottom {
            let (bottom, mut left, mut column) = (rect.bottom.min(top + height - row), rect.left, first_column);
            while left < rect.right {
                let right = rect.right.min(left + width - column);
                self.blit(surface, PixelRect { left, top, right, bottom }, [column as usize, row as usize]);
                (left, column) = (right, 0);
            }
            (top, row) = (bottom, 0);
        }
    }

    /// Returns the offset in the source of the nearest row, for each row of `rect`.
    #[inline(always)]
    fn find_row_offsets(&self, rect: PixelRect, axis: AxisMap) -> [u32; MAX_BAND_HEIGHT] {
        let mut offsets = [0; MAX_BAND_HEIGHT];
        for (chunk, y) in offsets.as_chunks_mut().0.iter_mut().zip((rect.top..rect.bottom).step_by(LANE_COUNT)) {
            let rows = self.source.find_nearest(1, axis.map_pixels(self.compositor.simd, y));
            *chunk = *(rows * u32::from(self.source.stride));
        }
        offsets
    }

    /// Draws a source that is one texel wide, as a vertical gradient is.
    #[inline(always)]
    fn fill_rows(&self, surface: &mut Surface, rect: PixelRect, axis: AxisMap) {
        for (y, offset) in (rect.top..rect.bottom).zip(self.find_row_offsets(rect, axis)) {
            let color = Pixels::splat(self.compositor.simd, u32::from_le_bytes(self.source.pixels[offset as usize]));
            self.compositor.fill_rect(surface, rect.with_rows(y..y + 1), self.compositor.shade(Channels::split(color)));
        }
    }

    #[inline(always)]
    fn draw_nearest(&self, surface: &mut Surface, rect: PixelRect, axes: [AxisMap; 2]) {
        let (pixels, all_offsets) = (self.source.pixels, self.find_row_offsets(rect, axes[1]));
        let (simd, offsets) = (self.compositor.simd, &all_offsets[..rect.get_height()]);
        // In a magnified row that does not wrap, and whose positions are precise, each half of a vector needs only one load.
        let is_simple = matches!(self.blend_path, BlendPath::Copy | BlendPath::Binary)
            && axes[0].step.abs() < 0.999
            && !self.source.is_repeating
            && axes[0].edge.abs() < 1e6;
        let mut rest = rect;
        while rest.left < rest.right {
            let vector_count = match (is_simple, rest.get_width().div_ceil(LANE_COUNT)) {
                (true, 1) => self.draw_magnified::<1>(surface, rest, axes[0], offsets),
                (true, 2) => self.draw_magnified::<2>(surface, rest, axes[0], offsets),
                (true, _) => self.draw_magnified::<3>(surface, rest, axes[0], offsets),
                (false, _) => {
                    let compositor = self.compositor;
                    let columns = ColumnLookup::new(self.source.find_nearest(0, axes[0].map_pixels(simd, rest.left)));
                    surface.update_column(
                        simd,
                        rest,
                        #[inline(always)]
                        |y, old| {
                            compositor.composite(
                                Channels::split(columns.read_row(pixels, all_offsets[y % MAX_BAND_HEIGHT])),
                                old,
                            )
                        },
                    );
                    1
                }
            };
            rest.left += (vector_count * LANE_COUNT) as i32;
        }
    }

    /// Draws the first `COUNT` vectors of each row of `rect` from a source with binary alpha, and returns `COUNT`.
    #[inline(always)]
    fn draw_magnified<const COUNT: usize>(
        &self,
        surface: &mut Surface,
        rect: PixelRect,
        axis: AxisMap,
        offsets: &[u32],
    ) -> usize {
        let simd = self.compositor.simd;
        let mut lookups = [ColumnLookup::new(u32x8::splat(simd, 0)); COUNT];
        for (index, lookup) in lookups.iter_mut().enumerate() {
            let x = rect.left + (index * LANE_COUNT) as i32;
            *lookup = ColumnLookup::new(self.source.find_nearest(0, axis.map_pixels(simd, x)));
        }
        let last_mask = LaneMask::new(simd, rect.get_width() - (COUNT - 1) * LANE_COUNT);
        // With a constant length, the bounds checks of the lookups move out of the loop.
        let (texels, row_length) = (self.source.pixels, usize::from(self.source.size[0]) + HALF_LENGTH);
        surface.update_vectors::<COUNT>(
            rect,
            #[inline(always)]
            |y, vectors| {
                let row = &texels[offsets[y] as usize..][..row_length];
                for (index, (lookup, pixels)) in lookups.iter().zip(vectors).enumerate() {
                    let texels = lookup.shuffle_halves(row);
                    let texels =
                        if index + 1 == COUNT { last_mask.select(texels, Pixels::splat(simd, 0)) } else { texels };
                    write_vector(pixels, blend_binary(texels, read_vector(simd, pixels)));
                }
            },
        );
        COUNT
    }

    /// For each column of vectors, interpolates each source row horizontally, once, and then between those rows.
    #[inline(always)]
    fn draw_linear(&self, surface: &mut Surface, rect: PixelRect, axes: [AxisMap; 2]) {
        const MAX_SOURCE_ROW_COUNT: usize = 2 * MAX_BAND_HEIGHT;
        let (Self { source, compositor, blend_path }, simd) = (*self, self.compositor.simd);
        let mut source_rows = ArrayVec::<u32, MAX_SOURCE_ROW_COUNT>::new();
        // For each row of `rect`: the index in `source_rows` of its first source row, and the weights of the next one.
        let mut rows = [[0; 2]; MAX_BAND_HEIGHT];
        for (chunk, y) in rows[..rect.get_height()].chunks_mut(LANE_COUNT).zip((rect.top..).step_by(LANE_COUNT)) {
            let taps = source.find_taps(1, axes[1].map_pixels(simd, y));
            for (lane, row) in chunk.iter_mut().enumerate() {
                let pair = [taps.first[lane] * u32::from(source.stride), taps.second[lane] * u32::from(source.stride)];
                if source_rows.last_chunk() != Some(&pair) {
                    if source_rows.last() != Some(&pair[0]) {
                        source_rows.push(pair[0]);
                    }
                    source_rows.push(pair[1]);
                }
                *row = [source_rows.len() as u32 - 2, taps.weights[lane] * 0x0001_0001];
            }
        }
        let mut filtered = ArrayVec::<Channels<S>, MAX_SOURCE_ROW_COUNT>::new();
        for x in (rect.left..rect.right).step_by(LANE_COUNT) {
            let (taps, column) = (source.find_taps(0, axes[0].map_pixels(simd, x)), rect.with_columns(x..rect.right));
            let (left, right) = (ColumnLookup::new(taps.first), ColumnLookup::new(taps.second));
            let weights = Channels::broadcast(taps.weights);
            filtered.clear();
            for &offset in &source_rows {
                filtered.push(interpolate(
                    [left.read_row(source.pixels, offset), right.read_row(source.pixels, offset)],
                    weights,
                ));
            }
            if blend_path == BlendPath::Copy {
                surface.update_column(
                    simd,
                    column,
                    #[inline(always)]
                    |y, _| interpolate_rows(&filtered, rows[y % MAX_BAND_HEIGHT]).join(),
                );
                continue;
            }
            compositor.specialize(
                #[inline(always)]
                |compositor| {
                    surface.update_column(
                        simd,
                        column,
                        #[inline(always)]
                        |y, old| compositor.composite(interpolate_rows(&filtered, rows[y % MAX_BAND_HEIGHT]), old),
                    );
                },
            );
        }
    }
}

/// Interpolates from the row at `index` to the next one. `weights` holds the weight in both halves.
#[inline(always)]
fn interpolate_rows<S: Simd>(rows: &[Channels<S>], [index, weights]: [u32; 2]) -> Channels<S> {
    let (end, start) = (rows[index as usize + 1], rows[index as usize]);
    interpolate_channels(start, end, Channels([u32x8::splat(start.0[0].simd, weights).bitcast(); 2]))
}
