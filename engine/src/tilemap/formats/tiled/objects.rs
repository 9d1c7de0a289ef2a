use super::{
    super::ReadResult,
    Reader, parse_record,
    records::{ObjectRecord, PointRecord},
    xml_parser::Parser,
};
use crate::{
    Assets,
    tilemap::{MapObject, ObjectShape, Tile, TileRef},
};
use common::{Mat2, Vec2, vec2};
use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

pub struct Template {
    pub object: MapObject,
    /// If the object is a tile: the path of its tileset, and its id there.
    pub tile: Option<(PathBuf, u32)>,
}

impl Reader<'_> {
    /// Loads the template that `record` refers to, if any.
    pub(super) fn find_template(&mut self, record: &ObjectRecord, file: &Path) -> ReadResult<Option<Rc<Template>>> {
        let Some(name) = record.template.as_deref().filter(|name| !name.is_empty()) else { return Ok(None) };
        let path = Assets::beside(file, name);
        if let Some(result) = self.templates.get(&path) {
            return result.clone().map(Some);
        }
        let result = self.read_file(&path, |reader, text| reader.convert_template(text, &path).map(Rc::new));
        self.templates.entry(path).or_insert(result).clone().map(Some)
    }

    fn convert_template(&mut self, text: &str, file: &Path) -> ReadResult<Template> {
        let record = parse_record(text, "template", Parser::read_template, |record| &record.kind)?;
        let object = record.object.ok_or("it has no object")?;
        if object.template.is_some() {
            return Err("a template cannot refer to another template: the limit is one level".into());
        }
        let object = self.convert_object(object, None, None, file)?;
        let ObjectShape::Tile(tile) = object.shape else { return Ok(Template { object, tile: None }) };
        let (source, first_gid) = record
            .tileset
            .and_then(|tileset| Some((tileset.source?, tileset.first_gid)))
            .ok_or("it has a tile and no tileset file")?;
        let id = tile.gid().checked_sub(first_gid.unwrap_or(1)).ok_or("its tile id is below its firstgid")?;
        Ok(Template { object, tile: Some((Assets::beside(file, &source), id)) })
    }

    /// Values that `record` does not set come from `template`, and then from the `tile` that the object shows.
    pub(super) fn convert_object(
        &mut self,
        mut record: ObjectRecord,
        template: Option<&MapObject>,
        tile: Option<&Tile>,
        file: &Path,
    ) -> ReadResult<MapObject> {
        let mut object = template.cloned().unwrap_or_default();
        if let Some(shape) = take_shape(&mut record) {
            object.shape = shape;
        }
        object.id = record.id.unwrap_or(0);
        object.name = record.name.filter(|name| !name.is_empty()).unwrap_or(object.name);
        // Tiled 1.9 writes `class` where the versions before and after it write `type`.
        object.class = record.class.or(record.legacy_class).filter(|class| !class.is_empty()).unwrap_or(object.class);
        object.position = vec2(record.x.unwrap_or(0.0), record.y.unwrap_or(0.0));
        object.size = vec2(record.width.unwrap_or(object.size.x), record.height.unwrap_or(object.size.y));
        object.rotation = record.rotation.map_or(object.rotation, f32::to_radians);
        object.opacity = record.opacity.unwrap_or(object.opacity);
        object.visible = record.is_visible.unwrap_or(object.visible);
        if let Some(tile) = tile {
            object.size = object.size.zip_map(&tile.size, |own, natural| if own == 0.0 { natural } else { own });
            if object.class.is_empty() {
                object.class.clone_from(&tile.class);
            }
        }
        let mut properties = self.convert_properties(record.properties, record.property_types, &object.class, file)?;
        properties.inherit(&object.properties);
        tile.into_iter().for_each(|tile| properties.inherit(&tile.properties));
        object.properties = properties;
        self.loader.reserve_record_bytes(estimate_bytes(&object))?;
        Ok(object)
    }
}

fn take_shape(record: &mut ObjectRecord) -> Option<ObjectShape> {
    let convert_points = |points: Vec<PointRecord>| points.iter().map(PointRecord::get_position).collect();
    (record.gid.and_then(TileRef::new).map(ObjectShape::Tile))
        .or_else(|| record.polygon.take().map(convert_points).map(ObjectShape::Polygon))
        .or_else(|| record.polyline.take().map(convert_points).map(ObjectShape::Polyline))
        .or_else(|| record.text.take().map(|text| ObjectShape::Text(text.text.unwrap_or_default())))
        .or_else(|| record.ellipse.then_some(ObjectShape::Ellipse))
        .or_else(|| record.capsule.then_some(ObjectShape::Capsule))
        .or_else(|| record.point.then_some(ObjectShape::Point))
}

fn estimate_bytes(object: &MapObject) -> usize {
    let shape_bytes = match &object.shape {
        ObjectShape::Polygon(vertices) | ObjectShape::Polyline(vertices) => size_of_val(&vertices[..]),
        ObjectShape::Text(text) => text.len(),
        _ => 0,
    };
    size_of::<MapObject>() + object.name.len() + object.class.len() + shape_bytes
}

/// On an isometric grid, Tiled measures objects along the grid's axes, in units where a cell's side is its height.
pub fn project_isometric(object: &mut MapObject, cell_size: Vec2, origin: Vec2) {
    let slope = cell_size.x / cell_size.y / 2.0;
    let projection = Mat2::new(slope, -slope, 0.5, 0.5);
    object.position = origin + projection * object.position;
    if !matches!(object.shape, ObjectShape::Tile(_) | ObjectShape::Text(_)) {
        object.projection = projection;
    }
}
