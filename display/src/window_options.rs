use crate::{Backend, Resolution};

/// How often frames are presented.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pacing {
    /// Synchronised with the display. Where the driver cannot wait for it, the rate is capped at about the display's.
    #[default]
    Vsync,
    /// At most this many frames a second, without vsync.
    Cap(u32),
    /// As fast as they are drawn.
    Unlimited,
}

/// How to open a `Window`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WindowOptions {
    /// The title bar's text.
    pub title: String,
    /// The width and height, in window units.
    pub size: [u32; 2],
    /// How the game's coordinates fit the window.
    pub resolution: Resolution,
    /// How often frames are presented.
    pub pacing: Pacing,
    /// Whether it fills the screen.
    pub fullscreen: bool,
    /// Whether the user can resize it.
    pub resizable: bool,
    /// Whether it is never shown. Such a window needs no display.
    pub hidden: bool,
    /// The back end. With `None`, the environment variable `RIDGELINE_BACKEND` or else [`Backend::Auto`] applies.
    pub backend: Option<Backend>,
}

impl WindowOptions {
    /// A resizable window with vsync, at its native resolution.
    pub fn new(title: impl Into<String>, size: [u32; 2]) -> Self {
        let (title, resolution, pacing) = (title.into(), Resolution::Native, Pacing::Vsync);
        Self { title, size, resolution, pacing, fullscreen: false, resizable: true, hidden: false, backend: None }
    }
}
