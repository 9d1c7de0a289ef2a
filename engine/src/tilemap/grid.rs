use super::{Stagger, TileRef};
use common::Vec2;
use smallvec::SmallVec;
use std::{
    collections::BTreeMap,
    ops::{Range, RangeInclusive},
};

/// The number of columns and rows in a chunk.
pub(super) const CHUNK_SIDE: i32 = 16;
type Chunk = [[u32; CHUNK_SIDE as usize]; CHUNK_SIDE as usize];
/// The number of visible chunks up to which drawing does not allocate: 1920 x 1080 pixels in cells of 8 x 8 span 160.
const INLINE_CHUNK_COUNT: usize = 256;
/// The chunk row, chunk column and cells of each chunk.
type ChunkList<'a> = SmallVec<[(i32, i32, &'a Chunk); INLINE_CHUNK_COUNT]>;

/// The cells of a tile layer, addressed by column and row. Both may be negative.
///
/// Cells take four bytes each, in square chunks; a chunk that was always empty takes nothing.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// Keyed by chunk row, then chunk column.
    chunks: BTreeMap<(i32, i32), Box<Chunk>>,
    /// Keyed by row, column and drawing order.
    pub(super) overlays: BTreeMap<(i32, i32, u32), OverlayTile>,
}

/// A tile that is drawn over the chunks' tiles, because it is stacked, translucent or not aligned to its cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct OverlayTile {
    pub tile: TileRef,
    /// From the cell's top left corner to the tile's. At most half a cell on each axis.
    pub offset: Vec2,
    pub opacity: f32,
}

/// The order in which cells are drawn, which decides what is in front where tiles overlap.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RenderOrder {
    pub is_leftward: bool,
    pub is_upward: bool,
}

impl Grid {
    /// Returns a cell's tile. Where an LDtk layer stacks several, it is the bottom one.
    pub fn get(&self, column: i32, row: i32) -> Option<TileRef> {
        self.get_base_tile(column, row).or_else(|| self.list_overlay_tiles(column, row).next())
    }

    /// Fills or empties a cell. Any tiles that were stacked in it are removed.
    pub fn set(&mut self, column: i32, row: i32, tile: Option<TileRef>) {
        self.write_block(column, row, 1, &[tile.map_or(0, |tile| tile.0)]);
        self.overlays.extract_if((row, column, 0)..=(row, column, u32::MAX), |_, _| true).for_each(drop);
    }

    /// Returns the column, row and tile of each cell that is not empty, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (i32, i32, TileRef)> + '_ {
        let mut previous_cell = None;
        let overlays = self.overlays.iter().filter_map(move |(&(row, column, _), overlay)| {
            let is_first = previous_cell.replace((column, row)) != Some((column, row));
            (is_first && self.get_base_tile(column, row).is_none()).then_some((column, row, overlay.tile))
        });
        self.chunks.iter().flat_map(list_chunk_tiles).chain(overlays)
    }

    fn get_base_tile(&self, column: i32, row: i32) -> Option<TileRef> {
        let ((chunk_column, x), (chunk_row, y)) = (split_index(column), split_index(row));
        TileRef::new(self.chunks.get(&(chunk_row, chunk_column))?[y][x])
    }

    fn list_overlay_tiles(&self, column: i32, row: i32) -> impl Iterator<Item = TileRef> {
        self.overlays.range((row, column, 0)..=(row, column, u32::MAX)).map(|(_, overlay)| overlay.tile)
    }

    /// Returns all tiles of a cell, from back to front.
    pub(super) fn list_stack(&self, column: i32, row: i32) -> impl Iterator<Item = TileRef> {
        self.get_base_tile(column, row).into_iter().chain(self.list_overlay_tiles(column, row))
    }

    /// Returns the global ids above `threshold`, once for each cell. Chunks that have none are skipped with SIMD.
    pub(super) fn list_gids_above(&self, threshold: u32) -> impl Iterator<Item = u32> {
        let is_above = move |raw: u32| raw & TileRef::GID_MASK > threshold;
        let chunks = self.chunks.values().map(|chunk| chunk.as_flattened());
        let candidates = chunks.filter(move |chunk| chunk.iter().fold(false, |found, &raw| found | is_above(raw)));
        candidates.flatten().filter(move |&&raw| is_above(raw)).map(|raw| raw & TileRef::GID_MASK)
    }

    /// Writes raw ids, in rows of `column_count`, with the first at `column` and `row`.
    pub(super) fn write_block(&mut self, column: i32, row: i32, column_count: usize, cells: &[u32]) {
        for (chunk_row, first_y, rows) in split_run(row, cells.len().checked_div(column_count).unwrap_or(0)) {
            for (chunk_column, first_x, columns) in split_run(column, column_count) {
                let runs = rows.clone().map(|row| &cells[row * column_count..][columns.clone()]);
                let chunk = if runs.clone().flatten().any(|&raw| raw != 0) {
                    Some(self.chunks.entry((chunk_row, chunk_column)).or_default())
                } else {
                    self.chunks.get_mut(&(chunk_row, chunk_column))
                };
                let Some(chunk) = chunk else { continue };
                for (chunk_cells, run) in chunk[first_y..].iter_mut().zip(runs) {
                    chunk_cells[first_x..][..run.len()].copy_from_slice(run);
                }
            }
        }
    }

    /// Returns the size in bytes of all chunks that these cells touch.
    pub(super) fn compute_byte_count(columns: Range<i32>, rows: Range<i32>) -> u64 {
        let count_chunks =
            |cells: Range<i32>| u64::from(split_index(cells.end - 1).0.abs_diff(split_index(cells.start).0)) + 1;
        count_chunks(columns) * count_chunks(rows) * size_of::<Chunk>() as u64
    }

    /// Returns the chunks that touch these ranges, in row-major order.
    fn find_chunks(&self, columns: &RangeInclusive<i32>, rows: &RangeInclusive<i32>) -> ChunkList<'_> {
        let [left, right, top, bottom] =
            [columns.start(), columns.end(), rows.start(), rows.end()].map(|&index| split_index(index).0);
        let mut chunks = ChunkList::new();
        let get_first_row = |row| self.chunks.range((row, left)..).next().map(|(key, _)| key.0);
        for row in list_occupied_rows(top..=bottom, get_first_row).filter(|_| left <= right) {
            chunks.extend(self.chunks.range((row, left)..=(row, right)).map(|(key, chunk)| (row, key.1, &**chunk)));
        }
        chunks
    }

    /// Visits the filled cells in these ranges, row by row. With staggered columns, each row's raised cells come first.
    pub(super) fn visit_rows(
        &self,
        [columns, rows]: &[RangeInclusive<i32>; 2],
        order: RenderOrder,
        stagger: Option<Stagger>,
        mut visit: impl FnMut(i32, i32, TileRef),
    ) {
        let stagger = stagger.filter(|stagger| stagger.get_axis() == 0);
        let passes = if stagger.is_some() { &[false, true][..] } else { &[false] };
        let chunks = self.find_chunks(columns, rows);
        for band in reverse_if(chunks.chunk_by(|a, b| a.0 == b.0), order.is_upward) {
            let band_rows = reverse_if(clip_to_chunk(band[0].0, rows), order.is_upward);
            for (row, &is_shifted) in band_rows.flat_map(|row| passes.iter().map(move |pass| (row, pass))) {
                for &(_, chunk_column, chunk) in reverse_if(band.iter(), order.is_leftward) {
                    let cells = &chunk[split_index(row).1];
                    for column in reverse_if(clip_to_chunk(chunk_column, columns), order.is_leftward) {
                        if stagger.is_none_or(|stagger| stagger.is_shifted(column) == is_shifted)
                            && let Some(tile) = TileRef::new(cells[split_index(column).1])
                        {
                            visit(column, row, tile);
                        }
                    }
                }
            }
        }
    }

    /// Visits the filled cells whose `column - row` and `column + row` are in these ranges, by sum and then by column.
    pub(super) fn visit_diagonals(&self, ranges: &[RangeInclusive<i32>; 2], mut visit: impl FnMut(i32, i32, TileRef)) {
        let [differences, sums] = ranges.each_ref().map(|range| i64::from(*range.start())..=i64::from(*range.end()));
        let halve = |first: i64, last: i64| (first >> 1) as i32..=(last >> 1) as i32;
        let columns = halve(sums.start() + differences.start(), sums.end() + differences.end());
        let rows = halve(sums.start() - differences.end(), sums.end() - differences.start());
        // A chunk spans 31 diagonals, so it belongs to two bands of 16.
        let mut entries = SmallVec::<[_; 2 * INLINE_CHUNK_COUNT]>::new();
        for (row, column, chunk) in self.find_chunks(&columns, &rows) {
            entries.extend([0, 1].map(|half| (row + column + half, column, half, row, chunk)));
        }
        entries.sort_unstable_by_key(|&(band, column, half, ..)| (band, column, half));
        for band in entries.chunk_by(|a, b| a.0 == b.0) {
            for step in 0..CHUNK_SIDE {
                let sum = i64::from(band[0].0) * i64::from(CHUNK_SIDE) + i64::from(step);
                if !sums.contains(&sum) {
                    continue;
                }
                let columns = halve(sum + differences.start() + 1, sum + differences.end());
                for &(_, chunk_column, half, chunk_row, chunk) in band {
                    for column in clip_to_chunk(chunk_column, &columns) {
                        let x = split_index(column).1;
                        let y = step + half * CHUNK_SIDE - x as i32;
                        if let Some(tile) = chunk.get(y as usize).and_then(|cells| TileRef::new(cells[x])) {
                            visit(column, chunk_row * CHUNK_SIDE + y, tile);
                        }
                    }
                }
            }
        }
    }

    /// Returns the column, row and data of the overlay tiles in these ranges, from back to front.
    pub(super) fn find_overlays(
        &self,
        [columns, rows]: &[RangeInclusive<i32>; 2],
    ) -> impl Iterator<Item = (i32, i32, &OverlayTile)> + use<'_> {
        let (mut found, left, right) = (Vec::new(), *columns.start(), *columns.end());
        let get_first_row = |row| self.overlays.range((row, left, 0)..).next().map(|(key, _)| key.0);
        for row in list_occupied_rows(rows.clone(), get_first_row).filter(|_| left <= right) {
            found.extend(self.overlays.range((row, left, 0)..=(row, right, u32::MAX)));
        }
        found.sort_unstable_by_key(|(key, _)| key.2);
        found.into_iter().map(|(&(row, column, _), overlay)| (column, row, overlay))
    }
}

/// Splits a column or row index into its chunk's index and the index within the chunk.
#[inline]
fn split_index(index: i32) -> (i32, usize) {
    (index.div_euclid(CHUNK_SIDE), index.rem_euclid(CHUNK_SIDE) as usize)
}

/// Splits `length` cells from `start` at chunk borders: each chunk's index, the start within it, and its part of the run.
fn split_run(start: i32, length: usize) -> impl Iterator<Item = (i32, usize, Range<usize>)> {
    let ((first_chunk, skipped), side) = (split_index(start), CHUNK_SIDE as usize);
    (0..(skipped + length).div_ceil(side)).map(move |chunk| {
        let part = (chunk * side).saturating_sub(skipped)..((chunk + 1) * side - skipped).min(length);
        (first_chunk + chunk as i32, if chunk == 0 { skipped } else { 0 }, part)
    })
}

fn list_chunk_tiles((key, chunk): (&(i32, i32), &impl AsRef<Chunk>)) -> impl Iterator<Item = (i32, i32, TileRef)> {
    chunk.as_ref().as_flattened().iter().zip(0..).filter_map(move |(&raw, index): (_, i32)| {
        Some((key.1 * CHUNK_SIDE + index % CHUNK_SIDE, key.0 * CHUNK_SIDE + index / CHUNK_SIDE, TileRef::new(raw)?))
    })
}

/// Skips empty rows at no cost. `get_first_row` returns the first occupied row at or after its argument.
fn list_occupied_rows(
    rows: RangeInclusive<i32>,
    get_first_row: impl Fn(i32) -> Option<i32>,
) -> impl Iterator<Item = i32> {
    std::iter::successors(get_first_row(*rows.start()), move |row| get_first_row(row.checked_add(1)?))
        .take_while(move |row| row <= rows.end())
}

#[inline]
fn clip_to_chunk(chunk: i32, indices: &RangeInclusive<i32>) -> RangeInclusive<i32> {
    (chunk * CHUNK_SIDE).max(*indices.start())..=(chunk * CHUNK_SIDE + (CHUNK_SIDE - 1)).min(*indices.end())
}

#[inline]
fn reverse_if<T>(mut items: impl DoubleEndedIterator<Item = T>, is_reversed: bool) -> impl Iterator<Item = T> {
    std::iter::from_fn(move || if is_reversed { items.next_back() } else { items.next() })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_filled_grid() -> Grid {
        let mut grid = Grid::default();
        grid.write_block(-21, -19, 50, &[1; 50 * 40]);
        grid
    }

    #[test]
    fn diagonals_are_visited_by_sum_and_then_by_column() {
        let (grid, mut visited) = (create_filled_grid(), Vec::new());
        grid.visit_diagonals(&[-23..=30, -27..=34], |column, row, _| visited.push((column + row, column)));
        let cells = (-21..29).flat_map(|column| (-19..21).map(move |row| (column, row)));
        let in_range = cells.filter(|(column, row)| (-23..=30).contains(&(column - row)));
        let mut expected: Vec<_> =
            in_range.map(|(column, row)| (column + row, column)).filter(|cell| (-27..=34).contains(&cell.0)).collect();
        expected.sort();
        assert_eq!(visited, expected);
    }

    #[test]
    fn raised_columns_are_visited_before_lowered_ones() {
        let (grid, mut visited) = (create_filled_grid(), Vec::new());
        let stagger = Some(Stagger::EvenColumns);
        grid.visit_rows(&[-2..=1, 0..=0], RenderOrder::default(), stagger, |column, _, _| visited.push(column));
        assert_eq!(visited, [-1, 1, -2, 0]);
    }

    #[test]
    fn unbounded_ranges_cost_only_the_stored_chunks() {
        let (mut grid, mut count) = (Grid::default(), 0);
        grid.set(-1_000_000_000, 1_000_000_000, TileRef::new(1));
        let ranges = [i32::MIN..=i32::MAX, i32::MIN..=i32::MAX];
        grid.visit_rows(&ranges, RenderOrder::default(), None, |_, _, _| count += 1);
        grid.visit_diagonals(&ranges, |_, _, _| count += 1);
        assert_eq!(count, 2);
    }
}
