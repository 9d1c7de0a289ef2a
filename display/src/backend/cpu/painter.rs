use super::{
    compositor::{Channels, Compositor},
    pixel_rect::PixelRect,
    sampler::{PixelMap, Source},
    simd::*,
    surface::Surface,
};
use crate::resource::Pixel;

/// Colours the pixels that a shape covers, with a solid colour, a gradient or a texture.
#[derive(Clone, Copy)]
pub(super) struct Painter<'a, S: Simd> {
    pub compositor: Compositor<S>,
    pub texture: Option<(Source<'a>, PixelMap)>,
}

impl<S: Simd> Painter<'_, S> {
    /// Returns the shaded colours of the eight pixels that start at `x` in row `y`.
    #[inline(always)]
    pub fn get_colors(&self, x: i32, y: i32) -> Channels<S> {
        match &self.texture {
            None => self.compositor.shade_solid(),
            Some(_) => run_kernel(
                self.compositor.simd,
                #[inline(always)]
                || self.sample_texture(x, y),
            ),
        }
    }

    #[inline(always)]
    fn sample_texture(&self, x: i32, y: i32) -> Channels<S> {
        let Some((source, map)) = &self.texture else { return self.compositor.shade_solid() };
        let [u, v] = map.map_pixels(self.compositor.simd, x, y);
        self.compositor.shade(source.sample(u, v))
    }

    /// Whether each row has one colour, as with a solid colour or a vertical gradient.
    #[inline(always)]
    pub fn is_constant_along_rows(&self) -> bool {
        self.texture.as_ref().is_none_or(|(_, map)| map.is_constant_along_rows())
    }

    /// Blends shaded `colors` with a `coverage` from 0 to 255.
    #[inline(always)]
    pub fn blend_covered(&self, colors: Channels<S>, coverage: u32x8<S>, destination: Pixels<S>) -> Pixels<S> {
        self.compositor.blend(colors.multiply(Channels::broadcast(coverage)), destination)
    }

    /// Paints consecutive `vectors`, which start at the pixel `x` and `y`, with a constant `coverage`.
    #[inline(always)]
    pub fn paint_vectors(&self, vectors: &mut [[Pixel; LANE_COUNT]], [x, y]: [i32; 2], coverage: u32) {
        let simd = self.compositor.simd;
        run_kernel(
            simd,
            #[inline(always)]
            || {
                let factors = Channels::broadcast(u32x8::splat(simd, coverage));
                for (pixels, x) in vectors.iter_mut().zip((x..).step_by(LANE_COUNT)) {
                    let colors = self.sample_texture(x, y);
                    let colors = if coverage == 255 { colors } else { colors.multiply(factors) };
                    write_vector(pixels, self.compositor.blend(colors, read_vector(simd, pixels)));
                }
            },
        );
    }

    /// Paints all of `rect`.
    #[inline(always)]
    pub fn fill_rect(&self, surface: &mut Surface, rect: PixelRect) {
        let simd = self.compositor.simd;
        run_kernel(
            simd,
            #[inline(always)]
            || {
                if !self.is_constant_along_rows() {
                    return surface.update(
                        simd,
                        rect,
                        #[inline(always)]
                        |x, y, destination| {
                            self.compositor
                                .blend(self.sample_texture(rect.left + x as i32, rect.top + y as i32), destination)
                        },
                    );
                }
                for y in rect.top..rect.bottom {
                    self.compositor.fill_rect(surface, rect.with_rows(y..y + 1), self.get_colors(0, y));
                }
            },
        );
    }
}
