//! The things that a player can press.

use std::fmt;
use std::str::FromStr;

use crate::text::first_word;
use crate::{Error, Key};

/// An enum whose variants are written and read by their own names.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident, $kind:literal { $($(#[$variant_doc:meta])* $variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $name {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            const NAMES: &[&str] = &[$(stringify!($variant)),*];
        }

        /// The name in scripts and saved bindings.
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(Self::NAMES[*self as usize])
            }
        }

        /// From the variant's name, in any case.
        impl FromStr for $name {
            type Err = Error;

            fn from_str(name: &str) -> Result<Self, Error> {
                let index = Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
                let unknown = || Error::unknown($kind, name, format!("use one of {}", Self::NAMES.join(", ")));
                index.map(|index| Self::ALL[index]).ok_or_else(unknown)
            }
        }
    };
}

named! {
    /// A button of the mouse. A turn of the wheel is a press and a release in one tick, so it can be bound too.
    MouseButton, "mouse button" {
        /// The main button.
        Left,
        /// The wheel, pressed.
        Middle,
        /// The second button.
        Right,
        /// The first side button.
        Back,
        /// The second side button.
        Forward,
        /// The wheel, turned to scroll up.
        WheelUp,
        /// The wheel, turned to scroll down.
        WheelDown,
    }
}

named! {
    /// A button of a gamepad, named as on an Xbox pad.
    ///
    /// Triggers and the directions of the sticks count as buttons: they are pressed from half way, and released only
    /// well short of that, so a wobbling stick is one press.
    PadButton, "pad button" {
        /// The confirming face button: Cross on a PlayStation pad.
        A,
        /// The cancelling face button: Circle.
        B,
        /// Square.
        X,
        /// Triangle.
        Y,
        /// Back, View, Share or Minus.
        Back,
        /// The logo.
        Guide,
        /// Start, Menu, Options or Plus.
        Start,
        /// The left stick, pressed in.
        LeftStick,
        /// The right stick, pressed in.
        RightStick,
        /// The left bumper.
        LeftShoulder,
        /// The right bumper.
        RightShoulder,
        /// Up on the directional pad.
        Up,
        /// Down on the directional pad.
        Down,
        /// Left on the directional pad.
        Left,
        /// Right on the directional pad.
        Right,
        /// Share, Capture or Microphone.
        Misc,
        /// The first paddle on the back.
        Paddle1,
        /// The second paddle.
        Paddle2,
        /// The third paddle.
        Paddle3,
        /// The fourth paddle.
        Paddle4,
        /// The touchpad, pressed.
        Touchpad,
        /// The left trigger.
        LeftTrigger,
        /// The right trigger.
        RightTrigger,
        /// The left stick, pushed up.
        LeftStickUp,
        /// The left stick, pushed down.
        LeftStickDown,
        /// The left stick, pushed left.
        LeftStickLeft,
        /// The left stick, pushed right.
        LeftStickRight,
        /// The right stick, pushed up.
        RightStickUp,
        /// The right stick, pushed down.
        RightStickDown,
        /// The right stick, pushed left.
        RightStickLeft,
        /// The right stick, pushed right.
        RightStickRight,
    }
}

named! {
    /// An axis of a gamepad. Sticks run from -1 (left, up) to 1, and triggers from 0 to 1.
    PadAxis, "pad axis" {
        /// The left stick, across.
        LeftX,
        /// The left stick, down.
        LeftY,
        /// The right stick, across.
        RightX,
        /// The right stick, down.
        RightY,
        /// The left trigger.
        LeftTrigger,
        /// The right trigger.
        RightTrigger,
    }
}

named! {
    /// Whose labels a gamepad's buttons carry.
    PadStyle, "pad style" {
        /// A, B, LB, RT. Pads of unknown makers count as these.
        Xbox,
        /// Cross, Circle, L1, R2.
        PlayStation,
        /// A, B, L, ZR.
        Nintendo,
    }
}

impl PadStyle {
    /// Returns the style of the gamepads of the maker with this USB vendor id.
    pub fn from_usb_vendor(vendor_id: u16) -> Self {
        match vendor_id {
            0x054c => Self::PlayStation,
            0x057e => Self::Nintendo,
            _ => Self::Xbox,
        }
    }
}

impl PadButton {
    /// The axis that works this button, and the sign of the way it is pushed.
    pub(crate) fn axis(self) -> Option<(PadAxis, f32)> {
        Some(match self {
            Self::LeftTrigger => (PadAxis::LeftTrigger, 1.0),
            Self::RightTrigger => (PadAxis::RightTrigger, 1.0),
            Self::LeftStickUp => (PadAxis::LeftY, -1.0),
            Self::LeftStickDown => (PadAxis::LeftY, 1.0),
            Self::LeftStickLeft => (PadAxis::LeftX, -1.0),
            Self::LeftStickRight => (PadAxis::LeftX, 1.0),
            Self::RightStickUp => (PadAxis::RightY, -1.0),
            Self::RightStickDown => (PadAxis::RightY, 1.0),
            Self::RightStickLeft => (PadAxis::RightX, -1.0),
            Self::RightStickRight => (PadAxis::RightX, 1.0),
            _ => return None,
        })
    }

    /// What a prompt calls the button on a pad of this style.
    pub fn label(self, style: PadStyle) -> &'static str {
        let by_style = |labels: [&'static str; 3]| labels[style as usize];
        match self {
            Self::A => by_style(["A", "Cross", "A"]),
            Self::B => by_style(["B", "Circle", "B"]),
            Self::X => by_style(["X", "Square", "X"]),
            Self::Y => by_style(["Y", "Triangle", "Y"]),
            Self::Back => by_style(["Back", "Share", "Minus"]),
            Self::Guide => by_style(["Guide", "PS", "Home"]),
            Self::Start => by_style(["Start", "Options", "Plus"]),
            Self::LeftStick => by_style(["LS", "L3", "L Stick Press"]),
            Self::RightStick => by_style(["RS", "R3", "R Stick Press"]),
            Self::LeftShoulder => by_style(["LB", "L1", "L"]),
            Self::RightShoulder => by_style(["RB", "R1", "R"]),
            Self::LeftTrigger => by_style(["LT", "L2", "ZL"]),
            Self::RightTrigger => by_style(["RT", "R2", "ZR"]),
            Self::Misc => by_style(["Share", "Mute", "Capture"]),
            Self::Up => "D-pad Up",
            Self::Down => "D-pad Down",
            Self::Left => "D-pad Left",
            Self::Right => "D-pad Right",
            Self::LeftStickUp => "L Stick Up",
            Self::LeftStickDown => "L Stick Down",
            Self::LeftStickLeft => "L Stick Left",
            Self::LeftStickRight => "L Stick Right",
            Self::RightStickUp => "R Stick Up",
            Self::RightStickDown => "R Stick Down",
            Self::RightStickLeft => "R Stick Left",
            Self::RightStickRight => "R Stick Right",
            _ => Self::NAMES[self as usize],
        }
    }
}

/// Anything that can be held, and so bound to an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Control {
    /// A key.
    Key(Key),
    /// A mouse button, or a turn of the wheel.
    Mouse(MouseButton),
    /// A pad's button, trigger or stick direction.
    Pad(PadButton),
}

impl Control {
    /// Whether it lies on a gamepad, and not on the keyboard or mouse.
    pub fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }
}

impl From<Key> for Control {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Control {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<PadButton> for Control {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}

/// The name in saved bindings: `Space`, `Mouse Left`, `Pad A`.
impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => write!(f, "{key}"),
            Self::Mouse(button) => write!(f, "Mouse {button}"),
            Self::Pad(button) => write!(f, "Pad {button}"),
        }
    }
}

impl FromStr for Control {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match first_word(name) {
            (device, button) if device.eq_ignore_ascii_case("mouse") => button.parse().map(Self::Mouse),
            (device, button) if device.eq_ignore_ascii_case("pad") => button.parse().map(Self::Pad),
            _ => name.parse().map(Self::Key),
        }
    }
}

/// What the player has in their hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Device {
    /// The keyboard.
    #[default]
    Keyboard,
    /// The mouse.
    Mouse,
    /// The gamepad of this player, counted from 1.
    Pad(u8),
}
