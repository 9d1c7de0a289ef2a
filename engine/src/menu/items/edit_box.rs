use super::keyboard::{self, Keystroke};
use crate::Text;
use crate::menu::{
    editor::{EditGroup, Editor, Motion},
    page_layout::{inset_horizontally, split_right},
    painter::{Icon, Painter},
    signal::{Feedback, Nav, Signal},
    skin::Skin,
    theme::{Skins, Theme},
    tree::{Context, Item, Request},
};
use common::{Rect, Vec2, ms, vec2};
use display::{Align, TextLayout};
use input::{Change, Composition, Control, Device, Key, Press};
use std::{ops::Range, time::Duration};

const BLINK_INTERVAL: Duration = ms(530);
/// The largest fraction of the row that the label takes.
const MAX_LABEL_FRACTION: f32 = 0.5;
/// The highest limit. Each keystroke shapes the whole line.
const MAX_LIMIT: usize = 10_000;

/// One line of text to type. It takes typing whenever it has the focus.
///
/// A gamepad's Accept, or a click on its keyboard icon, opens an on-screen keyboard.
#[doc(alias = "CGEditBox", alias = "TextField")]
pub struct EditBox<M> {
    label: Text,
    placeholder: Text,
    editor: Editor,
    /// The text that it was last given, uncut, since a higher limit may follow.
    initial_text: String,
    composition: Composition,
    /// The text, with the composition replacing the selection.
    composed: String,
    scroll: f32,
    time_since_edit: Duration,
    /// Whether the player has clicked or typed in it since it got the focus.
    is_in_use: bool,
    is_selecting: bool,
    /// Whether it is the copy over the on-screen keyboard, which receives the same keystrokes.
    is_preview: bool,
    on_change: Option<Box<dyn Fn(String) -> M>>,
    on_submit: Option<Box<dyn Fn(String) -> M>>,
}

impl<M: 'static> EditBox<M> {
    /// An empty box for up to 256 graphemes, with its label at its left.
    pub fn new(label: impl Into<Text>) -> Self {
        Self {
            label: label.into(),
            placeholder: Text::default(),
            editor: Editor::new("", 256),
            initial_text: String::new(),
            composition: Composition::default(),
            composed: String::new(),
            scroll: 0.0,
            time_since_edit: Duration::ZERO,
            is_in_use: false,
            is_selecting: false,
            is_preview: false,
            on_change: None,
            on_submit: None,
        }
    }

    /// Starting with this text.
    #[must_use]
    pub fn with_text(mut self, text: &str) -> Self {
        self.set_text(text);
        self
    }

    /// Showing this, faintly, while it is empty.
    #[must_use]
    pub fn placeholder(self, text: impl Into<Text>) -> Self {
        Self { placeholder: text.into(), ..self }
    }

    /// Limits its length to `graphemes`, up to 10,000. An emoji, or a letter with its accents, is one.
    #[must_use]
    pub fn limit(self, graphemes: usize) -> Self {
        Self { editor: Editor::new(&self.initial_text, graphemes.min(MAX_LIMIT)), ..self }
    }

    /// It sends its text after each change.
    #[must_use]
    pub fn on_change(self, message: impl Fn(String) -> M + 'static) -> Self {
        Self { on_change: Some(Box::new(message)), ..self }
    }

    /// It sends its text on Enter, and on the on-screen keyboard's Done. Without this, those move the focus on.
    #[must_use]
    pub fn on_submit(self, message: impl Fn(String) -> M + 'static) -> Self {
        Self { on_submit: Some(Box::new(message)), ..self }
    }

    /// Its text, without what an input method is still composing.
    pub fn text(&self) -> &str {
        self.editor.text()
    }

    /// The selected part of its text.
    pub fn selected_text(&self) -> &str {
        self.editor.selected()
    }

    /// Replaces its text, within the limit, and forgets what could be undone. No message is sent.
    pub fn set_text(&mut self, text: &str) {
        (self.editor, self.initial_text) = (Editor::new(text, self.editor.limit()), text.into());
        self.composition = Composition::default();
    }

    fn edit(&mut self, context: &mut Context<M>, change: impl FnOnce(&mut Editor)) {
        let before = self.text().to_owned();
        change(&mut self.editor);
        (self.time_since_edit, self.is_in_use) = (Duration::ZERO, true);
        if self.text() != before && !self.is_preview {
            context.feedback(Feedback::Type);
            self.on_change.iter().for_each(|message| context.send(message(self.text().into())));
        }
    }

    fn insert(&mut self, text: &str, edit_group: Option<EditGroup>, context: &mut Context<M>) {
        let mut fitted = true;
        self.edit(context, |editor| fitted = editor.insert(text, edit_group));
        if !fitted && !self.is_preview {
            context.feedback(Feedback::Refuse);
        }
    }

    fn submit(&self, context: &mut Context<M>) {
        let Some(message) = &self.on_submit else { return context.request(Request::MoveFocus { forward: true }) };
        context.feedback(Feedback::Accept);
        context.send(message(self.text().into()));
    }

    /// Returns whether the key belongs to the box.
    fn press(&mut self, press: &Press, context: &mut Context<M>) -> bool {
        let (Control::Key(key), held) = (press.control, press.modifiers) else { return false };
        let pick = |letter, word, line| {
            if held.gui {
                line
            } else if held.ctrl || held.alt {
                word
            } else {
                letter
            }
        };
        let left = pick(Motion::Left, Motion::WordLeft, Motion::Start);
        let right = pick(Motion::Right, Motion::WordRight, Motion::End);
        match (key, press.shortcut()) {
            (Key::Delete, _) if held.shift => self.copy(true, context),
            (Key::Insert, _) if held.ctrl => self.copy(false, context),
            (Key::Cut, _) | (_, Some('x')) => self.copy(true, context),
            (Key::Copy, _) | (_, Some('c')) => self.copy(false, context),
            (Key::Left, _) => self.edit(context, |editor| editor.move_caret(left, held.shift)),
            (Key::Right, _) => self.edit(context, |editor| editor.move_caret(right, held.shift)),
            (Key::Home, _) => self.edit(context, |editor| editor.move_caret(Motion::Start, held.shift)),
            (Key::End, _) => self.edit(context, |editor| editor.move_caret(Motion::End, held.shift)),
            (Key::Backspace, _) => self.edit(context, |editor| editor.delete(left)),
            (Key::Delete, _) => self.edit(context, |editor| editor.delete(right)),
            (_, Some('a')) => self.edit(context, Editor::select_all),
            (_, Some('z')) if !held.shift => self.edit(context, Editor::undo),
            (_, Some('z' | 'y')) => self.edit(context, Editor::redo),
            // The letter comes as text. Its key must not also work the menu or the game.
            _ => return key == Key::Space || press.letter.is_some(),
        }
        true
    }

    fn copy(&mut self, cut: bool, context: &mut Context<M>) {
        if !self.selected_text().is_empty() {
            context.copy(self.selected_text());
            if cut {
                self.edit(context, |editor| editor.delete(Motion::Left));
            }
        }
    }

    fn apply_keystroke(&mut self, stroke: &Keystroke, context: &mut Context<M>) {
        match stroke {
            Keystroke::Text(text) => self.insert(text, Some(EditGroup::Typing), context),
            Keystroke::Delete => self.edit(context, |editor| editor.delete(Motion::Left)),
            Keystroke::Go(motion) => self.edit(context, |editor| editor.move_caret(*motion, false)),
            Keystroke::Done if self.is_preview => {}
            Keystroke::Done => self.submit(context),
        }
    }

    fn open_keyboard(&self, context: &mut Context<M>) {
        let (editor, placeholder) = (self.editor.clone(), self.placeholder.clone());
        let preview = Self { editor, placeholder, is_preview: true, ..Self::new("") };
        context.feedback(Feedback::Accept);
        context.open(keyboard::create_page(&self.label, preview, &context.theme.words));
    }

    /// Returns the rectangles of the field, its text and the keyboard icon.
    fn split_rect(&self, theme: &Theme, rect: Rect) -> (Rect, Rect, Rect) {
        let metrics = &theme.metrics;
        let label = if self.label.is_empty() { 0.0 } else { theme.text_width(&self.label) + 2.0 * metrics.inset };
        let (_, field) = split_right(rect, rect.w - theme.snap(label.min(MAX_LABEL_FRACTION * rect.w)));
        let field =
            if self.label.is_empty() { field } else { field.grown(if theme.is_pixel_art { -2.0 } else { -3.0 }) };
        let (text, icon_area) = split_right(field, if self.is_preview { 0.0 } else { 1.8 * metrics.text });
        (field, inset_horizontally(text, 0.6 * metrics.text), icon_area)
    }

    fn layout(&self, theme: &Theme) -> TextLayout {
        theme
            .font
            .layout(if self.composition.text.is_empty() { self.text() } else { &self.composed }, theme.metrics.text)
    }

    /// Returns the caret's offset in the displayed text, and the range that is selected or being composed.
    fn get_caret_and_selection(&self) -> (usize, Range<usize>) {
        let (Composition { text, cursor }, start) = (&self.composition, self.editor.selection().start);
        if text.is_empty() {
            return (self.editor.caret(), self.editor.selection());
        }
        (start + text.char_indices().nth(*cursor).map_or(text.len(), |(at, _)| at), start..start + text.len())
    }

    /// The top left corner of the text.
    fn get_text_origin(&self, layout: &TextLayout, text_area: Rect) -> Vec2 {
        vec2(text_area.x - self.scroll, text_area.center().y - layout.size().y / 2.0)
    }
}

impl<M: 'static> Item<M> for EditBox<M> {
    fn label(&self) -> &str {
        &self.label
    }

    fn refresh_text(&mut self, theme: &Theme) -> bool {
        theme.refresh_text(&mut self.label) | theme.refresh_text(&mut self.placeholder)
    }

    fn get_message_id(&self) -> Option<&str> {
        self.label.get_message_id()
    }

    fn size(&self, theme: &Theme, width: f32) -> Vec2 {
        let label_width =
            self.split_rect(theme, Rect::new(0.0, 0.0, width, theme.metrics.row)).0.x - 2.0 * theme.metrics.inset;
        let extra_height =
            theme.measure_extra_lines(&theme.font, theme.metrics.text, &self.label, label_width.max(0.0));
        let size = theme.row_size(&self.label, 13.0 * theme.metrics.text);
        vec2(size.x.max(theme.row_size(&self.label, 0.0).x / MAX_LABEL_FRACTION), size.y + extra_height)
    }

    fn draw(&self, painter: &mut Painter) {
        let (theme, colors, rect) = (painter.theme, painter.colors, painter.rect);
        let (field, text_area, icon_area) = self.split_rect(theme, rect);
        if !self.label.is_empty() {
            if painter.skin.is_none() {
                painter.plate();
            }
            let label = inset_horizontally(Rect { w: field.x - rect.x, ..rect }, theme.metrics.inset);
            painter.text(&self.label, label, Align::Left, colors.text);
        }
        painter.draw_field(field);
        if !self.is_preview {
            let color = if painter.is_pointer_in(icon_area) { colors.accent } else { colors.muted };
            painter.draw_icon(Icon::Keyboard, icon_area.center() - vec2(theme.metrics.text / 6.0, 0.0), color);
        }
        let (layout, (caret, marked)) = (self.layout(theme), self.get_caret_and_selection());
        let (origin, is_active) =
            (theme.snap_point(self.get_text_origin(&layout, text_area)), painter.is_focused() || self.is_preview);
        if layout.size().x == 0.0 {
            painter.text(&self.placeholder, text_area, Align::Left, painter.dim_color(colors.muted, 0.7));
        }
        let selection_color = painter.dim_color(colors.accent, 0.38);
        painter.canvas.with_clip(theme.snap_rect(text_area.grown(1.0)), |canvas| {
            for part in layout.selection(marked).filter(|_| is_active).map(|part| part.offset(origin)) {
                if self.composition.text.is_empty() {
                    canvas.rect(part, selection_color);
                } else {
                    canvas.rect(Rect { y: part.bottom(), h: 1.0, ..part }, colors.accent);
                }
            }
            canvas.text_layout(&layout, origin).color(colors.text);
            if is_active && (self.time_since_edit.as_millis() / BLINK_INTERVAL.as_millis()).is_multiple_of(2) {
                canvas.rect(
                    Rect { w: 1.0, ..layout.caret(caret).offset(origin - vec2(theme.snap(0.5), 0.0)) },
                    colors.accent,
                );
            }
        });
    }

    fn handle(&mut self, signal: Signal, context: &mut Context<M>) -> bool {
        let (_, text_area, icon_area) = self.split_rect(context.theme, context.rect);
        let offset_at = |this: &Self, at: Vec2| {
            let layout = context.theme.font.layout(this.text(), context.theme.metrics.text);
            layout.offset_at(at - this.get_text_origin(&layout, text_area))
        };
        match signal {
            Signal::Raw(Change::Text(text)) => self.insert(text, Some(EditGroup::Typing), context),
            Signal::Raw(Change::Paste(text)) => self.insert(text, None, context),
            Signal::Raw(Change::Pressed(press) | Change::Repeated(press)) => return self.press(press, context),
            Signal::Nav(Nav::Accept) if context.input.last_device() == Device::Keyboard => self.submit(context),
            Signal::Nav(Nav::Accept) => self.open_keyboard(context),
            Signal::PointerDown { at, .. } if icon_area.contains(at) => self.is_selecting = false,
            Signal::PointerDown { at, clicks } => {
                let (offset, extends) = (offset_at(self, at), context.input.modifiers().shift);
                self.is_selecting = clicks == 1;
                self.edit(context, |editor| editor.set_caret(offset, extends));
                match clicks {
                    1 => {}
                    2 => self.editor.select_word(),
                    _ => self.editor.select_all(),
                }
            }
            Signal::Drag { at, .. } if self.is_selecting => {
                let offset = offset_at(self, at);
                self.edit(context, |editor| editor.set_caret(offset, true));
            }
            Signal::Click(at) => return self.is_selecting || !icon_area.contains(at),
            Signal::Note(note) if context.focused || self.is_preview => {
                return note.downcast_ref().map(|stroke| self.apply_keystroke(stroke, context)).is_some();
            }
            _ => return false,
        }
        true
    }

    fn update(&mut self, dt: Duration, context: &mut Context<M>) {
        let is_active = context.focused || self.is_preview;
        self.time_since_edit = if is_active { self.time_since_edit.saturating_add(dt) } else { Duration::ZERO };
        self.is_in_use &= context.focused;
        match context.input.composition().filter(|_| is_active) {
            Some(composition) => {
                if *composition != self.composition {
                    (self.composition, self.time_since_edit, self.is_in_use) =
                        (composition.clone(), Duration::ZERO, true);
                }
                self.composed.clear();
                self.composed.push_str(self.editor.text());
                self.composed.replace_range(self.editor.selection(), &composition.text);
            }
            None => self.composition.text.clear(),
        }

        let (layout, (_, text_area, _)) = (self.layout(context.theme), self.split_rect(context.theme, context.rect));
        let caret = layout.caret(if is_active { self.get_caret_and_selection().0 } else { 0 });
        self.scroll = self.scroll.max(caret.x - text_area.w).min(caret.x).min(layout.size().x - text_area.w).max(0.0);
        if is_active {
            context.want_text(Rect { w: 1.0, ..caret.offset(self.get_text_origin(&layout, text_area)) });
        }
    }

    fn is_focusable(&self) -> bool {
        !self.is_preview
    }

    fn holds_focus(&self) -> bool {
        self.is_in_use
    }

    fn skin<'a>(&self, skins: &'a Skins) -> Option<&'a Skin> {
        skins.field.as_ref()
    }
}
