//! Finds the parts of a frame that differ from the previous one, by hashing the draws that touch each tile.

use super::{
    bounds::{Item, visit_items},
    pixel_rect::PixelRect,
    simd::*,
};
use crate::{
    cache::compute_hash,
    display_list::{DisplayList, FillShape, Pass, flag},
};
use bytemuck::{bytes_of, cast_slice};

const TILE_SIDE: i32 = 64;
/// An odd constant with evenly spread bits. Multiplying by it makes a tile's hash depend on the order of its draws.
const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Default)]
pub(crate) struct DamageTracker {
    area: PixelRect,
    /// Zero for a tile that nothing touches.
    hashes: Vec<u64>,
    previous_hashes: Vec<u64>,
    /// Contains every pixel that the frame touches.
    pub content_bounds: Option<PixelRect>,
}

impl DamageTracker {
    /// Makes the next frame damaged everywhere.
    pub fn invalidate(&mut self) {
        self.area = PixelRect::default();
    }

    /// Starts a frame of `size` pixels.
    pub(super) fn begin_frame(&mut self, size: (u32, u32)) {
        std::mem::swap(&mut self.hashes, &mut self.previous_hashes);
        let tile_count = (size.0.div_ceil(TILE_SIDE as u32) * size.1.div_ceil(TILE_SIDE as u32)) as usize;
        if std::mem::replace(&mut self.area, PixelRect::from_size(size)) != self.area {
            self.previous_hashes.clear();
            self.previous_hashes.resize(tile_count, u64::MAX);
        }
        self.hashes.clear();
        self.hashes.resize(tile_count, 0);
        self.content_bounds = None;
    }

    pub(super) fn add_pass(
        &mut self,
        level: Level,
        list: &DisplayList,
        pass: &Pass,
        range_indices: impl Iterator<Item = usize>,
    ) {
        if let Some(color) = pass.clear_color {
            let area = pass.viewport.area();
            self.add_hash(self.area, compute_hash(color, [area.x, area.y, area.w, area.h]));
        }
        let mut state_hash = (u32::MAX, 0);
        dispatch!(level, simd => visit_items(simd, list, range_indices, 0..usize::MAX, self.area, |_, item, rect, _| {
            if state_hash.0 != item.range_index {
                state_hash = (item.range_index, hash_range(list, item.range_index as usize));
            }
            self.add_hash(rect, hash_item(list, item, state_hash.1));
        }));
    }

    fn add_hash(&mut self, rect: PixelRect, hash: u64) {
        let column_count = self.count_columns();
        let columns = (rect.left / TILE_SIDE) as usize..=((rect.right - 1) / TILE_SIDE) as usize;
        for row in (rect.top / TILE_SIDE) as usize..=((rect.bottom - 1) / TILE_SIDE) as usize {
            for tile in &mut self.hashes[row * column_count..][columns.clone()] {
                *tile = tile.wrapping_mul(HASH_MULTIPLIER).rotate_left(29) ^ hash;
            }
        }
        self.content_bounds = Some(self.content_bounds.map_or(rect, |bounds| bounds.union(rect)));
    }

    fn count_columns(&self) -> usize {
        self.area.get_width().div_ceil(TILE_SIDE as usize)
    }

    /// Returns one rectangle for each run of consecutive tile rows that changed.
    pub fn list_damaged_rects(&self) -> impl Iterator<Item = PixelRect> {
        let column_count = self.count_columns().max(1);
        let rows = self.hashes.chunks(column_count).zip(self.previous_hashes.chunks(column_count));
        let mut damaged_rows = rows.zip(0..).map(|((hashes, previous), row)| {
            let first = hashes.iter().zip(previous).position(|(new, old)| new != old)? as i32;
            let last = hashes.iter().zip(previous).rposition(|(new, old)| new != old)? as i32;
            let [left, top, right, bottom] = [first, row, last + 1, row + 1].map(|tile| tile * TILE_SIDE);
            self.area.intersect(PixelRect { left, top, right, bottom })
        });
        std::iter::from_fn(move || {
            let first = damaged_rows.find_map(|rect| rect)?;
            Some(damaged_rows.by_ref().map_while(|rect| rect).fold(first, PixelRect::union))
        })
    }
}

/// Hashes what the items of a range share.
fn hash_range(list: &DisplayList, range_index: usize) -> u64 {
    let range = &list.ranges[range_index];
    let (state, mesh) = (&list.states[range.state as usize], range.mesh.map(|index| &list.meshes[index as usize]));
    let (to_pixels, clip) = (mesh.map_or(state.to_pixels, |mesh| mesh.to_pixels), state.clip);
    let matrix = state.color_transform.map(|index| list.color_transforms[index as usize].to_fixed_point());
    let numbers = to_pixels.linear.iter().chain(&to_pixels.offset).copied().chain([clip.x, clip.y, clip.w, clip.h]);
    compute_hash((matrix, state.blend_mode, state.is_antialiased, mesh.map(|mesh| mesh.tint)), numbers)
}

/// Hashes an item by content. Slots and indices vary between frames, so they are left out.
fn hash_item(list: &DisplayList, item: Item, range_hash: u64) -> u64 {
    let identify_texture = |slot: u32| {
        let data = &list.textures[slot as usize];
        (data.id, data.get_store().map(|store| store.version))
    };
    if let Some(mesh) = list.ranges[item.range_index as usize].mesh.map(|index| &list.meshes[index as usize]) {
        let shape = &mesh.geometry.shapes[item.index as usize];
        let texture =
            shape.shading.texture_index.map(|index| identify_texture(list.get_mesh_slots(mesh)[index as usize]));
        return compute_hash((range_hash, shape.outline.id, texture), []);
    }
    let quad = &list.quads[item.index as usize];
    let texture = quad.has_any_flag(flag::TEXTURED).then(|| identify_texture(list.get_quad_slot(quad)));
    let header = (range_hash, texture, &bytes_of(quad)[..28], quad.get_flags());
    if quad.has_any_flag(flag::EXTENDED) {
        let extension = &list.extensions[quad.get_index()];
        return compute_hash(
            (header, cast_slice::<_, u8>(&extension.paint)),
            [extension.skew, extension.shape].into_iter().flatten(),
        );
    }
    match quad.has_any_flag(flag::FILL).then(|| &list.fills[quad.get_index()]) {
        None => compute_hash(header, []),
        Some(fill) => match &fill.shape {
            FillShape::Outline(outline) => compute_hash((header, outline.id), fill.gradient),
            FillShape::Convex { points, .. } => {
                compute_hash(header, list.points[points.clone()].iter().flatten().copied().chain(fill.gradient))
            }
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Canvas, Color, CpuRenderer};

    #[test]
    fn only_the_tiles_of_changed_draws_are_damaged() {
        let (mut renderer, mut tracker, mut canvas) =
            (CpuRenderer::new(), DamageTracker::default(), Canvas::new((300, 300)));
        let mut find_damage = |caret_x: f32, is_reversed: bool| {
            canvas.begin((300, 300));
            canvas.rect([0.0, 0.0, 300.0, 300.0], Color::BLACK.faded(0.5)).layer(-1);
            canvas.rect([caret_x, 70.0, 2.0, 20.0], Color::WHITE);
            canvas.rect([270.0, 270.0, 9.0, 9.0], Color::WHITE).layer(is_reversed.into());
            canvas.circle([280.0, 280.0], 5.0, Color::BLACK);
            renderer.track_damage(&canvas, &mut tracker).unwrap();
            tracker.list_damaged_rects().map(|rect| [rect.left, rect.top, rect.right, rect.bottom]).collect::<Vec<_>>()
        };
        assert_eq!(find_damage(10.0, false), [[0, 0, 300, 300]]);
        assert!(find_damage(10.0, false).is_empty());
        assert_eq!(find_damage(100.0, false), [[0, 64, 128, 128]]);
        assert_eq!(find_damage(101.0, true), [[64, 64, 128, 128], [256, 256, 300, 300]]);
    }
}
