use std::time::Duration;

use common::{Vec2, ms, vec2};

use crate::switch::Switch;
use crate::{Bindings, Input};

/// The state of a game's own actions. Call [`update`](Self::update) once a tick, then ask.
///
/// An action is pressed when the first of its controls goes down, and released when the last comes up.
#[derive(Clone, Debug)]
pub struct Actions<A> {
    /// Which controls work which actions. Change them at any time.
    pub bindings: Bindings<A>,
    player: Option<u8>,
    repeat_delay: Duration,
    repeat_interval: Duration,
    states: Vec<State<A>>,
    tick: u64,
    now: Duration,
}

#[derive(Clone, Debug)]
struct State<A> {
    action: A,
    switch: Switch,
    value: f32,
    repeated: bool,
    next_repeat: Option<Duration>,
    /// When the last press that nobody has taken came.
    buffered: Option<Duration>,
}

impl<A: Copy + PartialEq> Actions<A> {
    /// Actions that any gamepad works, which repeat after 400 ms and then every 80 ms.
    pub fn new(bindings: Bindings<A>) -> Self {
        let (repeat_delay, repeat_interval) = (ms(400), ms(80));
        Self { bindings, player: None, repeat_delay, repeat_interval, states: Vec::new(), tick: 0, now: Duration::ZERO }
    }

    /// Listens to the gamepad of one player only, counted from 1. Bound keys and mouse buttons still count.
    #[must_use]
    pub fn for_player(self, player: u8) -> Self {
        Self { player: Some(player), ..self }
    }

    /// Sets when [`repeated`](Self::repeated) first repeats, and how often from then on.
    #[must_use]
    pub fn with_repeat(self, delay: Duration, interval: Duration) -> Self {
        Self { repeat_delay: delay, repeat_interval: interval, ..self }
    }

    /// Reads the current tick. A second call in the same tick does nothing.
    pub fn update(&mut self, input: &Input) {
        if input.ticks() == self.tick {
            return;
        }
        // After ticks that it did not see (under a pause page, say), a held control may be someone else's press.
        let continuous = input.ticks() == self.tick + 1;
        (self.tick, self.now) = (input.ticks(), input.time());
        if !self.states.iter().map(|state| state.action).eq(self.bindings.actions()) {
            self.states = self.bindings.actions().map(State::new).collect();
        }
        for (state, controls) in self.states.iter_mut().zip(self.bindings.all_controls()) {
            state.switch = Switch::any(controls.iter().map(|&control| input.switch(control, self.player)));
            state.value = controls.iter().map(|&control| input.value(control, self.player)).fold(0.0, f32::max);
            if !continuous {
                (state.next_repeat, state.buffered) = (None, None);
            }
            state.keep_time(self.now, self.repeat_delay, self.repeat_interval);
        }
    }

    /// Whether any of its controls is down.
    pub fn held(&self, action: A) -> bool {
        self.state(action).is_some_and(|state| state.switch.held)
    }

    /// Whether it began in this tick.
    pub fn pressed(&self, action: A) -> bool {
        self.state(action).is_some_and(|state| state.switch.pressed)
    }

    /// Whether it ended in this tick.
    pub fn released(&self, action: A) -> bool {
        self.state(action).is_some_and(|state| state.switch.released)
    }

    /// Whether it began in this tick, or has been held long enough to fire again, as a menu's arrows do.
    /// A control that was already down when updates began never fires.
    pub fn repeated(&self, action: A) -> bool {
        self.state(action).is_some_and(|state| state.repeated)
    }

    /// Whether it was pressed within the last `window`, and uses that press up. Ask only when the action can happen:
    /// a jump pressed just before landing then still counts, once.
    #[doc(alias = "buffer")]
    pub fn take_press(&mut self, action: A, window: Duration) -> bool {
        let state = self.states.iter_mut().find(|state| state.action == action);
        state.and_then(|state| state.buffered.take_if(|when| self.now.saturating_sub(*when) <= window)).is_some()
    }

    /// How far it is down, from 0 to 1. Sticks and triggers give the values between.
    pub fn value(&self, action: A) -> f32 {
        self.state(action).map_or(0.0, |state| state.value)
    }

    /// Two opposite actions as one value from -1 to 1.
    pub fn axis(&self, negative: A, positive: A) -> f32 {
        self.value(positive) - self.value(negative)
    }

    /// Four actions as a direction no longer than 1, with y down. A stick keeps its angle.
    pub fn vector(&self, left: A, right: A, up: A, down: A) -> Vec2 {
        let direction = vec2(self.axis(left, right), self.axis(up, down));
        direction / direction.norm().max(1.0)
    }

    fn state(&self, action: A) -> Option<&State<A>> {
        self.states.iter().find(|state| state.action == action)
    }
}

impl<A> State<A> {
    fn new(action: A) -> Self {
        Self { action, switch: Switch::default(), value: 0.0, repeated: false, next_repeat: None, buffered: None }
    }

    fn keep_time(&mut self, now: Duration, delay: Duration, interval: Duration) {
        let due = self.next_repeat.filter(|&due| self.switch.held && due <= now);
        self.repeated = self.switch.pressed || due.is_some();
        if self.switch.pressed {
            self.buffered = Some(now);
            self.next_repeat = Some(now.saturating_add(delay));
        } else if let Some(due) = due {
            self.next_repeat = Some(due.saturating_add(interval).max(now));
        }
        if !self.switch.held {
            self.next_repeat = None;
        }
    }
}
