use std::time::Duration;

use common::{Vec2, vec2};

use crate::switch::Switch;
use crate::{PadAxis, PadButton, PadStyle};

/// How far an axis goes to press its button, and how far back to release it.
const PRESS_AT: f32 = 0.5;
const RELEASE_AT: f32 = 0.35;

/// One player's gamepad.
#[derive(Clone, Debug)]
pub struct Pad {
    /// `None` while it is unplugged.
    pub(crate) style: Option<PadStyle>,
    pub(crate) buttons: [Switch; PadButton::ALL.len()],
    pub(crate) axes: [f32; PadAxis::ALL.len()],
    pub(crate) dead_zone: f32,
    pub(crate) rumble: Option<Rumble>,
}

/// A shake of a gamepad's two motors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rumble {
    /// The strength of the heavy motor, from 0 to 1.
    pub low: f32,
    /// The strength of the light motor, from 0 to 1.
    pub high: f32,
    /// How long it lasts.
    pub duration: Duration,
}

impl Rumble {
    /// Both motors at one strength, from 0 to 1.
    pub fn new(strength: f32, duration: Duration) -> Self {
        Self { low: strength, high: strength, duration }
    }
}

impl Pad {
    pub(crate) fn unplugged() -> Self {
        Self { style: None, buttons: Default::default(), axes: Default::default(), dead_zone: 0.25, rumble: None }
    }

    /// Whose labels its buttons carry.
    pub fn style(&self) -> PadStyle {
        self.style.unwrap_or(PadStyle::Xbox)
    }

    /// Whether the button is down.
    pub fn held(&self, button: PadButton) -> bool {
        self.buttons[button as usize].held
    }

    /// Whether the button went down in this tick.
    pub fn pressed(&self, button: PadButton) -> bool {
        self.buttons[button as usize].pressed
    }

    /// Whether the button came up in this tick.
    pub fn released(&self, button: PadButton) -> bool {
        self.buttons[button as usize].released
    }

    /// The left stick: zero inside the dead zone, then growing to a length of 1, at the angle that it is held.
    pub fn left_stick(&self) -> Vec2 {
        self.past_dead_zone(vec2(self.raw(PadAxis::LeftX), self.raw(PadAxis::LeftY)))
    }

    /// The right stick, like [`left_stick`](Self::left_stick).
    pub fn right_stick(&self) -> Vec2 {
        self.past_dead_zone(vec2(self.raw(PadAxis::RightX), self.raw(PadAxis::RightY)))
    }

    /// One axis, with the dead zone taken off.
    pub fn axis(&self, axis: PadAxis) -> f32 {
        match axis {
            PadAxis::LeftX => self.left_stick().x,
            PadAxis::LeftY => self.left_stick().y,
            PadAxis::RightX => self.right_stick().x,
            PadAxis::RightY => self.right_stick().y,
            PadAxis::LeftTrigger | PadAxis::RightTrigger => self.past_dead_zone(vec2(self.raw(axis).max(0.0), 0.0)).x,
        }
    }

    /// How far the button is down, from 0 to 1.
    pub(crate) fn value(&self, button: PadButton) -> f32 {
        button.axis().map_or(self.held(button).into(), |(axis, sign)| (self.axis(axis) * sign).max(0.0))
    }

    /// Whether a button that this axis works should now be down; `None` for any other button.
    pub(crate) fn pushed(&self, button: PadButton, moved: PadAxis) -> Option<bool> {
        let (axis, sign) = button.axis().filter(|&(axis, _)| axis == moved)?;
        // With a wide dead zone, a stick that drifts inside it must not press anything.
        let threshold = if self.held(button) { RELEASE_AT } else { PRESS_AT };
        Some(self.raw(axis) * sign >= threshold && self.axis(axis) != 0.0)
    }

    fn raw(&self, axis: PadAxis) -> f32 {
        self.axes[axis as usize]
    }

    fn past_dead_zone(&self, raw: Vec2) -> Vec2 {
        let length = raw.norm();
        if length <= self.dead_zone {
            return Vec2::zeros();
        }
        raw / length * ((length.min(1.0) - self.dead_zone) / (1.0 - self.dead_zone))
    }
}
