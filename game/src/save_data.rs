//! The saved data. `docs/game.md` shows the files.

use engine::{Ghost, SaveData};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// How the image fits the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scale {
    /// Shows more of the world instead of bars.
    #[default]
    Fill,
    /// Always 16 by 9.
    Letterbox,
    /// As `Letterbox`, at a whole multiple of 1280 x 720.
    WholeNumber,
}

/// The options, which all profiles share. Numbers are percentages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[expect(missing_docs, reason = "each is the option of that name")]
pub struct Settings {
    pub music: u8,
    pub effects: u8,
    pub fullscreen: bool,
    pub scale: Scale,
    pub shake: bool,
    pub rumble: bool,
    pub text_size: u8,
    pub game_speed: u8,
    pub invincible: bool,
    pub ghosts: bool,
    /// The bindings as text, or empty for the defaults.
    pub controls: String,
}

impl Settings {
    /// Returns whether invincibility or a reduced game speed is on.
    pub fn has_assist(&self) -> bool {
        self.invincible || self.game_speed < 100
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            music: 70,
            effects: 80,
            fullscreen: false,
            scale: Scale::Fill,
            shake: true,
            rumble: true,
            text_size: 100,
            game_speed: 100,
            invincible: false,
            ghosts: true,
            controls: String::new(),
        }
    }
}

/// A profile's results in one level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// The best time without assists, on the layout `layout`.
    pub best_ticks: Option<u32>,
    /// The best time with an assist, on the layout `layout`.
    pub assisted_ticks: Option<u32>,
    /// The object ids of the collected embers.
    pub embers: BTreeSet<u32>,
    /// How many embers the level has.
    pub out_of: u16,
    /// The revision of the level on which the times were set.
    pub layout: u32,
    /// The tick at which the best run reached each lantern, by object id.
    pub splits: BTreeMap<u32, u32>,
    /// The best time on each earlier layout.
    pub earlier_ticks: BTreeMap<u32, u32>,
}

/// A completed run through a level.
#[derive(Clone, Debug, Default)]
pub struct Finish {
    /// Its time.
    pub ticks: u32,
    /// The tick at which it reached each lantern, by object id.
    pub splits: BTreeMap<u32, u32>,
    /// Whether an assist was on during any of it.
    pub is_assisted: bool,
}

impl Record {
    /// Returns whether the level has been finished, on any layout and with or without assists.
    pub fn is_completed(&self) -> bool {
        self.best_ticks.is_some() || self.assisted_ticks.is_some() || !self.earlier_ticks.is_empty()
    }

    /// Returns the best unassisted time on `layout`. Only that wins a medal.
    pub fn get_best_ticks(&self, layout: u32) -> Option<u32> {
        if layout == self.layout { self.best_ticks } else { self.earlier_ticks.get(&layout).copied() }
    }

    /// Returns the best time on the latest layout other than `layout`.
    pub fn get_earlier_ticks(&self, layout: u32) -> Option<u32> {
        let archived = self.earlier_ticks.iter().rfind(|(key, _)| **key != layout).map(|(_, ticks)| *ticks);
        self.best_ticks.filter(|_| self.layout != layout).or(archived)
    }

    /// Returns the name of the save that holds the ghost of `layout`. The ghost of an earlier layout keeps its file.
    pub fn format_ghost_name(&self, level_name: &str, layout: u32) -> String {
        match self.get_earlier_ticks(layout) {
            Some(_) => format!("ghost-{level_name}-layout-{layout}"),
            None => format!("ghost-{level_name}"),
        }
    }

    /// Records `finish` on `layout`, and returns whether it is a new unassisted best.
    pub fn add_finish(&mut self, finish: &Finish, layout: u32) -> bool {
        if layout != self.layout {
            self.earlier_ticks.extend(self.best_ticks.map(|ticks| (self.layout, ticks)));
            (self.best_ticks, self.assisted_ticks, self.layout) = (self.earlier_ticks.remove(&layout), None, layout);
            self.splits.clear();
        }
        let best_ticks = if finish.is_assisted { &mut self.assisted_ticks } else { &mut self.best_ticks };
        let is_faster = best_ticks.is_none_or(|best| finish.ticks < best);
        if is_faster {
            *best_ticks = Some(finish.ticks);
        }
        let is_new_best = is_faster && !finish.is_assisted;
        if is_new_best {
            self.splits.clone_from(&finish.splits);
        }
        is_new_best
    }
}

/// A profile's results.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The level that was played last.
    pub at: String,
    /// By the level's name.
    pub levels: BTreeMap<String, Record>,
    /// The best unassisted distance in Descent, in metres, by seed.
    pub descents: BTreeMap<String, u32>,
}

impl Progress {
    /// Returns the names of the finished levels.
    pub fn list_completed_levels(&self) -> impl Iterator<Item = &str> {
        self.levels.iter().filter(|(_, record)| record.is_completed()).map(|(name, _)| name.as_str())
    }

    /// Returns the total number of collected embers.
    pub fn count_embers(&self) -> usize {
        self.levels.values().map(|record| record.embers.len()).sum()
    }
}

/// The best run on the seed for which a best distance was set last.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DescentGhost {
    /// Its seed.
    pub seed: String,
    /// Its positions, relative to the run's first origin.
    pub ghost: Ghost,
}

impl SaveData for Settings {
    const VERSION: u32 = 1;
}

impl SaveData for Progress {
    const VERSION: u32 = 1;
}

impl SaveData for DescentGhost {
    const VERSION: u32 = 1;
}
