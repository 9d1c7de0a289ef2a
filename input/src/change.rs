use common::Vec2;

use crate::{Control, Device, Key};

/// One thing that happened in a tick. [`Input::changes`](crate::Input::changes) lists them in order, which text
/// entry and clicks need: polling cannot tell "a, Backspace" from "Backspace, a".
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// A control went down. Keys that an input method is using are left out.
    Pressed(Press),
    /// The system repeated a held key, at the player's own rate.
    Repeated(Press),
    /// The player let go of a control.
    Released(Control),
    /// A control counts as let go because the window lost focus or the pad was unplugged. Nothing should fire.
    Cancelled(Control),
    /// The player moved the pointer here.
    PointerMoved(Vec2),
    /// Text was typed.
    Text(String),
    /// The keys for pasting were pressed, and the clipboard held this.
    Paste(String),
}

/// A control going down, with what else was true at that moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Press {
    /// What was pressed.
    pub control: Control,
    /// On what.
    pub device: Device,
    /// The modifier keys that were held.
    pub modifiers: Modifiers,
    /// The character on the key in the player's layout, without Shift.
    pub letter: Option<char>,
    /// Where the pointer was.
    pub pointer: Option<Vec2>,
    /// 2 for the second press of a double click, 3 for a triple one, and 1 otherwise.
    pub clicks: u32,
}

impl Press {
    /// The lower-case letter of a shortcut: `'z'` for Ctrl+Z or Command+Z, wherever the layout has its Z.
    /// On a layout without Latin letters it is the US letter of that key.
    pub fn shortcut(&self) -> Option<char> {
        let Control::Key(key) = self.control else { return None };
        // Windows reports AltGr, which types characters, as Ctrl and Alt.
        let chord = (self.modifiers.ctrl || self.modifiers.gui) && !self.modifiers.alt;
        self.letter.filter(char::is_ascii).or(key.us_letter()).filter(|_| chord)
    }

    pub(crate) fn pastes(&self) -> bool {
        let is = |key| self.control == Control::Key(key);
        self.shortcut() == Some('v') || is(Key::Paste) || (is(Key::Insert) && self.modifiers.shift)
    }
}

/// Which modifier keys are held, on either side of the keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Shift.
    pub shift: bool,
    /// Control.
    pub ctrl: bool,
    /// Alt, or Option.
    pub alt: bool,
    /// The Windows or Command key.
    pub gui: bool,
}
