//! Runs a Ridgeline scene in the host's own loop, on a version of `sdl2` that `engine` does not support.
//!
//! A host on `sdl3` or `winit` has the same three parts: convert events, call `run_frame`, and show the pixels.

use engine::display::{AlphaMode, ChannelOrder, CpuRenderer, PixelBuffer};
use engine::input::Event;
use engine::menu::{Menu, Page};
use engine::{App, Canvas, Color, Frame, Key, MouseButton, Scene, Tick, vec2};
use sdl2::event::{Event as SdlEvent, WindowEvent};
use sdl2::{mouse::MouseButton as SdlMouseButton, pixels::PixelFormatEnum};
use std::{error::Error, time::Instant};

#[derive(Clone)]
enum Message {
    SetSpeed(f32),
    Quit,
}

struct Orbit {
    menu: Menu<Message>,
    speed: f32,
    angle: f32,
}

impl Scene for Orbit {
    fn update(&mut self, tick: &mut Tick) -> engine::Result<()> {
        self.angle += 4.0 * self.speed * tick.seconds();
        for message in self.menu.update(tick) {
            match message {
                Message::SetSpeed(speed) => self.speed = speed,
                Message::Quit => tick.quit(),
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, _: &Frame) {
        canvas.clear(Color::hex(0x28406a));
        let offset = vec2(260.0 * self.angle.cos(), 140.0 * self.angle.sin());
        canvas.circle(canvas.size() / 2.0 + offset, 18.0, Color::hex(0xf5b84a));
        self.menu.draw(canvas);
    }
}

fn convert_event(event: SdlEvent) -> Option<Event> {
    Some(match event {
        SdlEvent::Quit { .. } => Event::CloseRequest,
        SdlEvent::KeyDown { scancode, repeat: true, .. } => Event::KeyRepeat(Key::from_scancode(scancode? as i32)?),
        SdlEvent::KeyDown { scancode, .. } => Event::KeyDown(Key::from_scancode(scancode? as i32)?),
        SdlEvent::KeyUp { scancode, .. } => Event::KeyUp(Key::from_scancode(scancode? as i32)?),
        SdlEvent::TextInput { text, .. } => Event::Text(text),
        SdlEvent::MouseMotion { x, y, .. } => Event::PointerMove(vec2(x as f32, y as f32)),
        SdlEvent::MouseButtonDown { mouse_btn: SdlMouseButton::Left, .. } => Event::MouseDown(MouseButton::Left),
        SdlEvent::MouseButtonUp { mouse_btn: SdlMouseButton::Left, .. } => Event::MouseUp(MouseButton::Left),
        SdlEvent::Window { win_event: WindowEvent::FocusGained, .. } => Event::Focus(true),
        SdlEvent::Window { win_event: WindowEvent::FocusLost, .. } => Event::Focus(false),
        _ => return None,
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let sdl = sdl2::init()?;
    let window = sdl.video()?.window("sdl2 0.35", 1280, 720).resizable().allow_highdpi().build()?;
    let mut host_canvas = window.into_canvas().present_vsync().build()?;
    let (texture_creator, mut event_pump) = (host_canvas.texture_creator(), sdl.event_pump()?);
    let create_texture =
        |(width, height)| texture_creator.create_texture_streaming(PixelFormatEnum::RGB888, width, height);
    let mut texture = create_texture(host_canvas.output_size()?)?;

    let page = Page::new("Orbit").slider("Speed", 0.5, Message::SetSpeed).button("Quit", Message::Quit);
    let scene = Orbit { menu: Menu::new(page), speed: 0.5, angle: 0.0 };
    let mut runner = App::new("Orbit", [640, 360]).create_runner((), scene)?;
    let (mut renderer, mut last_frame_start) = (CpuRenderer::new(), Instant::now());
    while !runner.has_quit() {
        let pixel_size = host_canvas.output_size()?;
        if (texture.query().width, texture.query().height) != pixel_size {
            texture = create_texture(pixel_size)?;
        }
        runner.set_window_size(host_canvas.window().size().into(), pixel_size.into());
        event_pump.poll_iter().filter_map(convert_event).for_each(|event| runner.push_event(event));

        let frame_start = Instant::now();
        let canvas = runner.run_frame(frame_start - std::mem::replace(&mut last_frame_start, frame_start))?;
        texture.with_lock(None, |bytes, stride| {
            renderer.render(canvas, PixelBuffer::new(bytes, pixel_size, stride, ChannelOrder::Bgra, AlphaMode::Opaque)?)
        })??;
        host_canvas.copy(&texture, None, None)?;
        host_canvas.present();
    }
    Ok(runner.finish()?)
}
