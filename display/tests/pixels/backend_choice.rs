use crate::support::*;
use display::{Backend, Canvas, Error, Screenshotter, Shader, Target, Window, WindowOptions};

/// Returns a canvas that swaps the red and blue of `target` with GLSL.
fn create_shader_canvas(target: &Target) -> Canvas {
    let shader = Shader::new("vec4 effect(vec4 tint, vec2 uv) { return image(uv).bgra; }");
    let mut canvas = Canvas::new((1, 1));
    canvas.with_shader(&shader, &[], |canvas| _ = canvas.draw(target.texture(), [0.0, 0.0]));
    canvas
}

fn create_target_canvas(target: &Target) -> Canvas {
    let mut canvas = Canvas::new((1, 1));
    canvas.with_target(target, |canvas| canvas.clear(RED));
    canvas
}

#[test]
fn an_automatic_window_uses_gl_on_a_gpu_or_once_a_frame_holds_glsl() {
    let options = WindowOptions { hidden: true, backend: Some(Backend::Auto), ..WindowOptions::new("", [1, 1]) };
    let (mut window, target) = (Window::open(&options).unwrap(), Target::new(1, 1).unwrap());
    window.present(&create_target_canvas(&target)).unwrap();
    let first_backend = window.get_backend();
    window.present(&create_shader_canvas(&target)).unwrap();
    assert_eq!(window.get_backend(), Backend::Gl);
    assert_eq!(window.capture(&create_shader_canvas(&target)).unwrap().pixel(0, 0), BLUE);
    assert_eq!(first_backend == Backend::Cpu, window.renderer().driver().contains("llvmpipe"));
}

#[test]
fn a_screenshot_starts_gl_for_glsl_unless_the_cpu_was_requested() {
    let (mut automatic, target) = (Screenshotter::new(Some(Backend::Auto)).unwrap(), Target::new(1, 1).unwrap());
    automatic.capture(&create_target_canvas(&target)).unwrap();
    let canvas = create_shader_canvas(&target);
    assert_eq!(automatic.capture(&canvas).unwrap().pixel(0, 0), BLUE);
    assert!(matches!(Screenshotter::new(Some(Backend::Cpu)).unwrap().capture(&canvas), Err(Error::ShaderNeedsGl)));
    assert!(matches!(TestWindow::new().0.present(&canvas), Err(Error::ShaderNeedsGl)));
}

#[test]
fn backend_names_parse_in_any_case() {
    assert_eq!(
        [" CPU", "gl", "Auto"].map(|name| name.parse::<Backend>().unwrap()),
        [Backend::Cpu, Backend::Gl, Backend::Auto]
    );
    assert!(
        "vulkan"
            .parse::<Backend>()
            .unwrap_err()
            .to_string()
            .starts_with("the back end \"vulkan\" is not auto, gl or cpu")
    );
}
