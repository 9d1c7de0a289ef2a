//! The convex pieces that every shape is made of.

use super::ray::RayHit;
use common::{Rect, Segment, Transform, Vec2, vec2};

/// A convex area in the world.
#[derive(Clone, Copy, Debug)]
pub(super) enum Piece {
    /// Its corners, in either order. A triangle repeats one.
    Quad([Vec2; 4]),
    /// The unit circle, moved by this transform.
    Ellipse(Transform),
}

impl Piece {
    /// Its bounds after `transform`.
    pub fn bounds(&self, transform: &Transform) -> Rect {
        match self {
            Self::Quad(corners) => Rect::around(corners.map(|corner| transform.apply(corner))),
            Self::Ellipse(shape) => {
                let Transform { linear: m, offset } = *transform * *shape;
                Rect::centered(offset, vec2(vec2(m.m11, m.m12).norm(), vec2(m.m21, m.m22).norm()) * 2.0)
            }
        }
    }

    /// Whether the two reach into each other by more than `slack`.
    pub fn overlaps(&self, other: &Self, slack: f32) -> bool {
        match (self, other) {
            (Self::Quad(a), Self::Quad(b)) => !separates(a, b, slack) && !separates(b, a, slack),
            (Self::Ellipse(a), Self::Ellipse(b)) => ellipses_overlap(a, b, slack),
            (Self::Quad(corners), Self::Ellipse(shape)) | (Self::Ellipse(shape), Self::Quad(corners)) => {
                let Some(corners) = on_unit_circle(shape, *corners) else { return false };
                let radius = 1.0 - slack / shape.max_scale();
                holds(&corners, Vec2::zeros())
                    || edges(&corners).any(|edge| edge.at(edge.nearest(Vec2::zeros())).norm() < radius)
            }
        }
    }

    pub fn contains(&self, point: Vec2) -> bool {
        match self {
            Self::Quad(corners) => holds(corners, point),
            Self::Ellipse(shape) => on_unit_circle(shape, [point]).is_some_and(|[point]| point.norm_squared() < 1.0),
        }
    }

    /// Where `ray` enters it from outside.
    pub fn cast(&self, ray: Segment) -> Option<RayHit> {
        match self {
            Self::Quad(corners) => {
                let winding = winding(corners);
                let hits = edges(corners).filter_map(|edge| {
                    let outward = vec2(edge.to.y - edge.from.y, edge.from.x - edge.to.x) * winding;
                    let crossing = ray.crossing(edge).filter(|_| outward.dot(&(ray.to - ray.from)) < 0.0)?;
                    Some(RayHit::new(ray, crossing.t, outward))
                });
                hits.min_by(|a, b| a.t.total_cmp(&b.t))
            }
            Self::Ellipse(shape) => {
                let [from, to] = on_unit_circle(shape, [ray.from, ray.to])?;
                let along = to - from;
                // Measured from the point nearest to the centre, which stays precise when the ray starts far off.
                let nearest = -from.dot(&along) / along.norm_squared();
                let t = nearest - ((1.0 - (from + along * nearest).norm_squared()) / along.norm_squared()).sqrt();
                let outward = shape.linear.try_inverse()?.transpose() * (from + along * t);
                (0.0..=1.0).contains(&t).then(|| RayHit::new(ray, t, outward))
            }
        }
    }
}

fn edges(corners: &[Vec2; 4]) -> impl Iterator<Item = Segment> {
    (0..4).map(|n| Segment::new(corners[n], corners[(n + 1) % 4])).filter(|edge| edge.from != edge.to)
}

/// 1 if the corners run clockwise, and -1 if not.
fn winding([a, b, c, d]: &[Vec2; 4]) -> f32 {
    (c - a).perp(&(d - b)).signum()
}

/// Its edges count, so that no point falls between two pieces of one shape.
fn holds(corners: &[Vec2; 4], point: Vec2) -> bool {
    let winding = f64::from(winding(corners));
    let side = |edge: Segment| {
        let [from, to, point] = [edge.from, edge.to, point].map(|point| point.cast::<f64>());
        (to - from).perp(&(point - from))
    };
    corners[0] != corners[2] && edges(corners).all(|edge| side(edge) * winding >= 0.0)
}

/// Whether all of `b` lies outside one edge of `a`. Two convex shapes that are apart have such an edge.
fn separates(a: &[Vec2; 4], b: &[Vec2; 4], slack: f32) -> bool {
    let winding = winding(a);
    a[0] == a[2]
        || edges(a).any(|edge| {
            let (along, allowed) = ((edge.to - edge.from) * winding, slack * edge.length());
            !b.iter().any(|corner| along.perp(&(corner - edge.from)) > allowed)
        })
}

/// The points as seen from where the ellipse is the unit circle.
fn on_unit_circle<const N: usize>(shape: &Transform, points: [Vec2; N]) -> Option<[Vec2; N]> {
    let back = shape.linear.try_inverse()?;
    Some(points.map(|point| back * (point - shape.offset)))
}

/// Perram and Wertheim's contact function: the square of the factor by which both ellipses must grow to touch is the
/// greatest value of a concave function on 0..1.
fn ellipses_overlap(a: &Transform, b: &Transform, slack: f32) -> bool {
    let [spread_a, spread_b] = [a, b].map(|shape| shape.linear.cast::<f64>()).map(|m| m * m.transpose());
    let between = (b.offset - a.offset).cast::<f64>();
    let radii = a.max_scale() + b.max_scale();
    let is_round = |m: &common::glm::DMat2| (m.m11 - m.m22).abs() + m.m12.abs() <= 1e-6 * m.m11;
    if is_round(&spread_a) && is_round(&spread_b) {
        return between.norm() < f64::from(radii - slack);
    }
    let growth = |share: f64| {
        let blend = (spread_a * (1.0 - share) + spread_b * share).try_inverse();
        blend.map_or(f64::INFINITY, |blend| share * (1.0 - share) * between.dot(&(blend * between)))
    };
    let touching = f64::from(1.0 - slack / radii).powi(2);
    let (mut low, mut high) = (0.0, 1.0);
    while high - low > 1e-5 {
        let (middle, step) = (f64::midpoint(low, high), 1e-7);
        let here = growth(middle);
        if here >= touching || here.is_nan() {
            return false;
        }
        if growth(middle + step) > here { low = middle } else { high = middle }
    }
    true
}
