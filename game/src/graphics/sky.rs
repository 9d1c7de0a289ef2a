//! Everything around a level: the sky, the mountains, the weather, the foreground and the light.

use super::sprites::{load_mesh, load_svg, seek_sprite};
use super::{Atmosphere, FIRELIGHT, INK, Region, Sprites, weather::create_weather};
use engine::{
    Assets, Backdrop, Canvas, Color, Ease, Gradient, Light, Lighting, Mesh, Occluder, Particles, PostEffect,
    PostProcess, Rect, Result, Transform, Vec2, noise, vec2,
};
use std::time::Duration;

/// The parallax of each layer of a backdrop, from the farthest.
const PARALLAX_FACTORS: [[f32; 2]; 5] = [[0.04, 0.03], [0.08, 0.045], [0.15, 0.065], [0.26, 0.09], [0.42, 0.12]];
const FOREGROUND_PARALLAX: f32 = 1.45;
/// Any higher, and gaps would open between the layers.
const MIN_SCROLL_Y: f32 = -1300.0;
/// The drawings' width and height.
const PAGE_SIZE: [f32; 2] = [2560.0, 720.0];
const STAR_COUNT: u32 = 150;
const DISTANT_BEACON_COUNT: usize = 11;

pub struct Sky {
    pub weather: Particles,
    atmosphere: Atmosphere,
    gradient: Gradient,
    /// Three kinds of cloud, and the aurora.
    sky_layers: Vec<Mesh>,
    backdrop: Backdrop,
    luminance: [f32; 2],
    foreground: Option<Mesh>,
    distant_peak: Mesh,
    lighting: Lighting,
    post_process: PostProcess,
    seconds: f32,
}

impl Sky {
    /// `light` and `weather` default to the region's.
    pub fn load(assets: &Assets, region: &Region, light: Option<&str>, weather: Option<&str>) -> Result<Self> {
        let drawing = load_svg(assets, &format!("regions/{}", region.backdrop))?;
        let mountains =
            drawing.layers().iter().zip(PARALLAX_FACTORS).map(|(layer, factor)| layer.mountain().parallax(factor));
        let stops =
            [(0.0, 0xff0000), (0.36, 0x00ff00), (0.72, 0x0000ff), (1.0, 0)].map(|(t, rgb)| (t, Color::hex(rgb)));
        let atmosphere = Atmosphere::load(assets, light.unwrap_or(&region.light))?;
        let mut sky = Self {
            weather: create_weather(weather.unwrap_or(&region.weather)),
            atmosphere,
            gradient: Gradient::down(&stops),
            sky_layers: load_svg(assets, "sky")?.layers().iter().map(|layer| layer.mesh().clone()).collect(),
            backdrop: mountains.collect(),
            luminance: region.luminance,
            foreground: region
                .foreground
                .as_ref()
                .map(|name| load_mesh(assets, &format!("foreground/{name}")))
                .transpose()?,
            distant_peak: load_mesh(assets, "distant-peak")?,
            lighting: Lighting::new(Color::WHITE),
            post_process: PostProcess::new([]),
            seconds: 0.0,
        };
        (sky.lighting.penetration, sky.lighting.shadow_opacity) = (34.0, 0.8);
        sky.set_atmosphere(atmosphere);
        Ok(sky)
    }

    pub fn get_atmosphere(&self) -> Atmosphere {
        self.atmosphere
    }

    pub fn set_atmosphere(&mut self, atmosphere: Atmosphere) {
        (self.atmosphere, self.lighting.ambient) = (atmosphere, atmosphere.get_ambient_color());
        self.post_process.effects.clear();
        // A browser rasterises on one thread, which has no time for it.
        if atmosphere.bloom > 0.0 && !cfg!(target_arch = "wasm32") {
            let bloom = PostEffect::Bloom { threshold: 0.68, intensity: atmosphere.bloom, radius: 20.0 };
            self.post_process.effects.push(bloom);
        }
    }

    /// `view` is the visible part of the world.
    pub fn update(&mut self, dt: Duration, view: Rect) {
        self.seconds += dt.as_secs_f32();
        self.weather.area = view.grown(40.0);
        self.weather.update(dt);
    }

    /// Runs `draw` through the post-processing of the atmosphere, if it has any.
    pub fn with_post_process(&self, canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas)) {
        if self.post_process.effects.is_empty() { draw(canvas) } else { self.post_process.draw(canvas, draw) }
    }

    /// `scroll` is the camera's offset from the bottom left of the level.
    pub fn draw_background(&self, canvas: &mut Canvas, sprites: &Sprites, scroll: Vec2) {
        let (size, atmosphere) = (canvas.size(), &self.atmosphere);
        canvas.with_color_transform(atmosphere.create_sky_transform(), |canvas| {
            canvas.rect(Rect::new(0.0, 0.0, size.x, size.y - 250.0), &self.gradient);
        });
        canvas.rect(Rect::new(0.0, size.y - 251.0, size.x, 251.0), atmosphere.get_horizon_color());
        for star in (0..(STAR_COUNT as f32 * atmosphere.stars) as u32).map(|index| index as f32 * std::f32::consts::E) {
            let (altitude, twinkle) = (noise(star, 2.0), (self.seconds * (1.0 + 2.0 * noise(star, 3.0)) + star).sin());
            let center = vec2(noise(star, 1.0) * size.x, (1.0 - altitude) * (size.y - 330.0));
            canvas.circle(
                center,
                0.9 + 1.3 * noise(star, 4.0).powi(3),
                Color::WHITE.faded((0.8 + 0.25 * twinkle) * altitude.sqrt()),
            );
        }
        if let Some((center, radius)) = self.find_sun(size) {
            sprites.draw_glow(canvas, center, 4.0 * radius, atmosphere.get_sun_color().faded(0.5));
            canvas.circle(center, radius, atmosphere.get_sun_color());
        }
        let cloud_tints = atmosphere.clouds.map(|opacity| atmosphere.get_cloud_color().faded(opacity));
        let tints = cloud_tints.into_iter().chain([Color::WHITE.faded(atmosphere.aurora)]);
        for (index, (mesh, tint)) in self.sky_layers.iter().zip(tints).enumerate().filter(|(_, (_, tint))| tint.a > 0) {
            let shift = 0.02 * scroll.x + self.seconds * [7.0, 5.0, 24.0, 9.0][index];
            draw_tiled_mesh(canvas, mesh, shift, 0.0, tint);
        }
        canvas.with_transform(Transform::translation([0.0, size.y - PAGE_SIZE[1]]), |canvas| {
            canvas.with_color_transform(atmosphere.create_backdrop_transform(self.luminance), |canvas| {
                self.backdrop.draw(canvas, vec2(scroll.x, scroll.y.clamp(MIN_SCROLL_Y, 0.0)));
            });
        });
    }

    /// Draws the other beacons on peaks that rise out of the cloud. The first `lit_count` are burning.
    pub fn draw_distant_beacons(&self, canvas: &mut Canvas, sprites: &Sprites, rise: f32, lit_count: f32) {
        let size = canvas.size();
        for index in (0..DISTANT_BEACON_COUNT).rev() {
            // They alternate between the sides, and recede toward the middle.
            let (distance, side) =
                (index as f32 / DISTANT_BEACON_COUNT as f32, if index % 2 == 0 { -1.0 } else { 1.0 });
            let (scale, age) = (1.0 - 0.62 * distance, lit_count - index as f32);
            let x = 0.5 + side * (0.46 - 0.38 * (distance * 2.3).fract());
            let top = vec2(x * size.x, size.y - (190.0 + 230.0 * distance) * Ease::Out.at(rise) + 20.0 * (1.0 - rise));
            let tint = self.atmosphere.compute_haze_color(0.05 + 0.5 * distance);
            canvas
                .mesh(&self.distant_peak, top)
                .transform(Transform::scaling([scale; 2]) * Transform::translation([-600.0, -30.0]))
                .tint(tint);
            if age > 0.0 {
                let (mut flame, flash) =
                    (seek_sprite(&sprites.flame, self.seconds + distance), 1.0 - Ease::Out.at(age / 2.0));
                flame.scale *= 1.3 * scale * Ease::BackOut.at(age);
                sprites.draw_glow(
                    canvas,
                    top - vec2(0.0, 36.0 * scale),
                    scale * (70.0 + 120.0 * flash),
                    FIRELIGHT.faded(0.8),
                );
                flame.draw_at(canvas, top - vec2(0.0, 22.0 * scale));
            }
        }
    }

    /// Multiplies the frame by the ambient light, the sun and `lights`. Call it in the camera's scope.
    pub fn apply_lighting(&self, canvas: &mut Canvas, lights: impl Iterator<Item = Light>, occluder: &dyn Occluder) {
        let (view, scale) = (canvas.visible(), canvas.visible().w / canvas.size().x);
        let sun = self.find_sun(canvas.size()).map(|(center, radius)| Light {
            casts_shadows: false,
            ..Light::point(view.min() + center * scale, 7.0 * radius * scale, Color::WHITE)
        });
        self.lighting.draw(canvas, lights.chain(sun), &[occluder][..usize::from(self.atmosphere.shadows)]);
    }

    pub fn draw_foreground(&self, canvas: &mut Canvas, scroll_x: f32) {
        if let Some(mesh) = &self.foreground {
            let tint = INK.lerp(self.atmosphere.compute_haze_color(0.0), 0.2).tinted(Color::hex(0x808090));
            draw_tiled_mesh(canvas, mesh, FOREGROUND_PARALLAX * scroll_x, canvas.size().y - 200.0, tint);
        }
    }

    /// Returns the centre and radius of the sun or moon on a screen of `size`.
    fn find_sun(&self, size: Vec2) -> Option<(Vec2, f32)> {
        let [x, y, radius] = self.atmosphere.sun;
        (radius > 0.0).then_some((vec2(x * size.x, size.y - (1.0 - y) * PAGE_SIZE[1]), radius))
    }
}

/// Repeats `mesh` across the screen, shifted left by `shift`. Unlike a `Backdrop`, it can be tinted.
fn draw_tiled_mesh(canvas: &mut Canvas, mesh: &Mesh, shift: f32, y: f32, tint: Color) {
    for copy in 0..=(canvas.size().x / PAGE_SIZE[0]).ceil() as u32 {
        canvas.mesh(mesh, [copy as f32 * PAGE_SIZE[0] - shift.rem_euclid(PAGE_SIZE[0]), y]).tint(tint);
    }
}
