use super::DetailLevel;
use crate::{cache::generate_id, resource::Pixel};
use common::{Color, Rect, Vec2, vec2};
use kurbo::{BezPath, PathEl};
use std::ops::Range;

const EDGES_PER_CHUNK: usize = 8;
pub(crate) const CHUNKS_PER_GROUP: usize = 16;

/// Which parts of a self-intersecting or nested path are inside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FillRule {
    /// Those whose winding number is not zero.
    #[default]
    NonZero,
    /// Those whose winding number is odd.
    EvenOdd,
}

/// Which edges of an outline are anti-aliased, if its level of detail is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OutlineKind {
    /// All of them.
    Area,
    /// All but the last three, which lead from the end of the crest down to the base, along it, and back up.
    Ridge,
}

/// Closed polygons to fill.
pub(crate) struct Outline {
    #[cfg_attr(not(feature = "sdl2"), expect(dead_code, reason = "only damage tracking reads it"))]
    pub id: u64,
    /// Each contour ends with a repeat of its first point.
    pub points: Vec<Vec2>,
    pub contours: Vec<Range<usize>>,
    pub kind: OutlineKind,
    pub rule: FillRule,
    pub level: DetailLevel,
    /// Below 1 for a stroke that was widened to one pixel.
    pub opacity: f32,
    pub bounds: Rect,
    /// A rectangle that lies entirely inside it, if one is known.
    pub interior: Option<Rect>,
    /// A two-level bounding volume hierarchy, for skipping the edges outside an area.
    pub chunks: Vec<EdgeChunk>,
    pub group_bounds: Vec<Rect>,
}

/// Consecutive edges of one contour.
pub(crate) struct EdgeChunk {
    pub bounds: Rect,
    pub points: Range<u32>,
    /// Whether its edges are moved to the nearest pixel boundary in x, so that an adjacent outline leaves no seam.
    pub is_snapped: bool,
}

impl Outline {
    /// Flattens and closes each subpath. Returns `None` if nothing is left to fill.
    pub fn from_path(path: &BezPath, rule: FillRule, level: DetailLevel) -> Option<Self> {
        Self::new(flatten_path(path, level), OutlineKind::Area, rule, level)
    }

    /// Closes the flattened `crest` along the line `y = base`.
    pub fn from_crest(crest: &BezPath, base: f32, level: DetailLevel) -> Option<Self> {
        let mut points = flatten_path(crest, level).concat();
        points.dedup();
        let &[first, .., last] = &points[..] else { return None };
        let lowest_y = points.iter().fold(f32::MIN, |y, point| y.max(point.y));
        let interior = (lowest_y < base).then(|| Rect::around([vec2(first.x, lowest_y), vec2(last.x, base)]));
        points.extend([vec2(last.x, base), vec2(first.x, base)]);
        Some(Self { interior, ..Self::new(vec![points], OutlineKind::Ridge, FillRule::NonZero, level)? })
    }

    fn new(polygons: Vec<Vec<Vec2>>, kind: OutlineKind, rule: FillRule, level: DetailLevel) -> Option<Self> {
        let (mut points, mut contours, mut chunks) = (Vec::new(), Vec::new(), Vec::new());
        for polygon in polygons.iter().filter(|polygon| polygon.len() > 2) {
            let start = points.len();
            points.extend(polygon.iter().chain(&polygon[..1]));
            contours.push(start..points.len());
            let last = points.len() - 1;
            let snapped_start = if kind == OutlineKind::Ridge { last - 3 } else { last };
            let smooth_starts = (start..snapped_start).step_by(EDGES_PER_CHUNK);
            let smooth = smooth_starts.map(|first| (first, snapped_start.min(first + EDGES_PER_CHUNK), false));
            let snapped = (snapped_start..last).map(|first| (first, first + 1, true));
            chunks.extend(smooth.chain(snapped).map(|(first, last, is_snapped)| EdgeChunk {
                bounds: Rect::around(points[first..=last].iter().copied()),
                points: first as u32..last as u32 + 1,
                is_snapped,
            }));
        }
        let merge_bounds = |group: &[EdgeChunk]| group.iter().map(|chunk| chunk.bounds).reduce(Rect::union);
        let group_bounds: Vec<_> = chunks.chunks(CHUNKS_PER_GROUP).filter_map(merge_bounds).collect();
        let bounds = group_bounds.iter().copied().reduce(Rect::union)?;
        Some(Self {
            id: generate_id(),
            points,
            contours,
            kind,
            rule,
            level,
            opacity: 1.0,
            bounds,
            interior: None,
            chunks,
            group_bounds,
        })
    }

    /// Returns the premultiplied `color` scaled by this outline's opacity.
    pub fn apply_opacity(&self, color: Pixel) -> Pixel {
        color.map(|a| Color { a, ..Color::BLACK }.faded(self.opacity).a)
    }

    pub fn count_bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.points[..])
            + size_of_val(&self.contours[..])
            + size_of_val(&self.chunks[..])
    }
}

fn flatten_path(path: &BezPath, level: DetailLevel) -> Vec<Vec<Vec2>> {
    let mut polygons: Vec<Vec<Vec2>> = Vec::new();
    if path.is_finite() {
        let to_point = |point: kurbo::Point| vec2(point.x as f32, point.y as f32);
        kurbo::flatten(path, level.get_tolerance(path), |element| match (element, polygons.last_mut()) {
            (PathEl::MoveTo(point), _) => polygons.push(vec![to_point(point)]),
            (PathEl::LineTo(point), Some(polygon)) => polygon.push(to_point(point)),
            _ => {}
        });
    }
    polygons
}
