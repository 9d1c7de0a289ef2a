use super::{capture::capture_control, key_caps::KeyCaps};
use crate::Text;
use crate::menu::{
    painter::Painter,
    signal::{Nav, Signal},
    theme::Theme,
    tree::{Context, Item},
};
use common::Vec2;
use display::Align;
use input::Control;
use std::time::Duration;

/// Shows a control, and on Accept waits for another of the same kind: gamepad, or keyboard and mouse.
/// Escape, the other kind of device, or five seconds cancel that.
///
/// For a whole action map, use [`Page::rebinding`](crate::menu::Page::rebinding).
pub struct KeyBinding<M> {
    /// Its text.
    pub label: String,
    source: Option<Text>,
    control: Control,
    caps: KeyCaps,
    message: Box<dyn Fn(Control) -> M>,
}

impl<M> KeyBinding<M> {
    /// A binding that sends each newly captured control.
    pub fn new(label: impl Into<Text>, control: impl Into<Control>, message: impl Fn(Control) -> M + 'static) -> Self {
        let control = control.into();
        let (label, source) = label.into().into_parts();
        Self { label, source, control, caps: KeyCaps::new(vec![control]), message: Box::new(message) }
    }

    fn get_control_width(&self, theme: &Theme) -> f32 {
        self.caps.measure_width(theme).max(8.0 * theme.metrics.text)
    }

    /// Its control.
    pub fn control(&self) -> Control {
        self.control
    }

    /// Sets its control. No message is sent.
    pub fn set_control(&mut self, control: impl Into<Control>) {
        self.control = control.into();
        self.caps = KeyCaps::new(vec![self.control]);
    }
}

impl<M: 'static> Item<M> for KeyBinding<M> {
    fn label(&self) -> &str {
        &self.label
    }

    fn refresh_text(&mut self, theme: &Theme) -> bool {
        theme.refresh_label(&mut self.label, &mut self.source)
    }

    fn get_message_id(&self) -> Option<&str> {
        self.source.as_ref()?.get_message_id()
    }

    fn size(&self, theme: &Theme, width: f32) -> Vec2 {
        theme.measure_row(&self.label, self.get_control_width(theme), width)
    }

    fn draw(&self, painter: &mut Painter) {
        let area = painter.row(&self.label, self.get_control_width(painter.theme));
        self.caps.draw(painter, area, Align::Right);
    }

    fn handle(&mut self, signal: Signal, context: &mut Context<M>) -> bool {
        if let Some(control) = capture_control(
            || self.source.clone().unwrap_or_else(|| self.label.as_str().into()),
            self.control.is_pad(),
            signal,
            context,
        ) {
            self.set_control(control);
            context.send((self.message)(control));
        }
        matches!(signal, Signal::Nav(Nav::Accept))
    }

    fn update(&mut self, _: Duration, context: &mut Context<M>) {
        self.caps.update(context);
    }
}
