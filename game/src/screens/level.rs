//! The scene of a level: a playfield with a clock, ghosts, saving and results.

use super::finale::{FINALE_TICK_COUNT, draw_finale, update_finale};
use super::level_data::{LevelData, Stage};
use super::playfield::{Playfield, Surroundings};
use super::{Destination, LevelSource, hud, load_road_map, results};
use crate::graphics::Atmosphere;
use crate::rules::{Event, Kind, RATE, World};
use crate::save_data::Finish;
use crate::shared::{Action, Game, GameTick};
use engine::menu::Menu;
use engine::{Canvas, Color, Error, Frame, Ghost, Live, Report, Result, Scene, Tick, Vec2, vec2};
use std::path::Path;

/// How long the hero cheers before the results appear.
const CHEER_TICK_COUNT: u32 = 90;
pub(super) const BEST_GHOST_COLOR: Color = Color::rgba(170, 235, 255, 150);
const GOLD_GHOST_COLOR: Color = Color::rgba(255, 205, 70, 185);

/// A level being played.
pub struct Level {
    data: LevelData,
    stage: Live<Stage>,
    /// The sky's state before a finale changed it.
    initial_sky: (Atmosphere, f32),
    playfield: Playfield,
    hud: hud::Hud,
    ghost: Ghost,
    finish: Finish,
    results: Option<Menu<results::Message>>,
}

impl Level {
    /// Loads a built-in level by its name, or else a Tiled map by its path.
    ///
    /// # Errors
    /// If `name` is neither, or the level does not load.
    pub fn find(game: &mut Game, name: &Path) -> Result<Self> {
        let map = load_road_map(&game.assets)?;
        match name.to_str().and_then(|name| map.level(name)) {
            Some(level) => Self::new(game, LevelSource::BuiltIn(level.name.clone())),
            None if name.exists() => Self::new(game, LevelSource::File(name.into())),
            None => {
                let names = map.levels().iter().map(|level| level.name.as_str()).collect::<Vec<_>>().join(", ");
                Err(Error::other(format!("{}: no such file, nor one of the built-in levels: {names}", name.display())))
            }
        }
    }

    pub(super) fn new(game: &mut Game, source: LevelSource) -> Result<Self> {
        let (data, stage) = LevelData::load(game, source)?;
        Ok(Self {
            initial_sky: (stage.sky.get_atmosphere(), stage.sky.weather.rate),
            playfield: Playfield::new(game, &stage.course, &stage.region),
            hud: hud::Hud { banner: Some((data.title.clone(), 0.0)), ..Default::default() },
            ghost: Ghost::default(),
            finish: Finish::default(),
            results: None,
            data,
            stage,
        })
    }

    /// Returns the run so far.
    pub fn get_world(&self) -> &World {
        &self.playfield.world
    }

    /// Returns whether each ember has been collected, on this run or before.
    fn list_ember_states(&self) -> impl Iterator<Item = bool> + Clone {
        self.stage.course.find_entities(Kind::Ember).map(|(index, ember)| {
            self.get_world().get_trigger_age(index).is_some() || self.data.previous_record.embers.contains(&ember.id)
        })
    }

    fn start_run(&mut self, tick: &mut Tick<Game>) {
        tick.open_screen(&self.stage.region.music);
        let Stage { course, sky, .. } = &mut *self.stage;
        self.playfield.update_presentation(tick, course, sky);
        self.ghost.record(0, course.start);
    }

    /// Starts again without loading the level's files.
    fn restart_run(&mut self, tick: &mut Tick<Game>) {
        self.data.read_results(tick.shared).unwrap_or_else(|error| tick.notices.tell(error));
        self.playfield = Playfield::new(tick.shared, &self.stage.course, &self.stage.region);
        (self.hud, self.finish, self.results) = Default::default();
        self.stage.sky.set_atmosphere(self.initial_sky.0);
        self.stage.sky.weather.rate = self.initial_sky.1;
        self.start_run(tick);
    }

    /// The author continues from the same position. The clock and the ghost continue too, so no record is cheated.
    fn continue_after_reload(&mut self, tick: &mut Tick<Game>) {
        let mut world = World::new(&self.stage.course, tick.shared.sprites.hero.clone());
        world.hero.controller.body.teleport(self.get_world().hero.get_position());
        (world.tick, world.has_started) = (self.get_world().tick, self.get_world().has_started);
        world.idle_tick_count = self.get_world().idle_tick_count;
        (self.playfield.world, self.playfield.camera_override, self.results) = (world, None, None);
        self.show_warnings(tick);
    }

    fn show_warnings(&self, tick: &mut Tick<Game>) {
        self.stage
            .course
            .warnings
            .iter()
            .for_each(|warning| tick.notices.tell(format!("{}: {warning}", self.data.name)));
    }

    fn handle_trigger(&mut self, tick: &mut Tick<Game>, index: usize) {
        let (entity, ticks) = (&self.stage.course.entities[index], self.get_world().get_run_ticks());
        let (seconds, ember_count) = (self.playfield.get_elapsed_seconds(), self.list_ember_states().count());
        match &entity.kind {
            Kind::Ember => {
                self.data.update_record(tick.shared, ember_count, |record| record.embers.insert(entity.id));
                let slot =
                    self.stage.course.find_entities(Kind::Ember).take_while(|&(other, _)| other != index).count();
                self.hud.ember_flights.push((
                    slot,
                    self.playfield.convert_to_screen(entity.anchor, tick.size()),
                    seconds,
                ));
            }
            Kind::Checkpoint => {
                let record = &self.data.previous_record;
                let best_ticks =
                    record.splits.get(&entity.id).copied().filter(|_| record.layout == self.data.info.layout);
                self.hud.split = Some((ticks, best_ticks, seconds));
                self.finish.splits.insert(entity.id, ticks);
            }
            Kind::Act(caption) => self.hud.banner = Some((hud::resolve_caption(tick.shared, caption), seconds)),
            Kind::Goal => {
                (self.finish.ticks, self.finish.is_assisted) = (ticks, self.playfield.is_assisted);
                let (name, layout) = (&self.data.name, self.data.info.layout);
                let ghost_name = self.data.update_record(tick.shared, ember_count, |record| {
                    record.add_finish(&self.finish, layout).then(|| record.format_ghost_name(name, layout))
                });
                ghost_name.into_iter().for_each(|name| tick.shared.profiles.save_own(&name, &self.ghost));
            }
            _ => {}
        }
    }

    /// `age` is the ticks since the goal.
    fn update_after_finish(&mut self, tick: &mut Tick<Game>, age: u32) {
        let Stage { sky, finale_atmosphere, .. } = &mut *self.stage;
        let results_delay = if finale_atmosphere.is_some() { FINALE_TICK_COUNT } else { CHEER_TICK_COUNT };
        if let Some(atmosphere) = finale_atmosphere {
            update_finale(tick, &mut self.playfield, sky, [&self.initial_sky.0, atmosphere], age);
        }
        if let Some(menu) = &mut self.results {
            match tick.update_menu(menu).pop() {
                Some(results::Message::Open(destination)) => destination.open_scene(tick),
                Some(results::Message::Restart) => self.restart_run(tick),
                None => {}
            }
        } else if age >= results_delay {
            let ember_counts =
                [self.list_ember_states().filter(|&state| state).count(), self.list_ember_states().count()];
            let page =
                results::create_page(tick.shared, &self.data, &self.finish, ember_counts, self.get_world().death_count);
            self.results = Some(tick.shared.create_results_menu(page));
        }
    }
}

impl Scene<Game> for Level {
    fn enter(&mut self, tick: &mut Tick<Game>) -> Result<()> {
        if !std::mem::take(&mut self.playfield.is_paused) {
            self.start_run(tick);
            self.show_warnings(tick);
        }
        Ok(())
    }

    fn update(&mut self, tick: &mut Tick<Game>) -> Result<()> {
        tick.update_shared_state();
        let has_reloaded_stage = tick.notices.watch(&mut self.stage, tick.dt);
        if has_reloaded_stage {
            self.initial_sky = (self.stage.sky.get_atmosphere(), self.stage.sky.weather.rate);
        }
        if has_reloaded_stage || tick.shared.has_reloaded_sprites {
            self.continue_after_reload(tick);
        }
        let is_playing = self.get_world().finish_tick.is_none();
        if tick.shared.actions.pressed(Action::Restart) {
            self.restart_run(tick);
            return Ok(());
        }
        if is_playing
            && self.playfield.pause_on_request(tick, || Destination::Level(self.data.source.clone()), Destination::Map)
        {
            return Ok(());
        }
        self.playfield.world.is_invincible = tick.shared.settings.invincible;
        let Stage { course, sky, .. } = &mut *self.stage;
        self.playfield.update(tick, course, sky, is_playing)?;
        let world = &self.playfield.world;
        self.ghost.record(world.tick - world.idle_tick_count, world.hero.get_position());
        for event_index in 0..self.get_world().events.len() {
            if let Event::Trigger(index) = self.get_world().events[event_index] {
                self.handle_trigger(tick, index);
            }
        }
        if let Some(finish_tick) = self.get_world().finish_tick {
            self.update_after_finish(tick, self.get_world().tick - finish_tick);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame<Game>) {
        let (Stage { course, land, sky, finale_atmosphere, .. }, world) = (&*self.stage, self.get_world());
        let finale_age = world
            .finish_tick
            .filter(|_| finale_atmosphere.is_some())
            .map(|tick| (world.tick - tick) as f32 + frame.blend);
        let surroundings = Surroundings {
            course,
            lands: std::slice::from_ref(land),
            sky,
            origin: Vec2::zeros(),
            // Each level of a region looks out on another stretch of its mountains.
            backdrop_offset: vec2(37.0 * course.get_bounds().w % 60_000.0, 0.0),
            ghosts: &[(&self.data.gold_ghost, GOLD_GHOST_COLOR), (&self.data.best_ghost, BEST_GHOST_COLOR)],
            saved_ember_ids: &self.data.previous_record.embers,
            draw_distance: &|canvas| finale_age.into_iter().for_each(|age| draw_finale(canvas, frame.shared, sky, age)),
        };
        self.playfield.draw(canvas, frame, &surroundings);
        self.playfield.draw_respawn_wipe(canvas, frame.blend);
        if self.results.is_none() && finale_age.is_none() {
            let seconds = self.playfield.get_elapsed_seconds() + frame.blend / RATE;
            self.hud.draw(canvas, frame.shared, self.list_ember_states(), world.get_run_ticks(), seconds);
        }
        self.results.iter().for_each(|menu| menu.draw(canvas));
        if !self.playfield.is_paused {
            frame.shared.draw_cursor(canvas);
        }
    }

    fn report(&self, game: &Game, report: &mut Report) {
        game.report_screen(if self.results.is_some() { "results" } else { "level" }, report);
        report.field("level", &self.data.name);
        self.playfield.report(report, Vec2::zeros());
        if !self.data.is_built_in() && self.get_world().finish_tick.is_some() {
            let completed = game.profiles.progress.list_completed_levels().chain([self.data.name.as_str()]);
            report.field("completed", completed.collect::<Vec<_>>());
        }
        self.results.iter().for_each(|menu| menu.report(report));
    }
}
