//! The geometry of a quad that has an extension or a rotated state.

use super::{
    aligned_sprite::AxisMap,
    bounds::CornerMap,
    parallelogram::Parallelogram,
    pixel_rect::{Clip, PixelRect},
    rotated_sprite::RotatedShape,
    rounded_box::RoundedBox,
    sampler::MAX_MAGNITUDE,
    simd::*,
};
use crate::display_list::{DrawState, Quad, QuadExtension, SAMPLE_BIAS, flag};
use common::{Mat2, Rect, Transform, Vec2, vec2};

/// Without anti-aliasing, distances are scaled by this until the transition is far narrower than a pixel.
const ALIASED_DISTANCE_SCALE: f32 = 16_384.0;
const UNIT_SQUARE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

pub(super) struct QuadGeometry {
    /// The pixels of the clip that it may touch.
    pub rect: PixelRect,
    pub shape: QuadShape,
}

pub(super) enum QuadShape {
    /// `None` covers all of the rectangle.
    RoundedBox(Option<RoundedBox>),
    AlignedSprite([AxisMap; 2]),
    RotatedSprite(RotatedShape),
}

impl QuadGeometry {
    /// Returns `None` if there is nothing to draw.
    #[inline(always)]
    pub fn new<S: Simd>(
        quad: &Quad,
        extension: &QuadExtension,
        state: &DrawState,
        clip: Clip<S>,
        corner_map: &CornerMap<S>,
    ) -> Option<Self> {
        let local = compute_quad_transform(quad, extension);
        let to_pixels = state.to_pixels * local;
        let sides = to_pixels.linear;
        let is_rounded_box = quad.has_any_flag(flag::ROUNDED_BOX);
        let is_on_grid = to_pixels.is_upright() || sides.m11 == 0.0 && sides.m22 == 0.0;
        let is_snapped = is_on_grid && (!is_rounded_box || extension.shape[0] < 0.0);
        let diagonal = local.apply_to_vector([1.0, 1.0]);
        let corners = corner_map.map_corners([local.offset.x, local.offset.y, diagonal.x, diagonal.y]);
        let rect =
            if is_snapped { clip.snap_corners(corners) } else { clip.enclose_bounds(to_pixels.bounds(UNIT_SQUARE)) }?;

        if is_rounded_box && is_snapped {
            return Some(Self { rect, shape: QuadShape::RoundedBox(None) });
        } else if is_rounded_box {
            let scale = state.to_pixels.linear.determinant().abs().sqrt();
            let scale = if state.is_antialiased { scale } else { scale * ALIASED_DISTANCE_SCALE };
            let size = vec2(local.linear.column(0).norm(), local.linear.column(1).norm()) * scale;
            let [radius, thickness] = extension.shape.map(|length| length * scale);
            let shape =
                Parallelogram::new(to_pixels, size).filter(|_| size.sum() + radius + thickness < MAX_MAGNITUDE)?;
            return Some(Self { rect, shape: QuadShape::RoundedBox(Some(RoundedBox { shape, radius, thickness })) });
        }

        let size = vec2(f32::from(quad.region[2]), f32::from(quad.region[3]));
        let (start, span) = match quad.has_any_flag(flag::REPEAT) {
            true => (
                vec2(extension.paint[0], extension.paint[1]).component_mul(&size),
                Vec2::from(extension.shape).component_mul(&size),
            ),
            false => (Vec2::zeros(), size),
        };
        if to_pixels.is_upright() {
            let create_axis = |axis: usize| {
                let step = span[axis] / sides[(axis, axis)];
                // The number of tiles was rounded, which must not hide an unscaled repeat.
                let step = if (step - 1.0).abs() < 1e-6 { 1.0 } else { step };
                AxisMap { edge: corners[axis], start: start[axis], step }
            };
            return Some(Self { rect, shape: QuadShape::AlignedSprite([create_axis(0), create_axis(1)]) });
        }
        let bias = if is_snapped && !quad.has_any_flag(flag::LINEAR) { SAMPLE_BIAS } else { 0.0 };
        let center = (start + span / 2.0).add_scalar(bias);
        let shape = Parallelogram::new(to_pixels, span).filter(|_| center.abs().sum() < MAX_MAGNITUDE)?;
        Some(Self { rect, shape: QuadShape::RotatedSprite(RotatedShape::new(shape, center, is_snapped)) })
    }
}

/// Returns the map from the unit square to `quad`, in the state's coordinates.
#[inline(always)]
fn compute_quad_transform(quad: &Quad, extension: &QuadExtension) -> Transform {
    let [x, y, width, height] = quad.destination;
    let sides = Mat2::new(width, extension.skew[1], extension.skew[0], height);
    if quad.has_any_flag(flag::ROUNDED_BOX) || extension.paint[2] == 0.0 {
        return Transform { linear: sides, offset: vec2(x, y) };
    }
    // The standard library's sine differs between operating systems.
    let (sin, cos) = libm::sincosf(extension.paint[2]);
    Transform { linear: Mat2::new(cos, -sin, sin, cos), offset: vec2(x, y) }
        * Transform { linear: sides, offset: extension.shape.into() }
}
