//! [`Text`]: a string that can be translated again.

use super::{Argument, Translations, translations::Shared};
use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::Deref,
    sync::{Arc, Weak},
};

/// A formatted message, or a literal string. It dereferences to `&str`, and a message is cheap to clone.
///
/// A message keeps its id and arguments, so a menu that holds it follows the language. A string converts to a literal,
/// which is never looked up or parsed.
#[derive(Clone)]
pub struct Text(Content);

#[derive(Clone)]
enum Content {
    Literal(String),
    Message(Arc<FormattedMessage>),
    /// The field `field_name` of a theme's `Words`, with `name` substituted for `{name}`.
    Word {
        string: String,
        field_name: &'static str,
        name: String,
    },
}

pub(super) struct FormattedMessage {
    pub string: String,
    pub id: Box<str>,
    pub arguments: Vec<(Box<str>, Argument<'static>)>,
    /// Weak, since the translations' cache holds this message.
    pub translations: Weak<Shared>,
}

impl Text {
    /// Returns the string.
    pub fn as_str(&self) -> &str {
        match &self.0 {
            Content::Literal(string) | Content::Word { string, .. } => string,
            Content::Message(message) => &message.string,
        }
    }

    /// Returns the id of a message, or `None` for a literal.
    pub fn get_message_id(&self) -> Option<&str> {
        if let Content::Message(message) = &self.0 { Some(&message.id) } else { None }
    }

    /// Formats a message again, in the current language and from the current files. Returns whether its string changed.
    pub fn refresh(&mut self) -> bool {
        let Content::Message(message) = &self.0 else { return false };
        let Some(shared) = message.translations.upgrade() else { return false };
        let mut arguments: smallvec::SmallVec<[(&str, Argument); 4]> =
            message.arguments.iter().map(|(name, value)| (&**name, value.clone())).collect();
        arguments.iter_mut().for_each(|(_, value)| value.refresh_text());
        let refreshed = Translations(shared).format_message(&message.id, &arguments);
        drop(arguments);
        std::mem::replace(self, refreshed).as_str() != self.as_str()
    }

    pub(super) fn from_message(message: Arc<FormattedMessage>) -> Self {
        Self(Content::Message(message))
    }

    /// Creates the text of the field `field_name` of `Words`, whose current value is `template`.
    pub(crate) fn from_word(template: &str, field_name: &'static str, name: &str) -> Self {
        Self(Content::Word { string: template.replace("{name}", name), field_name, name: name.into() })
    }

    /// As `refresh`, for a text from `from_word`. `get_word` returns the current value of a field.
    pub(crate) fn refresh_word<'a>(&mut self, get_word: impl FnOnce(&str) -> Option<&'a str>) -> bool {
        let Content::Word { string, field_name, name } = &mut self.0 else { return false };
        let Some(template) = get_word(field_name).filter(|template| template != string) else { return false };
        std::mem::replace(string, template.replace("{name}", name)) != *string
    }

    /// Returns the string, and the text itself unless it is a literal.
    pub(crate) fn into_parts(self) -> (String, Option<Self>) {
        match self.0 {
            Content::Literal(string) => (string, None),
            _ => (self.to_string(), Some(self)),
        }
    }
}

impl Default for Text {
    fn default() -> Self {
        String::new().into()
    }
}

impl<T: Into<String>> From<T> for Text {
    fn from(string: T) -> Self {
        Self(Content::Literal(string.into()))
    }
}

impl From<&Text> for Text {
    fn from(text: &Text) -> Self {
        text.clone()
    }
}

impl From<Text> for display::Span {
    fn from(text: Text) -> Self {
        Self::text(text.as_str())
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for Text {
    fn as_ref(&self) -> &str {
        self
    }
}

/// Two texts are equal if their strings, message ids and arguments are.
impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Content::Message(a), Content::Message(b)) => {
                (&a.string, &a.id, &a.arguments) == (&b.string, &b.id, &b.arguments)
            }
            _ => (self.as_str(), self.get_message_id()) == (other.as_str(), other.get_message_id()),
        }
    }
}

impl Eq for Text {}

impl Hash for Text {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.as_str().hash(hasher);
    }
}

impl PartialEq<&str> for Text {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}
