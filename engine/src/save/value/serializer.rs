//! Converts any `Serialize` type to a [`Value`], in the layout that the `toml` crate uses.

use super::{ConversionError, SOME_KEY, Table, Value};
use serde::ser::{self, Error as _, Serialize};

type Result<T = Value> = std::result::Result<T, ConversionError>;

/// How a struct field that is `None` is represented. It is also the serializer.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::save) enum NoneFields {
    Omitted,
    Explicit,
}

pub(in crate::save) fn to_value<T: Serialize + ?Sized>(value: &T, none_fields: NoneFields) -> Result {
    value.serialize(none_fields)
}

/// Collects the children of an array, a table or an enum variant.
pub(in crate::save) struct Builder<C> {
    children: C,
    none_fields: NoneFields,
    variant: Option<&'static str>,
    pending_key: String,
}

impl<C: Default> Builder<C> {
    fn new(none_fields: NoneFields, variant: Option<&'static str>) -> Result<Self> {
        Ok(Self { children: C::default(), none_fields, variant, pending_key: String::new() })
    }

    fn build_value(self, convert: fn(C) -> Value) -> Result {
        let value = convert(self.children);
        Ok(match self.variant {
            Some(variant) => Value::create_single_entry(variant, value),
            None => value,
        })
    }
}

macro_rules! serialize_scalars {
    ($convert:expr; $($method:ident($scalar:ty)),*) => {$(
        fn $method(self, scalar: $scalar) -> Result {
            Ok($convert(scalar.into()))
        }
    )*};
}

impl ser::Serializer for NoneFields {
    type Ok = Value;
    type Error = ConversionError;
    type SerializeSeq = Builder<Vec<Value>>;
    type SerializeTuple = Builder<Vec<Value>>;
    type SerializeTupleStruct = Builder<Vec<Value>>;
    type SerializeTupleVariant = Builder<Vec<Value>>;
    type SerializeMap = Builder<Table>;
    type SerializeStruct = Builder<Table>;
    type SerializeStructVariant = Builder<Table>;

    serialize_scalars!(Value::Boolean; serialize_bool(bool));
    serialize_scalars!(Value::Integer; serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64));
    serialize_scalars!(Value::Integer; serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64));
    serialize_scalars!(Value::Integer; serialize_i128(i128));
    serialize_scalars!(Value::from_unsigned; serialize_u128(u128));
    serialize_scalars!(Value::Float; serialize_f64(f64));
    serialize_scalars!(Value::String; serialize_char(char), serialize_str(&str));

    fn serialize_f32(self, float: f32) -> Result {
        // Widening through the shortest decimal form writes 0.1, not 0.10000000149011612.
        let shortest = float.to_string().parse().ok().filter(|&widened: &f64| widened as f32 == float);
        Ok(Value::Float(shortest.unwrap_or(float.into())))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Result {
        Ok(Value::create_none())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, inner: &T) -> Result {
        let inner = inner.serialize(self)?;
        let is_ambiguous = inner.is_none() || inner.get_single_entry(SOME_KEY).is_some();
        Ok(if is_ambiguous { Value::create_single_entry(SOME_KEY, inner) } else { inner })
    }

    fn serialize_unit(self) -> Result {
        Ok(Value::Table(Table::new()))
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, inner: &T) -> Result {
        inner.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, variant: &str, inner: &T) -> Result {
        Ok(Value::create_single_entry(variant, inner.serialize(self)?))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self::SerializeSeq> {
        Builder::new(self, None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self::SerializeSeq> {
        Builder::new(self, None)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self::SerializeSeq> {
        Builder::new(self, None)
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Result<Self::SerializeSeq> {
        Builder::new(self, Some(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap> {
        Builder::new(self, None)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Self::SerializeMap> {
        Builder::new(self, None)
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Result<Self::SerializeMap> {
        Builder::new(self, Some(variant))
    }
}

macro_rules! implement_array_traits {
    ($($name:ident::$method:ident),*) => {$(
        impl ser::$name for Builder<Vec<Value>> {
            type Ok = Value;
            type Error = ConversionError;

            fn $method<T: Serialize + ?Sized>(&mut self, element: &T) -> Result<()> {
                self.children.push(element.serialize(self.none_fields)?);
                Ok(())
            }

            fn end(self) -> Result {
                self.build_value(Value::Array)
            }
        }
    )*};
}

implement_array_traits!(
    SerializeSeq::serialize_element,
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field
);

macro_rules! implement_struct_traits {
    ($($name:ident),*) => {$(
        impl ser::$name for Builder<Table> {
            type Ok = Value;
            type Error = ConversionError;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, field: &T) -> Result<()> {
                let value = field.serialize(self.none_fields)?;
                if self.none_fields == NoneFields::Explicit || !value.is_none() {
                    self.children.insert(key.into(), value);
                }
                Ok(())
            }

            fn end(self) -> Result {
                self.build_value(Value::Table)
            }
        }
    )*};
}

implement_struct_traits!(SerializeStruct, SerializeStructVariant);

impl ser::SerializeMap for Builder<Table> {
    type Ok = Value;
    type Error = ConversionError;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.pending_key = match key.serialize(self.none_fields)? {
            Value::String(text) => text,
            Value::Integer(integer) => integer.to_string(),
            Value::LargeInteger(integer) => integer.to_string(),
            Value::Boolean(boolean) => boolean.to_string(),
            _ => return Err(ConversionError::custom("a map key must be a string, integer, boolean or unit variant")),
        };
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.children.insert(std::mem::take(&mut self.pending_key), value.serialize(self.none_fields)?);
        Ok(())
    }

    fn end(self) -> Result {
        self.build_value(Value::Table)
    }
}
