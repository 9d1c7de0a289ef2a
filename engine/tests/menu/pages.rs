//! History, dialogs, shortcuts, and changing a menu while it shows.

use crate::{Msg, Playing, buttons, start, with_buttons};
use engine::menu::{Button, Context, Item, Label, Page, Painter, Signal, Theme, Toggle};
use engine::{Control, Key, MouseButton, PadButton, Vec2, vec2};

fn title() -> Page<Msg> {
    let options = with_buttons(Page::new("Options"), &["First"]).toggle("Rumble", false, Msg::On).back("Back");
    buttons(&["Play"]).link("Options", options)
}

#[test]
fn every_device_goes_back_and_both_pages_remember_their_focus() {
    let mut game = start(title());
    game.tap(Key::Down).tap(Key::Return).tap(Key::Down).tap(Key::Return).tap(Key::Escape);
    for back in [Control::from(Key::Escape), PadButton::B.into(), MouseButton::Right.into()] {
        assert_eq!((game.title(), game.focused()), ("Page", "Options".into()));
        game.tap(Key::Return);
        assert_eq!((game.title(), game.focused()), ("Options", "Rumble".into()));
        game.tap(back);
    }
    assert!(game.menu().get::<Toggle<_>>("Rumble").unwrap().on);
    assert_eq!(game.click("Options").click("Back").menu().depth(), 1);
}

#[test]
fn the_first_page_stays_and_can_send_a_message_on_back() {
    assert_eq!(start(title()).tap(Key::Escape).sent(), []);
    let mut game = start(title().on_back(Msg::Fired("Resume")));
    assert_eq!(game.click("Options").tap(Key::Escape).sent(), []);
    assert_eq!(game.tap(Key::Escape).sent(), [Msg::Fired("Resume")]);
    assert_eq!(game.title(), "Page");
}

#[test]
fn the_back_prompt_can_be_clicked() {
    let mut game = start(buttons(&["Play"]).link("More", buttons(&["Only"])));
    let only = game.click("More").step(60).item("Only").rect;
    // "Select" and "Back" share the line under the last item.
    game.click_at([only.center().x + 40.0, only.bottom() + 17.0]);
    assert_eq!(game.menu().depth(), 1);
}

#[test]
fn a_confirmation_blocks_the_page_below_and_always_starts_on_no() {
    let confirm = Page::confirm("Sure?", "It is gone for good.", ["Yes", "No"], Msg::Fired("Yes"));
    let mut game = start(buttons(&["1", "2", "3", "4", "5", "6"]).link("Delete", confirm));
    let below = game.item("1").rect.center();
    assert_eq!(game.click("Delete").click_at(below).focused(), "No");
    assert_eq!((game.tap(Key::Return).sent(), game.focused()), (vec![], "Delete".into()));
    assert_eq!(game.tap(Key::Return).tap(Key::Left).tap(Key::Return).sent(), [Msg::Fired("Yes")]);
    assert_eq!(game.title(), "Page");
    assert_eq!(game.tap(Key::Return).focused(), "No");
}

#[test]
fn a_shortcut_works_on_its_own_page_only() {
    let mut game = start(title().shortcut("Delete", [PadButton::Y], Msg::Fired("Delete")));
    assert_eq!(game.tap(PadButton::Y).click("Options").tap(PadButton::Y).sent(), [Msg::Fired("Delete")]);
}

#[test]
fn items_change_while_shown() {
    let mut game = start(buttons(&["A", "B", "C"]).label("0 coins").id("coins"));
    let step = game.item("B").rect.y - game.item("A").rect.y;
    game.menu().set_visible("B", false).unwrap();
    assert_eq!(game.item("C").rect.y - game.item("A").rect.y, step);
    game.menu().get_mut::<Label>("coins").unwrap().text = "7 coins".into();
    let long = "A label far too long for the least width of a page";
    let width = game.item("C").rect.w;
    game.menu().get_mut::<Button<_>>("A").unwrap().label = long.into();
    assert!(game.item("7 coins").rect.w > width);
    assert_eq!(game.click(long).sent(), [Msg::Fired("A")]);
}

#[test]
fn an_unknown_name_or_the_wrong_type_is_an_error_that_names_it() {
    let mut game = start(title());
    assert!(game.menu().set_enabled("Pley", false).unwrap_err().to_string().contains("\"Pley\""));
    assert!(game.menu().get_mut::<Label>("Play").is_err());
}

#[test]
fn a_page_built_anew_keeps_the_focus_by_name() {
    let mut game = start(buttons(&["A", "B"]));
    game.tap(Key::Down).menu().replace(buttons(&["New", "A", "B"]));
    assert_eq!(game.focused(), "B");
}

/// Counts clicks in its left half, and answers every note with another.
struct Tally(usize);

impl Item<Msg> for Tally {
    fn label(&self) -> &str {
        "Tally"
    }

    fn size(&self, _: &Theme, _: f32) -> Vec2 {
        vec2(300.0, 50.0 + self.0 as f32)
    }

    fn draw(&self, painter: &mut Painter) {
        painter.plate();
    }

    fn contains(&self, rect: engine::Rect, point: Vec2) -> bool {
        point.x <= rect.center().x
    }

    fn handle(&mut self, signal: Signal, context: &mut Context<Msg>) -> bool {
        match signal {
            Signal::Nav(engine::menu::Nav::Accept) => self.0 += 1,
            Signal::Nav(engine::menu::Nav::Home) | Signal::Note(_) => context.tell(()),
            _ => return false,
        }
        true
    }
}

#[test]
fn a_users_own_item_takes_part_in_layout_focus_and_hit_testing() {
    let mut game = start(with_buttons(buttons(&["A"]).item(Tally(0)), &["B"]));
    let rect = game.item("Tally").rect;
    assert_eq!((rect.size(), game.item("A").rect.w), (vec2(300.0, 50.0), 300.0));
    assert_eq!(game.move_to([rect.right() - 5.0, rect.center().y]).focused(), "A");
    assert_eq!(game.walk(&[Key::Down, Key::Return, Key::Down]), ["Tally", "Tally", "B"]);
    assert_eq!(game.click("Tally").menu().get::<Tally>("Tally").unwrap().0, 2);
    assert_eq!(game.item("Tally").rect.h, 52.0);
}

#[test]
fn items_that_answer_each_other_for_ever_do_not_hang_the_menu() {
    let mut game = start(Page::new("").item(Tally(0)).item(Tally(0)).button("B", Msg::Fired("B")));
    assert_eq!(game.tap(Key::Home).click("B").sent(), [Msg::Fired("B")]);
}

#[test]
fn changing_an_item_of_a_page_that_was_never_shown_keeps_its_first_focus() {
    let mut game = start(Page::new("").link("Open", crate::buttons(&["A", "B", "C"]).focused()));
    game.menu().set_enabled("A", false).unwrap();
    assert_eq!(game.tap(Key::Return).focused(), "C");
}

#[cfg(feature = "save")]
#[test]
fn creating_a_profile_whose_name_exists_says_so_and_changes_nothing() {
    use engine::menu::{Menu, Words};

    #[derive(Default, serde::Serialize, serde::Deserialize)]
    struct Progress {}
    impl engine::SaveData for Progress {
        const VERSION: u32 = 1;
    }

    let mut profiles = engine::Profiles::<Progress>::open(engine::Saves::in_memory(), "Ola");
    profiles.create("Ada");
    let (mut menu, mut input) =
        (Menu::new(Page::profiles(&profiles, &Words::default(), |it| it)), engine::Input::new());
    menu.set_focus("New name").unwrap();
    input.push(engine::input::Event::Text("Ola".into()));
    input.push(engine::input::Event::KeyDown(Key::Return));
    input.push(engine::input::Event::KeyUp(Key::Return));
    input.tick(engine::ms(16));
    let [request] = menu.update_with(&mut input, engine::ms(16), [640.0, 360.0]).try_into().unwrap();
    request.apply(&mut profiles, &mut menu, |it| it);
    assert_eq!((profiles.name(), profiles.names().len()), ("Ada", 2));
    let mut report = engine::Report::new([640.0, 360.0]);
    menu.report(&mut report);
    assert!(format!("{report:?}").contains("There is already a profile named Ola"));
}
