//! A plain `sdl2` program that keeps its own window and event pump, and forwards the events to `input`.
//!
//! Move the square with the arrows, WASD or a gamepad, dash with Space or A, and click to place it. F1 binds the dash
//! to whatever is pressed next. It runs until the window is closed.

use std::error::Error;
use std::time::Instant;

use input::{Actions, Bindings, FixedStep, Input, Key, MouseButton, PadButton, Rumble, SdlAdapter, ms, vec2};
use sdl2::event::Event;
use sdl2::pixels::Color;
use sdl2::rect::Rect;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Left,
    Right,
    Up,
    Down,
    Dash,
}

fn bindings() -> Bindings<Action> {
    Bindings::new()
        .bind(Action::Left, [Key::Left, Key::A])
        .bind(Action::Left, [PadButton::Left, PadButton::LeftStickLeft])
        .bind(Action::Right, [Key::Right, Key::D])
        .bind(Action::Right, [PadButton::Right, PadButton::LeftStickRight])
        .bind(Action::Up, [Key::Up, Key::W])
        .bind(Action::Up, [PadButton::Up, PadButton::LeftStickUp])
        .bind(Action::Down, [Key::Down, Key::S])
        .bind(Action::Down, [PadButton::Down, PadButton::LeftStickDown])
        .bind(Action::Dash, [Key::Space])
        .bind(Action::Dash, [PadButton::A])
}

fn main() -> Result<(), Box<dyn Error>> {
    let sdl = sdl2::init()?;
    let mut window = sdl.video()?.window("input in a host", 640, 360).position_centered().build()?;
    let mut pump = sdl.event_pump()?;

    let mut adapter = SdlAdapter::new(&sdl)?;
    let mut input = Input::new();
    let mut actions = Actions::new(bindings());
    let mut step = FixedStep::default();

    let mut square = vec2(320.0, 180.0);
    let mut capturing = false;
    let mut last_frame = Instant::now();
    loop {
        // `pump.poll_iter()` works too, but `sdl2` panics on a few events that this call survives.
        while let Some(event) = input::poll_event(&mut pump) {
            if let Event::Quit { .. } = event {
                return Ok(());
            }
            adapter.handle(&event, &mut input);
        }

        let now = Instant::now();
        for _ in 0..step.advance(now - std::mem::replace(&mut last_frame, now)) {
            let dt = step.tick();
            input.tick(dt);
            actions.update(&input);

            if capturing {
                if let Some(control) = input.first_press() {
                    actions.bindings.rebind(Action::Dash, control);
                    print!("{}", actions.bindings);
                    capturing = false;
                }
                continue;
            }
            capturing = input.pressed(Key::F1);

            let direction = actions.vector(Action::Left, Action::Right, Action::Up, Action::Down);
            square += direction * 240.0 * dt.as_secs_f32();
            if actions.pressed(Action::Dash) {
                square += direction * 60.0;
                input.rumble(1, Rumble::new(0.5, ms(120)));
            }
            if input.held(MouseButton::Left) {
                square = input.pointer().unwrap_or(square);
            }
            square = vec2(square.x.clamp(0.0, 640.0), square.y.clamp(0.0, 360.0));
        }
        adapter.apply_requests(&mut input);

        let dash = actions.bindings.prompt(Action::Dash, &input).unwrap_or_default();
        let title = if capturing { "Press the new dash".to_owned() } else { format!("{dash} dashes, F1 rebinds") };
        if window.title() != title {
            window.set_title(&title)?;
        }
        let mut surface = window.surface(&pump)?;
        surface.fill_rect(None, Color::RGB(24, 32, 56))?;
        surface.fill_rect(Rect::from_center((square.x as i32, square.y as i32), 32, 32), Color::RGB(255, 184, 96))?;
        surface.update_window()?;
        std::thread::sleep(ms(8));
    }
}
