use super::{Side, Surface};
use common::glm::DVec2;
use common::{Rect, Segment, Vec2, vec2};

/// A box that overlaps an edge's span by no more than this does not collide with it, so tile seams do not block.
pub(super) const OVERLAP_TOLERANCE: f64 = 1e-3;
/// An edge still blocks a box that is this deep in it, which covers the overlap tolerance and rounding.
pub(super) const SKIN: f64 = 1e-2;

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub min: [f64; 2],
    pub max: [f64; 2],
}

impl Bounds {
    pub fn size(&self, axis: usize) -> f64 {
        self.max[axis] - self.min[axis]
    }

    pub fn get_center(&self, axis: usize) -> f64 {
        self.min[axis].midpoint(self.max[axis])
    }

    /// Returns the coordinate of `side`.
    pub fn get_face(&self, side: Side) -> f64 {
        if side.sign() < 0.0 { self.min[side.axis()] } else { self.max[side.axis()] }
    }

    pub fn shift(&mut self, side: Side, distance: f64) {
        self.min[side.axis()] += side.sign() * distance;
        self.max[side.axis()] += side.sign() * distance;
    }

    pub fn grown(self, margin: f64) -> Self {
        let ([left, top], [right, bottom]) = (self.min, self.max);
        Self { min: [left - margin, top - margin], max: [right + margin, bottom + margin] }
    }

    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        let ([left, top], [right, bottom]) = (self.min, self.max);
        Self {
            min: [left.min(other.min[0]), top.min(other.min[1])],
            max: [right.max(other.max[0]), bottom.max(other.max[1])],
        }
    }

    pub fn to_rect(self) -> Rect {
        [self.min[0], self.min[1], self.size(0), self.size(1)].map(|value| value as f32).into()
    }

    /// Returns the strip between the distances `from` and `to` outside `side`.
    pub fn get_strip(mut self, side: Side, from: f64, to: f64) -> Self {
        let (near, far) = (self.get_face(side) + side.sign() * from, self.get_face(side) + side.sign() * to);
        (self.min[side.axis()], self.max[side.axis()]) = (near.min(far), near.max(far));
        self
    }

    /// Returns whether their spans on `axis` overlap by more than `margin`.
    #[inline]
    pub fn overlaps_on_axis(&self, other: &Self, axis: usize, margin: f64) -> bool {
        self.min[axis] + margin < other.max[axis] && other.min[axis] + margin < self.max[axis]
    }

    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.min[axis] && other.max[axis] <= self.max[axis])
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.overlaps_on_axis(other, 0, 0.0) && self.overlaps_on_axis(other, 1, 0.0)
    }
}

impl From<Rect> for Bounds {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self { min: [rect.x.into(), rect.y.into()], max: [rect.right().into(), rect.bottom().into()] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A side of something that a body is never in.
    Solid,
    /// A piece of a line that a body can come through from behind.
    Ground,
    /// As ground, and a body can also drop through it.
    OneWay,
}

/// A line that blocks from one side: from above, if it runs from left to right.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub segment: Segment,
    pub kind: Kind,
    pub surface: Surface,
}

/// How the part of an edge that is in a box's way lies to the box's leading side.
pub(super) struct Approach {
    /// The distance to its nearest point, which is negative if the box is past that.
    pub near: f64,
    /// The distance to its farthest point.
    pub far: f64,
    /// The nearest point is an end of the edge and meets the flat of the box's side, not a corner of the box.
    pub is_at_endpoint: bool,
}

impl Edge {
    /// Points to the side that it blocks from.
    pub fn get_outward_vector(&self) -> Vec2 {
        let Segment { from, to } = self.segment;
        vec2(to.y - from.y, from.x - to.x)
    }

    pub fn normal(&self) -> DVec2 {
        let (x, y) = (f64::from(self.get_outward_vector().x), f64::from(self.get_outward_vector().y));
        let length = (x * x + y * y).sqrt();
        DVec2::new(x / length, y / length)
    }

    pub fn bounds(&self) -> Bounds {
        let Segment { from, to } = self.segment;
        let (min, max) = ([from.x.min(to.x), from.y.min(to.y)], [from.x.max(to.x), from.y.max(to.y)]);
        Bounds { min: min.map(f64::from), max: max.map(f64::from) }
    }

    /// `None` if it faces away from that side of the box, or lies beside the box's way.
    #[inline]
    pub fn compute_approach(&self, body: &Bounds, side: Side) -> Option<Approach> {
        let (axis, across) = (side.axis(), 1 - side.axis());
        if f64::from(self.get_outward_vector()[axis]) * side.sign() >= 0.0 {
            return None;
        }
        let span = self.bounds();
        if !span.overlaps_on_axis(body, across, OVERLAP_TOLERANCE) {
            return None;
        }
        let [from, to] = [self.segment.from, self.segment.to].map(|end| [f64::from(end.x), f64::from(end.y)]);
        let slope = (to[axis] - from[axis]) / (to[across] - from[across]);
        let distance = |at: f64| (from[axis] + (at - from[across]) * slope - body.get_face(side)) * side.sign();
        let (low, high) = (span.min[across].max(body.min[across]), span.max[across].min(body.max[across]));
        let (nearest, farthest) = if slope * side.sign() >= 0.0 { (low, high) } else { (high, low) };
        let is_at_endpoint = body.min[across] + SKIN < nearest && nearest < body.max[across] - SKIN;
        Some(Approach { near: distance(nearest), far: distance(farthest), is_at_endpoint })
    }
}

/// A rectangle whose top may slope, as a cell or a platform is.
pub(super) struct Block {
    /// Clockwise from the top left.
    pub corners: [Vec2; 4],
    pub kind: Kind,
    pub surface: Surface,
}

impl Block {
    #[inline]
    pub fn visit_edges(&self, visit: &mut impl FnMut(Edge)) {
        for n in 0..if self.kind == Kind::Solid { 4 } else { 1 } {
            let segment = Segment { from: self.corners[n], to: self.corners[(n + 1) % 4] };
            visit(Edge { segment, kind: self.kind, surface: self.surface });
        }
    }

    /// Whether it is solid and some of the box is inside it.
    pub fn contains(&self, body: &Bounds) -> bool {
        let [left, right, bottom, _] = self.corners.map(|corner| corner.cast::<f64>());
        let top_at = |x: f64| left.y + (right.y - left.y) * ((x - left.x) / (right.x - left.x)).clamp(0.0, 1.0);
        let top = top_at(body.min[0]).min(top_at(body.max[0]));
        self.kind == Kind::Solid && body.overlaps(&Bounds { min: [left.x, top], max: [right.x, bottom.y] })
    }
}
