//! Which shapes overlap, which hold a point, and where a ray meets them.
//!
//! A [`Collider`] is a shape at its place in the world. Every shape is tested as a set of convex pieces, so each pair
//! of shapes works under any scale, flip and rotation. A [`BroadPhase`] finds the pairs worth testing among many.

mod broad_phase;
mod collider;
mod mask;
mod piece;
mod polygon;
mod ray;
mod spatial_hash;
mod tree;

pub use broad_phase::BroadPhase;
pub use collider::Collider;
pub(crate) use mask::Mask;
pub use polygon::Polygon;
pub use ray::RayHit;
pub(crate) use ray::clip;
pub use spatial_hash::SpatialHash;
pub(crate) use tree::BoundsTree;
