use common::Vec2;

use crate::{Key, MouseButton, PadAxis, PadButton, PadStyle};

/// The most gamepads at once. Players are counted from 1.
pub const MAX_PLAYERS: u8 = 8;

/// The longest side of a window, in pixels.
pub(crate) const MAX_WINDOW_SIDE: u32 = 16_384;

/// Something that reached the program from outside. A player, a script and a test all speak in these.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down.
    KeyDown(Key),
    /// The system repeated a held key.
    KeyRepeat(Key),
    /// A key came up.
    KeyUp(Key),
    /// The keyboard layout puts this character on this key.
    Layout(Key, char),
    /// Finished text, typed or chosen in an input method.
    Text(String),
    /// The unfinished text of an input method changed. An empty one ends the composition.
    Compose(Composition),
    /// The system's clipboard holds this text. It comes just before the keys that paste it.
    Clipboard(String),
    /// A mouse button went down.
    MouseDown(MouseButton),
    /// A mouse button came up.
    MouseUp(MouseButton),
    /// The player moved the pointer here.
    PointerMove(Vec2),
    /// The pointer is here though nobody moved it: the window opened or changed under it.
    PointerRest(Vec2),
    /// The pointer left the window.
    PointerLeave,
    /// The wheel turned by so many notches; positive scrolls right and up.
    Wheel(Vec2),
    /// Something happened on the gamepad of this player, counted from 1.
    Pad(u8, PadEvent),
    /// The window gained or lost the keyboard.
    Focus(bool),
    /// The window is now this many pixels wide and high. A layout that follows the window needs it in a replay.
    WindowSize([u32; 2]),
    /// The system's preferred languages, as tags separated by commas. A translated game needs them in a replay.
    Locale(String),
    /// The player asked to close the window.
    CloseRequest,
}

/// Something that happened on one gamepad. Any but `Disconnect` also connects it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    /// It was plugged in.
    Connect(PadStyle),
    /// It was unplugged.
    Disconnect,
    /// A button went down. For a trigger or a stick's direction, the axis goes all the way.
    Down(PadButton),
    /// A button came up.
    Up(PadButton),
    /// An axis moved, with no dead zone taken off.
    Axis(PadAxis, f32),
}

/// The unfinished text of an input method, to be shown at the caret.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Composition {
    /// The text so far.
    pub text: String,
    /// How many characters of it lie before the input method's own caret.
    pub cursor: usize,
}

impl Event {
    /// Whether its numbers make sense, so that it can be applied, written to a script and read back.
    pub(crate) fn is_valid(&self) -> bool {
        match self {
            Self::PointerMove(v) | Self::PointerRest(v) | Self::Wheel(v) => v.x.is_finite() && v.y.is_finite(),
            Self::Pad(_, PadEvent::Axis(_, value)) if !(-1.0..=1.0).contains(value) => false,
            Self::Pad(player, _) => (1..=MAX_PLAYERS).contains(player),
            Self::WindowSize(size) => size.iter().all(|side| (1..=MAX_WINDOW_SIDE).contains(side)),
            _ => true,
        }
    }
}
