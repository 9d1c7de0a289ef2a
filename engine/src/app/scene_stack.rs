//! The stack of scenes, and the order in which their methods are called.

use super::{CloseResponse, Frame, Scene, context::Context};
use crate::{Error, Report, Result};
use display::Canvas;
use std::{any::Any, mem, time::Duration};

/// Scenes that always request a transition in `enter` would otherwise never let a tick end.
const MAX_ENTER_COUNT_PER_TICK: u32 = 100;

/// A change to the stack, deferred until the scene that requested it has returned.
pub(super) enum Transition<S> {
    Push(Box<dyn Scene<S>>),
    Replace(Box<dyn Scene<S>>),
    Reset(Box<dyn Scene<S>>),
    Pop,
}

pub(super) struct SceneStack<S> {
    /// Never empty between calls: the last scene stays after it is popped, to be drawn and reported.
    scenes: Vec<Box<dyn Scene<S>>>,
    /// Whether the top scene was updated in the last tick, and so has two states to interpolate.
    is_top_running: bool,
    /// Whether every scene in `scenes` has exited.
    has_exited: bool,
    /// Set whenever a scene enters, and cleared by the runner.
    pub has_scene_entered: bool,
}

impl<S: 'static> SceneStack<S> {
    pub fn new(scene: Box<dyn Scene<S>>) -> Self {
        Self { scenes: vec![scene], is_top_running: false, has_exited: false, has_scene_entered: false }
    }

    pub fn enter_first_scene(&mut self, context: &mut Context<S>) -> Result<()> {
        self.enter_top(context)?;
        self.apply_transitions(context)
    }

    pub fn update_top(&mut self, context: &mut Context<S>, dt: Duration) -> Result<()> {
        self.is_top_running = true;
        self.scenes.last_mut().map_or(Ok(()), |top| top.update(&mut context.create_tick(dt)))?;
        self.apply_transitions(context)
    }

    /// Asks the scenes from the top down, until one declines.
    pub fn request_close(&mut self, context: &mut Context<S>) -> Result<CloseResponse> {
        for index in (0..self.scenes.len()).rev() {
            let response = self.scenes[index].handle_close_request(&mut context.create_tick(Duration::ZERO))?;
            if response == CloseResponse::Decline {
                return self.apply_transitions(context).map(|()| response);
            }
        }
        Ok(CloseResponse::Accept)
    }

    /// Calls `exit` on every scene, unless that has been done. They stay on the stack.
    pub fn exit_all(&mut self, context: &mut Context<S>) -> Result<()> {
        context.requests.should_quit = true;
        if mem::replace(&mut self.has_exited, true) { Ok(()) } else { exit_scenes(&mut self.scenes, context) }
    }

    /// Draws the top scene, and those that are visible below it. `frame.blend` applies only to a running scene.
    pub fn draw(&self, canvas: &mut Canvas, frame: Frame<S>) {
        let lowest_index = self.scenes.iter().rposition(|scene| !scene.is_overlay()).unwrap_or(0);
        for (index, scene) in self.scenes.iter().enumerate().skip(lowest_index) {
            let is_running = self.is_top_running && index + 1 == self.scenes.len();
            if index > lowest_index {
                canvas.cover();
            }
            scene.draw(canvas, &Frame { blend: if is_running { frame.blend } else { 1.0 }, ..frame });
        }
    }

    pub fn fill_report(&self, shared: &S, report: &mut Report) {
        for scene in &self.scenes {
            report.items.clear();
            scene.report(shared, report);
        }
    }

    /// Returns the highest scene of type `T`.
    pub fn find_scene<T: Scene<S>>(&self) -> Option<&T> {
        self.scenes.iter().rev().find_map(|scene| (&**scene as &dyn Any).downcast_ref())
    }

    fn enter_top(&mut self, context: &mut Context<S>) -> Result<()> {
        (self.is_top_running, self.has_scene_entered) = (false, true);
        self.scenes.last_mut().map_or(Ok(()), |top| top.enter(&mut context.create_tick(Duration::ZERO)))
    }

    fn apply_transitions(&mut self, context: &mut Context<S>) -> Result<()> {
        for _ in 0..MAX_ENTER_COUNT_PER_TICK {
            if context.requests.transitions.is_empty() {
                return Ok(());
            }
            let (mut last_removed, mut result) = (None, Ok(()));
            for transition in mem::take(&mut context.requests.transitions) {
                let below_top_count = self.scenes.len().saturating_sub(1);
                let (kept_count, new_scene) = match transition {
                    Transition::Push(scene) => (self.scenes.len(), Some(scene)),
                    Transition::Replace(scene) => (below_top_count, Some(scene)),
                    Transition::Reset(scene) => (0, Some(scene)),
                    Transition::Pop => (below_top_count, None),
                };
                result = result.and(exit_scenes(&mut self.scenes[kept_count..], context));
                last_removed = self.scenes.drain(kept_count..).next().or(last_removed);
                self.scenes.extend(new_scene);
            }
            if self.scenes.is_empty() {
                self.scenes.extend(last_removed);
                (self.has_exited, context.requests.should_quit) = (true, true);
                return result;
            }
            // Its resources are released before the next scene loads its own.
            drop(last_removed);
            result.and_then(|()| self.enter_top(context))?;
        }
        Err(Error::other(format!(
            "scenes changed {MAX_ENTER_COUNT_PER_TICK} times in one tick: `Scene::enter` keeps requesting a transition"
        )))
    }
}

/// Calls `exit` on all of `scenes` from the top down, and returns the first error.
fn exit_scenes<S: 'static>(scenes: &mut [Box<dyn Scene<S>>], context: &mut Context<S>) -> Result<()> {
    let mut result = Ok(());
    for scene in scenes.iter_mut().rev() {
        result = result.and(scene.exit(&mut context.create_tick(Duration::ZERO)));
    }
    context.requests.transitions.clear();
    result
}
