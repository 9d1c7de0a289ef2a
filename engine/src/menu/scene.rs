//! A menu inside a [`Scene`](crate::Scene).

use super::Menu;
use crate::Tick;

impl<M: 'static> Menu<M> {
    /// Runs one tick of a scene, and returns the messages that its items sent.
    pub fn update<S: 'static>(&mut self, tick: &mut Tick<S>) -> Vec<M> {
        let view_size = tick.size();
        self.update_with(tick.input, tick.dt, view_size)
    }
}
