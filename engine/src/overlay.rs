use crate::{Result, menu::Menu};
use common::FixedStep;
use display::{Canvas, CanvasOverlay};
use input::{Control, Input, Key, PadButton, SdlAdapter};
use sdl2::{Sdl, event::Event, render::WindowCanvas};
use std::time::Instant;

/// A pause menu for a program that draws with SDL's own `WindowCanvas`. It handles the mouse, keyboard, gamepads and
/// text entry, and never changes the renderer's state.
///
/// Give it every event, and call [`update`](Self::update) and [`draw`](Self::draw) in every frame, open or not.
pub struct MenuOverlay<M> {
    /// The menu, to change its pages or theme.
    pub menu: Menu<M>,
    /// The controls that open it. The default is Escape and a gamepad's Start.
    pub open_controls: Vec<Control>,
    is_open: bool,
    overlay: CanvasOverlay,
    canvas: Canvas,
    adapter: SdlAdapter,
    input: Input,
    step: FixedStep,
    last_update: Instant,
    /// The state of SDL's text input before the menu opened, until it has been restored.
    host_text_input: Option<bool>,
}

impl<M: Clone + 'static> MenuOverlay<M> {
    /// Creates a closed overlay for `host`.
    ///
    /// # Errors
    /// If SDL's video subsystem cannot start.
    pub fn new(sdl: &Sdl, host: &WindowCanvas, menu: Menu<M>) -> Result<Self> {
        let overlay = CanvasOverlay::new(host);
        Ok(Self {
            menu,
            open_controls: vec![Key::Escape.into(), PadButton::Start.into()],
            is_open: false,
            canvas: Canvas::new(overlay.get_viewport(host)),
            overlay,
            adapter: SdlAdapter::new(sdl)?,
            input: Input::new(),
            step: FixedStep::default(),
            last_update: Instant::now(),
            host_text_input: None,
        })
    }

    /// Whether the menu is showing, and so the host should pause and ignore input.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Shows or hides the menu.
    pub fn set_open(&mut self, is_open: bool) {
        self.is_open = is_open;
    }

    /// Queues one of the host's events.
    pub fn handle_event(&mut self, event: &Event) {
        if let Event::RenderDeviceReset { .. } = event {
            self.overlay.reset_texture();
        }
        self.adapter.handle(event, &mut self.input);
    }

    /// Processes the queued events and the elapsed time, and returns the menu's messages.
    pub fn update(&mut self, host: &WindowCanvas) -> Vec<M> {
        let (now, size, mut messages) = (Instant::now(), self.overlay.get_viewport(host).size(), Vec::new());
        self.adapter.set_view(self.overlay.get_pointer_transform(host), &mut self.input);
        let tick_count = self.step.advance(now - std::mem::replace(&mut self.last_update, now));
        // Queued input does not wait for the next tick, so a message arrives in the frame of its event.
        for _ in 0..tick_count.max(u32::from(!self.input.queued().is_empty())) {
            let tick_duration = self.step.tick();
            self.input.tick(tick_duration);
            if !self.is_open && self.open_controls.iter().any(|&control| self.input.pressed(control)) {
                // One more tick ends the press, which the menu would take for Back.
                self.is_open = true;
                self.input.tick(tick_duration);
            }
            if self.is_open {
                messages.extend(self.menu.update_with(&mut self.input, tick_duration, size));
            }
        }
        // Text input belongs to the host while the menu is closed.
        let text_input = host.window().subsystem().text_input();
        if self.is_open {
            self.host_text_input.get_or_insert_with(|| text_input.is_active());
            self.adapter.apply_requests(&mut self.input);
        } else if let Some(was_active) = self.host_text_input.take() {
            if was_active { text_input.start() } else { text_input.stop() }
        }
        messages
    }

    /// Draws the menu over the host's frame, if it is open.
    ///
    /// # Errors
    /// As [`CanvasOverlay::render`].
    pub fn draw(&mut self, host: &mut WindowCanvas) -> Result<()> {
        if self.is_open {
            self.canvas.begin(self.overlay.get_viewport(host));
            self.menu.draw(&mut self.canvas);
            self.overlay.render(&self.canvas, host)?;
        }
        Ok(())
    }
}
