use crate::{TICK, assert_at};
use engine::{FollowCamera, Rect, ms, vec2};
use std::time::Duration;

const STILL: [f32; 2] = [0.0; 2];

fn at_origin() -> FollowCamera {
    let mut follow = FollowCamera::new([640.0, 360.0]);
    follow.snap_to(STILL);
    follow
}

#[test]
fn it_starts_on_its_target() {
    let mut follow = FollowCamera::new([640.0, 360.0]);
    follow.update([900.0, 70.0], STILL, TICK);
    assert_at(follow.camera(0.0).position, [900.0, 70.0]);
}

#[test]
fn it_makes_up_half_the_way_in_a_half_life_at_any_tick_rate() {
    for ticks in [1, 4, 20] {
        let mut follow = at_origin();
        (0..ticks).for_each(|_| follow.update([80.0, -40.0], STILL, ms(100) / ticks));
        assert_at(follow.camera(1.0).position, [40.0, -20.0]);
    }
}

#[test]
fn it_is_blended_between_ticks_but_not_across_a_snap() {
    let mut follow = at_origin();
    follow.update([80.0, 0.0], STILL, ms(100));
    assert_at(follow.camera(0.25).position, [10.0, 0.0]);
    follow.snap_to([500.0, 0.0]);
    assert_at(follow.camera(0.25).position, [500.0, 0.0]);
}

#[test]
fn it_looks_ahead_up_to_a_quarter_of_the_view() {
    for (speed, lead) in [(100.0, 40.0), (-5000.0, -160.0)] {
        let mut follow = at_origin();
        follow.update(STILL, [speed, 300.0], ms(60_000));
        assert_at(follow.camera(1.0).position, [lead, 0.0]);
    }
}

#[test]
fn it_ignores_moves_within_the_dead_zone() {
    let mut follow = at_origin();
    (follow.dead_zone, follow.half_life) = (vec2(20.0, 30.0), Duration::ZERO);
    follow.update([50.0, -25.0], STILL, TICK);
    assert_at(follow.camera(1.0).position, [30.0, 0.0]);
}

#[test]
fn it_stays_within_bounds_and_centres_on_small_ones() {
    let mut follow = at_origin();
    (follow.bounds, follow.zoom) = (Some(Rect::new(0.0, 0.0, 1000.0, 100.0)), 2.0);
    follow.update([5000.0, 0.0], STILL, ms(60_000));
    assert_eq!(follow.visible(), Rect::new(680.0, -40.0, 320.0, 180.0));
    assert_at(follow.camera(0.0).position, [160.0, 50.0]);
    assert_eq!(follow.camera(0.0).zoom, 2.0);
}

#[test]
fn a_shake_keeps_within_its_strength_and_dies_away() {
    let mut follow = at_origin();
    follow.shake(6.0, ms(300));
    follow.shake(1.0, ms(5000));
    let mut reach = || (follow.update(STILL, STILL, TICK), follow.camera(1.0).position.amax()).1;
    let widest = (0..18).map(|_| reach()).fold(0.0, f32::max);
    assert!((3.0..=6.0).contains(&widest), "{widest}");
    assert_eq!(reach(), 0.0);
}

#[test]
fn it_recovers_from_strange_numbers() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -3.0, f32::MAX] {
        let mut odd = FollowCamera::new([bad; 2]);
        (odd.zoom, odd.bounds) = (bad, Some([bad; 4].into()));
        [odd.offset, odd.dead_zone, odd.look_ahead] = [[bad; 2].into(); 3];
        odd.shake(bad, TICK);
        [Duration::ZERO, TICK, Duration::MAX].into_iter().for_each(|dt| odd.update([1.0, bad], [bad, 1.0], dt));
        assert_eq!(odd.camera(bad).zoom.to_bits(), bad.to_bits());
        assert_eq!(odd.visible().is_empty(), bad != f32::MAX);
    }
    for bad in [f32::NAN, f32::INFINITY] {
        let mut follow = at_origin();
        follow.shake(bad, Duration::ZERO);
        follow.update([bad; 2], [bad; 2], Duration::MAX);
        follow.update([7.0, 8.0], STILL, TICK);
        assert_at(follow.camera(1.0).position, [7.0, 8.0]);
    }
}

#[test]
fn a_viewport_centres_the_target_in_itself_and_limits_the_view() {
    let mut follow = FollowCamera::new([640.0, 360.0]);
    (follow.viewport, follow.zoom) = (Some(Rect::new(320.0, 0.0, 320.0, 360.0)), 2.0);
    follow.bounds = Some(Rect::new(0.0, 0.0, 1000.0, 1000.0));
    follow.snap_to([500.0, 500.0]);
    assert_eq!(follow.camera(1.0).to_screen([500.0, 500.0], follow.screen), vec2(480.0, 180.0));
    assert_eq!(follow.get_view(1.0).to_world([500.0, 180.0]), Some(vec2(510.0, 500.0)));
    follow.snap_to([0.0, 0.0]);
    assert_eq!(follow.camera(1.0).to_screen([0.0, 0.0], follow.screen), vec2(320.0, 0.0));
    assert_eq!(follow.visible(), Rect::new(0.0, 0.0, 160.0, 180.0));
}
