//! The pixel-art theme, and snapping to its grid.

use super::{
    pixel_font::{NATIVE_SIZE, create_pixel_fonts},
    theme::{Colors, Metrics, Theme},
};
use common::{Color, Rect, Vec2, vec2};
use std::time::Duration;

impl Theme {
    /// A theme for pixel art at 480 x 270, in which nothing is smoothed. It needs no files.
    ///
    /// Its proportional font covers Latin-1, Latin Extended-A and the Russian and Ukrainian alphabets. Use it for a HUD
    /// too, at size 8 or a multiple of that.
    pub fn pixel_art() -> Self {
        let [font, bold_font] = create_pixel_fonts();
        let colors = Colors {
            panel: Color::hex(0x252139),
            item: Color::hex(0x3d385c),
            field: Color::hex(0x131120),
            border: Color::hex(0x686194),
            text: Color::hex(0xf6eedb),
            muted: Color::hex(0xaba5cc),
            accent: Color::hex(0xf7c458),
            on_accent: Color::hex(0x33200f),
            shade: Color::hex(0x08060f).faded(0.6),
        };
        let metrics = Metrics {
            made_for: Some(vec2(480.0, 270.0)),
            text: NATIVE_SIZE,
            small_text: NATIVE_SIZE,
            title: 2.0 * NATIVE_SIZE,
            row: 17.0,
            list_row: 13.0,
            slot: 24.0,
            gap: 3.0,
            inset: 12.0,
            padding: 10.0,
            margin: 6.0,
            radius: 1.0,
            width: 120.0,
        };
        Self { colors, metrics, is_pixel_art: true, transition: Duration::ZERO, ..Self::from_fonts(font, bold_font) }
    }

    /// Rounds `value` to a whole menu unit in a pixel-art theme. Halves round up, so a translation keeps sizes.
    pub(super) fn snap(&self, value: f32) -> f32 {
        // The bias keeps two coordinates that differ by a rounding error on the same side of a half.
        if self.is_pixel_art { (value + 0.502).floor() } else { value }
    }

    pub(super) fn snap_point(&self, point: Vec2) -> Vec2 {
        point.map(|value| self.snap(value))
    }

    pub(super) fn snap_rect(&self, rect: Rect) -> Rect {
        if !self.is_pixel_art {
            return rect;
        }
        let min = self.snap_point(rect.min());
        Rect::at(min, self.snap_point(rect.max()) - min)
    }

    /// Rounds a scale to an integer of at least 1 in a pixel-art theme.
    pub(super) fn snap_scale(&self, scale: f32) -> f32 {
        if self.is_pixel_art { scale.round().max(1.0) } else { scale }
    }
}
