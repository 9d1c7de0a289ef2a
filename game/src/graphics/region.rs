use crate::catalog::{find_entry, load_toml};
use engine::{Assets, Result};
use serde::Deserialize;

/// A landscape: its backdrop, ground colours, plants and defaults. `regions.toml` describes the fields.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub backdrop: String,
    pub luminance: [f32; 2],
    pub foreground: Option<String>,
    pub music: String,
    pub ground: [u32; 4],
    pub foliage: u32,
    pub plants: Vec<String>,
    pub light: String,
    pub weather: String,
}

impl Region {
    pub fn load(assets: &Assets, name: &str) -> Result<Self> {
        find_entry(&load_toml(assets, "regions.toml")?, "region", name)
    }
}
