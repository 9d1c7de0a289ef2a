//! Assigns each draw of a pass to the bands of the output that it may touch.

use super::{
    aligned_sprite::BlendPath,
    bounds::{Item, visit_items},
    occlusion::MIN_OCCLUDER_AREA,
    pixel_rect::PixelRect,
    simd::*,
};
use crate::display_list::{DisplayList, reclaim_cache_lines};
use bytemuck::{Pod, Zeroable};
use std::ops::Range;

/// The fixed cost of drawing one entry, in pixels.
const ENTRY_COST: usize = 256;
/// Entries are created in batches before they are distributed, so that a mispredicted branch does not wait for the
/// floating-point arithmetic.
const BATCH_LENGTH: usize = 64;

/// Bits of `Entry::tag`.
const IS_BLIT: u32 = 1 << 31;
const IS_OPAQUE: u32 = 1 << 30;

/// One draw in a bin, in 16 bytes, since it travels to another core's cache.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    rect: [u16; 4],
    /// The flags, and either the range's index or the texture's slot above two bits of `BlendPath`.
    tag: u32,
    /// The item's index, or the offset of the blit's first texel.
    value: u32,
}

pub(super) enum Command {
    /// An unscaled, untinted sprite: the most frequent draw, which needs nothing more from the display list.
    Blit {
        slot: u32,
        offset: u32,
        blend_path: BlendPath,
    },
    Item(Item),
}

impl Entry {
    #[inline(always)]
    fn new(rect: PixelRect, is_opaque: bool, command: Command) -> Self {
        let (tag, value) = match command {
            Command::Blit { slot, offset, blend_path } => (IS_BLIT | slot << 2 | blend_path as u32, offset),
            Command::Item(Item { range_index, index }) => (range_index, index),
        };
        let rect = [rect.left as u16, rect.top as u16, rect.right as u16, rect.bottom as u16];
        Self { rect, tag: tag | if is_opaque { IS_OPAQUE } else { 0 }, value }
    }

    /// Returns the pixels that it may touch.
    #[inline(always)]
    pub fn get_rect(&self) -> PixelRect {
        let [left, top, right, bottom] = self.rect;
        PixelRect { left: left.into(), top: top.into(), right: right.into(), bottom: bottom.into() }
    }

    /// Whether it replaces every pixel of its rectangle.
    #[inline(always)]
    pub fn is_opaque(&self) -> bool {
        self.tag & IS_OPAQUE != 0
    }

    #[inline(always)]
    pub fn get_command(&self) -> Command {
        let payload = self.tag & !(IS_BLIT | IS_OPAQUE);
        if self.tag & IS_BLIT == 0 {
            return Command::Item(Item { range_index: payload, index: self.value });
        }
        let blend_path =
            [BlendPath::Copy, BlendPath::Binary, BlendPath::Over, BlendPath::General][payload as usize & 3];
        Command::Blit { slot: payload >> 2, offset: self.value, blend_path }
    }
}

/// The entries of one band, in drawing order.
#[derive(Default)]
pub(super) struct Bin {
    pub entries: Vec<Entry>,
    /// The position after the last entry that is large and opaque.
    pub occluder_end: usize,
}

impl Bin {
    /// Replaces its entries with those of `parts`, in order.
    pub fn concatenate<'a>(&mut self, parts: impl Iterator<Item = &'a Self> + Clone) {
        self.entries.clear();
        self.occluder_end = 0;
        // Unlike their lengths, their capacities are the same in each band and steady frame.
        self.entries.reserve_exact(parts.clone().map(|part| part.entries.capacity()).sum());
        for part in parts {
            if part.occluder_end > 0 {
                self.occluder_end = self.entries.len() + part.occluder_end;
            }
            self.entries.extend_from_slice(&part.entries);
        }
    }
}

/// Fills one bin for each band of `band_height` rows of `area` with `draws`, as `visit_items` numbers them. Returns the
/// estimated cost in pixels.
#[inline(always)]
pub(super) fn fill_bins<S: Simd>(
    simd: S,
    list: &DisplayList,
    range_indices: &[usize],
    draws: Range<usize>,
    area: PixelRect,
    band_height: usize,
    bins: &mut [Bin],
) -> usize {
    for bin in &mut *bins {
        reclaim_cache_lines(bytemuck::cast_slice_mut(&mut bin.entries));
        bin.entries.clear();
        bin.occluder_end = 0;
    }
    let (mut batch, mut count, mut cost) = ([Entry::default(); BATCH_LENGTH], 0, 0usize);
    visit_items(
        simd,
        list,
        range_indices.iter().copied(),
        draws,
        area,
        #[inline(always)]
        |bounds, item, rect, is_opaque| {
            batch[count % BATCH_LENGTH] =
                Entry::new(rect, is_opaque, bounds.find_blit(item, rect).unwrap_or(Command::Item(item)));
            count += 1;
            if count == BATCH_LENGTH {
                cost = cost.saturating_add(distribute_entries(&batch, area.top, band_height, bins));
                count = 0;
            }
        },
    );
    cost = cost.saturating_add(distribute_entries(&batch[..count], area.top, band_height, bins));
    // Draws move between bands, so every bin gets the largest capacity, and a steady frame does not allocate.
    let capacity = bins.iter().map(|bin| bin.entries.capacity()).max().unwrap_or(0);
    bins.iter_mut().for_each(|bin| bin.entries.reserve_exact(capacity - bin.entries.len()));
    cost
}

#[inline(never)]
fn distribute_entries(entries: &[Entry], top: i32, band_height: usize, bins: &mut [Bin]) -> usize {
    // Multiplying by it divides exactly, since a row is below 2^16 and `band_height` at most 2^6.
    let (reciprocal, mut cost) = ((1u64 << 24).div_ceil(band_height as u64), 0usize);
    let find_band = |row: i32| (((row - top) as u64 * reciprocal) >> 24) as usize;
    for entry in entries {
        let rect = entry.get_rect();
        let pixel_count = rect.get_width() * rect.get_height();
        cost = cost.saturating_add(ENTRY_COST + pixel_count);
        let (first, last) = (find_band(rect.top), find_band(rect.bottom - 1));
        if last - first < 2 && pixel_count < MIN_OCCLUDER_AREA {
            // Whether a small sprite crosses into a second band is unpredictable, so that is not a branch.
            bins[first].entries.push(*entry);
            let entries = &mut bins[last].entries;
            entries.push(*entry);
            entries.truncate(entries.len() - usize::from(first == last));
            continue;
        }
        for bin in &mut bins[first..last + 1] {
            bin.entries.push(*entry);
            if entry.is_opaque() && pixel_count >= MIN_OCCLUDER_AREA {
                bin.occluder_end = bin.entries.len();
            }
        }
    }
    cost
}
