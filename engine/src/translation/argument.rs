//! The values of a message's variables.

use super::Text;
use fluent_bundle::FluentValue;
use std::borrow::Cow;

/// The value of a variable in a message: a string, a [`Text`], a number, or a `bool`, which selects the variant `true`
/// or `false`. Only numbers select plural forms.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Argument<'a>(Value<'a>);

/// Floats are stored as bits, so that they can be hashed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Value<'a> {
    String(Cow<'a, str>),
    Text(Text),
    F32(u32),
    F64(u64),
}

impl Argument<'_> {
    pub(super) fn to_static(&self) -> Argument<'static> {
        Argument(match &self.0 {
            Value::String(string) => Value::String(string.to_string().into()),
            Value::Text(text) => Value::Text(text.clone()),
            Value::F32(bits) => Value::F32(*bits),
            Value::F64(bits) => Value::F64(*bits),
        })
    }

    /// Translates a [`Text`] argument again.
    pub(super) fn refresh_text(&mut self) {
        if let Value::Text(text) = &mut self.0 {
            text.refresh();
        }
    }

    pub(super) fn to_fluent_value(&self) -> FluentValue<'_> {
        match &self.0 {
            // A direction override in a player's name would reverse the rest of the message.
            Value::String(string) => string.replace(is_direction_control, "").into(),
            Value::Text(text) => text.as_str().into(),
            // A cast would turn 0.1 into 0.10000000149011612.
            Value::F32(bits) => f32::from_bits(*bits).to_string().parse().unwrap_or(f64::NAN).into(),
            Value::F64(bits) => f64::from_bits(*bits).into(),
        }
    }
}

/// Whether `character` starts or ends a bidirectional embedding, override or isolate.
fn is_direction_control(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

macro_rules! implement_conversions {
    ($($($source:ty),+ => |$value:ident| $conversion:expr;)*) => {
        $($(impl<'a> From<$source> for Argument<'a> {
            fn from($value: $source) -> Self {
                Self($conversion)
            }
        })+)*
    };
}

implement_conversions! {
    &'a str, &'a String, String => |string| Value::String(string.into());
    Text => |text| Value::Text(text);
    &Text => |text| Value::Text(text.clone());
    bool => |flag| Value::String(if flag { "true" } else { "false" }.into());
    f32 => |number| Value::F32(number.to_bits());
    f64 => |number| Value::F64(number.to_bits());
    i8, i16, i32, i64, isize, u8, u16, u32, u64, usize => |number| Value::F64((number as f64).to_bits());
}
