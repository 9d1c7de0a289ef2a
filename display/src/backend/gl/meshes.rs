//! Meshes on the GPU.

use super::{records::unbind_buffer_texture, state::generate_object, tessellation::Tessellation};
use crate::{
    cache::WeakMap,
    geometry::IntervalIndex,
    resource::{MeshGeometry, MeshShape, Pixel},
};
use bytemuck::{Pod, Zeroable};
use common::{Rect, Vec2};
use gl::types::GLuint;
use std::{mem::offset_of, ops::Range, ptr, sync::Arc};

/// The number of triangles that are culled together.
const TRIANGLES_PER_GROUP: usize = 64;

/// The attributes of `glsl/mesh.vert`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: [f32; 2],
    texel: [f32; 2],
    color: Pixel,
    /// Its coverage, whether it is textured, and whether the texture repeats: each 0 or 255.
    parameters: [u8; 4],
}

/// Consecutive triangles that sample at most one texture.
pub(super) struct Segment {
    triangles: Range<usize>,
    pub texture_index: Option<u32>,
}

pub(super) struct GpuMesh {
    vertex_array: GLuint,
    buffers: [GLuint; 2],
    segments: Vec<Segment>,
    group_index: IntervalIndex,
    pub is_opaque: bool,
}

#[derive(Default)]
pub(super) struct MeshCache(WeakMap<MeshGeometry, GpuMesh>);

impl MeshCache {
    /// Tessellates and uploads `geometry` on the first call, which unbinds the buffer texture.
    pub fn get_mesh(&mut self, geometry: &Arc<MeshGeometry>) -> &GpuMesh {
        self.0.get_or_create(geometry, || GpuMesh::new(geometry))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn remove_expired(&mut self) {
        self.0.remove_expired().for_each(GpuMesh::delete);
    }

    pub fn delete(&mut self) {
        self.0.drain().for_each(GpuMesh::delete);
    }
}

impl GpuMesh {
    fn new(geometry: &MeshGeometry) -> Self {
        let (mut vertices, mut triangles, mut segments) = (Vec::new(), Vec::new(), Vec::<Segment>::new());
        for shape in &geometry.shapes {
            let (start, texture_index) = (triangles.len(), shape.shading.texture_index);
            append_shape(shape, &mut vertices, &mut triangles);
            match segments.last_mut() {
                Some(last) if last.texture_index.zip(texture_index).is_none_or(|(old, new)| old == new) => {
                    (last.triangles.end, last.texture_index) = (triangles.len(), last.texture_index.or(texture_index));
                }
                _ => segments.push(Segment { triangles: start..triangles.len(), texture_index }),
            }
        }
        let compute_bounds = |group: &[[u32; 3]]| {
            Rect::around(group.iter().flatten().map(|&index| vertices[index as usize].position.into()))
        };
        let group_index = triangles.chunks(TRIANGLES_PER_GROUP).map(compute_bounds).collect();
        let is_opaque = geometry.textures.iter().all(|texture| texture.is_opaque)
            && vertices.iter().all(|vertex| vertex.color[3] == 255 && vertex.parameters[0] == 255);

        let (vertex_array, buffers) =
            (generate_object(gl::GenVertexArrays), [(); 2].map(|()| generate_object(gl::GenBuffers)));
        let contents: [(_, &[u8]); 2] = [
            (gl::ARRAY_BUFFER, bytemuck::cast_slice(&vertices)),
            (gl::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(&triangles)),
        ];
        let attributes = [
            (2, gl::FLOAT, offset_of!(Vertex, position)),
            (2, gl::FLOAT, offset_of!(Vertex, texel)),
            (4, gl::UNSIGNED_BYTE, offset_of!(Vertex, color)),
            (4, gl::UNSIGNED_BYTE, offset_of!(Vertex, parameters)),
        ];
        unbind_buffer_texture();
        // SAFETY: the context is current, GL copies each slice, and the attributes lie within a `Vertex`.
        unsafe {
            gl::BindVertexArray(vertex_array);
            for (buffer, (target, bytes)) in buffers.into_iter().zip(contents) {
                gl::BindBuffer(target, buffer);
                gl::BufferData(target, bytes.len() as _, bytes.as_ptr().cast(), gl::STATIC_DRAW);
            }
            for (location, (count, data_type, offset)) in (0..).zip(attributes) {
                gl::EnableVertexAttribArray(location);
                let (is_normalized, offset) = (u8::from(data_type != gl::FLOAT), ptr::without_provenance(offset));
                gl::VertexAttribPointer(location, count, data_type, is_normalized, size_of::<Vertex>() as _, offset);
            }
        }
        Self { vertex_array, buffers, segments, group_index, is_opaque }
    }

    /// Returns the parts of its segments that may overlap `area`.
    pub fn list_visible_segments(&self, area: Rect) -> impl Iterator<Item = Segment> {
        let groups = self.group_index.find_overlapping(area);
        let (start, end) = (groups.start * TRIANGLES_PER_GROUP, groups.end * TRIANGLES_PER_GROUP);
        let clip_segment = move |segment: &Segment| Segment {
            triangles: segment.triangles.start.max(start)..segment.triangles.end.min(end),
            ..*segment
        };
        self.segments.iter().map(clip_segment).filter(|segment| !segment.triangles.is_empty())
    }

    /// Draws one of its segments with the current program.
    pub fn draw_segment(&self, segment: &Segment) {
        let offset = ptr::without_provenance(segment.triangles.start * size_of::<[u32; 3]>());
        // SAFETY: the context is current, and the segment is a range of this mesh's triangles.
        unsafe {
            gl::BindVertexArray(self.vertex_array);
            gl::DrawElements(gl::TRIANGLES, (3 * segment.triangles.len()) as _, gl::UNSIGNED_INT, offset);
        }
    }

    fn delete(self) {
        // SAFETY: the context is current, and the objects are ours.
        unsafe {
            gl::DeleteVertexArrays(1, &self.vertex_array);
            gl::DeleteBuffers(2, self.buffers.as_ptr());
        }
    }
}

fn append_shape(MeshShape { outline, shading }: &MeshShape, vertices: &mut Vec<Vertex>, triangles: &mut Vec<[u32; 3]>) {
    let create_vertex = |position: Vec2, is_covered: bool| Vertex {
        position: position.into(),
        texel: if shading.texture_index.is_some() { shading.to_texels.apply(position).into() } else { [0.0; 2] },
        color: shading.color,
        parameters: [is_covered, shading.texture_index.is_some(), shading.is_repeating, false]
            .map(|is_set| 255 * u8::from(is_set)),
    };
    let (tessellation, first_triangle, first_vertex) =
        (Tessellation::new(outline), triangles.len(), vertices.len() as u32);
    vertices.extend(tessellation.points.iter().map(|&point| create_vertex(point, true)));
    triangles.extend(tessellation.triangles.iter().map(|indices| indices.map(|index| first_vertex + index)));
    let first_fringe_vertex = vertices.len() as u32;
    vertices.extend(
        tessellation
            .fringe_points
            .iter()
            .flat_map(|&[inner, outer]| [create_vertex(inner, true), create_vertex(outer, false)]),
    );
    for [from, to] in tessellation.fringes.iter().map(|indices| indices.map(|index| first_fringe_vertex + 2 * index)) {
        triangles.extend([[from, from + 1, to], [to, from + 1, to + 1]]);
    }
    // The order within a shape is invisible, and from left to right the visible triangles are consecutive.
    let find_left =
        |indices: &[u32; 3]| indices.iter().fold(f32::MAX, |x, &index| x.min(vertices[index as usize].position[0]));
    triangles[first_triangle..].sort_by(|a, b| find_left(a).total_cmp(&find_left(b)));
}
