//! One line of text with a caret, a selection and undo. Positions are byte offsets at grapheme boundaries.

use std::{collections::VecDeque, mem, ops::Range};
use unicode_segmentation::UnicodeSegmentation;

const MAX_UNDO_COUNT: usize = 100;
/// A grapheme may have any number of combining marks. The longest emoji has 35 bytes.
const MAX_GRAPHEME_BYTES: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motion {
    Left,
    Right,
    WordLeft,
    WordRight,
    Start,
    End,
}

#[derive(Clone, Debug, Default)]
struct Line {
    text: String,
    caret: usize,
    /// The other end of the selection.
    anchor: usize,
}

/// Edits of one kind in a row are undone together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EditGroup {
    Typing,
    Deleting,
}

#[derive(Clone, Debug)]
pub(super) struct Editor {
    line: Line,
    /// In graphemes.
    limit: usize,
    undo: VecDeque<Line>,
    redo: Vec<Line>,
    edit_group: Option<EditGroup>,
}

impl Editor {
    pub fn new(text: &str, limit: usize) -> Self {
        let mut editor =
            Self { line: Line::default(), limit, undo: VecDeque::new(), redo: Vec::new(), edit_group: None };
        editor.insert(text, None);
        editor.undo.clear();
        editor
    }

    pub fn text(&self) -> &str {
        &self.line.text
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn caret(&self) -> usize {
        self.line.caret
    }

    pub fn selection(&self) -> Range<usize> {
        self.line.caret.min(self.line.anchor)..self.line.caret.max(self.line.anchor)
    }

    pub fn selected(&self) -> &str {
        &self.line.text[self.selection()]
    }

    /// Puts the caret at `offset`, or after the grapheme that holds it.
    pub fn set_caret(&mut self, offset: usize, selecting: bool) {
        self.line.caret = self.find_next_boundary(offset);
        if !selecting {
            self.line.anchor = self.line.caret;
        }
        self.edit_group = None;
    }

    pub fn move_caret(&mut self, motion: Motion, selecting: bool) {
        let selection = self.selection();
        let to = match motion {
            Motion::Left if !selecting && !selection.is_empty() => selection.start,
            Motion::Right if !selecting && !selection.is_empty() => selection.end,
            _ => self.find_motion_target(motion),
        };
        self.set_caret(to, selecting);
    }

    pub fn select_all(&mut self) {
        self.set_caret(0, false);
        self.set_caret(usize::MAX, true);
    }

    pub fn select_word(&mut self) {
        let words = self.line.text.split_word_bound_indices();
        if let Some((start, length)) = words.map(|(at, word)| (at, word.len())).rfind(|word| word.0 <= self.line.caret)
        {
            self.set_caret(start, false);
            self.set_caret(start + length, true);
        }
    }

    /// Replaces the selection with as much of `text` as fits, on one line. Returns whether all of it fitted.
    pub fn insert(&mut self, text: &str, edit_group: Option<EditGroup>) -> bool {
        let selection = self.selection();
        let (before, after) = (&self.line.text[..selection.start], &self.line.text[selection.end..]);
        let mut pieces = text.trim_matches(['\r', '\n', '\u{feff}']).graphemes(true).filter_map(sanitize_grapheme);
        let free_count = self.limit.saturating_sub(before.graphemes(true).count() + after.graphemes(true).count());
        // The first and last may join their neighbours, as an accent does, and then do not count.
        let mut taken: Vec<&str> = pieces.by_ref().take(free_count.saturating_add(2)).collect();
        let mut is_whole = pieces.next().is_none();
        while !taken.is_empty() {
            let joined = [before, &taken.concat(), after].concat();
            let graphemes = joined.graphemes(true);
            if graphemes.clone().count() <= self.limit && graphemes.clone().all(|it| it.len() <= MAX_GRAPHEME_BYTES) {
                self.replace(selection, &taken.concat(), edit_group);
                break;
            }
            // Past the few that may not fit, only an overlong grapheme is left, and nothing of this text is taken.
            taken.truncate(if taken.len() > free_count { taken.len() - 1 } else { 0 });
            is_whole = false;
        }
        is_whole
    }

    /// Deletes the selection, or else from the caret to where `motion` leads.
    pub fn delete(&mut self, motion: Motion) {
        let (caret, to) = (self.line.caret, self.find_motion_target(motion));
        let part = Some(self.selection()).filter(|it| !it.is_empty()).unwrap_or(caret.min(to)..caret.max(to));
        if !part.is_empty() {
            self.replace(part, "", Some(EditGroup::Deleting));
        }
    }

    pub fn undo(&mut self) {
        self.redo.extend(self.undo.pop_back().map(|line| mem::replace(&mut self.line, line)));
        self.edit_group = None;
    }

    pub fn redo(&mut self) {
        self.undo.extend(self.redo.pop().map(|line| mem::replace(&mut self.line, line)));
        self.edit_group = None;
    }

    fn replace(&mut self, part: Range<usize>, text: &str, edit_group: Option<EditGroup>) {
        if edit_group.is_none() || edit_group != self.edit_group || text == " " {
            if self.undo.len() == MAX_UNDO_COUNT {
                self.undo.pop_front();
            }
            self.undo.push_back(self.line.clone());
        }
        self.redo.clear();
        self.line.text.replace_range(part.clone(), text);
        self.set_caret(part.start + text.len(), false);
        self.edit_group = edit_group;
    }

    fn find_next_boundary(&self, offset: usize) -> usize {
        let text = &self.line.text;
        text.grapheme_indices(true).map(|(at, _)| at).find(|&at| at >= offset).unwrap_or(text.len())
    }

    fn find_motion_target(&self, motion: Motion) -> usize {
        let Line { ref text, caret, .. } = self.line;
        let mut words = text.unicode_word_indices();
        match motion {
            Motion::Left => {
                text.grapheme_indices(true).map(|(at, _)| at).take_while(|&at| at < caret).last().unwrap_or(0)
            }
            Motion::Right => self.find_next_boundary(caret + 1),
            Motion::WordLeft => words.rfind(|&(at, _)| at < caret).map_or(0, |(at, _)| at),
            Motion::WordRight => words.map(|(at, word)| at + word.len()).find(|&end| end > caret).unwrap_or(text.len()),
            Motion::Start => 0,
            Motion::End => text.len(),
        }
    }
}

/// Line breaks and tabs become spaces, and other control characters are dropped.
fn sanitize_grapheme(grapheme: &str) -> Option<&str> {
    if grapheme.starts_with(['\r', '\n', '\t', '\u{85}', '\u{2028}', '\u{2029}']) {
        return Some(" ");
    }
    Some(grapheme).filter(|grapheme| !grapheme.starts_with(char::is_control))
}
