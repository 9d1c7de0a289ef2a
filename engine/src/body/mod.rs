//! A platformer's body, and the terrain that it moves through.
//!
//! Tiles, slopes, platforms and curves are all *edges* that block from one side. The body is an axis-aligned box that only
//! ever moves by *sweeps* along one axis, each of which ends at the first edge in its way. So it cannot pass through
//! anything, however fast it goes or however thin that is. Climbing, sliding and stepping are short series of sweeps.
//!
//! Sweeps work in `f64` with plain arithmetic, so the same steps always give the same result. Units are pixels.

mod contact;
mod dynamic_tree;
mod edge;
mod grid;
mod ground;
mod mover;
mod moves;
mod object;
mod occluder;
mod platform;
mod platformer;
mod ray;
mod slope_physics;
mod sweep;
mod terrain;
mod top_down;

pub use contact::{Contact, Contacts, PlatformId, Side, Surface};
pub use grid::Cell;
pub use moves::{Controls, Moves, Stride};
pub use object::Body;
pub use platformer::Platformer;
pub use slope_physics::SlopePhysics;
pub use terrain::Terrain;
