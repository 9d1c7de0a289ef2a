//! [`Input`]: what is held, pressed and typed in the current tick.
//!
//! Events wait in a queue until the next tick takes all of them. So a frame with no tick loses nothing, a frame with
//! three ticks repeats nothing, and the events of each tick are all that a recording needs.

mod apply;
mod requests;

use std::time::Duration;

use common::{Rect, Vec2};

use crate::switch::Switch;
use crate::{
    Change, Composition, Control, Device, Event, Key, MAX_PLAYERS, Modifiers, MouseButton, Pad, PadStyle, Press,
};

/// The keyboard, mouse and gamepads as one fixed tick sees them.
///
/// [`push`](Self::push) events as they come, call [`tick`](Self::tick) before each step of the game, then ask.
#[derive(Clone, Debug)]
pub struct Input {
    queue: Vec<Event>,
    events: Vec<Event>,
    changes: Vec<Change>,
    /// The place in `changes` of each release, with its control and device.
    releases: Vec<(usize, Control, Device)>,
    ticks: u64,
    time: Duration,
    keys: [Switch; Key::LIMIT],
    /// Characters that the layout has put on keys, where it has said so.
    layout: [Option<char>; Key::LIMIT],
    mouse: [Switch; MouseButton::ALL.len()],
    pointer: Option<Vec2>,
    wheel: Vec2,
    /// The part of a notch that a touchpad has scrolled since the last whole one.
    wheel_remainder: f32,
    last_click: Option<(Press, Duration)>,
    pads: [Pad; MAX_PLAYERS as usize],
    lost_pad: Option<u8>,
    device: Device,
    last_player: u8,
    focused: bool,
    composition: Composition,
    clipboard: String,
    copied: bool,
    text_area: Option<Rect>,
    had_text_area: bool,
    window_size: Option<[u32; 2]>,
}

impl Default for Input {
    fn default() -> Self {
        Self::new()
    }
}

impl Input {
    /// Nothing held, no pad, and a US layout.
    pub fn new() -> Self {
        Self {
            queue: Vec::new(),
            events: Vec::new(),
            changes: Vec::new(),
            releases: Vec::new(),
            ticks: 0,
            time: Duration::ZERO,
            keys: [Switch::default(); Key::LIMIT],
            layout: [None; Key::LIMIT],
            mouse: Default::default(),
            pointer: None,
            wheel: Vec2::zeros(),
            wheel_remainder: 0.0,
            last_click: None,
            pads: std::array::from_fn(|_| Pad::unplugged()),
            lost_pad: None,
            device: Device::Keyboard,
            last_player: 1,
            focused: true,
            composition: Composition::default(),
            clipboard: String::new(),
            copied: false,
            text_area: None,
            had_text_area: false,
            window_size: None,
        }
    }

    /// Sets how far from its centre a stick still counts as resting: 0.25 at first, and at most 0.9.
    pub fn set_dead_zone(&mut self, radius: f32) {
        let radius = if radius.is_nan() { 0.0 } else { radius.clamp(0.0, 0.9) };
        self.pads.iter_mut().for_each(|pad| pad.dead_zone = radius);
    }

    /// Queues an event for the next tick. One with a number out of range (NaN, player 0) is dropped.
    pub fn push(&mut self, event: Event) {
        if event.is_valid() {
            self.queue.push(event);
        }
    }

    /// The events that wait for the next tick.
    pub fn queued(&self) -> &[Event] {
        &self.queue
    }

    /// The events that this tick took, for a [`Recorder`](crate::Recorder).
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// What happened in this tick, in order.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// How many ticks have begun.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The length of all ticks so far.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// Whether it is down. A pad button counts on any pad.
    pub fn held(&self, control: impl Into<Control>) -> bool {
        self.switch(control.into(), None).held
    }

    /// Whether it went down in this tick, even if it is up again.
    pub fn pressed(&self, control: impl Into<Control>) -> bool {
        self.switch(control.into(), None).pressed
    }

    /// Whether it came up in this tick, also because focus or the pad was lost.
    pub fn released(&self, control: impl Into<Control>) -> bool {
        self.switch(control.into(), None).released
    }

    /// Everything that is down, with the device that it lies on.
    pub fn held_controls(&self) -> impl Iterator<Item = (Control, Device)> {
        let keys = Key::ALL.iter().map(|&key| (key.into(), Device::Keyboard));
        let mouse = MouseButton::ALL.iter().map(|&button| (button.into(), Device::Mouse));
        let pads = self.pads().flat_map(|(player, _)| Self::pad_controls(player));
        keys.chain(mouse).chain(pads).filter(|&(control, device)| self.switch(control, player_of(device)).held)
    }

    /// The first control that went down in this tick. Ask each tick to capture a new binding.
    pub fn first_press(&self) -> Option<Control> {
        self.changes.iter().find_map(|change| match change {
            Change::Pressed(press) => Some(press.control),
            _ => None,
        })
    }

    /// The modifier keys that are down.
    pub fn modifiers(&self) -> Modifiers {
        Modifiers {
            shift: self.held(Key::LeftShift) || self.held(Key::RightShift),
            ctrl: self.held(Key::LeftCtrl) || self.held(Key::RightCtrl),
            alt: self.held(Key::LeftAlt) || self.held(Key::RightAlt),
            gui: self.held(Key::LeftGui) || self.held(Key::RightGui),
        }
    }

    /// Where the pointer is; `None` before it has been seen, and after it has left the window.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    /// Whether the player moved the pointer in this tick. A window that opens under a resting one does not count.
    pub fn pointer_moved(&self) -> bool {
        self.changes.iter().any(|change| matches!(change, Change::PointerMoved(_)))
    }

    /// How many notches the wheel turned in this tick; positive scrolls right and up. Touchpads give fractions.
    pub fn wheel(&self) -> Vec2 {
        self.wheel
    }

    /// The pieces of text typed in this tick.
    pub fn text(&self) -> impl Iterator<Item = &str> {
        self.changes.iter().filter_map(|change| match change {
            Change::Text(text) => Some(text.as_str()),
            _ => None,
        })
    }

    /// The unfinished text of an input method. While there is one, keys belong to the input method and press nothing.
    pub fn composition(&self) -> Option<&Composition> {
        Some(&self.composition).filter(|composition| !composition.text.is_empty())
    }

    /// The gamepad of a player, counted from 1, if it is plugged in.
    pub fn pad(&self, player: u8) -> Option<&Pad> {
        self.pads.get(usize::from(player.checked_sub(1)?)).filter(|pad| pad.style.is_some())
    }

    /// Each gamepad that is plugged in, with its player.
    pub fn pads(&self) -> impl Iterator<Item = (u8, &Pad)> {
        (1..=MAX_PLAYERS).filter_map(|player| Some((player, self.pad(player)?)))
    }

    /// The player whose gamepad was unplugged in this tick.
    pub fn lost_pad(&self) -> Option<u8> {
        self.lost_pad
    }

    /// Whether the window has the keyboard.
    pub fn focused(&self) -> bool {
        self.focused
    }

    /// Whether the window lost the keyboard in this tick. Everything held was released.
    pub fn lost_focus(&self) -> bool {
        self.events.contains(&Event::Focus(false))
    }

    /// What the player touched last, to choose prompts by.
    pub fn last_device(&self) -> Device {
        self.device
    }

    /// The size of the window in pixels, once an [`Event::WindowSize`] has told it.
    pub fn window_size(&self) -> Option<[u32; 2]> {
        self.window_size
    }

    /// What a prompt calls a control: the letter of the player's layout, or the label on the pad used last.
    pub fn name(&self, control: impl Into<Control>) -> String {
        match control.into() {
            Control::Key(key) => self.letter(key).map_or_else(|| key.name().to_owned(), capital),
            Control::Mouse(MouseButton::WheelUp) => "Wheel Up".to_owned(),
            Control::Mouse(MouseButton::WheelDown) => "Wheel Down".to_owned(),
            mouse @ Control::Mouse(_) => mouse.to_string(),
            Control::Pad(button) => {
                let pad = self.pad(self.last_player).or(self.pads().next().map(|(_, pad)| pad));
                button.label(pad.map_or(PadStyle::Xbox, Pad::style)).to_owned()
            }
        }
    }

    /// The character on a key in the player's layout, without Shift.
    pub fn letter(&self, key: Key) -> Option<char> {
        self.layout[key as usize].or(key.us_letter())
    }

    /// The state of a control; for a pad button, on one player's pad or on any.
    pub(crate) fn switch(&self, control: Control, player: Option<u8>) -> Switch {
        match control {
            Control::Key(key) => self.keys[key as usize],
            Control::Mouse(button) => self.mouse[button as usize],
            Control::Pad(button) => Switch::any(self.slots(player).map(|pad| pad.buttons[button as usize])),
        }
    }

    /// How far a control is down, from 0 to 1.
    pub(crate) fn value(&self, control: Control, player: Option<u8>) -> f32 {
        match control {
            Control::Pad(button) => {
                self.slots(player).filter(|pad| pad.style.is_some()).map(|pad| pad.value(button)).fold(0.0, f32::max)
            }
            _ => self.held(control).into(),
        }
    }

    /// Unplugged pads too, whose buttons have just been released.
    fn slots(&self, player: Option<u8>) -> impl Iterator<Item = &Pad> {
        self.pads.iter().zip(1..).filter(move |&(_, own)| player.is_none_or(|only| only == own)).map(|(pad, _)| pad)
    }

    fn pad_controls(player: u8) -> impl Iterator<Item = (Control, Device)> {
        crate::PadButton::ALL.iter().map(move |&button| (button.into(), Device::Pad(player)))
    }
}

fn player_of(device: Device) -> Option<u8> {
    match device {
        Device::Pad(player) => Some(player),
        Device::Keyboard | Device::Mouse => None,
    }
}

/// The letter as a key shows it. One whose capital is two letters (ß) stays as it is.
fn capital(letter: char) -> String {
    let upper = letter.to_uppercase();
    if upper.len() == 1 { upper.to_string() } else { letter.to_string() }
}
