//! Fills polygons with exact-area anti-aliasing.
//!
//! Each row is divided into blocks of one vector. An edge adds its signed area to the blocks that it crosses, and its
//! height to the winding that is carried to the right of them. The spans between crossed blocks have constant
//! coverage, so the cost of a fill's geometry is proportional to its perimeter and not to its area.
//!
//! Areas are accumulated as integers, so their sum does not depend on the order of the edges. Edges are first cut into a
//! batch of pieces, so that the unpredictable branches of accumulation do not wait for that arithmetic.

use super::{compositor::Channels, painter::Painter, pixel_rect::PixelRect, simd::*, surface::Surface};
use crate::{
    FillRule,
    geometry::{CHUNKS_PER_GROUP, Outline},
};
use common::{Rect, Transform, Vec2, vec2};

/// The area of a fully covered pixel, and the height of a row, in fixed point.
const UNIT_BITS: u32 = 12;
const UNIT: i32 = 1 << UNIT_BITS;

const PIECE_BATCH_LENGTH: usize = 256;

/// Its blocks are numbered row by row within a fill's area, and hold only zeros between fills.
#[derive(Default)]
pub(super) struct CoverageBuffer {
    /// The signed area of each pixel of each block.
    areas: Vec<Aligned<[i32; LANE_COUNT]>>,
    /// The winding that each block adds for all blocks to its right.
    carries: Vec<i32>,
    /// One bit for each block that an edge has crossed. Each row starts a word.
    crossed: Vec<u64>,
    pieces: PieceBatch,
}

/// Parts of edges that each lie within one row, as a structure of arrays.
struct PieceBatch {
    count: usize,
    /// The first and the last block that it crosses.
    blocks: [[i32; PIECE_BATCH_LENGTH]; 2],
    /// The index in `crossed` of the bit of its first block.
    bits: [i32; PIECE_BATCH_LENGTH],
    heights: [i32; PIECE_BATCH_LENGTH],
    widths: [f32; PIECE_BATCH_LENGTH],
    /// Its height for each unit of its width.
    scales: [f32; PIECE_BATCH_LENGTH],
    /// From its left end to the left side of its first block.
    offsets: [f32; PIECE_BATCH_LENGTH],
}

impl Default for PieceBatch {
    fn default() -> Self {
        Self {
            count: 0,
            blocks: [[0; _]; 2],
            bits: [0; _],
            heights: [0; _],
            widths: [0.0; _],
            scales: [0.0; _],
            offsets: [0.0; _],
        }
    }
}

/// One fill in progress, within `area`.
pub(super) struct Rasterizer<'a, S: Simd> {
    simd: S,
    buffer: &'a mut CoverageBuffer,
    area: PixelRect,
    blocks_per_row: usize,
    words_per_row: usize,
    is_antialiased: bool,
}

impl<'a, S: Simd> Rasterizer<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, buffer: &'a mut CoverageBuffer, area: PixelRect, is_antialiased: bool) -> Self {
        buffer.pieces.count = 0;
        let blocks_per_row = area.get_width().div_ceil(LANE_COUNT);
        Self { simd, buffer, area, blocks_per_row, words_per_row: blocks_per_row.div_ceil(64), is_antialiased }
    }

    /// Adds a closed polygon.
    #[inline(always)]
    pub fn add_polygon(&mut self, points: &[Vec2], to_pixels: &Transform) {
        self.add_edges(to_pixels.apply(points[points.len() - 1]), points, to_pixels, false);
    }

    /// Adds the edges of `outline` that affect the area.
    #[inline(always)]
    pub fn add_outline(&mut self, outline: &Outline, to_pixels: &Transform) {
        let PixelRect { left, top, right, bottom } = self.area;
        // The margin covers rounding errors and snapping.
        let (left, top, right, bottom) = (left as f32 - 1.0, top as f32 - 1.0, right as f32 + 1.0, bottom as f32 + 1.0);
        let is_relevant = |bounds: &Rect| bounds.y < bottom && bounds.bottom() > top && bounds.x < right;
        // Edges to the left only add winding, so a chain of them equals one vertical edge between its ends.
        let mut left_chain = [top; 2];
        for (bounds, chunks) in outline.group_bounds.iter().zip(outline.chunks.chunks(CHUNKS_PER_GROUP)) {
            if !is_relevant(&to_pixels.bounds(*bounds)) {
                continue;
            }
            for chunk in chunks {
                let bounds = to_pixels.bounds(chunk.bounds);
                if !is_relevant(&bounds) {
                    continue;
                }
                let points = &outline.points[chunk.points.start as usize..chunk.points.end as usize];
                let start = to_pixels.apply(points[0]);
                if bounds.right() >= left {
                    self.add_edges(start, &points[1..], to_pixels, chunk.is_snapped);
                    continue;
                }
                if self.quantize_y(start.y) != self.quantize_y(left_chain[1]) {
                    self.add_edges(
                        vec2(left, left_chain[0]),
                        &[vec2(left, left_chain[1])],
                        &Transform::IDENTITY,
                        false,
                    );
                    left_chain[0] = start.y;
                }
                left_chain[1] = to_pixels.apply(points[points.len() - 1]).y;
            }
        }
        self.add_edges(vec2(left, left_chain[0]), &[vec2(left, left_chain[1])], &Transform::IDENTITY, false);
    }

    /// Adds the edges from the pixel position `start` through `points`.
    #[inline(always)]
    fn add_edges(&mut self, mut start: Vec2, points: &[Vec2], to_pixels: &Transform, is_snapped: bool) {
        run_kernel(
            self.simd,
            #[inline(always)]
            move || {
                // A local copy of the fields stays in registers.
                let mut this = Rasterizer { buffer: &mut *self.buffer, ..*self };
                let mut start_y = this.quantize_y(start.y);
                for &point in points {
                    let end = to_pixels.apply(point);
                    let end_y = this.quantize_y(end.y);
                    if start_y != end_y {
                        let is_downward = start_y < end_y;
                        let (top, bottom) = if is_downward { (start, end) } else { (end, start) };
                        let rows = [start_y.min(end_y), start_y.max(end_y)];
                        this.add_edge([top, bottom], rows, if is_downward { 1 } else { -1 }, is_snapped);
                    }
                    (start, start_y) = (end, end_y);
                }
            },
        );
    }

    /// Clamps `y` to the area and converts it to fixed point. Without anti-aliasing, a row is sampled at its centre.
    #[inline(always)]
    fn quantize_y(&self, y: f32) -> i32 {
        let y = clamp(y, self.area.top as f32, self.area.bottom as f32);
        if self.is_antialiased {
            truncate(self.simd, y * UNIT as f32)
        } else {
            truncate(self.simd, (y - 0.5).ceil()) * UNIT
        }
    }

    /// Adds the part of the edge from `top` to `bottom` that lies between the fixed-point `start_y` and `end_y`.
    #[inline(always)]
    fn add_edge(&mut self, [top, bottom]: [Vec2; 2], [start_y, end_y]: [i32; 2], direction: i32, is_snapped: bool) {
        let (simd, area) = (self.simd, self.area);
        let (min_x, max_x) = if top.x < bottom.x { (top.x, bottom.x) } else { (bottom.x, top.x) };
        if min_x > area.right as f32 + 1.0 {
            return;
        }
        let (slope, last_block) =
            (clamp((bottom.x - top.x) / (bottom.y - top.y), -1e19, 1e19), (self.blocks_per_row - 1) as f32);
        let (mut first_row, end_row) = (start_y >> UNIT_BITS, (end_y + UNIT - 1) >> UNIT_BITS);
        while first_row < end_row {
            // The edge's piece in each of eight rows.
            let rows = i32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + first_row;
            let row_tops = rows << UNIT_BITS;
            let (upper_y, lower_y) = (row_tops.max(start_y), (row_tops + UNIT).min(end_y));
            let upper_x = (upper_y.to_float::<f32x8<S>>() * (1.0 / UNIT as f32) - top.y) * slope + top.x;
            let lower_x = (lower_y.to_float::<f32x8<S>>() * (1.0 / UNIT as f32) - top.y) * slope + top.x;
            let mut lefts = upper_x.min(lower_x).max(min_x).min(max_x);
            let mut rights = upper_x.max(lower_x).max(min_x).min(max_x);
            if is_snapped || !self.is_antialiased {
                lefts = ((lefts + rights) * 0.5 - 0.5).ceil();
                rights = lefts;
            }
            let (heights, widths) = ((lower_y - upper_y) * direction, (rights - lefts).max(1e-6));
            // The extra half unit makes truncation round.
            let scales = (heights.to_float::<f32x8<S>>() + 0.5 * direction as f32) / widths;
            let first_blocks: i32x8<S> =
                ((lefts - area.left as f32) * (1.0 / LANE_COUNT as f32)).max(0.0).min(last_block).to_int();
            let last_blocks: i32x8<S> =
                ((rights - area.left as f32) * (1.0 / LANE_COUNT as f32)).max(0.0).min(last_block).to_int();
            let offsets = (first_blocks * LANE_COUNT as i32 + area.left).to_float::<f32x8<S>>() - lefts;

            if self.buffer.pieces.count > PIECE_BATCH_LENGTH - LANE_COUNT {
                self.buffer.accumulate_pieces(simd);
            }
            let (pieces, row_starts) = (&mut self.buffer.pieces, (rows - area.top) * self.blocks_per_row as i32);
            let range = pieces.count..pieces.count + LANE_COUNT;
            (first_blocks + row_starts).store_slice(&mut pieces.blocks[0][range.clone()]);
            (last_blocks + row_starts).store_slice(&mut pieces.blocks[1][range.clone()]);
            (first_blocks + (rows - area.top) * (64 * self.words_per_row) as i32)
                .store_slice(&mut pieces.bits[range.clone()]);
            heights.store_slice(&mut pieces.heights[range.clone()]);
            widths.store_slice(&mut pieces.widths[range.clone()]);
            scales.store_slice(&mut pieces.scales[range.clone()]);
            offsets.store_slice(&mut pieces.offsets[range]);
            pieces.count += LANE_COUNT.min((end_row - first_row) as usize);
            first_row += LANE_COUNT as i32;
        }
    }

    /// Paints the accumulated coverage, and resets the buffer.
    #[inline(always)]
    pub fn paint(mut self, surface: &mut Surface, rule: FillRule, painter: &Painter<S>) {
        self.buffer.accumulate_pieces(self.simd);
        if painter.compositor.is_source_over() && painter.is_constant_along_rows() {
            run_kernel(
                self.simd,
                #[inline(always)]
                || self.paint_rows::<true>(surface, rule, painter),
            );
        } else {
            run_kernel(
                self.simd,
                #[inline(always)]
                || self.paint_rows::<false>(surface, rule, painter),
            );
        }
    }

    /// `IS_SIMPLE` means that each row has one colour, and is blended with `blend_over`.
    #[inline(always)]
    fn paint_rows<const IS_SIMPLE: bool>(&mut self, surface: &mut Surface, rule: FillRule, painter: &Painter<S>) {
        let Self { simd, area, blocks_per_row, words_per_row, .. } = *self;
        let (areas, carries, crossed) =
            (&mut self.buffer.areas[..], &mut self.buffer.carries[..], &mut self.buffer.crossed[..]);
        let (last_block, mut color) = (blocks_per_row - 1, painter.compositor.shade_solid());
        let (pixels, stride) = surface.get_pixels_from(area.left, area.top);
        let mut masks = [LaneMask::new(simd, LANE_COUNT); 2];
        masks[1] = LaneMask::new(simd, area.get_width() - last_block * LANE_COUNT);
        for (row, y) in (area.top..area.bottom).enumerate() {
            let words = &mut crossed[row * words_per_row..][..words_per_row];
            let areas = &mut areas[row * blocks_per_row..][..blocks_per_row];
            let carries = &mut carries[row * blocks_per_row..][..blocks_per_row];
            let vectors = &mut pixels[row * stride..].as_chunks_mut().0[..blocks_per_row];
            if IS_SIMPLE && painter.texture.is_some() {
                color = painter.get_colors(0, y);
            }
            let (solid_pixels, get_left) = (color.join(), |block: usize| area.left + (block * LANE_COUNT) as i32);
            let opaque_winding = if solid_pixels[0] >> 24 == 255 { UNIT as u32 } else { 0 };
            let (mut word_index, mut bits, mut winding, mut next_block) = (0, std::mem::take(&mut words[0]), 0i32, 0);
            loop {
                while bits == 0 && word_index + 1 < words_per_row {
                    word_index += 1;
                    bits = std::mem::take(&mut words[word_index]);
                }
                if bits == 0 && winding == 0 {
                    break;
                }
                // A span that reaches the end of the row stops before the last block, which needs a mask.
                let block = last_block.min(word_index * 64 + bits.trailing_zeros() as usize);
                bits &= bits.wrapping_sub(1);
                if next_block < block && winding != 0 {
                    let span = &mut vectors[next_block..block];
                    if IS_SIMPLE && winding.unsigned_abs() == opaque_winding {
                        span.iter_mut().for_each(
                            #[inline(always)]
                            |vector| write_vector(vector, solid_pixels),
                        );
                    } else if IS_SIMPLE {
                        let color =
                            color.multiply(Channels::broadcast(resolve_coverage(i32x8::splat(simd, winding), rule)));
                        span.iter_mut().for_each(
                            #[inline(always)]
                            |vector| write_vector(vector, color.blend_over(read_vector(simd, vector))),
                        );
                    } else {
                        let coverage = resolve_coverage(i32x8::splat(simd, winding), rule)[0];
                        painter.paint_vectors(span, [get_left(next_block), y], coverage);
                    }
                }
                let coverage =
                    resolve_coverage(i32x8::simd_from(simd, std::mem::take(&mut areas[block].0)) + winding, rule);
                let coverage = masks[usize::from(block == last_block)].select(coverage, Pixels::splat(simd, 0));
                let old = read_vector(simd, &vectors[block]);
                let blended = match IS_SIMPLE {
                    // This is the same sum, with a shorter dependency chain.
                    true if opaque_winding != 0 => {
                        let remainder = Channels::split(old).multiply(Channels::broadcast(coverage ^ 255));
                        color.multiply(Channels::broadcast(coverage)).add(remainder).join()
                    }
                    true => color.multiply(Channels::broadcast(coverage)).blend_over(old),
                    false => painter.blend_covered(painter.get_colors(get_left(block), y), coverage, old),
                };
                write_vector(&mut vectors[block], blended);
                (winding, next_block) = (winding.wrapping_add(std::mem::take(&mut carries[block])), block + 1);
                if block == last_block {
                    break;
                }
            }
        }
    }
}

impl CoverageBuffer {
    /// Makes it large enough for any fill within `area`.
    pub fn reserve_area(&mut self, area: PixelRect) {
        let blocks_per_row = area.get_width().div_ceil(LANE_COUNT);
        let block_count = self.areas.len().max(blocks_per_row * area.get_height());
        self.areas.resize(block_count, Aligned::default());
        self.carries.resize(block_count, 0);
        self.crossed.resize(self.crossed.len().max(blocks_per_row.div_ceil(64) * area.get_height()), 0);
    }

    /// Moves the pieces into the blocks.
    #[inline(always)]
    fn accumulate_pieces<S: Simd>(&mut self, simd: S) {
        run_kernel(
            simd,
            #[inline(always)]
            move || {
                let (pieces, sums, crossed) = (&mut self.pieces, &mut self.areas[..], &mut self.crossed[..]);
                let carries = &mut self.carries[..sums.len()];
                for index in 0..std::mem::take(&mut pieces.count).min(PIECE_BATCH_LENGTH) {
                    let (mut block, mut bit, width) =
                        (pieces.blocks[0][index] as usize, pieces.bits[index] as usize, pieces.widths[index]);
                    let mut right_sides =
                        f32x8::simd_from(simd, [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]) + pieces.offsets[index];
                    loop {
                        // The part of the piece's width that lies left of each pixel, and the part left of its right side.
                        let (before, until) =
                            ((right_sides - 1.0).max(0.0).min(width), right_sides.max(0.0).min(width));
                        let areas =
                            (before + (until - before) * (right_sides - (before + until) * 0.5)) * pieces.scales[index];
                        sums[block].0 = *(areas.to_int::<i32x8<S>>() + i32x8::simd_from(simd, sums[block].0));
                        crossed[bit / 64] |= 1 << (bit % 64);
                        if block >= pieces.blocks[1][index] as usize {
                            break;
                        }
                        (block, bit, right_sides) = (block + 1, bit + 1, right_sides + LANE_COUNT as f32);
                    }
                    carries[block] = carries[block].wrapping_add(pieces.heights[index]);
                }
            },
        );
    }
}

/// Converts signed areas to coverage from 0 to 255.
#[inline(always)]
fn resolve_coverage<S: Simd>(areas: i32x8<S>, rule: FillRule) -> u32x8<S> {
    let folded: u32x8<S> = match rule {
        FillRule::NonZero => areas.abs().bitcast::<u32x8<S>>().min(UNIT as u32),
        FillRule::EvenOdd => (((areas + UNIT) & (2 * UNIT - 1)) - UNIT).abs().bitcast(),
    };
    ((folded << 8) - folded + UNIT as u32 / 2) >> UNIT_BITS
}

/// Maps NaN to `min`. It compiles to two instructions, where `f32::clamp` also checks its bounds.
#[inline(always)]
fn clamp(value: f32, min: f32, max: f32) -> f32 {
    let value = if value > min { value } else { min };
    if value < max { value } else { max }
}

/// Converts a `value` that is in range, without the saturation code of `as`.
#[inline(always)]
fn truncate<S: Simd>(simd: S, value: f32) -> i32 {
    f32x4::splat(simd, value).to_int::<i32x4<S>>()[0]
}
