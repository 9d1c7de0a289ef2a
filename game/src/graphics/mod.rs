//! Drawing. Nothing here affects the simulation.

mod atmosphere;
mod entities;
mod hero;
mod interface;
mod land;
mod lights;
mod platforms;
mod region;
mod sky;
mod sprites;
mod supports;
mod weather;

pub use sprites::load_hero;
pub(crate) use {
    atmosphere::Atmosphere,
    entities::{draw_entities, draw_waterfalls},
    hero::{HeroEffects, draw_ghost, draw_idle_hero},
    interface::{create_theme, draw_ember_row, draw_medal, format_time},
    land::Land,
    lights::list_entity_lights,
    region::Region,
    sky::Sky,
    sprites::{Sprites, load_button_skin, load_cursor, load_mesh, load_strip, seek_sprite},
    weather::draw_storm,
};

use engine::Color;

pub(crate) const INK: Color = Color::hex(0x221a36);
pub(crate) const CREAM: Color = Color::hex(0xfff4dc);
pub(crate) const GOLD: Color = Color::hex(0xffd37a);
pub(crate) const FIRELIGHT: Color = Color::hex(0xffd9a0);
const AURORA_GREEN: Color = Color::hex(0x6ff0c0);
