use super::Surface;
use super::edge::{Block, Bounds, Kind};
use common::{Rect, Vec2, vec2};

/// The height of a full cell. Halves, thirds, quarters, fifths and sixteenths of it are whole.
const FULL: u8 = 240;

/// What a cell of a [`Terrain`](super::Terrain)'s grid holds, in two bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    left: u8,
    right: u8,
}

impl Cell {
    /// Nothing.
    pub const EMPTY: Self = Self { left: 0, right: 0 };
    /// A block that fills it.
    pub const SOLID: Self = Self { left: FULL, right: FULL };
    /// A floor along its top, which a body can jump up through and [drop through](super::Body::drop_through).
    pub const ONE_WAY: Self = Self { left: u8::MAX, right: u8::MAX };

    /// A block whose top runs between these heights, from 0 (the bottom of the cell) to 1 (its top).
    ///
    /// `slope(0.0, 1.0)` rises to the right, and `slope(0.5, 0.5)` is a half block.
    pub fn slope(left: f32, right: f32) -> Self {
        let [left, right] = [left, right].map(|height| (height.clamp(0.0, 1.0) * f32::from(FULL)).round() as u8);
        Self { left, right }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    pub cells: Vec<Cell>,
    /// Columns and rows.
    pub count: [u32; 2],
    pub cell_size: Vec2,
    pub origin: Vec2,
}

impl Grid {
    pub fn find_index(&self, column: u32, row: u32) -> Option<usize> {
        (column < self.count[0] && row < self.count[1]).then(|| row as usize * self.count[0] as usize + column as usize)
    }

    /// The top left corner of a cell. Neighbours both get their shared corners here, so they meet exactly.
    #[inline]
    fn get_corner(&self, column: u32, row: u32) -> Vec2 {
        vec2(self.origin.x + column as f32 * self.cell_size.x, self.origin.y + row as f32 * self.cell_size.y)
    }

    pub fn bounds(&self) -> Rect {
        Rect::at(self.origin, self.get_corner(self.count[0], self.count[1]) - self.origin)
    }

    /// Visits the cells in `area` that hold something.
    #[inline]
    pub fn visit_blocks(&self, area: &Bounds, visit: &mut impl FnMut(Block)) {
        let range = |axis: usize| {
            let cell = |at: f64| (at - f64::from(self.origin[axis])) / f64::from(self.cell_size[axis]);
            cell(area.min[axis]) as u32..((cell(area.max[axis]) + 1.0) as u32).min(self.count[axis])
        };
        let columns = range(0);
        for row in range(1) {
            for column in columns.clone() {
                let cell = self.cells[row as usize * self.count[0] as usize + column as usize];
                if cell != Cell::EMPTY {
                    visit(self.create_block(column, row, cell));
                }
            }
        }
    }

    #[inline]
    fn create_block(&self, column: u32, row: u32, cell: Cell) -> Block {
        let (min, max) = (self.get_corner(column, row), self.get_corner(column + 1, row + 1));
        let top = |height: u8| min.y + (max.y - min.y) * (f32::from(FULL.saturating_sub(height)) / f32::from(FULL));
        Block {
            corners: [vec2(min.x, top(cell.left)), vec2(max.x, top(cell.right)), max, vec2(min.x, max.y)],
            kind: if cell == Cell::ONE_WAY { Kind::OneWay } else { Kind::Solid },
            surface: Surface::Cell { column, row },
        }
    }
}
