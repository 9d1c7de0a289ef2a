use input::Event::{KeyDown, KeyUp};
use input::{Actions, Event, Input, Key, PadAxis, PadButton, PadEvent, ms, vec2};

use crate::{Action, bindings, pad, tick};

struct Player {
    input: Input,
    actions: Actions<Action>,
}

impl Player {
    fn new() -> Self {
        Self { input: Input::new(), actions: Actions::new(bindings()) }
    }

    fn tick(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Actions<Action> {
        tick(&mut self.input, events);
        self.actions.update(&self.input);
        &mut self.actions
    }

    fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| _ = self.tick([]));
    }
}

#[test]
fn an_action_lasts_from_its_first_control_to_its_last() {
    let mut player = Player::new();
    let events =
        [KeyDown(Key::Space), pad(PadEvent::Down(PadButton::A)), KeyUp(Key::Space), pad(PadEvent::Up(PadButton::A))];
    let seen = events.map(|event| {
        let actions = player.tick([event]);
        (actions.pressed(Action::Jump), actions.held(Action::Jump), actions.released(Action::Jump))
    });
    assert_eq!(seen, [(true, true, false), (false, true, false), (false, true, false), (false, false, true)]);
}

#[test]
fn a_buffered_press_counts_once_and_only_within_its_window() {
    let mut player = Player::new();
    player.tick([KeyDown(Key::Space), KeyUp(Key::Space)]);
    player.wait(10);
    assert!(player.actions.take_press(Action::Jump, ms(100)));
    assert!(!player.actions.take_press(Action::Jump, ms(100)));

    player.tick([KeyDown(Key::Space)]);
    player.wait(11);
    assert!(!player.actions.take_press(Action::Jump, ms(100)));
    player.wait(29);
    assert!(player.actions.repeated(Action::Jump) && !player.actions.take_press(Action::Jump, ms(100)));
}

#[test]
fn a_held_action_repeats_after_a_delay() {
    let mut player = Player::new();
    player.input.push(KeyDown(Key::S));
    let fired: Vec<_> = (0..60).filter(|_| player.tick([]).repeated(Action::Down)).map(|tick| tick * 10).collect();
    assert_eq!(fired, [0, 400, 480, 560]);
}

#[test]
fn a_key_held_from_another_screen_never_fires() {
    let mut player = Player::new();
    player.tick([KeyDown(Key::Space)]);
    tick(&mut player.input, []);
    for _ in 0..100 {
        let actions = player.tick([]);
        assert!(actions.held(Action::Jump) && !actions.repeated(Action::Jump));
        assert!(!actions.take_press(Action::Jump, ms(100)));
    }
}

#[test]
fn a_second_update_in_one_tick_does_not_refill_the_buffer() {
    let mut player = Player::new();
    assert!(player.tick([KeyDown(Key::Space)]).take_press(Action::Jump, ms(100)));
    player.actions.update(&player.input);
    assert!(!player.actions.take_press(Action::Jump, ms(100)));
}

#[test]
fn a_direction_is_never_longer_than_one() {
    let direction =
        |events: [Event; 2]| Player::new().tick(events).vector(Action::Left, Action::Right, Action::Up, Action::Down);
    assert!((direction([KeyDown(Key::D), KeyDown(Key::W)]) - vec2(1.0, -1.0) / 2f32.sqrt()).norm() < 1e-6);
    assert_eq!(direction([KeyDown(Key::D), KeyDown(Key::A)]), vec2(0.0, 0.0));
    // Length 0.5 is a third of the way from the dead zone to the rim.
    let stick = direction([pad(PadEvent::Axis(PadAxis::LeftX, -0.3)), pad(PadEvent::Axis(PadAxis::LeftY, 0.4))]);
    assert!((stick - vec2(-0.6, 0.8) / 3.0).norm() < 1e-6);
}

#[test]
fn a_player_hears_only_their_own_pad() {
    let mut player = Player { input: Input::new(), actions: Actions::new(bindings()).for_player(2) };
    assert!(!player.tick([Event::Pad(1, PadEvent::Down(PadButton::A))]).held(Action::Jump));
    assert!(player.tick([Event::Pad(2, PadEvent::Down(PadButton::A))]).pressed(Action::Jump));
    assert!(player.tick([Event::Pad(2, PadEvent::Disconnect)]).released(Action::Jump));
}
