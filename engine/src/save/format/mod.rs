//! The text of a save: TOML with a version, the data, and an end marker that detects truncation.
//!
//! There is no checksum, so that a player may edit the file.

mod repair;
mod unknown_fields;

use super::value::{NoneFields, PathSegment, Value, format_path, from_value, to_value};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub(super) const MAX_FILE_SIZE: usize = 64 << 20;

/// Written with no trailing newline, so that every truncation changes it.
const END_MARKER: &str = "# end of save";
/// Error messages are shown on screen, and may quote a long value.
const MAX_MESSAGE_LENGTH: usize = 200;

/// A type that [`Saves`](crate::Saves) can store. Its default is what a new player starts with.
pub trait SaveData: Serialize + DeserializeOwned + Default {
    /// The version of the type's fields, from 1. Raise it when a field changes its name, type or meaning. A new field
    /// with `#[serde(default)]` needs no new version, because an older game preserves fields that it does not know.
    const VERSION: u32;

    /// Converts `data` from version `from` to version `from + 1`. An old file goes through each step in order.
    /// The default changes nothing.
    ///
    /// # Errors
    /// Why `data` is invalid. The file then counts as damaged.
    fn migrate(from: u32, data: &mut toml::Value) -> Result<(), String> {
        let _ = (from, data);
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Document<T> {
    version: u32,
    data: T,
}

#[derive(Debug, PartialEq)]
pub(super) enum DecodeError {
    NewerVersion { found: u32, known: u32 },
    Damaged(String),
}

/// A file's value, with the tree that it was converted from.
pub(super) struct Decoded<T> {
    pub value: T,
    /// Migrated and repaired, with unknown fields still in it.
    tree: Value,
    /// One message for each invalid value that was reset.
    pub repairs: Vec<String>,
}

impl<T: SaveData> Decoded<T> {
    /// Returns the paths of the fields that the file has and `T` does not.
    pub fn list_unknown_fields(&self) -> Vec<String> {
        let known = convert_to_tree(&self.value, NoneFields::Explicit).ok();
        let paths = known.iter().flat_map(|known| unknown_fields::find_paths(&self.tree, known));
        paths.map(|path| format_path(&path)).collect()
    }
}

/// The contents to write, with what a writer that does not know the value's type needs to replace a file safely.
#[derive(Clone, Debug)]
pub(super) struct Encoded {
    pub bytes: Vec<u8>,
    /// Whether the file being replaced has unknown fields that `bytes` lacks.
    pub drops_unknown_fields: bool,
    /// [`validate`] for the value's type.
    pub validate: fn(&[u8]) -> Result<(), DecodeError>,
}

/// Encodes `value` together with the unknown fields of `previous`, and verifies that the result decodes.
pub(super) fn encode<T: SaveData>(value: &T, previous: Option<&Decoded<T>>) -> Result<Encoded, String> {
    let mut tree = convert_to_tree(value, NoneFields::Omitted)?;
    let explicit_tree = convert_to_tree(value, NoneFields::Explicit)?;
    let loads_as_value = |tree: &Value| {
        let reloaded = from_value::<Document<T>>(tree).ok();
        let reloaded = reloaded.and_then(|document| convert_to_tree(&document.data, NoneFields::Explicit).ok());
        reloaded.is_some_and(|reloaded| reloaded.is_equivalent(&explicit_tree))
    };
    // An omitted `None` would load as `Some` if that is the field's default.
    if tree != explicit_tree && !loads_as_value(&tree) {
        tree = explicit_tree.clone();
    }
    let mut drops_unknown_fields = false;
    if let Some(previous) = previous {
        let known = convert_to_tree(&previous.value, NoneFields::Explicit)?;
        drops_unknown_fields = !unknown_fields::merge_into(&mut tree, &previous.tree, &known, &loads_as_value);
    }
    let body = toml::to_string(&tree).map_err(|error| error.to_string())?;
    let bytes = format!("{body}\n{END_MARKER}").into_bytes();
    if bytes.len() > MAX_FILE_SIZE {
        return Err(describe_size_limit());
    }
    if let Err(DecodeError::Damaged(cause)) = validate::<T>(&bytes) {
        return Err(cause);
    }
    Ok(Encoded { bytes, drops_unknown_fields, validate: validate::<T> })
}

/// Decodes a file, migrating an older version and resetting invalid values.
pub(super) fn decode<T: SaveData>(bytes: &[u8]) -> Result<Decoded<T>, DecodeError> {
    let (text, mut tree, version) = parse_document(bytes).map_err(DecodeError::Damaged)?;
    if version > T::VERSION {
        return Err(DecodeError::NewerVersion { found: version, known: T::VERSION });
    }
    if !has_end_marker(text) {
        return Err(DecodeError::Damaged(format!("the line {END_MARKER:?} is missing")));
    }
    if version < T::VERSION {
        migrate_tree::<T>(&mut tree, version).map_err(DecodeError::Damaged)?;
    }
    let (value, repairs) = repair::convert_with_repairs(&mut tree).map_err(DecodeError::Damaged)?;
    Ok(Decoded { value, tree, repairs })
}

/// Succeeds if `bytes` decodes with no repair.
fn validate<T: SaveData>(bytes: &[u8]) -> Result<(), DecodeError> {
    decode::<T>(bytes)?.repairs.into_iter().next().map_or(Ok(()), |cause| Err(DecodeError::Damaged(cause)))
}

/// Returns the version of a file, if it is valid TOML and has one.
pub(super) fn parse_version(bytes: &[u8]) -> Option<u32> {
    parse_document(bytes).ok().map(|(_, _, version)| version)
}

pub(super) fn describe_size_limit() -> String {
    format!("its size exceeds the limit of {} MiB", MAX_FILE_SIZE >> 20)
}

fn convert_to_tree<T: SaveData>(data: &T, none_fields: NoneFields) -> Result<Value, String> {
    to_value(&Document { version: T::VERSION, data }, none_fields).map_err(|error| error.to_string())
}

fn parse_document(bytes: &[u8]) -> Result<(&str, Value, u32), String> {
    #[derive(Deserialize)]
    struct Header {
        version: std::num::NonZeroU32,
    }

    let text = str::from_utf8(bytes).map_err(|_| "it is not UTF-8 text")?;
    let tree = toml::from_str(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start.min(bytes.len()));
        let line_number = bytes[..offset].split(|&byte| byte == b'\n').count();
        format!("line {line_number}: {}", shorten_message(error.message()))
    })?;
    let header: Header = from_value(&tree).map_err(shorten_message)?;
    Ok((text, tree, header.version.get()))
}

/// Whether `text`, which is valid TOML, has the marker as a comment. A player may have added lines after it.
fn has_end_marker(text: &str) -> bool {
    let Some((before, after)) = text.rsplit_once(END_MARKER) else { return false };
    // If the marker is inside a string, the text before it does not parse.
    after.trim().is_empty() || toml::from_str::<Value>(before).is_ok()
}

fn migrate_tree<T: SaveData>(tree: &mut Value, version: u32) -> Result<(), String> {
    let data_path = [PathSegment::Key("data".into())];
    let data = tree.get_at(&data_path).ok_or("data: missing field")?;
    let mut data = toml::Value::try_from(data).map_err(shorten_message)?;
    (version..T::VERSION).try_for_each(|from| T::migrate(from, &mut data))?;
    tree.set_at(&data_path, Some(to_value(&data, NoneFields::Explicit).map_err(shorten_message)?));
    Ok(())
}

fn shorten_message(message: impl ToString) -> String {
    message.to_string().replace('\n', " ").chars().take(MAX_MESSAGE_LENGTH).collect()
}
