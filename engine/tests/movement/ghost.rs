use engine::{Ghost, vec2};

fn recorded(ticks: u32, place: impl Fn(f32) -> [f32; 2]) -> Ghost {
    let mut ghost = Ghost::default();
    (0..=ticks).for_each(|tick| ghost.record(tick, place(tick as f32)));
    ghost
}

#[test]
fn it_glides_along_the_run_and_is_gone_after_it() {
    let ghost = recorded(40, |tick| [2.0 * tick, 100.0 - tick]);
    assert_eq!(ghost.at(10.5), Some((vec2(21.0, 89.5), vec2(2.0, -1.0))));
    assert_eq!(ghost.at(-3.0), ghost.at(0.0));
    assert_eq!([ghost.at(41.0), ghost.at(f32::INFINITY), Ghost::default().at(0.0)], [None; 3]);
}

#[test]
fn a_respawn_is_a_jump_and_no_glide() {
    let ghost = recorded(16, |tick| [if tick < 6.0 { 900.0 } else { 10.0 }, 0.0]);
    assert_eq!([7.9, 8.0].map(|tick| ghost.at(tick).unwrap().0.x), [900.0, 10.0]);
}

#[test]
fn recording_from_the_start_again_replaces_the_run() {
    let mut ghost = recorded(40, |tick| [tick, 0.0]);
    for tick in [0, 0, 1, 2, 3, 4, 5, 6, 7, 8] {
        ghost.record(tick, [0.0, tick as f32]);
    }
    assert_eq!(ghost, recorded(8, |tick| [0.0, tick]));
}

#[test]
fn it_keeps_an_hour() {
    let ghost = recorded(220_000, |tick| [tick, 0.0]);
    assert_eq!([215_990.0, 216_000.0].map(|tick| ghost.at(tick).map(|at| at.0.x)), [Some(215_990.0), None]);
}

#[test]
fn strange_places_give_real_ones() {
    let ghost = recorded(12, |tick| if tick < 4.0 { [f32::NAN, f32::INFINITY] } else { [f32::MIN, -1.0] });
    for tick in [f32::NAN, f32::NEG_INFINITY, 2.0, 6.0] {
        assert!(ghost.at(tick).is_some_and(|(at, step)| (at + step).sum().is_finite()));
    }
}
