//! A platform for tests, which step it themselves.

use super::{
    image_diff::{Mismatch, compare_images},
    screenshot::{Screenshotter, create_screenshotter, save_image},
};
use crate::{App, ReportedItem, Runner, Scene, app::create_control_event};
use common::Vec2;
use display::{Canvas, Image};
use input::{Control, Event, Input, Key, MouseButton};
use std::{fmt::Display, path::Path};

/// A game for a test to step, with no window. Get one from [`App::harness`].
///
/// Each call that gives input also runs the ticks that the game needs to see it. When the game quits, its scenes exit.
///
/// # Panics
/// Any call panics, with the cause, if a scene returns an error or the call cannot be completed.
pub struct Harness<S = ()> {
    runner: Runner<S>,
    screenshotter: Screenshotter,
}

impl App {
    /// Starts the game for a test to step, with no window. The options apply as in
    /// [`create_runner`](Self::create_runner).
    ///
    /// # Panics
    /// If `scene` fails to enter.
    #[track_caller]
    #[doc(alias = "create_harness")]
    pub fn harness(self, scene: impl Scene) -> Harness {
        self.harness_with((), scene)
    }

    /// As [`harness`](Self::harness), with shared state.
    ///
    /// # Panics
    /// If `scene` fails to enter.
    #[track_caller]
    pub fn harness_with<S: 'static>(self, shared: S, scene: impl Scene<S>) -> Harness<S> {
        let screenshotter = unwrap_or_panic(create_screenshotter(self.options.backend));
        Harness { runner: unwrap_or_panic(self.create_runner(shared, scene)), screenshotter }
    }
}

impl<S: 'static> Harness<S> {
    /// Runs `tick_count` ticks, or fewer if the game quits.
    #[track_caller]
    pub fn step(&mut self, tick_count: u64) -> &mut Self {
        for _ in 0..tick_count {
            if self.has_quit() {
                break;
            }
            unwrap_or_panic(self.runner.run_tick());
        }
        if self.has_quit() {
            unwrap_or_panic(self.runner.exit_scenes());
        }
        self
    }

    /// Runs ticks until `condition` holds, and panics if that takes more than `max_tick_count`.
    #[track_caller]
    pub fn step_until(&mut self, max_tick_count: u64, mut condition: impl FnMut(&Self) -> bool) -> &mut Self {
        for _ in 0..max_tick_count {
            if condition(self) {
                return self;
            }
            self.step(1);
        }
        assert!(condition(self), "still waiting after {max_tick_count} ticks, in the state {}", self.state());
        self
    }

    /// Runs one tick with any event.
    #[track_caller]
    #[doc(alias = "send_event")]
    pub fn send(&mut self, event: Event) -> &mut Self {
        self.input().push(event);
        self.step(1)
    }

    /// Holds a key, a mouse button or a button of the first gamepad, and runs one tick.
    #[track_caller]
    #[doc(alias = "press_control")]
    pub fn down(&mut self, control: impl Into<Control>) -> &mut Self {
        self.send(create_control_event(control.into(), 1, true))
    }

    /// Releases `control`, in one tick.
    #[track_caller]
    #[doc(alias = "release_control")]
    pub fn up(&mut self, control: impl Into<Control>) -> &mut Self {
        self.send(create_control_event(control.into(), 1, false))
    }

    /// Presses and releases `control`, in two ticks.
    #[track_caller]
    pub fn tap(&mut self, control: impl Into<Control>) -> &mut Self {
        let control = control.into();
        self.down(control).up(control)
    }

    /// Types text, in one tick.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.send(Event::Text(text.into()))
    }

    /// Moves the pointer, in one tick.
    #[track_caller]
    pub fn move_to(&mut self, point: impl Into<Vec2>) -> &mut Self {
        self.send(Event::PointerMove(point.into()))
    }

    /// Moves the pointer to a point and clicks, in three ticks.
    #[track_caller]
    pub fn click_at(&mut self, point: impl Into<Vec2>) -> &mut Self {
        self.move_to(point).tap(MouseButton::Left)
    }

    /// Clicks the centre of the item with this label, as a player would: a disabled one gets the click too.
    /// One that is scrolled out of view is first reached with Tab.
    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        if self.item(label).rect.is_empty() {
            self.tab_to(label);
        }
        self.click_at(self.item(label).rect.center())
    }

    /// Taps Tab until the item with this label has the focus.
    #[track_caller]
    pub fn tab_to(&mut self, label: &str) -> &mut Self {
        for _ in 0..self.items().len() {
            if !self.item(label).focused {
                self.tap(Key::Tab);
            }
        }
        assert!(self.item(label).focused, "Tab does not reach {label:?}");
        self
    }

    /// Plays the text of a script. Its `shot` lines do nothing.
    #[track_caller]
    #[doc(alias = "play_script")]
    pub fn play(&mut self, script: &str) -> &mut Self {
        unwrap_or_panic(self.runner.play_script(unwrap_or_panic(script.parse())));
        self.step(0)
    }

    /// The items that the top scene reports.
    #[doc(alias = "list_items")]
    pub fn items(&self) -> Vec<ReportedItem> {
        self.runner.create_report().items
    }

    /// The item with this label. Of several it is the last, which is drawn on top.
    #[track_caller]
    #[doc(alias = "find_item")]
    pub fn item(&self, label: &str) -> ReportedItem {
        let items = self.items();
        let Some(found) = items.iter().rfind(|item| item.label == label) else {
            let labels: Vec<_> = items.iter().map(|item| &item.label).collect();
            panic!("no item is labelled {label:?}; there are {labels:?}");
        };
        found.clone()
    }

    /// The label of the focused item.
    #[doc(alias = "get_focus")]
    pub fn focus(&self) -> Option<String> {
        self.runner.create_report().get_focus().map(Into::into)
    }

    /// The JSON that [`RunOptions::state`](crate::RunOptions::state) prints.
    #[doc(alias = "get_state")]
    pub fn state(&self) -> serde_json::Value {
        self.runner.get_state()
    }

    /// The highest scene of a type, if one is on the stack.
    #[doc(alias = "find_scene")]
    pub fn scene<T: Scene<S>>(&self) -> Option<&T> {
        self.runner.find_scene()
    }

    /// The shared state.
    #[doc(alias = "get_shared")]
    pub fn shared(&self) -> &S {
        self.runner.get_shared()
    }

    /// The shared state, to arrange a test.
    pub fn shared_mut(&mut self) -> &mut S {
        self.runner.get_shared_mut()
    }

    /// The input, to see what the game has asked of it: text, the clipboard, rumble.
    #[doc(alias = "get_input_mut")]
    pub fn input(&mut self) -> &mut Input {
        self.runner.get_input_mut()
    }

    /// The game's audio. Its state follows the ticks, and its mix advances only as far as you
    /// [`render`](crate::Audio::render) it.
    #[cfg(feature = "audio")]
    #[doc(alias = "get_audio")]
    pub fn audio(&self) -> &crate::Audio {
        self.runner.get_audio()
    }

    /// Whether the game has quit.
    pub fn has_quit(&self) -> bool {
        self.runner.has_quit()
    }

    /// Records the game's draws, at the window's size, for a renderer of your own.
    #[doc(alias = "record_canvas")]
    pub fn canvas(&mut self) -> &Canvas {
        self.runner.draw_last_tick()
    }

    /// Renders the game at the window's size, which [`Event::WindowSize`] changes. It uses the CPU back end, unless GL
    /// was requested or the frame holds GLSL.
    #[track_caller]
    #[doc(alias = "capture_screenshot")]
    pub fn screenshot(&mut self) -> Image {
        unwrap_or_panic(self.screenshotter.capture(self.runner.draw_last_tick()))
    }

    /// Panics unless the screenshot equals the PNG at `reference`, in every pixel.
    ///
    /// On a mismatch, or if there is no such file, it saves the screenshot beside it as `NAME.new.png`: review that,
    /// and rename it if it is correct. `NAME.diff.png` marks the differing pixels.
    #[track_caller]
    pub fn assert_screenshot(&mut self, reference: impl AsRef<Path>) -> &mut Self {
        self.assert_screenshot_within(reference, 0, 0)
    }

    /// As [`assert_screenshot`](Self::assert_screenshot), but up to `max_pixel_count` pixels may differ by more than
    /// `channel_tolerance` in a channel. Use it for GL, whose drivers round differently.
    #[track_caller]
    pub fn assert_screenshot_within(
        &mut self,
        reference: impl AsRef<Path>,
        channel_tolerance: u8,
        max_pixel_count: usize,
    ) -> &mut Self {
        let (reference, actual) = (reference.as_ref(), self.screenshot());
        let result = Image::load(reference)
            .map_err(|error| Mismatch { cause: error.to_string(), difference_image: None })
            .and_then(|expected| compare_images(&expected, &actual, channel_tolerance, max_pixel_count));
        let Err(Mismatch { cause, difference_image }) = result else { return self };
        let mut message = format!("the screenshot does not match {}: {cause}", reference.display());
        for (image, extension) in [(Some(actual), "new.png"), (difference_image, "diff.png")] {
            let (Some(image), path) = (image, reference.with_extension(extension)) else { continue };
            unwrap_or_panic(save_image(&image, &path));
            message += &format!("\nsaved {}", path.display());
        }
        panic!("{message}");
    }
}

#[track_caller]
fn unwrap_or_panic<T>(result: Result<T, impl Display>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
