use crate::{Bezier, Polyline, Rect, Transform};
use nalgebra_glm::Vec2;

/// One step of a [`Path`]. Each starts where the last one ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathStep {
    /// Starts a new outline at this point.
    Move(Vec2),
    /// A straight line to this point.
    Line(Vec2),
    /// A quadratic curve: its control point and its end.
    Quadratic(Vec2, Vec2),
    /// A cubic curve: its two control points and its end.
    Cubic(Vec2, Vec2, Vec2),
    /// A straight line back to the outline's start, which closes it.
    Close,
}

impl PathStep {
    /// Its control points, then its end.
    pub fn points(self) -> impl Iterator<Item = Vec2> {
        let points = match self {
            Self::Move(to) | Self::Line(to) => [None, None, Some(to)],
            Self::Quadratic(control, to) => [None, Some(control), Some(to)],
            Self::Cubic(first, second, to) => [Some(first), Some(second), Some(to)],
            Self::Close => [None; 3],
        };
        points.into_iter().flatten()
    }
}

/// Outlines made of lines and Bezier curves, to fill or to stroke.
///
/// ```
/// let leaf = common::Path::new().move_to([0.0, 0.0]).quadratic_to([20.0, -15.0], [40.0, 0.0]).close();
/// assert_eq!(leaf.steps().len(), 3);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    steps: Vec<PathStep>,
}

impl Path {
    /// An empty path.
    pub fn new() -> Self {
        Self::default()
    }

    /// A closed outline through these points.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        points.into_iter().fold(Self::new(), Self::line_to).close()
    }

    /// Starts a new outline.
    #[must_use]
    pub fn move_to(self, to: impl Into<Vec2>) -> Self {
        self.then(PathStep::Move(to.into()))
    }

    /// Adds a straight line.
    #[must_use]
    pub fn line_to(self, to: impl Into<Vec2>) -> Self {
        self.then(PathStep::Line(to.into()))
    }

    /// Adds a quadratic curve.
    #[must_use]
    pub fn quadratic_to<P: Into<Vec2>>(self, control: P, to: P) -> Self {
        self.then(PathStep::Quadratic(control.into(), to.into()))
    }

    /// Adds a cubic curve.
    #[must_use]
    pub fn cubic_to<P: Into<Vec2>>(self, first: P, second: P, to: P) -> Self {
        self.then(PathStep::Cubic(first.into(), second.into(), to.into()))
    }

    /// Adds a curve, after a straight line to its start if the path ends elsewhere.
    #[must_use]
    pub fn curve(self, curve: Bezier) -> Self {
        let end = self.steps.last().and_then(|step| step.points().last());
        let path = if end == Some(curve.start()) { self } else { self.line_to(curve.start()) };
        match curve {
            Bezier::Quadratic([_, control, to]) => path.quadratic_to(control, to),
            Bezier::Cubic([_, first, second, to]) => path.cubic_to(first, second, to),
        }
    }

    /// Closes the current outline.
    #[must_use]
    pub fn close(self) -> Self {
        self.then(PathStep::Close)
    }

    /// Its steps. The first is always a move.
    pub fn steps(&self) -> &[PathStep] {
        &self.steps
    }

    /// The smallest rectangle that holds it.
    pub fn bounds(&self) -> Rect {
        let (mut start, mut at) = (Vec2::zeros(), Vec2::zeros());
        Rect::around(self.steps.iter().flat_map(|&step| {
            let curve = match step {
                PathStep::Quadratic(control, to) => Some(Bezier::quadratic(at, control, to)),
                PathStep::Cubic(first, second, to) => Some(Bezier::cubic(at, first, second, to)),
                _ => None,
            };
            at = step.points().last().unwrap_or(start);
            if let PathStep::Move(_) = step {
                start = at;
            }
            curve.into_iter().flat_map(Bezier::extremes).chain([at])
        }))
    }

    /// With every point moved by `transform`.
    #[must_use]
    pub fn transformed(&self, transform: Transform) -> Self {
        let at = |point| transform.apply(point);
        let steps = self.steps.iter().map(|step| match *step {
            PathStep::Move(to) => PathStep::Move(at(to)),
            PathStep::Line(to) => PathStep::Line(at(to)),
            PathStep::Quadratic(control, to) => PathStep::Quadratic(at(control), at(to)),
            PathStep::Cubic(first, second, to) => PathStep::Cubic(at(first), at(second), at(to)),
            PathStep::Close => PathStep::Close,
        });
        Self { steps: steps.collect() }
    }

    /// An empty path has no point to start from, so its first step becomes a move to that step's end.
    fn then(mut self, step: PathStep) -> Self {
        if self.steps.is_empty() {
            self.steps.extend(step.points().last().map(PathStep::Move));
        } else {
            self.steps.push(step);
        }
        self
    }
}

impl FromIterator<PathStep> for Path {
    fn from_iter<I: IntoIterator<Item = PathStep>>(steps: I) -> Self {
        steps.into_iter().fold(Self::new(), Self::then)
    }
}

impl From<Bezier> for Path {
    fn from(curve: Bezier) -> Self {
        Self::new().curve(curve)
    }
}

impl From<&Polyline> for Path {
    fn from(line: &Polyline) -> Self {
        line.points().iter().map(|&point| PathStep::Line(point)).collect()
    }
}
