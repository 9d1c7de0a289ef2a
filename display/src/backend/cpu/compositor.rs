//! Arithmetic on vectors of premultiplied pixels.

use super::{constant_factors::ConstantFactors, pixel_rect::PixelRect, simd::*, surface::Surface};
use crate::{BlendMode, resource::Pixel};

const ALPHA_MASK: u32 = 0xff00_0000;

/// One 16-bit number for each channel of eight pixels: blue and red, then green and alpha.
#[derive(Clone, Copy)]
pub(super) struct Channels<S: Simd>(pub [u16x16<S>; 2]);

impl<S: Simd> Channels<S> {
    #[inline(always)]
    pub fn split(pixels: Pixels<S>) -> Self {
        let pairs: u16x16<S> = pixels.bitcast();
        Self([pairs & 0xff, pairs >> 8])
    }

    /// Repeats each lane of `values`, which fits 16 bits, for all four channels.
    #[inline(always)]
    pub fn broadcast(values: u32x8<S>) -> Self {
        Self([(values | (values << 16)).bitcast(); 2])
    }

    /// The inverse of `split`.
    #[inline(always)]
    pub fn join(self) -> Pixels<S> {
        (self.0[0] | (self.0[1] << 8)).bitcast()
    }

    /// Returns `self * factors / 255`, rounded to the nearest.
    #[inline(always)]
    pub fn multiply(self, factors: Self) -> Self {
        Self([divide_by_255(self.0[0] * factors.0[0]), divide_by_255(self.0[1] * factors.0[1])])
    }

    /// Saturates at 255.
    #[inline(always)]
    pub fn add(self, other: Self) -> Self {
        let even = add(self.0[0].bitcast(), other.0[0].bitcast());
        Self([even.bitcast(), add(self.0[1].bitcast(), other.0[1].bitcast()).bitcast()])
    }

    /// Returns 255 minus each pixel's alpha, for all four channels.
    #[inline(always)]
    fn get_transparency(self) -> Self {
        let odd = *self.0[1];
        Self(
            [u16x16::from_fn(
                self.0[1].simd,
                #[inline(always)]
                |lane| odd[lane | 1],
            ) ^ 255; 2],
        )
    }

    #[inline(always)]
    pub fn blend_over(self, destination: Pixels<S>) -> Pixels<S> {
        self.add(Self::split(destination).multiply(self.get_transparency())).join()
    }
}

/// Interpolates from `start` at a weight of 0 to `end` at 256.
#[inline(always)]
pub(super) fn interpolate_channels<S: Simd>(
    Channels(start): Channels<S>,
    Channels(end): Channels<S>,
    weights: Channels<S>,
) -> Channels<S> {
    // The terms may wrap, but each sum fits 16 bits.
    let even = (start[0] << 8) + (end[0] - start[0]) * weights.0[0] + 128;
    Channels([even >> 8, ((start[1] << 8) + (end[1] - start[1]) * weights.0[1] + 128) >> 8])
}

#[inline(always)]
pub(super) fn interpolate<S: Simd>([start, end]: [Pixels<S>; 2], weights: Channels<S>) -> Channels<S> {
    interpolate_channels(Channels::split(start), Channels::split(end), weights)
}

#[inline(always)]
fn add<S: Simd>(first: Pixels<S>, second: Pixels<S>) -> Pixels<S> {
    first.bitcast::<u8x32<S>>().saturating_add(second.bitcast::<u8x32<S>>()).bitcast()
}

#[inline(always)]
pub(super) fn blend_over<S: Simd>(source: Pixels<S>, destination: Pixels<S>) -> Pixels<S> {
    add(source, Channels::split(destination).multiply(Channels::split(source).get_transparency()).join())
}

/// The same as `blend_over` for a `source` whose alpha is 0 or 255.
#[inline(always)]
pub(super) fn blend_binary<S: Simd>(source: Pixels<S>, destination: Pixels<S>) -> Pixels<S> {
    // A comparison here would become a slow masked store, as `LaneMask` explains.
    source | (destination & !(source.bitcast::<i32x8<S>>() >> 31).bitcast::<Pixels<S>>())
}

/// The tint, colour transform and blend mode of one draw.
#[derive(Clone, Copy)]
pub(super) struct Compositor<S: Simd> {
    pub simd: S,
    tint: Pixel,
    /// `None` if `tint` is white.
    tint_factors: Option<ConstantFactors<S>>,
    matrix: Option<[[i16; 4]; 3]>,
    mode: BlendMode,
}

impl<S: Simd> Compositor<S> {
    #[inline(always)]
    pub fn new(simd: S, tint: Pixel, matrix: Option<[[i16; 4]; 3]>, mode: BlendMode) -> Self {
        let mode = if tint[3] == 0 && mode == BlendMode::Alpha { BlendMode::Add } else { mode };
        let tint_factors = if tint == [255; 4] { None } else { Some(ConstantFactors::new(simd, tint)) };
        Self { simd, tint, tint_factors, matrix, mode }
    }

    /// Calls `kernel` with it. The kernel is compiled once more for each frequent blend mode, with no colour transform.
    #[inline(always)]
    pub fn specialize(self, mut kernel: impl FnMut(Self)) {
        match (self.matrix, self.mode) {
            (None, BlendMode::Alpha) => kernel(Self { matrix: None, mode: BlendMode::Alpha, ..self }),
            (None, BlendMode::Add) => kernel(Self { matrix: None, mode: BlendMode::Add, ..self }),
            (None, BlendMode::Multiply) => kernel(Self { matrix: None, mode: BlendMode::Multiply, ..self }),
            _ => kernel(self),
        }
    }

    /// Whether `blend` is the same as `blend_over`.
    #[inline(always)]
    pub fn is_source_over(&self) -> bool {
        self.mode == BlendMode::Alpha
    }

    /// Whether `composite` is the same as `blend_over`.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.tint == [255; 4] && self.matrix.is_none() && self.mode == BlendMode::Alpha
    }

    /// Returns the tint, if `composite` is only that and `blend_over`.
    #[inline(always)]
    pub fn find_simple_tint(&self) -> Option<Pixel> {
        (self.matrix.is_none() && self.is_source_over()).then_some(self.tint)
    }

    #[inline(always)]
    pub fn composite(&self, source: Channels<S>, destination: Pixels<S>) -> Pixels<S> {
        self.blend(self.shade(source), destination)
    }

    /// Returns the colour of a draw that has no texture.
    #[inline(always)]
    pub fn shade_solid(&self) -> Channels<S> {
        self.transform_colors(Channels::split(Pixels::splat(self.simd, u32::from_le_bytes(self.tint))))
    }

    /// Applies the tint and the colour transform.
    #[inline(always)]
    pub fn shade(&self, colors: Channels<S>) -> Channels<S> {
        self.transform_colors(if let Some(factors) = self.tint_factors { factors.multiply(colors) } else { colors })
    }

    #[inline(always)]
    fn transform_colors(&self, colors: Channels<S>) -> Channels<S> {
        let Some(matrix) = &self.matrix else { return colors };
        let (even, odd): (i16x16<S>, i16x16<S>) = (colors.0[0].bitcast(), colors.0[1].bitcast());
        // Additive pixels have no alpha, so their brightest channel is the limit.
        let maxima: i32x8<S> = even.max(odd).bitcast();
        let limit = (maxima >> 16).max(maxima & 0xffff);
        let mut outputs = [limit; 3];
        for (output, &[red, green, blue, alpha]) in outputs.iter_mut().zip(matrix) {
            let factors: [u32; 2] = bytemuck::cast([blue, red, green, alpha]);
            let sum = even.pairwise_dot_product(u32x8::splat(self.simd, factors[0]).bitcast::<i16x16<S>>())
                + odd.pairwise_dot_product(u32x8::splat(self.simd, factors[1]).bitcast::<i16x16<S>>());
            *output = ((sum + 128) >> 8).max(0).min(limit);
        }
        let [red, green, blue] = outputs;
        Channels([(blue | (red << 16)).bitcast(), (green | (odd.bitcast::<i32x8<S>>() & !0xffff)).bitcast()])
    }

    /// In every mode, a `source` of zero leaves `destination` unchanged, so coverage is a factor of `source`.
    #[inline(always)]
    pub fn blend(&self, source: Channels<S>, destination: Pixels<S>) -> Pixels<S> {
        if self.mode == BlendMode::Alpha {
            return source.blend_over(destination);
        } else if self.mode == BlendMode::Add {
            return add(source.join() & !ALPHA_MASK, destination);
        }
        let destination = Channels::split(destination);
        if self.mode == BlendMode::Multiply {
            destination.multiply(source.add(source.get_transparency())).join()
        } else if self.mode == BlendMode::Screen {
            source.add(destination.multiply(Channels::split(!source.join()))).join()
        } else {
            destination.multiply(source.get_transparency()).join()
        }
    }

    /// Blends one shaded `color` over `rect`.
    #[inline(always)]
    pub fn fill_rect(&self, surface: &mut Surface, rect: PixelRect, channels: Channels<S>) {
        let color = channels.join();
        if self.mode != BlendMode::Alpha {
            surface.update(
                self.simd,
                rect,
                #[inline(always)]
                |_, _, destination| self.blend(channels, destination),
            );
        } else if color[0] >= ALPHA_MASK {
            surface.map(
                self.simd,
                rect,
                #[inline(always)]
                |_| color,
            );
        } else if color[0] != 0 {
            surface.map(
                self.simd,
                rect,
                #[inline(always)]
                |destination| blend_over(color, destination),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn multiplication_rounds_to_the_nearest_for_every_pair_of_bytes() {
        let levels = list_supported_levels();
        for (value, factor) in (0..=255u32).flat_map(|value| (0..=255u32).map(move |factor| (value, factor))) {
            for &level in &levels {
                let products = dispatch!(level, simd => {
                    let values = Channels::split(Pixels::splat(simd, value * 0x0101_0101));
                    let product = values.multiply(Channels::broadcast(u32x8::splat(simd, factor)));
                    [product.join()[0], ConstantFactors::new(simd, [factor as u8; 4]).multiply(values).join()[0]]
                });
                let expected = (2 * value * factor + 255) / 510 * 0x0101_0101;
                assert_eq!(products, [expected; 2], "{value} * {factor}, {level:?}");
            }
        }
    }
}
