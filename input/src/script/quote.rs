//! Text in a script: bare words, or quoted with the escapes of Rust's `{:?}`, which is how recordings write it.

use crate::text::{Fault, without_comment};

/// The text that the rest of a line holds.
pub(super) fn text(rest: &str) -> Result<String, Fault> {
    let Some(quoted) = rest.strip_prefix('"') else { return Ok(bare(rest).to_owned()) };
    let mut text = String::new();
    let mut chars = quoted.chars();
    loop {
        match chars.next().ok_or("the closing \" is missing")? {
            '"' if without_comment(chars.as_str()).is_empty() => return Ok(text),
            '"' => {
                return Err("there is more after the closing \": quote all the text, and write \\\" inside it".into());
            }
            '\\' => text.push(escape(&mut chars).ok_or("after \\ write one of \\ \" ' n r t 0, or u{HEX}")?),
            plain => text.push(plain),
        }
    }
}

/// In bare text only a `#` that stands alone starts a comment, so `Player #1` is typed whole.
fn bare(rest: &str) -> &str {
    let alone = |&at: &usize| {
        let neighbours = [rest[..at].chars().next_back(), rest[at + 1..].chars().next()];
        neighbours.into_iter().flatten().all(char::is_whitespace)
    };
    let end = rest.match_indices('#').map(|(at, _)| at).find(alone);
    rest[..end.unwrap_or(rest.len())].trim_end()
}

fn escape(chars: &mut std::str::Chars<'_>) -> Option<char> {
    match chars.next()? {
        same @ ('\\' | '"' | '\'') => Some(same),
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        '0' => Some('\0'),
        'u' => {
            let (digits, rest) = chars.as_str().strip_prefix('{')?.split_once('}')?;
            *chars = rest.chars();
            char::from_u32(u32::from_str_radix(digits, 16).ok()?)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    #[test]
    fn only_an_isolated_hash_starts_a_comment_in_unquoted_text() {
        assert_eq!(["Player #1 # comment", "C# #", "# comment"].map(bare), ["Player #1", "C#", ""]);
    }

    #[test]
    fn a_malformed_quoted_string_is_an_error() {
        for line in [r#""open"#, r#""a" b"#, r#""\x""#, r#""\u{d800}""#, r#""\u{41""#, "\"\\"] {
            assert!(text(line).is_err(), "{line}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn parsing_inverts_debug_formatting(characters: Vec<char>) {
            let expected: String = characters.into_iter().collect();
            prop_assert_eq!(text(&format!("{expected:?} # comment")).ok(), Some(expected));
        }
    }
}
