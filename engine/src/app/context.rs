//! The state that scenes reach through a [`Tick`].

use super::{Tick, TouchButton, fade::Fade, scene_stack::Transition};
use crate::notices::Notices;
use display::{Resolution, Viewport, WindowOptions};
use input::Input;
use std::time::Duration;

/// What scenes have asked of the window. A platform applies it after each frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WindowRequests {
    /// Whether the window should be in fullscreen mode.
    pub is_fullscreen: bool,
    /// Whether the system's mouse cursor should show.
    pub is_cursor_visible: bool,
}

pub(super) struct Context<S> {
    pub shared: S,
    pub input: Input,
    #[cfg(feature = "audio")]
    pub audio: crate::Audio,
    pub notices: Notices,
    pub requests: Requests<S>,
}

/// What the methods of [`Tick`] write.
pub(super) struct Requests<S> {
    pub window: WindowRequests,
    pub resolution: Resolution,
    pub speed: f32,
    pub should_quit: bool,
    pub fade: Fade,
    pub transitions: Vec<Transition<S>>,
    pub touch_buttons: Vec<TouchButton>,
    /// The window's size until an event reports another.
    initial_window_size: [u32; 2],
}

impl<S> Context<S> {
    pub fn new(window: &WindowOptions, shared: S) -> Self {
        let requests = Requests {
            window: WindowRequests { is_fullscreen: window.fullscreen, is_cursor_visible: true },
            resolution: window.resolution,
            speed: 1.0,
            should_quit: false,
            fade: Fade::default(),
            transitions: Vec::new(),
            touch_buttons: Vec::new(),
            initial_window_size: window.size,
        };
        Self {
            shared,
            input: Input::new(),
            #[cfg(feature = "audio")]
            audio: crate::Audio::new(),
            notices: Notices::default(),
            requests,
        }
    }

    pub fn create_tick(&mut self, dt: Duration) -> Tick<'_, S> {
        Tick {
            dt,
            input: &mut self.input,
            shared: &mut self.shared,
            #[cfg(feature = "audio")]
            audio: &self.audio,
            notices: &mut self.notices,
            requests: &mut self.requests,
        }
    }
}

impl<S> Requests<S> {
    /// Returns the viewport that ticks see. It comes from `input` and not from the window, so a replay sees the same.
    pub fn get_tick_viewport(&self, input: &Input) -> Viewport {
        let size = input.window_size().unwrap_or(self.initial_window_size).into();
        Viewport::new(self.resolution, size, size)
    }
}
