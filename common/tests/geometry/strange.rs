//! NaN, infinite, huge, tiny, negative and zero values, in any place.

use common::{Bezier, Color, Ease, FixedStep, Path, Polyline, Rect, Segment, Transform, Vec2};
use proptest::prelude::*;
use std::time::Duration;

fn number() -> impl Strategy<Value = f32> {
    let strange = &[f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e-42, 0.0, -1.0];
    prop_oneof![prop::sample::select(strange), -100.0..100f32]
}

fn point() -> impl Strategy<Value = Vec2> {
    prop::array::uniform2(number()).prop_map(Vec2::from)
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn curves_stay_within_their_limits([a, b, c, d, e, f] in prop::array::uniform6(point()), number in number()) {
        let hills = Bezier::through(&[a, b, c]);
        prop_assert_eq!(hills.len(), 2);
        for curve in [Bezier::quadratic(a, b, c), Bezier::cubic(a, b, c, d).offset(e), hills[0]] {
            prop_assert_eq!(curve.flatten().points().len(), 31);
            prop_assert!((2..=65_537).contains(&curve.flatten_within(number).points().len()));
            let crossings = curve.crossings(Segment::new(e, f));
            prop_assert!(crossings.len() <= 3 && crossings.iter().all(|it| (0.0..=1.0).contains(&it.t)));
            let path = Path::from(curve).line_to(curve.at(number)).close().transformed(Transform::rotation(number));
            prop_assert!(path.steps().len() == 4 && path.bounds().w.partial_cmp(&0.0).is_none_or(|it| it.is_ge()));
        }
    }

    #[test]
    fn lines_stay_within_their_limits(
        [a, b] in prop::array::uniform2(prop::collection::vec(point(), 0..24).prop_map(Polyline::new)),
        number in number(),
    ) {
        let (ours, theirs) = (a.points().len(), b.points().len());
        prop_assert!(a.crossings(&b).iter().all(|it| it.t <= ours as f32 && it.other_t <= theirs as f32));
        prop_assert!(a.stitched(&b).points().len() <= ours + theirs);
        prop_assert!(a.offset([number; 2]).closed_to(number).points().len() <= ours + 3);
        prop_assert!(a.height_at(number).is_none() || ours > 0);
        prop_assert!(a.segments().all(|segment| (0.0..=1.0).contains(&segment.nearest([number, 1.0]))));
        prop_assert_eq!(Polyline::vertical(number, a.bounds()).points().len(), 2);
    }

    #[test]
    fn rectangles_overlap_either_way_round([a, b, c, d] in prop::array::uniform4(point()), number in number()) {
        let map = Transform::scaling(a) * Transform::rotation(number) * Transform::translation(d);
        let one = map.inverse().unwrap_or(map).bounds(Rect::centered(a, b));
        let other = Rect::at(c, d).grown(number).union(Rect::around([a, b]));
        prop_assert_eq!(one.overlaps(other), other.intersection(one).is_some());
    }

    #[test]
    fn easing_and_fading_keep_to_their_ranges(t in number()) {
        for ease in [Ease::Linear, Ease::In, Ease::Out, Ease::InOut, Ease::Overshoot] {
            prop_assert!((0.0..=1.11).contains(&ease.at(t)), "{ease:?}");
        }
        let (dark, light) = (Color::rgba(10, 10, 10, 10), Color::rgba(200, 200, 200, 200));
        prop_assert!((10..=200).contains(&dark.lerp(light, t).r) && light.faded(t).a <= 200);
    }
}

#[test]
fn a_clock_of_any_rate_takes_any_time() {
    for (rate, first_tick) in [(0, Duration::from_secs(1)), (u32::MAX, Duration::ZERO)] {
        let mut step = FixedStep::new(rate);
        let tick_counts = [Duration::ZERO, Duration::MAX, Duration::MAX].map(|time| step.advance(time));
        // Each stall counts as a quarter of a second, and the remainder carries over.
        assert_eq!(tick_counts, [0, rate / 4, rate / 2 - rate / 4]);
        assert_eq!(step.tick(), first_tick);
        assert!((0.0..=1.0).contains(&step.blend()));
    }
}
