use crate::Text;
use crate::menu::{
    page_layout::split_right,
    painter::{Icon, Painter},
    signal::{Feedback, Nav, Signal},
    theme::Theme,
    tree::{Context, Item},
};
use common::{Rect, Vec2, vec2};
use display::Align;
use std::time::Duration;

/// A switch. Accept, left and right all flip it.
#[doc(alias = "checkbox")]
pub struct Toggle<M> {
    /// Its text.
    pub label: String,
    source: Option<Text>,
    /// Whether it is on.
    pub on: bool,
    /// Where the knob is drawn, from 0 to 1.
    knob: f32,
    message: Box<dyn Fn(bool) -> M>,
}

impl<M> Toggle<M> {
    /// A toggle that sends each new state.
    pub fn new(label: impl Into<Text>, on: bool, message: impl Fn(bool) -> M + 'static) -> Self {
        let (label, source) = label.into().into_parts();
        Self { label, source, on, knob: on.into(), message: Box::new(message) }
    }
}

/// The size of the switch, and the width of that with its word.
fn measure_switch(theme: &Theme) -> (Vec2, f32) {
    let switch = theme.snap_point(vec2(2.2, 1.15) * theme.metrics.text);
    (
        switch,
        switch.x
            + theme.snap(1.5 * theme.metrics.gap)
            + theme.text_width(&theme.words.on).max(theme.text_width(&theme.words.off)),
    )
}

impl<M: 'static> Item<M> for Toggle<M> {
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
        theme.measure_row(&self.label, measure_switch(theme).1, width)
    }

    fn draw(&self, painter: &mut Painter) {
        let (theme, colors, (size, width)) = (painter.theme, painter.colors, measure_switch(painter.theme));
        let (left, right) = split_right(painter.row(&self.label, width), size.x);
        let (word, color) = if self.on { (&theme.words.on, colors.text) } else { (&theme.words.off, colors.muted) };
        painter.text(word, Rect { w: left.w - 1.5 * theme.metrics.gap, ..left }, Align::Right, color);

        let (switch, radius) = (Rect::centered(right.center(), size), size.y / 2.0);
        painter.fill_rect(switch, colors.field.lerp(colors.accent, self.knob), radius);
        painter.stroke_rect(switch, colors.border.faded(1.0 - self.knob), radius, 0.5);
        let get_position =
            |fraction: f32| vec2(switch.x + radius + (switch.w - switch.h) * fraction, switch.center().y);
        painter.draw_icon(Icon::Check, get_position(0.08), colors.on_accent.faded(self.knob));
        painter.draw_knob(get_position(self.knob), 0.76 * radius, colors.muted.lerp(colors.text, self.knob));
    }

    fn handle(&mut self, signal: Signal, context: &mut Context<M>) -> bool {
        let flips = match signal {
            Signal::Nav(Nav::Accept) => true,
            // Beside other items, left and right are needed to reach those.
            Signal::Nav(Nav::Left | Nav::Right) => context.is_full_width() && !context.is_repeat,
            _ => false,
        };
        if flips {
            self.on = !self.on;
            context.feedback(Feedback::Change);
            context.send((self.message)(self.on));
        }
        flips
    }

    fn update(&mut self, dt: Duration, context: &mut Context<M>) {
        self.knob = context.theme.approach(self.knob, self.on.into(), dt);
    }
}
