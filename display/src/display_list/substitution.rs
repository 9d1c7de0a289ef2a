//! Replaces the textures of recorded quads. Mipmaps and palette swaps work this way, so no back end implements them.

use super::{DisplayList, flag};
use crate::Palette;
use common::vec2;
use std::sync::atomic::Ordering::Relaxed;

impl DisplayList {
    /// Replaces the last quad's texture with a mipmap if a pixel spans more than two texels along one of its sides.
    pub(super) fn select_mipmap(&mut self) {
        let index = self.quads.len() - 1;
        let (quad, to_pixels) = (self.quads[index], &self.get_state().to_pixels);
        let extension = quad.has_any_flag(flag::EXTENDED).then(|| &self.extensions[quad.get_index()]);
        let skew = extension.map_or([0.0; 2], |extension| extension.skew);
        let tile_counts = extension.filter(|_| quad.has_any_flag(flag::REPEAT)).map_or([1.0; 2], |it| it.shape);
        let sides = [vec2(quad.destination[2], skew[0]), vec2(skew[1], quad.destination[3])];
        let levels = [0, 1].map(|axis| {
            let texel_count = f32::from(quad.region[2 + axis]) * tile_counts[axis];
            let squared_step = texel_count * texel_count / to_pixels.apply_to_vector(sides[axis]).norm_squared();
            // The level that leaves a step of one to two texels, from the float's exponent.
            if squared_step > 4.01 { (((squared_step.to_bits() >> 23) - 127) / 2).min(14) } else { 0 }
        });
        if levels != [0; 2]
            && let Some(mipmap) =
                self.textures[self.get_quad_slot(&quad) as usize].get_mipmap(quad.region, levels, self.frame_id)
        {
            let slot = self.get_texture_slot(&mipmap);
            self.set_quad_slot(index, slot);
            self.quads[index].region = mipmap.region;
        }
    }

    /// Replaces the textures of the sprites from `first_quad` on with their recoloured copies.
    pub fn apply_palette(&mut self, first_quad: usize, palette: &Palette) {
        let mut last_replacement = None;
        for index in first_quad..self.quads.len() {
            let quad = self.quads[index];
            if !quad.has_any_flag(flag::TEXTURED) || quad.has_any_flag(flag::ROUNDED_BOX | flag::FILL) {
                continue;
            }
            let slot = self.get_quad_slot(&quad);
            let new_slot = match last_replacement {
                Some((old_slot, new_slot)) if old_slot == slot => new_slot,
                _ => match palette.recolor_texture(&self.textures[slot as usize]) {
                    Some(copy) => self.get_slot_with_hint(&copy, copy.slot_hint.load(Relaxed)),
                    None => slot,
                },
            };
            last_replacement = Some((slot, new_slot));
            self.set_quad_slot(index, new_slot);
        }
    }

    fn set_quad_slot(&mut self, quad_index: usize, slot: u32) {
        let quad = &mut self.quads[quad_index];
        if quad.has_any_flag(flag::EXTENDED) {
            self.extensions[quad.get_index()].texture_slot = slot;
        } else {
            quad.flags_and_index = quad.get_flags() | slot << 8;
        }
    }
}
