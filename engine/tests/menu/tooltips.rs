//! Tooltips.

use crate::{Msg, Playing, buttons, inventory::create_inventory, start, with_buttons};
use engine::menu::Page;
use engine::{Key, MouseButton};

#[test]
fn a_tooltip_shows_after_its_delay_for_the_focus_or_the_pointer() {
    let mut game =
        start(with_buttons(buttons(&["A", "B"]).tooltip("About B"), &["C"]).enabled(false).tooltip("Locked"));
    // 350 ms is 21 ticks.
    assert!(game.step(60).tap(Key::Down).step(17).state()["tooltip"].is_null());
    let before = game.screenshot();
    assert_eq!(game.step(3).state()["tooltip"], "About B");
    assert_ne!(game.screenshot().rgba(), before.rgba());
    assert_eq!(game.point_at("C").state()["tooltip"], "Locked");
    assert!(game.move_to([5.0, 5.0]).step(60).state()["tooltip"].is_null());
}

#[test]
fn a_stack_has_a_tooltip_unless_one_is_held() {
    let mut game = start(Page::<Msg>::new("").item(create_inventory(8)));
    assert_eq!(game.step(30).state()["tooltip"], "Sword\nIt is sharp.");
    assert_eq!(game.point_at("Potion").state()["tooltip"], "Potion");
    assert!(game.down(MouseButton::Left).point_at("Sword").step(30).state()["tooltip"].is_null());
}
