//! The endless mode.

use crate::support::*;
use engine::{Controls, Harness, Key, Saves};
use game::rules::{Descent, World};
use game::save_data::DescentGhost;
use game::{DescentRun, Game};

fn start_descent(saves: Saves, seed: &str) -> Harness<Game> {
    let mut game = Game::new(game::get_embedded_assets(), saves).unwrap();
    let descent = DescentRun::new(&mut game, seed).unwrap();
    game::create_app().harness_with(game, descent)
}

/// Slides until the run ends, and returns its distance.
fn slide_until_results(game: &mut Harness<Game>) -> u64 {
    game.down(Key::Right).down(Key::Down).step_until(20_000, |game| screen(game) == "results");
    game.up(Key::Right).up(Key::Down).step(30).state()["distance"].as_u64().unwrap()
}

#[test]
fn a_seed_gives_the_same_mountains_however_it_is_typed() {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("run.replay"), "down Right\ndown Down\nwait 240\n").unwrap();
    let [first, retyped, other] = ["zoë ../1", " ZOË ../1 ", "2"].map(|seed| {
        let mut command = program();
        command.current_dir(directory.path()).args(["--headless", "--state", "--replay", "run.replay", "--seed", seed]);
        state_of(&command.output().unwrap())
    });
    assert_eq!(first, retyped);
    assert_ne!(first["player"], other["player"]);
    assert!(first["player"]["velocity_x"].as_f64().unwrap() > 330.0 && first["screen"] == "descent");
}

#[test]
fn the_best_distance_and_its_ghost_are_saved_for_the_seed() {
    let directory = tempfile::tempdir().unwrap();
    let mut game = start_descent(Saves::in_folder(directory.path()), "7");
    let distance = slide_until_results(&mut game);
    assert!(game.click("Copy seed").state()["notices"][0] == "Copied 7" && distance > 100);
    // The avalanche catches a hero who stops.
    game.step(40)
        .click("Descend")
        .step(1)
        .down(Key::Right)
        .step(9)
        .up(Key::Right)
        .step_until(600, |game| screen(game) == "results");
    drop(game);
    let mut game = title(Saves::in_folder(directory.path()));
    assert_eq!(u64::from(game.shared().profiles.progress.descents["7"]), distance);
    let saved: DescentGhost = game.shared_mut().profiles.load_own("descent-ghost");
    assert!(saved.seed == "7" && saved.ghost.at(180.0).unwrap().0.x > 1200.0);
}

#[test]
fn an_assisted_run_sets_no_best() {
    let mut game = start_descent(Saves::in_memory(), "7");
    game.shared_mut().settings.game_speed = 50;
    assert!(slide_until_results(&mut game) > 100 && game.shared().profiles.progress.descents.is_empty());
}

#[test]
fn an_hour_of_descent_keeps_two_mountains_near_the_origin() {
    let mut descent = Descent::new("hour", true);
    let mut course = descent.create_course();
    let mut world = World::new(&course, game::load_hero(&game::get_embedded_assets()).unwrap());
    world.is_invincible = true;
    for _ in 0..60 * 60 * 60 {
        world.step(&mut course, Controls { drop: true, ..RIGHT }).unwrap();
        let (position, velocity) = (world.hero.get_position(), world.hero.controller.get_velocity());
        if let Some(offset) = descent.advance_course(&mut course, &mut world) {
            assert_eq!(
                (world.hero.get_position(), world.hero.controller.get_velocity()),
                (position + offset, velocity)
            );
            assert!(course.ridges.len() == 2 && course.entities.len() < 40);
        }
        assert!(position.amax() < 12_000.0);
    }
    // A run covers 8.25 m in a second.
    assert!(descent.compute_distance(world.hero.get_position().x) > 3600 * 12);
}
