//! The on-screen controls of a touch screen.

use crate::shared::{Action, Game};
use engine::{Control, Tick, TouchButton, vec2};

pub fn get_label(action: Action) -> &'static str {
    match action {
        Action::Left => "◀",
        Action::Right => "▶",
        Action::Jump => "▲",
        Action::Drop => "▼",
        Action::Pause => "II",
        Action::Restart => "↺",
    }
}

pub fn add_level_buttons(tick: &mut Tick<Game>) {
    // In portrait orientation a unit is physically smaller, so the buttons grow.
    let (size, scale) = (tick.size(), (tick.size().y / 720.0).clamp(1.0, 1.8));
    let (bottom_left, top_right) = (vec2(0.0, size.y), vec2(size.x, 0.0));
    for (action, corner, offset, radius) in [
        (Action::Left, bottom_left, vec2(100.0, -100.0), 64.0),
        (Action::Right, bottom_left, vec2(252.0, -100.0), 64.0),
        (Action::Drop, size, vec2(-272.0, -84.0), 48.0),
        (Action::Jump, size, vec2(-116.0, -112.0), 76.0),
        (Action::Pause, top_right, vec2(-64.0, 124.0), 38.0),
    ] {
        // A key is preferred, because a gamepad button would connect a gamepad.
        let controls = tick.shared.actions.bindings.controls(action).iter();
        if let Some(&control) = controls.min_by_key(|control| !matches!(control, Control::Key(_))) {
            let (center, radius) = (corner + offset * scale, radius * scale);
            tick.add_touch_button(TouchButton { center, radius, label: get_label(action), control });
        }
    }
}
