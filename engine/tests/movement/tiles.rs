use crate::{TICK, assert_at, level, run, run_for, standing};
use engine::{Body, Cell, Rect, Side, Surface, Terrain, vec2};
use std::f32::consts::FRAC_1_SQRT_2;
use std::time::Duration;

#[test]
fn joins_of_tiles_do_not_catch() {
    let (solid, open) = ("#".repeat(64), " ".repeat(64));
    let terrain = level(&[&solid, &open, &open, &solid]);
    for (feet, press) in [(48.0, 15.0), (30.0, -15.0)] {
        let mut body = Body::new([8.0, feet], [8.0, 14.0]);
        body.step_height = 0.0;
        for _ in 0..600 {
            body.velocity = vec2(90.0, press);
            let contacts = body.step(&terrain, TICK);
            assert_eq!((contacts.left, contacts.right), (None, None));
            assert_eq!((contacts.ground.is_some(), contacts.ceiling.is_some()), (press > 0.0, press < 0.0));
        }
        assert_at(body.feet(), [908.0, feet]);
    }
}

#[test]
fn a_fast_body_stops_at_a_thin_wall() {
    let mut with_platform = Terrain::default();
    with_platform.add_platform(Rect::new(100.0, -50.0, 1.0, 100.0));
    let with_cell = Terrain::from_fn(Rect::new(100.0, -50.0, 1.0, 100.0), [1, 100], |_, _| Cell::SOLID).unwrap();
    for terrain in [with_platform, with_cell] {
        for speed in [3000.0, 3e9] {
            let mut body = Body::new([64.0, 0.0], [8.0, 8.0]);
            body.velocity.x = speed;
            assert_eq!(body.step(&terrain, TICK).right.unwrap().normal, vec2(-1.0, 0.0));
            assert_eq!((body.rect().x, body.velocity.x), (92.0, 0.0));
        }
    }
}

#[test]
fn a_body_slides_down_a_wall_and_tells_of_it_without_pressing() {
    let terrain = level(&["#  ", "#  ", "#  ", "###"]);
    let mut body = Body::new([20.0, 16.0], [8.0, 14.0]);
    let contacts = run_for(10, &mut body, &terrain, 0.0);
    assert_eq!((contacts.left.unwrap().normal, contacts.ground), (vec2(1.0, 0.0), None));
    assert_at(body.feet(), [20.0, 16.0 + 55.0 * 15.0 / 60.0]);
}

#[test]
fn a_landing_is_told_once_with_its_speed() {
    let terrain = level(&["  ", "  ", "##"]);
    let mut body = Body::new([20.0, 30.0], [8.0, 14.0]);
    body.velocity.y = 285.0;
    let contacts = run(&mut body, &terrain, 0.0);
    assert_eq!((contacts.landed, contacts.ground.unwrap().surface), (Some(300.0), Surface::Cell { column: 1, row: 2 }));
    assert_at(body.feet_at(0.5), [20.0, 31.0]);
    assert_eq!(run(&mut body, &terrain, 0.0).landed, None);
    body.teleport([5.0, 0.0]);
    assert_at(body.feet_at(0.5), [5.0, 0.0]);
}

#[test]
fn a_probe_finds_a_wall_within_reach() {
    let terrain = level(&["/  #", "####"]);
    let body = standing(&terrain, [41.0, 16.0]);
    assert!(body.probe(&terrain, Side::Right, 3.0).is_some() && body.probe(&terrain, Side::Right, 2.9).is_none());
    assert_eq!(standing(&terrain, [8.0, 8.0]).probe(&terrain, Side::Right, 3.0), None);
}

#[test]
fn a_body_fits_a_gap_of_its_own_size() {
    let terrain = level(&["  ####", "      ", "######"]);
    let mut body = Body::new([8.0, 32.0], [16.0, 16.0]);
    run_for(60, &mut body, &terrain, 60.0);
    assert_at(body.feet(), [68.0, 32.0]);
}

#[test]
fn a_body_grows_only_where_there_is_room() {
    let terrain = level(&["  #", "#  ", "###"]);
    let mut body = standing(&terrain, [24.0, 32.0]);
    assert!(body.resize(&terrain, [16.0, 30.0]) && !body.resize(&terrain, [17.0, 8.0]));
    assert_eq!(body.rect(), Rect::new(16.0, 2.0, 16.0, 30.0));
    assert!(body.resize(&terrain, [8.0, 8.0]));
    run_for(10, &mut body, &terrain, 60.0);
    assert!(!body.resize(&terrain, [8.0, 17.0]) && body.resize(&terrain, [8.0, 16.0]));
    assert_eq!(run(&mut body, &terrain, 0.0).landed, None);
}

#[test]
fn one_way_floors_let_a_body_up_and_hold_it_until_it_drops() {
    let terrain = level(&["   ", "---", "---", "###"]);
    let mut body = standing(&terrain, [24.0, 48.0]);
    assert!(!body.drop_through(&terrain));
    body.velocity.y = -290.0;
    run_for(60, &mut body, &terrain, 0.0);
    assert_at(body.feet(), [24.0, 16.0]);
    for floor in [32.0, 48.0] {
        assert!(body.drop_through(&terrain));
        run_for(30, &mut body, &terrain, 0.0);
        assert_at(body.feet(), [24.0, floor]);
    }
}

#[test]
fn a_body_cannot_drop_while_a_solid_holds_part_of_it() {
    let terrain = level(&["  ", "-#"]);
    assert!(!standing(&terrain, [13.0, 16.0]).drop_through(&terrain));
}

#[test]
fn slopes_are_run_up_and_down_at_full_speed_with_the_feet_on_them() {
    let terrain = level(&["       /#\\    ", "      /###\\   ", "   ab######\\  ", "##############"]);
    let outline = engine::Polyline::new(
        [[0, 48], [48, 48], [80, 32], [96, 32], [128, 0], [144, 0], [192, 48], [224, 48]].map(|p| p.map(|n| n as f32)),
    );
    for (start, speed) in [(8.0, 60.0), (8.0, 400.0), (208.0, -60.0), (208.0, -1000.0)] {
        let mut body = standing(&terrain, [start, 48.0]);
        body.step_height = 0.0;
        for tick in 1..=(12_000.0 / f32::abs(speed)) as u32 {
            let contacts = run(&mut body, &terrain, speed);
            assert!(contacts.ground.is_some() && contacts.left.or(contacts.right).is_none(), "{body:?}");
            let x = start + speed * tick as f32 / 60.0;
            assert_at(body.feet(), [x, outline.height_at(x).unwrap()]);
        }
    }
}

#[test]
fn a_body_rests_on_a_slope_and_tells_its_normal() {
    let terrain = level(&[" /", "##"]);
    let mut body = standing(&terrain, [24.0, 8.0]);
    assert_at(run_for(60, &mut body, &terrain, 0.0).ground.unwrap().normal, [-FRAC_1_SQRT_2; 2]);
    assert_at(body.feet(), [24.0, 8.0]);
}

#[test]
fn a_slope_into_a_ceiling_is_a_dead_end() {
    let terrain = level(&["####", "    ", "  /#", "####"]);
    let mut body = Body::new([8.0, 48.0], [8.0, 20.0]);
    let contacts = run_for(60, &mut body, &terrain, 120.0);
    assert!(contacts.right.is_some() && contacts.ground.is_some());
    assert_at(body.rect().max(), [44.0, 36.0]);
}

#[test]
fn low_ledges_are_stepped_over_and_high_ones_are_walls() {
    for (height, end) in [(0.125, [68.0, 14.0]), (0.25, [28.0, 16.0])] {
        let mut terrain = level(&["      ", "######"]);
        (2..6).for_each(|column| terrain.set_cell(column, 0, Cell::slope(height, height)));
        let mut body = standing(&terrain, [8.0, 16.0]);
        run_for(60, &mut body, &terrain, 60.0);
        assert_at(body.feet(), end);
    }
}

#[test]
fn corner_correction_slips_the_head_past_a_corner() {
    let terrain = level(&["#  ", "   "]);
    for (correction, x, end) in [(0.0, 17.0, [17.0, 30.0]), (4.0, 17.0, [20.0, 26.0]), (4.0, 15.0, [15.0, 30.0])] {
        let mut body = Body::new([x, 31.0], [8.0, 14.0]);
        (body.corner_correction, body.velocity.y) = (correction, -300.0);
        assert_eq!(body.step(&terrain, TICK).ceiling.is_some(), end[1] == 30.0);
        assert_at(body.feet(), end);
    }
}

#[test]
fn corner_correction_lifts_the_feet_onto_a_ledge() {
    let terrain = level(&["  ", " #"]);
    for (correction, end) in [(0.0, [12.0, 19.0]), (4.0, [16.0, 16.0])] {
        let mut body = Body::new([11.0, 19.0], [8.0, 14.0]);
        (body.corner_correction, body.velocity.x) = (correction, 300.0);
        body.step(&terrain, TICK);
        assert_at(body.feet(), end);
    }
}

#[test]
fn a_body_placed_a_little_inside_comes_out_and_a_buried_one_is_crushed() {
    let terrain = level(&["   ", "###", "###"]);
    assert_at(standing(&terrain, [24.0, 21.0]).feet(), [24.0, 16.0]);
    assert!(run(&mut Body::new([24.0, 40.0], [8.0, 14.0]), &terrain, 0.0).crushed);
}

#[test]
fn grids_beyond_the_limits_are_refused() {
    let area = Rect::new(0.0, 0.0, 16.0, 16.0);
    let error = Terrain::from_fn(area, [u32::MAX; 2], |_, _| Cell::EMPTY).unwrap_err();
    assert!(error.to_string().contains("268435456"), "{error}");
    assert!(Terrain::from_fn(Rect { w: f32::NAN, ..area }, [1, 1], |_, _| Cell::EMPTY).is_err());
}

#[test]
fn strange_numbers_cause_no_panic_and_no_endless_loop() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -3.0, f32::MAX] {
        let mut terrain = level(&["  /#", "####"]);
        terrain.set_cell(0, 0, Cell::slope(bad, 0.5));
        terrain.add_ground([[0.0, 12.0], [bad, bad], [60.0, 12.0]]);
        let platform = terrain.add_platform(Rect::new(0.0, 10.0, 20.0, bad));
        for mut body in
            [Body::new([20.0, 9.0], [8.0, 8.0]), Body::new([bad; 2], [8.0, 8.0]), Body::new([20.0, 9.0], [bad; 2])]
        {
            (body.max_slope, body.step_height, body.corner_correction) = (bad, bad, bad);
            for dt in [TICK, Duration::ZERO, Duration::MAX] {
                terrain.move_platform(platform, [bad, 10.0]);
                body.velocity = vec2(bad, bad);
                body.step(&terrain, dt);
                body.probe(&terrain, Side::Down, bad);
                terrain.cast(engine::Segment::new([bad, 0.0], [9.0, bad]));
                assert!(body.velocity.iter().all(|speed| speed.is_finite()));
            }
        }
    }
}
