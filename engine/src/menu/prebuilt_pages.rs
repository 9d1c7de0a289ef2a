//! Short ways to add the built-in items, and prebuilt pages.

use super::{
    items::{Button, Choice, Label, Slider, Toggle},
    signal::Feedback,
    tree::{Page, Request},
};
use crate::Text;
use crate::Translations;

impl<M: 'static> Page<M> {
    /// Adds a [`Label`].
    pub fn label(self, text: impl Into<Text>) -> Self {
        self.item(Label::new(text))
    }

    /// Adds a [heading](Label::heading).
    pub fn heading(self, text: impl Into<Text>) -> Self {
        self.item(Label::heading(text))
    }

    /// Adds a button that opens `page`. That keeps its values and its focus from one visit to the next.
    pub fn link(self, label: impl Into<Text>, page: Self) -> Self {
        let button = Button::from_action(label, |context| {
            context.feedback(Feedback::Accept);
            context.request(Request::OpenLink);
        });
        self.item(button).modify_last_entry(|entry| entry.linked = Some(Box::new(page)))
    }

    /// Adds a button that does what the Back key does.
    pub fn back(self, label: impl Into<Text>) -> Self {
        self.item(Button::back(label))
    }

    /// Adds a [`Toggle`].
    pub fn toggle(self, label: impl Into<Text>, on: bool, message: impl Fn(bool) -> M + 'static) -> Self {
        self.item(Toggle::new(label, on, message))
    }

    /// Adds a [`Slider`] from 0 to 1.
    pub fn slider(self, label: impl Into<Text>, value: f32, message: impl Fn(f32) -> M + 'static) -> Self {
        self.item(Slider::new(label, value, message))
    }

    /// Adds a [`Choice`].
    pub fn choice(
        self,
        label: impl Into<Text>,
        options: impl IntoIterator<Item = impl Into<Text>>,
        chosen: usize,
        message: impl Fn(usize) -> M + 'static,
    ) -> Self {
        self.item(Choice::new(label, options, chosen, message))
    }
}

impl<M: Clone + 'static> Page<M> {
    /// Adds a [`Choice`] of the languages of `translations`, which shows the current one and sends a newly chosen tag.
    /// Pass that to [`Translations::set_language`].
    pub fn language_choice(
        self,
        label: impl Into<Text>,
        translations: &Translations,
        message: impl Fn(String) -> M + 'static,
    ) -> Self {
        self.item(Choice::from_languages(label, translations, message))
    }

    /// Adds a [`Button`].
    pub fn button(self, label: impl Into<Text>, message: M) -> Self {
        self.item(Button::new(label, message))
    }

    /// A dialog that asks before something is done. `yes` sends the message and `no` has the focus; both close it.
    #[doc(alias = "confirmation_dialog")]
    pub fn confirm(
        title: impl Into<Text>,
        question: impl Into<Text>,
        [yes, no]: [impl Into<Text>; 2],
        message: M,
    ) -> Self {
        Button::new(yes, message).closing().into_confirmation(title, question, no)
    }
}
