//! Rounded boxes, which are covered by signed distance.

use super::{
    compositor::Channels, painter::Painter, parallelogram::Parallelogram, pixel_rect::PixelRect, sampler::PixelMap,
    simd::*, surface::Surface,
};
use common::{Vec2, vec2};

/// A narrower strip is evaluated everywhere, which is cheaper than searching for its interior.
const MIN_SEARCHED_WIDTH: usize = 40;

/// The outline of a box with rounded corners. All lengths are in the shape's coordinates, in which the anti-aliased
/// transition is one unit wide.
#[derive(Clone, Copy)]
pub(super) struct RoundedBox {
    pub shape: Parallelogram,
    pub radius: f32,
    pub thickness: f32,
}

impl RoundedBox {
    #[inline(always)]
    pub fn draw<S: Simd>(&self, surface: &mut Surface, rect: PixelRect, painter: &Painter<S>) {
        let (simd, Parallelogram { map, half_size }) = (painter.compositor.simd, self.shape);
        let (arc_center, solid_color) = (half_size.add_scalar(-self.radius), painter.compositor.shade_solid());
        let span_finder = Parallelogram { map, half_size: half_size.add_scalar(0.5) }.create_span_finder();
        let (Self { radius, thickness, .. }, mut coverages) = (*self, [u32x8::splat(simd, 0); LANE_COUNT]);
        for top in (rect.top..rect.bottom).step_by(LANE_COUNT) {
            let [lefts, rights] = span_finder.find_spans(simd, rect, top);
            let rows = rect.with_rows(top..rect.bottom.min(top + LANE_COUNT as i32));
            let is_empty = lefts.simd_ge(rights);
            let (left, right) =
                (is_empty.select(i32x8::splat(simd, i32::MAX), lefts), is_empty.select(i32x8::splat(simd, 0), rights));
            let Some(strip) = rows.intersect(rows.with_columns(left.reduce_min()..right.reduce_max())) else {
                continue;
            };
            let (interior, is_hole) =
                self.find_interior(strip).unwrap_or((strip.with_columns(strip.right..strip.right), true));
            if !is_hole {
                painter.fill_rect(surface, interior);
            }
            let rows = map.map_rows(simd, top);
            for columns in [strip.left..interior.left, interior.right..strip.right] {
                for x in columns.clone().step_by(LANE_COUNT) {
                    let (column, [u, v]) = (strip.with_columns(x..columns.end), map.map_columns(simd, x));
                    // Coverage and blending are separate loops, since together they are too long a dependency chain.
                    for (row, coverage) in coverages.iter_mut().enumerate().take(strip.get_height()) {
                        let (u, v) = ((u + rows[0][row]).abs() - arc_center.x, (v + rows[1][row]).abs() - arc_center.y);
                        let (outside_u, outside_v) = (u.max(0.0), v.max(0.0));
                        let distance = (outside_u * outside_u + outside_v * outside_v).sqrt() + u.max(v).min(0.0);
                        let depth = f32x8::splat(simd, radius + 0.5) - distance;
                        // The part of a pixel between the outer and the inner edge, which is also right for a hairline.
                        let fraction = depth.max(0.0).min(1.0) - (depth - thickness).max(0.0).min(1.0);
                        *coverage = (fraction * 255.0 + 0.5).to_int::<i32x8<S>>().bitcast();
                    }
                    if painter.texture.is_none() && painter.compositor.is_source_over() {
                        surface.update_column(
                            simd,
                            column,
                            #[inline(always)]
                            |y, old| {
                                solid_color.multiply(Channels::broadcast(coverages[y % LANE_COUNT])).blend_over(old)
                            },
                        );
                    } else {
                        surface.update_column(
                            simd,
                            column,
                            #[inline(always)]
                            |y, old| {
                                painter.blend_covered(
                                    painter.get_colors(x, top + y as i32),
                                    coverages[y % LANE_COUNT],
                                    old,
                                )
                            },
                        );
                    }
                }
            }
        }
    }

    /// Returns a part of `strip` that needs no distances, and whether it is uncovered rather than fully covered.
    fn find_interior(&self, strip: PixelRect) -> Option<(PixelRect, bool)> {
        if strip.get_width() < MIN_SEARCHED_WIDTH {
            return None;
        }
        let Parallelogram { map: PixelMap { origin, transform }, half_size } = self.shape;
        let is_hole = self.thickness < half_size.min() + 1.0;
        let inset = 1.0 + if is_hole { self.thickness } else { 0.0 };
        let is_deep_inside = |x: i32, y: i32| {
            let offset = transform.apply_to_vector(vec2(x as f32, y as f32) - origin).abs() - half_size;
            let offset = offset.add_scalar(self.radius);
            offset.sup(&Vec2::zeros()).norm() + offset.max().min(0.0) - self.radius < -inset
        };
        // The deep region is convex, so it contains a rectangle if it contains its corners.
        let is_column_inside = |x: i32| is_deep_inside(x, strip.top) && is_deep_inside(x, strip.bottom);
        let middle = Some((strip.left + strip.right) / 2).filter(|&x| is_column_inside(x))?;
        let search_edge = |mut outside: i32| {
            let mut inside = middle;
            while inside.abs_diff(outside) > 4 {
                let x = (inside + outside) / 2;
                *if is_column_inside(x) { &mut inside } else { &mut outside } = x;
            }
            inside
        };
        let interior = strip.with_columns(search_edge(strip.left)..search_edge(strip.right));
        Some((strip.intersect(interior)?, is_hole))
    }
}
