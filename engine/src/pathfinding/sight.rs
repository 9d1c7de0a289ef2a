use super::CostGrid;
use std::cmp::Ordering;

impl CostGrid {
    /// Returns whether the straight line between the centres of two cells crosses no blocked cell.
    ///
    /// The two cells themselves may be blocked, so a wall can be seen. Where the line runs exactly between two cells,
    /// it passes if either is open. The result is the same in both directions, and false outside the grid.
    pub fn has_line_of_sight(&self, from: (i32, i32), to: (i32, i32)) -> bool {
        if self.indexer.find_index(from).and(self.indexer.find_index(to)).is_none() {
            return false;
        }
        let orientation = self.indexer.orientation;
        let [start, end] = [from, to].map(|cell| orientation.convert_to_lattice(cell));
        let is_open = |[u, v]: [i64; 2]| {
            let cell = orientation.convert_from_lattice([start[0] + u, start[1] + v]);
            cell == from || cell == to || self.get_cost(cell).is_some()
        };
        let delta = [end[0] - start[0], end[1] - start[1]];
        if orientation.is_hexagonal() { trace_hexagons(delta, is_open) } else { trace_squares(delta, is_open) }
    }
}

/// Tests each square that the line from the origin to `delta` passes through.
fn trace_squares(delta: [i64; 2], is_open: impl Fn([i64; 2]) -> bool) -> bool {
    let ([width, height], [step_u, step_v]) = (delta.map(i64::abs), delta.map(i64::signum));
    let is_open = |u: i64, v: i64| is_open([u * step_u, v * step_v]);
    let (mut u, mut v) = (0, 0);
    while (u, v) != (width, height) {
        // Compares the line parameters at which it crosses the next border on each axis.
        match ((2 * u + 1) * height).cmp(&((2 * v + 1) * width)) {
            Ordering::Less => u += 1,
            Ordering::Greater => v += 1,
            Ordering::Equal if is_open(u + 1, v) || is_open(u, v + 1) => (u, v) = (u + 1, v + 1),
            Ordering::Equal => return false,
        }
        if !is_open(u, v) {
            return false;
        }
    }
    true
}

/// Tests the hexagon nearest to the line from the origin to `delta` in each ring around the origin.
fn trace_hexagons([u, v]: [i64; 2], is_open: impl Fn([i64; 2]) -> bool) -> bool {
    // Of the three cube coordinates, the longest advances by exactly 1 in each ring. One other is rounded.
    let cube = [u, v, -u - v];
    let major = (0..3).max_by_key(|&axis| cube[axis].abs()).unwrap_or(0);
    let (minor, ring_count) = ((major + 1) % 3, cube[major].abs());
    (1..ring_count).all(|ring| {
        // Rounding half down and half up gives both cells where the line runs along a border.
        [ring_count - 1, ring_count].into_iter().any(|bias| {
            let mut cell = [0; 3];
            cell[major] = ring * cube[major].signum();
            cell[minor] = (2 * ring * cube[minor] + bias).div_euclid(2 * ring_count);
            cell[(major + 2) % 3] = -cell[major] - cell[minor];
            is_open([cell[0], cell[1]])
        })
    })
}
