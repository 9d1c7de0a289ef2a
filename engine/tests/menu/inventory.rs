//! Drag and drop, and its keyboard and gamepad equivalent.

use crate::{Game, Msg, Playing, start, start_in};
use engine::input::Event;
use engine::menu::{Feedback, Inventory, ItemStack, Menu, Page, Theme};
use engine::{Canvas, Color, Image, Input, Key, MouseButton, PadButton, Texture, ms, vec2};

pub const ICON_COLOR: Color = Color::hex(0xff00ff);

pub fn create_icon() -> Texture {
    Texture::new(&Image::from_fn(16, 16, |_, _| ICON_COLOR).unwrap())
}

/// Four columns, with a sword in slot 0 and potions in slot 1.
pub fn create_inventory(slot_count: usize) -> Inventory<Msg> {
    let icon = create_icon();
    let stacks = [ItemStack::new(&icon, "Sword").description("It is sharp."), ItemStack::new(&icon, "Potion").count(3)];
    let slots = (0..slot_count).map(|index| stacks.get(index).cloned());
    Inventory::new("Pack", 4, slots, Msg::Moved).on_use(Msg::Index)
}

fn create_page(slot_count: usize) -> Page<Msg> {
    Page::new("").item(create_inventory(slot_count)).button("Sort", Msg::Fired("Sort")).on_back(Msg::Fired("Back"))
}

fn find_stack(game: &mut Game, name: &str) -> Option<usize> {
    let slots = game.menu().get::<Inventory<Msg>>("Pack").unwrap().get_slots();
    slots.iter().position(|slot| slot.as_ref().is_some_and(|stack| stack.get_name() == name))
}

fn start_drag<'a>(game: &'a mut Game, from: &str, to: &str) -> &'a mut Game {
    game.point_at(from).down(MouseButton::Left).point_at(to)
}

#[test]
fn a_drag_moves_a_stack_to_an_empty_slot_or_swaps_two() {
    let mut game = start(create_page(12));
    assert_eq!(start_drag(&mut game, "Sword", "Pack 6").up(MouseButton::Left).sent(), [Msg::Moved(0, 6)]);
    assert_eq!(start_drag(&mut game, "Potion", "Sword").up(MouseButton::Left).sent(), [Msg::Moved(1, 6)]);
    assert_eq!(["Sword", "Potion"].map(|name| find_stack(&mut game, name)), [Some(1), Some(6)]);
    assert_eq!(start_drag(&mut game, "Pack 3", "Sword").up(MouseButton::Left).sent(), []);
}

#[test]
fn a_cancelled_drag_sends_nothing() {
    let cancellations: [fn(&mut Game) -> &mut Game; 4] = [
        |game| game.point_at("Sort"),
        |game| game.tap(Key::Escape).point_at("Pack 7"),
        |game| game.tap(MouseButton::Right),
        |game| game.send(Event::Focus(false)).send(Event::Focus(true)),
    ];
    for cancel in cancellations {
        let mut game = start(create_page(12));
        cancel(start_drag(&mut game, "Sword", "Pack 6")).up(MouseButton::Left);
        assert_eq!(game.step(40).click("Pack 5").sent(), []);
        assert_eq!(find_stack(&mut game, "Sword"), Some(0));
    }
}

#[test]
fn the_dragged_icon_follows_the_pointer_outside_the_panel() {
    let mut game = start(create_page(12));
    let origin = game.item("Sword").rect.center();
    let screenshot = game.point_at("Sword").down(MouseButton::Left).move_to([30.0, 30.0]).screenshot();
    assert_eq!(screenshot.pixel(30, 30), ICON_COLOR);
    assert_ne!(screenshot.pixel(origin.x as u32, origin.y as u32), ICON_COLOR);
}

#[test]
fn accept_picks_up_and_puts_down_and_back_cancels() {
    let mut game = start(create_page(10));
    game.tap(PadButton::A).tap(PadButton::Down).tap(PadButton::Right).tap(PadButton::A);
    assert_eq!(game.sent(), [Msg::Moved(0, 5)]);
    // The last row has two slots, and the focus stays in the grid while a stack is held.
    assert_eq!(game.tap(Key::Return).walk(&[Key::Right, Key::Down, Key::Down]), ["Pack 6", "Pack 9", "Pack 9"]);
    assert_eq!((game.tap(Key::Escape).focused(), game.sent()), ("Sword".into(), vec![]));
    assert_eq!(game.walk(&[Key::Down, Key::Down]), ["Pack 9", "Sort"]);
    assert_eq!(game.tap(Key::Escape).sent(), [Msg::Fired("Back")]);
}

#[test]
fn a_stack_is_used_with_its_control_or_a_double_click() {
    let mut game = start(create_page(12));
    assert_eq!(game.tap(Key::E).tap(Key::Right).tap(PadButton::X).sent(), [Msg::Index(0), Msg::Index(1)]);
    assert_eq!(game.click("Sword").sent(), []);
    assert_eq!(game.click("Sword").sent(), [Msg::Index(0)]);
    game.point_at("Pack 5").heard();
    assert_eq!((game.tap(Key::E).sent(), game.heard()), (vec![], vec![Feedback::Refuse]));
}

#[test]
fn new_slots_keep_the_selection_and_release_a_stack_that_is_gone() {
    let mut game = start(create_page(100));
    game.tap(Key::End).menu().replace(create_page(100));
    assert!(game.step(1).focused() == "Pack 99" && !game.item("Pack 99").rect.is_empty());
    game.tap(Key::Home).tap(Key::Return).tap(Key::Down);
    game.menu().get_mut::<Inventory<Msg>>("Pack").unwrap().set_slots(vec![None; 3]);
    assert_eq!((game.tap(Key::Return).focused(), game.sent()), ("Pack 2".into(), vec![]));
    game.menu().get_mut::<Inventory<Msg>>("Pack").unwrap().set_slots([]);
    assert_eq!(game.tap(Key::Down).focused(), "Sort");
}

#[test]
fn a_large_grid_scrolls_by_wheel_and_during_a_drag() {
    let mut game = start(create_page(10_000));
    let (first_slot, grid) = (game.item("Sword").rect, game.item("Pack").rect);
    assert_eq!(game.items().len(), 2 + 5 * 4);
    assert_eq!(game.point_at("Sword").wheel(-3.0).item("Pack 12").rect, first_slot);
    game.wheel(3.0).down(MouseButton::Left).move_to([first_slot.center().x, grid.bottom() + first_slot.h]).step(59);
    // One slot height beyond the edge scrolls 12 rows in a second.
    game.move_to(first_slot.center()).up(MouseButton::Left);
    assert_eq!(game.sent(), [Msg::Moved(0, 12 * 4)]);
}

#[test]
fn slots_shrink_to_fit_a_narrow_view() {
    let inventory = Inventory::new("Pack", 30, vec![None; 30], Msg::Moved);
    let game = start_in([480, 270], Menu::themed(Page::new("").item(inventory), Theme::pixel_art()));
    assert!(game.item("Pack 0").rect.w > 10.0 && game.item("Pack 0").rect.size() == game.item("Pack 29").rect.size());
}

#[test]
fn a_steady_frame_allocates_nothing() {
    for theme in [Theme::default(), Theme::pixel_art()] {
        let inventory_page =
            Page::new("Pack").tab("Items", |tab| tab.item(create_inventory(100))).tab("Map", |tab| tab);
        for page in [inventory_page, crate::dialogue::create_question()] {
            let (mut menu, mut input, mut canvas) =
                (Menu::themed(page, theme.clone()), Input::new(), Canvas::new((640, 360)));
            let mut run_frames = || {
                for _ in 0..60 {
                    input.tick(ms(16));
                    menu.update_with(&mut input, ms(16), vec2(640.0, 360.0));
                    canvas.begin((640, 360));
                    menu.draw(&mut canvas);
                }
            };
            run_frames();
            assert_eq!(allocation_counter::measure(run_frames).count_total, 0);
        }
    }
}
