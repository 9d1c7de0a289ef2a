use crate::support::*;
use display::{Cap, Color, FillRule, Gradient, Path, Stroke, Transform, Vec2, vec2};
use proptest::prelude::*;
use std::{cell::RefCell, f32::consts::PI};

#[test]
fn a_rectangle_covers_whole_pixels() {
    let image = render_image((8, 8), |canvas| drop(canvas.rect([1.2, 2.6, 4.0, 3.0], RED)));
    assert_pixels(&image, 0, |x, y| if (1..5).contains(&x) && (3..6).contains(&y) { RED } else { BLACK });
}

#[test]
fn round_shapes_cover_their_areas_with_antialiasing() {
    let mut window = TestWindow::new();
    let circle = window.render((64, 64), |canvas| drop(canvas.circle([32.0, 32.0], 20.0, WHITE)));
    assert_area(&circle, PI * 400.0, 0.003);
    assert!(count_partial_pixels(&circle) > 100);
    assert_eq!([circle.pixel(32, 13), circle.pixel(15, 15)], [WHITE, BLACK]);

    let rounded = window.render((64, 64), |canvas| drop(canvas.rect([8.0, 8.0, 40.0, 30.0], WHITE).rounded(10.0)));
    assert_area(&rounded, 1200.0 - (4.0 - PI) * 100.0, 0.003);
    assert_eq!([rounded.pixel(8, 8), rounded.pixel(8, 20), rounded.pixel(7, 20)], [BLACK, WHITE, BLACK]);

    let ring = window.render((64, 64), |canvas| drop(canvas.circle([32.0, 32.0], 20.0, WHITE).stroke(4.0)));
    assert_area(&ring, PI * (22.0 * 22.0 - 18.0 * 18.0), 0.005);
    assert_eq!(ring.pixel(32, 32), BLACK);
}

#[test]
fn an_outline_is_centred_on_the_edge() {
    let image = render_image((16, 16), |canvas| drop(canvas.rect([4.0, 4.0, 8.0, 8.0], WHITE).stroke(2.0)));
    let within = |range: std::ops::Range<u32>, x, y| range.contains(&x) && range.contains(&y);
    // Only the outer corners are anti-aliased.
    assert_pixels(&image, 0, |x, y| if within(3..13, x, y) && !within(5..11, x, y) { WHITE } else { BLACK });
}

#[test]
fn lines_cover_their_areas_down_to_hairlines() {
    let mut window = TestWindow::new();
    for width in [0.25, 1.0, 6.0] {
        let square = window.render((64, 64), |canvas| drop(canvas.line([10.0, 10.0], [40.0, 50.0], width, WHITE)));
        assert_area(&square, 50.0 * width, 0.04);
    }
    let capped =
        window.render((64, 64), |canvas| drop(canvas.line([10.0, 10.0], [40.0, 50.0], 8.0, WHITE).rounded(4.0)));
    assert_area(&capped, 400.0 + PI * 16.0, 0.01);
}

#[test]
fn a_rotated_rectangle_has_antialiasing() {
    let turn = Transform::translation([32.0, 32.0]) * Transform::rotation(0.3);
    let image = render_image((64, 64), |canvas| {
        canvas.with_transform(turn, |canvas| drop(canvas.rect([-15.0, -10.0, 30.0, 20.0], WHITE)))
    });
    assert_area(&image, 600.0, 0.005);
    assert!(count_partial_pixels(&image) > 60);
}

#[test]
fn without_antialiasing_every_pixel_is_in_or_out() {
    let image = render_image((64, 64), |canvas| {
        canvas.set_smoothing(false);
        canvas.circle([16.13, 16.3], 12.0, WHITE);
        canvas.polygon(&[vec2(40.0, 4.0), vec2(60.0, 9.0), vec2(44.0, 30.0)], WHITE);
        canvas.path(&Path::new().move_to([4.0, 60.0]).quadratic_to([30.0, 20.0], [60.0, 60.0]), WHITE);
    });
    assert_eq!(count_partial_pixels(&image), 0);
    assert_area(&image, PI * 144.0 + 250.0 + 56.0 * 20.0 * 2.0 / 3.0, 0.02);
}

fn area(points: &[Vec2]) -> f32 {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| a.perp(b)).sum::<f32>().abs() / 2.0
}

#[test]
fn a_translucent_polygon_covers_its_area_once() {
    let window = RefCell::new(TestWindow::new());
    let cases = (prop::collection::vec(25.0..60.0f32, 3..12), any::<bool>(), any::<bool>(), 0.0..PI);
    let check = |(radii, convex, backward, start): (Vec<f32>, bool, bool, f32)| {
        let step = 2.0 * PI / radii.len() as f32 * if backward { -1.0 } else { 1.0 };
        let point = |(index, &radius)| {
            let spoke = [if convex { radii[0] } else { radius }, 0.0];
            Transform::rotation(start + step * index as f32).apply(spoke).add_scalar(64.0)
        };
        let points: Vec<_> = radii.iter().enumerate().map(point).collect();
        let image = window.borrow_mut().render((128, 128), |canvas| drop(canvas.polygon(&points, WHITE.faded(0.4))));
        assert_area(&image, area(&points) * 0.4, 0.01);
        assert_eq!(list_pixels(&image).map(|(.., color)| color.r).max(), Some(102));
        Ok(())
    };
    create_seeded_runner(60).run(&cases, check).unwrap();
}

#[test]
fn the_fill_rule_decides_the_middle_of_a_star() {
    let star: Vec<_> =
        (0..5).map(|index| Transform::rotation(index as f32 * PI * 0.8).apply([0.0, -30.0]).add_scalar(32.0)).collect();
    let mut window = TestWindow::new();
    for (rule, middle) in [(FillRule::NonZero, WHITE), (FillRule::EvenOdd, BLACK)] {
        let image = window.render((64, 64), |canvas| drop(canvas.polygon(&star, WHITE).rule(rule)));
        assert_eq!([image.pixel(32, 32), image.pixel(32, 14), image.pixel(45, 14)], [middle, WHITE, BLACK]);
    }
}

#[test]
fn a_filled_curve_covers_its_area() {
    // A parabola's segment is two thirds of its box.
    let arch = Path::new().move_to([10.0, 110.0]).quadratic_to([60.0, -90.0], [110.0, 110.0]);
    let image = render_image((128, 128), |canvas| drop(canvas.path(&arch, WHITE)));
    assert_area(&image, 100.0 * 100.0 * 2.0 / 3.0, 0.005);
    assert!(count_partial_pixels(&image) > 150);
}

#[test]
fn strokes_have_caps_and_dashes() {
    let (line, mut window) = (Path::new().move_to([12.0, 32.0]).line_to([52.0, 32.0]), TestWindow::new());
    let plain = Stroke::from(8.0);
    for (stroke, area) in [
        (plain.clone(), 320.0),
        (Stroke { cap: Cap::Square, ..plain.clone() }, 384.0),
        (Stroke::round(8.0), 320.0 + PI * 16.0),
        (Stroke { dashes: vec![0.0003, 0.0001], ..plain.clone() }, 240.0),
        (Stroke { dashes: vec![0.01], ..plain.clone() }, 160.0),
        (Stroke { dashes: vec![6.0, 4.0], ..plain }, 192.0),
        (Stroke::from(0.25), 10.0),
    ] {
        assert_area(&window.render((64, 64), |canvas| drop(canvas.path(&line, WHITE).stroke(stroke))), area, 0.03);
    }
}

#[test]
fn thousands_of_overlapping_dashes_are_drawn_as_a_solid_line() {
    let curve = Path::new().move_to([0.0, 0.0]).cubic_to([5000.0, 0.0], [5000.0, 4000.0], [0.0, 4000.0]);
    let stroke = Stroke { dashes: vec![2.0, 2.0], ..Stroke::round(1000.0) };
    assert_pixels(&render_image((64, 64), |canvas| _ = canvas.path(&curve, WHITE).stroke(stroke)), 0, |_, _| WHITE);
}

#[test]
fn a_translucent_stroke_is_even_where_it_crosses_itself() {
    let bow = Path::new().move_to([8.0, 8.0]).line_to([56.0, 56.0]).line_to([56.0, 8.0]).line_to([8.0, 56.0]);
    let image = render_image((64, 64), |canvas| drop(canvas.path(&bow, WHITE.faded(0.4)).stroke(Stroke::round(6.0))));
    assert_eq!([image.pixel(32, 32).r, image.pixel(20, 20).r, image.pixel(55, 9).r], [102; 3]);
}

#[test]
fn every_shape_takes_a_gradient() {
    let stops = [(0.0, RED), (0.5, GREEN), (1.0, BLUE)];
    let color_at = |t: f32| if t < 0.5 { RED.lerp(GREEN, t * 2.0) } else { GREEN.lerp(BLUE, t * 2.0 - 1.0) };
    let (whole, mut window) = (display::Rect::new(0.0, 0.0, 64.0, 64.0), TestWindow::new());
    type Position = fn(f32, f32) -> f32;
    let gradients: [(_, Position); 3] = [
        (Gradient::down(&stops), |_, y| y / 64.0),
        (Gradient::across(&stops), |x, _| x / 64.0),
        (Gradient::between([16.0, 16.0], [48.0, 48.0], &stops), |x, y| (x + y - 32.0) / 64.0),
    ];
    let square = Path::polygon(whole.corners());
    for (gradient, position) in &gradients {
        let mesh = display::Mesh::builder().fill(&square, gradient).build();
        for kind in 0..5 {
            let image = window.render((64, 64), |canvas| match kind {
                0 => drop(canvas.rect(whole, gradient)),
                1 => drop(canvas.rect(whole, gradient).rounded(0.01)),
                2 => drop(canvas.polygon(&whole.corners(), gradient)),
                3 => drop(canvas.path(&square, gradient)),
                _ => drop(canvas.mesh(&mesh, [0.0, 0.0])),
            });
            for (x, y, actual) in list_pixels(&image).filter(|&(x, y, _)| x.min(y) > 0 && x.max(y) < 63) {
                assert_near(actual, color_at(position(x as f32 + 0.5, y as f32 + 0.5)), 2);
            }
        }
    }
}

#[test]
fn rectangles_with_any_gradient_meet_with_no_seam() {
    let gradient = Gradient::between([0.0, 0.0], [20.0, 9.0], &[(0.0, WHITE), (1.0, WHITE)]);
    let image = render_image((20, 4), |canvas| {
        canvas.rect([0.0, 0.0, 10.5, 4.0], &gradient);
        canvas.rect([10.5, 0.0, 9.5, 4.0], &gradient);
    });
    assert_pixels(&image, 0, |_, _| WHITE);
}

#[test]
fn a_gradient_spans_the_width_of_a_stroke() {
    let (line, gradient) =
        (Path::new().move_to([-9.0, 4.0]).line_to([9.0, 4.0]), Gradient::down(&[(0.0, BLACK), (1.0, WHITE)]));
    let image = render_image((4, 8), |canvas| drop(canvas.path(&line, &gradient).stroke(8.0)));
    assert_pixels(&image, 2, |_, y| BLACK.lerp(WHITE, (y as f32 + 0.5) / 8.0));
}

#[test]
fn a_sheared_gradient_follows_its_shape() {
    let shear = Transform { linear: [[1.0, 0.0], [1.0, 1.0]].into(), offset: vec2(0.0, 0.0) };
    let gradient = Gradient::between([0.0, 0.0], [32.0, 0.0], &[(0.0, BLACK), (1.0, WHITE)]).transformed(shear);
    let image = render_image((64, 16), |canvas| drop(canvas.rect([-8.0, -8.0, 80.0, 80.0], &gradient)));
    assert_pixels(&image, 2, |x, y| BLACK.lerp(WHITE, (x as f32 - y as f32) / 32.0));
}

#[test]
fn an_additive_shape_adds() {
    let image = render_image((8, 8), |canvas| {
        canvas.clear(Color::rgb(10, 20, 30));
        canvas.rect([0.0, 0.0, 8.0, 8.0], Color::rgb(5, 6, 7)).additive();
    });
    assert_pixels(&image, 0, |_, _| Color::rgb(15, 26, 37));
}
