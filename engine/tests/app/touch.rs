//! Touches on menus and on-screen buttons.

use crate::game::app;
use engine::TouchPhase::{Cancel, End, Move, Start};
use engine::display::CpuRenderer;
use engine::menu::{Menu, Page};
use engine::{Canvas, Color, Frame, Key, Result, Runner, Scene, Tick, TouchButton, TouchPhase, input::Event, ms, vec2};
use proptest::prelude::*;

const BUTTONS: [(Key, f32); 3] = [(Key::Left, 15.0), (Key::Right, 40.0), (Key::Space, 145.0)];

/// Has a menu that counts clicks, and buttons unless H is held.
struct TouchScene(Menu<()>);

impl Scene<u32> for TouchScene {
    fn update(&mut self, tick: &mut Tick<u32>) -> Result<()> {
        *tick.shared += self.0.update(tick).len() as u32;
        for (key, x) in BUTTONS.into_iter().filter(|_| !tick.input.held(Key::H)).collect::<Vec<_>>() {
            tick.add_touch_button(TouchButton { center: vec2(x, 78.0), radius: 10.0, label: "", control: key.into() });
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, _: &Frame<u32>) {
        canvas.clear(Color::WHITE);
    }

    fn report(&self, _: &u32, report: &mut engine::Report) {
        self.0.report(report);
    }
}

fn create_scene() -> TouchScene {
    TouchScene(Menu::new(Page::new("").button("Count", ())))
}

fn create_runner() -> Runner<u32> {
    let mut runner = app().create_runner(0, create_scene()).unwrap();
    for _ in 0..5 {
        runner.run_frame(ms(200)).unwrap();
    }
    runner
}

/// Returns the keys that are held after the touch.
fn send_touch(runner: &mut Runner<u32>, id: i64, phase: TouchPhase, position: [f32; 2]) -> Vec<Key> {
    runner.push_touch(id, phase, position);
    runner.run_frame(ms(50)).unwrap();
    BUTTONS.into_iter().map(|(key, _)| key).filter(|&key| runner.get_input_mut().held(key)).collect()
}

#[test]
fn a_tap_clicks_a_menu_item_and_a_cancelled_touch_does_not() {
    let center = app().harness_with(0, create_scene()).step(60).item("Count").rect.center();
    let mut runner = create_runner();
    send_touch(&mut runner, 1, Start, center.into());
    send_touch(&mut runner, 1, Cancel, center.into());
    assert_eq!(*runner.get_shared(), 0);
    runner.push_touch(2, Start, center);
    send_touch(&mut runner, 2, End, center.into());
    assert_eq!((*runner.get_shared(), runner.get_input_mut().pointer()), (1, None));
}

#[test]
fn fingers_hold_several_buttons_and_slide_between_them() {
    let mut runner = create_runner();
    assert_eq!(send_touch(&mut runner, 1, Start, [15.0, 78.0]), [Key::Left]);
    assert_eq!(send_touch(&mut runner, 2, Start, [145.0, 78.0]), [Key::Left, Key::Space]);
    assert_eq!(send_touch(&mut runner, 1, Move, [28.0, 78.0]), [Key::Right, Key::Space]);
    assert_eq!(send_touch(&mut runner, 2, End, [145.0, 78.0]), [Key::Right]);
    runner.push_event(Event::KeyDown(Key::H));
    assert_eq!(send_touch(&mut runner, 1, Move, [40.0, 78.0]), [], "a removed button is released");
}

#[test]
fn buttons_show_from_a_touch_until_a_key_press() {
    let mut runner = create_runner();
    let is_visible = |runner: &mut Runner<u32>| {
        CpuRenderer::new().capture(runner.run_frame(ms(20)).unwrap()).unwrap().pixel(15, 78) != Color::WHITE
    };
    assert!(!is_visible(&mut runner));
    runner.push_touch(1, Start, [150.0, 5.0]);
    assert!(is_visible(&mut runner));
    runner.push_event(Event::KeyDown(Key::A));
    assert!(!is_visible(&mut runner));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(14), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn nothing_stays_held_after_every_finger_ends(
        touches in prop::collection::vec((0..3i64, 0..4usize, prop_oneof![0.0..160f32, Just(f32::NAN)], 50.0..90f32), 0..30),
    ) {
        let mut runner = create_runner();
        for (id, phase_index, x, y) in touches {
            send_touch(&mut runner, id, [Start, Move, End, Cancel][phase_index], [x, y]);
        }
        (0..3).for_each(|id| _ = send_touch(&mut runner, id, End, [0.0, 0.0]));
        prop_assert_eq!(runner.get_input_mut().held_controls().count(), 0);
    }
}
