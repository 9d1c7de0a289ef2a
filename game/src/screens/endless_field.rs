//! A playfield on generated mountains, under a sky that cycles through the day.

use super::playfield::{Playfield, Surroundings};
use crate::graphics::{Atmosphere, Land, Region, Sky};
use crate::rules::{Course, Descent};
use crate::shared::Game;
use engine::{Canvas, Color, Ease, Frame, Ghost, Report, Result, Tick, Vec2};

const DAY_CYCLE: [&str; 8] =
    ["daybreak", "sunrise", "noon", "golden-hour", "sunset", "moonlight", "aurora", "before-dawn"];
/// The distance over which one light blends into the next.
const METRES_PER_LIGHT: f32 = 450.0;

pub struct EndlessField {
    pub playfield: Playfield,
    descent: Descent,
    course: Course,
    region: Region,
    lands: Vec<Land>,
    sky: Sky,
    day_cycle: Vec<Atmosphere>,
}

impl EndlessField {
    pub fn new(game: &Game, seed: &str, has_hazards: bool) -> Result<Self> {
        let (descent, region) = (Descent::new(seed, has_hazards), Region::load(&game.assets, "dawn")?);
        let (course, sky) = (descent.create_course(), Sky::load(&game.assets, &region, None, None)?);
        let day_cycle = Atmosphere::load_sequence(&game.assets, &DAY_CYCLE)?;
        let playfield = Playfield::new(game, &course, &region);
        let mut field = Self { playfield, descent, course, region, lands: Vec::new(), sky, day_cycle };
        (0..2).try_for_each(|index| field.add_land(game, index))?;
        Ok(field)
    }

    /// Returns the hero's distance from the start, in metres, which are tiles.
    pub fn compute_distance(&self) -> u32 {
        self.descent.compute_distance(self.playfield.world.hero.get_position().x - self.course.start.x)
    }

    /// Returns the hero's position relative to the first origin.
    pub fn compute_absolute_position(&self) -> Vec2 {
        self.playfield.world.hero.get_position() + self.descent.get_origin()
    }

    pub fn update_presentation(&mut self, tick: &mut Tick<Game>) {
        self.playfield.update_presentation(tick, &self.course, &mut self.sky);
    }

    pub fn update(&mut self, tick: &mut Tick<Game>, is_interactive: bool) -> Result<()> {
        self.playfield.update(tick, &mut self.course, &mut self.sky, is_interactive)?;
        if let Some(offset) = self.descent.advance_course(&mut self.course, &mut self.playfield.world) {
            self.playfield.move_origin(offset, &mut self.sky);
            self.lands.remove(0);
            self.lands[0].position = Vec2::zeros();
            self.add_land(tick.shared, 1)?;
        }
        let time_of_day = self.compute_absolute_position().x.max(0.0) / crate::rules::TILE / METRES_PER_LIGHT;
        let [from, to] = [0, 1].map(|step| &self.day_cycle[(time_of_day as usize + step) % self.day_cycle.len()]);
        self.sky.set_atmosphere(from.blend_with(to, Ease::InOut.at(2.0 * time_of_day.fract() - 1.0)));
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas, frame: &Frame<Game>, ghosts: &[(&Ghost, Color)]) {
        let surroundings = Surroundings {
            course: &self.course,
            lands: &self.lands,
            sky: &self.sky,
            origin: self.descent.get_origin(),
            backdrop_offset: Vec2::zeros(),
            ghosts,
            saved_ember_ids: &Default::default(),
            draw_distance: &|_| {},
        };
        self.playfield.draw(canvas, frame, &surroundings);
    }

    pub fn report(&self, report: &mut Report) {
        report.field("distance", self.compute_distance());
        self.playfield.report(report, self.descent.get_origin());
    }

    fn add_land(&mut self, game: &Game, mountain_index: usize) -> Result<()> {
        let (course, position) = self.descent.create_mountain_course(mountain_index);
        let mut land = Land::build(&game.assets, &course, &self.region, &self.sky.get_atmosphere())?;
        land.position = position;
        self.lands.push(land);
        Ok(())
    }
}
