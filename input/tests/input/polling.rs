use input::Event::{KeyDown, KeyRepeat, KeyUp, MouseDown, MouseUp, PointerMove};
use input::{
    Change, Composition, Control, Device, Event, Input, Key, MouseButton, PadAxis, PadButton, PadEvent, PadStyle, Rect,
    Rumble, ms, vec2,
};

use crate::{pad, tick};

fn compose(text: &str) -> Event {
    Event::Compose(Composition { text: text.into(), cursor: 1 })
}

fn presses(input: &Input) -> Vec<input::Press> {
    input
        .changes()
        .iter()
        .filter_map(|change| if let Change::Pressed(press) = change { Some(*press) } else { None })
        .collect()
}

#[test]
fn a_tap_between_ticks_is_one_press_and_one_release() {
    let mut input = Input::new();
    input.push(KeyDown(Key::Space));
    input.push(KeyUp(Key::Space));
    assert!(!input.pressed(Key::Space), "nothing shows before a tick");
    let seen = [(); 3].map(|()| {
        tick(&mut input, []);
        (input.pressed(Key::Space), input.released(Key::Space), input.held(Key::Space))
    });
    assert_eq!(seen, [(true, true, false), (false, false, false), (false, false, false)]);
}

#[test]
fn system_repeat_is_listed_but_presses_nothing() {
    let mut input = Input::new();
    tick(&mut input, [KeyDown(Key::LeftShift), KeyDown(Key::Left)]);
    tick(&mut input, [KeyRepeat(Key::Left)]);
    assert!(input.held(Key::Left) && !input.pressed(Key::Left));
    assert!(matches!(input.changes(), [Change::Repeated(press)] if press.modifiers.shift));
}

#[test]
fn losing_focus_releases_everything_as_cancelled() {
    let mut input = Input::new();
    tick(&mut input, [KeyDown(Key::Return), MouseDown(MouseButton::Left), pad(PadEvent::Axis(PadAxis::LeftX, 1.0))]);
    // SDL releases the keys itself, and only then says why.
    tick(&mut input, [KeyUp(Key::Return), Event::Focus(false)]);
    assert!(input.lost_focus() && !input.focused());
    assert!(input.released(Key::Return) && !input.held(Key::Return));
    let cancelled: [Control; 3] = [Key::Return.into(), MouseButton::Left.into(), PadButton::LeftStickRight.into()];
    assert_eq!(input.changes(), cancelled.map(Change::Cancelled));
    assert_eq!(input.pad(1).unwrap().left_stick(), vec2(0.0, 0.0));

    tick(&mut input, [Event::Focus(true), KeyUp(Key::Return), MouseUp(MouseButton::Left)]);
    assert_eq!(input.changes(), [], "the late releases fire nothing");
}

#[test]
fn unplugging_a_pad_cancels_only_its_own_releases() {
    let (mut input, [down, up]) = (Input::new(), [PadEvent::Down, PadEvent::Up]);
    tick(&mut input, [pad(down(PadButton::A)), Event::Pad(2, down(PadButton::B))]);
    tick(&mut input, [pad(up(PadButton::A)), Event::Pad(2, up(PadButton::B)), Event::Pad(2, PadEvent::Disconnect)]);
    assert_eq!(input.changes(), [Change::Released(PadButton::A.into()), Change::Cancelled(PadButton::B.into())]);
}

#[test]
fn keys_belong_to_the_input_method_while_it_composes() {
    let mut input = Input::new();
    tick(&mut input, [Event::Text("가".into()), compose("나"), KeyDown(Key::Backspace), KeyDown(Key::Return)]);
    assert_eq!(input.changes(), [Change::Text("가".into())]);
    assert!(!input.pressed(Key::Return));
    assert_eq!(input.composition().unwrap().text, "나");

    tick(&mut input, [KeyUp(Key::Backspace), Event::Text("나".into()), KeyUp(Key::Return)]);
    assert_eq!(input.changes(), [Change::Text("나".into())]);
    tick(&mut input, [KeyDown(Key::Return)]);
    assert!(input.pressed(Key::Return));
}

#[test]
fn a_composition_ends_when_text_is_no_longer_wanted() {
    let mut input = Input::new();
    tick(&mut input, [compose("나")]);
    input.want_text(Rect::new(1.0, 2.0, 3.0, 4.0));
    tick(&mut input, []);
    assert!(input.composition().is_some() && input.text_wanted().is_none());
    tick(&mut input, [KeyDown(Key::Space)]);
    assert!(input.composition().is_none() && input.pressed(Key::Space));
}

#[test]
fn shortcuts_follow_the_layout_and_fall_back_to_the_place() {
    let shortcut = |layout: char, modifiers: &[Key]| {
        let mut input = Input::new();
        let chord = modifiers.iter().chain(&[Key::W]).map(|&key| KeyDown(key));
        tick(&mut input, [Event::Layout(Key::W, layout)].into_iter().chain(chord));
        presses(&input).last().unwrap().shortcut()
    };
    assert_eq!(shortcut('z', &[Key::LeftCtrl]), Some('z'));
    assert_eq!(shortcut('ц', &[Key::RightGui]), Some('w'));
    assert_eq!(shortcut('z', &[]), None);
    assert_eq!(shortcut('z', &[Key::LeftCtrl, Key::RightAlt]), None, "AltGr types a character");
}

#[test]
fn copied_text_pastes_with_no_window() {
    let mut input = Input::new();
    input.copy("ridge");
    assert_eq!(input.take_copied(), Some("ridge"));
    assert_eq!(input.take_copied(), None);
    for chord in [[Key::LeftCtrl, Key::V], [Key::LeftShift, Key::Insert]] {
        tick(&mut input, chord.map(KeyDown));
        assert_eq!(input.changes().last(), Some(&Change::Paste("ridge".into())));
        tick(&mut input, chord.map(KeyUp));
    }
}

#[test]
fn a_shortcut_types_nothing_but_alt_gr_does() {
    let typed = |modifier| {
        let mut input = Input::new();
        input.copy("ridge");
        tick(&mut input, [Event::Layout(Key::V, 'м'), KeyDown(Key::LeftCtrl), KeyDown(modifier)]);
        tick(&mut input, [KeyDown(Key::V), Event::Text("м".into())]);
        input.text().collect::<String>()
    };
    assert_eq!([typed(Key::LeftCtrl), typed(Key::RightAlt)], ["", "м"]);
}

#[test]
fn clicks_count_while_they_are_quick_and_near() {
    let mut input = Input::new();
    let mut click_after = |ticks: u32, x: f32| {
        (0..ticks).for_each(|_| tick(&mut input, []));
        tick(&mut input, [PointerMove(vec2(x, 0.0)), MouseDown(MouseButton::Left), MouseUp(MouseButton::Left)]);
        presses(&input)[0].clicks
    };
    assert_eq!(
        [(0, 0.0), (10, 1.0), (10, 1.0), (60, 1.0), (10, 20.0)].map(|(t, x)| click_after(t, x)),
        [1, 2, 3, 1, 1]
    );
}

#[test]
fn only_a_real_move_takes_the_device_from_the_pad() {
    let mut input = Input::new();
    tick(&mut input, [pad(PadEvent::Down(PadButton::Down)), Event::PointerRest(vec2(5.0, 5.0))]);
    tick(&mut input, [PointerMove(vec2(5.0, 5.0))]);
    assert!(!input.pointer_moved());
    assert_eq!((input.pointer(), input.last_device()), (Some(vec2(5.0, 5.0)), Device::Pad(1)));
    tick(&mut input, [PointerMove(vec2(6.0, 5.0)), pad(PadEvent::Axis(PadAxis::LeftX, 0.1))]);
    assert!(input.pointer_moved());
    assert_eq!(input.last_device(), Device::Mouse, "a drifting stick is not the player");
    tick(&mut input, [Event::PointerLeave]);
    assert_eq!(input.pointer(), None);
}

#[test]
fn the_wheel_adds_up_and_presses_once_a_notch() {
    let mut input = Input::new();
    tick(&mut input, [Event::Wheel(vec2(0.0, -0.25)), Event::Wheel(vec2(1.0, -0.25))]);
    assert_eq!(input.wheel(), vec2(1.0, -0.5));
    assert!(!input.pressed(MouseButton::WheelDown));
    tick(&mut input, [Event::Wheel(vec2(0.0, -0.5))]);
    assert!(input.pressed(MouseButton::WheelDown) && !input.held(MouseButton::WheelDown));
    tick(&mut input, []);
    assert_eq!(input.wheel(), vec2(0.0, 0.0));
}

#[test]
fn names_follow_the_layout_and_the_pad() {
    let mut input = Input::new();
    assert_eq!([input.name(Key::W), input.name(Key::LeftShift), input.name(PadButton::A)], ["W", "Left Shift", "A"]);
    tick(&mut input, [Event::Layout(Key::Minus, 'ß'), pad(PadEvent::Connect(PadStyle::PlayStation))]);
    assert_eq!([input.name(Key::Minus), input.name(PadButton::A)], ["ß", "Cross"]);
}

#[test]
fn numbers_out_of_range_are_dropped() {
    let mut input = Input::new();
    input.set_dead_zone(f32::NAN);
    let down = PadEvent::Down(PadButton::A);
    let wild = [PointerMove(vec2(f32::NAN, 0.0)), pad(PadEvent::Axis(PadAxis::LeftX, f32::INFINITY))];
    tick(&mut input, wild.into_iter().chain([Event::Pad(0, down), Event::Pad(9, down), Event::WindowSize([0, 0])]));
    assert_eq!(input.events(), []);
    input.rumble(0, Rumble::new(1.0, ms(1)));
    assert_eq!(input.take_rumble(0), None);
}

#[test]
fn web_codes_map_to_their_usb_usage_ids() {
    let cases = [
        ("KeyA", 0x04),
        ("Digit0", 0x27),
        ("Enter", 0x28),
        ("Space", 0x2c),
        ("Backquote", 0x35),
        ("F12", 0x45),
        ("ArrowUp", 0x52),
        ("NumpadAdd", 0x57),
        ("NumpadEnter", 0x58),
        ("Numpad0", 0x62),
        ("Lang1", 0x90),
        ("MetaRight", 0xe7),
    ];
    for (code, usage_id) in cases {
        assert_eq!(Key::from_web_code(code).map(|key| key as i32), Some(usage_id), "{code}");
    }
    assert_eq!(["", "A", "Key", "Unidentified"].map(Key::from_web_code), [None; 4]);
}
