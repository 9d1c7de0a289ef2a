use crate::support::*;
use display::{Align, Canvas, Font, Image, Rect, Resolution, TextStyle, Transform, Viewport, vec2};
use proptest::prelude::*;
use std::cell::RefCell;

/// At this size one unit is one of DejaVu Sans's own, and advances can be read from its `hmtx` table.
const EM: f32 = 2048.0;

fn find_drawn_bounds(image: &Image) -> Rect {
    let corners = list_pixels(image).filter(|(.., color)| color.r > 127).flat_map(|(x, y, _)| [(x, y), (x + 1, y + 1)]);
    Rect::around(corners.map(|(x, y)| vec2(x as f32, y as f32)))
}

#[test]
fn text_is_measured_kerned_and_ligated_with_no_context() {
    let font = Font::default();
    let width = |text| font.layout(text, EM).size().x;
    assert_eq!([width("0"), width("H"), width("0 0")], [1303.0, 1540.0, 3257.0]);
    assert!(width("AV") < width("A") + width("V") - 100.0);
    assert_eq!(font.layout("", 16.0).size(), vec2(0.0, 20.0));
    // A ligature is one glyph, with a caret inside.
    let ligature = font.layout("fi", EM);
    assert_eq!(ligature.caret(1).x, ligature.size().x / 2.0);
}

#[test]
fn lines_wrap_and_align() {
    let font = Font::default();
    for (align, indent) in [(Align::Left, 0.0), (Align::Center, 1303.0), (Align::Right, 2606.0)] {
        let layout = font.layout("000 0\r\n00\n", TextStyle { wrap: Some(4500.0), align, ..EM.into() });
        assert_eq!((layout.lines(), layout.size()), (4, vec2(3909.0, 4.0 * 2560.0)));
        assert_eq!(layout.caret(4), Rect::new(indent, 2560.0, 0.0, 2560.0));
        assert_eq!(layout.caret(8).min(), vec2(indent / 2.0 + 1303.0, 5120.0));
        assert_eq!(layout.caret(10).y, 7680.0);
    }
    assert_eq!(font.layout("00000", TextStyle { wrap: Some(3000.0), ..EM.into() }).lines(), 3);
}

#[test]
fn carets_and_points_agree_on_whole_graphemes() {
    let text = "ae\u{301}ж x";
    let layout = Font::default().layout(text, 20.0);
    for offset in [0, 1, 4, 6, 7, 8] {
        assert_eq!(layout.offset_at(layout.caret(offset).center() + vec2(1.0, 0.0)), offset);
    }
    assert_eq!(layout.caret(2), layout.caret(1));
    assert_eq!([layout.offset_at([-50.0, -50.0]), layout.offset_at([900.0, 900.0])], [0, text.len()]);
    let selected: Vec<_> = layout.selection(1..6).collect();
    assert_eq!(selected, [Rect::around([layout.caret(1).min(), layout.caret(6).max()])]);
}

#[test]
fn the_default_font_has_polish_czech_and_russian() {
    let font = Font::default();
    let layout = font.layout("Zażółć gęślą jaźń. Příliš žluťoučký kůň. Съешь ещё этих булок.", 16.0);
    assert_eq!(layout.missing_glyphs(), 0);
    // Scanning the system's fonts would have shaped it a second time.
    assert_eq!(font.times_shaped(), 1);
}

#[test]
fn arabic_joins_and_runs_right_to_left() {
    let font = Font::default();
    let (word, letter) = (font.layout("ببب", 40.0), font.layout("ب", 40.0));
    assert_eq!(word.missing_glyphs(), 0);
    assert!(word.size().x < 2.0 * letter.size().x);
    assert!((word.caret(0).x - word.size().x).abs() < 0.01 && word.caret(6).x.abs() < 0.01);
}

#[test]
fn chinese_comes_from_a_system_font() {
    let font = Font::default();
    assert_eq!(
        font.layout("山一", 32.0).missing_glyphs(),
        0,
        "this test needs a Chinese font: `make test` installs one"
    );
    // The character for "one" is a single flat stroke, which no box for a missing glyph is.
    let stroke =
        find_drawn_bounds(&render_image((64, 64), |canvas| drop(canvas.text(&font, "一", [8.0, 8.0]).size(32.0))));
    assert!(stroke.w > 24.0 && stroke.h < 8.0, "{stroke:?}");
}

#[test]
fn text_is_sharp_at_any_window_scale() {
    let (font, mut window) = (Font::default(), TestWindow::new());
    for pixels in [100, 250, 700] {
        let viewport = Viewport::new(Resolution::Letterbox([50, 50]), (pixels, pixels), (pixels, pixels));
        let image = window.render(viewport, |canvas| drop(canvas.text(&font, "I", [10.0, 0.0]).size(32.0)));
        // The letter is a bar of 202 by 1493 font units, whose edge is at most one pixel wide.
        let unit = 32.0 / EM * viewport.scale();
        assert_area(&image, 202.0 * 1493.0 * unit * unit, 0.04);
        assert!(count_partial_pixels(&image) as f32 <= 2.0 * (202.0 + 1493.0) * unit + 4.0);
    }
}

#[test]
fn text_is_positioned_coloured_and_rotated() {
    let (font, mut window) = (Font::default(), TestWindow::new());
    let centred = window.render((100, 100), |canvas| {
        drop(canvas.text(&font, "H", [50.0, 50.0]).size(40.0).anchor([0.5, 0.5]).color(RED))
    });
    assert!(
        (find_drawn_bounds(&centred).center() - vec2(50.0, 50.0)).abs().max() <= 1.5,
        "{:?}",
        find_drawn_bounds(&centred)
    );
    assert!(list_pixels(&centred).all(|(.., color)| color.g == 0));

    let right =
        window.render((100, 100), |canvas| drop(canvas.text(&font, "H", [50.0, 0.0]).size(40.0).align(Align::Right)));
    assert!((45.0..=47.0).contains(&find_drawn_bounds(&right).right()));

    let turn = Transform::translation([60.0, 20.0]) * Transform::rotation(0.7);
    let rotated = window.render((100, 100), |canvas| {
        canvas.with_transform(turn, |canvas| drop(canvas.text(&font, "H", [0.0, 0.0]).size(40.0)))
    });
    assert_area(&rotated, measure_area(&right), 0.03);
}

#[test]
fn unchanged_text_is_not_shaped_again_nor_a_changing_number() {
    let (font, mut canvas) = (Font::default(), Canvas::new((200, 200)));
    let mut frame = |score: u32| {
        canvas.begin((200, 200));
        canvas.text(&font, "Two fine\nlines, بب", [0.0, 0.0]).wrap(150.0);
        canvas.text(&font, &format!("Profile {score}"), [0.0, 90.0]);
    };
    (0..1100).for_each(&mut frame);
    let shaped = font.times_shaped();
    (5000..6000).for_each(&mut frame);
    assert_eq!(font.times_shaped(), shaped);
}

#[test]
fn text_drawn_directly_looks_as_its_layout_does() {
    let (font, window) = (Font::default(), RefCell::new(TestWindow::new()));
    let check = |text: String| {
        // At 32 px each advance is a whole number of 64ths, so both ways of summing them round equally.
        let direct =
            window.borrow_mut().render((500, 48), |canvas| drop(canvas.text(&font, &text, [2.0, 2.0]).size(32.0)));
        let laid_out = window
            .borrow_mut()
            .render((500, 48), |canvas| drop(canvas.text_layout(&font.layout(&text, 32.0), [2.0, 2.0])));
        prop_assert_eq!(direct, laid_out);
        Ok(())
    };
    let characters: Vec<_> = "AVTWYLPFaffffiilloryv .,-:1470'\"(łéŻГТуд".chars().collect();
    let texts = prop::collection::vec(prop::sample::select(characters), 0..14).prop_map(String::from_iter);
    create_seeded_runner(300).run(&texts, check).unwrap();
}

#[test]
fn a_font_file_loads_and_a_truncated_one_is_named() {
    let directory = tempfile::tempdir().unwrap();
    let (file, bytes) = (directory.path().join("Moje Písmo.TTF"), dejavu::sans_mono::regular());
    std::fs::write(&file, bytes).unwrap();
    let mono = Font::load(&file).unwrap();
    assert_eq!(mono.layout("iW", EM).size().x, 2.0 * 1233.0);
    // The monospaced face has no Hebrew, and the default font has.
    assert_eq!(mono.layout("שלום", 16.0).missing_glyphs(), 0);
    assert!(Font::bold().layout("0", EM).size().x > 1400.0);

    for length in [0, 11] {
        let error = Font::decode("cut.ttf", &bytes[..length]).unwrap_err();
        assert_eq!(error.to_string(), "cut.ttf: this is not a TTF or OTF font");
    }
    for length in [300, bytes.len() / 2, bytes.len() - 40] {
        let error = Font::decode("cut.ttf", &bytes[..length]).unwrap_err().to_string();
        assert!(error.starts_with("cut.ttf: the font is truncated: its `"), "{error}");
    }
}

#[test]
fn a_font_with_no_name_table_loads() {
    let mut bytes = dejavu::sans_mono::regular().to_vec();
    let record_offset = bytes.windows(4).position(|tag| tag == b"name").unwrap();
    bytes[record_offset + 3] = b'f';
    assert_eq!(Font::decode("pixel.ttf", bytes).unwrap().layout("iW", EM).size().x, 2.0 * 1233.0);
}

#[test]
fn labels_outside_a_zoomed_and_rotated_view_are_culled() {
    let (font, mut window) = (Font::default(), TestWindow::new());
    for zoom in [20.0, 70.0] {
        window.render((200, 200), |canvas| {
            canvas.with_camera(&display::Camera { zoom, rotation: 0.01, position: vec2(4.0, 9.0) }, |canvas| {
                for index in 0..1000u16 {
                    canvas.text(
                        &font,
                        &format!("{index:03}"),
                        [f32::from(index % 32) * 50.0, f32::from(index / 32) * 50.0],
                    );
                }
            });
        });
        assert!((1..=3).contains(&window.0.get_stats().quads), "{:?}", window.0.get_stats());
    }
}

#[test]
fn a_frame_with_more_text_than_the_cache_budget_is_shaped_once() {
    let (font, mut canvas) = (Font::default(), Canvas::new((200, 200)));
    let texts: Vec<_> = (0..1500).map(|index| format!("{index} words that wrap. ").repeat(8)).collect();
    let shaping_counts = [(); 2].map(|()| {
        canvas.begin((200, 200));
        texts.iter().for_each(|text| _ = canvas.text(&font, text, [900.0, 0.0]).wrap(150.0));
        font.times_shaped()
    });
    assert_eq!(shaping_counts[1], shaping_counts[0]);
}
