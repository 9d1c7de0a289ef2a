//! Entities, and the fields of entities and levels.

use super::{
    super::{ReadResult, add_context, truncate_text},
    Reader, parse_color,
    records::{EntityRecord, FieldRecord, TileRegion},
};
use crate::{
    Assets,
    tilemap::{GridLayout, MapObject, ObjectShape, Property},
};
use common::Vec2;
use serde::Deserialize;
use serde_json::Value;
use std::collections::HashMap;

/// Numbers entities by their `iid`. A reference may come before its target, and in another file.
#[derive(Default)]
pub struct EntityIds {
    ids: HashMap<String, u32>,
    /// Whether the entity with id `index + 1` has been read.
    is_defined: Vec<bool>,
}

impl EntityIds {
    fn get_id(&mut self, iid: &str) -> u32 {
        // Entities from before version 1.0 have no iid.
        if let Some(&id) = self.ids.get(iid).filter(|_| !iid.is_empty()) {
            return id;
        }
        self.is_defined.push(false);
        self.ids.insert(iid.into(), self.is_defined.len() as u32);
        self.is_defined.len() as u32
    }

    fn define_entity(&mut self, iid: &str) -> u32 {
        let id = self.get_id(iid);
        self.is_defined[id as usize - 1] = true;
        id
    }

    pub fn describe_dangling_references(&self) -> Option<String> {
        let iid = self.ids.iter().filter(|&(_, &id)| !self.is_defined[id as usize - 1]).map(|entry| entry.0).min()?;
        Some(format!("fields refer to entities that do not exist, such as {:?}", truncate_text(iid)))
    }
}

#[derive(Deserialize)]
struct GridPoint {
    cx: i32,
    cy: i32,
}

impl Reader<'_> {
    /// `layout` is that of the entity's layer, with its offset.
    pub(super) fn convert_entity(&mut self, record: EntityRecord, layout: &GridLayout) -> ReadResult<MapObject> {
        self.loader.reserve_record_bytes(size_of::<MapObject>())?;
        let fields = self.convert_fields(record.field_instances, layout);
        let mut fields = fields.map_err(|cause| add_context("entity", &record.identifier, cause))?;
        if !record.tags.is_empty() {
            fields.push(("__tags".into(), Property::List(record.tags.into_iter().map(Property::Text).collect())));
        }
        match record.tile.and_then(|region| self.load_region(&region)) {
            Some(Ok(texture)) => fields.push(("__tile".into(), Property::Texture(texture))),
            Some(Err(cause)) => self.loader.add_warning(add_context(
                "entity",
                &record.identifier,
                format!("its tile is left out: {cause}"),
            )),
            None => {}
        }
        Ok(MapObject {
            id: self.entity_ids.define_entity(&record.iid),
            name: record.iid,
            class: record.identifier,
            pivot: record.pivot.into(),
            properties: fields.into_iter().collect(),
            ..MapObject::new(
                ObjectShape::Rectangle,
                Vec2::from(record.position) + layout.origin,
                [record.width, record.height],
            )
        })
    }

    /// Fields and array items that are null are left out.
    pub(super) fn convert_fields(
        &mut self,
        records: Vec<FieldRecord>,
        layout: &GridLayout,
    ) -> ReadResult<Vec<(String, Property)>> {
        let mut fields = Vec::new();
        for FieldRecord { identifier, kind, value } in records {
            let item_kind = kind.strip_prefix("Array<").and_then(|kind| kind.strip_suffix('>')).unwrap_or(&kind);
            let property = self.convert_value(&identifier, item_kind, value, layout);
            let property = property.map_err(|cause| add_context("field", &identifier, cause))?;
            fields.extend(property.map(|property| (identifier, property)));
        }
        Ok(fields)
    }

    fn convert_value(
        &mut self,
        name: &str,
        kind: &str,
        value: Value,
        layout: &GridLayout,
    ) -> ReadResult<Option<Property>> {
        let describe_error = |cause| format!("it is not a valid {}: {cause}", truncate_text(kind));
        Ok(Some(match (kind, value) {
            (_, Value::Null) => return Ok(None),
            (_, Value::Array(items)) => {
                let items =
                    items.into_iter().filter_map(|item| self.convert_value(name, kind, item, layout).transpose());
                Property::List(items.collect::<ReadResult<_>>()?)
            }
            (_, Value::Bool(value)) => Property::Bool(value),
            (_, Value::Number(number)) => match number.as_i64().filter(|_| kind != "Float") {
                Some(integer) => Property::Int(integer),
                None => Property::Float(number.as_f64().unwrap_or_default()),
            },
            ("Color", Value::String(text)) => Property::Color(parse_color(&text)?),
            ("FilePath", Value::String(text)) => Property::File(Assets::beside(self.path, &text)),
            (_, Value::String(text)) => Property::Text(text),
            ("Point", value) => {
                let GridPoint { cx, cy } = GridPoint::deserialize(value).map_err(describe_error)?;
                Property::Point(layout.get_cell_rect(cx, cy).center())
            }
            ("EntityRef", value) => {
                Property::Object(self.entity_ids.get_id(value["entityIid"].as_str().ok_or("it has no entityIid")?))
            }
            (kind, value) => {
                let texture = match kind {
                    "Tile" => self.load_region(&TileRegion::deserialize(value).map_err(describe_error)?),
                    _ => Some(Err(format!("its type {:?} is unknown", truncate_text(kind)))),
                };
                match texture.unwrap_or_else(|| Err("its tileset has no image file".into())) {
                    Ok(texture) => Property::Texture(texture),
                    Err(cause) => {
                        self.loader.add_warning(add_context("field", name, format!("it is left out: {cause}")));
                        return Ok(None);
                    }
                }
            }
        }))
    }
}
