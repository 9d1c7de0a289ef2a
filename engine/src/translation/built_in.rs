//! The engine's own messages outside menus. `engine/messages.ftl` lists their ids.

use super::{Argument, Text, Translations};
use input::{Control, Input, Key};

impl Translations {
    /// Returns what a prompt calls `control`: its English name, such as `Left Shift`, unless there is a message for
    /// that, such as `key-left-shift`, `mouse-right` or `pad-cross`.
    pub fn get_control_name(&self, control: impl Into<Control>, input: &Input) -> Text {
        let control = control.into();
        let name = get_short_name(control, input);
        let prefix = match control {
            Control::Key(_) => "key",
            Control::Mouse(_) => "mouse",
            Control::Pad(_) => "pad",
        };
        let id = format!("{prefix}-{}", name.trim_start_matches("Mouse ").to_lowercase().replace(' ', "-"));
        self.find_message(&id, &[]).unwrap_or_else(|| name.into())
    }

    /// Returns `error` as a notice for the player. Without a message for it, that is its English text.
    #[cfg(feature = "save")]
    pub fn describe_save_error(&self, error: &crate::SaveError) -> Text {
        use crate::SaveError::*;
        let (id, file, kept, cause) = match error {
            Locked { folder } => ("save-locked", Some(folder), None, String::new()),
            Unwritable { file, cause } => ("save-unwritable", Some(file), None, cause.to_string()),
            Unreadable { file, cause } => ("save-unreadable", Some(file), None, cause.to_string()),
            Newer { file, .. } => ("save-newer", Some(file), None, String::new()),
            Restored { file, kept: None, cause } => ("save-restored", Some(file), None, cause.clone()),
            Restored { file, kept, cause } => ("save-restored-and-kept", Some(file), kept.as_ref(), cause.clone()),
            Repaired { file, kept, cause } => ("save-repaired", Some(file), Some(kept), cause.clone()),
            Lost { kept, cause } => ("save-lost", None, Some(kept), cause.clone()),
            Unsupported { name, cause } => ("save-unsupported", Some(&name.into()), None, cause.clone()),
            NoHome => ("save-no-home", None, None, String::new()),
        };
        let [file, kept] = [file, kept].map(|path| path.map(|path| path.display().to_string()).unwrap_or_default());
        let arguments = [("file", file.into()), ("kept", kept.into()), ("cause", cause.into())];
        self.find_message(id, &arguments).unwrap_or_else(|| error.to_string().into())
    }

    /// As `format_message`, for a message that a game need not define.
    pub(crate) fn find_message(&self, id: &str, arguments: &[(&str, Argument)]) -> Option<Text> {
        self.has_message(id).then(|| self.format_message(id, arguments))
    }
}

/// Returns the English label of a key or button, which for Return and Escape is not SDL's name.
pub(crate) fn get_short_name(control: Control, input: &Input) -> String {
    match control {
        Control::Key(Key::Return) => "Enter".into(),
        Control::Key(Key::Escape) => "Esc".into(),
        other => input.name(other),
    }
}
