//! Fits text into a rectangle.

use super::Painter;
use crate::menu::theme::Theme;
use common::{Color, Rect, Vec2, vec2};
use display::{Align, Font, TextLayout};

/// How long overflowing content rests at each end, in seconds, and its speed in ems a second.
const MARQUEE_PAUSE: f32 = 1.0;
const MARQUEE_SPEED: f32 = 4.0;

impl Theme {
    /// Returns the factor to which text may shrink before it wraps.
    pub(in crate::menu) fn get_min_text_shrink(&self) -> f32 {
        if self.is_pixel_art { 1.0 } else { 0.75 }
    }

    /// Returns the height that [`Painter::text`] needs beyond one line, to show all of `text` in `width`.
    pub(in crate::menu) fn measure_extra_lines(&self, font: &Font, size: f32, text: &str, width: f32) -> f32 {
        let style = self.get_text_style(size, None, Align::Left);
        let line_size = font.layout(text, style).size();
        let size_in_box = match line_size.x * self.get_min_text_shrink() <= width + 0.01 {
            true => line_size,
            false => font.layout(text, self.get_text_style(size, Some(width), Align::Left)).size(),
        };
        size_in_box.y - size * style.line_height
    }
}

impl Painter<'_> {
    /// Draws `text` centred vertically in `rect`. Text that is too wide shrinks a little, or wraps if `rect` is tall
    /// enough. Otherwise it ends in an ellipsis, and scrolls while the item has the focus.
    #[doc(alias = "draw_text")]
    pub fn text(&mut self, text: &str, rect: Rect, align: Align, color: Color) {
        self.draw_text_in_font(&self.theme.font, self.theme.metrics.text, text, rect, align, color);
    }

    /// Draws `layout` with the point `anchor`, a fraction of its size, at `position`.
    pub fn draw_text_layout(&mut self, layout: &TextLayout, position: Vec2, anchor: [f32; 2], color: Color) {
        let origin = self.theme.snap_point(position - layout.size().component_mul(&Vec2::from(anchor)));
        self.canvas.text_layout(layout, origin).color(color);
    }

    pub(in crate::menu) fn draw_text_in_font(
        &mut self,
        font: &Font,
        size: f32,
        text: &str,
        rect: Rect,
        align: Align,
        color: Color,
    ) {
        let (theme, fraction) = (self.theme, align.fraction());
        let create_layout = |text, size, wrap| font.layout(text, theme.get_text_style(size, wrap, align));
        let (position, anchor) = (vec2(rect.x + rect.w * fraction, rect.center().y), [fraction, 0.5]);
        let (line, min_shrink) = (create_layout(text, size, None), theme.get_min_text_shrink());
        let shrink = ((rect.w + 0.01) / line.size().x).min(1.0);
        if shrink >= min_shrink {
            // Few sizes mean few sets of glyphs.
            let line =
                if shrink < 1.0 { create_layout(text, size * (shrink * 16.0).floor() / 16.0, None) } else { line };
            return self.draw_text_layout(&line, position, anchor, color);
        }
        let wrapped = (rect.h >= 2.0 * size).then(|| create_layout(text, size, Some(rect.w)));
        if let Some(wrapped) = wrapped.filter(|wrapped| wrapped.size().y <= rect.h + 0.01) {
            return self.draw_text_layout(&wrapped, position, anchor, color);
        }
        let (size, start) = (size * min_shrink, vec2(rect.x, position.y));
        let line = create_layout(text, size, None);
        if self.is_focused() {
            return self.draw_marquee(rect, line.size().x, |painter, x| {
                painter.draw_text_layout(&line, vec2(x, start.y), [0.0, 0.5], color);
            });
        }
        let prefix = text.get(..line.offset_at([rect.w - 1.5 * size, 0.0])).unwrap_or_default();
        let prefix = create_layout(prefix, size, None);
        self.draw_text_layout(&prefix, start, [0.0, 0.5], color);
        self.draw_text_layout(&create_layout("…", size, None), start + vec2(prefix.size().x, 0.0), [0.0, 0.5], color);
    }

    /// Calls `draw` with the left edge of content that is wider than `rect`. It moves back and forth while the item has
    /// the focus.
    pub(in crate::menu) fn draw_marquee(
        &mut self,
        rect: Rect,
        content_width: f32,
        draw: impl FnOnce(&mut Painter, f32),
    ) {
        let (overflow, speed) = (content_width - rect.w, MARQUEE_SPEED * self.theme.metrics.text);
        let half_period = overflow / speed + MARQUEE_PAUSE;
        let time = if self.is_focused() { self.age.as_secs_f32() % (2.0 * half_period) } else { 0.0 };
        let distance = ((time % half_period - MARQUEE_PAUSE) * speed).max(0.0);
        let x = rect.x - if time < half_period { distance } else { overflow - distance };
        let clip = Rect { y: rect.y - rect.h, h: 3.0 * rect.h, ..rect };
        self.with_clip(clip, |painter| draw(painter, x));
    }
}
