//! Menus, worked through the harness as a player would work them.

mod buttons;
mod dialogue;
mod drawing;
mod edit_box;
mod focus;
mod gamepad;
mod host;
mod inventory;
mod large_text;
mod layout;
mod list_box;
mod notices;
mod pages;
mod pixel_art;
mod properties;
mod rebinding;
mod tabs;
mod tooltips;
mod translation;
mod values;

use engine::input::Event;
use engine::menu::{Feedback, Menu, Page};
use engine::{App, Bindings, Canvas, Color, Control, Frame, Harness, Key, PadButton, Report, Result, Scene, Tick};

#[derive(Clone, Debug, PartialEq)]
enum Msg {
    Fired(&'static str),
    On(bool),
    Value(f32),
    Index(usize),
    Selected(usize),
    Moved(usize, usize),
    Changed(String),
    Submitted(String),
    Control(Control),
    Bindings(Bindings<Action>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Jump,
    Dash,
}

fn bindings() -> Bindings<Action> {
    let keys = Bindings::new().bind(Action::Jump, [Key::Space]).bind(Action::Dash, [Key::X]);
    keys.bind(Action::Jump, [PadButton::A]).bind(Action::Dash, [PadButton::X])
}

/// The menu is the shared state, so that a test can reach it.
struct Rig {
    menu: Menu<Msg>,
    messages: Vec<Msg>,
    feedback: Vec<Feedback>,
}

type Game = Harness<Rig>;

const BACKGROUND: Color = Color::hex(0x406080);

struct Shown;

impl Scene<Rig> for Shown {
    fn update(&mut self, tick: &mut Tick<Rig>) -> Result<()> {
        let view = tick.size();
        let Rig { menu, messages, feedback } = tick.shared;
        messages.extend(menu.update_with(tick.input, tick.dt, view));
        feedback.extend(menu.feedback());
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame<Rig>) {
        canvas.clear(BACKGROUND);
        frame.shared.menu.draw(canvas);
    }

    fn report(&self, rig: &Rig, report: &mut Report) {
        rig.menu.report(report);
    }
}

fn start_in(size: [u32; 2], menu: Menu<Msg>) -> Game {
    App::new("", size).window_size(size).harness_with(Rig { menu, messages: Vec::new(), feedback: Vec::new() }, Shown)
}

fn start(page: Page<Msg>) -> Game {
    start_in([640, 360], Menu::new(page))
}

/// Adds buttons that send their labels.
fn with_buttons(page: Page<Msg>, labels: &[&'static str]) -> Page<Msg> {
    labels.iter().fold(page, |page, label| page.button(*label, Msg::Fired(label)))
}

fn buttons(labels: &[&'static str]) -> Page<Msg> {
    with_buttons(Page::new("Page"), labels)
}

fn numbered(count: usize) -> Page<Msg> {
    (0..count).fold(Page::new("Numbers"), |page, number| page.button(number.to_string(), Msg::Index(number)))
}

trait Playing {
    fn menu(&mut self) -> &mut Menu<Msg>;
    /// The messages since the last call.
    fn sent(&mut self) -> Vec<Msg>;
    /// The feedback since the last call.
    fn heard(&mut self) -> Vec<Feedback>;
    fn focused(&self) -> String;
    fn title(&self) -> &str;
    /// Holds all keys but the last, and taps that.
    fn chord(&mut self, keys: &[Key]) -> &mut Self;
    /// The focus after each tap.
    fn walk(&mut self, keys: &[Key]) -> Vec<String>;
    fn point_at(&mut self, label: &str) -> &mut Self;
    fn wheel(&mut self, notches: f32) -> &mut Self;
}

impl Playing for Game {
    fn menu(&mut self) -> &mut Menu<Msg> {
        &mut self.shared_mut().menu
    }

    fn sent(&mut self) -> Vec<Msg> {
        std::mem::take(&mut self.shared_mut().messages)
    }

    fn heard(&mut self) -> Vec<Feedback> {
        std::mem::take(&mut self.shared_mut().feedback)
    }

    fn focused(&self) -> String {
        self.focus().unwrap_or_default()
    }

    fn title(&self) -> &str {
        self.shared().menu.page().title()
    }

    fn chord(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().fold(&mut *self, |game, &key| game.down(key));
        keys.iter().rev().fold(self, |game, &key| game.up(key))
    }

    fn walk(&mut self, keys: &[Key]) -> Vec<String> {
        keys.iter().map(|&key| self.tap(key).focused()).collect()
    }

    fn point_at(&mut self, label: &str) -> &mut Self {
        self.move_to(self.item(label).rect.center())
    }

    fn wheel(&mut self, notches: f32) -> &mut Self {
        self.send(Event::Wheel([0.0, notches].into()))
    }
}
