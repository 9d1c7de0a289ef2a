use std::ops::Range;
use unicode_linebreak::{BreakOpportunity, linebreaks};
use unicode_segmentation::UnicodeSegmentation;

/// Breaks `text` into lines no wider than `max_width`: between words, or between graphemes of a word that is too long.
/// `measure` returns the width of the grapheme at a byte offset.
///
/// The ranges exclude line terminators, and the spaces at which a line was wrapped. There is at least one.
pub(super) fn break_lines(
    text: &str,
    max_width: Option<f32>,
    mut measure: impl FnMut(usize, &str) -> f32,
) -> Vec<Range<usize>> {
    let (mut lines, mut line, mut word_start, mut x) = (Vec::new(), 0..0, 0, 0.0);
    let is_too_wide = |width: f32| max_width.is_some_and(|limit| width > limit);
    for (word_end, opportunity) in linebreaks(text) {
        let word = text[word_start..word_end].trim_end_matches(is_line_terminator);
        let list_graphemes = |part: &'_ str, start: usize| -> Vec<_> {
            part.grapheme_indices(true)
                .map(|(offset, grapheme)| start + offset..start + offset + grapheme.len())
                .collect()
        };
        let (visible, spaces) = word.split_at(word.trim_end_matches(' ').len());
        let graphemes = list_graphemes(visible, word_start);
        let widths: Vec<f32> = graphemes.iter().map(|range| measure(range.start, &text[range.clone()])).collect();
        for (index, range) in graphemes.into_iter().enumerate() {
            let needed_width = if index == 0 { widths.iter().sum() } else { widths[index] };
            if !line.is_empty() && is_too_wide(x + needed_width) {
                lines.push(std::mem::replace(&mut line, range.start..range.start));
                x = 0.0;
            }
            (line.end, x) = (range.end, x + widths[index]);
        }
        x += list_graphemes(spaces, word_start + visible.len())
            .into_iter()
            .map(|range| measure(range.start, " "))
            .sum::<f32>();
        if opportunity == BreakOpportunity::Mandatory {
            line.end = word_start + word.len();
            if line.end < word_end {
                lines.push(std::mem::replace(&mut line, word_end..word_end));
                x = 0.0;
            }
        }
        word_start = word_end;
    }
    lines.push(line);
    lines
}

fn is_line_terminator(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_then_between_graphemes() {
        let cases: [(_, &[_]); 5] = [
            ("", &[""]),
            ("ab cd  efg h", &["ab cd", "efg h"]),
            ("a bcdefghijkl", &["a", "bcdef", "ghijk", "l"]),
            ("a \r\n\nb\n", &["a ", "", "b", ""]),
            ("e\u{301}e\u{301}e\u{301}e\u{301}e\u{301}x", &["e\u{301}e\u{301}e\u{301}e\u{301}e\u{301}", "x"]),
        ];
        for (text, expected) in cases {
            let lines = break_lines(text, Some(5.0), |_, _| 1.0);
            assert_eq!(lines.into_iter().map(|range| &text[range]).collect::<Vec<_>>(), expected);
        }
    }
}
