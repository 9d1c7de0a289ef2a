//! The menus' theme, and how times, embers and medals are shown.

use super::{CREAM, GOLD, INK};
use crate::{catalog::Medal, rules::RATE};
use engine::menu::{Colors, Metrics, Theme};
use engine::{Canvas, Color, Font, Result, Sprite, Vec2, vec2};

pub fn create_theme() -> Result<Theme> {
    let font = Font::decode("Ubuntu-Light.ttf", epaint_default_fonts::UBUNTU_LIGHT)?;
    let colors = Colors {
        panel: INK.faded(0.95),
        item: Color::hex(0x382c54),
        field: Color::hex(0x150f24),
        border: CREAM.faded(0.18),
        text: CREAM,
        muted: Color::hex(0xd0c2dc),
        accent: GOLD,
        on_accent: Color::hex(0x150f24),
        shade: INK.faded(0.55),
    };
    let metrics = Metrics { text: 13.0, small_text: 10.5, title: 22.0, ..Metrics::default() };
    Ok(Theme { bold_font: font.clone(), font, colors, metrics, ..Theme::default() })
}

/// Formats `ticks` as minutes, seconds and hundredths.
pub fn format_time(ticks: u32) -> String {
    let hundredths = u64::from(ticks) * 100 / RATE as u64;
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

/// Draws a flame for each collected ember and a ring for each other, starting at `position`, `spacing` apart.
pub fn draw_ember_row(
    canvas: &mut Canvas,
    ember: &Sprite,
    states: impl Iterator<Item = bool>,
    position: Vec2,
    spacing: f32,
) {
    let mut flame = ember.clone();
    flame.scale *= spacing / 55.0;
    for (index, is_collected) in states.enumerate() {
        let center = position + vec2(spacing * index as f32, 0.0);
        if is_collected {
            flame.draw_at(canvas, center);
        } else {
            canvas.circle(center, spacing * 0.26, CREAM.faded(0.5)).stroke(1.5);
        }
    }
}

/// Draws a medal, or its outline if it is not won. It shows its rank as a Roman numeral, so colour is not the only cue.
pub fn draw_medal(canvas: &mut Canvas, medal: Medal, center: Vec2, radius: f32, is_won: bool) {
    let (color, bar_count) =
        [(0xffcf4a, 1), (0xd4dcec, 2), (0xd98a50, 3)].map(|(rgb, count)| (Color::hex(rgb), count))[medal as usize];
    canvas.circle(center, radius + 1.5, INK);
    let disc = canvas.circle(center, radius, color);
    drop(if is_won { disc } else { disc.stroke(1.5) });
    for bar in 0..bar_count {
        let middle = center + vec2((bar as f32 - (bar_count - 1) as f32 / 2.0) * radius * 0.42, 0.0);
        let half = vec2(0.0, radius * 0.42);
        canvas.line(middle - half, middle + half, radius * 0.2, if is_won { INK.lerp(color, 0.3) } else { color });
    }
}
