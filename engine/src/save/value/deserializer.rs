//! Converts a [`Value`] to any `Deserialize` type, and records the path of the first invalid value.

use super::{ConversionError, PathSegment, SOME_KEY, Value};
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Error as _, Visitor};
use serde::forward_to_deserialize_any;

type Result<T> = std::result::Result<T, ConversionError>;

pub(in crate::save) fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T> {
    T::deserialize(value)
}

impl<'de> Deserializer<'de> for &Value {
    type Error = ConversionError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self {
            Value::Boolean(boolean) => visitor.visit_bool(*boolean),
            Value::Integer(integer) => match (i64::try_from(*integer), u64::try_from(*integer)) {
                (Ok(signed), _) => visitor.visit_i64(signed),
                (_, Ok(unsigned)) => visitor.visit_u64(unsigned),
                _ => visitor.visit_i128(*integer),
            },
            Value::LargeInteger(integer) => visitor.visit_u128(*integer),
            Value::Float(float) => visitor.visit_f64(*float),
            Value::String(text) => visitor.visit_str(text),
            Value::Array(array) => visitor.visit_seq(ArrayAccess(array.iter().enumerate())),
            Value::Table(_) if self.is_none() => visitor.visit_none(),
            Value::Table(_) => match self.get_single_entry(SOME_KEY) {
                Some(inner) => visitor.visit_some(inner),
                None => self.deserialize_map(visitor),
            },
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self {
            Value::Table(table) => visitor.visit_map(TableAccess { entries: table.iter(), pending_entry: None }),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.get_single_entry(SOME_KEY) {
            Some(inner) => {
                visitor.visit_some(inner).map_err(|error| error.prepend_segment(PathSegment::Key(SOME_KEY.into())))
            }
            None if self.is_none() => visitor.visit_none(),
            None => visitor.visit_some(self),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if let Value::Table(_) = self { visitor.visit_unit() } else { self.deserialize_any(visitor) }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        match self {
            Value::String(variant) => visitor.visit_enum(StrDeserializer::new(variant)),
            Value::Table(table) if table.len() == 1 => visitor
                .visit_enum(MapAccessDeserializer::new(TableAccess { entries: table.iter(), pending_entry: None })),
            _ => self.deserialize_any(visitor),
        }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf seq tuple tuple_struct struct
        identifier ignored_any
    }
}

struct ArrayAccess<'a>(std::iter::Enumerate<std::slice::Iter<'a, Value>>);

impl<'de> de::SeqAccess<'de> for ArrayAccess<'_> {
    type Error = ConversionError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((index, element)) = self.0.next() else { return Ok(None) };
        seed.deserialize(element).map(Some).map_err(|error| error.prepend_segment(PathSegment::Index(index)))
    }
}

struct TableAccess<'a> {
    entries: indexmap::map::Iter<'a, String, Value>,
    pending_entry: Option<(&'a String, &'a Value)>,
}

impl<'de> de::MapAccess<'de> for TableAccess<'_> {
    type Error = ConversionError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.pending_entry = self.entries.next();
        let Some((key, _)) = self.pending_entry else { return Ok(None) };
        let result = seed.deserialize(KeyDeserializer(key));
        result.map(Some).map_err(|error| error.prepend_segment(PathSegment::Key(key.clone())))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let (key, value) = self.pending_entry.take().ok_or_else(|| ConversionError::custom("a value has no key"))?;
        seed.deserialize(value).map_err(|error| error.prepend_segment(PathSegment::Key(key.clone())))
    }
}

/// Parses a table key, which is always a string, as the key type of a map.
struct KeyDeserializer<'a>(&'a str);

macro_rules! parse_keys {
    ($($method:ident => $visit:ident),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit(self.0.parse().map_err(ConversionError::custom)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for KeyDeserializer<'_> {
    type Error = ConversionError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(self.0)
    }

    parse_keys!(deserialize_bool => visit_bool, deserialize_i128 => visit_i128, deserialize_u128 => visit_u128);
    parse_keys!(deserialize_i8 => visit_i8, deserialize_i16 => visit_i16, deserialize_i32 => visit_i32);
    parse_keys!(deserialize_u8 => visit_u8, deserialize_u16 => visit_u16, deserialize_u32 => visit_u32);
    parse_keys!(deserialize_i64 => visit_i64, deserialize_u64 => visit_u64);

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        visitor.visit_enum(StrDeserializer::new(self.0))
    }

    forward_to_deserialize_any! {
        f32 f64 char str string bytes byte_buf option unit unit_struct seq tuple tuple_struct map struct identifier
        ignored_any
    }
}
