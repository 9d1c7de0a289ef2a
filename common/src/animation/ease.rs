use std::f32::consts::{FRAC_PI_2, TAU};

/// The coefficient for which `BackOut` peaks at 1.1.
const BACK_OVERSHOOT: f32 = 1.70158;

/// An easing function: it maps 0 to exactly 0 and 1 to exactly 1.
///
/// The ten families are Robert Penner's. `In` accelerates, `Out` decelerates, and `InOut` does both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ease {
    /// Constant speed.
    #[default]
    Linear,
    /// Short for `CubicIn`.
    In,
    /// Short for `CubicOut`.
    Out,
    /// Smoothstep: `3t² - 2t³`.
    #[doc(alias = "smoothstep")]
    InOut,
    /// Like `BackOut`, with a coefficient of 1.75.
    Overshoot,
    /// A quarter of a cosine wave.
    SineIn,
    /// [`SineIn`](Self::SineIn), reversed.
    SineOut,
    /// `SineIn` for the first half, and `SineOut` for the second.
    SineInOut,
    /// `t²`.
    QuadIn,
    /// [`QuadIn`](Self::QuadIn), reversed.
    QuadOut,
    /// `QuadIn` for the first half, and `QuadOut` for the second.
    QuadInOut,
    /// `t³`.
    CubicIn,
    /// [`CubicIn`](Self::CubicIn), reversed.
    CubicOut,
    /// `CubicIn` for the first half, and `CubicOut` for the second.
    CubicInOut,
    /// `t⁴`.
    QuartIn,
    /// [`QuartIn`](Self::QuartIn), reversed.
    QuartOut,
    /// `QuartIn` for the first half, and `QuartOut` for the second.
    QuartInOut,
    /// `t⁵`.
    QuintIn,
    /// [`QuintIn`](Self::QuintIn), reversed.
    QuintOut,
    /// `QuintIn` for the first half, and `QuintOut` for the second.
    QuintInOut,
    /// `2^(10t - 10)`.
    ExpoIn,
    /// [`ExpoIn`](Self::ExpoIn), reversed.
    ExpoOut,
    /// `ExpoIn` for the first half, and `ExpoOut` for the second.
    ExpoInOut,
    /// A quarter of a circle.
    CircIn,
    /// [`CircIn`](Self::CircIn), reversed.
    CircOut,
    /// `CircIn` for the first half, and `CircOut` for the second.
    CircInOut,
    /// Undershoots by 10%, then accelerates.
    BackIn,
    /// [`BackIn`](Self::BackIn), reversed.
    BackOut,
    /// `BackIn` for the first half, and `BackOut` for the second.
    BackInOut,
    /// An oscillation of exponentially growing amplitude.
    ElasticIn,
    /// [`ElasticIn`](Self::ElasticIn), reversed.
    ElasticOut,
    /// `ElasticIn` for the first half, and `ElasticOut` for the second.
    ElasticInOut,
    /// Four parabolic arcs of growing height.
    BounceIn,
    /// [`BounceIn`](Self::BounceIn), reversed.
    BounceOut,
    /// `BounceIn` for the first half, and `BounceOut` for the second.
    BounceInOut,
}

impl Ease {
    /// Returns the progress at `t`, which is clamped to 0..=1. NaN, the result of 0 s / 0 s, counts as 1.
    #[doc(alias = "evaluate")]
    #[inline]
    pub fn at(self, t: f32) -> f32 {
        if t <= 0.0 {
            return 0.0;
        } else if t >= 1.0 || t.is_nan() {
            return 1.0;
        }
        match self {
            Self::Linear => t,
            Self::InOut => t * t * (3.0 - 2.0 * t),
            Self::Overshoot => ease_out(t, |t| ease_back(t, 1.75)),
            Self::SineIn => ease_sine(t),
            Self::SineOut => ease_out(t, ease_sine),
            Self::SineInOut => ease_in_out(t, ease_sine),
            Self::QuadIn => ease_power::<2>(t),
            Self::QuadOut => ease_out(t, ease_power::<2>),
            Self::QuadInOut => ease_in_out(t, ease_power::<2>),
            Self::In | Self::CubicIn => ease_power::<3>(t),
            Self::Out | Self::CubicOut => ease_out(t, ease_power::<3>),
            Self::CubicInOut => ease_in_out(t, ease_power::<3>),
            Self::QuartIn => ease_power::<4>(t),
            Self::QuartOut => ease_out(t, ease_power::<4>),
            Self::QuartInOut => ease_in_out(t, ease_power::<4>),
            Self::QuintIn => ease_power::<5>(t),
            Self::QuintOut => ease_out(t, ease_power::<5>),
            Self::QuintInOut => ease_in_out(t, ease_power::<5>),
            Self::ExpoIn => ease_exponential(t),
            Self::ExpoOut => ease_out(t, ease_exponential),
            Self::ExpoInOut => ease_in_out(t, ease_exponential),
            Self::CircIn => ease_circular(t),
            Self::CircOut => ease_out(t, ease_circular),
            Self::CircInOut => ease_in_out(t, ease_circular),
            Self::BackIn => ease_back(t, BACK_OVERSHOOT),
            Self::BackOut => ease_out(t, |t| ease_back(t, BACK_OVERSHOOT)),
            Self::BackInOut => ease_in_out(t, |t| ease_back(t, BACK_OVERSHOOT * 1.525)),
            Self::ElasticIn => ease_elastic(t, 0.3),
            Self::ElasticOut => ease_out(t, |t| ease_elastic(t, 0.3)),
            Self::ElasticInOut => ease_in_out(t, |t| ease_elastic(t, 0.45)),
            Self::BounceIn => ease_bounce(t),
            Self::BounceOut => ease_out(t, ease_bounce),
            Self::BounceInOut => ease_in_out(t, ease_bounce),
        }
    }
}

fn ease_out(t: f32, ease_in: impl Fn(f32) -> f32) -> f32 {
    1.0 - ease_in(1.0 - t)
}

fn ease_in_out(t: f32, ease_in: impl Fn(f32) -> f32) -> f32 {
    if t < 0.5 { ease_in(2.0 * t) / 2.0 } else { 1.0 - ease_in(2.0 - 2.0 * t) / 2.0 }
}

fn ease_sine(t: f32) -> f32 {
    1.0 - libm::cosf(t * FRAC_PI_2)
}

/// `powi` is not used, because its rounding is unspecified.
fn ease_power<const EXPONENT: u32>(t: f32) -> f32 {
    (1..EXPONENT).fold(t, |product, _| product * t)
}

fn ease_exponential(t: f32) -> f32 {
    libm::exp2f(10.0 * t - 10.0)
}

fn ease_circular(t: f32) -> f32 {
    1.0 - (1.0 - t * t).sqrt()
}

fn ease_back(t: f32, overshoot: f32) -> f32 {
    t * t * ((overshoot + 1.0) * t - overshoot)
}

fn ease_elastic(t: f32, period: f32) -> f32 {
    ease_exponential(t) * libm::cosf((1.0 - t) * TAU / period)
}

/// Each arc is half as wide as the next and a quarter as high. `x` is the distance from the end, in half-widths of the
/// last arc.
fn ease_bounce(t: f32) -> f32 {
    let x = (1.0 - t) * 2.75;
    let (center, half_width) = match x {
        ..1.0 => (0.0, 1.0),
        ..2.0 => (1.5, 0.5),
        ..2.5 => (2.25, 0.25),
        _ => (2.625, 0.125),
    };
    half_width * half_width - (x - center) * (x - center)
}
