//! Compares a screenshot with its reference.

use common::Color;
use display::Image;

const DIFFERENCE_COLOR: Color = Color::hex(0xff00ff);

pub(super) struct Mismatch {
    pub cause: String,
    /// The actual image in dim grey, with the differing pixels in magenta. `None` if the sizes differ.
    pub difference_image: Option<Image>,
}

/// Pixels differ if a channel differs by more than `channel_tolerance`. Up to `max_pixel_count` of them may.
pub(super) fn compare_images(
    expected: &Image,
    actual: &Image,
    channel_tolerance: u8,
    max_pixel_count: usize,
) -> Result<(), Mismatch> {
    let [expected_size, actual_size] =
        [expected, actual].map(|image| format!("{} x {}", image.width(), image.height()));
    if expected_size != actual_size {
        return Err(Mismatch { cause: format!("it is {actual_size}, not {expected_size}"), difference_image: None });
    }
    let is_different = |x, y| {
        let [expected, actual] = [expected, actual].map(|image| image.pixel(x, y)).map(|c| [c.r, c.g, c.b, c.a]);
        expected.into_iter().zip(actual).any(|(expected, actual)| expected.abs_diff(actual) > channel_tolerance)
    };
    let (width, height) = (actual.width(), actual.height());
    let different_count: usize = (0..height).map(|y| (0..width).filter(|&x| is_different(x, y)).count()).sum();
    if different_count <= max_pixel_count {
        return Ok(());
    }
    let difference_image = Image::from_fn(width, height, |x, y| {
        let Color { r, g, b, .. } = actual.pixel(x, y);
        let grey = r / 9 + g / 9 + b / 9;
        if is_different(x, y) { DIFFERENCE_COLOR } else { Color::rgb(grey, grey, grey) }
    });
    let cause = format!("{different_count} of {} pixels differ", width * height);
    Err(Mismatch { cause, difference_image: difference_image.ok() })
}
