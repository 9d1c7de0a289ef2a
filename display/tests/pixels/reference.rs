//! Compares the rasteriser with a scalar reference that evaluates each pixel on its own, in `f64`.

use crate::support::*;
use display::{BlendMode, Canvas, Color, CpuRenderer, FillRule, Filter, Rect, Texture, Transform, Vec2, vec2};
use proptest::{prelude::*, sample::select};
use std::cell::RefCell;

const SIZE: (u32, u32) = (90, 70);
const REGION: [u32; 4] = [3, 2, 11, 9];
/// A sample this close to a discontinuity, in pixels or texels, may fall on either side.
const AMBIGUITY: f64 = 0.02;

/// Premultiplied red, green, blue and alpha, from 0 to 1.
type Rgba = [f64; 4];
type Point = [f64; 2];

#[derive(Clone, Debug)]
enum Shape {
    Sprite { filter: Filter, tile_size: Option<[f32; 2]>, alpha_step: u8 },
    RoundedBox { radius: f32, stroke_width: Option<f32> },
    Polygon { points: Vec<[f32; 2]>, rule: FillRule },
}

#[derive(Clone, Debug)]
struct Case {
    shape: Shape,
    position: [f32; 2],
    size: [f32; 2],
    rotation: f32,
    color: [u8; 4],
    blend_mode: BlendMode,
    clip: [u8; 4],
}

fn get_texel(x: u32, y: u32, alpha_step: u8) -> Color {
    let alpha = [255u8.wrapping_sub(alpha_step), 255, 255u8.wrapping_add(alpha_step)][((x + 2 * y) % 3) as usize];
    Color::rgba(
        (x * 37) as u8,
        (y * 53) as u8,
        (x * y * 11) as u8,
        if alpha_step == 1 && alpha != 0 { 255 } else { alpha },
    )
}

fn get_background(x: u32, y: u32) -> Color {
    Color::rgb((x * 5) as u8, (y * 7) as u8, (x * y) as u8)
}

fn to_rgba(color: Color) -> Rgba {
    color.premultiplied().map(|channel| f64::from(channel) / 255.0)
}

impl Case {
    fn draw(&self, canvas: &mut Canvas) {
        let color = Color::from(self.color);
        let transform = Transform::translation(self.position) * Transform::rotation(self.rotation);
        match &self.shape {
            &Shape::Sprite { filter, tile_size, alpha_step } => {
                let sheet: Texture = create_texture(16, 16, |x, y| get_texel(x, y, alpha_step));
                let region = sheet.region(REGION[0], REGION[1], REGION[2], REGION[3]).unwrap();
                let draw = canvas
                    .draw(&region, self.position)
                    .size(self.size)
                    .rotation(self.rotation)
                    .filter(filter)
                    .tint(color);
                _ = tile_size.into_iter().fold(draw, |draw, size| draw.repeat(size));
            }
            &Shape::RoundedBox { radius, stroke_width } => canvas.with_transform(transform, |canvas| {
                let draw = canvas.rect(Rect::at([0.0, 0.0], self.size), color).rounded(radius);
                _ = stroke_width.into_iter().fold(draw, |draw, width| draw.stroke(width));
            }),
            Shape::Polygon { points, rule } => canvas.with_transform(transform, |canvas| {
                let points: Vec<Vec2> = points.iter().map(|&[x, y]| vec2(x * self.size[0], y * self.size[1])).collect();
                canvas.polygon(&points, color).rule(*rule);
            }),
        }
    }

    /// Returns the source colour at a pixel's centre, or `None` if it is ambiguous.
    fn evaluate_source(&self, center: Point) -> Option<Rgba> {
        let ([width, height], (sin, cos)) = (self.size.map(f64::from), f64::from(self.rotation).sin_cos());
        let [x, y] = [0, 1].map(|axis| center[axis] - f64::from(self.position[axis]));
        if !(x + y + width + height + sin).is_finite() || width * height == 0.0 {
            return Some([0.0; 4]);
        }
        let (local, color) = ([x * cos + y * sin, y * cos - x * sin], to_rgba(self.color.into()));
        let coverage = match &self.shape {
            &Shape::Sprite { filter, tile_size, alpha_step } => {
                let texel = self.sample_sprite(local, filter, tile_size, alpha_step)?;
                return Some([0, 1, 2, 3].map(|channel| texel[channel] * color[channel]));
            }
            Shape::RoundedBox { .. } if width < 0.0 || height < 0.0 => 0.0,
            &Shape::RoundedBox { radius, stroke_width } => {
                let (radius, stroke_width) =
                    (f64::from(radius).min(width.min(height) / 2.0), stroke_width.map(f64::from));
                let [u, v] = [
                    (local[0] - width / 2.0).abs() - width / 2.0 + radius,
                    (local[1] - height / 2.0).abs() - height / 2.0 + radius,
                ];
                let depth =
                    radius - u.max(0.0).hypot(v.max(0.0)) - u.max(v).min(0.0) + stroke_width.unwrap_or(0.0) / 2.0 + 0.5;
                depth.clamp(0.0, 1.0) - (depth - stroke_width.unwrap_or(width.min(height))).clamp(0.0, 1.0)
            }
            Shape::Polygon { points, rule } => {
                let to_offset = |&[u, v]: &[f32; 2]| {
                    let (u, v) = (f64::from(u) * width, f64::from(v) * height);
                    [u * cos - v * sin - x, u * sin + v * cos - y]
                };
                let winding = integrate_winding(points.iter().map(to_offset).collect()).abs();
                if *rule == FillRule::NonZero { winding.min(1.0) } else { 1.0 - (winding % 2.0 - 1.0).abs() }
            }
        };
        Some(color.map(|channel| channel * coverage))
    }

    fn sample_sprite(&self, local: Point, filter: Filter, tile_size: Option<[f32; 2]>, alpha_step: u8) -> Option<Rgba> {
        let mut texels = [0.0; 2];
        for axis in [0, 1] {
            let (length, texel_count) = (f64::from(self.size[axis]), f64::from(REGION[2 + axis]));
            let depth = length.abs() / 2.0 - (local[axis] - length / 2.0).abs();
            let tile_length = tile_size.map_or(length, |size| size[axis].into());
            texels[axis] = (local[axis] / tile_length).rem_euclid(1.0) * texel_count;
            let period = if filter == Filter::Nearest { 1.0 } else { texel_count };
            if depth < -AMBIGUITY {
                return Some([0.0; 4]);
            } else if depth < AMBIGUITY || (texels[axis] + AMBIGUITY) % period < 2.0 * AMBIGUITY {
                return None;
            }
        }
        let list_taps = |axis: usize| {
            let position = if filter == Filter::Nearest { texels[axis].floor() } else { texels[axis] - 0.5 };
            let position = position.clamp(0.0, f64::from(REGION[2 + axis] - 1));
            [(position as u32, 1.0 - position.fract()), (position as u32 + 1, position.fract())]
        };
        let mut sum = [0.0; 4];
        for ((x, x_weight), (y, y_weight)) in list_taps(0).into_iter().flat_map(|x| list_taps(1).map(|y| (x, y))) {
            let texel = to_rgba(get_texel(REGION[0] + x, REGION[1] + y, alpha_step));
            sum = [0, 1, 2, 3].map(|channel| sum[channel] + texel[channel] * x_weight * y_weight);
        }
        Some(sum)
    }
}

/// Returns the integral of a polygon's winding number over the unit square about the origin, by clipping it.
fn integrate_winding(mut points: Vec<Point>) -> f64 {
    for (axis, sign) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)] {
        let mut clipped = Vec::new();
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            let (from_depth, to_depth) = (0.5 - sign * from[axis], 0.5 - sign * to[axis]);
            clipped.extend((from_depth >= 0.0).then_some(from));
            let fraction = from_depth / (from_depth - to_depth);
            clipped.extend(
                ((from_depth >= 0.0) != (to_depth >= 0.0))
                    .then(|| [0, 1].map(|i| from[i] + (to[i] - from[i]) * fraction)),
            );
        }
        points = clipped;
    }
    points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f64>() / 2.0
}

fn blend(mode: BlendMode, source: Rgba, destination: Rgba) -> Rgba {
    [0, 1, 2, 3].map(|channel| {
        let (new, old, transparency) = (source[channel], destination[channel], 1.0 - source[3]);
        match mode {
            BlendMode::Alpha => new + old * transparency,
            BlendMode::Add | BlendMode::Multiply if channel == 3 => old,
            BlendMode::Add => (new + old).min(1.0),
            BlendMode::Multiply => old * (new + transparency),
            BlendMode::Screen => new + old * (1.0 - new),
            BlendMode::Erase => old * transparency,
        }
    })
}

fn generate_case() -> impl Strategy<Value = Case> {
    use BlendMode::{Add, Alpha, Erase, Multiply, Screen};
    let invalid = || select(&[f32::NAN, f32::INFINITY, f32::NEG_INFINITY][..]);
    let position = prop_oneof![6 => -40.0..110.0f32, 6 => (-20..90).prop_map(|value| value as f32), 1 => select(&[-3e9, 1e30][..]), 1 => invalid()];
    // A linear sprite stays above half size, where no mipmap applies.
    let length = || prop_oneof![8 => 6.0..160.0f32, 2 => -90.0..-6.0f32, 1 => prop_oneof![Just(0.0), invalid()]];
    let size = prop_oneof![3 => [length(), length()], 1 => Just([REGION[2] as f32, REGION[3] as f32])];
    let rotation = prop_oneof![12 => Just(0.0), 8 => -7.0..7.0f32, 1 => invalid()];
    let tile_size = prop::option::weighted(
        0.4,
        prop_oneof![[6.0..30.0f32, 6.0..30.0f32], Just([REGION[2] as f32, REGION[3] as f32])],
    );
    let shape = prop_oneof![
        3 => (select(&[Filter::Nearest, Filter::Linear][..]), tile_size, select(&[0, 1, 90][..]))
            .prop_map(|(filter, tile_size, alpha_step)| Shape::Sprite { filter, tile_size, alpha_step }),
        1 => (0.1..60.0f32, prop::option::of(0.2..9.0f32)).prop_map(|(radius, stroke_width)| Shape::RoundedBox { radius, stroke_width }),
        1 => (prop::collection::vec([-1.0..1.0f32, -1.0..1.0f32], 0..30), select(&[FillRule::NonZero, FillRule::EvenOdd][..]))
            .prop_map(|(points, rule)| Shape::Polygon { points, rule }),
    ];
    let (color, blend_mode) = (
        prop_oneof![Just([255; 4]), any::<[u8; 4]>()],
        select(&[Alpha, Alpha, Alpha, Add, Multiply, Screen, Erase][..]),
    );
    (shape, [position.clone(), position], size, rotation, color, blend_mode, [0..20u8, 0..20u8, 30..120u8, 30..120u8])
        .prop_map(|(shape, position, size, rotation, color, blend_mode, clip)| Case {
            shape,
            position,
            size,
            rotation,
            color,
            blend_mode,
            clip,
        })
}

#[test]
fn every_pixel_matches_the_reference() {
    let (renderer, background) = (RefCell::new(CpuRenderer::new()), create_texture(SIZE.0, SIZE.1, get_background));
    let check = |case: Case| {
        let (mut canvas, clip) = (Canvas::new(SIZE), Rect::from(case.clip.map(f32::from)));
        canvas.draw(&background, [0.0, 0.0]);
        canvas.with_clip(clip, |canvas| canvas.with_blend_mode(case.blend_mode, |canvas| case.draw(canvas)));
        for (x, y, actual) in list_pixels(&renderer.borrow_mut().capture(&canvas).unwrap()) {
            let center = [x, y].map(|coordinate| f64::from(coordinate) + 0.5);
            let source = if clip.contains(center.map(|value| value as f32)) {
                case.evaluate_source(center)
            } else {
                Some([0.0; 4])
            };
            let Some(expected) = source.map(|source| blend(case.blend_mode, source, to_rgba(get_background(x, y))))
            else {
                continue;
            };
            // Filtering, tinting and blending each round to eight bits.
            let is_close =
                to_rgba(actual).iter().zip(expected).all(|(actual, expected)| (actual - expected).abs() * 255.0 <= 2.5);
            prop_assert!(
                is_close,
                "at ({x}, {y}): actual {actual}, expected {:?}",
                expected.map(|channel| channel * 255.0)
            );
        }
        Ok(())
    };
    create_seeded_runner(3000).run(&generate_case(), check).unwrap();
}
