//! The scripts that ship with the game.

use crate::support::*;
use engine::{Image, Key, RoadMap, Saves};
use game::rules::{Course, Kind};
use serde_json::json;
use std::collections::{BTreeSet, HashSet};

#[test]
fn the_tour_finishes_the_first_level_and_ends_on_the_map() {
    let shots = tempfile::tempdir().unwrap();
    let mut run = program();
    run.args(["--headless", "--state", "--replay"]).arg(asset("replays/tour.replay")).arg("--shots").arg(shots.path());
    let state = state_of(&run.output().unwrap());
    assert_eq!((&state["screen"], &state["completed"]), (&json!("map"), &json!(["first-light"])));
    let pictures =
        ["title", "options", "map", "level"].map(|name| Image::load(shots.path().join(format!("{name}.png"))).unwrap());
    for picture in &pictures {
        assert_eq!((picture.width(), picture.height()), (1280, 720));
        assert!(picture.rgba().chunks(4).collect::<HashSet<_>>().len() > 500, "a scene has many colours");
    }
    assert_eq!(pictures.iter().map(Image::rgba).collect::<HashSet<_>>().len(), 4);
}

#[test]
fn finishing_a_level_opens_the_next_road() {
    let mut game = title(Saves::in_memory());
    game.tap(Key::Return).step(20).tap(Key::Right).step(90);
    assert_eq!((game.focus().unwrap().as_str(), game.item("The Long Downs").enabled), ("First Light", false));
    let mut game = title(Saves::in_memory());
    game.play(&script("tour")).tap(Key::Right).step(90);
    assert_eq!((game.focus().unwrap().as_str(), game.item("Beetle Wood").enabled), ("The Long Downs", false));
}

#[test]
fn the_full_replay_finds_every_ember_of_every_level_and_reaches_the_ending() {
    let (folder, assets) = (tempfile::tempdir().unwrap(), game::get_embedded_assets());
    let mut run = program();
    run.args(["--headless", "--state", "--replay"])
        .arg(asset("replays/full.replay"))
        .arg("--data-dir")
        .arg(folder.path());
    let state = state_of(&run.output().unwrap());
    assert_eq!((&state["screen"], &state["notices"]), (&json!("ending"), &json!(null)));
    assert_eq!(state["completed"].as_array().unwrap().len(), 15);

    let game = title(Saves::in_folder(folder.path()));
    let shared = game.shared();
    assert_eq!((shared.settings.invincible, shared.settings.game_speed), (false, 100));
    for level in RoadMap::load(&assets, "map.toml").unwrap().levels() {
        let course = Course::load(&assets, format!("levels/{}.tmx", level.name).as_ref()).unwrap();
        let embers: BTreeSet<u32> = course.find_entities(Kind::Ember).map(|(_, ember)| ember.id).collect();
        assert!(embers.len() >= 5 && course.warnings.is_empty(), "{}", level.name);
        assert_eq!(shared.profiles.progress.levels[&level.name].embers, embers, "{}", level.name);
    }
}

#[test]
fn two_presses_at_the_summits_results_advance_the_credits_by_one_card_and_descent_then_opens() {
    let (mut game, full_script) = (title(Saves::in_memory()), script("full"));
    assert!(game.items().iter().all(|item| item.label != "Descent"));
    game.play(&full_script[..full_script.find("shot summit-results").unwrap()]);
    assert_eq!(screen(game.tap(Key::Escape).step(5)), "results");
    let state = game.tap(Key::Space).step(5).tap(Key::Space).step(5).state();
    assert_eq!((&state["screen"], &state["card"]), (&json!("ending"), &json!(2)));

    let state = game.down(Key::Right).down(Key::Down).step(120).tap(Key::Space).step(120).state();
    assert!(state["distance"].as_u64().unwrap() > 40 && state["card"] == 2, "{state}");
    game.up(Key::Right).up(Key::Down).step_until(40 * 60, |game| game.state()["page"] == "The end");
    game.step(40).click("Back to title").step(40).click("Descent").step(40).click("Descend");
    assert_eq!(screen(&game), "descent");
    assert_eq!(game.shared().translations.list_errors(), [""; 0]);
}
