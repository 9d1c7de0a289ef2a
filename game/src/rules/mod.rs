//! The simulation of a level, with no drawing, sound or clock.
//!
//! A [`Course`] is a level's fixed data, and a [`World`] is one run through it. A world is small and its steps use
//! only IEEE arithmetic, so a search can clone it freely and a replay gives the same result on any machine.

mod blocks;
mod course;
mod course_file;
mod descent;
mod entity;
mod entity_file;
mod event;
mod hero;
mod world;

pub use blocks::{Block, BlockGrid};
pub use course::{Course, Ridge, Storm};
pub use descent::Descent;
pub(crate) use entity::measure_drop;
pub use entity::{Caption, Entity, Kind};
pub use event::Event;
pub use hero::{Hero, Pose};
pub use world::World;

use std::time::Duration;

/// The side of a cell, in world units. A map with another tile size is scaled to it.
pub const TILE: f32 = 40.0;
/// The number of ticks in a second.
pub const RATE: f32 = 60.0;
/// The duration of a tick.
pub const TICK: Duration = Duration::from_nanos(16_666_667);
