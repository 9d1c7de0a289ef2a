use crate::Text;
use crate::menu::{
    painter::Painter,
    skin::Skin,
    theme::{Skins, Theme},
    tree::Item,
};
use common::{Vec2, vec2};
use display::{Align, TextLayout};

/// Text alone widens a page to no more than this many times its size.
const MAX_WIDTH_IN_EMS: f32 = 22.0;

/// Text that wraps to its page, and takes no focus.
#[doc(alias = "CGLabel")]
#[derive(Clone, Debug)]
pub struct Label {
    /// Its text.
    pub text: String,
    source: Option<Text>,
    align: Align,
    is_heading: bool,
}

impl Label {
    /// Centred text.
    pub fn new(text: impl Into<Text>) -> Self {
        let (text, source) = text.into().into_parts();
        Self { text, source, align: Align::Center, is_heading: false }
    }

    /// A small, bold line at the left that starts a group of items.
    pub fn heading(text: impl Into<Text>) -> Self {
        Self { align: Align::Left, is_heading: true, ..Self::new(text) }
    }

    /// Aligned this way.
    #[must_use]
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Replaces its text. Unlike an assignment to [`text`](Self::text), a message keeps following the language.
    pub fn set_text(&mut self, text: impl Into<Text>) {
        (self.text, self.source) = text.into().into_parts();
    }

    fn layout(&self, theme: &Theme, width: f32) -> TextLayout {
        let metrics = &theme.metrics;
        let (font, size) =
            if self.is_heading { (&theme.bold_font, metrics.small_text) } else { (&theme.font, metrics.text) };
        font.layout(&self.text, theme.get_paragraph_style(size, width - metrics.gap + 0.1, self.align))
    }
}

impl<M> Item<M> for Label {
    fn label(&self) -> &str {
        &self.text
    }

    fn refresh_text(&mut self, theme: &Theme) -> bool {
        theme.refresh_label(&mut self.text, &mut self.source)
    }

    fn get_message_id(&self) -> Option<&str> {
        self.source.as_ref()?.get_message_id()
    }

    fn size(&self, theme: &Theme, width: f32) -> Vec2 {
        let (size, gap) = (self.layout(theme, width).size(), theme.metrics.gap);
        vec2(
            size.x.min(MAX_WIDTH_IN_EMS * theme.metrics.text) + gap,
            size.y + if self.is_heading { gap } else { 2.0 * gap },
        )
    }

    fn draw(&self, painter: &mut Painter) {
        if painter.skin.is_some() {
            painter.plate();
        }
        let (rect, fraction, gap) = (painter.rect, self.align.fraction(), painter.theme.metrics.gap);
        let (vertical_anchor, color) =
            if self.is_heading { (1.0, painter.colors.muted) } else { (0.5, painter.colors.text) };
        let at = vec2(rect.x + gap / 2.0 + (rect.w - gap) * fraction, rect.y + rect.h * vertical_anchor);
        painter.draw_text_layout(&self.layout(painter.theme, rect.w), at, [fraction, vertical_anchor], color);
    }

    fn is_focusable(&self) -> bool {
        false
    }

    fn skin<'a>(&self, _: &'a Skins) -> Option<&'a Skin> {
        None
    }
}
