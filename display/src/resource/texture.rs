use super::{Image, Pixel, TextureData, Usage, premultiply};
use crate::{Error, Result};
use common::{Rect, Vec2, vec2};
use std::{fmt, sync::Arc};

/// How a texture is sampled when it is not drawn pixel for pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    /// Nearest-neighbour sampling, for pixel art.
    #[default]
    Nearest,
    /// Bilinear sampling, for smooth art that is scaled, rotated or moved by fractions of a pixel. Below half size
    /// it samples a mipmap.
    Linear,
}

/// A reference-counted handle to pixels, or to a region of them. It needs no GL context and has no lifetime.
///
/// The GL back end uploads the pixels to its atlas when they are first drawn, and frees that space after the last
/// handle is dropped.
#[derive(Clone)]
pub struct Texture {
    pub(crate) data: Arc<TextureData>,
    /// Left, top, width and height within `data`.
    pub(crate) region: [u16; 4],
    pub(crate) filter: Filter,
    pub(crate) is_opaque: bool,
}

impl Texture {
    /// Creates a texture from a copy of the image's pixels.
    pub fn new(image: &Image) -> Self {
        image.clone().into()
    }

    pub(crate) fn from_pixels(size: [u32; 2], pixels: Vec<Pixel>) -> Self {
        let is_opaque = are_opaque(&pixels);
        Self { is_opaque, ..Self::from_data(TextureData::new(size, Usage::Static, pixels)) }
    }

    pub(crate) fn from_data(data: Arc<TextureData>) -> Self {
        let region = [0, 0, data.size[0] as u16, data.size[1] as u16];
        Self { data, region, filter: Filter::Nearest, is_opaque: false }
    }

    /// Returns a handle to a part of this texture, with no copy. Drawing it never samples outside that part.
    ///
    /// # Errors
    /// If the region is empty or extends outside this texture.
    pub fn region(&self, x: u32, y: u32, width: u32, height: u32) -> Result<Self> {
        self.check_region([x, y, width, height])?;
        let region = [self.region[0] + x as u16, self.region[1] + y as u16, width as u16, height as u16];
        let mut texture = Self { region, ..self.clone() };
        texture.is_opaque = self.is_opaque || (0..height).all(|y| texture.get_row(y).is_some_and(are_opaque));
        Ok(texture)
    }

    pub(crate) fn check_region(&self, region: [u32; 4]) -> Result<()> {
        let ([x, y, width, height], texture) = (region, [self.width(), self.height()]);
        let fits = |start: u32, length: u32, limit| length > 0 && start.saturating_add(length) <= limit;
        let is_valid = fits(x, width, texture[0]) && fits(y, height, texture[1]);
        if is_valid { Ok(()) } else { Err(Error::Region { region, texture }) }
    }

    /// Returns a handle to the same pixels that is sampled with `filter`, unless a draw sets another.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// The width in pixels.
    #[inline]
    pub fn width(&self) -> u32 {
        self.region[2].into()
    }

    /// The height in pixels.
    #[inline]
    pub fn height(&self) -> u32 {
        self.region[3].into()
    }

    /// The width and height in pixels.
    #[inline]
    pub fn size(&self) -> Vec2 {
        vec2(self.region[2].into(), self.region[3].into())
    }

    /// Its region within the image that it was created from.
    #[doc(alias = "get_source_rect")]
    #[inline]
    pub fn source(&self) -> Rect {
        self.region.map(f32::from).into()
    }

    /// The alpha at `x` and `y`. It is 0 outside the texture, and in a [`Target`](crate::Target) or a
    /// [`DynamicTexture`](crate::DynamicTexture).
    #[doc(alias = "get_alpha")]
    pub fn alpha_at(&self, x: u32, y: u32) -> u8 {
        self.get_row(y).and_then(|row| row.get(x as usize)).map_or(0, |pixel| pixel[3])
    }

    /// Returns a row of a static texture's region.
    pub(crate) fn get_row(&self, y: u32) -> Option<&[Pixel]> {
        let [left, top, width, height] = self.region.map(usize::from);
        let start = (y < height as u32).then(|| (top + y as usize) * self.data.size[0] as usize + left)?;
        self.data.static_pixels.get(start..start + width)
    }
}

/// Reuses the image's allocation, where [`Texture::new`] copies it.
impl From<Image> for Texture {
    fn from(image: Image) -> Self {
        let (size, mut pixels) = ([image.width(), image.height()], image.into_pixels());
        pixels.iter_mut().for_each(|pixel| *pixel = premultiply((*pixel).into()));
        Self::from_pixels(size, pixels)
    }
}

/// Two handles are equal if they have the same pixels, region and filter.
impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.data, &other.data) && self.region == other.region && self.filter == other.filter
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, width, height] = self.region;
        write!(formatter, "Texture({width} x {height} at {x}, {y})")
    }
}

fn are_opaque(pixels: &[Pixel]) -> bool {
    pixels.iter().all(|pixel| pixel[3] == 255)
}
