use common::{Color, Ease, FixedStep, Rect, Spring, Timer, Tween, ms, vec2};
use proptest::prelude::*;
use std::{f32::consts::PI, time::Duration};

fn create_linear(start: f32, end: f32, milliseconds: u64) -> Tween<f32> {
    Tween::new(start, end, ms(milliseconds), Ease::Linear)
}

fn sample_at<T: common::Interpolate, const N: usize>(tween: &Tween<T>, times: [u64; N]) -> [T; N] {
    times.map(|time| {
        let mut tween = tween.clone();
        tween.advance(ms(time));
        tween.get_value()
    })
}

#[test]
fn easing_families_match_their_formulas() {
    use Ease::*;
    // `In` at 0.5, and `InOut` at 0.25 where that is not half of it.
    let families = [
        ([SineIn, SineOut, SineInOut], 1.0 - 0.5_f32.sqrt(), None),
        ([QuadIn, QuadOut, QuadInOut], 0.25, None),
        ([CubicIn, CubicOut, CubicInOut], 0.125, None),
        ([QuartIn, QuartOut, QuartInOut], 0.0625, None),
        ([QuintIn, QuintOut, QuintInOut], 0.03125, None),
        ([ExpoIn, ExpoOut, ExpoInOut], 0.03125, None),
        ([CircIn, CircOut, CircInOut], 1.0 - 0.75_f32.sqrt(), None),
        ([BackIn, BackOut, BackInOut], 2.70158 / 8.0 - 1.70158 / 4.0, Some((3.59491 / 8.0 - 2.59491 / 4.0) / 2.0)),
        ([ElasticIn, ElasticOut, ElasticInOut], -0.015625, Some(-(-6.125 * 2.0 * PI / 4.5).sin() / 64.0)),
        ([BounceIn, BounceOut, BounceInOut], 0.234375, None),
    ];
    for ([ease_in, ease_out, ease_in_out], midpoint, quarter) in families {
        let quarter = quarter.unwrap_or(midpoint / 2.0);
        let actual = [ease_in.at(0.5), ease_out.at(0.5), ease_in_out.at(0.25), ease_in_out.at(0.75)];
        for (actual, expected) in actual.into_iter().zip([midpoint, 1.0 - midpoint, quarter, 1.0 - quarter]) {
            assert!((actual - expected).abs() < 1e-5, "{ease_in:?}: {actual} is not {expected}");
        }
        for ease in [ease_in, ease_out, ease_in_out] {
            assert_eq!([-1.0, 0.0, 1.0, 2.0, f32::NAN].map(|t| ease.at(t)), [0.0, 0.0, 1.0, 1.0, 1.0]);
            let is_continuous =
                |step: u16| (ease.at(f32::from(step + 1) / 1e4) - ease.at(f32::from(step) / 1e4)).abs() < 0.02;
            assert!((0..10_000).all(is_continuous), "{ease:?}");
        }
    }
}

#[test]
fn each_value_type_interpolates() {
    let get_midpoint = |start, end| sample_at(&Tween::new(start, end, ms(2), Ease::Linear), [1])[0];
    assert_eq!(get_midpoint(Color::BLACK, Color::hex(0xc86400)), Color::hex(0x643200));
    assert_eq!(get_midpoint(Color::WHITE, Color::TRANSPARENT), Color::rgba(255, 255, 255, 128));
    let (start, end) =
        ((vec2(0.0, 8.0), Rect::new(0.0, 0.0, 2.0, 2.0)), (vec2(4.0, 0.0), Rect::new(2.0, 4.0, 4.0, 6.0)));
    let tween = Tween::new(start, end, ms(2), Ease::Linear);
    assert_eq!(sample_at(&tween, [1]), [(vec2(2.0, 4.0), Rect::new(1.0, 2.0, 3.0, 4.0))]);
    assert_eq!(sample_at(&Tween::new(10_u32, 0, ms(100), Ease::BackOut), [0, 60, 100]), [10, 0, 0]);
}

#[test]
fn sequences_delays_reversal_and_repeats_nest() {
    let tween = create_linear(0.0, 8.0, 100).then_wait(ms(100)).then_tween_to(4.0, ms(200), Ease::Linear);
    assert_eq!(sample_at(&tween, [50, 150, 300, 999]), [4.0, 8.0, 6.0, 4.0]);
    let tween = tween.then_reverse().repeat_times(2).with_delay(ms(1000));
    assert_eq!(tween.get_duration(), Some(ms(2600)));
    assert_eq!(sample_at(&tween, [500, 1400, 1500, 1750, 1850, 2600]), [0.0, 4.0, 6.0, 4.0, 4.0, 0.0]);
    let parallel = create_linear(0.0, 8.0, 100).with_parallel(create_linear(0.0, 4.0, 400)).repeat_forever();
    assert_eq!(sample_at(&parallel, [50, 200, 4_000_050]), [(4.0, 0.5), (8.0, 2.0), (4.0, 0.5)]);
    assert_eq!(parallel.get_duration(), None);
}

#[test]
fn zero_and_maximum_durations_are_valid() {
    let mut step = create_linear(1.0, 2.0, 0);
    assert_eq!(sample_at(&step.clone().with_delay(ms(10)), [9, 10]), [1.0, 2.0]);
    assert_eq!(sample_at(&step.clone().repeat_forever(), [5]), [2.0]);
    assert_eq!(sample_at(&create_linear(1.0, 2.0, 10).repeat_times(0), [5]), [1.0]);
    assert_eq!([step.advance(ms(1)), step.advance(ms(1)), Tween::from_value(1.0).advance(ms(1))], [true, false, false]);
    let mut endless = create_linear(0.0, 1.0, 10).repeat_forever().then_wait(Duration::MAX);
    assert!(!endless.advance(Duration::MAX) && !endless.is_finished());
}

#[test]
fn seeking_retargeting_and_blending_use_the_current_value() {
    let mut tween = create_linear(0.0, 8.0, 80);
    tween.advance(ms(40));
    assert_eq!([0.0, 0.5, 1.0].map(|blend| tween.get_blended_value(blend)), [0.0, 2.0, 4.0]);
    tween.retarget_to(0.0, ms(40), Ease::Linear);
    assert_eq!(sample_at(&tween, [0, 10]), [4.0, 3.0]);
    tween.seek_to(ms(20));
    assert_eq!((tween.get_blended_value(0.0), tween.has_just_reached(ms(20))), (2.0, false));
}

#[test]
fn timers_do_not_drift() {
    let (mut step, mut timer, mut fast) =
        (FixedStep::default(), Timer::new_repeating(ms(70)), Timer::new_repeating(ms(1)));
    let ticks: Vec<_> = (0..60 * 70).map(|_| step.tick()).collect();
    assert_eq!(ticks.iter().filter(|&&dt| timer.advance(dt)).count(), 1000);
    assert_eq!(ticks.iter().map(|&dt| fast.advance_and_count(dt)).sum::<u32>(), 70_000);
    let mut timer = Timer::new(ms(100));
    assert_eq!((timer.advance(ms(25)), timer.get_progress(), timer.get_remaining()), (false, 0.25, ms(75)));
    assert_eq!([timer.advance(ms(500)), timer.advance(ms(500)), timer.is_finished()], [true, false, true]);
    assert_eq!([Timer::new(ms(0)).advance(ms(1)), Timer::default().advance(ms(1))], [true, false]);
}

#[test]
fn springs_follow_the_analytic_solution() {
    // From an offset of -1 at rest, with a period of 1 s, after 0.5 s.
    let overdamped = (4.0 * (-0.5 * PI).exp() - (-2.0 * PI).exp()) / 3.0;
    for (damping_ratio, expected) in [(0.0, 2.0), (1.0, 1.0 - (1.0 + PI) * (-PI).exp()), (1.25, 1.0 - overdamped)] {
        for step_count in [1, 50] {
            let mut spring = Spring::new(0.0_f32, ms(1000), damping_ratio);
            spring.target = 1.0;
            (0..step_count).for_each(|_| _ = spring.advance(ms(500 / step_count)));
            assert!((spring.value - expected).abs() < 1e-4, "{damping_ratio}: {} is not {expected}", spring.value);
        }
    }
    let mut spring = Spring::new(vec2(0.0, 0.0), Duration::ZERO, f32::NAN);
    spring.target = vec2(3.0, 4.0);
    assert_eq!(spring.advance(Duration::MAX), vec2(3.0, 4.0));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_tween_is_independent_of_step_sizes(steps in prop::collection::vec(0..90_u64, 1..40), cue in 0..=900_u64) {
        let mut tween = Tween::new(0.1, 0.7, ms(150), Ease::ElasticOut).then_reverse().repeat_times(3);
        let total: u64 = steps.iter().sum();
        let [expected] = sample_at(&tween, [total]);
        let (mut finish_count, mut cue_count) = (0, 0);
        for step in steps {
            finish_count += u32::from(tween.advance(ms(step)));
            cue_count += u32::from(tween.has_just_reached(ms(cue)));
        }
        prop_assert_eq!((tween.get_value(), finish_count, cue_count), (expected, (total >= 900).into(), (total >= cue).into()));
    }
}
