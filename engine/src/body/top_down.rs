//! Movement that treats all four sides alike, for a body that is seen from above.

use super::edge::OVERLAP_TOLERANCE;
use super::mover::{MAX_EDGES, Mover};
use super::sweep::Hit;
use super::{Contacts, Side};
use common::Vec2;

/// A wall whose normal has a smaller sideways part than this is met head-on.
const MIN_DEFLECTION: f64 = 1e-3;

impl Mover<'_> {
    /// Moves by `velocity` for `seconds`. A wall zeroes the component that it stops, and is added to `contacts`.
    pub fn apply_top_down_velocity(&mut self, velocity: &mut Vec2, seconds: f64, contacts: &mut Contacts) {
        let part_count = self.count_substeps(f64::from(velocity.amax()) * seconds);
        for axis in (0..part_count).flat_map(|_| 0..2) {
            let distance = f64::from(velocity[axis]) * seconds / f64::from(part_count);
            if distance != 0.0
                && let Some(wall) = self.slide_along_axis(axis, distance, velocity[1 - axis].into())
            {
                *contacts.get_side_mut(Side::leading(axis, distance)) = Some(wall.create_contact());
                velocity[axis] = 0.0;
            }
        }
    }

    /// Moves along `axis`, deflected by slanted walls and around bumps of up to `step_height`. Returns the wall that
    /// stopped it. `drift` is the body's velocity on the other axis.
    pub fn slide_along_axis(&mut self, axis: usize, distance: f64, drift: f64) -> Option<Hit> {
        let (side, other_axis, mut remaining) = (Side::leading(axis, distance), 1 - axis, distance.abs());
        for _ in 0..MAX_EDGES {
            let (moved, hit) = self.advance(side, remaining);
            let hit = hit?;
            remaining -= moved;
            if remaining < 2.0 * OVERLAP_TOLERANCE {
                break;
            }
            let deflection = hit.normal[other_axis];
            if deflection.abs() > MIN_DEFLECTION {
                // The rest of the move is projected onto the wall.
                let along_wall = remaining * deflection.abs();
                let (forward, sideways) = (along_wall * deflection.abs(), along_wall * hit.normal[axis].abs());
                return self
                    .try_detour(side, forward, Side::leading(other_axis, deflection), sideways)
                    .is_none()
                    .then_some(hit);
            }
            // A body that is moving along this wall clears its end unaided, and a detour could undo that progress.
            if drift != 0.0
                && self
                    .sweeper
                    .find_first_hit(&self.bounds, Side::leading(other_axis, drift), OVERLAP_TOLERANCE)
                    .is_none()
            {
                return Some(hit);
            }
            let mut directions = [1.0, -1.0].into_iter().map(|sign| Side::leading(other_axis, sign));
            match directions.find_map(|direction| self.try_detour(side, remaining, direction, self.step_height)) {
                Some(moved) => remaining -= moved,
                None => return Some(hit),
            }
        }
        None
    }

    /// Returns the distance gained toward `side`. If there is none, the body stays where it was.
    fn try_detour(&mut self, side: Side, distance: f64, direction: Side, offset: f64) -> Option<f64> {
        let start = self.bounds;
        let (moved, ..) = self.move_by_detour(side, distance, direction, offset);
        if moved <= OVERLAP_TOLERANCE {
            self.bounds = start;
        }
        (moved > OVERLAP_TOLERANCE).then_some(moved)
    }
}
