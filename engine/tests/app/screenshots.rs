//! `assert_screenshot`, and the back end that takes screenshots.

use engine::{App, Canvas, Color, Frame, Harness, Image, Result, Scene, Tick, input::Event};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// An 18 x 27 rectangle, which is 486 pixels, in the shared colour.
struct Marker;

impl Scene<Color> for Marker {
    fn update(&mut self, _: &mut Tick<Color>) -> Result<()> {
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame<Color>) {
        canvas.rect([100.0, 200.0, 18.0, 27.0], *frame.shared);
    }
}

fn create_harness() -> Harness<Color> {
    App::new("Test", [1440, 810]).harness_with(Color::rgb(200, 0, 0), Marker)
}

fn get_panic_message<T>(call: impl FnOnce() -> T) -> String {
    *catch_unwind(AssertUnwindSafe(|| drop(call()))).unwrap_err().downcast::<String>().unwrap()
}

#[test]
fn a_missing_reference_fails_and_saves_an_image_that_then_passes() {
    let (directory, mut game) = (tempfile::tempdir().unwrap(), create_harness());
    let [reference, new] = ["shots/title.png", "shots/title.new.png"].map(|name| directory.path().join(name));
    assert!(get_panic_message(|| game.assert_screenshot(&reference)).contains("title.new.png"));
    std::fs::rename(&new, &reference).unwrap();
    game.assert_screenshot(&reference);
    assert!(!new.exists());
    game.send(Event::WindowSize([100, 50]));
    assert!(get_panic_message(|| game.assert_screenshot(&reference)).contains("it is 100 x 50, not 1440 x 810"));
}

#[test]
fn a_change_of_486_pixels_fails_and_is_marked_in_the_difference_image() {
    let (directory, mut game) = (tempfile::tempdir().unwrap(), create_harness());
    let reference = directory.path().join("hud.png");
    game.screenshot().save(&reference).unwrap();
    *game.shared_mut() = Color::TRANSPARENT;
    assert!(get_panic_message(|| game.assert_screenshot(&reference)).contains("486 of 1166400 pixels differ"));
    let difference = Image::load(directory.path().join("hud.diff.png")).unwrap();
    assert_eq!(difference.rgba().chunks(4).filter(|pixel| *pixel == [255, 0, 255, 255]).count(), 486);
    assert_eq!([difference.pixel(99, 200), difference.pixel(100, 200)], [Color::BLACK, Color::hex(0xff00ff)]);
}

#[test]
fn the_tolerances_are_inclusive_and_zero_by_default() {
    let (directory, mut game) = (tempfile::tempdir().unwrap(), create_harness());
    let reference = directory.path().join("hud.png");
    game.screenshot().save(&reference).unwrap();
    *game.shared_mut() = Color::rgb(201, 0, 0);
    assert!(get_panic_message(|| game.assert_screenshot(&reference)).contains("486 of"));
    *game.shared_mut() = Color::rgb(203, 0, 0);
    game.assert_screenshot_within(&reference, 3, 0).assert_screenshot_within(&reference, 0, 486);
    assert!(get_panic_message(|| game.assert_screenshot_within(&reference, 2, 485)).contains("486 of"));
}

#[cfg(all(sdl, target_os = "linux"))]
#[test]
fn a_harness_uses_gl_on_request() {
    let options = engine::RunOptions { backend: Some(engine::display::Backend::Gl), ..Default::default() };
    let mut game =
        App::new("Test", [320, 240]).window_size([320, 240]).options(options).harness_with(Color::WHITE, Marker);
    assert_eq!(game.state()["backend"], "gl");
    assert_eq!(game.screenshot().pixel(100, 200), Color::WHITE);
}
