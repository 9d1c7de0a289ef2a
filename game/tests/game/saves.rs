//! What is kept, and what happens when the files are not as they were left.

use crate::support::*;
use engine::{Harness, Key, Saves, vec2};
use game::Game;
use game::save_data::{Progress, Scale};
use std::{fs, path::Path};
use tempfile::TempDir;

/// A copy of the kept samples of version 1. They must load for ever, so never change them.
pub fn samples() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/game/samples/version-1")).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

fn told(game: &Harness<Game>, words: &str) -> bool {
    game.state()["notices"].as_array().into_iter().flatten().any(|notice| notice.as_str().unwrap().contains(words))
}

fn create(game: &mut Harness<Game>, name: &str) {
    game.click("New name").type_text(name).tap(Key::Return).step(2);
}

#[test]
fn version_1_of_every_format_loads() {
    let folder = samples();
    let mut game = title(Saves::in_folder(folder.path()));
    let ghost = game.shared_mut().profiles.load_own::<engine::Ghost>("ghost-first-light");
    assert!(game.step(1).state()["notices"].is_null());
    let shared = game.shared();
    assert_eq!((shared.settings.music, shared.settings.scale, shared.settings.game_speed), (35, Scale::Letterbox, 80));
    assert_eq!((shared.profiles.name(), shared.profiles.names().len()), ("Зоя 🏔", 2));
    assert_eq!(shared.profiles.progress.list_completed_levels().collect::<Vec<_>>(), ["first-light"]);
    assert_eq!(
        (shared.profiles.progress.levels["first-light"].best_ticks, shared.profiles.progress.count_embers()),
        (Some(2750), 3)
    );
    assert_eq!(ghost.at(6.0), Some((vec2(280.0, 716.0), vec2(5.0, -2.0))));
}

#[test]
fn the_best_run_is_kept_as_a_ghost_and_a_slower_one_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = title(Saves::in_folder(folder.path()));
    let tour = script("tour");
    game.play(&tour);
    let (best, ghost) = (
        game.shared().profiles.progress.clone(),
        game.shared_mut().profiles.load_own::<engine::Ghost>("ghost-first-light"),
    );
    let ticks = best.levels["first-light"].best_ticks.unwrap();
    assert!(ghost.at(ticks as f32 - 8.0).unwrap().0.x > ghost.at(0.0).unwrap().0.x + 9000.0, "it ends at the goal");

    let run = &tour[tour.find("down ").unwrap()..];
    // Down starts the clock. Nothing in the first level moves, so a late run changes only the time.
    game.tap(Key::Return).step(1).tap(Key::Down).step(30);
    assert_eq!(screen(game.play(run)), "map");
    assert_eq!(
        (
            &game.shared().profiles.progress.clone(),
            game.shared_mut().profiles.load_own::<engine::Ghost>("ghost-first-light")
        ),
        (&best, ghost)
    );

    let with_ghost = game.tap(Key::Return).step(1).tap(Key::Down).step(30).screenshot();
    game.shared_mut().settings.ghosts = false;
    let without = game.screenshot();
    let differing = (100..600)
        .flat_map(|y| (300..500).map(move |x| (x, y)))
        .filter(|&(x, y)| with_ghost.pixel(x, y) != without.pixel(x, y));
    assert!(differing.count() > 300, "the ghost has run ahead of the start");
}

#[test]
fn an_ember_is_on_disk_as_soon_as_it_is_found() {
    let (folder, full) = (tempfile::tempdir().unwrap(), script("full"));
    let mut game = title(Saves::in_folder(folder.path()));
    game.play(&full[..full.find("shot first-light\n").unwrap()]);
    assert_eq!(screen(&game), "level");
    let earned = &game.shared().profiles.progress;
    assert!(earned.count_embers() > 0);
    // A thread writes it, with no further tick.
    assert!((0..1000).any(|_| {
        std::thread::sleep(engine::ms(10));
        Saves::in_folder(folder.path()).load::<Progress>("progress-1").value == *earned
    }));
}

#[test]
fn a_damaged_save_is_kept_aside_and_its_backup_loads() {
    let folder = tempfile::tempdir().unwrap();
    title(Saves::in_folder(folder.path())).play(&script("tour"));
    fs::write(folder.path().join("progress-1.toml"), [0; 200]).unwrap();
    let game = title(Saves::in_folder(folder.path()));
    assert!(told(&game, "backup") && game.state()["completed"][0] == "first-light");
    assert!(
        fs::read_dir(folder.path())
            .unwrap()
            .any(|file| fs::read(file.unwrap().path()).is_ok_and(|bytes| bytes == [0; 200]))
    );
}

#[test]
fn a_save_from_a_newer_game_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (file, text) = (folder.path().join("progress-1.toml"), "version = 2\n[data]\nmedals = 3\n# end of save");
    fs::write(&file, text).unwrap();
    let mut game = title(Saves::in_folder(folder.path()));
    assert!(told(game.play(&script("tour")), "newer version"));
    assert_eq!(fs::read_to_string(file).unwrap(), text);
}

#[test]
fn with_nowhere_to_save_the_player_is_told_and_plays_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut game = title(Saves::in_folder(file.path().join("saves")));
    assert!(told(&game, "saves"));
    assert_eq!(game.play(&script("tour")).state()["completed"][0], "first-light");
}

#[test]
fn a_second_copy_says_so_and_leaves_the_first_ones_progress() {
    let folder = tempfile::tempdir().unwrap();
    let (mut first, mut second) = (title(Saves::in_folder(folder.path())), title(Saves::in_folder(folder.path())));
    assert!(told(&second, "copy") && !told(&first, "copy"));
    first.play(&script("tour"));
    second.click("Profiles").step(20).click("Delete").step(20).click("Delete");
    drop((first, second));
    assert_eq!(title(Saves::in_folder(folder.path())).state()["completed"][0], "first-light");
}

#[test]
fn any_name_is_just_a_name() {
    let outer = tempfile::tempdir().unwrap();
    let (folder, names) = (outer.path().join("saves"), ["../x", "CON", "👩‍👩‍👧 \"山\"", "a\\b = [1]"]);
    let mut game = title(Saves::in_folder(&folder));
    game.click("Profiles").step(20);
    names.iter().for_each(|name| create(&mut game, name));
    drop(game);
    let game = title(Saves::in_folder(&folder));
    assert!(game.shared().profiles.names().skip(1).eq(names));
    assert_eq!(fs::read_dir(outer.path()).unwrap().count(), 1);
}

#[test]
fn profiles_keep_their_own_progress_and_deleting_one_asks_first() {
    let folder = samples();
    let mut game = title(Saves::in_folder(folder.path()));
    game.click("Profiles").step(20).click("Delete").step(20).tap(Key::Return).step(20);
    assert_eq!(game.shared().profiles.names().len(), 2, "Enter keeps it");
    assert_eq!(game.click("Wanderer").shared().profiles.progress.count_embers(), 0);
    assert_eq!(game.click("Зоя 🏔").shared().profiles.progress.count_embers(), 3);
    game.click("Delete").step(20).click("Delete").step(20);
    assert_eq!(game.shared().profiles.names().len(), 1);
    assert!(game.shared_mut().profiles.flush_writes());
    assert!(!folder.path().join("ghost-first-light-2.toml").exists());
    create(&mut game, "Next");
    assert!(!game.tap(Key::Escape).step(20).item("Continue").enabled);
}
