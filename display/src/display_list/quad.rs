//! The record of one sprite, glyph or shape. An axis-aligned sprite takes 32 bytes, and a rotation, a repeat or a
//! rounded box adds a [`QuadExtension`].
//!
//! Both back ends implement these rules, and the tests run on both:
//!
//! - A quad whose sides are parallel to the pixel grid covers the pixels whose centres it contains, including its left
//!   and top edges. An edge is transformed by one expression for both quads that share it, so tiles have no seam.
//! - A pixel samples the texture at its centre, clamped to the quad's region. Nearest sampling adds [`SAMPLE_BIAS`].
//! - A rounded box is covered by signed distance, over a transition one pixel wide.

use crate::resource::Pixel;
use bytemuck::{Pod, Zeroable};

/// In texels. It makes a sample on the boundary of two texels select the same one despite rounding errors.
pub(crate) const SAMPLE_BIAS: f32 = 1.0 / 128.0;

/// The low byte of [`Quad::flags_and_index`].
pub(crate) mod flag {
    /// It samples a texture.
    pub const TEXTURED: u32 = 1;
    /// Its colour is not white, or it has no texture.
    pub const TINTED: u32 = 1 << 1;
    /// It may be translucent.
    pub const BLENDED: u32 = 1 << 2;
    /// Its index is that of a `QuadExtension`.
    pub const EXTENDED: u32 = 1 << 3;
    /// It is sampled bilinearly.
    pub const LINEAR: u32 = 1 << 4;
    /// Its region is tiled.
    pub const REPEAT: u32 = 1 << 5;
    /// It is a rounded box.
    pub const ROUNDED_BOX: u32 = 1 << 6;
    /// Its index is that of a `Fill`, and its destination is that fill's bounds.
    pub const FILL: u32 = 1 << 7;
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    /// The first corner, then the x of the first side and the y of the second.
    pub destination: [f32; 4],
    /// Left, top, width and height in the texture's data.
    pub region: [u16; 4],
    /// With zero alpha it is additive.
    pub color: Pixel,
    /// The flags in the low byte, and above them an index: the texture's slot, unless a flag says otherwise.
    pub flags_and_index: u32,
}

impl Quad {
    /// The number of values that the index can take.
    pub const MAX_COUNT: usize = 1 << 24;

    #[inline(always)]
    pub fn get_flags(&self) -> u32 {
        self.flags_and_index & 0xff
    }

    #[inline(always)]
    pub fn has_any_flag(&self, flags: u32) -> bool {
        self.flags_and_index & flags != 0
    }

    #[inline(always)]
    pub fn get_index(&self) -> usize {
        (self.flags_and_index >> 8) as usize
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct QuadExtension {
    /// The y of the first side and the x of the second.
    pub skew: [f32; 2],
    /// - Repeat: the number of tiles that it spans.
    /// - Rounded box: its radius, negative if it snaps to pixels, and the thickness of its outline.
    /// - Rotated sprite: the offset from its pivot, which `destination` holds, to its first corner.
    pub shape: [f32; 2],
    /// - Repeat: the position in the tile at the first corner, from 0 to 1.
    /// - Rounded box: the gradient's position at the first corner, and its derivative in x and y.
    /// - Rotated sprite: two zeros, and the angle.
    pub paint: [f32; 3],
    pub texture_slot: u32,
}
