use crate::Text;
use crate::menu::{
    page_layout::{inset_horizontally, split_right},
    painter::Painter,
    signal::{Feedback, Nav, Signal},
    theme::Theme,
    tree::{Context, Item},
};
use common::{Rect, Vec2, vec2};
use display::Align;
use std::ops::RangeInclusive;

/// A number in a range. Left and right step it, and the pointer drags it.
pub struct Slider<M> {
    /// Its text.
    pub label: String,
    source: Option<Text>,
    /// The unclamped value, since the range may be set later.
    value: f32,
    range: [f32; 2],
    step: f64,
    format: Box<dyn Fn(f32) -> String>,
    value_text: String,
    message: Box<dyn Fn(f32) -> M>,
}

impl<M> Slider<M> {
    /// A slider from 0 to 1 in steps of 0.05, shown as a percentage, that sends each new value.
    pub fn new(label: impl Into<Text>, value: f32, message: impl Fn(f32) -> M + 'static) -> Self {
        let (label, source) = label.into().into_parts();
        let (value_text, message) = (String::new(), Box::new(message));
        let format = Box::new(|value: f32| format!("{:.0}%", value * 100.0));
        Self { label, source, value, range: [0.0, 1.0], step: 0.05, format, value_text, message }.with_formatted_value()
    }

    /// With another range and step. A step that is not positive is a twentieth of the range.
    #[must_use]
    pub fn range(self, range: RangeInclusive<f32>, step: f32) -> Self {
        let [a, b] = [*range.start(), *range.end()].map(|end| if end.is_finite() { end } else { 0.0 });
        let step = if step > 0.0 && step.is_finite() {
            to_exact_decimal(step)
        } else {
            (to_exact_decimal(a) - to_exact_decimal(b)).abs() / 20.0
        };
        Self { range: [a.min(b), a.max(b)], step, ..self }.with_formatted_value()
    }

    /// With its value written this way, and not as a percentage.
    #[must_use]
    pub fn format(self, format: impl Fn(f32) -> String + 'static) -> Self {
        Self { format: Box::new(format), ..self }.with_formatted_value()
    }

    /// Its value.
    pub fn value(&self) -> f32 {
        self.value.max(self.range[0]).min(self.range[1])
    }

    /// Sets its value, within the range. No message is sent.
    pub fn set_value(&mut self, value: f32) {
        self.value = value;
        self.value_text = (self.format)(self.value());
    }

    fn with_formatted_value(mut self) -> Self {
        self.set_value(self.value);
        self
    }

    /// Rounds `value` to a step, and then adds `step_count` steps.
    fn snap_to_step(&self, value: f32, step_count: f64) -> f32 {
        let start = to_exact_decimal(self.range[0]);
        (start + (((f64::from(value) - start) / self.step).round() + step_count) * self.step) as f32
    }

    /// Returns the first step below (`direction` -1) or above (1) its value, which may be between two steps.
    fn find_next_step(&self, direction: f64) -> f32 {
        let nearest = self.snap_to_step(self.value(), 0.0);
        let is_ahead = f64::from(nearest - self.value()) * direction > self.step / 1000.0;
        if is_ahead { nearest } else { self.snap_to_step(self.value(), direction) }
    }

    fn change_value(&mut self, value: f32, context: &mut Context<M>) {
        let before = self.value();
        self.set_value(value);
        if self.value() != before {
            context.feedback(Feedback::Change);
            context.send((self.message)(self.value()));
        }
    }
}

/// The number as it was written: 0.05, and not the 0.05000000075 that an `f32` holds, whose multiples drift.
fn to_exact_decimal(number: f32) -> f64 {
    number.to_string().parse().unwrap_or_default()
}

fn get_control_width(theme: &Theme) -> f32 {
    12.0 * theme.metrics.text
}

/// Returns the rectangles of the track, at the row's height, and of the number.
fn split_rect(theme: &Theme, control: Rect) -> (Rect, Rect) {
    let (track, number) = split_right(control, theme.snap(3.2 * theme.metrics.text));
    (inset_horizontally(track, theme.metrics.text / 2.0), number)
}

impl<M: 'static> Item<M> for Slider<M> {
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
        theme.measure_row(&self.label, get_control_width(theme), width)
    }

    fn draw(&self, painter: &mut Painter) {
        let (theme, colors) = (painter.theme, painter.colors);
        let (area, number) = split_rect(theme, painter.row(&self.label, get_control_width(theme)));
        painter.text(&self.value_text, number, Align::Right, colors.text);
        let track = Rect::centered(area.center(), [area.w, theme.snap(theme.metrics.text / 3.0)]);
        let fraction = ((self.value() - self.range[0]) / (self.range[1] - self.range[0])).max(0.0);
        painter.fill_rect(track, colors.field, track.h);
        painter.fill_rect(Rect { w: track.w * fraction, ..track }, colors.accent, track.h);
        let radius = theme.metrics.text * (0.4 + 0.08 * painter.glow);
        painter.draw_knob(vec2(track.x + track.w * fraction, track.center().y), radius, colors.text);
    }

    fn uses_left_and_right(&self) -> bool {
        true
    }

    fn handle(&mut self, signal: Signal, context: &mut Context<M>) -> bool {
        let theme = context.theme;
        let (track, _) = split_rect(theme, theme.control_rect(context.rect, get_control_width(theme)));
        let is_on_track = |at| track.grown(theme.metrics.text * 0.75).contains(at);
        let value_at = |at: Vec2| {
            let [start, end] = self.range;
            let value = start + (end - start) * (at.x - track.x) / track.w;
            // The range's end need not be a multiple of the step.
            if value >= end { end } else { self.snap_to_step(value, 0.0) }
        };
        let value = match signal {
            Signal::Nav(Nav::Left) => self.find_next_step(-1.0),
            Signal::Nav(Nav::Right) => self.find_next_step(1.0),
            Signal::PointerDown { at, .. } if is_on_track(at) => value_at(at),
            Signal::Drag { from, at } if is_on_track(from) => value_at(at),
            _ => return false,
        };
        self.change_value(value, context);
        true
    }
}
