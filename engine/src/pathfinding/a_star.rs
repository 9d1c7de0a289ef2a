use super::cost_grid::{CostGrid, DIAGONAL_LENGTH, EDGE_LENGTH};
use std::{cmp::Reverse, collections::BinaryHeap};

/// The index of the opposite of each entry of `LATTICE_STEPS`.
const OPPOSITE_STEPS: [u8; 8] = [2, 3, 0, 1, 5, 4, 7, 6];

impl CostGrid {
    /// Returns a cheapest path by A*, as cells from `start` to `goal` inclusive. Returns `None` if there is no path,
    /// or either cell is blocked or outside the grid.
    pub fn find_path(&self, start: (i32, i32), goal: (i32, i32)) -> Option<Vec<(i32, i32)>> {
        let (start_index, goal_index) = (self.find_open_index(start)?, self.find_open_index(goal)?);
        let lowest_cost = (1..256).find(|&cost| self.cost_counts[cost] > 0)? as u64;
        let diagonal_length = self.indexer.get_diagonal_length();
        // Distances start at 1 so that 0 means unvisited: zeroed memory is not touched until it is used.
        let (mut distances, mut return_steps) = (vec![0_u64; self.costs.len()], vec![0_u8; self.costs.len()]);
        distances[start_index] = 1;
        // Ties go to the cell that is further along, which avoids flooding open ground.
        let mut frontier = BinaryHeap::from([(Reverse(0), 1, start_index)]);
        while let Some((_, distance, index)) = frontier.pop() {
            if index == goal_index {
                let get_previous = |&index: &usize| {
                    (index != start_index).then(|| self.indexer.list_neighbors(index)[usize::from(return_steps[index])])
                };
                let indices = std::iter::successors(Some(index), get_previous);
                let mut path: Vec<_> = indices.map(|index| self.indexer.get_cell(index)).collect();
                path.reverse();
                return Some(path);
            }
            if distance > distances[index] {
                continue;
            }
            let neighbors = self.indexer.list_neighbors(index).into_iter().enumerate();
            for (step, neighbor) in neighbors.filter(|(step, _)| self.step_masks[index] >> step & 1 != 0) {
                let length = if step < 4 { EDGE_LENGTH } else { diagonal_length };
                let distance = distance + length * u64::from(self.costs[neighbor]);
                if distances[neighbor] == 0 || distance < distances[neighbor] {
                    (distances[neighbor], return_steps[neighbor]) = (distance, OPPOSITE_STEPS[step]);
                    let remaining = lowest_cost * self.compute_open_distance(self.indexer.get_cell(neighbor), goal);
                    frontier.push((Reverse(distance + remaining), distance, neighbor));
                }
            }
        }
        None
    }

    /// Returns the length of a shortest path between two cells if nothing were blocked.
    fn compute_open_distance(&self, from: (i32, i32), to: (i32, i32)) -> u64 {
        let [from, to] = [from, to].map(|cell| self.indexer.orientation.convert_to_lattice(cell));
        let (u, v) = (to[0] - from[0], to[1] - from[1]);
        let (shorter, longer) = (u.unsigned_abs().min(v.unsigned_abs()), u.unsigned_abs().max(v.unsigned_abs()));
        if self.indexer.orientation.is_hexagonal() {
            EDGE_LENGTH * longer.max((u + v).unsigned_abs())
        } else if self.allowed_steps == u8::MAX {
            EDGE_LENGTH * (longer - shorter) + DIAGONAL_LENGTH * shorter
        } else {
            EDGE_LENGTH * (longer + shorter)
        }
    }
}
