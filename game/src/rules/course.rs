use super::{Block, BlockGrid, Entity, Kind, TILE};
use engine::{Bezier, Body, Rect, Surface, Terrain, TileMap, Vec2, vec2};

/// How far cliffs and side walls extend beyond the bounds.
pub(super) const OUTER_MARGIN: f32 = 2000.0;
/// A coarser polyline has corners that a slide would mistake for crests.
const RIDGE_TOLERANCE: f32 = 0.02;

/// A curve with land below it.
#[derive(Clone, Debug)]
pub struct Ridge {
    /// Its curves, from left to right.
    pub crest: Vec<Bezier>,
    /// Whether it is slippery.
    pub is_ice: bool,
    surface: Surface,
}

/// A storm that chases the hero from the left.
#[derive(Clone, Debug, Default)]
pub struct Storm {
    /// Each x at which its speed changes, in ascending order, with the new speed. A speed of 0 is a shelter.
    pub speeds: Vec<(f32, f32)>,
    /// It starts this far behind the hero, and is never further.
    pub max_lag: f32,
}

/// The data of a level that a run does not change.
#[derive(Clone, Debug)]
pub struct Course {
    /// Its Tiled map, without the cells that the game draws in its own style. A generated course has none.
    pub map: Option<TileMap>,
    /// The cells of its ground layers.
    pub blocks: BlockGrid,
    /// What the hero collides with. Each step of a world first moves the platforms to their positions in that world.
    pub terrain: Terrain,
    /// Its curved ground.
    pub ridges: Vec<Ridge>,
    /// Everything that is neither ground nor the hero.
    pub entities: Vec<Entity>,
    /// The initial position of the hero's feet.
    pub start: Vec2,
    /// Whether the flame gives a mid-air jump.
    pub has_flare: bool,
    /// Whether its entities wait for the first input, so that every run and ghost meets them in the same phase.
    pub is_synchronized: bool,
    /// Its storm, if it has one.
    pub storm: Option<Storm>,
    /// What was ignored in its file, for the level's author.
    pub warnings: Vec<String>,
}

impl Course {
    /// Creates one with `blocks` in `terrain`, between two walls.
    pub(super) fn new(blocks: BlockGrid, mut terrain: Terrain) -> Self {
        let bounds = blocks.get_bounds();
        for x in [bounds.x - TILE, bounds.right()] {
            terrain.add_platform(Rect::new(x, bounds.y - OUTER_MARGIN, TILE, bounds.h + 2.0 * OUTER_MARGIN));
        }
        let (ridges, entities, warnings) = Default::default();
        Self {
            map: None,
            blocks,
            terrain,
            ridges,
            entities,
            start: Vec2::zeros(),
            has_flare: false,
            is_synchronized: false,
            storm: None,
            warnings,
        }
    }

    /// Returns the area that it covers.
    pub fn get_bounds(&self) -> Rect {
        self.blocks.get_bounds()
    }

    /// Returns its entities of one kind, with their indices.
    pub fn find_entities(&self, kind: Kind) -> impl Iterator<Item = (usize, &Entity)> + Clone {
        self.entities.iter().enumerate().filter(move |(_, entity)| entity.kind == kind)
    }

    /// Adds a smooth ridge through `points`, which are sorted by x, with a cliff at each end.
    pub(super) fn add_ridge(&mut self, points: &[Vec2], is_ice: bool) {
        let (crest, bottom) = (Bezier::through(points), self.get_bounds().bottom() + OUTER_MARGIN);
        let line = crest.iter().flat_map(|curve| curve.flatten_within(RIDGE_TOLERANCE).points().to_vec());
        let [first_base, last_base] = [points.first(), points.last()].map(|end| end.map(|end| vec2(end.x, bottom)));
        let surface = self.terrain.add_ground(first_base.into_iter().chain(line).chain(last_base));
        self.ridges.push(Ridge { crest, is_ice, surface });
    }

    pub(super) fn is_on_ice(&self, body: &Body) -> bool {
        let surface = body.contacts().ground.map(|ground| ground.surface);
        let (column, row) = self.blocks.find_cell(body.feet() + vec2(0.0, TILE / 2.0));
        self.blocks.get_block(column, row) == Block::Ice
            || self.ridges.iter().any(|ridge| ridge.is_ice && Some(ridge.surface) == surface)
    }
}
