//! Converts tile layers to the grids that bodies and path searches use.

use super::{Grid, GridLayout, Orientation, Tile, TileMap};
use crate::{Cell, Error, Result, Terrain, pathfinding::CostGrid};
use common::{Rect, Vec2};

impl TileMap {
    /// Creates collision terrain for a [`Body`](crate::Body) from the tile layers with this name. `classify` returns
    /// the collision shape of each tile, whatever its flips.
    ///
    /// The terrain has the grid of the first such layer. Where tiles overlap, the front one that is not empty counts.
    ///
    /// # Errors
    /// If there is no such layer or the map is not orthogonal, and as [`Terrain::from_fn`].
    #[doc(alias = "create_terrain")]
    pub fn terrain(&self, layer: &str, mut classify: impl FnMut(&Tile) -> Cell) -> Result<Terrain> {
        let layers = self.find_tile_layers(layer)?;
        let mut layout = layers[0].2;
        if layout.get_orientation() != Orientation::Orthogonal {
            return Err(Error::Shape(format!("a terrain needs an orthogonal map, not {:?}", layout.get_orientation())));
        }
        let area = layers.iter().map(|layer| layer.2.get_bounds()).fold(layout.get_bounds(), Rect::union);
        let inset = layout.tile_size / 4.0;
        let ((left, top), (right, bottom)) =
            (layout.find_cell(area.min() + inset), layout.find_cell(area.max() - inset));
        let count = |first: i32, last: i32| (i64::from(last) - i64::from(first) + 1).clamp(0, u32::MAX.into()) as u32;
        (layout.first_cell, layout.cell_counts) = ([left, top], [count(left, right), count(top, bottom)]);
        Terrain::from_fn(layout.get_bounds(), layout.cell_counts, |column, row| {
            let cell = layout.get_cell_rect(left.saturating_add_unsigned(column), top.saturating_add_unsigned(row));
            self.classify_point(&layers, cell.center(), &mut classify)
        })
    }

    /// Updates some `cells` of a terrain that [`terrain`](Self::terrain) created from `layer`, after they were edited.
    ///
    /// # Errors
    /// If there is no tile layer with this name.
    pub fn update_terrain(
        &self,
        terrain: &mut Terrain,
        layer: &str,
        cells: impl IntoIterator<Item = (i32, i32)>,
        mut classify: impl FnMut(&Tile) -> Cell,
    ) -> Result<()> {
        let layers = self.find_tile_layers(layer)?;
        for (column, row) in cells {
            let center = layers[0].2.get_cell_rect(column, row).center();
            if let Some((column, row)) = terrain.find_cell(center) {
                terrain.set_cell(column, row, self.classify_point(&layers, center, &mut classify));
            }
        }
        Ok(())
    }

    /// Creates a grid for path searches from the first tile layer with this name, with the same columns and rows.
    /// `get_cost` returns the cost of entering a cell with this tile or with none, or `None` if that is blocked.
    ///
    /// # Errors
    /// If there is no such layer, and as [`CostGrid::from_fn`].
    pub fn create_cost_grid(
        &self,
        layer: &str,
        mut get_cost: impl FnMut(Option<&Tile>) -> Option<u8>,
    ) -> Result<CostGrid> {
        let (_, grid, layout) = self.find_tile_layers(layer)?[0];
        CostGrid::from_fn(layout.get_orientation(), layout.get_columns(), layout.get_rows(), |column, row| {
            get_cost(grid.get(column, row).and_then(|tile| self.tile(tile)))
        })
    }

    fn classify_point(
        &self,
        layers: &[(usize, &Grid, GridLayout)],
        point: Vec2,
        classify: impl FnMut(&Tile) -> Cell,
    ) -> Cell {
        let tiles = layers.iter().flat_map(|(_, grid, layout)| {
            let (column, row) = layout.find_cell(point);
            grid.list_stack(column, row)
        });
        tiles
            .filter_map(|tile| self.tile(tile))
            .map(classify)
            .filter(|&cell| cell != Cell::EMPTY)
            .last()
            .unwrap_or(Cell::EMPTY)
    }
}
