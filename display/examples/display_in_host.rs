//! An ordinary SDL and GL program that owns its window, its context and its loop. It draws a triangle with its own
//! shader, and has `display` draw sprites, a gradient and text over it.
//!
//! It needs only `display`, `sdl2` and `gl`.
#![allow(unsafe_code)]

use display::{Canvas, Color, Filter, Font, Gradient, Image, Renderer, Resolution, Texture, Viewport, vec2};
use sdl2::{event::Event, video::GLProfile};
use std::{
    error::Error,
    time::{Duration, Instant},
};

fn main() -> Result<(), Box<dyn Error>> {
    let sdl = sdl2::init()?;
    let video = sdl.video()?;
    video.gl_attr().set_context_profile(GLProfile::Core);
    video.gl_attr().set_context_version(3, 3);
    let window = video.window("display in a host", 800, 600).opengl().resizable().allow_highdpi().build()?;
    let _context = window.gl_create_context()?;
    gl::load_with(|name| video.gl_get_proc_address(name).cast());
    // The host sets its state once, and never again: the renderer leaves it as it is.
    set_up_triangle();

    let mut renderer = Renderer::for_sdl(&video)?;
    let mut canvas = Canvas::new(window.drawable_size());
    let (font, gem) = (Font::default(), gem()?);
    let night = Color::hex(0x141a33);
    let shade = Gradient::down(&[(0.0, night.faded(0.0)), (0.6, night), (1.0, Color::hex(0x3b2a68))]);

    let (mut events, start) = (sdl.event_pump()?, Instant::now());
    while !events.poll_iter().any(|event| matches!(event, Event::Quit { .. })) {
        let (width, height) = window.drawable_size();
        // SAFETY: the context is current, and the triangle's program and vertex array are in use.
        unsafe {
            gl::Viewport(0, 0, width as i32, height as i32);
            gl::Clear(gl::COLOR_BUFFER_BIT);
            gl::DrawArrays(gl::TRIANGLES, 0, 3);
        }

        canvas.begin(Viewport::new(Resolution::Native, window.size(), (width, height)));
        let (size, seconds) = (canvas.size(), start.elapsed().as_secs_f32());
        canvas.rect([0.0, size.y - 200.0, size.x, 200.0], &shade);
        for number in 0..12u8 {
            let angle = seconds / 2.0 + f32::from(number) * std::f32::consts::TAU / 12.0;
            let at = size / 2.0 + vec2(angle.cos() * 260.0, angle.sin() * 170.0 - 30.0);
            let tint = Color::hex(0x6fe3ff).lerp(Color::hex(0xff8fd0), f32::from(number) / 11.0);
            canvas.draw(&gem, at).origin(gem.size() / 2.0).rotation(angle).tint(tint);
        }
        canvas
            .text(&font, "The host draws the triangle. Ridgeline draws the rest.", [size.x / 2.0, size.y - 45.0])
            .size(22.0)
            .anchor([0.5, 0.5]);
        renderer.render(&canvas)?;

        window.gl_swap_window();
        std::thread::sleep(Duration::from_millis(8));
    }
    Ok(())
}

/// A diamond with four facets. A real program would call `Texture::load`.
fn gem() -> display::Result<Texture> {
    let image = Image::from_fn(48, 48, |x, y| {
        let (x, y) = (x as f32 - 23.5, y as f32 - 23.5);
        let light = 255 - 40 * u8::from(x > 0.0) - 70 * u8::from(y > 0.0);
        Color::rgb(light, light, light).faded(23.0 - 1.4 * x.abs() - y.abs())
    })?;
    Ok(Texture::new(&image).with_filter(Filter::Linear))
}

fn set_up_triangle() {
    let vertex = c"#version 330 core
        const vec2 corners[3] = vec2[](vec2(-0.6, -0.6), vec2(0.6, -0.6), vec2(0.0, 0.75));
        void main() { gl_Position = vec4(corners[gl_VertexID], 0.0, 1.0); }";
    let fragment = c"#version 330 core
        out vec4 color;
        void main() { color = vec4(1.0, 0.6, 0.2, 1.0); }";
    // SAFETY: the context is current, its functions are loaded, and both sources end in a zero.
    unsafe {
        let program = gl::CreateProgram();
        for (kind, source) in [(gl::VERTEX_SHADER, vertex), (gl::FRAGMENT_SHADER, fragment)] {
            let shader = gl::CreateShader(kind);
            gl::ShaderSource(shader, 1, &source.as_ptr(), std::ptr::null());
            gl::CompileShader(shader);
            gl::AttachShader(program, shader);
        }
        gl::LinkProgram(program);
        gl::UseProgram(program);
        let mut vertex_array = 0;
        gl::GenVertexArrays(1, &mut vertex_array);
        gl::BindVertexArray(vertex_array);
        gl::ClearColor(0.16, 0.22, 0.33, 1.0);
    }
}
