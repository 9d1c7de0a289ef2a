use display::{Canvas, Color, Image, Texture, Viewport, Window, WindowOptions};
use proptest::test_runner::{Config, RngSeed, TestRunner};

pub const RED: Color = Color::rgb(255, 0, 0);
pub const GREEN: Color = Color::rgb(0, 255, 0);
pub const BLUE: Color = Color::rgb(0, 0, 255);
pub const WHITE: Color = Color::WHITE;
pub const BLACK: Color = Color::BLACK;

/// A hidden window with the back end under test.
pub struct TestWindow(pub Window);

impl TestWindow {
    pub fn new() -> Self {
        let options =
            WindowOptions { hidden: true, backend: Some(crate::BACKEND), ..WindowOptions::new("", [256, 256]) };
        Self(Window::open(&options).unwrap())
    }

    /// Returns what `draw` draws over black.
    pub fn render(&mut self, viewport: impl Into<Viewport>, draw: impl FnOnce(&mut Canvas)) -> Image {
        let mut canvas = Canvas::new(viewport);
        canvas.clear(BLACK);
        draw(&mut canvas);
        self.0.capture(&canvas).unwrap()
    }
}

pub fn render_image(viewport: impl Into<Viewport>, draw: impl FnOnce(&mut Canvas)) -> Image {
    TestWindow::new().render(viewport, draw)
}

pub fn create_texture(width: u32, height: u32, color: impl FnMut(u32, u32) -> Color) -> Texture {
    Image::from_fn(width, height, color).unwrap().into()
}

/// Returns a colour that identifies a texel's column and row.
pub fn encode_position(x: u32, y: u32) -> Color {
    Color::rgb(x as u8, y as u8, 128)
}

pub fn list_pixels(image: &Image) -> impl Iterator<Item = (u32, u32, Color)> + '_ {
    (0..image.height()).flat_map(move |y| (0..image.width()).map(move |x| (x, y, image.pixel(x, y))))
}

pub fn compute_difference(a: Color, b: Color) -> u8 {
    let (a, b): ([u8; 4], [u8; 4]) = (a.into(), b.into());
    a.iter().zip(b).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

#[track_caller]
pub fn assert_near(actual: Color, expected: Color, tolerance: u8) {
    assert!(compute_difference(actual, expected) <= tolerance, "actual {actual}, expected {expected}");
}

/// Asserts that each pixel is within `tolerance` of `expected`.
#[track_caller]
pub fn assert_pixels(image: &Image, tolerance: u8, expected: impl Fn(u32, u32) -> Color) {
    for (x, y, actual) in list_pixels(image) {
        let expected = expected(x, y);
        assert!(
            compute_difference(actual, expected) <= tolerance,
            "at ({x}, {y}): actual {actual}, expected {expected}"
        );
    }
}

/// Returns the area, in pixels, of a white shape over black.
pub fn measure_area(image: &Image) -> f32 {
    list_pixels(image).map(|(.., color)| f32::from(color.r) / 255.0).sum()
}

#[track_caller]
pub fn assert_area(image: &Image, area: f32, relative_tolerance: f32) {
    assert!(
        (measure_area(image) - area).abs() <= area * relative_tolerance,
        "covers {}, expected {area}",
        measure_area(image)
    );
}

/// Returns the number of pixels that are neither black nor white.
pub fn count_partial_pixels(image: &Image) -> usize {
    list_pixels(image).filter(|(.., color)| (1..255).contains(&color.r)).count()
}

pub fn create_seeded_runner(cases: u32) -> TestRunner {
    TestRunner::new(Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })
}
