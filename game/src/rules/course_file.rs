//! Reads a [`Course`] from a Tiled map. `docs/levels.md` documents the format.

use super::course::OUTER_MARGIN;
use super::{Block, BlockGrid, Course, Entity, Kind, Storm, TILE, entity_file::create_entities};
use engine::tilemap::{MapObject, Orientation, Properties};
use engine::{Assets, Rect, Result, TileMap, Transform, Vec2, vec2};
use std::path::Path;

const STORM_MAX_LAG: f32 = 440.0;
const REGIONS_WITHOUT_FLARE: [&str; 2] = ["meadow", "dawn"];

impl Course {
    /// Reads a Tiled map.
    ///
    /// # Errors
    /// If `path` is not a map, is too large, or lacks ground or a start.
    pub fn load(assets: &Assets, path: &Path) -> Result<Self> {
        Self::from_map(TileMap::load(assets, path)?).map_err(|cause| assets.invalid(path, cause))
    }

    /// Returns the transform from the pixels of `map` to world units, which puts its top left corner at (0, 0).
    pub fn compute_map_transform(map: &TileMap) -> Transform {
        Transform::scaling(map.tile_size().map(|side| TILE / side)) * Transform::translation(-map.bounds().min())
    }

    fn from_map(mut map: TileMap) -> Result<Self, String> {
        if map.get_layout().get_orientation() != Orientation::Orthogonal {
            return Err("a level must be an orthogonal map".into());
        }
        let (mut warnings, to_world) = (map.warnings().to_vec(), Self::compute_map_transform(&map));
        let blocks = BlockGrid::take_from_map(&mut map, to_world, &mut warnings)?;
        let terrain = blocks.create_terrain().map_err(|error| error.to_string())?;
        let mut course = Self { warnings, ..Self::new(blocks, terrain) };

        let visible_layers = map.layers().iter().filter(|layer| layer.visible);
        let mut objects: Vec<_> =
            visible_layers.flat_map(|layer| layer.objects()).filter(|object| object.visible).cloned().collect();
        course.check_numbers("the map", &map.properties, &["storm", "trees"]);
        for object in &mut objects {
            object.class = object.class.trim().to_lowercase();
            let names = ["dx", "dy", "seconds", "phase", "storm"];
            course.check_numbers(&format!("object {}", object.id), &object.properties, &names);
        }
        let start = objects.iter().find(|object| object.class == "start");
        let start = to_world.bounds(start.ok_or("a level needs a visible object of the class \"start\"")?.bounds());
        course.start = vec2(start.center().x, start.bottom());
        // Beetles find the ground as they are added, so ridges come first.
        for object in objects.iter().filter(|object| object.class == "ridge") {
            course.read_ridge(object, to_world)?;
        }
        let is_air = |(column, row)| course.blocks.get_block(column, row) == Block::Air;
        if course.ridges.is_empty() && course.blocks.list_cells().all(is_air) {
            return Err("a level needs tiles in a layer named \"ground\", or a polyline of the class \"ridge\"".into());
        }
        for object in objects.iter().filter(|object| !["", "start", "ridge"].contains(&object.class.as_str())) {
            match create_entities(object, to_world.bounds(object.bounds()), &mut course.terrain) {
                Some(entities) => course.entities.extend(entities),
                None => course.warnings.push(format!("object {} has the unknown class {:?}", object.id, object.class)),
            }
        }
        if course.find_entities(Kind::Goal).next().is_none() {
            course.warnings.push("it cannot be finished: no object has the class \"goal\"".into());
        }
        course.add_cell_entities();

        let region = map.properties.text("region").unwrap_or("meadow").trim().to_lowercase();
        let has_flare = match map.properties.get("flare") {
            Some(_) => map.properties.flag("flare"),
            None => !REGIONS_WITHOUT_FLARE.contains(&region.as_str()),
        };
        let is_synchronized = map.properties.flag("synchronized");
        Ok(Self {
            has_flare,
            is_synchronized,
            storm: read_storm(&map.properties, &objects, to_world),
            map: Some(map),
            ..course
        })
    }

    fn check_numbers(&mut self, owner: &str, properties: &Properties, names: &[&str]) {
        for name in names.iter().filter(|name| properties.get(name).is_some() && properties.number(name).is_none()) {
            self.warnings.push(format!("the property {name:?} of {owner} is not a number, and is ignored"));
        }
    }

    fn read_ridge(&mut self, object: &MapObject, to_world: Transform) -> Result<(), String> {
        let mut points: Vec<Vec2> = object.points().iter().map(|&point| to_world.apply(point)).collect();
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        points.dedup_by(|next, kept| next.x - kept.x < 1.0);
        let allowed_area = self.get_bounds().grown(OUTER_MARGIN);
        if points.len() < 2 || !points.iter().all(|&point| allowed_area.contains(point)) {
            return Err(format!("ridge {} must be a polyline that runs across the map", object.id));
        }
        self.add_ridge(&points, object.properties.flag("ice"));
        Ok(())
    }

    /// Adds the cells that are entities. Thorns grow from whichever side of their cell is solid.
    fn add_cell_entities(&mut self) {
        for (column, row) in self.blocks.list_cells() {
            let cell = self.blocks.get_cell_rect(column, row);
            match self.blocks.get_block(column, row) {
                Block::Ledge => self.entities.push(Entity::new(Kind::Ledge, Rect { h: 14.0, ..cell }, cell.min())),
                Block::Thorns => {
                    let is_solid = |&(x, y): &(i32, i32)| self.blocks.get_block(column + x, row + y).is_solid();
                    let (x, y) = [(0, 1), (-1, 0), (0, -1), (1, 0)].into_iter().find(is_solid).unwrap_or((0, 1));
                    self.entities.push(Entity::create_thorns(cell.center(), vec2(x as f32, y as f32)));
                }
                _ => {}
            }
        }
    }
}

fn read_storm(map_properties: &Properties, objects: &[MapObject], to_world: Transform) -> Option<Storm> {
    let read_speed = |properties: &Properties| Some(properties.number("storm")?.max(0.0) * TILE);
    let acts = objects.iter().filter(|object| object.class == "act");
    let changes = acts.filter_map(|act| Some((to_world.bounds(act.bounds()).center().x, read_speed(&act.properties)?)));
    let mut speeds: Vec<_> =
        [(f32::MIN, read_speed(map_properties).unwrap_or(0.0))].into_iter().chain(changes).collect();
    speeds.sort_by(|a, b| a.0.total_cmp(&b.0));
    speeds.iter().any(|&(_, speed)| speed > 0.0).then_some(Storm { speeds, max_lag: STORM_MAX_LAG })
}
