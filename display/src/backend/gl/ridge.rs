//! Tessellates the area under a crest into vertical columns, each a thin cap on a rectangle, so that only visible
//! columns are drawn and no long sliver crosses the screen.

use super::tessellation::{Tessellation, compute_miter, compute_normal, compute_sliding_offset};
use crate::geometry::{DetailLevel, Outline};
use common::{Vec2, vec2};

/// In pixels.
const MIN_COLUMN_WIDTH: f32 = 128.0;

pub(super) fn tessellate_ridge(outline: &Outline) -> Tessellation {
    let (crest, corners) = outline.points.split_at(outline.points.len() - 3);
    let base = corners[0].y;
    if crest.is_sorted_by(|a, b| a.x < b.x) && crest.iter().all(|point| point.y <= base) {
        return tessellate_columns(crest, base, outline.level);
    }
    let ends = [crest[0], crest[crest.len() - 1]];
    let is_below = |end: Vec2, point: Vec2| point.x == end.x && point.y >= end.y;
    Tessellation::from_area(outline, |from, to| {
        !(from.y == base && to.y == base || ends.iter().any(|&end| is_below(end, from) && is_below(end, to)))
    })
}

fn tessellate_columns(crest: &[Vec2], base: f32, level: DetailLevel) -> Tessellation {
    let (last, pixel_size) = (crest.len() - 1, level.get_pixel_size());
    let get_normal = |index: usize| compute_normal(crest[index.min(last - 1)], crest[index.min(last - 1) + 1]);
    let mut output = Tessellation { points: crest.to_vec(), ..Tessellation::default() };
    if level.is_antialiased {
        for (index, point) in output.points.iter_mut().enumerate() {
            // Points move only vertically, which keeps adjacent columns joined.
            let miter = compute_miter(get_normal(index.saturating_sub(1)), get_normal(index));
            let offset = compute_sliding_offset(miter / miter.norm_squared(), vec2(1.0, 0.0)) * pixel_size / 2.0;
            let inner = vec2(point.x, base.min(point.y - offset.y));
            output.fringe_points.push([inner, *point + offset]);
            *point = inner;
        }
        output.fringes.extend((0..last as u32).map(|index| [index, index + 1]));
    }

    let (mut first, mut chain) = (0, Vec::new());
    while first < last {
        let is_wide_enough = |&index: &usize| crest[index].x - crest[first].x >= MIN_COLUMN_WIDTH * pixel_size;
        let end = (first + 1..last).find(is_wide_enough).unwrap_or(last);
        let cap_bottom = output.points[first..=end].iter().fold(f32::MIN, |y, point| y.max(point.y));
        let cap_bottom = base.min(cap_bottom + pixel_size);
        let (corner, left, right) = (output.points.len() as u32, crest[first].x, crest[end].x);
        output.points.extend([[left, cap_bottom], [right, cap_bottom], [left, base], [right, base]].map(Vec2::from));
        output.triangles.extend([[corner, corner + 1, corner + 2], [corner + 2, corner + 1, corner + 3]]);

        // The cap is monotone in x, so each convex vertex can be clipped as soon as its successor is known.
        chain.clear();
        for next in [corner].into_iter().chain(first as u32..=end as u32).chain([corner + 1]) {
            while let [.., previous, current] = chain[..] {
                let [a, b, c] = [previous, current, next].map(|index: u32| output.points[index as usize]);
                if (b - a).perp(&(c - b)) <= 0.0 {
                    break;
                }
                output.triangles.push([previous, current, next]);
                chain.pop();
            }
            chain.push(next);
        }
        first = end;
    }
    output
}
