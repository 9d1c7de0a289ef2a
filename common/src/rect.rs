use nalgebra_glm::{Vec2, vec2};

/// An upright rectangle. It holds its left and top edges, and not its right and bottom ones.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub w: f32,
    /// The height.
    pub h: f32,
}

impl Rect {
    /// From the top left corner, the width and the height.
    #[inline]
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    /// From the top left corner and the size.
    #[inline]
    pub fn at(top_left: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let (top_left, size) = (top_left.into(), size.into());
        Self::new(top_left.x, top_left.y, size.x, size.y)
    }

    /// From the centre and the size.
    #[inline]
    pub fn centered(center: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let size = size.into();
        Self::at(center.into() - size / 2.0, size)
    }

    /// The smallest rectangle that reaches every point. With no point it is empty, at the origin.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let corners = points.into_iter().map(|point| (point, point));
        let extremes = corners.reduce(|(min, max), (point, _)| (min.inf(&point), max.sup(&point)));
        extremes.map_or_else(Self::default, |(min, max)| Self::at(min, max - min))
    }

    /// The right edge.
    #[inline]
    pub fn right(self) -> f32 {
        self.x + self.w
    }

    /// The bottom edge.
    #[inline]
    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    /// The top left corner.
    #[inline]
    pub fn min(self) -> Vec2 {
        vec2(self.x, self.y)
    }

    /// The bottom right corner.
    #[inline]
    pub fn max(self) -> Vec2 {
        vec2(self.right(), self.bottom())
    }

    /// The width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        vec2(self.w, self.h)
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        self.min() + self.size() / 2.0
    }

    /// The corners, clockwise from the top left.
    #[inline]
    pub fn corners(self) -> [Vec2; 4] {
        [self.min(), vec2(self.right(), self.y), self.max(), vec2(self.x, self.bottom())]
    }

    /// Whether it has no area.
    #[inline]
    pub fn is_empty(self) -> bool {
        !(self.w > 0.0 && self.h > 0.0)
    }

    /// Whether the point lies inside.
    #[inline]
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Whether the two share some area. A shared edge is not enough.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        let reaches = |a: Self, b: Self| !a.is_empty() && a.right() > b.x && a.bottom() > b.y;
        reaches(self, other) && reaches(other, self)
    }

    /// The area that the two share.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let shared = Self::new(x, y, self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y);
        self.overlaps(other).then_some(shared)
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self::around([self.min(), self.max(), other.min(), other.max()])
    }

    /// Moved by `offset`.
    #[inline]
    #[must_use]
    pub fn offset(self, offset: impl Into<Vec2>) -> Self {
        Self::at(self.min() + offset.into(), self.size())
    }

    /// With each edge moved outward by `margin`, or inward if that is negative.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self::new(self.x - margin, self.y - margin, self.w + 2.0 * margin, self.h + 2.0 * margin)
    }
}

/// From `[x, y, width, height]`.
impl From<[f32; 4]> for Rect {
    #[inline]
    fn from([x, y, w, h]: [f32; 4]) -> Self {
        Self { x, y, w, h }
    }
}
