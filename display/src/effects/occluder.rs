use common::{Polyline, Rect, Segment, Vec2};

/// Something that casts shadows: a [`Rect`], a polygon as an array or `Vec` of points, a [`Polyline`] such as a flattened
/// curve, or `engine`'s `Terrain`.
pub trait Occluder {
    /// Calls `visit` with at least those edges that overlap `area`, and block a light at its centre.
    fn visit_edges(&self, area: Rect, visit: &mut dyn FnMut(Segment));
}

fn visit_polygon(points: &[Vec2], area: Rect, visit: &mut dyn FnMut(Segment)) {
    if !Rect::around(points.iter().copied()).overlaps(area) {
        return;
    }
    let edges = points.iter().zip(points.iter().cycle().skip(1)).map(|(&from, &to)| Segment { from, to });
    let orientation: f32 = edges.clone().map(|edge| (edge.from - points[0]).perp(&(edge.to - points[0]))).sum();
    // The edges that face the light are enough, and a light inside the polygon then shines out of it.
    edges.filter(|edge| (edge.to - edge.from).perp(&(area.center() - edge.from)) * orientation <= 0.0).for_each(visit);
}

impl Occluder for Rect {
    fn visit_edges(&self, area: Rect, visit: &mut dyn FnMut(Segment)) {
        visit_polygon(&self.corners(), area, visit);
    }
}

impl Occluder for Vec<Vec2> {
    fn visit_edges(&self, area: Rect, visit: &mut dyn FnMut(Segment)) {
        visit_polygon(self, area, visit);
    }
}

impl<const COUNT: usize> Occluder for [Vec2; COUNT] {
    fn visit_edges(&self, area: Rect, visit: &mut dyn FnMut(Segment)) {
        visit_polygon(self, area, visit);
    }
}

/// An open line blocks light from both sides.
impl Occluder for Polyline {
    fn visit_edges(&self, _: Rect, visit: &mut dyn FnMut(Segment)) {
        self.points().array_windows().for_each(|&[from, to]| visit(Segment { from, to }));
    }
}
