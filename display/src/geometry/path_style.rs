use super::{DetailLevel, FillRule, Outline, Stroke};
use crate::cache::compute_hash;
use common::{Path, PathStep, Rect, Vec2};
use kurbo::BezPath;

/// A path with a larger coordinate is omitted: `f32` cannot represent its intersections.
pub(super) const MAX_COORDINATE: f32 = 1e9;

/// How a path becomes an area.
pub(crate) enum PathStyle {
    Fill(FillRule),
    Stroke(Stroke),
    /// The area between the path and the line `y = base`.
    Ridge {
        base: f32,
    },
    /// A fill that is never anti-aliased.
    Triangle,
}

impl PathStyle {
    /// Returns how far a gradient that is relative to its shape extends beyond the path's bounds.
    pub fn get_gradient_margin(&self) -> f32 {
        if let Self::Stroke(stroke) = self { stroke.width / 2.0 } else { 0.0 }
    }

    /// Returns bounds that contain the area of a path with `bounds`.
    pub fn expand_bounds(&self, bounds: Rect) -> Rect {
        match self {
            Self::Stroke(stroke) => bounds.grown(stroke.get_max_extent()),
            Self::Ridge { base } => bounds.union(Rect::new(bounds.x, *base, 0.0, 0.0)),
            Self::Fill(_) | Self::Triangle => bounds,
        }
    }

    pub fn build_outline(&self, path: &Path, mut level: DetailLevel) -> Option<Outline> {
        let path = convert_path(path)?;
        match self {
            Self::Fill(rule) => Outline::from_path(&path, *rule, level),
            Self::Stroke(stroke) => stroke.build_outline(&path, level),
            Self::Ridge { base } => {
                Outline::from_crest(&path, Some(*base).filter(|y| y.abs() < MAX_COORDINATE)?, level)
            }
            Self::Triangle => {
                level.is_antialiased = false;
                Outline::from_path(&path, FillRule::NonZero, level)
            }
        }
    }

    /// Returns a cache key for the outline that this style produces from `points`.
    pub fn compute_key(&self, level: DetailLevel, points: impl Iterator<Item = (u8, Vec2)>) -> u64 {
        let points = points.flat_map(|(tag, point)| [tag.into(), point.x, point.y]);
        let header = (level, std::mem::discriminant(self));
        match self {
            Self::Fill(rule) => compute_hash((header, rule), points),
            Self::Stroke(Stroke { width, cap, join, miter_limit, dashes, dash_offset }) => {
                let numbers = [width, miter_limit, dash_offset].into_iter().chain(dashes).copied();
                compute_hash((header, cap, join, dashes.len()), numbers.chain(points))
            }
            Self::Ridge { base } => compute_hash((header, base.to_bits()), points),
            Self::Triangle => compute_hash(header, points),
        }
    }
}

/// Returns each point of `path` with a tag for its step's variant, which together identify the path.
pub(crate) fn list_tagged_points(path: &Path) -> impl Iterator<Item = (u8, Vec2)> {
    path.steps().iter().flat_map(|step| {
        let tag = match step {
            PathStep::Move(..) => 0,
            PathStep::Line(..) => 1,
            PathStep::Quadratic(..) => 2,
            PathStep::Cubic(..) => 3,
            PathStep::Close => 4,
        };
        step.points().chain((tag == 4).then(Vec2::zeros)).map(move |point| (tag, point))
    })
}

/// Converts `path` to `kurbo`'s type. Returns `None` if a coordinate is out of range.
fn convert_path(path: &Path) -> Option<BezPath> {
    let is_in_range = |point: Vec2| point.x.abs() < MAX_COORDINATE && point.y.abs() < MAX_COORDINATE;
    let convert = |point: Vec2| kurbo::Point::new(point.x.into(), point.y.into());
    let (mut output, mut start, mut is_closed) = (BezPath::new(), Vec2::zeros(), false);
    for &step in path.steps() {
        if !step.points().all(is_in_range) {
            return None;
        }
        // A step after a closed subpath starts at that subpath's first point.
        if std::mem::take(&mut is_closed) && !matches!(step, PathStep::Move(_)) {
            output.move_to(convert(start));
        }
        match step {
            PathStep::Move(to) => {
                start = to;
                output.move_to(convert(to));
            }
            PathStep::Line(to) => output.line_to(convert(to)),
            PathStep::Quadratic(control, to) => output.quad_to(convert(control), convert(to)),
            PathStep::Cubic(first, second, to) => output.curve_to(convert(first), convert(second), convert(to)),
            PathStep::Close => {
                is_closed = true;
                output.close_path();
            }
        }
    }
    Some(output)
}
