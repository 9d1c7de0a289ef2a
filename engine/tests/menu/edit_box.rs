use crate::{Game, Msg, Playing, start, with_buttons};
use engine::Key::{self, Backspace, Delete, End, Home, Left, LeftCtrl as Ctrl, LeftShift as Shift, Right};
use engine::input::{Composition, Event};
use engine::menu::{EditBox, Feedback, Page};
use engine::{MouseButton, PadButton, Vec2, vec2};

const FAMILY: &str = "👨‍👩‍👧‍👦";

fn show(edit: EditBox<Msg>) -> Game {
    start(with_buttons(Page::new("").item(edit.on_submit(Msg::Submitted)).id("box"), &["OK"]))
}

fn holding(text: &str) -> Game {
    show(EditBox::new("").with_text(text))
}

fn edit(game: &Game) -> &EditBox<Msg> {
    game.shared().menu.get("box").unwrap()
}

fn compose(text: &str) -> Event {
    Event::Compose(Composition { text: text.into(), cursor: text.chars().count() })
}

/// The point just after this start of the text, which lies 0.6 text sizes inside the box.
fn after(game: &Game, start: &str) -> Vec2 {
    let rect = game.item("").rect;
    vec2(rect.x + 7.2 + game.shared().menu.theme().text_width(start), rect.center().y)
}

#[test]
fn typing_sends_changes_and_enter_submits() {
    let mut game = show(EditBox::new("Name").on_change(Msg::Changed));
    game.type_text("A").down(Key::Space).type_text(" ").up(Key::Space).tap(Left).tap(Key::Return);
    assert_eq!(game.sent(), [Msg::Changed("A".into()), Msg::Changed("A ".into()), Msg::Submitted("A ".into())]);
}

#[test]
fn with_no_message_to_send_enter_moves_on() {
    assert_eq!(start(with_buttons(Page::new("").item(EditBox::new("Name")), &["OK"])).tap(Key::Return).focused(), "OK");
}

#[test]
fn one_backspace_deletes_a_whole_emoji() {
    let mut game = holding("a");
    assert_eq!(edit(game.type_text(FAMILY).tap(Backspace)).text(), "a");
    game.type_text("e\u{301}").type_text(FAMILY).tap(Left).tap(Left).tap(Delete);
    assert_eq!(edit(&game).text(), format!("a{FAMILY}"));
}

#[test]
fn keys_do_not_leak_through_an_input_method() {
    let mut game = holding("");
    game.type_text("가").send(compose("나")).tap(Backspace).tap(Key::Return).tap(Key::Down);
    assert_eq!((edit(&game).text(), game.focused()), ("가", String::new()));
    assert_eq!(game.sent(), []);
    assert_eq!(game.type_text("나").tap(Key::Return).sent(), [Msg::Submitted("가나".into())]);
}

#[test]
fn the_candidate_window_follows_the_caret_and_the_composition() {
    let mut game = holding("abc");
    let caret = |game: &mut Game| game.input().text_wanted().unwrap();
    assert!((caret(game.step(1)).x - after(&game, "abc").x).abs() < 0.1);
    assert!((caret(game.tap(Left).send(compose("xy"))).x - after(&game, "abxy").x).abs() < 0.1);
    assert!(game.item("").rect.contains(caret(&mut game).center()));
    assert_eq!(game.send(compose("")).tap(Key::Down).input().text_wanted(), None);
}

#[test]
fn keys_move_and_select_by_letter_word_and_line() {
    let mut game = holding("one, two три");
    assert_eq!(edit(game.chord(&[Ctrl, Shift, Left])).selected_text(), "три");
    assert_eq!(edit(game.chord(&[Shift, Left])).selected_text(), " три");
    assert_eq!(edit(game.tap(Left).chord(&[Shift, Home])).selected_text(), "one, two");
    assert_eq!(edit(game.tap(Home).chord(&[Ctrl, Right]).chord(&[Ctrl, Delete])).text(), "one три");
    assert_eq!(edit(game.tap(End).chord(&[Ctrl, Backspace])).text(), "one ");
    assert_eq!(edit(game.chord(&[Ctrl, Key::A]).type_text("x")).text(), "x");
}

#[test]
fn a_held_backspace_repeats_at_the_systems_rate() {
    let mut game = holding("abcd");
    assert_eq!(edit(game.down(Backspace).step(90).send(Event::KeyRepeat(Backspace))).text(), "ab");
}

#[test]
fn the_mouse_places_the_caret_drags_a_selection_and_picks_words() {
    let mut game = holding("one two six");
    let (one, two) = (after(&game, "one"), after(&game, "one tw"));
    assert_eq!(
        edit(game.move_to(one).down(MouseButton::Left).move_to(two).up(MouseButton::Left)).selected_text(),
        " tw"
    );
    assert_eq!(edit(game.click_at(two).tap(MouseButton::Left)).selected_text(), "two");
    assert_eq!(edit(game.tap(MouseButton::Left)).selected_text(), "one two six");
    assert_eq!(edit(game.click_at(one).down(Shift).click_at(two).up(Shift)).selected_text(), " tw");
    assert_eq!(edit(game.point_at("OK").type_text("-")).text(), "one-o six", "a stray pointer takes no focus");
    assert_eq!(game.tap(MouseButton::Left).sent(), [Msg::Fired("OK")]);
}

#[test]
fn the_clipboard_cuts_copies_and_pastes_one_line() {
    let mut game = holding("ab cd");
    game.chord(&[Ctrl, Shift, Left]).chord(&[Ctrl, Key::X]);
    assert_eq!(game.input().take_copied(), Some("cd"));
    assert_eq!(edit(game.tap(Home).chord(&[Ctrl, Key::V])).text(), "cdab ");
    assert_eq!(game.chord(&[Ctrl, Key::C]).input().take_copied(), None);
    assert_eq!(game.chord(&[Ctrl, Key::A]).chord(&[Ctrl, Key::C]).input().take_copied(), Some("cdab "));
    game.send(Event::Clipboard("\u{feff}1\r\n2\t3\0\r\n".into())).chord(&[Ctrl, Key::V]);
    assert_eq!(edit(&game).text(), "1 2 3");
}

#[test]
fn undo_takes_back_a_word_at_a_time_and_redo_returns_it() {
    let mut game = holding("");
    "ab cd"
        .split_inclusive(|_| true)
        .fold(&mut game, |game, letter| game.type_text(letter))
        .tap(Backspace)
        .tap(Backspace);
    for expected in ["ab cd", "ab", "", ""] {
        assert_eq!(edit(game.chord(&[Ctrl, Key::Z])).text(), expected);
    }
    assert_eq!(edit(game.chord(&[Ctrl, Key::Y]).chord(&[Ctrl, Shift, Key::Z])).text(), "ab cd");
    assert_eq!(edit(game.type_text("!").chord(&[Ctrl, Key::Y])).text(), "ab cd!");
}

#[test]
fn shortcuts_follow_the_layout() {
    let mut game = holding("");
    game.send(Event::Layout(Key::W, 'z')).type_text("a").chord(&[Ctrl, Key::W]);
    assert_eq!(edit(&game).text(), "");
}

#[test]
fn the_limit_counts_graphemes_and_refuses_the_rest() {
    let mut game = show(EditBox::new("").limit(3));
    assert_eq!(edit(game.type_text(&format!("{FAMILY}aeiou"))).text(), format!("{FAMILY}ae"));
    assert_eq!(game.heard(), [Feedback::Type, Feedback::Refuse]);
    assert_eq!(edit(game.type_text("x").type_text("\u{301}")).text(), format!("{FAMILY}ae\u{301}"));
    game.chord(&[Ctrl, Key::A]).type_text(&"ab".repeat(500_000)).type_text(&"\u{301}".repeat(500));
    assert_eq!(edit(&game).text(), "aba");
}

#[test]
fn long_text_scrolls_to_keep_the_caret_inside() {
    let mut game = holding(&"wide ".repeat(40));
    let rect = game.item("").rect;
    let x = |game: &mut Game| game.input().text_wanted().unwrap().x;
    assert!((rect.center().x..rect.right()).contains(&x(game.step(1))));
    game.click_at(rect.center()).chord(&[Shift, End]);
    assert!((5..30).contains(&edit(&game).selected_text().len()));
    assert_eq!(x(game.tap(Home)), after(&game, "").x);
}

#[test]
fn a_gamepad_alone_types_on_the_on_screen_keyboard() {
    use PadButton::{A, Down, LeftShoulder, Right, Start, X, Y};
    let mut game = show(EditBox::new("Name"));
    // The keys start at 1, with q and w below it.
    [A, Down, Y, A, Y, Right, A, A, X, LeftShoulder, PadButton::Left, A]
        .iter()
        .fold(&mut game, |game, &it| game.tap(it));
    assert_eq!((game.title(), edit(&game).text()), ("Name", "Qqw"));
    assert_eq!(game.tap(Start).sent(), [Msg::Submitted("Qqw".into())]);
    assert_eq!(game.menu().depth(), 1);
}

#[test]
fn a_mouse_alone_types_on_it_too_and_only_into_its_own_box() {
    let page = Page::new("").item(EditBox::new("Other")).item(EditBox::new("Name").limit(3)).id("box");
    let mut game = start(page);
    let rect = game.item("Name").rect;
    game.click_at([rect.right() - 12.0, rect.center().y])
        .step(40)
        .click("a")
        .click("Space")
        .click("More")
        .click("More");
    game.click("é").click("ß").click("Done");
    assert_eq!((edit(&game).text(), game.focused()), ("a é", "Name".into()));
    assert_eq!(game.menu().get::<EditBox<_>>("Other").unwrap().text(), "");
}

#[test]
fn the_on_screen_keyboard_types_only_into_the_box_that_opened_it() {
    let mut game = start(Page::new("First").item(EditBox::new("Name").on_submit(Msg::Submitted)));
    game.menu().open(Page::new("Second").item(EditBox::new("Town").on_submit(Msg::Submitted)));
    game.tap(engine::PadButton::A).click("q").click("Done");
    assert_eq!(game.sent(), [Msg::Submitted("q".into())]);
    assert_eq!(game.menu().get::<EditBox<_>>("Name").unwrap().text(), "");
}

#[test]
fn a_long_text_and_its_limit_can_be_given_in_either_order() {
    let text = "x".repeat(300);
    assert_eq!(EditBox::<Msg>::new("").with_text(&text).limit(400).text(), text);
    assert_eq!(EditBox::<Msg>::new("").limit(400).with_text(&text).text(), text);
}
