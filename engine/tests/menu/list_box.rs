use crate::{Game, Msg, Playing, start, with_buttons};
use engine::menu::{ListBox, Page};
use engine::{Key, MouseButton, PadButton};

fn rows(count: usize) -> ListBox<Msg> {
    ListBox::new("List", (0..count).map(|index| format!("Row {index}")), Msg::Index)
}

fn show(list: ListBox<Msg>) -> Game {
    start(with_buttons(Page::new("").item(list), &["Delete"]))
}

fn showing(game: &Game) -> Vec<String> {
    let rows = game.items().into_iter().filter(|item| item.label.starts_with("Row") && item.rect.h > 1.0);
    rows.map(|item| item.label).collect()
}

#[test]
fn keys_and_pad_step_page_and_jump_to_the_ends() {
    let mut game = show(rows(100_000));
    let keys = [Key::Down, Key::PageDown, Key::End, Key::PageUp, Key::Up, Key::Home];
    assert_eq!(game.walk(&keys), ["Row 1", "Row 7", "Row 99999", "Row 99993", "Row 99992", "Row 0"]);
    game.tap(PadButton::RightTrigger).tap(PadButton::LeftShoulder).tap(PadButton::A);
    assert_eq!(game.sent(), [Msg::Index(99_993)]);
    assert_eq!(game.state()["focus"], "Row 99993");
    assert_eq!(showing(&game).len(), 6);
}

#[test]
fn a_fresh_press_leaves_the_list_at_its_end_and_right_leaves_it_anywhere() {
    let mut game = show(rows(3));
    assert_eq!(game.down(Key::Down).step(120).up(Key::Down).focused(), "Row 2");
    assert_eq!(game.walk(&[Key::Down, Key::Up, Key::Up, Key::Right]), ["Delete", "Row 2", "Row 1", "Delete"]);
    assert_eq!(game.menu().get::<ListBox<_>>("List").unwrap().selected(), Some(1));
}

#[test]
fn the_wheel_scrolls_three_rows_a_notch_and_a_click_chooses() {
    let mut game = show(rows(100));
    assert_eq!(showing(game.point_at("List").wheel(-2.0))[0], "Row 6");
    assert_eq!(game.focused(), "Row 0");
    assert_eq!(game.click("Row 8").sent(), [Msg::Index(8)]);
}

#[test]
fn the_bar_drags_through_all_rows() {
    let mut game = show(rows(100_000));
    let rect = game.item("List").rect;
    let x = rect.right() - 8.0;
    // The thumb is 14 long, and starts 4 below the top.
    game.move_to([x, rect.y + 11.0]).down(MouseButton::Left).move_to([x - 80.0, rect.center().y]);
    assert_eq!(showing(&game)[0], "Row 49997");
    game.move_to([x, 1000.0]).move_to([x, rect.bottom() - 1.0]).up(MouseButton::Left);
    assert_eq!(showing(&game)[5], "Row 99999");
    assert_eq!(game.sent(), []);
}

#[test]
fn with_a_message_for_selection_a_double_click_chooses() {
    let mut game = show(rows(9).on_select(Msg::Selected));
    assert_eq!(game.click("Row 2").sent(), [Msg::Selected(2)]);
    assert_eq!(game.tap(MouseButton::Left).sent(), [Msg::Index(2)]);
}

#[test]
fn typing_jumps_to_a_row() {
    let names = ["Ada", "Bea", "Ben Nevis", "Ben Vorlich", "bo", "Émile", "Яна"];
    let mut game = show(ListBox::new("List", names, Msg::Index));
    assert!(game.step(1).input().text_wanted().is_some());
    let mut type_anew =
        |pieces: &[&str]| pieces.iter().fold(game.step(61), |game, text| game.type_text(text)).focused();
    assert_eq!(type_anew(&["b"]), "Bea");
    assert_eq!(type_anew(&["b", "b", "b"]), "bo");
    assert_eq!(type_anew(&["é"]), "Émile");
    assert_eq!(type_anew(&["я"]), "Яна");
    assert_eq!(type_anew(&["z"]), "Яна");
    assert_eq!(type_anew(&["B", "e", "n"]), "Ben Nevis");
    assert_eq!(game.down(Key::Space).type_text(" ").up(Key::Space).type_text("v").focused(), "Ben Vorlich");
    assert_eq!(game.sent(), []);
}

#[test]
fn a_list_may_shrink_to_nothing() {
    let mut game = show(rows(100).selecting(90));
    game.menu().get_mut::<ListBox<_>>("List").unwrap().set_rows(["Row a", "Row b"]);
    assert_eq!((game.focused(), showing(&game).len()), ("Row b".into(), 2));
    game.menu().get_mut::<ListBox<_>>("List").unwrap().set_rows([""; 0]);
    assert_eq!(game.tap(Key::End).type_text("a").tap(Key::Return).click("List").sent(), []);
    assert_eq!(game.tap(Key::Down).focused(), "Delete");
}
