//! The values that are attributes in XML and scalars in JSON.

use super::super::{ReadResult, truncate_text};
use common::Color;
use serde::de::{self, Deserializer, Visitor};
use std::{fmt, marker::PhantomData};

pub trait Scalar: Sized {
    /// Completes "which is not ...".
    const DESCRIPTION: &str;

    fn parse(text: &str) -> Option<Self>;

    fn from_number(number: f64) -> Option<Self> {
        Self::parse(&number.to_string())
    }
}

/// Parses the value of the attribute or field `name`.
#[inline]
pub fn parse_scalar<T: Scalar>(name: &str, text: &str) -> ReadResult<T> {
    T::parse(text).ok_or_else(|| format!("{name} is {:?}, which is not {}", truncate_text(text), T::DESCRIPTION))
}

/// Returns the value of a required attribute or field.
pub fn require<T>(name: &str, value: Option<T>) -> ReadResult<T> {
    value.ok_or_else(|| format!("{name} is missing"))
}

/// Returns the value that `keyword` selects. The first choice is the default.
pub fn select_keyword<T: Copy>(name: &str, keyword: Option<&str>, choices: &[(&str, T)]) -> ReadResult<T> {
    let keyword = keyword.filter(|keyword| !keyword.is_empty()).unwrap_or(choices[0].0);
    choices.iter().find(|choice| choice.0 == keyword).map(|choice| choice.1).ok_or_else(|| {
        let keywords: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        format!("{name} is {:?}, which is not one of {keywords:?}", truncate_text(keyword))
    })
}

macro_rules! implement_integers {
    ($($type:ty: $description:literal),*) => {$(
        impl Scalar for $type {
            const DESCRIPTION: &str = $description;

            #[inline]
            fn parse(text: &str) -> Option<Self> {
                // Some exporters write `16.0`, or a large id with an exponent.
                text.parse().ok().or_else(|| Self::from_number(f64::parse(text)?))
            }

            fn from_number(number: f64) -> Option<Self> {
                Some(number as Self).filter(|&integer| integer as f64 == number)
            }
        }
    )*};
}

implement_integers!(u32: "an integer from 0 to 4294967295", i32: "an integer", i64: "an integer");

impl Scalar for f64 {
    const DESCRIPTION: &str = "a number";

    fn parse(text: &str) -> Option<Self> {
        text.trim_ascii().parse().ok().filter(|number: &Self| number.is_finite())
    }
}

impl Scalar for f32 {
    const DESCRIPTION: &str = "a number";

    #[inline]
    fn parse(text: &str) -> Option<Self> {
        text.trim_ascii().parse().ok().filter(|number: &Self| number.is_finite())
    }

    fn from_number(number: f64) -> Option<Self> {
        Some(number as Self).filter(|number| number.is_finite())
    }
}

impl Scalar for bool {
    const DESCRIPTION: &str = "0, 1, true or false";

    fn parse(text: &str) -> Option<Self> {
        match text.trim_ascii() {
            "1" | "true" => Some(true),
            "0" | "false" => Some(false),
            _ => None,
        }
    }
}

impl Scalar for String {
    const DESCRIPTION: &str = "a string";

    #[inline]
    fn parse(text: &str) -> Option<Self> {
        Some(text.into())
    }
}

impl Scalar for Color {
    const DESCRIPTION: &str = "a colour (#RRGGBB or #AARRGGBB)";

    fn parse(text: &str) -> Option<Self> {
        let color: Self = text.parse().ok()?;
        let has_alpha = text.trim().trim_start_matches('#').len() == 8;
        Some(if has_alpha { Self::rgba(color.g, color.b, color.a, color.r) } else { color })
    }
}

/// Accepts any JSON scalar that converts to `T`, since other tools also write this format. `null` is no value.
pub fn deserialize_scalar<'de, D: Deserializer<'de>, T: Scalar>(deserializer: D) -> Result<Option<T>, D::Error> {
    deserializer.deserialize_any(ScalarVisitor(PhantomData))
}

struct ScalarVisitor<T>(PhantomData<T>);

impl<T: Scalar> Visitor<'_> for ScalarVisitor<T> {
    type Value = Option<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(T::DESCRIPTION)
    }

    fn visit_unit<E>(self) -> Result<Option<T>, E> {
        Ok(None)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Option<T>, E> {
        self.visit_str(if value { "true" } else { "false" })
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Option<T>, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Option<T>, E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Option<T>, E> {
        T::from_number(value).map(Some).ok_or_else(|| E::custom(format!("{value} is not {}", T::DESCRIPTION)))
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Option<T>, E> {
        parse_scalar("a value", value).map(Some).map_err(E::custom)
    }
}
