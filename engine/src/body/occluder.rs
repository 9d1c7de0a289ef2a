use super::{
    Terrain,
    edge::{Bounds, Kind},
};
use common::{Rect, Segment};
use display::Occluder;

/// How far outside an edge its neighbour is probed, in pixels.
const PROBE_DISTANCE: f32 = 0.25;

/// Solid cells, slopes, solid platforms and lines of ground cast shadows. One-way floors do not.
impl Occluder for Terrain {
    fn visit_edges(&self, area: Rect, visit: &mut dyn FnMut(Segment)) {
        self.visit_edges(&Bounds::from(area), None, |edge| {
            let (outward, middle) = (edge.get_outward_vector(), (edge.segment.from + edge.segment.to) / 2.0);
            // Only the surface that faces the light matters, so an edge between two solid cells is skipped.
            let is_exposed = || {
                !self.overlaps(Rect::centered(middle + outward.normalize() * PROBE_DISTANCE, [PROBE_DISTANCE / 2.0; 2]))
            };
            let casts_shadow = match edge.kind {
                Kind::Solid => outward.dot(&(area.center() - middle)) > 0.0 && is_exposed(),
                Kind::Ground => true,
                Kind::OneWay => false,
            };
            if casts_shadow {
                visit(edge.segment);
            }
        });
    }
}
