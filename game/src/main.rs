//! The game's command line.

#![forbid(unsafe_code)]
#![windows_subsystem = "windows"]

use clap::Parser;
use engine::{Assets, Result, RunOptions};
use game::{DescentRun, Game, Level, Title};
use std::{path::PathBuf, process::ExitCode};

#[derive(Parser)]
#[command(
    version,
    about = "Ridgeline, a platformer on Bezier mountains. Arrow keys run, Down slides, Space jumps, Escape pauses."
)]
struct Flags {
    /// Where saves and settings live, instead of the user's data directory. Without it, a headless run or a replay saves nothing
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Go straight to a level: a built-in one, or your own Tiled map
    #[arg(long, value_name = "NAME_OR_TMX")]
    level: Option<PathBuf>,
    /// Go straight to Descent, the endless mode, on the mountains of this seed
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// Use these assets instead of the embedded ones, and reload them when they change
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
    #[command(flatten)]
    run: RunOptions,
}

fn main() -> ExitCode {
    engine::run_main(|| run_game(Flags::parse_from(engine::get_arguments(&["level", "seed"]))))
}

fn run_game(flags: Flags) -> Result<()> {
    let Flags { data_dir, level, seed, assets, run } = flags;
    let (app, saves) = game::create_app().open_saves(run, "ridgeline", data_dir);
    let mut game = Game::new(assets.map_or_else(game::get_embedded_assets, Assets::folder), saves)?;
    let app = app.translations(&game.translations);
    match (level, seed) {
        (Some(level), _) => Level::find(&mut game, &level).and_then(|level| app.run_with(game, level)),
        (_, Some(seed)) => DescentRun::new(&mut game, &seed).and_then(|descent| app.run_with(game, descent)),
        _ => Title::new(&game).and_then(|title| app.run_with(game, title)),
    }
    .map(drop)
}
