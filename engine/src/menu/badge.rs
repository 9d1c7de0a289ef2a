use super::{painter::Painter, theme::Theme};
use common::{Rect, Vec2, vec2};
use display::{Align, Canvas};

impl Theme {
    /// Draws `text` on a rounded background, which is legible over any scenery, and returns that rectangle. `size` is
    /// in the canvas's units, before the text scale. `anchor` is the point of the rectangle that lies at `at`, as
    /// fractions: `[1.0, 0.0]` is its top right corner.
    pub fn draw_badge(&self, canvas: &mut Canvas, text: &str, size: f32, at: Vec2, anchor: [f32; 2]) -> Rect {
        let (mut size, wrap) = (size * self.text_scale, Some(canvas.size().x * 0.7));
        if self.is_pixel_art {
            size = self.metrics.text * self.snap_scale(size / self.metrics.text);
        }
        let layout = self.font.layout(text, self.get_text_style(size, wrap, Align::Center));
        let badge_size = self.snap_point(layout.size() + vec2(1.3, 0.5) * size);
        let rect = self.snap_rect(Rect::at(at - badge_size.component_mul(&Vec2::from(anchor)), badge_size));
        let mut painter = Painter::new(canvas, self, rect, 1.0);
        painter.fill_rect(rect, self.colors.panel.faded(if self.is_pixel_art { 1.0 } else { 0.88 }), 0.875 * size);
        if self.is_pixel_art {
            painter.stroke_rect(rect, self.colors.border, 0.875 * size, 1.0);
        }
        painter.draw_text_layout(&layout, rect.center(), [0.5, 0.5], self.colors.text);
        rect
    }
}
