//! A bounding volume hierarchy whose items can be added and removed in logarithmic time.

use super::edge::Bounds;

/// How much two siblings may differ in height. Strict balance would force distant items into one subtree.
const MAX_IMBALANCE: u32 = 4;

/// Identifies an item of a [`DynamicTree`] until it is removed.
#[derive(Clone, Copy, Debug)]
pub(super) struct LeafId(usize);

#[derive(Clone, Debug)]
pub(super) struct DynamicTree<T> {
    nodes: Vec<Node<T>>,
    root: Option<usize>,
    /// Reused, so that removing and inserting an item allocates nothing.
    free_indices: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Node<T> {
    bounds: Bounds,
    parent: Option<usize>,
    /// Unused in a leaf.
    children: [usize; 2],
    /// 0 in a leaf.
    height: u32,
    item: Option<T>,
}

impl<T> Default for DynamicTree<T> {
    fn default() -> Self {
        Self { nodes: Vec::new(), root: None, free_indices: Vec::new() }
    }
}

impl<T> DynamicTree<T> {
    pub fn insert(&mut self, bounds: Bounds, item: T) -> LeafId {
        let leaf = self.allocate_node(bounds, Some(item));
        let Some(mut sibling) = self.root else {
            self.root = Some(leaf);
            return LeafId(leaf);
        };
        while self.nodes[sibling].height > 0 {
            let [first, second] = self.nodes[sibling].children.map(|child| (self.estimate_cost(child, &bounds), child));
            sibling = if first.0 <= second.0 { first.1 } else { second.1 };
        }
        let branch = self.allocate_node(bounds, None);
        self.replace_node(sibling, branch);
        self.set_children(branch, [sibling, leaf]);
        self.rebalance_ancestors(branch);
        LeafId(leaf)
    }

    pub fn remove(&mut self, LeafId(leaf): LeafId) {
        self.nodes[leaf].item = None;
        self.free_indices.push(leaf);
        let Some(branch) = self.nodes[leaf].parent else {
            self.root = None;
            return;
        };
        let children = self.nodes[branch].children;
        let sibling = children[usize::from(children[0] == leaf)];
        self.replace_node(branch, sibling);
        self.free_indices.push(branch);
        self.rebalance_ancestors(sibling);
    }

    pub fn get_bounds(&self, leaf: LeafId) -> &Bounds {
        &self.nodes[leaf.0].bounds
    }

    /// Visits each item whose bounds pass `is_near`, which must also hold for any larger bounds.
    #[inline]
    pub fn visit_items(&self, is_near: impl Fn(&Bounds) -> bool, mut visit: impl FnMut(&T)) {
        if let Some(root) = self.root.filter(|&root| is_near(&self.nodes[root].bounds)) {
            self.visit_subtree(root, &is_near, &mut visit);
        }
    }

    fn visit_subtree(&self, index: usize, is_near: &impl Fn(&Bounds) -> bool, visit: &mut impl FnMut(&T)) {
        let node = &self.nodes[index];
        if let Some(item) = &node.item {
            return visit(item);
        }
        for child in node.children.into_iter().filter(|&child| is_near(&self.nodes[child].bounds)) {
            self.visit_subtree(child, is_near, visit);
        }
    }

    /// Returns the perimeter that inserting `bounds` below a node adds, and its distance to break ties.
    fn estimate_cost(&self, index: usize, bounds: &Bounds) -> (f64, f64) {
        let node = &self.nodes[index];
        let growth = measure_perimeter(&node.bounds.union(bounds))
            - measure_perimeter(if node.height == 0 { bounds } else { &node.bounds });
        (growth, (0..2).map(|axis| (node.bounds.get_center(axis) - bounds.get_center(axis)).abs()).sum())
    }

    fn allocate_node(&mut self, bounds: Bounds, item: Option<T>) -> usize {
        let node = Node { bounds, parent: None, children: [0; 2], height: 0, item };
        let Some(index) = self.free_indices.pop() else {
            self.nodes.push(node);
            return self.nodes.len() - 1;
        };
        self.nodes[index] = node;
        index
    }

    /// Attaches `new` where `old` is attached.
    fn replace_node(&mut self, old: usize, new: usize) {
        self.nodes[new].parent = self.nodes[old].parent;
        match self.nodes[old].parent {
            Some(parent) => {
                let children = &mut self.nodes[parent].children;
                children[usize::from(children[1] == old)] = new;
            }
            None => self.root = Some(new),
        }
    }

    fn set_children(&mut self, branch: usize, children: [usize; 2]) {
        let [first, second] = children.map(|child| {
            self.nodes[child].parent = Some(branch);
            (self.nodes[child].bounds, self.nodes[child].height)
        });
        let node = &mut self.nodes[branch];
        (node.children, node.bounds, node.height) = (children, first.0.union(&second.0), first.1.max(second.1) + 1);
    }

    /// Refits and rotates each node above `index`.
    fn rebalance_ancestors(&mut self, mut index: usize) {
        while let Some(parent) = self.nodes[index].parent {
            let mut children = self.sort_children(parent);
            if let Some([moved_down, branch, kept, moved_up]) = self.select_rotation(children) {
                self.set_children(branch, [kept, moved_down]);
                children = [moved_up, branch];
            }
            self.set_children(parent, children);
            index = parent;
        }
    }

    /// Selects a swap of one sibling with a child of the other: to restore balance, or else to shrink that other.
    /// Returns the sibling that moves down, the other, its child that stays, and its child that moves up.
    fn select_rotation(&self, [short, tall]: [usize; 2]) -> Option<[usize; 4]> {
        let get_height = |index: usize| self.nodes[index].height;
        if get_height(tall) > get_height(short) + MAX_IMBALANCE {
            let [kept, moved_up] = self.sort_children(tall);
            return Some([short, tall, kept, moved_up]);
        }
        let (mut best_gain, mut best_rotation) = (0.0, None);
        for (moved_down, branch) in [(short, tall), (tall, short)].into_iter().filter(|pair| get_height(pair.1) > 0) {
            let [first, second] = self.nodes[branch].children;
            for (kept, moved_up) in [(first, second), (second, first)] {
                let bounds = self.nodes[kept].bounds.union(&self.nodes[moved_down].bounds);
                let gain = measure_perimeter(&self.nodes[branch].bounds) - measure_perimeter(&bounds);
                let heights = [get_height(kept), get_height(moved_down)];
                let imbalance = heights[0]
                    .abs_diff(heights[1])
                    .max((heights[0].max(heights[1]) + 1).abs_diff(get_height(moved_up)));
                if gain > best_gain && imbalance <= MAX_IMBALANCE {
                    (best_gain, best_rotation) = (gain, Some([moved_down, branch, kept, moved_up]));
                }
            }
        }
        best_rotation
    }

    /// Returns the children of `branch` in order of height.
    fn sort_children(&self, branch: usize) -> [usize; 2] {
        let [first, second] = self.nodes[branch].children;
        if self.nodes[first].height <= self.nodes[second].height { [first, second] } else { [second, first] }
    }
}

fn measure_perimeter(bounds: &Bounds) -> f64 {
    bounds.size(0) + bounds.size(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_square(x: f64, y: f64) -> Bounds {
        Bounds { min: [x, y], max: [x + 10.0, y + 10.0] }
    }

    #[test]
    fn queries_match_a_linear_search_after_random_edits() {
        let (mut tree, mut items, mut random) = (DynamicTree::default(), Vec::new(), fastrand::Rng::with_seed(1));
        for key in 0..2000 {
            let bounds = create_square(random.f64() * 100.0, random.f64() * 100.0);
            if items.is_empty() || random.u8(0..100) < 53 {
                items.push((key, bounds, tree.insert(bounds, key)));
            } else {
                tree.remove(items.remove(random.usize(0..items.len())).2);
            }
            let mut found = Vec::new();
            tree.visit_items(|other| other.overlaps(&bounds), |&key| found.push(key));
            found.sort();
            assert_eq!(found, Vec::from_iter(items.iter().filter(|item| item.1.overlaps(&bounds)).map(|item| item.0)));
        }
    }

    #[test]
    fn a_query_among_shuffled_items_tests_few_nodes() {
        let mut squares: Vec<_> =
            (0..4096).map(|index| create_square(f64::from(index % 64) * 20.0, f64::from(index / 64) * 20.0)).collect();
        fastrand::Rng::with_seed(2).shuffle(&mut squares);
        let (mut tree, test_count) = (DynamicTree::default(), std::cell::Cell::new(0));
        squares.iter().for_each(|&square| _ = tree.insert(square, ()));
        for square in &squares {
            let is_near = |bounds: &Bounds| {
                test_count.set(test_count.get() + 1);
                bounds.overlaps(square)
            };
            tree.visit_items(is_near, |()| {});
        }
        // A perfect tree tests two nodes at each of its 12 levels.
        assert!(test_count.get() <= 2 * 24 * squares.len());
    }

    #[test]
    fn a_sliding_window_of_items_stays_balanced_and_reuses_its_nodes() {
        let (mut tree, mut leaves) = (DynamicTree::default(), std::collections::VecDeque::new());
        for index in 0..5000 {
            leaves.push_back(tree.insert(create_square(f64::from(index) * 10.0, 0.0), ()));
            if leaves.len() > 1024 {
                tree.remove(leaves.pop_front().unwrap());
            }
        }
        // With siblings 4 apart in height, each level still multiplies the leaves by 1.32, so 1024 need at most 25.
        assert!(tree.nodes[tree.root.unwrap()].height <= 25);
        assert_eq!(tree.nodes.len(), 2 * 1025 - 1);
    }
}
