//! Measures and positions the items in a page's rows, columns, grids and tabs.

use super::{page_layout::Node, skin::Skin, theme::Theme, tree::Entry};
use common::{Rect, Vec2};

/// Returns the size that a sprite skin gives its item, shrunk to fit `width`.
pub(super) fn get_skin_size<M: 'static>(entry: &Entry<M>, theme: &Theme, width: f32) -> Option<Vec2> {
    entry.skin(theme).and_then(Skin::size).map(|size| size * (width / size.x).min(1.0))
}

/// Makes `widths` sum to `available_width`: evenly if each then fits, and otherwise in proportion. A deficit is taken
/// from the widest columns, so that a narrow label does not break inside a word.
fn distribute_widths(widths: &mut [f32], available_width: f32) {
    let (total_width, even) = (widths.iter().sum::<f32>(), available_width / widths.len() as f32);
    if widths.iter().all(|&width| width <= even) {
        return widths.fill(even);
    }
    if total_width <= available_width {
        return widths.iter_mut().for_each(|width| *width *= available_width / total_width);
    }
    let mut sorted = widths.to_vec();
    sorted.sort_by(f32::total_cmp);
    let (mut remaining_width, mut max_width) = (available_width, even);
    for (index, width) in sorted.iter().enumerate() {
        max_width = remaining_width / (sorted.len() - index) as f32;
        remaining_width -= width.min(max_width);
    }
    widths.iter_mut().for_each(|width| *width = width.min(max_width));
}

pub(super) struct GridLayout<'a, M> {
    pub entries: &'a [Entry<M>],
    pub theme: &'a Theme,
    pub cells: &'a mut [Rect],
    pub selected_tab: usize,
    /// By how much the tallest tab overflows the page. A shorter tab does not scroll for that.
    pub overflow: f32,
}

impl<M: 'static> GridLayout<'_, M> {
    /// Returns the preferred width of a grid of `nodes`.
    pub fn measure_width(&self, column_count: usize, nodes: &[Node], available_width: f32) -> f32 {
        let widths = self.measure_columns(column_count, nodes, available_width);
        widths.iter().sum::<f32>() + self.measure_gaps(widths.len())
    }

    /// Sets the cells of a grid's items, and returns its height.
    pub fn position_cells(&mut self, column_count: usize, nodes: &[Node], origin: Vec2, width: f32) -> f32 {
        let mut widths = self.measure_columns(column_count, nodes, width);
        let available_width = (width - self.measure_gaps(widths.len())).max(0.0);
        distribute_widths(&mut widths, available_width);

        let visible_nodes: Vec<&Node> = nodes.iter().filter(|node| self.takes_space(node)).collect();
        let (theme, gap, mut y) = (self.theme, self.theme.metrics.gap, origin.y);
        for row in visible_nodes.chunks(column_count) {
            let (mut x, mut row_height) = (origin.x, 0.0_f32);
            for (node, &width) in row.iter().zip(&widths) {
                let cell = theme.snap_rect(Rect::new(x, y, width, 0.0));
                row_height = row_height.max(self.position_node(node, cell.min(), cell.w));
                x += width + gap;
            }
            for node in row {
                if let Node::Item(index) = node {
                    self.cells[*index].y += theme.snap((row_height - self.cells[*index].h) / 2.0);
                }
            }
            y += row_height + gap;
        }
        (y - gap - origin.y).max(0.0)
    }

    /// Returns the node's height.
    fn position_node(&mut self, node: &Node, origin: Vec2, width: f32) -> f32 {
        match node {
            Node::Item(index) => {
                self.cells[*index] = Rect::at(origin, [width, self.measure_item(*index, width).y]);
                self.cells[*index].h
            }
            Node::Grid { columns, children } => self.position_cells(*columns, children, origin, width),
            Node::Tabs(tabs) => tabs.iter().enumerate().fold(0.0, |height, (index, children)| {
                let overflow = if index == self.selected_tab { 0.0 } else { self.overflow };
                height.max(self.position_cells(1, children, origin, width) - overflow)
            }),
        }
    }

    /// The items of every tab take space, so that switching tabs does not resize the page.
    fn takes_space(&self, node: &Node) -> bool {
        match node {
            Node::Item(index) => {
                let entry = &self.entries[*index];
                entry.is_shown() || (entry.visible && entry.tab_index.is_some())
            }
            Node::Grid { children, .. } => children.iter().any(|child| self.takes_space(child)),
            Node::Tabs(_) => true,
        }
    }

    fn measure_item(&self, index: usize, width: f32) -> Vec2 {
        let (entry, theme) = (&self.entries[index], self.theme);
        let size = get_skin_size(entry, theme, width).unwrap_or_else(|| entry.item.size(theme, width));
        let size = size.map(|side| if side.is_finite() { side.max(0.0) } else { 0.0 });
        if theme.is_pixel_art { size.map(f32::ceil) } else { size }
    }

    /// Returns the preferred width of each column.
    fn measure_columns(&self, column_count: usize, nodes: &[Node], available_width: f32) -> Vec<f32> {
        let mut widths: Vec<f32> = Vec::new();
        for (position, node) in nodes.iter().filter(|node| self.takes_space(node)).enumerate() {
            let width = match node {
                Node::Item(index) => self.measure_item(*index, available_width).x,
                Node::Grid { columns, children } => self.measure_width(*columns, children, available_width),
                Node::Tabs(tabs) => {
                    tabs.iter().map(|children| self.measure_width(1, children, available_width)).fold(0.0, f32::max)
                }
            };
            match widths.get_mut(position % column_count) {
                Some(widest) => *widest = widest.max(width),
                None => widths.push(width),
            }
        }
        widths
    }

    fn measure_gaps(&self, column_count: usize) -> f32 {
        column_count.saturating_sub(1) as f32 * self.theme.metrics.gap
    }
}
