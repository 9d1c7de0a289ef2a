//! Finds the pixels that each draw may touch.

use super::{
    aligned_sprite::BlendPath,
    binning::Command,
    pixel_rect::{Clip, PixelRect},
    simd::*,
};
use crate::{
    BlendMode,
    display_list::{DisplayList, DrawState, MeshDraw, Quad, flag},
};
use common::{Mat2, Rect, Transform, vec2};
use std::ops::Range;

/// A sprite whose corners are within this many pixels of an unscaled one's is copied without sampling.
const UNSCALED_TOLERANCE: f32 = 1.0 / 256.0;

/// A quad, or one shape of a mesh.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub range_index: u32,
    /// Into the display list's quads, or into the shapes of the range's mesh.
    pub index: u32,
}

/// Maps the corners of axis-aligned quads to pixels.
#[derive(Clone, Copy)]
pub(super) struct CornerMap<S: Simd> {
    x_axis: f32x4<S>,
    y_axis: f32x4<S>,
    offset: f32x4<S>,
}

impl<S: Simd> CornerMap<S> {
    #[inline(always)]
    pub fn new(simd: S, Transform { linear, offset }: &Transform) -> Self {
        Self {
            x_axis: [linear.m11, linear.m21, linear.m11, linear.m21].simd_into(simd),
            y_axis: [linear.m12, linear.m22, linear.m12, linear.m22].simd_into(simd),
            offset: [offset.x, offset.y, offset.x, offset.y].simd_into(simd),
        }
    }

    /// Returns the pixel positions of the first corner of a quad and of the opposite one.
    #[inline(always)]
    pub fn map_corners(&self, [x, y, width, height]: [f32; 4]) -> f32x4<S> {
        let (simd, right, bottom) = (self.offset.simd, x + width, y + height);
        self.x_axis * f32x4::simd_from(simd, [x, x, right, right])
            + self.y_axis * f32x4::simd_from(simd, [y, y, bottom, bottom])
            + self.offset
    }

    /// If an axis-aligned `quad` has one texel for each pixel, returns the texel at the corner of `rect`.
    #[inline(always)]
    pub fn find_unscaled_texel(&self, quad: &Quad, rect: PixelRect) -> Option<[u32; 2]> {
        let (simd, corners) = (self.offset.simd, self.map_corners(quad.destination));
        let pixels = (corners - 0.5).ceil();
        let [width, height] = [i32::from(quad.region[2]), i32::from(quad.region[3])];
        let [left, top, right, bottom] = *pixels.max(-1e9).min(1e9).to_int::<i32x4<S>>();
        // The nearest filter ignores a fractional position, as long as both corners have the same one.
        let fractions = pixels - corners;
        let errors =
            if quad.has_any_flag(flag::LINEAR) { fractions } else { fractions - fractions.slide::<2>(fractions) };
        let is_unscaled = (right - left == width)
            & (bottom - top == height)
            & errors.abs().simd_lt(f32x4::splat(simd, UNSCALED_TOLERANCE)).all_true();
        is_unscaled.then_some([(rect.left - left) as u32, (rect.top - top) as u32])
    }
}

/// Finds the pixels that the items of one range may touch.
pub(super) struct RangeBounds<'a, S: Simd> {
    list: &'a DisplayList,
    state: &'a DrawState,
    mesh: Option<&'a MeshDraw>,
    clip: Clip<S>,
    corner_map: CornerMap<S>,
    is_axis_aligned: bool,
    /// Whether it has quads, no rotation, no colour transform and the default blend mode.
    can_blit: bool,
}

impl<'a, S: Simd> RangeBounds<'a, S> {
    /// Returns `None` if the range's clip is outside `area`.
    #[inline(always)]
    fn new(simd: S, list: &'a DisplayList, range_index: usize, area: PixelRect) -> Option<Self> {
        let range = &list.ranges[range_index];
        let (state, mesh) = (&list.states[range.state as usize], range.mesh.map(|index| &list.meshes[index as usize]));
        let clip = Clip::new(simd, PixelRect::from_rect(state.clip).intersect(area)?);
        let (corner_map, is_axis_aligned) = (CornerMap::new(simd, &state.to_pixels), state.to_pixels.is_upright());
        let can_blit = mesh.is_none()
            && is_axis_aligned
            && state.blend_mode == BlendMode::Alpha
            && state.color_transform.is_none();
        Some(Self { list, state, mesh, clip, corner_map, is_axis_aligned, can_blit })
    }

    /// Returns `item` as a blit of `rect`, if it is one.
    #[inline(always)]
    pub fn find_blit(&self, item: Item, rect: PixelRect) -> Option<Command> {
        let quad = self.list.quads.get(item.index as usize).filter(|_| self.can_blit)?;
        if quad.get_flags() & !(flag::BLENDED | flag::LINEAR) != flag::TEXTURED {
            return None;
        }
        let [x, y] = self.corner_map.find_unscaled_texel(quad, rect)?;
        let data = &self.list.textures[quad.get_index()];
        let offset = (u32::from(quad.region[1]) + y) * data.size[0] + u32::from(quad.region[0]) + x;
        Some(Command::Blit { slot: quad.get_index() as u32, offset, blend_path: BlendPath::select(quad, data) })
    }

    /// Returns the pixels that `quad` may touch, and whether it replaces all of them.
    #[inline(always)]
    fn find_quad_rect(&self, quad: &Quad) -> Option<(PixelRect, bool)> {
        let is_simple = !quad.has_any_flag(flag::EXTENDED | flag::FILL)
            || quad.has_any_flag(flag::REPEAT) && self.list.extensions[quad.get_index()].skew == [0.0; 2];
        if self.is_axis_aligned && is_simple {
            let is_opaque = !quad.has_any_flag(flag::BLENDED) && self.state.blend_mode == BlendMode::Alpha;
            return Some((self.clip.snap_corners(self.corner_map.map_corners(quad.destination))?, is_opaque));
        }
        Some((self.clip.enclose_bounds(estimate_bounds(self.list, quad, &self.state.to_pixels))?, false))
    }
}

/// Returns the number of draws in a range. A mesh is one draw.
#[inline(always)]
pub(super) fn count_draws(list: &DisplayList, range_index: usize) -> usize {
    list.ranges[range_index].mesh.map_or(list.get_quad_indices(range_index).len(), |_| 1)
}

/// Calls `visit` for each item that may be visible in `area`, with the pixels that it may touch and whether it replaces
/// all of them. It visits only `draws`, which are numbered from the first of `range_indices`.
#[inline(always)]
pub(super) fn visit_items<S: Simd>(
    simd: S,
    list: &DisplayList,
    range_indices: impl Iterator<Item = usize>,
    mut draws: Range<usize>,
    area: PixelRect,
    mut visit: impl FnMut(&RangeBounds<S>, Item, PixelRect, bool),
) {
    for range_index in range_indices {
        let draw_count = count_draws(list, range_index);
        let selected = draws.start..draws.end.min(draw_count);
        draws = draws.start.saturating_sub(draw_count)..draws.end.saturating_sub(draw_count);
        if selected.is_empty() {
            continue;
        }
        let Some(bounds) = RangeBounds::new(simd, list, range_index, area) else { continue };
        let create_item = |index: usize| Item { range_index: range_index as u32, index: index as u32 };
        if let Some(mesh) = bounds.mesh {
            for index in mesh.geometry.shape_index.find_overlapping(mesh.visible_area) {
                let shape_bounds = mesh.to_pixels.bounds(mesh.geometry.shapes[index].outline.bounds);
                if let Some(rect) = bounds.clip.enclose_bounds(shape_bounds) {
                    visit(&bounds, create_item(index), rect, false);
                }
            }
            continue;
        }
        let first_index = list.ranges[range_index].first_quad as usize + selected.start;
        for (quad, index) in list.quads[first_index..][..selected.len()].iter().zip(first_index..) {
            if let Some((rect, is_opaque)) = bounds.find_quad_rect(quad) {
                visit(&bounds, create_item(index), rect, is_opaque);
            }
        }
    }
}

/// Returns pixel bounds that contain `quad`. A rotated sprite gets those of its circle, which needs no sine.
#[inline(always)]
fn estimate_bounds(list: &DisplayList, quad: &Quad, to_pixels: &Transform) -> Rect {
    let [x, y, width, height] = quad.destination;
    if !quad.has_any_flag(flag::EXTENDED) {
        return to_pixels.bounds(quad.destination.into());
    }
    let extension = &list.extensions[quad.get_index()];
    if !quad.has_any_flag(flag::ROUNDED_BOX) && extension.paint[2] != 0.0 {
        let [left, top] = extension.shape;
        let radius = vec2(left.abs().max((left + width).abs()), top.abs().max((top + height).abs())).norm();
        return to_pixels.bounds(Rect::centered([x, y], [2.0 * radius; 2]));
    }
    let sides = Mat2::new(width, extension.skew[1], extension.skew[0], height);
    (*to_pixels * Transform { linear: sides, offset: vec2(x, y) }).bounds(Rect::new(0.0, 0.0, 1.0, 1.0))
}
