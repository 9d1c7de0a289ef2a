//! A `Runner` in a loop of the test's own.

use crate::game::{SKY, Shared, Title, app};
use engine::display::CpuRenderer;
use engine::input::Event;
use engine::{Canvas, Collider, Color, Frame, FrameStats, Key, MouseButton, Result, Scene, Tick, ms};
use proptest::prelude::*;
use std::{cell::Cell, time::Duration};

/// Stores the statistics of its last frame, and has a circular collider in the top right corner.
struct StatsProbe;

impl Scene<Cell<FrameStats>> for StatsProbe {
    fn update(&mut self, tick: &mut Tick<Cell<FrameStats>>) -> Result<()> {
        tick.set_fullscreen(tick.input.held(Key::F));
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame<Cell<FrameStats>>) {
        frame.shared.set(frame.stats);
        frame.draw_collider(canvas, Collider::circle([130.0, 30.0], 20.0));
        canvas.rect([0.0, 0.0, 160.0, 90.0], Color::WHITE);
        canvas.circle([5.0, 5.0], 2.0, Color::BLACK);
    }
}

#[test]
fn pointer_events_are_in_window_units_and_frames_in_pixels() {
    let mut runner = app().create_runner(Shared::default(), Title).unwrap();
    // The scale is 2, with bars of 70 above and below, so (30, 20) in the game is (60, 110) in the window.
    runner.set_window_size([320, 320], [640, 640]);
    let click = [
        Event::PointerMove([60.0, 110.0].into()),
        Event::MouseDown(MouseButton::Left),
        Event::MouseUp(MouseButton::Left),
    ];
    click.into_iter().for_each(|event| runner.push_event(event));
    let image = CpuRenderer::new().capture(runner.run_frame(Duration::ZERO).unwrap()).unwrap();
    assert_eq!((image.width(), image.pixel(600, 139), image.pixel(600, 140)), (640, Color::BLACK, SKY));
    assert_eq!(runner.finish().unwrap().entered, ["title", "level"]);
}

#[test]
fn a_close_request_and_window_requests_need_no_elapsed_time() {
    let mut runner = app().create_runner(Cell::default(), StatsProbe).unwrap();
    runner.push_event(Event::KeyDown(Key::F));
    runner.run_frame(Duration::ZERO).unwrap();
    assert!(runner.get_window_requests().is_fullscreen && !runner.has_quit());
    runner.push_event(Event::CloseRequest);
    runner.run_frame(Duration::ZERO).unwrap();
    assert!(runner.has_quit());
}

#[test]
fn a_scene_sees_the_statistics_of_earlier_frames() {
    let mut runner = app().create_runner(Cell::default(), StatsProbe).unwrap();
    for (elapsed, work_duration) in [(ms(50), ms(2)), (ms(100), ms(4)), (ms(0), ms(0))] {
        runner.run_frame(elapsed).unwrap();
        runner.record_frame_cost(work_duration, 5);
    }
    let stats = runner.get_shared().get();
    assert_eq!(
        [stats.mean_frame_duration, stats.max_frame_duration, stats.mean_work_duration],
        [ms(75), ms(100), ms(3)]
    );
    assert_eq!((stats.tick_count, stats.draw_count, stats.draw_call_count), (6, 2, 5));
}

#[test]
fn f3_toggles_the_panel_and_colliders_only_if_enabled() {
    for is_enabled in [false, true] {
        let mut game = app().enable_debug_overlay(is_enabled).harness_with(Cell::default(), StatsProbe);
        let initial_image = game.screenshot();
        let image = game.tap(Key::F3).screenshot();
        let [in_panel, on_outline, in_circle] =
            [(4, 86), (149, 30), (130, 30)].map(|(x, y)| image.pixel(x, y) != Color::WHITE);
        assert_eq!([in_panel, on_outline, in_circle], [is_enabled, is_enabled, false]);
        assert_eq!(game.tap(Key::F3).screenshot().rgba(), initial_image.rgba());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: prop::test_runner::RngSeed::Fixed(14), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_tick_count_depends_only_on_the_total_time(durations in prop::collection::vec(0..=250u64, 1..40)) {
        let mut runner = app().create_runner(Shared::default(), Title).unwrap();
        runner.run_frame(Duration::ZERO).unwrap();
        for &duration in &durations {
            runner.run_frame(ms(duration)).unwrap();
        }
        prop_assert_eq!(&runner.get_state()["ticks"], 1 + durations.iter().sum::<u64>() * 60 / 1000);
    }
}
