use super::{DetailLevel, FillRule, Outline, path_style::MAX_COORDINATE};
use kurbo::{BezPath, Shape, StrokeOpts};

/// A pattern with more dashes than this on one path is drawn as a solid line.
const MAX_DASH_COUNT: f64 = 20_000.0;
/// The same for pairs of dashes that overlap each other, which tessellation must intersect.
const MAX_DASH_OVERLAP_COUNT: f64 = 20_000.0;

/// The shape of a stroke's ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Cap {
    /// Square, at the end point.
    #[default]
    Butt,
    /// A semicircle.
    Round,
    /// Square, half the width past the end point.
    Square,
}

/// The shape of a stroke's corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Join {
    /// Pointed, unless that exceeds the miter limit.
    #[default]
    Miter,
    /// An arc.
    Round,
    /// Cut off.
    Bevel,
}

/// A line along a path. A number converts to a stroke of that width, with SVG's defaults.
#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    /// Its width.
    pub width: f32,
    /// Its ends.
    pub cap: Cap,
    /// Its corners.
    pub join: Join,
    /// The longest miter, as a multiple of `width`.
    pub miter_limit: f32,
    /// Alternating lengths of dashes and gaps. The line is solid with none, and with more than 20,000 dashes or
    /// 20,000 overlapping pairs of them.
    pub dashes: Vec<f32>,
    /// The distance into `dashes` at which the line starts.
    pub dash_offset: f32,
}

impl Stroke {
    /// A solid line of `width` with round caps and joins.
    pub fn round(width: f32) -> Self {
        Self { cap: Cap::Round, join: Join::Round, ..width.into() }
    }

    /// Returns its maximum distance from its path.
    pub(super) fn get_max_extent(&self) -> f32 {
        self.width.abs() / 2.0 * if self.join == Join::Miter { self.miter_limit.max(1.5) } else { 1.5 }
    }

    /// The stroke's outline is filled as one area, so a translucent line is uniform where it overlaps itself.
    pub(super) fn build_outline(&self, path: &BezPath, level: DetailLevel) -> Option<Outline> {
        if !(self.width > 0.0 && self.get_max_extent() < MAX_COORDINATE) {
            return None;
        }
        // A line thinner than a pixel is drawn one pixel wide, with proportionally less opacity.
        let width = self.width.max(level.get_pixel_size());
        let mut opacity = self.width / width;
        let mut stroke = kurbo::Stroke::new(width.into()).with_miter_limit(self.miter_limit.into());
        stroke = stroke.with_caps(match self.cap {
            Cap::Butt => kurbo::Cap::Butt,
            Cap::Round => kurbo::Cap::Round,
            Cap::Square => kurbo::Cap::Square,
        });
        stroke.join = match self.join {
            Join::Miter => kurbo::Join::Miter,
            Join::Round => kurbo::Join::Round,
            Join::Bevel => kurbo::Join::Bevel,
        };
        let period: f64 = self.dashes.iter().map(|&length| f64::from(length)).sum();
        if self.dashes.iter().all(|length| *length >= 0.0) && (period + f64::from(self.dash_offset)).is_finite() {
            let spacing = 2.0 * period / self.dashes.len() as f64;
            if period < f64::from(level.get_pixel_size()) / 2.0
                || self.estimate_overlap_count(path, spacing, level) > MAX_DASH_OVERLAP_COUNT
            {
                opacity *= self.compute_dash_coverage();
            } else if path.perimeter(1.0) < MAX_DASH_COUNT * spacing {
                let offset = f64::from(self.dash_offset).rem_euclid(2.0 * period);
                stroke = stroke.with_dashes(offset, self.dashes.iter().map(|&length| f64::from(length)));
            }
        }
        let tolerance = level.get_tolerance(path).max(f64::from(width) * 1e-6);
        let expanded = kurbo::stroke(path, &stroke, &StrokeOpts::default(), tolerance / 4.0);
        Some(Outline { opacity, ..Outline::from_path(&expanded, FillRule::NonZero, level)? })
    }

    /// Estimates how many pairs of dashes overlap, when one starts at every `spacing` along `path`.
    fn estimate_overlap_count(&self, path: &BezPath, spacing: f64, level: DetailLevel) -> f64 {
        let width = f64::from(self.width);
        if self.cap != Cap::Butt {
            return path.perimeter(1.0) / spacing * (width / spacing).floor();
        }
        // Dashes without caps overlap only on the inside of a curve whose radius is less than half the width.
        let mut points = Vec::new();
        kurbo::flatten(path, level.get_tolerance(path).max(width / 64.0), |element| points.extend(element.end_point()));
        let measure_overlap = |&[a, b, c]: &[kurbo::Point; 3]| {
            let (length, angle) = (a.distance(b).min(b.distance(c)), (b - a).cross(c - b).atan2((b - a).dot(c - b)));
            if length < angle.abs() * width / 2.0 { length / spacing * (width / spacing).floor() } else { 0.0 }
        };
        points.array_windows().map(measure_overlap).sum()
    }

    /// Returns the fraction of the line that its dashes cover, for drawing them as a solid line of that opacity.
    fn compute_dash_coverage(&self) -> f32 {
        // Two periods, since an odd number of lengths swaps dashes and gaps in the second.
        let list_lengths = || self.dashes.iter().chain(&self.dashes);
        let cap_length = if self.cap == Cap::Butt { 0.0 } else { self.width };
        let gap_length: f32 = list_lengths().skip(1).step_by(2).map(|gap| (gap - cap_length).max(0.0)).sum();
        1.0 - gap_length / list_lengths().sum::<f32>().max(f32::MIN_POSITIVE)
    }
}

impl From<f32> for Stroke {
    fn from(width: f32) -> Self {
        Self { width, cap: Cap::Butt, join: Join::Miter, miter_limit: 4.0, dashes: Vec::new(), dash_offset: 0.0 }
    }
}
