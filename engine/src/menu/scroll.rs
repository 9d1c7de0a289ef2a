//! Scrolling and its bar, for pages and lists.

use super::theme::Theme;
use common::Rect;
use std::time::Duration;

/// Keeps the thumb large enough to grab.
const MIN_THUMB_LENGTH: f32 = 14.0;

/// A scroll position. Input changes the offset at once, and only the drawn offset is animated.
/// The numbers are `f64`, since an `f32` cannot address one row among millions.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scroll {
    offset: f64,
    /// The offset minus the drawn offset.
    visual_lag: f32,
    view: f64,
    content: f64,
}

impl Scroll {
    pub fn with_extent(self, view: f64, content: f64) -> Self {
        Self { view, content, offset: self.offset.min(content - view).max(0.0), ..self }
    }

    pub fn offset(&self) -> f64 {
        self.offset
    }

    /// The offset to draw.
    pub fn get_visual_offset(&self) -> f64 {
        (self.offset - f64::from(self.visual_lag)).min(self.range()).max(0.0)
    }

    /// The largest offset.
    pub fn range(&self) -> f64 {
        (self.content - self.view).max(0.0)
    }

    /// Returns whether it moved.
    pub fn scroll_by(&mut self, distance: f64) -> bool {
        let before = self.offset;
        self.offset = (before + distance).min(self.range()).max(0.0);
        // A long jump animates only its last page.
        self.visual_lag = (f64::from(self.visual_lag) + self.offset - before).min(self.view).max(-self.view) as f32;
        self.offset != before
    }

    /// Scrolls by the minimum that shows `start..end`, or `start` if the range is too long.
    pub fn reveal(&mut self, start: f64, end: f64) {
        self.scroll_by(self.offset.max(end - self.view).min(start) - self.offset);
    }

    pub fn animate(&mut self, theme: &Theme, dt: Duration) {
        self.visual_lag = theme.approach(self.visual_lag, 0.0, dt);
    }

    pub fn skip_animation(&mut self) {
        self.visual_lag = 0.0;
    }

    /// The thumb of a bar along `track`, if there is anything to scroll.
    pub fn get_thumb_rect(&self, track: Rect) -> Option<Rect> {
        let h = (track.h * (self.view / self.content) as f32).max(MIN_THUMB_LENGTH).min(track.h);
        (self.range() > 0.0).then(|| Rect {
            y: track.y + (track.h - h) * (self.get_visual_offset() / self.range()) as f32,
            h,
            ..track
        })
    }

    /// Returns the offset of `y` within the thumb. If `y` is outside the thumb, that is first centred on `y`.
    pub fn start_drag(&mut self, track: Rect, y: f32) -> Option<f32> {
        let thumb = self.get_thumb_rect(track)?;
        if (thumb.y..thumb.bottom()).contains(&y) {
            return Some(y - thumb.y);
        }
        self.drag(track, y, thumb.h / 2.0);
        Some(thumb.h / 2.0)
    }

    pub fn drag(&mut self, track: Rect, y: f32, grab_offset: f32) {
        if let Some(thumb) = self.get_thumb_rect(track) {
            self.scroll_by(f64::from((y - grab_offset - track.y) / (track.h - thumb.h)) * self.range() - self.offset);
            self.skip_animation();
        }
    }
}
