use common::{Color, Vec2, vec2};
use display::Texture;
use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::Range;

/// What a particle is drawn as.
#[derive(Clone, Debug, PartialEq)]
pub enum ParticleLook {
    /// A disc as wide as its size.
    Dot,
    /// A line as thick as its size, and as long as the way that it goes in this many seconds.
    Streak(f32),
    /// A picture as wide as its size, tinted by its colour.
    Picture(Texture),
}

/// How particles start, move and look. Each takes its own value from every range.
///
/// Start from a preset and change what differs: `ParticleStyle { color, ..ParticleStyle::dust() }`.
#[derive(Clone, Debug, PartialEq)]
pub struct ParticleStyle {
    /// What it is drawn as.
    pub look: ParticleLook,
    /// How many seconds it lasts.
    pub life: Range<f32>,
    /// Its speed at birth.
    pub speed: Range<f32>,
    /// The way that it sets off, in radians clockwise from the right.
    pub direction: f32,
    /// How far it may set off to either side of that, in radians. π is all round.
    pub spread: f32,
    /// What a second adds to its velocity.
    pub gravity: Vec2,
    /// How fast it slows: its velocity falls to 1/e in `1 / drag` seconds.
    pub drag: f32,
    /// The top speed of its wandering from side to side.
    pub sway: f32,
    /// How fast a picture turns, in radians a second. One that turns starts at any angle.
    pub spin: Range<f32>,
    /// Its size at birth.
    pub size: Range<f32>,
    /// How many times that size it ends at.
    pub end_scale: f32,
    /// Its colour at birth.
    pub color: Color,
    /// The colour that it ends in, if that differs.
    pub end_color: Option<Color>,
    /// The shares of its life over which it fades in and fades out.
    pub fade: [f32; 2],
    /// Whether its light adds to what lies behind.
    pub additive: bool,
    /// Higher layers cover lower ones.
    pub layer: i32,
}

/// White dots that fly off all round and fade out within a second.
impl Default for ParticleStyle {
    fn default() -> Self {
        Self {
            look: ParticleLook::Dot,
            life: 0.5..1.0,
            speed: 30.0..60.0,
            direction: -FRAC_PI_2,
            spread: PI,
            gravity: Vec2::zeros(),
            drag: 0.0,
            sway: 0.0,
            spin: 0.0..0.0,
            size: 2.0..4.0,
            end_scale: 1.0,
            color: Color::WHITE,
            end_color: None,
            fade: [0.0, 0.5],
            additive: false,
            layer: 0,
        }
    }
}

impl ParticleStyle {
    /// Pale puffs that spread along the ground, for a burst at a body's feet.
    pub fn dust() -> Self {
        Self {
            life: 0.3..0.6,
            speed: 20.0..70.0,
            spread: FRAC_PI_2,
            gravity: vec2(0.0, 20.0),
            drag: 5.0,
            size: 2.0..5.0,
            end_scale: 1.8,
            color: Color::rgba(240, 232, 220, 170),
            fade: [0.0, 0.8],
            ..Self::default()
        }
    }

    /// Glowing streaks that fly off, cool and fall, for a burst.
    pub fn sparks() -> Self {
        Self {
            look: ParticleLook::Streak(0.04),
            life: 0.3..0.7,
            speed: 80.0..220.0,
            gravity: vec2(0.0, 300.0),
            drag: 2.5,
            size: 1.0..2.0,
            end_scale: 0.5,
            color: Color::hex(0xfff0b0),
            end_color: Some(Color::hex(0xff6020)),
            additive: true,
            ..Self::default()
        }
    }

    /// Thin, fast streaks, for an emitter that covers the view.
    pub fn rain() -> Self {
        Self {
            look: ParticleLook::Streak(0.03),
            speed: 380.0..520.0,
            direction: FRAC_PI_2 + 0.15,
            spread: 0.02,
            size: 0.5..1.0,
            color: Color::rgba(205, 220, 240, 130),
            fade: [0.2, 0.2],
            ..Self::default()
        }
    }

    /// Slow flakes that wander, for an emitter that covers the view.
    pub fn snow() -> Self {
        Self {
            life: 3.0..6.0,
            speed: 20.0..50.0,
            direction: FRAC_PI_2,
            spread: 0.3,
            sway: 14.0,
            size: 1.0..3.0,
            color: Color::rgba(255, 255, 255, 220),
            fade: [0.15, 0.2],
            ..Self::default()
        }
    }
}
