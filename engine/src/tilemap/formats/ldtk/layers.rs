use super::{
    super::{ReadResult, add_context},
    Reader,
    records::{LayerDefinition, LayerKind, LayerRecord},
    tilesets::TileSheet,
};
use crate::tilemap::{
    Grid, GridLayout, MapLayer, Orientation, TileMap, TileRef, Tileset, grid::OverlayTile, layer::Content,
};
use common::{Vec2, vec2};
use std::collections::HashMap;

/// The first global id, in one level, of each tileset definition. Layer definitions share the same space of uids.
type FirstGids = HashMap<i64, u32>;

impl Reader<'_> {
    /// An IntGrid layer becomes a hidden layer of its values, and a second layer if rules give it tiles.
    pub(super) fn add_layer(
        &mut self,
        map: &mut TileMap,
        first_gids: &mut FirstGids,
        mut record: LayerRecord,
    ) -> ReadResult<()> {
        self.loader.reserve_record_bytes(2 * size_of::<MapLayer>())?;
        let definition = self.layer_definitions.get(&record.layer_def_uid).cloned().unwrap_or_default();
        let layout =
            GridLayout::new(Orientation::Orthogonal, [record.cell_size; 2], [record.column_count, record.row_count]);
        let mut layer = MapLayer {
            visible: record.visible.unwrap_or(true),
            opacity: record.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            parallax: vec2(1.0 - definition.parallax_factor_x, 1.0 - definition.parallax_factor_y),
            offset: vec2(record.offset_x, record.offset_y),
            layout: Some(layout.map_err(|error| error.to_string())?),
            ..MapLayer::new(record.identifier.clone(), Content::Empty)
        };
        if definition.parallax_scaling && definition.parallax_factor_x != 0.0 {
            self.loader.add_warning(add_context("layer", &layer.name, "it scrolls with parallax, but is not scaled"));
        }
        if record.kind == LayerKind::Entities {
            let layout = map.get_layer_layout(&layer);
            let objects = record.entity_instances.into_iter().map(|entity| self.convert_entity(entity, &layout));
            layer.content = Content::from_objects(objects.collect::<ReadResult<_>>()?, false);
            map.add_layer(layer);
            return Ok(());
        }
        if record.kind == LayerKind::IntGrid {
            let tileset = self.load_value_tileset(&definition)?;
            let first_gid = self.add_tileset(map, first_gids, definition.uid, &tileset)?;
            let content = Content::Cells(self.convert_values(&mut record, &tileset, first_gid)?);
            map.add_layer(MapLayer { content, visible: false, ..layer.clone() });
            if record.tileset_uid.is_none() {
                return Ok(());
            }
            // An LDtk identifier has no spaces, so this name is unique.
            layer.name += " tiles";
        }
        let has_tiles = !(record.grid_tiles.is_empty() && record.auto_layer_tiles.is_empty());
        let mut grid = Grid::default();
        match record.tileset_uid.and_then(|uid| Some((uid, self.load_sheet(uid)?))) {
            Some((uid, Ok(sheet))) => {
                let first_gid = self.add_tileset(map, first_gids, uid, &sheet.tileset)?;
                if has_tiles {
                    grid = self.convert_tiles(&record, &definition, &sheet, first_gid)?;
                }
            }
            Some((_, Err(cause))) if has_tiles && layer.is_drawn() => return Err(cause),
            Some((_, Err(cause))) => {
                self.loader.add_warning(add_context("layer", &layer.name, format!("it is empty: {cause}")))
            }
            None if has_tiles => {
                self.loader.add_warning(add_context("layer", &layer.name, "it is empty: its tileset has no image file"))
            }
            None => {}
        }
        map.add_layer(MapLayer { content: Content::Cells(grid), ..layer });
        Ok(())
    }

    fn add_tileset(
        &mut self,
        map: &mut TileMap,
        first_gids: &mut FirstGids,
        uid: i64,
        tileset: &Tileset,
    ) -> ReadResult<u32> {
        if let Some(&first_gid) = first_gids.get(&uid) {
            return Ok(first_gid);
        }
        self.loader.reserve_record_bytes(size_of::<Tileset>() + tileset.name.len())?;
        let first_gid = map.add_tileset(tileset.clone()).map_err(|error| error.to_string())?;
        Ok(*first_gids.entry(uid).or_insert(first_gid))
    }

    fn convert_values(&mut self, record: &mut LayerRecord, tileset: &Tileset, first_gid: u32) -> ReadResult<Grid> {
        let LayerRecord { column_count, row_count, .. } = *record;
        self.loader.reserve_cells([0, 0], [column_count, row_count])?;
        let cell_count = (column_count * row_count) as usize;
        let mut values = record.int_grid_csv.take().unwrap_or_else(|| {
            let mut values = vec![0; cell_count];
            for entry in record.int_grid.iter().flatten().filter(|entry| entry.cell_index < cell_count) {
                values[entry.cell_index] = u32::try_from(entry.value_index).map_or(0, |index| index + 1);
            }
            values
        });
        if values.len() != cell_count {
            return Err(format!("it has {} values for its {column_count} x {row_count} cells", values.len()));
        }
        let mut undefined_value = None;
        for value in values.iter_mut().filter(|value| **value != 0) {
            if tileset.tile(*value).is_some() {
                *value += first_gid
            } else {
                undefined_value = Some(std::mem::take(value))
            }
        }
        if let Some(value) = undefined_value {
            self.loader.add_warning(add_context(
                "layer",
                &record.identifier,
                format!("undefined values, such as {value}, are left out"),
            ));
        }
        let mut grid = Grid::default();
        grid.write_block(0, 0, column_count as usize, &values);
        Ok(grid)
    }

    /// A tile goes into the grid's cells if it fills one exactly and nothing is below it. The others become overlays.
    fn convert_tiles(
        &mut self,
        record: &LayerRecord,
        definition: &LayerDefinition,
        sheet: &TileSheet,
        first_gid: u32,
    ) -> ReadResult<Grid> {
        let LayerRecord { column_count, row_count, .. } = *record;
        self.loader.reserve_cells([0, 0], [column_count, row_count])?;
        let (cell_size, tile_size) = (record.cell_size as f32, sheet.layout.tile_size[0] as f32);
        let get_index = |cell: Vec2| {
            let is_inside = cell.min() >= 0.0 && cell.x < column_count as f32 && cell.y < row_count as f32;
            is_inside.then(|| cell.y as usize * column_count as usize + cell.x as usize)
        };
        // The editor aligns a hand-placed tile of another size by the layer's pivot.
        let pivot_offset = vec2(definition.tile_pivot_x, definition.tile_pivot_y).map(|pivot| pivot.clamp(0.0, 1.0))
            * (cell_size - tile_size);
        let manual_tiles = record.grid_tiles.iter().map(|tile| (tile, pivot_offset));
        let tiles = manual_tiles.chain(record.auto_layer_tiles.iter().map(|tile| (tile, Vec2::zeros())));
        let mut cells = vec![0; (column_count * row_count) as usize];
        let (mut is_covered, mut overlays, mut dropped_count) = (vec![false; cells.len()], Vec::new(), 0);
        for ((tile_record, shift), order) in tiles.zip(0..) {
            let Some(id) = sheet.find_tile_id(tile_record.source) else {
                dropped_count += 1;
                continue;
            };
            let tile =
                TileRef(first_gid + id).with_flips(tile_record.flips & 1 != 0, tile_record.flips & 2 != 0, false);
            let (position, opacity) = (Vec2::from(tile_record.position), tile_record.opacity.unwrap_or(1.0));
            let exact_cell = position / cell_size;
            let cell = exact_cell.map(f32::round);
            let fills_cell = cell == exact_cell && tile_size == cell_size && opacity == 1.0;
            match get_index(cell).filter(|&index| fills_cell && !is_covered[index]) {
                Some(index) => cells[index] = tile.0,
                None => {
                    let overlay = OverlayTile { tile, offset: position + shift - cell * cell_size, opacity };
                    overlays.push(((cell.y as i32, cell.x as i32, order), overlay));
                }
            }
            let (first, last) = (exact_cell.map(f32::floor), exact_cell.map(f32::ceil));
            let touched_cells = [first, last, vec2(first.x, last.y), vec2(last.x, first.y)];
            touched_cells.into_iter().filter_map(get_index).for_each(|index| is_covered[index] = true);
        }
        if dropped_count > 0 {
            let message = format!("{dropped_count} tiles lie outside the tileset's image, and are left out");
            self.loader.add_warning(add_context("layer", &record.identifier, message));
        }
        self.loader.reserve_bytes(size_of_val(&overlays[..]) as u64)?;
        let mut grid = Grid::default();
        grid.write_block(0, 0, column_count as usize, &cells);
        grid.overlays = overlays.into_iter().collect();
        Ok(grid)
    }
}
