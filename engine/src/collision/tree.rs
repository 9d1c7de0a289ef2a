use common::Rect;

/// The most items that a search looks through one by one.
const LEAF_ITEMS: usize = 4;

/// Whether two rectangles overlap or touch. Unlike [`Rect::overlaps`] it counts those with no width or no height.
#[inline]
pub(super) fn reaches(a: Rect, b: Rect) -> bool {
    a.x <= b.right() && b.x <= a.right() && a.y <= b.bottom() && b.y <= a.bottom()
}

/// Items that stand still, halved again and again by place, so that a search skips the far ones whole.
#[derive(Clone, Debug)]
pub(crate) struct BoundsTree<T> {
    items: Vec<T>,
    /// The bounds of each group. The halves of group `n` are `2n + 1` and `2n + 2`.
    groups: Vec<Rect>,
}

impl<T> BoundsTree<T> {
    pub fn new(mut items: Vec<T>, bounds: impl Fn(&T) -> Rect) -> Self {
        let leaves = items.len().div_ceil(LEAF_ITEMS).next_power_of_two();
        let mut groups = vec![Rect::default(); 2 * leaves - 1];
        split(&mut items, 0, &mut groups, &bounds);
        Self { items, groups }
    }

    /// Whether `test` holds for an item of some group whose bounds are `near`. Stops at the first.
    pub fn any(&self, near: impl Fn(Rect) -> bool, mut test: impl FnMut(&T) -> bool) -> bool {
        self.search(&self.items, 0, &near, &mut test)
    }

    fn search(
        &self,
        items: &[T],
        group: usize,
        near: &impl Fn(Rect) -> bool,
        test: &mut impl FnMut(&T) -> bool,
    ) -> bool {
        if !near(self.groups[group]) {
            return false;
        }
        if items.len() <= LEAF_ITEMS {
            return items.iter().any(test);
        }
        let (first, second) = items.split_at(items.len() / 2);
        self.search(first, 2 * group + 1, near, test) || self.search(second, 2 * group + 2, near, test)
    }
}

fn split<T>(items: &mut [T], group: usize, groups: &mut [Rect], bounds: &impl Fn(&T) -> Rect) {
    let all = Rect::around(items.iter().map(bounds).flat_map(|rect| [rect.min(), rect.max()]));
    groups[group] = all;
    if items.len() > LEAF_ITEMS {
        let (middle, axis) = (items.len() / 2, usize::from(all.h > all.w));
        items.select_nth_unstable_by(middle, |a, b| bounds(a).center()[axis].total_cmp(&bounds(b).center()[axis]));
        let (first, second) = items.split_at_mut(middle);
        split(first, 2 * group + 1, groups, bounds);
        split(second, 2 * group + 2, groups, bounds);
    }
}
