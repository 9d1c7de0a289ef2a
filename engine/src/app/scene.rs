use super::{FrameStats, TouchButton, context::Requests, fade::Fade, scene_stack::Transition};
use crate::{Collider, Report, Result, notices::Notices};
use common::{Color, Vec2};
use display::{Canvas, Resolution};
use input::Input;
use std::{any::Any, time::Duration};

const COLLIDER_COLOR: Color = Color::hex(0xff4fa3);

/// One screen of a game: a title, a level, a pause page. `S` is the state that all of a game's scenes share.
///
/// Scenes form a stack. Only the top one is updated.
pub trait Scene<S: 'static = ()>: Any {
    /// Runs one fixed tick. For replays to be deterministic, it must depend only on `tick` and the game's own state:
    /// no clock, and no unseeded randomness.
    ///
    /// # Errors
    /// An error ends the run, which returns it.
    fn update(&mut self, tick: &mut Tick<S>) -> Result<()>;

    /// Draws the scene, in the game's coordinates unless it sets a camera. It may run more or less often than
    /// `update`, and in a headless run never.
    fn draw(&self, canvas: &mut Canvas, frame: &Frame<S>);

    /// Runs whenever the scene becomes the top one, new or uncovered, before it is next updated or drawn. No time
    /// passes, and `tick` still holds the presses that caused the transition, so do not act on them.
    ///
    /// # Errors
    /// An error ends the run, which returns it.
    fn enter(&mut self, _tick: &mut Tick<S>) -> Result<()> {
        Ok(())
    }

    /// Runs once, when the scene is removed from the stack or the run ends, also by a signal or another scene's error.
    /// Scenes exit from the top down. Transitions that it requests are ignored.
    ///
    /// # Errors
    /// An error ends the run, which returns it. The other scenes still exit.
    fn exit(&mut self, _tick: &mut Tick<S>) -> Result<()> {
        Ok(())
    }

    /// Runs after the update of a tick in which the player closes the window. Scenes are asked from the top down, and
    /// the run ends unless one declines, for example to push a "Save before quitting?" dialog.
    ///
    /// SIGINT, SIGTERM, [`Tick::quit`] and the end of a headless script do not ask.
    ///
    /// # Errors
    /// An error ends the run, which returns it.
    fn handle_close_request(&mut self, _tick: &mut Tick<S>) -> Result<CloseResponse> {
        Ok(CloseResponse::Accept)
    }

    /// Whether the scene below is drawn behind this one, as a level is behind its pause page.
    fn is_overlay(&self) -> bool {
        false
    }

    /// Reports the scene's state and items to tests and [`RunOptions::state`](crate::RunOptions::state).
    fn report(&self, _shared: &S, _report: &mut Report) {}
}

/// The result of [`Scene::handle_close_request`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloseResponse {
    /// The scene below is asked next. If every scene accepts, the run ends.
    Accept,
    /// The run continues.
    Decline,
}

/// What a scene gets in each update: time, input and shared state, and methods that queue requests.
pub struct Tick<'a, S = ()> {
    /// The duration of this tick.
    pub dt: Duration,
    /// The keyboard, mouse and gamepads, with the pointer in the game's coordinates. It also takes requests for text
    /// input, the clipboard and rumble.
    pub input: &'a mut Input,
    /// The state given to [`App::run_with`](crate::App::run_with).
    pub shared: &'a mut S,
    /// Sound effects and music. With no device, and in a headless run, they are silent.
    #[cfg(feature = "audio")]
    pub audio: &'a crate::Audio,
    /// Messages for the player, such as a save error. They are drawn over every scene.
    pub notices: &'a mut Notices,
    pub(super) requests: &'a mut Requests<S>,
}

impl<S: 'static> Tick<'_, S> {
    /// Returns the duration of this tick in seconds.
    #[doc(alias = "get_delta_seconds")]
    pub fn seconds(&self) -> f32 {
        self.dt.as_secs_f32()
    }

    /// Returns the width and height of the view, in the game's coordinates.
    #[doc(alias = "get_view_size")]
    pub fn size(&self) -> Vec2 {
        self.requests.get_tick_viewport(self.input).size()
    }

    /// Pushes `scene`, which suspends this one until it is popped.
    pub fn push(&mut self, scene: impl Scene<S>) {
        self.requests.transitions.push(Transition::Push(Box::new(scene)));
    }

    /// Removes the top scene. Several requests in one tick are applied in order; popping the last scene quits.
    pub fn pop(&mut self) {
        self.requests.transitions.push(Transition::Pop);
    }

    /// Replaces the top scene with `scene`.
    pub fn replace(&mut self, scene: impl Scene<S>) {
        self.requests.transitions.push(Transition::Replace(Box::new(scene)));
    }

    /// Replaces the whole stack with `scene`.
    pub fn reset(&mut self, scene: impl Scene<S>) {
        self.requests.transitions.push(Transition::Reset(Box::new(scene)));
    }

    /// Covers the view with `color`, which fades out over `duration`. Call it in [`Scene::enter`].
    pub fn fade_in(&mut self, color: Color, duration: Duration) {
        self.requests.fade = Fade { color, duration, remaining: duration };
    }

    /// Ends the run after this tick.
    pub fn quit(&mut self) {
        self.requests.should_quit = true;
    }

    /// Whether the game last requested fullscreen mode.
    pub fn is_fullscreen(&self) -> bool {
        self.requests.window.is_fullscreen
    }

    /// Enters or leaves fullscreen mode.
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.requests.window.is_fullscreen = is_fullscreen;
    }

    /// Changes how the game's coordinates fit the window.
    pub fn set_resolution(&mut self, resolution: Resolution) {
        self.requests.resolution = resolution;
    }

    /// Shows or hides the system's mouse cursor, for a game that draws its own.
    pub fn show_system_cursor(&mut self, is_visible: bool) {
        self.requests.window.is_cursor_visible = is_visible;
    }

    /// Multiplies the tick rate by `speed`, from 0.05 to 4. `dt` does not change, so the physics is the same.
    #[doc(alias = "set_time_scale")]
    pub fn set_speed(&mut self, speed: f32) {
        if !speed.is_nan() {
            self.requests.speed = speed.clamp(0.05, 4.0);
        }
    }

    /// Adds an on-screen button until the next tick. It is drawn only while the player uses a touch screen.
    pub fn add_touch_button(&mut self, button: TouchButton) {
        self.requests.touch_buttons.push(button);
    }
}

/// What a scene gets for drawing.
#[non_exhaustive]
pub struct Frame<'a, S = ()> {
    /// The fraction of a tick that has elapsed since the last one. Draw at `previous.lerp(&current, blend)` for smooth
    /// motion at any refresh rate. It is 1 for a suspended scene, and in screenshots.
    #[doc(alias = "alpha", alias = "interpolation")]
    pub blend: f32,
    /// The input of the last tick, for prompts and a cursor.
    pub input: &'a Input,
    /// The state given to [`App::run_with`](crate::App::run_with).
    pub shared: &'a S,
    /// The cost of recent frames. It differs between runs, which is why `update` cannot read it.
    pub stats: FrameStats,
    /// Whether the player last used a touch screen, so that prompts can name the [`TouchButton`]s.
    pub is_touch_active: bool,
    /// Whether the F3 overlay is visible.
    pub is_debug_overlay_visible: bool,
}

impl<S> Frame<'_, S> {
    /// Outlines `collider` in the canvas's current coordinates, if the F3 overlay is visible.
    pub fn draw_collider<'a>(&self, canvas: &mut Canvas, collider: impl Into<Collider<'a>>) {
        if self.is_debug_overlay_visible {
            let width = 2.0 / canvas.pixel_scale();
            canvas.path(&collider.into().create_outline(), COLLIDER_COLOR).stroke(width).layer(i32::MAX);
        }
    }
}
