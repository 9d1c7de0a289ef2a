//! Draws the entities. Each image is a function of time, as the entity's state is.

use super::{CREAM, FIRELIGHT, Sprites, platforms, sprites::seek_sprite};
use crate::rules::{Course, Entity, Kind, World};
use engine::{BlendMode, Canvas, Color, Ease, Rect, Vec2, noise, vec2};
use std::{collections::BTreeSet, f32::consts::TAU};

const LIGHT_WAVE_SECONDS: f32 = 1.4;

/// `tick` is the world's fractional clock, and `seconds` drives animations that run before that starts.
pub fn draw_entities(
    canvas: &mut Canvas,
    sprites: &Sprites,
    (course, world): (&Course, &World),
    [tick, seconds]: [f32; 2],
    saved_ember_ids: &BTreeSet<u32>,
) {
    let view = canvas.visible().grown(200.0);
    for (index, entity) in course.entities.iter().enumerate().filter(|(_, entity)| entity.swept_area.overlaps(view)) {
        let age =
            world.get_trigger_age(index).map(|age| (age - (world.tick as f32 - tick) / crate::rules::RATE).max(0.0));
        let (offset, lit_index) = (entity.compute_offset(tick, age), usize::from(age.is_some()));
        let (position, animation_seconds) = (entity.anchor + offset, seconds + noise(entity.id as f32, 0.0));
        let shake = vec2(age.map_or(0.0, |age| 2.0 * (age * 70.0).sin()), 0.0);
        let fade_out = (age.unwrap_or(0.0) * 3.0).min(1.0);
        match entity.kind {
            Kind::Goal => {
                seek_sprite(&sprites.beacon[lit_index], animation_seconds).draw_at(canvas, position);
                age.into_iter().for_each(|age| draw_light_wave(canvas, position - vec2(0.0, 105.0), age));
            }
            Kind::Checkpoint => seek_sprite(&sprites.lantern[lit_index], animation_seconds).draw_at(canvas, position),
            Kind::Spring => seek_sprite(&sprites.spring, age.unwrap_or(0.0).min(0.29)).draw_at(canvas, position),
            Kind::Sign(_) => sprites.sign.draw_at(canvas, position),
            Kind::Icicle if entity.is_present(tick, age) => sprites.icicle.draw_at(canvas, position + shake),
            Kind::Ember if age.is_none() => {
                let mut ember = seek_sprite(&sprites.ember, animation_seconds);
                // One from an earlier run is smaller as well as fainter.
                if saved_ember_ids.contains(&entity.id) {
                    (ember.scale, ember.tint) = (ember.scale * 0.7, Color::WHITE.faded(0.55));
                }
                ember.draw_at(canvas, position + vec2(0.0, 4.0 * (animation_seconds * 2.5).sin()));
            }
            Kind::Beetle => {
                let mut beetle = seek_sprite(&sprites.beetle, animation_seconds);
                let step = entity.compute_offset(tick + 2.0, None) - entity.compute_offset(tick - 2.0, None);
                (beetle.flip_x, beetle.rotation) = (step.x < 0.0, (step.y * step.x.signum()).atan2(step.x.abs()));
                beetle.scale.y *= 1.0 - Ease::Out.at(fade_out);
                beetle.draw_at(canvas, position);
            }
            Kind::Moth => {
                let mut moth = seek_sprite(&sprites.moth, animation_seconds);
                moth.tint = Color::WHITE.faded(1.0 - 0.85 * fade_out);
                moth.draw_at(canvas, position);
            }
            Kind::Thorns(root_direction) => {
                let mut thorns = sprites.thorns.clone();
                thorns.rotation = (-root_direction.x).atan2(root_direction.y);
                thorns.draw_at(canvas, position);
            }
            Kind::Ledge => _ = canvas.draw(&sprites.plank, position).size(entity.area.size()),
            Kind::Crumble => platforms::draw_crumble(canvas, sprites, entity, position + shake, age),
            Kind::Lift => platforms::draw_lift(canvas, sprites, entity, offset),
            Kind::Sail => platforms::draw_sail(canvas, sprites, entity, offset),
            Kind::Aurora => platforms::draw_aurora(canvas, entity, tick, seconds),
            Kind::Wind(velocity) => draw_wind(canvas, entity, velocity, tick, seconds),
            _ => {}
        }
    }
}

fn draw_light_wave(canvas: &mut Canvas, center: Vec2, age: f32) {
    for (delay, width) in [(0.0, 46.0), (0.16, 14.0), (0.28, 5.0)] {
        let progress = (age - delay) / LIGHT_WAVE_SECONDS;
        if (0.0..1.0).contains(&progress) {
            // A stroked polygon costs only its own pixels, and a stroked circle all those of its bounds.
            let radius = 1100.0 * Ease::QuadOut.at(progress);
            let ring: [Vec2; 128] =
                std::array::from_fn(|index| center + engine::create_unit_vector(TAU * index as f32 / 128.0) * radius);
            let color = FIRELIGHT.faded(0.55 * (1.0 - progress));
            canvas.with_blend_mode(BlendMode::Add, |canvas| _ = canvas.polygon(&ring, color).stroke(width));
        }
    }
}

/// Draws streaks, which also appear faintly just before each gust.
fn draw_wind(canvas: &mut Canvas, wind: &Entity, velocity: Vec2, tick: f32, seconds: f32) {
    let (area, view) = (wind.area, canvas.visible().grown(100.0));
    let strength = 0.06 + wind.compute_gust(tick).max(0.4 * wind.compute_gust(tick + 30.0));
    let area_per_streak = if velocity.y == 0.0 { 9000.0 } else { 1900.0 };
    for streak in 0..(area.w * area.h / area_per_streak).min(3000.0) as u32 {
        let get_random = |salt| noise(streak as f32, salt);
        let travel =
            vec2(get_random(1.0) * area.w, get_random(2.0) * area.h) + velocity * (1.4 + get_random(3.0)) * seconds;
        let fraction = travel.zip_map(&area.size(), |distance, side| (distance / side).rem_euclid(1.0));
        let position = area.min() + fraction.component_mul(&area.size());
        let edge_fade = (fraction.map(|value| value.min(1.0 - value)).min() * 10.0).min(1.0);
        if view.contains(position) {
            canvas
                .line(position, position - velocity * 0.16 * strength, 2.0, CREAM.faded(0.6 * strength * edge_fade))
                .rounded(1.0);
        }
    }
}

/// Waterfalls are drawn before the ground, which hides their ends.
pub fn draw_waterfalls(canvas: &mut Canvas, course: &Course, seconds: f32) {
    const FOAM: Color = Color::hex(0xf0fcff);
    let view = canvas.visible().grown(150.0);
    for (_, &Entity { area, .. }) in course.find_entities(Kind::Waterfall) {
        let Some(visible) = area.intersection(view) else { continue };
        canvas.rect(area, Color::hex(0x74c4dc));
        canvas.rect(Rect::new(area.x + 0.14 * area.w, area.y, 0.6 * area.w, area.h), Color::hex(0x9cdcec));
        canvas.with_clip(area, |canvas| {
            for lane in (0..(visible.w / 11.0) as u32).map(|lane| ((visible.x - area.x) / 11.0).floor() + lane as f32) {
                let (period, shift) = (190.0 + 160.0 * noise(lane, 1.0), seconds * (420.0 + 260.0 * noise(lane, 2.0)));
                let first_y = visible.y - (visible.y - shift).rem_euclid(period);
                for y in (0..=(visible.h / period) as u32 + 1).map(|row| first_y + row as f32 * period) {
                    let streak = Rect::new(area.x + lane * 11.0 + 2.0, y, 3.0 + 4.0 * noise(lane, 3.0), 0.45 * period);
                    canvas.rect(streak, FOAM.faded(0.3 + 0.5 * noise(lane, 4.0))).rounded(3.0);
                }
            }
        });
        for bubble in (0..=(area.w / 22.0).min(200.0) as u32).map(|index| index as f32) {
            let pulse = (seconds * (4.0 + 3.0 * noise(bubble, 5.0)) + bubble).sin();
            canvas.circle(
                [area.x + bubble * 22.0, area.bottom() - 6.0 * pulse],
                24.0 + 16.0 * noise(bubble, 6.0) + 5.0 * pulse,
                FOAM,
            );
        }
    }
}
