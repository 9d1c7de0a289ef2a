use crate::support::*;
use display::{Color, ColorTransform, Filter, Font, Gradient, Mesh, Palette, Path, Shader, vec2};

#[test]
fn twenty_thousand_sprites_over_64_images_take_at_most_two_calls() {
    let get_translucent_texel =
        |index: u32, x| if index % 2 == 1 && x == 0 { Color::TRANSPARENT } else { encode_position(index, x) };
    let textures: Vec<_> =
        (0..64).map(|index| create_texture(16, 16, |x, _| get_translucent_texel(index, x))).collect();
    let mut window = TestWindow::new();
    let tinted: [fn(usize) -> bool; 5] =
        [|_| false, |_| true, |it| it % 3 == 0, |it| it / 2500 % 2 == 1, |it| it % 8 % 2 == 1];
    for (is_tinted, layers) in tinted.into_iter().flat_map(|rule| [(rule, 1), (rule, 8)]) {
        window.render((64, 64), |canvas| {
            for index in 0..20_000 {
                let draw = canvas.draw(&textures[index % 64], [(index % 600) as f32, (index / 600) as f32]);
                draw.tint(if is_tinted(index) { RED } else { WHITE }).layer(index as i32 % layers);
            }
        });
        assert!(window.0.get_stats().draw_calls <= 2, "{} calls", window.0.get_stats().draw_calls);
        assert_eq!(window.0.renderer().stats().quads, 20_000);
    }
}

#[test]
fn images_on_several_pages_share_a_call() {
    let mut window = TestWindow::new();
    // The first 64 take two shared pages, and each wide one a page of its own.
    for (width, height, count, calls) in [(300, 300, 64, 1), (1100, 2, 8, 1), (1100, 2, 9, 640 / 8)] {
        let textures: Vec<_> =
            (0..count).map(|index| create_texture(width, height, |x, _| encode_position(index, x))).collect();
        let image = window.render((640, 1), |canvas| {
            for x in 0..640 {
                canvas.draw(&textures[(x % count) as usize], [x as f32, 0.0]).source([200.0, 1.0, 1.0, 1.0]);
            }
        });
        assert_pixels(&image, 0, |x, _| encode_position(x % count, 200));
        assert_eq!(window.0.get_stats().draw_calls, calls);
    }
}

#[test]
fn sprites_shapes_and_text_share_one_call() {
    let (sheet, font, mut window) = (create_texture(4, 4, encode_position), Font::default(), TestWindow::new());
    let gradient = Gradient::across(&[(0.0, RED), (1.0, BLUE)]);
    window.render((64, 64), |canvas| {
        for _ in 0..10 {
            canvas.draw(&sheet, [0.0, 0.0]).rotation(1.0).additive();
            canvas.circle([9.0, 9.0], 4.0, &gradient);
            canvas.text(&font, "text", [0.0, 0.0]);
            canvas.polygon(&[vec2(0.0, 0.0), vec2(9.0, 0.0), vec2(0.0, 9.0)], GREEN);
            canvas.draw(&sheet, [0.0, 0.0]).repeat([2.0, 2.0]);
        }
    });
    assert_eq!(window.0.get_stats().draw_calls, 1);
}

#[test]
fn a_mesh_outside_the_view_costs_no_draw_call() {
    let mesh = Mesh::builder().fill(&Path::polygon([[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]]), WHITE).build();
    let mut window = TestWindow::new();
    window.render((64, 64), |canvas| {
        for at in [[100.0, 0.0], [0.0, -100.0], [5.0, 5.0]] {
            canvas.mesh(&mesh, at);
        }
    });
    assert_eq!(window.0.get_stats().draw_calls, 1);
}

#[test]
fn filters_color_transforms_and_palettes_share_a_call() {
    let (sheet, palette, mut window) =
        (create_texture(4, 4, encode_position), Palette::new([(RED, BLUE)]), TestWindow::new());
    window.render((64, 64), |canvas| {
        for index in 0..500u16 {
            canvas.draw(&sheet, [0.5, 0.0]).filter(Filter::Linear);
            let flash = ColorTransform::flash(WHITE, f32::from(index) / 500.0);
            canvas.with_color_transform(flash, |canvas| _ = canvas.draw(&sheet, [0.0, 0.0]));
            canvas.with_palette(&palette, |canvas| _ = canvas.draw(&sheet, [0.0, 0.0]));
        }
    });
    assert_eq!(window.0.get_stats().draw_calls, 1);
}

#[test]
fn shader_scopes_with_equal_uniforms_share_a_call() {
    let shader = Shader::new("uniform float gain; vec4 effect(vec4 tint, vec2 uv) { return tint * gain; }");
    let mut window = TestWindow::new();
    for (distinct_gain_count, expected_call_count) in [(1, 1), (2, 500)] {
        window.render((64, 64), |canvas| {
            for index in 0..500u16 {
                let gain = [f32::from(index % distinct_gain_count)];
                canvas.with_shader(&shader, &[("gain", &gain)], |canvas| _ = canvas.rect([0.0, 0.0, 4.0, 4.0], RED));
            }
        });
        assert_eq!(window.0.get_stats().draw_calls, expected_call_count);
    }
}
