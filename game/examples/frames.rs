//! Plays the whole game and an hour of Descent in a window, as fast as possible, and prints each screen's frame times.
//!
//! A frame is one tick, with any loading and saving, then drawing and presenting. `frames N` draws only every Nth tick
//! and each slow one. `frames N NAME` plays only the ordinary route of a level, or only `descent`.

use engine::display::{Pacing, Window, WindowOptions};
use engine::input::{Cue, Script};
use engine::{Error, Harness, Result, Saves};
use game::{DescentRun, Game, Level, Title};
use std::time::{Duration, Instant};

const SLOW_TICK_DURATION: Duration = Duration::from_millis(1);
const TICKS_PER_MINUTE: u64 = 3600;

fn main() -> Result<()> {
    let draw_interval = std::env::args().nth(1).map_or(Ok(1), |number| number.parse()).map_err(Error::other)?;
    let options = WindowOptions { pacing: Pacing::Unlimited, ..WindowOptions::new("Frames", [1280, 720]) };
    let (mut window, directory) = (Window::open(&options)?, tempfile::tempdir().map_err(Error::other)?);
    let (assets, app, name) = (game::get_embedded_assets(), game::create_app, std::env::args().nth(2));
    println!(
        "| Screen | Frames | Median, ms | 99th percentile | Longest | Resident memory, MB |\n|---|--:|--:|--:|--:|--:|"
    );
    if name.as_deref() != Some("descent") {
        let mut game = Game::new(assets.clone(), Saves::in_folder(directory.path()))?;
        let (harness, script_name) = match &name {
            Some(name) => (
                Level::find(&mut game, name.as_ref()).map(|level| app().harness_with(game, level))?,
                format!("levels/{name}"),
            ),
            None => (Title::new(&game).map(|title| app().harness_with(game, title))?, "full".into()),
        };
        measure_frames(
            &mut window,
            harness,
            assets.text(format!("replays/{script_name}.replay"))?.parse()?,
            draw_interval,
        )?;
    }
    if name.is_none_or(|name| name == "descent") {
        let mut game = Game::new(assets, Saves::in_memory())?;
        game.settings.invincible = true;
        let descent = DescentRun::new(&mut game, "1")?;
        let script = format!("down Right\ndown Down\nwait {}\n", 60 * TICKS_PER_MINUTE - 1).parse()?;
        measure_frames(&mut window, app().harness_with(game, descent), script, 5 * draw_interval)?;
    }
    Ok(())
}

fn measure_frames(
    window: &mut Window,
    mut harness: Harness<Game>,
    mut script: Script,
    draw_interval: u64,
) -> Result<()> {
    let mut events = window.sdl().event_pump().map_err(Error::other)?;
    // Each screen's name, resident memory, sampled frames and longest frame.
    let mut screens = Vec::<(String, u64, Vec<Duration>, Duration)>::new();
    while let Some(cue) = script.advance(harness.input()) {
        if cue != Cue::Tick {
            continue;
        }
        let start = Instant::now();
        let tick = harness.step(1).input().ticks();
        let is_sampled = tick.is_multiple_of(draw_interval);
        if !is_sampled && start.elapsed() < SLOW_TICK_DURATION {
            continue;
        }
        window.present(harness.canvas())?;
        let (duration, state) = (start.elapsed(), harness.state());
        let name = match state["level"].as_str().or(state["screen"].as_str()).unwrap_or_default() {
            "descent" => format!("descent, from minute {}", tick / TICKS_PER_MINUTE / 15 * 15),
            name => name.into(),
        };
        let index = screens.iter().position(|screen| screen.0 == name).unwrap_or_else(|| {
            screens.push((name, 0, Vec::new(), Duration::ZERO));
            screens.len() - 1
        });
        let (_, megabytes, durations, longest) = &mut screens[index];
        (*megabytes, *longest) = (read_resident_megabytes().unwrap_or(0), duration.max(*longest));
        durations.extend(is_sampled.then_some(duration));
        if events.poll_iter().any(|event| matches!(event, sdl2::event::Event::Quit { .. })) {
            break;
        }
    }
    for (name, megabytes, mut durations, longest) in screens.into_iter().filter(|screen| !screen.2.is_empty()) {
        durations.sort();
        let [median, high] = [50, 99].map(|percent| durations[(durations.len() - 1) * percent / 100]);
        let [median, high, longest] = [median, high, longest].map(|duration| duration.as_secs_f64() * 1000.0);
        println!("| {name} | {} | {median:.1} | {high:.1} | {longest:.1} | {megabytes} |", durations.len());
    }
    Ok(())
}

/// Only Linux has this file.
fn read_resident_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB"))?;
    Some(kilobytes.parse::<u64>().ok()? / 1024)
}
