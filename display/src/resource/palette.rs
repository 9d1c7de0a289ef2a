use super::{Pixel, TextureData, Usage, premultiply, unpremultiply};
use crate::cache::WeakMap;
use common::Color;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use std::{fmt, sync::Arc};

/// A palette swap for [`Canvas::with_palette`](crate::Canvas::with_palette). A reference-counted handle.
///
/// It keeps a recoloured copy of each texture that is drawn with it, so create it once and keep it.
#[derive(Clone)]
pub struct Palette(Arc<PaletteData>);

struct PaletteData {
    replacements: FxHashMap<[u8; 3], [u8; 3]>,
    /// For each texture, its recoloured copy and the version that was copied.
    copies: Mutex<WeakMap<TextureData, (Arc<TextureData>, u64)>>,
}

impl Palette {
    /// Creates a palette that replaces the first colour of each pair with the second. Only red, green and blue are
    /// compared and replaced: each pixel keeps its alpha.
    pub fn new(pairs: impl IntoIterator<Item = (Color, Color)>) -> Self {
        let replacements = pairs.into_iter().map(|(from, to)| ([from.r, from.g, from.b], [to.r, to.g, to.b])).collect();
        Self(Arc::new(PaletteData { replacements, copies: Mutex::default() }))
    }

    /// Returns the recoloured copy of `data`, or `None` for a render target, whose pixels are not known yet.
    pub(crate) fn recolor_texture(&self, data: &Arc<TextureData>) -> Option<Arc<TextureData>> {
        if data.usage == Usage::Target {
            return None;
        }
        let mut copies = self.0.copies.lock();
        if copies.get(data).is_none() {
            copies.remove_expired().for_each(drop);
        }
        let (copy, version) = copies.get_or_create(data, || {
            let pixels = data.static_pixels.iter().take((data.size[0] * data.size[1]) as usize);
            (TextureData::new(data.size, data.usage, pixels.map(|&pixel| self.recolor_pixel(pixel)).collect()), 0)
        });
        if let Some(store) = data.get_store().filter(|store| store.version != *version) {
            *version = store.version;
            copy.write_pixels(0..data.size[1] as usize, |pixels| {
                pixels.iter_mut().zip(&store.pixels).for_each(|(output, &pixel)| *output = self.recolor_pixel(pixel));
            });
        }
        Some(copy.clone())
    }

    fn recolor_pixel(&self, pixel: Pixel) -> Pixel {
        let (color, replacements) = (unpremultiply(pixel), &self.0.replacements);
        let to_pixel = |&[red, green, blue]: &[u8; 3]| premultiply(Color::rgba(red, green, blue, color.a));
        let replacement = match color.a {
            0 => None,
            255 => replacements.get(&[color.r, color.g, color.b]),
            // Premultiplying lost precision, so the keys are compared after the same loss.
            _ => replacements.iter().filter(|(from, _)| to_pixel(from) == pixel).min().map(|(_, to)| to),
        };
        replacement.map_or(pixel, to_pixel)
    }
}

impl fmt::Debug for Palette {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Palette({} colours)", self.0.replacements.len())
    }
}
