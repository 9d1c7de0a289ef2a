use common::{Bezier, Color, Curve, Path, PathStep, Segment, Vec2, vec2};
use proptest::prelude::*;

#[test]
fn the_kind_of_a_curve_is_explicit() {
    assert_eq!(Bezier::quadratic([0.0, 0.0], [50.0, 100.0], [100.0, 0.0]).at(0.5), vec2(50.0, 50.0));
    assert_eq!(Bezier::cubic([0.0, 0.0], [0.0, 100.0], [0.0, 0.0], [100.0, 0.0]).at(0.5), vec2(12.5, 37.5));
}

#[test]
fn a_curve_keeps_its_colour_when_offset() {
    let curve =
        Curve::colored(Bezier::quadratic([0.0, 0.0], [50.0, 100.0], [100.0, 0.0]), Color::WHITE).offset([5.0, -10.0]);
    assert_eq!((curve.shape.at(0.5), curve.color), (vec2(55.0, 40.0), Some(Color::WHITE)));
    assert_eq!(Curve::from(curve.shape).color, None);
}

#[test]
fn crossings_at_a_curves_ends_count() {
    let curve = Bezier::cubic([0.0, 0.0], [20.0, 20.0], [20.0, 40.0], [0.0, 60.0]);
    let positions = |segment| curve.crossings(segment).iter().map(|it| (it.t, it.other_t)).collect::<Vec<_>>();
    assert_eq!(positions(Segment::new([0.0, -60.0], [0.0, 180.0])), [(0.0, 0.25), (1.0, 0.5)]);
    assert_eq!(positions(Segment::new([0.0, 0.0], [0.0, 60.0])), [(0.0, 0.0), (1.0, 1.0)]);
    assert_eq!(positions(Segment::new([0.0, 30.0], [30.0, 30.0])), [(0.5, 0.5)]);
    assert_eq!(positions(Segment::new([0.0, 30.0], [14.0, 30.0])), []);
}

#[test]
fn odd_tolerances_and_counts_are_bounded() {
    let curve = Bezier::quadratic([0.0, 0.0], [50.0, 100.0], [100.0, 0.0]);
    let points = [0.0, f32::NAN, f32::INFINITY].map(|tolerance| curve.flatten_within(tolerance).points().len());
    assert_eq!(points, [65_537, 2, 2]);
    assert_eq!([0, usize::MAX].map(|count| curve.flatten_into(count).points().len()), [2, 65_537]);
    assert_eq!(curve.offset([f32::NAN, 0.0]).crossings(Segment::new([0.0, 9.0], [99.0, 9.0])), []);
}

#[test]
fn a_path_joins_curves_with_lines_only_where_they_do_not_meet() {
    let (a, b, c) = (vec2(0.0, 0.0), vec2(5.0, 9.0), vec2(10.0, 0.0));
    let path =
        Path::from(Bezier::quadratic(a, b, c)).curve(Bezier::quadratic(c, b, a)).curve(Bezier::quadratic(b, a, c));
    use PathStep::{Line, Move, Quadratic};
    assert_eq!(path.steps(), [Move(a), Quadratic(b, c), Quadratic(b, a), Line(b), Quadratic(a, c)]);
}

#[test]
fn a_paths_bounds_follow_its_curves_and_not_their_control_points() {
    let arch = Path::new().move_to([0.0, 100.0]).quadratic_to([50.0, -100.0], [100.0, 100.0]).close();
    assert_eq!(arch.bounds(), common::Rect::new(0.0, 0.0, 100.0, 100.0));
}

fn curve() -> impl Strategy<Value = Bezier> {
    let point = || prop::array::uniform2(-500.0..500.0f32).prop_map(Vec2::from);
    prop_oneof![
        prop::array::uniform3(point()).prop_map(Bezier::Quadratic),
        prop::array::uniform4(point()).prop_map(Bezier::Cubic)
    ]
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_curve_flattens_to_31_points_with_both_ends_exact(curve in curve()) {
        let line = curve.flatten();
        prop_assert_eq!(line.points().len(), 31);
        prop_assert_eq!([line.points()[0], line.points()[30]], [curve.start(), curve.end()]);
    }

    #[test]
    fn flattening_keeps_within_its_tolerance(curve in curve(), tolerance in 0.05..5.0f32, t in 0.0..1.0f32) {
        let (line, point) = (curve.flatten_within(tolerance), curve.at(t));
        let distance = line.segments().map(|it| (it.at(it.nearest(point)) - point).norm()).fold(f32::MAX, f32::min);
        prop_assert!(distance <= tolerance + 1e-3);
    }

    #[test]
    fn a_segment_through_a_point_of_a_curve_crosses_it_there(curve in curve(), t in 0.0..1.0f32) {
        let (point, along) = (curve.at(t), (curve.at(t + 1e-3) - curve.at(t - 1e-3)).normalize());
        let across = vec2(-along.y, along.x) * 10.0;
        let crossings = curve.crossings(Segment::new(point - across, point + across));
        prop_assert!(crossings.iter().any(|it| (it.point - point).norm() < 0.01));
    }
}
