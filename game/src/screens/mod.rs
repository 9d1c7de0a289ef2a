//! The scenes. They lead to one another only through [`Destination`].

mod descent;
mod ending;
mod endless_field;
mod feedback;
mod finale;
mod hud;
mod level;
mod level_card;
mod level_data;
mod map;
mod options;
mod pause;
mod playfield;
mod results;
mod title;
mod touch;

pub use {descent::DescentRun, level::Level, title::Title};

use crate::Game;
use engine::{Assets, LevelStatus, MapLevel, Result, RoadMap, Text, Tick, tr};
use std::path::PathBuf;

/// Which level to play.
#[derive(Clone, Debug, PartialEq)]
enum LevelSource {
    /// A level on the map, by name. Only these are saved.
    BuiltIn(String),
    /// The player's own file.
    File(PathBuf),
}

/// A screen to open.
#[derive(Clone, Debug, PartialEq)]
enum Destination {
    Title,
    Map,
    Level(LevelSource),
    /// With its seed.
    Descent(String),
    Ending,
    Quit,
}

impl Destination {
    fn open_scene(self, tick: &mut Tick<Game>) {
        let game = &mut *tick.shared;
        let result = match self {
            Self::Title => Title::new(game).map(|title| tick.reset(title)),
            Self::Map => map::Map::new(game).map(|map| tick.reset(map)),
            Self::Level(source) => Level::new(game, source).map(|level| tick.reset(level)),
            Self::Descent(seed) => DescentRun::new(game, &seed).map(|descent| tick.reset(descent)),
            Self::Ending => ending::Ending::new(game).map(|ending| tick.reset(ending)),
            Self::Quit => return tick.quit(),
        };
        // A file that is being edited may be temporarily invalid, which is no reason to exit.
        result.unwrap_or_else(|error| tick.notices.tell(error));
    }
}

fn load_road_map(assets: &Assets) -> Result<RoadMap> {
    RoadMap::load(assets, "map.toml")
}

/// Returns the first open, unfinished level from `start_index`, wrapping around. The hard levels come last.
fn find_unfinished_level(map: &RoadMap, start_index: usize) -> Option<Destination> {
    let levels = map.levels().iter().cycle().skip(start_index).take(map.levels().len());
    let level = levels.filter(|level| level.status == LevelStatus::Open).min_by_key(|level| level.min_score)?;
    Some(Destination::Level(LevelSource::BuiltIn(level.name.clone())))
}

/// Returns the message `level-NAME`, or else the title in `map.toml`.
fn get_level_title(game: &Game, level: &MapLevel) -> Text {
    let id = format!("level-{}", level.name);
    if game.translations.has_message(&id) { tr!(game.translations, &id) } else { (&level.title).into() }
}
