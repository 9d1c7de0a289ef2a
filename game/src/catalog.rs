//! The built-in levels' metadata, from `levels.toml`, and the reader of such files.

use crate::rules::RATE;
use engine::{Assets, Error, Result};
use serde::{Deserialize, de::DeserializeOwned};
use std::collections::BTreeMap;

/// A medal, from the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the medal of that name")]
pub enum Medal {
    Gold,
    Silver,
    Bronze,
}

impl Medal {
    /// The medals, in the order of a level's times.
    pub const ALL: [Self; 3] = [Self::Gold, Self::Silver, Self::Bronze];

    pub(crate) fn get_message_id(self) -> &'static str {
        ["medal-gold", "medal-silver", "medal-bronze"][self as usize]
    }
}

/// What the map and the results need to know about a level without loading it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LevelInfo {
    /// The message id of the part of the map that it is in.
    pub area: String,
    /// Its revision. Times that were set on another win no medal.
    pub layout: u32,
    /// The gold, silver and bronze times, in seconds.
    pub medals: Option<[u32; 3]>,
}

impl LevelInfo {
    /// Reads every level's entry, by name.
    ///
    /// # Errors
    /// If `levels.toml` is unreadable or invalid.
    pub fn load_all(assets: &Assets) -> Result<BTreeMap<String, Self>> {
        load_toml(assets, "levels.toml")
    }

    /// Returns each medal with its time in ticks.
    pub fn list_medal_ticks(&self) -> impl DoubleEndedIterator<Item = (Medal, u32)> {
        self.medals
            .into_iter()
            .flat_map(|times| Medal::ALL.into_iter().zip(times.map(|seconds| seconds.saturating_mul(RATE as u32))))
    }

    /// Returns the best medal that a time of `ticks` wins.
    pub fn find_medal(&self, ticks: u32) -> Option<Medal> {
        self.list_medal_ticks().find(|&(_, limit)| ticks <= limit).map(|(medal, _)| medal)
    }
}

pub(crate) fn load_toml<T: DeserializeOwned>(assets: &Assets, path: &str) -> Result<T> {
    engine::toml::from_str(&assets.text(path)?).map_err(|cause| assets.invalid(path, cause))
}

/// Returns the entry `name`, ignoring case. `kind` names the entries in the error.
pub(crate) fn find_entry<T: Clone>(entries: &BTreeMap<String, T>, kind: &str, name: &str) -> Result<T> {
    let entry = entries.get(&name.trim().to_lowercase()).cloned();
    entry.ok_or_else(|| Error::other(format!("the {kind} {name:?} is not one of {:?}", Vec::from_iter(entries.keys()))))
}
