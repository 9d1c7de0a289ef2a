use super::{Backend, CpuRenderer, gl::GlRenderer};
use crate::{Canvas, Error, Image, Result, Shader, Target};
use common::Color;
use std::{ffi::c_void, slice};

/// The cost of the last render, and what a renderer holds on the GPU. The CPU back end reports only `quads`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The last render's draw calls.
    pub draw_calls: usize,
    /// The last render's sprites, glyphs and shapes.
    pub quads: usize,
    /// Images on the GPU. The regions of one image count once.
    pub textures: usize,
    /// Meshes on the GPU. Each counts once for each power of √2 of the scales that it has been drawn at.
    pub meshes: usize,
    /// GL textures: shared pages, and one for each large image, dynamic texture and target.
    pub atlas_pages: usize,
    /// The pixels of those pages, at 4 bytes each.
    pub atlas_pixels: u64,
    /// The number of those pixels that are allocated.
    pub atlas_pixels_used: u64,
}

/// Draws canvases with OpenGL 3.3, in the context that was current when it was created. The renderer of a `Window` that
/// has no GL uses the CPU back end instead.
///
/// Each call restores the context's state, and its output does not depend on that state.
pub struct Renderer {
    pub(crate) gl: Option<GlRenderer>,
    pub(crate) cpu: CpuRenderer,
    /// Whether `gl` draws. A window may hold one in reserve for GLSL.
    pub(crate) is_gl_active: bool,
    /// What `render` draws into on the CPU back end.
    cpu_frame: Option<Target>,
    pub(crate) cpu_quad_count: usize,
}

impl Renderer {
    /// Creates a renderer for the GL context that is current in SDL. It may be dropped before or after that context.
    ///
    /// # Errors
    /// If no context is current, or it is older than OpenGL 3.3.
    #[cfg(feature = "sdl2")]
    pub fn for_sdl(video: &sdl2::VideoSubsystem) -> Result<Self> {
        Ok(Self::new(Some(GlRenderer::for_sdl(video)?)))
    }

    /// Creates a renderer for the current context of any window library. `loader` returns the address of a GL function.
    ///
    /// # Safety
    /// `loader` must return the functions of the current context, and no other thread may be calling GL through the
    /// `gl` crate meanwhile. That context must be current at every call of the renderer, and when it is dropped.
    ///
    /// # Errors
    /// If the context is older than OpenGL 3.3.
    #[allow(unsafe_code)]
    pub unsafe fn from_loader(loader: impl FnMut(&str) -> *const c_void) -> Result<Self> {
        // SAFETY: guaranteed by the caller.
        Ok(Self::new(Some(unsafe { GlRenderer::from_loader(loader) }?)))
    }

    pub(crate) fn new(gl: Option<GlRenderer>) -> Self {
        Self { is_gl_active: gl.is_some(), gl, cpu: CpuRenderer::new(), cpu_frame: None, cpu_quad_count: 0 }
    }

    /// Returns the back end that draws: `Gl` or `Cpu`.
    pub fn get_backend(&self) -> Backend {
        if self.is_gl_active { Backend::Gl } else { Backend::Cpu }
    }

    /// Draws `canvas` into the bound framebuffer: the window's, unless the host has bound another.
    ///
    /// # Errors
    /// If the context is not current, a texture is too large for the driver, a target is misused, or a shader fails.
    pub fn render(&mut self, canvas: &Canvas) -> Result<()> {
        if let Some(gl) = self.get_active_gl() {
            return gl.render(&canvas.list, None, None);
        }
        let (width, height) = canvas.list.get_output_size();
        let size = [width.max(1), height.max(1)];
        let frame = self.cpu_frame.take().filter(|frame| frame.texture().data.size == size);
        let frame = frame.map_or_else(|| Target::new(size[0], size[1]), Ok)?;
        self.cpu_frame = Some(frame.clone());
        self.render_to(canvas, &frame)
    }

    /// Draws `canvas` into `target`, from its top left corner.
    ///
    /// # Errors
    /// As [`render`](Self::render), and if the canvas uses `target`.
    pub fn render_to(&mut self, canvas: &Canvas, target: &Target) -> Result<()> {
        self.cpu_quad_count = canvas.list.quads.len();
        match self.get_active_gl() {
            Some(_) if canvas.list.contains_texture(&target.texture().data) => Err(Error::TargetInUse),
            Some(gl) => gl.render(&canvas.list, Some(target), None),
            None => self.cpu.render_to(canvas, target),
        }
    }

    /// Returns the pixels of `target`.
    ///
    /// # Errors
    /// If the context is not current.
    #[doc(alias = "read_target")]
    pub fn read(&mut self, target: &Target) -> Result<Image> {
        self.get_active_gl().map_or(Ok(()), |gl| gl.download_targets(slice::from_ref(&target.texture().data)))?;
        Ok(target.read_pixels())
    }

    /// Returns the pixels of the framebuffer that [`render`](Self::render) draws into, whose size is `size`. Call it
    /// before the buffers are swapped. It waits for the GPU.
    ///
    /// # Errors
    /// If the context is not current, the host's framebuffer object is multisampled, or `size` is not valid for an
    /// [`Image`].
    pub fn read_frame(&mut self, size: (u32, u32)) -> Result<Image> {
        if let Some(gl) = self.get_active_gl() {
            return gl.read_frame(size);
        }
        let frame = self.cpu_frame.as_ref().map(Target::read_pixels);
        Image::from_fn(size.0, size.1, |x, y| frame.as_ref().map_or(Color::TRANSPARENT, |frame| frame.pixel(x, y)))
    }

    /// Draws `canvas` off screen over transparent pixels, and returns the image.
    ///
    /// # Errors
    /// As [`render`](Self::render), and if the canvas's size is not valid for an [`Image`].
    pub fn capture(&mut self, canvas: &Canvas) -> Result<Image> {
        let (width, height) = canvas.list.get_output_size();
        let target = Target::new(width, height)?;
        self.render_to(canvas, &target)?;
        self.read(&target)
    }

    /// Compiles `shader` now, instead of in the first frame that uses it.
    ///
    /// # Errors
    /// [`Error::Shader`] with the line of the first error, or [`Error::ShaderNeedsGl`].
    pub fn compile(&mut self, shader: &Shader) -> Result<()> {
        self.get_active_gl().ok_or(Error::ShaderNeedsGl)?.compile_shader(shader)
    }

    /// Waits until the GPU has finished all earlier draws, for timing.
    ///
    /// # Errors
    /// If the context is not current.
    pub fn finish(&mut self) -> Result<()> {
        self.get_active_gl().map_or(Ok(()), GlRenderer::finish)
    }

    /// The GL driver's name for the device that draws, or `"CPU"`.
    pub fn driver(&self) -> &str {
        self.gl.as_ref().filter(|_| self.is_gl_active).map_or("CPU", |gl| &gl.driver)
    }

    /// Counts of draw calls and atlas use. A dropped texture or mesh leaves them within 16 renders.
    pub fn stats(&self) -> Stats {
        let cpu_stats = Stats { quads: self.cpu_quad_count, ..Stats::default() };
        self.gl.as_ref().filter(|_| self.is_gl_active).map_or(cpu_stats, GlRenderer::get_stats)
    }

    pub(crate) fn get_active_gl(&mut self) -> Option<&mut GlRenderer> {
        self.gl.as_mut().filter(|_| self.is_gl_active)
    }
}
