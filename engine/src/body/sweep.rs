use super::edge::{Bounds, Edge, Kind, OVERLAP_TOLERANCE, SKIN};
use super::terrain::Nearby;
use super::{Contact, Side, Surface, Terrain};
use common::glm::DVec2;

/// The first edge in a box's way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    pub distance: f64,
    /// The edge's normal, or, where the box's side meets a tip, straight back at that side.
    pub normal: DVec2,
    pub edge: Edge,
}

impl Hit {
    /// Rise over run.
    pub fn slope(&self) -> f64 {
        (self.normal.x / self.normal.y).abs()
    }

    pub fn create_contact(&self) -> Contact {
        Contact { normal: self.normal.cast(), surface: self.edge.surface }
    }
}

/// Queries the terrain with one body's settings.
#[derive(Clone, Copy)]
pub(super) struct Sweeper<'a> {
    pub terrain: &'a Terrain,
    pub nearby: Option<Nearby<'a>>,
    /// The steepest ground, as rise over run.
    pub max_slope: f64,
    /// The platform that is moving the body, which is therefore not in its way.
    pub ignored: Option<Surface>,
    pub through_one_way: bool,
}

impl Sweeper<'_> {
    pub fn is_ground(&self, normal: DVec2) -> bool {
        normal.x.abs() <= -normal.y * self.max_slope
    }

    fn is_obstacle(&self, edge: &Edge) -> bool {
        Some(edge.surface) != self.ignored && !(self.through_one_way && edge.kind == Kind::OneWay)
    }

    /// Returns the first edge that the box would hit within `distance`.
    pub fn find_first_hit(&self, body: &Bounds, side: Side, distance: f64) -> Option<Hit> {
        let (axis, across) = (side.axis(), 1 - side.axis());
        // Of edges that are met together, the one that is met most squarely counts, and then the most central.
        let rank = |hit: &Hit| {
            let (span, middle) = (hit.edge.bounds(), body.get_center(across));
            (hit.normal[axis].abs(), (middle - span.min[across]).min(span.max[across] - middle))
        };
        let mut first: Option<Hit> = None;
        self.terrain.visit_edges(&body.get_strip(side, 0.0, distance).grown(SKIN), self.nearby.as_ref(), |edge| {
            let Some(approach) = edge.compute_approach(body, side) else { return };
            if approach.near > distance + OVERLAP_TOLERANCE || approach.far < -SKIN || !self.is_obstacle(&edge) {
                return;
            }
            let mut normal = edge.normal();
            if approach.near * normal[axis].abs() < -SKIN {
                return;
            }
            if approach.is_at_endpoint {
                // Only a body that is behind the ground, or passing its open end, can meet it so.
                if axis == 0 && edge.kind == Kind::Ground && self.is_ground(normal) {
                    return;
                }
                (normal[axis], normal[across]) = (-side.sign(), 0.0);
            }
            let hit = Hit { distance: approach.near.max(0.0), normal, edge };
            first = Some(match first {
                Some(old) if (old.distance - hit.distance).abs() <= OVERLAP_TOLERANCE => {
                    Hit { distance: old.distance.min(hit.distance), ..if rank(&hit) > rank(&old) { hit } else { old } }
                }
                Some(old) if old.distance < hit.distance => old,
                _ => hit,
            });
        });
        first
    }

    /// What [`find_first_hit`](Self::find_first_hit) touches, where a slope that can be walked up is no wall.
    pub fn probe(&self, body: &Bounds, side: Side, distance: f64) -> Option<Contact> {
        let hit = self.find_first_hit(body, side, distance)?;
        (side.axis() == 1 || !self.is_ground(hit.normal)).then(|| hit.create_contact())
    }

    /// Moves the box by `distance`, or up to the first edge in its way. Returns how far it went, and that edge.
    pub fn advance(&self, body: &mut Bounds, side: Side, distance: f64) -> (f64, Option<Hit>) {
        let hit = self.find_first_hit(body, side, distance);
        let moved = hit.map_or(distance, |hit| hit.distance.min(distance));
        body.shift(side, moved);
        (moved, hit)
    }

    /// Returns how far the box must rise to stand on the ground or one-way floor within `reach` of its bottom.
    pub fn compute_penetration(&self, body: &Bounds, reach: f64) -> f64 {
        let mut depth = 0.0;
        self.terrain.visit_edges(&body.get_strip(Side::Down, -reach, 0.0).grown(SKIN), self.nearby.as_ref(), |edge| {
            if edge.kind != Kind::Solid
                && self.is_obstacle(&edge)
                && let Some(approach) = edge.compute_approach(body, Side::Down)
                && approach.far >= -reach
                && approach.near * -edge.normal().y < -SKIN / 2.0
                && -approach.near <= body.size(1)
            {
                depth = (-approach.near).max(depth);
            }
        });
        depth
    }
}
