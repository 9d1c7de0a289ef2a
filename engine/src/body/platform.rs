use super::dynamic_tree::{DynamicTree, LeafId};
use super::edge::{Block, Bounds, Kind};
use super::{PlatformId, Surface};
use common::Rect;
use smallvec::SmallVec;

/// The limits, in pixels, of the margin within which a platform can move without an update of the index.
const MARGIN_LIMITS: (f32, f32) = (1.0, 32.0);

/// Platforms in order of id, so that results do not depend on the shape of the index. Few allocate nothing.
pub(super) type PlatformList<'a> = SmallVec<[&'a Platform; 16]>;

#[derive(Clone, Debug)]
pub(super) struct Platform {
    pub id: PlatformId,
    pub rect: Rect,
    pub kind: Kind,
    pub is_enabled: bool,
    /// Where it was before its last move.
    pub previous_rect: Rect,
    /// The terrain's move count after that move. A body that has stepped since then has already been moved by it.
    pub last_move: u64,
    leaf: LeafId,
}

impl Platform {
    #[inline]
    pub fn get_block(&self, area: &Bounds) -> Option<Block> {
        let create_block =
            || Block { corners: self.rect.corners(), kind: self.kind, surface: Surface::Platform(self.id) };
        (area.overlaps(&self.rect.into()) && self.is_active()).then(create_block)
    }

    /// A one-way platform needs no thickness.
    pub fn is_active(&self) -> bool {
        self.is_enabled && self.rect.w > 0.0 && (self.rect.h > 0.0 || self.kind == Kind::OneWay)
    }
}

/// A terrain's platforms, with a spatial index of the area that each one swept in its last move.
#[derive(Clone, Debug, Default)]
pub(super) struct PlatformSet {
    platforms: Vec<Platform>,
    index: DynamicTree<PlatformId>,
}

impl PlatformSet {
    pub fn add(&mut self, rect: Rect, kind: Kind) -> PlatformId {
        let id = PlatformId(self.platforms.len());
        let leaf = self.index.insert(Bounds::from(rect).grown(compute_margin(rect)), id);
        self.platforms.push(Platform { id, rect, kind, is_enabled: true, previous_rect: rect, last_move: 0, leaf });
        id
    }

    pub fn get(&self, id: PlatformId) -> &Platform {
        &self.platforms[id.0]
    }

    /// As `get`, for an id that may be from another terrain, as after a level was reloaded.
    pub fn find(&self, id: PlatformId) -> Option<&Platform> {
        self.platforms.get(id.0)
    }

    /// Applies `edit` to a platform, and updates the index.
    pub fn update(&mut self, id: PlatformId, edit: impl FnOnce(&mut Platform)) {
        let platform = &mut self.platforms[id.0];
        edit(platform);
        let swept = Bounds::from(platform.rect).union(&platform.previous_rect.into());
        let (indexed, margin) = (self.index.get_bounds(platform.leaf), compute_margin(platform.rect));
        // The second test shrinks the entry again after one long move.
        if !indexed.contains(&swept) || !swept.grown(4.0 * margin).contains(indexed) {
            self.index.remove(platform.leaf);
            platform.leaf = self.index.insert(swept.grown(margin), id);
        }
    }

    /// Returns the platforms whose swept area passes `is_near`, and some that are close to those.
    #[inline]
    pub fn find_near(&self, is_near: impl Fn(&Bounds) -> bool) -> PlatformList<'_> {
        let mut platforms = PlatformList::new();
        self.index.visit_items(is_near, |&id| platforms.push(self.get(id)));
        platforms.sort_unstable_by_key(|platform| platform.id.0);
        platforms
    }
}

fn compute_margin(rect: Rect) -> f64 {
    (rect.size().max() / 4.0).clamp(MARGIN_LIMITS.0, MARGIN_LIMITS.1).into()
}
