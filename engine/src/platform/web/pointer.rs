//! Mouse, pen and touch events.

use crate::{Runner, TouchPhase};
use common::vec2;
use input::{Event, MouseButton};
use web_sys::{PointerEvent, WheelEvent};

/// In the order of the bits of `MouseEvent.buttons`.
const BUTTONS: [MouseButton; 5] =
    [MouseButton::Left, MouseButton::Right, MouseButton::Middle, MouseButton::Back, MouseButton::Forward];

#[derive(Default)]
pub(super) struct Pointer {
    button_bits: u16,
}

impl Pointer {
    pub fn handle_event<S: 'static>(&mut self, event: &PointerEvent, runner: &mut Runner<S>) {
        let (name, position) = (event.type_(), vec2(event.offset_x() as f32, event.offset_y() as f32));
        if event.pointer_type() == "touch" {
            let phase = match name.as_str() {
                "pointerdown" => TouchPhase::Start,
                "pointermove" => TouchPhase::Move,
                "pointerup" => TouchPhase::End,
                _ => TouchPhase::Cancel,
            };
            return runner.push_touch(event.pointer_id().into(), phase, position);
        }
        runner.push_event(match name.as_str() {
            "pointerleave" | "pointercancel" => Event::PointerLeave,
            _ => Event::PointerMove(position),
        });
        // While one button is held, a change of another arrives as `pointermove`.
        let changed_bits = std::mem::replace(&mut self.button_bits, event.buttons()) ^ event.buttons();
        for (bit, button) in BUTTONS.into_iter().enumerate().filter(|(bit, _)| changed_bits >> bit & 1 == 1) {
            let is_down = self.button_bits >> bit & 1 == 1;
            runner.push_event(if is_down { Event::MouseDown(button) } else { Event::MouseUp(button) });
        }
    }
}

pub(super) fn convert_wheel_event(event: &WheelEvent) -> Event {
    let units_per_notch = match event.delta_mode() {
        WheelEvent::DOM_DELTA_PIXEL => 100.0,
        WheelEvent::DOM_DELTA_LINE => 3.0,
        _ => 1.0,
    };
    Event::Wheel(vec2(event.delta_x() as f32, -event.delta_y() as f32) / units_per_notch)
}
