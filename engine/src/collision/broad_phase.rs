//! Sweep and prune in horizontal bands.
//!
//! One sweep along x compares each rectangle with all that are above and below it, however far. Bands about as tall
//! as two rectangles keep those apart, so the work stays in step with the number of rectangles. Bands share a fixed
//! number of buckets, so the world needs no bounds.

use super::Collider;
use common::{Rect, Vec2};

/// Finds the rectangles that overlap among many, in time that grows with their number and not with its square.
///
/// Keep it between ticks: it reuses its memory. It remembers nothing else, so everything may move.
///
/// ```
/// use engine::{BroadPhase, Rect};
///
/// let boxes = [0.0, 50.0, 55.0].map(|x| Rect::new(x, 0.0, 10.0, 10.0));
/// assert_eq!(BroadPhase::new().pairs(boxes), [(1, 2)]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct BroadPhase {
    entries: Vec<Entry>,
    /// The entries of each bucket, one bucket after another.
    sorted: Vec<Entry>,
    /// Where each bucket ends in `sorted`.
    ends: Vec<usize>,
    pairs: Vec<(usize, usize)>,
    shapes: Vec<CachedShape>,
}

/// A compact copy of a simple shape. Reading it avoids a cache miss on the shape's owner.
#[derive(Clone, Copy, Debug)]
enum CachedShape {
    Rect(Rect),
    Circle(Vec2, f32),
    Other,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    left: f32,
    right: f32,
    top: f32,
    bottom: f32,
    index: u32,
}

#[derive(Clone, Copy)]
struct Bands {
    per_unit: f64,
    /// A power of two.
    buckets: usize,
}

impl Bands {
    fn new(entries: &[Entry]) -> Self {
        let buckets = (entries.len() / 16).next_power_of_two();
        Self { per_unit: 0.5 / compute_typical_height(entries, buckets).max(f64::MIN_POSITIVE), buckets }
    }

    /// Cutting toward zero makes one band twice as tall, which does no harm and is quicker than rounding down.
    fn get_band(self, y: f32) -> i64 {
        ((f64::from(y) * self.per_unit) as i32).into()
    }

    fn get_bucket(self, band: i64) -> usize {
        band as usize & (self.buckets - 1)
    }

    /// Each bucket that an entry belongs in, once.
    fn list_buckets(self, entry: &Entry) -> impl Iterator<Item = usize> {
        let first = self.get_band(entry.top);
        (first..(self.get_band(entry.bottom) + 1).min(first + self.buckets as i64))
            .map(move |band| self.get_bucket(band))
    }
}

/// Returns the mean height without the outliers, which would otherwise put all the other entries in one band.
///
/// An outlier is taller than all buckets together at the resulting band height, so it is stored in every one of them.
fn compute_typical_height(entries: &[Entry], bucket_count: usize) -> f64 {
    // The count and the sum of the heights with each binary exponent. The last is infinity.
    let mut histogram = [(0_usize, 0.0_f64); 256];
    for height in entries.iter().map(|entry| entry.bottom - entry.top) {
        let bin = &mut histogram[(height.to_bits() >> 23) as usize & 255];
        *bin = (bin.0 + 1, bin.1 + f64::from(height));
    }
    let (mut count, mut sum) = (0, 0.0);
    for &(bin_count, bin_sum) in histogram[..255].iter().filter(|bin| bin.0 > 0) {
        // The bins from here on are outliers if they are few, and so tall that each bucket would get a copy.
        let is_far_taller = bin_sum / bin_count as f64 > sum / count as f64 * bucket_count as f64;
        if is_far_taller && entries.len() - count <= count.isqrt() {
            break;
        }
        (count, sum) = (count + bin_count, sum + bin_sum);
    }
    sum / count.max(1) as f64
}

impl BroadPhase {
    /// Creates one that has allocated nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns each pair of rectangles that share some area, once, as their positions in `bounds` with the lower first. The
    /// same rectangles give the same order.
    pub fn pairs(&mut self, bounds: impl IntoIterator<Item = Rect>) -> &[(usize, usize)] {
        let entry = |(rect, index): (Rect, u32)| Entry {
            left: rect.x,
            right: rect.right(),
            top: rect.y,
            bottom: rect.bottom(),
            index,
        };
        self.entries.clear();
        self.entries.extend(bounds.into_iter().zip(0..).map(entry).filter(|e| e.left < e.right && e.top < e.bottom));
        let bands = Bands::new(&self.entries);
        self.fill_buckets(bands);
        self.sweep(bands);
        &self.pairs
    }

    /// Returns each pair of `items` whose shapes share some area, as [`pairs`](Self::pairs) gives them. For sprites, call it as
    /// `broad.overlapping(&sprites, Sprite::collider)`.
    pub fn overlapping<'a, T>(&mut self, items: &'a [T], shape: impl Fn(&'a T) -> Collider<'a>) -> &[(usize, usize)] {
        let mut shapes = std::mem::take(&mut self.shapes);
        shapes.clear();
        self.pairs(items.iter().map(&shape).map(|shape| {
            let bounds = shape.bounds();
            shapes.push(if shape.fills_bounds() {
                CachedShape::Rect(bounds)
            } else {
                shape.get_circle().map_or(CachedShape::Other, |(center, radius)| CachedShape::Circle(center, radius))
            });
            bounds
        }));
        let shape = |index: usize| match shapes[index] {
            CachedShape::Rect(rect) => rect.into(),
            CachedShape::Circle(center, radius) => Collider::circle(center, radius),
            CachedShape::Other => shape(&items[index]),
        };
        self.pairs.retain(|&(a, b)| shape(a).overlaps(shape(b)));
        self.shapes = shapes;
        &self.pairs
    }

    fn fill_buckets(&mut self, bands: Bands) {
        self.ends.clear();
        self.ends.resize(bands.buckets, 0);
        self.entries.iter().flat_map(|entry| bands.list_buckets(entry)).for_each(|bucket| self.ends[bucket] += 1);
        let mut total = 0;
        for end in &mut self.ends {
            total += std::mem::replace(end, total);
        }
        self.sorted.resize(total, Entry::default());
        for entry in &self.entries {
            for bucket in bands.list_buckets(entry) {
                self.sorted[self.ends[bucket]] = *entry;
                self.ends[bucket] += 1;
            }
        }
    }

    fn sweep(&mut self, bands: Bands) {
        self.pairs.clear();
        let mut start = 0;
        for (bucket, &end) in self.ends.iter().enumerate() {
            let entries = &mut self.sorted[std::mem::replace(&mut start, end)..end];
            entries.sort_unstable_by(|a, b| a.left.total_cmp(&b.left));
            for (position, a) in entries.iter().enumerate() {
                for b in entries[position + 1..].iter().take_while(|b| b.left < a.right) {
                    // A pair can meet in several buckets. It is reported in the one where its shared area starts.
                    let top = a.top.max(b.top);
                    if top < a.bottom.min(b.bottom) && bands.get_bucket(bands.get_band(top)) == bucket {
                        self.pairs.push((a.index.min(b.index) as usize, a.index.max(b.index) as usize));
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_huge_entries_do_not_change_the_band_height() {
        let create_entry = |height| Entry { bottom: height, ..Entry::default() };
        let mut entries = [6.0, 14.0].repeat(500).into_iter().map(create_entry).collect::<Vec<_>>();
        entries.extend([1e9, f32::MAX, f32::MAX, f32::INFINITY].map(create_entry));
        assert_eq!(Bands::new(&entries).per_unit, 1.0 / 20.0);
    }
}
