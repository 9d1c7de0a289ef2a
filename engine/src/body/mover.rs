//! The ways in which a box moves, each made of sweeps.

use super::edge::{Bounds, Kind, OVERLAP_TOLERANCE, SKIN};
use super::platform::Platform;
use super::sweep::{Hit, Sweeper};
use super::{Side, Surface};
use common::glm::DVec2;

/// The most edges that one short move follows.
pub(super) const MAX_EDGES: usize = 64;
/// The most parts that a move is cut into. Longer parts follow a diagonal less closely, and still pass through nothing.
const MAX_PARTS: f64 = 256.0;
/// How many distances are tried for a way out of something solid.
const ESCAPE_TRIES: u32 = 8;

pub(super) struct Mover<'a> {
    pub sweeper: Sweeper<'a>,
    pub bounds: Bounds,
    pub step_height: f64,
    pub corner_correction: f64,
    pub is_top_down: bool,
}

impl Mover<'_> {
    /// Returns how many substeps keep each part of `distance` short relative to the box.
    pub fn count_substeps(&self, distance: f64) -> u32 {
        (3.0 * distance / self.bounds.size(0).min(self.bounds.size(1))).ceil().clamp(1.0, MAX_PARTS) as u32
    }

    pub fn advance(&mut self, side: Side, distance: f64) -> (f64, Option<Hit>) {
        self.sweeper.advance(&mut self.bounds, side, distance)
    }

    /// Moves sideways, up slopes and over ledges of up to `ledge`. Returns the wall that stopped it.
    pub fn move_horizontally(&mut self, amount: f64, ledge: f64) -> Option<Hit> {
        let (side, mut left) = (Side::leading(0, amount), amount.abs());
        for _ in 0..MAX_EDGES {
            let (moved, hit) = self.advance(side, left);
            let hit = hit?;
            left -= moved;
            let (run, rise) = if self.sweeper.is_ground(hit.normal) {
                // No farther than this edge goes, since the next may be a wall.
                let to_end = (hit.edge.bounds().get_face(side) - self.bounds.get_face(side)) * side.sign();
                let run = left.min(to_end.max(2.0 * OVERLAP_TOLERANCE));
                (run, run * hit.slope())
            } else {
                (left, ledge)
            };
            if left < 2.0 * OVERLAP_TOLERANCE {
                break;
            }
            match self.step_over(side, run, rise) {
                Ok(moved) => left -= moved,
                Err(wall) => return Some(wall.filter(|_| self.sweeper.is_ground(hit.normal)).unwrap_or(hit)),
            }
            if left <= 0.0 {
                break;
            }
        }
        None
    }

    /// Goes up, across and down again, and returns how far across. If that gets it nowhere or onto something too
    /// steep, it stays, and returns what was in the way.
    fn step_over(&mut self, side: Side, run: f64, rise: f64) -> Result<f64, Option<Hit>> {
        let start = self.bounds;
        let (moved, wall, floor) = self.move_by_detour(side, run, Side::Up, rise);
        let steep = floor.filter(|floor| !self.sweeper.is_ground(floor.normal));
        if moved > OVERLAP_TOLERANCE && steep.is_none() {
            return Ok(moved);
        }
        self.bounds = start;
        Err(steep.or(wall))
    }

    /// Moves by `offset` toward `direction`, by `distance` toward `side`, and back against `direction`. Returns the
    /// distance gained toward `side`, and the edges that stopped the last two moves.
    pub fn move_by_detour(
        &mut self,
        side: Side,
        distance: f64,
        direction: Side,
        offset: f64,
    ) -> (f64, Option<Hit>, Option<Hit>) {
        let (offset, _) = self.advance(direction, offset);
        let (moved, wall) = self.advance(side, distance);
        (moved, wall, self.advance(direction.opposite(), offset).1)
    }

    /// Moves up or down, sliding along what is too steep to stop it. Returns the ceiling or floor that did.
    pub fn move_vertically(&mut self, amount: f64, drift: f64) -> Option<Hit> {
        let (side, mut left) = (Side::leading(1, amount), amount.abs());
        for _ in 0..MAX_EDGES {
            let (moved, hit) = self.advance(side, left);
            let hit = hit?;
            left -= moved;
            if hit.slope() <= self.sweeper.max_slope {
                if side == Side::Up && self.correct_corner(&hit, drift) {
                    continue;
                }
                return Some(hit);
            }
            if left < OVERLAP_TOLERANCE {
                break;
            }
            let to_end = (hit.edge.bounds().get_face(side) - self.bounds.get_face(side)) * side.sign();
            let aside = (left.min(to_end) / hit.slope()).max(OVERLAP_TOLERANCE);
            let away = Side::leading(0, hit.normal.x);
            match self.sweeper.find_first_hit(&self.bounds, away, aside).map(|other_side| other_side.distance) {
                None => self.bounds.shift(away, aside),
                // Down the middle of a cleft, until it is wedged and held as by a floor.
                Some(room) if room > 2.0 * OVERLAP_TOLERANCE => self.bounds.shift(away, aside.min(room / 2.0)),
                Some(_) => return Some(Hit { normal: DVec2::new(0.0, -side.sign()), ..hit }),
            }
        }
        None
    }

    /// Shifts sideways around the corner of `ceiling`, but not against the sign of `drift`.
    fn correct_corner(&mut self, ceiling: &Hit, drift: f64) -> bool {
        for side in [Side::Left, Side::Right].into_iter().filter(|side| side.sign() * drift >= 0.0) {
            let needed = (ceiling.edge.bounds().get_face(side) - self.bounds.get_face(side.opposite())) * side.sign();
            let mut aside = self.bounds;
            if needed <= self.corner_correction
                && self.sweeper.advance(&mut aside, side, needed).0 > needed - OVERLAP_TOLERANCE
                && self.sweeper.find_first_hit(&aside, Side::Up, SKIN).is_none()
            {
                self.bounds = aside;
                return true;
            }
        }
        false
    }

    /// Follows the ground down after a sideways move of `run`, if it has not dropped away faster than ground can.
    pub fn snap_to_ground(&mut self, run: f64) -> Option<Hit> {
        let reach = run * self.sweeper.max_slope + self.step_height;
        let floor = self
            .sweeper
            .find_first_hit(&self.bounds, Side::Down, reach)
            .filter(|hit| self.sweeper.is_ground(hit.normal))?;
        self.bounds.shift(Side::Down, floor.distance);
        Some(floor)
    }

    /// Lifts the box onto ground or a one-way floor that intersects its bottom, if there is room.
    pub fn lift_onto_ground(&mut self, through_one_way: bool) {
        for _ in 0..MAX_EDGES {
            let depth = Sweeper { through_one_way, ..self.sweeper }
                .compute_penetration(&self.bounds, self.step_height.max(SKIN));
            if depth == 0.0 || self.sweeper.find_first_hit(&self.bounds, Side::Up, depth - SKIN).is_some() {
                break;
            }
            self.advance(Side::Up, depth);
        }
    }

    /// Moves with the `platform` that it stands on. Returns the platform's displacement.
    pub fn ride_platform(&mut self, platform: &Platform) -> DVec2 {
        let (before, now) = (Bounds::from(platform.previous_rect), Bounds::from(platform.rect));
        let moved = DVec2::from(now.min) - DVec2::from(before.min);
        self.resolve_penetration(platform, 1, moved.y);
        self.resolve_penetration(platform, 0, moved.x);
        moved
    }

    /// Pushes the box ahead of a `platform` that has swept into or past it since the box was at `start`.
    pub fn apply_platform_push(&mut self, platform: &Platform, start: &Bounds) {
        let (before, now) = (Bounds::from(platform.previous_rect), Bounds::from(platform.rect));
        for axis in 0..2 {
            let side = Side::leading(axis, now.min[axis] - before.min[axis]);
            let ahead = |body: &Bounds, of: &Bounds| (body.get_face(side.opposite()) - of.get_face(side)) * side.sign();
            // The platform is taken to move along x first.
            let in_line = if axis == 0 {
                start.overlaps_on_axis(&before, 1, SKIN)
            } else {
                self.bounds.overlaps_on_axis(&now, 0, OVERLAP_TOLERANCE)
            };
            let (blocks, gap) = (platform.kind == Kind::Solid || side == Side::Up, ahead(&self.bounds, &now));
            if blocks && in_line && ahead(start, &before) >= -SKIN && gap < 0.0 {
                self.resolve_penetration(platform, axis, -gap * side.sign());
            }
        }
    }

    fn resolve_penetration(&mut self, by: &Platform, axis: usize, amount: f64) {
        self.sweeper.ignored = Some(Surface::Platform(by.id));
        if self.is_top_down {
            self.slide_along_axis(axis, amount, 0.0);
        } else if axis == 1 {
            self.move_vertically(amount, 0.0);
        } else if amount != 0.0 {
            let parts = self.count_substeps(amount.abs());
            (0..parts).find_map(|_| self.move_horizontally(amount / f64::from(parts), 0.0));
        }
        self.sweeper.ignored = None;
    }

    /// Leaves anything solid that it is in by the shortest way, of up to half its size. Returns whether it is free.
    pub fn leave_solids(&mut self) -> bool {
        let is_free = |bounds: &Bounds| {
            self.sweeper.terrain.find_solid(&bounds.grown(-OVERLAP_TOLERANCE), self.sweeper.nearby.as_ref()).is_none()
        };
        if is_free(&self.bounds) {
            return true;
        }
        for tries in 1..=ESCAPE_TRIES {
            for side in [Side::Up, Side::Left, Side::Right, Side::Down] {
                let mut moved = self.bounds;
                let reach = moved.size(side.axis()) / 2.0 * f64::from(tries) / f64::from(ESCAPE_TRIES);
                let (distance, _) = self.sweeper.advance(&mut moved, side, reach);
                if is_free(&moved) {
                    self.sweeper.advance(&mut moved, side.opposite(), distance);
                    self.bounds = moved;
                    return true;
                }
            }
        }
        false
    }

    /// Returns the ground under its centre, when it stands on `support`. On a slope that is below the corner which rests on it.
    pub fn find_ground_below_center(&self, support: &Hit) -> Hit {
        let (mut line, half_width) = (self.bounds, self.bounds.size(0) / 2.0);
        (line.min[0], line.max[0]) =
            (line.get_center(0) - 2.0 * OVERLAP_TOLERANCE, line.get_center(0) + 2.0 * OVERLAP_TOLERANCE);
        let below = self.sweeper.find_first_hit(&line, Side::Down, half_width * self.sweeper.max_slope);
        // A drop that neither slope accounts for is a ledge, and the feet stay level with its top.
        let sloping = |hit: &Hit| hit.distance <= 2.0 * half_width * hit.slope().max(support.slope()) + SKIN;
        let below = below.filter(|hit| self.sweeper.is_ground(hit.normal) && sloping(hit));
        below.unwrap_or(Hit { distance: half_width * support.slope(), ..*support })
    }
}
