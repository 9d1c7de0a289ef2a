//! Many small, short-lived things: dust, sparks, rain and snow.

mod emitter;
mod style;

pub use emitter::Particles;
pub use style::{ParticleLook, ParticleStyle};
