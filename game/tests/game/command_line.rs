//! The program's flags, exit codes and messages.

use crate::support::*;
use engine::{Assets, Image, Saves};
use game::{Game, Level};
use serde_json::json;
use std::{fs, path::Path, process::Command};

#[track_caller]
pub fn assert_fails(command: &mut Command, code: i32, words: &[&str]) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(code), "{message}");
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

fn headless_in(folder: &Path, arguments: &str) -> Command {
    let mut command = program();
    command.current_dir(folder).args(["--headless", "--state"]).args(arguments.split_whitespace());
    command
}

#[test]
fn bad_usage_exits_2() {
    assert_fails(program().arg("--fly"), 2, &["--fly", "Usage"]);
    assert_fails(program().args(["--backend", "vulkan"]), 2, &["vulkan", "cpu"]);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_exits_1_and_says_what_to_do() {
    let folder = tempfile::tempdir().unwrap();
    assert_fails(program().arg("--data-dir").arg(folder.path()), 1, &["no display", "DISPLAY", "headless"]);
}

#[test]
fn a_bad_file_exits_1_and_is_named_with_its_fault() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("typo.replay", "wait 1\ntap Retrun\n");
    write("startless.tmx", &tmx(&["..", "##"], "", ""));
    write("groundless.tmx", &tmx(&["S.", ".."], "", ""));
    write("moon.tmx", &tmx(&["S.", "##"], "", r#"<property name="region" value="moon"/>"#));
    write("huge.tmx", r#"<map orientation="orthogonal" width="4000" height="4000" tilewidth="8" tileheight="8"/>"#);
    for (arguments, words) in [
        ("--replay typo.replay", ["typo.replay", "2"]),
        ("--level nowhere", ["nowhere", "first-light"]),
        ("--level startless.tmx", ["startless.tmx", "\"start\""]),
        ("--level groundless.tmx", ["groundless.tmx", "\"ground\""]),
        ("--level moon.tmx", ["moon.tmx", "canyon"]),
        ("--level huge.tmx", ["huge.tmx", "limit"]),
        ("--assets missing", ["missing", ".svg"]),
    ] {
        assert_fails(&mut headless_in(folder.path(), arguments), 1, &words);
    }
}

#[test]
fn a_run_is_recorded_photographed_and_replayed_from_any_folder() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("run.replay"), "down Right\nwait 40\ntap Space\nwait 20\nshot unasked\n").unwrap();
    let first = "--level ropeway --replay run.replay --record copy.replay --screenshot last.png";
    let state = state_of(&headless_in(folder.path(), first).output().unwrap());
    assert_eq!((&state["screen"], &state["ticks"], &state["completed"]), (&json!("level"), &json!(60), &json!([])));
    assert!(state["player"]["x"].as_f64().unwrap() > 450.0);
    assert_eq!(state_of(&headless_in(folder.path(), "--level ropeway --replay copy.replay").output().unwrap()), state);
    assert_eq!(Image::load(folder.path().join("last.png")).unwrap().width(), 1280);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3, "a shot needs --shots");
}

#[cfg(target_os = "linux")]
#[test]
fn a_headless_run_leaves_the_players_saves_alone() {
    let home = tempfile::tempdir().unwrap();
    let mut run = headless_in(home.path(), "--replay");
    run.arg(asset("replays/tour.replay")).env("HOME", home.path()).env("XDG_DATA_HOME", home.path());
    assert_eq!(state_of(&run.output().unwrap())["completed"], json!(["first-light"]));
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
}

#[test]
fn the_map_of_the_manual_plays_to_its_goal() {
    let folder = tempfile::tempdir().unwrap();
    let manual = fs::read_to_string(asset("../docs/levels.md")).unwrap();
    let map = manual.split("```").find_map(|block| block.strip_prefix("xml")).unwrap().trim_start();
    fs::write(folder.path().join("my hill.TMX"), map).unwrap();
    for file in ["kit.tsx", "kit.png"] {
        fs::copy(asset("levels").join(file), folder.path().join(file)).unwrap();
    }
    fs::write(folder.path().join("run.replay"), "down Right\nwait 300\n").unwrap();
    let state =
        state_of(&headless_in(folder.path(), "--replay run.replay --level").arg("my hill.TMX").output().unwrap());
    assert_eq!(
        (&state["screen"], &state["completed"], &state["notices"]),
        (&json!("results"), &json!(["my hill"]), &json!(null))
    );
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path() {
            folder if folder.is_dir() => copy_folder(&folder, &to.join(entry.file_name())),
            file => _ = fs::copy(file, to.join(entry.file_name())).unwrap(),
        }
    }
}

#[test]
fn an_edited_level_reloads_and_a_broken_one_is_told_of() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&asset(""), folder.path());
    let file = folder.path().join("levels/first-light.tmx");
    let with_floor_at = |row| {
        let rows: Vec<_> = (0..8)
            .map(|at| {
                if at == row {
                    "###"
                } else if at == 0 {
                    ".S."
                } else {
                    "..."
                }
            })
            .collect();
        fs::write(&file, tmx(&rows, &point("goal", 9000, 0, ""), &" ".repeat(row))).unwrap();
    };
    with_floor_at(2);
    let mut shared = Game::new(Assets::folder(folder.path()), Saves::in_memory()).unwrap();
    let level = Level::find(&mut shared, "first-light".as_ref()).unwrap();
    let mut game = game::create_app().harness_with(shared, level);
    assert_eq!(game.step(90).state()["player"]["y"], 80.0);
    fs::write(&file, "<map").unwrap();
    let state = game.step(90).state();
    assert!(state["player"]["y"] == 80.0 && state["notices"][0].as_str().unwrap().contains("first-light.tmx"));
    with_floor_at(5);
    let state = game.step(90).state();
    assert_eq!((&state["player"]["y"], &state["notices"]), (&json!(200.0), &json!(null)));
}

#[test]
fn a_sound_or_music_file_that_fails_to_load_is_a_notice() {
    let directory = tempfile::tempdir().unwrap();
    copy_folder(&asset(""), &directory.path().join("assets"));
    fs::write(directory.path().join("run.replay"), "wait 30\ntap Space\nwait 5\n").unwrap();
    let file_names = ["music/meadow.ogg", "sounds/jump.wav"];
    file_names.iter().for_each(|name| fs::write(directory.path().join("assets").join(name), "").unwrap());
    let arguments = "--assets assets --level first-light --replay run.replay";
    let state = state_of(&headless_in(directory.path(), arguments).output().unwrap());
    assert_eq!(state["ticks"], 35);
    assert!(file_names.iter().all(|name| state["notices"].to_string().contains(name)), "{state}");
}
