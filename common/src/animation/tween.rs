use super::clip::{Clip, INFINITE};
use super::{Ease, Interpolate};
use std::{fmt, time::Duration};

/// A value that changes over time. Call [`advance`](Self::advance) in each tick, and read
/// [`get_value`](Self::get_value).
///
/// The value depends only on the elapsed time. [`new`](Self::new) and `clone` do not allocate. The methods that combine
/// tweens do, and return a tween at time zero.
#[derive(Clone)]
#[must_use]
pub struct Tween<T> {
    clip: Clip<T>,
    /// In nanoseconds, and at most the clip's duration.
    elapsed: u64,
    /// `elapsed` before the last `advance`.
    previous_elapsed: u64,
    /// Whether `advance` has run since time zero, so that time zero is passed exactly once.
    has_started: bool,
    had_started: bool,
}

impl<T: Interpolate> Tween<T> {
    /// Creates a tween from `start` to `end`.
    pub fn new(start: T, end: T, duration: Duration, ease: Ease) -> Self {
        Self::from_clip(Clip::new(start, end, to_nanoseconds(duration), ease))
    }

    /// Creates a finished tween whose value is `value`: the idle state of a field that is animated later.
    pub fn from_value(value: T) -> Self {
        Self { has_started: true, had_started: true, ..Self::new(value, value, Duration::ZERO, Ease::Linear) }
    }

    fn from_clip(clip: Clip<T>) -> Self {
        Self { clip, elapsed: 0, previous_elapsed: 0, has_started: false, had_started: false }
    }

    /// Appends `next`, which starts from its own start value.
    #[doc(alias = "sequence", alias = "chain")]
    pub fn then_play(self, next: Self) -> Self {
        Self::from_clip(self.clip.append(next.clip))
    }

    /// Appends a segment from this tween's end value to `end`.
    pub fn then_tween_to(self, end: T, duration: Duration, ease: Ease) -> Self {
        let start = self.clip.sample(INFINITE);
        self.then_play(Self::new(start, end, duration, ease))
    }

    /// Holds the end value for `duration`.
    pub fn then_wait(self, duration: Duration) -> Self {
        let end = self.clip.sample(INFINITE);
        self.then_tween_to(end, duration, Ease::Linear)
    }

    /// Appends this tween, played backwards.
    #[doc(alias = "yoyo", alias = "ping_pong")]
    pub fn then_reverse(self) -> Self {
        Self::from_clip(self.clip.clone().append(self.clip.reverse()))
    }

    /// Holds the start value for `delay` first.
    pub fn with_delay(self, delay: Duration) -> Self {
        let start = self.clip.get_start_value();
        Self::new(start, start, delay, Ease::Linear).then_play(self)
    }

    /// Plays `other` at the same time. The value is the pair of both values, and the shorter tween holds its end value.
    #[doc(alias = "zip", alias = "join")]
    pub fn with_parallel<U: Interpolate>(self, other: Tween<U>) -> Tween<(T, U)> {
        Tween::from_clip(self.clip.zip(other.clip))
    }

    /// Plays this tween `count` times in all.
    pub fn repeat_times(self, count: u32) -> Self {
        Self::from_clip(self.clip.repeat(count.into()))
    }

    /// Repeats this tween without end, unless its duration is zero.
    #[doc(alias = "loop")]
    pub fn repeat_forever(self) -> Self {
        Self::from_clip(self.clip.repeat(INFINITE))
    }

    /// Advances by `dt`. Returns `true` from the one call in which the tween finishes.
    #[inline]
    pub fn advance(&mut self, dt: Duration) -> bool {
        (self.previous_elapsed, self.had_started) = (self.elapsed, self.has_started);
        self.set_elapsed(self.elapsed.saturating_add(to_nanoseconds(dt)));
        self.has_started = true;
        self.has_just_reached_nanoseconds(self.clip.duration)
    }

    /// Jumps to `time`, which is clamped to the duration. No time counts as [reached](Self::has_just_reached) by the jump.
    pub fn seek_to(&mut self, time: Duration) {
        self.set_elapsed(to_nanoseconds(time));
        self.previous_elapsed = self.elapsed;
        (self.has_started, self.had_started) = (!time.is_zero(), !time.is_zero());
    }

    /// Replaces this tween with one from its current value to `end`, so that an interruption causes no jump.
    pub fn retarget_to(&mut self, end: T, duration: Duration, ease: Ease) {
        *self = Self::new(self.get_value(), end, duration, ease);
    }

    /// Returns the value at the elapsed time.
    #[inline]
    pub fn get_value(&self) -> T {
        self.clip.sample(self.elapsed)
    }

    /// Returns the value at the fraction `blend` of the last `advance`, for drawing between ticks.
    pub fn get_blended_value(&self, blend: f32) -> T {
        let remaining = (self.elapsed - self.previous_elapsed) as f64 * f64::from(1.0 - Ease::Linear.at(blend));
        self.clip.sample(self.elapsed.saturating_sub(remaining as u64))
    }

    /// Returns the time since the start, which stops at the duration.
    pub fn get_elapsed(&self) -> Duration {
        Duration::from_nanos(self.elapsed)
    }

    /// Returns the total duration, or `None` if the tween never ends.
    pub fn get_duration(&self) -> Option<Duration> {
        (self.clip.duration != INFINITE).then(|| Duration::from_nanos(self.clip.duration))
    }

    /// Whether the elapsed time has reached the duration.
    pub fn is_finished(&self) -> bool {
        self.elapsed == self.clip.duration
    }

    /// Whether the last `advance` reached `time`. It replaces a callback, for example to start a sound in a cutscene.
    pub fn has_just_reached(&self, time: Duration) -> bool {
        self.has_just_reached_nanoseconds(to_nanoseconds(time))
    }

    #[inline]
    fn has_just_reached_nanoseconds(&self, time: u64) -> bool {
        self.has_started && time <= self.elapsed && (time > self.previous_elapsed || !self.had_started)
    }

    #[inline]
    fn set_elapsed(&mut self, time: u64) {
        self.elapsed = time.min(self.clip.duration).min(INFINITE - 1);
    }
}

/// A finished tween at the default value.
impl<T: Interpolate + Default> Default for Tween<T> {
    fn default() -> Self {
        Self::from_value(T::default())
    }
}

impl<T: Interpolate + fmt::Debug> fmt::Debug for Tween<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tween")
            .field("value", &self.get_value())
            .field("elapsed", &self.get_elapsed())
            .field("duration", &self.get_duration())
            .finish()
    }
}

#[inline]
fn to_nanoseconds(duration: Duration) -> u64 {
    duration.as_nanos().try_into().unwrap_or(INFINITE)
}
