//! Polls the Gamepad API, which has no input events.

use super::{call_optional_method, get_window};
use input::{Event, MAX_PLAYERS, PadAxis, PadButton, PadEvent, PadStyle, Rumble};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Gamepad, GamepadButton};

/// The indices of the specification's standard mapping. The triggers, 6 and 7, are axes here.
const BUTTONS: [(u32, PadButton); 15] = {
    use PadButton::*;
    [
        (0, A),
        (1, B),
        (2, X),
        (3, Y),
        (4, LeftShoulder),
        (5, RightShoulder),
        (8, Back),
        (9, Start),
        (10, LeftStick),
        (11, RightStick),
        (12, Up),
        (13, Down),
        (14, Left),
        (15, Right),
        (16, Guide),
    ]
};

#[derive(Clone, Copy, Default)]
struct PadState {
    buttons: [bool; BUTTONS.len()],
    /// In the order of `PadAxis::ALL`.
    axes: [f32; PadAxis::ALL.len()],
}

/// The gamepad at the browser's index 0 is that of player 1, and so on.
#[derive(Default)]
pub(super) struct Gamepads([Option<(Gamepad, PadState)>; MAX_PLAYERS as usize]);

impl Gamepads {
    pub fn poll_events(&mut self, mut emit: impl FnMut(Event)) {
        // The call throws in an iframe that may not use gamepads.
        let Ok(list) = get_window().navigator().get_gamepads() else { return };
        for (slot, player) in self.0.iter_mut().zip(1..) {
            let mut emit = |event| emit(Event::Pad(player, event));
            let (entry, previous) = (list.get(u32::from(player - 1)), slot.take().map(|(_, state)| state));
            let Some(pad) = entry.is_object().then(|| entry.unchecked_into::<Gamepad>()).filter(Gamepad::connected)
            else {
                previous.inspect(|_| emit(PadEvent::Disconnect));
                continue;
            };
            if previous.is_none() {
                emit(PadEvent::Connect(detect_style(&pad.id())));
            }
            let (previous, current) = (previous.unwrap_or_default(), read_state(&pad));
            for (index, &(_, button)) in BUTTONS.iter().enumerate() {
                if current.buttons[index] != previous.buttons[index] {
                    emit(if current.buttons[index] { PadEvent::Down(button) } else { PadEvent::Up(button) });
                }
            }
            for (index, &axis) in PadAxis::ALL.iter().enumerate() {
                if current.axes[index] != previous.axes[index] {
                    emit(PadEvent::Axis(axis, current.axes[index]));
                }
            }
            *slot = Some((pad, current));
        }
    }

    pub fn apply_rumble(&self, input: &mut input::Input) {
        for (slot, player) in self.0.iter().zip(1..) {
            let (Some(Rumble { low, high, duration }), Some((pad, _))) = (input.take_rumble(player), slot) else {
                continue;
            };
            let effect = serde_json::json!({"duration": duration.as_secs_f64() * 1000.0, "strongMagnitude": low, "weakMagnitude": high});
            let effect = js_sys::JSON::parse(&effect.to_string()).unwrap_or(JsValue::NULL);
            let actuator = js_sys::Reflect::get(pad, &"vibrationActuator".into()).unwrap_or(JsValue::NULL);
            call_optional_method(&actuator, "playEffect", &["dual-rumble".into(), effect]);
        }
    }
}

fn read_state(pad: &Gamepad) -> PadState {
    let (buttons, axes) = (pad.buttons(), pad.axes());
    let get_button = |index| Some(buttons.get(index)).filter(JsValue::is_object).map(GamepadButton::unchecked_from_js);
    let [left_x, left_y, right_x, right_y] = [0, 1, 2, 3].map(|index| axes.get(index).as_f64().unwrap_or(0.0));
    let [left_trigger, right_trigger] = [6, 7].map(|index| get_button(index).map_or(0.0, |button| button.value()));
    PadState {
        buttons: BUTTONS.map(|(index, _)| get_button(index).is_some_and(|button| button.pressed())),
        axes: [left_x, left_y, right_x, right_y, left_trigger, right_trigger]
            .map(|value| value.clamp(-1.0, 1.0) as f32),
    }
}

/// The `id` holds the USB vendor id, as `Vendor: 054c` in Chromium and as the prefix `054c-` or `54c-` elsewhere.
fn detect_style(id: &str) -> PadStyle {
    let digits = id.split_once("Vendor: ").map_or(id, |(_, rest)| rest).split([' ', '-']).next();
    PadStyle::from_usb_vendor(digits.and_then(|digits| u16::from_str_radix(digits, 16).ok()).unwrap_or(0))
}
