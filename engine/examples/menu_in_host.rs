//! An ordinary SDL and GL program that owns its window, its context and its loop, and shows a menu at one side.
//!
//! A click beside the menu moves the host's ball. A click on the menu does not, since the menu says that it used it.

use engine::display::{Renderer, Viewport};
use engine::input::{Input, SdlAdapter, poll_event};
use engine::menu::{EditBox, Menu, Page};
use engine::{Canvas, Color, FixedStep, Font, MouseButton, Resolution, vec2};
use sdl2::{event::Event, video::GLProfile};
use std::{error::Error, time::Instant};

#[derive(Clone)]
enum Msg {
    Size(f32),
    Filled(bool),
    Name(String),
    Quit,
}

fn main() -> Result<(), Box<dyn Error>> {
    let sdl = sdl2::init()?;
    let video = sdl.video()?;
    video.gl_attr().set_context_profile(GLProfile::Core);
    video.gl_attr().set_context_version(3, 3);
    let window = video.window("A menu in a host", 960, 540).opengl().resizable().allow_highdpi().build()?;
    let _context = window.gl_create_context()?;
    let mut pump = sdl.event_pump()?;

    let (mut renderer, mut canvas) = (Renderer::for_sdl(&video)?, Canvas::new(window.drawable_size()));
    let (mut adapter, mut input) = (SdlAdapter::new(&sdl)?, Input::new());
    let page = Page::new("Ball")
        .slider("Size", 0.5, Msg::Size)
        .toggle("Filled", true, Msg::Filled)
        .item(EditBox::new("Name").limit(20).on_change(Msg::Name))
        .button("Quit", Msg::Quit)
        .anchor([0.0, 0.5]);
    let mut menu = Menu::new(page);

    let (mut ball, mut size, mut filled, mut name) = (vec2(700.0, 270.0), 0.5, true, String::new());
    let (mut step, mut last_frame, font) = (FixedStep::default(), Instant::now(), Font::bold());
    loop {
        while let Some(event) = poll_event(&mut pump) {
            if let Event::Quit { .. } = event {
                return Ok(());
            }
            adapter.handle(&event, &mut input);
        }
        // The pointer comes in window units, so the canvas uses those too.
        canvas.begin(Viewport::new(Resolution::Native, window.size(), window.drawable_size()));

        let now = Instant::now();
        for _ in 0..step.advance(now - std::mem::replace(&mut last_frame, now)) {
            let dt = step.tick();
            input.tick(dt);
            for message in menu.update_with(&mut input, dt, canvas.size()) {
                match message {
                    Msg::Size(value) => size = value,
                    Msg::Filled(on) => filled = on,
                    Msg::Name(text) => name = text,
                    Msg::Quit => return Ok(()),
                }
            }
            if !menu.used_input() && input.held(MouseButton::Left) {
                ball = input.pointer().unwrap_or(ball);
            }
        }
        adapter.apply_requests(&mut input);

        // A host with its own GL drawing does that here, and leaves the canvas uncleared.
        let radius = 20.0 + 120.0 * size;
        canvas.clear(Color::hex(0x2f5d62));
        canvas.circle(ball, radius, Color::hex(0xdfeeea).faded(if filled { 1.0 } else { 0.1 }));
        canvas.circle(ball, radius, Color::WHITE).stroke(4.0);
        canvas.text(&font, &name, ball + vec2(0.0, radius + 12.0)).size(24.0).anchor([0.5, 0.0]);
        menu.draw(&mut canvas);
        renderer.render(&canvas)?;
        window.gl_swap_window();
        std::thread::sleep(engine::ms(4));
    }
}
