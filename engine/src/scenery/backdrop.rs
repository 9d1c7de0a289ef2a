use super::Mountain;
use common::{Rect, Vec2};
use display::Canvas;
use std::time::Duration;

/// Mountains from the farthest to the nearest, each with its own parallax.
#[doc(alias = "BgLayerData")]
#[derive(Clone, Debug, Default)]
pub struct Backdrop {
    mountains: Vec<Mountain>,
    time: Duration,
}

impl Backdrop {
    /// From its mountains, the farthest first.
    pub fn new(mountains: impl IntoIterator<Item = Mountain>) -> Self {
        Self { mountains: mountains.into_iter().collect(), time: Duration::ZERO }
    }

    /// Moves the mountains that [drift](Mountain::drift).
    pub fn update(&mut self, dt: Duration) {
        self.time = self.time.saturating_add(dt);
    }

    /// Draws it across all that is visible, as seen from a camera that has moved by `scroll`. Call it outside that
    /// camera's scope. [`Canvas::with_layer`] puts it on a layer.
    pub fn draw(&self, canvas: &mut Canvas, scroll: impl Into<Vec2>) {
        let (scroll, visible, seconds) = (scroll.into(), canvas.visible(), self.time.as_secs_f64());
        // A soft crest and the rounding of a clip each take up to a pixel or two.
        let margin = 3.0 / canvas.pixel_scale();
        for (at, mountain) in self.mountains.iter().enumerate() {
            // Each stops where a nearer one hides it, so that the screen is painted about once.
            let nearer = self.mountains[at + 1..].iter().filter_map(|nearer| nearer.hides_below(scroll));
            let floor = nearer.fold(visible.bottom(), f32::min) + margin;
            let shown = Rect { h: floor - visible.y + margin, ..visible.grown(margin) };
            canvas.with_clip(shown, |canvas| mountain.draw(canvas, visible, scroll, seconds));
        }
    }
}

impl FromIterator<Mountain> for Backdrop {
    fn from_iter<I: IntoIterator<Item = Mountain>>(mountains: I) -> Self {
        Self::new(mountains)
    }
}
