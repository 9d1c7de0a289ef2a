use super::tree::{BoundsTree, reaches};
use crate::{Error, Result};
use common::{Rect, Vec2, vec2};
use lyon_tessellation::geometry_builder::{BuffersBuilder, Positions, VertexBuffers};
use lyon_tessellation::math::{Point, point};
use lyon_tessellation::{FillOptions, FillTessellator, path};
use std::sync::Arc;

/// The area inside an outline, which may be concave. Where it crosses itself, the even-odd rule holds.
///
/// Clones share their data.
#[doc(alias = "CRgn")]
#[derive(Clone, Debug)]
pub struct Polygon(Arc<Data>);

#[derive(Debug)]
struct Data {
    points: Vec<Vec2>,
    bounds: Rect,
    triangles: BoundsTree<[Vec2; 3]>,
}

impl Polygon {
    /// How far from the origin a corner may lie.
    pub const MAX_COORDINATE: f32 = 1e9;

    /// From its corners, in either order.
    ///
    /// # Errors
    ///
    /// If the corners enclose no area, or one is not a number or lies beyond [`MAX_COORDINATE`](Self::MAX_COORDINATE).
    pub fn new(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        let points: Vec<Vec2> = points.into_iter().map(Into::into).collect();
        if let Some(bad) = points.iter().find(|p| !p.iter().all(|part| part.abs() <= Self::MAX_COORDINATE)) {
            let (x, y, limit) = (bad.x, bad.y, Self::MAX_COORDINATE);
            return Err(Error::Shape(format!("the polygon's corner ({x}, {y}) is not within {limit} of the origin")));
        }
        let triangles = triangulate(&points)?;
        if triangles.is_empty() {
            return Err(Error::Shape(format!("the polygon's {} corners enclose no area", points.len())));
        }
        let triangles = BoundsTree::new(triangles, |&corners| Rect::around(corners));
        Ok(Self(Arc::new(Data { bounds: Rect::around(points.iter().copied()), points, triangles })))
    }

    /// Its corners.
    pub fn points(&self) -> &[Vec2] {
        &self.0.points
    }

    pub(super) fn bounds(&self) -> Rect {
        self.0.bounds
    }

    /// Whether `test` holds for one of its triangles near `area`.
    pub(super) fn any_triangle(&self, area: Rect, test: impl FnMut(&[Vec2; 3]) -> bool) -> bool {
        self.0.triangles.any(|group| reaches(group, area), test)
    }
}

fn triangulate(points: &[Vec2]) -> Result<Vec<[Vec2; 3]>> {
    let outline: Vec<Point> = points.iter().map(|corner| point(corner.x, corner.y)).collect();
    let mut mesh = VertexBuffers::<Point, u32>::new();
    FillTessellator::new()
        .tessellate_polygon(
            path::Polygon { points: &outline, closed: true },
            &FillOptions::even_odd().with_tolerance(1e-4),
            &mut BuffersBuilder::new(&mut mesh, Positions),
        )
        .map_err(|cause| Error::Shape(format!("the polygon cannot be split into triangles: {cause}")))?;
    let corner = |index: u32| vec2(mesh.vertices[index as usize].x, mesh.vertices[index as usize].y);
    let triangles = mesh.indices.as_chunks::<3>().0.iter().map(|indices| indices.map(corner));
    Ok(triangles.filter(|[a, b, c]| (b - a).perp(&(c - a)) != 0.0).collect())
}
