//! Blend modes, colour transforms and palette swaps.

use crate::support::*;
use display::{BlendMode, Canvas, Color, ColorTransform, Font, Gradient, Mesh, Palette, Path, Rect};

const DRAW_KIND_COUNT: usize = 8;

/// Covers the 4 x 4 pixels at the origin with `color`, using the kind of draw at `kind_index`.
fn cover_canvas(canvas: &mut Canvas, kind_index: usize, color: Color) {
    let (rect, sprite) = (Rect::new(-9.0, -9.0, 30.0, 30.0), create_texture(30, 30, |_, _| color));
    match kind_index {
        0 => _ = canvas.rect(rect, color),
        1 => _ = canvas.draw(&sprite, rect.min()),
        2 => _ = canvas.draw(&sprite, rect.min()).scale([1.5, 1.5]),
        3 => _ = canvas.draw(&sprite, [2.0, 2.0]).origin([15.0, 15.0]).rotation(1.0),
        4 => _ = canvas.circle([2.0, 2.0], 20.0, &Gradient::across(&[(0.0, color)])),
        5 => _ = canvas.polygon(&rect.corners(), color),
        6 => _ = canvas.mesh(&Mesh::builder().fill(&Path::polygon(rect.corners()), color).build(), [0.0, 0.0]),
        _ => _ = canvas.text(&Font::default(), "█", [2.0, 2.0]).size(48.0).anchor([0.5, 0.5]).color(color),
    }
}

#[test]
fn every_kind_of_draw_follows_the_arithmetic_of_every_blend_mode() {
    // Premultiplied, the source is (102, 51, 0) with an alpha of 0.4.
    let (source, destination, mut window) =
        (Color::rgba(255, 128, 0, 102), Color::rgb(100, 200, 50), TestWindow::new());
    for (mode, expected) in [
        (BlendMode::Alpha, Color::rgb(162, 171, 30)),
        (BlendMode::Add, Color::rgb(202, 251, 50)),
        (BlendMode::Multiply, Color::rgb(100, 160, 30)),
        (BlendMode::Screen, Color::rgb(162, 211, 50)),
        (BlendMode::Erase, Color::rgba(100, 200, 50, 153)),
    ] {
        for kind_index in 0..DRAW_KIND_COUNT {
            let image = window.render((4, 4), |canvas| {
                canvas.clear(destination);
                canvas.with_blend_mode(mode, |canvas| cover_canvas(canvas, kind_index, source));
            });
            assert_pixels(&image, 1, |_, _| expected);
        }
    }
}

#[test]
fn every_kind_of_draw_takes_a_color_transform() {
    let (color, mut window) = (Color::rgb(200, 100, 50), TestWindow::new());
    for (transform, source, expected) in [
        (ColorTransform::flash(WHITE, 0.5), color, Color::rgb(228, 178, 153)),
        (ColorTransform::flash(RED, 1.0), color.faded(0.4), Color::rgb(102, 0, 0)),
        // 0.2126 * 200 + 0.7152 * 100 + 0.0722 * 50
        (ColorTransform::saturation(0.0), color, Color::rgb(118, 118, 118)),
        (ColorTransform::contrast(2.0), color, Color::rgb(255, 73, 0)),
        (ColorTransform::tint(Color::rgb(51, 255, 0)), color, Color::rgb(40, 100, 0)),
    ] {
        for kind_index in 0..DRAW_KIND_COUNT {
            let draw = |canvas: &mut Canvas| cover_canvas(canvas, kind_index, source);
            assert_pixels(&window.render((4, 4), |canvas| canvas.with_color_transform(transform, draw)), 1, |_, _| {
                expected
            });
        }
    }
}

#[test]
fn an_inner_color_transform_applies_before_an_outer_one() {
    let image = render_image((4, 4), |canvas| {
        canvas.with_color_transform(ColorTransform::tint(BLUE), |canvas| {
            canvas.with_color_transform(ColorTransform::flash(WHITE, 1.0), |canvas| cover_canvas(canvas, 0, RED));
        });
    });
    assert_pixels(&image, 0, |_, _| BLUE);
}

#[test]
fn a_palette_replaces_exact_colors_only_inside_its_scope() {
    let (brown, near_brown) = (Color::rgb(151, 99, 43), Color::rgb(151, 99, 44));
    let sheet = create_texture(4, 1, |x, _| [brown, near_brown, brown.faded(0.2), GREEN][x as usize]);
    let palette = Palette::new([(brown, GREEN), (GREEN, BLUE)]);
    let image = render_image((4, 2), |canvas| {
        canvas.with_palette(&palette, |canvas| _ = canvas.draw(&sheet, [0.0, 0.0]));
        canvas.draw(&sheet, [0.0, 1.0]);
    });
    let rows = [[GREEN, near_brown, Color::rgb(0, 51, 0), BLUE], [brown, near_brown, Color::rgb(30, 20, 9), GREEN]];
    assert_pixels(&image, 0, |x, y| rows[y as usize][x as usize]);
}
