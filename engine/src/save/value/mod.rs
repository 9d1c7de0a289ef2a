//! A data tree between a game's types and TOML text.
//!
//! `toml::Value` does not serve: it has no null and no integers beyond `i64`, sorts its keys, and its errors carry no
//! path. Here `None` is the table `{ "$none" = true }`, and a `Some` that would be ambiguous is `{ "$some" = value }`.

mod deserializer;
mod serializer;

pub(super) use deserializer::from_value;
pub(super) use serializer::{NoneFields, to_value};

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use std::fmt;

const NONE_KEY: &str = "$none";
const SOME_KEY: &str = "$some";
/// The key under which `toml` passes a date or a time through serde.
const DATETIME_KEY: &str = "$__toml_private_datetime";

pub(super) type Table = IndexMap<String, Value>;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Boolean(bool),
    Integer(i128),
    /// Only for values above `i128::MAX`.
    LargeInteger(u128),
    Float(f64),
    String(String),
    Array(Vec<Value>),
    Table(Table),
}

/// One step of a path from the root to a nested value.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum PathSegment {
    Key(String),
    Index(usize),
}

/// Formats `path` as `data.levels[2].name`.
pub(super) fn format_path(path: &[PathSegment]) -> String {
    let segments = path.iter().map(|segment| match segment {
        PathSegment::Key(key) => format!(".{}", key.escape_debug()),
        PathSegment::Index(index) => format!("[{index}]"),
    });
    segments.collect::<String>().trim_start_matches('.').into()
}

impl Value {
    pub fn create_none() -> Self {
        Self::create_single_entry(NONE_KEY, Self::Boolean(true))
    }

    fn create_single_entry(key: &str, value: Self) -> Self {
        Self::Table(Table::from_iter([(key.into(), value)]))
    }

    fn from_unsigned(integer: u128) -> Self {
        integer.try_into().map_or(Self::LargeInteger(integer), Self::Integer)
    }

    /// Returns the value under `key`, if this is a table with no other key.
    fn get_single_entry(&self, key: &str) -> Option<&Self> {
        match self {
            Self::Table(table) if table.len() == 1 => table.get(key),
            _ => None,
        }
    }

    pub fn is_none(&self) -> bool {
        self.get_single_entry(NONE_KEY).is_some()
    }

    pub fn get_at(&self, path: &[PathSegment]) -> Option<&Self> {
        path.iter().try_fold(self, |parent, segment| match (parent, segment) {
            (Self::Table(table), PathSegment::Key(key)) => table.get(key),
            (Self::Array(array), PathSegment::Index(index)) => array.get(*index),
            _ => None,
        })
    }

    /// Inserts or replaces the value at `path`, or removes it if `value` is `None`. Returns `None` if `path` is empty,
    /// has no parent, or ends in an index that is out of bounds.
    pub fn set_at(&mut self, path: &[PathSegment], value: Option<Self>) -> Option<()> {
        let (last_segment, parent_path) = path.split_last()?;
        let parent = parent_path.iter().try_fold(self, |parent, segment| match (parent, segment) {
            (Self::Table(table), PathSegment::Key(key)) => table.get_mut(key),
            (Self::Array(array), PathSegment::Index(index)) => array.get_mut(*index),
            _ => None,
        })?;
        match (parent, last_segment, value) {
            (Self::Table(table), PathSegment::Key(key), Some(value)) => drop(table.insert(key.clone(), value)),
            (Self::Table(table), PathSegment::Key(key), None) => drop(table.shift_remove(key)?),
            (Self::Array(array), PathSegment::Index(index), Some(value)) => *array.get_mut(*index)? = value,
            (Self::Array(array), PathSegment::Index(index), None) if *index < array.len() => drop(array.remove(*index)),
            _ => return None,
        }
        Some(())
    }

    /// Equality in which NaN equals itself and array order is ignored, because a `HashSet` serializes in any order.
    pub fn is_equivalent(&self, other: &Self) -> bool {
        self == other || self.format_canonical() == other.format_canonical()
    }

    fn format_canonical(&self) -> String {
        let mut children: Vec<_> = match self {
            Self::Array(array) => array.iter().map(Self::format_canonical).collect(),
            Self::Table(table) => {
                table.iter().map(|(key, value)| format!("{key:?}={}", value.format_canonical())).collect()
            }
            scalar => return format!("{scalar:?}"),
        };
        children.sort_unstable();
        format!("[{}]", children.join(","))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Some(Self::String(text)) = self.get_single_entry(DATETIME_KEY) {
            return text.parse::<toml::value::Datetime>().map_err(ser::Error::custom)?.serialize(serializer);
        }
        match self {
            Self::Boolean(boolean) => serializer.serialize_bool(*boolean),
            Self::Integer(integer) => match i64::try_from(*integer) {
                Ok(integer) => serializer.serialize_i64(integer),
                Err(_) => serializer.serialize_i128(*integer),
            },
            Self::LargeInteger(integer) => serializer.serialize_u128(*integer),
            Self::Float(float) => serializer.serialize_f64(*float),
            Self::String(text) => serializer.serialize_str(text),
            Self::Array(array) => serializer.collect_seq(array),
            Self::Table(table) => serializer.collect_map(table),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

macro_rules! visit_scalars {
    ($($method:ident($scalar:ty) => $convert:expr;)*) => {$(
        fn $method<E>(self, scalar: $scalar) -> Result<Value, E> {
            Ok($convert(scalar.into()))
        }
    )*};
}

impl<'de> de::Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a TOML value")
    }

    visit_scalars! {
        visit_bool(bool) => Value::Boolean;
        visit_i64(i64) => Value::Integer;
        visit_u64(u64) => Value::Integer;
        visit_i128(i128) => Value::Integer;
        visit_u128(u128) => Value::from_unsigned;
        visit_f64(f64) => Value::Float;
        visit_str(&str) => Value::String;
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| access.next_element().transpose()).collect::<Result<_, _>>().map(Value::Array)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| access.next_entry().transpose()).collect::<Result<_, _>>().map(Value::Table)
    }
}

/// A failed conversion between a [`Value`] and a game's type.
#[derive(Debug, thiserror::Error)]
#[error("{}{}{message}", format_path(path), if path.is_empty() { "" } else { ": " })]
pub(super) struct ConversionError {
    /// The path of the invalid or missing value.
    pub path: Vec<PathSegment>,
    message: String,
}

impl ConversionError {
    fn prepend_segment(mut self, segment: PathSegment) -> Self {
        self.path.insert(0, segment);
        self
    }
}

impl ser::Error for ConversionError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self { path: Vec::new(), message: message.to_string() }
    }
}

impl de::Error for ConversionError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        ser::Error::custom(message)
    }

    fn missing_field(field: &'static str) -> Self {
        Self { path: vec![PathSegment::Key(field.into())], message: "missing field".into() }
    }
}
