use crate::{TICK, assert_at};
use engine::{Body, Rect, Terrain, Transform, Vec2, vec2};

/// Returns the eight rotations and reflections of the plane that keep the axes.
fn list_symmetries() -> impl Iterator<Item = Transform> {
    let transpose = Transform { linear: engine::common::Mat2::new(0.0, 1.0, 1.0, 0.0), ..Transform::IDENTITY };
    let flips = [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(Transform::scaling);
    flips.into_iter().flat_map(move |flip| [flip, flip * transpose])
}

/// Moves a body of 12 x 12 from the origin for one second, and returns its centre before `symmetry` is applied.
fn simulate(terrain: &Terrain, symmetry: Transform, velocity: [f32; 2]) -> Vec2 {
    let mut body = Body::new_top_down([9.0, 9.0], [12.0, 12.0]);
    body.teleport([0.0, 6.0]);
    for _ in 0..60 {
        body.velocity = symmetry.apply(velocity);
        body.step(terrain, TICK);
    }
    symmetry.inverse().unwrap().apply(body.get_center())
}

#[test]
fn a_small_bump_is_passed_and_a_large_one_stops_on_every_side() {
    for symmetry in list_symmetries() {
        for (bump_height, expected_x) in [(2.0, 120.0), (3.0, 34.0)] {
            let mut terrain = Terrain::default();
            terrain.add_platform(symmetry.bounds(Rect::new(-50.0, 6.0, 300.0, 10.0)));
            terrain.add_platform(symmetry.bounds(Rect::new(40.0, 6.0 - bump_height, 10.0, bump_height)));
            assert_at(simulate(&terrain, symmetry, [120.0, 60.0]), [expected_x, 0.0]);
        }
    }
}

#[test]
fn a_slanted_wall_deflects_the_move_on_every_side() {
    for symmetry in list_symmetries() {
        let mut terrain = Terrain::default();
        // Its long side is at 45 degrees, and touches the body's corner at (6, 6).
        let outline = [[-94.0, 106.0], [106.0, -94.0], [106.0, 106.0], [-94.0, 106.0]];
        terrain.add_ground(outline.map(|point| symmetry.apply(point)));
        assert_at(simulate(&terrain, symmetry, [60.0, 0.0]), [30.0, -30.0]);
    }
}

#[test]
fn a_platform_below_is_a_contact_but_does_not_carry() {
    let mut terrain = Terrain::default();
    let platform = terrain.add_platform(Rect::new(-50.0, 0.0, 100.0, 10.0));
    let mut body = Body::new_top_down([0.0, 0.0], [12.0, 12.0]);
    let contacts = body.step(&terrain, TICK);
    assert_eq!((contacts.ground.map(|contact| contact.normal), contacts.landed), (Some(vec2(0.0, -1.0)), None));
    terrain.move_platform(platform, [-45.0, -3.0]);
    body.step(&terrain, TICK);
    assert_at(body.feet(), [0.0, -3.0]);
}
