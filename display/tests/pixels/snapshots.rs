//! A small reference image for every kind of draw. The CPU back end must match it exactly.
//!
//! After an intended change, a failing test writes `NAME.cpu.new.png`: inspect it, then rename it.

use crate::support::*;
use display::{
    Align, Backend, BlendMode, Camera, CameraView, Canvas, Cap, Color, ColorTransform, DynamicTexture, FillRule,
    Filter, Font, Gradient, Image, Join, Light, Lighting, Mesh, MeshVertex, NineSlice, Palette, Path, PostEffect,
    PostProcess, Rect, Resolution, RichText, Span, Stroke, Target, TextStyle, Texture, Transform, Viewport, vec2,
};

const SIZE: (u32, u32) = (128, 96);
const ORANGE: Color = Color::hex(0xffa040);
const CYAN: Color = Color::hex(0x50d0f0);

/// A 12 x 12 arrow with no symmetry, a translucent row and transparent corners.
fn create_arrow() -> Texture {
    let color = |x: u32, y: u32| match (x, y) {
        (_, 11) => WHITE.faded(0.5),
        (0..6, 4..8) => Color::rgb(255, 40 * x as u8, 30),
        (6.., _) if y.abs_diff(5) + x < 12 => Color::rgb(40, 250 - 18 * y as u8, 220),
        _ => Color::TRANSPARENT,
    };
    Image::from_fn(12, 12, color).unwrap().into()
}

fn create_gradient() -> [(f32, Color); 3] {
    [(0.0, ORANGE), (0.5, RED.faded(0.5)), (1.0, CYAN)]
}

fn create_star(radius: f32) -> Path {
    Path::polygon((0..5u8).map(|index| Transform::rotation(f32::from(index) * 2.5133).apply([0.0, -radius])))
}

fn check_snapshot(name: &str, viewport: impl Into<Viewport>, draw: impl FnOnce(&mut Canvas)) {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/snapshots/{name}.png"));
    let actual = render_image(viewport, |canvas| {
        canvas.clear(Color::hex(0x202840));
        draw(canvas);
    });
    let is_match = |expected: Image| {
        if crate::BACKEND == Backend::Cpu { actual == expected } else { is_similar(&actual, &expected) }
    };
    if !Image::load(&path).is_ok_and(is_match) {
        actual.save(path.with_extension(format!("{}.new.png", crate::BACKEND))).unwrap();
        panic!("the image differs from {}", path.display());
    }
}

/// GL approximates the coverage of an edge, so a pixel there may have any colour within the range of its neighbours.
fn is_similar(actual: &Image, expected: &Image) -> bool {
    let is_outlier = |&(x, y, color): &(u32, u32, Color)| {
        let list_neighbours = || {
            (0..9).map(|index| {
                <[u8; 4]>::from(expected.pixel(
                    (x + index % 3).saturating_sub(1).min(actual.width() - 1),
                    (y + index / 3).saturating_sub(1).min(actual.height() - 1),
                ))
            })
        };
        <[u8; 4]>::from(color).into_iter().enumerate().any(|(channel, value)| {
            list_neighbours().all(|other| value > other[channel].saturating_add(8))
                || list_neighbours().all(|other| value < other[channel].saturating_sub(8))
        })
    };
    let differences =
        list_pixels(actual).map(|(x, y, color)| u32::from(compute_difference(color, expected.pixel(x, y))));
    // The mean difference stays below 1.5 levels, which a shift by one pixel would exceed.
    2 * differences.sum::<u32>() < 3 * actual.width() * actual.height()
        && list_pixels(actual).filter(is_outlier).count() <= 12
}

macro_rules! snapshot {
    ($name:ident, $draw:expr) => {
        snapshot!($name, SIZE, $draw);
    };
    ($name:ident, $viewport:expr, $draw:expr) => {
        #[test]
        fn $name() {
            check_snapshot(stringify!($name), $viewport, $draw);
        }
    };
}

snapshot!(sprites_nearest, |canvas| {
    let arrow = create_arrow();
    canvas.draw(&arrow, [4.0, 4.0]);
    canvas.draw(&arrow, [20.3, 4.6]).flip(true, false);
    canvas.draw(&arrow, [36.0, 4.0]).flip(false, true);
    canvas.draw(&arrow, [52.0, 4.0]).source([3.0, 2.0, 7.0, 6.0]);
    canvas.draw(&arrow, [70.0, 4.0]).scale([0.6, 0.6]);
    canvas.draw(&arrow, [4.0, 24.0]).scale([5.0, 5.0]);
    canvas.draw(&arrow, [70.2, 24.0]).size([70.0, 31.0]);
});

snapshot!(sprites_linear, |canvas| {
    let arrow = create_arrow().with_filter(Filter::Linear);
    canvas.draw(&arrow, [4.0, 4.0]);
    canvas.draw(&arrow, [20.25, 4.75]);
    canvas.draw(&arrow, [40.0, 4.0]).scale([0.75, 0.75]);
    canvas.draw(&arrow, [4.0, 24.0]).scale([5.0, 5.0]);
    canvas.draw(&arrow, [70.0, 24.0]).size([50.0, 31.0]).flip(true, true);
});

snapshot!(sprites_rotated, |canvas| {
    let arrow = create_arrow();
    canvas.draw(&arrow, [32.0, 30.0]).origin([6.0, 6.0]).scale([3.5, 3.5]).rotation(0.6);
    canvas.draw(&arrow, [92.0, 30.0]).origin([6.0, 6.0]).scale([3.5, 3.5]).rotation(-2.1).filter(Filter::Linear);
    let shear = Transform { linear: [[2.0, 0.0], [0.9, 2.0]].into(), offset: vec2(0.0, 0.0) };
    canvas.draw(&arrow, [10.0, 64.0]).transform(shear);
    let transpose = Transform { linear: [[0.0, 2.0], [2.0, 0.0]].into(), offset: vec2(0.0, 0.0) };
    canvas.draw(&arrow, [80.0, 64.0]).transform(transpose);
});

snapshot!(sprites_tinted, |canvas| {
    let arrow = create_arrow();
    canvas.rect([0.0, 40.0, 128.0, 20.0], Color::hex(0x806040));
    canvas.draw(&arrow, [2.0, 24.0]).scale([3.0, 3.0]).tint(ORANGE);
    canvas.draw(&arrow, [44.0, 24.0]).scale([3.0, 3.0]).opacity(0.5);
    canvas.draw(&arrow, [86.0, 24.0]).scale([3.0, 3.0]).additive();
});

snapshot!(sprites_repeated, |canvas| {
    let arrow = create_arrow();
    canvas.draw(&arrow, [2.0, 2.0]).size([58.0, 40.0]).repeat([12.0, 12.0]).scroll([5.0, -3.0]);
    canvas.draw(&arrow, [66.0, 2.0]).size([58.0, 40.0]).repeat([24.0, 18.0]).filter(Filter::Linear);
    canvas.draw(&arrow, [14.0, 46.0]).size([100.0, 28.0]).repeat([17.0, 17.0]).rotation(0.2);
});

snapshot!(nine_slices, |canvas| {
    let texel = |x: u32, y: u32| [ORANGE, CYAN, WHITE, BLUE][(x.min(y).min(8 - x.max(y)) + x % 2) as usize % 4];
    let slice = NineSlice::new(Image::from_fn(9, 9, texel).unwrap().into(), [3; 4]).unwrap().scaled(2.0);
    canvas.nine_slice(&slice, [4.0, 4.0, 54.0, 86.0]);
    canvas.nine_slice(&slice.repeated(), [66.0, 4.0, 56.0, 86.0]).tint(Color::hex(0xffe0e0));
});

snapshot!(shapes, |canvas| {
    canvas.rect([4.3, 4.0, 24.0, 24.0], ORANGE);
    canvas.rect([34.0, 4.0, 40.0, 24.0], CYAN).rounded(7.0);
    canvas.rect([82.0, 6.0, 40.0, 22.0], WHITE).rounded(5.0).stroke(2.0);
    canvas.circle([20.0, 50.0], 15.0, ORANGE.faded(0.6));
    canvas.circle([34.0, 50.0], 13.0, BLUE).additive();
    canvas.circle([70.0, 50.0], 14.0, CYAN).stroke(3.0);
    canvas.line([92.0, 38.0], [120.0, 62.0], 6.0, WHITE).rounded(3.0);
    canvas.line([4.0, 90.0], [124.0, 72.0], 0.5, WHITE);
    canvas.line([4.0, 72.0], [124.0, 90.0], 3.0, ORANGE);
});

snapshot!(shapes_aliased, |canvas| {
    canvas.set_smoothing(false);
    canvas.circle([24.2, 24.3], 18.0, ORANGE);
    canvas.line([56.1, 8.2], [120.0, 40.0], 3.0, WHITE);
    canvas.polygon(&[vec2(8.2, 90.1), vec2(30.3, 52.4), vec2(60.1, 84.2)], CYAN);
    canvas.with_transform(Transform::translation([94.1, 70.2]), |canvas| _ = canvas.path(&create_star(22.0), WHITE));
});

snapshot!(polygons, |canvas| {
    canvas.polygon(&[vec2(4.0, 40.0), vec2(24.0, 4.0), vec2(58.0, 33.0)], ORANGE);
    canvas.polygon(&[vec2(66.0, 4.0), vec2(122.0, 8.0), vec2(100.0, 20.0), vec2(104.0, 44.0)], CYAN.faded(0.6));
    for (x, rule) in [(32.0, FillRule::NonZero), (94.0, FillRule::EvenOdd)] {
        let translation = Transform::translation([x, 72.0]);
        canvas.with_transform(translation, |canvas| _ = canvas.path(&create_star(24.0), WHITE).rule(rule));
    }
});

snapshot!(strokes, |canvas| {
    let styles = [(Cap::Butt, Join::Miter), (Cap::Round, Join::Round), (Cap::Square, Join::Bevel)];
    for ((cap, join), x) in styles.into_iter().zip([8.0, 50.0, 92.0]) {
        let corner = Path::new().move_to([x, 36.0]).line_to([x + 14.0, 12.0]).line_to([x + 28.0, 36.0]);
        canvas.path(&corner, ORANGE.faded(0.7)).stroke(Stroke { cap, join, ..7.0.into() });
    }
    let curve = Path::new().move_to([6.0, 80.0]).cubic_to([40.0, 20.0], [80.0, 130.0], [122.0, 56.0]);
    canvas.path(&curve, CYAN).stroke(Stroke { dashes: vec![9.0, 7.0], ..Stroke::round(4.0) });
    canvas.path(&curve, WHITE).stroke(0.4);
});

snapshot!(gradients, |canvas| {
    let stops = create_gradient();
    canvas.rect([4.0, 4.0, 36.0, 40.0], &Gradient::down(&stops));
    canvas.rect([46.0, 4.0, 36.0, 40.0], &Gradient::across(&stops));
    canvas.rect([88.0, 4.0, 36.0, 40.0], &Gradient::between([92.0, 8.0], [120.0, 40.0], &stops));
    canvas.circle([24.0, 70.0], 20.0, &Gradient::down(&stops));
    canvas.polygon(&[vec2(48.0, 90.0), vec2(66.0, 50.0), vec2(84.0, 90.0)], &Gradient::across(&stops));
    let curve = Path::new().move_to([92.0, 86.0]).quadratic_to([106.0, 24.0], [120.0, 86.0]);
    canvas.path(&curve, &Gradient::down(&stops)).stroke(6.0);
});

snapshot!(meshes, |canvas| {
    let crest = Path::new().move_to([0.0, 60.0]).cubic_to([20.0, 30.0], [40.0, 90.0], [64.0, 60.0]);
    let ridge = Mesh::builder().ridge(&crest, 200.0, &Gradient::down(&create_gradient())).build();
    for x in [-20.3, 43.7, 107.7] {
        canvas.mesh(&ridge, [x, 0.0]);
    }
    let star = create_star(18.0);
    let badge = Mesh::builder().fill(&star, ORANGE).stroke(&star, Stroke::round(2.0), WHITE).build();
    canvas.mesh(&badge, [26.0, 24.0]);
    canvas.mesh(&badge, [88.0, 26.0]).transform(Transform::rotation(0.4) * Transform::scaling([-1.6, 1.0])).tint(CYAN);
});

snapshot!(text, |canvas| {
    let font = Font::default();
    canvas.text(&font, "Office AV 12", [4.0, 2.0]).size(14.0);
    canvas.text(&font, "wraps and is centred", [64.0, 22.0]).size(11.0).wrap(70.0).align(Align::Center).color(CYAN);
    canvas.text(&font, "Żg", [4.0, 44.0]).size(42.0).color(ORANGE.faded(0.8));
    let rotation = Transform::translation([72.0, 72.0]) * Transform::rotation(-0.4);
    canvas.with_transform(rotation, |canvas| _ = canvas.text(&font, "tilt", [0.0, 0.0]).size(22.0));
});

snapshot!(clips_layers_and_cameras, |canvas| {
    let arrow = create_arrow();
    canvas.with_clip([8.0, 8.0, 50.0, 80.0], |canvas| {
        canvas.circle([40.0, 48.0], 36.0, ORANGE);
        canvas.with_clip([30.0, 0.0, 90.0, 40.0], |canvas| _ = canvas.circle([40.0, 30.0], 24.0, CYAN).layer(1));
        canvas.rect([0.0, 24.0, 128.0, 30.0], BLUE.faded(0.6));
    });
    canvas.with_camera(&Camera { position: vec2(-8.0, 6.0), zoom: 2.2, rotation: 0.3 }, |canvas| {
        canvas.rect([-2.0, -2.0, 16.0, 16.0], Color::hex(0x605080));
        canvas.draw(&arrow, [0.0, 0.0]);
    });
});

snapshot!(letterbox, Viewport::new(Resolution::Letterbox([40, 20]), SIZE, SIZE), |canvas| {
    canvas.circle([36.0, 2.0], 9.0, ORANGE);
    canvas.draw(&create_arrow(), [2.0, 4.0]);
    canvas.text(&Font::default(), "3.2x", [17.0, 11.0]).size(7.0);
});

// The manual shows the images below.

const WIDE: (u32, u32) = (384, 128);

snapshot!(targets, WIDE, |canvas| {
    let badge = Target::new(48, 48).unwrap();
    canvas.with_target(&badge, |canvas| {
        canvas.circle([24.0, 24.0], 22.0, ORANGE);
        canvas.with_blend_mode(BlendMode::Erase, |canvas| _ = canvas.circle([33.0, 17.0], 15.0, WHITE));
    });
    for index in 0..4u8 {
        let draw = canvas.draw(badge.texture(), [50.0 + 90.0 * f32::from(index), 64.0]).origin([24.0, 24.0]);
        draw.scale([1.0 + 0.3 * f32::from(index); 2]).rotation(0.7 * f32::from(index)).filter(Filter::Linear);
    }
});

snapshot!(blend_modes, WIDE, |canvas| {
    use BlendMode::{Add, Alpha, Erase, Multiply, Screen};
    let (font, target) = (Font::default(), Target::new(WIDE.0, WIDE.1).unwrap());
    canvas.with_target(&target, |canvas| {
        canvas.rect([0.0, 16.0, 384.0, 44.0], Color::hex(0x5080b0));
        for (mode, x) in [Alpha, Add, Multiply, Screen, Erase].into_iter().zip([40.0, 116.0, 192.0, 268.0, 344.0]) {
            canvas.rect([x - 38.0, 60.0, 76.0, 34.0], Color::hex(0x707070));
            canvas.with_blend_mode(mode, |canvas| _ = canvas.circle([x, 56.0], 30.0, ORANGE));
            canvas.text(&font, &format!("{mode:?}"), [x, 102.0]).size(14.0).align(Align::Center);
        }
    });
    canvas.draw(target.texture(), [0.0, 0.0]);
});

snapshot!(recoloring, WIDE, |canvas| {
    let arrow = create_arrow();
    let draw_arrow = |canvas: &mut Canvas, x: f32| _ = canvas.draw(&arrow, [x, 22.0]).scale([7.0, 7.0]);
    draw_arrow(canvas, 6.0);
    canvas.with_color_transform(ColorTransform::flash(WHITE, 0.7), |canvas| draw_arrow(canvas, 102.0));
    canvas.with_color_transform(ColorTransform::saturation(0.0), |canvas| draw_arrow(canvas, 198.0));
    let palette = Palette::new((0..6).map(|x| (Color::rgb(255, 40 * x, 30), Color::rgb(140 + 20 * x, 70, 255))));
    canvas.with_palette(&palette, |canvas| draw_arrow(canvas, 294.0));
});

snapshot!(dynamic_texture, WIDE, |canvas| {
    let screen = DynamicTexture::new(46, 14).unwrap();
    screen
        .update(Image::from_fn(46, 14, |x, y| Color::rgb(5 * x as u8, (16 * (x ^ y) % 200) as u8, 160)).unwrap().rgba())
        .unwrap();
    screen.update_region([20, 5, 6, 4], &[255; 96]).unwrap();
    canvas.draw(screen.texture(), [8.0, 8.0]).scale([8.0, 8.0]);
});

snapshot!(mipmaps, WIDE, |canvas| {
    let get_texel = |x: u32, y: u32| {
        if ((x.abs_diff(256).pow(2) + y.abs_diff(256).pow(2)) / 400).is_multiple_of(2) { WHITE } else { BLACK }
    };
    let rings = create_texture(512, 512, get_texel);
    canvas.draw(&rings, [70.0, 8.0]).size([112.0, 112.0]);
    canvas.draw(&rings, [202.0, 8.0]).size([112.0, 112.0]).filter(Filter::Linear);
});

snapshot!(textured_meshes, WIDE, |canvas| {
    let bricks = create_texture(16, 16, |x, y| {
        if y % 8 == 0 || (x + y / 8 * 8).is_multiple_of(16) { Color::hex(0x603830) } else { ORANGE }
    });
    let hill = Path::new().move_to([8.0, 120.0]).cubic_to([50.0, -40.0], [120.0, 20.0], [190.0, 120.0]);
    let corners = [[240.0, 20.0], [350.0, 8.0], [372.0, 118.0], [216.0, 104.0]];
    let uvs = Rect::new(0.0, 0.0, 1.0, 1.0).corners();
    let vertices = [0, 1, 2, 3].map(|index| MeshVertex { position: corners[index].into(), uv: uvs[index] });
    let mut builder = Mesh::builder();
    builder.fill_textured(&hill, &bricks, Transform::IDENTITY);
    builder.add_triangles(&create_arrow().with_filter(Filter::Linear), &vertices, &[[0, 1, 2], [0, 2, 3]]).unwrap();
    canvas.mesh(&builder.build(), [0.0, 0.0]);
});

fn draw_lit_room(canvas: &mut Canvas) {
    let floor =
        create_texture(16, 16, |x, y| if x == 0 || y == 0 { Color::hex(0xa09890) } else { Color::hex(0xe0d8d0) });
    let (crate_rect, rock) =
        (Rect::new(110.0, 30.0, 24.0, 24.0), [vec2(120.0, 104.0), vec2(140.0, 80.0), vec2(156.0, 108.0)]);
    let pillar = Rect::new(280.0, 58.0, 14.0, 14.0);
    canvas.draw(&floor, [0.0, 0.0]).size([384.0, 128.0]).repeat([16.0, 16.0]);
    [crate_rect, pillar].into_iter().for_each(|rect| _ = canvas.rect(rect, Color::hex(0xb07040)));
    canvas.polygon(&rock, Color::hex(0x8890a0));
    let lights =
        [Light::point([70.0, 66.0], 190.0, Color::hex(0xffc880)), Light::cone([366.0, 50.0], 260.0, CYAN, 2.95, 0.8)];
    Lighting::new(Color::hex(0x181c30)).draw(canvas, lights, &[&crate_rect, &rock, &pillar]);
    lights.iter().for_each(|light| _ = canvas.circle(light.position, 5.0, WHITE));
}

snapshot!(lighting, WIDE, draw_lit_room);

snapshot!(post_processing, WIDE, |canvas| {
    let effects = [
        PostEffect::Blur { radius: 5.0 },
        PostEffect::Bloom { threshold: 0.5, intensity: 1.5, radius: 16.0 },
        PostEffect::Vignette(BLACK),
        PostEffect::Grade(ColorTransform::saturation(0.0).then(ColorTransform::tint(Color::hex(0xffe0b0)))),
    ];
    for (effect, x) in effects.into_iter().zip([0.0, 96.0, 192.0, 288.0]) {
        canvas.with_clip([x, 0.0, 94.0, 128.0], |canvas| {
            PostProcess::new([effect]).draw(canvas, |canvas| {
                canvas.clear(Color::hex(0x384878));
                canvas.circle([x + 47.0, 36.0], 16.0, Color::hex(0xffe080));
                canvas.draw(&create_arrow(), [x + 23.0, 68.0]).scale([4.0, 4.0]);
            });
        });
    }
});

snapshot!(pixel_grid_split_screen, Viewport::new(Resolution::PixelGrid([96, 32]), WIDE, WIDE), |canvas| {
    for (x, position) in [(0.0, [0.25, 0.0]), (49.0, [-9.5, 4.25])] {
        canvas.with_view(
            &CameraView { camera: Camera::new(position), viewport: Rect::new(x, 0.0, 47.0, 32.0) },
            |canvas| {
                canvas.rect(canvas.visible(), Color::hex(0x384878));
                canvas.circle([-12.0, -2.0], 8.0, ORANGE);
                canvas.draw(&create_arrow(), [9.0, 1.0]).origin([6.0, 6.0]).scale([1.5, 1.5]).rotation(-0.5);
            },
        );
    }
});

snapshot!(rich_text, WIDE, |canvas| {
    let (font, style) = (Font::default(), TextStyle { wrap: Some(360.0), ..20.0.into() });
    let name = Span::text("<Ola>").font(&Font::bold()).color(ORANGE).size(28.0);
    let spans = [
        name,
        " found ".into(),
        Span::image(&create_arrow()),
        ". Press ".into(),
        Span::prompt("Space"),
        " to fire it.".into(),
    ];
    canvas.rich_text(&RichText::new(&font, style, spans), [12.0, 6.0]);
    canvas
        .text(&Font::bold(), "Outlined", [12.0, 76.0])
        .size(32.0)
        .outline(2.0, Color::hex(0xc03050))
        .shadow([3.0, 3.0], BLACK);
    // Each digit is three columns of five bits.
    let get_texel = |x: u32, y: u32| {
        let column = [[31, 17, 31, 0], [18, 31, 16, 0], [29, 21, 23, 0]].as_flattened()[x as usize];
        if column >> y & 1 == 1 { WHITE } else { Color::TRANSPARENT }
    };
    let digits = Font::from_grid(&create_texture(12, 5, get_texel), [4, 5], "012").unwrap();
    canvas.text(&digits, "2010 12", [204.0, 80.0]).size(30.0).color(CYAN).outline(3.0, BLACK);
});
