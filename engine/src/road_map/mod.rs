//! The map on which a player chooses a level: levels joined by roads, and a marker that walks them.

mod art;
mod controls;
mod file;
mod graph;
mod map;
mod spline;

pub use art::RoadMapArt;
pub use graph::{LevelStatus, MapLevel, Road};
pub use map::RoadMap;
