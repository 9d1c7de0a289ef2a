use super::edge::{Bounds, Edge, Kind, OVERLAP_TOLERANCE, SKIN};
use super::{Surface, Terrain};
use crate::collision::{RayHit, clip};
use common::glm::DVec2;
use common::{Rect, Segment};

/// How near a ray must pass to a group's bounds, in pixels. It covers the rounding of those bounds to `f32`.
const CULLING_MARGIN: f64 = 1.0;

impl Terrain {
    /// Where `ray` first meets the terrain, and what it meets. Ground and one-way floors stop it only from the side
    /// that stops a body. A ray that starts inside something solid hits at once.
    pub fn cast(&self, ray: Segment) -> Option<(RayHit, Surface)> {
        if !ray.length().is_finite() {
            return None;
        }
        let reach = Bounds::from(Rect::around([ray.from, ray.to])).grown(SKIN);
        // Most short rays, such as a bullet's step, are near nothing.
        if reach.size(0).max(reach.size(1)) <= self.grid.cell_size.x.into() && self.is_clear(&reach) {
            return None;
        }
        if let Some(surface) = self.find_solid_at(ray.from.cast()) {
            return Some((RayHit::at_start(ray), surface));
        }
        let mut first = None;
        self.cast_in_grid(ray, &mut first);
        let is_near = |bounds: &Bounds| reach.overlaps(bounds) && clip(ray, bounds.to_rect(), CULLING_MARGIN).is_some();
        for block in self.platforms.find_near(is_near).iter().filter_map(|platform| platform.get_block(&reach)) {
            block.visit_edges(&mut |edge| self.update_first_hit(ray, edge, &mut first));
        }
        self.ground.visit_edges(is_near, |edge| self.update_first_hit(ray, edge, &mut first));
        first
    }

    /// Goes along the ray a cell at a time, and no farther than the first hit.
    fn cast_in_grid(&self, ray: Segment, first: &mut Option<(RayHit, Surface)>) {
        let Some((enter, leave)) = clip(ray, self.grid.bounds(), SKIN).filter(|_| !self.grid.cells.is_empty()) else {
            return;
        };
        let (from, along) = (ray.from.cast::<f64>(), ray.to.cast::<f64>() - ray.from.cast());
        let cells = (along * (leave - enter)).component_div(&self.grid.cell_size.cast()).amax();
        let pieces = (cells as u32).min(self.grid.count[0].max(self.grid.count[1])) + 1;
        for piece in 0..pieces {
            let [start, end] = [piece, piece + 1].map(|n| enter + (leave - enter) * f64::from(n) / f64::from(pieces));
            let (a, b) = (from + along * start, from + along * end);
            let area = Bounds { min: a.inf(&b).into(), max: a.sup(&b).into() }.grown(SKIN);
            self.grid.visit_blocks(&area, &mut |block| {
                block.visit_edges(&mut |edge| self.update_first_hit(ray, edge, first))
            });
            if first.is_some_and(|(hit, _)| f64::from(hit.t) <= end) {
                break;
            }
        }
    }

    /// Makes `first` the ray's hit on `edge`, if there is one and it comes sooner.
    fn update_first_hit(&self, ray: Segment, edge: Edge, first: &mut Option<(RayHit, Surface)>) {
        if edge.get_outward_vector().dot(&(ray.to - ray.from)) < 0.0
            && let Some(crossing) = ray.crossing(edge.segment)
            && first.is_none_or(|(hit, _)| crossing.t < hit.t)
        {
            // A ray that skims a floor touches the ends of the edges between its cells, which are buried.
            let inward = (edge.segment.at(0.5) - crossing.point).cast::<f64>().cap_magnitude(SKIN);
            let outside = crossing.point.cast() + inward + edge.normal() * SKIN;
            let at_end = crossing.other_t == 0.0 || crossing.other_t == 1.0;
            if !(edge.kind == Kind::Solid && at_end && self.find_solid_at(outside).is_some()) {
                *first = Some((RayHit::new(ray, crossing.t, edge.get_outward_vector()), edge.surface));
            }
        }
    }

    /// A point on a surface is outside, and one on the join of two solid cells is inside.
    fn find_solid_at(&self, point: DVec2) -> Option<Surface> {
        let solid = |at: DVec2| self.find_solid(&Bounds { min: at.into(), max: at.into() }, None);
        let nudge = DVec2::new(OVERLAP_TOLERANCE / 10.0, OVERLAP_TOLERANCE);
        solid(point - nudge).and_then(|_| solid(point + nudge))
    }
}
