//! The entities of a level. An entity's position and presence are functions of the tick and of the time since it was
//! triggered, so a world stores only one number for each.

use super::{RATE, TILE};
use engine::{Ease, PlatformId, Rect, Segment, Terrain, Vec2, vec2};

/// The number of segments in the path of a moving entity, which lets a beetle follow a ridge.
pub(super) const PATH_SEGMENT_COUNT: usize = 24;

/// The text of a sign or an act.
#[derive(Clone, Debug, PartialEq)]
pub enum Caption {
    /// The id of a message in the translation file.
    Message(String),
    /// Text from the level's own file.
    Literal(String),
}

/// The type of an entity. Most are the Tiled class of that name.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// The beacon that ends the level.
    Goal,
    /// A lantern to respawn at.
    Checkpoint,
    /// A collectible.
    Ember,
    /// A toadstool that launches the hero.
    Spring,
    /// An enemy that patrols the ground.
    Beetle,
    /// An enemy that patrols the air.
    Moth,
    /// A hazard that falls when the hero passes below.
    Icicle,
    /// A static hazard that grows away from this unit vector.
    Thorns(Vec2),
    /// An area that counts as a fall.
    Pit,
    /// One cell of a one-way floor.
    Ledge,
    /// A platform that collapses soon after the hero stands on it.
    Crumble,
    /// A platform that moves back and forth.
    Lift,
    /// A platform on a windmill's sail, which circles the anchor.
    Sail,
    /// A platform that is present for part of each cycle.
    Aurora,
    /// An area where the air moves at this velocity.
    Wind(Vec2),
    /// A decorative waterfall.
    Waterfall,
    /// A signpost.
    Sign(Caption),
    /// The start of a part of the level, which has a title.
    Act(Caption),
    /// The drawing of this name, behind the ground.
    Scenery(String),
}

/// An object in a level.
#[derive(Clone, Debug)]
pub struct Entity {
    /// Its object id in Tiled, under which embers and splits are saved.
    pub id: u32,
    /// Its type.
    pub kind: Kind,
    /// Its collision rectangle, before it has moved.
    pub area: Rect,
    /// Where its sprite is drawn, before it has moved.
    pub anchor: Vec2,
    /// The offsets that it moves through.
    pub path: Vec<Vec2>,
    /// The union of its collision rectangles along its path.
    pub swept_area: Rect,
    /// Its platform in the terrain, if it has one.
    pub platform: Option<PlatformId>,
    /// The duration of its cycle, or 0 if it has none.
    pub(super) period_seconds: f32,
    /// The fraction of its cycle at which it starts.
    pub(super) phase: f32,
}

impl Entity {
    /// How long a crumbling platform supports the hero.
    pub const CRUMBLE_DELAY_SECONDS: f32 = 0.55;
    /// The fraction of its cycle for which an aurora platform is present, or a gust blows.
    pub const DUTY_CYCLE: f32 = 0.62;
    const ICICLE_DELAY_SECONDS: f32 = 0.4;

    pub(super) fn new(kind: Kind, area: Rect, anchor: Vec2) -> Self {
        Self {
            id: 0,
            kind,
            area,
            anchor,
            path: Vec::new(),
            swept_area: area,
            platform: None,
            period_seconds: 0.0,
            phase: 0.0,
        }
    }

    /// Creates thorns in a cell around `center`, rooted at the side that `root_direction` points to.
    pub(super) fn create_thorns(center: Vec2, root_direction: Vec2) -> Self {
        let area = Rect::centered(center + root_direction * 11.0, vec2(32.0, 32.0) - root_direction.abs() * 14.0);
        Self::new(Kind::Thorns(root_direction), area, center)
    }

    /// Creates a beetle that follows the ground of `terrain` for `distance` along x.
    pub(super) fn create_beetle(feet: Vec2, distance: f32, terrain: &Terrain) -> Self {
        let mut offset = Vec2::zeros();
        let path = (0..=PATH_SEGMENT_COUNT).map(|index| {
            offset.x = distance * index as f32 / PATH_SEGMENT_COUNT as f32;
            offset.y +=
                measure_drop(terrain, feet + offset - vec2(0.0, TILE), 3.0 * TILE).map_or(0.0, |drop| drop - TILE);
            offset
        });
        Self::new(Kind::Beetle, Rect::new(feet.x - 21.0, feet.y - 28.0, 42.0, 28.0), feet).with_path(path)
    }

    pub(super) fn create_moth(center: Vec2) -> Self {
        Self::new(Kind::Moth, Rect::centered(center, [54.0, 32.0]), center)
    }

    pub(super) fn with_path(self, path: impl IntoIterator<Item = Vec2>) -> Self {
        let path: Vec<_> = path.into_iter().collect();
        let swept_area = path.iter().fold(self.area, |area, &offset| area.union(self.area.offset(offset)));
        Self { path, swept_area, ..self }
    }

    pub(super) fn is_enemy(&self) -> bool {
        matches!(self.kind, Kind::Beetle | Kind::Moth)
    }

    /// Returns the fraction of its cycle at `tick`, from 0 to 1. Without a cycle it is 0.
    pub fn compute_phase(&self, tick: f32) -> f32 {
        if self.period_seconds > 0.0 { (tick / RATE / self.period_seconds + self.phase).rem_euclid(1.0) } else { 0.0 }
    }

    /// Returns its displacement at `tick`, `trigger_age` seconds after it was triggered.
    pub fn compute_offset(&self, tick: f32, trigger_age: Option<f32>) -> Vec2 {
        if self.kind == Kind::Icicle {
            let fall_seconds = (trigger_age.unwrap_or(0.0) - Self::ICICLE_DELAY_SECONDS).max(0.0);
            return vec2(0.0, 1100.0 * fall_seconds * fall_seconds);
        }
        let Some(last_index) = self.path.len().checked_sub(1) else { return Vec2::zeros() };
        let phase = self.compute_phase(tick);
        let triangle_wave = 1.0 - (1.0 - 2.0 * phase).abs();
        let position = last_index as f32
            * match self.kind {
                Kind::Sail => phase,
                Kind::Beetle => triangle_wave,
                _ => Ease::InOut.at(triangle_wave),
            };
        self.path[position as usize].lerp(&self.path[last_index.min(position as usize + 1)], position.fract())
    }

    /// Returns whether it collides at `tick`, `trigger_age` seconds after it was triggered.
    pub fn is_present(&self, tick: f32, trigger_age: Option<f32>) -> bool {
        match self.kind {
            Kind::Aurora => self.compute_phase(tick) < Self::DUTY_CYCLE,
            Kind::Crumble => trigger_age.is_none_or(|age| age < Self::CRUMBLE_DELAY_SECONDS),
            Kind::Icicle => self.compute_offset(tick, trigger_age).y <= self.path[0].y,
            Kind::Ember | Kind::Beetle | Kind::Moth => trigger_age.is_none(),
            _ => true,
        }
    }

    /// Returns how many seconds after being triggered it resets, if it does.
    pub(super) fn get_reset_delay(&self) -> Option<f32> {
        match self.kind {
            Kind::Spring => Some(0.3),
            Kind::Moth => Some(2.0),
            Kind::Crumble => Some(3.0),
            Kind::Beetle => Some(6.0),
            _ => None,
        }
    }

    /// Returns the strength of a wind at `tick`, from 0 to 1.
    pub fn compute_gust(&self, tick: f32) -> f32 {
        let phase = self.compute_phase(tick);
        if self.period_seconds > 0.0 { (phase.min(Self::DUTY_CYCLE - phase) * 12.0).clamp(0.0, 1.0) } else { 1.0 }
    }
}

/// Returns the distance from `origin` down to the terrain, if that is within `max_distance`.
pub(crate) fn measure_drop(terrain: &Terrain, origin: Vec2, max_distance: f32) -> Option<f32> {
    terrain.cast(Segment::new(origin, origin + vec2(0.0, max_distance))).map(|(hit, _)| hit.point.y - origin.y)
}
