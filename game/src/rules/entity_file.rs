//! Creates entities from the objects of a Tiled map.

use super::entity::{PATH_SEGMENT_COUNT, measure_drop};
use super::{Caption, Entity, Kind, TILE};
use engine::tilemap::MapObject;
use engine::{Bezier, Rect, Terrain, Vec2, vec2};

const PLATFORM_THICKNESS: f32 = 14.0;
const MAX_ICICLE_DROP: f32 = 20.0 * TILE;

/// Returns the entities of `object`, whose world rectangle is `bounds`, or `None` if its class is unknown.
pub(super) fn create_entities(object: &MapObject, bounds: Rect, terrain: &mut Terrain) -> Option<Vec<Entity>> {
    let get_number = |name| object.properties.number(name).filter(|number| number.abs() < 1e4);
    let travel = vec2(get_number("dx").unwrap_or(0.0), get_number("dy").unwrap_or(0.0)) * TILE;
    let straight_path = (0..=PATH_SEGMENT_COUNT).map(|index| travel * index as f32 / PATH_SEGMENT_COUNT as f32);
    let (feet, center) = (vec2(bounds.center().x, bounds.bottom()), bounds.center());
    let create_standing = |kind, w: f32, h: f32| Entity::new(kind, Rect::new(feet.x - w / 2.0, feet.y - h, w, h), feet);
    let create_platform =
        |kind| Entity::new(kind, Rect { w: bounds.w.max(TILE), h: PLATFORM_THICKNESS, ..bounds }, bounds.min());
    let read_caption = || match object.properties.text("message") {
        Some(id) => Caption::Message(id.into()),
        None => Caption::Literal(object.properties.text("text").unwrap_or_default().into()),
    };
    let (entity, default_period) = match object.class.as_str() {
        // The goal and the checkpoints can be taller, so that a flight does not pass over them.
        "goal" => (create_standing(Kind::Goal, 150.0, bounds.h.max(400.0)), 0.0),
        "checkpoint" => (create_standing(Kind::Checkpoint, 70.0, bounds.h.max(240.0)), 0.0),
        "spring" => (create_standing(Kind::Spring, 54.0, 26.0), 0.0),
        "sign" => (create_standing(Kind::Sign(read_caption()), 460.0, 300.0), 0.0),
        "act" => (create_standing(Kind::Act(read_caption()), TILE, 1e5), 0.0),
        "scenery" => (create_standing(Kind::Scenery(object.name.clone()), 160.0, 200.0), 0.0),
        "ember" => (Entity::new(Kind::Ember, Rect::centered(center, [52.0, 52.0]), center), 0.0),
        "pit" => (Entity::new(Kind::Pit, bounds, center), 0.0),
        "waterfall" => (Entity::new(Kind::Waterfall, bounds, center), 0.0),
        "wind" => (Entity::new(Kind::Wind(travel), bounds, center), 0.0),
        "beetle" => (Entity::create_beetle(feet, travel.x, terrain), 4.0),
        "moth" => (Entity::create_moth(center).with_path(straight_path), 4.0),
        "crumble" => (create_platform(Kind::Crumble), 0.0),
        "lift" => (create_platform(Kind::Lift).with_path(straight_path), 4.0),
        "aurora" => (create_platform(Kind::Aurora), 4.0),
        "icicle" => {
            let area = Rect::new(feet.x - 8.0, bounds.y, 16.0, 54.0);
            let drop = measure_drop(terrain, vec2(feet.x, area.bottom()), MAX_ICICLE_DROP).unwrap_or(MAX_ICICLE_DROP);
            (Entity::new(Kind::Icicle, area, vec2(feet.x, bounds.y)).with_path([vec2(0.0, drop)]), 0.0)
        }
        "windmill" => {
            let area = Rect::new(center.x - 1.5 * TILE, center.y, 3.0 * TILE, PLATFORM_THICKNESS);
            (Entity::new(Kind::Sail, area, center).with_path(trace_circle((bounds.w / 2.0).max(3.0 * TILE))), 12.0)
        }
        _ => return None,
    };
    let period_seconds = get_number("seconds").filter(|&seconds| seconds >= 0.1).unwrap_or(default_period);
    let has_platform = matches!(entity.kind, Kind::Crumble | Kind::Lift | Kind::Sail | Kind::Aurora);
    let copies = (0..if entity.kind == Kind::Sail { 4 } else { 1 }).map(|index| Entity {
        id: object.id,
        period_seconds,
        phase: get_number("phase").unwrap_or(0.0) + index as f32 / 4.0,
        platform: has_platform.then(|| terrain.add_one_way_platform(entity.area)),
        ..entity.clone()
    });
    Some(copies.collect())
}

/// Returns a closed clockwise circle. Beziers avoid `sin`, whose last bit differs between platforms.
fn trace_circle(radius: f32) -> impl Iterator<Item = Vec2> {
    const HANDLE_LENGTH: f32 = 0.5523;
    let points = [vec2(radius, 0.0), vec2(0.0, radius), vec2(-radius, 0.0), vec2(0.0, -radius)];
    (0..=4 * PATH_SEGMENT_COUNT).map(move |index| {
        let [from, to] = [0, 1].map(|step| points[(index / PATH_SEGMENT_COUNT + step) % 4]);
        let arc = Bezier::cubic(from, from + to * HANDLE_LENGTH, to + from * HANDLE_LENGTH, to);
        arc.at((index % PATH_SEGMENT_COUNT) as f32 / PATH_SEGMENT_COUNT as f32)
    })
}
