use super::piece::Piece;
use super::{Mask, Polygon, RayHit};
use common::{Rect, Segment, Transform, Vec2};
use display::Texture;

/// A shape at its place in the world. Shapes that only share an edge do not overlap.
///
/// ```
/// use engine::{Collider, Rect};
///
/// let coin = Collider::circle([20.0, 5.0], 5.0);
/// assert!(coin.overlaps(Rect::new(0.0, 0.0, 16.0, 16.0)));
/// assert!(!coin.overlaps(Rect::new(0.0, 0.0, 15.0, 16.0)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Collider<'a> {
    form: Form<'a>,
    transform: Transform,
}

#[derive(Clone, Copy, Debug)]
enum Form<'a> {
    Rect(Rect),
    UnitCircle,
    Polygon(&'a Polygon),
    Mask(Mask<'a>),
}

impl<'a> Collider<'a> {
    /// A circle. With a radius of zero or less it meets nothing.
    pub fn circle(center: impl Into<Vec2>, radius: f32) -> Self {
        let transform = Transform { offset: center.into(), ..Transform::scaling([radius.max(0.0); 2]) };
        Self { form: Form::UnitCircle, transform }
    }

    /// The pixels of a texture that are at least half opaque, with its top left corner at the origin.
    pub fn pixels(texture: &'a Texture) -> Self {
        let (trim, period) = (Vec2::zeros(), texture.size());
        Self::mask(Mask { texture, rotated: false, trim, period, area: Rect::at(trim, period) })
    }

    pub(crate) fn mask(mask: Mask<'a>) -> Self {
        Self { form: Form::Mask(mask), transform: Transform::IDENTITY }
    }

    /// Moved, scaled or turned. A circle that is scaled unevenly becomes an ellipse.
    #[inline]
    #[must_use]
    pub fn transformed(self, transform: Transform) -> Self {
        Self { transform: transform * self.transform, ..self }
    }

    /// An upright rectangle that holds it.
    #[inline]
    pub fn bounds(&self) -> Rect {
        match self.form {
            Form::Rect(rect) | Form::Mask(Mask { area: rect, .. }) if rect.is_empty() => {
                Rect::at(self.transform.apply(rect.min()), [0.0; 2])
            }
            Form::Rect(rect) | Form::Mask(Mask { area: rect, .. }) => self.transform.bounds(rect),
            Form::UnitCircle => Piece::Ellipse(Transform::IDENTITY).bounds(&self.transform),
            Form::Polygon(polygon) => self.transform.bounds(polygon.bounds()),
        }
    }

    /// Whether the two share some area.
    #[doc(alias = "DetectCollision")]
    pub fn overlaps<'b>(&self, other: impl Into<Collider<'b>>) -> bool {
        let other = other.into();
        let (a, b) = (self.bounds(), other.bounds());
        let Some(shared) = a.intersection(b).filter(|_| (a.x + a.y + b.x + b.y).is_finite()) else { return false };
        // Rounding, as in a quarter turn, must not make an overlap of a shared edge.
        let slack = 4.0 * f32::EPSILON * (shared.x.abs().max(shared.y.abs()) + shared.w.max(shared.h));
        if self.fills_bounds() && other.fills_bounds() {
            return shared.w > slack && shared.h > slack;
        }
        let (Some(to_ours), Some(to_theirs)) = (self.to_local(), other.to_local()) else { return false };
        self.any_piece(to_ours.bounds(shared), |ours| {
            other.any_piece(ours.bounds(&to_theirs), |theirs| ours.overlaps(theirs, slack))
        })
    }

    /// Whether the point lies inside.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        let Some(to_local) = self.to_local().filter(|_| self.bounds().contains(point)) else { return false };
        let local = Rect::at(to_local.apply(point), [0.0; 2]);
        match self.form {
            Form::Mask(mask) => mask.any_run(local, |_| true),
            _ => self.any_piece(local.grown(4.0 * f32::EPSILON * local.min().amax()), |piece| piece.contains(point)),
        }
    }

    /// Where `ray` first meets it. A ray that starts inside hits at once.
    pub fn cast(&self, ray: Segment) -> Option<RayHit> {
        if self.contains(ray.from) {
            return Some(RayHit::at_start(ray));
        }
        let to_local = self.to_local()?;
        let local = Segment::new(to_local.apply(ray.from), to_local.apply(ray.to));
        let mut first: Option<RayHit> = None;
        let mut hits_by = |(reach, end): (Rect, f64)| {
            self.any_piece(reach.grown(1e-2), |piece| {
                first = first.into_iter().chain(piece.cast(ray)).min_by(|a, b| a.t.total_cmp(&b.t));
                false
            });
            first.is_some_and(|hit| f64::from(hit.t) <= end)
        };
        match self.form {
            // The bounds of a slanted ray hold the square of the pixels that it passes.
            Form::Mask(mask) => mask.stretches(local).any(hits_by),
            _ => hits_by((Rect::around([local.from, local.to]), 1.0)),
        };
        first
    }

    /// Returns the outline for the debug overlay. That of a pixel mask is its rectangle.
    pub(crate) fn create_outline(&self) -> common::Path {
        const CIRCLE_SEGMENT_COUNT: u8 = 32;
        let get_circle_point = |index: u8| {
            Transform::rotation(std::f32::consts::TAU * f32::from(index) / f32::from(CIRCLE_SEGMENT_COUNT))
                .apply([1.0, 0.0])
        };
        let points = match self.form {
            Form::Rect(rect) | Form::Mask(Mask { area: rect, .. }) => rect.corners().to_vec(),
            Form::UnitCircle => (0..CIRCLE_SEGMENT_COUNT).map(get_circle_point).collect(),
            Form::Polygon(polygon) => polygon.points().to_vec(),
        };
        points.into_iter().fold(common::Path::new(), |path, point| path.line_to(self.transform.apply(point))).close()
    }

    /// The way from the world to the shape's own coordinates, unless it is flattened or not a number.
    fn to_local(self) -> Option<Transform> {
        self.transform.inverse().filter(|back| (back.linear.sum() + back.offset.sum()).is_finite())
    }

    /// Returns the centre and the radius of a circle that [`circle`](Self::circle) can recreate exactly.
    pub(super) fn get_circle(&self) -> Option<(Vec2, f32)> {
        let Transform { linear, offset } = self.transform;
        let radius = linear[(0, 0)];
        let is_circle =
            matches!(self.form, Form::UnitCircle) && linear == Transform::scaling([radius.max(0.0); 2]).linear;
        is_circle.then_some((offset, radius))
    }

    pub(super) fn fills_bounds(&self) -> bool {
        matches!(self.form, Form::Rect(_)) && self.transform.is_upright()
    }

    /// Whether `test` holds for a piece near an area that is given in the shape's own coordinates.
    fn any_piece(&self, near: Rect, mut test: impl FnMut(&Piece) -> bool) -> bool {
        let quad = |corners: [Vec2; 4]| Piece::Quad(corners.map(|corner| self.transform.apply(corner)));
        match self.form {
            Form::Rect(rect) => !rect.is_empty() && test(&quad(rect.corners())),
            Form::UnitCircle => test(&Piece::Ellipse(self.transform)),
            Form::Polygon(polygon) => polygon.any_triangle(near, |&[a, b, c]| test(&quad([a, b, c, c]))),
            Form::Mask(mask) => mask.any_run(near, |run| test(&quad(run.corners()))),
        }
    }
}

impl From<Rect> for Collider<'_> {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self { form: Form::Rect(rect), transform: Transform::IDENTITY }
    }
}

impl<'a> From<&'a Polygon> for Collider<'a> {
    fn from(polygon: &'a Polygon) -> Self {
        Self { form: Form::Polygon(polygon), transform: Transform::IDENTITY }
    }
}
