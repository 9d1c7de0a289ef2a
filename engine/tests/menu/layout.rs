//! Where things lie, and that all of them can be reached.

use crate::{Msg, Playing, buttons, numbered, properties::every_item, start, start_in, with_buttons};
use engine::menu::{Menu, Metrics, Notices, Page, Theme};
use engine::{Key, MouseButton, Rect, vec2};

#[test]
fn rows_share_their_width_and_columns_stack_with_a_gap() {
    let game = start(buttons(&["Top"]).row(|row| with_buttons(row, &["OK", "Cancel"])).width(204.0));
    let [top, ok, cancel] = ["Top", "OK", "Cancel"].map(|label| game.item(label).rect);
    assert_eq!(top, Rect::new(218.0, top.y, 204.0, 25.0));
    assert_eq!(ok, Rect::new(218.0, top.y + 29.0, 100.0, 25.0));
    assert_eq!(cancel, ok.offset([104.0, 0.0]));
}

#[test]
fn a_row_that_lacks_room_keeps_its_narrow_label_on_one_line() {
    let wide = ["A button with a long label", "Another with a long label"];
    let game = start(Page::new("").label("Line").row(|row| with_buttons(row.label("Right"), &wide)).width(250.0));
    assert_eq!(game.item("Right").rect.h, game.item("Line").rect.h);
    assert!((game.item(wide[1]).rect.right() - game.item("Line").rect.right()).abs() < 0.01);
}

#[test]
fn a_page_sits_at_a_side_or_in_a_part_of_the_view() {
    // The margin is 12 and the padding 14.
    assert_eq!(start(buttons(&["A"]).anchor([0.0, 0.5])).item("A").rect.x, 26.0);
    assert_eq!(start(buttons(&["A"]).anchor([1.0, 0.5])).item("A").rect.right(), 614.0);
    let low = with_buttons(Page::new(""), &["A"]).within([0.0, 0.5, 0.5, 0.5]).anchor([0.5, 0.0]);
    assert_eq!(start(low).item("A").rect, Rect::new(75.0, 206.0, 170.0, 25.0));
}

#[test]
fn a_larger_view_and_the_text_scale_enlarge_the_menu() {
    let size = |view, change: fn(&mut Theme)| {
        let mut game = start_in(view, Menu::new(buttons(&["A"])));
        change(game.menu().theme_mut());
        assert_eq!(game.click("A").sent(), [Msg::Fired("A")]);
        game.item("A").rect.size()
    };
    assert_eq!(size([1280, 720], |_| {}), vec2(340.0, 50.0));
    assert_eq!(size([640, 360], |theme| theme.text_scale = 1.5), vec2(255.0, 37.5));
    assert_eq!(size([1280, 720], |theme| theme.metrics.made_for = None), vec2(170.0, 25.0));
}

#[test]
fn at_any_text_scale_and_in_any_view_the_focused_item_is_whole_and_on_screen() {
    for view in [[640, 360], [1280, 720], [320, 180], [400, 900], [1000, 200]] {
        for scale in [0.5, 1.0, 1.5, 2.0, 3.0, f32::NAN, f32::INFINITY, -1.0] {
            let mut game = start_in(view, Menu::new(every_item()));
            game.menu().theme_mut().text_scale = scale;
            let screen = Rect::new(0.0, 0.0, view[0] as f32, view[1] as f32);
            let row = game.step(1).item("Button").rect.h;
            for (label, height) in [("Slider", 25.0), ("Name", 25.0), ("List", 122.0), ("Last", 25.0)] {
                let rect = game.tab_to(label).item(label).rect;
                assert!(rect.corners().iter().all(|&at| screen.contains(at)), "{label} at {scale} in {view:?}");
                assert!((rect.h / row - height / 25.0).abs() < 0.01, "{label} is cut at {scale} in {view:?}");
            }
        }
    }
}

#[test]
fn a_long_page_scrolls_to_the_focus() {
    let mut game = start(numbered(100));
    assert!(game.item("99").rect.is_empty());
    assert_eq!(game.tap(Key::Up).item("99").rect.h, 25.0);
    assert!(game.item("0").rect.is_empty());
    assert_eq!(game.click("40").sent(), [Msg::Index(40)]);
    let showing = game.items().iter().filter(|item| !item.rect.is_empty()).count();
    let paged: usize = game.tap(Key::PageDown).focused().parse().unwrap();
    assert!((40 + showing - 2..=40 + showing).contains(&paged), "{paged} with {showing} showing");
    assert_eq!(game.item(&paged.to_string()).rect.h, 25.0);
}

#[test]
fn the_wheel_and_the_bar_scroll_a_page_and_leave_the_focus() {
    let mut game = start(numbered(100));
    let before = game.item("5").rect;
    assert_eq!(game.point_at("0").wheel(-2.0).item("5").rect, before.offset([0.0, -75.0]));
    let bar = before.right() + 7.0;
    game.move_to([bar, before.y]).down(MouseButton::Left).move_to([bar + 50.0, 900.0]).up(MouseButton::Left);
    assert_eq!((game.item("99").rect.h, game.focused()), (25.0, "0".into()));
}

#[test]
fn a_long_text_starts_at_its_top_and_is_read_with_the_arrows() {
    let credits = (0..60).fold(Page::new("Credits"), |page, line| page.label(format!("Line {line}")));
    let mut game = start(credits.back("Back"));
    let mut seen = std::collections::HashSet::new();
    assert!(!game.step(1).item("Line 0").rect.is_empty());
    for _ in 0..40 {
        seen.extend(game.items().into_iter().filter(|item| !item.rect.is_empty()).map(|item| item.label));
        game.tap(Key::Down);
    }
    assert_eq!(seen.len(), 61);
}

#[test]
fn with_strange_sizes_a_menu_still_works_and_draws() {
    let fields: [fn(&mut Metrics) -> &mut f32; 12] = [
        |it| &mut it.made_for.get_or_insert_default().x,
        |it| &mut it.text,
        |it| &mut it.small_text,
        |it| &mut it.title,
        |it| &mut it.row,
        |it| &mut it.list_row,
        |it| &mut it.gap,
        |it| &mut it.inset,
        |it| &mut it.padding,
        |it| &mut it.margin,
        |it| &mut it.radius,
        |it| &mut it.width,
    ];
    let (plain, mut canvas, mut notices) = (Theme::default(), engine::Canvas::new((640, 360)), Notices::default());
    notices.tell("Note");
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -3.0, f32::MAX] {
        for field in (0..=fields.len()).map(|index| fields.get(index)) {
            let (mut theme, mut page) = (plain.clone(), every_item());
            match field {
                Some(field) => *field(&mut theme.metrics) = bad,
                None => (theme.text_scale, page) = (bad, page.width(bad).anchor([bad; 2]).within([bad; 4])),
            }
            let mut game = start_in([640, 360], Menu::themed(page, theme));
            assert_eq!(game.tap(Key::Return).sent(), [Msg::Fired("Button")]);
            for name in ["Slider", "List", "Name", "Photo", "Last"] {
                game.menu().set_focus(name).unwrap();
                game.tap(Key::Right).tap(Key::PageDown).wheel(-1.0).click_at([320.0, 180.0]).tap(Key::Escape);
                game.menu().set_focus(name).unwrap();
                game.tap(engine::PadButton::A).tap(Key::Down);
                canvas.begin((640, 360));
                game.menu().draw(&mut canvas);
                notices.theme = Some(game.menu().theme().clone());
                notices.draw(&mut canvas);
                game.tap(Key::Escape);
            }
            let (mut input, menu) = (engine::Input::new(), game.menu());
            menu.update_with(&mut input, std::time::Duration::MAX, [bad; 2]);
            assert!(menu.focus().is_some());
        }
    }
}
