//! Where the focus goes.

use crate::{Msg, Playing, buttons, numbered, start, with_buttons};
use engine::Key::{self, Down, Left, Right, Tab, Up};
use engine::PadButton;
use engine::input::Event;
use engine::menu::Page;

#[test]
fn arrows_skip_labels_and_disabled_and_hidden_items_and_go_round() {
    let page = with_buttons(buttons(&["A", "B"]).enabled(false).label("Text"), &["C"]).visible(false);
    let mut game = start(with_buttons(page, &["D", "E"]));
    assert_eq!(game.walk(&[Down, Down, Down, Up, Up, Up]), ["D", "E", "A", "E", "D", "A"]);
}

#[test]
fn a_grid_is_crossed_by_direction_and_by_tab() {
    let grid = Page::new("").grid(3, |grid| with_buttons(grid, &["1", "2", "3", "4", "5", "6", "7"]));
    let mut game = start(with_buttons(grid, &["End"]));
    assert_eq!(game.walk(&[Right, Down, Right, Up, Right, Left]), ["2", "5", "6", "3", "1", "3"]);
    assert_eq!(game.walk(&[Tab, Tab, Down, Down, Tab]), ["4", "5", "7", "End", "1"]);
    assert_eq!(game.chord(&[Key::LeftShift, Tab]).focused(), "End");
    assert_eq!(game.walk(&[Key::Home, Key::End]), ["1", "End"]);
}

#[test]
fn columns_side_by_side_keep_to_themselves() {
    let mut game = start(Page::new("").row(|row| {
        row.column(|left| with_buttons(left, &["A", "B", "C"]))
            .column(|right| with_buttons(right.heading("Other"), &["X", "Y"]))
    }));
    assert_eq!(game.walk(&[Down, Down, Up, Right, Down]), ["B", "C", "B", "X", "Y"]);
}

#[test]
fn a_held_direction_repeats_and_stops_at_the_end() {
    let mut game = start(numbered(8));
    // One step at once, one at 400 ms, and then one every 80 ms.
    assert_eq!(game.down(Down).step(23).focused(), "1");
    assert_eq!(game.step(2).focused(), "2");
    assert_eq!(game.step(10).focused(), "4");
    assert_eq!(game.step(120).focused(), "7");
}

#[test]
fn a_held_direction_stops_when_the_window_loses_focus() {
    assert_eq!(start(numbered(8)).down(Down).send(Event::Focus(false)).step(120).focused(), "1");
}

#[test]
fn a_resting_pointer_does_not_fight_the_pad() {
    let mut game = start(buttons(&["A", "B"]));
    let on_a = game.item("A").rect.center();
    assert_eq!(game.move_to(on_a).tap(PadButton::Down).step(60).focused(), "B");
    assert!(!game.item("A").focused);
    assert_eq!(game.move_to([on_a.x + 1.0, on_a.y]).focused(), "A");
}

#[test]
fn a_window_that_opens_under_the_pointer_does_not_move_the_focus() {
    let mut game = start(buttons(&["A", "B"]));
    let on_b = game.item("B").rect.center();
    assert_eq!(game.send(Event::PointerRest(on_b)).step(5).focused(), "A");
    assert_eq!(game.tap(engine::MouseButton::Left).sent(), [Msg::Fired("B")]);
}

#[test]
fn the_focus_leaves_an_item_that_is_disabled_or_hidden() {
    let mut game = start(buttons(&["A", "B", "C"]));
    game.menu().set_enabled("A", false).unwrap();
    assert_eq!(game.focused(), "B");
    game.menu().set_focus("C").unwrap();
    game.menu().set_visible("C", false).unwrap();
    assert_eq!(game.focused(), "B");
    game.menu().set_enabled("B", false).unwrap();
    assert_eq!(game.tap(Down).tap(Key::Return).focus(), None);
    game.menu().set_enabled("A", true).unwrap();
    assert_eq!(game.tap(Key::Return).sent(), [Msg::Fired("A")]);
}

#[test]
fn the_menus_own_controls_can_be_changed() {
    let mut game = start(buttons(&["A", "B"]));
    game.menu().bindings_mut().set(engine::menu::Nav::Down, [Key::S]);
    assert_eq!(game.walk(&[Down, Key::S]), ["A", "B"]);
}
