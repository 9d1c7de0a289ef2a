//! Slope physics. With tiles of 40 px, a run is 330 px/s, a jump 820 px/s, and a slide's gravity 1280 px/s².

use crate::{TICK, level};
use engine::{Bezier, Body, Controls, Moves, Platformer, SlopePhysics, Stride, Terrain, Vec2, vec2};
use proptest::{prelude::*, test_runner::RngSeed};

const GRAVITY: f32 = 1280.0;
const IDLE: Controls = Controls { steer: 0.0, jump: false, hold: false, drop: false };
const DOWN: Controls = Controls { drop: true, ..IDLE };
const RIGHT: Controls = Controls { steer: 1.0, ..IDLE };
const JUMP: Controls = Controls { jump: true, hold: true, ..IDLE };

#[derive(Clone)]
struct Simulation {
    hero: Platformer,
    terrain: Terrain,
}

impl Simulation {
    /// Stands the hero on `terrain` near `feet`, with no friction and no speed limit.
    fn new(terrain: Terrain, feet: impl Into<Vec2>) -> Self {
        let mut hero = Platformer::new(Body::new(feet.into() - vec2(0.0, 20.0), [22.0, 46.0]), Moves::for_tile(40.0));
        hero.slope_physics = Some(SlopePhysics { friction: 0.0, max_speed: 1e4, ..SlopePhysics::for_tile(40.0) });
        let mut simulation = Self { hero, terrain };
        assert!(simulation.run_ticks(30, IDLE).hero.body.is_on_ground());
        simulation
    }

    /// `gradient` is positive where the ground descends to the right.
    fn on_incline(gradient: f32) -> Self {
        let mut terrain = Terrain::default();
        terrain.add_ground([vec2(-9000.0, -9000.0 * gradient), vec2(9000.0, 9000.0 * gradient)]);
        Self::new(terrain, [0.0, 0.0])
    }

    fn on_curve(points: &[[f32; 2]], x: f32) -> Self {
        let mut terrain = Terrain::default();
        terrain.add_curves(Bezier::through(&points.iter().map(|&point| point.into()).collect::<Vec<_>>()));
        let (hit, _) = terrain.cast(engine::Segment::new([x, -5000.0], [x, 5000.0])).unwrap();
        Self::new(terrain, hit.point)
    }

    fn run_ticks(&mut self, tick_count: u32, controls: Controls) -> &mut Self {
        (0..tick_count).for_each(|_| _ = self.hero.step(&self.terrain, controls, TICK));
        self
    }

    fn get_speed(&self) -> f32 {
        self.hero.get_velocity().norm()
    }

    /// Returns the mechanical energy, as the height that it could reach.
    fn compute_energy_height(&self) -> f32 {
        self.get_speed().powi(2) / (2.0 * GRAVITY) - self.hero.body.rect().bottom()
    }
}

#[track_caller]
fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[test]
fn it_is_disabled_by_default() {
    let mut simulation = Simulation::on_incline(-1.0);
    simulation.hero = Platformer::new(simulation.hero.body.clone(), Moves::for_tile(40.0));
    assert_eq!(simulation.run_ticks(60, DOWN).hero.body.velocity.x, 0.0);
    assert_eq!(simulation.run_ticks(60, RIGHT).hero.body.velocity.x, 330.0);
}

#[test]
fn a_slide_accelerates_by_gravity_along_the_tangent_less_friction() {
    for (gradient, friction) in [(0.75, 0.0), (-0.75, 0.0), (0.75, 100.0)] {
        let mut simulation = Simulation::on_incline(gradient);
        simulation.hero.slope_physics.as_mut().unwrap().friction = friction;
        assert_eq!(simulation.run_ticks(30, IDLE).get_speed(), 0.0);
        // The sine of the angle is 0.6.
        assert_near(simulation.run_ticks(60, DOWN).get_speed(), 0.6 * GRAVITY - friction, 3.0);
        assert!(simulation.hero.is_sliding() && simulation.hero.get_velocity().x * gradient > 0.0);
    }
}

#[test]
fn a_slide_stops_at_the_maximum_speed() {
    let mut simulation = Simulation::on_incline(0.75);
    simulation.hero.slope_physics = Some(SlopePhysics::for_tile(40.0));
    assert_near(simulation.run_ticks(240, DOWN).get_speed(), 26.0 * 40.0, 0.5);
}

#[test]
fn running_uphill_is_slower() {
    let expected_speed = 330.0 * (1.0 - 0.5 * std::f32::consts::FRAC_1_SQRT_2);
    assert_near(Simulation::on_incline(-1.0).run_ticks(60, RIGHT).hero.body.velocity.x, expected_speed, 0.5);
}

#[test]
fn a_frictionless_bowl_conserves_energy_for_a_minute() {
    let mut simulation = Simulation::on_curve(&[[0.0, 0.0], [600.0, 400.0], [1200.0, 0.0]], 250.0);
    let (initial_height, mut rightmost_x) = (simulation.compute_energy_height(), 0.0_f32);
    for _ in 0..3600 {
        assert_near(simulation.run_ticks(1, DOWN).compute_energy_height(), initial_height, 3.0);
        rightmost_x = rightmost_x.max(simulation.hero.body.feet().x);
    }
    assert_near(rightmost_x, 950.0, 5.0);
}

#[test]
fn a_crest_is_left_only_at_speed_and_the_flight_conserves_energy() {
    let hill = [[0.0, 0.0], [100.0, 0.0], [700.0, 400.0], [1000.0, 300.0], [1400.0, 500.0], [4000.0, 500.0]];
    let mut simulation = Simulation::on_curve(&hill, 200.0);
    let mut runner = Simulation::on_curve(&hill, 800.0);
    assert!((0..60).all(|_| runner.run_ticks(1, RIGHT).hero.body.is_on_ground()));

    let initial_height = simulation.compute_energy_height();
    assert!((0..300).any(|_| simulation.run_ticks(1, DOWN).hero.body.feet().x > 1050.0));
    assert!(simulation.hero.is_gliding() && simulation.hero.body.feet().y < 280.0);
    assert_near(simulation.run_ticks(10, DOWN).compute_energy_height(), initial_height, 3.0);
}

#[test]
fn a_jump_adds_the_upward_speed_of_the_slope() {
    let mut simulation = Simulation::on_incline(-0.5);
    simulation.hero.body.velocity.x = 800.0;
    assert_eq!(simulation.hero.step(&simulation.terrain, Controls { drop: true, ..JUMP }, TICK), Stride::Jump);
    assert_near((simulation.hero.get_velocity() - vec2(800.0, -400.0 - 820.0)).norm(), 0.0, 0.5);
}

#[test]
fn a_landing_on_a_downslope_keeps_the_speed_and_reports_only_the_impact() {
    let mut simulation = Simulation::on_incline(0.75);
    simulation.hero.body.teleport([0.0, -12.0]);
    simulation.hero.body.velocity = vec2(600.0, 700.0);
    // One tick of ordinary gravity adds 2500 / 60 px/s.
    let velocity = vec2(600.0, 700.0 + 2500.0 / 60.0);
    assert_near(simulation.run_ticks(1, DOWN).get_speed(), velocity.norm(), 0.5);
    assert_near(simulation.hero.body.contacts().landed.unwrap(), velocity.dot(&vec2(-0.6, 0.8)), 0.5);
}

#[test]
fn mid_air_jumps_are_counted() {
    let mut simulation = Simulation::on_incline(0.0);
    simulation.hero.air_jump_count = 1;
    simulation.run_ticks(1, JUMP);
    let jump_again = |simulation: &mut Simulation| {
        simulation.run_ticks(20, Controls { hold: true, ..IDLE }).hero.step(&Terrain::default(), JUMP, TICK)
    };
    assert_eq!(jump_again(&mut simulation), Stride::Jump);
    assert_eq!((simulation.hero.air_jump_count, simulation.hero.body.velocity.y), (0, -0.85 * 820.0));
    assert_ne!(jump_again(&mut simulation), Stride::Jump);
}

#[test]
fn one_wall_cannot_be_climbed_at_any_rhythm() {
    let terrain = level(&["      #"; 200]);
    for period in 10..60 {
        let mut hero = Platformer::new(Body::new([92.0, 1600.0], [8.0, 14.0]), Moves::for_tile(16.0));
        for tick in 0..600 {
            hero.step(&terrain, Controls { steer: 1.0, jump: tick % period == 0, ..JUMP }, TICK);
            // One wall jump rises by 308² / 2000 px, and a little more at its apex.
            assert!(hero.body.feet().y > 1600.0 - 52.0, "period {period}");
        }
    }
}

#[test]
fn translating_the_body_with_its_terrain_does_not_change_a_slide() {
    let mut original = Simulation::on_incline(0.5);
    let mut translated = original.run_ticks(20, DOWN).clone();
    translated.hero.body.translate([-2000.0, -1000.0]);
    let offset = translated.run_ticks(20, DOWN).hero.body.feet() - original.run_ticks(20, DOWN).hero.body.feet();
    assert_near((offset - vec2(-2000.0, -1000.0)).norm(), 0.0, 0.1);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_slide_over_any_hills_never_gains_energy(hills in prop::collection::vec((350.0..700.0f32, 150.0..400.0f32), 8)) {
        let mut points = vec![[0.0, 0.0]];
        hills.iter().for_each(|&(width, y)| points.push([points[points.len() - 1][0] + width, y]));
        let mut simulation = Simulation::on_curve(&points, hills[0].0 / 3.0);
        let initial_height = simulation.compute_energy_height();
        for _ in 0..400 {
            prop_assert!(simulation.run_ticks(1, DOWN).compute_energy_height() < initial_height + 4.0);
        }
    }
}
