use super::{Course, Event, Hero, Kind, Pose, RATE, Storm, TICK};
use engine::{Controls, Result, Sprite, Surface, Vec2};

/// It clears seven tiles.
const SPRING_SPEED: f32 = 1270.0;
/// The speed of a bounce off an enemy, with jump released and held.
const BOUNCE_SPEEDS: [f32; 2] = [690.0, 880.0];
/// A slide or glide above this speed defeats a beetle.
const TACKLE_SPEED: f32 = 480.0;
const STOMP_FREEZE_TICK_COUNT: u32 = 3;
const DEATH_FREEZE_TICK_COUNT: u32 = 7;
/// The distance around the hero within which entities are simulated.
const ACTIVE_MARGIN: f32 = 70.0;

/// One run through a [`Course`].
#[derive(Clone, Debug)]
pub struct World {
    /// The player's character.
    pub hero: Hero,
    /// The clock that drives the entities. It excludes freezes and, on a synchronised course, the wait for input.
    pub tick: u32,
    /// How many of those ticks came before the first input.
    pub idle_tick_count: u32,
    /// Whether the player has given input, which starts the run's time.
    pub has_started: bool,
    /// The tick at which the goal was reached.
    pub finish_tick: Option<u32>,
    /// How often the hero has died.
    pub death_count: u32,
    /// How many enemies and springs the hero has bounced off since leaving the ground.
    pub bounce_count: u32,
    /// The assist: nothing hurts, and a pit launches the hero back up.
    pub is_invincible: bool,
    /// The x of the storm's front, if the course has a storm.
    pub storm_x: Option<f32>,
    /// Whether the last step was part of a hit freeze, in which nothing moves.
    pub is_frozen: bool,
    /// What happened in the last step.
    pub events: Vec<Event>,
    remaining_freeze_tick_count: u32,
    /// A press of jump during a freeze applies after it.
    has_pending_jump: bool,
    /// For each entity, the tick at which it was triggered, or 0.
    trigger_ticks: Vec<u32>,
}

impl World {
    /// Creates a run that starts at the first input.
    pub fn new(course: &Course, hero_sprite: Sprite<Pose>) -> Self {
        Self {
            hero: Hero::new(hero_sprite, course.start, course),
            tick: 0,
            idle_tick_count: 0,
            has_started: false,
            finish_tick: None,
            death_count: 0,
            bounce_count: 0,
            is_invincible: false,
            storm_x: course.storm.as_ref().map(|storm| course.start.x - storm.max_lag),
            is_frozen: false,
            events: Vec::new(),
            remaining_freeze_tick_count: 0,
            has_pending_jump: false,
            trigger_ticks: vec![0; course.entities.len()],
        }
    }

    /// Returns the ticks from the first input to the goal, or else to now.
    pub fn get_run_ticks(&self) -> u32 {
        self.finish_tick.unwrap_or(self.tick) - self.idle_tick_count
    }

    /// Returns the seconds since the entity at `index` was triggered, unless it has not been or has reset.
    pub fn get_trigger_age(&self, index: usize) -> Option<f32> {
        (self.trigger_ticks[index] > 0).then(|| (self.tick - self.trigger_ticks[index]) as f32 / RATE)
    }

    /// Runs one tick.
    ///
    /// # Errors
    /// If the hero's sprite lacks a pose.
    pub fn step(&mut self, course: &mut Course, mut controls: Controls) -> Result<()> {
        self.events.clear();
        controls.jump |= self.has_pending_jump;
        self.is_frozen = self.remaining_freeze_tick_count > 0;
        self.has_pending_jump = self.is_frozen && controls.jump;
        if self.is_frozen {
            self.remaining_freeze_tick_count -= 1;
            return Ok(());
        }
        self.has_started |= controls != Controls::default();
        if self.has_started || !course.is_synchronized {
            self.tick += 1;
            self.idle_tick_count += u32::from(!self.has_started);
        }
        let is_dying = self.hero.get_pose() == Pose::Die;
        if self.hero.sprite.update(TICK).ended(Pose::Die) {
            self.respawn_hero(course);
        }
        if is_dying {
            return Ok(());
        }
        self.hero.controller.wind = self.move_entities(course);
        if self.finish_tick.is_some() {
            return self.step_after_finish(course);
        }
        self.hero.step(course, controls, &mut self.events)?;
        let feet = self.hero.get_position();
        self.hero.sprite.move_to(feet);
        if self.hero.get_body().is_on_ground() {
            self.bounce_count = 0;
        }
        course.storm.iter().for_each(|storm| self.advance_storm(storm));

        let is_hurt = self.collide_with_entities(course, controls.hold) || self.storm_x.is_some_and(|x| x > feet.x);
        let is_in_pit = feet.y > course.get_bounds().bottom() + 36.0
            || course.find_entities(Kind::Pit).any(|(_, pit)| pit.area.contains(feet));
        if self.is_invincible && is_in_pit {
            self.hero.controller.launch(1.3 * SPRING_SPEED);
        } else if !self.is_invincible && (is_hurt || is_in_pit) && self.finish_tick.is_none() {
            (self.death_count, self.remaining_freeze_tick_count) = (self.death_count + 1, DEATH_FREEZE_TICK_COUNT);
            self.events.push(Event::Die);
            self.hero.sprite.set_state(Pose::Die)?;
        }
        Ok(())
    }

    /// Adds `offset` to every position, for a new `course` that lacks the first `removed_count` entities.
    pub(super) fn move_origin(&mut self, offset: Vec2, removed_count: usize, course: &Course) {
        self.hero.controller.body.translate(offset);
        self.hero.sprite.set_position(self.hero.get_position());
        self.hero.sprite.checkpoint = None;
        self.storm_x = self.storm_x.map(|x| x + offset.x);
        self.trigger_ticks.drain(..removed_count);
        self.trigger_ticks.resize(course.entities.len(), 0);
    }

    /// The hero stops, lands and cheers.
    fn step_after_finish(&mut self, course: &Course) -> Result<()> {
        self.hero.controller.body.velocity.x *= 0.8;
        if self.hero.get_body().is_on_ground() && self.hero.get_body().velocity.x.abs() < 30.0 {
            self.hero.controller.body.velocity = Vec2::zeros();
            self.hero.controller.body.step(&course.terrain, TICK);
            self.hero.sprite.set_state(Pose::Cheer)?;
        } else {
            self.hero.step(course, Controls::default(), &mut self.events)?;
        }
        self.hero.sprite.move_to(self.hero.get_position());
        self.storm_x = self.storm_x.map(|x| x - 8.0);
        Ok(())
    }

    fn advance_storm(&mut self, storm: &Storm) {
        let (Some(front_x), hero_x) = (&mut self.storm_x, self.hero.controller.body.feet().x) else { return };
        let (change_x, speed) = storm.speeds.iter().copied().rfind(|&(x, _)| x <= hero_x).unwrap_or_default();
        if speed == 0.0 {
            *front_x = front_x.min(change_x.max(0.0) - storm.max_lag);
            return;
        }
        // It waits for the first step after a respawn, so that the player has time to prepare.
        let is_waiting = |respawn: Vec2| (respawn.x - hero_x).abs() < 1.0 && *front_x < respawn.x - storm.max_lag + 1.0;
        let advance = if self.hero.sprite.checkpoint.is_some_and(is_waiting) { 0.0 } else { speed / RATE };
        let max_x = if self.is_invincible { hero_x - 100.0 } else { f32::MAX };
        *front_x = (*front_x + advance).max(hero_x - storm.max_lag).min(max_x);
    }

    fn respawn_hero(&mut self, course: &Course) {
        let feet = self.hero.sprite.position();
        self.hero = Hero::new(self.hero.sprite.clone(), feet, course);
        self.storm_x = course.storm.as_ref().map(|storm| feet.x - storm.max_lag);
        for (entity, trigger_tick) in course.entities.iter().zip(&mut self.trigger_ticks) {
            if !matches!(entity.kind, Kind::Ember | Kind::Checkpoint | Kind::Act(_)) {
                *trigger_tick = 0;
            }
        }
        self.events.push(Event::Respawn);
    }

    /// Resets entities, moves the nearby platforms to their positions in this tick, and returns the wind at the hero.
    fn move_entities(&mut self, course: &mut Course) -> Vec2 {
        let (tick, body, mut wind) = (self.tick as f32, self.hero.get_body().rect(), Vec2::zeros());
        let (active_area, previous_tick) = (body.grown(ACTIVE_MARGIN), (tick - 1.0).max(0.0));
        for (index, entity) in course.entities.iter().enumerate() {
            // An enemy does not reappear on top of the hero.
            let is_blocked =
                || entity.is_enemy() && entity.area.offset(entity.compute_offset(tick, None)).overlaps(active_area);
            if self
                .get_trigger_age(index)
                .is_some_and(|age| entity.get_reset_delay().is_some_and(|delay| age >= delay) && !is_blocked())
            {
                self.trigger_ticks[index] = 0;
            }
            match (entity.platform, &entity.kind) {
                (Some(id), _) if entity.swept_area.overlaps(active_area) => {
                    course.terrain.place_platform(id, entity.area.min() + entity.compute_offset(previous_tick, None));
                    course.terrain.move_platform(id, entity.area.min() + entity.compute_offset(tick, None));
                    course.terrain.set_platform_enabled(id, entity.is_present(tick, self.get_trigger_age(index)));
                }
                (_, Kind::Wind(velocity)) if entity.area.overlaps(body) => wind += velocity * entity.compute_gust(tick),
                _ => {}
            }
        }
        wind
    }

    /// Triggers the entities that the hero touches, and returns whether one hurt it.
    fn collide_with_entities(&mut self, course: &Course, is_jump_held: bool) -> bool {
        let (tick, body, mut is_hurt) = (self.tick as f32, self.hero.get_body().clone(), false);
        let (rect, floor) = (body.rect(), body.contacts().ground.map(|ground| ground.surface));
        let controller = &self.hero.controller;
        let is_tackling = (controller.is_sliding() || controller.is_gliding()) && body.velocity.x.abs() > TACKLE_SPEED;
        let active_area = rect.grown(ACTIVE_MARGIN);
        for (index, entity) in
            course.entities.iter().enumerate().filter(|(_, entity)| entity.swept_area.overlaps(active_area))
        {
            let age = self.get_trigger_age(index);
            if !entity.is_present(tick, age) {
                continue;
            }
            let area = entity.area.offset(entity.compute_offset(tick, age));
            let is_touching = area.overlaps(rect);
            let is_stomp = entity.is_enemy() && floor.is_none() && body.feet_at(0.0).y < area.center().y + 8.0;
            let is_triggered = match entity.kind {
                Kind::Ember | Kind::Goal | Kind::Checkpoint | Kind::Act(_) => is_touching && age.is_none(),
                Kind::Spring => is_touching && body.velocity.y >= 0.0,
                Kind::Beetle => is_touching && (is_stomp || is_tackling),
                Kind::Moth => is_touching && is_stomp,
                Kind::Crumble => age.is_none() && floor == entity.platform.map(Surface::Platform),
                Kind::Icicle => age.is_none() && rect.y > area.y,
                _ => false,
            };
            if is_triggered {
                let is_bounce = is_stomp && (entity.kind == Kind::Moth || !is_tackling);
                self.trigger_entity(course, index, is_bounce.then_some(BOUNCE_SPEEDS[usize::from(is_jump_held)]));
            } else if is_touching && (entity.is_enemy() || matches!(entity.kind, Kind::Thorns(_) | Kind::Icicle)) {
                is_hurt |= self.hero.sprite.overlaps(if entity.is_enemy() { area.grown(-5.0) } else { area });
            }
        }
        is_hurt
    }

    fn trigger_entity(&mut self, course: &Course, index: usize, bounce_speed: Option<f32>) {
        let entity = &course.entities[index];
        // Tick 0 means "not triggered", so a trigger before the first input starts the clock.
        (self.has_started, self.tick) = (true, self.tick.max(1));
        self.trigger_ticks[index] = self.tick;
        self.events.push(Event::Trigger(index));
        match entity.kind {
            Kind::Goal => self.finish_tick = Some(self.tick),
            Kind::Checkpoint => self.hero.sprite.checkpoint = Some(entity.anchor),
            Kind::Beetle | Kind::Moth => self.remaining_freeze_tick_count = STOMP_FREEZE_TICK_COUNT,
            _ => {}
        }
        let launch_speed = bounce_speed.or((entity.kind == Kind::Spring).then_some(SPRING_SPEED));
        if let Some(speed) = launch_speed {
            self.hero.controller.launch(speed);
            self.bounce_count += 1;
        }
        if launch_speed.is_some() || entity.kind == Kind::Ember {
            self.hero.refill_charge(course);
        }
    }
}
