use crate::{assert_at, level, run, run_for, standing};
use engine::{Body, Contacts, PlatformId, Rect, Surface, Terrain, Vec2};

/// Moves a platform by `step` in each tick, while the body stands by.
fn carry(terrain: &mut Terrain, id: PlatformId, step: [f32; 2], ticks: u32, body: &mut Body) -> Contacts {
    (0..ticks).fold(Contacts::default(), |_, _| {
        terrain.move_platform(id, terrain.platform(id).min() + Vec2::from(step));
        run(body, terrain, 0.0)
    })
}

#[test]
fn a_platform_carries_a_body_every_way_at_any_speed() {
    for add in [Terrain::add_platform, Terrain::add_one_way_platform] {
        let mut terrain = Terrain::default();
        let lift = add(&mut terrain, Rect::new(0.0, 100.0, 32.0, 4.0));
        let mut body = standing(&terrain, [10.0, 100.0]);
        for step in [[1.3, 0.0], [0.0, -2.1], [-0.7, 9.0], [40.0, -60.0], [-50.0, 70.0], [0.0, 0.0]] {
            for _ in 0..20 {
                let contacts = carry(&mut terrain, lift, step, 1, &mut body);
                assert_eq!((contacts.ground.unwrap().surface, contacts.landed), (Surface::Platform(lift), None));
                assert_at(contacts.carried / 60.0, step);
                assert_at(body.feet() - terrain.platform(lift).min(), [10.0, 0.0]);
            }
        }
    }
}

#[test]
fn a_move_carries_once_and_placing_does_not_carry() {
    let mut terrain = Terrain::default();
    let lift = terrain.add_platform(Rect::new(0.0, 100.0, 32.0, 4.0));
    let mut body = standing(&terrain, [10.0, 100.0]);
    carry(&mut terrain, lift, [3.0, 0.0], 1, &mut body);
    assert_eq!(terrain.platform_at(lift, 0.5).x, 1.5);
    run_for(5, &mut body, &terrain, 0.0);
    terrain.place_platform(lift, [6.0, 100.0]);
    assert_eq!(terrain.platform_at(lift, 0.5).x, 6.0);
    run(&mut body, &terrain, 0.0);
    assert_at(body.feet(), [13.0, 100.0]);
}

#[test]
fn a_rising_platform_catches_a_falling_body() {
    for add in [Terrain::add_platform, Terrain::add_one_way_platform] {
        let mut terrain = Terrain::default();
        let lift = add(&mut terrain, Rect::new(0.0, 100.0, 32.0, 1.0));
        let mut body = Body::new([10.0, 0.0], [8.0, 14.0]);
        assert!(carry(&mut terrain, lift, [0.0, -45.0], 5, &mut body).ground.is_some());
        assert_at(body.feet(), [10.0, -125.0]);
    }
}

#[test]
fn a_wall_wipes_a_body_off_its_platform() {
    let mut terrain = level(&["   #", "    "]);
    let lift = terrain.add_platform(Rect::new(0.0, 16.0, 32.0, 4.0));
    let mut body = standing(&terrain, [20.0, 16.0]);
    assert!(!carry(&mut terrain, lift, [2.0, 0.0], 20, &mut body).crushed);
    assert_at(body.feet(), [44.0, 16.0]);
    assert_eq!(carry(&mut terrain, lift, [2.0, 0.0], 6, &mut body).ground, None);
}

#[test]
fn a_solid_platform_pushes_a_body_and_crushes_it_against_a_wall() {
    let mut terrain = level(&["    #", "    #", "#####"]);
    let ram = terrain.add_platform(Rect::new(0.0, 0.0, 16.0, 32.0));
    let mut body = standing(&terrain, [30.0, 32.0]);
    assert!(!carry(&mut terrain, ram, [2.0, 0.0], 20, &mut body).crushed);
    assert_at(body.feet(), [60.0, 32.0]);
    assert!(carry(&mut terrain, ram, [2.0, 0.0], 1, &mut body).crushed);
    assert_at(body.feet(), [60.0, 32.0]);
}

#[test]
fn a_one_way_lift_leaves_a_body_under_a_ceiling() {
    let mut terrain = level(&["##", "  ", "  ", "##"]);
    let lift = terrain.add_one_way_platform(Rect::new(0.0, 40.0, 32.0, 0.0));
    let mut body = standing(&terrain, [16.0, 40.0]);
    assert!((0..40).all(|_| !carry(&mut terrain, lift, [0.0, -1.0], 1, &mut body).crushed));
    assert_at(body.feet(), [16.0, 48.0]);
}

#[test]
fn a_body_drops_through_a_moving_floor() {
    for speed in [-2.0, 2.0] {
        let mut terrain = Terrain::default();
        let lift = terrain.add_one_way_platform(Rect::new(0.0, 40.0, 32.0, 4.0));
        let mut body = standing(&terrain, [16.0, 40.0]);
        carry(&mut terrain, lift, [0.0, speed], 3, &mut body);
        assert!(body.drop_through(&terrain));
        assert!((0..20).all(|_| carry(&mut terrain, lift, [0.0, speed], 1, &mut body).ground.is_none()));
    }
}

#[test]
fn a_disabled_platform_holds_nothing() {
    let mut terrain = Terrain::default();
    let crumbling = terrain.add_platform(Rect::new(0.0, 40.0, 32.0, 8.0));
    let mut body = standing(&terrain, [16.0, 40.0]);
    terrain.set_platform_enabled(crumbling, false);
    assert_eq!(run(&mut body, &terrain, 0.0).ground, None);
    terrain.set_platform_enabled(crumbling, true);
    assert!(run(&mut body, &terrain, 0.0).ground.is_some());
}

#[test]
fn each_of_many_platforms_carries_its_own_body_however_far_it_goes() {
    let mut terrain = Terrain::default();
    let corners: Vec<_> =
        (0..200).map(|index| engine::vec2((index % 20) as f32 * 50.0, (index / 20) as f32 * 50.0)).collect();
    let platforms: Vec<_> = corners.iter().map(|&corner| terrain.add_platform(Rect::at(corner, [20.0, 4.0]))).collect();
    let mut bodies: Vec<_> = corners.iter().map(|corner| standing(&terrain, [corner.x + 10.0, corner.y])).collect();
    for tick in 1..=100 {
        let offset = engine::vec2(3.0, -2.0) * tick as f32;
        platforms.iter().zip(&corners).for_each(|(&id, corner)| terrain.move_platform(id, corner + offset));
        bodies.iter_mut().for_each(|body| _ = run(body, &terrain, 0.0));
    }
    bodies.iter().zip(&corners).for_each(|(body, corner)| assert_at(body.feet(), [corner.x + 310.0, corner.y - 200.0]));
}
