use super::label::Label;
use crate::Text;
use crate::menu::{
    painter::Painter,
    signal::{Feedback, Nav, Signal},
    skin::Skin,
    theme::{Skins, Theme},
    tree::{Action, Context, Item, Page, Request},
};
use common::{Vec2, vec2};

/// Sends a message when it is released while it still has the pointer or the focus.
#[doc(alias = "CGButton")]
pub struct Button<M> {
    /// Its text.
    pub label: String,
    source: Option<Text>,
    action: Action<M>,
    closes: bool,
}

impl<M: 'static> Button<M> {
    /// A button that sends this message.
    pub fn new(label: impl Into<Text>, message: M) -> Self
    where
        M: Clone,
    {
        Self::from_action(label, move |context| {
            context.feedback(Feedback::Accept);
            context.send(message.clone());
        })
    }

    /// It also closes its page, as the answers of a dialog do.
    #[must_use]
    pub fn closing(self) -> Self {
        Self { closes: true, ..self }
    }

    pub(in crate::menu) fn from_action(label: impl Into<Text>, action: impl Fn(&mut Context<M>) + 'static) -> Self {
        let (label, source) = label.into().into_parts();
        Self { label, source, action: Box::new(action), closes: false }
    }

    pub(in crate::menu) fn back(label: impl Into<Text>) -> Self {
        Self::from_action(label, |context| context.request(Request::Back))
    }

    /// A dialog in which this button is the answer "yes".
    pub(in crate::menu) fn into_confirmation(
        self,
        title: impl Into<Text>,
        question: impl Into<Text>,
        no: impl Into<Text>,
    ) -> Page<M> {
        Page::dialog(title).item(Label::new(question)).row(|row| row.item(self).item(Self::back(no)).focused())
    }
}

impl<M: 'static> Item<M> for Button<M> {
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
        let text = theme.bold_font.layout(&self.label, theme.metrics.text).size().x;
        let label_width = width - 2.0 * theme.get_button_inset(width);
        let size = vec2(text + 2.5 * theme.metrics.inset, theme.metrics.row);
        theme.fit_label(size, &theme.bold_font, &self.label, label_width, width)
    }

    fn draw(&self, painter: &mut Painter) {
        painter.draw_button(&self.label);
    }

    fn handle(&mut self, signal: Signal, context: &mut Context<M>) -> bool {
        let fires = matches!(signal, Signal::Nav(Nav::Accept));
        if fires {
            if self.closes {
                context.close();
            }
            (self.action)(context);
        }
        fires
    }

    fn skin<'a>(&self, skins: &'a Skins) -> Option<&'a Skin> {
        skins.button.as_ref()
    }
}
