//! Keys and text entry. Text arrives through an invisible field, so input methods and on-screen keyboards work.

use super::{call_optional_method, convert_exception, get_document, get_window};
use crate::{Result, Runner};
use input::{Composition, Event, Key};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, HtmlCanvasElement, HtmlTextAreaElement, InputEvent, KeyboardEvent};

/// iOS zooms in on a focused field whose font is smaller than 16 px.
const FIELD_STYLE: &str = "position: fixed; width: 1px; height: 1em; padding: 0; border: 0; opacity: 0; \
                           font-size: 16px; pointer-events: none";

pub(super) struct Keyboard {
    pub field: HtmlTextAreaElement,
    /// The caret's position in CSS pixels, while the game requests text.
    caret_position: Option<[i32; 2]>,
}

impl Keyboard {
    pub fn new(canvas: &HtmlCanvasElement) -> Result<Self> {
        let field = get_document().create_element("textarea").map_err(convert_exception)?;
        let attributes =
            [("style", FIELD_STYLE), ("autocapitalize", "off"), ("spellcheck", "false"), ("tabindex", "-1")];
        let result = attributes.into_iter().try_for_each(|(name, value)| field.set_attribute(name, value));
        result.and_then(|()| canvas.after_with_node_1(&field)).map_err(convert_exception)?;
        Ok(Self { field: field.unchecked_into(), caret_position: None })
    }

    pub fn handle_key_down<S: 'static>(&self, event: &KeyboardEvent, runner: &mut Runner<S>) {
        let Some(key) = find_key(event).filter(|_| !event.is_composing() && event.key() != "Process") else { return };
        let character = event.key().parse::<char>().ok();
        let has_modifier = event.ctrl_key() || event.meta_key() || event.alt_key();
        let is_typing = self.caret_position.is_some();
        let is_paste =
            (event.ctrl_key() || event.meta_key()) && !event.alt_key() && matches!(character, Some('v' | 'V'))
                || key == Key::Insert && event.shift_key();
        if is_typing && is_paste {
            // The clipboard can be read only in the `paste` event that follows.
            return;
        }
        let is_for_field = is_typing && (character.is_some() || event.key() == "Dead");
        if !(has_modifier || is_for_field || matches!(key, Key::F5 | Key::F12)) {
            event.prevent_default();
        }
        if let Some(letter) = character.and_then(|character| character.to_lowercase().next())
            && !(has_modifier || event.shift_key() || letter.is_whitespace())
            && runner.get_input_mut().letter(key).is_some_and(|known| known != letter)
        {
            runner.push_event(Event::Layout(key, letter));
        }
        runner.push_event(if event.repeat() { Event::KeyRepeat(key) } else { Event::KeyDown(key) });
        // macOS sends no `keyup` for a key that is pressed with Command.
        if event.meta_key() && !(Key::LeftCtrl..=Key::RightGui).contains(&key) {
            runner.push_event(Event::KeyUp(key));
        }
    }

    /// Handles `input` and `compositionend`.
    pub fn handle_text_event<S: 'static>(&self, event: &web_sys::Event, runner: &mut Runner<S>) {
        let (text, input_event) = (self.field.value(), event.dyn_ref::<InputEvent>());
        if input_event.is_some_and(InputEvent::is_composing) {
            return runner.push_event(Event::Compose(Composition { cursor: text.chars().count(), text }));
        }
        self.field.set_value("");
        // The field's own undo history must not type anything.
        let is_typed = !text.is_empty() && input_event.is_none_or(|event| event.input_type().starts_with("insert"));
        runner.push_event(if is_typed { Event::Text(text) } else { Event::Compose(Composition::default()) });
    }

    /// Focuses the field again. iOS opens its keyboard only if that happens during a gesture.
    pub fn reopen_virtual_keyboard(&self) {
        if self.caret_position.is_some() {
            _ = self.field.blur().and_then(|()| self.field.focus());
        }
    }

    pub fn apply_requests<S: 'static>(&mut self, runner: &mut Runner<S>) {
        let (viewport, input) = (runner.get_viewport(), runner.get_input_mut());
        let position = input.text_wanted().map(|caret| viewport.to_window(caret.min()).map(|side| side as i32).into());
        match (std::mem::replace(&mut self.caret_position, position), position) {
            (previous, Some([left, top])) if previous != position => {
                for (name, value) in [("left", left), ("top", top)] {
                    _ = self.field.style().set_property(name, &format!("{value}px"));
                }
                _ = self.field.focus();
            }
            (Some(_), None) => {
                _ = self.field.blur();
                self.field.set_value("");
            }
            _ => {}
        }
        if let Some(text) = input.take_copied() {
            let clipboard = js_sys::Reflect::get(&get_window().navigator(), &"clipboard".into()).unwrap_or_default();
            call_optional_method(&clipboard, "writeText", &[text.into()]);
        }
    }
}

pub(super) fn handle_paste<S: 'static>(event: &ClipboardEvent, runner: &mut Runner<S>) {
    event.prevent_default();
    let text = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
    for event in [Event::Clipboard(text), Event::KeyDown(Key::Paste), Event::KeyUp(Key::Paste)] {
        runner.push_event(event);
    }
}

/// On-screen keyboards leave `code` empty, but name Enter and Backspace in `key`.
pub(super) fn find_key(event: &KeyboardEvent) -> Option<Key> {
    Key::from_web_code(&event.code()).or_else(|| Key::from_web_code(&event.key()))
}
