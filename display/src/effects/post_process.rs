use super::{generate_texture, target_pool::TargetPool, to_smooth_byte};
use crate::{BlendMode, Canvas, ColorTransform, Filter, Target, Texture};
use common::{Color, Transform, vec2};

/// The image is halved at most this many times, which limits a radius to about 400 pixels.
const MAX_LEVEL: u32 = 8;
/// The share of bloom at each level that comes from the wider levels below it.
const BLOOM_SCATTER: f32 = 0.65;

/// One step of a [`PostProcess`]. A radius is in the canvas's units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PostEffect {
    /// An approximately Gaussian blur.
    Blur {
        /// About twice the standard deviation.
        radius: f32,
    },
    /// A glow around bright pixels.
    Bloom {
        /// The channel value, from 0 to 1, above which a pixel glows.
        threshold: f32,
        /// The glow's brightness, usually from 0.5 to 2.
        intensity: f32,
        /// How far it spreads.
        radius: f32,
    },
    /// Fades the corners to this colour, whose alpha is the strength.
    Vignette(Color),
    /// Colour grading.
    Grade(ColorTransform),
}

/// Applies a chain of effects to part of a frame. Create it once, and keep it.
///
/// ```
/// use display::{Canvas, Color, PostEffect, PostProcess};
///
/// let bloom = PostEffect::Bloom { threshold: 0.7, intensity: 1.0, radius: 24.0 };
/// let post = PostProcess::new([bloom, PostEffect::Vignette(Color::BLACK.faded(0.6))]);
/// let mut canvas = Canvas::new((320, 180));
/// post.draw(&mut canvas, |canvas| _ = canvas.circle([160.0, 90.0], 20.0, Color::WHITE));
/// ```
pub struct PostProcess {
    /// The effects, in the order in which they apply. They can be changed between frames.
    pub effects: Vec<PostEffect>,
    vignette: Texture,
    targets: TargetPool,
}

impl PostProcess {
    /// Creates a chain of `effects`.
    pub fn new(effects: impl IntoIterator<Item = PostEffect>) -> Self {
        let vignette = generate_texture(128, |position| {
            [to_smooth_byte(((position * 2.0).add_scalar(-1.0).norm() - 0.5) / 0.95); 4]
        });
        Self { effects: effects.into_iter().collect(), vignette, targets: TargetPool::default() }
    }

    /// Runs `draw` in the current coordinates, over black, and fills the current clip with the result of the effects.
    /// Later draws are not affected, so draw the HUD afterwards.
    pub fn draw<T>(&self, canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas) -> T) -> T {
        let (state, scale) = (*canvas.list.get_state(), canvas.pixel_scale());
        let [mut image, mut spare] = [0, 1].map(|index| self.targets.get_target(canvas, state.clip.size(), index));
        let result =
            canvas.with_redirection(&image, Transform::translation(-state.clip.min()) * state.to_pixels, |canvas| {
                canvas.clear(Color::BLACK);
                draw(canvas)
            });
        for effect in &self.effects {
            match *effect {
                PostEffect::Blur { radius } => self.apply_blur(canvas, &image, radius * scale),
                PostEffect::Bloom { threshold, intensity, radius } => {
                    let gain = intensity / (1.0 - threshold).max(0.01);
                    let rows = ColorTransform::IDENTITY
                        .rows
                        .map(|row| [row[0] * gain, row[1] * gain, row[2] * gain, -threshold * gain]);
                    self.apply_bloom(canvas, &image, ColorTransform { rows }, radius * scale);
                }
                PostEffect::Vignette(color) => canvas.with_target(&image, |canvas| {
                    canvas.draw(&self.vignette, [0.0, 0.0]).size(image.texture().size()).tint(color);
                }),
                PostEffect::Grade(transform) => {
                    replace_contents(canvas, &spare, |canvas| {
                        canvas.with_color_transform(transform, |canvas| stretch_target(canvas, &image, 1.0))
                    });
                    std::mem::swap(&mut image, &mut spare);
                }
            }
        }
        canvas.with_pixel_coordinates(|canvas| _ = canvas.draw(image.texture(), state.clip.min()));
        result
    }

    /// Returns the target at `level`, whose pixels span two to the power of `level` pixels of `image`.
    fn get_level(&self, canvas: &Canvas, image: &Target, level: u32, is_spare: bool) -> Target {
        self.targets.get_target(
            canvas,
            image.texture().size() / (1 << level) as f32,
            2 + 2 * level + u32::from(is_spare),
        )
    }

    /// Blurs `source`, which is at `level`, by about `radius` of its pixels.
    fn spread_level(&self, canvas: &mut Canvas, image: &Target, source: &Target, level: u32, radius: f32) {
        let spare = self.get_level(canvas, image, level, true);
        for (input, output, axis) in [(source, &spare, vec2(radius, 0.0)), (&spare, source, vec2(0.0, radius))] {
            // A running average with binomial weights. The centre comes first, since it alone covers the edges.
            replace_contents(canvas, output, |canvas| {
                for (offset, opacity) in
                    [(0.0, 1.0), (-0.5, 0.4), (0.5, 4.0 / 14.0), (-1.0, 1.0 / 15.0), (1.0, 1.0 / 16.0)]
                {
                    canvas.draw(input.texture(), axis * offset).filter(Filter::Linear).opacity(opacity);
                }
            });
        }
    }

    /// Halves `source` into the target at `level`, and returns that.
    fn downsample(
        &self,
        canvas: &mut Canvas,
        image: &Target,
        source: &Target,
        level: u32,
        transform: ColorTransform,
    ) -> Target {
        let output = self.get_level(canvas, image, level, false);
        replace_contents(canvas, &output, |canvas| {
            canvas.with_color_transform(transform, |canvas| {
                // An odd side is stretched by one pixel, so that it covers the last pixel of `output`.
                canvas.draw(source.texture(), [0.0, 0.0]).size(output.texture().size()).filter(Filter::Linear);
            });
        });
        output
    }

    fn apply_blur(&self, canvas: &mut Canvas, image: &Target, radius: f32) {
        if radius.is_nan() || radius < 0.1 {
            return;
        }
        let (last_level, mut source) = (count_levels(radius), image.clone());
        for level in 1..=last_level {
            source = self.downsample(canvas, image, &source, level, ColorTransform::IDENTITY);
        }
        self.spread_level(canvas, image, &source, last_level, (radius / (1 << last_level) as f32).min(4.0));
        for level in (0..last_level).rev() {
            let output = if level == 0 { image.clone() } else { self.get_level(canvas, image, level, false) };
            replace_contents(canvas, &output, |canvas| stretch_target(canvas, &source, 1.0));
            source = output;
        }
    }

    fn apply_bloom(&self, canvas: &mut Canvas, image: &Target, extract_highlights: ColorTransform, radius: f32) {
        // The two largest levels are only steps on the way down: blurring them would cost the most and show the least.
        let (first_level, mut source) = (count_levels(radius).clamp(1, 2), image.clone());
        let last_level = count_levels(2.0 * radius).max(first_level);
        for level in 1..=last_level {
            let transform = if level == 1 { extract_highlights } else { ColorTransform::IDENTITY };
            source = self.downsample(canvas, image, &source, level, transform);
            if level >= first_level {
                self.spread_level(canvas, image, &source, level, 2.0);
            }
        }
        for level in (first_level..last_level).rev() {
            let output = self.get_level(canvas, image, level, false);
            canvas.with_target(&output, |canvas| stretch_target(canvas, &source, BLOOM_SCATTER));
            source = output;
        }
        canvas.with_target(image, |canvas| {
            canvas.with_blend_mode(BlendMode::Add, |canvas| stretch_target(canvas, &source, 1.0))
        });
    }
}

/// Returns how often an image can be halved while `radius` stays at least two of its pixels.
fn count_levels(radius: f32) -> u32 {
    ((radius / 2.0) as u32).max(1).ilog2().min(MAX_LEVEL)
}

fn replace_contents(canvas: &mut Canvas, target: &Target, draw: impl FnOnce(&mut Canvas)) {
    canvas.with_target(target, |canvas| {
        canvas.clear(Color::TRANSPARENT);
        draw(canvas);
    });
}

/// Draws `source` over all of the current target.
fn stretch_target(canvas: &mut Canvas, source: &Target, opacity: f32) {
    let size = canvas.size();
    canvas.draw(source.texture(), [0.0, 0.0]).size(size).filter(Filter::Linear).opacity(opacity);
}
