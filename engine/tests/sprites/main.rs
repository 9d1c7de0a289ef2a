//! Sprites and collision, through the public API.

mod broad_phase;
mod drawing;
mod road_map;
mod shapes;
mod sprite;
mod states;

use engine::display::{Image, Texture};
use engine::{Color, Rect, State, ms};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}

fn painted(width: u32, height: u32, color: impl FnMut(u32, u32) -> Color) -> Texture {
    Texture::new(&Image::from_fn(width, height, color).unwrap())
}

fn blank(width: u32, height: u32) -> Texture {
    painted(width, height, |_, _| Color::WHITE)
}

/// `count` frames of 16 x 16 and `time` milliseconds each.
fn strip<Id>(count: u32, time: u64) -> State<Id> {
    State::strip(&blank(16 * count, 16), count, ms(time)).unwrap()
}

#[track_caller]
fn assert_near(found: Rect, expected: [f32; 4]) {
    let parts = [found.x, found.y, found.w, found.h];
    assert!(parts.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{found:?} is not {expected:?}");
}
