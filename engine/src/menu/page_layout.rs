use common::{Rect, Transform, Vec2};

/// The rectangles of a page's parts, in the menu's units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct PageLayout {
    /// The number of game units in one menu unit.
    pub scale: f32,
    pub panel: Rect,
    pub title: Rect,
    /// The viewport of the items.
    pub view: Rect,
    /// The height of all items.
    pub content: f32,
    pub bar: Rect,
    pub help: Rect,
    pub prompts: Rect,
}

impl PageLayout {
    pub fn to_game(self) -> Transform {
        Transform::scaling([self.scale; 2])
    }

    pub fn to_menu(self, point: Vec2) -> Vec2 {
        point / self.scale
    }
}

/// A page's cached layout.
#[derive(Debug, Default)]
pub(super) struct LayoutCache {
    /// The size of the view that it was computed for, or `None` if it is stale.
    pub view_size: Option<Vec2>,
    pub page_layout: PageLayout,
    /// The cell of each item, relative to the top left corner of the content.
    pub cells: Vec<Rect>,
}

/// How items are arranged. A column is a grid one wide, and a row one as wide as it has children.
#[derive(Debug)]
pub(super) enum Node {
    Item(usize),
    Grid {
        columns: usize,
        children: Vec<Node>,
    },
    /// A column for each tab. They share one rectangle.
    Tabs(Vec<Vec<Node>>),
}

/// Returns `rect` with its left and right edges moved inwards by `by`.
pub(super) fn inset_horizontally(rect: Rect, by: f32) -> Rect {
    Rect { x: rect.x + by, w: (rect.w - 2.0 * by).max(0.0), ..rect }
}

/// Splits `rect` into a left part and a right part of `width`.
pub(super) fn split_right(rect: Rect, width: f32) -> (Rect, Rect) {
    let width = width.min(rect.w);
    (Rect { w: rect.w - width, ..rect }, Rect { x: rect.right() - width, w: width, ..rect })
}
