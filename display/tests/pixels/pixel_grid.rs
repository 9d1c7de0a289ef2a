use crate::support::*;
use display::{Camera, CameraView, Color, Light, Lighting, Rect, Resolution, Viewport, vec2};

/// A grid of 16 x 8 pixels of 4 x 4 each, with a bar of 4 pixels above and below.
fn create_viewport() -> Viewport {
    Viewport::new(Resolution::PixelGrid([16, 8]), (64, 40), (64, 40))
}

#[test]
fn rotated_and_curved_draws_are_pixelated() {
    let image = render_image(create_viewport(), |canvas| {
        assert_eq!(canvas.size(), vec2(16.0, 8.0));
        canvas.rect([0.0, 0.0, 9.0, 9.0], GREEN);
        canvas.clear(BLUE);
        canvas.circle([4.0, 4.0], 3.3, WHITE);
        canvas.draw(&create_texture(4, 4, |_, _| RED), [11.0, 1.0]).rotation(0.5);
    });
    assert_pixels(&image, 0, |x, y| if (4..36).contains(&y) { image.pixel(x / 4 * 4, y / 4 * 4) } else { BLACK });
    assert_eq!([image.pixel(0, 4), image.pixel(16, 20), image.pixel(46, 16)], [BLUE, WHITE, RED]);
}

#[test]
fn the_world_glides_by_output_pixels_under_a_fixed_hud() {
    let (sheet, mut window) = (create_texture(40, 8, encode_position), TestWindow::new());
    for step in 0..9 {
        let image = window.render(create_viewport(), |canvas| {
            canvas.with_camera(&Camera::new([8.0 + step as f32 / 4.0, 4.0]), |canvas| {
                _ = canvas.draw(&sheet, [-9.0, 0.0])
            });
            canvas.rect([1.0, 1.0, 1.0, 1.0], WHITE);
        });
        assert_pixels(&image, 0, |x, y| match (x, y) {
            (4..8, 8..12) => WHITE,
            (_, 4..36) => encode_position(9 + (x + step) / 4, (y - 4) / 4),
            _ => BLACK,
        });
    }
}

#[test]
fn split_views_stay_inside_their_viewports_and_the_clear_color_is_lit() {
    let image = render_image(create_viewport(), |canvas| {
        canvas.clear(WHITE);
        let create_view =
            |x: f32| CameraView { camera: Camera::new([x + 0.25, 0.0]), viewport: Rect::new(x, 0.0, 8.0, 8.0) };
        canvas.with_view(&create_view(0.0), |canvas| {
            Lighting::new(RED).draw(canvas, [Light::point([99.0, 0.0], 1.0, WHITE)], &[])
        });
        canvas.with_view(&create_view(8.0), |canvas| {
            _ = canvas.rect([-99.0, -99.0, 999.0, 999.0], Color::rgb(0, 0, 255))
        });
    });
    assert_pixels(&image, 0, |x, y| if (4..36).contains(&y) { [RED, BLUE][x as usize / 32] } else { BLACK });
}
