//! When a button fires, and when it must not.

use crate::{Game, Msg, Playing, buttons, start, with_buttons};
use engine::input::Event;
use engine::menu::{Feedback, Page};
use engine::{Key, MouseButton, PadButton};

#[test]
fn a_button_fires_on_release_with_each_device() {
    let mut game = start(buttons(&["Play"]));
    game.point_at("Play");
    for control in [Key::Return.into(), Key::Space.into(), PadButton::A.into(), MouseButton::Left.into()] {
        let control: engine::Control = control;
        assert_eq!(game.down(control).step(40).sent(), []);
        assert_eq!(game.up(control).sent(), [Msg::Fired("Play")]);
    }
}

#[test]
fn a_release_outside_fires_nothing_and_one_after_coming_back_does() {
    let mut game = start(buttons(&["A", "B"]));
    assert_eq!(game.point_at("A").down(MouseButton::Left).point_at("B").up(MouseButton::Left).sent(), []);
    assert_eq!(game.move_to([5.0, 5.0]).down(MouseButton::Left).point_at("B").up(MouseButton::Left).sent(), []);
    game.step(60).point_at("A").down(MouseButton::Left).point_at("B").point_at("A").up(MouseButton::Left);
    assert_eq!(game.sent(), [Msg::Fired("A")]);
}

#[test]
fn a_tap_between_two_ticks_fires_once() {
    let mut game = start(buttons(&["Play"]));
    game.input().push(Event::KeyDown(Key::Return));
    game.input().push(Event::KeyUp(Key::Return));
    assert_eq!(game.step(3).sent(), [Msg::Fired("Play")]);
}

#[test]
fn a_held_button_does_not_fire_when_the_window_loses_focus() {
    let mut game = start(buttons(&["Play"]));
    game.down(Key::Return).send(Event::Focus(false)).send(Event::Focus(true)).up(Key::Return);
    game.point_at("Play").down(MouseButton::Left).send(Event::Focus(false)).up(MouseButton::Left);
    assert_eq!(game.sent(), []);
}

#[test]
fn moving_on_or_being_disabled_cancels_a_press() {
    let mut game = start(buttons(&["A", "B"]));
    game.down(Key::Return).tap(Key::Down).up(Key::Return).down(Key::Return);
    game.menu().set_enabled("B", false).unwrap();
    assert_eq!(game.up(Key::Return).sent(), []);
}

#[test]
fn alt_and_enter_is_left_to_the_game() {
    assert_eq!(start(buttons(&["Play"])).chord(&[Key::LeftAlt, Key::Return]).sent(), []);
}

#[test]
fn a_disabled_button_refuses_a_click() {
    let mut game = start(buttons(&["A", "B"]).enabled(false));
    assert_eq!(game.click("B").sent(), []);
    assert_eq!((game.heard(), game.focused()), (vec![Feedback::Refuse], "A".into()));
}

/// "Back" is open, and lies exactly over "Quit", which has the focus of the page below.
fn back_over_quit() -> Game {
    let mut game = start(with_buttons(Page::new("Title"), &["Quit"]));
    let quit = game.item("Quit").rect;
    game.menu().open(Page::new("Options").back("Back"));
    assert_eq!(game.step(30).item("Back").rect, quit);
    game
}

#[test]
fn a_click_does_not_fall_through_to_the_next_page() {
    let mut game = back_over_quit();
    assert_eq!(game.click("Back").step(5).title(), "Title");
    assert_eq!(game.tap(MouseButton::Left).step(60).sent(), [], "the second half of a double click");
    assert_eq!(game.tap(MouseButton::Left).sent(), [Msg::Fired("Quit")]);
}

#[test]
fn a_held_enter_does_not_fall_through_to_the_next_page() {
    let mut game = back_over_quit();
    game.down(Key::Return);
    for _ in 0..60 {
        game.send(Event::KeyRepeat(Key::Return));
    }
    assert_eq!(game.up(Key::Return).step(60).title(), "Title");
    assert_eq!(game.sent(), []);

    let mut game = back_over_quit();
    assert_eq!(game.down(Key::Return).tap(Key::Escape).up(Key::Return).title(), "Title");
    assert_eq!(game.sent(), []);
}

#[test]
fn each_thing_that_happens_has_its_feedback() {
    let options = Page::new("Options").toggle("Rumble", false, Msg::On);
    let mut game = start(buttons(&["Play"]).link("Options", options));
    game.tap(Key::Down).tap(Key::Return).tap(Key::Return).tap(Key::Escape).step(30);
    assert_eq!(game.heard(), [Feedback::Move, Feedback::Accept, Feedback::Change, Feedback::Back]);
}
