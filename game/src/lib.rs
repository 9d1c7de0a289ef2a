//! Ridgeline, a platformer on Bezier mountains: carry a flame through three regions, and light the summit's beacon.
//!
//! [`rules`] simulates a level, `graphics` draws it, [`save_data`] is what persists, and `screens` are the scenes.

#![forbid(unsafe_code)]

pub mod catalog;
mod graphics;
pub mod rules;
pub mod save_data;
mod screens;
mod shared;

pub use graphics::load_hero;
pub use screens::{DescentRun, Level, Title};
pub use shared::Game;

use engine::{App, Assets, Resolution};

/// Returns the assets that are built into the program. A web build lacks the audio, which it downloads.
pub fn get_embedded_assets() -> Assets {
    engine::embed_assets!("$EMBEDDED_ASSETS_DIRECTORY")
}

/// Creates the game's window and clock.
pub fn create_app() -> App {
    App::new("Ridgeline", shared::VIEW_SIZE).resolution(Resolution::Expand(shared::VIEW_SIZE))
}
