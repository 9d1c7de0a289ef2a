//! Geometry, colour, time, tweens and curves. No SDL and no GL.
//!
//! Coordinates are SDL's: x to the right, y down. Angles are radians, and positive ones turn clockwise on screen.
//!
//! ```
//! use common::{Bezier, vec2};
//!
//! let hill = Bezier::quadratic([0.0, 100.0], [50.0, 0.0], [100.0, 100.0]);
//! assert_eq!(hill.at(0.5), vec2(50.0, 50.0));
//! assert_eq!(hill.flatten().height_at(0.0), Some(100.0));
//! ```
#![forbid(unsafe_code)]

mod animation;
mod bezier;
mod color;
mod error;
mod path;
mod polyline;
mod rect;
mod segment;
mod time;
mod transform;

pub use animation::{Ease, Interpolate, Spring, Timer, Tween};
pub use bezier::{Bezier, Curve};
pub use color::Color;
pub use error::Error;
pub use nalgebra_glm::{self as glm, Mat2, Vec2, vec2};
pub use path::{Path, PathStep};
pub use polyline::Polyline;
pub use rect::Rect;
pub use segment::{Crossing, Segment};
pub use time::{FixedStep, ms};
pub use transform::{Transform, create_unit_vector};
