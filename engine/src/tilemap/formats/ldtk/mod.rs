//! Reads LDtk projects. `records` is the part of their JSON that a game needs, and the other modules build the model.

mod entities;
mod layers;
mod level;
mod records;
mod tilesets;

use super::{Loader, ReadResult, add_context, check_level_count, get_file_stem, has_extension};
use crate::{
    Result,
    tilemap::{Level, World},
};
use common::{Color, Vec2, vec2};
use records::{LayerDefinition, ProjectRecord, TilesetDefinition, WorldRecord};
use serde::de::DeserializeOwned;
use std::{collections::HashMap, path::Path, rc::Rc};

/// The definitions and loaded files that all levels of a project share.
struct Reader<'a> {
    loader: Loader<'a>,
    /// The project file. All paths are relative to it, even those in external level files.
    path: &'a Path,
    default_cell_size: u32,
    layer_definitions: HashMap<i64, Rc<LayerDefinition>>,
    tileset_definitions: HashMap<i64, Rc<TilesetDefinition>>,
    cache: tilesets::Cache,
    entity_ids: entities::EntityIds,
}

pub fn read_project<'a>(mut loader: Loader<'a>, path: &'a Path) -> Result<Vec<World>> {
    let assets = loader.assets;
    if has_extension(path, "ldtkl") {
        return Err(assets.invalid(path, "an LDtk level file has no tilesets: load its .ldtk project"));
    }
    let text = loader.read_text(path)?;
    parse_json(&text)
        .and_then(|project| convert_project(loader, path, project))
        .map_err(|cause| assets.invalid(path, cause))
}

fn convert_project<'a>(loader: Loader<'a>, path: &'a Path, project: ProjectRecord) -> ReadResult<Vec<World>> {
    let mut records = project.worlds;
    if records.is_empty() || !project.levels.is_empty() {
        records.insert(
            0,
            WorldRecord { identifier: get_file_stem(path), world_layout: project.world_layout, levels: project.levels },
        );
    }
    check_level_count(records.iter().map(|world| world.levels.len()).sum())?;
    let mut reader = Reader {
        loader,
        path,
        default_cell_size: project.default_grid_size.unwrap_or(16),
        layer_definitions: project.defs.layers.into_iter().map(|layer| (layer.uid, layer.into())).collect(),
        tileset_definitions: project.defs.tilesets.into_iter().map(|tileset| (tileset.uid, tileset.into())).collect(),
        cache: tilesets::Cache::default(),
        entity_ids: entities::EntityIds::default(),
    };
    let mut worlds = records.into_iter().map(|world| reader.convert_world(world)).collect::<ReadResult<Vec<_>>>()?;
    worlds[0].warnings.extend(reader.entity_ids.describe_dangling_references());
    Ok(worlds)
}

impl Reader<'_> {
    fn convert_world(&mut self, record: WorldRecord) -> ReadResult<World> {
        // Linear layouts store no positions, so their levels are placed edge to edge.
        let direction = match record.world_layout.as_deref() {
            Some("LinearHorizontal") => Some(vec2(1.0, 0.0)),
            Some("LinearVertical") => Some(vec2(0.0, 1.0)),
            _ => None,
        };
        let (mut world, mut next_position) = (World { name: record.identifier, ..World::default() }, Vec2::zeros());
        for record in record.levels {
            let (name, depth) = (record.identifier.clone(), record.world_depth);
            let position = if direction.is_some() { next_position } else { vec2(record.world_x, record.world_y) };
            let map = self.convert_level(record).map_err(|cause| add_context("level", &name, cause))?;
            next_position += map.bounds().size().component_mul(&direction.unwrap_or_default());
            world.warnings.extend(map.warnings.iter().map(|warning| add_context("level", &name, warning)));
            world.levels.push(Level { name, position, depth, map });
        }
        Ok(world)
    }
}

fn parse_json<T: DeserializeOwned>(text: &str) -> ReadResult<T> {
    serde_json::from_str(text).map_err(|cause| format!("this is not LDtk's JSON: {cause}"))
}

fn parse_color(text: &str) -> ReadResult<Color> {
    text.parse().map_err(|_| format!("{:?} is not a colour (#RRGGBB)", super::truncate_text(text)))
}
