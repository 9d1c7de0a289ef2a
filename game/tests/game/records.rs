//! Times, medals, splits, assists, and saves from an earlier layout.

use crate::{saves::samples, support::*};
use engine::{Ghost, Harness, Key, Saves};
use game::catalog::{LevelInfo, Medal};
use game::save_data::{Finish, Record};
use game::{Game, Level};

fn finish_first_level(game: &mut Harness<Game>) -> Record {
    assert_eq!(screen(game.play(&script("levels/first-light")).step(130)), "results");
    game.shared().profiles.progress.levels["first-light"].clone()
}

#[test]
fn the_clock_starts_at_the_first_input_and_a_restart_resets_it() {
    let expected_ticks = finish_first_level(&mut level(Saves::in_memory(), "first-light")).best_ticks;
    let mut game = level(Saves::in_memory(), "first-light");
    let start = game.step(200).state()["player"].clone();
    assert_eq!(game.scene::<Level>().unwrap().get_world().tick, 0);
    assert_ne!(game.down(Key::Right).step(60).up(Key::Right).state()["player"], start);
    assert_eq!(game.tap(Key::R).step(77).state()["player"], start);
    assert_eq!(finish_first_level(&mut game).best_ticks, expected_ticks);
}

#[test]
fn the_lifts_of_a_players_level_move_before_the_clock_starts() {
    let directory = tempfile::tempdir().unwrap();
    let (path, lift) = (directory.path().join("lift.tmx"), area("lift", [0, 40, 120, 14], "dx=4 seconds=4"));
    std::fs::write(&path, tmx(&[".S......", "........", "########"], &lift, "")).unwrap();
    let mut game = level(Saves::in_memory(), &path);
    assert!((game.step(120).state()["player"]["x"].as_f64().unwrap() - 220.0).abs() < 0.1);
    // `down` runs one tick.
    assert_eq!(game.down(Key::Right).step(4).scene::<Level>().unwrap().get_world().get_run_ticks(), 5);
}

#[test]
fn a_best_run_saves_a_split_at_each_lantern_and_leads_to_the_next_level() {
    let mut game = level(Saves::in_memory(), "first-light");
    let record = finish_first_level(&mut game);
    let splits: Vec<_> = record.splits.values().copied().chain(record.best_ticks).collect();
    assert!(splits.len() == 5 && splits.is_sorted_by(|a, b| a < b), "{splits:?}");
    assert_eq!(game.focus().unwrap(), "Next level");
    assert_eq!(game.tap(Key::Return).step(1).state()["level"], "long-downs");
}

#[test]
fn back_on_the_results_returns_to_the_map() {
    let mut game = level(Saves::in_memory(), "first-light");
    finish_first_level(&mut game);
    assert_eq!(screen(game.tap(Key::Escape)), "map");
}

#[test]
fn any_assist_marks_the_time_and_still_completes_the_level() {
    for (invincible, game_speed) in [(true, 100), (false, 90)] {
        let mut game = level(Saves::in_memory(), "first-light");
        (game.shared_mut().settings.invincible, game.shared_mut().settings.game_speed) = (invincible, game_speed);
        let record = finish_first_level(&mut game);
        assert!(record.best_ticks.is_none() && record.assisted_ticks.is_some() && record.is_completed());
        assert!(game.tap(Key::Escape).step(2).state()["card"].as_str().unwrap().contains("Assisted time"));
    }
}

#[test]
fn a_released_time_is_marked_without_a_notice_and_is_kept_with_its_ghost() {
    let directory = samples();
    // The sample settings have an assist and other controls.
    std::fs::remove_file(directory.path().join("settings.toml")).unwrap();
    let read_old_ghost = || std::fs::read(directory.path().join("ghost-first-light-2.toml")).unwrap();
    let (expected_ghost, mut game) = (read_old_ghost(), title(Saves::in_folder(directory.path())));
    let state = game.tap(Key::Return).step(5).tap(Key::Down).step(90).state();
    assert_eq!(state["card"], "First Light: Time on an earlier layout 0:45.83");
    assert!(state["notices"].is_null());
    assert_eq!(game.shared().profiles.progress.levels["first-light"].get_best_ticks(1), None);

    let record = finish_first_level(game.tap(Key::Return).step(1));
    assert_eq!((record.get_best_ticks(0), record.layout), (Some(2750), 1));
    assert!(record.embers.is_superset(&[7, 10].into()) && record.get_best_ticks(1).is_some());
    assert!(game.shared_mut().profiles.load_own::<Ghost>("ghost-first-light-layout-1").at(600.0).is_some());
    drop(game);
    assert_eq!(read_old_ghost(), expected_ghost);
}

#[test]
fn a_slower_time_on_a_new_layout_replaces_nothing() {
    let mut record = Record { best_ticks: Some(100), ..Record::default() };
    let create_finish = |ticks, is_assisted| Finish { ticks, is_assisted, ..Finish::default() };
    let finishes = [(300, false), (400, false), (50, true), (200, false)];
    assert_eq!(
        finishes.map(|(ticks, is_assisted)| record.add_finish(&create_finish(ticks, is_assisted), 1)),
        [true, false, false, true]
    );
    assert_eq!([record.get_best_ticks(0), record.get_best_ticks(1), record.assisted_ticks], [100, 200, 50].map(Some));
}

#[test]
fn a_medal_needs_its_time_or_less() {
    let info = LevelInfo { medals: Some([10, 20, 30]), ..LevelInfo::default() };
    let expected = [Some(Medal::Gold), Some(Medal::Silver), Some(Medal::Bronze), None];
    assert_eq!([600, 601, 1800, 1801].map(|ticks| info.find_medal(ticks)), expected);
}

#[test]
fn a_hard_level_opens_at_its_number_of_embers() {
    for (ember_count, is_open) in [(14, false), (15, true)] {
        let mut game = title(Saves::in_memory());
        let record = Record { best_ticks: Some(1), embers: (0..ember_count).collect(), ..Record::default() };
        game.shared_mut().profiles.progress.levels.insert("long-downs".into(), record);
        assert_eq!(game.click("Play").step(2).item("The Old Stones").enabled, is_open);
    }
}
