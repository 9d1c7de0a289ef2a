//! The on-screen keyboard: a dialog whose keys send keystrokes to the edit box that opened it.

use super::button::Button;
use crate::Text;
use crate::menu::words::word;
use crate::menu::{
    editor::Motion,
    painter::Painter,
    signal::{Feedback, Nav, Signal},
    skin::Skin,
    theme::{Skins, Theme},
    tree::{Context, Item, Page},
    words::Words,
};
use common::Vec2;
use input::{Change, Key, PadButton};
use unicode_segmentation::UnicodeSegmentation;

const COLUMNS: usize = 10;
const MAX_KEYS: usize = 40;

pub(super) enum Keystroke {
    Text(String),
    Delete,
    Go(Motion),
    Done,
}

#[derive(Clone, Copy)]
enum LayoutSwitch {
    Shift,
    NextLayout,
}

pub(super) fn create_page<M: 'static>(title: &Text, preview: impl Item<M>, words: &Words) -> Page<M> {
    let layouts: Vec<Vec<&str>> =
        words.keyboards.iter().map(|layout_index| layout_index.graphemes(true).collect()).collect();
    let key = |at: usize| {
        let characters: Vec<String> =
            layouts.iter().map(|layout_index| layout_index.get(at).copied().unwrap_or_default().into()).collect();
        LetterKey { character: characters[0].clone(), characters, layout_index: 0, is_shifted: false }
    };
    let keys = layouts.iter().map(Vec::len).max().unwrap_or(0).min(MAX_KEYS);
    let switch_layout = |switch_layout: LayoutSwitch| {
        move |context: &mut Context<M>| {
            context.feedback(Feedback::Change);
            context.tell(switch_layout);
        }
    };
    let space = |context: &mut Context<M>| context.tell(Keystroke::Text(" ".into()));
    let delete = |context: &mut Context<M>| context.tell(Keystroke::Delete);
    let done = |context: &mut Context<M>| {
        context.close();
        context.tell(Keystroke::Done);
    };
    Page::dialog(title)
        .item(preview)
        .grid(COLUMNS, |grid| (0..keys).fold(grid, |grid, at| grid.item(key(at))))
        .row(|row| {
            row.item(Button::from_action(word!(words, shift), switch_layout(LayoutSwitch::Shift)))
                .item(Button::from_action(word!(words, more), switch_layout(LayoutSwitch::NextLayout)))
                .item(Button::from_action(word!(words, space), space))
                .item(Button::from_action(word!(words, delete), delete))
                .item(Button::from_action(word!(words, done), done))
        })
        .add_shortcut_action(word!(words, delete), [input::Control::from(PadButton::X), Key::Backspace.into()], delete)
        .add_shortcut_action(word!(words, shift), [PadButton::Y], switch_layout(LayoutSwitch::Shift))
        .add_shortcut_action(word!(words, done), [PadButton::Start], done)
}

struct LetterKey {
    /// Its character in each layout.
    characters: Vec<String>,
    layout_index: usize,
    is_shifted: bool,
    character: String,
}

impl LetterKey {
    fn switch_layout(&mut self, switch_layout: LayoutSwitch) {
        match switch_layout {
            LayoutSwitch::Shift => self.is_shifted = !self.is_shifted,
            LayoutSwitch::NextLayout => self.layout_index = (self.layout_index + 1) % self.characters.len(),
        }
        let (plain, capital) = (&self.characters[self.layout_index], self.characters[self.layout_index].to_uppercase());
        // The capital of ß is two letters.
        self.character = if self.is_shifted && capital.graphemes(true).count() == 1 { capital } else { plain.clone() };
    }
}

impl<M: 'static> Item<M> for LetterKey {
    fn label(&self) -> &str {
        &self.character
    }

    fn size(&self, theme: &Theme, _: f32) -> Vec2 {
        Vec2::repeat(theme.metrics.row)
    }

    fn draw(&self, painter: &mut Painter) {
        painter.draw_button(&self.character);
    }

    fn handle(&mut self, signal: Signal, context: &mut Context<M>) -> bool {
        match signal {
            Signal::Nav(Nav::Accept) => context.tell(Keystroke::Text(self.character.clone())),
            Signal::Nav(Nav::PageUp) => context.tell(Keystroke::Go(Motion::Left)),
            Signal::Nav(Nav::PageDown) => context.tell(Keystroke::Go(Motion::Right)),
            // A real keyboard still types. Its Space is Accept here.
            Signal::Raw(Change::Text(text) | Change::Paste(text)) if text != " " => {
                context.tell(Keystroke::Text(text.clone()))
            }
            Signal::Note(note) => {
                return note.downcast_ref().map(|&switch_layout| self.switch_layout(switch_layout)).is_some();
            }
            _ => return false,
        }
        true
    }

    fn skin<'a>(&self, skins: &'a Skins) -> Option<&'a Skin> {
        skins.button.as_ref().filter(|skin| skin.size().is_none())
    }
}
