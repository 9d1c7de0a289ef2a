use super::{Orientation, Stagger};
use crate::{Error, Result};
use common::{Rect, Vec2, vec2};
use std::ops::{Range, RangeInclusive};

/// The geometry of a grid: converts between cells and map pixels, in any [`Orientation`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridLayout {
    orientation: Orientation,
    /// The size that the grid was created with.
    pub(super) tile_size: Vec2,
    /// The size of a cell's bounding box. Staggered grids round `tile_size` so that cells start on whole pixels.
    cell_size: Vec2,
    /// On a staggered grid, the distance between lines.
    line_pitch: f32,
    /// The top corner of cell (0, 0) on an isometric grid, and else the top left corner of an unshifted one.
    pub(super) origin: Vec2,
    pub(super) first_cell: [i32; 2],
    pub(super) cell_counts: [u32; 2],
}

impl GridLayout {
    /// The most columns or rows, and the largest side of a cell in pixels.
    pub(super) const MAX_SIDE: u32 = 1 << 20;

    pub(super) fn new(orientation: Orientation, tile_size: [u32; 2], cell_counts: [u32; 2]) -> Result<Self> {
        let ([width, height], [column_count, row_count], limit) = (tile_size, cell_counts, Self::MAX_SIDE);
        let minimum = if orientation.get_stagger().is_some() { 2 } else { 1 };
        if width.min(height) < minimum || width.max(height) > limit {
            let cause = format!("the tile size {width} x {height} is outside the limit of {minimum} to {limit} px");
            return Err(Error::Shape(cause));
        }
        if column_count.max(row_count) > limit {
            return Err(Error::Shape(format!(
                "{column_count} x {row_count} cells is over the limit of {limit} a side"
            )));
        }
        let tile_size = vec2(width as f32, height as f32);
        let (mut cell_size, mut line_pitch, mut origin) = (tile_size, 0.0, Vec2::zeros());
        if let Some(axis) = orientation.get_stagger().map(Stagger::get_axis) {
            let side =
                if let Orientation::Hexagonal { side_length, .. } = orientation { side_length as f32 } else { 0.0 };
            let cap = ((tile_size[axis] - side) / 2.0).trunc();
            line_pitch = cap + side;
            cell_size = tile_size.map(|length| length - length % 2.0);
            cell_size[axis] = cell_size[axis].max(line_pitch + cap);
        } else if orientation == Orientation::Isometric {
            origin.x = (row_count as f32 * tile_size.x / 2.0).floor();
        }
        Ok(Self { orientation, tile_size, cell_size, line_pitch, origin, first_cell: [0, 0], cell_counts })
    }

    /// Returns the shape and arrangement of the cells.
    pub fn get_orientation(&self) -> Orientation {
        self.orientation
    }

    /// Returns the range of column indices. It may start below 0 in an infinite map.
    pub fn get_columns(&self) -> Range<i32> {
        self.get_index_range(0)
    }

    /// Returns the range of row indices. It may start below 0 in an infinite map.
    pub fn get_rows(&self) -> Range<i32> {
        self.get_index_range(1)
    }

    fn get_index_range(&self, axis: usize) -> Range<i32> {
        self.first_cell[axis]..self.first_cell[axis].saturating_add_unsigned(self.cell_counts[axis])
    }

    /// Returns the bounding box of all cells.
    pub fn get_bounds(&self) -> Rect {
        // The second line counts because it may be the only shifted one.
        let list_extremes = |range: Range<i32>| range.clone().take(2).chain(range.last());
        let cells = list_extremes(self.get_columns())
            .flat_map(|column| list_extremes(self.get_rows()).map(move |row| self.get_cell_rect(column, row)));
        cells.reduce(Rect::union).unwrap_or_default()
    }

    /// Returns a cell's bounding box. A tile is aligned to its bottom left corner.
    #[inline]
    pub fn get_cell_rect(&self, column: i32, row: i32) -> Rect {
        let (cell, size) = (vec2(column as f32, row as f32), self.cell_size);
        let corner = match self.orientation {
            Orientation::Orthogonal => cell.component_mul(&size),
            // With an odd width, every other diagonal is moved half a pixel. Tiled's rounding depends on where its view
            // starts; this is its result for tiles of the cell's size.
            Orientation::Isometric => {
                vec2(((cell.x - cell.y - 1.0) * size.x / 2.0).ceil(), (cell.x + cell.y) * size.y / 2.0)
            }
            Orientation::Staggered(stagger) | Orientation::Hexagonal { stagger, .. } => {
                let axis = stagger.get_axis();
                let mut corner = cell * self.line_pitch;
                corner[1 - axis] = (cell[1 - axis] + get_line_shift(stagger, [column, row][axis])) * size[1 - axis];
                corner
            }
        };
        Rect::at(self.origin + corner, size)
    }

    /// Returns a cell's vertices in order: four, or six for a hexagon.
    pub fn get_cell_polygon(&self, column: i32, row: i32) -> Vec<Vec2> {
        if self.orientation == Orientation::Orthogonal {
            return self.get_cell_rect(column, row).corners().into();
        }
        let axis = self.orientation.get_stagger().map_or(1, Stagger::get_axis);
        let (center, half) = (self.get_cell_rect(column, row).center(), self.cell_size / 2.0);
        let (mut tip, mut side, mut shoulder) = (Vec2::zeros(), Vec2::zeros(), Vec2::zeros());
        (tip[axis], side[1 - axis]) = (half[axis], half[1 - axis]);
        if self.orientation.is_hexagonal() {
            shoulder[axis] = self.line_pitch - half[axis];
        }
        let offsets = [-tip, side - shoulder, side + shoulder, tip, shoulder - side, -side - shoulder];
        let mut vertices = offsets.map(|offset| center + offset).to_vec();
        vertices.dedup();
        vertices
    }

    /// Returns the column and row of the cell that contains `point`, which may be outside the grid.
    pub fn find_cell(&self, point: impl Into<Vec2>) -> (i32, i32) {
        let point = point.into() - self.origin;
        let scaled = point.component_div(&self.cell_size);
        let cell = match self.orientation {
            Orientation::Orthogonal => scaled,
            Orientation::Isometric => vec2(scaled.y + scaled.x, scaled.y - scaled.x),
            Orientation::Staggered(stagger) | Orientation::Hexagonal { stagger, .. } => {
                let axis = stagger.get_axis();
                let get_position_in_line = |line: f32| scaled[1 - axis] - get_line_shift(stagger, line as i32);
                let mut line = (point[axis] / self.line_pitch).floor();
                // The pointed caps of two adjacent lines interlock at the start of each line.
                let distance_from_tip = (2.0 * get_position_in_line(line).rem_euclid(1.0) - 1.0).abs();
                let cap_length = self.cell_size[axis] - self.line_pitch;
                if point[axis] - line * self.line_pitch < cap_length * distance_from_tip {
                    line -= 1.0;
                }
                let mut cell = Vec2::repeat(line);
                cell[1 - axis] = get_position_in_line(line);
                cell
            }
        };
        (cell.x.floor() as i32, cell.y.floor() as i32)
    }

    /// Returns index ranges that include every cell whose bottom left corner is in `area`.
    ///
    /// They are columns and rows, except on an isometric grid: there they are `column - row` and `column + row`.
    pub(super) fn find_index_ranges(&self, area: Rect) -> [RangeInclusive<i32>; 2] {
        let area = area.offset(-self.origin - vec2(0.0, self.cell_size.y));
        // In units of the pitch, a cell's top left corner is between these two offsets from its index.
        let (mut pitch, mut min_offset, mut max_offset) = (self.cell_size, Vec2::zeros(), Vec2::zeros());
        if let Some(axis) = self.orientation.get_stagger().map(Stagger::get_axis) {
            (pitch[axis], max_offset[1 - axis]) = (self.line_pitch, 0.5);
        } else if self.orientation == Orientation::Isometric {
            (pitch, min_offset.x, max_offset.x) = (pitch / 2.0, -1.0, 0.0);
        }
        let (first, last) =
            (area.min().component_div(&pitch) - max_offset, area.max().component_div(&pitch) - min_offset);
        [0, 1].map(|axis| first[axis].ceil() as i32..=last[axis].floor() as i32)
    }
}

/// Returns the shift of a row or column, in cells.
#[inline]
fn get_line_shift(stagger: Stagger, line: i32) -> f32 {
    if stagger.is_shifted(line) { 0.5 } else { 0.0 }
}
