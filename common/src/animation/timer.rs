use std::time::Duration;

/// A countdown in game time. The default timer is already finished, which suits a cooldown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timer {
    duration: Duration,
    /// Zero once a one-shot timer has expired, and otherwise positive.
    remaining: Duration,
    is_repeating: bool,
}

impl Timer {
    /// Creates a timer that expires once, after `duration`, or in the first `advance` if `duration` is zero.
    pub fn new(duration: Duration) -> Self {
        let duration = duration.max(Duration::from_nanos(1));
        Self { duration, remaining: duration, is_repeating: false }
    }

    /// Creates a timer that expires every `period`, which is at least 1 ns. The remainder of a tick carries over, so
    /// the timer does not drift.
    pub fn new_repeating(period: Duration) -> Self {
        Self { is_repeating: true, ..Self::new(period) }
    }

    /// Advances by `dt`, and returns whether the timer expired in this call.
    #[inline]
    pub fn advance(&mut self, dt: Duration) -> bool {
        self.advance_and_count(dt) > 0
    }

    /// Advances by `dt`, and returns the number of expiries, which exceeds 1 if the period is shorter than `dt`.
    #[inline]
    pub fn advance_and_count(&mut self, dt: Duration) -> u32 {
        if self.is_finished() {
            0
        } else if dt < self.remaining {
            self.remaining -= dt;
            0
        } else if self.is_repeating {
            let (excess, period) = ((dt - self.remaining).as_nanos(), self.duration.as_nanos());
            self.remaining = Duration::from_nanos_u128(period - excess % period);
            (excess / period + 1).try_into().unwrap_or(u32::MAX)
        } else {
            self.remaining = Duration::ZERO;
            1
        }
    }

    /// Whether a one-shot timer has expired. A repeating timer never finishes.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.remaining.is_zero()
    }

    /// Returns the time until the next expiry, or zero if the timer is finished.
    pub fn get_remaining(&self) -> Duration {
        self.remaining
    }

    /// Returns the elapsed fraction of the current period, from 0 to 1. It is 1 for a finished timer.
    pub fn get_progress(&self) -> f32 {
        if self.is_finished() { 1.0 } else { (self.duration - self.remaining).div_duration_f32(self.duration) }
    }
}
