use common::{Polyline, Rect, Segment, vec2};
use proptest::prelude::*;

fn line(points: &[[i16; 2]]) -> Polyline {
    Polyline::new(points.iter().map(|point| point.map(f32::from)))
}

#[test]
fn awkward_segments_have_defined_answers() {
    let meet = |a: [[i16; 2]; 2], b: [[i16; 2]; 2]| {
        let [a, b] = [a, b].map(|ends| Segment::new(ends[0].map(f32::from), ends[1].map(f32::from)));
        a.crossing(b).map(|it| (it.point.x, it.t, it.other_t))
    };
    let base = [[0, 0], [10, 0]];
    assert_eq!(meet(base, [[5, -1], [5, 3]]), Some((5.0, 0.5, 0.25)));
    assert_eq!(meet(base, [[0, 1], [10, 1]]), None, "parallel");
    assert_eq!(meet(base, [[12, 0], [5, 0]]), Some((5.0, 0.5, 1.0)), "collinear, overlapping");
    assert_eq!(meet(base, [[-10, 0], [30, 0]]), Some((0.0, 0.0, 0.25)), "collinear, inside");
    assert_eq!(meet(base, [[11, 0], [20, 0]]), None, "collinear, apart");
    assert_eq!(meet(base, [[10, 0], [10, 9]]), Some((10.0, 1.0, 0.0)), "touching");
    assert_eq!(meet(base, [[5, 0], [5, 0]]), Some((5.0, 0.5, 0.0)), "a point on it");
    assert_eq!(meet(base, [[5, 1], [5, 1]]), None, "a point beside it");
    assert_eq!(meet([[5, 0], [5, 0]], base), Some((5.0, 0.0, 0.5)), "itself a point");
    assert_eq!(meet([[1, 1], [1, 1]], [[1, 1], [1, 1]]), Some((1.0, 0.0, 0.0)), "one point twice");
    assert_eq!(meet([[1, 1], [1, 1]], [[2, 1], [2, 1]]), None, "two points");
}

#[test]
fn a_vertical_line_spans_the_view() {
    assert_eq!(Polyline::vertical(7.0, Rect::new(0.0, 10.0, 640.0, 360.0)), line(&[[7, 10], [7, 370]]));
}

#[test]
fn closing_to_a_base_keeps_an_overhang() {
    let cliff = [[0, 50], [30, 40], [20, 10], [60, 20]];
    assert_eq!(line(&cliff).closed_to(100.0), line(&[&cliff[..], &[[60, 100], [0, 100], [0, 50]]].concat()));
    assert_eq!(line(&[[0, 9], [5, 0], [9, 9]]).closed_to(9.0), line(&[[0, 9], [5, 0], [9, 9], [0, 9]]));
    assert_eq!(line(&[]).closed_to(9.0), Polyline::default());
}

#[test]
fn stitching_changes_over_at_the_first_crossing() {
    let (first, second) = (line(&[[0, 0], [10, 10], [20, 0]]), line(&[[0, 5], [12, 5], [30, 5]]));
    assert_eq!(first.stitched(&second), line(&[[0, 0], [5, 5], [12, 5], [30, 5]]));
    assert_eq!(second.stitched(&first), line(&[[0, 5], [5, 5], [10, 10], [20, 0]]));
}

#[test]
fn stitching_lines_that_do_not_cross_joins_them_with_no_doubled_point() {
    let first = line(&[[0, 0], [10, 0]]);
    assert_eq!(first.stitched(&line(&[[20, 5], [30, 5]])), line(&[[0, 0], [10, 0], [20, 5], [30, 5]]));
    assert_eq!(first.stitched(&line(&[[10, 0], [30, 5]])), line(&[[0, 0], [10, 0], [30, 5]]));
    assert_eq!([first.stitched(&line(&[])), line(&[]).stitched(&first)], [first.clone(), first]);
}

#[test]
fn a_crossing_at_a_joint_is_reported_once() {
    let crossings = line(&[[0, 0], [5, 5], [10, 0], [20, 10]]).crossings(&line(&[[0, 5], [5, 5], [25, 5]]));
    let found: Vec<_> = crossings.iter().map(|it| (it.point, it.t, it.other_t)).collect();
    assert_eq!(found, [(vec2(5.0, 5.0), 1.0, 1.0), (vec2(15.0, 5.0), 2.5, 1.5)]);
}

#[test]
fn the_height_is_that_of_the_highest_point() {
    let step = line(&[[0, 10], [10, 20], [10, 5], [20, 5]]);
    let heights = [-1.0, 0.0, 5.0, 10.0, 20.0, 21.0, f32::NAN].map(|x| step.height_at(x));
    assert_eq!(heights, [None, Some(10.0), Some(15.0), Some(5.0), Some(5.0), None, None]);
    assert_eq!(line(&[[0, 50], [30, 50], [20, 10], [60, 10]]).height_at(25.0), Some(10.0));
    assert_eq!(line(&[]).height_at(0.0), None);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn polylines_cross_wherever_two_of_their_segments_do(
        [a, b] in prop::array::uniform2(prop::collection::vec(prop::array::uniform2(0.0..100.0f32), 0..40).prop_map(Polyline::new)),
    ) {
        let every_pair = a.segments().flat_map(|ours| b.segments().filter_map(move |theirs| ours.crossing(theirs)));
        let crossings = a.crossings(&b);
        prop_assert_eq!(crossings.len(), every_pair.count());
        prop_assert!(crossings.is_sorted_by_key(|it| it.t));
    }

    #[test]
    fn a_height_is_the_same_from_either_end(mut points in prop::collection::vec(prop::array::uniform2(0..30i16), 1..20), x in 0..120u8) {
        points.sort_by_key(|point| point[0]);
        let forward = line(&points).height_at(f32::from(x) / 4.0);
        points.reverse();
        let backward = line(&points).height_at(f32::from(x) / 4.0);
        prop_assert_eq!(forward.is_some(), backward.is_some());
        prop_assert!((forward.unwrap_or(0.0) - backward.unwrap_or(0.0)).abs() < 1e-4);
    }
}
