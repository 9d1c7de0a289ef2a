//! The arithmetic of momentum on slopes. A speed is signed, and is measured along a tangent that points right.

use super::Contact;
use common::{Vec2, vec2};

/// Parameters of [`Platformer::slope_physics`](super::Platformer::slope_physics). Speeds are in units a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SlopePhysics {
    /// The downward acceleration during a slide, and during a flight that began without a jump.
    pub gravity: f32,
    /// The deceleration of a slide. It is zero on ice.
    pub friction: f32,
    /// The maximum speed along the ground.
    pub max_speed: f32,
    /// Running speed is reduced by this factor times the sine of an upslope's angle.
    pub uphill_slowdown: f32,
}

impl SlopePhysics {
    /// Returns parameters that suit [`Moves::for_tile`](super::Moves::for_tile): a slide from a run reaches 20 tiles
    /// a second after a descent of about six tiles.
    pub fn for_tile(tile_size: f32) -> Self {
        Self { gravity: 32.0 * tile_size, friction: 2.5 * tile_size, max_speed: 26.0 * tile_size, uphill_slowdown: 0.5 }
    }

    /// Returns the speed after a slide that started at `speed` and moved down by `descent`.
    pub(super) fn compute_slide_speed(&self, speed: f32, tangent: Vec2, descent: f32, seconds: f32) -> f32 {
        let speed_change = self.gravity * tangent.y * seconds;
        let squared_speed = speed * speed + 2.0 * self.gravity * descent;
        // Energy gives a magnitude that does not drift on a curve, but it cannot give the sign at a turning point.
        let is_reversing = speed.abs() < 2.0 * speed_change.abs() || squared_speed <= 0.0;
        self.clamp_speed(if is_reversing { speed + speed_change } else { squared_speed.sqrt().copysign(speed) })
    }

    /// Returns the speed after landing with `velocity`. It never exceeds the magnitude of `velocity`.
    pub(super) fn compute_landing_speed(&self, velocity: Vec2, tangent: Vec2) -> f32 {
        let projection = velocity.dot(&tangent);
        self.clamp_speed(if projection * velocity.x < 0.0 {
            0.0
        } else if projection * tangent.y > 0.0 {
            // A downslope forgives a mismatch of up to its own angle.
            (projection.abs() / tangent.x).min(velocity.norm()).copysign(projection)
        } else {
            projection
        })
    }

    fn clamp_speed(&self, speed: f32) -> f32 {
        speed.min(self.max_speed).max(-self.max_speed)
    }
}

/// Returns whether the ground, turning between two tangents in `seconds`, falls away faster than `gravity` pulls.
pub(super) fn is_leaving_ground(speed: f32, [from, to]: [Vec2; 2], gravity: f32, seconds: f32) -> bool {
    speed * from.perp(&to) > gravity * to.x * seconds
}

/// Returns the unit vector along `ground` that points right.
pub(super) fn compute_tangent(ground: Contact) -> Vec2 {
    vec2(-ground.normal.y, ground.normal.x)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PHYSICS: SlopePhysics =
        SlopePhysics { gravity: 100.0, friction: 0.0, max_speed: 500.0, uphill_slowdown: 0.0 };

    #[test]
    fn a_landing_keeps_the_speed_on_a_downslope_and_projects_it_elsewhere() {
        let (downslope, upslope) = (vec2(0.8, 0.6), vec2(0.8, -0.6));
        let land = |velocity, tangent| PHYSICS.compute_landing_speed(velocity, tangent).round();
        assert_eq!(land(vec2(60.0, 80.0), downslope), 100.0);
        assert_eq!(land(vec2(-60.0, 80.0), upslope), -100.0);
        assert_eq!(land(vec2(60.0, 80.0), vec2(1.0, 0.0)), 60.0);
        assert_eq!(land(vec2(100.0, 50.0), upslope), 50.0);
        assert_eq!(land(vec2(10.0, 80.0), upslope), 0.0);
        assert_eq!(land(vec2(600.0, 800.0), downslope), 500.0);
    }

    #[test]
    fn a_circular_crest_is_left_above_the_square_root_of_gravity_times_its_radius() {
        let is_leaving = |speed: f32| {
            let angle = speed * 0.01 / 400.0;
            is_leaving_ground(speed, [vec2(1.0, 0.0), vec2(angle.cos(), angle.sin())], 100.0, 0.01)
        };
        assert_eq!([199.0, 201.0, -199.0, -201.0].map(is_leaving), [false, true, false, true]);
    }
}
