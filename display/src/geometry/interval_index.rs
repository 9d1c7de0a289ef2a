use common::Rect;
use std::ops::Range;

/// Finds the range of a sequence of rectangles that may overlap a horizontal interval. The range is tight when the
/// rectangles are ordered from left to right, as scrolling scenery is.
pub(crate) struct IntervalIndex {
    /// For each rectangle: the maximum right edge up to it, and the minimum left edge from it on.
    extents: Vec<(f32, f32)>,
}

impl IntervalIndex {
    pub fn find_overlapping(&self, area: Rect) -> Range<usize> {
        let start = self.extents.partition_point(|extent| extent.0 < area.x);
        start..self.extents.partition_point(|extent| extent.1 <= area.right()).max(start)
    }
}

impl FromIterator<Rect> for IntervalIndex {
    fn from_iter<I: IntoIterator<Item = Rect>>(rectangles: I) -> Self {
        let mut extents: Vec<_> = rectangles.into_iter().map(|bounds| (bounds.right(), bounds.x)).collect();
        for index in 1..extents.len() {
            let reverse_index = extents.len() - 1 - index;
            extents[index].0 = extents[index].0.max(extents[index - 1].0);
            extents[reverse_index].1 = extents[reverse_index].1.min(extents[reverse_index + 1].1);
        }
        Self { extents }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_range_includes_an_out_of_order_rectangle() {
        let create_rect = |x: f32| Rect::new(x, 0.0, 8.0, 1.0);
        let index: IntervalIndex = [0.0, 10.0, 20.0, 30.0, 12.0, 40.0].map(create_rect).into_iter().collect();
        assert_eq!(index.find_overlapping(create_rect(11.0)), 1..5);
        assert_eq!(index.find_overlapping(create_rect(39.0)), 5..6);
        assert!(index.find_overlapping(create_rect(90.0)).is_empty());
    }
}
