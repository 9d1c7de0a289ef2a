//! Image files: decodes PNG, BMP and optionally JPEG, and encodes PNG.

use super::{Image, Texture, check_size};
use crate::{Error, Result};
use ::image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageFormat, ImageReader, Limits};
use std::{io::Cursor, path::Path};

const SUPPORTED_FORMATS: &str = if cfg!(feature = "jpeg") { "PNG, JPEG or BMP" } else { "PNG or BMP" };

impl Image {
    /// Reads a PNG, BMP or, with the `jpeg` feature, JPEG file. The format is detected from the content.
    ///
    /// # Errors
    /// If the file cannot be read or decoded, or a side exceeds [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::decode(path, &std::fs::read(path).map_err(|cause| Error::from_file(path, cause))?)
    }

    /// Decodes the bytes of such a file. `name` appears in errors.
    ///
    /// # Errors
    /// If `bytes` cannot be decoded, or a side exceeds [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn decode(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Self> {
        decode_image(bytes).map_err(|cause| Error::from_file(name.as_ref(), cause))
    }

    /// Writes a PNG file.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let (path, mut png) = (path.as_ref(), Cursor::new(Vec::new()));
        let (width, height, color) = (self.width(), self.height(), ExtendedColorType::Rgba8);
        ::image::write_buffer_with_format(&mut png, self.rgba(), width, height, color, ImageFormat::Png)
            .map_err(|cause| Error::from_file(path, cause))?;
        std::fs::write(path, png.into_inner()).map_err(|cause| Error::from_file(path, cause))
    }
}

impl Texture {
    /// Reads an image file. For a colour key, use [`Image::keyed`].
    ///
    /// # Errors
    /// As [`Image::load`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Image::load(path).map(Self::from)
    }
}

/// Returns the size in a PNG or BMP header. For a huge size, the decoder's own error would not name our limit.
fn read_header_size(bytes: &[u8]) -> Option<[u32; 2]> {
    let read_word = |offset: usize| bytes.get(offset..)?.first_chunk().copied();
    if bytes.starts_with(b"\x89PNG") && read_word(12)? == *b"IHDR" {
        return Some([read_word(16)?, read_word(20)?].map(u32::from_be_bytes));
    }
    // BITMAPCOREHEADER is shorter and has 16-bit sides. A negative height means top-down rows.
    let is_bmp = bytes.starts_with(b"BM") && u32::from_le_bytes(read_word(14)?) >= 40;
    is_bmp.then_some([read_word(18)?, read_word(22)?].map(|side| i32::from_le_bytes(side).unsigned_abs()))
}

/// Returns the fourth byte of each pixel of an uncompressed 32-bit BMP, top row first, unless all are zero.
///
/// The format reserves that byte, but editors store alpha in it, and SDL and browsers read it by this rule.
fn read_bmp_alpha(bytes: &[u8], width: usize, height: usize) -> Option<Vec<u8>> {
    let read_word = |offset: usize| bytes.get(offset..)?.first_chunk().copied().map(u32::from_le_bytes);
    let is_uncompressed_32_bit = read_word(14)? >= 40 && read_word(26)? >> 16 == 32 && read_word(30)? == 0;
    let pixels = bytes.get(read_word(10)? as usize..).filter(|_| is_uncompressed_32_bit)?.as_chunks::<4>().0;
    let mut rows: Vec<_> = pixels.get(..width * height)?.chunks(width).collect();
    if read_word(22)?.cast_signed() > 0 {
        rows.reverse();
    }
    let alpha: Vec<u8> = rows.into_iter().flatten().map(|pixel| pixel[3]).collect();
    alpha.iter().any(|&value| value != 0).then_some(alpha)
}

fn decode_image(bytes: &[u8]) -> Result<Image, Box<dyn std::error::Error>> {
    if let Some([width, height]) = read_header_size(bytes) {
        check_size(width, height, Image::MAX_SIDE)?;
    }
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let format = reader.format();
    let is_jpeg = cfg!(feature = "jpeg") && format == Some(ImageFormat::Jpeg);
    if !is_jpeg && !matches!(format, Some(ImageFormat::Png | ImageFormat::Bmp)) {
        return Err(format!("this is not a {SUPPORTED_FORMATS} image").into());
    }
    // The default limit rejects a valid image of the maximum size, which takes 8 bytes a pixel at 16 bits a channel.
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(u64::from(Image::MAX_SIDE).pow(2) * 8 + (64 << 20));
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_size(width, height, Image::MAX_SIDE)?;
    // A failed allocation inside the decoder would abort the process.
    Vec::<u8>::new()
        .try_reserve_exact(decoder.total_bytes().try_into()?)
        .map_err(|_| format!("there is not enough memory for an image of {width} x {height}"))?;
    // Cameras store a photograph's rotation as EXIF data. Editors ignore it in other formats.
    let orientation = is_jpeg.then(|| decoder.orientation().ok()).flatten();
    let mut decoded = DynamicImage::from_decoder(decoder)?;
    orientation.into_iter().for_each(|orientation| decoded.apply_orientation(orientation));
    let mut rgba = decoded.into_rgba8();
    if format == Some(ImageFormat::Bmp)
        && let Some(alpha) = read_bmp_alpha(bytes, width as usize, height as usize)
    {
        rgba.pixels_mut().zip(alpha).for_each(|(pixel, alpha)| pixel[3] = alpha);
    }
    Ok(Image::new(rgba.width(), rgba.height(), rgba.into_raw())?)
}
