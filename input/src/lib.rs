//! Keyboard, mouse and gamepad input as data: polling, actions, recording and replay.
//!
//! [`Event`]s go into an [`Input`], from SDL, a [`Script`] or a test. Each fixed tick takes those that have come, and
//! [`Actions`] turns controls into the game's own words. Nothing here opens a window or polls unless asked.
//!
//! ```
//! use input::{Actions, Bindings, Event, Input, Key, PadButton};
//!
//! #[derive(Clone, Copy, Debug, PartialEq)]
//! enum Action { Jump }
//!
//! let bindings = Bindings::new().bind(Action::Jump, [Key::Space]).bind(Action::Jump, [PadButton::A]);
//! let mut actions = Actions::new(bindings);
//! let mut input = Input::new();
//!
//! input.push(Event::KeyDown(Key::Space));
//! input.tick(input::ms(16));
//! actions.update(&input);
//! assert!(actions.pressed(Action::Jump));
//! ```

mod actions;
mod bindings;
mod change;
mod control;
mod error;
mod event;
mod key;
mod pad;
mod script;
#[cfg(feature = "sdl2")]
mod sdl;
mod state;
mod switch;
mod text;

pub use actions::Actions;
pub use bindings::Bindings;
pub use change::{Change, Modifiers, Press};
pub use common::{self, FixedStep, Rect, Transform, Vec2, ms, vec2};
pub use control::{Control, Device, MouseButton, PadAxis, PadButton, PadStyle};
pub use error::Error;
pub use event::{Composition, Event, MAX_PLAYERS, PadEvent};
pub use key::Key;
pub use pad::{Pad, Rumble};
pub use script::{Cue, Recorder, Script};
#[cfg(feature = "sdl2")]
pub use sdl::{SdlAdapter, poll_event};
pub use state::Input;
