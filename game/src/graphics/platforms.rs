//! The platforms, whose size the level's author chooses.

use super::{AURORA_GREEN, CREAM, INK, Sprites, supports::CABLE_HEIGHT};
use crate::rules::{Entity, TILE};
use engine::{Canvas, Color, Rect, Transform, Vec2, vec2};

const WOOD: Color = Color::hex(0x6e4438);

/// `position` is the slab's top left corner.
pub(super) fn draw_crumble(
    canvas: &mut Canvas,
    sprites: &Sprites,
    slab: &Entity,
    position: Vec2,
    trigger_age: Option<f32>,
) {
    let fall_seconds = (trigger_age.unwrap_or(0.0) - Entity::CRUMBLE_DELAY_SECONDS).max(0.0);
    if fall_seconds > 0.0 {
        canvas.rect(slab.area, CREAM.faded(0.25)).rounded(5.0).stroke(1.5);
    }
    let draw = canvas.draw(&sprites.slab, position + vec2(0.0, 900.0 * fall_seconds * fall_seconds));
    draw.size([slab.area.w, 28.0]).repeat([TILE, 28.0]).opacity(1.0 - fall_seconds * 2.5);
}

/// Draws a plank of `area` that hangs from `hook`.
fn draw_gondola(canvas: &mut Canvas, sprites: &Sprites, area: Rect, hook: Vec2) {
    for x in [area.x + 6.0, area.right() - 6.0] {
        canvas.line(vec2(x, area.y + 2.0), hook, 2.0, INK);
    }
    canvas.circle(hook, 8.0, INK);
    canvas.circle(hook, 3.0, CREAM);
    canvas.draw(&sprites.plank, area.min()).size(area.size()).repeat([TILE, area.h]);
}

pub(super) fn draw_lift(canvas: &mut Canvas, sprites: &Sprites, lift: &Entity, offset: Vec2) {
    let start = lift.anchor + vec2(lift.area.w / 2.0, -CABLE_HEIGHT);
    let end = start + lift.path[lift.path.len() - 1];
    canvas.line(start, end, 2.0, INK.faded(0.8));
    for wheel in [start, end] {
        canvas.circle(wheel, 7.0, WOOD).stroke(3.5);
    }
    draw_gondola(canvas, sprites, lift.area.offset(offset), start + offset);
}

/// The sail's tip is above its gondola, so the sails turn about a point above the anchor.
pub(super) fn draw_sail(canvas: &mut Canvas, sprites: &Sprites, sail: &Entity, offset: Vec2) {
    let (hub, length) = (sail.anchor - vec2(0.0, 60.0), offset.norm());
    canvas.with_transform(Transform::translation(hub) * Transform::rotation(offset.y.atan2(offset.x)), |canvas| {
        let cloth = Rect::new(0.24 * length, -0.2 * length, 0.74 * length, 0.2 * length);
        canvas.rect(cloth, CREAM);
        for x in (0..=5).map(|rib| cloth.x + cloth.w * rib as f32 / 5.0) {
            canvas.line([x, cloth.y], [x, 0.0], 2.5, WOOD.lerp(CREAM, 0.4));
        }
        canvas.line([0.0, 0.0], [length, 0.0], 9.0, WOOD).rounded(4.0);
    });
    canvas.circle(hub, 15.0, INK.lerp(WOOD, 0.5));
    draw_gondola(canvas, sprites, sail.area.offset(offset), hub + offset);
}

/// Draws a solid bar that flickers before it vanishes, and then an outline that fills until it returns.
pub(super) fn draw_aurora(canvas: &mut Canvas, platform: &Entity, tick: f32, seconds: f32) {
    let (area, remaining) = (platform.area, Entity::DUTY_CYCLE - platform.compute_phase(tick));
    canvas.rect(area, AURORA_GREEN.faded(0.85)).rounded(7.0).stroke(2.0);
    if remaining <= 0.0 {
        let progress_bar = Rect::centered(area.center(), [area.w * -remaining / (1.0 - Entity::DUTY_CYCLE), 3.0]);
        canvas.rect(progress_bar, AURORA_GREEN.faded(0.7)).rounded(1.5);
        return;
    }
    let strength = if remaining < 0.2 { 0.7 + 0.3 * (seconds * 18.0).cos() } else { 1.0 };
    for ray in 0..(area.w / 10.0).min(400.0) as u32 {
        let x = area.x + 2.0 + ray as f32 * 10.0;
        let length = (34.0 + 14.0 * (x / 31.0 + seconds * 3.5).sin()) * (remaining * 5.0).min(1.0);
        canvas.rect(Rect::new(x, area.y + 7.0, 6.0, length), AURORA_GREEN.faded(0.22 * strength)).rounded(3.0);
    }
    canvas.rect(area, AURORA_GREEN.faded(strength)).rounded(7.0);
    canvas.rect(Rect { h: 4.0, ..area.grown(-3.0) }, Color::WHITE.faded(0.8 * strength)).rounded(2.0);
}
