//! Toggles, sliders and choices.

use crate::{Msg, Playing, start};
use engine::menu::{Choice, Page, Slider};
use engine::{Key, MouseButton, PadButton};

#[test]
fn a_toggle_flips_once_for_each_press() {
    let mut game = start(Page::new("").toggle("Rumble", false, Msg::On));
    game.click("Rumble").tap(PadButton::A).down(Key::Right).step(90).up(Key::Right).tap(Key::Left);
    assert_eq!(game.sent(), [true, false, true, false].map(Msg::On));
}

#[test]
fn toggles_side_by_side_leave_left_and_right_to_the_focus() {
    let mut game = start(Page::new("").row(|row| row.toggle("A", false, Msg::On).toggle("B", false, Msg::On)));
    assert_eq!((game.tap(Key::Right).sent(), game.focused()), (vec![], "B".into()));
}

#[test]
fn up_and_down_reach_sliders_and_choices_that_lie_side_by_side() {
    let row = |row: Page<Msg>| row.slider("A", 0.5, Msg::Value).choice("B", ["1", "2"], 0, Msg::Index);
    let mut game = start(Page::new("").row(row).back("Back"));
    assert_eq!(game.walk(&[Key::Down, Key::Up, Key::Down, Key::Down]), ["B", "A", "B", "Back"]);
}

#[test]
fn a_drag_goes_on_when_the_page_is_built_anew() {
    let page = |value| Page::new("").slider("Music", value, Msg::Value);
    let mut game = start(page(0.5));
    let rect = game.item("Music").rect;
    game.move_to([rect.right() - 105.0, rect.center().y]).down(MouseButton::Left).menu().replace(page(0.5));
    assert_eq!(game.move_to([639.0, 0.0]).sent(), [Msg::Value(1.0)]);
}

#[test]
fn a_slider_steps_to_exact_values_and_stops_at_its_ends() {
    let mut game = start(Page::new("").slider("Music", 0.3, Msg::Value));
    assert_eq!(game.tap(Key::Right).tap(PadButton::Right).tap(Key::Left).sent(), [0.35, 0.4, 0.35].map(Msg::Value));
    let held = game.down(Key::Right).step(200).sent();
    assert_eq!((held.len(), held.last()), (13, Some(&Msg::Value(1.0))));
}

#[test]
fn a_slider_is_dragged_by_its_groove_and_not_by_its_label() {
    let mut game = start(Page::new("").item(Slider::new("Lives", 5.0, Msg::Value).range(1.0..=9.0, 2.0)));
    let rect = game.item("Lives").rect;
    assert_eq!(game.click_at([rect.x + 20.0, rect.center().y]).sent(), []);
    game.move_to([rect.right() - 105.0, rect.center().y]).down(MouseButton::Left);
    game.move_to([0.0, 0.0]).move_to([639.0, 0.0]).up(MouseButton::Left).move_to(rect.center());
    assert_eq!(game.sent(), [1.0, 9.0].map(Msg::Value));
}

#[test]
fn a_slider_with_odd_numbers_keeps_a_value_in_its_range() {
    let odd = [f32::NAN, f32::INFINITY, -3.0, 0.0, 1e-42, 7.0];
    for (value, end, step) in odd.iter().flat_map(|&a| odd.iter().flat_map(move |&b| odd.map(|c| (a, b, c)))) {
        let slider = Slider::new("", value, Msg::Value).range(0.0..=end, step);
        assert!((-3.0..=7.0).contains(&slider.value()), "{value} {end} {step}");
    }
    let mut game = start(Page::new("").item(Slider::new("Flat", 2.0, Msg::Value).range(2.0..=2.0, 0.0)));
    assert_eq!(game.tap(Key::Right).tap(Key::Left).click("Flat").sent(), []);
}

#[test]
fn a_choice_goes_round_with_keys_and_by_its_arrows() {
    let mut game = start(Page::new("").choice("Size", ["S", "M", "L"], 0, Msg::Index));
    let rect = game.item("Size").rect;
    game.tap(Key::Left).tap(Key::Right).tap(Key::Return).click_at([rect.right() - 16.0, rect.center().y]);
    game.click_at([rect.right() - 148.0, rect.center().y]);
    assert_eq!(game.sent(), [2, 0, 1, 2, 1].map(Msg::Index));
    assert_eq!(game.down(Key::Right).step(120).sent(), [Msg::Index(2)], "a held key stops at the end");
}

#[test]
fn a_choice_with_too_few_options_does_nothing() {
    let mut game = start(Page::new("").choice("None", [""; 0], 5, Msg::Index).choice("One", ["1"], 5, Msg::Index));
    assert_eq!(game.tap(Key::Left).click("One").sent(), []);
    assert_eq!(game.menu().get::<Choice<_>>("One").unwrap().chosen(), 0);
}

#[test]
fn a_slider_gives_whole_multiples_of_a_whole_step() {
    let mut game = start(Page::new("").item(Slider::new("Days", 0.0, Msg::Value).range(0.0..=140.0, 7.0)));
    let weeks: Vec<_> = (1..=20u8).map(|week| Msg::Value(f32::from(7 * week))).collect();
    assert_eq!(game.down(Key::Right).step(200).sent(), weeks);
}

#[test]
fn a_slider_between_two_steps_skips_neither() {
    let mut game = start(Page::new("").item(Slider::new("Odd", 0.5, Msg::Value).range(0.0..=1.0, 0.3)));
    game.tap(Key::Right).tap(Key::Right).tap(Key::Right).tap(Key::Left).tap(Key::Left);
    assert_eq!(game.sent(), [0.6, 0.9, 1.0, 0.9, 0.6].map(Msg::Value));
}
