//! The endless mode's terrain: a sequence of generated mountains, each ending in a ramp over a chasm.
//!
//! Only two mountains exist at a time, and the origin moves to the first, so memory and precision stay constant.

use super::entity::measure_drop;
use super::{BlockGrid, Course, Entity, Kind, Storm, TILE, World};
use engine::{Rect, Terrain, Vec2, vec2};
use fastrand::Rng;

/// The hero is this far into the second mountain when the first is dropped, so that its removal is out of view.
const ADVANCE_DISTANCE: f32 = 50.0 * TILE;
/// How far a mountain's land extends below its lowest point.
const BASE_DEPTH: f32 = 36.0 * TILE;
const PIT_DEPTH: f32 = 7.0 * TILE;
/// The number of mountains after which the difficulty has made half of its rise.
const HALF_DIFFICULTY_INDEX: f32 = 10.0;

/// The generator of one endless run.
#[derive(Clone, Debug)]
pub struct Descent {
    seed: u64,
    /// Without hazards there is no storm, thorn or beetle.
    has_hazards: bool,
    first_index: u64,
    /// The sum of all moves of the origin.
    origin: [f64; 2],
    first: Mountain,
    second: Mountain,
}

/// One mountain, whose crest starts at (0, 0).
#[derive(Clone, Debug)]
struct Mountain {
    crest: Vec<Vec2>,
    /// Each entity's kind and x.
    spawns: Vec<(Kind, f32)>,
    /// Where the next mountain starts.
    exit: Vec2,
    storm_speed: f32,
}

impl Descent {
    /// Creates the run of `seed`. Case and surrounding spaces do not matter.
    pub fn new(seed: &str, has_hazards: bool) -> Self {
        // FNV-1a, because a shared seed must give the same mountains in every build.
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let seed = seed.trim().to_lowercase().bytes().fold(0xcbf2_9ce4_8422_2325, mix);
        let [first, second] = [0, 1].map(|index| Mountain::generate(seed, index));
        Self { seed, has_hazards, first_index: 0, origin: [0.0; 2], first, second }
    }

    /// Returns the position of the current origin, relative to the first.
    pub fn get_origin(&self) -> Vec2 {
        self.origin.map(|coordinate| coordinate as f32).into()
    }

    /// Returns how many tiles `x` is from the start of the run.
    pub fn compute_distance(&self, x: f32) -> u32 {
        ((self.origin[0] + f64::from(x)) / f64::from(TILE)) as u32
    }

    /// Returns the course to play, which has both mountains.
    pub fn create_course(&self) -> Course {
        self.join_mountains(&[(Vec2::zeros(), &self.first), (self.first.exit, &self.second)])
    }

    /// Returns the first (0) or second (1) mountain in its own coordinates, and its position.
    pub fn create_mountain_course(&self, index: usize) -> (Course, Vec2) {
        let (position, mountain) = [(Vec2::zeros(), &self.first), (self.first.exit, &self.second)][index];
        (self.join_mountains(&[(Vec2::zeros(), mountain)]), position)
    }

    /// Once the hero is well into the second mountain, replaces `course` by the next pair and moves `world` to its
    /// coordinates. Returns the offset that it added to every position.
    pub fn advance_course(&mut self, course: &mut Course, world: &mut World) -> Option<Vec2> {
        let exit = self.first.exit;
        if world.hero.get_position().x < exit.x + ADVANCE_DISTANCE {
            return None;
        }
        let removed_count = course.entities.iter().take_while(|entity| entity.anchor.x < exit.x).count();
        self.first_index += 1;
        self.origin = [self.origin[0] + f64::from(exit.x), self.origin[1] + f64::from(exit.y)];
        self.first = std::mem::replace(&mut self.second, Mountain::generate(self.seed, self.first_index + 1));
        *course = self.create_course();
        world.move_origin(-exit, removed_count, course);
        Some(-exit)
    }

    fn join_mountains(&self, mountains: &[(Vec2, &Mountain)]) -> Course {
        let size =
            mountains.iter().fold(Vec2::zeros(), |size, (position, mountain)| size.sup(&(position + mountain.exit)));
        let blocks = BlockGrid::create_empty(size + vec2(0.0, BASE_DEPTH));
        let mut course = Course {
            start: vec2(6.0 * TILE, 0.0),
            has_flare: true,
            is_synchronized: true,
            ..Course::new(blocks, Terrain::default())
        };
        for &(position, mountain) in mountains {
            course.add_ridge(&mountain.crest.iter().map(|point| point + position).collect::<Vec<_>>(), false);
            for (index, (kind, x)) in mountain.spawns.iter().enumerate().filter(|_| self.has_hazards) {
                let entity = create_hazard(kind, position + vec2(*x, -TILE), &course.terrain);
                course.entities.extend(entity.map(|entity| Entity { id: index as u32, period_seconds: 3.0, ..entity }));
            }
            let (lip, exit) = (position + mountain.crest[mountain.crest.len() - 1], position + mountain.exit);
            let pit = Rect::new(lip.x, exit.y + PIT_DEPTH, exit.x - lip.x, BASE_DEPTH);
            course.entities.push(Entity::new(Kind::Pit, pit, pit.center()));
        }
        let speeds = mountains.iter().map(|(position, mountain)| (position.x, mountain.storm_speed)).collect();
        Course { storm: self.has_hazards.then_some(Storm { speeds, max_lag: 22.0 * TILE }), ..course }
    }
}

impl Mountain {
    fn generate(seed: u64, index: u64) -> Self {
        let mut rng = Rng::with_seed(seed ^ index.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mut pick_in = |min: f32, max: f32| min + (max - min) * rng.f32();
        let difficulty = index as f32 / (index as f32 + HALF_DIFFICULTY_INDEX);
        // Lengths are in tiles. The first slope is long and has no hazard, since a flight may land anywhere on it.
        let (mut crest, mut spawns) = (vec![Vec2::zeros()], Vec::new());
        let mut extend_crest = |x: f32, y: f32| {
            crest.push(crest[crest.len() - 1] + vec2(x, y) * TILE);
            crest[crest.len() - 1].x
        };
        extend_crest(if index == 0 { 9.0 } else { 0.5 }, 0.0);
        extend_crest(pick_in(26.0, 32.0), pick_in(7.0, 10.0));
        for _ in 0..pick_in(2.0, 4.0) as u32 {
            let floor_x = extend_crest(pick_in(7.0, 10.0), 0.6) - 3.0 * TILE;
            match pick_in(0.0, 1.0) {
                roll if index > 0 && roll < 0.3 + 0.6 * difficulty => {
                    let count = pick_in(1.5, 2.5 + 2.5 * difficulty) as u32;
                    spawns.extend((0..count).map(|step| (Kind::Thorns(Vec2::y()), floor_x - step as f32 * TILE)));
                }
                roll if roll < 0.9 => spawns.push((Kind::Beetle, floor_x - 2.0 * TILE)),
                _ => {}
            }
            extend_crest(pick_in(8.0, 12.0), -pick_in(1.0, 3.0));
            extend_crest(pick_in(17.0, 26.0), pick_in(6.0, 11.0));
        }
        let (ramp_length, gradient) = (pick_in(5.0, 7.0), pick_in(0.25, 0.45));
        extend_crest(ramp_length, -ramp_length * gradient * 0.7);
        // A short last curve keeps the ramp's angle up to its lip.
        extend_crest(0.4, -0.4 * gradient);
        let chasm = vec2(pick_in(4.0, 6.0) + 4.0 * difficulty, pick_in(3.0, 5.0)) * TILE;
        // Whole numbers keep the move of the origin exact.
        let exit = (crest[crest.len() - 1] + chasm).map(f32::round);
        Self { crest, spawns, exit, storm_speed: (7.0 + 15.0 * difficulty) * TILE }
    }
}

/// Creates thorns or a beetle on the ground below `origin`.
fn create_hazard(kind: &Kind, origin: Vec2, terrain: &Terrain) -> Option<Entity> {
    let feet = origin + vec2(0.0, measure_drop(terrain, origin, 200.0 * TILE)?);
    Some(match *kind {
        Kind::Thorns(root) => Entity::create_thorns(feet - root * (TILE / 2.0 - 2.0), root),
        _ => Entity::create_beetle(feet, 4.0 * TILE, terrain),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mountain_descends_and_its_chasm_is_within_a_jump_and_a_flare() {
        for (seed, index) in (0..200).flat_map(|seed| [0, 1, 30, u64::from(u32::MAX)].map(|index| (seed, index))) {
            let Mountain { crest, exit, .. } = Mountain::generate(seed, index);
            let chasm = (exit - crest[crest.len() - 1]) / TILE;
            assert!(crest.is_sorted_by(|a, b| a.x < b.x) && crest.iter().all(|point| point.y >= 0.0));
            assert!(exit.x > ADVANCE_DISTANCE && chasm.x < 10.1 && chasm.y > 2.9, "seed {seed}, index {index}");
        }
    }
}
