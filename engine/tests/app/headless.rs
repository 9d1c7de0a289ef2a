use crate::{
    child,
    game::{PANEL, SKY, Shared, Title, app},
};
use engine::{Color, Image, Result, RunOptions};
use serde_json::{Value, json};
use std::{fs, path::Path, process::Output};

fn replay(folder: &Path, script: &str, options: RunOptions) -> Result<Shared> {
    let file = folder.join("run.replay");
    fs::write(&file, script).unwrap();
    app().options(RunOptions { headless: true, replay: Some(file), ..options }).run_with(Shared::default(), Title)
}

/// The one line of JSON that a second process printed among the test runner's own.
pub fn state_of(output: &Output) -> Value {
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{text}{}", String::from_utf8_lossy(&output.stderr));
    let lines: Vec<_> = text.lines().filter(|line| line.starts_with('{')).collect();
    assert_eq!(lines.len(), 1, "{text}");
    serde_json::from_str(lines[0]).unwrap()
}

#[test]
fn shots_and_the_last_frame_are_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (shots, last) = (folder.path().join("shots"), folder.path().join("out/last.png"));
    let options = RunOptions { shots: Some(shots.clone()), screenshot: Some(last.clone()), ..RunOptions::default() };
    replay(folder.path(), "shot title\ntap Return\nshot level.png\ntap Escape", options).unwrap();
    let colors =
        [shots.join("title.png"), shots.join("level.png"), last].map(|file| Image::load(file).unwrap().pixel(150, 80));
    assert_eq!(colors, [Color::BLACK, SKY, PANEL]);
}

#[test]
fn with_no_pictures_asked_for_nothing_is_written_and_no_video_is_needed() {
    if let Some(folder) = child::folder() {
        let script = "text Ada\nwait 10\nshot title\ntap Return\nwait 10\ndown Right\nwait 30";
        replay(&folder, script, RunOptions { state: true, ..RunOptions::default() }).unwrap();
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let output = child::command(folder.path()).current_dir(&folder).env("SDL_VIDEODRIVER", "none").output().unwrap();
    let state = json!({"screen": "level", "ticks": 50, "focus": null, "name": "Ada", "backend": "cpu", "player": {"x": 60.0, "y": 0.0}});
    assert_eq!(state_of(&output), state);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "only the script");
}

#[test]
#[cfg(sdl)]
fn a_window_with_no_display_is_an_error_that_spares_the_old_recording() {
    if let Some(folder) = child::folder() {
        let options = RunOptions { record: Some(folder.join("old.replay")), ..RunOptions::default() };
        let error = app().options(options).run_with(Shared::default(), Title).err().unwrap();
        return assert!(error.to_string().starts_with("no display was found"), "{error}");
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.replay"), "wait 1").unwrap();
    let output = child::command(folder.path()).env("SDL_VIDEODRIVER", "offscreen").output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(fs::read_to_string(folder.path().join("old.replay")).unwrap(), "wait 1");
}

#[test]
fn a_bad_script_is_refused_before_the_game_starts() {
    let folder = tempfile::tempdir().unwrap();
    let error = replay(folder.path(), "wait 1\nleap", RunOptions::default()).err().unwrap();
    assert!(error.to_string().contains("run.replay: line 2: unknown command \"leap\""), "{error}");
}

#[test]
fn a_recording_leads_to_the_error_that_ended_it() {
    let folder = tempfile::tempdir().unwrap();
    let record = folder.path().join("crash.replay");
    let options = RunOptions { record: Some(record.clone()), ..RunOptions::default() };
    let first = replay(folder.path(), "tap Return\ntap Escape\nwait 5\ntap F\nwait 100", options).err().unwrap();
    let again = replay(folder.path(), &fs::read_to_string(record).unwrap(), RunOptions::default()).err().unwrap();
    assert_eq!([first.to_string(), again.to_string()], ["the level is broken"; 2]);
}

#[test]
fn a_screenshot_needs_no_video_driver() {
    if let Some(directory) = child::folder() {
        let options = RunOptions { screenshot: Some(directory.join("last.png")), ..RunOptions::default() };
        replay(&directory, "tap Return", options).unwrap();
        return;
    }
    let directory = tempfile::tempdir().unwrap();
    let output = child::command(directory.path())
        .env("SDL_VIDEODRIVER", "none")
        .env_remove("RIDGELINE_BACKEND")
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(Image::load(directory.path().join("last.png")).unwrap().pixel(150, 80), SKY);
}
