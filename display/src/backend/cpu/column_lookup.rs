use super::{gather::gather, simd::*};
use crate::resource::Pixel;

/// The pixels in half a vector. A shuffle within each half is one instruction at every SIMD level but SSE2.
pub(super) const HALF_LENGTH: usize = LANE_COUNT / 2;

/// Reads the same eight columns from any row.
#[derive(Clone, Copy)]
pub(super) struct ColumnLookup<S: Simd> {
    columns: u32x8<S>,
    /// For each half, the lesser of its first and last column.
    starts: [u32; 2],
    /// The distance of each column from its half's start.
    distances: u32x8<S>,
    /// The number of loads for each half that reach all its columns: 1, 2, or 0 if it needs a gather.
    load_count: u8,
    shuffle: u8x32<S>,
}

impl<S: Simd> ColumnLookup<S> {
    #[inline(always)]
    pub fn new(columns: u32x8<S>) -> Self {
        let (simd, ends) = (columns.simd, [columns[0], columns[3], columns[4], columns[7]]);
        let starts @ [low, high] = [ends[0].min(ends[1]), ends[2].min(ends[3])];
        let distances = columns - u32x8::simd_from(simd, [low, low, low, low, high, high, high, high]);
        let load_count = if (distances >> 2).simd_eq(0).all_true() {
            1
        } else {
            2 * u8::from((distances >> 3).simd_eq(0).all_true())
        };
        let shuffle = ((distances & 3) * 0x0404_0404 + 0x0302_0100).bitcast();
        Self { columns, starts, distances, load_count, shuffle }
    }

    /// Reads the row that starts at `offset` in `pixels`.
    #[inline(always)]
    pub fn read_row(&self, pixels: &[Pixel], offset: u32) -> Pixels<S> {
        let row = &pixels[offset as usize..];
        if self.load_count == 1 {
            self.shuffle_halves(row)
        } else if self.load_count == 2 {
            let is_near = (self.distances >> 2).simd_eq(0);
            is_near.select(self.shuffle_halves(row), self.shuffle_halves(&row[HALF_LENGTH..]))
        } else {
            gather(row, self.columns)
        }
    }

    /// Reads `row`, if the columns of each half are less than `HALF_LENGTH` apart.
    #[inline(always)]
    pub fn shuffle_halves(&self, row: &[Pixel]) -> Pixels<S> {
        let (simd, [low, high]) = (self.columns.simd, [self.starts[0] as usize, self.starts[1] as usize]);
        let low = u8x16::from_slice(simd, row[low..low + HALF_LENGTH].as_flattened());
        let high = u8x16::from_slice(simd, row[high..high + HALF_LENGTH].as_flattened());
        low.combine(high).swizzle_dyn_within_blocks(self.shuffle).bitcast()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn magnified_mirrored_minified_and_wrapped_columns_are_read() {
        let pixels: Vec<Pixel> = (0..100u32).map(u32::to_le_bytes).collect();
        let cases = [
            [3, 3, 4, 4, 5, 5, 6, 6],
            [9, 8, 7, 6, 5, 4, 3, 2],
            [0, 2, 4, 7, 9, 11, 13, 16],
            [0, 2, 5, 8, 11, 14, 16, 19],
            [5, 6, 0, 5, 6, 0, 1, 2],
        ];
        for (level, columns) in list_supported_levels().into_iter().flat_map(|level| cases.map(|case| (level, case))) {
            let actual = dispatch!(level, simd => *ColumnLookup::new(columns.simd_into(simd)).read_row(&pixels, 40));
            assert_eq!(actual, columns.map(|column| 40 + column), "{level:?}");
        }
    }
}
