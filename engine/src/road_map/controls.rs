use crate::Side;
use input::{Actions, Bindings, Control, Key, PadButton};

/// Each direction, as the step that it stands for.
pub(super) const WAYS: [[i8; 2]; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];

pub(super) fn ways() -> Actions<[i8; 2]> {
    let controls = [
        ([Key::Left, Key::A], [PadButton::Left, PadButton::LeftStickLeft]),
        ([Key::Right, Key::D], [PadButton::Right, PadButton::LeftStickRight]),
        ([Key::Up, Key::W], [PadButton::Up, PadButton::LeftStickUp]),
        ([Key::Down, Key::S], [PadButton::Down, PadButton::LeftStickDown]),
    ];
    let bind = |bindings: Bindings<_>, (way, (keys, buttons))| bindings.bind(way, keys).bind(way, buttons);
    Actions::new(WAYS.into_iter().zip(controls).fold(Bindings::new(), bind))
}

/// Adds `added_controls` to `direction`, and removes them from the other directions.
pub(super) fn bind_direction(bindings: &mut Bindings<[i8; 2]>, direction: Side, added_controls: Vec<Control>) {
    for (step, side) in WAYS.into_iter().zip([Side::Left, Side::Right, Side::Up, Side::Down]) {
        let mut controls = bindings.controls(step).to_vec();
        controls.retain(|control| !added_controls.contains(control));
        if side == direction {
            controls.extend(&added_controls);
        }
        bindings.set(step, controls);
    }
}
