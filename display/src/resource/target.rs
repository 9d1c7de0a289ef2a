use super::{Image, Texture, TextureData, Usage, check_size, unpremultiply};
use crate::Result;
use std::sync::atomic::Ordering::Relaxed;

/// A texture to draw into, with [`Canvas::with_target`](crate::Canvas::with_target) or a renderer's `render_to`.
///
/// It starts transparent and keeps its contents between frames. It is a reference-counted handle.
#[doc(alias = "RenderTarget")]
#[derive(Clone, Debug, PartialEq)]
pub struct Target(Texture);

impl Target {
    /// Creates a target of `width` by `height` pixels.
    ///
    /// # Errors
    /// If a side is 0 or exceeds [`Image::MAX_SIDE`].
    pub fn new(width: u32, height: u32) -> Result<Self> {
        check_size(width, height, Image::MAX_SIDE)?;
        Ok(Self(Texture::from_data(TextureData::new([width, height], Usage::Target, Vec::new()))))
    }

    /// Its contents, to draw like any texture.
    pub fn texture(&self) -> &Texture {
        &self.0
    }

    /// Returns the copy of its pixels that is in memory.
    ///
    /// The CPU back end draws into that copy. The GL back end updates it only on
    /// [`request_readback`](Self::request_readback), in [`Renderer::read`](crate::Renderer::read) and for a screenshot.
    pub fn read_pixels(&self) -> Image {
        let (data, store) = (&self.0.data, self.0.data.get_store());
        let get_pixel = |x, y| store.as_ref().map_or([0; 4], |store| store.pixels[(y * data.size[0] + x) as usize]);
        Image::from_fn(data.size[0], data.size[1], |x, y| unpremultiply(get_pixel(x, y)))
            .expect("`new` checked the size")
    }

    /// Makes the GL back end copy its pixels to memory after the next frame that uses it, which stalls that frame.
    pub fn request_readback(&self) {
        self.0.data.is_readback_requested.store(true, Relaxed);
    }
}
