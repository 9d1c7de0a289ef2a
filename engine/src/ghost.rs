use common::{Vec2, vec2};
use serde::{Deserialize, Serialize};

/// A point is kept at every so many ticks.
const STRIDE: u32 = 4;
/// An hour at 60 ticks a second.
const MAX_POINTS: usize = 54_000;
/// A longer step between two points is a respawn, and is not glided along.
const LONGEST_STEP: f32 = 120.0;

/// Where something was during a run, to the nearest unit, for a player to race against. It holds positions and no
/// input, so a saved one outlives changes to the physics.
///
/// ```
/// let mut ghost = engine::Ghost::default();
/// (0..=8).for_each(|tick| ghost.record(tick, [3.0 * tick as f32, 50.0]));
/// assert_eq!(ghost.at(2.5), Some((engine::vec2(7.5, 50.0), engine::vec2(3.0, 0.0))));
/// assert_eq!(ghost.at(9.0), None);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ghost {
    points: Vec<[i32; 2]>,
}

impl Ghost {
    /// Call it at every tick, from 0. It keeps the first 216,000 ticks. Going back to an earlier tick, as a restart
    /// does, forgets those after it.
    pub fn record(&mut self, tick: u32, position: impl Into<Vec2>) {
        let index = (tick / STRIDE) as usize;
        if tick.is_multiple_of(STRIDE) && index < MAX_POINTS {
            let point = position.into().map(|part| part.round() as i32).into();
            self.points.resize(index, point);
            self.points.push(point);
        }
    }

    /// Where it was at a tick and how far it moved in that tick, unless its run was over.
    pub fn at(&self, tick: f32) -> Option<(Vec2, Vec2)> {
        let along = tick.max(0.0) / STRIDE as f32;
        let point = |index: usize| self.points.get(index).map(|&[x, y]| vec2(x as f32, y as f32));
        let (from, to) = (point(along as usize)?, point(along as usize + 1)?);
        let step = if (to - from).norm() < LONGEST_STEP { to - from } else { Vec2::zeros() };
        Some((from + step * along.fract(), step / STRIDE as f32))
    }
}

#[cfg(feature = "save")]
impl crate::SaveData for Ghost {
    const VERSION: u32 = 1;
}
