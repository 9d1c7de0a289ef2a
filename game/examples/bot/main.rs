//! Plays levels by search. Run it after any change to a level or to the physics:
//! `cargo run --release -p game --example bot [LEVEL...]`.
//!
//! For each built-in level it writes the ordinary route's script and gold ghost, and that level's part of
//! `full.replay`. For the path of a Tiled map it only reports whether the level can be finished with every ember.

mod beam;
mod run;
mod script;
mod search;

use engine::{Assets, Controls, Error, Ghost, Result, RoadMap};
use game::rules::{Course, Kind, RATE, World};
use run::{HOLD_TICK_COUNT, Keys, Run};
use std::{fs, path::Path, process::ExitCode};

const ASSETS_DIRECTORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets");

fn main() -> ExitCode {
    engine::run_main(|| {
        let assets = Assets::folder(ASSETS_DIRECTORY);
        let road_map = RoadMap::load(&assets, "map.toml")?;
        let mut names: Vec<String> = std::env::args().skip(1).collect();
        if names.is_empty() {
            names.extend(road_map.levels().iter().map(|level| level.name.clone()));
        }
        let mut failure_count = 0;
        for name in &names {
            let result = match road_map.level(name) {
                Some(_) => update_level(&assets, &road_map, name),
                None => check_file(&assets, name),
            };
            failure_count += u32::from(result.inspect_err(|error| eprintln!("{name}: {error}")).is_err());
        }
        if failure_count == 0 { Ok(()) } else { Err(Error::other(format!("{failure_count} levels failed"))) }
    })
}

fn check_file(assets: &Assets, path: &str) -> Result<()> {
    let mut course = Course::load(&Assets::default(), path.as_ref())?;
    let world = World::new(&course, game::load_hero(assets)?);
    let seconds = (find_ember_route(&mut course, &world)?.len() as u32 * HOLD_TICK_COUNT) as f32 / RATE;
    println!("{path}: finished with every ember in {seconds:.1} s");
    Ok(())
}

fn update_level(assets: &Assets, road_map: &RoadMap, name: &str) -> Result<()> {
    let mut course = Course::load(assets, format!("levels/{name}.tmx").as_ref())?;
    let world = World::new(&course, game::load_hero(assets)?);
    let goal_index = find_goal(&course)?;
    let ordinary_route = beam::find_fast_route(&mut course, &Run::new(world.clone(), true), goal_index, true)?;
    let (ghost, ticks) = record_ghost(&mut course, world.clone(), &ordinary_route)?;
    println!("{name}: the gold ghost takes {:.1} s", ticks as f32 / RATE);
    check_checkpoints(&mut course, &world)?;
    let ember_route = find_ember_route(&mut course, &world)?;

    let write_file =
        |path: &str, text: String| fs::write(Path::new(ASSETS_DIRECTORY).join(path), text).map_err(Error::other);
    write_file(&format!("ghosts/{name}.toml"), engine::toml::to_string(&ghost).map_err(Error::other)?)?;
    write_file(&format!("replays/levels/{name}.replay"), script::format_level_script(name, &ordinary_route))?;
    if road_map.levels()[0].name == name {
        write_file("replays/tour.replay", script::format_tour(&ordinary_route))?;
    }
    let previous_script = assets.text("replays/full.replay").unwrap_or_default();
    write_file("replays/full.replay", script::update_full_script(&previous_script, road_map, name, &ember_route)?)
}

fn find_goal(course: &Course) -> Result<usize> {
    course.find_entities(Kind::Goal).next().map(|(index, _)| index).ok_or_else(|| Error::other("it has no goal"))
}

/// Returns the indices of the entities of `kinds`, ordered by progress from the start to the goal.
fn list_targets(course: &Course, kinds: &[Kind]) -> Vec<usize> {
    let start_area = engine::Rect::at(course.start, [0.0, 0.0]);
    let goal_area = course.find_entities(Kind::Goal).next().map_or(start_area, |(_, goal)| goal.area);
    let [from_start, to_goal] = [start_area, goal_area].map(|area| search::compute_distances(course, area));
    let mut indices: Vec<_> =
        (0..course.entities.len()).filter(|&index| kinds.contains(&course.entities[index].kind)).collect();
    indices.sort_by_key(|&index| {
        let cell = course.blocks.find_cell(course.entities[index].anchor - engine::vec2(0.0, 20.0));
        from_start.get(&cell).zip(to_goal.get(&cell)).map(|(&from, &to)| i64::from(from) - i64::from(to))
    });
    indices
}

/// Returns a route through every ember and lantern to the goal.
fn find_ember_route(course: &mut Course, world: &World) -> Result<Vec<Keys>> {
    let (mut run, mut route) = (Run::new(world.clone(), false), Vec::new());
    for index in list_targets(course, &[Kind::Ember, Kind::Checkpoint]).into_iter().chain([find_goal(course)?]) {
        if run.world.get_trigger_age(index).is_none() {
            let keys;
            (run, keys) = search::find_route(course, run, index)?.map_err(Error::other)?;
            route.extend(keys);
        }
    }
    Ok(route)
}

/// Checks that the next lantern or the goal can be reached from each lantern, without the speed of arriving there.
fn check_checkpoints(course: &mut Course, world: &World) -> Result<()> {
    for &[from, to] in list_targets(course, &[Kind::Checkpoint, Kind::Goal]).array_windows() {
        let mut world = world.clone();
        world.hero.controller.body.teleport(course.entities[from].anchor);
        let result = beam::find_fast_route(course, &Run::new(world, true), to, false);
        result.map_err(|cause| Error::other(format!("from lantern {}, {cause}", course.entities[from].id)))?;
    }
    Ok(())
}

/// Returns the ghost of `route` and its time.
fn record_ghost(course: &mut Course, mut world: World, route: &[Keys]) -> Result<(Ghost, u32)> {
    let (mut ghost, mut was_jump_held) = (Ghost::default(), false);
    ghost.record(0, world.hero.get_position());
    for keys in route.iter().flat_map(|keys| [keys; HOLD_TICK_COUNT as usize]) {
        let jump = !std::mem::replace(&mut was_jump_held, keys.jump) && keys.jump;
        world.step(course, Controls { steer: keys.steer.into(), jump, hold: keys.jump, drop: keys.down })?;
        ghost.record(world.tick, world.hero.get_position());
    }
    Ok((ghost, world.finish_tick.unwrap_or(world.tick)))
}
