//! The dialog that waits for a new control.

use super::label::Label;
use crate::Text;
use crate::menu::words::word;
use crate::menu::{
    painter::Painter,
    signal::{Feedback, Nav, Signal},
    skin::Skin,
    theme::{Skins, Theme},
    tree::{Context, Item, Page, Request},
};
use common::{Rect, Vec2, vec2};
use input::{Change, Control, Key, MouseButton};
use std::time::Duration;

/// Every gamepad button can be bound, so this timeout is how a gamepad cancels.
const CAPTURE_TIMEOUT: Duration = Duration::from_secs(5);

struct Captured(Control);

/// Opens the dialog on Accept, and returns the control when `signal` carries its result.
pub(super) fn capture_control<M: 'static>(
    get_title: impl FnOnce() -> Text,
    is_gamepad: bool,
    signal: Signal,
    context: &mut Context<M>,
) -> Option<Control> {
    match signal {
        Signal::Nav(Nav::Accept) => {
            let words = &context.theme.words;
            let button = CaptureButton { label: word!(words, cancel), is_gamepad, remaining_time: CAPTURE_TIMEOUT };
            let request = Label::new(if is_gamepad { word!(words, press_button) } else { word!(words, press_key) });
            context.feedback(Feedback::Accept);
            context.open(Page::dialog(get_title()).without_prompts().item(request).item(button));
            None
        }
        Signal::Note(note) if context.focused => note.downcast_ref().map(|&Captured(control)| control),
        _ => None,
    }
}

/// The dialog's Cancel button, which has the focus and so receives every press first.
struct CaptureButton {
    label: Text,
    is_gamepad: bool,
    remaining_time: Duration,
}

impl<M: 'static> Item<M> for CaptureButton {
    fn label(&self) -> &str {
        &self.label
    }

    fn refresh_text(&mut self, theme: &Theme) -> bool {
        theme.refresh_text(&mut self.label)
    }

    fn size(&self, theme: &Theme, _: f32) -> Vec2 {
        theme.row_size(&self.label, 0.0)
    }

    fn draw(&self, painter: &mut Painter) {
        // It looks focused only under the pointer, since Accept would be captured and not press it.
        let rect = painter.rect;
        if !painter.is_pointer_in(rect) {
            (painter.glow, painter.state) = (0.0, Default::default());
        }
        painter.draw_button(&self.label);
        let inset = painter.theme.metrics.radius;
        let width = (rect.w - 2.0 * inset) * self.remaining_time.div_duration_f32(CAPTURE_TIMEOUT);
        let bar = Rect::at(
            vec2(rect.x + inset, rect.bottom() - if painter.theme.is_pixel_art { 2.0 } else { 3.0 }),
            [width, if painter.theme.is_pixel_art { 1.0 } else { 1.5 }],
        );
        painter.fill_rect(bar, painter.colors.accent.lerp(painter.colors.on_accent, painter.glow), 1.0);
    }

    fn handle(&mut self, signal: Signal, context: &mut Context<M>) -> bool {
        let Signal::Raw(Change::Pressed(press)) = signal else { return false };
        let is_on_button = press.pointer.is_some_and(|at| context.rect.contains(context.page_layout.to_menu(at)));
        let cancels = press.control.is_pad() != self.is_gamepad
            || press.control == Key::Escape.into()
            || (press.control == MouseButton::Left.into() && is_on_button);
        if cancels {
            context.request(Request::Back);
        } else if context.theme.reserved_controls.contains(&press.control) {
            let name = context.theme.get_control_name(press.control, context.input);
            context.feedback(Feedback::Refuse);
            context.request(Request::ShowStatus(context.theme.words.reserved.replace("{control}", &name)));
            self.remaining_time = CAPTURE_TIMEOUT;
        } else {
            context.feedback(Feedback::Change);
            context.close();
            context.tell(Captured(press.control));
        }
        true
    }

    fn update(&mut self, dt: Duration, context: &mut Context<M>) {
        self.remaining_time = self.remaining_time.saturating_sub(dt);
        if context.focused && (self.remaining_time.is_zero() || context.input.lost_focus()) {
            context.request(Request::Back);
        }
    }

    fn skin<'a>(&self, skins: &'a Skins) -> Option<&'a Skin> {
        skins.button.as_ref()
    }
}
