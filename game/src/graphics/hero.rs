//! The hero's secondary animation: lean, squash, scarf, flame and particles.

use super::{FIRELIGHT, INK, Region, Sprites, sprites::seek_sprite};
use crate::rules::{Course, Hero, Pose, RATE, TICK, measure_drop};
use engine::{Canvas, Color, Ghost, Light, ParticleStyle, Particles, Sprite, Transform, Vec2, vec2};

const SCARF_COLOR: Color = Color::hex(0xffb938);
/// The flame's size without a charge, before the flare is learned, and with a charge.
const FLAME_SIZES: [f32; 3] = [0.38, 0.68, 1.05];

pub struct HeroEffects {
    pub dust: Particles,
    pub sparks: Particles,
    /// Above 0 the hero is wide and low, and below it tall and thin.
    pub squash: f32,
    /// The flame's size, which eases toward that of its charge.
    pub flame_size: f32,
    /// Clockwise, in radians.
    lean: f32,
    /// Each joint's offset from the neck.
    scarf: [Vec2; 8],
}

impl HeroEffects {
    pub fn new(region: &Region) -> Self {
        let color = Color::hex(region.ground[3]).lerp(Color::WHITE, 0.6).faded(0.75);
        let dust = ParticleStyle { color, speed: 40.0..150.0, size: 4.0..8.0, ..ParticleStyle::dust() };
        let sparks = ParticleStyle { speed: 140.0..420.0, size: 2.0..4.0, additive: false, ..ParticleStyle::sparks() };
        let (dust, sparks) = (Particles::new(dust, 1), Particles::new(sparks, 2));
        Self { dust, sparks, squash: 0.0, flame_size: FLAME_SIZES[1], lean: 0.0, scarf: [Vec2::zeros(); 8] }
    }

    pub fn update(&mut self, hero: &Hero, has_flare: bool, tick: u32) {
        let (facing, velocity, feet) = (get_facing(&hero.sprite), hero.controller.get_velocity(), hero.get_position());
        let (speed, pose) = (velocity.norm(), hero.get_pose());
        match pose {
            Pose::Slide => self.dust.burst(feet - vec2(facing * 8.0, 0.0), (speed / 400.0) as usize + 1),
            Pose::Run if tick.is_multiple_of(if speed > 400.0 { 2 } else { 9 }) => self.dust.burst(feet, 1),
            Pose::WallSlide if tick.is_multiple_of(4) => self.dust.burst(feet + vec2(-facing * 10.0, -8.0), 1),
            _ => {}
        }
        self.dust.update(TICK);
        self.sparks.update(TICK);
        self.squash *= 0.84;

        let heading = (velocity.y * facing).atan2(velocity.x.abs().max(1.0));
        let target_lean = match pose {
            Pose::Slide => hero.get_body().contacts().ground.map_or(self.lean, |ground| ground.normal.x.asin()),
            Pose::Glide => 0.7 * heading,
            Pose::Run => 0.3 * heading + facing * (speed - 300.0).max(0.0) / 1500.0,
            Pose::Jump | Pose::Fall | Pose::Flare => velocity.x / 3000.0,
            _ => 0.0,
        };
        self.lean += (target_lean - self.lean) * 0.3;
        let size_index = if has_flare { 2 * usize::from(hero.has_charge()) } else { 1 };
        self.flame_size += (FLAME_SIZES[size_index] - self.flame_size) * 0.22;

        let link_length = 5.5 + (velocity.x.abs() - 300.0).max(0.0) / 90.0;
        for joint in 1..self.scarf.len() {
            let flutter = (tick as f32 * 0.4 - joint as f32 * 1.1).sin() * (0.3 + speed / 220.0);
            let target = self.scarf[joint] - velocity / RATE + vec2(-facing * 0.8, 0.7 + flutter);
            let direction = (target - self.scarf[joint - 1]).try_normalize(1e-3).unwrap_or_default();
            self.scarf[joint] = self.scarf[joint - 1] + direction * link_length;
        }
    }

    pub fn create_light(&self, hero: &Hero, blend: f32, seconds: f32) -> Light {
        let flicker = 6.0 * (seconds * 11.0).sin() + 4.0 * (seconds * 17.0).sin();
        // It shines from above the body's centre, so it never enters a wall as the hand does.
        let position = hero.get_body().feet_at(blend) - vec2(0.0, 40.0);
        Light { softness: 0.3, ..Light::point(position, 330.0 + 220.0 * self.flame_size + flicker, FIRELIGHT) }
    }

    pub fn draw_body(&self, canvas: &mut Canvas, hero: &Hero, blend: f32) {
        self.dust.draw(canvas, blend);
        let (mut sprite, transform) = (hero.sprite.clone(), self.compute_sprite_transform(hero, blend));
        sprite.scale.component_mul_assign(&vec2(1.0 + self.squash, 1.0 - self.squash));
        (sprite.rotation, sprite.flip_x) = (self.lean, get_facing(&hero.sprite) < 0.0);
        if hero.get_pose() != Pose::Die {
            let neck = transform.apply(get_anchors(hero.get_pose())[1]);
            for (index, [from, to]) in self.scarf.array_windows().enumerate() {
                canvas.line(neck + from, neck + to, 5.0 - 0.3 * index as f32, SCARF_COLOR).rounded(3.0);
            }
        }
        // A dark outline separates the red coat from the canyon.
        sprite.tint = INK.faded(0.7);
        for offset in [vec2(1.2, 0.0), vec2(-1.2, 0.0), vec2(0.0, 1.2), vec2(0.0, -1.2)] {
            sprite.draw_at(canvas, transform.offset + offset);
        }
        sprite.tint = Color::WHITE;
        sprite.draw_at(canvas, transform.offset);
    }

    /// Draws what emits light, so call it after the lighting.
    pub fn draw_fire(&self, canvas: &mut Canvas, sprites: &Sprites, hero: &Hero, blend: f32, seconds: f32) {
        if hero.get_pose() != Pose::Die {
            let position = self.compute_sprite_transform(hero, blend).apply(get_anchors(hero.get_pose())[0]);
            let rotation = (-hero.get_body().velocity.x / 800.0).clamp(-1.0, 1.0);
            draw_flame(canvas, sprites, position, [self.flame_size, rotation], seconds);
        }
        self.sparks.draw(canvas, blend);
    }

    /// Returns the transform from a drawing's coordinates, whose origin is the feet, to the world.
    fn compute_sprite_transform(&self, hero: &Hero, blend: f32) -> Transform {
        let scale = [get_facing(&hero.sprite) * (1.0 + self.squash), 1.0 - self.squash];
        let feet = if hero.get_pose() == Pose::Die { hero.get_position() } else { hero.get_body().feet_at(blend) };
        Transform::translation(feet) * Transform::rotation(self.lean) * Transform::scaling(scale)
    }
}

/// Draws the hero standing at (0, 0) with the flame.
pub fn draw_idle_hero(canvas: &mut Canvas, sprites: &Sprites, seconds: f32) {
    seek_sprite(&sprites.hero, seconds).draw_at(canvas, [0.0, 0.0]);
    draw_flame(canvas, sprites, get_anchors(Pose::Idle)[0].into(), [FLAME_SIZES[1], 0.0], seconds);
}

fn draw_flame(canvas: &mut Canvas, sprites: &Sprites, position: Vec2, [size, rotation]: [f32; 2], seconds: f32) {
    let mut flame = seek_sprite(&sprites.flame, seconds);
    (flame.scale, flame.rotation) = (flame.scale * size, rotation);
    sprites.draw_glow(canvas, position - vec2(0.0, 10.0), 62.0 * size, Color::rgba(255, 150, 60, 110));
    flame.draw_at(canvas, position);
}

/// On a wall, the hero faces away from it.
fn get_facing(sprite: &Sprite<Pose>) -> f32 {
    if sprite.flip_x != (*sprite.state() == Pose::WallSlide) { -1.0 } else { 1.0 }
}

/// Returns the positions of the flame and the neck in the drawings of `pose`.
fn get_anchors(pose: Pose) -> [[f32; 2]; 2] {
    match pose {
        Pose::Idle | Pose::Die => [[18.0, -27.0], [-2.0, -35.0]],
        Pose::Run => [[22.0, -29.0], [1.0, -35.0]],
        Pose::Jump | Pose::Fall => [[20.0, -40.0], [-2.0, -36.0]],
        Pose::Flare => [[17.0, -49.0], [-3.0, -37.0]],
        Pose::Land => [[20.0, -24.0], [-1.0, -31.0]],
        Pose::Slide => [[25.0, -19.0], [2.0, -27.0]],
        Pose::Glide => [[27.0, -30.0], [4.0, -33.0]],
        Pose::WallSlide => [[20.0, -29.0], [4.0, -33.0]],
        Pose::Cheer => [[19.0, -44.0], [-3.0, -36.0]],
    }
}

/// Draws `ghost` at the fractional `tick`. `origin` is the position of the course in the ghost's coordinates.
pub fn draw_ghost(
    canvas: &mut Canvas,
    sprites: &Sprites,
    course: &Course,
    (ghost, color): (&Ghost, Color),
    tick: f32,
    origin: Vec2,
) {
    let Some((feet, step)) = ghost.at(tick).map(|(feet, step)| (feet - origin, step)) else { return };
    let is_on_ground = measure_drop(&course.terrain, feet - vec2(0.0, 14.0), 24.0).is_some();
    let pose = match (is_on_ground, step.norm() * RATE) {
        (true, 560.0..) => Pose::Slide,
        (true, 30.0..) => Pose::Run,
        (true, _) => Pose::Idle,
        (false, _) if step.y < 0.0 => Pose::Jump,
        (false, _) => Pose::Fall,
    };
    let mut sprite = sprites.hero.clone();
    if sprite.set_state(pose).is_ok() {
        sprite.flip_x = step.x < 0.0;
        let silhouette = engine::ColorTransform::flash(Color { a: 255, ..color }, 0.75);
        sprite.tint = Color { a: color.a, ..Color::WHITE };
        canvas.with_color_transform(silhouette, |canvas| seek_sprite(&sprite, tick / RATE).draw_at(canvas, feet));
    }
}
