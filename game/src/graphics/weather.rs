//! Precipitation, and the storm that chases the hero.

use engine::{Canvas, Color, ParticleLook, ParticleStyle, Particles, Rect, noise, vec2};

/// An unknown `name` gives sparks.
pub(super) fn create_weather(name: &str) -> Particles {
    let create_drift =
        |color, size, speed, direction| ParticleStyle { color, size, speed, direction, ..ParticleStyle::snow() };
    let create_streaks = |seconds, style| ParticleStyle { look: ParticleLook::Streak(seconds), ..style };
    let (style, particle_count) = match name.trim().to_lowercase().as_str() {
        "rain" => (ParticleStyle { speed: 900.0..1200.0, size: 1.0..2.0, ..ParticleStyle::rain() }, 220.0),
        "snow" => (create_drift(Color::rgba(240, 246, 255, 220), 2.0..6.0, 50.0..120.0, 2.0), 150.0),
        "blizzard" => {
            (create_streaks(0.025, create_drift(Color::rgba(240, 246, 255, 200), 2.0..4.0, 450.0..800.0, 0.45)), 220.0)
        }
        "pollen" => (create_drift(Color::rgba(255, 250, 215, 210), 2.0..5.0, 10.0..35.0, 3.3), 40.0),
        "leaves" => {
            let leaf = create_drift(Color::hex(0xf2d06a), 3.0..4.5, 70.0..130.0, 2.6);
            (ParticleStyle { sway: 70.0, ..create_streaks(0.07, leaf) }, 30.0)
        }
        "sand" => {
            (create_streaks(0.05, create_drift(Color::rgba(255, 220, 170, 150), 1.5..2.5, 90.0..200.0, 3.05)), 45.0)
        }
        "cinders" => (create_drift(Color::rgba(255, 170, 80, 230), 2.0..5.0, 40.0..110.0, -1.3), 70.0),
        _ => (create_drift(Color::rgba(190, 255, 230, 190), 2.0..4.0, 5.0..20.0, -1.5), 24.0),
    };
    let rate = 2.0 * particle_count / (style.life.start + style.life.end);
    Particles::weather(style, 1, Rect::new(0.0, 0.0, 1280.0, 720.0), rate)
}

/// Draws a wall of billowing snow that ends at `front_x`.
pub fn draw_storm(canvas: &mut Canvas, front_x: f32, seconds: f32) {
    let view = canvas.visible();
    for (depth, color) in [(0.0, 0x8196cc), (60.0, 0xb9c9ee), (130.0, 0xeaf2ff)] {
        let (x, color) = (front_x - depth - 50.0, Color::hex(color));
        if x + 110.0 > view.x {
            // Each shade is filled only as far back as the next.
            let left = if depth < 100.0 { x - 90.0 } else { view.x.min(x) };
            canvas.rect(Rect { x: left, w: x - left, ..view }, color);
            canvas.with_clip(Rect { x: x - 2.0, w: 100.0, ..view }, |canvas| {
                for row in (view.y / 70.0) as i32 - 2..(view.bottom() / 70.0) as i32 + 2 {
                    let angle = seconds * 2.6 + 7.0 * noise(row as f32, depth);
                    let center = vec2(x + 16.0 * angle.cos(), row as f32 * 70.0 + 16.0 * angle.sin());
                    canvas.circle(center, 52.0 + 22.0 * noise(depth, row as f32), color);
                }
            });
        }
    }
}
