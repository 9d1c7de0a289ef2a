//! Converts touches to mouse and button events, so that games and recordings need no separate touch input.

use super::create_control_event;
use common::{Color, Vec2};
use display::{Canvas, Font};
use input::{Control, Event, Input, MouseButton, PadEvent};

/// A button responds within this multiple of its radius, because a thumb hides its target.
const HIT_RADIUS_FACTOR: f32 = 1.4;

/// A round on-screen button, for [`Tick::add_touch_button`](crate::Tick::add_touch_button).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TouchButton {
    /// Its centre, in the game's coordinates.
    pub center: Vec2,
    /// Its radius.
    pub radius: f32,
    /// A letter or symbol of the default font, such as `◀`.
    pub label: &'static str,
    /// What it holds down. A gamepad button is that of player 1.
    pub control: Control,
}

/// What a finger did, for [`Runner::push_touch`](crate::Runner::push_touch).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchPhase {
    /// It touched the screen.
    Start,
    /// It moved.
    Move,
    /// It was lifted.
    End,
    /// The system took it over, so it clicks nothing.
    Cancel,
}

#[derive(Default)]
pub(super) struct TouchInput {
    /// Whether the last device used was the touch screen.
    pub is_active: bool,
    /// The finger that acts as the mouse.
    pointer_id: Option<i64>,
    /// The id and position of each finger that started on a button.
    button_fingers: Vec<(i64, Vec2)>,
    held_controls: Vec<Control>,
    /// The second of the two events that end a pointer touch. A menu sees their order only across ticks.
    deferred_event: Option<Event>,
}

impl TouchInput {
    pub fn observe_event(&mut self, event: &Event) {
        match event {
            Event::KeyDown(_) | Event::MouseDown(_) | Event::Pad(_, PadEvent::Down(_)) => self.is_active = false,
            Event::Focus(false) => {
                self.pointer_id = None;
                self.button_fingers.clear();
            }
            _ => {}
        }
    }

    pub fn handle_touch(
        &mut self,
        id: i64,
        phase: TouchPhase,
        position: Vec2,
        buttons: &[TouchButton],
        input: &mut Input,
    ) {
        let finger_index = self.button_fingers.iter().position(|&(finger_id, _)| finger_id == id);
        match (phase, finger_index) {
            (TouchPhase::Start | TouchPhase::Move, Some(index)) => self.button_fingers[index].1 = position,
            (TouchPhase::End | TouchPhase::Cancel, Some(index)) => _ = self.button_fingers.swap_remove(index),
            (_, None) if self.pointer_id == Some(id) => self.move_pointer(phase, position, input),
            (TouchPhase::Start, None) if find_control(buttons, position).is_some() => {
                self.button_fingers.push((id, position));
            }
            (TouchPhase::Start, None) if self.pointer_id.is_none() => {
                self.pointer_id = Some(id);
                self.move_pointer(phase, position, input);
            }
            _ => {}
        }
        self.is_active |= phase == TouchPhase::Start;
        self.update_held_controls(buttons, input);
    }

    /// `buttons` are those that the tick added.
    pub fn end_tick(&mut self, buttons: &[TouchButton], input: &mut Input) {
        self.deferred_event.take().into_iter().for_each(|event| input.push(event));
        self.update_held_controls(buttons, input);
    }

    pub fn draw_buttons(&self, canvas: &mut Canvas, buttons: &[TouchButton], font: &Font) {
        canvas.cover();
        for &TouchButton { center, radius, label, control } in buttons {
            let fill = if self.held_controls.contains(&control) { Color::WHITE } else { Color::BLACK };
            canvas.circle(center, radius, fill.faded(0.35));
            canvas.circle(center, radius, Color::WHITE.faded(0.6)).stroke(radius / 24.0);
            canvas.text(font, label, center).size(0.8 * radius).anchor([0.5, 0.5]).color(Color::WHITE.faded(0.9));
        }
    }

    fn move_pointer(&mut self, phase: TouchPhase, position: Vec2, input: &mut Input) {
        let (movement, release) = (Event::PointerMove(position), Event::MouseUp(MouseButton::Left));
        let (events, deferred_event) = match phase {
            TouchPhase::Start => ([movement, Event::MouseDown(MouseButton::Left)].map(Some), None),
            TouchPhase::Move => ([Some(movement), None], None),
            TouchPhase::End => ([movement, release].map(Some), Some(Event::PointerLeave)),
            TouchPhase::Cancel => ([Some(Event::PointerLeave), None], Some(release)),
        };
        self.pointer_id.take_if(|_| deferred_event.is_some());
        let previous_event = std::mem::replace(&mut self.deferred_event, deferred_event);
        previous_event.into_iter().chain(events.into_iter().flatten()).for_each(|event| input.push(event));
    }

    fn update_held_controls(&mut self, buttons: &[TouchButton], input: &mut Input) {
        let touched_controls = self.button_fingers.iter().filter_map(|&(_, position)| find_control(buttons, position));
        let is_released = |control: &mut Control| touched_controls.clone().all(|touched| touched != *control);
        for control in self.held_controls.extract_if(.., is_released) {
            input.push(create_control_event(control, 1, false));
        }
        for control in touched_controls {
            if !self.held_controls.contains(&control) {
                self.held_controls.push(control);
                input.push(create_control_event(control, 1, true));
            }
        }
    }
}

/// Returns the control of the button that is nearest to `position`, among those that respond there.
fn find_control(buttons: &[TouchButton], position: Vec2) -> Option<Control> {
    let distances = buttons.iter().map(|button| ((button.center - position).norm() / button.radius, button.control));
    let hits = distances.filter(|(distance, _)| (0.0..=HIT_RADIUS_FACTOR).contains(distance));
    hits.min_by(|first, second| first.0.total_cmp(&second.0)).map(|(_, control)| control)
}
