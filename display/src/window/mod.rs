//! SDL windows: one of our own, and an overlay for a host's `WindowCanvas`.

mod overlay;
mod screenshotter;
mod startup;
mod surface;

pub use overlay::CanvasOverlay;
pub use screenshotter::Screenshotter;

use crate::{
    Backend, Canvas, CpuRenderer, DynamicTexture, Error, Image, PixelBuffer, Renderer, Resolution, Result, Stats,
    Viewport, resource::check_size,
};
use crate::{Pacing, WindowOptions};
use common::Color;
use parking_lot::{ReentrantMutex, ReentrantMutexGuard};
use sdl2::video::{FullscreenType, GLContext, SwapInterval};
use std::time::{Duration, Instant};

/// SDL runs on one thread at a time, so windows on different threads, as in tests, are serialised.
static SDL_LOCK: ReentrantMutex<()> = ReentrantMutex::new(());

/// Frames a second while the window is minimised, and on a display that does not report its refresh rate.
const MINIMIZED_FRAME_RATE: u32 = 20;
const DEFAULT_REFRESH_RATE: u32 = 60;

/// An SDL window with a renderer. It reads no events: get an event pump from [`sdl`](Self::sdl).
///
/// With [`Backend::Auto`] it uses GL on a GPU, and otherwise the CPU back end. If GL is a software rasteriser, the
/// first GLSL shader or call of [`renderer`](Self::renderer) switches to it permanently.
///
/// Any GL context is the renderer's alone. To mix in your own GL calls, open the window yourself and use
/// [`Renderer::for_sdl`].
pub struct Window {
    // Fields are dropped from the top, and each needs those below it.
    renderer: Renderer,
    context: Option<GLContext>,
    window: sdl2::video::Window,
    sdl: sdl2::Sdl,
    _lock: ReentrantMutexGuard<'static, ()>,
    requested_backend: Backend,
    is_hidden: bool,
    /// The CPU back end's frame and a canvas that draws it, where the window's surface cannot be used.
    staging: Option<(DynamicTexture, Canvas)>,
    resolution: Resolution,
    pacing: Pacing,
    next_frame_time: Instant,
    present_duration: Duration,
}

impl Window {
    /// Starts SDL and opens a window. While another thread has one, this blocks.
    ///
    /// # Errors
    /// If there is no display, SDL is older than 2.0.18, or GL was requested and is not available.
    pub fn open(options: &WindowOptions) -> Result<Self> {
        let (lock, requested_backend) = (SDL_LOCK.lock(), Backend::resolve(options.backend)?);
        check_size(options.size[0], options.size[1], Image::MAX_SIDE)?;
        let (sdl, video) = startup::start_video(options.hidden)?;
        let gl_window = match requested_backend {
            Backend::Gl => Some(startup::create_gl_window(&video, options)?),
            Backend::Auto => startup::create_gl_window(&video, options).inspect_err(|error| log::info!("{error}")).ok(),
            Backend::Cpu => None,
        };
        let (mut window, context, mut renderer) = match gl_window {
            Some((window, context, gl)) => (window, Some(context), Renderer::new(Some(gl))),
            None => (startup::create_window(&video, options, false).map_err(to_sdl_error)?, None, Renderer::new(None)),
        };
        // Without optimisation our rasteriser is far slower than the system's.
        if requested_backend == Backend::Auto && startup::is_software_renderer(renderer.driver()) && !cfg!(unoptimized)
        {
            renderer.is_gl_active = false;
        }
        log::info!("drawing with the {} back end", renderer.get_backend());
        if !options.hidden {
            window.show();
        }
        let mut window = Self {
            renderer,
            context,
            window,
            sdl,
            _lock: lock,
            requested_backend,
            is_hidden: options.hidden,
            staging: None,
            resolution: options.resolution,
            pacing: options.pacing,
            next_frame_time: Instant::now(),
            present_duration: Duration::ZERO,
        };
        window.set_pacing(options.pacing);
        Ok(window)
    }

    /// Opens a window that is never shown and needs no display, for screenshots and tests. It may be opened on any
    /// thread, except on macOS, where every window needs the main thread.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn offscreen(size: [u32; 2]) -> Result<Self> {
        Self::open(&WindowOptions { hidden: true, pacing: Pacing::Unlimited, ..WindowOptions::new("", size) })
    }

    /// SDL, for events, gamepads and sound. Drop what you get from it before the window.
    pub fn sdl(&self) -> &sdl2::Sdl {
        &self.sdl
    }

    /// SDL's own window, for an icon, a new title or size, and the like.
    pub fn sdl_window(&mut self) -> &mut sdl2::video::Window {
        &mut self.window
    }

    /// The renderer, for direct control of targets and shaders. If the window has GL, it is used from now on.
    pub fn renderer(&mut self) -> &mut Renderer {
        self.make_context_current();
        self.renderer.is_gl_active = self.renderer.gl.is_some();
        &mut self.renderer
    }

    /// Returns the back end that draws now: `Gl` or `Cpu`.
    pub fn get_backend(&self) -> Backend {
        self.renderer.get_backend()
    }

    /// Returns the cost of the last frame.
    pub fn get_stats(&self) -> Stats {
        self.renderer.stats()
    }

    /// Returns how long the last frame took to render and present. That excludes the pacing sleep, but includes a GL
    /// driver's wait for vsync.
    pub fn get_present_duration(&self) -> Duration {
        self.present_duration
    }

    /// Sets the number of threads of the CPU back end, as [`CpuRenderer::with_thread_count`] does.
    pub fn set_thread_count(&mut self, thread_count: usize) {
        self.renderer.cpu = CpuRenderer::with_thread_count(thread_count);
    }

    /// The resolution, fitted to the window's current size. Begin each frame's canvas with it.
    pub fn viewport(&self) -> Viewport {
        Viewport::new(self.resolution, self.window.size(), self.window.drawable_size())
    }

    /// Sets how the game's coordinates fit the window.
    pub fn set_resolution(&mut self, resolution: Resolution) {
        self.resolution = resolution;
    }

    /// Sets how often frames are presented.
    pub fn set_pacing(&mut self, pacing: Pacing) {
        self.pacing = pacing;
        self.make_context_current();
        let interval = if pacing == Pacing::Vsync { SwapInterval::VSync } else { SwapInterval::Immediate };
        if let Some(Err(cause)) = self.context.as_ref().map(|_| self.window.subsystem().gl_set_swap_interval(interval))
        {
            log::debug!("the swap interval cannot be set: {cause}");
        }
    }

    /// Whether it fills the screen.
    pub fn is_fullscreen(&self) -> bool {
        self.window.fullscreen_state() != FullscreenType::Off
    }

    /// Enters or leaves fullscreen mode, at the desktop's resolution.
    ///
    /// # Errors
    /// If the system refuses.
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) -> Result<()> {
        self.window
            .set_fullscreen(if is_fullscreen { FullscreenType::Desktop } else { FullscreenType::Off })
            .map_err(to_sdl_error)
    }

    /// Whether it is minimised.
    pub fn is_minimized(&self) -> bool {
        self.window.is_minimized()
    }

    /// Draws `canvas`, over black if it was not cleared, presents it, and waits until the next frame is due. While the
    /// window is minimised this only waits, for a twentieth of a second.
    ///
    /// # Errors
    /// As [`Renderer::render`].
    pub fn present(&mut self, canvas: &Canvas) -> Result<()> {
        let frame_rate = if self.is_minimized() {
            MINIMIZED_FRAME_RATE
        } else {
            let start = Instant::now();
            self.draw_frame(canvas)?;
            self.present_duration = start.elapsed();
            match self.pacing {
                // Some drivers report vsync that they do not have. A cap just above the refresh rate is never reached
                // where vsync works, and replaces it elsewhere.
                Pacing::Vsync => self.get_refresh_rate() + u32::from(self.renderer.is_gl_active),
                Pacing::Cap(frame_rate) => frame_rate.max(1),
                Pacing::Unlimited => return Ok(()),
            }
        };
        let now = Instant::now();
        self.next_frame_time = now.max(self.next_frame_time + Duration::from_secs(1) / frame_rate);
        std::thread::sleep(self.next_frame_time - now);
        Ok(())
    }

    /// Draws `canvas` off screen, and returns the image. It uses the CPU back end, whose output is the same on every
    /// machine, unless GL was requested or the canvas holds a GLSL shader.
    ///
    /// # Errors
    /// As [`Renderer::capture`], and if GL has reported an error since the last capture, since the image may be wrong.
    pub fn capture(&mut self, canvas: &Canvas) -> Result<Image> {
        let needs_gl = self.requested_backend == Backend::Gl || canvas.list.has_shader();
        self.renderer.cpu_quad_count = canvas.list.quads.len();
        let image = if needs_gl { Some(self.renderer().capture(canvas)?) } else { None };
        self.make_context_current();
        if let Some(gl) = self.renderer.get_active_gl() {
            gl.download_targets(&canvas.list.textures)?;
            gl.check_errors()?;
        }
        image.map_or_else(|| self.renderer.cpu.capture(canvas), Ok)
    }

    fn draw_frame(&mut self, canvas: &Canvas) -> Result<()> {
        const BACKGROUND: Option<Color> = Some(Color::BLACK);
        if self.renderer.is_gl_active || canvas.list.has_shader() {
            self.renderer().get_active_gl().ok_or(Error::ShaderNeedsGl)?.render(&canvas.list, None, BACKGROUND)?;
            self.window.gl_swap_window();
            return Ok(());
        }
        self.renderer.cpu_quad_count = canvas.list.quads.len();
        if !self.is_hidden && (self.context.is_none() || startup::has_native_surface(self.window.subsystem())) {
            let cpu = &mut self.renderer.cpu;
            return surface::present_surface(&mut self.window, |output| {
                cpu.render_part(canvas, output, [0, 0], BACKGROUND)
            });
        }

        let (width, height) = canvas.list.get_output_size();
        let size = (width.max(1), height.max(1));
        let (frame, frame_canvas) = match &mut self.staging {
            Some(staging) if staging.1.list.get_output_size() == size => staging,
            staging => {
                let (frame, mut frame_canvas) = (DynamicTexture::new(size.0, size.1)?, Canvas::new(size));
                frame_canvas.draw(frame.texture(), [0.0, 0.0]);
                staging.insert((frame, frame_canvas))
            }
        };
        frame.texture().data.write_pixels(0..size.1 as usize, |pixels| {
            self.renderer.cpu.render_part(canvas, PixelBuffer::from_pixels(pixels, size), [0, 0], BACKGROUND)
        })?;
        if let Some((gl, context)) = self.renderer.gl.as_mut().zip(self.context.as_ref()).filter(|_| !self.is_hidden) {
            self.window.gl_make_current(context).map_err(to_sdl_error)?;
            gl.render(&frame_canvas.list, None, BACKGROUND)?;
            self.window.gl_swap_window();
        }
        Ok(())
    }

    fn get_refresh_rate(&self) -> u32 {
        let mode = self.window.display_index().and_then(|index| self.window.subsystem().current_display_mode(index));
        mode.ok()
            .map(|mode| mode.refresh_rate)
            .filter(|&rate| rate > 1)
            .map_or(DEFAULT_REFRESH_RATE, |rate| rate as u32)
    }

    /// After a failure, the renderer returns `ContextNotCurrent`.
    fn make_context_current(&self) {
        if let Some(Err(cause)) = self.context.as_ref().map(|context| self.window.gl_make_current(context)) {
            log::warn!("the window's GL context cannot be made current: {cause}");
        }
    }
}

fn to_sdl_error(cause: impl ToString) -> Error {
    Error::System(format!("SDL: {}", cause.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ColorTransform, Texture, vec2};

    #[test]
    fn a_frame_beyond_the_buffer_texture_limit_is_drawn_in_chunks() {
        let options = WindowOptions { hidden: true, backend: Some(Backend::Gl), ..WindowOptions::new("", [1, 1]) };
        let (mut window, mut canvas) = (Window::open(&options).unwrap(), Canvas::new((64, 64)));
        let texture = Texture::from(Image::from_fn(4, 4, |x, y| Color::rgb(60 * x as u8, 60 * y as u8, 90)).unwrap());
        for index in 0..200u8 {
            let position = vec2(f32::from(index % 16) * 4.0, f32::from(index / 16) * 4.0);
            canvas.draw(&texture, position).rotation(f32::from(index % 3));
            canvas.with_color_transform(ColorTransform::flash(Color::WHITE, f32::from(index) / 200.0), |canvas| {
                canvas.polygon(&[position, position + vec2(3.0, 0.0), position + vec2(0.0, 3.0)], Color::BLACK);
            });
        }
        let expected = window.capture(&canvas).unwrap();
        window.renderer.gl.as_mut().unwrap().set_max_record_count(100);
        assert_eq!(window.capture(&canvas).unwrap().rgba(), expected.rgba());
    }
}
