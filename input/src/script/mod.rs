//! Input as text that a person can write: one command a line.

mod parse;
mod quote;
mod record;

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

pub use record::Recorder;

use crate::text::read_lines;
use crate::{Error, Event, Input};

/// A recorded or hand-written run of input. Playing it uses it up.
///
/// ```
/// use input::{Cue, Input, Key, Script};
///
/// let mut script: Script = "down Right \n wait 30 \n tap Space".parse()?;
/// let (mut input, mut jumps) = (Input::new(), 0);
/// while let Some(cue) = script.advance(&mut input) {
///     if cue == Cue::Tick {
///         input.tick(common::ms(16));
///         jumps += i32::from(input.pressed(Key::Space));
///     }
/// }
/// assert_eq!(jumps, 1);
/// # Ok::<(), input::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    steps: VecDeque<Step>,
}

#[derive(Clone, Debug, PartialEq)]
enum Step {
    Event(Event),
    /// Never zero.
    Wait(u64),
    Shot(String),
}

/// What a script needs its player to do next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cue {
    /// Run one tick.
    Tick,
    /// Save a screenshot under this name, which has only letters, digits, `-`, `_` and inner dots.
    Shot(String),
}

impl Script {
    /// The most ticks that a script may last: 46 hours at 60 a second.
    pub const MAX_TICKS: u64 = 10_000_000;
    /// The largest file that [`load`](Self::load) reads: 64 MiB, or about six hours of a moving stick.
    pub const MAX_BYTES: u64 = 64 << 20;

    /// Reads a script from a UTF-8 file.
    ///
    /// # Errors
    /// The file cannot be read or is past a limit, or a line is wrong; the error names the file and the line.
    pub fn load(file: impl AsRef<Path>) -> Result<Self, Error> {
        let file = file.as_ref();
        let text = read_limited(file).map_err(|cause| Error::Io { file: file.into(), cause })?;
        text.parse().map_err(|error| match error {
            Error::Line { line, cause, .. } => Error::Line { file: Some(file.into()), line, cause },
            other => other,
        })
    }

    /// Queues the events that come before the next tick or screenshot, and says which it is. `None` at the end.
    pub fn advance(&mut self, input: &mut Input) -> Option<Cue> {
        loop {
            match self.steps.pop_front()? {
                Step::Event(event) => input.push(event),
                Step::Shot(name) => return Some(Cue::Shot(name)),
                Step::Wait(ticks) => {
                    if ticks > 1 {
                        self.steps.push_front(Step::Wait(ticks - 1));
                    }
                    return Some(Cue::Tick);
                }
            }
        }
    }
}

/// Fails with [`Error::Line`].
impl FromStr for Script {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut builder = parse::Builder::default();
        read_lines(text, |line| builder.read(line))?;
        Ok(Self { steps: builder.finish() })
    }
}

fn read_limited(file: &Path) -> io::Result<String> {
    let mut source = File::open(file)?.take(Script::MAX_BYTES + 1);
    let text = io::read_to_string(&mut source);
    match source.limit() {
        0 => Err(io::Error::other(format!("a script may be at most {} MiB", Script::MAX_BYTES >> 20))),
        _ => text,
    }
}
