//! The input, parameters and result of a [`Platformer`](super::Platformer) step.

use common::{Vec2, ms, vec2};
use std::time::Duration;

/// The player's input to a [`Platformer`](super::Platformer) in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// The horizontal axis, from -1 (left) to 1 (right).
    pub steer: f32,
    /// Whether jump was pressed in this tick.
    #[doc(alias = "is_jump_pressed")]
    pub jump: bool,
    /// Whether jump is held.
    #[doc(alias = "is_jump_held")]
    pub hold: bool,
    /// Whether down is held. It drops through a one-way cell, but not while steering, so that a stick cannot do so by
    /// accident. With [slope physics](super::Platformer::slope_physics) it also slides.
    #[doc(alias = "is_down_held")]
    pub drop: bool,
}

/// The movement parameters of a [`Platformer`](super::Platformer), in units and seconds.
#[doc(alias = "MovementParameters")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moves {
    /// The running speed on level ground.
    pub run: f32,
    /// The maximum running speed, downhill or on ice.
    pub top_speed: f32,
    /// The horizontal acceleration on the ground.
    #[doc(alias = "ground_acceleration")]
    pub grip: f32,
    /// The horizontal acceleration in the air.
    #[doc(alias = "air_acceleration")]
    pub air_grip: f32,
    /// The downward acceleration. It is halved at the apex of a held jump, and multiplied by 2.6 after an early release.
    pub gravity: f32,
    /// The terminal falling speed.
    pub max_fall: f32,
    /// The initial upward speed of a jump.
    pub jump: f32,
    /// The speeds away from the wall and upward of a wall jump. `None` disables wall jumps and wall slides.
    pub wall_jump: Option<Vec2>,
    /// The coyote time: how long after leaving the ground a jump still works.
    #[doc(alias = "coyote_time")]
    pub grace: Duration,
    /// How long a press of jump is buffered before landing.
    pub buffer: Duration,
}

impl Moves {
    /// Returns parameters for tiles of this size: a run of eight tiles a second, and a jump three high and six long.
    pub fn for_tile(tile: f32) -> Self {
        Self {
            run: 8.25 * tile,
            top_speed: 13.5 * tile,
            grip: 80.0 * tile,
            air_grip: 55.0 * tile,
            gravity: 62.5 * tile,
            max_fall: 22.0 * tile,
            jump: 20.5 * tile,
            wall_jump: Some(vec2(8.75, 19.25) * tile),
            grace: ms(100),
            buffer: ms(110),
        }
    }
}

/// What a [`Platformer`](super::Platformer) did in a step, for choosing its animation.
#[doc(alias = "MovementState")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    /// It stood.
    Stand,
    /// It ran, or slid along the ground.
    Run,
    /// It jumped, in this step.
    Jump,
    /// It continued upward.
    Rise,
    /// It fell.
    Fall,
    /// It slid down a wall.
    Slide,
}
