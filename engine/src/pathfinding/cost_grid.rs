use crate::{
    Error, Result,
    tilemap::{LATTICE_STEPS, Orientation},
};
use std::ops::Range;

/// The length of a step across an edge, in the fixed-point unit of all distances.
pub(super) const EDGE_LENGTH: u64 = 1 << 12;
/// `EDGE_LENGTH` times the square root of 2.
pub(super) const DIAGONAL_LENGTH: u64 = 5793;

/// The cost of entering each cell of a grid, from 1 to 255, or that the cell is blocked.
///
/// A step across an edge costs as much as the cell that it enters. Except on a hexagonal grid, diagonal steps are
/// allowed too: they cost √2 times as much, and never cut the corner of a blocked cell.
///
/// ```
/// use engine::{pathfinding::CostGrid, tilemap::Orientation};
///
/// let is_wall = |column, row| column == 1 && row == 0;
/// let grid = CostGrid::from_fn(Orientation::Orthogonal, 0..3, 0..2, |column, row| (!is_wall(column, row)).then_some(1))?;
/// assert_eq!(grid.find_path((0, 0), (2, 0)), Some(vec![(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]));
/// assert!(!grid.has_line_of_sight((0, 0), (2, 0)));
/// # Ok::<(), engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CostGrid {
    pub(super) indexer: CellIndexer,
    /// 0 for a blocked cell.
    pub(super) costs: Vec<u8>,
    /// For each cell, a bit for each entry of `LATTICE_STEPS` that can be taken from it.
    pub(super) step_masks: Vec<u8>,
    /// The bits of the steps that this grid allows at all.
    pub(super) allowed_steps: u8,
    /// How many cells have each cost. The lowest cost in use scales the heuristic of A*.
    pub(super) cost_counts: [u32; 256],
}

/// Maps cells to array indices. Two blocked cells pad each side, so that no step needs a bounds check.
#[derive(Clone, Debug)]
pub(super) struct CellIndexer {
    pub orientation: Orientation,
    columns: Range<i32>,
    rows: Range<i32>,
    /// Even, so that an index has the parity of its column.
    stride: usize,
    /// The index offset of each step, for the two parities of a cell's row or column.
    offsets: [[isize; 8]; 2],
}

impl CellIndexer {
    const PADDING: usize = 2;

    fn new(orientation: Orientation, columns: Range<i32>, rows: Range<i32>) -> Self {
        let stride = (columns.len() + 2 * Self::PADDING).next_multiple_of(2);
        let offsets = [0, 1].map(|parity| {
            let cell = ((columns.start & 1) + parity, (rows.start & 1) + parity);
            LATTICE_STEPS.map(|step| {
                let (column, row) = orientation.apply_step(cell, step);
                (row - cell.1) as isize * stride as isize + (column - cell.0) as isize
            })
        });
        Self { orientation, columns, rows, stride, offsets }
    }

    fn count_indices(&self) -> usize {
        self.stride * (self.rows.len() + 2 * Self::PADDING)
    }

    #[inline]
    pub fn find_index(&self, (column, row): (i32, i32)) -> Option<usize> {
        (self.columns.contains(&column) && self.rows.contains(&row)).then(|| {
            let (x, y) = (column.abs_diff(self.columns.start) as usize, row.abs_diff(self.rows.start) as usize);
            (y + Self::PADDING) * self.stride + x + Self::PADDING
        })
    }

    #[inline]
    pub fn get_cell(&self, index: usize) -> (i32, i32) {
        let (x, y) = (index % self.stride - Self::PADDING, index / self.stride - Self::PADDING);
        (self.columns.start + x as i32, self.rows.start + y as i32)
    }

    /// Returns the index of the cell that each entry of `LATTICE_STEPS` leads to.
    #[inline]
    pub fn list_neighbors(&self, index: usize) -> [usize; 8] {
        let line = match self.orientation.get_stagger().map(|stagger| stagger.get_axis()) {
            None => 0,
            Some(0) => index,
            Some(_) => index / self.stride,
        };
        self.offsets[line & 1].map(|offset| index.wrapping_add_signed(offset))
    }

    /// Returns the length of the entries of `LATTICE_STEPS` after the first four.
    pub fn get_diagonal_length(&self) -> u64 {
        if self.orientation.is_hexagonal() { EDGE_LENGTH } else { DIAGONAL_LENGTH }
    }
}

impl CostGrid {
    /// The most cells in a grid: 8192 x 8192.
    pub const MAX_CELLS: u64 = 1 << 26;

    /// Creates a grid of these `columns` and `rows`. `get_cost` returns each cell's cost, or `None` if it is blocked.
    /// A cost of 0 counts as 1.
    ///
    /// # Errors
    /// If there are no cells, or more than [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn from_fn(
        orientation: Orientation,
        columns: Range<i32>,
        rows: Range<i32>,
        mut get_cost: impl FnMut(i32, i32) -> Option<u8>,
    ) -> Result<Self> {
        let (column_count, row_count, limit) = (columns.len(), rows.len(), Self::MAX_CELLS);
        if !(1..=limit).contains(&(column_count as u64 * row_count as u64)) {
            return Err(Error::Shape(format!("a grid must have 1 to {limit} cells, not {column_count} x {row_count}")));
        }
        let indexer = CellIndexer::new(orientation, columns.clone(), rows.clone());
        let costs = vec![0; indexer.count_indices()];
        let allowed_steps = if orientation.is_hexagonal() { 0b11_1111 } else { u8::MAX };
        let mut grid = Self { indexer, step_masks: costs.clone(), costs, allowed_steps, cost_counts: [0; 256] };
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
            let cost = encode_cost(get_cost(column, row));
            grid.indexer.find_index((column, row)).into_iter().for_each(|index| grid.costs[index] = cost);
            grid.cost_counts[usize::from(cost)] += 1;
        }
        (0..grid.costs.len()).for_each(|index| grid.update_step_mask(index));
        Ok(grid)
    }

    /// Returns the grid with only steps across edges allowed. A hexagonal grid has no others.
    #[must_use]
    pub fn without_diagonals(mut self) -> Self {
        self.allowed_steps = (1 << self.indexer.orientation.count_edges()) - 1;
        self.step_masks.iter_mut().for_each(|mask| *mask &= self.allowed_steps);
        self
    }

    /// Returns the cost of entering `cell`, or `None` if it is blocked or outside the grid.
    pub fn get_cost(&self, cell: (i32, i32)) -> Option<u8> {
        self.find_open_index(cell).map(|index| self.costs[index])
    }

    /// Sets the cost of entering `cell`, or blocks it with `None`. Outside the grid it does nothing.
    pub fn set_cost(&mut self, cell: (i32, i32), cost: Option<u8>) {
        let Some(index) = self.indexer.find_index(cell) else { return };
        self.cost_counts[usize::from(self.costs[index])] -= 1;
        self.costs[index] = encode_cost(cost);
        self.cost_counts[usize::from(self.costs[index])] += 1;
        self.indexer.list_neighbors(index).into_iter().chain([index]).for_each(|index| self.update_step_mask(index));
    }

    /// As `clone_from`, whose derived form would allocate.
    pub(super) fn copy_from(&mut self, source: &Self) {
        let (mut costs, mut step_masks) = (std::mem::take(&mut self.costs), std::mem::take(&mut self.step_masks));
        costs.clone_from(&source.costs);
        step_masks.clone_from(&source.step_masks);
        *self = Self { indexer: source.indexer.clone(), costs, step_masks, ..*source };
    }

    pub(super) fn find_open_index(&self, cell: (i32, i32)) -> Option<usize> {
        self.indexer.find_index(cell).filter(|&index| self.costs[index] != 0)
    }

    fn update_step_mask(&mut self, index: usize) {
        if self.costs[index] == 0 {
            self.step_masks[index] = 0;
            return;
        }
        let mut is_open = self.indexer.list_neighbors(index).map(|neighbor| self.costs[neighbor] != 0);
        if !self.indexer.orientation.is_hexagonal() {
            for (diagonal, first_edge, second_edge) in [(4, 0, 3), (5, 2, 1), (6, 0, 1), (7, 2, 3)] {
                is_open[diagonal] &= is_open[first_edge] & is_open[second_edge];
            }
        }
        let mask = is_open.iter().rev().fold(0, |mask, &is_open| mask << 1 | u8::from(is_open));
        self.step_masks[index] = mask & self.allowed_steps;
    }
}

fn encode_cost(cost: Option<u8>) -> u8 {
    cost.map_or(0, |cost| cost.max(1))
}
