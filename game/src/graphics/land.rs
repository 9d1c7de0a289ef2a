//! The static part of a level: its ground, supports, plants and landmarks.

use super::{Atmosphere, FIRELIGHT, Region, sprites::load_svg, supports::build_supports};
use crate::rules::{Block, Course, Kind};
use engine::{Assets, Canvas, Color, Ground, GroundCell, Light, Mesh, Rect, Result, Transform, Vec2, noise, vec2};
use std::collections::HashMap;

/// The root of a drawing in `art/scenery` is this far above the middle of its bottom edge.
const ROOT_HEIGHT: f32 = 20.0;
/// A windmill's anchor is this far above its tower's root.
const HUB_HEIGHT: f32 = 350.0;

pub struct Land {
    /// Where its course's (0, 0) is drawn.
    pub position: Vec2,
    ground: Ground,
    /// `Ground` has its first cell at (0, 0), and a course may not.
    ground_offset: Vec2,
    supports: Mesh,
    decorations: Vec<Decoration>,
    lights: Vec<Light>,
}

/// A drawing from `art/scenery`, with its root at the origin.
struct Drawing {
    meshes: Vec<Mesh>,
    to_root: Transform,
    /// The bounds and colour of its light, from a layer named `glow` or `cold-glow`.
    glow: Option<(Rect, Color)>,
}

struct Decoration {
    mesh: Mesh,
    to_root: Transform,
    root: Vec2,
    scale: f32,
    tint: Color,
    sways: bool,
}

impl Drawing {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        let svg = load_svg(assets, &format!("scenery/{name}"))?;
        let to_root = Transform::translation([-svg.size().x / 2.0, ROOT_HEIGHT - svg.size().y]);
        let find_glow = |(id, color)| Some((to_root.bounds(svg.layer(id).ok()?.bounds()), color));
        let glow = [("glow", FIRELIGHT), ("cold-glow", Color::hex(0xa8e4ff))].into_iter().find_map(find_glow);
        Ok(Self { meshes: svg.layers().iter().map(|layer| layer.mesh().clone()).collect(), to_root, glow })
    }
}

impl Land {
    pub fn build(assets: &Assets, course: &Course, region: &Region, atmosphere: &Atmosphere) -> Result<Self> {
        let (colors, foliage) = (region.ground.map(Color::hex), Color::hex(region.foliage));
        let mut land = Self {
            position: Vec2::zeros(),
            ground: paint_ground(course, colors),
            ground_offset: course.get_bounds().min(),
            supports: build_supports(
                course,
                colors[1].lerp(atmosphere.compute_haze_color(0.25), 0.6),
                Color::hex(0x4b3038).lerp(atmosphere.compute_haze_color(0.1), 0.3),
            ),
            decorations: Vec::new(),
            lights: Vec::new(),
        };
        let mut placements = Vec::new();
        for entity in &course.entities {
            match &entity.kind {
                Kind::Scenery(name) => {
                    placements.push((name.as_str(), entity.anchor, 1.1, Color::WHITE.lerp(foliage, 0.18), false))
                }
                Kind::Sail if placements.last().is_none_or(|last| last.1.x != entity.anchor.x) => {
                    placements.push(("mill-tower", entity.anchor + vec2(0.0, HUB_HEIGHT), 1.0, Color::WHITE, false));
                }
                _ => {}
            }
        }
        let landmark_count = placements.len();
        let density = 0.11 * course.map.as_ref().and_then(|map| map.properties.number("trees")).unwrap_or(1.0);
        let is_clear = |root: Vec2| {
            let get_clearance = |kind: &Kind| if matches!(kind, Kind::Scenery(_) | Kind::Goal) { 240.0 } else { 70.0 };
            course.entities.iter().all(|entity| (entity.anchor - root).amax() >= get_clearance(&entity.kind))
        };
        for root in land
            .ground
            .tops
            .iter()
            .flat_map(|top| top.iter().skip(2).rev().skip(2))
            .map(|root| root + land.ground_offset)
        {
            let (grove_density, nearness) = (1.0 + (root.x / 230.0).sin(), noise(root.x, 1.0));
            let name = region.plants.get((noise(root.y, root.x) * region.plants.len() as f32) as usize);
            if let Some(name) = name.filter(|_| noise(root.x, root.y) < density * grove_density && is_clear(root)) {
                placements.push((
                    name,
                    root + vec2(0.0, 4.0),
                    0.65 + 0.55 * nearness,
                    foliage.lerp(colors[1], nearness * 0.6),
                    true,
                ));
            }
        }
        placements[landmark_count..].sort_by(|a, b| a.2.total_cmp(&b.2));

        let mut drawings = HashMap::new();
        for (name, root, scale, tint, sways) in placements {
            if !drawings.contains_key(name) {
                drawings.insert(name, Drawing::load(assets, name)?);
            }
            let Drawing { meshes, to_root, glow } = &drawings[name];
            for (index, mesh) in meshes.iter().cloned().enumerate() {
                let tint = if index > 0 && glow.is_some() { Color::WHITE } else { tint };
                land.decorations.push(Decoration {
                    mesh,
                    to_root: *to_root,
                    root,
                    scale,
                    tint,
                    sways: sways && glow.is_none(),
                });
            }
            land.lights.extend(glow.map(|(area, color)| {
                let light =
                    Light::point(root + area.center() * scale, (area.size().max() * 0.9 + 150.0) * scale, color);
                Light { casts_shadows: false, ..light }
            }));
        }
        Ok(land)
    }

    pub fn list_lights(&self) -> impl Iterator<Item = Light> {
        self.lights.iter().map(|light| Light { position: light.position + self.position, ..*light })
    }

    /// Draws what is behind the ground.
    pub fn draw_decorations(&self, canvas: &mut Canvas, seconds: f32) {
        let view = canvas.visible().grown(700.0).offset(-self.position);
        for decoration in self.decorations.iter().filter(|decoration| view.contains(decoration.root)) {
            let angle = if decoration.sways { 0.014 * (seconds * 1.3 + decoration.root.x).sin() } else { 0.0 };
            let transform = Transform::rotation(angle) * Transform::scaling([decoration.scale; 2]) * decoration.to_root;
            canvas.mesh(&decoration.mesh, decoration.root + self.position).transform(transform).tint(decoration.tint);
        }
        canvas.mesh(&self.supports, self.position);
    }

    pub fn draw_ground(&self, canvas: &mut Canvas) {
        canvas.with_transform(Transform::translation(self.position + self.ground_offset), |canvas| {
            self.ground.draw(canvas)
        });
    }
}

fn paint_ground(course: &Course, colors: [Color; 4]) -> Ground {
    let get_cell = |column, row| match course.blocks.get_block(column, row) {
        Block::Rock => GroundCell::Rock,
        Block::Ice => GroundCell::Ice,
        Block::Painted => GroundCell::Covered,
        _ => GroundCell::Open,
    };
    let [ridges, ice_ridges] = [false, true].map(|is_ice| {
        let ridges = course.ridges.iter().filter(|ridge| ridge.is_ice == is_ice);
        ridges
            .map(|ridge| ridge.crest.iter().map(|curve| curve.offset(-course.get_bounds().min())).collect())
            .collect::<Vec<_>>()
    });
    Ground::paint_with_ice(colors, course.blocks.get_cell_counts(), get_cell, &ridges, &ice_ridges)
}
