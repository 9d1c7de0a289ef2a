//! Points, counting-sorted by the hash of their grid cell.
//!
//! The cells of one row hash to consecutive buckets, so a query scans one slice for each row.

use common::{Vec2, create_unit_vector, vec2};

/// Odd, and large enough to scatter adjacent rows over the table.
const ROW_MULTIPLIER: u32 = 0x9e37_79b1;

/// Finds the points near a position, among many that all move: enemies that a bullet hits, or the neighbours in a crowd.
///
/// [`rebuild`](Self::rebuild) it in each tick. It reuses its memory, and the world needs no bounds. It holds copies of
/// the points, so a query's closure may modify their owners. The same points give the same order of results.
#[derive(Clone, Debug)]
pub struct SpatialHash {
    inverse_cell_size: f32,
    points: Vec<Vec2>,
    /// The finite points, ordered by bucket.
    entries: Vec<Entry>,
    /// The index in `entries` at which each bucket starts, and then their length. The bucket count is a power of two.
    bucket_starts: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    x: f32,
    y: f32,
    row: i32,
    index: u32,
}

impl SpatialHash {
    /// Creates an empty index. `cell_size` affects only speed, which is best near twice the usual query radius. A value
    /// that is not positive counts as 1.
    pub fn new(cell_size: f32) -> Self {
        let inverse_cell_size = if cell_size > 0.0 { cell_size.recip() } else { 1.0 };
        Self { inverse_cell_size, points: Vec::new(), entries: Vec::new(), bucket_starts: vec![0; 2] }
    }

    /// Replaces all points. Each is identified by its index in `points`. One that is not finite is never found.
    pub fn rebuild(&mut self, points: impl IntoIterator<Item = Vec2>) {
        self.points.clear();
        self.points.extend(points);
        self.sort_points();
    }

    fn sort_points(&mut self) {
        self.bucket_starts.clear();
        self.bucket_starts.resize((2 * self.points.len()).next_power_of_two() + 1, 0);
        for index in 0..self.points.len() {
            if let Some((bucket, _)) = self.create_entry(index) {
                self.bucket_starts[bucket] += 1;
            }
        }
        let mut entry_count = 0;
        for end in &mut self.bucket_starts {
            entry_count += *end;
            *end = entry_count;
        }
        self.entries.resize(entry_count as usize, Entry::default());
        // Filling each bucket from its end leaves its start in `bucket_starts`.
        for index in (0..self.points.len()).rev() {
            if let Some((bucket, entry)) = self.create_entry(index) {
                self.bucket_starts[bucket] -= 1;
                self.entries[self.bucket_starts[bucket] as usize] = entry;
            }
        }
    }

    #[inline]
    fn create_entry(&self, index: usize) -> Option<(usize, Entry)> {
        let (x, y) = (self.points[index].x, self.points[index].y);
        let row = self.find_cell(y);
        let entry = Entry { x, y, row, index: index as u32 };
        (x.is_finite() && y.is_finite()).then_some((self.find_bucket(self.find_cell(x), row), entry))
    }

    /// Truncation doubles the size of cell 0, which is harmless and faster than `floor`.
    #[inline]
    fn find_cell(&self, coordinate: f32) -> i32 {
        (coordinate * self.inverse_cell_size) as i32
    }

    #[inline]
    fn find_bucket(&self, column: i32, row: i32) -> usize {
        (row as u32).wrapping_mul(ROW_MULTIPLIER).wrapping_add(column as u32) as usize & (self.bucket_starts.len() - 2)
    }

    /// Calls `visit` with the index and position of each point that is less than `radius` from `center`.
    #[inline]
    pub fn visit_within(&self, center: Vec2, radius: f32, mut visit: impl FnMut(usize, Vec2)) {
        if radius.is_nan() || radius <= 0.0 {
            return;
        }
        let (x, y, bucket_count) = (center.x, center.y, self.bucket_starts.len() - 1);
        let (left, right) = (self.find_cell(x - radius), self.find_cell(x + radius));
        let (top, bottom) = (self.find_cell(y - radius), self.find_cell(y + radius));
        let mut scan_buckets = |start: usize, end: usize, row: Option<i32>| {
            for entry in &self.entries[self.bucket_starts[start] as usize..self.bucket_starts[end] as usize] {
                let (dx, dy) = (entry.x - x, entry.y - y);
                if dx * dx + dy * dy < radius * radius && row.is_none_or(|row| row == entry.row) {
                    visit(entry.index as usize, vec2(entry.x, entry.y));
                }
            }
        };
        let (column_count, row_count) = (u64::from(right.abs_diff(left)) + 1, u64::from(bottom.abs_diff(top)) + 1);
        if column_count.saturating_mul(row_count) >= bucket_count as u64 {
            return scan_buckets(0, bucket_count, None);
        }
        for row in (0..row_count as i32).map(|offset| top.wrapping_add(offset)) {
            let start = self.find_bucket(left, row);
            let end = start + column_count as usize;
            scan_buckets(start, end.min(bucket_count), Some(row));
            if end > bucket_count {
                scan_buckets(0, end - bucket_count, Some(row));
            }
        }
    }

    /// Returns the index and position of the point nearest to `center`, if one is less than `radius` from it.
    pub fn find_nearest(&self, center: Vec2, radius: f32) -> Option<(usize, Vec2)> {
        let (mut nearest, mut min_squared_distance) = (None, f32::INFINITY);
        self.visit_within(center, radius, |index, point| {
            let squared_distance = (point - center).norm_squared();
            if squared_distance < min_squared_distance {
                (nearest, min_squared_distance) = (Some((index, point)), squared_distance);
            }
        });
        nearest
    }

    /// Returns the displacement that pushes point `index` away from those less than `spacing` from it: the sum of half
    /// of each overlap. Coincident points are pushed in opposite directions. Add a multiple of it to a velocity.
    ///
    /// # Panics
    /// If `index` is not less than the number of points.
    pub fn compute_separation(&self, index: usize, spacing: f32) -> Vec2 {
        let (center, mut x, mut y) = (self.points[index], 0.0, 0.0);
        self.visit_within(center, spacing, |other_index, other| {
            let (dx, dy) = (center.x - other.x, center.y - other.y);
            let distance = (dx * dx + dy * dy).sqrt();
            if distance > 0.0 {
                let scale = (spacing - distance) / (2.0 * distance);
                (x, y) = (x + dx * scale, y + dy * scale);
            } else if other_index != index {
                let length = if index < other_index { spacing / 2.0 } else { -spacing / 2.0 };
                let direction = create_unit_vector((index + other_index) as f32);
                (x, y) = (x + direction.x * length, y + direction.y * length);
            }
        });
        vec2(x, y)
    }
}
