//! The body and its terrain, the follow camera and particles, through the public API.

mod camera;
mod curves;
mod ghost;
mod particles;
mod platformer;
mod platforms;
mod rays;
mod slopes;
mod steady;
mod stress;
mod tiles;
mod top_down;

use engine::{Body, Cell, Contacts, Rect, Terrain, Vec2};
use std::time::Duration;

const TICK: Duration = Duration::from_nanos(16_666_667);
const GRAVITY_PER_TICK: f32 = 15.0;

/// Cells of 16 px: `#` is solid, `-` one-way, `/` and `\` are slopes, and `a` and `b` the halves of a gentle one.
fn level(rows: &[&str]) -> Terrain {
    let [columns, count] = [rows[0].len(), rows.len()].map(|count| count as u32);
    let area = Rect::new(0.0, 0.0, columns as f32 * 16.0, count as f32 * 16.0);
    let cell = |column: u32, row: u32| match rows[row as usize].as_bytes()[column as usize] {
        b'#' => Cell::SOLID,
        b'-' => Cell::ONE_WAY,
        b'/' => Cell::slope(0.0, 1.0),
        b'\\' => Cell::slope(1.0, 0.0),
        b'a' => Cell::slope(0.0, 0.5),
        b'b' => Cell::slope(0.5, 1.0),
        _ => Cell::EMPTY,
    };
    Terrain::from_fn(area, [columns, count], cell).unwrap()
}

/// A body of 8 x 14 that has had a tick to find the ground.
fn standing(terrain: &Terrain, feet: [f32; 2]) -> Body {
    let mut body = Body::new(feet, [8.0, 14.0]);
    run(&mut body, terrain, 0.0);
    assert!(body.is_on_ground(), "nothing is under {feet:?}");
    body
}

/// One tick at this speed, under gravity.
fn run(body: &mut Body, terrain: &Terrain, speed: f32) -> Contacts {
    body.velocity.x = speed;
    body.velocity.y += GRAVITY_PER_TICK;
    body.step(terrain, TICK)
}

fn run_for(ticks: u32, body: &mut Body, terrain: &Terrain, speed: f32) -> Contacts {
    (0..ticks).fold(Contacts::default(), |_, _| run(body, terrain, speed))
}

#[track_caller]
fn assert_at(found: Vec2, expected: [f32; 2]) {
    assert!((found - Vec2::from(expected)).norm() < 0.01, "{found:?} is not {expected:?}");
}
