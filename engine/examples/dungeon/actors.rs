//! Heroes, enemies and bullets.

use crate::{Game, Item, VIEW_SIZE, level::Level};
use engine::{Bindings, Result, prelude::*};

pub const MAX_HEALTH: u32 = 8;
/// Bullets collide at the height of feet, and are drawn at this offset.
pub const BULLET_OFFSET: Vec2 = Vec2::new(0.0, -6.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Left,
    Right,
    Up,
    Down,
    Fire,
    Nova,
    Talk,
}

/// Each action's keys for the first and the second player, and its gamepad button. A single player has both keys.
const CONTROLS: [(Action, [Key; 2], PadButton); 7] = [
    (Action::Left, [Key::A, Key::Left], PadButton::LeftStickLeft),
    (Action::Right, [Key::D, Key::Right], PadButton::LeftStickRight),
    (Action::Up, [Key::W, Key::Up], PadButton::LeftStickUp),
    (Action::Down, [Key::S, Key::Down], PadButton::LeftStickDown),
    (Action::Fire, [Key::Space, Key::Slash], PadButton::RightTrigger),
    (Action::Nova, [Key::Q, Key::Period], PadButton::X),
    (Action::Talk, [Key::E, Key::Comma], PadButton::A),
];

pub struct Hero {
    pub body: Body,
    pub sprite: Sprite<String>,
    pub camera: FollowCamera,
    pub actions: Actions<Action>,
    pub health: u32,
    pub invulnerability: Timer,
    pub nova_cooldown: Timer,
    fire_cooldown: Timer,
    facing: Vec2,
}

impl Hero {
    pub fn new(game: &Game, start: Vec2, index: usize, hero_count: usize) -> Self {
        let position = start + vec2(20.0 * index as f32, 0.0);
        let bindings = CONTROLS.iter().fold(Bindings::new(), |bindings, &(action, keys, button)| {
            bindings.bind(action, keys.into_iter().skip(index).step_by(hero_count)).bind(action, [button])
        });
        let (mut camera, width) = (FollowCamera::new(VIEW_SIZE), VIEW_SIZE.x / hero_count as f32);
        camera.viewport = Some(Rect::new(width * index as f32, 0.0, width, VIEW_SIZE.y));
        camera.look_ahead = Vec2::zeros();
        camera.snap_to(position);
        let (body, sprite) = (Body::new_top_down(position, [10.0, 8.0]), game.sprites["hero"].clone().at(position));
        let (actions, health) = (Actions::new(bindings).for_player(index as u8 + 1), MAX_HEALTH);
        let ([invulnerability, nova_cooldown, fire_cooldown], facing) = ([Timer::default(); 3], Vec2::x());
        Self { body, sprite, camera, actions, health, invulnerability, nova_cooldown, fire_cooldown, facing }
    }

    pub fn update_movement(&mut self, terrain: &Terrain, tick: &Tick<Game>) -> Result<()> {
        self.actions.update(tick.input);
        for timer in [&mut self.invulnerability, &mut self.nova_cooldown, &mut self.fire_cooldown] {
            timer.advance(tick.dt);
        }
        let direction = self.actions.vector(Action::Left, Action::Right, Action::Up, Action::Down);
        self.facing = direction.try_normalize(0.0).unwrap_or(self.facing);
        self.body.velocity = self.body.velocity.lerp(&(direction * 90.0), 0.3);
        self.camera.update(self.body.feet(), self.body.velocity, tick.dt);
        move_actor(&mut self.body, &mut self.sprite, self.facing, terrain, tick);
        self.sprite.set_state(if direction == Vec2::zeros() { "hero" } else { "hero-walk" })
    }

    /// Bolts fly at the pointer while its button is held, or else at `target`, or else straight ahead.
    pub fn update_weapons(&mut self, target: Option<Vec2>, bullets: &mut Vec<Bullet>, tick: &Tick<Game>) {
        let pointer = tick.input.pointer().filter(|_| tick.input.held(MouseButton::Left));
        let pointer = pointer.and_then(|pointer| self.camera.get_view(1.0).to_world(pointer - BULLET_OFFSET));
        let center = self.body.get_center();
        if self.fire_cooldown.is_finished() && (pointer.is_some() || self.actions.held(Action::Fire)) {
            let aim = pointer.or(target).and_then(|target| (target - center).try_normalize(0.0)).unwrap_or(self.facing);
            let width = 1 + (tick.shared.count_items(Item::Gem) / 10).min(3) as i32;
            let velocities = (-width..=width).map(|side| aim * 240.0 + vec2(-aim.y, aim.x) * 26.0 * side as f32);
            bullets.extend(velocities.map(|velocity| Bullet::new(BulletKind::Bolt, center, velocity)));
            (self.fire_cooldown, self.facing) = (Timer::new(ms(110)), aim);
            tick.audio.play(&tick.shared.sounds["shoot"]);
        }
        if self.nova_cooldown.is_finished() && self.actions.pressed(Action::Nova) {
            self.nova_cooldown = Timer::new(ms(10_000));
            self.camera.shake(2.0, ms(1300));
            tick.audio.play(&tick.shared.sounds["blast"]);
        }
        // For its first 80 ticks, a nova emits five rotating arms of five sparks: 2,000 in all.
        let seconds = self.nova_cooldown.get_progress() * 10.0;
        for index in (0..25).filter(|_| seconds < 79.5 / 60.0) {
            let direction = create_unit_vector(((index % 5) as f32 / 5.0 - seconds / 2.0) * std::f32::consts::TAU);
            bullets.push(Bullet::new(BulletKind::Spark, center, direction * (80.0 + (index / 5) as f32 * 7.0)));
        }
    }
}

/// The sprite's layer becomes the y of its feet, which sorts actors from back to front.
pub fn move_actor(body: &mut Body, sprite: &mut Sprite<String>, facing: Vec2, terrain: &Terrain, tick: &Tick<Game>) {
    body.step(terrain, tick.dt);
    sprite.update(tick.dt);
    sprite.move_to(body.feet());
    (sprite.flip_x, sprite.layer) = (facing.x < 0.0, body.feet().y as i32);
}

pub struct Enemy {
    pub body: Body,
    pub sprite: Sprite<String>,
    pub health: i32,
    pub speed: f32,
    pub is_elite: bool,
    pub hit_flash: Tween<f32>,
    pub fire_timer: Option<Timer>,
}

impl Enemy {
    /// Creates a random enemy, on a random cell that is at least `distance` from every hero.
    pub fn spawn(game: &Game, level: &Level, heroes: &[Hero], distance: f32, rng: &mut fastrand::Rng) -> Self {
        let position = level.map.get_cell_center(level.floor_cells[rng.u32(..level.floor_cells.len() as u32) as usize]);
        if heroes.iter().any(|hero| (hero.body.feet() - position).norm() < distance) {
            return Self::spawn(game, level, heroes, distance, rng);
        }
        let (name, health, speed, is_elite) = match rng.u32(0..100) {
            0..42 => ("slime", 2, 20.0, false),
            42..55 => ("slime", 5, 24.0, true),
            55..75 => ("bat", 1, 40.0, false),
            75..98 => ("skeleton", 3, 28.0, false),
            _ => ("cultist", 8, 16.0, false),
        };
        let (body, mut sprite) = (Body::new_top_down(position, [9.0, 6.0]), game.sprites[name].clone().at(position));
        sprite.update(ms(rng.u64(0..1000)));
        let speed = speed * (0.8 + 0.4 * rng.f32() + 0.1 * game.profiles.progress.depth.min(10) as f32);
        let fire_timer = (name == "cultist").then(|| Timer::new_repeating(ms(rng.u64(2500..4000))));
        Self { body, sprite, health, speed, is_elite, hit_flash: Tween::default(), fire_timer }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum BulletKind {
    Bolt,
    Spark,
    Orb,
}

/// A bolt stops at an enemy or a wall, a spark pierces and ricochets, and an orb hurts heroes.
pub struct Bullet {
    pub kind: BulletKind,
    pub position: Vec2,
    pub velocity: Vec2,
    pub lifetime: Timer,
}

impl Bullet {
    pub fn new(kind: BulletKind, position: Vec2, velocity: Vec2) -> Self {
        Self { kind, position, velocity, lifetime: Timer::new(ms(if kind == BulletKind::Bolt { 800 } else { 2500 })) }
    }
}
