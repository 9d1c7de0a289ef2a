use common::{Bezier, Polyline, Vec2};

/// The largest distance between a curved road and its polyline.
const FLATTENING_TOLERANCE: f32 = 0.1;
/// It bounds the polyline of a map with huge coordinates.
const MAX_SEGMENTS_PER_CURVE: usize = 64;

/// Returns a smooth line through `points`, of which no two neighbours are equal.
pub(super) fn flatten_spline(points: &[Vec2]) -> Polyline {
    let get_direction = |from: usize, to: usize| (points[to] - points[from]).try_normalize(0.0).unwrap_or_default();
    let compute_tangent = |index: usize| {
        let sum =
            get_direction(index.saturating_sub(1), index) + get_direction(index, (index + 1).min(points.len() - 1));
        sum.try_normalize(1e-6).unwrap_or_default()
    };
    let mut line = points[..1].to_vec();
    for (index, &[from, to]) in points.array_windows().enumerate() {
        // Handles that are proportional to their own chord cannot form a loop.
        let handle_length = 0.36 * (to - from).norm();
        let handles = [from + compute_tangent(index) * handle_length, to - compute_tangent(index + 1) * handle_length];
        let curve = Bezier::cubic(from, handles[0], handles[1], to);
        let segment_count = curve.flatten_within(FLATTENING_TOLERANCE).segments().len().min(MAX_SEGMENTS_PER_CURVE);
        line.extend(&curve.flatten_into(segment_count).points()[1..]);
    }
    line.dedup();
    Polyline::new(line)
}

#[cfg(test)]
mod tests {
    use super::*;
    use common::vec2;

    #[test]
    fn it_passes_through_every_point_without_a_corner() {
        let points = [vec2(0.0, 0.0), vec2(100.0, 0.0), vec2(100.0, 80.0), vec2(220.0, 120.0)];
        let line = flatten_spline(&points);
        assert!(points.iter().all(|point| line.points().contains(point)));
        let directions: Vec<_> = line.segments().map(|segment| (segment.to - segment.from).normalize()).collect();
        assert!(directions.array_windows().all(|[a, b]| a.dot(b) > 0.97));
    }
}
