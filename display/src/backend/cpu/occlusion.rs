//! Removes the items of a band that later opaque rectangles hide completely. The output does not change.

use super::{binning::Bin, pixel_rect::PixelRect};
use std::ops::Range;

/// An opaque rectangle with fewer pixels rarely hides enough to pay for the test.
pub(super) const MIN_OCCLUDER_AREA: usize = 4096;
/// The width in pixels of a column of the mask.
const COLUMN_WIDTH: i32 = 4;

/// For each column of a band, one bit for each row that is hidden.
#[derive(Default)]
pub(super) struct OcclusionMask {
    columns: Vec<u64>,
}

impl OcclusionMask {
    /// Removes the hidden entries of `bin`, and returns whether the rest cover all of `area`.
    #[inline(always)]
    pub fn remove_hidden(&mut self, area: PixelRect, bin: &mut Bin) -> bool {
        self.columns.clear();
        self.columns.resize(area.get_width().div_ceil(COLUMN_WIDTH as usize), 0);
        let mut first_kept = bin.occluder_end;
        for position in (0..bin.occluder_end).rev() {
            let entry = bin.entries[position];
            if let Some(rect) = entry.get_rect().intersect(area).filter(|&rect| !self.contains_rect(area, rect)) {
                first_kept -= 1;
                bin.entries[first_kept] = entry;
                if entry.is_opaque() {
                    self.add_rect(area, rect);
                }
            }
        }
        bin.entries.drain(..first_kept);
        self.contains_rect(area, area)
    }

    #[inline(always)]
    fn contains_rect(&self, area: PixelRect, rect: PixelRect) -> bool {
        let (columns, rows) = (to_columns(area, rect.left..rect.right + COLUMN_WIDTH - 1), to_row_bits(area, rect));
        self.columns[columns].iter().fold(rows, |common, column| common & column) == rows
    }

    #[inline(always)]
    fn add_rect(&mut self, area: PixelRect, rect: PixelRect) {
        // Only whole columns count, but the last one ends with the band.
        let right = if rect.right == area.right { rect.right + COLUMN_WIDTH - 1 } else { rect.right };
        let (columns, rows) = (to_columns(area, rect.left + COLUMN_WIDTH - 1..right), to_row_bits(area, rect));
        self.columns.get_mut(columns).into_iter().flatten().for_each(|column| *column |= rows);
    }
}

#[inline(always)]
fn to_columns(area: PixelRect, pixels: Range<i32>) -> Range<usize> {
    ((pixels.start - area.left) / COLUMN_WIDTH) as usize..((pixels.end - area.left) / COLUMN_WIDTH) as usize
}

#[inline(always)]
fn to_row_bits(area: PixelRect, rect: PixelRect) -> u64 {
    u64::MAX >> (u64::BITS as usize - rect.get_height()) << (rect.top - area.top)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rectangle_is_hidden_only_by_whole_columns() {
        let area = PixelRect { left: 0, top: 64, right: 22, bottom: 128 };
        let mut mask = OcclusionMask { columns: vec![0; 6] };
        mask.add_rect(area, area.with_columns(3..22).with_rows(64..100));
        mask.add_rect(area, area.with_columns(0..13).with_rows(100..128));
        let cases = [(4..22, 64..100), (3..22, 64..100), (4..12, 64..128), (4..13, 99..101)];
        let results = cases.map(|(columns, rows)| mask.contains_rect(area, area.with_columns(columns).with_rows(rows)));
        assert_eq!(results, [true, false, true, false]);
    }
}
