//! What a game asks of the devices. Requests are data too: whoever owns the window carries them out.

use std::mem;

use common::Rect;

use super::Input;
use crate::Rumble;

impl Input {
    /// Asks for typed text, with an input method's candidates shown at `caret`. Call it in every tick that wants text:
    /// in the others text input is off, so that an input method does not swallow the game's keys.
    #[doc(alias = "SDL_StartTextInput", alias = "SDL_SetTextInputRect")]
    pub fn want_text(&mut self, caret: Rect) {
        self.text_area = Some(caret);
    }

    /// Where this tick wants text, if it does.
    pub fn text_wanted(&self) -> Option<Rect> {
        self.text_area
    }

    /// Puts text on the clipboard. It comes back as [`Change::Paste`](crate::Change::Paste), also with no window.
    pub fn copy(&mut self, text: impl Into<String>) {
        self.clipboard = text.into();
        self.copied = true;
    }

    /// The text that was copied since the last call, for the system's clipboard.
    pub fn take_copied(&mut self) -> Option<&str> {
        mem::take(&mut self.copied).then_some(&self.clipboard)
    }

    /// Shakes a player's gamepad, if there is one, in place of any earlier rumble.
    pub fn rumble(&mut self, player: u8, rumble: Rumble) {
        if self.pad(player).is_some() {
            self.pads[usize::from(player - 1)].rumble = Some(rumble);
        }
    }

    /// The rumble that was asked of a player's gamepad since the last call.
    pub fn take_rumble(&mut self, player: u8) -> Option<Rumble> {
        self.pads.get_mut(usize::from(player.checked_sub(1)?))?.rumble.take()
    }
}
