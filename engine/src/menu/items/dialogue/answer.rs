use crate::menu::{
    items::Button,
    page_layout::inset_horizontally,
    painter::Painter,
    signal::Signal,
    skin::Skin,
    theme::{Skins, Theme},
    tree::{Context, Item},
};
use common::{Vec2, vec2};
use display::Align;

/// A button that is drawn as a line of text, which wraps.
pub(super) struct Answer<M>(pub Button<M>);

impl<M: 'static> Item<M> for Answer<M> {
    fn label(&self) -> &str {
        &self.0.label
    }

    fn refresh_text(&mut self, theme: &Theme) -> bool {
        self.0.refresh_text(theme)
    }

    fn get_message_id(&self) -> Option<&str> {
        self.0.get_message_id()
    }

    fn size(&self, theme: &Theme, width: f32) -> Vec2 {
        let metrics = &theme.metrics;
        vec2(
            0.0,
            metrics.list_row
                + theme.measure_extra_lines(&theme.font, metrics.text, self.label(), width - 2.0 * metrics.inset),
        )
    }

    fn draw(&self, painter: &mut Painter) {
        let (colors, metrics, rect) = (painter.colors, painter.theme.metrics, painter.rect);
        if !painter.draw_skin(rect) {
            painter.fill_rect(rect, colors.item.lerp(colors.accent, painter.glow), metrics.radius);
            painter.draw_state_marker(colors.on_accent);
        }
        let color = if painter.skin.is_some() { colors.text } else { colors.text.lerp(colors.on_accent, painter.glow) };
        painter.text(self.label(), inset_horizontally(rect, metrics.inset), Align::Left, color);
    }

    fn handle(&mut self, signal: Signal, context: &mut Context<M>) -> bool {
        self.0.handle(signal, context)
    }

    fn skin<'a>(&self, _: &'a Skins) -> Option<&'a Skin> {
        None
    }
}
