//! What scripts and saved bindings share: numbered lines and comments.

use crate::Error;

/// Why a line is wrong.
pub(crate) type Fault = Box<dyn std::error::Error>;

/// Calls `read` with each line that is neither empty nor a comment, and adds the line's number to its error.
pub(crate) fn read_lines(text: &str, mut read: impl FnMut(&str) -> Result<(), Fault>) -> Result<(), Error> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')).map(str::trim);
    for (line, number) in lines.zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#')) {
        read(line).map_err(|cause| Error::Line { file: None, line: number, cause: cause.to_string() })?;
    }
    Ok(())
}

/// The text before the first word that starts with `#`.
pub(crate) fn without_comment(text: &str) -> &str {
    let starts_word = |&at: &usize| text[..at].chars().next_back().is_none_or(char::is_whitespace);
    let end = text.match_indices('#').map(|(at, _)| at).find(starts_word);
    text[..end.unwrap_or(text.len())].trim()
}

/// The first word, and the rest.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}
