use common::Color;
use display::Canvas;
use std::time::Duration;

/// A colour over the whole view whose opacity falls linearly to zero.
#[derive(Default)]
pub(super) struct Fade {
    pub color: Color,
    pub duration: Duration,
    pub remaining: Duration,
}

impl Fade {
    pub fn update(&mut self, dt: Duration) {
        self.remaining = self.remaining.saturating_sub(dt);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        if !self.remaining.is_zero() {
            canvas.cover();
            canvas.rect(canvas.visible(), self.color.faded(self.remaining.div_duration_f32(self.duration)));
        }
    }
}
