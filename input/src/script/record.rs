use std::fmt;
use std::io::{self, Write};

use crate::{Composition, Event, Input, PadEvent};

/// Writes the input of each tick as a [`Script`](crate::Script) that replays it exactly.
///
/// Lines are written as they happen, so a crash loses only the wait since the last event.
#[derive(Debug)]
pub struct Recorder<W: Write> {
    out: W,
    /// Ticks since the last `wait` line.
    waited: u64,
}

impl<W: Write> Recorder<W> {
    /// A recorder that writes to `out`.
    pub fn new(out: W) -> Self {
        Self { out, waited: 0 }
    }

    /// Notes the current tick. Call it once after each [`Input::tick`].
    ///
    /// # Errors
    /// The writer failed.
    pub fn record(&mut self, input: &Input) -> io::Result<()> {
        if !input.events().is_empty() {
            self.write_wait()?;
            input.events().iter().try_for_each(|event| writeln!(self.out, "{event}"))?;
            self.out.flush()?;
        }
        self.waited += 1;
        Ok(())
    }

    /// Writes the last wait, and gives the writer back.
    ///
    /// # Errors
    /// The writer failed.
    pub fn finish(mut self) -> io::Result<W> {
        self.write_wait()?;
        self.out.flush()?;
        Ok(self.out)
    }

    fn write_wait(&mut self) -> io::Result<()> {
        match std::mem::take(&mut self.waited) {
            0 => Ok(()),
            ticks => writeln!(self.out, "wait {ticks}"),
        }
    }
}

/// The event's line in a script.
impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::KeyDown(key) => write!(f, "down {key}"),
            Self::KeyRepeat(key) => write!(f, "repeat {key}"),
            Self::KeyUp(key) => write!(f, "up {key}"),
            Self::Layout(key, letter) => write!(f, "layout {key} {:?}", letter.to_string()),
            Self::Text(text) => write!(f, "text {text:?}"),
            Self::Compose(Composition { text, cursor }) => write!(f, "compose {cursor} {text:?}"),
            Self::Clipboard(text) => write!(f, "clipboard {text:?}"),
            Self::Locale(tags) => write!(f, "locale {tags:?}"),
            Self::MouseDown(button) => write!(f, "mouse down {button}"),
            Self::MouseUp(button) => write!(f, "mouse up {button}"),
            Self::PointerMove(to) => write!(f, "move {} {}", to.x, to.y),
            Self::PointerRest(at) => write!(f, "rest {} {}", at.x, at.y),
            Self::PointerLeave => write!(f, "leave"),
            Self::Wheel(notches) => write!(f, "wheel {} {}", notches.x, notches.y),
            Self::Pad(player, PadEvent::Connect(style)) => write!(f, "pad {player} connect {style}"),
            Self::Pad(player, PadEvent::Disconnect) => write!(f, "pad {player} disconnect"),
            Self::Pad(player, PadEvent::Down(button)) => write!(f, "pad {player} down {button}"),
            Self::Pad(player, PadEvent::Up(button)) => write!(f, "pad {player} up {button}"),
            Self::Pad(player, PadEvent::Axis(axis, value)) => write!(f, "pad {player} axis {axis} {value}"),
            Self::CloseRequest => write!(f, "close"),
            Self::Focus(true) => write!(f, "focus gained"),
            Self::Focus(false) => write!(f, "focus lost"),
            Self::WindowSize([width, height]) => write!(f, "window {width} {height}"),
        }
    }
}
