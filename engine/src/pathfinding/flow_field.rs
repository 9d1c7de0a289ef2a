use super::cost_grid::{CostGrid, EDGE_LENGTH};
use crate::tilemap::GridLayout;
use common::Vec2;

/// More than the costliest step, 255 x √2, in units of `EDGE_LENGTH`.
const BUCKET_COUNT: usize = 512;
const UNREACHABLE: u64 = u64::MAX;

/// The cheapest way from every cell to the nearest goal, so that any number of agents share one search.
#[derive(Clone, Debug)]
pub struct FlowField {
    grid: CostGrid,
    distances: Vec<u64>,
    /// The search's queue, which is empty between searches and kept for its capacity.
    buckets: Vec<Vec<u32>>,
}

impl CostGrid {
    /// Searches outward from all `goals` at once. Goals that are blocked or outside the grid are ignored.
    pub fn compute_flow_field(&self, goals: impl IntoIterator<Item = (i32, i32)>) -> FlowField {
        let mut field =
            FlowField { grid: self.clone(), distances: Vec::new(), buckets: vec![Vec::new(); BUCKET_COUNT] };
        field.search_from(goals);
        field
    }
}

impl FlowField {
    /// As [`CostGrid::compute_flow_field`], reusing this field's memory, for goals that move or walls that change.
    pub fn recompute_paths(&mut self, grid: &CostGrid, goals: impl IntoIterator<Item = (i32, i32)>) {
        self.grid.copy_from(grid);
        self.search_from(goals);
    }

    fn search_from(&mut self, goals: impl IntoIterator<Item = (i32, i32)>) {
        // Dijkstra's algorithm with a ring of buckets as its queue. A bucket is as wide as the cheapest step, so no
        // cell can improve another in the same bucket, and the order within a bucket does not matter.
        let Self { grid, distances, buckets } = self;
        distances.clear();
        distances.resize(grid.costs.len(), UNREACHABLE);
        for index in goals.into_iter().filter_map(|goal| grid.find_open_index(goal)) {
            distances[index] = 0;
            buckets[0].push(index as u32);
        }
        let diagonal_length = grid.indexer.get_diagonal_length();
        let (mut bucket_index, mut last_bucket_index) = (0, 0);
        while bucket_index <= last_bucket_index {
            let mut current = std::mem::take(&mut buckets[bucket_index as usize % BUCKET_COUNT]);
            for index in current.drain(..).map(|index| index as usize) {
                let distance = distances[index];
                if distance / EDGE_LENGTH != bucket_index {
                    continue;
                }
                let (neighbors, cost) = (grid.indexer.list_neighbors(index), u64::from(grid.costs[index]));
                let candidates = [EDGE_LENGTH, diagonal_length].map(|length| distance + length * cost);
                // Comparing without branches avoids a misprediction for each neighbour.
                let compare = |step: usize| u8::from(candidates[step / 4] < distances[neighbors[step]]) << step;
                let mut improved_steps = (0..8).map(compare).sum::<u8>() & grid.step_masks[index];
                while improved_steps != 0 {
                    let step = improved_steps.trailing_zeros() as usize;
                    let (neighbor, target) = (neighbors[step], candidates[step / 4] / EDGE_LENGTH);
                    let previous = std::mem::replace(&mut distances[neighbor], candidates[step / 4]);
                    if previous / EDGE_LENGTH != target {
                        buckets[target as usize % BUCKET_COUNT].push(neighbor as u32);
                    }
                    last_bucket_index = last_bucket_index.max(target);
                    improved_steps &= improved_steps - 1;
                }
            }
            buckets[bucket_index as usize % BUCKET_COUNT] = current;
            bucket_index += 1;
        }
    }

    /// Returns the unit vector from `position` to the centre of the next cell, with cells placed by `layout`. Returns
    /// `None` in a goal's cell, and where no goal can be reached.
    pub fn get_direction(&self, layout: &GridLayout, position: Vec2) -> Option<Vec2> {
        let (column, row) = self.get_next_cell(layout.find_cell(position))?;
        (layout.get_cell_rect(column, row).center() - position).try_normalize(0.0)
    }

    /// Returns the cell to step to from `cell`. Returns `None` at a goal, and where no goal can be reached.
    pub fn get_next_cell(&self, cell: (i32, i32)) -> Option<(i32, i32)> {
        let CostGrid { indexer, costs, step_masks, .. } = &self.grid;
        let (index, distance) = self.find_distance(cell)?;
        let is_on_path = |&(step, neighbor): &(usize, usize)| {
            let length = if step < 4 { EDGE_LENGTH } else { indexer.get_diagonal_length() };
            step_masks[index] >> step & 1 != 0
                && self.distances[neighbor] + length * u64::from(costs[neighbor]) == distance
        };
        indexer.list_neighbors(index).into_iter().enumerate().find(is_on_path).map(|(_, next)| indexer.get_cell(next))
    }

    /// Returns the total cost of the way from `cell` to the nearest goal, or `None` if there is no way.
    pub fn get_path_cost(&self, cell: (i32, i32)) -> Option<f32> {
        self.find_distance(cell).map(|(_, distance)| distance as f32 / EDGE_LENGTH as f32)
    }

    fn find_distance(&self, cell: (i32, i32)) -> Option<(usize, u64)> {
        self.grid
            .indexer
            .find_index(cell)
            .map(|index| (index, self.distances[index]))
            .filter(|entry| entry.1 != UNREACHABLE)
    }
}
