use super::{
    App, CloseResponse, Frame, Scene, TouchPhase, WindowRequests,
    context::Context,
    scene_stack::SceneStack,
    stats::{FrameHistory, FrameSample},
    touch::TouchInput,
};
use crate::{Live, Report, Result, Translations, notices::Notices};
use common::{Color, FixedStep, Transform, Vec2};
use display::{Backend, Canvas, Font, Viewport};
use input::{Cue, Event, Input, Key, Script};
use std::{cell::LazyCell, mem, time::Duration};

/// Limits the elapsed time of a frame in which a scene entered, so that its loading time is not simulated afterwards.
const MAX_TRANSITION_FRAME_DURATION: Duration = common::ms(50);
const DEBUG_OVERLAY_KEY: Key = Key::F3;

/// Advances a game one frame at a time, from events and elapsed time. It never blocks, reads a clock or touches a
/// device, so any loop can drive it. Get one from [`App::create_runner`].
///
/// ```
/// use engine::{App, Canvas, Color, Frame, Key, Result, Scene, Tick, display::CpuRenderer, input::Event, ms};
///
/// struct Counter;
///
/// impl Scene<u32> for Counter {
///     fn update(&mut self, tick: &mut Tick<u32>) -> Result<()> {
///         *tick.shared += u32::from(tick.input.pressed(Key::Space));
///         Ok(())
///     }
///
///     fn draw(&self, canvas: &mut Canvas, _: &Frame<u32>) {
///         canvas.clear(Color::WHITE);
///     }
/// }
///
/// let mut runner = App::new("Counter", [160, 90]).create_runner(0, Counter)?;
/// runner.set_window_size([320, 180], [320, 180]);
/// runner.push_event(Event::KeyDown(Key::Space));
/// let image = CpuRenderer::new().capture(runner.run_frame(ms(16))?)?;
/// assert_eq!((image.width(), runner.finish()?), (320, 1));
/// # Ok::<(), engine::Error>(())
/// ```
pub struct Runner<S = ()> {
    scenes: SceneStack<S>,
    context: Context<S>,
    clock: FixedStep,
    canvas: Canvas,
    /// The output's size in window units and in pixels.
    output_sizes: [[u32; 2]; 2],
    /// The size in the last `Event::WindowSize` that `set_window_size` queued.
    queued_window_size: Option<[u32; 2]>,
    touch: TouchInput,
    history: FrameHistory,
    /// `None` if F3 is disabled.
    is_debug_overlay_visible: Option<bool>,
    /// For the debug overlay and the touch buttons.
    font: LazyCell<Font>,
    is_close_accepted: bool,
    /// With the watcher of their files.
    translations: Option<(Translations, Live<()>)>,
    /// For the state's JSON.
    pub(crate) backend: Backend,
}

impl<S: 'static> Runner<S> {
    pub(super) fn start(app: &App, shared: S, scene: Box<dyn Scene<S>>) -> Result<Self> {
        let is_gl_requested = Backend::resolve(app.options.backend)? == Backend::Gl;
        let is_overlay_enabled = app.is_debug_overlay_enabled || app.options.debug_overlay;
        let mut runner = Self {
            scenes: SceneStack::new(scene),
            context: Context::new(&app.window, shared),
            clock: FixedStep::new(app.tick_rate),
            canvas: Canvas::new((1, 1)),
            output_sizes: [app.window.size; 2],
            queued_window_size: None,
            touch: TouchInput::default(),
            history: FrameHistory::default(),
            is_debug_overlay_visible: is_overlay_enabled.then_some(app.options.debug_overlay),
            font: LazyCell::new(Font::default),
            is_close_accepted: false,
            translations: app
                .translations
                .clone()
                .zip(app.translations.as_ref().map(Translations::watch_files).transpose()?),
            backend: if is_gl_requested { Backend::Gl } else { Backend::Cpu },
        };
        #[cfg(feature = "audio")]
        runner.context.audio.advance_clock(Duration::ZERO);
        runner.scenes.enter_first_scene(&mut runner.context)?;
        Ok(runner)
    }

    /// Sets the window's size in its own units, which the pointer uses, and in pixels. They differ on a HiDPI screen.
    /// It may be called before every frame.
    pub fn set_window_size(&mut self, window_size: [u32; 2], pixel_size: [u32; 2]) {
        self.set_output_size(window_size, pixel_size);
        if self.queued_window_size.replace(window_size) != Some(window_size) {
            self.context.input.push(Event::WindowSize(window_size));
        }
    }

    /// Queues `event` for the next tick. A pointer position is in window units.
    pub fn push_event(&mut self, event: Event) {
        self.touch.observe_event(&event);
        self.context.input.push(match event {
            Event::PointerMove(position) => Event::PointerMove(self.get_viewport().to_virtual(position)),
            Event::PointerRest(position) => Event::PointerRest(self.get_viewport().to_virtual(position)),
            event => event,
        });
    }

    /// Queues a change of the finger with this `id`, at `position` in window units. A finger that starts on a
    /// [`TouchButton`](crate::TouchButton) presses buttons, and any other acts as the mouse.
    pub fn push_touch(&mut self, id: i64, phase: TouchPhase, position: impl Into<Vec2>) {
        let position = self.get_viewport().to_virtual(position);
        self.touch.handle_touch(id, phase, position, &self.context.requests.touch_buttons, &mut self.context.input);
    }

    /// Runs the ticks that are due after `elapsed`, and returns the frame to render. The first frame, and one with an
    /// [`Event::CloseRequest`] queued, run at least one tick.
    ///
    /// # Errors
    /// If a scene returns one. Call [`finish`](Self::finish) then too.
    pub fn run_frame(&mut self, elapsed: Duration) -> Result<&Canvas> {
        self.run_frame_with(elapsed, Self::run_tick)
    }

    /// Adds the cost of the last frame to [`Frame::stats`]: the time that it took, and the renderer's draw calls.
    pub fn record_frame_cost(&mut self, work_duration: Duration, draw_call_count: usize) {
        self.history.set_last_cost(work_duration, draw_call_count);
    }

    /// Whether a scene has quit, the last one was popped, or a close request was accepted.
    pub fn has_quit(&self) -> bool {
        self.context.requests.should_quit || self.is_close_accepted
    }

    /// Calls [`Scene::exit`] on the remaining scenes, and returns the shared state.
    ///
    /// # Errors
    /// If a scene returns one.
    pub fn finish(mut self) -> Result<S> {
        self.exit_scenes().map(|()| self.context.shared)
    }

    /// Returns what the scenes have asked of the window.
    pub fn get_window_requests(&self) -> WindowRequests {
        self.context.requests.window
    }

    /// Returns the game's resolution, fitted to the window.
    pub fn get_viewport(&self) -> Viewport {
        let [window_size, pixel_size] = self.output_sizes;
        Viewport::new(self.context.requests.resolution, window_size.into(), pixel_size.into())
    }

    /// Returns the map from window units to the game's coordinates, for `SdlAdapter::set_view`.
    pub fn get_pointer_transform(&self) -> Transform {
        // A long span keeps rounding errors out of the scale.
        const SPAN: f32 = 4096.0;
        let viewport = self.get_viewport();
        let origin = viewport.to_virtual([0.0, 0.0]);
        Transform::translation(origin) * Transform::scaling((viewport.to_virtual([SPAN, SPAN]) - origin) / SPAN)
    }

    /// Returns the input, for an adapter to feed, and for the game's requests: text entry, the clipboard and rumble.
    pub fn get_input_mut(&mut self) -> &mut Input {
        &mut self.context.input
    }

    /// Returns the mixer, for `Speakers` or an `AudioStream`.
    #[cfg(feature = "audio")]
    pub fn get_audio(&self) -> &crate::Audio {
        &self.context.audio
    }

    /// Returns the shared state.
    pub fn get_shared(&self) -> &S {
        &self.context.shared
    }

    /// Returns the shared state for modification.
    pub fn get_shared_mut(&mut self) -> &mut S {
        &mut self.context.shared
    }

    /// Returns the JSON that [`RunOptions::state`](crate::RunOptions::state) prints.
    pub fn get_state(&self) -> serde_json::Value {
        self.create_report().into_state(self.clock.ticks(), self.backend)
    }

    /// As `set_window_size`, without telling the game, whose window size comes from a script.
    pub(crate) fn set_output_size(&mut self, window_size: [u32; 2], pixel_size: [u32; 2]) {
        self.output_sizes = [window_size, pixel_size];
    }

    /// As `run_frame`, calling `run_tick` for each tick that is due.
    pub(crate) fn run_frame_with(
        &mut self,
        elapsed: Duration,
        mut run_tick: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<&Canvas> {
        let has_scene_entered = mem::take(&mut self.scenes.has_scene_entered);
        let simulated = if has_scene_entered { elapsed.min(MAX_TRANSITION_FRAME_DURATION) } else { elapsed };
        let needs_tick = self.clock.ticks() == 0 || self.context.input.queued().contains(&Event::CloseRequest);
        let tick_count = self.clock.advance_scaled(simulated, self.context.requests.speed).max(needs_tick.into());
        for _ in 0..tick_count {
            if !self.has_quit() {
                run_tick(self)?;
            }
        }
        self.draw(self.get_viewport(), self.clock.blend());
        self.history.add_sample(FrameSample::new(elapsed, tick_count, self.canvas.get_draw_count()));
        Ok(&self.canvas)
    }

    pub(crate) fn run_tick(&mut self) -> Result<()> {
        self.run_observed_tick(|_| Ok(()))
    }

    /// `observe` sees the input before the game does, so a recording includes a tick that panics.
    pub(crate) fn run_observed_tick(&mut self, observe: impl FnOnce(&Input) -> Result<()>) -> Result<()> {
        profiling::scope!("tick");
        let (context, dt) = (&mut self.context, self.clock.tick());
        context.input.tick(dt);
        observe(&context.input)?;
        if context.input.pressed(DEBUG_OVERLAY_KEY) {
            self.is_debug_overlay_visible = self.is_debug_overlay_visible.map(|is_visible| !is_visible);
        }
        context.requests.fade.update(dt);
        context.requests.touch_buttons.clear();
        context.notices.update(dt);
        if let Some((translations, watcher)) = &mut self.translations {
            context.notices.watch(watcher, dt);
            for event in context.input.events() {
                if let Event::Locale(locale) = event {
                    translations.set_system_locale(locale);
                }
            }
        }
        #[cfg(feature = "audio")]
        context.audio.advance_clock(dt);
        self.scenes.update_top(context, dt)?;
        if !context.requests.should_quit && context.input.events().contains(&Event::CloseRequest) {
            self.is_close_accepted = self.scenes.request_close(context)? == CloseResponse::Accept;
        }
        self.touch.end_tick(&context.requests.touch_buttons, &mut context.input);
        Ok(())
    }

    /// Runs `script` to its end, or until the game quits. Its `shot` lines do nothing.
    pub(crate) fn play_script(&mut self, mut script: Script) -> Result<()> {
        while !self.has_quit()
            && let Some(cue) = script.advance(&mut self.context.input)
        {
            if cue == Cue::Tick {
                self.run_tick()?;
            }
        }
        Ok(())
    }

    /// Queues the system's locale, if the game is translated.
    #[cfg(any(sdl, web))]
    pub(crate) fn push_system_locale(&mut self) {
        if self.translations.is_some() {
            self.push_event(Event::Locale(crate::translation::get_system_locale()));
        }
    }

    /// Continues after an accepted close request, and returns whether there was one.
    #[cfg(any(sdl, web))]
    pub(crate) fn cancel_accepted_close(&mut self) -> bool {
        mem::take(&mut self.is_close_accepted)
    }

    /// Ends the run. The scenes can still be drawn and reported.
    pub(crate) fn exit_scenes(&mut self) -> Result<()> {
        self.scenes.exit_all(&mut self.context)
    }

    /// Records the last tick, at the window size that it saw.
    pub(crate) fn draw_last_tick(&mut self) -> &Canvas {
        self.draw(self.context.requests.get_tick_viewport(&self.context.input), 1.0);
        &self.canvas
    }

    pub(crate) fn create_report(&self) -> Report {
        let Context { shared, input, notices, requests, .. } = &self.context;
        let mut report = Report::new(requests.get_tick_viewport(input).size());
        self.scenes.fill_report(shared, &mut report);
        if notices.iter().next().is_some() {
            report.field("notices", notices.iter().collect::<Vec<_>>());
        }
        report
    }

    pub(crate) fn find_scene<T: Scene<S>>(&self) -> Option<&T> {
        self.scenes.find_scene()
    }

    #[cfg_attr(not(sdl), allow(dead_code))]
    pub(crate) fn get_notices_mut(&mut self) -> &mut Notices {
        &mut self.context.notices
    }

    fn draw(&mut self, viewport: Viewport, blend: f32) {
        profiling::scope!("draw");
        let (Context { shared, input, notices, requests, .. }, canvas) = (&self.context, &mut self.canvas);
        let (stats, is_touch_active) = (self.history.compute_stats(), self.touch.is_active);
        let is_debug_overlay_visible = self.is_debug_overlay_visible == Some(true);
        canvas.begin(viewport);
        canvas.clear(Color::BLACK);
        self.scenes.draw(canvas, Frame { blend, input, shared, stats, is_touch_active, is_debug_overlay_visible });
        if is_touch_active {
            self.touch.draw_buttons(canvas, &requests.touch_buttons, &self.font);
        }
        requests.fade.draw(canvas);
        notices.draw(canvas);
        if is_debug_overlay_visible {
            self.history.draw_overlay(canvas, &self.font, self.backend);
        }
    }
}
