//! Formats routes as input scripts.

use crate::run::{HOLD_TICK_COUNT, Keys};
use engine::{Error, Result, RoadMap, ms};
use std::{collections::VecDeque, fmt::Write};

/// Long enough for the results to appear after an ordinary level, and after the last.
const RESULTS_TICK_COUNTS: [u32; 2] = [130, 560];
const LEVEL_START: &str = "tap Return\nwait 1\n";

fn format_header(description: &str) -> String {
    format!("# {description}\n# Written by `cargo run --release -p game --example bot`.\n")
}

pub fn format_level_script(name: &str, route: &[Keys]) -> String {
    format_header(&format!("The ordinary route, for `--level {name}`.")) + &format_route(route, name)
}

pub fn format_tour(route: &[Keys]) -> String {
    format_header("From the title through the options and the map, to the end of the first level and back.")
        + "wait 60\nshot title\ntap Down\nwait 5\ntap Return\nwait 20\nshot options\ntap Escape\nwait 20\ntap Up\nwait 5\n"
        + "tap Return\nwait 30\n"
        + LEVEL_START
        + &format_route(route, "level")
        + &format!("wait {}\nshot level-results\ntap Escape\nwait 60\nshot map\n", RESULTS_TICK_COUNTS[0])
}

/// Returns the script of the whole game, with `route` for the level `name` and the others from `previous_script`.
pub fn update_full_script(previous_script: &str, road_map: &RoadMap, name: &str, route: &[Keys]) -> Result<String> {
    let mut script = format_header("From the title through every level, with every ember, to the ending.");
    script += "wait 20\ntap Return\nwait 20\n";
    let mut walked_map = road_map.clone();
    walked_map.set_score(u32::MAX);
    for (index, level) in road_map.levels().iter().enumerate() {
        let (heading, is_last) = (format!("\n# {}\n", level.name), index + 1 == road_map.levels().len());
        let results = format!("wait {}\nshot {}-results\n", RESULTS_TICK_COUNTS[usize::from(is_last)], level.name);
        let find_previous = || previous_script.split_once(&heading)?.1.split_once(LEVEL_START)?.1.split_once(&results);
        let input = if level.name == name { &format_route(route, name) } else { find_previous().unwrap_or_default().0 };
        let (walk, exit_key) =
            (walk_to_level(&mut walked_map, &level.name)?, if is_last { "Return" } else { "Escape" });
        _ = write!(script, "{heading}{walk}{LEVEL_START}{input}{results}tap {exit_key}\nwait 20\n");
        walked_map.finish(&level.name)?;
    }
    Ok(script + "wait 120\nshot ending\n")
}

/// Moves the marker of `road_map` to the level `name`, and returns the key presses that do so.
fn walk_to_level(road_map: &mut RoadMap, name: &str) -> Result<String> {
    let directions = [("Right", [1.0, 0.0]), ("Up", [0.0, -1.0]), ("Down", [0.0, 1.0]), ("Left", [-1.0, 0.0])];
    let mut queue = VecDeque::from([(road_map.clone(), String::new())]);
    while let Some((state, script)) = queue.pop_front() {
        if state.current().is_some_and(|level| level.name == name) {
            *road_map = state;
            return Ok(script);
        }
        for (key, direction) in directions {
            let mut next = state.clone();
            if next.walk(direction) {
                next.update(ms(60_000));
                queue.push_back((next, format!("{script}tap {key}\nwait 90\n")));
            }
        }
    }
    Err(Error::other(format!("no road leads to {name}")))
}

/// Returns the input of `route`, with a screenshot named `shot_name` two fifths through it.
fn format_route(route: &[Keys], shot_name: &str) -> String {
    let list_states =
        |keys: Keys| [("Left", keys.steer < 0), ("Right", keys.steer > 0), ("Space", keys.jump), ("Down", keys.down)];
    let (mut script, mut held_keys, mut step_count) = (String::new(), Keys::default(), 0);
    for steps in route.chunk_by(|a, b| a == b).chain([&[Keys::default()][..]]) {
        for ((key, is_held), (_, was_held)) in list_states(steps[0]).into_iter().zip(list_states(held_keys)) {
            if is_held != was_held {
                _ = writeln!(script, "{} {key}", if is_held { "down" } else { "up" });
            }
        }
        _ = writeln!(script, "wait {}", steps.len() as u32 * HOLD_TICK_COUNT);
        if (step_count..step_count + steps.len()).contains(&(route.len() * 2 / 5)) {
            _ = writeln!(script, "shot {shot_name}");
        }
        (held_keys, step_count) = (steps[0], step_count + steps.len());
    }
    script
}
