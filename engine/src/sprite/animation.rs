use super::states::{Node, States};
use super::timeline::NEVER;
use common::Vec2;
use std::fmt::Debug;

/// Where a sprite is in its states.
#[derive(Clone, Copy, Debug)]
pub(super) struct Playhead {
    /// How long the frame still shows. Most updates only count this down.
    pub left: u64,
    /// When the frame ends, from the start of the state.
    frame_end: u64,
    pub state: u32,
    pub frame: u32,
    step: u32,
    /// It has stopped for good.
    pub finished: bool,
}

/// What happened in one advance.
#[derive(Default)]
pub(super) struct Passed {
    pub ends: u64,
    /// The last position that a state asked for, and the time since.
    pub jump: Option<(Vec2, u64)>,
}

impl Playhead {
    /// At `time` into a state, which is before its end unless that is at 0.
    pub fn at<Id>(states: &States<Id>, state: usize, time: u64) -> Self {
        let timeline = &states.0[state].timeline;
        let (step, frame_end) = if timeline.length == 0 { (0, 0) } else { timeline.locate(time) };
        let (state, frame) = (state as u32, timeline.cycle[step].frame as u32);
        Self { left: frame_end - time, frame_end, state, frame, step: step as u32, finished: false }
    }

    /// Moves on to the next frame, if that is all that `dt` does. It is at least [`left`](Self::left).
    #[inline]
    pub fn turn_frame<Id>(&mut self, states: &States<Id>, dt: u64) -> bool {
        let timeline = &states.0[self.state as usize].timeline;
        let late = dt - self.left;
        let next = timeline.cycle.get(self.step as usize + 1);
        let Some(next) = next.filter(|next| late < next.length && self.frame_end < timeline.length) else {
            return false;
        };
        self.frame_end = self.frame_end.saturating_add(next.length);
        self.left = next.length - late;
        (self.frame, self.step) = (next.frame as u32, self.step + 1);
        true
    }

    /// Moves on by any time, across ends and switches.
    pub fn advance<Id: Debug>(&mut self, states: &States<Id>, dt: u64) -> Passed {
        let mut passed = Passed::default();
        if self.finished {
            return passed;
        }
        let mut time = (self.frame_end - self.left).saturating_add(dt).min(NEVER - 1);
        let (mut state, mut instant_ends) = (self.state as usize, 0);
        while time >= states.0[state].timeline.length {
            let node = &states.0[state];
            match node.lap {
                Some(lap) if lap.length == 0 && instant_ends == lap.states => return self.stop(state, node, passed),
                Some(lap) if lap.length == 0 => instant_ends += 1,
                // The last lap is walked, since a state on it may move the sprite.
                Some(lap) if time / 2 >= lap.length => {
                    let laps = time / lap.length - 1;
                    time -= laps * lap.length;
                    passed.ends = passed.ends.saturating_add(laps.saturating_mul(lap.states));
                }
                _ => {}
            }
            time -= node.timeline.length;
            passed.ends = passed.ends.saturating_add(1);
            passed.jump = node.state.jump.map(|to| (to, time)).or(passed.jump);
            let Some(next) = node.next else { return self.stop(state, node, passed) };
            state = next;
        }
        *self = Self::at(states, state, time);
        passed
    }

    fn stop<Id: Debug>(&mut self, state: usize, node: &Node<Id>, passed: Passed) -> Passed {
        if let Err(error) = node.check() {
            log::error!("{error}");
        }
        let (state, frame) = (state as u32, node.timeline.last_frame as u32);
        *self = Self { left: NEVER, frame_end: NEVER, state, frame, step: 0, finished: true };
        passed
    }
}
