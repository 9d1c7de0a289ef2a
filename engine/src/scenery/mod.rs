//! Layered mountains that scroll without end, and ground to go with them.

mod backdrop;
mod ground;
mod mountain;
mod range;
mod strata;

pub use backdrop::Backdrop;
pub use ground::{Ground, GroundCell, noise};
pub use mountain::Mountain;
pub use range::MountainRange;
