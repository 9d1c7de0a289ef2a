//! Spans, outlines, shadows and the typewriter effect.

use crate::support::*;
use display::{Align, Color, Font, Image, Rect, RichText, Span, TextStyle, vec2};

fn find_bounds(image: &Image, color: Color) -> Rect {
    let matches = list_pixels(image).filter(|&(.., other)| compute_difference(other, color) < 128);
    Rect::around(matches.flat_map(|(x, y, _)| [vec2(x as f32, y as f32), vec2(x as f32 + 1.0, y as f32 + 1.0)]))
}

#[test]
fn spans_share_a_baseline_and_keep_their_own_size_and_color() {
    let spans = ["H".into(), Span::text("H").size(80.0).color(RED), Span::image(&create_texture(2, 1, |_, _| BLUE))];
    let text = RichText::new(&Font::default(), 40.0, spans);
    // An H advances by 1540 of 2048 units, and is 1493 high.
    assert_eq!(text.get_size(), vec2(120.0 * 1540.0 / 2048.0 + 80.0, 100.0));
    let image = render_image((180, 100), |canvas| _ = canvas.rich_text(&text, [0.0, 0.0]));
    let [small, large, picture] = [WHITE, RED, BLUE].map(|color| find_bounds(&image, color));
    assert_eq!([small.bottom(), small.h, large.h], [large.bottom(), 29.0, 58.0]);
    assert_eq!([picture.x, picture.w, picture.h], [90.0, 80.0, 40.0]);
}

#[test]
fn plain_spans_wrap_and_align_as_plain_text_does() {
    let (font, style) = (Font::default(), TextStyle { wrap: Some(130.0), align: Align::Center, ..32.0.into() });
    let text = RichText::new(&font, style, ["10 2".into(), "34 5\n".into(), Span::text(""), "\n678".into()]);
    let mut window = TestWindow::new();
    let expected =
        window.render((140, 170), |canvas| _ = canvas.text_layout(&font.layout("10 234 5\n\n678", style), [0.0, 0.0]));
    assert_eq!(window.render((140, 170), |canvas| _ = canvas.rich_text(&text, [0.0, 0.0])), expected);
}

#[test]
fn right_to_left_spans_are_ordered_from_the_right() {
    let text = RichText::new(&Font::default(), 40.0, [Span::text("אב ").color(RED), Span::text("גד").color(BLUE)]);
    let image = render_image((140, 50), |canvas| _ = canvas.rich_text(&text, [0.0, 0.0]));
    assert!(find_bounds(&image, BLUE).right() < find_bounds(&image, RED).x);
}

#[test]
fn a_typewriter_reveals_graphemes_where_they_are_in_the_whole_text() {
    let (font, mut window) = (Font::default(), TestWindow::new());
    let (string, style) = ("e\u{301}x 0000", TextStyle { wrap: Some(100.0), ..32.0.into() });
    let rich = RichText::new(&font, style, [string[..4].into(), string[4..].into()]);
    assert_eq!([font.layout(string, style).get_grapheme_count(), rich.get_grapheme_count()], [7, 7]);
    // The last word does not fit on the first line, although its first digit would.
    for (count, equivalent) in [(0, ""), (1, "e\u{301}"), (4, "e\u{301}x\n0"), (99, "e\u{301}x\n0000")] {
        let expected = window.render((110, 80), |canvas| _ = canvas.text(&font, equivalent, [0.0, 0.0]).style(style));
        let plain = window.render((110, 80), |canvas| {
            _ = canvas.text(&font, string, [0.0, 0.0]).style(style).visible_graphemes(count)
        });
        assert_eq!(plain, expected);
        assert_eq!(
            window.render((110, 80), |canvas| _ = canvas.rich_text(&rich, [0.0, 0.0]).visible_graphemes(count)),
            expected
        );
    }
}

#[test]
fn an_outline_surrounds_a_glyph_and_a_shadow_follows_both() {
    let image = render_image((90, 120), |canvas| {
        canvas.text(&Font::default(), "I", [10.0, 0.0]).size(80.0).outline(3.0, RED).shadow([30.0, 9.0], BLUE);
    });
    let outline = find_bounds(&image, RED);
    assert_eq!(
        [outline, find_bounds(&image, BLUE)],
        [find_bounds(&image, WHITE).grown(3.0), outline.offset([30.0, 9.0])]
    );
}
