use common::Color;
use display::{Filter, Image, Texture};

/// The pixels of a tile or an image layer.
///
/// Tiled tints a translucent pixel after compositing it on white, so a black shadow takes on the tint. A map that has
/// tints keeps a second texture for each image with such pixels.
#[derive(Clone, Debug)]
pub(super) struct TileImage {
    pub texture: Texture,
    tint_base: Option<Texture>,
}

impl TileImage {
    pub fn new(image: Image, may_be_tinted: bool) -> display::Result<Self> {
        let is_translucent = |pixel: &[u8; 4]| !matches!(pixel[3], 0 | 255);
        let tint_base = (may_be_tinted && image.rgba().as_chunks().0.iter().any(is_translucent)).then(|| {
            Image::from_fn(image.width(), image.height(), |x, y| {
                let pixel = image.pixel(x, y);
                Color { a: pixel.a, ..Color::WHITE.lerp(pixel, f32::from(pixel.a) / 255.0) }
            })
        });
        Ok(Self { tint_base: tint_base.transpose()?.map(Texture::from), texture: image.into() })
    }

    pub fn crop(&self, [x, y, width, height]: [u32; 4]) -> display::Result<Self> {
        let crop = |texture: &Texture| texture.region(x, y, width, height);
        Ok(Self { texture: crop(&self.texture)?, tint_base: self.tint_base.as_ref().map(crop).transpose()? })
    }

    pub fn set_filter(&mut self, filter: Filter) {
        for texture in self.tint_base.iter_mut().chain([&mut self.texture]) {
            *texture = texture.clone().with_filter(filter);
        }
    }

    #[inline]
    pub fn select_texture(&self, is_tinted: bool) -> &Texture {
        self.tint_base.as_ref().filter(|_| is_tinted).unwrap_or(&self.texture)
    }
}

impl From<Texture> for TileImage {
    fn from(texture: Texture) -> Self {
        Self { texture, tint_base: None }
    }
}
