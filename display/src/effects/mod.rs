//! Lighting and post-processing. They only record draws into targets, so both back ends run them.

mod light;
mod lighting;
mod occluder;
mod post_process;
mod target_pool;

pub use light::Light;
pub use lighting::Lighting;
pub use occluder::Occluder;
pub use post_process::{PostEffect, PostProcess};

use crate::{Filter, Texture, resource::Pixel};
use common::{Vec2, vec2};

/// Creates a smooth square texture. `get_pixel` receives the position of each texel's centre, from 0 to 1.
fn generate_texture(side: u32, get_pixel: impl Fn(Vec2) -> Pixel) -> Texture {
    let get_center = |index: u32| vec2((index % side) as f32 + 0.5, (index / side) as f32 + 0.5) / side as f32;
    Texture::from_pixels([side; 2], (0..side * side).map(get_center).map(get_pixel).collect())
        .with_filter(Filter::Linear)
}

/// Maps `position` from 0 to 1 onto a byte, along a curve that is flat at both ends.
fn to_smooth_byte(position: f32) -> u8 {
    let position = position.clamp(0.0, 1.0);
    (position * position * (3.0 - 2.0 * position) * 255.0 + 0.5) as u8
}
