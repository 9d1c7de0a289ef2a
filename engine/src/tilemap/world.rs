use super::{MapObject, TileMap};
use common::{Rect, Transform, Vec2};
use display::{Canvas, Filter};
use std::{cmp::Ordering, time::Duration};

/// Maps at positions in one coordinate system: a Tiled `.world` file, or a world of an LDtk project.
#[derive(Clone, Debug, Default)]
pub struct World {
    /// Its identifier in LDtk, or else its file's name without the extension.
    pub name: String,
    /// Its levels, in file order.
    pub levels: Vec<Level>,
    pub(super) warnings: Vec<String>,
}

/// A map in a [`World`].
#[derive(Clone, Debug)]
pub struct Level {
    /// Its identifier in LDtk, or else its file's name without the extension.
    pub name: String,
    /// The world position of the map's origin.
    pub position: Vec2,
    /// Its floor in LDtk, where greater is above. It is 0 in a Tiled world.
    pub depth: i32,
    /// Its content, in the map's own pixels.
    pub map: TileMap,
}

/// Where a neighbouring [`Level`] is. North is toward smaller y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Along the top edge.
    North,
    /// At the top right corner only.
    NorthEast,
    /// Along the right edge.
    East,
    /// At the bottom right corner only.
    SouthEast,
    /// Along the bottom edge.
    South,
    /// At the bottom left corner only.
    SouthWest,
    /// Along the left edge.
    West,
    /// At the top left corner only.
    NorthWest,
    /// Overlapping, at the same depth.
    Overlapping,
    /// Overlapping, one depth higher.
    Above,
    /// Overlapping, one depth lower.
    Below,
}

impl Level {
    /// Returns the area of its map, in world pixels.
    pub fn get_bounds(&self) -> Rect {
        self.map.bounds().offset(self.position)
    }

    fn find_direction(&self, other: &Self) -> Option<Direction> {
        use Ordering::{Equal, Greater, Less};
        let (own_bounds, other_bounds) = (self.get_bounds(), other.get_bounds());
        let [x, y] = [0, 1].map(|axis| {
            let gap_before = own_bounds.min()[axis] - other_bounds.max()[axis];
            let gap_after = other_bounds.min()[axis] - own_bounds.max()[axis];
            let side = if gap_before == 0.0 {
                Less
            } else if gap_after == 0.0 {
                Greater
            } else {
                Equal
            };
            (gap_before.max(gap_after) <= 0.0).then_some(side)
        });
        Some(match (x?, y?, other.depth.saturating_sub(self.depth)) {
            (Equal, Less, 0) => Direction::North,
            (Greater, Less, 0) => Direction::NorthEast,
            (Greater, Equal, 0) => Direction::East,
            (Greater, Greater, 0) => Direction::SouthEast,
            (Equal, Greater, 0) => Direction::South,
            (Less, Greater, 0) => Direction::SouthWest,
            (Less, Equal, 0) => Direction::West,
            (Less, Less, 0) => Direction::NorthWest,
            (Equal, Equal, 0) => Direction::Overlapping,
            (Equal, Equal, 1) => Direction::Above,
            (Equal, Equal, -1) => Direction::Below,
            _ => return None,
        })
    }
}

impl World {
    /// Returns the first level with this name.
    pub fn find_level(&self, name: &str) -> Option<&Level> {
        self.levels.iter().find(|level| level.name == name)
    }

    /// Returns the levels that touch or overlap `level`, which is one of this world's.
    pub fn list_neighbors<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = (Direction, &'a Level)> {
        let others = self.levels.iter().filter(move |&other| !std::ptr::eq(level, other));
        others.filter_map(|other| Some((level.find_direction(other)?, other)))
    }

    /// Resolves an LDtk entity reference, a [`Property::Object`](super::Property::Object), in any level.
    pub fn find_object(&self, id: u32) -> Option<(&Level, &MapObject)> {
        self.levels.iter().find_map(|level| Some((level, level.map.objects().find(|object| object.id == id)?)))
    }

    /// Returns the bounding box of all levels.
    pub fn get_bounds(&self) -> Rect {
        self.levels.iter().map(Level::get_bounds).reduce(Rect::union).unwrap_or_default()
    }

    /// Draws each level that is in view at its position, from the lowest depth up.
    pub fn draw(&self, canvas: &mut Canvas, time: Duration) {
        let view = canvas.visible();
        // Tiles, objects and offset layers can extend past a map's bounds.
        let is_near = |level: &&Level| {
            level
                .get_bounds()
                .grown(level.map.bounds().size().max() + level.map.tile_extent.size().max())
                .overlaps(view)
        };
        let mut levels: Vec<_> = self.levels.iter().filter(is_near).collect();
        levels.sort_by_key(|level| level.depth);
        for level in levels {
            canvas.with_transform(Transform::translation(level.position), |canvas| level.map.draw(canvas, time));
        }
    }

    /// Returns what the loader dropped or replaced, in the world's file and in each level.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Returns the world with all its textures sampled by `filter`.
    #[must_use]
    pub fn with_filter(mut self, filter: Filter) -> Self {
        self.levels.iter_mut().for_each(|level| level.map.set_filter(filter));
        self
    }
}
