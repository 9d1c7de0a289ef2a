use super::{Pacing, Window, WindowOptions};
use crate::{Backend, Canvas, CpuRenderer, Image, Result};

/// Draws canvases to images with no window. It uses the CPU back end, and starts SDL and GL only if GL was requested
/// or a canvas holds a GLSL shader.
pub struct Screenshotter {
    backend: Backend,
    renderer: CpuRenderer,
}

impl Screenshotter {
    /// Creates one for `backend`, which [`Backend::resolve`] completes.
    ///
    /// # Errors
    /// As [`Backend::resolve`].
    pub fn new(backend: Option<Backend>) -> Result<Self> {
        Ok(Self { backend: Backend::resolve(backend)?, renderer: CpuRenderer::new() })
    }

    /// Draws `canvas` over transparent pixels, and returns the image.
    ///
    /// # Errors
    /// As [`Window::capture`], and if GL is needed but not available.
    pub fn capture(&mut self, canvas: &Canvas) -> Result<Image> {
        if self.backend == Backend::Cpu || self.backend == Backend::Auto && !canvas.list.has_shader() {
            return self.renderer.capture(canvas);
        }
        // The window is not kept, since it blocks windows on other threads.
        let options = WindowOptions { hidden: true, pacing: Pacing::Unlimited, ..WindowOptions::new("", [1, 1]) };
        Window::open(&WindowOptions { backend: Some(Backend::Gl), ..options })?.capture(canvas)
    }
}
