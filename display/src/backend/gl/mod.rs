//! The OpenGL 3.3 back end.
//!
//! The modules below run only inside `GlRenderer::enter_context` or the renderer's `drop`, which ensure that the
//! context is current. Their safety comments rely on that.
#![allow(unsafe_code)]

mod atlas;
mod batch;
mod context;
mod meshes;
mod pass;
mod patches;
mod program;
mod records;
mod ridge;
mod state;
mod tessellation;
mod textures;
mod uniforms;

use super::Stats;
use crate::{
    Error, Image, Result, Shader, Target,
    display_list::{DisplayList, DrawOrder},
    resource::{TextureData, check_size, unpremultiply},
};
use atlas::AtlasLocation;
use batch::Batcher;
use common::Color;
use context::Context;
use gl::types::GLuint;
use pass::{PassEncoder, Resources};
use program::Features;
use state::{Framebuffer, HostState, Profile, ReadBuffer, get_integer};
use std::{
    ffi::c_void,
    marker::PhantomData,
    slice,
    sync::{Arc, atomic::Ordering::Relaxed},
};

/// The GL objects of dropped handles are deleted after this many renders, and before a texture is uploaded.
const RENDERS_PER_COLLECTION: u32 = 16;

pub(crate) struct GlRenderer {
    context: Context,
    /// `None` if nothing else uses the context, so that its state need not be saved.
    host_profile: Option<Profile>,
    pub driver: String,
    resources: Resources,
    order: DrawOrder,
    batcher: Batcher,
    locations: Vec<AtlasLocation>,
    last_stats: Stats,
    render_count: u32,
    /// A context belongs to one thread.
    _not_send: PhantomData<*const ()>,
}

impl GlRenderer {
    #[cfg(feature = "sdl2")]
    pub fn for_sdl(video: &sdl2::VideoSubsystem) -> Result<Self> {
        // SAFETY: `from_sdl` found a current context, these are its functions, and SDL is confined to this thread.
        let mut renderer =
            unsafe { Self::new(Context::from_sdl(video)?, |name| video.gl_get_proc_address(name).cast()) }?;
        renderer.context.set_marker(true);
        Ok(renderer)
    }

    /// # Safety
    /// As for `Renderer::from_loader`.
    pub unsafe fn from_loader(loader: impl FnMut(&str) -> *const c_void) -> Result<Self> {
        // SAFETY: guaranteed by the caller.
        unsafe { Self::new(Context::Unchecked, loader) }
    }

    /// # Safety
    /// As for `context::load_functions`.
    unsafe fn new(context: Context, loader: impl FnMut(&str) -> *const c_void) -> Result<Self> {
        // SAFETY: guaranteed by the caller.
        let (version, driver) = unsafe { context::load_functions(loader) }?;
        log::info!("found OpenGL {}.{} on {driver}", version.0, version.1);
        let profile = Profile::query_current(version);
        let _host_state = HostState::save(profile);
        let (textures, records) = (textures::TextureCache::new(), records::RecordBuffer::new());
        Ok(Self {
            context,
            host_profile: Some(profile),
            driver,
            resources: Resources { programs: Default::default(), meshes: Default::default(), textures, records },
            order: DrawOrder::default(),
            batcher: Batcher::default(),
            locations: Vec::new(),
            last_stats: Stats::default(),
            render_count: 0,
            _not_send: PhantomData,
        })
    }

    /// Takes exclusive use of a context that outlives this renderer, whose state is then never restored.
    #[cfg(feature = "sdl2")]
    pub fn into_exclusive(mut self) -> Result<Self> {
        std::mem::forget(self.enter_context()?);
        self.host_profile = None;
        self.context.set_marker(false);
        Ok(self)
    }

    /// Draws `list` into `target`, or else into the bound framebuffer. `background` applies if it was not cleared.
    pub fn render(&mut self, list: &DisplayList, target: Option<&Target>, mut background: Option<Color>) -> Result<()> {
        let _host_state = self.enter_context()?;
        let Self { resources, order, batcher, locations, last_stats, .. } = self;
        self.render_count = (self.render_count + 1) % RENDERS_PER_COLLECTION;
        if self.render_count == 0 {
            resources.textures.remove_expired();
            resources.meshes.remove_expired();
            resources.programs.remove_expired();
            batcher.patch_builder.remove_expired();
        }
        let mut _output_binding = None;
        if let Some(data) = target.map(|target| &target.texture().data) {
            resources.textures.upload_textures(slice::from_ref(data), locations)?;
            _output_binding = Some(resources.textures.bind_target(locations[0].page)?);
        }
        let output_size = target.map_or(list.get_output_size(), |target| target.texture().data.size.into());
        order.sort(list)?;
        resources.textures.upload_textures(&list.textures, locations)?;
        // No buffer may be modified once the records are bound.
        list.meshes.iter().for_each(|mesh| _ = resources.meshes.get_mesh(&mesh.geometry));
        let counts = batcher.count_records(list);
        resources.records.write_frame(counts, |records| batcher.plan_frame(list, order, locations, counts, records))?;

        *last_stats = Stats { quads: list.quads.len(), ..Stats::default() };
        let mut first_call = 0;
        for ((pass, _), &end) in order.list_passes(list).zip(&batcher.pass_ends) {
            let calls = &batcher.calls[std::mem::replace(&mut first_call, end)..end];
            let (_binding, size, clear_color) = match pass.target_slot {
                Some(slot) => {
                    let binding = resources.textures.bind_target(locations[slot as usize].page)?;
                    (Some(binding), pass.viewport.drawable(), pass.clear_color)
                }
                None if output_size.0 == 0 || output_size.1 == 0 => continue,
                None => (None, output_size, pass.clear_color.or(background.take())),
            };
            let mut encoder = PassEncoder::begin(list, locations, size, pass.target_slot.is_none() && target.is_none());
            clear_color.into_iter().for_each(|color| encoder.clear(pass.viewport, color));
            calls.iter().try_for_each(|call| encoder.draw(call, resources))?;
            last_stats.draw_calls += encoder.call_count;
        }
        let used_textures = list.textures.iter().chain(target.map(|target| &target.texture().data));
        for data in used_textures.filter(|data| data.is_readback_requested.load(Relaxed)) {
            data.is_readback_requested.store(false, Relaxed);
            resources.textures.download_target(data);
        }
        Ok(())
    }

    /// Copies to memory the pixels of those of `textures` that this renderer has drawn into.
    pub fn download_targets(&mut self, textures: &[Arc<TextureData>]) -> Result<()> {
        let _host_state = self.enter_context()?;
        textures.iter().for_each(|data| self.resources.textures.download_target(data));
        Ok(())
    }

    pub fn read_frame(&mut self, (width, height): (u32, u32)) -> Result<Image> {
        let _host_state = self.enter_context()?;
        check_size(width, height, Image::MAX_SIDE)?;
        let framebuffer = get_integer(gl::DRAW_FRAMEBUFFER_BINDING) as GLuint;
        if framebuffer != 0 && get_integer(gl::SAMPLE_BUFFERS) != 0 {
            return Err(Error::System(
                "a multisampled framebuffer cannot be read: resolve it, or use `capture`".into(),
            ));
        }
        let _binding = Framebuffer::bind(framebuffer);
        let _read_buffer = ReadBuffer::select_draw_buffer();
        let mut pixels = vec![[0; 4]; width as usize * height as usize];
        textures::read_framebuffer((width, height), &mut pixels);
        Image::from_fn(width, height, |x, y| unpremultiply(pixels[((height - 1 - y) * width + x) as usize]))
    }

    pub fn compile_shader(&mut self, shader: &Shader) -> Result<()> {
        let _host_state = self.enter_context()?;
        self.resources.programs.use_shader(shader, Features::for_quads(0, true, 0), std::iter::empty).map(drop)
    }

    pub fn finish(&mut self) -> Result<()> {
        self.context.require_current()?;
        // SAFETY: the context is current.
        unsafe { gl::Finish() };
        Ok(())
    }

    pub fn get_stats(&self) -> Stats {
        let Resources { textures, meshes, .. } = &self.resources;
        let mut stats = Stats { textures: textures.atlas.count_textures(), meshes: meshes.len(), ..self.last_stats };
        for (pixel_count, used_count) in textures.atlas.list_page_usage() {
            stats.atlas_pages += 1;
            stats.atlas_pixels += pixel_count;
            stats.atlas_pixels_used += used_count;
        }
        stats
    }

    /// Fails if GL has recorded an error since the last call. It is not for a host's context, whose errors are the host's.
    #[cfg(feature = "sdl2")]
    pub fn check_errors(&self) -> Result<()> {
        self.context.require_current()?;
        // SAFETY: the context is current.
        match unsafe { gl::GetError() } {
            gl::NO_ERROR => Ok(()),
            code => Err(Error::System(format!("OpenGL reported the error {code:#06x}"))),
        }
    }

    #[cfg(test)]
    pub fn set_max_record_count(&mut self, count: usize) {
        self.resources.records.max_record_count = count;
    }

    fn enter_context(&self) -> Result<Option<HostState>> {
        self.context.require_current()?;
        Ok(self.host_profile.map(HostState::save))
    }
}

/// Deletes its GL objects if their context is current. Otherwise they are deleted with the context.
impl Drop for GlRenderer {
    fn drop(&mut self) {
        if self.context.require_current().is_ok() {
            let Resources { programs, textures, meshes, records } = &mut self.resources;
            programs.delete();
            textures.delete();
            meshes.delete();
            records.delete();
            #[cfg(feature = "sdl2")]
            self.context.set_marker(false);
        }
    }
}
