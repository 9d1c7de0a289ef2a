//! Opens gamepads as they come, and keeps each with its player.
//!
//! SDL names a new pad by its device index and later by an instance id, and both change when it is replugged.

use sdl2::controller::GameController;
use sdl2::event::Event as SdlEvent;
use sdl2::{GameControllerSubsystem, Sdl};

use crate::{Event, Input, MAX_PLAYERS, PadAxis, PadButton, PadEvent, PadStyle};

pub(super) struct Gamepads {
    slots: [Slot; MAX_PLAYERS as usize],
    subsystem: Option<GameControllerSubsystem>,
}

#[derive(Default)]
struct Slot {
    /// Dropping it closes the pad.
    open: Option<GameController>,
    /// The name of the pad that was here last.
    model: Option<String>,
}

impl Gamepads {
    pub fn new(sdl: &Sdl) -> Self {
        let subsystem = sdl.game_controller().inspect_err(|cause| log::warn!("gamepads will not work: {cause}")).ok();
        Self { slots: Default::default(), subsystem }
    }

    /// For pads whose arrival the host saw before it made the adapter.
    pub fn open_all(&mut self, input: &mut Input) {
        let count = self.subsystem.as_ref().and_then(|subsystem| subsystem.num_joysticks().ok());
        (0..count.unwrap_or(0)).for_each(|index| self.open(index, input));
    }

    pub fn handle(&mut self, event: &SdlEvent, input: &mut Input) {
        // Our buttons and axes are in SDL's order.
        let (instance, event) = match *event {
            SdlEvent::ControllerDeviceAdded { which, .. } => return self.open(which, input),
            SdlEvent::ControllerDeviceRemoved { which, .. } => (which, PadEvent::Disconnect),
            SdlEvent::ControllerButtonDown { which, button, .. } => {
                (which, PadEvent::Down(PadButton::ALL[button as usize]))
            }
            SdlEvent::ControllerButtonUp { which, button, .. } => {
                (which, PadEvent::Up(PadButton::ALL[button as usize]))
            }
            SdlEvent::ControllerAxisMotion { which, axis, value, .. } => {
                (which, PadEvent::Axis(PadAxis::ALL[axis as usize], (f32::from(value) / 32767.0).max(-1.0)))
            }
            _ => return,
        };
        let Some(slot) = self.slot_of(instance) else { return };
        input.push(Event::Pad(slot as u8 + 1, event));
        if event == PadEvent::Disconnect {
            self.slots[slot].open = None;
        }
    }

    pub fn rumble(&mut self, input: &mut Input) {
        for (slot, player) in self.slots.iter_mut().zip(1..) {
            let (Some(rumble), Some(pad)) = (input.take_rumble(player), &mut slot.open) else { continue };
            let motor = |strength: f32| (strength * f32::from(u16::MAX)) as u16;
            // SDL's own limit, about a minute.
            let milliseconds = rumble.duration.as_millis().min(0xffff) as u32;
            if let Err(cause) = pad.set_rumble(motor(rumble.low), motor(rumble.high), milliseconds) {
                log::debug!("pad {player} does not rumble: {cause}");
            }
        }
    }

    fn open(&mut self, index: u32, input: &mut Input) {
        let Some(subsystem) = self.subsystem.as_ref().filter(|subsystem| subsystem.is_game_controller(index)) else {
            return;
        };
        let pad = match subsystem.open(index) {
            Ok(pad) => pad,
            Err(cause) => return log::warn!("could not open a gamepad: {cause}"),
        };
        if self.slot_of(pad.instance_id()).is_some() {
            return;
        }
        // A pad that comes back gets its old player, and any other the first who has none.
        let model = Some(pad.name());
        let free = self.slots.iter_mut().zip(1..).filter(|(slot, _)| slot.open.is_none());
        let Some((slot, player)) = free.min_by_key(|(slot, _)| slot.model != model) else {
            return log::warn!("a gamepad is left out: the limit is {MAX_PLAYERS}");
        };
        let style = PadStyle::from_usb_vendor(pad.vendor_id().unwrap_or(0));
        input.push(Event::Pad(player, PadEvent::Connect(style)));
        *slot = Slot { open: Some(pad), model };
    }

    fn slot_of(&self, instance: u32) -> Option<usize> {
        self.slots.iter().position(|slot| slot.open.as_ref().is_some_and(|pad| pad.instance_id() == instance))
    }
}
