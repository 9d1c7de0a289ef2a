use common::{Color, Ease, FixedStep, Rect, Transform, ms, vec2};
use proptest::prelude::*;
use std::{f32::consts::FRAC_PI_2, time::Duration};

#[test]
fn rectangles_that_only_share_an_edge_do_not_overlap() {
    let rect = Rect::new(0.0, 0.0, 10.0, 10.0);
    assert!(!rect.overlaps(rect.offset([10.0, 0.0])));
    assert!(!rect.overlaps(Rect::new(f32::NAN, 0.0, 5.0, 5.0)));
    assert_eq!(rect.intersection(rect.offset([6.0, -3.0])), Some(Rect::new(6.0, 0.0, 4.0, 7.0)));
    assert_eq!(rect.union(Rect::centered([20.0, 0.0], [2.0, 4.0])), Rect::new(0.0, -2.0, 21.0, 12.0));
    assert!(rect.contains([0.0, 0.0]) && !rect.contains([10.0, 5.0]));
}

#[test]
fn transforms_apply_from_the_right_and_turn_clockwise() {
    let map = Transform::translation([10.0, 0.0]) * Transform::rotation(FRAC_PI_2) * Transform::scaling([2.0, 3.0]);
    assert!((map.apply([1.0, 1.0]) - vec2(7.0, 2.0)).norm() < 1e-5);
    assert!((map.inverse().unwrap().apply([7.0, 2.0]) - vec2(1.0, 1.0)).norm() < 1e-5);
    assert_eq!(map.max_scale(), 3.0);
    assert_eq!(Transform::scaling([0.0, 1.0]).inverse(), None);
}

#[test]
fn colours_are_read_from_text() {
    assert_eq!(" #FF8000".parse(), Ok(Color::hex(0xff8000)));
    assert_eq!("ff800040".parse(), Ok(Color::rgba(255, 128, 0, 64)));
    for text in ["", "#fff", "+f8000", "orange", "ff80é"] {
        assert!(text.parse::<Color>().unwrap_err().to_string().starts_with(&format!("{text:?} is not a colour")));
    }
}

#[test]
fn every_easing_runs_from_zero_to_one() {
    for (ease, halfway) in
        [(Ease::Linear, 0.5), (Ease::In, 0.125), (Ease::Out, 0.875), (Ease::InOut, 0.5), (Ease::Overshoot, 1.09375)]
    {
        assert_eq!([-1.0, 0.0, 0.5, 1.0, 2.0].map(|t| ease.at(t)), [0.0, 0.0, halfway, 1.0, 1.0]);
    }
}

#[test]
fn sixty_ticks_last_exactly_a_second() {
    let mut step = FixedStep::default();
    assert_eq!((0..60 * 3600).map(|_| step.tick()).sum::<Duration>(), Duration::from_secs(3600));
}

#[test]
fn a_stall_catches_up_250_ms_and_drops_the_rest() {
    let mut step = FixedStep::default();
    assert_eq!([step.advance(Duration::MAX), step.advance(ms(0))], [15, 0]);
    let mut step = FixedStep::new(100);
    assert_eq!((step.advance(ms(25)), step.blend()), (2, 0.5));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn ticks_do_not_depend_on_how_time_is_cut_into_frames(frames in prop::collection::vec(0..60_000u64, 0..200)) {
        let mut step = FixedStep::default();
        let ticks: u32 = frames.iter().map(|&micros| step.advance(Duration::from_micros(micros))).sum();
        prop_assert_eq!(u64::from(ticks), frames.iter().sum::<u64>() * 60 / 1_000_000);
    }

    #[test]
    fn a_colour_prints_as_it_reads_and_premultiplies_to_the_nearest(channels: [u8; 4]) {
        let color = Color::from(channels);
        prop_assert_eq!(color.to_string().parse(), Ok(color));
        prop_assert_eq!(color.premultiplied()[0], (f64::from(color.r) * f64::from(color.a) / 255.0).round() as u8);
    }
}
