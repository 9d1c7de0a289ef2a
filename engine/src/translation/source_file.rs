//! Finds, reads and parses `.ftl` files.

use crate::{Assets, Error, Result};
use fluent_bundle::FluentResource;
use std::{
    fmt::Display,
    path::{Path, PathBuf},
    sync::Arc,
};
use unic_langid::LanguageIdentifier;

const MAX_FILE_SIZE: u64 = 64 << 20;
const MAX_ENTRY_SIZE: usize = 256 << 10;
/// The parser recurses at each opening bracket, and has no depth limit.
const MAX_BRACKET_COUNT: usize = 400;

/// The content of one file.
#[derive(PartialEq)]
pub(super) struct SourceFile {
    pub language: LanguageIdentifier,
    pub path: PathBuf,
    pub source: String,
}

/// Reads `directory/TAG.ftl` and `directory/TAG/*.ftl`, in the order of their names.
pub(super) fn read_source_files(assets: &Assets, directory: &Path) -> Result<Vec<SourceFile>> {
    let list_visible = |directory: &Path| {
        assets.watch(directory);
        assets.list_directory(directory).into_iter().filter(|name| !name.starts_with('.'))
    };
    let get_stem = |name: &str| {
        name.rsplit_once('.')
            .filter(|(_, extension)| extension.eq_ignore_ascii_case("ftl"))
            .map(|(stem, _)| stem.into())
    };
    let mut files = Vec::new();
    for name in list_visible(directory) {
        let path = directory.join(&name);
        let (tag, paths): (String, Vec<PathBuf>) = match get_stem(&name) {
            Some(stem) => (stem, vec![path]),
            None => (
                name,
                list_visible(&path).filter(|name| get_stem(name).is_some()).map(|name| path.join(name)).collect(),
            ),
        };
        for path in paths {
            let language = parse_language_tag(&tag).ok_or_else(|| {
                assets.invalid(&path, format!("{tag:?} is not a language tag such as \"pl\" or \"pt-BR\""))
            })?;
            let source = assets.read_text_with_limit(&path, MAX_FILE_SIZE)?;
            let source = if source.contains('\r') { source.replace("\r\n", "\n") } else { source.into_owned() };
            files.push(SourceFile { language, path, source });
        }
    }
    Ok(files)
}

/// Accepts BCP 47 and POSIX forms, in any case. A language subtag has two or three letters.
pub(super) fn parse_language_tag(tag: &str) -> Option<LanguageIdentifier> {
    let identifier: LanguageIdentifier = tag.trim().split(['.', '@']).next()?.parse().ok()?;
    (identifier.language.as_str().len() <= 3).then_some(identifier)
}

pub(super) struct ParsedFile {
    pub path: PathBuf,
    pub resource: Arc<FluentResource>,
}

impl ParsedFile {
    pub fn parse(assets: &Assets, SourceFile { path, source, .. }: SourceFile) -> Result<Self> {
        if let Err((offset, cause)) = check_parser_limits(&source) {
            return Err(create_line_error(assets, &path, &source, offset, cause));
        }
        match FluentResource::try_new(source) {
            Ok(resource) => Ok(Self { path, resource: Arc::new(resource) }),
            Err((resource, errors)) => {
                let (source, error) = (resource.source(), &errors[0]);
                // The parser may have skipped blank lines, up to the start of the next entry.
                let entry = error.slice.clone().and_then(|range| Some((range.start, source.get(range)?)));
                let last_offset = entry.map_or(usize::MAX, |(start, entry)| start + entry.trim_end().len());
                let offset = error.pos.start.min(last_offset);
                let has_tab = entry.is_some_and(|(_, entry)| entry.lines().any(|line| line.starts_with('\t')));
                let hint = if has_tab { " (indent with spaces, not tabs)" } else { "" };
                Err(create_line_error(assets, &path, source, offset, format_args!("{}{hint}", error.kind)))
            }
        }
    }

    /// Returns the byte offset of `token`, if it is a slice of this file's source.
    pub fn find_offset(&self, token: &str) -> Option<usize> {
        let source = self.resource.source();
        token.as_ptr().addr().checked_sub(source.as_ptr().addr()).filter(|&offset| offset < source.len())
    }
}

pub(super) fn create_line_error(
    assets: &Assets,
    path: &Path,
    source: &str,
    offset: usize,
    cause: impl Display,
) -> Error {
    let line_number = 1 + source.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    assets.invalid(path, format_args!("line {line_number}: {cause}"))
}

/// Rejects input on which `fluent-syntax` would overflow the stack or panic. An error has a byte offset and a cause.
fn check_parser_limits(source: &str) -> Result<(), (usize, String)> {
    let (mut offset, mut entry_size, mut bracket_count) = (0, 0, 0);
    for line in source.split_inclusive('\n') {
        if is_entry_start(line) {
            (entry_size, bracket_count) = (0, 0);
        }
        if !line.starts_with('#') {
            entry_size += line.len();
            bracket_count += line.bytes().filter(|byte| matches!(byte, b'{' | b'(')).count();
            if entry_size > MAX_ENTRY_SIZE {
                return Err((offset, format!("a message is over the limit of {} KiB", MAX_ENTRY_SIZE >> 10)));
            }
            if bracket_count > MAX_BRACKET_COUNT {
                return Err((offset, format!("a message has more than {MAX_BRACKET_COUNT} opening brackets")));
            }
            if line.split('\\').skip(1).any(is_escape_before_multibyte_character) {
                return Err((offset, "\\u takes 4 hexadecimal digits, and \\U takes 6".into()));
            }
        }
        offset += line.len();
    }
    Ok(())
}

/// Whether `line` starts with `identifier =`, which ends any expression that is still open.
fn is_entry_start(line: &str) -> bool {
    let after_identifier =
        line.trim_start_matches(|next: char| next.is_ascii_alphanumeric() || matches!(next, '-' | '_'));
    after_identifier.len() < line.len() && after_identifier.trim_start_matches(' ').starts_with('=')
}

/// `text` follows a backslash. The parser slices one byte past an incomplete escape, which may split a character.
fn is_escape_before_multibyte_character(text: &str) -> bool {
    let digit_count = match text.as_bytes().first() {
        Some(b'u') => 4,
        Some(b'U') => 6,
        _ => return false,
    };
    text.bytes().skip(1).take(digit_count).find(|byte| !byte.is_ascii_hexdigit()).is_some_and(|byte| !byte.is_ascii())
}
