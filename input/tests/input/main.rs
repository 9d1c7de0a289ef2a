//! `input` through its public API.

mod actions;
mod bindings;
mod polling;
mod properties;
mod scripts;
#[cfg(feature = "sdl2")]
mod sdl;

use input::{Bindings, Event, Input, Key, PadButton, PadEvent, ms};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Left,
    Right,
    Up,
    Down,
    Jump,
}

fn bindings() -> Bindings<Action> {
    Bindings::new()
        .bind(Action::Left, [Key::A])
        .bind(Action::Left, [PadButton::LeftStickLeft])
        .bind(Action::Right, [Key::D])
        .bind(Action::Right, [PadButton::LeftStickRight])
        .bind(Action::Up, [Key::W])
        .bind(Action::Up, [PadButton::LeftStickUp])
        .bind(Action::Down, [Key::S])
        .bind(Action::Down, [PadButton::LeftStickDown])
        .bind(Action::Jump, [Key::Space, Key::Z])
        .bind(Action::Jump, [PadButton::A])
}

/// One tick of 10 ms that takes these events.
fn tick(input: &mut Input, events: impl IntoIterator<Item = Event>) {
    events.into_iter().for_each(|event| input.push(event));
    input.tick(ms(10));
}

fn pad(event: PadEvent) -> Event {
    Event::Pad(1, event)
}
