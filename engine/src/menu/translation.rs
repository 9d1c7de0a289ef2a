//! Keeps the text of open menus in the current language.

use super::{Menu, Page, Theme};
use crate::{
    Text, Translations,
    translation::{get_latest_revision, get_short_name},
};
use input::{Control, Input};

impl Theme {
    /// Takes [`words`](Self::words) and the names of controls from `translations`, now and whenever those change.
    #[must_use]
    pub fn translated(mut self, translations: &Translations) -> Self {
        self.words.apply_translations(translations);
        Self { translations: Some(translations.clone()), ..self }
    }

    /// Returns what a prompt calls `control`, in the theme's language.
    pub fn get_control_name(&self, control: impl Into<Control>, input: &Input) -> String {
        match &self.translations {
            Some(translations) => translations.get_control_name(control, input).to_string(),
            None => get_short_name(control.into(), input),
        }
    }

    /// As [`Text::refresh`], and also for a built-in word.
    pub(super) fn refresh_text(&self, text: &mut Text) -> bool {
        // Without translations, a page keeps the `Words` that it was built with.
        text.refresh()
            | text.refresh_word(|field_name| self.translations.as_ref().and(self.words.get_field(field_name)))
    }

    /// Refreshes the public `label` of an item from its `source`, unless the game has assigned another string to it.
    pub(super) fn refresh_label(&self, label: &mut String, source: &mut Option<Text>) -> bool {
        source.take_if(|source| source.as_str() != label);
        let Some(source) = source else { return false };
        let has_changed = self.refresh_text(source);
        if has_changed {
            source.as_str().clone_into(label);
        }
        has_changed
    }

    pub(super) fn get_translation_revision(&self) -> u64 {
        self.translations.as_ref().map_or(0, Translations::get_revision)
    }
}

impl<M: 'static> Page<M> {
    /// Refreshes its text and that of its linked pages, and returns whether its own changed.
    pub(super) fn refresh_texts(&mut self, theme: &Theme) -> bool {
        let mut has_changed = theme.refresh_text(&mut self.title);
        for shortcut in &mut self.shortcuts {
            has_changed |= theme.refresh_text(&mut shortcut.label);
        }
        for entry in &mut self.entries {
            has_changed |= theme.refresh_text(&mut entry.help)
                | theme.refresh_text(&mut entry.tooltip)
                | entry.item.refresh_text(theme);
            entry.linked.as_mut().map(|page| page.refresh_texts(theme));
        }
        if has_changed {
            (self.status, self.prompt_width) = (None, 0.0);
            self.invalidate_layout();
        }
        has_changed
    }
}

impl<M: 'static> Menu<M> {
    /// Costs one comparison unless some translations have changed, or `theme_mut` was called.
    pub(super) fn refresh_texts(&mut self) {
        let latest_revision = get_latest_revision();
        if self.latest_revision.replace(latest_revision) == Some(latest_revision) {
            return;
        }
        let revision = self.theme.get_translation_revision();
        let have_words_changed = self.words_revision.replace(revision) != Some(revision);
        if let Some(translations) = self.theme.translations.as_ref().filter(|_| have_words_changed) {
            self.theme.words.apply_translations(translations);
        }
        for open in &mut self.open {
            if open.page.refresh_texts(&self.theme) || have_words_changed {
                open.page.invalidate_layout();
                self.are_prompts_stale = true;
            }
        }
    }
}
