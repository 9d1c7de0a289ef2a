//! What each entity in a level does.

use crate::support::*;
use engine::Controls;
use game::rules::Event;

/// A floor at y = 400 made of `ground`, with the start at x = 60.
fn field(ground: &str, objects: &str) -> String {
    let (air, start, floor) = (".".repeat(40), format!(".S{}", ".".repeat(38)), ground.repeat(40));
    tmx(&[vec![air.as_str(); 9], vec![&start, &floor]].concat(), objects, "")
}

fn on_rock(objects: &str) -> Trial {
    Trial::of(&field("#", objects))
}

#[test]
fn a_spring_throws_the_hero_seven_tiles_up() {
    let height = 400.0 - on_rock(&point("spring", 60, 400, "")).highest(50, IDLE);
    assert!((280.0..330.0).contains(&height), "{height}");
}

#[test]
fn an_enemy_hurts_from_the_side_and_is_a_springboard_from_above() {
    for enemy in [point("beetle", 300, 400, ""), point("moth", 300, 380, "")] {
        assert_eq!(on_rock(&enemy).run(60, RIGHT).world.death_count, 1);
        let mut trial = on_rock(&enemy);
        trial.world.hero.controller.body.teleport([300.0, 250.0]);
        trial.until(IDLE, |trial| trial.saw(Event::Trigger(0)));
        assert!(trial.velocity().y < -600.0);
        assert_eq!(trial.run(60, IDLE).world.death_count, 0);
    }
}

#[test]
fn a_lift_carries_the_hero_to_its_far_end_in_half_its_time() {
    let mut trial = on_rock(&area("lift", [200, 200, 120, 40], "dx=5 dy=-2 seconds=4"));
    trial.world.hero.controller.body.teleport([260.0, 200.0]);
    assert!((trial.run(119, IDLE).feet() - engine::vec2(460.0, 120.0)).norm() < 1.0, "{}", trial.feet());
}

#[test]
fn a_crumbling_platform_bears_the_hero_for_a_moment_and_comes_back() {
    let mut trial = on_rock(&area("crumble", [20, 320, 80, 40], ""));
    trial.run(1, JUMP).until(HOLD, Trial::on_ground);
    assert_eq!(trial.run(25, IDLE).feet().y, 320.0);
    assert_eq!(trial.run(40, IDLE).feet().y, 400.0);
    trial.run(150, IDLE).run(1, JUMP).until(HOLD, Trial::on_ground);
    assert_eq!(trial.feet().y, 320.0);
}

#[test]
fn a_bridge_of_light_is_gone_for_the_end_of_each_cycle() {
    let mut trial = on_rock(&area("aurora", [20, 320, 80, 40], "seconds=4"));
    trial.run(1, JUMP).until(HOLD, Trial::on_ground);
    trial.until(IDLE, |trial| !trial.on_ground());
    assert_eq!(trial.world.tick, (0.62_f32 * 240.0).ceil() as u32);
}

#[test]
fn wind_carries_a_jump_and_an_updraft_lifts() {
    let mut trial = on_rock(&area("wind", [0, 0, 1600, 400], "dx=6"));
    let before = trial.run(1, JUMP).feet().x;
    assert!((trial.run(30, HOLD).feet().x - before - 120.0).abs() < 0.1, "6 tiles a second for half a second");
    assert!(on_rock(&area("wind", [0, 100, 120, 300], "dy=-10")).highest(90, IDLE) < 100.0);
}

#[test]
fn ice_is_faster_and_slower_to_stop_on() {
    let [rock, ice] = ["#", "~"].map(|ground| {
        let mut trial = Trial::of(&field(ground, ""));
        (trial.run(90, RIGHT).velocity().x, trial.until(LEFT, |trial| trial.velocity().x <= 0.0))
    });
    assert!(ice.0 > rock.0 * 1.2 && ice.1 > rock.1 * 3, "{rock:?} {ice:?}");
}

#[test]
fn an_icicle_falls_on_one_who_stops_below_it_and_misses_one_who_runs() {
    let icicle = point("icicle", 300, 160, "");
    assert_eq!(on_rock(&icicle).run(120, RIGHT).world.death_count, 0);
    let mut trial = on_rock(&icicle);
    trial.until(RIGHT, |trial| trial.feet().x > 284.0);
    assert_eq!(trial.run(60, IDLE).world.death_count, 1);
}

#[test]
fn a_ridge_is_run_down_without_leaving_it_and_gives_speed() {
    let mut trial = on_rock(r#"<object type="ridge" x="0" y="40"><polyline points="0,0 200,0 900,340"/></object>"#);
    trial.world.hero.controller.body.teleport([60.0, 40.0]);
    let level_speed = trial.run(20, RIGHT).velocity().x;
    trial.until(RIGHT, |trial| {
        assert!(trial.on_ground());
        trial.feet().x > 850.0
    });
    assert!(trial.velocity().x > level_speed * 1.4);
}

#[test]
fn the_storm_waits_for_the_first_step_and_then_catches_one_who_stops() {
    let map = field("#", "").replacen("<properties>", &format!("<properties>{}", properties("storm=5")), 1);
    let mut trial = Trial::of(&map);
    assert_eq!(trial.run(600, IDLE).run(120, RIGHT).world.death_count, 0);
    assert_eq!(trial.run(240, IDLE).world.death_count, 1);
}

#[test]
fn an_act_with_no_storm_is_a_shelter() {
    let map = field("#", &point("act", 500, 400, "storm=0"));
    let mut trial = Trial::of(&map.replacen("<properties>", &format!("<properties>{}", properties("storm=5")), 1));
    assert_eq!(trial.run(120, RIGHT).run(600, IDLE).world.death_count, 0);
}

#[test]
fn a_pit_area_counts_as_a_fall() {
    assert_eq!(on_rock(&area("pit", [300, 380, 40, 40], "")).run(60, RIGHT).world.death_count, 1);
}

#[test]
fn a_windmill_carries_the_hero_from_its_lowest_point_to_its_highest_in_half_its_time() {
    // The circle's centre is (400, 160) and its radius 160. The second sail starts at the bottom.
    let mut trial = on_rock(&area("windmill", [240, 0, 320, 320], "seconds=8"));
    trial.world.hero.controller.body.teleport([400.0, 319.0]);
    assert!((trial.run(239, IDLE).feet() - engine::vec2(400.0, 0.0)).norm() < 12.0, "{}", trial.feet());
}

#[test]
fn a_fast_slide_defeats_a_beetle_without_a_bounce() {
    let mut trial = on_rock(&point("beetle", 300, 400, ""));
    trial.world.hero.controller.body.velocity.x = 700.0;
    trial.until(DOWN, |trial| trial.saw(Event::Trigger(0)));
    assert!(trial.run(10, DOWN).on_ground() && trial.feet().x > 300.0 && trial.world.death_count == 0);
}

#[test]
fn a_stomp_freezes_the_world_and_chained_bounces_are_counted() {
    let mut trial = on_rock(&[point("moth", 300, 300, ""), point("moth", 300, 200, "")].concat());
    trial.world.hero.controller.body.teleport([300.0, 278.0]);
    trial.until(HOLD, |trial| trial.saw(Event::Trigger(0)));
    let (position, tick) = (trial.feet(), trial.world.tick);
    assert_eq!((trial.run(3, HOLD).feet(), trial.world.tick, trial.world.bounce_count), (position, tick, 1));
    trial.world.hero.controller.body.teleport([300.0, 178.0]);
    trial.until(HOLD, |trial| trial.saw(Event::Trigger(1)));
    assert_eq!(trial.world.bounce_count, 2);
    trial.until(RIGHT, Trial::on_ground);
    assert_eq!(trial.world.bounce_count, 0);
}

#[test]
fn the_flare_exists_from_the_canyon_and_is_refilled_by_ground_moths_and_embers() {
    let create_trial = |region: &str, objects: &str| {
        let property = format!(r#"<properties><property name="region" value="{region}"/>"#);
        Trial::of(&field("#", objects).replacen("<properties>", &property, 1))
    };
    let can_flare = |trial: &mut Trial| trial.run(1, JUMP).saw(Event::Flare);
    assert!(!can_flare(create_trial("meadow", "").run(1, JUMP).run(15, HOLD)));
    let mut trial = create_trial("canyon", "");
    assert!(can_flare(trial.run(1, JUMP).run(15, HOLD)) && !can_flare(trial.run(10, HOLD)));
    trial.until(IDLE, Trial::on_ground);
    assert!(trial.world.hero.has_charge());
    for class in ["moth", "ember"] {
        let mut trial = create_trial("canyon", &point(class, 600, 200, ""));
        assert!(can_flare(trial.run(1, JUMP).run(15, HOLD)));
        trial.world.hero.controller.body.teleport([600.0, 150.0]);
        assert!(!trial.run(1, IDLE).world.hero.has_charge());
        trial.until(IDLE, |trial| trial.saw(Event::Trigger(0)));
        assert!(trial.world.hero.has_charge(), "{class}");
    }
}

#[test]
fn a_players_own_ridge_can_be_slid_down() {
    let mut trial = on_rock(r#"<object type="ridge" x="0" y="40"><polyline points="0,0 900,340"/></object>"#);
    trial.world.hero.controller.body.teleport([200.0, 70.0]);
    let start = trial.run(20, IDLE).feet();
    trial.until(DOWN, |trial| trial.feet().x > 800.0);
    // Gravity is 1280 px/s², and friction 100 px/s² over a path that is nearly straight.
    let travel = trial.feet() - start;
    let expected_speed = (2.0 * (1280.0 * travel.y - 100.0 * travel.norm())).sqrt();
    assert!((trial.world.hero.controller.get_velocity().norm() / expected_speed - 1.0).abs() < 0.03);
}

#[test]
fn with_invincibility_neither_thorns_nor_a_pit_ends_a_run() {
    let mut trial = Trial::new(&["............", "S.^^........", "#####......#"], "");
    trial.world.is_invincible = true;
    assert_eq!(trial.run(400, Controls { steer: 1.0, ..IDLE }).world.death_count, 0);
    assert!(trial.on_ground() && trial.feet().x > 440.0);
}
