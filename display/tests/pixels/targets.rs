//! Render targets inside a canvas.

use crate::support::*;
use display::{Camera, Canvas, Color, Error, Target};

#[test]
fn nested_and_chained_targets_are_drawn_before_they_are_sampled() {
    let [inner, outer, last] = [1, 2, 4].map(|width| Target::new(width, 1).unwrap());
    let image = render_image((4, 1), |canvas| {
        canvas.with_camera(&Camera { zoom: 9.0, ..Camera::default() }, |canvas| {
            canvas.with_target(&outer, |canvas| {
                assert_eq!(canvas.size(), display::vec2(2.0, 1.0));
                canvas.clear(BLUE);
                canvas.with_target(&inner, |canvas| canvas.clear(RED));
                canvas.draw(inner.texture(), [0.0, 0.0]);
            });
        });
        canvas.with_target(&last, |canvas| _ = canvas.draw(outer.texture(), [1.0, 0.0]));
        canvas.draw(last.texture(), [0.0, 0.0]);
    });
    assert_pixels(&image, 0, |x, _| [BLACK, RED, BLUE, BLACK][x as usize]);
}

#[test]
fn a_target_scope_leaves_the_layers_around_it_sorted() {
    let target = Target::new(1, 1).unwrap();
    let image = render_image((2, 1), |canvas| {
        canvas.rect([0.0, 0.0, 1.0, 1.0], GREEN).layer(1);
        canvas.with_target(&target, |canvas| canvas.clear(RED));
        canvas.draw(target.texture(), [0.0, 0.0]).size([2.0, 1.0]);
    });
    assert_pixels(&image, 0, |x, _| [GREEN, RED][x as usize]);
}

#[test]
fn a_target_that_is_reused_in_one_frame_is_sampled_in_program_order() {
    let (scratch, outer) = (Target::new(1, 1).unwrap(), Target::new(2, 1).unwrap());
    let draw_pair = |canvas: &mut Canvas, colors: [Color; 2]| {
        for (color, x) in colors.into_iter().zip([0.0, 1.0]) {
            canvas.with_target(&scratch, |canvas| canvas.clear(color));
            canvas.draw(scratch.texture(), [x, 0.0]);
        }
    };
    let image = render_image((4, 1), |canvas| {
        draw_pair(canvas, [RED, GREEN]);
        canvas.with_target(&outer, |canvas| draw_pair(canvas, [BLUE, WHITE]));
        canvas.draw(outer.texture(), [2.0, 0.0]);
    });
    assert_pixels(&image, 0, |x, _| [RED, GREEN, BLUE, WHITE][x as usize]);
}

#[test]
fn a_target_accumulates_over_frames_and_is_read_back() {
    let (target, mut window, mut canvas) = (Target::new(3, 1).unwrap(), TestWindow::new(), Canvas::new((1, 1)));
    window.0.set_pacing(display::Pacing::Unlimited);
    target.request_readback();
    for (x, color) in [(0.0, RED), (1.0, GREEN.faded(0.4))] {
        canvas.begin((1, 1));
        canvas.with_target(&target, |canvas| _ = canvas.rect([x, 0.0, 1.0, 1.0], color));
        window.0.present(&canvas).unwrap();
        assert_eq!(target.read_pixels().pixel(x as u32, 0), color);
        target.request_readback();
    }
    assert_pixels(&target.read_pixels(), 0, |x, _| [RED, GREEN.faded(0.4), Color::TRANSPARENT][x as usize]);
}

fn nest_targets(canvas: &mut Canvas, depth: u32) {
    if depth > 0 {
        canvas.with_target(&Target::new(1, 1).unwrap(), |canvas| nest_targets(canvas, depth - 1));
    }
}

#[test]
fn misuse_of_targets_is_an_error() {
    let ([first, second], mut window) = ([(); 2].map(|()| Target::new(1, 1).unwrap()), TestWindow::new());
    let mut capture = |draw: &dyn Fn(&mut Canvas)| {
        let mut canvas = Canvas::new((1, 1));
        draw(&mut canvas);
        window.0.capture(&canvas)
    };
    let draw_first = |canvas: &mut Canvas| _ = canvas.draw(first.texture(), [0.0, 0.0]);
    for result in [
        capture(&|canvas| canvas.with_target(&first, draw_first)),
        capture(&|canvas| canvas.with_target(&first, |canvas| canvas.with_target(&second, draw_first))),
        capture(&|canvas| canvas.with_target(&first, |canvas| canvas.with_target(&first, |_| ()))),
    ] {
        assert!(matches!(result, Err(Error::TargetInUse)));
    }
    assert!(capture(&|canvas| nest_targets(canvas, 15)).is_ok());
    for depth in [16, 40] {
        let error = capture(&|canvas| nest_targets(canvas, depth)).unwrap_err();
        assert_eq!(error.to_string(), "`with_target` is nested more than 15 deep");
    }
}
