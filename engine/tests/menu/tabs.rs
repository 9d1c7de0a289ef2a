//! Tabs.

use crate::{Game, Msg, Playing, start, with_buttons};
use engine::menu::Page;
use engine::{Key, PadButton};

fn create_page() -> Page<Msg> {
    Page::new("Pack")
        .tab("One", |tab| with_buttons(tab, &["A", "B"]))
        .tab("Text", |tab| tab.label("Nothing to focus"))
        .tab("Three", |tab| with_buttons(tab, &["C"]))
        .on_tab_change(Msg::Selected)
        .button("Close", Msg::Fired("Close"))
}

fn is_shown(game: &Game, label: &str) -> bool {
    game.items().iter().any(|item| item.label == label)
}

#[test]
fn bumpers_switch_tabs_and_the_page_keeps_its_size() {
    let mut game = start(create_page());
    let close_rect = game.item("Close").rect;
    assert_eq!((game.focused(), is_shown(&game, "C")), ("A".into(), false));
    assert_eq!(game.tap(PadButton::RightShoulder).focused(), "Text");
    assert_eq!(game.tap(Key::PageDown).focused(), "C");
    assert_eq!((is_shown(&game, "A"), game.item("Close").rect), (false, close_rect));
    assert_eq!(game.tap(PadButton::RightShoulder).focused(), "A");
    assert_eq!(game.sent(), [1, 2, 0].map(Msg::Selected));
}

#[test]
fn the_bar_takes_arrows_and_clicks_and_concealed_items_take_neither() {
    let mut game = start(create_page());
    let concealed_position = game.item("B").rect.center();
    assert_eq!(game.walk(&[Key::Up, Key::Left, Key::Down, Key::Down]), ["One", "Three", "C", "Close"]);
    assert_eq!(game.click_at(concealed_position).sent(), [Msg::Selected(2)]);
    assert_eq!(game.click("One").click("B").sent(), [Msg::Selected(0), Msg::Fired("B")]);
}

#[test]
fn set_focus_selects_a_tab_and_replace_keeps_it() {
    let mut game = start(create_page());
    game.menu().set_focus("C").unwrap();
    game.menu().replace(create_page());
    assert_eq!((game.step(1).focused(), game.menu().page().get_selected_tab()), ("C".into(), Some(2)));
    assert_eq!(game.sent(), []);
}

#[test]
fn only_a_long_tab_scrolls_and_many_tabs_scroll_to_the_selected_one() {
    let page =
        Page::new("").tab("Short", |tab| with_buttons(tab, &["A"])).tab("Long", |tab| with_buttons(tab, &["B"; 40]));
    let mut game = start((0..30).fold(page, |page, index| page.tab(format!("Tab {index}"), |tab| tab)));
    let rect = game.item("A").rect;
    assert_eq!(game.point_at("A").wheel(-5.0).item("A").rect, rect);
    assert!(game.item("Tab 29").rect.is_empty());
    assert!(!game.tap(Key::PageUp).item("Tab 29").rect.is_empty());
}
