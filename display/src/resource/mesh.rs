//! Retained vector shapes. A mesh keeps its curves, and flattens them once for each level of detail that is drawn.

use super::{Gradient, Paint, Pixel, Texture, paint::RAMP_LENGTH, premultiply};
use crate::{
    Error, FillRule, Result, Stroke,
    geometry::{DetailLevel, IntervalIndex, Outline, PathStyle},
};
use common::{Mat2, Path, Rect, Transform, Vec2, vec2};
use std::{
    fmt,
    sync::{Arc, OnceLock},
};

/// Filled paths, stroked paths and textured triangles that stay sharp at any zoom. A reference-counted handle.
///
/// ```
/// use display::{Color, Mesh, Path};
///
/// let sail = Path::new().move_to([0.0, 0.0]).quadratic_to([40.0, 30.0], [30.0, 60.0]).line_to([0.0, 60.0]).close();
/// let boat = Mesh::builder().fill(&sail, Color::WHITE).stroke(&sail, 2.0, Color::BLACK).build();
/// ```
#[derive(Clone)]
pub struct Mesh(Arc<MeshData>);

/// A corner of a textured triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshVertex {
    /// Its position in the mesh.
    pub position: Vec2,
    /// Its texture coordinates, from 0 to 1 over the texture. Beyond that range they are clamped.
    pub uv: Vec2,
}

struct MeshData {
    parts: Vec<Part>,
    bounds: Rect,
    textures: Vec<Texture>,
    geometry: [OnceLock<Arc<MeshGeometry>>; DetailLevel::COUNT],
}

struct Part {
    path: Path,
    style: PathStyle,
    shading: Shading,
}

/// How one shape of a mesh is coloured: `color` times a texture sample.
#[derive(Clone, Copy)]
pub(crate) struct Shading {
    pub color: Pixel,
    /// An index into the mesh's textures.
    pub texture_index: Option<u32>,
    /// From mesh coordinates to texels of that texture's region.
    pub to_texels: Transform,
    pub is_repeating: bool,
}

pub(crate) struct MeshShape {
    pub outline: Outline,
    pub shading: Shading,
}

/// A mesh at one level of detail.
pub(crate) struct MeshGeometry {
    pub shapes: Vec<MeshShape>,
    pub textures: Vec<Texture>,
    /// The horizontal extent of each shape.
    pub shape_index: IntervalIndex,
}

impl Mesh {
    /// Returns a builder with no shapes.
    pub fn builder() -> MeshBuilder {
        MeshBuilder::default()
    }

    /// A rectangle that contains all its shapes.
    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    pub(crate) fn get_geometry(&self, level: DetailLevel) -> &Arc<MeshGeometry> {
        self.0.geometry[level.to_index()].get_or_init(|| {
            let build_shape = |part: &Part| {
                let outline = part.style.build_outline(&part.path, level)?;
                let color = outline.apply_opacity(part.shading.color);
                Some(MeshShape { outline, shading: Shading { color, ..part.shading } })
            };
            let shapes: Vec<_> = self.0.parts.iter().filter_map(build_shape).collect();
            let shape_index = shapes.iter().map(|shape| shape.outline.bounds).collect();
            Arc::new(MeshGeometry { shapes, textures: self.0.textures.clone(), shape_index })
        })
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Mesh({} shapes in {:?})", self.0.parts.len(), self.0.bounds)
    }
}

/// Collects the shapes of a [`Mesh`]. Later shapes cover earlier ones. A shape with a non-finite point is omitted.
#[derive(Default)]
pub struct MeshBuilder {
    parts: Vec<Part>,
    bounds: Option<Rect>,
    /// They become the rows of one texture, so that all gradients share a draw call.
    gradients: Vec<Gradient>,
    /// `None` reserves the index of the gradients' texture.
    textures: Vec<Option<Texture>>,
}

impl MeshBuilder {
    /// Fills a path with the non-zero rule.
    pub fn fill<'a>(&mut self, path: &Path, paint: impl Into<Paint<'a>>) -> &mut Self {
        self.fill_by(path, FillRule::NonZero, paint)
    }

    /// Fills a path with `rule`.
    #[doc(alias = "fill_with_rule")]
    pub fn fill_by<'a>(&mut self, path: &Path, rule: FillRule, paint: impl Into<Paint<'a>>) -> &mut Self {
        self.add_painted(path, PathStyle::Fill(rule), paint.into())
    }

    /// Strokes a path. A number converts to a stroke of that width.
    pub fn stroke<'a>(&mut self, path: &Path, stroke: impl Into<Stroke>, paint: impl Into<Paint<'a>>) -> &mut Self {
        self.add_painted(path, PathStyle::Stroke(stroke.into()), paint.into())
    }

    /// Fills the area under the open path `crest`, overhangs included, down to the line `y = base`. Only the crest is
    /// anti-aliased, so adjacent ridges have no seam. A gradient that is relative to its shape spans the crest.
    pub fn ridge<'a>(&mut self, crest: &Path, base: f32, paint: impl Into<Paint<'a>>) -> &mut Self {
        self.add_painted(crest, PathStyle::Ridge { base }, paint.into())
    }

    /// Fills a path with a repeating texture. `transform` maps the texture's pixels to the mesh's coordinates.
    pub fn fill_textured(&mut self, path: &Path, texture: &Texture, transform: Transform) -> &mut Self {
        let Some(to_texels) = transform.inverse() else { return self };
        let texture_index = Some(self.find_texture_index(Some(texture)));
        let shading = Shading { color: [255; 4], texture_index, to_texels, is_repeating: true };
        self.add_part(path, PathStyle::Fill(FillRule::NonZero), shading)
    }

    /// Adds textured triangles, each given as three indices into `vertices`. Their edges are not anti-aliased, so
    /// adjacent triangles have no seam.
    ///
    /// # Errors
    /// If an index is outside `vertices`. Nothing is added then.
    pub fn add_triangles(
        &mut self,
        texture: &Texture,
        vertices: &[MeshVertex],
        triangles: &[[u32; 3]],
    ) -> Result<&mut Self> {
        if let Some(&index) = triangles.iter().flatten().find(|&&index| index as usize >= vertices.len()) {
            return Err(Error::VertexIndex { index, vertex_count: vertices.len() });
        }
        let texture_index = Some(self.find_texture_index(Some(texture)));
        let from_unit_triangle =
            |[a, b, c]: [Vec2; 3]| Transform { linear: Mat2::from_columns(&[b - a, c - a]), offset: a };
        for corners in triangles.iter().map(|indices| indices.map(|index| vertices[index as usize])) {
            let positions = corners.map(|corner| corner.position);
            let Some(to_unit_triangle) = from_unit_triangle(positions).inverse() else { continue };
            let texels = corners.map(|corner| corner.uv.component_mul(&texture.size()));
            let to_texels = from_unit_triangle(texels) * to_unit_triangle;
            let shading = Shading { color: [255; 4], texture_index, to_texels, is_repeating: false };
            self.add_part(&Path::polygon(positions), PathStyle::Triangle, shading);
        }
        Ok(self)
    }

    /// Returns the mesh of the shapes so far, and empties the builder.
    pub fn build(&mut self) -> Mesh {
        let Self { parts, bounds, gradients, textures } = std::mem::take(self);
        let build_ramps = || {
            let pixels = gradients.iter().flat_map(Gradient::get_ramp_pixels).copied().collect();
            Texture::from_pixels([RAMP_LENGTH, gradients.len() as u32], pixels)
        };
        let textures = textures.into_iter().map(|texture| texture.unwrap_or_else(build_ramps)).collect();
        let geometry = std::array::from_fn(|_| OnceLock::new());
        Mesh(Arc::new(MeshData { parts, bounds: bounds.unwrap_or_default(), textures, geometry }))
    }

    fn add_painted(&mut self, path: &Path, style: PathStyle, paint: Paint) -> &mut Self {
        let solid =
            Shading { color: [255; 4], texture_index: None, to_texels: Transform::IDENTITY, is_repeating: false };
        let shading = match paint {
            Paint::Color(color) => Shading { color: premultiply(color), ..solid },
            Paint::Gradient(gradient) => {
                let (start, slope) = gradient.compute_slope(path.bounds().grown(style.get_gradient_margin()));
                let (slope, row) = (slope * RAMP_LENGTH as f32, self.find_ramp_row(gradient));
                let linear = Mat2::new(slope.x, slope.y, 0.0, 0.0);
                let to_texels = Transform { linear, offset: vec2(-start.dot(&slope), row as f32 + 0.5) };
                Shading { texture_index: Some(self.find_texture_index(None)), to_texels, ..solid }
            }
        };
        self.add_part(path, style, shading)
    }

    fn add_part(&mut self, path: &Path, style: PathStyle, shading: Shading) -> &mut Self {
        let bounds = style.expand_bounds(path.bounds());
        if bounds.w.is_finite() && bounds.h.is_finite() {
            self.bounds = Some(self.bounds.map_or(bounds, |previous| previous.union(bounds)));
            self.parts.push(Part { path: path.clone(), style, shading });
        }
        self
    }

    fn find_texture_index(&mut self, texture: Option<&Texture>) -> u32 {
        let index = self.textures.iter().position(|other| other.as_ref() == texture).unwrap_or_else(|| {
            self.textures.push(texture.cloned());
            self.textures.len() - 1
        });
        index as u32
    }

    /// Drawings repeat a few gradients, so one of the latest 64 rows is reused if its colours are equal.
    fn find_ramp_row(&mut self, gradient: &Gradient) -> usize {
        let is_equal = |other: &Gradient| other.get_ramp_pixels() == gradient.get_ramp_pixels();
        let distance = self.gradients.iter().rev().take(64).position(is_equal);
        if distance.is_none() {
            self.gradients.push(gradient.clone());
        }
        self.gradients.len() - 1 - distance.unwrap_or(0)
    }
}
