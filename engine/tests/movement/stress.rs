//! Seeded random runs over mixed terrain, checked by geometry that the body does not use.

use crate::{TICK, run};
use engine::{Bezier, Body, Cell, Collider, PlatformId, Polygon, Polyline, Rect, Terrain, Vec2, vec2};
use fastrand::Rng;

const COLUMNS: u32 = 40;
const ROWS: u32 = 20;

pub struct World {
    pub terrain: Terrain,
    /// The solid cells.
    pub blocks: Vec<Polygon>,
    pub one_way: Vec<Rect>,
    pub ridge: Polyline,
    /// Each with whether it is solid, where it swings about, and how far.
    pub platforms: Vec<(PlatformId, bool, Vec2, Vec2)>,
}

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// A walled room with scattered cells and platforms over a ridge with cliffs, with its top left corner at `origin`.
pub fn world(rng: &mut Rng, origin: Vec2) -> World {
    let (mut blocks, mut one_way) = (Vec::new(), Vec::new());
    let crowding = rng.u32(8..40);
    let cell = |column: u32, row: u32| {
        let corner = origin + vec2(column as f32, row as f32) * 16.0;
        let wall = column == 0 || column == COLUMNS - 1 || row == 0;
        let [left, right] = match if wall { 0 } else { rng.u32(0..crowding) } {
            0 => [1.0; 2],
            1 | 2 => [rng.u8(0..=4), rng.u8(1..=4)].map(|quarters| f32::from(quarters) / 4.0),
            3 => [1.0, 0.0],
            4 => {
                one_way.push(Rect::at(corner, [16.0, 0.0]));
                return Cell::ONE_WAY;
            }
            _ => return Cell::EMPTY,
        };
        let outline = [[0.0, 1.0 - left], [1.0, 1.0 - right], [1.0, 1.0], [0.0, 1.0]];
        blocks.push(Polygon::new(outline.map(|at| corner + Vec2::from(at) * 16.0)).unwrap());
        Cell::slope(left, right)
    };
    let area = Rect::at(origin, vec2(COLUMNS as f32, ROWS as f32) * 16.0);
    let mut terrain = Terrain::from_fn(area, [COLUMNS, ROWS], cell).unwrap();

    let mut points = vec![origin + vec2(0.0, 250.0)];
    while let Some(&from) = points.last().filter(|last| last.x < area.right()) {
        let width = between(rng, 10.0, 150.0);
        let [a, b, to] = [1.0, 2.0, 3.0].map(|n| vec2(from.x + width * n / 3.0, origin.y + between(rng, 190.0, 310.0)));
        points.extend(&Bezier::cubic(from, a, b, to).flatten_into(rng.usize(1..40)).points()[1..]);
    }
    terrain.add_ground(points.iter().copied());

    let platform = |n: u32| {
        let middle = origin + vec2(between(rng, 0.0, 600.0), between(rng, 40.0, 300.0));
        let rect = Rect::at(middle, [between(rng, 4.0, 60.0), between(rng, 1.0, 20.0)]);
        let id = if n < 3 { terrain.add_platform(rect) } else { terrain.add_one_way_platform(rect) };
        (id, n < 3, middle, vec2(between(rng, -90.0, 90.0), between(rng, -90.0, 90.0)))
    };
    let platforms = (0..6).map(platform).collect();
    World { terrain, blocks, one_way, ridge: Polyline::new(points), platforms }
}

impl World {
    fn in_a_block(&self, rect: Rect) -> bool {
        self.blocks
            .iter()
            .filter(|block| (block.points()[3] - rect.min()).amax() < 60.0)
            .any(|block| Collider::from(block).overlaps(rect))
    }

    fn in_a_platform(&self, rect: Rect) -> bool {
        self.platforms.iter().any(|&(id, solid, ..)| solid && self.terrain.platform(id).overlaps(rect))
    }

    fn in_the_ridge(&self, rect: Rect) -> bool {
        let peaks = self.ridge.points().iter().filter(|point| (rect.x..rect.right()).contains(&point.x));
        let sides = [rect.x, rect.right()].map(|x| self.ridge.height_at(x).unwrap());
        peaks.map(|point| point.y).chain(sides).any(|height| height < rect.bottom())
    }
}

/// Plays at random, and returns where the body ends and in how many ticks it stood on something.
fn play(seed: u64, ticks: u32) -> (Rect, u32) {
    let rng = &mut Rng::with_seed(seed);
    let origin = [vec2(0.0, 0.0), vec2(-333.3, -77.7), vec2(20_000.0, 9000.0)][seed as usize % 3];
    let mut world = world(rng, origin);
    let size = vec2(between(rng, 4.0, 20.0), between(rng, 6.0, 30.0));
    let spots =
        std::iter::repeat_with(|| Body::new(origin + vec2(between(rng, 30.0, 600.0), between(rng, 50.0, 185.0)), size));
    let mut body = { spots }.find(|body| !world.in_a_block(body.rect()) && !world.in_a_platform(body.rect())).unwrap();
    body.corner_correction = [0.0, 4.0][rng.usize(0..2)];
    body.max_slope = between(rng, 0.7, 3.0);
    let (mut speed, mut grounded, mut hanging) = (0.0, 0, 0);
    for tick in 0..ticks {
        for &(id, _, middle, swing) in &world.platforms {
            world.terrain.move_platform(id, middle + swing * (tick as f32 * TICK.as_secs_f32() * 2.0).sin());
        }
        match rng.u32(0..100) {
            0..4 => speed = between(rng, -250.0, 250.0),
            4 => speed = between(rng, -3000.0, 3000.0),
            5..8 => body.velocity.y = between(rng, -450.0, -50.0),
            8 => body.velocity.y = between(rng, -3000.0, 3000.0),
            9..12 => drop(body.drop_through(&world.terrain)),
            _ => {}
        }
        let before = body.clone();
        let contacts = run(&mut body, &world.terrain, speed);
        let core = body.rect().grown(-0.02);
        let still = (body.rect().y - before.rect().y).abs() < 0.01;
        hanging = if still && contacts.ground.is_none() && body.velocity.y > 0.0 { hanging + 1 } else { 0 };
        let faults = [
            ("hanging in the air", hanging > 3),
            ("in a block", world.in_a_block(core)),
            ("in the ridge", world.in_the_ridge(core)),
            ("in a platform", world.in_a_platform(core) && !contacts.crushed),
            ("crushed by nothing", contacts.crushed && !world.in_a_platform(body.rect())),
        ];
        for (fault, found) in faults {
            assert!(!found, "{fault} with seed {seed} in tick {tick} at {speed}:\n{before:?}\n{body:?}");
        }
        grounded += u32::from(contacts.ground.is_some());
    }
    (body.rect(), grounded)
}

#[test]
fn a_body_is_never_inside_a_solid_and_never_through_the_ground() {
    let grounded: u32 = (0..60).map(|seed| play(seed, 1500).1).sum();
    assert!(grounded > 60 * 1500 / 5, "the runs hardly touched the ground: {grounded} ticks");
}

#[test]
fn the_same_run_ends_the_same() {
    assert_eq!(play(7, 1000), play(7, 1000));
}
