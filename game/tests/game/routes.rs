//! The design of the built-in levels, checked against their ordinary routes.

use crate::support::*;
use engine::input::{Cue, Input, Script};
use engine::{Controls, Ghost, Key, RoadMap, Segment, Surface, vec2};
use game::catalog::{LevelInfo, Medal};
use game::rules::{Course, Kind, TICK, World};
use std::collections::BTreeSet;

const JUMP_DELAY_TICK_COUNT: usize = 3;

fn load_courses() -> impl Iterator<Item = (String, Course)> {
    let assets = game::get_embedded_assets();
    RoadMap::load(&assets, "map.toml").unwrap().levels().to_vec().into_iter().map(move |level| {
        let course = Course::load(&assets, format!("levels/{}.tmx", level.name).as_ref()).unwrap();
        (level.name, course)
    })
}

/// Returns the controls of each tick of a level's ordinary route, and the world before each and after the last.
fn play_route(
    name: &str,
    course: &mut Course,
    hero: &engine::Sprite<game::rules::Pose>,
) -> (Vec<Controls>, Vec<World>) {
    let (mut script, mut input): (Script, _) = (script(&format!("levels/{name}")).parse().unwrap(), Input::new());
    let (mut route, mut worlds) = (Vec::new(), vec![World::new(course, hero.clone())]);
    while let Some(cue) = script.advance(&mut input) {
        if cue == Cue::Tick {
            input.tick(TICK);
            let steer = f32::from(input.held(Key::Right)) - f32::from(input.held(Key::Left));
            let (jump, hold, drop) = (input.pressed(Key::Space), input.held(Key::Space), input.held(Key::Down));
            route.push(Controls { steer, jump, hold, drop });
            worlds.push(worlds[worlds.len() - 1].clone());
            worlds.last_mut().unwrap().step(course, route[route.len() - 1]).unwrap();
        }
    }
    (route, worlds)
}

#[test]
fn each_jump_of_each_ordinary_route_survives_a_delay() {
    let hero = game::load_hero(&game::get_embedded_assets()).unwrap();
    for (name, mut course) in load_courses() {
        let (route, worlds) = play_route(&name, &mut course, &hero);
        for press_tick in (0..route.len()).filter(|&tick| route[tick].jump) {
            let release_tick = (press_tick..route.len()).find(|&tick| !route[tick].hold).unwrap();
            let delayed_ticks = press_tick + JUMP_DELAY_TICK_COUNT..release_tick + JUMP_DELAY_TICK_COUNT;
            let mut world = worlds[press_tick].clone();
            for tick in press_tick..route.len() {
                let mut controls = route[tick];
                if tick < delayed_ticks.end {
                    (controls.jump, controls.hold) = (tick == delayed_ticks.start, delayed_ticks.contains(&tick));
                }
                world.step(&mut course, controls).unwrap();
                let distance = (world.hero.get_position() - worlds[tick + 1].hero.get_position()).norm();
                assert!(world.death_count == 0 && distance < 7.0 * 40.0, "{name}, jump at tick {press_tick}");
                let is_on_ground = |world: &World| world.hero.get_body().is_on_ground();
                if tick > delayed_ticks.start && is_on_ground(&world) && is_on_ground(&worlds[tick + 1]) {
                    break;
                }
            }
        }
    }
}

#[test]
fn each_ordinary_route_slides_at_twice_a_run_and_is_its_levels_gold_ghost() {
    let assets = game::get_embedded_assets();
    let (hero, infos) = (game::load_hero(&assets).unwrap(), LevelInfo::load_all(&assets).unwrap());
    for (name, mut course) in load_courses() {
        let (_, worlds) = play_route(&name, &mut course, &hero);
        let is_fast =
            |world: &World| world.hero.controller.is_sliding() && world.hero.controller.get_velocity().norm() > 660.0;
        assert!(worlds.iter().any(is_fast), "{name}");
        let last_world = &worlds[worlds.len() - 1];
        assert_eq!(
            (infos[&name].find_medal(last_world.finish_tick.unwrap()), last_world.death_count),
            (Some(Medal::Gold), 0),
            "{name}"
        );
        let ghost: Ghost = engine::toml::from_str(&assets.text(format!("ghosts/{name}.toml")).unwrap()).unwrap();
        for world in worlds
            .iter()
            .filter(|world| world.tick % 4 == 0 && world.tick > 0 && world.tick + 8 < last_world.finish_tick.unwrap())
        {
            assert!((ghost.at(world.tick as f32).unwrap().0 - world.hero.get_position()).amax() <= 0.5, "{name}");
        }
        let missed_embers =
            course.find_entities(Kind::Ember).filter(|&(index, _)| last_world.get_trigger_age(index).is_none());
        assert!(missed_embers.count() >= 2, "{name}");
    }
}

#[test]
fn each_level_has_its_own_light_and_no_cable_crosses_rock() {
    let mut lights = BTreeSet::new();
    for (name, course) in load_courses() {
        let properties = &course.map.as_ref().unwrap().properties;
        assert!(lights.insert(properties.text("light").or(properties.text("region")).unwrap().to_owned()), "{name}");
        for (_, lift) in course.find_entities(Kind::Lift) {
            let start = lift.anchor + vec2(lift.area.w / 2.0, -96.0);
            let hit = course.terrain.cast(Segment::new(start, start + lift.path[lift.path.len() - 1]));
            assert!(hit.is_none_or(|(_, surface)| matches!(surface, Surface::Platform(_))), "{name}");
        }
    }
}

#[test]
fn the_released_ember_ids_are_unchanged() {
    let expected_ids = [
        ("first-light", [7, 10, 14, 16, 19]),
        ("long-downs", [5, 10, 15, 17, 23]),
        ("beetle-wood", [6, 13, 19, 24, 36]),
        ("toadstool-leap", [5, 10, 16, 21, 34]),
        ("chimneys", [4, 7, 10, 15, 18]),
        ("ropeway", [5, 10, 13, 19, 30]),
        ("brittle-bridge", [12, 21, 28, 35, 61]),
        ("howling-gap", [4, 10, 16, 20, 32]),
        ("moth-crossing", [8, 16, 27, 38, 47]),
        ("glass-lake", [4, 11, 13, 19, 25]),
        ("aurora-stair", [7, 16, 23, 32, 47]),
        ("summit", [5, 13, 20, 25, 32]),
    ];
    let courses: std::collections::HashMap<_, _> = load_courses().collect();
    for (name, ids) in expected_ids {
        assert_eq!(
            BTreeSet::from_iter(courses[name].find_entities(Kind::Ember).map(|(_, ember)| ember.id)),
            ids.into()
        );
    }
}
