//! Close requests and exit hooks.

use crate::game::app;
use engine::{Canvas, CloseResponse, Control, Error, Frame, Key, Result, RunOptions, Scene, Tick, input::Event};
use std::{cell::RefCell, rc::Rc};

type Log = Rc<RefCell<Vec<String>>>;

/// Logs its hooks under its name. `unsaved` declines to close, and pushes `dialog`.
struct Logger(&'static str);

impl Scene<Log> for Logger {
    fn update(&mut self, tick: &mut Tick<Log>) -> Result<()> {
        match tick.input.first_press() {
            Some(Control::Key(Key::P)) => tick.push(Logger("pause")),
            Some(Control::Key(Key::R)) => tick.reset(Logger("title")),
            Some(Control::Key(Key::Escape)) => tick.pop(),
            Some(Control::Key(Key::Q)) => tick.quit(),
            Some(Control::Key(Key::F)) => return Err(Error::other("update failed")),
            _ => {}
        }
        Ok(())
    }

    fn draw(&self, _: &mut Canvas, _: &Frame<Log>) {}

    fn handle_close_request(&mut self, tick: &mut Tick<Log>) -> Result<CloseResponse> {
        tick.shared.borrow_mut().push(format!("ask {}", self.0));
        if self.0 != "unsaved" {
            return Ok(CloseResponse::Accept);
        }
        tick.push(Logger("dialog"));
        Ok(CloseResponse::Decline)
    }

    fn exit(&mut self, tick: &mut Tick<Log>) -> Result<()> {
        tick.shared.borrow_mut().push(format!("exit {}", self.0));
        tick.push(Logger("ignored"));
        Ok(())
    }
}

fn run_headless(scene_name: &'static str, script: &str) -> (Result<()>, Vec<String>) {
    let (directory, log) = (tempfile::tempdir().unwrap(), Log::default());
    let path = directory.path().join("run.replay");
    std::fs::write(&path, script).unwrap();
    let options = RunOptions { headless: true, replay: Some(path), ..RunOptions::default() };
    (app().options(options).run_with(log.clone(), Logger(scene_name)).map(drop), log.take())
}

#[test]
fn an_accepted_close_request_asks_and_exits_every_scene_from_the_top() {
    let mut game = app().harness_with(Log::default(), Logger("level"));
    assert!(game.tap(Key::P).send(Event::CloseRequest).step(5).has_quit());
    assert_eq!(game.shared().take(), ["ask pause", "ask level", "exit pause", "exit level"]);
}

#[test]
fn a_covered_scene_can_decline_and_quit_does_not_ask_again() {
    let mut game = app().harness_with(Log::default(), Logger("unsaved"));
    assert!(!game.tap(Key::P).play("close").has_quit());
    assert!(game.tap(Key::Q).has_quit());
    assert_eq!(game.shared().take(), ["ask pause", "ask unsaved", "exit dialog", "exit pause", "exit unsaved"]);
}

#[test]
fn each_removed_scene_exits_exactly_once() {
    let (result, log) = run_headless("level", "tap P\ntap Escape\ntap P\ntap R\ntap Escape\nwait 5");
    result.unwrap();
    assert_eq!(log, ["exit pause", "exit pause", "exit level", "exit title"]);
}

#[test]
fn the_end_of_a_headless_script_cannot_be_declined() {
    let (result, log) = run_headless("unsaved", "wait 5");
    result.unwrap();
    assert_eq!(log, ["exit unsaved"]);
}

#[test]
fn scenes_exit_after_an_error() {
    let (result, log) = run_headless("level", "tap P\ntap F");
    assert_eq!(result.unwrap_err().to_string(), "update failed");
    assert_eq!(log, ["exit pause", "exit level"]);
}
