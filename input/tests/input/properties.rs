use input::{
    Actions, Change, Composition, Control, Cue, Event, Input, Key, MouseButton, PadAxis, PadButton, PadEvent, PadStyle,
    Recorder, Script, ms, vec2,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{Action, bindings, tick};

fn key() -> impl Strategy<Value = Key> {
    prop_oneof![select(&[Key::Space, Key::Z, Key::LeftCtrl, Key::V][..]), select(Key::ALL)]
}

fn pad_event() -> impl Strategy<Value = PadEvent> {
    prop_oneof![
        select(PadStyle::ALL).prop_map(PadEvent::Connect),
        Just(PadEvent::Disconnect),
        select(PadButton::ALL).prop_map(PadEvent::Down),
        select(PadButton::ALL).prop_map(PadEvent::Up),
        (select(PadAxis::ALL), -1.2f32..1.2).prop_map(|(axis, value)| PadEvent::Axis(axis, value)),
    ]
}

fn event() -> impl Strategy<Value = Event> {
    let text = || vec(any::<char>(), 0..4).prop_map(String::from_iter);
    let point = || (proptest::num::f32::ANY, -9.0f32..9.0).prop_map(|(x, y)| vec2(x, y));
    prop_oneof![
        4 => key().prop_map(Event::KeyDown),
        3 => key().prop_map(Event::KeyUp),
        1 => key().prop_map(Event::KeyRepeat),
        1 => (key(), any::<char>()).prop_map(|(key, letter)| Event::Layout(key, letter)),
        1 => text().prop_map(Event::Text),
        1 => text().prop_map(Event::Clipboard),
        1 => (text(), 0..9usize).prop_map(|(text, cursor)| Event::Compose(Composition { text, cursor })),
        1 => select(MouseButton::ALL).prop_map(Event::MouseDown),
        1 => select(MouseButton::ALL).prop_map(Event::MouseUp),
        1 => prop_oneof![point().prop_map(Event::PointerMove), point().prop_map(Event::PointerRest)],
        1 => prop_oneof![point().prop_map(Event::Wheel), Just(Event::PointerLeave), Just(Event::CloseRequest)],
        6 => (0..4u8, pad_event()).prop_map(|(player, event)| Event::Pad(player, event)),
        1 => any::<bool>().prop_map(Event::Focus),
        1 => [0..20_000u32, 0..20_000].prop_map(Event::WindowSize),
    ]
}

fn ticks() -> impl Strategy<Value = Vec<Vec<Event>>> {
    vec(vec(event(), 0..5), 0..40)
}

fn record(ticks: Vec<Vec<Event>>) -> (String, Vec<Vec<Event>>) {
    let (mut input, mut recorder) = (Input::new(), Recorder::new(Vec::new()));
    let taken = ticks.into_iter().map(|events| {
        tick(&mut input, events);
        recorder.record(&input).unwrap();
        input.events().to_vec()
    });
    let taken = taken.collect();
    (String::from_utf8(recorder.finish().unwrap()).unwrap(), taken)
}

/// The event that undoes a press, as the device would send it.
fn letting_go(event: &Event) -> Option<Event> {
    Some(match *event {
        Event::KeyDown(key) => Event::KeyUp(key),
        Event::MouseDown(button) => Event::MouseUp(button),
        Event::Pad(player, PadEvent::Down(button)) => Event::Pad(player, PadEvent::Up(button)),
        Event::Pad(player, PadEvent::Axis(axis, _)) => Event::Pad(player, PadEvent::Axis(axis, 0.0)),
        _ => return None,
    })
}

fn damaged(text: &str, edits: &[(Index, u8)], cut: Index) -> String {
    let mut bytes = format!("{text}\n").into_bytes();
    edits.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
    String::from_utf8_lossy(&bytes[..=cut.index(bytes.len())]).into_owned()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_control_is_ever_stuck(ticks in ticks(), by_losing_focus: bool) {
        let releases: Vec<_> = ticks.iter().flatten().filter_map(letting_go).collect();
        let ending = if by_losing_focus { vec![Event::Focus(false)] } else { releases };
        let (mut input, mut actions) = (Input::new(), Actions::new(bindings()));
        let mut down = Vec::<Control>::new();
        for events in ticks.into_iter().chain([ending]) {
            let was_held = actions.held(Action::Jump);
            tick(&mut input, events);
            actions.update(&input);
            prop_assert!(was_held || !actions.held(Action::Jump) || actions.pressed(Action::Jump));
            prop_assert!(!was_held || actions.held(Action::Jump) || actions.released(Action::Jump));
            prop_assert!(actions.vector(Action::Left, Action::Right, Action::Up, Action::Down).norm() <= 1.000_001);
            for change in input.changes() {
                match change {
                    Change::Pressed(press) => down.push(press.control),
                    Change::Released(control) | Change::Cancelled(control) => {
                        down.swap_remove(down.iter().position(|held| held == control).expect("a release has a press"));
                    }
                    _ => {}
                }
            }
            prop_assert_eq!(down.len(), input.held_controls().count());
        }
        prop_assert_eq!(down, []);
        prop_assert!(bindings().actions().all(|action| actions.value(action) == 0.0));
    }

    #[test]
    fn a_recording_replays_each_event_in_its_tick(ticks in ticks()) {
        let (text, recorded) = record(ticks);
        let (mut script, mut input) = (text.parse::<Script>().unwrap(), Input::new());
        for events in recorded {
            prop_assert_eq!(script.advance(&mut input), Some(Cue::Tick));
            input.tick(ms(10));
            prop_assert_eq!(input.events(), events);
        }
        prop_assert_eq!(script.advance(&mut input), None);
    }

    #[test]
    fn a_damaged_script_plays_or_names_a_line(ticks in ticks(), edits in vec(any::<(Index, u8)>(), 0..4), cut: Index) {
        match damaged(&record(ticks).0, &edits, cut).parse::<Script>() {
            Ok(mut script) => {
                let mut input = Input::new();
                while script.advance(&mut input).is_some() {
                    input.tick(ms(10));
                }
            }
            Err(error) => prop_assert!(error.to_string().starts_with("line ")),
        }
    }

    #[test]
    fn damaged_bindings_load_or_change_nothing(edits in vec(any::<(Index, u8)>(), 0..4), cut: Index) {
        let mut loaded = bindings();
        if let Err(error) = loaded.load(&damaged(&bindings().to_string(), &edits, cut)) {
            prop_assert!(error.to_string().starts_with("line "));
            prop_assert_eq!(loaded, bindings());
        }
    }
}
