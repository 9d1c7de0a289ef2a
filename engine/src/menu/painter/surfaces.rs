//! Panels, item backgrounds, knobs, key caps and scroll bars.

use super::{Icon, Painter};
use crate::menu::{
    page_layout::inset_horizontally,
    scroll::Scroll,
    skin::{ItemState, Pose},
    theme::{Colors, Theme},
};
use common::{Color, Rect, Vec2, vec2};
use display::Align;

const SHADOW_WIDTH: f32 = 7.0;

impl Theme {
    /// Returns the width of the label in a row of `row_width`, beside a control of `control_width`.
    pub(in crate::menu) fn get_label_width(&self, row_width: f32, control_width: f32) -> f32 {
        let control = self.control_rect(Rect::new(0.0, 0.0, row_width, 1.0), control_width);
        control.x - self.metrics.inset - self.metrics.gap
    }

    /// Returns the space at each side of the label of a button of `width`.
    pub(in crate::menu) fn get_button_inset(&self, width: f32) -> f32 {
        self.snap(self.metrics.inset.min(width / 8.0))
    }
}

impl Painter<'_> {
    /// Draws [`plate`](Self::plate) and `label` at its left, and returns the rectangle for a control of width `control`
    /// at its right. [`Theme::measure_row`] gives the size that fits both.
    #[doc(alias = "draw_row")]
    pub fn row(&mut self, label: &str, control: f32) -> Rect {
        let (theme, rect) = (self.theme, self.rect);
        self.plate();
        let label_rect = Rect { x: rect.x + theme.metrics.inset, w: theme.get_label_width(rect.w, control), ..rect };
        self.text(label, label_rect, Align::Left, self.colors.text);
        theme.control_rect(rect, control)
    }

    /// Draws the item's skin, or else a background that shows its state.
    #[doc(alias = "draw_background")]
    pub fn plate(&mut self) {
        if !self.draw_skin(self.rect) {
            let Colors { item, text, accent, .. } = self.colors;
            let highlight = if self.theme.is_pixel_art { 0.0 } else { 0.1 * self.glow };
            self.draw_surface(self.rect, item.lerp(Color { a: item.a, ..text }, highlight));
            self.draw_focus_ring(self.rect);
            self.draw_state_marker(accent);
        }
    }

    pub(in crate::menu) fn draw_button(&mut self, label: &str) {
        let (theme, Colors { item, text, accent, on_accent, .. }) = (self.theme, self.colors);
        let (mut rect, mut color, is_pressed) = (self.rect, text, self.state == ItemState::Pressed);
        if !self.draw_skin(rect) {
            rect = if is_pressed { rect.grown(-1.0) } else { rect };
            color = text.lerp(on_accent, self.glow);
            let darkening = if is_pressed && !theme.is_pixel_art { 0.18 } else { 0.0 };
            self.draw_halo(rect);
            self.draw_surface(rect, item.lerp(accent, self.glow).lerp(on_accent, darkening));
            self.draw_state_marker(on_accent);
        }
        let label_rect = inset_horizontally(self.rect, theme.get_button_inset(self.rect.w));
        let label_rect = label_rect.offset([0.0, theme.snap(f32::from(is_pressed) * 0.5)]);
        self.draw_text_in_font(&theme.bold_font, theme.metrics.text, label, label_rect, Align::Center, color);
    }

    /// Draws the background of a list or of typed text.
    pub(in crate::menu) fn draw_field(&mut self, rect: Rect) {
        if !self.draw_skin(rect) {
            self.draw_inset_surface(rect);
            // A field inside a row leaves the ring to the row.
            if rect == self.rect {
                self.draw_focus_ring(rect);
            }
        }
    }

    pub(in crate::menu) fn draw_inset_surface(&mut self, rect: Rect) {
        let (Colors { field, item, .. }, radius) = (self.colors, self.theme.metrics.radius);
        if self.theme.is_pixel_art {
            self.fill_rect(rect, field, radius);
            self.stroke_rect(rect, item, radius, 1.0);
        } else {
            self.draw_surface(rect, field);
        }
    }

    pub(in crate::menu) fn draw_knob(&mut self, center: Vec2, radius: f32, color: Color) {
        if let Some(skin) = &self.theme.skins.knob {
            let rect = Rect::centered(center, skin.size().unwrap_or(Vec2::repeat(2.0 * radius)));
            return skin.draw(self.canvas, self.theme.snap_rect(rect), self.get_pose(), self.opacity);
        }
        if self.theme.is_pixel_art {
            let rect = Rect::centered(center, [2.0 * radius.floor() + 1.0; 2]);
            self.fill_rect(rect.grown(1.0), self.colors.field, 4.0);
            return self.fill_rect(rect, color, 1.0);
        }
        self.canvas.circle(center + vec2(0.0, 0.6), radius + 0.6, self.colors.shade.faded(0.6));
        self.canvas.circle(center, radius, color);
    }

    /// Draws a key, or a rounder gamepad button, with no label.
    pub(in crate::menu) fn draw_key_cap(&mut self, rect: Rect, is_gamepad: bool, fill: Color, edge: Color) {
        let radius = if is_gamepad { rect.h } else { 0.2 * rect.h };
        if self.theme.is_pixel_art {
            self.fill_rect(rect.offset([0.0, 1.0]), edge, radius);
            self.fill_rect(rect, fill, radius);
        } else {
            self.fill_rect(rect, fill, radius);
            self.stroke_rect(rect, edge, radius, 0.5);
        }
    }

    pub(in crate::menu) fn draw_scroll_bar(&mut self, scroll: &Scroll, track: Rect) {
        let Some(thumb) = scroll.get_thumb_rect(track) else { return };
        let is_hovered = self.is_pointer_in(track);
        let width = if self.theme.is_pixel_art { 2.0 } else { 3.0 } + 2.0 * f32::from(is_hovered);
        let (track, thumb) =
            (inset_horizontally(track, (track.w - width) / 2.0), inset_horizontally(thumb, (track.w - width) / 2.0));
        let track_color = if self.theme.is_pixel_art { self.colors.item } else { self.colors.border };
        self.fill_rect(track, track_color, 3.0);
        self.fill_rect(thumb, if is_hovered { self.colors.text } else { self.colors.muted }, 3.0);
    }

    /// Draws a chevron on each edge of `view` beyond which there is more content.
    pub(in crate::menu) fn draw_scroll_indicators(&mut self, scroll: &Scroll, view: Rect) {
        let (offset, em) = (scroll.offset(), self.theme.metrics.text);
        let edges = [(offset, view.y, Icon::ChevronUp), (scroll.range() - offset, view.bottom(), Icon::ChevronDown)];
        for (_, y, icon) in edges.into_iter().filter(|&(distance, ..)| distance > 0.5) {
            let center = self.theme.snap_point(vec2(view.center().x, y)) + vec2(0.5, 0.0);
            let badge = Rect::centered(center, [2.0 * em + 1.0, em]);
            self.fill_rect(badge.grown(1.0), self.colors.field, em);
            self.fill_rect(badge, self.colors.muted, em);
            self.draw_icon(icon, center, self.colors.field);
        }
    }

    pub(in crate::menu) fn draw_panel(&mut self) {
        let (rect, radius) = (self.rect, 2.0 * self.theme.metrics.radius);
        let Colors { panel, shade, border, field, muted, .. } = self.colors;
        if self.draw_skin(rect) {
            return;
        }
        if self.theme.is_pixel_art {
            self.fill_rect(rect, panel, 4.0);
            self.stroke_rect(rect, field, 4.0, 1.0);
            self.stroke_rect(rect.grown(-1.0), muted, 1.0, 1.0);
            self.stroke_rect(rect.grown(-2.0), border, 0.0, 1.0);
            return self.stroke_rect(rect.grown(-3.0), field, 0.0, 1.0);
        }
        self.canvas.rect(rect, panel).rounded(radius);
        // An outline costs a software renderer as much as a fill of its size, so it is clipped to the four edges.
        let (outer, inner) = (rect.grown(SHADOW_WIDTH), rect.grown(-radius.min(rect.size().min() / 2.0) / 2.0 - 1.0));
        let edges = [
            Rect { h: inner.y - outer.y, ..outer },
            Rect { y: inner.bottom(), h: inner.y - outer.y, ..outer },
            Rect { x: outer.x, w: inner.x - outer.x, ..inner },
            Rect { x: inner.right(), w: inner.x - outer.x, ..inner },
        ];
        for edge in edges {
            self.canvas.with_clip(edge, |canvas| {
                for width in [0.12, 0.26, 0.45, 0.7, 1.0].map(|fraction| fraction * SHADOW_WIDTH) {
                    canvas.rect(rect.grown(width / 2.0), shade.faded(0.06)).rounded(radius + width / 2.0).stroke(width);
                }
                canvas.rect(rect.grown(-0.25), border).rounded(radius).stroke(0.5);
            });
        }
    }

    pub(in crate::menu) fn draw_focus_ring(&mut self, rect: Rect) {
        self.draw_halo(rect);
        if self.glow > 0.0 {
            self.stroke_rect(rect, self.colors.accent.faded(self.glow), self.theme.metrics.radius, 1.0);
        }
    }

    /// Draws the item's skin, and returns whether it has one.
    pub(in crate::menu) fn draw_skin(&mut self, rect: Rect) -> bool {
        let (rect, pose) = (self.theme.snap_rect(rect), self.get_pose());
        self.skin.inspect(|skin| skin.draw(self.canvas, rect, pose, self.opacity)).is_some()
    }

    /// Draws an arrow for the focus and a padlock for a disabled item, so that neither depends on colour.
    pub(in crate::menu) fn draw_state_marker(&mut self, color: Color) {
        let (theme, inset) = (self.theme, self.theme.metrics.inset);
        if self.rect.w < 8.0 * inset.min(6.0) {
            return;
        }
        let center = vec2(self.rect.x + inset * 0.55, self.rect.center().y);
        if self.state == ItemState::Disabled {
            let muted =
                Color { a: self.colors.text.a.saturating_mul(2), ..theme.colors.muted.lerp(theme.colors.item, 0.25) };
            self.draw_icon(Icon::Padlock, center, if theme.is_pixel_art { self.colors.text } else { muted });
        } else if self.glow > 0.0 {
            let position = center - vec2(0.2 * inset * (1.0 - self.glow), 0.0);
            self.draw_icon(Icon::ArrowRight, position, color.faded(self.glow));
        }
    }

    fn get_pose(&self) -> Pose {
        Pose { state: self.state, age: self.age }
    }

    fn draw_surface(&mut self, rect: Rect, color: Color) {
        let radius = self.theme.metrics.radius;
        if self.theme.is_pixel_art {
            self.fill_rect(rect.offset([0.0, 1.0]), self.colors.field, radius);
            self.fill_rect(rect, color, radius);
        } else {
            self.fill_rect(rect, color, radius);
            self.stroke_rect(rect, self.colors.border.faded(0.7), radius + 0.25, 0.5);
        }
    }

    fn draw_halo(&mut self, rect: Rect) {
        if self.glow > 0.0 && !self.theme.is_pixel_art {
            self.stroke_rect(
                rect.grown(1.5),
                self.colors.accent.faded(0.22 * self.glow),
                self.theme.metrics.radius + 1.5,
                1.5,
            );
        }
    }
}
