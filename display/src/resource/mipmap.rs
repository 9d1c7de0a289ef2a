//! Mipmaps, built on demand for each drawn region, so that a region never mixes with its neighbours.
//!
//! A mipmap is an ordinary texture that replaces the original when a draw is recorded. Both back ends therefore sample
//! the same pixels.

use super::{Pixel, Texture, TextureData, Usage};
use crate::cache::LruCache;
use parking_lot::Mutex;

/// Bounds the cache when the source rectangle changes in every frame.
const MIPMAP_BUDGET: usize = 4 << 20;

#[derive(Default)]
pub(crate) struct MipmapCache(Mutex<Option<Box<LruCache<Mipmap>>>>);

struct Mipmap {
    texture: Texture,
    /// The version of the dynamic texture that it was built from.
    version: u64,
}

impl TextureData {
    /// Returns `region` reduced by two to the power of `levels`, in x and in y. A render target has no mipmaps.
    pub fn get_mipmap(&self, region: [u16; 4], levels: [u32; 2], frame_id: u64) -> Option<Texture> {
        if self.usage == Usage::Target {
            return None;
        }
        let store = self.get_store();
        let (pixels, version) = store.as_ref().map_or((&self.static_pixels, 0), |store| (&store.pixels, store.version));
        let [left, top, width, height] = region.map(usize::from);
        let source = &pixels[top * self.size[0] as usize + left..];
        let size = [width.div_ceil(1 << levels[0]), height.div_ceil(1 << levels[1])];
        let reduce = |output: &mut [Pixel]| downsample(source, self.size[0] as usize, [width, height], output, size);

        let key = crate::cache::compute_hash((region, size), []);
        let mut guard = self.mipmaps.0.lock();
        let cache = guard.get_or_insert_with(|| Box::new(LruCache::new(MIPMAP_BUDGET)));
        let (mipmap, _) = cache.get_or_create(key, Some(frame_id), |used_bytes| {
            *used_bytes += size[0] * size[1] * size_of::<Pixel>() + size_of::<Self>();
            let texture_size = size.map(|side| side as u32);
            let texture = if self.usage == Usage::Static {
                let mut output = vec![[0; 4]; size[0] * size[1]];
                reduce(&mut output);
                Texture::from_pixels(texture_size, output)
            } else {
                Texture::from_data(Self::new(texture_size, Usage::Dynamic, Vec::new()))
            };
            Mipmap { texture, version: 0 }
        });
        if std::mem::replace(&mut mipmap.version, version) != version {
            mipmap.texture.data.write_pixels(0..size[1], reduce);
        }
        Some(mipmap.texture.clone())
    }
}

/// Box-filters `source` to `output_size`. A source pixel that straddles two output pixels is weighted by its overlap.
fn downsample(source: &[Pixel], stride: usize, size: [usize; 2], output: &mut [Pixel], output_size: [usize; 2]) {
    // In units of 1 / `output_size` of a source pixel, every boundary is an integer.
    let list_weights = |axis: usize, index: usize| {
        let (start, end, unit) = (index * size[axis], (index + 1) * size[axis], output_size[axis]);
        (start / unit..end.div_ceil(unit)).map(move |at| (at, (end.min((at + 1) * unit) - start.max(at * unit)) as u64))
    };
    let total_weight = (size[0] * size[1]) as u64;
    for (output_y, row) in output.chunks_mut(output_size[0]).enumerate() {
        for (output_x, pixel) in row.iter_mut().enumerate() {
            let mut sums = [total_weight / 2; 4];
            for (y, row_weight) in list_weights(1, output_y) {
                for (x, column_weight) in list_weights(0, output_x) {
                    let channels = sums.iter_mut().zip(source[y * stride + x]);
                    channels.for_each(|(sum, channel)| *sum += u64::from(channel) * row_weight * column_weight);
                }
            }
            *pixel = sums.map(|sum| (sum / total_weight) as u8);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_odd_width_splits_the_middle_pixel() {
        let mut output = [[0; 4]; 2];
        downsample(&[[0; 4], [90; 4], [240; 4]], 3, [3, 1], &mut output, [2, 1]);
        // Each output pixel is two thirds of an outer pixel and one third of the middle one.
        assert_eq!(output, [[30; 4], [190; 4]]);
    }
}
