use crate::{
    menu::{
        painter::Painter,
        prompts::may_rename_controls,
        theme::Theme,
        tree::{Context, Request},
    },
    translation::get_short_name,
};
use common::Rect;
use display::Align;
use input::{Control, Input};
use std::mem;

/// Controls, drawn as key caps with the names that the player's layout, gamepad and language give them.
pub(super) struct KeyCaps {
    controls: Vec<Control>,
    names: Vec<String>,
    /// The tick of the last update. After a gap, the layout or the gamepad may have changed.
    tick: Option<u64>,
    translation_revision: u64,
}

impl KeyCaps {
    pub fn new(controls: Vec<Control>) -> Self {
        let input = Input::new();
        let names = controls.iter().map(|&control| get_short_name(control, &input)).collect();
        Self { names, controls, tick: None, translation_revision: 0 }
    }

    pub fn update<M>(&mut self, context: &mut Context<M>) {
        let (theme, input) = (context.theme, context.input);
        let revision = theme.get_translation_revision();
        let has_language_changed = mem::replace(&mut self.translation_revision, revision) != revision;
        let has_missed_ticks = self.tick.replace(input.ticks()).is_none_or(|last| last + 1 != input.ticks());
        if has_language_changed || has_missed_ticks || may_rename_controls(input) {
            let names = self.controls.iter().map(|&control| theme.get_control_name(control, input)).collect();
            if mem::replace(&mut self.names, names) != self.names {
                context.request(Request::InvalidateLayout);
            }
        }
    }

    pub fn measure_width(&self, theme: &Theme) -> f32 {
        self.names.iter().map(|name| measure_cap(theme, name) + theme.metrics.gap).sum::<f32>() - theme.metrics.gap
    }

    /// Caps that do not fit in `area` shrink a little, and then scroll while the item has the focus.
    pub fn draw(&self, painter: &mut Painter, area: Rect, align: Align) {
        let (theme, colors, total_width) = (painter.theme, painter.colors, self.measure_width(painter.theme));
        if self.names.is_empty() {
            return painter.text("—", area, align, colors.muted);
        }
        let shrink = (area.w / total_width).min(1.0).max(theme.get_min_text_shrink());
        let (size, width) = (theme.metrics.small_text, total_width * shrink);
        let height = if theme.is_pixel_art { 1.4 * size } else { 1.7 * size };
        let draw_caps = |painter: &mut Painter, mut x: f32| {
            for (name, control) in self.names.iter().zip(&self.controls) {
                let cap =
                    Rect::new(x, area.center().y - height / 2.0, measure_cap(theme, name) * shrink, theme.snap(height));
                let cap = theme.snap_rect(cap);
                painter.draw_key_cap(cap, control.is_pad(), colors.field, painter.dim_color(colors.muted, 0.5));
                let text_size = size * (shrink * 16.0).floor() / 16.0;
                painter.draw_text_in_font(&theme.font, text_size, name, cap, Align::Center, colors.text);
                x += cap.w + theme.metrics.gap * shrink;
            }
        };
        if width <= area.w + 0.01 {
            draw_caps(painter, area.x + (area.w - width) * align.fraction());
        } else {
            painter.draw_marquee(area, width, draw_caps);
        }
    }
}

fn measure_cap(theme: &Theme, name: &str) -> f32 {
    let size = theme.metrics.small_text;
    let padding = if theme.is_pixel_art { 0.75 * size } else { size };
    (theme.font.layout(name, size).size().x + padding).max(theme.snap(1.7 * padding))
}
