//! The real window, on an X server of its own, with real key presses and clicks.

use crate::command_line::assert_fails;
use crate::support::*;
use engine::Saves;
use serde_json::json;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::{fs, path::Path, thread::sleep, time::Duration};

/// A process that does not outlive its test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// An X server, and its `DISPLAY`.
fn x_server() -> (Running, String) {
    let arguments = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1400x900x24"];
    let server = Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut server = Running(server.expect("Xvfb should be installed: `make test` does that"));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!(":{number}"))
}

#[track_caller]
fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    for _ in 0..1200 {
        if let Some(found) = found() {
            return found;
        }
        sleep(Duration::from_millis(50));
    }
    panic!("waited a minute for {what}");
}

fn has(file: &Path, text: &str) -> Option<()> {
    fs::read_to_string(file).ok()?.contains(text).then_some(())
}

#[test]
fn keys_and_clicks_play_the_game_on_gl_and_the_recording_replays() {
    play_in_resized_window_and_replay("gl");
}

#[test]
fn keys_and_clicks_play_the_game_on_the_cpu_and_the_recording_replays() {
    play_in_resized_window_and_replay("cpu");
}

fn play_in_resized_window_and_replay(backend: &str) {
    let ((_server, display), folder) = (x_server(), tempfile::tempdir().unwrap());
    let xdotool = |arguments: &str| {
        let output = Command::new("xdotool").env("DISPLAY", &display).args(arguments.split(' ')).output();
        let output = output.expect("xdotool should be installed: `make test` does that");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    let mut game = program();
    game.env("DISPLAY", &display).current_dir(folder.path()).stdout(Stdio::piped()).args(["--backend", backend]);
    let mut game = Running(game.args(["--state", "--data-dir", "saves", "--record", "run.replay"]).spawn().unwrap());
    let window = wait_for("the window", || xdotool("search --onlyvisible --name Ridgeline"));
    // The recording tells when the game has taken each input, however slowly it runs.
    let recording = folder.path().join("run.replay");
    let send = |input: &str, line: &str| {
        let count = || fs::read_to_string(&recording).unwrap_or_default().matches(line).count();
        let before = count();
        xdotool(input).unwrap();
        wait_for(line, || (count() > before).then_some(()));
    };
    wait_for("the first tick", || recording.exists().then_some(()));
    send(&format!("windowfocus {window} windowsize {window} 640 360"), "window 640 360");

    // A game with no window tells where the items are. The window is now half their size.
    let mut twin = title(Saves::in_memory());
    let mut click = |label| {
        let at = (twin.item(label).rect.center() / 2.0).map(f32::round);
        twin.click(label).step(20);
        // A pointer that only arrives in the window has not moved in it.
        xdotool(&format!("mousemove --window {window} {:.0} {:.0}", at.x - 2.0, at.y)).unwrap();
        xdotool("mousemove_relative 2 0").unwrap();
        send("click 1", "mouse up");
    };
    click("Options");
    click("Invincibility");
    wait_for("the option to be saved", || has(&folder.path().join("saves/settings.toml"), "invincible = true"));
    click("Back");
    click("Play");
    send("key Return", "up Return");
    send("keydown Right", "down Right");
    send("key space", "up Space");
    send("keyup Right", "up Right");
    send("key Escape", "up Escape");
    send("key Down", "up Down");

    assert!(Command::new("kill").arg(game.0.id().to_string()).status().unwrap().success());
    let state: serde_json::Value = serde_json::from_reader(game.0.stdout.take().unwrap()).unwrap();
    assert!(game.0.wait().unwrap().success());
    assert_eq!((&state["screen"], &state["focus"]), (&json!("pause"), &json!("Restart level")));
    assert_eq!(state["backend"], backend);
    assert!(state["player"]["x"].as_f64().unwrap() > 260.0, "the level starts at x = 260");
    assert_eq!(
        state_of(
            &program()
                .args(["--headless", "--state", "--backend", backend, "--replay"])
                .arg(recording)
                .output()
                .unwrap()
        ),
        state
    );
}

#[test]
fn without_opengl_3_3_the_cpu_draws_unless_gl_is_requested() {
    let ((_server, display), folder) = (x_server(), tempfile::tempdir().unwrap());
    let mut game = program();
    game.env("DISPLAY", display).env("MESA_GL_VERSION_OVERRIDE", "2.1").arg("--data-dir").arg(folder.path());
    game.env_remove("RIDGELINE_BACKEND");
    // Quit is the title's last item.
    fs::write(folder.path().join("quit.replay"), "wait 20\ntap Up\ntap Return\nwait 60\n").unwrap();
    game.arg("--state").arg("--replay").arg(folder.path().join("quit.replay"));
    assert_eq!(state_of(&game.output().unwrap())["backend"], "cpu");
    assert_fails(game.args(["--backend", "gl"]), 1, &["OpenGL 3.3", "driver"]);
}

#[test]
fn a_replay_in_a_window_modifies_only_a_copy_of_the_players_saves() {
    let ((_server, display), home) = (x_server(), tempfile::tempdir().unwrap());
    let save_directory = home.path().join("ridgeline");
    let read_files = || -> std::collections::BTreeMap<_, _> {
        let paths = fs::read_dir(&save_directory).unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    };
    title(Saves::in_folder(&save_directory)).play(&script("tour"));
    let expected_files = read_files();

    // The script deletes the profile, at the positions that a harness reports.
    let (mut harness, mut deleting_script) = (title(Saves::in_memory()), String::from("wait 20\n"));
    for label in ["Profiles", "Delete", "Delete"] {
        let center = harness.item(label).rect.center();
        deleting_script += &format!("move {} {}\nwait 1\nclick\nwait 22\n", center.x, center.y);
        harness.click(label).step(20);
    }
    for (script, expected_completed) in [("wait 1\n", json!(["first-light"])), (&deleting_script, json!([]))] {
        fs::write(home.path().join("run.replay"), script).unwrap();
        let log_file = home.path().join("log");
        let mut command = program();
        command.env("DISPLAY", &display).env("XDG_DATA_HOME", home.path()).current_dir(home.path());
        command.stdout(Stdio::piped()).stderr(fs::File::create(&log_file).unwrap());
        let mut game = Running(command.args(["--state", "--replay", "run.replay"]).spawn().unwrap());
        wait_for("the takeover notice", || has(&log_file, "nothing will be saved"));
        assert!(Command::new("kill").arg(game.0.id().to_string()).status().unwrap().success());
        let state: serde_json::Value = serde_json::from_reader(game.0.stdout.take().unwrap()).unwrap();
        assert!(game.0.wait().unwrap().success());
        assert_eq!(state["completed"], expected_completed);
        assert!(state["notices"][0].as_str().unwrap().contains("nothing will be saved"));
        assert_eq!(read_files(), expected_files);
    }
}
