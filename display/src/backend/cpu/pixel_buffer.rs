//! The caller's pixels, and their conversion to and from the rasteriser's format.

use super::simd::*;
use crate::{
    Error, Image, Result,
    resource::{Pixel, check_size, premultiply, unpremultiply},
};

/// The order of a pixel's four bytes in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChannelOrder {
    /// Red, green, blue, alpha: a browser's `ImageData`, or SDL's `RGBA32`.
    Rgba,
    /// Blue, green, red, alpha: most window surfaces, or SDL's `ARGB8888`. It is the faster one.
    Bgra,
}

/// The meaning of a pixel's fourth byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlphaMode {
    /// None: it is ignored when read, and written as 255.
    Opaque,
    /// Alpha that the colour channels are already multiplied by.
    Premultiplied,
    /// Alpha that they are not multiplied by. It cannot represent additive light over transparent pixels.
    Straight,
}

/// Borrowed pixels for a [`CpuRenderer`](crate::CpuRenderer) to draw into, with rows from the top.
pub struct PixelBuffer<'a> {
    pub(super) bytes: &'a mut [u8],
    pub(super) size: (u32, u32),
    pub(super) stride: usize,
    pub(super) format: PixelFormat,
}

impl<'a> PixelBuffer<'a> {
    /// Wraps `bytes`, in which a row starts at every `stride` bytes. They need no alignment, and the bytes between rows
    /// are never written.
    ///
    /// # Errors
    /// If a side exceeds [`Image::MAX_SIDE`], `stride` is less than four times the width, or `bytes` is too short.
    pub fn new(
        bytes: &'a mut [u8],
        size: (u32, u32),
        stride: usize,
        order: ChannelOrder,
        alpha: AlphaMode,
    ) -> Result<Self> {
        let ((width, height), length) = (size, bytes.len());
        check_size(width.max(1), height.max(1), Image::MAX_SIDE)?;
        let row_length = width as usize * size_of::<Pixel>();
        let last_row =
            stride.checked_mul(height.saturating_sub(1) as usize).and_then(|start| length.checked_sub(start));
        if stride < row_length || height > 0 && last_row.is_none_or(|available| available < row_length) {
            return Err(Error::BufferSize { width, height, stride, length });
        }
        Ok(Self { bytes, size, stride, format: PixelFormat { order, alpha } })
    }

    /// Wraps tightly packed pixels in the rasteriser's own format.
    pub(crate) fn from_pixels(pixels: &'a mut [Pixel], size: (u32, u32)) -> Self {
        let format = PixelFormat { order: ChannelOrder::Bgra, alpha: AlphaMode::Premultiplied };
        Self { bytes: pixels.as_flattened_mut(), size, stride: size.0 as usize * size_of::<Pixel>(), format }
    }
}

#[derive(Clone, Copy)]
pub(super) struct PixelFormat {
    order: ChannelOrder,
    alpha: AlphaMode,
}

impl PixelFormat {
    /// Converts a row of the caller's pixels.
    #[inline(always)]
    pub fn read_row<S: Simd>(self, simd: S, input: &[Pixel], output: &mut [Pixel]) {
        self.copy_row(simd, input, output);
        if self.alpha == AlphaMode::Straight {
            output.iter_mut().for_each(|pixel| *pixel = premultiply(swap_red_and_blue(*pixel).into()));
        }
    }

    /// Converts a row to the caller's format. If `output` was read before, its unchanged pixels keep their bytes.
    #[inline(always)]
    pub fn write_row<S: Simd>(self, simd: S, input: &[Pixel], output: &mut [Pixel], was_read: bool) {
        if self.alpha == AlphaMode::Straight {
            self.write_straight_row(input, output, was_read)
        } else {
            self.copy_row(simd, input, output)
        }
    }

    fn write_straight_row(self, input: &[Pixel], output: &mut [Pixel], was_read: bool) {
        let from_rgba = |pixel| if self.order == ChannelOrder::Rgba { pixel } else { swap_red_and_blue(pixel) };
        // Runs of one colour are common, and the division is slow.
        let mut last_conversion = ([0; 4], [0; 4]);
        for (&pixel, output) in input.iter().zip(output) {
            if pixel != last_conversion.0 {
                last_conversion = (pixel, from_rgba(unpremultiply(pixel).into()));
            }
            if !was_read || premultiply(from_rgba(*output).into()) != pixel {
                *output = last_conversion.1;
            }
        }
    }

    #[inline(always)]
    fn copy_row<S: Simd>(self, simd: S, input: &[Pixel], output: &mut [Pixel]) {
        let alpha_bits = if self.alpha == AlphaMode::Opaque { 0xff00_0000 } else { 0 };
        let ((input_vectors, input_tail), (output_vectors, output_tail)) =
            (input.as_chunks::<LANE_COUNT>(), output.as_chunks_mut::<LANE_COUNT>());
        for (input, output) in input_vectors.iter().zip(output_vectors) {
            let mut pixels = read_vector(simd, input);
            if self.order == ChannelOrder::Rgba {
                pixels = (pixels & 0xff00_ff00) | ((pixels >> 16) & 0xff) | ((pixels & 0xff) << 16);
            }
            write_vector(output, pixels | alpha_bits);
        }
        for (&input, output) in input_tail.iter().zip(output_tail) {
            let pixel = if self.order == ChannelOrder::Rgba { swap_red_and_blue(input) } else { input };
            *output = (u32::from_le_bytes(pixel) | alpha_bits).to_le_bytes();
        }
    }
}

#[inline(always)]
fn swap_red_and_blue([first, green, third, alpha]: Pixel) -> Pixel {
    [third, green, first, alpha]
}
