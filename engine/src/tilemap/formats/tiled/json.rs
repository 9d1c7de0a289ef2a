//! Parses Tiled's JSON, including the form from before version 1.2 that Tiled can still export.

use super::{
    super::ReadResult,
    MAX_RECORDS,
    records::{CellData, ImageRecord, PropertyKind, PropertyRecord, PropertyValue, TileRecord},
    scalar::deserialize_scalar,
};
use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, SeqAccess, Visitor},
};
use serde_json::{Value, value::RawValue};
use std::fmt;

/// Returns the JSON in `text`, unless it is XML. Tiled's JavaScript export wraps the JSON in a function call.
pub fn find_json(text: &str) -> Option<&str> {
    if text.trim_start().starts_with("(function") {
        return text.get(text.find("\n{")?..=text.rfind('}')?);
    }
    (!text.trim_start().starts_with('<')).then_some(text)
}

pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> ReadResult<T> {
    if !text.trim_start().starts_with(['{', '[']) {
        return Err("this is not a Tiled file".into());
    }
    if text.matches('{').nth(MAX_RECORDS).is_some() {
        return Err(format!("it is over the limit of {MAX_RECORDS} JSON objects"));
    }
    serde_json::from_str(text).map_err(|cause| match cause.to_string() {
        cause if cause.starts_with("recursion limit") => "it nests over the limit of 128 deep, at two a group".into(),
        cause => format!("this is not Tiled's JSON: {cause}"),
    })
}

/// An array is kept as text, which is the same as CSV and is decoded straight into the grid.
impl<'de: 'a, 'a> Deserialize<'de> for CellData<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = <&RawValue>::deserialize(deserializer)?.get();
        if let Some(list) = text.strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
            return Ok(Self::Text(list.into()));
        }
        let string: Option<String> =
            serde_json::from_str(text).map_err(|_| de::Error::custom("a layer's data is not an array or a string"))?;
        Ok(string.map_or(Self::Absent, |string| Self::Text(string.into())))
    }
}

/// Tools that write this format from a class hierarchy give `null` for every part that an item lacks.
pub fn deserialize_nullable<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

pub fn deserialize_image<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ImageRecord, D::Error> {
    deserialize_scalar(deserializer).map(|source| ImageRecord { source, ..ImageRecord::default() })
}

/// Reads an array of tiles, or the old object that is keyed by tile id.
pub fn deserialize_tiles<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<TileRecord>, D::Error> {
    deserializer.deserialize_any(TilesVisitor)
}

struct TilesVisitor;

impl<'de> Visitor<'de> for TilesVisitor {
    type Value = Vec<TileRecord>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an array or an object of tiles")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Vec::new())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| array.next_element().transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let entries = std::iter::from_fn(|| object.next_entry::<u32, TileRecord>().transpose());
        entries.map(|entry| entry.map(|(id, tile)| TileRecord { id: Some(id), ..tile })).collect()
    }
}

impl From<Value> for PropertyValue {
    fn from(value: Value) -> Self {
        let create_member =
            |(name, value): (String, Value)| PropertyRecord { name, value: value.into(), ..Default::default() };
        match value {
            Value::Null => Self::Absent,
            Value::Bool(value) => Self::Scalar(value.to_string(), PropertyKind::Bool),
            Value::Number(number) if number.is_i64() => Self::Scalar(number.to_string(), PropertyKind::Int),
            Value::Number(number) => Self::Scalar(number.to_string(), PropertyKind::Float),
            Value::String(text) => Self::Scalar(text, PropertyKind::Text),
            Value::Array(items) => Self::Children(items.into_iter().map(convert_item).collect(), PropertyKind::List),
            Value::Object(members) => {
                Self::Children(members.into_iter().map(create_member).collect(), PropertyKind::Class)
            }
        }
    }
}

fn convert_item(item: Value) -> PropertyRecord {
    let Value::Object(mut fields) = item else { return PropertyRecord { value: item.into(), ..Default::default() } };
    let value = fields.remove("value").unwrap_or_default().into();
    let mut take_text = |key| if let Some(Value::String(text)) = fields.remove(key) { Some(text) } else { None };
    PropertyRecord {
        name: take_text("name").unwrap_or_default(),
        kind: take_text("type").map(|name| PropertyKind::from_name(&name)),
        // Maps and project files spell this key differently.
        custom_type: take_text("propertytype").or_else(|| take_text("propertyType")),
        value,
    }
}
