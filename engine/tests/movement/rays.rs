use crate::stress::{between, world};
use crate::{assert_at, level};
use engine::{Collider, Segment, Surface, vec2};

#[test]
fn a_ray_tells_what_it_hits_first() {
    let terrain = level(&["  - ", "   /", "####"]);
    let (hit, surface) = terrain.cast(Segment::new([-100.0, 24.0], [100.0, 24.0])).unwrap();
    assert_eq!(surface, Surface::Cell { column: 3, row: 1 });
    assert_at(hit.point, [56.0, 24.0]);
    assert_at(hit.normal * 2f32.sqrt(), [-1.0, -1.0]);
    assert_at(terrain.cast(Segment::new([40.0, -9.0], [40.0, 90.0])).unwrap().0.point, [40.0, 0.0]);
    assert_eq!(terrain.cast(Segment::new([40.0, 30.0], [40.0, -90.0])), None);
}

#[test]
fn a_ray_skims_a_floor_but_does_not_slip_between_cells() {
    let terrain = level(&["   #", "   #", "####"]);
    for y in [16.0, 32.0] {
        assert_at(terrain.cast(Segment::new([4.0, y], [99.0, y])).unwrap().0.point, [48.0, y]);
    }
    assert_eq!(terrain.cast(Segment::new([16.0, 40.0], [16.0, 0.0])).unwrap().0.t, 0.0);
}

#[test]
fn rays_find_what_brute_force_finds() {
    let rng = &mut fastrand::Rng::with_seed(3);
    for _ in 0..10 {
        let world = world(rng, vec2(-100.0, -50.0));
        let platforms =
            |solid| world.platforms.iter().filter(move |p| p.1 == solid).map(|p| world.terrain.platform(p.0));
        let solids: Vec<Collider> =
            world.blocks.iter().map(Into::into).chain(platforms(true).map(Into::into)).collect();
        let tops = world.one_way.iter().copied().chain(platforms(false));
        let floors: Vec<_> =
            tops.map(|top| Segment::new(top.min(), vec2(top.right(), top.y))).chain(world.ridge.segments()).collect();
        for _ in 0..200 {
            let [from, to] = [(); 2].map(|()| vec2(between(rng, -150.0, 600.0), between(rng, -80.0, 330.0)));
            let ray = Segment::new(from, to);
            let facing = floors.iter().filter(|floor| (floor.to - floor.from).perp(&(to - from)) > 0.0);
            let on_floors = facing.filter_map(|&floor| ray.crossing(floor)).map(|crossing| crossing.t);
            let expected = solids.iter().filter_map(|solid| Some(solid.cast(ray)?.t)).chain(on_floors).reduce(f32::min);
            let found = world.terrain.cast(ray).map(|(hit, _)| hit.t);
            assert!((found.unwrap_or(2.0) - expected.unwrap_or(2.0)).abs() < 1e-4, "{ray:?}: {found:?}, {expected:?}");
        }
    }
}
