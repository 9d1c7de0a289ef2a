//! The cells of a level's `ground` layers.

use super::TILE;
use engine::tilemap::{MapLayer, Tile};
use engine::{Cell, Rect, Result, Terrain, TileMap, Transform, Vec2, vec2};

const MAX_CELLS: f32 = 1_048_576.0;
/// How far, in cells, two grids may be out of step before that is more than rounding.
const ALIGNMENT_TOLERANCE: f32 = 1e-3;

/// The content of a cell of the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    /// Nothing.
    Air,
    /// Solid, and drawn in the region's colours.
    Rock,
    /// Solid and slippery.
    Ice,
    /// A one-way floor.
    Ledge,
    /// A hazard.
    Thorns,
    /// Solid, and drawn with the map's own tile.
    Painted,
}

impl Block {
    /// Returns whether it stops the hero from every side.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Rock | Self::Ice | Self::Painted)
    }

    fn from_tile(tile: &Tile) -> Self {
        let classes = [("rock", Self::Rock), ("ice", Self::Ice), ("ledge", Self::Ledge), ("thorns", Self::Thorns)];
        let entry = classes.into_iter().find(|(class, _)| tile.class.trim().eq_ignore_ascii_case(class));
        entry.map_or(Self::Painted, |entry| entry.1)
    }
}

/// All ground layers as one grid. It covers the map, and any cells that a layer's offset moves outside it.
#[derive(Clone, Debug)]
pub struct BlockGrid {
    /// The top left corner of cell (0, 0), in world units.
    origin: Vec2,
    cell_counts: [i32; 2],
    blocks: Vec<Block>,
}

impl BlockGrid {
    /// Reads the layers named `ground`, and empties their cells that the game draws in its own style.
    pub(super) fn take_from_map(
        map: &mut TileMap,
        map_to_world: Transform,
        warnings: &mut Vec<String>,
    ) -> Result<Self, String> {
        let is_ground = |layer: &MapLayer| layer.cells().is_some() && layer.name.trim().eq_ignore_ascii_case("ground");
        // A hidden ground layer is a draft if there is a visible one, and otherwise invisible collision.
        let has_visible_ground = map.layers().iter().any(|layer| is_ground(layer) && layer.visible);
        let layers = map
            .layers()
            .iter()
            .enumerate()
            .filter(|(_, layer)| is_ground(layer) && layer.visible == has_visible_ground);
        let layers: Vec<_> = layers.map(|(index, layer)| (index, map.get_layer_layout(layer))).collect();
        let areas: Vec<_> = layers.iter().map(|(_, layout)| map_to_world.bounds(layout.get_bounds())).collect();
        let mut grid = Self::cover_areas(map_to_world.bounds(map.bounds()), &areas)?;
        if areas.iter().any(|area| {
            ((area.min() - grid.origin) / TILE).iter().any(|cells| (cells - cells.round()).abs() > ALIGNMENT_TOLERANCE)
        }) {
            warnings.push(
                "the offsets of its ground layers differ by part of a tile, so all use the first one's grid".into(),
            );
        }
        for (index, layout) in layers {
            let cells = map.layers()[index].cells().into_iter().flat_map(|cells| cells.iter());
            let blocks: Vec<_> = cells
                .filter_map(|(column, row, tile)| Some((column, row, Block::from_tile(map.tile(tile)?))))
                .collect();
            for (column, row, block) in blocks {
                let (grid_column, grid_row) =
                    grid.find_cell(map_to_world.apply(layout.get_cell_rect(column, row).center()));
                grid.find_index(grid_column, grid_row).into_iter().for_each(|index| grid.blocks[index] = block);
                if let Some(cells) = map.layers_mut()[index].cells_mut().filter(|_| block != Block::Painted) {
                    cells.set(column, row, None);
                }
            }
        }
        Ok(grid)
    }

    /// Creates a grid of air from (0, 0) that covers `size`.
    pub(super) fn create_empty(size: Vec2) -> Self {
        let cell_counts: [i32; 2] = (size / TILE).map(|count| count.ceil() as i32).into();
        Self {
            origin: Vec2::zeros(),
            cell_counts,
            blocks: vec![Block::Air; (cell_counts[0] * cell_counts[1]) as usize],
        }
    }

    /// Creates an empty grid that is aligned with the first of `layer_areas`.
    fn cover_areas(map_area: Rect, layer_areas: &[Rect]) -> Result<Self, String> {
        let anchor = layer_areas.first().unwrap_or(&map_area).min();
        let area = layer_areas.iter().copied().fold(map_area, Rect::union);
        let first = ((area.min() - anchor) / TILE).map(|cells| (cells + ALIGNMENT_TOLERANCE).floor());
        let counts = ((area.max() - anchor) / TILE).map(|cells| (cells - ALIGNMENT_TOLERANCE).ceil()) - first;
        if !(0.0..=MAX_CELLS).contains(&counts.product()) {
            return Err(format!("a level of {} x {} cells is past the limit of {MAX_CELLS} cells", counts.x, counts.y));
        }
        let blocks = vec![Block::Air; counts.product() as usize];
        Ok(Self { origin: anchor + first * TILE, cell_counts: [counts.x as i32, counts.y as i32], blocks })
    }

    pub(super) fn create_terrain(&self) -> Result<Terrain> {
        Terrain::from_fn(self.get_bounds(), self.cell_counts.map(|count| count as u32), |column, row| {
            match self.get_block(column as i32, row as i32) {
                Block::Ledge => Cell::ONE_WAY,
                block if block.is_solid() => Cell::SOLID,
                _ => Cell::EMPTY,
            }
        })
    }

    /// Returns the number of columns and rows.
    pub fn get_cell_counts(&self) -> [i32; 2] {
        self.cell_counts
    }

    /// Returns the area of all cells, in world units.
    pub fn get_bounds(&self) -> Rect {
        Rect::at(self.origin, self.cell_counts.map(|count| count as f32 * TILE))
    }

    /// Returns the area of one cell, in world units.
    pub fn get_cell_rect(&self, column: i32, row: i32) -> Rect {
        Rect::at(self.origin + vec2(column as f32, row as f32) * TILE, [TILE; 2])
    }

    /// Returns the column and row that contain `point`, which may be outside the grid.
    pub fn find_cell(&self, point: Vec2) -> (i32, i32) {
        let cell = (point - self.origin) / TILE;
        (cell.x.floor() as i32, cell.y.floor() as i32)
    }

    /// Returns the block at a column and row. Outside the grid it is air.
    pub fn get_block(&self, column: i32, row: i32) -> Block {
        self.find_index(column, row).map_or(Block::Air, |index| self.blocks[index])
    }

    /// Returns every column and row, row by row.
    pub(crate) fn list_cells(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        let [column_count, row_count] = self.cell_counts;
        (0..row_count).flat_map(move |row| (0..column_count).map(move |column| (column, row)))
    }

    fn find_index(&self, column: i32, row: i32) -> Option<usize> {
        let [column_count, row_count] = self.cell_counts;
        ((0..column_count).contains(&column) && (0..row_count).contains(&row))
            .then(|| (row * column_count + column) as usize)
    }
}
