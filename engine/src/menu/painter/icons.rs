//! The theme's icons, as vector shapes and as bitmaps.

use super::Painter;
use common::{Color, Rect, Vec2, vec2};

#[derive(Clone, Copy)]
pub(in crate::menu) enum Icon {
    ArrowRight,
    ArrowDown,
    ChevronLeft,
    ChevronRight,
    ChevronUp,
    ChevronDown,
    Check,
    Padlock,
    Keyboard,
}

impl Icon {
    fn get_bitmap(self) -> &'static [&'static str] {
        match self {
            Self::ArrowRight => &["#..", "##.", "###", "##.", "#.."],
            Self::ArrowDown => &["#######", ".#####.", "..###..", "...#..."],
            Self::ChevronLeft => &["...##", "..##.", ".##..", "##...", ".##..", "..##.", "...##"],
            Self::ChevronRight => &["##...", ".##..", "..##.", "...##", "..##.", ".##..", "##..."],
            Self::ChevronUp => &["...#...", "..###..", ".##.##.", "##...##"],
            Self::ChevronDown => &["##...##", ".##.##.", "..###..", "...#..."],
            Self::Check => &["....#", "...##", "#.##.", "###..", ".#..."],
            Self::Padlock => &[".###.", ".#.#.", "#####", "##.##", "#####"],
            Self::Keyboard => &[
                ".#########.",
                "#.........#",
                "#.#.#.#.#.#",
                "#.........#",
                "#..#####..#",
                "#.........#",
                ".#########.",
            ],
        }
    }
}

impl Painter<'_> {
    pub(in crate::menu) fn draw_icon(&mut self, icon: Icon, center: Vec2, color: Color) {
        if self.theme.is_pixel_art {
            return self.draw_bitmap(icon.get_bitmap(), center, color);
        }
        let (em, size) = (self.theme.metrics.text, 0.2 * self.theme.metrics.inset);
        let mut draw_polyline = |size: f32, points: [[f32; 2]; 3]| {
            for pair in points.map(|point| center + Vec2::from(point) * size).windows(2) {
                self.canvas.line(pair[0], pair[1], size * 0.42, color).rounded(size);
            }
        };
        match icon {
            Icon::ChevronLeft => draw_polyline(0.3 * em, [[0.5, -1.0], [-0.5, 0.0], [0.5, 1.0]]),
            Icon::ChevronRight => draw_polyline(0.3 * em, [[-0.5, -1.0], [0.5, 0.0], [-0.5, 1.0]]),
            Icon::ChevronUp => draw_polyline(0.3 * em, [[-1.0, 0.5], [0.0, -0.5], [1.0, 0.5]]),
            Icon::ChevronDown => draw_polyline(0.3 * em, [[-1.0, -0.5], [0.0, 0.5], [1.0, -0.5]]),
            Icon::Check => draw_polyline(0.24 * em, [[-0.9, 0.1], [-0.25, 0.75], [0.95, -0.7]]),
            Icon::ArrowRight | Icon::ArrowDown => {
                let corners = [vec2(-0.7, -1.15), vec2(0.9, 0.0), vec2(-0.7, 1.15)];
                let corners =
                    if matches!(icon, Icon::ArrowDown) { corners.map(|corner| corner.yx() * 1.3) } else { corners };
                self.canvas.polygon(&corners.map(|corner| center + corner * size), color);
            }
            Icon::Padlock => {
                self.canvas.circle(center - vec2(0.0, 0.5 * size), 0.68 * size, color).stroke(0.36 * size);
                self.fill_rect(Rect::centered(center + vec2(0.0, 0.5 * size), vec2(2.1, 1.7) * size), color, 0.7);
            }
            Icon::Keyboard => {
                let unit = em / 12.0;
                self.stroke_rect(Rect::centered(center, vec2(13.8, 9.8) * unit), color, 1.9 * unit, 0.8 * unit);
                for x in [-3.75, -1.25, 1.25, 3.75] {
                    self.canvas.circle(center + vec2(x, -1.5) * unit, 0.7 * unit, color);
                }
                self.fill_rect(Rect::centered(center + vec2(0.0, 1.6) * unit, vec2(7.0, 1.1) * unit), color, unit);
            }
        }
    }

    /// Draws one rectangle for each horizontal run of `#`.
    fn draw_bitmap(&mut self, rows: &[&str], center: Vec2, color: Color) {
        let origin = self.theme.snap_point(center - vec2(rows[0].len() as f32, rows.len() as f32) / 2.0);
        for (y, row) in rows.iter().enumerate() {
            let mut x = 0;
            for run in row.split('.') {
                self.canvas.rect(Rect::at(origin + vec2(x as f32, y as f32), [run.len() as f32, 1.0]), color);
                x += run.len() + 1;
            }
        }
    }
}
