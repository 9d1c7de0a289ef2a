//! How a tick turns its events into state.

use std::mem;
use std::time::Duration;

use common::{Vec2, ms};

use super::{Input, player_of};
use crate::switch::Switch;
use crate::{Change, Composition, Control, Device, Event, Key, MouseButton, PadAxis, PadButton, PadEvent, Press};

/// How soon and how near a click must follow another to count with it.
const DOUBLE_CLICK_TIME: Duration = ms(500);
const DOUBLE_CLICK_DISTANCE: f32 = 4.0;

impl Input {
    /// Begins a tick of this length, which takes all queued events.
    pub fn tick(&mut self, dt: Duration) {
        self.ticks += 1;
        self.time = self.time.saturating_add(dt);
        if !self.events.is_empty() {
            self.forget_last_tick();
        }
        let has_text_area = self.text_area.take().is_some();
        if mem::replace(&mut self.had_text_area, has_text_area) && !has_text_area {
            // SDL drops a composition without a word when text input stops.
            self.composition = Composition::default();
        }
        mem::swap(&mut self.queue, &mut self.events);
        let events = mem::take(&mut self.events);
        events.iter().for_each(|event| self.apply(event));
        self.events = events;
    }

    fn forget_last_tick(&mut self) {
        let pad_buttons = self.pads.iter_mut().flat_map(|pad| &mut pad.buttons);
        self.keys.iter_mut().chain(&mut self.mouse).chain(pad_buttons).for_each(Switch::begin_tick);
        self.events.clear();
        self.changes.clear();
        self.releases.clear();
        self.wheel = Vec2::zeros();
        self.lost_pad = None;
    }

    fn apply(&mut self, event: &Event) {
        match *event {
            Event::KeyDown(key) | Event::KeyRepeat(key) if self.composition().is_some() && !is_modifier(key) => {}
            Event::KeyDown(key) => self.press(key.into(), Device::Keyboard),
            Event::KeyRepeat(key) => self.report(self.describe(key.into(), Device::Keyboard), Change::Repeated),
            Event::KeyUp(key) => self.release(key.into(), Device::Keyboard),
            Event::Layout(key, letter) => self.layout[key as usize] = Some(letter),
            Event::Text(_) if self.follows_shortcut() => {}
            Event::Text(ref text) => {
                self.composition = Composition::default();
                self.device = Device::Keyboard;
                self.changes.push(Change::Text(text.clone()));
            }
            Event::Compose(Composition { ref text, cursor }) => {
                self.composition = Composition { text: text.clone(), cursor: cursor.min(text.chars().count()) };
            }
            Event::Clipboard(ref text) => self.clipboard.clone_from(text),
            Event::MouseDown(button) => self.press(button.into(), Device::Mouse),
            Event::MouseUp(button) => self.release(button.into(), Device::Mouse),
            Event::PointerMove(to) => {
                if self.pointer.replace(to) != Some(to) {
                    self.device = Device::Mouse;
                    self.changes.push(Change::PointerMoved(to));
                }
            }
            Event::PointerRest(at) => self.pointer = Some(at),
            Event::PointerLeave => self.pointer = None,
            Event::Wheel(notches) => self.scroll(notches),
            Event::Pad(player, event) => self.apply_to_pad(player, event),
            Event::Focus(focused) => {
                self.focused = focused;
                if !focused {
                    self.composition = Composition::default();
                    self.cancel(|_| true);
                }
            }
            Event::WindowSize(size) => self.window_size = Some(size),
            Event::Locale(_) | Event::CloseRequest => {}
        }
    }

    /// X11 also types the letter of a shortcut when it is not a Latin one: Ctrl+V would paste, and add a "м".
    fn follows_shortcut(&self) -> bool {
        let last = self.changes.iter().rfind(|change| !matches!(change, Change::Paste(_)));
        matches!(last, Some(Change::Pressed(press) | Change::Repeated(press)) if press.shortcut().is_some())
    }

    fn apply_to_pad(&mut self, player: u8, event: PadEvent) {
        let device = Device::Pad(player);
        let pad = &mut self.pads[usize::from(player - 1)];
        if event != PadEvent::Disconnect {
            pad.style = Some(pad.style());
        }
        match event {
            PadEvent::Connect(style) => pad.style = Some(style),
            PadEvent::Disconnect if pad.style.is_none() => {}
            PadEvent::Disconnect => {
                self.cancel(|held_on| held_on == device);
                self.pads[usize::from(player - 1)].style = None;
                self.lost_pad = Some(player);
                if self.device == device {
                    self.device = Device::Keyboard;
                }
            }
            PadEvent::Down(button) => match button.axis() {
                Some((axis, sign)) => self.move_axis(player, axis, sign),
                None => self.press(button.into(), device),
            },
            PadEvent::Up(button) => match button.axis() {
                Some((axis, _)) if pad.held(button) => self.move_axis(player, axis, 0.0),
                _ => self.release(button.into(), device),
            },
            PadEvent::Axis(axis, value) => self.move_axis(player, axis, value),
        }
    }

    fn move_axis(&mut self, player: u8, axis: PadAxis, value: f32) {
        let slot = usize::from(player - 1);
        self.pads[slot].axes[axis as usize] = value;
        for &button in PadButton::ALL {
            match self.pads[slot].pushed(button, axis) {
                Some(true) => self.press(button.into(), Device::Pad(player)),
                Some(false) => self.release(button.into(), Device::Pad(player)),
                None => {}
            }
        }
    }

    fn scroll(&mut self, notches: Vec2) {
        self.device = Device::Mouse;
        self.wheel += notches;
        let turned = self.wheel_remainder + notches.y;
        self.wheel_remainder = turned.fract();
        if turned.abs() >= 1.0 {
            let button = if turned > 0.0 { MouseButton::WheelUp } else { MouseButton::WheelDown };
            self.press(button.into(), Device::Mouse);
            self.release(button.into(), Device::Mouse);
        }
    }

    fn press(&mut self, control: Control, device: Device) {
        if !self.switch_mut(control, device).set(true) {
            return;
        }
        self.device = device;
        self.last_player = player_of(device).unwrap_or(self.last_player);
        let mut press = self.describe(control, device);
        if device == Device::Mouse {
            press.clicks = self.clicks_before(&press).saturating_add(1);
            self.last_click = Some((press, self.time));
        }
        self.report(press, Change::Pressed);
    }

    fn clicks_before(&self, press: &Press) -> u32 {
        let Some((last, when)) = self.last_click else { return 0 };
        let distance = (last.pointer.unwrap_or_default() - press.pointer.unwrap_or_default()).norm();
        let follows = self.time - when <= DOUBLE_CLICK_TIME && distance <= DOUBLE_CLICK_DISTANCE;
        if follows && last.control == press.control { last.clicks } else { 0 }
    }

    fn describe(&self, control: Control, device: Device) -> Press {
        let letter = if let Control::Key(key) = control { self.letter(key) } else { None };
        Press { control, device, modifiers: self.modifiers(), letter, pointer: self.pointer, clicks: 1 }
    }

    fn report(&mut self, press: Press, as_change: fn(Press) -> Change) {
        self.changes.push(as_change(press));
        if press.pastes() && !self.clipboard.is_empty() {
            self.changes.push(Change::Paste(self.clipboard.clone()));
        }
    }

    fn release(&mut self, control: Control, device: Device) {
        if self.switch_mut(control, device).set(false) {
            self.releases.push((self.changes.len(), control, device));
            self.changes.push(Change::Released(control));
        }
    }

    /// Lets go of everything on some devices, whose own releases will never arrive.
    fn cancel(&mut self, on: impl Fn(Device) -> bool) {
        let held: Vec<_> = self.held_controls().filter(|&(_, device)| on(device)).collect();
        for (control, device) in held {
            self.release(control, device);
        }
        // SDL makes up releases just before it tells of the loss, and they must not fire a button either.
        for &(place, control, _) in self.releases.iter().filter(|&&(.., device)| on(device)) {
            self.changes[place] = Change::Cancelled(control);
        }
        for (pad, _) in self.pads.iter_mut().zip(1..).filter(|&(_, player)| on(Device::Pad(player))) {
            pad.axes.fill(0.0);
        }
    }

    fn switch_mut(&mut self, control: Control, device: Device) -> &mut Switch {
        match control {
            Control::Key(key) => &mut self.keys[key as usize],
            Control::Mouse(button) => &mut self.mouse[button as usize],
            Control::Pad(button) => {
                &mut self.pads[usize::from(player_of(device).unwrap_or(1) - 1)].buttons[button as usize]
            }
        }
    }
}

fn is_modifier(key: Key) -> bool {
    (Key::LeftCtrl..=Key::RightGui).contains(&key)
}
