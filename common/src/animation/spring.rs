use std::f64::consts::TAU;
use std::ops::{Add, Mul, Sub};
use std::time::Duration;

/// A damped spring that pulls an `f32` or a `Vec2` towards a target. Unlike a tween, it keeps its velocity when the
/// target moves.
///
/// Each step is the exact solution of the equation of motion, so it is stable for any `dt`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring<T> {
    /// The current value.
    pub value: T,
    /// The rate of change, per second. Add to it for an impulse.
    pub velocity: T,
    /// The value at rest.
    pub target: T,
    angular_frequency: f64,
    damping_ratio: f64,
    /// The last `dt` in microseconds and its transition matrix, because `dt` rarely changes.
    cached_step: (u128, [f32; 4]),
}

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Spring<T> {
    /// Creates a spring at rest at `value`.
    ///
    /// `period` is that of the undamped oscillation, and at least 1 µs. A `damping_ratio` of 1 settles fastest without
    /// overshoot, to within 1.4% in one period; below 1 the spring oscillates. The ratio is clamped to 0..=1000, and
    /// NaN counts as 1.
    pub fn new(value: T, period: Duration, damping_ratio: f32) -> Self {
        Self {
            value,
            velocity: T::default(),
            target: value,
            angular_frequency: TAU / period.as_secs_f64().max(1e-6),
            damping_ratio: if damping_ratio.is_nan() { 1.0 } else { damping_ratio.clamp(0.0, 1e3).into() },
            cached_step: (0, [1.0, 0.0, 0.0, 1.0]),
        }
    }

    /// Advances by `dt`, truncated to microseconds, and returns the new value.
    #[inline]
    pub fn advance(&mut self, dt: Duration) -> T {
        let microseconds = dt.as_micros();
        if self.cached_step.0 != microseconds {
            self.cached_step = (microseconds, self.compute_transition(microseconds as f64 / 1e6));
        }
        let ([a, b, c, d], offset) = (self.cached_step.1, self.value - self.target);
        (self.value, self.velocity) = (self.target + (offset * a + self.velocity * b), offset * c + self.velocity * d);
        self.value
    }

    /// Returns the row-major matrix that maps (offset, velocity) to their values after `seconds`.
    fn compute_transition(&self, seconds: f64) -> [f32; 4] {
        let (omega, zeta) = (self.angular_frequency, self.damping_ratio);
        let (decay, beta) = (omega * zeta, omega * (zeta * zeta - 1.0).abs().sqrt());
        // `even` and `odd` are e^(-decay t) times cos(beta t) and sin(beta t) / beta, or their hyperbolic analogues.
        let (even, odd) = if zeta > 1.0 {
            let (slow, fast) = (libm::exp((beta - decay) * seconds), libm::exp((-beta - decay) * seconds));
            ((slow + fast) / 2.0, (slow - fast) / (2.0 * beta))
        } else {
            let (envelope, (sin, cos)) = (libm::exp(-decay * seconds), libm::sincos(beta * seconds));
            (envelope * cos, envelope * if beta > 0.0 { sin / beta } else { seconds })
        };
        [even + decay * odd, odd, -omega * omega * odd, even - decay * odd].map(|element| element as f32)
    }
}
