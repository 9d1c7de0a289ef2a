//! In a real window on a virtual X server, with keys and clicks from `xdotool`.

use crate::{child, headless::state_of};
use engine::{
    App, Canvas, CloseResponse, Frame, Key, Rect, Report, Resolution, Result, RunOptions, Scene, Tick, ms, vec2,
};
use serde_json::Value;
use std::{
    cell::Cell,
    fs,
    io::{BufRead, BufReader, Read},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
};

/// Notes all that it is given, and says so on standard output for the test to wait on.
#[derive(Default)]
struct Witness {
    seen: Vec<String>,
    walked: f32,
    exit_count: u32,
    frames: Cell<usize>,
}

impl Scene for Witness {
    fn update(&mut self, tick: &mut Tick) -> Result<()> {
        tick.input.want_text(Rect::default());
        self.walked += f32::from(tick.input.held(Key::Right)) * tick.seconds() * tick.size().x;
        if tick.input.pressed(Key::Q) {
            // What closing the window sends. There is no window manager here to close it.
            sdl2::init().unwrap().event().unwrap().push_event(sdl2::event::Event::Quit { timestamp: 0 }).unwrap();
        }
        if tick.input.ticks() == 1 || !tick.input.events().is_empty() {
            let (size, input) = (tick.size(), &tick.input);
            self.seen.push(format!("tick {}, view {} {}: {:?}", input.ticks(), size.x, size.y, input.changes()));
            if input.events().contains(&engine::input::Event::CloseRequest) {
                println!("close requested");
            }
            println!("saw {}", self.seen[self.seen.len() - 1]);
        }
        Ok(())
    }

    fn handle_close_request(&mut self, tick: &mut Tick) -> Result<CloseResponse> {
        Ok(if tick.input.held(Key::LeftShift) { CloseResponse::Decline } else { CloseResponse::Accept })
    }

    fn exit(&mut self, _: &mut Tick) -> Result<()> {
        self.exit_count += 1;
        Ok(())
    }

    fn draw(&self, _: &mut Canvas, frame: &Frame) {
        assert!((0.0..=1.0).contains(&frame.blend));
        // Frames with no tick, with several, and with more than can be caught up.
        let lengths = [0, 0, 45, 3, 270, 0, 20];
        std::thread::sleep(ms(lengths[self.frames.replace(self.frames.get() + 1) % lengths.len()]));
    }

    fn report(&self, _: &(), report: &mut Report) {
        report.field("seen", &self.seen);
        report.field("walked", self.walked);
        report.field("exit_count", self.exit_count);
    }
}

struct Idle;

impl Scene for Idle {
    fn update(&mut self, _: &mut Tick) -> engine::Result<()> {
        Ok(())
    }

    fn draw(&self, _: &mut Canvas, _: &Frame) {}
}

/// The second process: it records, or replays if there is a script.
fn play(folder: &Path) {
    let script = folder.join("run.replay");
    let (replay, record) = if script.exists() { (Some(script), None) } else { (None, Some(script)) };
    let headless = std::env::var_os("DISPLAY").is_none();
    let options = RunOptions { headless, replay, record, state: true, ..RunOptions::default() };
    // An earlier run in the same process must not spoil the next one's orderly end.
    let launcher = App::new("Launcher", [16, 9]).options(RunOptions { headless: true, ..RunOptions::default() });
    launcher.run(Idle).unwrap();
    let app = App::new("Witness", [160, 90]).window_size([320, 180]).resolution(Resolution::Expand([160, 90]));
    app.pacing(engine::display::Pacing::Unlimited).options(options).run(Witness::default()).unwrap();
}

/// A process that ends with the test, however that goes.
struct Running(Child, BufReader<ChildStdout>);

impl Running {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let output = BufReader::new(child.stdout.take().unwrap());
        Self(child, output)
    }

    fn wait_for(&mut self, wanted: &str) -> String {
        let mut lines = self.1.by_ref().lines().map(Result::unwrap);
        lines.find(|line| line.contains(wanted)).unwrap_or_else(|| panic!("it ended before {wanted:?}"))
    }

    fn terminate(&self) {
        Command::new("sh").args(["-c", &format!("kill -TERM {}", self.0.id())]).status().unwrap();
    }

    fn state(mut self) -> Value {
        let mut stdout = Vec::new();
        self.1.read_to_end(&mut stdout).unwrap();
        state_of(&std::process::Output { status: self.0.wait().unwrap(), stdout, stderr: Vec::new() })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            self.terminate();
            self.0.wait().unwrap();
        }
    }
}

struct Desktop {
    display: String,
    _server: Running,
}

impl Desktop {
    /// The pointer starts in the middle of the screen, which is where the window opens.
    fn start() -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"];
        let mut server = Running::start(Command::new("Xvfb").args(arguments).stderr(Stdio::null()));
        Self { display: format!(":{}", server.wait_for("")), _server: server }
    }

    fn game(&self, folder: &Path) -> Running {
        Running::start(child::command(folder).env("DISPLAY", &self.display).env("SDL_VIDEODRIVER", "x11"))
    }

    /// Runs `xdotool` commands, in which `%1` is the game's window.
    fn act(&self, commands: &str) {
        let mut xdotool = Command::new("xdotool");
        xdotool.env("DISPLAY", &self.display).args(["search", "--sync", "--name", "Witness"]).args(commands.split(' '));
        assert!(xdotool.status().unwrap().success(), "{commands}");
    }
}

fn headless(folder: &Path) -> Running {
    Running::start(child::command(folder).env_remove("DISPLAY"))
}

#[test]
fn a_recording_at_an_uneven_rate_replays_to_the_same_state() {
    if let Some(folder) = child::folder() {
        return play(&folder);
    }
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let mut game = desktop.game(folder.path());
    game.wait_for("view 160 90");
    for (commands, seen) in [
        ("windowfocus --sync %1 keydown --window 0 Right", "Key(Right)"),
        ("mousemove --window %1 100 50 click --window 0 1", &*format!("pointer: Some({:?})", vec2(50.0, 25.0))),
        ("windowsize --sync %1 320 320", "view 160 160"),
        ("keyup --window 0 Right key --window 0 a shift+b", "Text(\"B\")"),
    ] {
        desktop.act(commands);
        game.wait_for(seen);
    }
    game.terminate();
    let recorded = game.state();

    let seen = recorded["seen"].to_string();
    assert_eq!(seen.matches("PointerMoved").count(), 1, "opening under the pointer is no move: {seen}");
    assert!(recorded["walked"].as_f64().unwrap() > 0.0);
    assert_eq!(headless(folder.path()).state(), recorded);
}

#[test]
fn the_player_takes_over_from_a_script_and_closes_the_window() {
    if let Some(folder) = child::folder() {
        return play(&folder);
    }
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("run.replay"), "down Right\nwait 6").unwrap();
    let mut game = desktop.game(folder.path());
    assert!(game.wait_for("Released(Key(Right))").starts_with("saw tick 7,"));
    desktop.act("windowfocus --sync %1 key --window 0 q");
    // Six ticks are a tenth of a second, at one view's width a second.
    assert!((game.state()["walked"].as_f64().unwrap() - 16.0).abs() < 1e-3);
}

#[test]
fn a_scene_can_decline_a_close_request_but_not_sigterm() {
    if let Some(directory) = child::folder() {
        return play(&directory);
    }
    let (desktop, directory) = (Desktop::start(), tempfile::tempdir().unwrap());
    let mut game = desktop.game(directory.path());
    game.wait_for("view 160 90");
    desktop.act("windowfocus --sync %1 keydown --window 0 shift key --window 0 q");
    game.wait_for("close requested");
    desktop.act("windowfocus --sync %1 key --window 0 x");
    game.wait_for("Key(X)");
    game.terminate();
    let state = game.state();
    assert_eq!(state["exit_count"], 1);
    assert_eq!(headless(directory.path()).state(), state);
}

#[test]
fn a_headless_run_reports_its_state_when_terminated() {
    if let Some(folder) = child::folder() {
        return play(&folder);
    }
    let folder = tempfile::tempdir().unwrap();
    // More output than a pipe holds, so the run cannot end before the test reads on.
    fs::write(folder.path().join("run.replay"), "tap A\n".repeat(10_000)).unwrap();
    let mut game = headless(folder.path());
    game.wait_for("saw");
    game.terminate();
    assert!((1..20_000).contains(&game.state()["ticks"].as_u64().unwrap()));
}
