//! Easing, tweens, springs and timers. Transcendental functions come from `libm`, so that results are bit-identical on
//! every platform.

mod clip;
mod ease;
mod interpolate;
mod spring;
mod timer;
mod tween;

pub use ease::Ease;
pub use interpolate::Interpolate;
pub use spring::Spring;
pub use timer::Timer;
pub use tween::Tween;
