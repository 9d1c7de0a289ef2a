//! Lighting and post-processing.

use crate::support::*;
use display::{
    Camera, CameraView, Canvas, Color, ColorTransform, Image, Light, Lighting, Occluder, PostEffect, PostProcess, Rect,
    common::Polyline, vec2,
};

const SIZE: (u32, u32) = (200, 200);

fn render_lit(lights: &[Light], occluders: &[&dyn Occluder]) -> Image {
    render_image(SIZE, |canvas| {
        canvas.clear(WHITE);
        Lighting::new(Color::rgb(0, 0, 40)).draw(canvas, lights, occluders);
        canvas.rect([0.0, 0.0, 1.0, 1.0], GREEN).layer(-1);
    })
}

#[test]
fn lights_add_to_the_ambient_color_and_fade_to_their_radius() {
    let image = render_lit(
        &[Light::point([100.5, 100.5], 80.0, RED), Light::point([100.5, 100.5], 30.0, GREEN.faded(0.4))],
        &[],
    );
    assert_near(image.pixel(100, 100), Color::rgb(255, 102, 40), 2);
    // A smoothstep is one half at the middle of its range.
    assert_near(image.pixel(139, 100), Color::rgb(128, 0, 40), 3);
    assert_eq!([image.pixel(181, 100), image.pixel(0, 0)], [Color::rgb(0, 0, 40), GREEN]);
}

#[test]
fn occluders_cast_shadows_with_soft_edges_and_lit_faces() {
    let light = Light { softness: 0.3, ..Light::point([20.0, 100.0], 900.0, RED) };
    let (rect, line) = (Rect::new(60.0, 90.0, 30.0, 20.0), Polyline::new([vec2(60.0, 110.0), vec2(60.0, 90.0)]));
    let (mut reversed, unblocked) = (rect.corners(), render_lit(&[light], &[]));
    reversed.reverse();
    for occluder in [&rect as &dyn Occluder, &reversed, &line] {
        let image = render_lit(&[light], &[occluder]);
        // At x = 180 the full shadow spans 40 pixels to each side, and its edge 0.3 of the 116 from the corner.
        let ratios =
            [100, 135, 158, 190].map(|y| f32::from(image.pixel(180, y).r) / f32::from(unblocked.pixel(180, y).r));
        assert!(
            ratios[0] == 0.0 && ratios[1] == 0.0 && (0.3..0.7).contains(&ratios[2]) && ratios[3] == 1.0,
            "{ratios:?}"
        );
        assert_eq!([image.pixel(64, 100), image.pixel(75, 100)], [unblocked.pixel(64, 100), Color::rgb(0, 0, 40)]);
    }
    assert_eq!(render_lit(&[Light { casts_shadows: false, ..light }], &[&rect]), unblocked);
}

#[test]
fn shadow_opacity_is_the_fraction_of_a_light_that_is_blocked() {
    let mut lighting = Lighting::new(BLACK);
    lighting.shadow_opacity = 0.75;
    let occluders = [60.0, 120.0].map(|x| Rect::new(x, 90.0, 30.0, 20.0));
    let image = render_image(SIZE, |canvas| {
        canvas.clear(WHITE);
        lighting.draw(canvas, [Light::point([20.0, 100.0], 9000.0, RED)], &[&occluders[0], &occluders[1]]);
    });
    assert_near(image.pixel(180, 100), Color::rgb(64, 0, 0), 2);
    assert_near(image.pixel(20, 20), RED, 2);
}

#[test]
fn fewer_map_rows_widen_the_edge_of_a_hard_shadow() {
    let count_edge_pixels = |map_row_count| {
        let mut lighting = Lighting::new(BLACK);
        lighting.map_row_count = map_row_count;
        let light = Light { softness: 0.0, ..Light::point([20.0, 100.0], 9000.0, RED) };
        let image = render_image(SIZE, |canvas| {
            canvas.clear(WHITE);
            lighting.draw(canvas, [light], &[&Rect::new(60.0, 100.0, 30.0, 90.0)]);
        });
        (0..200).filter(|&y| (10..245).contains(&image.pixel(180, y).r)).count()
    };
    // With 50 rows, one texel is interpolated over 4 pixels.
    assert_eq!([count_edge_pixels(360), count_edge_pixels(50)], [0, 4]);
}

#[test]
fn a_cone_lights_only_its_angle() {
    let image = render_lit(&[Light::cone([100.0, 100.0], 900.0, RED, std::f32::consts::FRAC_PI_2, 1.0)], &[]);
    let is_lit =
        [(100, 180), (70, 180), (20, 180), (180, 100), (100, 20), (20, 20)].map(|(x, y)| image.pixel(x, y).r > 0);
    assert_eq!(is_lit, [true, true, false, false, false, false]);
}

#[test]
fn more_lights_than_one_scratch_target_holds_all_contribute_up_to_the_limit() {
    let light = Light::point([100.5, 100.5], 150.0, Color::rgb(10, 0, 0));
    // 255 * (1 - (1 - 10 / 255)^20) is 140.4. One light fewer would give 135.8.
    assert_near(render_lit(&[light; 20], &[]).pixel(100, 100), Color::rgb(140, 0, 40), 2);
    let mut canvas = Canvas::new(SIZE);
    Lighting::new(BLACK).draw(&mut canvas, [light; 1025], &[]);
    assert_eq!(
        TestWindow::new().0.capture(&canvas).unwrap_err().to_string(),
        "1025 lights are in view, exceeding the limit of 1024"
    );
}

#[test]
fn each_view_of_a_split_screen_has_its_own_lighting_and_pointer() {
    let views = [0.0, 100.0].map(|x| CameraView {
        camera: Camera { zoom: 2.0, ..Camera::new([10.0 * x, 0.0]) },
        viewport: Rect::new(x, 0.0, 100.0, 200.0),
    });
    let (lighting, post_process) = (Lighting::new(BLACK), PostProcess::new([]));
    let lights = [Light::point([0.25, 0.25], 20.0, RED), Light::point([1010.25, 0.25], 20.0, GREEN)];
    let image = render_image(SIZE, |canvas| {
        for view in &views {
            canvas.with_view(view, |canvas| {
                post_process.draw(canvas, |canvas| {
                    assert_eq!(canvas.size(), vec2(100.0, 200.0));
                    canvas.clear(WHITE);
                    lighting.draw(canvas, lights, &[]);
                });
            });
        }
    });
    assert_near(image.pixel(50, 100), RED, 2);
    assert_near(image.pixel(170, 100), GREEN, 2);
    assert_eq!(views.map(|view| view.to_world([170.0, 100.0])), [None, Some(vec2(1010.0, 0.0))]);
    assert_eq!(views[1].to_screen([1010.0, 0.0]), vec2(170.0, 100.0));
}

fn render_processed(effects: &[PostEffect], color: Color) -> Image {
    render_image(SIZE, |canvas| {
        PostProcess::new(effects.to_vec()).draw(canvas, |canvas| _ = canvas.rect([80.0, 80.0, 40.0, 40.0], color))
    })
}

#[test]
fn a_blur_conserves_brightness_and_spreads_by_its_radius() {
    for radius in [2.0, 7.0, 24.0] {
        let image = render_processed(&[PostEffect::Blur { radius }], WHITE);
        assert_area(&image, 1600.0, 0.03);
        let variance: f32 =
            list_pixels(&image).map(|(x, _, color)| (x as f32 - 99.5).powi(2) * f32::from(color.r) / 255.0).sum();
        // A box of width 40 has a variance of 40² / 12, and the blur adds its own.
        let deviation = (variance / measure_area(&image) - (1600.0 - 1.0) / 12.0).sqrt();
        assert!((0.4..0.75).contains(&(deviation / radius)), "a radius of {radius} has a deviation of {deviation}");
    }
}

#[test]
fn only_pixels_above_the_threshold_bloom() {
    let (bloom, grey) = (PostEffect::Bloom { threshold: 0.5, intensity: 1.0, radius: 16.0 }, Color::rgb(120, 120, 120));
    assert_eq!(render_processed(&[bloom], grey), render_processed(&[], grey));
    let image = render_processed(&[bloom], RED);
    let glow = [121, 128, 136, 199].map(|x| image.pixel(x, 100).r);
    assert!(glow.is_sorted_by(|a, b| a > b) && glow[3] == 0 && image.pixel(121, 100).g == 0, "{glow:?}");
}

#[test]
fn effects_apply_in_order() {
    let (whiten, vignette) = (PostEffect::Grade(ColorTransform::flash(WHITE, 1.0)), PostEffect::Vignette(BLUE));
    assert_pixels(&render_processed(&[vignette, whiten], RED), 0, |_, _| WHITE);
    let image = render_processed(&[whiten, vignette], RED);
    assert_eq!(image.pixel(100, 100), WHITE);
    assert_near(image.pixel(0, 0), BLUE, 4);
}
