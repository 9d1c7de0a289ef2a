use common::{Curve, Path, Rect, Transform, Vec2, vec2};
use display::{Canvas, Mesh, Paint};

/// How far the land reaches below its lowest valley: further than any view does.
const DEPTH: f32 = 16_384.0;
/// A mountain so narrow that the view holds more copies than this is drawn only this often.
const MAX_COPIES: i64 = 1024;

/// One layer of a [`Backdrop`](crate::Backdrop): a piece of scenery that repeats to the left and right.
#[doc(alias = "LineLayer")]
#[derive(Clone, Debug)]
pub struct Mountain {
    mesh: Mesh,
    left: f32,
    width: f32,
    /// Its two ends do not meet, so every other copy is mirrored.
    mirrored: bool,
    /// Below this y it hides everything.
    solid_below: Option<f32>,
    parallax: Vec2,
    offset: Vec2,
    drift: f32,
}

impl Mountain {
    /// The land under these curves, drawn in order. A curve with no colour of its own takes `paint`.
    ///
    /// It repeats from its leftmost end to its rightmost. If those lie at different heights, every other copy is
    /// mirrored, so that there is no seam.
    pub fn new<'a>(paint: impl Into<Paint<'a>>, curves: impl IntoIterator<Item = impl Into<Curve>>) -> Self {
        let (paint, curves) = (paint.into(), curves.into_iter().map(Into::into).collect::<Vec<Curve>>());
        let ends = || curves.iter().flat_map(|curve| [curve.shape.start(), curve.shape.end()]);
        let extent = Rect::around(ends());
        let top_at = |x: f32| ends().filter(|end| end.x == x).fold(f32::MAX, |top, end| top.min(end.y));
        let lowest = curves.iter().fold(f32::MIN, |y, curve| y.max(curve.shape.flatten_within(0.5).bounds().bottom()));

        let (mut mesh, mut opaque_spans) = (Mesh::builder(), Vec::new());
        for crest in curves.chunk_by(|a, b| a.color == b.color && a.shape.end() == b.shape.start()) {
            let paint = crest[0].color.map_or(paint, Paint::Color);
            mesh.ridge(&crest.iter().map(|curve| curve.shape).fold(Path::new(), Path::curve), lowest + DEPTH, paint);
            let (from, to) = (crest[0].shape.start().x, crest[crest.len() - 1].shape.end().x);
            opaque_spans.extend(paint.is_opaque().then_some((from.min(to), from.max(to))));
        }
        opaque_spans.sort_by(|a, b| a.0.total_cmp(&b.0));
        let covered = opaque_spans.iter().fold(extent.x, |x, &(from, to)| if from <= x { x.max(to) } else { x });
        let right = ends().fold(f32::MIN, |x, end| x.max(end.x));
        Self {
            left: extent.x,
            mirrored: (top_at(extent.x) - top_at(right)).abs() > 0.01,
            solid_below: (covered >= right && extent.w > 0.0).then_some(lowest + 0.5),
            ..Self::from_mesh(mesh.build(), extent.w)
        }
    }

    /// Any mesh, repeated at every `width` from x = 0. With a width of zero it is drawn once.
    pub fn from_mesh(mesh: Mesh, width: f32) -> Self {
        let (parallax, offset) = (vec2(1.0, 1.0), Vec2::zeros());
        Self { mesh, left: 0.0, width, mirrored: false, solid_below: None, parallax, offset, drift: 0.0 }
    }

    /// How much of the scroll it follows in x and y: 1, the default, moves with the world, and 0 stands still.
    #[must_use]
    pub fn parallax(self, parallax: impl Into<Vec2>) -> Self {
        Self { parallax: parallax.into(), ..self }
    }

    /// Moved by `offset`.
    #[must_use]
    pub fn offset(self, offset: impl Into<Vec2>) -> Self {
        Self { offset: self.offset + offset.into(), ..self }
    }

    /// Moving to the right by itself, like cloud, at this many units a second of [`Backdrop::update`](crate::Backdrop::update).
    #[must_use]
    pub fn drift(self, speed: f32) -> Self {
        Self { drift: speed, ..self }
    }

    /// The y on the canvas below which it hides everything, if there is one.
    pub(super) fn hides_below(&self, scroll: Vec2) -> Option<f32> {
        self.solid_below.map(|y| y + self.offset.y - scroll.y * self.parallax.y)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, visible: Rect, scroll: Vec2, seconds: f64) {
        let y = self.offset.y - scroll.y * self.parallax.y;
        // In `f64`, so that it moves as smoothly after a day as at the start.
        let shift = f64::from(self.offset.x) - f64::from(scroll.x) * f64::from(self.parallax.x);
        let (shift, width) = (shift + f64::from(self.drift) * seconds, f64::from(self.width));
        if !(width > 0.0 && width.is_finite()) {
            canvas.mesh(&self.mesh, [shift as f32, y]);
            return;
        }
        let bounds = self.mesh.bounds();
        let overhang = (self.left - bounds.x).max(bounds.right() - self.left - self.width).max(0.0);
        let copy_at = |x: f32| ((f64::from(x - self.left) - shift) / width).floor() as i64;
        let first = copy_at(visible.x - overhang);
        // Opaque copies overlap by a hair, so that rounding opens no crack between them.
        let hair = if self.solid_below.is_some() { 0.02 / (canvas.pixel_scale() * self.width) } else { 0.0 };
        for copy in first..=copy_at(visible.right() + overhang).min(first.saturating_add(MAX_COPIES)) {
            let middle = self.left + self.width / 2.0;
            let direction = if self.mirrored && copy % 2 != 0 { -1.0 } else { 1.0 };
            let about_middle =
                Transform::scaling([direction * (1.0 + hair), 1.0]) * Transform::translation([-middle, 0.0]);
            canvas.mesh(&self.mesh, [(shift + copy as f64 * width) as f32 + middle, y]).transform(about_middle);
        }
    }
}
