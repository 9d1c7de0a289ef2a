use super::{AURORA_GREEN, FIRELIGHT};
use crate::rules::{Course, Kind, World};
use engine::{Color, Ease, Light, Rect, vec2};

/// Returns the lights of the entities near `view`, at the fractional `tick`. None casts a shadow.
pub fn list_entity_lights(course: &Course, world: &World, tick: f32, view: Rect) -> impl Iterator<Item = Light> {
    let nearby_entities =
        course.entities.iter().enumerate().filter(move |(_, entity)| entity.swept_area.overlaps(view.grown(400.0)));
    nearby_entities.filter_map(move |(index, entity)| {
        let age = world.get_trigger_age(index);
        let (height, radius, color) = match (&entity.kind, age) {
            (Kind::Ember, None) => (0.0, 130.0, FIRELIGHT),
            (Kind::Moth, None) => (0.0, 150.0, Color::hex(0xe8dcff)),
            (Kind::Checkpoint, None) => (60.0, 110.0, Color::hex(0x9090b0)),
            (Kind::Checkpoint, Some(age)) => (60.0, 110.0 + 220.0 * Ease::Out.at(age * 2.0), FIRELIGHT),
            (Kind::Goal, None) => (70.0, 220.0, Color::hex(0x9090b0)),
            (Kind::Goal, Some(age)) => (110.0, 220.0 + 800.0 * Ease::Out.at(age / 1.5), FIRELIGHT),
            (Kind::Aurora, _) if entity.is_present(tick, None) => {
                (0.0, 90.0 + entity.area.w * 0.7, AURORA_GREEN.lerp(Color::WHITE, 0.5))
            }
            _ => return None,
        };
        let base = if entity.kind == Kind::Aurora {
            entity.area.center()
        } else {
            entity.anchor + entity.compute_offset(tick, age)
        };
        Some(Light { casts_shadows: false, ..Light::point(base - vec2(0.0, height), radius, color) })
    })
}
