use crate::support::*;
use display::{Camera, Canvas, Color, Error, Pacing, Resolution, Target, Viewport, vec2};
use std::{
    f32::consts::FRAC_PI_2,
    time::{Duration, Instant},
};

#[test]
fn a_camera_moves_zooms_and_rotates_the_world_but_not_the_hud() {
    let camera = Camera { position: vec2(100.0, 50.0), zoom: 2.0, rotation: FRAC_PI_2 };
    // With the camera rotated clockwise, what lies to its right appears above it.
    assert!((camera.to_screen([105.0, 50.0], [40.0, 40.0]) - vec2(20.0, 10.0)).norm() < 1e-3);
    assert!((camera.to_world([20.0, 10.0], [40.0, 40.0]) - vec2(105.0, 50.0)).norm() < 1e-3);
    let block = create_texture(2, 2, |_, _| RED);
    let image = render_image((40, 40), |canvas| {
        canvas.with_camera(&camera, |canvas| {
            assert!((canvas.visible().min() - vec2(90.0, 40.0)).norm() < 1e-3);
            canvas.draw(&block, [104.0, 49.0]);
        });
        canvas.rect([0.0, 0.0, 1.0, 1.0], GREEN);
    });
    assert_pixels(&image, 0, |x, y| match (x, y) {
        (0, 0) => GREEN,
        (18..22, 8..12) => RED,
        _ => BLACK,
    });
}

#[test]
fn clips_nest_and_end_with_their_scope() {
    let all = [0.0, 0.0, 16.0, 16.0];
    let image = render_image((16, 16), |canvas| {
        canvas.with_clip([2.0, 3.0, 8.0, 8.0], |canvas| {
            canvas.with_clip([6.0, 0.0, 10.0, 7.0], |canvas| drop(canvas.rect(all, GREEN).layer(1)));
            canvas.with_clip([12.0, 12.0, 2.0, 2.0], |canvas| drop(canvas.rect(all, WHITE).layer(1)));
            canvas.rect(all, RED);
        });
        canvas.rect(all, BLUE).layer(-1);
    });
    assert_pixels(&image, 0, |x, y| match (x, y) {
        (6..10, 3..7) => GREEN,
        (2..10, 3..11) => RED,
        _ => BLUE,
    });
}

#[test]
fn the_mouse_is_found_on_a_hidpi_letterbox() {
    let viewport = Viewport::new(Resolution::Letterbox([320, 180]), (800, 600), (1600, 1200));
    assert_eq!(viewport.locate([400.0, 300.0]), Some(vec2(160.0, 90.0)));
    assert_eq!(viewport.locate([400.0, 50.0]), None);
    assert_eq!(viewport.to_window([160.0, 90.0]), vec2(400.0, 300.0));
}

#[test]
fn each_resolution_fits_the_window_its_own_way() {
    let mut window = TestWindow::new();
    for (resolution, size, area, unit) in [
        (Resolution::Letterbox([20, 10]), [20.0, 10.0], (0..50, 7..32), 2.5),
        (Resolution::WholeNumber([20, 10]), [20.0, 10.0], (5..45, 10..30), 2.0),
        (Resolution::Expand([20, 10]), [20.0, 16.0], (0..50, 0..40), 2.5),
        (Resolution::Native, [25.0, 20.0], (0..50, 0..40), 2.0),
    ] {
        let image = window.render(Viewport::new(resolution, (25, 20), (50, 40)), |canvas| {
            assert_eq!(canvas.size(), display::Vec2::from(size));
            canvas.clear(BLUE);
            canvas.rect([-9.0, -9.0, 13.0, 11.0], RED);
        });
        assert_pixels(&image, 0, |x, y| match area.0.contains(&x) && area.1.contains(&y) {
            false => BLACK,
            true if ((x - area.0.start) as f32) < 4.0 * unit && ((y - area.1.start) as f32) < 2.0 * unit => RED,
            true => BLUE,
        });
    }
}

#[test]
fn a_window_of_no_size_draws_nothing_and_does_not_fail() {
    let mut canvas = Canvas::new(Viewport::new(Resolution::Letterbox([320, 180]), (0, 0), (0, 0)));
    canvas.rect([0.0, 0.0, 9.0, 9.0], RED);
    let mut window = TestWindow::new();
    window.0.present(&canvas).unwrap();
    assert_eq!(window.0.get_stats().draw_calls, 0);
    assert!(canvas.viewport().to_virtual([1.0, 1.0]).iter().all(|it| it.is_finite()));
}

#[test]
fn the_window_reads_back_top_down_with_its_clips() {
    let (sheet, mut window) = (create_texture(256, 256, encode_position), TestWindow::new());
    let mut canvas = Canvas::new(window.0.viewport());
    canvas.clear(BLUE);
    canvas.with_clip([0.0, 10.0, 256.0, 100.0], |canvas| drop(canvas.draw(&sheet, [0.0, 0.0])));
    window.0.renderer().render(&canvas).unwrap();
    let image = window.0.renderer().read_frame((256, 256)).unwrap();
    assert_pixels(&image, 0, |x, y| if (10..110).contains(&y) { encode_position(x, y) } else { BLUE });
}

#[test]
fn a_clipped_mesh_that_spans_the_window_leaves_the_rest_alone() {
    let whole = display::Path::polygon(display::Rect::new(0.0, 0.0, 256.0, 256.0).corners());
    let (mesh, mut window) = (display::Mesh::builder().fill(&whole, RED).build(), TestWindow::new());
    let mut canvas = Canvas::new(window.0.viewport());
    canvas.clear(BLUE);
    canvas.set_smoothing(false);
    canvas.with_clip([0.0, 10.0, 256.0, 100.0], |canvas| drop(canvas.mesh(&mesh, [0.0, 0.0])));
    window.0.renderer().render(&canvas).unwrap();
    let image = window.0.renderer().read_frame((256, 256)).unwrap();
    assert_pixels(&image, 0, |_, y| if (10..110).contains(&y) { RED } else { BLUE });
}

#[test]
fn a_target_keeps_what_is_drawn_into_it_and_draws_like_a_texture() {
    let (target, mut window) = (Target::new(4, 4).unwrap(), TestWindow::new());
    let mut canvas = Canvas::new((4, 4));
    for (rect, color) in [([0.0, 0.0, 4.0, 1.0], RED), ([0.0, 1.0, 1.0, 3.0], GREEN.faded(0.4))] {
        canvas.begin((4, 4));
        canvas.rect(rect, color);
        window.0.renderer().render_to(&canvas, &target).unwrap();
    }
    let drawn = |x, y, faint, empty| {
        if y == 0 {
            RED
        } else if x == 0 {
            faint
        } else {
            empty
        }
    };
    assert_pixels(&window.0.renderer().read(&target).unwrap(), 0, |x, y| {
        drawn(x, y, GREEN.faded(0.4), Color::TRANSPARENT)
    });
    let image = window.render((8, 8), |canvas| drop(canvas.draw(target.texture(), [0.0, 0.0]).scale([2.0, 2.0])));
    assert_pixels(&image, 0, |x, y| drawn(x / 2, y / 2, Color::rgb(0, 102, 0), BLACK));

    canvas.draw(target.texture(), [0.0, 0.0]);
    assert!(matches!(window.0.renderer().render_to(&canvas, &target), Err(Error::TargetInUse)));
}

#[test]
fn two_windows_draw_the_same_texture() {
    let (sheet, mut first, mut second) = (create_texture(4, 4, encode_position), TestWindow::new(), TestWindow::new());
    for window in [&mut first, &mut second] {
        assert_pixels(&window.render((4, 4), |canvas| drop(canvas.draw(&sheet, [0.0, 0.0]))), 0, encode_position);
    }
    drop(first);
    assert_pixels(&second.render((4, 4), |canvas| drop(canvas.draw(&sheet, [0.0, 0.0]))), 0, encode_position);
}

#[test]
fn clearing_a_small_canvas_leaves_the_rest_of_its_target() {
    let (target, mut canvas, mut window) = (Target::new(4, 4).unwrap(), Canvas::new((2, 2)), TestWindow::new());
    canvas.clear(RED);
    window.0.renderer().render_to(&canvas, &target).unwrap();
    assert_pixels(
        &window.0.renderer().read(&target).unwrap(),
        0,
        |x, y| if x.max(y) < 2 { RED } else { Color::TRANSPARENT },
    );
}

#[test]
fn a_cap_limits_the_frame_rate_and_so_does_missing_vsync() {
    let (mut window, canvas) = (TestWindow::new(), Canvas::new((8, 8)));
    // Sleeping never ends early, so a busy machine cannot fail this.
    for (pacing, most_a_second) in [(Pacing::Cap(100), 100), (Pacing::Vsync, 1000)] {
        window.0.set_pacing(pacing);
        let start = Instant::now();
        (0..11).for_each(|_| window.0.present(&canvas).unwrap());
        assert!(start.elapsed() >= Duration::from_secs(10) / most_a_second);
    }
}

#[test]
fn fullscreen_is_entered_and_left() {
    let mut window = TestWindow::new();
    for fullscreen in [true, false] {
        window.0.set_fullscreen(fullscreen).unwrap();
        assert_eq!(window.0.is_fullscreen(), fullscreen);
    }
}
