//! Draws an inventory's slots and its held stack.

use super::{Gesture, Inventory, ItemStack, geometry::GridGeometry};
use crate::menu::painter::Painter;
use common::{Rect, vec2};
use display::Align;

impl<M> Inventory<M> {
    pub(super) fn draw_slots(&self, painter: &mut Painter) {
        let (theme, colors, radius) = (painter.theme, painter.colors, painter.theme.metrics.radius);
        let geometry = GridGeometry::new(self, theme, painter.rect, self.scroll.get_visual_offset());
        painter.draw_scroll_bar(&self.scroll, geometry.scroll_bar);
        painter.with_clip(geometry.area.grown(if theme.is_pixel_art { 1.0 } else { 1.5 }), |painter| {
            for index in geometry.get_visible_range() {
                let rect = theme.snap_rect(geometry.get_slot_rect(index));
                let (is_selected, is_held) =
                    (index == self.selected_index && painter.is_focused(), self.get_held_index() == Some(index));
                if !painter.draw_skin(rect) {
                    painter.draw_inset_surface(rect);
                }
                if is_selected {
                    painter.fill_rect(rect, colors.item, radius);
                    painter.draw_focus_ring(rect);
                    painter.stroke_rect(
                        rect.grown(if theme.is_pixel_art { 1.0 } else { 0.5 }),
                        colors.accent,
                        radius.max(4.0),
                        1.0,
                    );
                }
                match self.get_stack(index) {
                    Some(_) if is_held => painter.stroke_rect(rect.grown(-0.25 * rect.w), colors.muted, radius, 1.0),
                    Some(stack) => draw_stack(painter, stack, rect),
                    None => {}
                }
            }
        });
    }

    /// Draws a dragged stack under the pointer, and a carried one raised above the selected slot.
    pub(super) fn draw_held_stack(&self, painter: &mut Painter) {
        let Some(stack) = self.get_held_index().and_then(|index| self.get_stack(index)) else { return };
        let (theme, colors) = (painter.theme, painter.colors);
        let geometry = GridGeometry::new(self, theme, painter.rect, self.scroll.get_visual_offset());
        let center = match self.gesture {
            Some(Gesture::Drag { pointer, .. }) => pointer,
            _ => geometry.get_slot_rect(self.selected_index).center() + vec2(0.35, -0.45) * geometry.slot_size,
        };
        let rect = theme.snap_rect(Rect::centered(center, [geometry.slot_size; 2]));
        painter.fill_rect(rect.grown(1.0).offset([0.0, 1.0]), colors.field, theme.metrics.radius + 1.0);
        painter.fill_rect(rect, common::Color { a: u8::MAX, ..colors.item }, theme.metrics.radius);
        painter.stroke_rect(rect, colors.text, theme.metrics.radius, 1.0);
        draw_stack(painter, stack, rect);
    }
}

fn draw_stack(painter: &mut Painter, stack: &ItemStack, rect: Rect) {
    let (theme, colors) = (painter.theme, painter.colors);
    painter.draw_texture(&stack.icon, rect.grown(if theme.is_pixel_art { -1.0 } else { -rect.w / 9.0 }));
    if !stack.count_text.is_empty() {
        let (font, margin) =
            if theme.is_pixel_art { (&theme.font, vec2(1.0, -1.0)) } else { (&theme.bold_font, vec2(3.0, 1.0)) };
        let layout = font.layout(&stack.count_text, theme.get_text_style(theme.metrics.small_text, None, Align::Left));
        let origin = theme.snap_point(rect.max() - margin - layout.size());
        painter.canvas.text_layout(&layout, origin).color(colors.text).outline(1.0, colors.field);
    }
}
