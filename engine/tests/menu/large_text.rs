//! Nothing is cut or out of sight without a way to see it.

use crate::{Game, Msg, Playing, numbered, start, start_in, with_buttons};
use engine::menu::{EditBox, KeyBinding, ListBox, Menu, Page, Theme};
use engine::{Color, Key, Rect};

fn count_pixels(game: &mut Game, rect: Rect, color: Color) -> usize {
    let image = game.screenshot();
    let rows = rect.y as u32..rect.bottom() as u32;
    rows.flat_map(|y| (rect.x as u32..rect.right() as u32).map(move |x| (x, y)))
        .filter(|&(x, y)| image.pixel(x, y) == color)
        .count()
}

#[test]
fn a_long_label_wraps_and_shows_every_letter() {
    type AddItem = fn(Page<Msg>, &str) -> Page<Msg>;
    let builders: [AddItem; 7] = [
        |page, label| page.button(label, Msg::Index(0)),
        |page, label| page.answer(label, Msg::Index(0)),
        |page, label| page.toggle(label, false, Msg::On),
        |page, label| page.slider(label, 0.5, Msg::Value),
        |page, label| page.choice(label, ["A"], 0, Msg::Index),
        |page, label| page.item(EditBox::new(label)),
        |page, label| page.item(KeyBinding::new(label, Key::A, Msg::Control)),
    ];
    let theme = Theme { text_scale: 1.5, ..Theme::pixel_art() };
    for (index, add_item) in builders.into_iter().enumerate() {
        let count_label_pixels = |word_count: usize| {
            let label = "LLLLL ".repeat(word_count);
            let page = add_item(with_buttons(Page::new(""), &["First"]), label.trim()).width(200.0);
            let mut game = start_in([480, 270], Menu::themed(page, theme.clone()));
            let rect = game.item(label.trim()).rect;
            assert_eq!(rect.w, 400.0);
            count_pixels(&mut game, rect, theme.colors.text)
        };
        let [one, two, eight] = [1, 2, 8].map(count_label_pixels);
        assert_eq!(eight - one, 7 * (two - one), "item {index}");
    }
}

#[test]
fn the_default_theme_wraps_a_long_label_and_keeps_the_text_scale() {
    let label = "Accessibility and other assistance for players who would like it ".repeat(2);
    let mut game = start(Page::new("").toggle(&label, true, Msg::On).button(&label, Msg::Index(0)));
    game.menu().theme_mut().text_scale = 1.5;
    assert!(game.step(1).items().iter().all(|item| item.rect.h >= 1.5 * (25.0 + 15.0)));
}

#[test]
fn a_long_list_row_scrolls_to_its_end_while_it_has_the_focus() {
    // Only the last word has pixels.
    let row = format!("{}LLL", " ".repeat(80));
    let page = Page::new("").item(ListBox::new("List", [&row], Msg::Index));
    let mut game = start_in([480, 270], Menu::themed(page, Theme::pixel_art()));
    let (rect, color) = (game.item(&row).rect, Theme::pixel_art().colors.on_accent);
    let initial_count = count_pixels(&mut game, rect, color);
    let max_count = (0..20).map(|_| count_pixels(game.step(20), rect, color)).max().unwrap();
    assert_eq!(max_count - initial_count, 3 * 11);
}

#[test]
fn a_page_marks_each_edge_beyond_which_it_has_more() {
    let find_marks = |game: &mut Game| {
        let view =
            game.items().iter().map(|item| item.rect).filter(|rect| !rect.is_empty()).reduce(Rect::union).unwrap();
        let color = game.menu().theme().colors.muted;
        [view.y, view.bottom()]
            .map(|y| count_pixels(game, Rect::centered([view.center().x, y], [30.0, 12.0]), color) > 20)
    };
    let mut game = start(numbered(30));
    game.menu().theme_mut().text_scale = 1.5;
    assert_eq!(find_marks(game.step(30)), [false, true]);
    assert_eq!(find_marks(game.tab_to("15").step(30)), [true, true]);
    assert_eq!(find_marks(game.tap(Key::End).step(30)), [true, false]);
    assert_eq!(find_marks(&mut start(numbered(3))), [false, false]);
}

#[test]
fn a_title_page_reduces_the_text_scale_instead_of_scrolling() {
    let page = with_buttons(Page::new(""), &["Play", "Options", "Profiles", "Quit"]).without_panel();
    let mut game = start(page.within([0.0, 0.4, 1.0, 0.6]));
    game.menu().theme_mut().text_scale = 1.5;
    let heights: Vec<f32> = game.step(1).items().iter().map(|item| item.rect.h).collect();
    assert!(heights.iter().all(|height| *height > 25.0 && (height - heights[0]).abs() < 0.01), "{heights:?}");
}
