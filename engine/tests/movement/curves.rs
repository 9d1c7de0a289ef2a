use crate::{assert_at, level, run, run_for, standing};
use engine::{Bezier, Body, Surface, Terrain};

/// Hills whose control points are evenly spaced in x, so that `t` is in step with x.
fn hills() -> [Bezier; 3] {
    [
        Bezier::cubic([0.0, 200.0], [100.0, 200.0], [200.0, 40.0], [300.0, 40.0]),
        Bezier::cubic([300.0, 40.0], [400.0, 40.0], [500.0, 290.0], [600.0, 290.0]),
        Bezier::quadratic([600.0, 290.0], [750.0, 290.0], [900.0, 150.0]),
    ]
}

fn height(x: f32) -> f32 {
    hills()[(x / 300.0) as usize].at(x % 300.0 / 300.0).y
}

fn ground(points: &[[f32; 2]]) -> Terrain {
    let mut terrain = Terrain::default();
    terrain.add_ground(points.iter().copied());
    terrain
}

#[test]
fn a_body_runs_along_curves_without_bouncing_or_sinking() {
    let mut terrain = Terrain::default();
    let ridge = terrain.add_curves(hills());
    for (start, speed) in [(10.0, 20.0), (10.0, 150.0), (10.0, 3000.0), (890.0, -150.0), (890.0, -900.0)] {
        let mut body = standing(&terrain, [start, height(start)]);
        for tick in 1..=(880.0 * 60.0 / f32::abs(speed)) as u32 {
            let contacts = run(&mut body, &terrain, speed);
            let (feet, on) = (body.feet(), contacts.ground.expect("it left the ground"));
            assert!((feet.x - start - speed * tick as f32 / 60.0).abs() < 0.05, "{feet:?} at tick {tick} of {speed}");
            assert!((feet.y - height(feet.x)).abs() < 0.05, "{feet:?} at {speed}");
            assert!((on.normal.x / -on.normal.y - (height(feet.x + 0.5) - height(feet.x - 0.5))).abs() < 0.05);
            assert_eq!((on.surface, contacts.left, contacts.right), (ridge, None, None));
        }
    }
}

#[test]
fn a_fast_fall_does_not_pass_through() {
    let mut terrain = Terrain::default();
    terrain.add_curves(hills());
    let mut body = Body::new([450.0, -5000.0], [8.0, 14.0]);
    body.velocity.y = 1e6;
    run(&mut body, &terrain, 0.0);
    assert!((body.feet().y - 165.0).abs() < 0.05, "{body:?}");
}

#[test]
fn ground_may_be_given_from_either_end_or_as_a_closed_outline() {
    let mut island = [[0.0, 50.0], [100.0, 50.0], [50.0, 90.0], [0.0, 50.0]];
    for _ in 0..2 {
        for points in [&island[..], &[[100.0, 50.0], [0.0, 50.0]]] {
            assert_eq!(standing(&ground(points), [50.0, 50.0]).contacts().ground.unwrap().surface, Surface::Ground(0));
        }
        island.reverse();
    }
}

#[test]
fn a_body_jumps_up_through_ground_and_lands_on_it() {
    let terrain = ground(&[[0.0, 100.0], [40.0, 80.0], [42.0, 79.0], [44.0, 78.0], [200.0, 0.0]]);
    let mut body = Body::new([30.0, 110.0], [8.0, 14.0]);
    body.velocity.y = -330.0;
    run_for(60, &mut body, &terrain, 30.0);
    assert_at(body.feet(), [60.0, 70.0]);
}

#[test]
fn a_cliff_is_a_wall_from_below_and_a_slide_from_above() {
    let terrain = ground(&[[0.0, 100.0], [50.0, 90.0], [70.0, 10.0], [200.0, 10.0]]);
    let mut climber = standing(&terrain, [10.0, 98.0]);
    run_for(30, &mut climber, &terrain, 200.0);
    for _ in 0..10 {
        let contacts = run(&mut climber, &terrain, 200.0);
        assert!(contacts.right.is_some() && contacts.ground.is_some());
        assert_at(climber.rect().max(), [50.0, 90.0]);
    }
    let mut faller = Body::new([60.0, 10.0], [8.0, 14.0]);
    assert!(run_for(20, &mut faller, &terrain, 0.0).ground.is_none());
    run_for(40, &mut faller, &terrain, 0.0);
    assert_at(faller.rect().max(), [50.0, 90.0]);
}

#[test]
fn a_cleft_and_a_peak_both_hold_a_body() {
    let terrain = ground(&[[0.0, 0.0], [20.0, 80.0], [40.0, 0.0], [60.0, 80.0]]);
    for (start, end) in [([12.0, 0.0], [20.0, 64.0]), ([41.0, -9.0], [41.0, 0.0])] {
        let mut body = Body::new(start, [8.0, 14.0]);
        run_for(60, &mut body, &terrain, 0.0);
        assert!((0..10).all(|_| run(&mut body, &terrain, 0.0).ground.is_some()));
        assert_at(body.feet(), end);
    }
}

#[test]
fn a_body_runs_between_tiles_and_a_curve_that_roughly_meets_them() {
    for error in [-1.5, 0.0, 1.5] {
        let mut terrain = level(&["          ", "          ", "       ###", "###    ###"]);
        terrain.add_curves([Bezier::quadratic([48.0, 48.0 + error], [80.0, 48.0], [112.0, 32.0 + error])]);
        let mut body = standing(&terrain, [10.0, 48.0]);
        for (speed, end) in [(140.0, [150.0, 32.0]), (-140.0, [10.0, 48.0])] {
            assert!((0..60).all(|_| run(&mut body, &terrain, speed).ground.is_some()));
            assert_at(body.feet(), end);
        }
    }
}

#[test]
fn removed_ground_no_longer_blocks_and_other_lines_keep_their_numbers() {
    let mut terrain = Terrain::default();
    let lines = [10.0, 20.0, 30.0].map(|y| terrain.add_ground([[0.0, y], [100.0, y]]));
    let find_first = |terrain: &Terrain| terrain.cast(engine::Segment::new([50.0, 0.0], [50.0, 99.0])).map(|hit| hit.1);
    let copy = terrain.clone();
    assert!(terrain.remove_ground(lines[0]) && !terrain.remove_ground(lines[0]));
    assert_eq!([find_first(&terrain), find_first(&copy)], [Some(lines[1]), Some(lines[0])]);
    assert_eq!(terrain.add_ground([[0.0, 5.0], [100.0, 5.0]]), engine::Surface::Ground(3));
}
