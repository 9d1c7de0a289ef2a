//! Where a sprite's picture lies. Drawing and collision both start here, so they cannot disagree.
//!
//! A frame is stretched or tiled over the sprite's *rectangle*, which runs from (0, 0) to its size. The rectangle is
//! then flipped in place, scaled and turned about the origin, and moved to the position.

use super::object::Pose;
use super::{Corner, Origin, Shape, Sprite, SpriteFrame};
use crate::collision::{Collider, Mask};
use common::{Rect, Transform, Vec2, vec2};

#[derive(Clone, Copy)]
pub(super) struct Placement<'a> {
    pub frame: &'a SpriteFrame,
    /// The size of the rectangle.
    pub size: Vec2,
    /// From the rectangle to the world.
    pub to_world: Transform,
    /// The top left copy of the frame, which may start outside the rectangle. A stretched frame is the only copy.
    pub tile: Rect,
}

impl Placement<'_> {
    /// From the frame's coordinates to the rectangle, for the top left copy.
    #[inline]
    pub fn tiling(&self) -> Transform {
        Transform { offset: self.tile.min(), ..Transform::scaling(self.tile.size().component_div(&self.frame.size)) }
    }
}

impl<Id> Sprite<Id> {
    #[inline(always)]
    pub(super) fn placement(&self, Pose { position, rotation, scale }: Pose) -> Placement<'_> {
        let frame = self.frame();
        let size = self.size.unwrap_or(frame.size);
        // The stretch along an axis, and the point of the unflipped rectangle that lands at the position.
        let along = |axis: usize, flip: bool| {
            let unflipped = |at: f32| if flip { size[axis] - at } else { at };
            let origin = match (self.origin, frame.pivot) {
                (Origin::Pivot, Some(pivot)) => pivot[axis] * (size[axis] / frame.size[axis]),
                (Origin::Pivot, None) => unflipped(0.0),
                (Origin::Point(point), _) => unflipped(point[axis]),
                (Origin::Share(share), _) => unflipped(share[axis] * size[axis]),
            };
            (if flip { -scale[axis] } else { scale[axis] }, origin)
        };
        let ((scale_x, origin_x), (scale_y, origin_y)) = (along(0, self.flip_x), along(1, self.flip_y));
        let offset = vec2(-scale_x * origin_x, -scale_y * origin_y);
        let mut to_world = Transform { offset, ..Transform::scaling([scale_x, scale_y]) };
        if rotation != 0.0 {
            to_world = Transform::rotation(rotation) * to_world;
        }
        to_world.offset = vec2(position.x + to_world.offset.x, position.y + to_world.offset.y);
        let tile = self.repeat.map_or(Rect::at([0.0; 2], size), |(tile, corner)| first_tile(size, tile, corner));
        Placement { frame, size, to_world, tile }
    }

    /// The upright rectangle that holds the whole frame as drawn, with its transparent border and its rotation.
    pub fn bounds(&self) -> Rect {
        let placed = self.placement(self.pose());
        placed.to_world.bounds(Rect::at([0.0; 2], placed.size))
    }

    /// Its collision shape, where it is now.
    ///
    /// On a repeated sprite, opaque pixels repeat too. Any other shape is stretched over the whole.
    #[inline]
    pub fn collider(&self) -> Collider<'_> {
        let placed = self.placement(self.pose());
        let frame = placed.frame;
        let whole = Rect::at([0.0; 2], placed.size);
        let shape = match (self.node().state.shape.as_ref().or(self.shape.as_ref()), frame.hit_box) {
            (None, None) | (Some(Shape::Frame), _) => return Collider::from(whole).transformed(placed.to_world),
            (None, Some(rect)) | (Some(&Shape::Rect(rect)), _) => rect.into(),
            (Some(&Shape::Circle { center, radius }), _) => Collider::circle(center, radius),
            (Some(Shape::Polygon(polygon)), _) => polygon.into(),
            (Some(Shape::Pixels), _) => {
                let tiling = placed.tiling();
                let area = tiling.inverse().map_or_else(Rect::default, |back| back.bounds(whole));
                let SpriteFrame { ref texture, rotated, trim, size: period, .. } = *frame;
                let mask = Mask { texture, rotated, trim, period, area };
                return Collider::mask(mask).transformed(placed.to_world * tiling);
            }
        };
        shape.transformed(placed.to_world * Transform::scaling(placed.size.component_div(&frame.size)))
    }

    /// Whether its shape shares some area with another sprite's, a [`Rect`] or any [`Collider`].
    #[doc(alias = "DetectCollision")]
    pub fn overlaps<'a>(&self, other: impl Into<Collider<'a>>) -> bool {
        self.collider().overlaps(other)
    }

    /// Whether its shape holds the point.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        self.collider().contains(point)
    }
}

impl<'a, Id> From<&'a Sprite<Id>> for Collider<'a> {
    fn from(sprite: &'a Sprite<Id>) -> Self {
        sprite.collider()
    }
}

fn first_tile(size: Vec2, tile: Vec2, corner: Corner) -> Rect {
    let from_right = matches!(corner, Corner::TopRight | Corner::BottomRight);
    let from_bottom = matches!(corner, Corner::BottomLeft | Corner::BottomRight);
    let start = |axis: usize, from_end: bool| if from_end { -(-size[axis]).rem_euclid(tile[axis]) } else { 0.0 };
    Rect::at([start(0, from_right), start(1, from_bottom)], tile)
}
