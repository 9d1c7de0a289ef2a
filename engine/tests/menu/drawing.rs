//! Skins, the cursor and the default theme, on real GL.

use crate::{BACKGROUND, Game, Msg, Playing, bindings, buttons, start, start_in};
use engine::input::Event;
use engine::menu::{Cursor, ItemState, Menu, Page, Picture, Skin, Words};
use engine::{
    Color, Image, Key, MouseButton, NineSlice, PadButton, Rect, Shape, Sprite, State, Texture, Vec2, ms, vec2,
};

const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);
const BLUE: Color = Color::hex(0x0000ff);
const YELLOW: Color = Color::hex(0xffff00);

/// Square frames of these colours, side by side.
fn squares(side: u32, colors: &[Color]) -> Texture {
    Texture::new(&Image::from_fn(side * colors.len() as u32, side, |x, _| colors[(x / side) as usize]).unwrap())
}

fn playing<Id>(side: u32, colors: &[Color]) -> State<Id> {
    State::strip(&squares(side, colors), colors.len() as u32, ms(100)).unwrap()
}

fn four_states() -> Sprite<ItemState> {
    let states = [
        (ItemState::Normal, playing(40, &[RED])),
        (ItemState::Focused, playing(40, &[GREEN, Color::WHITE])),
        (ItemState::Pressed, playing(40, &[BLUE])),
        (ItemState::Disabled, playing(40, &[YELLOW])),
    ];
    Sprite::from_states(states).unwrap()
}

fn color_at(game: &mut Game, at: Vec2) -> Color {
    game.screenshot().pixel(at.x as u32, at.y as u32)
}

fn pixels(image: &Image, rect: Rect) -> Vec<Color> {
    let row = |y| (rect.x as u32..rect.right() as u32).map(move |x| image.pixel(x, y));
    (rect.y as u32..rect.bottom() as u32).flat_map(row).collect()
}

fn picture_of(game: &mut Game, label: &str) -> Vec<Color> {
    let rect = game.step(30).item(label).rect;
    pixels(&game.screenshot(), rect)
}

#[test]
fn a_button_shows_its_four_states_and_plays_them() {
    let slice = |color| NineSlice::new(squares(9, &[color]), [3; 4]).unwrap();
    let slices = Skin::slices([RED, GREEN, BLUE, YELLOW].map(slice));
    for (skin, later) in
        [(Skin::sprite(four_states()), Color::WHITE), (Skin::stretched(four_states()), Color::WHITE), (slices, GREEN)]
    {
        let mut game = start(buttons(&["A", "B"]).skin(skin));
        let corner = game.item("B").rect.min() + vec2(2.0, 2.0);
        assert_eq!(color_at(game.step(9), corner), RED);
        assert_eq!(color_at(game.tap(Key::Down), corner), GREEN);
        assert_eq!(color_at(game.step(7), corner), later);
        assert_eq!(color_at(game.down(Key::Return), corner), BLUE);
        game.menu().set_enabled("B", false).unwrap();
        assert_eq!(color_at(&mut game, corner), YELLOW);
    }
}

#[test]
fn the_corner_of_a_round_buttons_square_is_a_miss() {
    let mut sprite = four_states();
    sprite.shape = Some(Shape::circle([20.0, 20.0], 20.0));
    for (view, zoom) in [([640, 360], 1.0), ([1280, 720], 2.0)] {
        let mut game = start_in(view, Menu::new(buttons(&["A", "Round"]).skin(Skin::sprite(sprite.clone()))));
        let rect = game.item("Round").rect;
        assert_eq!(rect.size(), vec2(40.0, 40.0) * zoom);
        assert_eq!((game.click_at(rect.min() + vec2(5.0, 5.0) * zoom).sent(), game.focused()), (vec![], "A".into()));
        assert_eq!(game.move_to(rect.min() + vec2(7.0, 7.0) * zoom).focused(), "Round");
    }
}

#[test]
fn a_theme_skins_all_buttons_and_the_panel() {
    let mut game = start(buttons(&["A"]));
    let skins = &mut game.menu().theme_mut().skins;
    skins.button = Some(Skin::stretched(Sprite::new(ItemState::Normal, playing(4, &[RED]))));
    skins.panel = Some(NineSlice::new(squares(9, &[BLUE]), [3; 4]).unwrap().into());
    let corner = game.item("A").rect.min();
    assert_eq!([2.0, -5.0].map(|by| color_at(&mut game, corner + vec2(by, 2.0))), [RED, BLUE]);
}

#[test]
fn a_picture_plays_its_sprite() {
    let mut game = start(Page::new("").item(Picture::animated("Logo", playing(30, &[RED, GREEN]))));
    let center = game.item("Logo").rect.center();
    assert_eq!([color_at(&mut game, center), color_at(game.step(7), center)], [RED, GREEN]);
}

#[test]
fn the_cursor_plays_with_its_hot_spot_on_the_pointer_and_hides_for_the_pad() {
    let cursor = Cursor::new(playing(8, &[RED, GREEN]), [2.0, 6.0]);
    let mut game = start_in([640, 360], Menu::new(buttons(&["A"])).with_cursor(cursor));
    let square = Rect::new(48.0, 44.0, 8.0, 8.0);
    let shot = game.move_to([50.0, 50.0]).screenshot();
    assert_eq!(pixels(&shot, square), [RED; 64]);
    assert_eq!(pixels(&shot, square.grown(2.0)).iter().filter(|&&color| color == RED).count(), 64);
    assert_eq!(color_at(game.step(6), square.center()), GREEN);
    assert_eq!(color_at(game.tap(PadButton::Down), square.center()), BACKGROUND);
}

#[test]
fn only_the_focused_item_is_lit_under_a_resting_pointer() {
    let never_pointed_at = picture_of(start(buttons(&["A", "B"])).tap(PadButton::Down), "A");
    let mut game = start(buttons(&["A", "B"]));
    let lit = picture_of(game.point_at("A"), "A");
    assert_eq!(picture_of(game.tap(PadButton::Down), "A"), never_pointed_at);
    assert_ne!(lit, never_pointed_at);
}

#[test]
fn focus_and_disabled_have_marks_of_their_own() {
    let mut game = start(buttons(&["A", "B", "C"]).enabled(false));
    let shot = game.step(30).screenshot();
    let brightness = |color: &Color| i32::from(color.r) + i32::from(color.g) + i32::from(color.b);
    let has_mark = |label| {
        let rect = game.item(label).rect;
        let levels: Vec<_> =
            pixels(&shot, Rect::new(rect.x + 3.0, rect.y + 6.0, 11.0, 13.0)).iter().map(brightness).collect();
        levels.iter().max().unwrap() - levels.iter().min().unwrap() > 150
    };
    assert_eq!(["A", "B", "C"].map(has_mark), [true, false, true]);
}

#[test]
fn a_page_without_a_panel_leaves_the_game_showing_and_a_dialog_dims_it() {
    let mut game = start(buttons(&["A"]).without_panel());
    let beside = game.item("A").rect.min() - vec2(8.0, 0.0);
    assert_eq!(color_at(&mut game, beside), BACKGROUND);
    game.menu().open(Page::dialog("Note").back("OK"));
    let (at_once, later) = (color_at(game.step(1), vec2(5.0, 5.0)), color_at(game.step(12), vec2(5.0, 5.0)));
    assert!(later.b < at_once.b && at_once.b < BACKGROUND.b, "{at_once} then {later}");
    assert_eq!(color_at(game.step(60), vec2(5.0, 5.0)), later);
}

#[test]
fn a_binding_shows_the_letter_of_the_players_layout() {
    let cell = |key: Key, layout: Option<char>| {
        let mut bindings = bindings();
        bindings.set(crate::Action::Dash, [key]);
        let mut game =
            start(Page::new("").rebinding(&bindings, &Words::default(), |it| format!("{it:?}"), Msg::Bindings));
        game.step(5).tap(MouseButton::Middle);
        layout.map(|letter| game.send(Event::Layout(key, letter)));
        picture_of(&mut game, "Dash (Keyboard)")
    };
    assert_eq!(cell(Key::W, Some('z')), cell(Key::Z, None));
    assert_ne!(cell(Key::W, Some('ц')), cell(Key::W, None));
}

#[test]
fn the_select_prompt_comes_when_an_item_can_first_be_selected() {
    let (mut late, mut always) = (start(crate::buttons(&["Go"]).enabled(false)), start(crate::buttons(&["Go"])));
    late.step(1).menu().set_enabled("Go", true).unwrap();
    assert!(late.step(60).screenshot().rgba() == always.step(61).screenshot().rgba());
}
