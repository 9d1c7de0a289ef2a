//! The CPU back end: a threaded SIMD rasteriser. Its `unsafe` is confined to `gather`, `surface` and `thread_pool`.

mod aligned_sprite;
mod background;
mod band;
mod binning;
mod bounds;
mod column_lookup;
mod compositor;
mod constant_factors;
mod coverage;
#[cfg(feature = "sdl2")]
mod damage;
mod gather;
mod general_quad;
mod occlusion;
mod painter;
mod parallelogram;
mod pass;
mod pixel_buffer;
mod pixel_rect;
mod rotated_sprite;
mod rounded_box;
mod sampler;
mod simd;
mod surface;
#[cfg(test)]
mod tests;
mod thread_pool;

pub use pixel_buffer::{AlphaMode, ChannelOrder, PixelBuffer};
#[cfg(feature = "sdl2")]
pub(crate) use {damage::DamageTracker, pixel_rect::PixelRect};

use crate::{
    Canvas, Error, Image, Result, Target,
    display_list::DrawOrder,
    resource::{PixelStore, TextureData, check_size},
};
use band::Frame;
use common::Color;
use pass::{PassInput, PassRasterizer};
use std::sync::Arc;

/// A 1280 x 720 frame has 23 bands, so more threads than this would mostly wait.
const MAX_DEFAULT_THREAD_COUNT: usize = 16;
const MAX_THREAD_COUNT: usize = 256;

/// Draws canvases into memory, with no SDL, GL or GPU. It draws everything except a GLSL [`Shader`](crate::Shader).
///
/// Its output is the same for any thread count and SIMD instruction set. Keep one, so that its buffers and threads are
/// reused.
///
/// ```
/// use display::{AlphaMode, Canvas, ChannelOrder, Color, CpuRenderer, PixelBuffer};
///
/// let (mut renderer, mut canvas) = (CpuRenderer::new(), Canvas::new((2, 2)));
/// canvas.rect([1.0, 1.0, 1.0, 1.0], Color::hex(0x102030));
/// let mut bytes = [0; 24];
/// renderer.render(&canvas, PixelBuffer::new(&mut bytes, (2, 2), 12, ChannelOrder::Rgba, AlphaMode::Straight)?)?;
/// assert_eq!(bytes[16..20], [0x10, 0x20, 0x30, 255]);
/// # Ok::<(), display::Error>(())
/// ```
pub struct CpuRenderer {
    rasterizer: PassRasterizer,
    order: DrawOrder,
    /// Empty between frames.
    stores: Vec<Option<Arc<PixelStore>>>,
}

impl Default for CpuRenderer {
    fn default() -> Self {
        Self::new()
    }
}

impl CpuRenderer {
    /// Creates a renderer that uses every core, up to 16. Its threads start with the first frame that is large enough.
    pub fn new() -> Self {
        Self::with_thread_count(
            std::thread::available_parallelism().map_or(1, usize::from).min(MAX_DEFAULT_THREAD_COUNT),
        )
    }

    /// Creates a renderer that uses `thread_count` threads, from 1 to 256, the calling one included.
    pub fn with_thread_count(thread_count: usize) -> Self {
        let rasterizer = PassRasterizer::new(thread_count.clamp(1, MAX_THREAD_COUNT));
        Self { rasterizer, order: DrawOrder::default(), stores: Vec::new() }
    }

    /// Draws `canvas` into `output`, from its top left corner. A canvas that was not cleared draws over its pixels.
    ///
    /// # Errors
    /// If the canvas uses a GLSL shader or misuses a target.
    pub fn render(&mut self, canvas: &Canvas, output: PixelBuffer) -> Result<()> {
        self.render_part(canvas, output, [0, 0], None)
    }

    /// Draws the part of `canvas` that starts at `origin`, with a `background` if the canvas was not cleared.
    pub(crate) fn render_part(
        &mut self,
        canvas: &Canvas,
        output: PixelBuffer,
        origin: [i32; 2],
        mut background: Option<Color>,
    ) -> Result<()> {
        let (Self { rasterizer, order, stores }, list) = (self, &canvas.list);
        if list.has_shader() {
            return Err(Error::ShaderNeedsGl);
        }
        order.sort(list)?;
        stores.clear();
        stores.extend(list.textures.iter().map(|data| data.get_store()));
        for (pass, mut range_indices) in order.list_passes(list) {
            let (viewport, clear_color) = (pass.viewport, pass.clear_color);
            if let Some(slot) = pass.target_slot.map(|slot| slot as usize) {
                // While the snapshot exists, writing would copy the pixels.
                stores[slot] = None;
                let input = PassInput { frame: Frame { list, stores }, viewport, clear_color, origin: [0, 0] };
                write_target(&list.textures[slot], |output| rasterizer.draw_pass(input, &mut range_indices, output));
                stores[slot] = list.textures[slot].get_store();
            } else {
                let clear_color = clear_color.or(background.take());
                let input = PassInput { frame: Frame { list, stores }, viewport, clear_color, origin };
                rasterizer.draw_pass(input, &mut range_indices, PixelBuffer { bytes: output.bytes, ..output });
            }
        }
        stores.clear();
        Ok(())
    }

    /// Draws `canvas` into `target`, from its top left corner.
    ///
    /// # Errors
    /// As [`render`](Self::render), and if the canvas uses `target`.
    pub fn render_to(&mut self, canvas: &Canvas, target: &Target) -> Result<()> {
        let data = &target.texture().data;
        if canvas.list.contains_texture(data) {
            return Err(Error::TargetInUse);
        }
        write_target(data, |output| self.render(canvas, output))
    }

    /// Draws `canvas` over transparent pixels, and returns the image.
    ///
    /// # Errors
    /// As [`render`](Self::render), and if the canvas's size is not valid for an [`Image`].
    pub fn capture(&mut self, canvas: &Canvas) -> Result<Image> {
        let (width, height) = canvas.list.get_output_size();
        check_size(width, height, Image::MAX_SIDE)?;
        let (stride, mut rgba) = (width as usize * 4, vec![0; width as usize * height as usize * 4]);
        self.render(
            canvas,
            PixelBuffer::new(&mut rgba, (width, height), stride, ChannelOrder::Rgba, AlphaMode::Straight)?,
        )?;
        Image::new(width, height, rgba)
    }

    /// Compares `canvas` with the previous frame that `tracker` saw.
    #[cfg(feature = "sdl2")]
    pub(crate) fn track_damage(&mut self, canvas: &Canvas, tracker: &mut DamageTracker) -> Result<()> {
        let list = &canvas.list;
        self.order.sort(list)?;
        // Passes must run exactly once in each frame, so such a frame is drawn as one rectangle.
        if self.order.list_passes(list).any(|(pass, _)| pass.target_slot.is_some()) {
            tracker.invalidate();
        }
        tracker.begin_frame(list.get_output_size());
        for (pass, range_indices) in self.order.list_passes(list).filter(|(pass, _)| pass.target_slot.is_none()) {
            tracker.add_pass(self.rasterizer.level, list, pass, range_indices);
        }
        Ok(())
    }
}

fn write_target<T>(data: &TextureData, draw: impl FnOnce(PixelBuffer) -> T) -> T {
    data.write_pixels(0..data.size[1] as usize, |pixels| draw(PixelBuffer::from_pixels(pixels, data.size.into())))
}
