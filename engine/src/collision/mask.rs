use super::ray::clip;
use common::{Rect, Segment, Vec2, vec2};
use display::Texture;

/// A pixel counts from this alpha up.
const OPAQUE: u8 = 128;
/// The longest run of pixels in one piece. The bounds of a long one, turned, would hold much that is far from it.
const MAX_RUN: i32 = 16;
/// How many pixels a repeated picture reaches each way.
const MAX_REACH: f32 = 1_048_576.0;
/// How many pixels of a repeated picture one search spans each way, which keeps that through an absurd one short.
const MAX_SPAN: u32 = 2048;
/// How long a stretch of a ray is searched at once, in pixels.
const STRETCH: f64 = 8.0;

/// The opaque pixels of a picture, on a grid of unit squares.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mask<'a> {
    pub texture: &'a Texture,
    /// The texture holds the picture turned a quarter clockwise.
    pub rotated: bool,
    /// Where the texture's pixels start in the picture.
    pub trim: Vec2,
    /// The size of the picture, after which it repeats.
    pub period: Vec2,
    /// The part of the grid that counts.
    pub area: Rect,
}

impl Mask<'_> {
    /// The bounds of one short stretch of `ray` after another, each with the position on the ray where it ends.
    pub(super) fn stretches(&self, ray: Segment) -> impl Iterator<Item = (Rect, f64)> {
        let area = self.area.intersection(Rect::centered([0.0; 2], [2.0 * MAX_REACH; 2]));
        let (from, along) = (ray.from.cast::<f64>(), ray.to.cast::<f64>() - ray.from.cast());
        let inside = area.filter(|_| along.sum().is_finite()).and_then(|area| clip(ray, area, 1.0));
        inside.into_iter().flat_map(move |(enter, leave)| {
            let count = (along.amax() * (leave - enter) / STRETCH).min(MAX_REACH.into()) as u32 + 1;
            (0..count).map(move |n| {
                let ends = [n, n + 1].map(|n| enter + (leave - enter) * f64::from(n) / f64::from(count));
                (Rect::around(ends.map(|t| (from + along * t).cast())), ends[1])
            })
        })
    }

    /// Whether `test` holds for a row of opaque pixels in `near`.
    pub(super) fn any_run(&self, near: Rect, mut test: impl FnMut(Rect) -> bool) -> bool {
        let (across, down) = (self.texture.width(), self.texture.height());
        let cells = |axis: usize| {
            let first = near.min()[axis].max(self.area.min()[axis]).max(-MAX_REACH);
            let last = near.max()[axis].min(self.area.max()[axis]).min(MAX_REACH);
            let last = last.min(first + MAX_SPAN.max(across).max(down) as f32 + self.trim[axis].abs());
            first.floor() as i32..(last.floor() as i32).saturating_add(1)
        };
        let (width, height) = if self.rotated { (down, across) } else { (across, down) };
        let pixel = |axis: usize, cell: i32| {
            cell.rem_euclid((self.period[axis] as i32).max(1)).wrapping_sub(self.trim[axis] as i32) as u32
        };
        for row in cells(1).filter(|&row| pixel(1, row) < height) {
            let y = pixel(1, row);
            let opaque = |column| match pixel(0, column) {
                x if x >= width => false,
                x if self.rotated => self.texture.alpha_at(height - 1 - y, x) >= OPAQUE,
                x => self.texture.alpha_at(x, y) >= OPAQUE,
            };
            let mut columns = cells(0);
            while let Some(start) = columns.find(|&column| opaque(column)) {
                let end = (start + MAX_RUN).min(columns.end);
                columns.start = (start + 1..end).find(|&column| !opaque(column)).unwrap_or(end);
                let run = Rect::at(vec2(start as f32, row as f32), [(columns.start - start) as f32, 1.0]);
                if run.intersection(self.area).is_some_and(&mut test) {
                    return true;
                }
            }
        }
        false
    }
}
