//! Geometry, colour and time, through the public API.

mod animation;
mod basics;
mod curves;
mod lines;
mod strange;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
