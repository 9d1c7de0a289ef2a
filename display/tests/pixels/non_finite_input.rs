//! Non-finite and extreme numbers in every drawing call.

use crate::support::*;
use display::{Camera, Canvas, Font, Gradient, Mesh, NineSlice, Path, Stroke, TextStyle, Transform, vec2};
use proptest::prelude::*;
use std::cell::RefCell;

fn draw_everything(canvas: &mut Canvas, font: &Font, [a, b, c, d, e, f]: [f32; 6]) {
    let (sheet, gradient) =
        (create_texture(8, 8, encode_position), Gradient::between([a, b], [c, d], &[(e, RED), (f, BLUE)]));
    canvas.draw(&sheet, [a, b]).source([c, d, e, f]).size([b, c]).origin([d, e]).rotation(f).opacity(a);
    canvas.draw(&sheet, [0.0, 0.0]).size([a, b]).repeat([c, d]).scroll([e, f]).scale([f, a]);
    canvas.nine_slice(&NineSlice::new(sheet.clone(), [2; 4]).unwrap().repeated().scaled(e), [a, b, c, d]);
    canvas.rect([a, b, c, d], &gradient).rounded(e).stroke(f);
    canvas.circle([a, b], c, RED.faded(d));
    canvas.line([a, b], [c, d], e, &gradient.transformed(Transform::scaling([e, f]))).rounded(f);
    canvas.polygon(&[vec2(a, b), vec2(c, d), vec2(e, f), vec2(b, e)], RED);
    let path = Path::new().move_to([a, b]).cubic_to([c, d], [e, f], [b, a]).close().quadratic_to([d, c], [f, e]);
    let stroke = Stroke { miter_limit: b, dashes: vec![c, d], dash_offset: e, ..Stroke::from(a) };
    canvas.path(&path, &gradient);
    canvas.path(&path, RED).stroke(Stroke::round(f));
    let mesh = Mesh::builder().ridge(&path, c, &gradient).stroke(&path, stroke, RED).build();
    canvas.mesh(&mesh, [e, f]);
    canvas.mesh(&mesh, [f, a]).transform(Transform::scaling([b, c]));
    let style = TextStyle { line_height: b, wrap: Some(c), ..a.into() };
    canvas.text(font, "of fine\nwine", [d, e]).style(style).anchor([f, a]);
    canvas.text(font, "W", [0.0, 0.0]).size(a);
    let layout = font.layout("of fine", style);
    assert!(layout.offset_at([d, e]) <= 7);
}

#[test]
fn no_number_causes_a_panic_or_a_hang() {
    let extremes =
        [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -1.0, 1e-30, 1e8, -1e30, f32::MAX, 1.0, 7.0, 20.0, 33.0];
    let index = || prop::sample::select(extremes.to_vec());
    let (window, font) = (RefCell::new(TestWindow::new()), Font::default());
    let check = |(numbers, [g, h, i]): ([f32; 6], [f32; 3])| {
        let image = window.borrow_mut().render((32, 32), |canvas| {
            draw_everything(canvas, &font, numbers);
            canvas.with_clip([g, h, i, g], |canvas| draw_everything(canvas, &font, numbers));
            let camera = Camera { position: vec2(g, 0.0), zoom: h, rotation: 0.0 };
            canvas.with_camera(&camera, |canvas| draw_everything(canvas, &font, numbers));
            canvas.rect([0.0, 0.0, 32.0, 32.0], GREEN);
        });
        assert_pixels(&image, 0, |_, _| GREEN);
        Ok(())
    };
    create_seeded_runner(300).run(&(prop::array::uniform6(index()), prop::array::uniform3(index())), check).unwrap();
}
