//! What goes into an item, and what comes out of a menu beside its messages.

use common::Vec2;
use input::{Bindings, Change, Key, MouseButton, PadButton};
use std::any::Any;

/// What a key or button means to a menu. [`Menu::bindings_mut`](super::Menu::bindings_mut) says which does what.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Nav {
    /// Up, on the arrows, the directional pad or the left stick.
    Up,
    /// Down, likewise.
    Down,
    /// Left, likewise.
    Left,
    /// Right, likewise.
    Right,
    /// Tab.
    Next,
    /// Shift and Tab.
    Previous,
    /// Page Up, or the left bumper.
    PageUp,
    /// Page Down, or the right bumper.
    PageDown,
    /// Home, or the left trigger.
    Home,
    /// End, or the right trigger.
    End,
    /// Enter, Space or A, on release; also a click that the item did not use.
    Accept,
    /// Escape, B, or the mouse's right or back button.
    Back,
}

impl Nav {
    pub(super) fn bindings() -> Bindings<Self> {
        Bindings::new()
            .bind(Self::Up, [Key::Up])
            .bind(Self::Up, [PadButton::Up, PadButton::LeftStickUp])
            .bind(Self::Down, [Key::Down])
            .bind(Self::Down, [PadButton::Down, PadButton::LeftStickDown])
            .bind(Self::Left, [Key::Left])
            .bind(Self::Left, [PadButton::Left, PadButton::LeftStickLeft])
            .bind(Self::Right, [Key::Right])
            .bind(Self::Right, [PadButton::Right, PadButton::LeftStickRight])
            .bind(Self::Next, [Key::Tab])
            .bind(Self::PageUp, [Key::PageUp])
            .bind(Self::PageUp, [PadButton::LeftShoulder])
            .bind(Self::PageDown, [Key::PageDown])
            .bind(Self::PageDown, [PadButton::RightShoulder])
            .bind(Self::Home, [Key::Home])
            .bind(Self::Home, [PadButton::LeftTrigger])
            .bind(Self::End, [Key::End])
            .bind(Self::End, [PadButton::RightTrigger])
            .bind(Self::Accept, [Key::Return, Key::KeypadEnter, Key::Space])
            .bind(Self::Accept, [PadButton::A])
            .bind(Self::Back, [Key::Escape])
            .bind(Self::Back, [MouseButton::Right, MouseButton::Back])
            .bind(Self::Back, [PadButton::B])
    }
}

/// Something that an [`Item`](super::Item) may act on. Points are in the same units as its rectangle.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Signal<'a> {
    /// Any input while it has the focus, before the menu gives that a meaning: for typing and shortcuts.
    Raw(&'a Change),
    /// A direction or command while it has the focus. One that it leaves moves the focus, or goes back.
    Nav(Nav),
    /// The main mouse button went down on it.
    PointerDown {
        /// Where.
        at: Vec2,
        /// 2 for a double click, and so on.
        clicks: u32,
    },
    /// The pointer moved since it went down on the item, maybe to outside it.
    Drag {
        /// Where it went down.
        from: Vec2,
        /// Where it is.
        at: Vec2,
    },
    /// The button came up inside it. If it leaves this, it gets [`Nav::Accept`].
    Click(Vec2),
    /// The wheel turned over it by this many notches; positive scrolls up.
    Wheel(f32),
    /// The player chose the secondary prompt of its [`ItemPrompts`](super::ItemPrompts).
    SecondaryAction,
    /// An item [told](super::Context::tell) the others something.
    Note(&'a dyn Any),
}

/// Something that happened in a menu, to play a sound for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feedback {
    /// The focus, or a list's selection, moved.
    Move,
    /// A button fired, or a row was chosen.
    Accept,
    /// A value changed.
    Change,
    /// Text was typed or deleted.
    Type,
    /// The player went back.
    Back,
    /// Something was refused: a click on a disabled item, or text past the limit.
    Refuse,
}
