//! Converts fills to patches: quads with four free corners, which batch with sprites.

use super::tessellation::{Tessellation, compute_miter, compute_normal};
use crate::{
    cache::WeakMap,
    display_list::{DisplayList, DrawState, FillShape, flag},
    geometry::Outline,
};
use common::Vec2;

/// In a GL record: the triangles of corners 0, 1, 2 and of corners 2, 1, 3.
pub(super) const PATCH: u32 = flag::FILL;
/// A patch whose coverage falls from one at its first two corners to zero at its last two.
const FRINGE: u32 = PATCH | flag::ROUNDED_BOX;

#[derive(Default)]
pub(super) struct PatchBuilder {
    tessellations: WeakMap<Outline, Tessellation>,
    /// The inner and outer points of one convex polygon's fringe.
    fringe_points: Vec<[Vec2; 2]>,
}

impl PatchBuilder {
    /// Returns an upper bound of the number of patches for all fills of `list`.
    pub fn count_patches(&mut self, list: &DisplayList) -> usize {
        let count_fill = |shape: &FillShape| match shape {
            FillShape::Convex { points, .. } => points.len() + (points.len() - 1) / 2,
            FillShape::Outline(outline) => {
                let tessellation = self.tessellations.get_or_create(outline, || Tessellation::new(outline));
                tessellation.triangles.len() + tessellation.fringes.len()
            }
        };
        list.fills.iter().map(|fill| &fill.shape).map(count_fill).sum()
    }

    /// Calls `emit` with the flags and corners of each patch of `shape`.
    #[inline(always)]
    pub fn emit_patches(
        &mut self,
        list: &DisplayList,
        shape: &FillShape,
        state: &DrawState,
        mut emit: impl FnMut(u32, [Vec2; 4]),
    ) {
        let (points, is_clockwise) = match shape {
            FillShape::Convex { points, is_clockwise } => (&list.points[points.clone()], *is_clockwise),
            FillShape::Outline(outline) => {
                let tessellation = self.tessellations.get_or_create(outline, || Tessellation::new(outline));
                for indices in &tessellation.triangles {
                    let [a, b, c] = indices.map(|index| tessellation.points[index as usize]);
                    emit(PATCH, [a, b, c, c]);
                }
                for indices in &tessellation.fringes {
                    let [from, to] = indices.map(|index| tessellation.fringe_points[index as usize]);
                    emit(FRINGE, [from[0], to[0], from[1], to[1]]);
                }
                return;
            }
        };
        if !state.is_antialiased {
            return emit_fan(points.len(), |index| points[index], &mut emit);
        }
        let half_width = if is_clockwise { 0.5 } else { -0.5 } / state.to_pixels.max_scale();
        let (fringe_points, mut previous_normal) =
            (&mut self.fringe_points, compute_normal(points[points.len() - 1], points[0]));
        fringe_points.clear();
        fringe_points.extend(points.iter().zip(points[1..].iter().chain(points)).map(|(&point, &next)| {
            let normal = compute_normal(point, next);
            let offset = compute_miter(std::mem::replace(&mut previous_normal, normal), normal) * half_width;
            [point - offset, point + offset]
        }));
        emit_fan(points.len(), |index| fringe_points[index][0], &mut emit);
        for (from, to) in fringe_points.iter().zip(fringe_points[1..].iter().chain(&*fringe_points)) {
            emit(FRINGE, [from[0], to[0], from[1], to[1]]);
        }
    }

    pub fn remove_expired(&mut self) {
        self.tessellations.remove_expired().for_each(drop);
    }
}

/// Emits a triangle fan from the first corner, two triangles for each patch.
#[inline(always)]
fn emit_fan(corner_count: usize, get_corner: impl Fn(usize) -> Vec2, emit: &mut impl FnMut(u32, [Vec2; 4])) {
    let mut index = 2;
    while index < corner_count {
        emit(
            PATCH,
            [get_corner(index - 1), get_corner(0), get_corner(index), get_corner((corner_count - 1).min(index + 1))],
        );
        index += 2;
    }
}
