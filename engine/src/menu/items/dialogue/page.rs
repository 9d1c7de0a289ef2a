//! The page around a [`Dialogue`], which is its first entry.

use super::{Dialogue, Progress, answer::Answer};
use crate::{
    Text,
    menu::{items::Button, tree::Page},
};
use std::any::Any;

impl<M: 'static> Page<M> {
    /// A dialogue box at the bottom of the view. The items that you add, such as [`answer`](Self::answer)s, appear once
    /// the last speech is complete. Back does nothing, unless the page has [`on_back`](Self::on_back).
    pub fn dialogue(dialogue: Dialogue<M>) -> Self {
        Self::new("").anchor([0.5, 1.0]).without_prompts().item(dialogue)
    }

    /// Adds an answer to a [`dialogue`](Self::dialogue). It sends `message`, and closes the page unless that is the
    /// first.
    pub fn answer(self, label: impl Into<Text>, message: M) -> Self
    where
        M: Clone,
    {
        self.item(Answer(Button::new(label, message).closing()))
    }

    pub(in crate::menu) fn is_dialogue(&self) -> bool {
        self.entries.first().is_some_and(|entry| (&*entry.item as &dyn Any).is::<Dialogue<M>>())
    }

    /// If it is a dialogue, returns to the first speech and conceals the answers.
    pub(in crate::menu) fn restart_dialogue(&mut self) {
        let Some((first, answers)) = self.entries.split_first_mut() else { return };
        let Some(dialogue) = (&mut *first.item as &mut dyn Any).downcast_mut::<Dialogue<M>>() else { return };
        dialogue.progress = Progress::default();
        dialogue.has_answers = answers.iter().any(|entry| entry.visible && entry.enabled && entry.item.is_focusable());
        answers.iter_mut().for_each(|entry| entry.is_concealed = true);
        self.focus = Some(0);
    }

    pub(in crate::menu) fn show_answers(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.is_concealed = false);
        self.focus = None;
        self.repair_focus();
        self.invalidate_layout();
    }
}
