//! The text that menus show by themselves.

use crate::{Translations, translation::Argument};

macro_rules! define_words {
    ($($(#[$doc:meta])* $field:ident $english:literal,)*) => {
        /// The text that menus show by themselves. The default is English.
        ///
        /// Set the fields, or let [`Theme::translated`](super::Theme::translated) take them from messages:
        /// `press_key` is the message `menu-press-key`.
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[doc(alias = "Strings")]
        pub struct Words {
            $(#[doc = concat!("\"", $english, "\"")] #[doc = ""] $(#[$doc])* pub $field: String,)*
            /// The layouts of the on-screen keyboard, each of up to 40 characters in rows of ten. The default has Latin
            /// letters, symbols, accented letters and Cyrillic.
            pub keyboards: Vec<String>,
        }

        impl Default for Words {
            fn default() -> Self {
                Self { $($field: $english.into(),)* keyboards: KEYBOARD_LAYOUTS.map(Into::into).into() }
            }
        }

        impl Words {
            pub(super) fn get_field(&self, field_name: &str) -> Option<&str> {
                match field_name {
                    $(stringify!($field) => Some(&self.$field),)*
                    _ => None,
                }
            }

            /// Replaces each field for which any language has a message. The others keep their values.
            pub(super) fn apply_translations(&mut self, translations: &Translations) {
                $(if let Some(string) = translate_field(translations, stringify!($field), $english) {
                    self.$field = string;
                })*
                if let Some(layouts) = translate_field(translations, "keyboards", &KEYBOARD_LAYOUTS.join("\n")) {
                    self.keyboards = layouts.lines().map(Into::into).collect();
                }
            }
        }
    };
}

/// Returns a field of a [`Words`] as a `Text` that follows the language, with an optional value for `{name}`.
macro_rules! word {
    ($words:expr, $field:ident) => {
        word!($words, $field, "")
    };
    ($words:expr, $field:ident, $name:expr) => {
        $crate::Text::from_word(&$words.$field, stringify!($field), $name)
    };
}

pub(super) use word;

/// Returns `None` if no language has the field's message. Variables become the placeholders that `Words` uses.
fn translate_field(translations: &Translations, field_name: &str, english: &str) -> Option<String> {
    let id = format!("menu-{}", field_name.replace('_', "-"));
    let placeholders = [("name", "{name}"), ("control", "{control}"), ("action", "{action}")];
    match translations.find_message(&id, &placeholders.map(|(name, placeholder)| (name, Argument::from(placeholder)))) {
        Some(text) => Some(text.to_string()),
        None => translations.is_defined_in_any_language(&id).then(|| english.into()),
    }
}

const KEYBOARD_LAYOUTS: [&str; 4] = [
    "1234567890qwertyuiopasdfghjkl'zxcvbnm,.-",
    "!?@#$%&*()+=/\\:;\"_<>[]{}|~^`¡¿€£¥°§«»★♥♪",
    "àáâãäåæçčðèéêëěìíîïłñňòóôõöøœřšßùúûüýþžż",
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґўђј",
];

define_words! {
    on "On",
    off "Off",
    select "Select",
    back "Back",
    cancel "Cancel",
    shift "Shift",
    /// Switches the on-screen keyboard to its next layout.
    more "More",
    space "Space",
    delete "Delete",
    done "Done",
    keyboard "Keyboard",
    gamepad "Gamepad",
    press_key "Press a key or mouse button",
    press_button "Press a gamepad button",
    rebind_help "Select a control to change it",
    /// `{control}` and `{action}` are substituted.
    taken "{control} was taken from {action}",
    /// `{control}` and `{action}` are substituted.
    shared "{control} also works {action}",
    /// `{control}` is substituted.
    reserved "{control} is reserved. Press another",
    profiles "Profiles",
    /// `{name}` is substituted.
    playing "{name} (playing)",
    use_profile "Use",
    new_name "New name",
    create "Create",
    /// `{name}` is substituted.
    name_exists "There is already a profile named {name}",
    delete_question "Delete this profile?",
    /// `{name}` is substituted.
    delete_warning "All that {name} has earned will be lost.",
    reset "Reset",
    reset_question "Put all controls back to their defaults?",
    /// The prompt that picks up a stack in an inventory.
    pick_up "Move",
    /// The prompt that puts it down.
    put_down "Place",
    /// The prompt that uses it.
    use_item "Use",
}
