//! Parameter changes over time.

use super::{Audio, convert_to_frames};
use common::Ease;
use std::time::Duration;

/// The shortest change of an audible parameter: an instant one clicks.
pub(super) const MIN_RAMP_DURATION: Duration = common::ms(10);
const MIN_RAMP_FRAME_COUNT: u64 = Audio::SAMPLE_RATE as u64 * MIN_RAMP_DURATION.as_millis() as u64 / 1000;

/// The duration and easing of a fade or of another change to a sound. A `Duration` converts to a linear one, and a
/// `(Duration, Ease)` to an eased one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AudioTransition {
    /// How long the change takes. For a sound that is already playing, the minimum is 10 ms.
    pub duration: Duration,
    /// The curve of the change.
    pub ease: Ease,
}

impl From<Duration> for AudioTransition {
    fn from(duration: Duration) -> Self {
        Self { duration, ease: Ease::Linear }
    }
}

impl From<(Duration, Ease)> for AudioTransition {
    fn from((duration, ease): (Duration, Ease)) -> Self {
        Self { duration, ease }
    }
}

/// A value that moves to a target, timed in output frames.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    value: f32,
    start: f32,
    target: f32,
    ease: Ease,
    frame_count: u64,
    remaining_frame_count: u64,
    /// Until the first `advance` nobody has heard the value, so it may jump.
    has_advanced: bool,
}

impl Ramp {
    pub fn new(value: f32) -> Self {
        let ease = Ease::Linear;
        Self { value, start: value, target: value, ease, frame_count: 0, remaining_frame_count: 0, has_advanced: false }
    }

    pub fn get_target(&self) -> f32 {
        self.target
    }

    pub fn is_moving(&self) -> bool {
        self.remaining_frame_count > 0
    }

    /// Starts a change from the current value. Repeating a request, as a scene may in every tick, does not delay it.
    pub fn set_target(&mut self, target: f32, transition: AudioTransition) {
        let minimum = if self.has_advanced { MIN_RAMP_FRAME_COUNT } else { 0 };
        let frame_count = convert_to_frames(transition.duration, Audio::SAMPLE_RATE).max(minimum);
        if target == self.target && frame_count >= self.remaining_frame_count {
            return;
        }
        let (start, ease) = (if frame_count == 0 { target } else { self.value }, transition.ease);
        *self = Self { value: start, start, target, ease, frame_count, remaining_frame_count: frame_count, ..*self };
    }

    /// Advances by `frame_count`, and returns the values before and after. An easing that overshoots may leave the
    /// range from start to target.
    pub fn advance(&mut self, frame_count: u64) -> [f32; 2] {
        let previous = self.value;
        self.has_advanced = true;
        self.remaining_frame_count = self.remaining_frame_count.saturating_sub(frame_count);
        self.value = if self.is_moving() {
            let progress = 1.0 - self.remaining_frame_count as f64 / self.frame_count as f64;
            self.start + (self.target - self.start) * self.ease.at(progress as f32)
        } else {
            self.target
        };
        [previous, self.value]
    }

    /// Jumps to the target.
    #[cfg(any(sdl, web))]
    pub fn finish(&mut self) {
        *self = Self::new(self.target);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use common::ms;

    #[test]
    fn a_value_jumps_only_before_it_is_heard() {
        let mut ramp = Ramp::new(1.0);
        ramp.set_target(0.0, ms(0).into());
        assert_eq!(ramp.advance(1), [0.0, 0.0]);
        ramp.set_target(1.0, ms(0).into());
        assert_eq!([ramp.advance(240), ramp.advance(240)], [[0.0, 0.5], [0.5, 1.0]]);
    }

    #[test]
    fn a_repeated_target_can_shorten_a_ramp_but_not_extend_it() {
        let mut ramp = Ramp::new(0.0);
        for expected in [0.25, 0.5] {
            ramp.set_target(1.0, ms(1000).into());
            assert_eq!(ramp.advance(12_000)[1], expected);
        }
        ramp.set_target(1.0, ms(100).into());
        assert_eq!(ramp.advance(2_400)[1], 0.75);
    }
}
