use crate::{blank, seeded, strip};
use engine::{Events, FixedStep, PlayOrder, Rect, Sprite, SpriteFrame, State, ms, vec2};
use proptest::prelude::*;
use std::collections::BTreeMap;
use std::time::Duration;

const HOUR: Duration = Duration::from_secs(3600);

fn told<Id: Copy>(events: &Events<Id>) -> Vec<(Id, u64, Option<Id>)> {
    events.iter().map(|end| (*end.state, end.count, end.switched_to.copied())).collect()
}

/// The frames that show at 0, 100, 200... ms.
fn shown(state: State<()>, count: usize) -> Vec<usize> {
    let mut sprite = Sprite::from(state);
    let mut next = || (sprite.frame_index(), sprite.update(ms(100))).0;
    (0..count).map(|_| next()).collect()
}

#[test]
fn frames_lie_side_by_side() {
    let mut sprite = Sprite::from(State::strip(&blank(96, 20), 4, ms(100)).unwrap());
    assert_eq!(sprite.source(), Rect::new(0.0, 0.0, 24.0, 20.0));
    sprite.update(ms(300));
    assert_eq!(sprite.source(), Rect::new(72.0, 0.0, 24.0, 20.0));
}

#[test]
fn frames_of_an_atlas_region_start_at_its_left() {
    let region = blank(200, 100).region(64, 30, 48, 16).unwrap();
    let mut sprite = Sprite::from(State::strip(&region, 3, ms(100)).unwrap());
    sprite.update(ms(200));
    assert_eq!(sprite.source(), Rect::new(96.0, 30.0, 16.0, 16.0));
}

#[test]
fn a_still_state_and_a_count_of_zero_show_the_whole_image() {
    let mut still = Sprite::from(State::still(&blank(50, 20)));
    assert!(still.update(HOUR).is_empty());
    let whole = Sprite::from(State::strip(&blank(50, 20), 0, ms(100)).unwrap());
    assert_eq!([still.source(), whole.source()], [Rect::new(0.0, 0.0, 50.0, 20.0); 2]);
}

#[test]
fn a_count_that_does_not_divide_the_width_names_both() {
    for count in [3, 101, u32::MAX] {
        let error = State::<()>::strip(&blank(100, 8), count, ms(100)).unwrap_err().to_string();
        assert!(error.contains("100 pixels") && error.contains(&format!("{count} frames")), "{error}");
    }
    assert!(State::<()>::from_frames([]).is_err());
}

#[test]
fn a_state_loops_and_shows_every_frame_for_its_whole_time() {
    assert_eq!(shown(strip(4, 100), 5), [0, 1, 2, 3, 0]);
}

#[test]
fn the_last_frame_is_not_cut_short() {
    for (count, end) in [(3, 300), (1, 100)] {
        let mut sprite = Sprite::from(strip(count, 100).then_hold());
        assert!(sprite.update(ms(end - 1)).is_empty() && !sprite.is_finished());
        assert!(sprite.update(ms(1)).ended(()) && sprite.is_finished());
    }
}

#[test]
fn a_one_shot_holds_its_last_frame_after_a_long_step() {
    let mut sprite = Sprite::from(strip(3, 100).then_hold());
    assert_eq!(told(&sprite.update(ms(350))), [((), 1, None)]);
    assert_eq!(sprite.frame_index(), 2);
    assert!(sprite.update(HOUR).is_empty() && sprite.update(Duration::MAX).is_empty());
    assert_eq!(sprite.frame_index(), 2);
}

#[test]
fn time_is_carried_over_frames_and_switches() {
    let fresh = Sprite::new('a', strip(4, 100).then('b')).with('b', strip(4, 100)).unwrap();
    for (time, expected) in [(250, ('a', 2)), (550, ('b', 1))] {
        let (mut long, mut short) = (fresh.clone(), fresh.clone());
        long.update(ms(time));
        (0..time).for_each(|_| drop(short.update(ms(1))));
        assert_eq!([long, short].map(|sprite| (*sprite.state(), sprite.frame_index())), [expected; 2]);
    }
}

#[test]
fn each_end_and_switch_is_told_once() {
    let states = [("a", strip(3, 100).then("b")), ("b", strip(2, 100).then("idle")), ("idle", strip(4, 100))];
    let mut sprite = Sprite::from_states(states).unwrap();
    assert_eq!(told(&sprite.update(ms(550))), [("a", 1, Some("b")), ("b", 1, Some("idle"))]);
    assert!(sprite.update(ms(49)).is_empty());
    assert_eq!((*sprite.state(), sprite.frame_index()), ("idle", 0));
    assert!(sprite.update(ms(1)).is_empty());
    assert_eq!(sprite.frame_index(), 1);
}

#[test]
fn the_ends_of_a_loop_arrive_as_a_count() {
    let mut sprite = Sprite::from(strip(4, 100));
    assert_eq!(told(&sprite.update(HOUR + ms(250))), [((), 9000, None)]);
    assert_eq!(sprite.frame_index(), 2);
}

#[test]
fn an_hour_on_a_ring_of_nanoseconds_is_counted() {
    let brief = || State::strip(&blank(1, 1), 1, Duration::from_nanos(1)).unwrap();
    let mut sprite = Sprite::from_states([(0, brief().then(1)), (1, brief().then(2)), (2, brief().then(1))]).unwrap();
    let half = 1_800_000_000_000;
    assert_eq!(told(&sprite.update(HOUR)), [(0, 1, Some(1)), (1, half, Some(2)), (2, half - 1, Some(1))]);
    assert_eq!(*sprite.state(), 2);
    assert!(!sprite.update(Duration::MAX).is_empty());
}

#[test]
fn a_ring_of_instant_states_stops_after_one_lap() {
    let mut sprite = Sprite::new('a', strip(2, 0).then('b')).with('b', strip(2, 0).then('a')).unwrap();
    assert_eq!(told(&sprite.update(ms(16))), [('a', 1, Some('b')), ('b', 1, Some('a'))]);
    assert!(sprite.update(ms(16)).is_empty());
    assert_eq!(*sprite.state(), 'a');
}

#[test]
fn an_end_moves_the_sprite_and_only_the_time_left_moves_it_further() {
    let mut sprite = Sprite::from(strip(3, 100).then_move_to([500.0, 40.0]));
    sprite.velocity = vec2(100.0, 0.0);
    sprite.update(ms(550));
    assert_eq!((sprite.position(), sprite.frame_index()), (vec2(525.0, 40.0), 2));
    assert_eq!(sprite.position_at(0.0), vec2(500.0, 40.0));
    sprite.update(HOUR);
    assert_eq!(sprite.position(), vec2(525.0, 40.0));
}

#[test]
fn an_end_can_both_switch_and_move_to_a_checkpoint() {
    let dying = strip(2, 100).then_move_to([1.0, 2.0]).then("idle");
    let mut sprite = Sprite::new("die", dying).with("idle", strip(2, 100)).unwrap();
    sprite.checkpoint = Some(vec2(70.0, 80.0));
    sprite.update(ms(200));
    assert_eq!((*sprite.state(), sprite.position()), ("idle", vec2(70.0, 80.0)));
}

#[test]
fn speed_does_not_depend_on_the_refresh_rate() {
    for rate in [30, 60, 144] {
        let (mut sprite, mut clock, mut advances) = (Sprite::from(strip(7, 50)), FixedStep::new(rate), 0);
        for _ in 0..10 * rate {
            let before = sprite.frame_index();
            sprite.update(clock.tick());
            advances += (sprite.frame_index() + 7 - before) % 7;
        }
        assert_eq!(advances, 200, "at {rate} Hz");
    }
}

#[test]
fn ping_pong_does_not_double_its_ends() {
    assert_eq!(shown(strip(3, 100).order(PlayOrder::PingPong).repeat(3), 9), [0, 1, 2, 1, 0, 1, 2, 2, 2]);
    assert_eq!(shown(strip(3, 100).order(PlayOrder::PingPong), 9), [0, 1, 2, 1, 0, 1, 2, 1, 0]);
    assert_eq!(shown(strip(3, 100).order(PlayOrder::PingPong).then_hold(), 7), [0, 1, 2, 1, 0, 0, 0]);
    assert_eq!(shown(strip(3, 100).order(PlayOrder::ReversePingPong).repeat(2), 7), [2, 1, 0, 1, 2, 2, 2]);
    assert_eq!(shown(strip(1, 100).order(PlayOrder::PingPong), 4), [0; 4]);
    assert_eq!(shown(strip(1, 100).order(PlayOrder::PingPong).repeat(2), 4), [0; 4]);
}

#[test]
fn reverse_repeats_from_its_last_frame() {
    let sheet = strip::<()>(6, 100);
    let state = State::from_frames(sheet.frames()[3..].to_vec()).unwrap().order(PlayOrder::Reverse).repeat(2);
    assert_eq!(shown(state, 7).iter().map(|frame| frame + 3).collect::<Vec<_>>(), [5, 4, 3, 5, 4, 3, 3]);
}

#[test]
fn frames_keep_their_own_times() {
    let frames = [100, 0, 300, 100].map(|time| SpriteFrame::new(&blank(4, 4), ms(time)));
    assert_eq!(shown(State::from_frames(frames).unwrap(), 6), [0, 2, 2, 2, 3, 0]);
}

#[test]
fn a_missing_successor_is_named() {
    let error = Sprite::from_states([("land", strip(2, 50).then("idle"))]).unwrap_err().to_string();
    assert!(error.contains("\"land\" leads to \"idle\""), "{error}");
    let mut sprite = Sprite::new("run", strip(2, 50).then("stop")).with("land", strip(2, 50).then("idle")).unwrap();
    assert!(sprite.set_state("land").is_err());
    assert_eq!(told(&sprite.update(HOUR)), [("run", 1, None)]);
}

fn any_state() -> impl Strategy<Value = State<usize>> {
    let orders = [PlayOrder::Forward, PlayOrder::Reverse, PlayOrder::PingPong, PlayOrder::ReversePingPong];
    (prop::collection::vec(0..12u64, 1..4), 0..4usize, 0..4u32, 0..6usize).prop_map(
        move |(times, order, passes, end)| {
            let frames = times.iter().map(|&time| SpriteFrame::new(&blank(1, 1), ms(time)));
            let state = State::from_frames(frames).unwrap().order(orders[order]).repeat(passes);
            match end {
                4 => state,
                5 => state.then_hold(),
                next => state.then(next),
            }
        },
    )
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn one_long_update_equals_many_short_ones(states in prop::collection::vec(any_state(), 4), time in 1..600u64) {
        let mut long = Sprite::from_states(states.into_iter().enumerate()).unwrap();
        let (mut short, mut counts) = (long.clone(), BTreeMap::new());
        for _ in 0..time {
            for (state, count, next) in told(&short.update(ms(1))) {
                *counts.entry((state, next)).or_insert(0) += count;
            }
        }
        let mut at_once: Vec<_> = told(&long.update(ms(time))).iter().map(|&(state, n, next)| ((state, next), n)).collect();
        at_once.sort_unstable();
        prop_assert_eq!(at_once, Vec::from_iter(counts));
        prop_assert_eq!((long.state(), long.frame_index()), (short.state(), short.frame_index()));
    }
}
