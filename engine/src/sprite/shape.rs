use crate::collision::Polygon;
use common::{Rect, Vec2};

/// What part of a sprite collides, in the pixels of its frame. It flips, scales and turns with the picture.
#[derive(Clone, Debug)]
pub enum Shape {
    /// The current frame's whole rectangle, whatever hit box it has.
    Frame,
    /// A rectangle, to leave out a transparent border.
    Rect(Rect),
    /// A circle.
    Circle {
        /// Its centre.
        center: Vec2,
        /// Its radius.
        radius: f32,
    },
    /// A polygon, convex or concave.
    Polygon(Polygon),
    /// The pixels of the current frame that are at least half opaque.
    Pixels,
}

impl Shape {
    /// A circle.
    pub fn circle(center: impl Into<Vec2>, radius: f32) -> Self {
        Self::Circle { center: center.into(), radius }
    }
}

impl From<Rect> for Shape {
    fn from(rect: Rect) -> Self {
        Self::Rect(rect)
    }
}

impl From<Polygon> for Shape {
    fn from(polygon: Polygon) -> Self {
        Self::Polygon(polygon)
    }
}
