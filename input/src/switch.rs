/// The state of one control over one tick.
///
/// Both edges are kept beside the level, so a tap that starts and ends between two ticks is still seen, once.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Switch {
    pub held: bool,
    pub pressed: bool,
    pub released: bool,
    /// Held from before this tick, with no break.
    steady: bool,
}

impl Switch {
    pub fn begin_tick(&mut self) {
        *self = Self { held: self.held, steady: self.held, pressed: false, released: false };
    }

    /// Returns whether that changed anything.
    pub fn set(&mut self, held: bool) -> bool {
        let changed = self.held != held;
        if changed {
            *self = Self { held, steady: false, pressed: self.pressed || held, released: self.released || !held };
        }
        changed
    }

    /// Several controls as one, which has no edge while any of them stays down.
    pub fn any(switches: impl IntoIterator<Item = Self>) -> Self {
        let all = switches.into_iter().fold(Self::default(), |all, one| Self {
            held: all.held || one.held,
            pressed: all.pressed || one.pressed,
            released: all.released || one.released,
            steady: all.steady || one.steady,
        });
        Self { pressed: all.pressed && !all.steady, released: all.released && !all.steady, ..all }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the state after a tick that starts at `was_held` and has `edge_count` alternating edges.
    fn simulate_tick(was_held: bool, edge_count: usize) -> Switch {
        let mut switch = Switch { held: was_held, ..Switch::default() };
        switch.begin_tick();
        (0..edge_count).for_each(|_| assert!(switch.set(!switch.held)));
        switch
    }

    fn get_flags(switch: Switch) -> [bool; 3] {
        [switch.held, switch.pressed, switch.released]
    }

    #[test]
    fn a_tap_within_one_tick_has_both_edges_once() {
        let mut switch = simulate_tick(false, 2);
        assert_eq!(get_flags(switch), [false, true, true]);
        switch.begin_tick();
        assert!(!switch.set(false));
        assert_eq!(get_flags(switch), [false; 3]);
    }

    #[test]
    fn a_combination_has_no_edge_while_one_control_stays_held() {
        for (was_held, edge_count) in [(false, 1), (false, 2), (true, 1), (true, 2)] {
            let changing = simulate_tick(was_held, edge_count);
            assert_eq!(get_flags(Switch::any([changing, simulate_tick(true, 0)])), [true, false, false]);
            assert_eq!(get_flags(Switch::any([changing, simulate_tick(false, 0)])), get_flags(changing));
        }
    }
}
