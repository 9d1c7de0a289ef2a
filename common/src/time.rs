use std::time::Duration;

const NANOS_PER_SECOND: u128 = 1_000_000_000;
/// The most real time that one frame adds to a [`FixedStep`].
const MAX_FRAME_DURATION: Duration = ms(250);

/// A duration in milliseconds.
pub const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// Turns frames of any length into ticks of a fixed rate.
///
/// A tick's length is the difference of a running clock, so 60 ticks at 60 a second last exactly one second.
///
/// ```
/// let mut step = common::FixedStep::default();
/// for _ in 0..step.advance(common::ms(50)) {
///     let dt = step.tick(); // update the game by `dt`
/// }
/// assert_eq!(step.ticks(), 3);
/// ```
#[derive(Clone, Debug)]
pub struct FixedStep {
    rate: u32,
    ticks: u64,
    /// Time that no tick has taken yet, in billionths of a tick.
    pending: u128,
}

impl FixedStep {
    /// A clock of `rate` ticks a second, and at least one.
    pub fn new(rate: u32) -> Self {
        Self { rate: rate.max(1), ticks: 0, pending: 0 }
    }

    /// Adds a frame's time, and returns how many ticks are due. Call [`tick`](Self::tick) for each.
    ///
    /// `elapsed` is clamped to 250 ms, so a stall does not fast-forward the game. Any tick rate therefore keeps real
    /// time down to 4 frames a second.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        self.advance_scaled(elapsed, 1.0)
    }

    /// As [`advance`](Self::advance), with game time running at `speed` times real time. `elapsed` is clamped before
    /// it is scaled. A negative or NaN `speed` counts as 0.
    pub fn advance_scaled(&mut self, elapsed: Duration, speed: f32) -> u32 {
        let scaled_nanos = (elapsed.min(MAX_FRAME_DURATION).as_nanos() as f64 * f64::from(speed)).round() as u64;
        self.pending += u128::from(scaled_nanos) * u128::from(self.rate);
        let tick_count = self.pending / NANOS_PER_SECOND;
        self.pending %= NANOS_PER_SECOND;
        tick_count.try_into().unwrap_or(u32::MAX)
    }

    /// Counts one tick, and returns its length.
    pub fn tick(&mut self) -> Duration {
        let before = self.time();
        self.ticks += 1;
        self.time() - before
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The length of all ticks so far.
    pub fn time(&self) -> Duration {
        Duration::from_secs(self.ticks) / self.rate
    }

    /// How far the present lies between the last tick (0) and the next (1), for drawing between them.
    pub fn blend(&self) -> f32 {
        self.pending as f32 / NANOS_PER_SECOND as f32
    }
}

/// 60 ticks a second.
impl Default for FixedStep {
    fn default() -> Self {
        Self::new(60)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tick_count_follows_real_time_at_any_tick_rate_frame_rate_and_speed() {
        for (tick_rate, frame_rate, speed, expected_tick_count) in
            [(360, 60, 1.0, 3600), (240, 30, 1.0, 2400), (120, 60, 4.0, 4800), (60, 4, 4.0, 2400), (60, 144, 0.5, 300)]
        {
            // Frame durations of a second clock sum to exactly 10 s.
            let (mut step, mut frame_clock) = (FixedStep::new(tick_rate), FixedStep::new(frame_rate));
            let tick_count: u32 = (0..frame_rate * 10).map(|_| step.advance_scaled(frame_clock.tick(), speed)).sum();
            assert_eq!(tick_count, expected_tick_count, "{tick_rate} Hz at {frame_rate} fps and speed {speed}");
        }
    }

    #[test]
    fn an_invalid_speed_stops_time_or_saturates() {
        let tick_counts = [-1.0, f32::NAN, f32::INFINITY].map(|speed| FixedStep::new(60).advance_scaled(ms(20), speed));
        assert_eq!(tick_counts, [0, 0, u32::MAX]);
    }
}
