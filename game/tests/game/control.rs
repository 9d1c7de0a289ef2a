//! The ways in which the controls forgive, and the hero's states.

use crate::support::*;
use engine::Controls;
use engine::vec2;
use game::rules::{Event, Pose};

const FLAT: [&str; 6] = ["........", "........", "........", "........", "...S....", "########"];

#[test]
fn a_jump_works_for_a_tenth_of_a_second_after_an_edge() {
    let mut trial = Trial::new(&[".S......", "###.....", "###.....", "###....."], "");
    trial.until(RIGHT, |trial| !trial.on_ground());
    let jumps_after = |ticks| trial.clone().run(ticks, RIGHT).run(1, Controls { steer: 1.0, ..JUMP }).saw(Event::Jump);
    // The sixth tick in the air ends at 0.1 s.
    assert_eq!([0, 5, 6, 12].map(jumps_after), [true, true, false, false]);
}

#[test]
fn a_jump_pressed_just_before_landing_happens_on_landing() {
    let mut trial = Trial::new(&FLAT, "");
    trial.run(1, JUMP);
    let flight = trial.clone().until(HOLD, Trial::on_ground);
    let jumps_when_early_by = |ticks| {
        let mut trial = trial.clone();
        trial.run(flight - ticks, HOLD).run(1, JUMP);
        (0..ticks + 3).any(|_| trial.run(1, HOLD).saw(Event::Jump))
    };
    assert_eq!([1, 6, 12].map(jumps_when_early_by), [true, true, false]);
}

#[test]
fn the_longer_jump_is_held_the_higher_it_goes() {
    let height = |held| {
        let mut trial = Trial::new(&FLAT, "");
        200.0 - trial.run(1, JUMP).highest(held, HOLD).min(trial.highest(60, IDLE))
    };
    let [tap, short, full] = [0, 8, 40].map(height);
    assert!(tap < 80.0 && tap + 20.0 < short && short + 20.0 < full, "{tap} {short} {full}");
    assert!((120.0..160.0).contains(&full), "a full jump clears three tiles and not four: {full}");
}

#[test]
fn gravity_is_halved_at_the_top_of_a_held_jump() {
    let mut trial = Trial::new(&FLAT, "");
    let pull = |trial: &mut Trial| -trial.velocity().y + trial.run(1, HOLD).velocity().y;
    let rising = pull(trial.run(1, JUMP));
    trial.until(HOLD, |trial| trial.velocity().y > -30.0);
    assert!((pull(&mut trial) - rising / 2.0).abs() < 0.01);
}

#[test]
fn a_head_that_clips_a_corner_slips_round_it() {
    let top_from = |x| {
        let mut trial = Trial::new(&["........", "........", "###.....", "........", "...S....", "########"], "");
        trial.world.hero.controller.body.teleport([x, 200.0]);
        trial.run(1, IDLE).run(1, JUMP).highest(40, HOLD)
    };
    // The roof ends at x = 120 and y = 120, and the hero is 22 wide and 46 tall.
    assert!(top_from(125.0) < 80.0, "6 units under the roof");
    assert!((top_from(110.0) - 166.0).abs() < 0.1, "21 units under the roof");
}

#[test]
fn the_hurt_box_is_smaller_than_the_body_which_is_smaller_than_the_frame() {
    let mut trial = Trial::new(&["........", ".S..^...", "########"], "");
    let (thorns, frame) = (trial.course.entities[0].area, trial.world.hero.sprite.bounds());
    let body = trial.world.hero.get_body().rect();
    assert_eq!(frame.union(body), frame);
    trial.world.hero.controller.body.teleport([thorns.x - body.w / 2.0 + 3.0, 80.0]);
    assert!(trial.run(5, IDLE).world.hero.get_body().rect().overlaps(thorns));
    assert_eq!(trial.world.death_count, 0);
    assert_eq!(trial.run(10, RIGHT).world.death_count, 1);
}

#[test]
fn the_hero_goes_through_its_states_and_landing_ends_by_itself() {
    let mut trial = Trial::new(&FLAT, "");
    let mut poses = Vec::new();
    for (ticks, controls) in [(2, IDLE), (5, RIGHT), (1, JUMP), (90, HOLD)] {
        poses.extend((0..ticks).map(|_| trial.run(1, controls).world.hero.get_pose()));
    }
    poses.dedup();
    assert_eq!(poses, [Pose::Idle, Pose::Run, Pose::Jump, Pose::Fall, Pose::Land, Pose::Idle]);
}

#[test]
fn dying_ends_at_the_checkpoint_in_under_a_second() {
    for hazard in ["......^.", "........"] {
        let floor = if hazard.contains('^') { "########" } else { "#####..." };
        let row = format!("S{}", &hazard[1..]);
        let mut trial = Trial::new(&["........", &row, floor], &point("checkpoint", 140, 80, ""));
        trial.until(RIGHT, |trial| trial.world.hero.get_pose() == Pose::Die);
        assert!(trial.until(RIGHT, |trial| trial.world.hero.get_pose() == Pose::Idle) < 60);
        assert_eq!([trial.feet(), trial.world.hero.sprite.position()], [vec2(140.0, 80.0); 2]);
    }
}

#[test]
fn kicking_between_two_walls_climbs_a_chimney() {
    let mut rows = vec!["#...#"; 14];
    rows.extend(["#.S.#", "#####"]);
    let mut trial = Trial::new(&rows, "");
    trial.run(1, JUMP);
    for steer in [1.0, -1.0, 1.0, -1.0] {
        let touches = |trial: &Trial| (trial.feet().x - 100.0) * steer > 48.9;
        trial.until(Controls { steer, ..HOLD }, touches);
        assert!(trial.run(1, JUMP).saw(Event::Jump));
    }
    assert!(trial.highest(20, HOLD) < 600.0 - 10.0 * 40.0);
}

#[test]
fn a_ledge_is_jumped_up_through_and_dropped_through() {
    let mut trial = Trial::new(&["...", "...", "===", ".S.", "###"], "");
    assert_eq!(trial.run(1, JUMP).run(60, HOLD).feet().y, 80.0);
    assert_eq!(trial.run(40, Controls { drop: true, ..IDLE }).feet().y, 160.0);
}
