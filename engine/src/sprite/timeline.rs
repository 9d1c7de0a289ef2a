//! Which frame shows when. Times are whole nanoseconds, so that many short updates equal one long one exactly.

use std::time::Duration;

/// A time that is never reached.
pub(super) const NEVER: u64 = u64::MAX;

#[inline]
pub(super) fn nanos(time: Duration) -> u64 {
    time.as_secs().saturating_mul(1_000_000_000).saturating_add(time.subsec_nanos().into())
}

/// The order in which a state plays its frames.
#[doc(alias = "Direction")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PlayOrder {
    /// First to last.
    #[default]
    Forward,
    /// Last to first.
    Reverse,
    /// First to last and back. The frames at the turns are shown once.
    PingPong,
    /// Last to first and back.
    ReversePingPong,
}

impl PlayOrder {
    /// The frame numbers of one cycle over `count` frames.
    ///
    /// ```
    /// assert!(engine::PlayOrder::PingPong.cycle(3).eq([0, 1, 2, 1]));
    /// ```
    pub fn cycle(self, count: usize) -> impl Iterator<Item = usize> {
        let way_back = if self.turns() { 1..count.saturating_sub(1) } else { 0..0 };
        let reversed = matches!(self, Self::Reverse | Self::ReversePingPong);
        (0..count).chain(way_back.rev()).map(move |frame| if reversed { count - 1 - frame } else { frame })
    }

    fn turns(self) -> bool {
        matches!(self, Self::PingPong | Self::ReversePingPong)
    }
}

/// One showing of a frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub frame: usize,
    pub length: u64,
    /// When it ends, from the start of its cycle.
    end: u64,
}

/// A run of a state from its start to its end. Only one cycle is stored, however often it repeats.
#[derive(Clone, Debug)]
pub(super) struct Timeline {
    pub cycle: Vec<Step>,
    pub length: u64,
    pub last_frame: usize,
}

impl Timeline {
    /// Over frames of these `times`, of which there is at least one. Each way of a ping-pong is a pass. With no count
    /// of `passes` the run is one cycle, and a ping-pong that is not `looping` also returns to its first frame.
    pub fn new(times: &[u64], order: PlayOrder, passes: u32, looping: bool) -> Self {
        let mut end = 0u64;
        let step = |frame: usize| {
            end = end.saturating_add(times[frame]);
            Step { frame, length: times[frame], end }
        };
        let cycle: Vec<Step> = order.cycle(times.len()).map(step).collect();
        let (frames, cycle_steps, passes) = (times.len() as u64, cycle.len() as u64, u64::from(passes));
        let steps = match (passes, order.turns() && frames > 1) {
            (0, turns) => cycle_steps + u64::from(turns && !looping),
            (_, true) => passes * (frames - 1) + 1,
            (_, false) => passes * frames,
        };
        let last = cycle[((steps - 1) % cycle_steps) as usize];
        let length = ((steps - 1) / cycle_steps).saturating_mul(end).saturating_add(last.end);
        Self { cycle, length, last_frame: last.frame }
    }

    /// The step that shows at `time`, which is before the run's end, and when that step ends.
    pub fn locate(&self, time: u64) -> (usize, u64) {
        let cycle_length = self.cycle[self.cycle.len() - 1].end;
        let within = if time < cycle_length { time } else { time % cycle_length };
        let step = self.cycle.partition_point(|step| step.end <= within);
        (step, (time - within).saturating_add(self.cycle[step].end))
    }
}
