//! [`App`] and [`Runner`]: fixed ticks and drawing over a stack of scenes.
//!
//! Nothing here touches a device or a clock. The platforms and the harness differ only in where the runner's input
//! comes from and when it draws, so a recording plays the same in all of them.

mod context;
mod fade;
mod options;
mod runner;
#[cfg(feature = "save")]
mod saves;
mod scene;
mod scene_stack;
mod stats;
mod touch;

pub use context::WindowRequests;
pub use options::RunOptions;
pub use runner::Runner;
pub use scene::{CloseResponse, Frame, Scene, Tick};
pub use stats::FrameStats;
pub use touch::{TouchButton, TouchPhase};

use crate::{Result, Translations};
use display::{Pacing, Resolution, WindowOptions};
use input::{Control, Event, PadEvent};

/// A small game's window opens at the largest integer scale that fits in this size.
const DEFAULT_WINDOW_SIZE: [u32; 2] = [1280, 720];

/// Runs a game: opens the window, and runs fixed ticks and drawing over a stack of [`Scene`]s.
///
/// ```no_run
/// use engine::{App, Canvas, Frame, Result, Scene, Tick};
///
/// struct Blank;
///
/// impl Scene for Blank {
///     fn update(&mut self, tick: &mut Tick) -> Result<()> { Ok(()) }
///     fn draw(&self, canvas: &mut Canvas, frame: &Frame) {}
/// }
///
/// App::new("Blank", [640, 360]).run(Blank)?;
/// # Ok::<(), engine::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct App {
    pub(crate) window: WindowOptions,
    pub(crate) options: RunOptions,
    /// Shown when the player takes over from a replay.
    #[cfg_attr(not(sdl), allow(dead_code))]
    pub(crate) takeover_notice: Option<&'static str>,
    pub(crate) translations: Option<Translations>,
    tick_rate: u32,
    is_debug_overlay_enabled: bool,
}

impl App {
    /// A game whose own coordinates are `size` wide and high, letterboxed in a resizable window, at 60 ticks a second.
    /// The window opens at the largest integer multiple of `size` within 1280 x 720, and at least at `size`.
    pub fn new(title: impl Into<String>, size: [u32; 2]) -> Self {
        let [width, height] = size.map(|side| side.max(1));
        let scale = (DEFAULT_WINDOW_SIZE[0] / width).min(DEFAULT_WINDOW_SIZE[1] / height).max(1);
        let window = WindowOptions::new(title, [width * scale, height * scale]);
        Self {
            window: WindowOptions { resolution: Resolution::Letterbox(size), ..window },
            options: RunOptions::default(),
            takeover_notice: None,
            translations: None,
            tick_rate: 60,
            is_debug_overlay_enabled: cfg!(debug_assertions),
        }
    }

    /// Sets the window's initial size, which is also that of headless screenshots.
    pub fn window_size(mut self, size: [u32; 2]) -> Self {
        self.window.size = size;
        self
    }

    /// Sets how the game's coordinates fit the window.
    pub fn resolution(mut self, resolution: Resolution) -> Self {
        self.window.resolution = resolution;
        self
    }

    /// Sets whether the window opens in fullscreen mode.
    pub fn fullscreen(mut self, is_fullscreen: bool) -> Self {
        self.window.fullscreen = is_fullscreen;
        self
    }

    /// Sets how often frames are presented, which never changes the game's speed. A browser ignores it.
    pub fn pacing(mut self, pacing: Pacing) -> Self {
        self.window.pacing = pacing;
        self
    }

    /// Sets the number of ticks in a second.
    pub fn tick_rate(mut self, rate: u32) -> Self {
        self.tick_rate = rate;
        self
    }

    /// Sets whether F3 toggles the overlay of frame times, draw counts and colliders. By default it does only in debug
    /// builds.
    pub fn enable_debug_overlay(mut self, is_enabled: bool) -> Self {
        self.is_debug_overlay_enabled = is_enabled;
        self
    }

    /// Reloads `translations` when their files change, and gives them the system's locale. That arrives as an
    /// [`Event::Locale`] in the first tick of live input, so a headless run or a replay sees only its script's.
    pub fn translations(mut self, translations: &Translations) -> Self {
        self.translations = Some(translations.clone());
        self
    }

    /// Sets whether the run is headless, and what it replays, records and reports. A game with saves calls
    /// `open_saves` instead.
    pub fn options(mut self, options: RunOptions) -> Self {
        self.options = options;
        self
    }

    /// Starts the game for a loop of your own. Of the [`RunOptions`], only `backend` and `debug_overlay` apply.
    ///
    /// # Errors
    /// If `scene` fails to enter.
    pub fn create_runner<S: 'static>(&self, shared: S, scene: impl Scene<S>) -> Result<Runner<S>> {
        Runner::start(self, shared, Box::new(scene))
    }
}

/// Returns the event that presses or releases `control`. A gamepad button is that of `player`.
pub(crate) fn create_control_event(control: Control, player: u8, is_down: bool) -> Event {
    match (control, is_down) {
        (Control::Key(key), true) => Event::KeyDown(key),
        (Control::Key(key), false) => Event::KeyUp(key),
        (Control::Mouse(button), true) => Event::MouseDown(button),
        (Control::Mouse(button), false) => Event::MouseUp(button),
        (Control::Pad(button), true) => Event::Pad(player, PadEvent::Down(button)),
        (Control::Pad(button), false) => Event::Pad(player, PadEvent::Up(button)),
    }
}
