use super::PIXEL_PADDING;
use crate::{Error, Result};
use common::Color;
use std::fmt;

/// Pixels in memory: rows from the top, each pixel red, green, blue and straight alpha.
#[doc(alias = "CSurface")]
#[derive(PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    /// Its spare capacity is a texture's padding, so that the conversion does not reallocate.
    rgba: Vec<u8>,
}

impl Image {
    /// The longest side of an image, in pixels.
    pub const MAX_SIDE: u32 = 16_384;

    /// Creates an image from four bytes for each pixel.
    ///
    /// # Errors
    /// If a side is 0 or exceeds [`MAX_SIDE`](Self::MAX_SIDE), or `rgba` has another length.
    pub fn new(width: u32, height: u32, mut rgba: Vec<u8>) -> Result<Self> {
        check_size(width, height, Self::MAX_SIDE)?;
        if rgba.len() != width as usize * height as usize * 4 {
            return Err(Error::PixelCount { width, height, bytes: rgba.len() });
        }
        rgba.reserve_exact(4 * PIXEL_PADDING);
        Ok(Self { width, height, rgba })
    }

    /// Creates an image from a function that returns the colour at each x and y.
    ///
    /// # Errors
    /// If a side is 0 or exceeds [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn from_fn(width: u32, height: u32, mut color: impl FnMut(u32, u32) -> Color) -> Result<Self> {
        check_size(width, height, Self::MAX_SIDE)?;
        let pixels: Vec<[u8; 4]> =
            (0..width * height).map(|index| color(index % width, index / width).into()).collect();
        Self::new(width, height, pixels.into_flattened())
    }

    /// Returns the image with every pixel whose red, green and blue equal `key`'s made transparent.
    #[doc(alias = "color_key")]
    #[must_use]
    pub fn keyed(mut self, key: Color) -> Self {
        for pixel in self.rgba.as_chunks_mut::<4>().0 {
            if pixel[..3] == [key.r, key.g, key.b] {
                *pixel = [0; 4];
            }
        }
        self
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Four bytes for each pixel.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// Returns its pixels, in the same allocation unless the capacity is not a multiple of four bytes.
    pub(crate) fn into_pixels(self) -> Vec<[u8; 4]> {
        bytemuck::try_cast_vec(self.rgba).unwrap_or_else(|(_, rgba)| rgba.as_chunks().0.to_vec())
    }

    /// The colour at x and y. Outside the image it is transparent.
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        if x >= self.width || y >= self.height {
            return Color::TRANSPARENT;
        }
        self.rgba.as_chunks::<4>().0[(y * self.width + x) as usize].into()
    }
}

impl Clone for Image {
    fn clone(&self) -> Self {
        let mut rgba = Vec::with_capacity(self.rgba.len() + 4 * PIXEL_PADDING);
        rgba.extend(&self.rgba);
        Self { rgba, ..*self }
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({} x {})", self.width, self.height)
    }
}

pub(crate) fn check_size(width: u32, height: u32, limit: u32) -> Result<()> {
    let fits = (1..=limit).contains(&width) && (1..=limit).contains(&height);
    if fits { Ok(()) } else { Err(Error::ImageSize { width, height, limit }) }
}
