use input::{Control, Event, Input, Key, MouseButton, PadAxis, PadButton, PadEvent};

use crate::{Action, bindings, pad, tick};

#[test]
fn every_control_survives_saving_and_loading() {
    let keys = Key::ALL.iter().map(|&key| Control::from(key));
    let mouse = MouseButton::ALL.iter().map(|&button| button.into());
    let mut saved = bindings();
    saved.set(Action::Jump, keys.chain(mouse).chain(PadButton::ALL.iter().map(|&button| button.into())));
    saved.set(Action::Up, [Key::A; 0]);
    let mut loaded = bindings();
    loaded.load(&saved.to_string()).unwrap();
    assert_eq!(loaded, saved);
}

#[test]
fn typed_bindings_load_and_leave_the_rest_alone() {
    let mut loaded = bindings();
    loaded.load("\u{feff}# mine\r\n\r\n  jump=left shift ,PAD b,  # pinky\r\n").unwrap();
    assert_eq!(loaded.controls(Action::Jump), [Key::LeftShift.into(), PadButton::B.into()]);
    assert_eq!(loaded.controls(Action::Up), bindings().controls(Action::Up));
    loaded.reset();
    assert_eq!(loaded, bindings());
}

#[test]
fn a_bad_line_is_named_and_changes_nothing() {
    for (line, cause) in [
        ("Fly = F", "unknown action \"Fly\""),
        ("Jump = Spce", "unknown key \"Spce\""),
        ("Jump = Pad Z", "unknown pad button \"Z\""),
        ("Jump Space", "Action = Control"),
        ("Up = E", "bound twice"),
    ] {
        let mut loaded = bindings();
        let message = loaded.load(&format!("Up = Q\n{line}")).unwrap_err().to_string();
        assert!(message.starts_with("line 2: ") && message.contains(cause), "{message}");
        assert_eq!(loaded, bindings());
    }
}

#[test]
fn the_next_press_is_captured_from_any_device() {
    let mut input = Input::new();
    tick(&mut input, [pad(PadEvent::Axis(PadAxis::RightY, -0.3))]);
    assert_eq!(input.first_press(), None);
    tick(&mut input, [pad(PadEvent::Axis(PadAxis::RightY, -0.9))]);
    let mut bindings = bindings();
    assert_eq!(bindings.rebind(Action::Jump, input.first_press().unwrap()), None);
    assert_eq!(bindings.controls(Action::Jump), [Key::Space.into(), Key::Z.into(), PadButton::RightStickUp.into()]);
}

#[test]
fn a_conflict_leaves_no_action_out_of_reach() {
    let mut bindings = bindings();
    assert_eq!(bindings.rebind(Action::Up, Key::Z.into()), Some(Action::Jump));
    assert_eq!(bindings.controls(Action::Jump), [Key::Space.into(), PadButton::A.into()]);

    assert_eq!(bindings.rebind(Action::Up, Key::Space.into()), Some(Action::Jump));
    assert_eq!(bindings.controls(Action::Jump), [Key::Z.into(), PadButton::A.into()], "its last key is swapped");

    bindings.set(Action::Down, [Key::S]);
    assert_eq!(bindings.rebind(Action::Down, PadButton::A.into()), None);
    assert_eq!(bindings.actions_of(PadButton::A.into()).collect::<Vec<_>>(), [Action::Down, Action::Jump]);
}

#[test]
fn the_prompt_follows_the_device_used_last() {
    let mut input = Input::new();
    let prompts = [pad(PadEvent::Down(PadButton::X)), Event::MouseDown(MouseButton::Left)].map(|event| {
        tick(&mut input, [event]);
        bindings().prompt(Action::Jump, &input).unwrap()
    });
    assert_eq!(prompts, ["A", "Space"]);
}
