use crate::support::*;
use display::{Canvas, Color, Error, Filter, Mesh, Path, Rect, Shader, ShaderHistory, Transform};

const SHIFT: &str = "uniform vec2 shift;
uniform vec3 glow;
vec4 effect(vec4 tint, vec2 uv) {
    return image(uv + shift) * tint + vec4(glow, 0.0);
}";

#[test]
fn a_shader_reads_its_uniforms_and_only_its_own_region() {
    let (region, shader) = (create_texture(16, 16, encode_position).region(4, 8, 4, 1).unwrap(), Shader::new(SHIFT));
    let image = render_image((4, 3), |canvas| {
        canvas.with_shader(&shader, &[("shift", &[0.5, 0.0])], |canvas| drop(canvas.draw(&region, [0.0, 0.0])));
        canvas.with_shader(&shader, &[("glow", &[0.0, 0.0, 1.0])], |canvas| drop(canvas.draw(&region, [0.0, 1.0])));
        canvas.draw(&region, [0.0, 2.0]);
    });
    assert_pixels(&image, 0, |x, y| {
        [encode_position(7.min(6 + x), 8), Color { b: 255, ..encode_position(4 + x, 8) }, encode_position(4 + x, 8)]
            [y as usize]
    });
}

#[test]
fn uv_runs_over_a_plain_shape() {
    let shader = Shader::new("vec4 effect(vec4 tint, vec2 uv) { return image(uv) * tint * vec4(uv, 1.0, 1.0); }");
    let image = render_image((8, 4), |canvas| {
        canvas.with_shader(&shader, &[], |canvas| drop(canvas.rect([0.0, 0.0, 8.0, 4.0], WHITE)))
    });
    assert_pixels(&image, 1, |x, y| Color::rgb((x * 32 + 16) as u8, (y * 64 + 32) as u8, 255));
}

#[test]
fn a_compile_error_comes_back_with_its_line() {
    let (shader, mut window) = (Shader::new(&SHIFT.replace("* tint", "* tnit")), TestWindow::new());
    let error = window.0.renderer().compile(&shader).unwrap_err();
    assert!(matches!(&error, Error::Shader { line: Some(4), message } if message.contains("tnit")), "{error}");

    let mut canvas = Canvas::new((4, 4));
    canvas.with_shader(&shader, &[], |canvas| drop(canvas.rect([0.0, 0.0, 4.0, 4.0], WHITE)));
    assert!(matches!(window.0.capture(&canvas), Err(Error::Shader { line: Some(4), .. })));
    assert!(matches!(window.0.renderer().compile(&Shader::new("")), Err(Error::Shader { .. })));
    assert_pixels(&window.render((4, 4), |canvas| drop(canvas.rect([0.0, 0.0, 4.0, 4.0], RED))), 0, |_, _| RED);
}

#[test]
fn a_shader_saved_on_windows_compiles() {
    let source = format!("\u{feff}// zażółć\r\n{}", SHIFT.replace('\n', "\r\n"));
    TestWindow::new().0.renderer().compile(&Shader::new(&source)).unwrap();
}

#[test]
fn a_shader_may_use_any_name_and_reports_a_uniform_that_cannot_be_set() {
    let shader =
        Shader::new("const float REPEAT = 4.0; uniform int n; vec4 effect(vec4 a, vec2 b) { return a * REPEAT * n; }");
    let mut canvas = Canvas::new((4, 4));
    canvas.with_shader(&shader, &[("n", &[1.0])], |canvas| drop(canvas.rect([0.0, 0.0, 4.0, 4.0], WHITE)));
    let error = TestWindow::new().0.capture(&canvas).unwrap_err();
    assert_eq!(error.to_string(), "shader: the uniform n cannot be set: make it a float, vec2, vec3 or vec4");
}

#[test]
fn a_uniform_of_the_wrong_size_is_named() {
    let mut canvas = Canvas::new((4, 4));
    canvas
        .with_shader(&Shader::new(SHIFT), &[("glow", &[1.0])], |canvas| drop(canvas.rect([0.0, 0.0, 4.0, 4.0], WHITE)));
    let error = TestWindow::new().0.capture(&canvas).unwrap_err();
    assert_eq!(error.to_string(), "shader: the uniform glow takes 3 numbers, not 1");
}

/// Fills 4 x 1 pixels with `shader`, and returns the image or the error's message.
fn try_shader(
    window: &mut TestWindow,
    shader: &Shader,
    uniforms: &[(&'static str, &[f32])],
) -> Result<display::Image, String> {
    let mut canvas = Canvas::new((4, 1));
    canvas.with_shader(shader, uniforms, |canvas| _ = canvas.rect([0.0, 0.0, 4.0, 1.0], WHITE));
    window.0.capture(&canvas).map_err(|error| error.to_string())
}

#[test]
fn arrays_and_their_elements_can_be_set_and_an_undeclared_name_is_an_error() {
    let source = "uniform vec3 palette[4]; uniform float unused; // uniform float removed;
        vec4 effect(vec4 tint, vec2 uv) { return vec4(palette[int(gl_FragCoord.x)], 1.0); }";
    let (shader, mut window) = (Shader::new(source), TestWindow::new());
    let uniforms: [(_, &[f32]); 3] =
        [("palette", &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0]), ("palette[3]", &[0.0, 0.0, 1.0]), ("unused", &[1.0])];
    assert_pixels(&try_shader(&mut window, &shader, &uniforms).unwrap(), 0, |x, _| {
        [RED, GREEN, BLACK, BLUE][x as usize]
    });
    for (name, values, expected) in [
        ("pallete", &[0.0][..], "the source declares no uniform named pallete"),
        ("removed", &[0.0], "the source declares no uniform named removed"),
        ("palette[4]", &[0.0; 3], "the uniform palette has 4 elements, but palette[4] needs 5"),
        ("palette", &[0.0; 4], "the uniform palette takes a multiple of 3 numbers, not 4"),
    ] {
        assert_eq!(try_shader(&mut window, &shader, &[(name, values)]).unwrap_err(), format!("shader: {expected}"));
    }
}

#[test]
fn fragment_coordinates_are_the_same_in_a_window_and_a_screenshot() {
    let source = "vec4 effect(vec4 tint, vec2 uv) { return vec4(floor(gl_FragCoord.y) / 255.0, dFdy(gl_FragCoord.y), 0.0, 1.0); }";
    let (mut window, mut canvas) = (TestWindow::new(), Canvas::new((256, 256)));
    canvas.with_shader(&Shader::new(source), &[], |canvas| _ = canvas.rect([0.0, 0.0, 256.0, 256.0], WHITE));
    window.0.renderer().render(&canvas).unwrap();
    for image in [window.0.renderer().read_frame((256, 256)).unwrap(), window.0.capture(&canvas).unwrap()] {
        assert_pixels(&image, 0, |_, y| Color::rgb(255 - y as u8, 255, 0));
    }
}

#[test]
fn a_reloaded_shader_with_an_error_draws_its_last_working_version() {
    let (mut history, mut window) = (ShaderHistory::default(), TestWindow::new());
    for (result, expected, has_error) in
        [("vec4(1, 0, 0, 1)", RED, false), ("tnit", RED, true), ("(", RED, true), ("vec4(0, 0, 1, 1)", BLUE, false)]
    {
        let source = format!("vec4 effect(vec4 tint, vec2 uv) {{ return {result}; }}");
        let shader = history.reload(|| Ok::<_, ()>(Shader::new(&source))).unwrap();
        assert_pixels(&try_shader(&mut window, &shader, &[]).unwrap(), 0, |_, _| expected);
        assert_eq!(matches!(history.get_error(), Some(Error::Shader { line: Some(1), .. })), has_error);
    }
}

#[test]
fn a_shader_samples_extra_textures_with_their_own_regions_and_filters() {
    let shader = Shader::new(
        "vec4 effect(vec4 tint, vec2 uv) { return rl_texture(0, uv) + rl_texture(1, uv) + rl_texture(2, uv); }",
    );
    let region = create_texture(16, 16, encode_position).region(4, 8, 2, 1).unwrap();
    let ramp = create_texture(2, 1, |x, _| Color::rgb(200 * x as u8, 0, 0)).with_filter(Filter::Linear);
    let image = try_shader(&mut TestWindow::new(), &shader.with_textures([&region, &ramp]), &[]).unwrap();
    assert_pixels(&image, 1, |x, _| Color::rgb([4, 54, 155, 205][x as usize], 8, 128));
}

#[test]
fn a_shader_colors_meshes() {
    let shader = Shader::new("vec4 effect(vec4 tint, vec2 uv) { return (image(uv) * tint).bgra; }");
    let create_square = |x: f32| Path::polygon(Rect::new(x, -9.0, 4.0, 20.0).corners());
    let mut builder = Mesh::builder();
    builder.fill(&create_square(0.0), RED).fill_textured(
        &create_square(4.0),
        &create_texture(4, 1, encode_position),
        Transform::IDENTITY,
    );
    let mesh = builder.build();
    let image =
        render_image((8, 1), |canvas| canvas.with_shader(&shader, &[], |canvas| _ = canvas.mesh(&mesh, [0.0, 0.0])));
    assert_pixels(&image, 1, |x, _| if x < 4 { BLUE } else { Color::rgb(128, 0, x as u8 - 4) });
}
