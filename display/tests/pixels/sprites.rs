use crate::support::*;
use display::{Camera, Color, Filter, Image, NineSlice, Transform, vec2};
use proptest::prelude::*;
use std::{cell::RefCell, f32::consts::FRAC_PI_2};

#[test]
fn a_source_rectangle_fills_its_destination() {
    let sheet = create_texture(32, 32, encode_position);
    let image = render_image((40, 40), |canvas| {
        drop(canvas.draw(&sheet, [4.0, 6.0]).source([8.0, 16.0, 4.0, 2.0]).size([12.0, 8.0]))
    });
    assert_pixels(&image, 0, |x, y| match (x, y) {
        (4..16, 6..14) => encode_position(8 + (x - 4) / 3, 16 + (y - 6) / 4),
        _ => BLACK,
    });
}

#[test]
fn a_source_is_clamped_to_its_region() {
    let region = create_texture(32, 32, encode_position).region(8, 8, 4, 4).unwrap();
    let image = render_image((8, 8), |canvas| drop(canvas.draw(&region, [0.0, 0.0]).source([2.0, -5.0, 100.0, 100.0])));
    assert_pixels(&image, 0, |x, y| if x < 2 && y < 4 { encode_position(10 + x, 8 + y) } else { BLACK });
}

#[test]
fn higher_layers_cover_lower_and_later_draws_earlier() {
    let [red, green, blue] = [RED, GREEN, BLUE].map(|color| create_texture(4, 1, |_, _| color));
    let image = render_image((8, 1), |canvas| {
        canvas.draw(&red, [0.0, 0.0]).layer(2);
        canvas.draw(&green, [2.0, 0.0]).layer(-1);
        canvas.draw(&blue, [1.0, 0.0]).layer(-1);
        canvas.with_layer(-5, |canvas| drop(canvas.rect([0.0, 0.0, 7.0, 1.0], WHITE).layer(3)));
    });
    assert_pixels(&image, 0, |x, _| [RED, RED, RED, RED, BLUE, GREEN, WHITE, BLACK][x as usize]);
}

#[test]
fn what_follows_a_cover_covers_every_layer() {
    let image = render_image((3, 1), |canvas| {
        canvas.rect([0.0, 0.0, 3.0, 1.0], RED).layer(i32::MAX);
        canvas.cover();
        canvas.rect([0.0, 0.0, 1.0, 1.0], GREEN);
        canvas.rect([0.0, 0.0, 2.0, 1.0], BLUE).layer(i32::MIN);
    });
    assert_pixels(&image, 0, |x, _| [GREEN, BLUE, RED][x as usize]);
}

#[test]
fn flips_mirror_in_place() {
    let (sheet, mut window) = (create_texture(4, 3, encode_position), TestWindow::new());
    for (across, down) in [(true, false), (false, true), (true, true)] {
        let image = window.render((4, 3), |canvas| drop(canvas.draw(&sheet, [0.0, 0.0]).flip(across, down)));
        assert_pixels(&image, 0, |x, y| encode_position(if across { 3 - x } else { x }, if down { 2 - y } else { y }));
    }
}

#[test]
fn scale_and_rotation_are_about_the_origin() {
    let sheet = create_texture(4, 2, encode_position);
    let mut window = TestWindow::new();
    for (turns, with_transform) in [(0.0, false), (-100.0, false), (0.0, true)] {
        let image = window.render((16, 16), |canvas| {
            let draw = canvas.draw(&sheet, [8.0, 8.0]).origin([1.0, 2.0]).scale([2.0, 2.0]);
            let draw = draw.rotation(FRAC_PI_2 * (1.0 + 4.0 * turns));
            drop(if with_transform { draw.transform(Transform::IDENTITY) } else { draw });
        });
        // Rotated clockwise, the sheet's x runs down and its y runs left.
        assert_pixels(&image, 0, |x, y| match (x, y) {
            (8..12, 6..14) => encode_position((y - 6) / 2, (11 - x) / 2),
            _ => BLACK,
        });
    }
}

#[test]
fn a_transform_can_swap_the_axes() {
    let sheet = create_texture(4, 2, encode_position);
    let swap = Transform { linear: [[0.0, 1.0], [1.0, 0.0]].into(), offset: vec2(0.0, 0.0) };
    let image = render_image((2, 4), |canvas| drop(canvas.draw(&sheet, [0.0, 0.0]).transform(swap)));
    assert_pixels(&image, 0, |x, y| encode_position(y, x));
}

#[test]
fn tint_opacity_and_additive_follow_their_arithmetic() {
    let sheet = create_texture(1, 1, |_, _| Color::rgb(200, 100, 50));
    let image = render_image((4, 1), |canvas| {
        canvas.clear(Color::rgb(20, 40, 60));
        canvas.draw(&sheet, [0.0, 0.0]).tint(Color::rgb(255, 51, 0));
        canvas.draw(&sheet, [1.0, 0.0]).opacity(0.5);
        canvas.draw(&sheet, [2.0, 0.0]).additive();
        canvas.draw(&sheet, [3.0, 0.0]).opacity(0.5).tint(Color::rgb(0, 255, 255)).additive();
    });
    let expected = [[200, 20, 0], [110, 70, 55], [220, 140, 110], [20, 90, 85]];
    assert_pixels(&image, 1, |x, _| expected.map(|[r, g, b]| Color::rgb(r, g, b))[x as usize]);
}

#[test]
fn tint_is_right_in_the_window_too() {
    // Mesa has a separate fast path for windows and large axis-aligned quads.
    let (sheet, mut window) = (create_texture(8, 8, |_, _| Color::rgb(200, 100, 50)), TestWindow::new());
    let mut canvas = display::Canvas::new((256, 256));
    canvas.clear(BLACK);
    canvas.draw(&sheet, [0.0, 0.0]).size([256.0, 128.0]).tint(Color::rgb(255, 51, 0));
    canvas.with_clip([0.0, 128.0, 256.0, 128.0], |canvas| {
        drop(canvas.rect([0.0, 0.0, 256.0, 256.0], Color::rgb(9, 90, 180)))
    });
    window.0.renderer().render(&canvas).unwrap();
    let image = window.0.renderer().read_frame((256, 256)).unwrap();
    assert_pixels(&image, 1, |_, y| if y < 128 { Color::rgb(200, 20, 0) } else { Color::rgb(9, 90, 180) });
}

#[test]
fn each_draw_has_its_own_filter() {
    let (sheet, mut window) = (create_texture(2, 1, |x, _| [BLACK, WHITE][x as usize]), TestWindow::new());
    let image = window.render((8, 2), |canvas| {
        canvas.draw(&sheet, [0.0, 0.0]).size([8.0, 1.0]);
        canvas.draw(&sheet, [0.0, 1.0]).size([8.0, 1.0]).filter(Filter::Linear);
    });
    let rows = [[0, 0, 0, 0, 255, 255, 255, 255], [0, 0, 32, 96, 159, 223, 255, 255]];
    assert_pixels(&image, 2, |x, y| BLACK.lerp(WHITE, rows[y as usize][x as usize] as f32 / 255.0));
}

#[test]
fn tiles_have_no_seams_at_any_camera_position() {
    let sheet = create_texture(18, 18, |x, y| if (1..17).contains(&x) && (1..17).contains(&y) { GREEN } else { RED });
    let (tile, mut window) = (sheet.region(1, 1, 16, 16).unwrap(), TestWindow::new());
    let swap = Transform { linear: [[0.0, 1.0], [1.0, 0.0]].into(), offset: vec2(0.0, 0.0) };
    for (zoom, filter) in
        [1.0, 1.075, 4.0].into_iter().flat_map(|zoom| [(zoom, Filter::Nearest), (zoom, Filter::Linear)])
    {
        for (step, has_transposed_tiles) in (0..32).map(|step| (step, step >= 16)) {
            let camera = Camera { zoom, ..Camera::new([80.0 + step as f32 / 16.0; 2]) };
            let image = window.render((128, 128), |canvas| {
                canvas.with_camera(&camera, |canvas| {
                    for cell in 0..100 {
                        let draw = canvas.draw(&tile, [cell % 10, cell / 10].map(|it| it as f32 * 16.0));
                        let draw = draw.filter(filter).flip(cell % 3 == 0, cell % 7 == 0);
                        drop(if has_transposed_tiles && cell % 2 == 0 { draw.transform(swap) } else { draw });
                    }
                });
            });
            assert_pixels(&image, 0, |_, _| GREEN);
        }
    }
}

#[test]
fn an_axis_aligned_sprite_shows_the_texel_under_each_pixel_centre() {
    let (sheet, window) = (create_texture(40, 40, encode_position), RefCell::new(TestWindow::new()));
    let region = sheet.region(7, 9, 11, 13).unwrap();
    let cases = (-40..200, -40..200, 1..5u32, any::<bool>());
    let check = |(left, top, scale, tinted): (i32, i32, u32, bool)| {
        let corner = vec2(left as f32, top as f32) / 8.0;
        let image = window.borrow_mut().render((48, 48), |canvas| {
            canvas.draw(&region, corner).scale([scale as f32; 2]);
            if tinted {
                canvas.draw(&region, [-99.0, 0.0]).tint(RED);
            }
        });
        assert_pixels(&image, 0, |x, y| {
            let texel = (vec2(x as f32, y as f32).add_scalar(0.5) - corner) / scale as f32;
            let inside = (0.0..11.0).contains(&texel.x) && (0.0..13.0).contains(&texel.y);
            if inside { encode_position(7 + texel.x as u32, 9 + texel.y as u32) } else { BLACK }
        });
        Ok(())
    };
    create_seeded_runner(100).run(&cases, check).unwrap();
}

#[test]
fn a_rotated_sprite_shows_nothing_of_its_neighbours() {
    let sheet = create_texture(66, 66, |x, y| if (1..65).contains(&x) && (1..65).contains(&y) { GREEN } else { RED });
    let (tile, window) = (sheet.region(1, 1, 64, 64).unwrap(), RefCell::new(TestWindow::new()));
    let sprites = prop::collection::vec((prop::array::uniform2(0.0..128.0f32), 0.02..2.0f32, 0.0..7.0f32), 100);
    let check = |(sprites, rotation): (Vec<([f32; 2], f32, f32)>, f32)| {
        let image = window.borrow_mut().render((128, 128), |canvas| {
            canvas.with_camera(&Camera { rotation, ..Camera::new([64.0; 2]) }, |canvas| {
                for &(at, scale, angle) in &sprites {
                    canvas.draw(&tile, at).scale([scale; 2]).rotation(angle).additive();
                }
            });
        });
        prop_assert!(list_pixels(&image).all(|(.., color)| color.r == 0));
        Ok(())
    };
    create_seeded_runner(20).run(&(sprites, 0.0..1.0f32), check).unwrap();
}

#[test]
fn transparent_and_keyed_pixels_leave_no_fringe() {
    let magenta = Color::rgb(255, 0, 255);
    let beside = |other| Image::from_fn(2, 1, |x, _| [WHITE, other][x as usize]).unwrap();
    let mut window = TestWindow::new();
    for sheet in [beside(Color::TRANSPARENT), beside(magenta).keyed(magenta), beside(BLACK).keyed(BLACK)] {
        let sheet = display::Texture::from(sheet).with_filter(Filter::Linear);
        let image = window.render((33, 4), |canvas| {
            canvas.clear(WHITE);
            canvas.draw(&sheet, [0.0, 0.0]).size([33.0, 4.0]);
        });
        assert_pixels(&image, 0, |_, _| WHITE);
    }
}

#[test]
fn a_region_of_a_sheet_repeats_and_scrolls() {
    let (region, mut window) =
        (create_texture(128, 32, encode_position).region(64, 8, 16, 16).unwrap(), TestWindow::new());
    for (scroll, first_column) in [(0.0, 0), (-1.0, 15), (16_003.0, 3)] {
        let image = window.render((40, 20), |canvas| {
            canvas.draw(&region, [0.0, 0.0]).size([40.0, 20.0]).repeat([16.0, 16.0]).scroll([scroll, 0.0]);
        });
        assert_pixels(&image, 0, |x, y| encode_position(64 + (x + first_column) % 16, 8 + y % 16));
        assert_eq!(window.0.renderer().stats().quads, 1);
    }
}

#[test]
fn repeated_tiles_are_cropped_and_never_scaled() {
    let sheet = create_texture(5, 10, encode_position);
    let ten_pixels_a_unit = display::Viewport::new(display::Resolution::Letterbox([4, 4]), (40, 40), (40, 40));
    let image = render_image(ten_pixels_a_unit, |canvas| {
        drop(canvas.draw(&sheet, [0.0, 0.0]).size([2.0, 3.5]).repeat([0.5, 1.0]))
    });
    assert_pixels(&image, 0, |x, y| if x < 20 && y < 35 { encode_position(x % 5, y % 10) } else { BLACK });
}

#[test]
fn a_filtered_repeat_shows_nothing_of_its_neighbours() {
    let sheet = create_texture(12, 12, |x, y| if (4..8).contains(&x) && (4..8).contains(&y) { GREEN } else { RED });
    let tile = sheet.region(4, 4, 4, 4).unwrap().with_filter(Filter::Linear);
    let image = render_image((64, 64), |canvas| {
        canvas.draw(&tile, [32.0, 32.0]).size([200.0, 200.0]).origin([100.0, 100.0]).repeat([9.3, 7.1]).rotation(0.4);
    });
    assert_pixels(&image, 0, |_, _| GREEN);
}

#[test]
fn a_nine_slice_keeps_its_corners() {
    let (slice, mut window) =
        (NineSlice::new(create_texture(7, 7, encode_position), [2, 1, 3, 4]).unwrap(), TestWindow::new());
    let source = |pixel: u32, before: u32, after: u32, middle: &dyn Fn(u32) -> u32| match pixel {
        _ if pixel < before => pixel,
        _ if pixel >= 15 - after => pixel - 8,
        _ => before + middle(pixel - before),
    };
    let stretched = window.render((15, 15), |canvas| drop(canvas.nine_slice(&slice, [0.0, 0.0, 15.0, 15.0])));
    assert_pixels(&stretched, 0, |x, y| encode_position(source(x, 2, 3, &|it| it / 5), source(y, 1, 4, &|it| it / 5)));
    let slice = slice.repeated();
    let repeated = window.render((15, 15), |canvas| drop(canvas.nine_slice(&slice, [0.0, 0.0, 15.0, 15.0])));
    assert_pixels(&repeated, 0, |x, y| encode_position(source(x, 2, 3, &|it| it % 2), source(y, 1, 4, &|it| it % 2)));
}

#[test]
fn a_nine_slice_smaller_than_its_corners_stays_inside_its_rectangle() {
    let slice = NineSlice::new(create_texture(9, 9, |_, _| GREEN), [4; 4]).unwrap();
    let image = render_image((8, 8), |canvas| drop(canvas.nine_slice(&slice, [2.0, 2.0, 4.0, 3.0])));
    assert_pixels(&image, 0, |x, y| if (2..6).contains(&x) && (2..5).contains(&y) { GREEN } else { BLACK });
    assert!(NineSlice::new(create_texture(8, 9, encode_position), [4; 4]).is_err());
}
