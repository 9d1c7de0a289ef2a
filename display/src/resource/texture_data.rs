//! The pixels behind a texture handle.

use super::mipmap::MipmapCache;
use crate::cache::generate_id;
use common::Color;
use parking_lot::Mutex;
use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32},
    },
};

/// Premultiplied blue, green, red and alpha: the order that GL drivers and window surfaces accept fastest.
pub(crate) type Pixel = [u8; 4];

/// Pixel buffers end with this many unused pixels, so that a SIMD load may start at their last pixel.
pub(crate) const PIXEL_PADDING: usize = 8;

/// As `Color::premultiplied`. It scales two channels with each multiplication, since every tinted draw calls it.
#[inline]
pub(crate) fn premultiply(color: Color) -> Pixel {
    let scale_pair = |low: u8, high: u8| {
        let products = (u32::from(low) | u32::from(high) << 16) * u32::from(color.a) + 0x0080_0080;
        (products + (products >> 8 & 0x00ff_00ff)) & 0xff00_ff00
    };
    (scale_pair(color.b, color.r) >> 8 | scale_pair(color.g, 255)).to_le_bytes()
}

pub(crate) fn unpremultiply([blue, green, red, alpha]: Pixel) -> Color {
    if alpha == 0 || alpha == 255 {
        return Color::rgba(red, green, blue, alpha);
    }
    let divide = |channel: u8| ((u16::from(channel) * 255 + u16::from(alpha / 2)) / u16::from(alpha)).min(255) as u8;
    Color::rgba(divide(red), divide(green), divide(blue), alpha)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Usage {
    Static,
    Dynamic,
    Target,
}

/// The pixels that a texture and all its regions share.
pub(crate) struct TextureData {
    #[cfg_attr(not(feature = "sdl2"), expect(dead_code, reason = "only damage tracking reads it"))]
    pub id: u64,
    pub size: [u32; 2],
    pub usage: Usage,
    /// With padding. Empty unless `usage` is `Static`.
    pub static_pixels: Vec<Pixel>,
    /// Whether every alpha is 0 or 255, so that blending reduces to a select.
    pub has_binary_alpha: bool,
    /// Its slot in the display list that drew it last. The display list verifies it.
    pub slot_hint: AtomicU32,
    pub is_readback_requested: AtomicBool,
    pub mipmaps: MipmapCache,
    /// Copied on write, so that a renderer reads a snapshot without holding the lock.
    store: Mutex<Option<Arc<PixelStore>>>,
}

/// The pixels of a dynamic texture or a render target.
#[derive(Clone)]
pub(crate) struct PixelStore {
    /// With padding.
    pub pixels: Vec<Pixel>,
    pub version: u64,
    /// The `version` at which each row was last written.
    row_versions: Vec<u64>,
}

impl TextureData {
    pub fn new(size: [u32; 2], usage: Usage, mut static_pixels: Vec<Pixel>) -> Arc<Self> {
        let is_static = usage == Usage::Static;
        let has_binary_alpha = is_static && static_pixels.iter().all(|pixel| matches!(pixel[3], 0 | 255));
        if is_static {
            static_pixels.reserve_exact(PIXEL_PADDING);
            static_pixels.extend([[0; 4]; PIXEL_PADDING]);
        }
        Arc::new(Self {
            id: generate_id(),
            size,
            usage,
            static_pixels,
            has_binary_alpha,
            slot_hint: AtomicU32::new(0),
            is_readback_requested: AtomicBool::new(false),
            mipmaps: MipmapCache::default(),
            store: Mutex::new(None),
        })
    }

    /// Returns the current mutable pixels, or `None` if none have been written.
    pub fn get_store(&self) -> Option<Arc<PixelStore>> {
        if self.usage == Usage::Static { None } else { self.store.lock().clone() }
    }

    /// Calls `write` with all mutable pixels, which start transparent, and marks `rows` as modified.
    pub fn write_pixels<T>(&self, rows: Range<usize>, write: impl FnOnce(&mut [Pixel]) -> T) -> T {
        let [width, height] = self.size.map(|side| side as usize);
        let mut guard = self.store.lock();
        let store = Arc::make_mut(guard.get_or_insert_with(|| {
            let pixels = vec![[0; 4]; width * height + PIXEL_PADDING];
            Arc::new(PixelStore { pixels, version: 0, row_versions: vec![0; height] })
        }));
        store.version += 1;
        store.row_versions[rows].fill(store.version);
        write(&mut store.pixels[..width * height])
    }
}

impl PixelStore {
    /// Returns the smallest range that contains every row written after `version`.
    pub fn find_modified_rows(&self, version: u64) -> Option<Range<usize>> {
        let is_modified = |&row_version: &u64| row_version > version;
        let first_row = (self.version > version).then(|| self.row_versions.iter().position(is_modified))??;
        Some(first_row..self.row_versions.iter().rposition(is_modified)? + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modified_rows_are_relative_to_the_readers_version() {
        let data = TextureData::new([1, 10], Usage::Dynamic, Vec::new());
        data.write_pixels(1..3, |_| ());
        data.write_pixels(6..7, |_| ());
        let store = data.get_store().unwrap();
        assert_eq!([0, 1, 2].map(|version| store.find_modified_rows(version)), [Some(1..7), Some(6..7), None]);
    }

    #[test]
    fn premultiplying_rounds_each_channel_to_the_nearest() {
        for (value, alpha) in (0..=255).flat_map(|alpha| (0..=255).map(move |value| (value, alpha))) {
            let scale = |channel: u8| ((2 * u32::from(channel) * u32::from(alpha) + 255) / 510) as u8;
            let expected = [scale(value), scale(value ^ 85), scale(!value), alpha];
            assert_eq!(premultiply(Color::rgba(!value, value ^ 85, value, alpha)), expected);
        }
    }

    #[test]
    fn unpremultiplying_is_the_inverse_of_premultiplying() {
        for (channel, alpha) in (0..=255).flat_map(|alpha| (0..=alpha).map(move |channel| (channel, alpha))) {
            assert_eq!(premultiply(unpremultiply([channel, 0, alpha, alpha])), [channel, 0, alpha, alpha]);
        }
    }
}
