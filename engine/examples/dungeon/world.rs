//! The simulation of one floor.

use crate::actors::{BULLET_OFFSET, Bullet, BulletKind, Enemy, Hero, MAX_HEALTH, move_actor};
use crate::level::{Level, get_room_center, list_cells};
use crate::{Game, Item};
use engine::{Bus, ParticleStyle, Particles, Result, Segment, SoundOptions, SpatialHash, Surface, prelude::*};
use std::{f32::consts::TAU, time::Duration};

pub struct World {
    pub level: Level,
    pub heroes: Vec<Hero>,
    pub enemies: Vec<Enemy>,
    pub bullets: Vec<Bullet>,
    pub pickups: Vec<(Item, Vec2)>,
    pub braziers: [Sprite<String>; 4],
    pub keeper: Sprite<String>,
    pub torch: Sprite<String>,
    pub embers: Particles,
    enemy_index: SpatialHash,
    rng: fastrand::Rng,
}

impl World {
    pub fn generate(game: &Game, hero_count: usize) -> Result<Self> {
        let mut rng = fastrand::Rng::with_seed(game.profiles.progress.depth.into());
        let level = Level::generate(&game.tiles, &mut rng)?;
        let get_center = |sector| level.map.get_cell_center(get_room_center(sector));
        let (start, corners) = (get_center((2, 1)), [(0, 0), (4, 0), (0, 3), (4, 3)].map(get_center));
        let braziers = corners.map(|position| game.sprites["brazier"].clone().at(position));
        let keeper = game.sprites["keeper"].clone().at(start - vec2(24.0, 32.0));
        let heroes: Vec<_> = (0..hero_count).map(|index| Hero::new(game, start, index, hero_count)).collect();
        let enemies = (0..500).map(|_| Enemy::spawn(game, &level, &heroes, 200.0, &mut rng)).collect();
        let (torch, embers) = (game.sprites["torch"].clone(), Particles::new(ParticleStyle::sparks(), 1));
        let (bullets, pickups, enemy_index) = (Vec::new(), Vec::new(), SpatialHash::new(20.0));
        Ok(Self { level, heroes, enemies, bullets, pickups, braziers, keeper, torch, embers, enemy_index, rng })
    }

    pub fn start_torch_sounds(&mut self, tick: &Tick<Game>) {
        tick.audio.stop_bus(Bus::Ambience, ms(200));
        for (&cell, sound) in &mut self.level.torches {
            let options = SoundOptions::new().with_looping().with_position(self.level.map.get_cell_center(cell), 170.0);
            let options = options.with_bus(Bus::Ambience).with_pitch(0.8 + 0.4 * self.rng.f32());
            *sound = Some(tick.audio.start_sound(&tick.shared.sounds["fire"], options));
        }
    }

    pub fn count_unlit_braziers(&self) -> usize {
        self.braziers.iter().filter(|brazier| brazier.state() == "brazier").count()
    }

    pub fn is_near_keeper(&self, hero: &Hero) -> bool {
        (hero.body.get_center() - self.keeper.position()).norm() < 32.0
    }

    /// Advances what also moves behind a menu.
    pub fn update_effects(&mut self, dt: Duration) {
        self.braziers.iter_mut().chain([&mut self.keeper, &mut self.torch]).for_each(|sprite| _ = sprite.update(dt));
        self.embers.update(dt);
    }

    pub fn update(&mut self, tick: &mut Tick<Game>) -> Result<()> {
        self.level.update_paths(self.heroes.iter().map(|hero| hero.body.get_center()))?;
        tick.audio.set_listeners(self.heroes.iter().map(|hero| hero.body.get_center()));
        self.update_enemies(tick);
        self.update_heroes(tick)?;
        self.update_bullets(tick)
    }

    fn update_enemies(&mut self, tick: &Tick<Game>) {
        for enemy in self.enemies.iter_mut().filter(|enemy| enemy.health <= 0) {
            let drops = [Item::Gem, Item::Gem, Item::Gem, Item::Potion, Item::Bomb, Item::Scroll];
            self.pickups.extend(drops.get(usize::from(self.rng.u8(..))).map(|&item| (item, enemy.body.feet())));
            self.embers.burst(enemy.body.feet() + BULLET_OFFSET, 6);
            tick.audio.play(&tick.shared.sounds["kill"]);
            *enemy = Enemy::spawn(tick.shared, &self.level, &self.heroes, 300.0, &mut self.rng);
        }
        self.enemy_index.rebuild(self.enemies.iter().map(|enemy| enemy.body.get_center()));
        let (layout, flow_field) = (self.level.map.get_layout(), &self.level.flow_field);
        for (index, enemy) in self.enemies.iter_mut().enumerate() {
            let position = enemy.body.get_center();
            let offsets = self.heroes.iter().map(|hero| hero.body.get_center() - position);
            let to_hero = offsets.min_by(|a, b| a.norm().total_cmp(&b.norm())).unwrap_or_default();
            let direction = flow_field.get_direction(&layout, position).unwrap_or(to_hero.cap_magnitude(1.0));
            let steering = direction * enemy.speed + self.enemy_index.compute_separation(index, 13.0) * 30.0;
            enemy.body.velocity = enemy.body.velocity.lerp(&steering, 0.15);
            move_actor(&mut enemy.body, &mut enemy.sprite, to_hero, &self.level.terrain, tick);
            enemy.hit_flash.advance(tick.dt);
            if enemy.fire_timer.as_mut().is_some_and(|timer| timer.advance(tick.dt)) && to_hero.norm() < 160.0 {
                let velocities = (0..8).map(|step| create_unit_vector(step as f32 * TAU / 8.0 + position.x) * 50.0);
                self.bullets.extend(velocities.map(|velocity| Bullet::new(BulletKind::Orb, position, velocity)));
            }
        }
    }

    fn update_heroes(&mut self, tick: &mut Tick<Game>) -> Result<()> {
        for hero in &mut self.heroes {
            hero.update_movement(&self.level.terrain, tick)?;
            let center = hero.body.get_center();
            let nearest_enemy = self.enemy_index.find_nearest(center, 140.0).map(|(_, position)| position);
            let target = nearest_enemy.filter(|&enemy| self.level.terrain.cast(Segment::new(center, enemy)).is_none());
            hero.update_weapons(target, &mut self.bullets, tick);
            let orbs = self.bullets.iter().filter(|bullet| bullet.kind == BulletKind::Orb).map(|orb| orb.position);
            if hero.invulnerability.is_finished() && orbs.chain(target).any(|threat| (threat - center).norm() < 7.0) {
                (hero.health, hero.invulnerability) = (hero.health.saturating_sub(1), Timer::new(ms(1200)));
                hero.camera.shake(4.0, ms(250));
                tick.audio.play(&tick.shared.sounds["hurt"]);
            }
            let brazier = self.braziers.iter_mut().find(|brazier| (brazier.position() - center).norm() < 20.0);
            if let Some(brazier) = brazier.filter(|brazier| brazier.state() == "brazier") {
                brazier.set_state("brazier-lit")?;
                hero.health = MAX_HEALTH;
                self.embers.burst(brazier.position() + BULLET_OFFSET, 80);
                tick.audio.play(&tick.shared.sounds["blast"]);
            }
            for (item, _) in self.pickups.extract_if(.., |pickup| (pickup.1 - center).norm() < 18.0) {
                tick.shared.add_item(item);
                tick.audio.play(&tick.shared.sounds["chime"]);
            }
        }
        Ok(())
    }

    fn update_bullets(&mut self, tick: &Tick<Game>) -> Result<()> {
        for Bullet { kind, position, velocity, lifetime } in &mut self.bullets {
            lifetime.advance(tick.dt);
            let step = Segment::new(*position, *position + *velocity * tick.seconds());
            match (self.level.terrain.cast(step), *kind) {
                (None, _) => *position = step.to,
                (Some((hit, _)), BulletKind::Spark) => *velocity -= hit.normal * 2.0 * velocity.dot(&hit.normal),
                (Some((hit, Surface::Cell { column, row })), BulletKind::Bolt) if self.rng.f32() < 0.2 => {
                    self.level.crack_wall((column as i32, row as i32), 1)?;
                    self.embers.burst(hit.point, 5);
                    *lifetime = Timer::default();
                }
                (Some(_), _) => *lifetime = Timer::default(),
            }
            self.enemy_index.visit_within(*position, 8.0, |index, _| {
                let (enemy, is_bolt) = (&mut self.enemies[index], *kind == BulletKind::Bolt);
                if is_bolt && !lifetime.is_finished() || *kind == BulletKind::Spark && enemy.hit_flash.is_finished() {
                    (enemy.health, enemy.hit_flash) = (enemy.health - 1, Tween::new(1.0, 0.0, ms(130), Ease::QuadIn));
                    enemy.body.velocity += velocity.cap_magnitude(90.0);
                    *lifetime = if is_bolt { Timer::default() } else { *lifetime };
                }
            });
        }
        self.bullets.retain(|bullet| !bullet.lifetime.is_finished());
        Ok(())
    }

    pub fn use_item(&mut self, item: Item) -> Result<()> {
        for hero in &mut self.heroes {
            let (center, (x, y)) = (hero.body.get_center(), self.level.map.cell_of(hero.body.get_center()));
            match item {
                Item::Potion => hero.health = MAX_HEALTH,
                Item::Scroll => hero.nova_cooldown = Timer::default(),
                Item::Bomb => {
                    self.enemy_index.visit_within(center, 90.0, |index, _| self.enemies[index].health = 0);
                    for cell in list_cells((x - 2, y - 2), (x + 2, y + 2)) {
                        self.level.crack_wall(cell, 4)?;
                        self.embers.burst(self.level.map.get_cell_center(cell), 10);
                    }
                    hero.camera.shake(8.0, ms(500));
                }
                Item::Gem => {}
            }
        }
        Ok(())
    }
}
