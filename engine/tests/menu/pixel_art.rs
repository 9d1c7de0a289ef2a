//! The pixel-art theme smooths nothing, as its rendered pixels show.

use crate::inventory::{ICON_COLOR, create_inventory};
use crate::{BACKGROUND, Game, Msg, Playing, Rig, Shown, dialogue::create_question, properties::every_item};
use engine::menu::{Colors, Menu, Page, Theme, Words};
use engine::{App, Backend, Color, Key, MouseButton, PadButton, Resolution, RunOptions};
use std::collections::HashSet;

const WINDOW_SCALE: u32 = 3;

/// `WholeNumber` draws at the window's resolution, so smoothing or a fractional position would show inside a block.
fn start_magnified(page: Page<Msg>, theme: Theme, backend: Backend) -> Game {
    let app = App::new("", [480, 270]).resolution(Resolution::WholeNumber([480, 270]));
    let app = app.window_size([480 * WINDOW_SCALE, 270 * WINDOW_SCALE]);
    let rig = Rig { menu: Menu::themed(page, theme), messages: Vec::new(), feedback: Vec::new() };
    app.options(RunOptions { backend: Some(backend), ..RunOptions::default() }).harness_with(rig, Shown)
}

/// Every block of 3 x 3 pixels must have one colour, and that must be from the theme's palette.
#[track_caller]
fn assert_crisp(game: &mut Game) {
    let Colors { panel, item, field, border, text, muted, accent, on_accent, .. } = game.menu().theme().colors;
    let palette = [panel, item, field, border, text, muted, accent, on_accent, BACKGROUND, ICON_COLOR];
    let (image, mut colors) = (game.screenshot(), HashSet::new());
    for (x, y) in (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| (x, y))) {
        let color = image.pixel(x, y);
        let is_uniform = color == image.pixel(x - x % WINDOW_SCALE, y - y % WINDOW_SCALE);
        assert!(is_uniform && palette.contains(&color), "{color} at {x}, {y} with the focus on {}", game.focused());
        colors.extend((x % WINDOW_SCALE == 0 && y % WINDOW_SCALE == 0).then_some([color.r, color.g, color.b]));
    }
    assert!(colors.len() >= 6, "the menu was not drawn");
}

/// A transparent shade keeps the page under a dialog in the palette.
fn create_theme(text_scale: f32) -> Theme {
    let theme = Theme::pixel_art();
    Theme { text_scale, colors: Colors { shade: Color::TRANSPARENT, ..theme.colors }, ..theme }
}

#[test]
fn every_item_is_drawn_on_whole_pixels_in_the_palette() {
    for (backend, text_scale, width) in
        [(Backend::Cpu, 1.0, 333.0), (Backend::Cpu, 1.5, 150.0), (Backend::Gl, 1.0, 251.5)]
    {
        let page = every_item().enabled(false).width(width).anchor([0.37, 0.61]);
        let mut game = start_magnified(page, create_theme(text_scale), backend);
        assert_crisp(game.down(Key::Return));
        assert_crisp(game.up(Key::Return).tab_to("Toggle").tap(Key::Return).tab_to("Slider").tap(Key::Right));
        assert_crisp(game.tab_to("Name").chord(&[Key::LeftShift, Key::Left]));
        assert_crisp(game.tap(PadButton::A).tap(PadButton::Y));
        assert_crisp(game.tap(PadButton::B).tab_to("List").point_at("Row 2").wheel(-0.37));
        assert_crisp(game.tab_to("Jump (Gamepad)").step(100));
        assert_crisp(game.tab_to("Dash (Keyboard)").tap(Key::Return).tap(Key::F11).step(37));
        assert_crisp(game.tap(Key::Escape).tap(Key::End));
    }
}

#[test]
fn inventories_tabs_tooltips_and_dialogue_are_crisp_too() {
    let page = Page::new("Zażółć gęślą jaźń").tab("Items", |tab| tab.item(create_inventory(40))).tab("Map", |tab| tab);
    let mut game = start_magnified(page, create_theme(1.0), Backend::Cpu);
    assert_crisp(game.step(30));
    assert_crisp(game.tap(PadButton::A).tap(PadButton::Right));
    assert_crisp(game.tap(PadButton::B).point_at("Potion").wheel(-0.3).step(30));
    assert_crisp(game.down(MouseButton::Left).move_to([100.4, 77.7]));
    game.up(MouseButton::Left).menu().replace(create_question());
    assert_crisp(game.step(40));
    assert_crisp(game.tap(Key::Return).step(40));
}

#[test]
fn the_pixel_font_has_a_distinct_glyph_for_each_accented_letter() {
    let (theme, latin) =
        (Theme::pixel_art(), (' '..='~').chain('\u{c0}'..='\u{17f}').chain("ȘșȚț¡¿«»„“”’–—…€".chars()));
    let keyboards = Words::default().keyboards.concat();
    let text: String = latin.clone().chain(keyboards.chars()).chain(keyboards.to_uppercase().chars()).collect();
    for font in [&theme.font, &theme.bold_font] {
        let missing: String =
            text.chars().filter(|letter| font.layout(&letter.to_string(), 8.0).missing_glyphs() > 0).collect();
        assert_eq!(missing, "");
        let (mut images, mut renderer) = (HashSet::new(), engine::display::CpuRenderer::new());
        // Đ and Ð have the same shape in any font.
        for letter in latin.clone().filter(|&letter| letter.is_alphabetic() && letter != 'Đ') {
            let mut canvas = engine::Canvas::new((16, 16));
            canvas.clear(Color::BLACK);
            canvas.text(font, &letter.to_string(), [1.0, 3.0]).size(8.0);
            assert!(images.insert(renderer.capture(&canvas).unwrap().rgba().to_vec()), "{letter} in {font:?}");
        }
    }
}
