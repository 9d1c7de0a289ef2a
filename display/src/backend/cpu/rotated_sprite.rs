//! Sprites that are rotated or sheared, and so are sampled for each pixel.
//!
//! Mapping, sampling and blending one vector is a longer dependency chain than a processor can overlap, so mapping is a
//! loop of its own over a batch of vectors.

use super::{
    aligned_sprite::MAX_BAND_HEIGHT,
    compositor::{Channels, Compositor},
    constant_factors::ConstantFactors,
    gather::OffsetBatch,
    parallelogram::{Parallelogram, SpanFinder},
    pixel_rect::PixelRect,
    sampler::{Source, filter_pairs},
    simd::*,
    surface::Surface,
};
use common::Vec2;

/// A sprite is enlarged by this many pixels, so that rounding errors open no crack between adjacent tiles.
const EDGE_OVERLAP: f32 = 1.0 / 512.0;
/// The positions of this many vectors are written for every row, so that the length of a short row needs no branch.
const UNROLLED_COUNT: usize = 4;
const BATCH_LENGTH: usize = 128;

/// Scratch memory for one batch, kept because clearing it would cost as much as drawing a small sprite.
pub(super) struct BatchBuffer {
    terms: Terms,
    /// The column and row of each vector, within the sprite's rectangle.
    positions: [[u16; 2]; BATCH_LENGTH],
    offsets: Aligned<[[u32; LANE_COUNT]; 2 * BATCH_LENGTH]>,
    weights: Aligned<[[[u32; LANE_COUNT]; 2]; BATCH_LENGTH]>,
}

/// Each texel coordinate of a pixel is the sum of a term for its column and a term for its row.
struct Terms {
    /// Those of the first coordinate, then as many of the second. They are NaN to the right of the sprite's rectangle.
    columns: Vec<[f32; LANE_COUNT]>,
    rows: [[f32; MAX_BAND_HEIGHT]; 2],
}

impl Default for BatchBuffer {
    fn default() -> Self {
        Self {
            terms: Terms { columns: Vec::new(), rows: [[0.0; _]; 2] },
            positions: [[0; 2]; _],
            offsets: Aligned([[0; _]; _]),
            weights: Aligned([[[0; _]; 2]; _]),
        }
    }
}

impl BatchBuffer {
    /// Makes it large enough for any sprite within `area`.
    pub fn reserve_area(&mut self, area: PixelRect) {
        let columns = &mut self.terms.columns;
        columns.resize(columns.len().max(2 * count_column_vectors(area)), [0.0; LANE_COUNT]);
    }
}

/// Returns the number of vectors that hold a whole vector at each column of `rect`.
#[inline(always)]
fn count_column_vectors(rect: PixelRect) -> usize {
    (rect.get_width() + LANE_COUNT - 1).div_ceil(LANE_COUNT)
}

pub(super) struct RotatedShape {
    /// Its coordinates are texels from `center_texel`.
    area: Parallelogram,
    span_finder: SpanFinder,
    center_texel: Vec2,
}

impl RotatedShape {
    /// A sprite that `is_snapped` covers all of the rectangle that it is drawn in.
    #[inline(always)]
    pub fn new(area: Parallelogram, center_texel: Vec2, is_snapped: bool) -> Self {
        let area = area.grow(if is_snapped { 1.0 } else { EDGE_OVERLAP });
        Self { area, span_finder: area.create_span_finder(), center_texel }
    }
}

#[derive(Clone, Copy)]
pub(super) struct RotatedSprite<'a, S: Simd> {
    pub shape: &'a RotatedShape,
    pub source: Source<'a>,
    pub has_binary_alpha: bool,
    pub compositor: Compositor<S>,
}

impl<S: Simd> RotatedSprite<'_, S> {
    #[inline(always)]
    pub fn draw(&self, surface: &mut Surface, buffer: &mut BatchBuffer, rect: PixelRect) {
        let (simd, map, span_finder) = (self.compositor.simd, self.shape.area.map, self.shape.span_finder);
        let lanes = i32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        let (u_terms, v_terms) = buffer.terms.columns.split_at_mut(count_column_vectors(rect));
        for (index, (u_terms, v_terms)) in u_terms.iter_mut().zip(v_terms).enumerate() {
            let x = rect.left + (index * LANE_COUNT) as i32;
            let ([u, v], is_clipped) = (map.map_columns(simd, x), (lanes + x).simd_ge(rect.right));
            (*u_terms, *v_terms) = (*is_clipped.select(f32x8::splat(simd, f32::NAN), u), *v);
        }
        let mut count = 0;
        for (index, top) in (rect.top..rect.bottom).step_by(LANE_COUNT).enumerate() {
            for (rows, terms) in buffer.terms.rows.iter_mut().zip(map.map_rows(simd, top)) {
                rows.as_chunks_mut().0[index] = *terms;
            }
            let ([lefts, rights], rows) = (span_finder.find_spans(simd, rect, top), lanes + (top - rect.top));
            let vector_counts = (rights - lefts + (LANE_COUNT as i32 - 1)) >> LANE_COUNT.ilog2();
            let mut remaining = rows.simd_lt(rect.bottom - rect.top).select(vector_counts, i32x8::splat(simd, 0));
            let mut starts = (lefts - rect.left) | (rows << 16);
            loop {
                if count > BATCH_LENGTH - UNROLLED_COUNT * LANE_COUNT {
                    self.draw_batch(surface, buffer, std::mem::take(&mut count), rect);
                }
                let counts = remaining.max(0).min(UNROLLED_COUNT as i32);
                for lane in 0..LANE_COUNT {
                    let positions = i32x4::simd_from(simd, [0, 8, 16, 24]) + starts[lane];
                    buffer.positions[count..count + UNROLLED_COUNT].copy_from_slice(bytemuck::cast_slice(&*positions));
                    count += counts[lane] as usize;
                }
                (starts, remaining) =
                    (starts + (UNROLLED_COUNT * LANE_COUNT) as i32, remaining - UNROLLED_COUNT as i32);
                if remaining.simd_gt(0).all_false() {
                    break;
                }
            }
        }
        if count > 0 {
            self.draw_batch(surface, buffer, count, rect);
        }
    }

    /// Draws the vectors at the first `count` positions of `buffer`.
    #[inline(always)]
    fn draw_batch(&self, surface: &mut Surface, buffer: &mut BatchBuffer, count: usize, rect: PixelRect) {
        let simd = self.compositor.simd;
        run_kernel(
            simd,
            #[inline(always)]
            move || {
                let Self { shape, source, has_binary_alpha, compositor } = *self;
                let (half_size, center_texel) = (shape.area.half_size, shape.center_texel);
                let BatchBuffer { terms, positions, offsets: Aligned(offsets), weights: Aligned(weights) } = buffer;
                let (positions, weights) = (&positions[..count], &mut weights[..count]);
                let (u_terms, v_terms) = terms.columns.split_at(count_column_vectors(rect));
                let columns = [u_terms.as_flattened(), v_terms[..u_terms.len()].as_flattened()];
                let mapper = Mapper { simd, columns, rows: &terms.rows, half_size, center_texel };
                if source.is_linear {
                    let buffer = &mut offsets.as_chunks_mut().0[..count];
                    let batch = OffsetBatch::new(
                        source.pixels,
                        buffer,
                        #[inline(always)]
                        |index| {
                            let ([u, v], outside_bits) = mapper.map_vector(positions[index]);
                            let ([top, bottom], [column_weights, row_weights]) = source.find_pair_offsets(u, v);
                            weights[index] = [*column_weights, *row_weights];
                            [top | outside_bits, bottom | outside_bits]
                        },
                    );
                    return surface.update_positions(
                        simd,
                        rect,
                        positions,
                        #[inline(always)]
                        |index, old| {
                            let pairs = [batch.read_pairs(simd, index, 0), batch.read_pairs(simd, index, 1)];
                            let weights = [weights[index][0].simd_into(simd), weights[index][1].simd_into(simd)];
                            compositor.composite(filter_pairs(pairs, weights), old)
                        },
                    );
                }
                let buffer = &mut offsets.as_chunks_mut().0[..count];
                let batch = match source.is_repeating {
                    true => mapper.find_nearest_offsets(source, positions, buffer),
                    false => mapper.find_nearest_offsets(Source { is_repeating: false, ..source }, positions, buffer),
                };
                match compositor.find_simple_tint() {
                    Some(tint) if has_binary_alpha => {
                        let (tint, transparency) =
                            (ConstantFactors::new(simd, tint), ConstantFactors::new(simd, [!tint[3]; 4]));
                        surface.update_positions(
                            simd,
                            rect,
                            positions,
                            #[inline(always)]
                            |index, old| {
                                let texels = batch.read_pixels(simd, index);
                                let background = transparency.multiply_where_opaque(Channels::split(old), texels);
                                tint.multiply(Channels::split(texels)).add(background).join()
                            },
                        )
                    }
                    _ => compositor.specialize(
                        #[inline(always)]
                        |compositor| {
                            surface.update_positions(
                                simd,
                                rect,
                                positions,
                                #[inline(always)]
                                |index, old| compositor.composite(Channels::split(batch.read_pixels(simd, index)), old),
                            )
                        },
                    ),
                }
            },
        );
    }
}

/// The `Terms` of one sprite.
struct Mapper<'a, S: Simd> {
    simd: S,
    columns: [&'a [f32]; 2],
    rows: &'a [[f32; MAX_BAND_HEIGHT]; 2],
    half_size: Vec2,
    center_texel: Vec2,
}

impl<S: Simd> Mapper<'_, S> {
    #[inline(always)]
    fn find_nearest_offsets<'b>(
        &self,
        source: Source<'b>,
        positions: &[[u16; 2]],
        buffer: &'b mut [[[u32; LANE_COUNT]; 1]],
    ) -> OffsetBatch<'b, 1> {
        OffsetBatch::new(
            source.pixels,
            buffer,
            #[inline(always)]
            |index| {
                let ([u, v], outside_bits) = self.map_vector(positions[index]);
                [source.find_nearest_offsets(u, v) | outside_bits]
            },
        )
    }

    /// Returns the texel coordinates of the vector at a position, and all ones in the lanes outside the sprite.
    #[inline(always)]
    fn map_vector(&self, [column, row]: [u16; 2]) -> ([f32x8<S>; 2], u32x8<S>) {
        let (columns, row) =
            (usize::from(column)..usize::from(column) + LANE_COUNT, usize::from(row) % MAX_BAND_HEIGHT);
        let u = f32x8::from_slice(self.simd, &self.columns[0][columns.clone()]) + self.rows[0][row];
        let v = f32x8::from_slice(self.simd, &self.columns[1][columns]) + self.rows[1][row];
        let is_inside = u.abs().simd_le(self.half_size.x) & v.abs().simd_le(self.half_size.y);
        ([u + self.center_texel.x, v + self.center_texel.y], !is_inside.to_vector().bitcast::<u32x8<S>>())
    }
}
