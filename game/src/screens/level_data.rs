//! What is loaded when a level starts.

use super::{LevelSource, get_level_title, load_road_map};
use crate::catalog::{LevelInfo, load_toml};
use crate::graphics::{Atmosphere, Land, Region, Sky};
use crate::{Game, rules::Course, save_data::Record};
use engine::{Assets, Ghost, Live, Result, Text};
use std::path::Path;

/// Everything that is read or built from the level's file.
pub struct Stage {
    pub course: Course,
    pub region: Region,
    pub land: Land,
    pub sky: Sky,
    /// The light that replaces the sky's after the goal, for a level that has a finale.
    pub finale_atmosphere: Option<Atmosphere>,
}

impl Stage {
    fn load(files: &Assets, path: &Path, art: &Assets) -> Result<Self> {
        let course = Course::load(files, path)?;
        let get_property = |name| course.map.as_ref()?.properties.text(name);
        let build_parts = || -> Result<_> {
            let region = Region::load(art, get_property("region").unwrap_or("meadow"))?;
            let sky = Sky::load(art, &region, get_property("light"), get_property("weather"))?;
            let finale_atmosphere = get_property("finale").map(|name| Atmosphere::load(art, name)).transpose()?;
            Ok((Land::build(art, &course, &region, &sky.get_atmosphere())?, region, sky, finale_atmosphere))
        };
        let (land, region, sky, finale_atmosphere) = build_parts().map_err(|cause| files.invalid(path, cause))?;
        Ok(Self { course, region, land, sky, finale_atmosphere })
    }
}

/// A level's identity, and the profile's results in it when this run began.
pub struct LevelData {
    pub source: LevelSource,
    pub name: String,
    pub title: Text,
    pub info: LevelInfo,
    pub previous_record: Record,
    pub best_ghost: Ghost,
    /// It is empty until the level has been finished, so that a first run has no distraction.
    pub gold_ghost: Ghost,
}

impl LevelData {
    pub fn load(game: &mut Game, source: LevelSource) -> Result<(Self, Live<Stage>)> {
        let (art, (info, previous_record, best_ghost, gold_ghost)) = (game.assets.clone(), Default::default());
        let mut data =
            Self { source, name: String::new(), title: Text::default(), info, previous_record, best_ghost, gold_ghost };
        let stage = match data.source.clone() {
            LevelSource::BuiltIn(name) => {
                let (map, path) = (load_road_map(&art)?, format!("levels/{name}.tmx"));
                data.title = map.level(&name).map_or_else(|| (&name).into(), |level| get_level_title(game, level));
                data.info = LevelInfo::load_all(&art)?.remove(&name).unwrap_or_default();
                data.name = name;
                if game.seen_road_map.is_none() {
                    game.seen_road_map = Some(game.apply_progress(map));
                }
                Live::new(&art, move |assets| Stage::load(assets, path.as_ref(), assets))?
            }
            LevelSource::File(path) => {
                data.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                let stage = Live::new(&Assets::default(), move |files| Stage::load(files, &path, &art))?;
                data.title =
                    stage.course.map.as_ref().and_then(|map| map.properties.text("title")).unwrap_or(&data.name).into();
                stage
            }
        };
        data.read_results(game)?;
        Ok((data, stage))
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.source, LevelSource::BuiltIn(_))
    }

    /// Reads the current profile's record and the ghosts.
    pub fn read_results(&mut self, game: &mut Game) -> Result<()> {
        let Some(record) = game.profiles.progress.levels.get(&self.name).filter(|_| self.is_built_in()) else {
            return Ok(());
        };
        self.previous_record = record.clone();
        if self.previous_record.get_best_ticks(self.info.layout).is_some() {
            self.best_ghost =
                game.profiles.load_own(&self.previous_record.format_ghost_name(&self.name, self.info.layout));
        }
        let gold_path = format!("ghosts/{}.toml", self.name);
        if self.previous_record.is_completed() && game.assets.contains(&gold_path) {
            self.gold_ghost = load_toml(&game.assets, &gold_path)?;
        }
        Ok(())
    }

    /// Applies `change` to the level's record and saves it, unless the level is the player's own.
    pub fn update_record<T: Default>(
        &self,
        game: &mut Game,
        ember_count: usize,
        change: impl FnOnce(&mut Record) -> T,
    ) -> T {
        if !self.is_built_in() {
            return T::default();
        }
        let record = game.profiles.progress.levels.entry(self.name.clone()).or_default();
        record.out_of = ember_count as u16;
        let result = change(record);
        game.profiles.progress.at.clone_from(&self.name);
        game.profiles.save_progress();
        result
    }
}
