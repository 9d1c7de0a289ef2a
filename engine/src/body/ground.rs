use super::Surface;
use super::dynamic_tree::{DynamicTree, LeafId};
use super::edge::{Bounds, Edge, Kind};
use crate::collision::BoundsTree;
use common::{Rect, Segment, Vec2};
use std::{collections::BTreeMap, sync::Arc};

/// A terrain's lines of ground. Each has a static tree of its edges, so adding one does not touch the others.
#[derive(Clone, Debug, Default)]
pub(super) struct GroundSet {
    index: DynamicTree<Arc<BoundsTree<Edge>>>,
    /// Keyed by the number in `Surface::Ground`, which is never reused.
    leaves: BTreeMap<usize, LeafId>,
    next_number: usize,
}

impl GroundSet {
    /// Adds a line that blocks from the left of its direction of travel, as y points down.
    pub fn add_line(&mut self, points: &[Vec2]) -> Surface {
        let surface = Surface::Ground(self.next_number);
        let create_edge = |ends: &[Vec2]| Edge { segment: Segment::new(ends[0], ends[1]), kind: Kind::Ground, surface };
        let edges: Vec<_> = points.windows(2).map(create_edge).collect();
        if let Some(bounds) = edges.iter().map(Edge::bounds).reduce(|a, b| a.union(&b)) {
            let tree = BoundsTree::new(edges, |edge| Rect::around([edge.segment.from, edge.segment.to]));
            self.leaves.insert(self.next_number, self.index.insert(bounds, tree.into()));
        }
        self.next_number += 1;
        surface
    }

    pub fn remove_line(&mut self, number: usize) -> bool {
        self.leaves.remove(&number).map(|leaf| self.index.remove(leaf)).is_some()
    }

    /// Visits the edges of each group whose bounds pass `is_near`.
    #[inline]
    pub fn visit_edges(&self, is_near: impl Fn(&Bounds) -> bool, mut visit: impl FnMut(Edge)) {
        let mut visit_edge = |&edge: &Edge| {
            visit(edge);
            false
        };
        self.index.visit_items(&is_near, |line| _ = line.any(|group| is_near(&group.into()), &mut visit_edge));
    }
}
