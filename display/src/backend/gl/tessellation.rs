//! Tessellates outlines. Anti-aliasing is a fringe of triangles whose coverage falls from one to zero over one pixel.

use super::ridge;
use crate::{
    FillRule,
    geometry::{Outline, OutlineKind},
};
use common::{Vec2, vec2};
use lyon_tessellation::math::{Box2D, Point, Size};
use lyon_tessellation::{self as lyon, FillOptions, FillTessellator, Orientation, geometry_builder};
use std::iter::successors;

/// The maximum length of the result of `compute_sliding_offset`.
const MAX_SLIDING_OFFSET: f32 = 4.0;

/// An area divided into triangles that do not overlap, and the fringe around them.
#[derive(Default)]
pub(super) struct Tessellation {
    pub points: Vec<Vec2>,
    /// Each is clockwise.
    pub triangles: Vec<[u32; 3]>,
    /// For each corner of the fringe: the point with full coverage, and the point with none.
    pub fringe_points: Vec<[Vec2; 2]>,
    /// The segments of the fringe, as indices into `fringe_points`.
    pub fringes: Vec<[u32; 2]>,
}

impl Tessellation {
    pub fn new(outline: &Outline) -> Self {
        match outline.kind {
            OutlineKind::Area => Self::from_area(outline, |_, _| true),
            OutlineKind::Ridge => ridge::tessellate_ridge(outline),
        }
    }

    /// An edge for which `is_antialiased` is false gets no fringe, and is not moved.
    pub fn from_area(outline: &Outline, is_antialiased: impl Fn(Vec2, Vec2) -> bool) -> Self {
        let convert = |points: &[Vec2]| points.iter().map(|point| Point::new(point.x, point.y)).collect();
        let contours = outline.contours.iter().map(|range| convert(&outline.points[range.start..range.end - 1]));
        let (pixel_size, bounds) = (outline.level.get_pixel_size(), outline.bounds);
        let options = FillOptions::tolerance((pixel_size / 80.0).max(bounds.w.max(bounds.h) * 1e-8));
        let options = options.with_fill_rule(match outline.rule {
            FillRule::NonZero => lyon::FillRule::NonZero,
            FillRule::EvenOdd => lyon::FillRule::EvenOdd,
        });
        let mut tessellation = Self::default();
        tessellation.triangulate(contours.collect(), &options);
        if outline.level.is_antialiased {
            tessellation.add_fringe(pixel_size / 2.0, &options, is_antialiased);
        }
        tessellation
    }

    fn triangulate(&mut self, contours: Vec<Vec<Point>>, options: &FillOptions) {
        let (mut output, mut tessellator) = (lyon::VertexBuffers::<Point, u32>::new(), FillTessellator::new());
        for (column, size) in group_contours(contours) {
            let orientation = if size.width > size.height { Orientation::Horizontal } else { Orientation::Vertical };
            let options = &options.with_sweep_orientation(orientation);
            let mut builder = lyon::BuffersBuilder::new(&mut output, geometry_builder::Positions);
            if let Err(cause) = tessellator.tessellate_path(&column, options, &mut builder) {
                return log::warn!("a path cannot be filled: {cause}");
            }
        }
        self.points = output.vertices.iter().map(|point| vec2(point.x, point.y)).collect();
        // lyon winds its triangles counter-clockwise.
        self.triangles = output.indices.as_chunks().0.iter().map(|&[a, b, c]| [a, c, b]).collect();
    }

    /// Insets the boundary by `half_width`, and adds a fringe of twice that width around it.
    fn add_fringe(&mut self, half_width: f32, options: &FillOptions, is_antialiased: impl Fn(Vec2, Vec2) -> bool) {
        let contours = self.find_boundary();
        let (original, mut inset) = (self.points.clone(), Vec::new());
        for contour in &contours {
            let (first, count) = (self.fringe_points.len(), contour.len());
            let get_point = |index: usize| original[contour[index % count] as usize];
            let get_edge = |index: usize| {
                (
                    compute_normal(get_point(index), get_point(index + 1)),
                    is_antialiased(get_point(index), get_point(index + 1)),
                )
            };
            for (index, &point_index) in contour.iter().enumerate() {
                let offset = match (get_edge(index + count - 1), get_edge(index)) {
                    ((before, true), (after, true)) => compute_miter(before, after),
                    ((normal, true), (fixed_normal, false)) | ((fixed_normal, false), (normal, true)) => {
                        compute_sliding_offset(normal, fixed_normal)
                    }
                    _ => Vec2::zeros(),
                } * half_width;
                self.points[point_index as usize] = get_point(index) - offset;
                self.fringe_points.push([get_point(index) - offset, get_point(index) + offset]);
                self.fringes.extend(
                    get_edge(index).1.then(|| [index, (index + 1) % count].map(|index| (first + index) as u32)),
                );
            }
            inset.push(self.fringe_points[first..].iter().map(|[inner, _]| Point::new(inner.x, inner.y)).collect());
        }
        // An inverted sliver would be blended twice, and where contours touch, one point has become two. In both cases
        // the area is triangulated again.
        let is_inverted = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| self.points[index as usize]);
            (b - a).perp(&(c - b)) < 0.0
        };
        if self.fringe_points.len() != self.points.len() || self.triangles.iter().any(is_inverted) {
            self.triangulate(inset, &options.with_fill_rule(lyon::FillRule::NonZero));
        }
    }

    /// Returns the edges that belong to only one triangle, joined into clockwise loops.
    fn find_boundary(&self) -> Vec<Vec<u32>> {
        let sort_ends = |&[from, to]: &[u32; 2]| [from.min(to), from.max(to)];
        let mut edges: Vec<_> = self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
        edges.sort_unstable_by_key(sort_ends);
        let mut successor_lists = vec![Vec::new(); self.points.len()];
        for duplicates in edges.chunk_by(|a, b| sort_ends(a) == sort_ends(b)) {
            if let &[[from, to]] = duplicates {
                successor_lists[from as usize].push(to);
            }
        }
        let mut contours = Vec::new();
        for start in 0..self.points.len() {
            let contour: Vec<_> =
                successors(successor_lists[start].pop(), |&index| successor_lists[index as usize].pop()).collect();
            contours.extend((contour.len() > 2).then_some(contour));
        }
        contours
    }
}

/// Groups the contours that no vertical line separates, and returns each group with its size. `lyon`'s time is
/// quadratic in the number of edges on its sweep line, so each group is swept along its longer side.
fn group_contours(contours: Vec<Vec<Point>>) -> impl Iterator<Item = (lyon::path::Path, Size)> {
    let mut contours: Vec<_> = contours.into_iter().map(|points| (Box2D::from_points(&points), points)).collect();
    contours.sort_by(|a, b| a.0.min.x.total_cmp(&b.0.min.x));
    let mut columns = Vec::<(_, Box2D)>::new();
    for (bounds, points) in &contours {
        if columns.last().is_none_or(|(_, column)| bounds.min.x > column.max.x) {
            columns.push((lyon::path::Path::builder(), *bounds));
        }
        if let Some((builder, column)) = columns.last_mut() {
            builder.add_polygon(lyon::path::Polygon { points, closed: true });
            *column = Box2D::new(column.min.min(bounds.min), column.max.max(bounds.max));
        }
    }
    columns.into_iter().map(|(builder, column)| (builder.build(), column.size()))
}

/// Returns the offset along a fixed edge that moves an adjacent edge outward by one unit, given the normals of both.
pub(super) fn compute_sliding_offset(normal: Vec2, fixed_normal: Vec2) -> Vec2 {
    let tangent = vec2(-fixed_normal.y, fixed_normal.x);
    tangent * tangent.dot(&normal).recip().clamp(-MAX_SLIDING_OFFSET, MAX_SLIDING_OFFSET)
}

/// Returns the outward unit normal of an edge of a clockwise contour.
#[inline]
pub(super) fn compute_normal(from: Vec2, to: Vec2) -> Vec2 {
    let (x, y) = (to.x - from.x, to.y - from.y);
    let length = (x * x + y * y).sqrt().max(f32::MIN_POSITIVE);
    vec2(y / length, -x / length)
}

/// Returns the offset that moves both edges of a corner outward by one unit, given their normals. It is limited at sharp
/// corners.
#[inline]
pub(super) fn compute_miter(a: Vec2, b: Vec2) -> Vec2 {
    let middle = (a + b) / 2.0;
    middle / middle.norm_squared().max(0.25)
}
