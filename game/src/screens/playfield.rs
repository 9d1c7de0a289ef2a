//! A world with its input, camera, feedback and drawing. A level, Descent and the ending each have one.

use super::feedback::{WindSound, play_event};
use super::{Destination, hud, pause::Pause, touch};
use crate::graphics::{self, HeroEffects, INK, Land, Region, Sky};
use crate::rules::{Caption, Course, Event, Kind, Pose, RATE, TILE, World};
use crate::shared::{Action, Game};
use engine::{
    Canvas, Color, Controls, Ease, FollowCamera, Frame, Ghost, Key, Rect, Report, Result, Tick, Vec2, ms, vec2,
};
use std::collections::BTreeSet;

/// The range of horizontal speed over which the camera pulls back and the wind rises.
const SPEED_RANGE: [f32; 2] = [380.0, 950.0];
const MIN_ZOOM: f32 = 0.72;
/// How far below the course the camera may look, so that a fall out of it is visible.
const PIT_VIEW_DEPTH: f32 = 170.0;
/// How long a sign stays after the hero has left it, so that it can be read at speed.
const SIGN_TICK_COUNT: u32 = 130;
const WIPE_TICK_COUNT: f32 = 13.0;
/// The tick after a death at which the wipe starts, so that it ends at the respawn.
const WIPE_DELAY_TICK_COUNT: f32 = 26.0;

pub struct Playfield {
    pub world: World,
    /// Replaces the camera's target and zoom, for a cut scene.
    pub camera_override: Option<(Vec2, f32)>,
    /// Whether an assist has been on during the run.
    pub is_assisted: bool,
    pub is_paused: bool,
    camera: FollowCamera,
    zoom: f32,
    /// The y that the camera follows. A jump does not raise it, so the landing stays in view.
    footing_y: f32,
    effects: HeroEffects,
    wind: WindSound,
    /// It also counts while the world's clock does not.
    animation_tick: u32,
    /// The last `Die` or `Respawn`, with its animation tick.
    last_transition: Option<(Event, u32)>,
    /// The last sign that the hero was near, with that animation tick.
    sign: Option<(Caption, u32)>,
}

/// What a playfield draws besides its world.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub course: &'a Course,
    pub lands: &'a [Land],
    pub sky: &'a Sky,
    /// The position of the course, relative to the origin of the ghosts and the backdrop.
    pub origin: Vec2,
    /// Added to the backdrop's scroll.
    pub backdrop_offset: Vec2,
    pub ghosts: &'a [(&'a Ghost, Color)],
    pub saved_ember_ids: &'a BTreeSet<u32>,
    /// Drawn between the backdrop and the land.
    pub draw_distance: &'a dyn Fn(&mut Canvas),
}

impl Playfield {
    pub fn new(game: &Game, course: &Course, region: &Region) -> Self {
        let mut camera = FollowCamera::new([1280.0, 720.0]);
        (camera.offset, camera.dead_zone, camera.look_ahead) = (vec2(0.0, -105.0), vec2(24.0, 20.0), vec2(0.6, 0.3));
        Self {
            world: World::new(course, game.sprites.hero.clone()),
            camera_override: None,
            is_assisted: false,
            is_paused: false,
            camera,
            zoom: 1.0,
            footing_y: course.start.y,
            effects: HeroEffects::new(region),
            wind: WindSound::default(),
            animation_tick: 0,
            last_transition: None,
            sign: None,
        }
    }

    /// Returns the seconds since it was created, excluding pauses.
    pub fn get_elapsed_seconds(&self) -> f32 {
        self.animation_tick as f32 / RATE
    }

    /// Returns where `position` is on a screen of `size`.
    pub fn convert_to_screen(&self, position: Vec2, size: Vec2) -> Vec2 {
        self.camera.camera(1.0).to_screen(position, size)
    }

    /// Pushes the pause page if the player asks for it or has left, and returns whether it did.
    pub fn pause_on_request(
        &mut self,
        tick: &mut Tick<Game>,
        restart: impl FnOnce() -> Destination,
        exit: Destination,
    ) -> bool {
        let is_requested = tick.shared.actions.pressed(Action::Pause) || tick.input.pressed(Key::Escape);
        self.is_paused = is_requested || tick.input.lost_focus() || tick.input.lost_pad().is_some();
        if self.is_paused {
            self.wind = WindSound::default();
            tick.push(Pause::new(tick.shared, restart(), exit));
        }
        self.is_paused
    }

    /// Steps the world. If it is not `is_interactive`, as under a menu, the hero gets no input.
    pub fn update(
        &mut self,
        tick: &mut Tick<Game>,
        course: &mut Course,
        sky: &mut Sky,
        is_interactive: bool,
    ) -> Result<()> {
        let (actions, settings) = (&tick.shared.actions, &tick.shared.settings);
        let controls = Controls {
            // A stick runs at full speed well before its rim.
            steer: (actions.axis(Action::Left, Action::Right) * 1.6).clamp(-1.0, 1.0),
            jump: actions.pressed(Action::Jump),
            hold: actions.held(Action::Jump),
            drop: actions.held(Action::Drop),
        };
        let (has_assist, speed_percent) = (settings.has_assist(), settings.game_speed.clamp(30, 100));
        tick.set_speed(if is_interactive { f32::from(speed_percent) / 100.0 } else { 1.0 });
        if is_interactive {
            touch::add_level_buttons(tick);
        }
        self.world.step(course, if is_interactive { controls } else { Controls::default() })?;
        self.is_assisted |= has_assist && is_interactive && self.world.has_started;
        for &event in &self.world.events {
            play_event(tick, event, (course, &self.world), &mut self.effects, &mut self.camera);
            if matches!(event, Event::Die | Event::Respawn) {
                self.last_transition = Some((event, self.animation_tick));
            }
        }
        self.update_presentation(tick, course, sky);
        Ok(())
    }

    /// Advances the camera, the particles and the wind without stepping the world.
    pub fn update_presentation(&mut self, tick: &mut Tick<Game>, course: &Course, sky: &mut Sky) {
        self.animation_tick += 1;
        let hero = &self.world.hero;
        if !self.world.is_frozen {
            self.effects.update(hero, course.has_flare, self.animation_tick);
        }
        let nearby_caption = course.entities.iter().rev().find_map(|entity| match &entity.kind {
            Kind::Sign(caption) if entity.area.overlaps(hero.get_body().rect()) => Some(caption),
            _ => None,
        });
        self.sign = nearby_caption.map(|caption| (caption.clone(), self.animation_tick)).or(self.sign.take());
        let speed = if hero.get_pose() == Pose::Die { 0.0 } else { hero.get_body().velocity.x.abs() };
        let intensity = ((speed - SPEED_RANGE[0]) / (SPEED_RANGE[1] - SPEED_RANGE[0])).clamp(0.0, 1.0);
        self.wind.update(tick, intensity.max(hero.controller.wind.norm() / 700.0).min(1.0));
        let target_zoom = self.camera_override.map_or(1.0 + (MIN_ZOOM - 1.0) * intensity, |(_, zoom)| zoom);
        // It pulls back quickly and returns slowly, so that a series of hills does not make it pump.
        self.zoom += (target_zoom - self.zoom)
            * if target_zoom < self.zoom && self.camera_override.is_none() { 0.045 } else { 0.012 };
        self.zoom = if (self.zoom - 1.0).abs() < 0.002 && target_zoom == 1.0 { 1.0 } else { self.zoom };
        self.follow_hero(tick, course);
        sky.update(tick.dt, self.camera.visible());
    }

    /// Adds `offset` to every position outside the world, after the world's origin has moved.
    pub fn move_origin(&mut self, offset: Vec2, sky: &mut Sky) {
        self.camera.translate(offset);
        self.footing_y += offset.y;
        [&mut self.effects.dust, &mut self.effects.sparks, &mut sky.weather]
            .into_iter()
            .for_each(|particles| particles.translate(offset));
    }

    fn follow_hero(&mut self, tick: &Tick<Game>, course: &Course) {
        let (bounds, hero) = (course.get_bounds(), &self.world.hero);
        let (feet, velocity, is_dying) =
            (hero.get_position(), hero.controller.get_velocity(), hero.get_pose() == Pose::Die);
        let extra_depth = if feet.y > bounds.bottom() - 0.9 * TILE { PIT_VIEW_DEPTH } else { 0.0 };
        // There is always more sky, so a tall window never shows what is below the level.
        self.camera.bounds = Some(Rect { y: bounds.y - 4000.0, h: bounds.h + 4000.0 + extra_depth, ..bounds });
        (self.camera.screen, self.camera.zoom) = (tick.size(), self.zoom * (tick.size().y / 720.0).sqrt().min(1.3));
        self.camera.half_life = ms(if self.camera_override.is_some() {
            700
        } else if is_dying {
            50
        } else {
            120
        });
        let is_supported =
            hero.get_body().is_on_ground() || hero.controller.wind.y < 0.0 || !self.world.events.is_empty();
        if (is_supported && !self.world.events.contains(&Event::Flare)) || feet.y > self.footing_y {
            self.footing_y = feet.y;
        }
        if self.world.events.contains(&Event::Respawn) {
            self.zoom = 1.0;
            self.camera.snap_to(feet);
        }
        let lead = vec2(velocity.x, if feet.y >= self.footing_y { velocity.y.max(0.0) } else { 0.0 });
        let (target, lead) = match self.camera_override {
            Some((target, _)) => (target, Vec2::zeros()),
            None => (vec2(feet.x, self.footing_y.min(feet.y + 230.0)), if is_dying { Vec2::zeros() } else { lead }),
        };
        self.camera.update(target, lead, tick.dt);
    }

    pub fn draw(&self, canvas: &mut Canvas, frame: &Frame<Game>, surroundings: &Surroundings) {
        let Surroundings { course, sky, origin, .. } = *surroundings;
        let camera = self.camera.camera(frame.blend);
        let height_above_bottom = camera.position.y + 360.0 - course.get_bounds().bottom();
        let scroll = vec2(camera.position.x + origin.x, if course.map.is_some() { height_above_bottom } else { 0.0 });
        sky.with_post_process(canvas, |canvas| {
            sky.draw_background(canvas, &frame.shared.sprites, scroll + surroundings.backdrop_offset);
            (surroundings.draw_distance)(canvas);
            canvas.with_camera(&camera, |canvas| self.draw_world(canvas, frame, surroundings));
            sky.draw_foreground(canvas, scroll.x);
        });
        canvas.cover();
        if let Some((caption, _)) = self.sign.as_ref().filter(|(_, tick)| self.animation_tick < tick + SIGN_TICK_COUNT)
        {
            hud::draw_sign(canvas, frame, caption, camera.to_screen(self.world.hero.get_position(), canvas.size()));
        }
    }

    fn draw_world(&self, canvas: &mut Canvas, frame: &Frame<Game>, surroundings: &Surroundings) {
        let (Surroundings { course, lands, sky, .. }, world, sprites) =
            (*surroundings, &self.world, &frame.shared.sprites);
        let blend = if world.is_frozen || world.tick == 0 { 1.0 } else { frame.blend };
        let (tick, seconds) =
            ((world.tick as f32 - 1.0 + blend).max(0.0), self.get_elapsed_seconds() + frame.blend / RATE);
        lands.iter().for_each(|land| land.draw_decorations(canvas, seconds));
        graphics::draw_waterfalls(canvas, course, seconds);
        if let Some(map) = &course.map {
            canvas.with_transform(Course::compute_map_transform(map), |canvas| {
                let tile_layers = map.layers().iter().filter(|layer| layer.objects().is_empty());
                tile_layers.for_each(|layer| map.draw_layer(canvas, layer, ms((seconds * 1000.0) as u64)));
            });
        }
        lands.iter().for_each(|land| land.draw_ground(canvas));
        graphics::draw_entities(canvas, sprites, (course, world), [tick, seconds], surroundings.saved_ember_ids);
        self.effects.draw_body(canvas, &world.hero, blend);
        world.storm_x.into_iter().for_each(|front_x| graphics::draw_storm(canvas, front_x, seconds));
        sky.weather.draw(canvas, frame.blend);

        let lights = graphics::list_entity_lights(course, world, tick, canvas.visible())
            .chain(lands.iter().flat_map(Land::list_lights));
        let view = canvas.visible();
        let visible_lights = lights.filter(|light| view.grown(light.radius).contains(light.position)).take(200);
        let hero_light = self.effects.create_light(&world.hero, blend, seconds);
        sky.apply_lighting(canvas, visible_lights.chain([hero_light]), &course.terrain);
        for &ghost in surroundings.ghosts.iter().filter(|_| frame.shared.settings.ghosts && world.has_started) {
            graphics::draw_ghost(
                canvas,
                sprites,
                course,
                ghost,
                tick - world.idle_tick_count as f32,
                surroundings.origin,
            );
        }
        self.effects.draw_fire(canvas, sprites, &world.hero, blend, seconds);
        frame.draw_collider(canvas, world.hero.get_body().rect());
        course.entities.iter().for_each(|entity| frame.draw_collider(canvas, entity.area));
    }

    /// Draws a slanted wipe that covers the screen at the moment of a respawn.
    pub fn draw_respawn_wipe(&self, canvas: &mut Canvas, blend: f32) {
        let Some((event, start_tick)) = self.last_transition else { return };
        let delay = if event == Event::Die { WIPE_DELAY_TICK_COUNT } else { 1.0 };
        let progress = ((self.animation_tick - start_tick) as f32 + blend - delay) / WIPE_TICK_COUNT;
        let (size, slant) = (canvas.size(), 0.4 * canvas.size().y);
        let edge_x = (size.x + slant) * Ease::InOut.at(progress);
        let [left, right] = if event == Event::Die { [0.0, edge_x] } else { [edge_x, size.x + slant] };
        if right > left {
            canvas.polygon(
                &[vec2(left, 0.0), vec2(right, 0.0), vec2(right - slant, size.y), vec2(left - slant, size.y)],
                INK,
            );
        }
    }

    pub fn report(&self, report: &mut Report, origin: Vec2) {
        #[derive(serde::Serialize)]
        struct Player {
            x: f32,
            y: f32,
            velocity_x: f32,
            velocity_y: f32,
        }
        let (feet, velocity) = (self.world.hero.get_position() + origin, self.world.hero.controller.get_velocity());
        report.field("player", Player { x: feet.x, y: feet.y, velocity_x: velocity.x, velocity_y: velocity.y });
    }
}
