//! The two back ends that draw a display list.

mod cpu;
mod gl;
mod renderer;

pub use cpu::{AlphaMode, ChannelOrder, CpuRenderer, PixelBuffer};
pub use renderer::{Renderer, Stats};
#[cfg(feature = "sdl2")]
pub(crate) use {
    self::gl::GlRenderer,
    cpu::{DamageTracker, PixelRect},
};

use crate::{Error, Result};
use std::{fmt, str::FromStr};

/// Which back end draws. It parses from, and prints as, `auto`, `gl` and `cpu`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Backend {
    /// GL on a GPU, and the CPU where OpenGL 3.3 is missing or is a software rasteriser.
    #[default]
    Auto,
    /// OpenGL 3.3.
    Gl,
    /// The CPU rasteriser.
    Cpu,
}

impl Backend {
    /// Returns `choice`, or else the back end that the environment variable `RIDGELINE_BACKEND` names, or else `Auto`.
    ///
    /// # Errors
    /// If the variable is needed and holds no valid name.
    pub fn resolve(choice: Option<Self>) -> Result<Self> {
        match (choice, std::env::var_os("RIDGELINE_BACKEND").filter(|name| !name.is_empty())) {
            (None, Some(name)) => name.to_string_lossy().parse(),
            _ => Ok(choice.unwrap_or_default()),
        }
    }
}

impl FromStr for Backend {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let is_named = |backend: &Self| backend.to_string().eq_ignore_ascii_case(name.trim());
        [Self::Auto, Self::Gl, Self::Cpu].into_iter().find(is_named).ok_or_else(|| Error::BackendName(name.into()))
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Auto => "auto",
            Self::Gl => "gl",
            Self::Cpu => "cpu",
        })
    }
}
