//! A running game with its browser devices, and its frame.

use super::{gamepads::Gamepads, get_document, get_window, keyboard::Keyboard, pointer::Pointer, surface::Surface};
use crate::{App, Result, Runner};
use input::{Event, PadEvent};
use std::time::Duration;

pub(super) struct WebGame<S> {
    pub runner: Runner<S>,
    pub surface: Surface,
    pub keyboard: Keyboard,
    pub pointer: Pointer,
    gamepads: Gamepads,
    #[cfg(feature = "audio")]
    audio_output: super::audio::AudioOutput,
    /// In milliseconds. `None` before the first frame, and after the tab was hidden.
    last_timestamp: Option<f64>,
}

impl<S: 'static> WebGame<S> {
    pub fn new(app: &App, mut runner: Runner<S>) -> Result<Self> {
        runner.push_system_locale();
        get_document().set_title(&app.window.title);
        let surface = Surface::find()?;
        Ok(Self {
            runner,
            keyboard: Keyboard::new(&surface.element)?,
            surface,
            pointer: Pointer::default(),
            gamepads: Gamepads::default(),
            #[cfg(feature = "audio")]
            audio_output: Default::default(),
            last_timestamp: None,
        })
    }

    /// `timestamp` is that of `requestAnimationFrame`, in milliseconds.
    pub fn run_frame(&mut self, timestamp: f64) -> Result<()> {
        if get_document().hidden() {
            return Ok(());
        }
        let start = read_clock();
        let elapsed = convert_milliseconds(timestamp - self.last_timestamp.replace(timestamp).unwrap_or(timestamp));
        let mut is_button_pressed = false;
        self.gamepads.poll_events(|event| {
            is_button_pressed |= matches!(event, Event::Pad(_, PadEvent::Down(_)));
            self.runner.push_event(event);
        });
        if is_button_pressed {
            self.handle_gesture();
        }
        let [window_size, pixel_size] = self.surface.measure_sizes();
        self.runner.set_window_size(window_size, pixel_size);
        self.surface.present(self.runner.run_frame(elapsed)?)?;

        self.surface.apply_requests(self.runner.get_window_requests());
        self.keyboard.apply_requests(&mut self.runner);
        self.gamepads.apply_rumble(self.runner.get_input_mut());
        #[cfg(feature = "audio")]
        if let Err(exception) = self.audio_output.update(self.runner.get_audio(), elapsed) {
            log::info!("playing without sound: {}", super::describe_exception(&exception));
        }
        self.runner.record_frame_cost(convert_milliseconds(read_clock() - start), 0);
        profiling::finish_frame!();
        Ok(())
    }

    /// Does what a browser allows only after a key press, a click or a tap.
    pub fn handle_gesture(&mut self) {
        #[cfg(feature = "audio")]
        self.audio_output.unlock();
        self.surface.request_pending_fullscreen();
    }

    pub fn handle_visibility_change(&mut self) -> Result<()> {
        self.last_timestamp = None;
        let document = get_document();
        self.runner.push_event(Event::Focus(!document.hidden() && document.has_focus().unwrap_or(true)));
        // A hidden tab gets no frames and may be discarded without notice, so the game reacts now.
        if document.hidden() { self.runner.run_tick() } else { Ok(()) }
    }

    /// Returns whether the scenes accept. The game continues either way, since the navigation may still be cancelled.
    pub fn request_close(&mut self) -> Result<bool> {
        self.runner.push_event(Event::CloseRequest);
        self.runner.run_tick()?;
        Ok(self.runner.cancel_accepted_close() || self.runner.has_quit())
    }
}

fn read_clock() -> f64 {
    get_window().performance().map_or(0.0, |performance| performance.now())
}

fn convert_milliseconds(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}
