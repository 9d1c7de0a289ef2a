//! Tests that need to choose the SIMD level.

use super::{CpuRenderer, simd::list_supported_levels};
use crate::{
    BlendMode, Camera, Canvas, Color, ColorTransform, FillRule, Filter, Gradient, Image, Mesh, Path, Rect, Stroke,
    Target, Texture, Transform, vec2,
};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

type Draw = (u8, [f32; 6], [u8; 4], BlendMode);

fn record_draw(canvas: &mut Canvas, textures: &[Texture], (kind, numbers, color, _): Draw) {
    let ([x, y, width, height, first, second], color) = (numbers, Color::from(color));
    let texture = &textures[usize::from(color.r) % textures.len()];
    let gradient = Gradient::between([x, y], [first, second], &[(0.0, color), (1.0, Color::WHITE)]);
    let path = Path::new().move_to([x, y]).cubic_to([width, height], [first, second], [height, x]);
    match kind {
        0 => _ = canvas.draw(texture, [x, y]),
        1 => _ = canvas.draw(texture, [x, y]).size([width, height]),
        2 => _ = canvas.draw(texture, [x, y]).size([width, height]).repeat(texture.size()).scroll([first, second]),
        3 => _ = canvas.draw(texture, [x, y]).size([width, height]).rotation(first).tint(color),
        4 => _ = canvas.draw(texture, [x, y]).size([width, height]).repeat([first, second]).rotation(x),
        5 => _ = canvas.rect([x, y, width, height], color).rounded(first),
        6 => _ = canvas.line([x, y], [width, height], first, &gradient).stroke(second / 50.0),
        7 => _ = canvas.polygon(&[vec2(x, y), vec2(width, height), vec2(first, second)], &gradient),
        8 => _ = canvas.path(&path, color).rule(FillRule::EvenOdd),
        9 => _ = canvas.path(&path, color).stroke(Stroke::round(first / 20.0)),
        10 => _ = canvas.mesh(&Mesh::builder().ridge(&path, 300.0, &gradient).build(), [first / 9.0, 0.0]),
        _ => {
            let mesh = Mesh::builder().fill_textured(&path, texture, Transform::scaling([first / 99.0; 2])).build();
            canvas.with_color_transform(ColorTransform::saturation(second / 99.0), |canvas| {
                _ = canvas.mesh(&mesh, [0.0, 0.0])
            });
        }
    }
}

fn generate_draw() -> impl Strategy<Value = Draw> {
    use BlendMode::{Add, Alpha, Erase, Multiply, Screen};
    let extremes = &[f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e30, 1e17, 3e9, 1e-30, 0.0][..];
    let number = prop_oneof![20 => -100.0..500.0f32, 1 => select(extremes)];
    (
        0..12u8,
        prop::array::uniform6(number),
        any::<[u8; 4]>(),
        select(&[Alpha, Alpha, Alpha, Add, Multiply, Screen, Erase][..]),
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_output_is_the_same_for_every_simd_level_and_thread_count(
        draws in prop::collection::vec(generate_draw(), 40),
        rotation in select(&[0.0, 0.0, 0.3][..]),
        is_antialiased: bool,
    ) {
        let get_texel = |x: u32, y: u32, alphas: [u8; 2]| Color::rgba(x as u8 * 12, y as u8 * 19, 99, alphas[(x ^ y) as usize % 2]);
        let textures = [[255, 255], [0, 255], [40, 200]].map(|alphas| Texture::from(Image::from_fn(19, 13, |x, y| get_texel(x, y, alphas)).unwrap()));
        let textures = [textures.clone(), textures.map(|texture| texture.with_filter(Filter::Linear))].concat();
        let mut canvas = Canvas::new((403, 301));
        canvas.set_smoothing(is_antialiased);
        canvas.clear(Color::rgba(9, 40, 90, 200));
        canvas.with_camera(&Camera { rotation, ..Camera::new(canvas.size() / 2.0) }, |canvas| {
            draws.iter().for_each(|draw| canvas.with_blend_mode(draw.3, |canvas| record_draw(canvas, &textures, *draw)));
        });
        let render = |level, thread_count| {
            let (mut renderer, target) = (CpuRenderer::with_thread_count(thread_count), Target::new(403, 301).unwrap());
            renderer.rasterizer.level = level;
            renderer.render_to(&canvas, &target).unwrap();
            target.texture().data.get_store().unwrap().pixels.clone()
        };
        let levels = list_supported_levels();
        let expected = render(levels[0], 1);
        for (level, thread_count) in levels.into_iter().flat_map(|level| [(level, 1), (level, 3)]) {
            prop_assert!(render(level, thread_count) == expected, "{level:?} with {thread_count} threads differs");
        }
    }
}

#[test]
fn draws_that_are_binned_in_partitions_keep_their_order() {
    const SIDE: u32 = 100;
    let get_color = |index: u32| Color::rgb(index as u8, (index >> 8) as u8, 77);
    let get_rect = |index: u32| [(index % SIDE) as f32, (index / SIDE) as f32, 2.0, 1.0];
    let mut canvas = Canvas::new((SIDE, SIDE));
    // Each draw hides the second pixel of the one before it, and the middle one hides all earlier draws.
    let (draw_count, middle) = (SIDE * SIDE, SIDE * SIDE / 2);
    for index in 0..draw_count {
        if index == middle {
            canvas.rect(canvas.visible(), Color::WHITE);
        }
        if index % 997 == 0 {
            canvas.mesh(
                &Mesh::builder().fill(&Path::polygon(Rect::from(get_rect(index)).corners()), get_color(index)).build(),
                [0.0, 0.0],
            );
        } else {
            canvas.rect(get_rect(index), get_color(index));
        }
    }
    let get_expected = |index| if index < middle { Color::WHITE } else { get_color(index) };
    let expected = Image::from_fn(SIDE, SIDE, |x, y| get_expected(y * SIDE + x)).unwrap();
    for thread_count in [1, 2, 5] {
        assert!(
            CpuRenderer::with_thread_count(thread_count).capture(&canvas).unwrap() == expected,
            "{thread_count} threads"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_clear_under_a_ridge_equals_a_drawn_rectangle(
        crest in prop::array::uniform8(-40.0..140.0f32),
        scale in prop::array::uniform2(-2.0..2.0f32),
        clip in prop::array::uniform4(0.0..100.0f32),
        alpha in select(&[255, 255, 254][..]),
        blend_mode in select(&[BlendMode::Alpha, BlendMode::Alpha, BlendMode::Add][..]),
    ) {
        let [x0, y0, x1, y1, x2, y2, x3, y3] = crest;
        let path = Path::new().move_to([x0, y0]).cubic_to([x1, y1], [x2, y2], [x3, y3]);
        let mesh = Mesh::builder().ridge(&path, 130.0, Color::rgba(200, 90, 10, alpha)).build();
        let render = |is_cleared: bool| {
            let (mut canvas, background) = (Canvas::new((150, 150)), Color::hex(0x3060f0));
            canvas.clear(if is_cleared { background } else { Color::WHITE });
            if !is_cleared {
                canvas.rect(canvas.visible(), background);
            }
            canvas.with_clip(Rect::from(clip).grown(30.0), |canvas| {
                canvas.with_blend_mode(blend_mode, |canvas| _ = canvas.mesh(&mesh, [60.0, 50.0]).transform(Transform::scaling(scale)))
            });
            CpuRenderer::with_thread_count(1).capture(&canvas).unwrap()
        };
        prop_assert!(render(true) == render(false));
    }
}
