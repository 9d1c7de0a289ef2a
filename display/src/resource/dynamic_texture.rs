use super::{Image, Texture, TextureData, Usage, check_size, premultiply};
use crate::{Error, Result};

/// A texture whose pixels can be replaced in every frame with no allocation, as an emulator or a minimap needs.
///
/// It starts transparent, and is a reference-counted handle. A frame shows the pixels that it holds when the frame is
/// rendered.
///
/// ```
/// let screen = display::DynamicTexture::new(160, 144)?;
/// screen.update_region([8, 0, 2, 1], &[255, 0, 0, 255, 0, 255, 0, 255])?;
/// # Ok::<(), display::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct DynamicTexture(Texture);

impl DynamicTexture {
    /// Creates a texture of `width` by `height` pixels.
    ///
    /// # Errors
    /// If a side is 0 or exceeds [`Image::MAX_SIDE`].
    pub fn new(width: u32, height: u32) -> Result<Self> {
        check_size(width, height, Image::MAX_SIDE)?;
        let data = TextureData::new([width, height], Usage::Dynamic, Vec::new());
        data.write_pixels(0..height as usize, |_| ());
        Ok(Self(Texture::from_data(data)))
    }

    /// Its pixels, to draw like any texture.
    pub fn texture(&self) -> &Texture {
        &self.0
    }

    /// Replaces all pixels. `rgba` has the layout of [`Image::rgba`].
    ///
    /// # Errors
    /// If `rgba` does not hold four bytes for each pixel.
    pub fn update(&self, rgba: &[u8]) -> Result<()> {
        self.update_region([0, 0, self.0.width(), self.0.height()], rgba)
    }

    /// Replaces the pixels of `region`, which is x, y, width and height.
    ///
    /// # Errors
    /// If `region` is empty or extends outside the texture, or `rgba` does not hold four bytes for each of its pixels.
    pub fn update_region(&self, region: [u32; 4], rgba: &[u8]) -> Result<()> {
        self.0.check_region(region)?;
        let ([x, y, width, height], stride) = (region.map(|value| value as usize), self.0.width() as usize);
        if rgba.len() != width * height * 4 {
            return Err(Error::PixelCount { width: region[2], height: region[3], bytes: rgba.len() });
        }
        self.0.data.write_pixels(y..y + height, |pixels| {
            for (row, source) in pixels.chunks_mut(stride).skip(y).zip(rgba.as_chunks::<4>().0.chunks(width)) {
                row[x..].iter_mut().zip(source).for_each(|(pixel, &color)| *pixel = premultiply(color.into()));
            }
        });
        Ok(())
    }
}
