use crate::seeded;
use engine::{BroadPhase, Collider, Rect, SpatialHash, Transform, vec2};
use proptest::prelude::*;

fn sorted_pairs(broad: &mut BroadPhase, rects: &[Rect]) -> Vec<(usize, usize)> {
    let mut pairs = broad.pairs(rects.iter().copied()).to_vec();
    pairs.sort_unstable();
    pairs
}

#[test]
fn neighbours_on_a_grid_are_no_pairs() {
    let tiles: Vec<_> =
        (0..400).map(|n| Rect::new((n % 20 - 10) as f32 * 8.0, (n / 20 - 10) as f32 * 8.0, 8.0, 8.0)).collect();
    assert_eq!(sorted_pairs(&mut BroadPhase::new(), &tiles), []);
}

#[test]
fn empty_and_unreal_rectangles_meet_nothing_and_endless_ones_meet_all() {
    let rects = [
        Rect::new(0.0, 0.0, 9.0, 9.0),
        Rect::new(f32::NAN, 0.0, 9.0, 9.0),
        Rect::new(5.0, 5.0, -2.0, 2.0),
        Rect::new(5.0, 5.0, 0.0, 0.0),
        Rect::new(-1e30, -1e30, f32::INFINITY, f32::INFINITY),
    ];
    assert_eq!(sorted_pairs(&mut BroadPhase::new(), &rects), [(0, 4)]);
}

fn any_rect() -> impl Strategy<Value = Rect> {
    let place = || prop_oneof![8 => -300.0..300f32, 8 => (-30..30).prop_map(|n| n as f32 * 8.0), 1 => -1e7..1e7f32];
    let side = || prop_oneof![20 => 0.0..30f32, 20 => Just(8.0), 1 => 0.0..3000f32];
    [place().boxed(), place().boxed(), side().boxed(), side().boxed()].prop_map(Rect::from)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn it_finds_the_shapes_that_overlap(forms in prop::collection::vec((any_rect(), 0..5), 0..200)) {
        let shape = |&(rect, kind): &(Rect, i32)| match kind {
            0 => Collider::from(rect),
            1 => Collider::circle(rect.min(), rect.w),
            2 => Collider::circle(rect.min(), rect.w).transformed(Transform::scaling([1.0, 0.5])),
            3 => Collider::circle(rect.min(), rect.w).transformed(Transform::scaling([-1.0, -1.0])),
            _ => Collider::from(rect).transformed(Transform::rotation(0.5)),
        };
        let all = (0..forms.len()).flat_map(|a| (a + 1..forms.len()).map(move |b| (a, b)));
        let expected: Vec<_> = all.filter(|&(a, b)| shape(&forms[a]).overlaps(shape(&forms[b]))).collect();
        let mut found = BroadPhase::new().overlapping(&forms, shape).to_vec();
        found.sort_unstable();
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn it_finds_what_brute_force_finds(rounds in prop::collection::vec(prop::collection::vec(any_rect(), 0..400), 2)) {
        let mut broad = BroadPhase::new();
        for rects in rounds {
            let all = (0..rects.len()).flat_map(|a| (a + 1..rects.len()).map(move |b| (a, b)));
            let expected: Vec<_> = all.filter(|&(a, b)| rects[a].overlaps(rects[b])).collect();
            prop_assert_eq!(sorted_pairs(&mut broad, &rects), expected);
        }
    }
}

#[test]
fn a_spatial_hash_finds_what_a_linear_search_finds() {
    let mut random = fastrand::Rng::with_seed(5);
    for (point_count, cell_size) in [(0, 8.0), (1, 8.0), (7, 0.0), (300, 3.0), (300, 16.0), (300, f32::INFINITY)] {
        let mut create_point = || vec2(random.f32() - 0.5, random.f32() - 0.5) * 200.0;
        let mut points: Vec<_> = (0..point_count).map(|_| create_point()).collect();
        points.extend([vec2(f32::NAN, 0.0), vec2(0.0, f32::INFINITY), vec2(1e15, -1e15)]);
        let mut hash = SpatialHash::new(cell_size);
        hash.rebuild(points.iter().copied());
        for radius in [-5.0, 0.0, 4.0, 15.0, 70.0, f32::INFINITY, f32::NAN].repeat(30) {
            let (center, mut found) = (create_point(), Vec::new());
            hash.visit_within(center, radius, |index, _| found.push(index));
            found.sort_unstable();
            let get_distance = |index: &usize| (points[*index] - center).norm();
            let expected: Vec<_> = (0..points.len()).filter(|index| get_distance(index) < radius).collect();
            assert_eq!(found, expected);
            let nearest = expected.into_iter().min_by(|a, b| get_distance(a).total_cmp(&get_distance(b)));
            assert_eq!(hash.find_nearest(center, radius).map(|(index, _)| index), nearest);
        }
    }
}

#[test]
fn separation_is_half_of_each_overlap_and_splits_coincident_points() {
    let mut hash = SpatialHash::new(16.0);
    hash.rebuild([vec2(0.0, 0.0), vec2(4.0, 0.0), vec2(0.0, -8.0), vec2(50.0, 50.0), vec2(50.0, 50.0)]);
    assert_eq!(hash.compute_separation(0, 10.0), vec2(-3.0, 1.0));
    let [first, second] = [3, 4].map(|index| hash.compute_separation(index, 10.0));
    assert!(first == -second && (first.norm() - 5.0).abs() < 1e-5);
}
