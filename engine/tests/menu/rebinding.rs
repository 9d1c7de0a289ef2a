use crate::{Action, Game, Msg, Playing, bindings, start};
use engine::menu::{KeyBinding, Page, Words};
use engine::{Control, Key, MouseButton, PadButton};

fn controls() -> Game {
    let page = Page::new("Controls").rebinding(&bindings(), &Words::default(), |it| format!("{it:?}"), Msg::Bindings);
    start(page)
}

/// The bindings of the one message sent, as they are saved.
fn saved(game: &mut Game) -> String {
    let [Msg::Bindings(bindings)] = &game.sent()[..] else { panic!("expected one set of bindings") };
    assert!([Action::Jump, Action::Dash].iter().all(|&action| bindings.controls(action).len() == 2));
    bindings.to_string()
}

#[test]
fn a_key_and_a_pad_button_are_captured_in_their_own_columns() {
    let mut game = controls();
    assert_eq!(saved(game.tap(Key::Return).tap(Key::J)), "Jump = J, Pad A\nDash = X, Pad X\n");
    game.tap(PadButton::Right).tap(PadButton::Down).tap(PadButton::A).tap(PadButton::B);
    assert_eq!(saved(&mut game), "Jump = J, Pad A\nDash = X, Pad B\n");
    assert_eq!(game.focused(), "Dash (Gamepad)");
}

#[test]
fn a_conflict_swaps_the_two_controls() {
    assert_eq!(saved(controls().click("Jump (Keyboard)").tap(Key::X)), "Jump = X, Pad A\nDash = Space, Pad X\n");
}

#[test]
fn capturing_the_menus_own_keys_neither_works_nor_breaks_the_menu() {
    let mut game = controls();
    assert_eq!(saved(game.tap(Key::Return).tap(Key::Return)), "Jump = Return, Pad A\nDash = X, Pad X\n");
    assert_eq!(saved(game.tap(Key::Return).down(Key::Down).step(90)), "Jump = Down, Pad A\nDash = X, Pad X\n");
    assert_eq!(game.up(Key::Down).focused(), "Jump (Keyboard)");
    assert_eq!(game.tap(Key::Down).focused(), "Dash (Keyboard)");
}

#[test]
fn each_device_can_cancel() {
    let cancels: [fn(&mut Game) -> &mut Game; 4] = [
        |game| game.tap(Key::Escape),
        |game| game.tap(PadButton::B),
        |game| game.click("Cancel"),
        |game| game.step(301),
    ];
    for cancel in cancels {
        let mut game = controls();
        assert_eq!(game.tap(Key::Return).title(), "Jump");
        assert_eq!(cancel(&mut game).title(), "Controls");
        assert_eq!(game.tap(Key::J).sent(), []);
    }
}

#[test]
fn reset_asks_and_brings_back_the_defaults() {
    let mut game = controls();
    game.tap(Key::Return).tap(Key::J).sent();
    assert_eq!(game.click("Reset").tap(Key::Return).sent(), []);
    assert_eq!(game.tap(Key::Return).tap(Key::Left).tap(Key::Return).sent(), [Msg::Bindings(bindings())]);
}

#[test]
fn a_single_binding_takes_keys_and_mouse_buttons() {
    let page = Page::new("").item(KeyBinding::new("Map", Key::M, Msg::Control));
    let mut game = start(page.item(KeyBinding::new("Photo", Key::P, Msg::Control)));
    assert_eq!(game.click("Photo").tap(MouseButton::Right).sent(), [Msg::Control(MouseButton::Right.into())]);
    assert_eq!(game.menu().get::<KeyBinding<_>>("Map").unwrap().control(), Control::Key(Key::M));
}

#[test]
fn one_players_page_leaves_the_bindings_of_the_page_before_it_alone() {
    let table = |title| {
        let words = Words::default();
        Page::new(title).rebinding(&bindings(), &words, |action| format!("{action:?}"), move |_| Msg::Fired(title))
    };
    let mut game = start(table("One").link("Player two", table("Two")));
    game.tab_to("Player two").tap(Key::Return).click("Jump (Keyboard)").tap(Key::K);
    assert_eq!(game.sent(), [Msg::Fired("Two")]);
}

#[test]
fn a_reserved_key_is_refused_and_the_capture_continues() {
    let mut game = start(Page::new("").item(KeyBinding::new("Photo", Key::P, Msg::Control)));
    assert_eq!(game.tap(Key::Return).tap(Key::F11).sent(), []);
    assert_eq!(game.state()["status"], "F11 is reserved. Press another");
    assert_eq!(game.tap(Key::F10).sent(), [Msg::Control(Key::F10.into())]);
    game.menu().theme_mut().reserved_controls = vec![Key::F10.into()];
    assert_eq!(game.tap(Key::Return).tap(Key::F10).tap(Key::F11).sent(), [Msg::Control(Key::F11.into())]);
}
