//! From a script's lines to its steps.

use std::collections::VecDeque;
use std::str::FromStr;

use common::{Vec2, vec2};

use super::{Script, Step, quote};
use crate::error::excerpt;
use crate::event::MAX_WINDOW_SIDE;
use crate::text::{Fault, first_word, without_comment};
use crate::{Composition, Error, Event, MAX_PLAYERS, MouseButton, PadEvent, PadStyle};

const COMMANDS: &str = "use wait, down, up, tap, repeat, text, compose, clipboard, layout, move, rest, leave, click, mouse, wheel, pad, \
     focus, window, locale, close or shot";
const MAX_SHOT_NAME: usize = 60;

#[derive(Default)]
pub(super) struct Builder {
    steps: VecDeque<Step>,
    ticks: u64,
    /// The second half of a tap, which is due one tick after the first.
    release: Option<Event>,
}

/// What one line asks for.
enum Command {
    Event(Event),
    Tap(Event, Event),
    Wait(u64),
    Shot(String),
}

impl Builder {
    pub fn read(&mut self, line: &str) -> Result<(), Fault> {
        match command(line)? {
            Command::Wait(ticks) => self.wait(ticks),
            Command::Event(event) => self.event(event),
            Command::Tap(press, release) => {
                self.event(press);
                self.release = Some(release);
            }
            Command::Shot(name) => {
                self.settle();
                self.steps.push_back(Step::Shot(name));
            }
        }
        if self.ticks > Script::MAX_TICKS {
            return Err(format!("a script may last at most {} ticks", Script::MAX_TICKS).into());
        }
        Ok(())
    }

    pub fn finish(mut self) -> VecDeque<Step> {
        self.settle();
        self.steps
    }

    fn event(&mut self, event: Event) {
        if self.release.is_some() {
            self.settle();
        }
        self.steps.push_back(Step::Event(event));
    }

    fn wait(&mut self, ticks: u64) {
        if ticks == 0 {
            return;
        }
        match self.release.take() {
            Some(release) => {
                self.wait(1);
                self.event(release);
                self.wait(ticks - 1);
            }
            None => {
                self.ticks = self.ticks.saturating_add(ticks);
                self.steps.push_back(Step::Wait(ticks));
            }
        }
    }

    /// Runs the ticks that it takes for the game to have seen everything so far.
    fn settle(&mut self) {
        while let Some(Step::Event(_)) = self.steps.back() {
            self.wait(1);
        }
    }
}

fn command(line: &str) -> Result<Command, Fault> {
    let (word, raw) = first_word(line);
    let rest = without_comment(raw);
    let event = match word.to_ascii_lowercase().as_str() {
        "wait" => return Ok(Command::Wait(number(rest, "a whole number of ticks")?)),
        "shot" => return shot(rest),
        "pad" => return pad(rest),
        "tap" => return Ok(Command::Tap(Event::KeyDown(rest.parse()?), Event::KeyUp(rest.parse()?))),
        "click" => {
            let button = mouse_button(rest)?;
            return Ok(Command::Tap(Event::MouseDown(button), Event::MouseUp(button)));
        }
        "down" => Event::KeyDown(rest.parse()?),
        "up" => Event::KeyUp(rest.parse()?),
        "repeat" => Event::KeyRepeat(rest.parse()?),
        "text" if raw.is_empty() => return Err("text needs the words to type".into()),
        "text" => Event::Text(quote::text(raw)?),
        "clipboard" => Event::Clipboard(quote::text(raw)?),
        "locale" => Event::Locale(quote::text(raw)?),
        "compose" => {
            let (cursor, text) = first_word(raw);
            let cursor = number(cursor, "the place of the caret, then the text")?;
            Event::Compose(Composition { text: quote::text(text)?, cursor })
        }
        "layout" => {
            let usage = "write a key and one quoted character, such as layout W \"z\"";
            let (key, letter) = raw.split_at(raw.find('"').ok_or(usage)?);
            Event::Layout(key.trim().parse()?, quote::text(letter)?.parse().map_err(|_| usage)?)
        }
        "move" => Event::PointerMove(point(rest)?),
        "rest" => Event::PointerRest(point(rest)?),
        "wheel" => Event::Wheel(point(rest)?),
        "close" => nothing(rest, Event::CloseRequest)?,
        "leave" => nothing(rest, Event::PointerLeave)?,
        "mouse" => match verb(rest) {
            (verb, button) if verb == "down" => Event::MouseDown(mouse_button(button)?),
            (verb, button) if verb == "up" => Event::MouseUp(mouse_button(button)?),
            _ => return Err("write mouse down or mouse up, then the button".into()),
        },
        "focus" => match rest.to_ascii_lowercase().as_str() {
            "gained" => Event::Focus(true),
            "lost" => Event::Focus(false),
            _ => return Err("write focus lost or focus gained".into()),
        },
        "window" => {
            let wanted = format!("a width and a height from 1 to {MAX_WINDOW_SIDE}");
            let (width, height) = first_word(rest);
            valid(Event::WindowSize([number(width, &wanted)?, number(height, &wanted)?]), rest, &wanted)?
        }
        _ => return Err(Error::unknown("command", word, COMMANDS).into()),
    };
    Ok(Command::Event(event))
}

fn pad(text: &str) -> Result<Command, Fault> {
    let (player, rest) = match first_word(text) {
        (player, rest) if player.starts_with(|first: char| first.is_ascii_digit()) => (player, rest),
        _ => ("1", text),
    };
    let wanted = format!("a player from 1 to {MAX_PLAYERS}");
    let on_pad = |event| valid(Event::Pad(number(player, &wanted)?, event), player, &wanted);
    let (verb, rest) = verb(rest);
    let event = match verb.as_str() {
        "tap" => return Ok(Command::Tap(on_pad(PadEvent::Down(rest.parse()?))?, on_pad(PadEvent::Up(rest.parse()?))?)),
        "down" => PadEvent::Down(rest.parse()?),
        "up" => PadEvent::Up(rest.parse()?),
        "axis" => {
            let (axis, value) = first_word(rest);
            let within = value.parse().ok().filter(|value| (-1.0..=1.0).contains(value));
            PadEvent::Axis(axis.parse()?, within.ok_or_else(|| expected("a value from -1 to 1", value))?)
        }
        "connect" => PadEvent::Connect(if rest.is_empty() { PadStyle::Xbox } else { rest.parse()? }),
        "disconnect" => nothing(rest, PadEvent::Disconnect)?,
        _ => return Err(Error::unknown("pad command", &verb, "use tap, down, up, axis, connect or disconnect").into()),
    };
    Ok(Command::Event(on_pad(event)?))
}

/// A script may come from anyone, so its names can never lead out of a folder.
fn shot(name: &str) -> Result<Command, Fault> {
    let plain = name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)) && !name.starts_with('.');
    if !plain || !(1..=MAX_SHOT_NAME).contains(&name.chars().count()) {
        return Err(expected(&format!("a name of 1 to {MAX_SHOT_NAME} letters, digits, - and _, with no path"), name));
    }
    Ok(Command::Shot(name.to_owned()))
}

fn verb(text: &str) -> (String, &str) {
    let (verb, rest) = first_word(text);
    (verb.to_ascii_lowercase(), rest)
}

fn mouse_button(name: &str) -> Result<MouseButton, Error> {
    if name.is_empty() { Ok(MouseButton::Left) } else { name.parse() }
}

fn point(text: &str) -> Result<Vec2, Fault> {
    let finite = |text: &str| text.parse().ok().filter(|value: &f32| value.is_finite());
    let (x, y) = first_word(text);
    finite(x).zip(finite(y)).map(|(x, y)| vec2(x, y)).ok_or_else(|| expected("two numbers, X and Y", text))
}

fn number<T: FromStr>(text: &str, wanted: &str) -> Result<T, Fault> {
    text.parse().map_err(|_| expected(wanted, text))
}

fn valid(event: Event, text: &str, wanted: &str) -> Result<Event, Fault> {
    if event.is_valid() { Ok(event) } else { Err(expected(wanted, text)) }
}

fn nothing<T>(rest: &str, value: T) -> Result<T, Fault> {
    if rest.is_empty() { Ok(value) } else { Err(expected("the end of the line", rest)) }
}

fn expected(wanted: &str, found: &str) -> Fault {
    format!("expected {wanted}, found {:?}", excerpt(found)).into()
}
