//! Builds a light map, and multiplies the frame by it.
//!
//! Each light is drawn with its shadows into a cell of one scratch target. The cells are then screened onto the light map,
//! which starts with the ambient colour, so a frame needs two passes and not two for each light.

use super::{Light, Occluder, generate_texture, target_pool::TargetPool, to_smooth_byte};
use crate::{BlendMode, Canvas, Filter, Target, Texture, display_list::RecordingError};
use common::{Color, Mat2, Rect, Segment, Transform, Vec2, vec2};
use parking_lot::Mutex;
use std::borrow::Borrow;
use std::f32::consts::{PI, TAU};

const MAX_VISIBLE_LIGHT_COUNT: usize = 1024;
/// Shadows extend this many radii from their light, so that a polygon of a few points covers a sector of its circle.
const SHADOW_LENGTH: f32 = 1.5;

/// Ambient light, point and cone lights, and shadows with soft edges. Create it once, and keep it.
///
/// ```
/// use display::{Canvas, Color, Light, Lighting, Rect};
///
/// let (lighting, mut canvas) = (Lighting::new(Color::hex(0x202038)), Canvas::new((320, 180)));
/// let pillar = Rect::new(180.0, 80.0, 20.0, 20.0);
/// canvas.clear(Color::WHITE);
/// lighting.draw(&mut canvas, [Light::point([120.0, 90.0], 160.0, Color::hex(0xffd090))], &[&pillar]);
/// ```
pub struct Lighting {
    /// The light where no other reaches.
    pub ambient: Color,
    /// How far light reaches into an occluder, so that a wall's face is lit. The default is 8 units.
    pub penetration: f32,
    /// The fraction of a light that an occluder blocks, from 0 to 1. The rest stands in for indirect light, and reaches
    /// walls too. The default is 1.
    pub shadow_opacity: f32,
    /// The light map's resolution is the frame's, divided by the integer that brings its height nearest to this. Half
    /// as many rows cost about a quarter as much for each light, and blur shadows. The default is 360.
    pub map_row_count: u32,
    falloff: Texture,
    penumbra: Texture,
    targets: TargetPool,
    cells: Mutex<Vec<Cell>>,
}

/// One light's part of the scratch target.
#[derive(Clone, Copy)]
struct Cell {
    light: Light,
    /// Its pixels in the light map.
    bounds: Rect,
    /// Their corner in the scratch target.
    corner: Vec2,
}

impl Lighting {
    /// Creates lighting with this `ambient` colour.
    pub fn new(ambient: Color) -> Self {
        let falloff = generate_texture(128, |position| {
            let brightness = to_smooth_byte(1.0 - (position * 2.0).add_scalar(-1.0).norm() * 1.02);
            [brightness, brightness, brightness, 255]
        });
        // Its x axis is the edge of the full shadow, and its diagonal is the edge of the full light.
        let penumbra = generate_texture(64, |position| [0, 0, 0, to_smooth_byte(1.0 - position.y / position.x)]);
        Self {
            ambient,
            penetration: 8.0,
            shadow_opacity: 1.0,
            map_row_count: 360,
            falloff,
            penumbra,
            targets: TargetPool::default(),
            cells: Mutex::default(),
        }
    }

    /// Multiplies everything drawn so far, within the current clip, by the light that reaches it. Later draws are not
    /// lit. Positions are in the current coordinates, so call it inside the camera's scope. `lights` is a slice or
    /// any iterator, so they can be computed from the game's objects without a `Vec`.
    ///
    /// More than 1,024 lights in view is an error, which the renderer returns.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        lights: impl IntoIterator<Item = impl Borrow<Light>>,
        occluders: &[&dyn Occluder],
    ) {
        let state = *canvas.list.get_state();
        let divisor = (state.clip.h / self.map_row_count.max(1) as f32).round().max(1.0);
        let to_map =
            Transform::scaling([divisor.recip(); 2]) * Transform::translation(-state.clip.min()) * state.to_pixels;
        let map = self.targets.get_target(canvas, state.clip.size() / divisor, 0);
        let (map_bounds, cells) = (map.texture().source(), &mut *self.cells.lock());
        cells.clear();
        cells.extend(lights.into_iter().map(|light| *light.borrow()).filter_map(|light| {
            let bounds = to_map.bounds(Rect::centered(light.position, [2.0 * light.radius; 2]));
            let is_valid = light.radius > 0.0 && (bounds.x + bounds.y + bounds.w + bounds.h).is_finite();
            let bounds =
                Rect::around([bounds.min().map(f32::floor), bounds.max().map(f32::ceil)]).intersection(map_bounds);
            Some(Cell { light, bounds: bounds.filter(|_| is_valid)?, corner: Vec2::zeros() })
        }));
        if cells.len() > MAX_VISIBLE_LIGHT_COUNT {
            return canvas
                .list
                .report_error(RecordingError::TooManyLights { count: cells.len(), limit: MAX_VISIBLE_LIGHT_COUNT });
        }
        cells.sort_unstable_by(|a, b| b.bounds.h.total_cmp(&a.bounds.h));

        let scratch = self.targets.get_target(canvas, map_bounds.size().component_mul(&vec2(2.0, 4.0)), 1);
        canvas.with_target(&map, |canvas| {
            canvas.clear(Color { a: 255, ..self.ambient });
            let mut remaining = &mut cells[..];
            while !remaining.is_empty() {
                let packed;
                (packed, remaining) = pack_cells(remaining, scratch.texture().size());
                self.add_lights(canvas, &scratch, packed, to_map, occluders);
            }
        });
        canvas.with_pixel_coordinates(|canvas| {
            canvas.with_blend_mode(BlendMode::Multiply, |canvas| {
                canvas.draw(map.texture(), state.clip.min()).scale([divisor; 2]).filter(Filter::Linear);
            });
        });
    }

    fn add_lights(
        &self,
        canvas: &mut Canvas,
        scratch: &Target,
        cells: &[Cell],
        to_map: Transform,
        occluders: &[&dyn Occluder],
    ) {
        canvas.with_target(scratch, |canvas| {
            for Cell { light, bounds, corner } in cells {
                canvas.with_clip(Rect::at(*corner, bounds.size()), |canvas| {
                    canvas.rect(canvas.visible(), Color::BLACK);
                    let to_cell =
                        Transform::translation(corner - bounds.min()) * to_map * Transform::translation(light.position);
                    // Anti-aliasing would leave a line of light between adjacent shadow polygons.
                    canvas.with_transform(to_cell, |canvas| {
                        canvas.without_antialiasing(|canvas| self.draw_light(canvas, light, occluders))
                    });
                });
            }
        });
        // A sum would clip one channel before the others, which turns overlapping orange lights green.
        canvas.with_blend_mode(BlendMode::Screen, |canvas| {
            for cell in cells {
                canvas.draw(scratch.texture(), cell.bounds.min()).source(Rect::at(cell.corner, cell.bounds.size()));
            }
        });
    }

    /// Draws `light` and its shadows, in coordinates whose origin is the light.
    fn draw_light(&self, canvas: &mut Canvas, light: &Light, occluders: &[&dyn Occluder]) {
        let draw_falloff = |canvas: &mut Canvas, intensity: f32| {
            let [red, green, blue, _] = light.color.faded(intensity).premultiplied();
            let (corner, size) = ([-light.radius; 2], [2.0 * light.radius; 2]);
            canvas.draw(&self.falloff, corner).size(size).tint(Color::rgb(red, green, blue));
        };
        let shadow_opacity = if light.casts_shadows { self.shadow_opacity } else { 1.0 };
        draw_falloff(canvas, shadow_opacity);
        let (length, spread) = (SHADOW_LENGTH * light.radius, light.softness.clamp(0.0, 1.0));
        let area = Rect::centered(light.position, [2.0 * light.radius; 2]);
        for occluder in occluders.iter().filter(|_| light.casts_shadows) {
            occluder.visit_edges(area, &mut |Segment { from, to }| {
                self.draw_shadow(canvas, [from - light.position, to - light.position], light.radius, spread);
            });
        }
        if shadow_opacity < 1.0 {
            canvas.with_blend_mode(BlendMode::Add, |canvas| draw_falloff(canvas, 1.0 - shadow_opacity));
        }
        if light.cone_angle < TAU {
            let dark_angle = TAU - light.cone_angle.max(0.0);
            let rays = [0.0, 1.0, 2.0, 3.0, 4.0].map(|index| {
                let (sin, cos) = libm::sincosf(light.direction + PI + dark_angle * (index / 4.0 - 0.5));
                vec2(cos, sin) * length
            });
            rays.array_windows().for_each(|&[from, to]| _ = canvas.polygon(&[Vec2::zeros(), from, to], Color::BLACK));
            self.draw_penumbra(canvas, Vec2::zeros(), rays[0], -spread);
            self.draw_penumbra(canvas, Vec2::zeros(), rays[4], spread);
        }
    }

    fn draw_shadow(&self, canvas: &mut Canvas, [from, to]: [Vec2; 2], radius: f32, spread: f32) {
        let nearest = from + (to - from) * (-from.dot(&(to - from)) / (to - from).norm_squared()).clamp(0.0, 1.0);
        let turn = from.perp(&to);
        if !(nearest.norm() < radius && turn != 0.0) {
            return;
        }
        let (directions, length) = ([from.normalize(), to.normalize()], SHADOW_LENGTH * radius + self.penetration);
        let starts = [from + directions[0] * self.penetration, to + directions[1] * self.penetration];
        // The far side bends through the bisector, so each part spans less than a quarter turn and clears the circle.
        let bisector =
            vec2(directions[1].y - directions[0].y, directions[0].x - directions[1].x).normalize() * turn.signum();
        let far_distance = length.max(SHADOW_LENGTH * starts[0].norm().max(starts[1].norm()));
        let far_side = [directions[1], bisector, directions[0]].map(|direction| direction * far_distance);
        canvas.polygon(&[starts[0], starts[1], far_side[0]], Color::BLACK);
        canvas.polygon(&[starts[0], far_side[0], far_side[1], far_side[2]], Color::BLACK);
        for (index, side) in [(0, -turn.signum()), (1, turn.signum())] {
            self.draw_penumbra(
                canvas,
                starts[index],
                directions[index] * (radius - starts[index].norm()).max(0.0),
                side * spread,
            );
        }
    }

    /// Draws a wedge from `apex` that is dark along `ray`, and fades out over `angle` clockwise from it.
    fn draw_penumbra(&self, canvas: &mut Canvas, apex: Vec2, ray: Vec2, angle: f32) {
        // The light map is filtered when it is scaled up, so the cheaper nearest filter is enough here.
        let linear = Mat2::from_columns(&[ray, vec2(-ray.y, ray.x) * angle]);
        canvas
            .draw(&self.penumbra, apex)
            .size([1.0, 1.0])
            .filter(Filter::Nearest)
            .transform(Transform { linear, offset: Vec2::zeros() });
    }
}

/// Assigns corners to as many of `cells` as fit on shelves within `size`, and returns those and the rest. `cells` is
/// sorted from the tallest, and each is no larger than `size`.
fn pack_cells(cells: &mut [Cell], size: Vec2) -> (&mut [Cell], &mut [Cell]) {
    let (mut corner, mut shelf_height, mut count) = (Vec2::zeros(), 0.0f32, 0);
    for cell in &mut *cells {
        if corner.x + cell.bounds.w > size.x {
            corner = vec2(0.0, corner.y + std::mem::take(&mut shelf_height));
        }
        if corner.y + cell.bounds.h > size.y && count > 0 {
            break;
        }
        (cell.corner, shelf_height, count) = (corner, shelf_height.max(cell.bounds.h), count + 1);
        corner.x += cell.bounds.w;
    }
    cells.split_at_mut(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_fill_shelves_until_the_target_is_full() {
        let light = Light::point([0.0, 0.0], 1.0, Color::WHITE);
        let create_cell = |size: [f32; 2]| Cell { light, bounds: Rect::at([0.0, 0.0], size), corner: Vec2::zeros() };
        let mut cells = [[6.0, 5.0], [4.0, 4.0], [3.0, 4.0], [8.0, 3.0]].map(create_cell);
        let (packed, rest) = pack_cells(&mut cells, vec2(10.0, 10.0));
        assert_eq!(
            packed.iter().map(|cell| cell.corner).collect::<Vec<_>>(),
            [vec2(0.0, 0.0), vec2(6.0, 0.0), vec2(0.0, 5.0)]
        );
        assert_eq!(rest.len(), 1);
    }
}
