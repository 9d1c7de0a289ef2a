//! Which cells are adjacent in each kind of grid.
//!
//! Staggered and hexagonal grids number their cells in zigzag lines, so a neighbour's offset depends on the cell. In
//! *lattice* coordinates, whose axes follow the two diagonals, every cell has the same neighbour offsets.

/// The shape and arrangement of a map's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Orientation {
    /// Rectangles in rows and columns.
    #[default]
    Orthogonal,
    /// Diamonds. Columns run down to the right, and rows down to the left.
    Isometric,
    /// Diamonds that fill a rectangular area.
    Staggered(Stagger),
    /// Hexagons: pointy-topped with staggered rows, and flat-topped with staggered columns.
    Hexagonal {
        /// The rows or columns that are shifted.
        stagger: Stagger,
        /// The length in pixels of the two sides that are parallel to an axis.
        side_length: u32,
    },
}

/// The rows that are shifted right, or the columns that are shifted down, by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stagger {
    /// Rows 1, 3, 5 and so on.
    OddRows,
    /// Rows 0, 2, 4 and so on.
    EvenRows,
    /// Columns 1, 3, 5 and so on.
    OddColumns,
    /// Columns 0, 2, 4 and so on.
    EvenColumns,
}

impl Stagger {
    /// Returns the axis whose index selects the shifted lines: 0 for columns, 1 for rows.
    #[inline]
    pub(crate) fn get_axis(self) -> usize {
        usize::from(matches!(self, Self::OddRows | Self::EvenRows))
    }

    /// Returns whether the row or column with this index is shifted.
    #[inline]
    pub(crate) fn is_shifted(self, index: i32) -> bool {
        (index & 1 == 1) == matches!(self, Self::OddRows | Self::OddColumns)
    }

    /// Returns how many whole cells line `index` is displaced from a straight lattice axis.
    fn get_skew(self, index: i64) -> i64 {
        (index + i64::from(self.is_shifted(0))).div_euclid(2)
    }
}

/// Lattice offsets: first the four shared edges of a square, then its diagonals. A hexagon's edges are the first six.
pub(crate) const LATTICE_STEPS: [[i64; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, -1], [-1, 1], [1, 1], [-1, -1]];

impl Orientation {
    /// Returns the cells that share an edge with a cell: six on a hexagonal grid, and four on any other.
    pub fn list_neighbors(self, column: i32, row: i32) -> impl Iterator<Item = (i32, i32)> {
        LATTICE_STEPS[..self.count_edges()].iter().map(move |&step| self.apply_step((column, row), step))
    }

    pub(crate) fn count_edges(self) -> usize {
        if self.is_hexagonal() { 6 } else { 4 }
    }

    #[inline]
    pub(crate) fn is_hexagonal(self) -> bool {
        matches!(self, Self::Hexagonal { .. })
    }

    #[inline]
    pub(crate) fn get_stagger(self) -> Option<Stagger> {
        match self {
            Self::Orthogonal | Self::Isometric => None,
            Self::Staggered(stagger) | Self::Hexagonal { stagger, .. } => Some(stagger),
        }
    }

    pub(crate) fn apply_step(self, cell: (i32, i32), step: [i64; 2]) -> (i32, i32) {
        let [u, v] = self.convert_to_lattice(cell);
        self.convert_from_lattice([u + step[0], v + step[1]])
    }

    #[inline]
    pub(crate) fn convert_to_lattice(self, (column, row): (i32, i32)) -> [i64; 2] {
        let cell = [i64::from(column), i64::from(row)];
        let Some(stagger) = self.get_stagger() else { return cell };
        let (line, index) = (cell[stagger.get_axis()], cell[1 - stagger.get_axis()]);
        let v = stagger.get_skew(line) - index;
        [line - v, v]
    }

    pub(crate) fn convert_from_lattice(self, [u, v]: [i64; 2]) -> (i32, i32) {
        let Some(stagger) = self.get_stagger() else { return (u as i32, v as i32) };
        let (line, index) = ((u + v) as i32, (stagger.get_skew(u + v) - v) as i32);
        if stagger.get_axis() == 0 { (line, index) } else { (index, line) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lattice_coordinates_round_trip() {
        for stagger in [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns] {
            let orientation = Orientation::Staggered(stagger);
            for cell in (-3..3).flat_map(|column| (-3..3).map(move |row| (column, row))).chain([(i32::MAX, i32::MIN)]) {
                assert_eq!(orientation.convert_from_lattice(orientation.convert_to_lattice(cell)), cell);
            }
        }
    }
}
