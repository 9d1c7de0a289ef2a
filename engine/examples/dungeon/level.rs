//! One generated floor of the dungeon: its tiles, collision, paths and minimap.

use engine::pathfinding::{CostGrid, FlowField};
use engine::tilemap::{Autotiler, Grid, MapLayer, Orientation, TileRef, Tileset, WangSet};
use engine::{Cell, DynamicTexture, Result, SoundHandle, TileMap, prelude::*};
use std::collections::BTreeMap;

/// The map is 5 x 4 sectors, each with a room around its centre.
const SECTOR_SIZE: (i32, i32) = (16, 14);
const MAP_SIZE: [u32; 2] = [81, 57];
/// In `tiles.png`, 47 walls come first, then 3 cracks and 20 floors. Global ids count from 1.
const FIRST_CRACK_ID: u32 = 48;
const FIRST_FLOOR_ID: u32 = 51;

pub struct Level {
    pub map: TileMap,
    pub terrain: Terrain,
    pub flow_field: FlowField,
    pub minimap: DynamicTexture,
    pub floor_cells: Vec<(i32, i32)>,
    /// The wall cells that hold a torch, and the sound of each.
    pub torches: BTreeMap<(i32, i32), Option<SoundHandle>>,
    autotiler: Autotiler,
    cost_grid: CostGrid,
}

impl Level {
    pub fn generate(tiles: &Texture, rng: &mut fastrand::Rng) -> Result<Self> {
        let mut tileset = Tileset::from_sheet(tiles, [16, 16], 0, 0)?;
        tileset.wang_sets.push(WangSet::from_blob_tiles("wall", std::array::from_fn(|index| index as u32)));
        let mut map = TileMap::new(Orientation::Orthogonal, [16, 16], MAP_SIZE)?;
        map.add_tileset(tileset)?;
        for name in ["floor", "walls", "cracks"] {
            map.add_layer(MapLayer::from_cells(name, Grid::default()));
        }
        let mut autotiler = Autotiler::new(&map, "walls", "wall")?;
        let list_all_cells = || list_cells((0, 0), (MAP_SIZE[0] as i32 - 1, MAP_SIZE[1] as i32 - 1));
        autotiler.paint_cells(&mut map, list_all_cells(), 1);
        for (column, row) in list_all_cells() {
            map.set_tile("floor", column, row, TileRef::new(FIRST_FLOOR_ID + rng.u32(0..20).min(rng.u32(0..24))))?;
        }
        let mut floor_cells = Vec::new();
        for sector in list_cells((0, 0), (4, 3)) {
            let ((x, y), width, height) = (get_room_center(sector), rng.i32(5..8), rng.i32(4..6));
            let is_pillar = |(column, row): (i32, i32)| (column - x).abs() == width - 2 && (row - y).abs() == 3;
            let room = list_cells((x - width, y - height), (x + width, y + height));
            floor_cells.extend(room.filter(|&cell| !is_pillar(cell)));
            // Each room has a corridor to the east or the south, so that all are connected.
            let has_east_exit = sector.0 < 4 && (sector.1 == 3 || rng.f32() < 0.85);
            let has_south_exit = sector.1 < 3 && (!has_east_exit || rng.f32() < 0.7);
            floor_cells.extend(list_cells((x, y - 1), (x + SECTOR_SIZE.0, y + 1)).filter(|_| has_east_exit));
            floor_cells.extend(list_cells((x - 1, y), (x + 1, y + SECTOR_SIZE.1)).filter(|_| has_south_exit));
        }
        autotiler.paint_cells(&mut map, floor_cells.iter().copied(), 0);
        let cost_grid = map.create_cost_grid("walls", |tile| tile.is_none().then_some(1))?;
        let has_torch = |&(x, y): &(i32, i32)| x % 8 == 4 && y % 14 < 4 && cost_grid.get_cost((x, y)).is_none();
        let torches = floor_cells.iter().map(|&(x, y)| (x, y - 1)).filter(has_torch).map(|cell| (cell, None)).collect();
        let (terrain, flow_field) = (map.terrain("walls", |_| Cell::SOLID)?, cost_grid.compute_flow_field([]));
        let minimap = DynamicTexture::new(MAP_SIZE[0], MAP_SIZE[1])?;
        Ok(Self { map, terrain, flow_field, minimap, floor_cells, torches, autotiler, cost_grid })
    }

    /// Adds cracks to the wall in `cell`, unless it is on the border. The fourth crack removes it.
    pub fn crack_wall(&mut self, cell @ (column, row): (i32, i32), crack_count: u32) -> Result<()> {
        let is_inside = self.map.bounds().grown(-16.0).contains(self.map.get_cell_center(cell));
        let id = self.map.tile_at("cracks", column, row).map_or(FIRST_CRACK_ID - 1, |tile| tile.id + 1) + crack_count;
        if is_inside && self.cost_grid.get_cost(cell).is_none() {
            self.map.set_tile("cracks", column, row, TileRef::new(id).filter(|_| id < FIRST_FLOOR_ID))?;
        }
        if is_inside && id >= FIRST_FLOOR_ID {
            let changed_cells = self.autotiler.paint_cell(&mut self.map, column, row, 0);
            self.map.update_terrain(&mut self.terrain, "walls", changed_cells, |_| Cell::SOLID)?;
            self.cost_grid.set_cost(cell, Some(1));
            self.torches.remove(&cell).flatten().inspect(|sound| sound.stop(ms(100)));
        }
        Ok(())
    }

    /// Leads all paths to the nearest of `positions`, and reveals the cells near them on the minimap.
    pub fn update_paths(&mut self, positions: impl Iterator<Item = Vec2> + Clone) -> Result<()> {
        let goals = positions.map(|position| self.map.cell_of(position));
        self.flow_field.recompute_paths(&self.cost_grid, goals.clone());
        for cell in goals.flat_map(|(x, y)| list_cells((x - 12, y - 12), (x + 12, y + 12))) {
            if self.flow_field.get_path_cost(cell).is_some_and(|cost| cost <= 12.0) {
                self.minimap.update_region([cell.0 as u32, cell.1 as u32, 1, 1], &[98, 94, 140, 255])?;
            }
        }
        Ok(())
    }
}

pub fn get_room_center((column, row): (i32, i32)) -> (i32, i32) {
    (column * SECTOR_SIZE.0 + SECTOR_SIZE.0 / 2, row * SECTOR_SIZE.1 + SECTOR_SIZE.1 / 2)
}

/// Returns the cells from the corner `min` to the corner `max`, inclusive.
pub fn list_cells(min: (i32, i32), max: (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
    (min.1..=max.1).flat_map(move |row| (min.0..=max.0).map(move |column| (column, row)))
}
