//! The game, tested as it is played.

mod command_line;
mod control;
mod descent;
mod entities;
mod journey;
mod level_files;
mod random_input;
mod records;
mod routes;
mod saves;
mod screens;
mod sound;
mod support;
#[cfg(target_os = "linux")]
mod window;
