//! Clears a band, except where the interior of an opaque ridge will replace it. Ridges are scenery, and often fill most
//! of a frame.

use super::{
    aligned_sprite::MAX_BAND_HEIGHT,
    binning::{Command, Entry},
    pixel_rect::{Clip, PixelRect},
    simd::*,
    surface::Surface,
};
use crate::{BlendMode, display_list::DisplayList};

/// Scenery is drawn first, so only this many entries are searched.
const SEARCHED_ENTRY_COUNT: usize = 32;
/// In pixels. Within this distance of the origin, rounding errors are far below `INTERIOR_MARGIN`.
const MAX_COORDINATE: f32 = 1e6;
const INTERIOR_MARGIN: f32 = 1.0;

/// Sets each pixel of `rect` to `color`, unless one of `entries` will replace it.
#[inline(always)]
pub(super) fn clear_rect<S: Simd>(
    surface: &mut Surface,
    rect: PixelRect,
    color: Pixels<S>,
    list: &DisplayList,
    entries: &[Entry],
) {
    // For each row, the widest span that will be replaced.
    let mut spans = [[rect.right; 2]; MAX_BAND_HEIGHT];
    for entry in entries.iter().take(SEARCHED_ENTRY_COUNT) {
        let Some(interior) = find_opaque_interior(color.simd, list, entry, rect) else { continue };
        for span in &mut spans[(interior.top - rect.top) as usize..(interior.bottom - rect.top) as usize] {
            if interior.right - interior.left > span[1] - span[0] {
                *span = [interior.left, interior.right];
            }
        }
    }
    let mut top = rect.top;
    for rows in spans[..rect.get_height()].chunk_by(PartialEq::eq) {
        let ([left, right], bottom) = (rows[0], top + rows.len() as i32);
        for columns in [rect.left..left, right..rect.right] {
            if !columns.is_empty() {
                surface.map(
                    color.simd,
                    rect.with_rows(top..bottom).with_columns(columns),
                    #[inline(always)]
                    |_| color,
                );
            }
        }
        top = bottom;
    }
}

/// Returns pixels of `area` that `entry` replaces, if it is a shape of a mesh.
#[inline(always)]
fn find_opaque_interior<S: Simd>(simd: S, list: &DisplayList, entry: &Entry, area: PixelRect) -> Option<PixelRect> {
    let Command::Item(item) = entry.get_command() else { return None };
    let range = &list.ranges[item.range_index as usize];
    let mesh = &list.meshes[range.mesh? as usize];
    let shape = &mesh.geometry.shapes[item.index as usize];
    let (interior, bounds) = (shape.outline.interior?, mesh.to_pixels.bounds(shape.outline.bounds));
    let is_opaque = shape.shading.texture_index.is_none()
        && shape.shading.color[3] & mesh.tint[3] == 255
        && list.states[range.state as usize].blend_mode == BlendMode::Alpha;
    let is_precise = bounds.x.abs() + bounds.y.abs() + bounds.w + bounds.h < MAX_COORDINATE;
    let interior = mesh.to_pixels.bounds(interior);
    if !(is_opaque && is_precise && mesh.to_pixels.is_upright() && interior.w.min(interior.h) > 2.0 * INTERIOR_MARGIN) {
        return None;
    }
    let interior = interior.grown(-INTERIOR_MARGIN);
    let corners = [interior.x, interior.y, interior.right(), interior.bottom()];
    Clip::new(simd, entry.get_rect().intersect(area)?).snap_corners(corners.simd_into(simd))
}
