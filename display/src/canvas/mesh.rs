use super::Canvas;
use crate::{Mesh, display_list::MeshDraw, geometry::DetailLevel, resource::premultiply};
use common::{Color, Transform, Vec2};

impl Canvas {
    /// Draws a mesh with its origin at `position`. Only the part that may be visible is processed.
    pub fn mesh<'a>(&'a mut self, mesh: &'a Mesh, position: impl Into<Vec2>) -> DrawMesh<'a> {
        DrawMesh { canvas: self, mesh, transform: Transform::translation(position), tint: Color::WHITE, layer: 0 }
    }
}

/// A mesh being drawn.
pub struct DrawMesh<'a> {
    canvas: &'a mut Canvas,
    mesh: &'a Mesh,
    transform: Transform,
    tint: Color,
    layer: i32,
}

impl DrawMesh<'_> {
    /// Scales, rotates or shears it about its origin.
    pub fn transform(mut self, transform: Transform) -> Self {
        self.transform = self.transform * transform;
        self
    }

    /// Multiplies its colours by `tint`. Each shape is blended separately, so translucent ones show through each other.
    pub fn tint(mut self, tint: Color) -> Self {
        self.tint = tint;
        self
    }

    /// Sets its layer. The default is 0.
    pub fn layer(mut self, layer: i32) -> Self {
        self.layer = layer;
        self
    }
}

impl Drop for DrawMesh<'_> {
    fn drop(&mut self) {
        let (layer, list) = (self.canvas.resolve_layer(self.layer), &mut self.canvas.list);
        let state = list.get_state();
        let to_pixels = state.to_pixels * self.transform;
        // The margin is for anti-aliasing, which extends beyond the shapes.
        let Some(visible_area) = to_pixels.inverse().map(|inverse| inverse.bounds(state.clip.grown(4.0))) else {
            return;
        };
        if !self.mesh.bounds().overlaps(visible_area) {
            return;
        }
        let geometry = self.mesh.get_geometry(DetailLevel::new(to_pixels.max_scale(), state.is_antialiased)).clone();
        let first_slot = list.mesh_slots.len();
        for texture in &geometry.textures {
            let slot = list.get_texture_slot(texture);
            list.mesh_slots.push(slot);
        }
        list.push_mesh(layer, MeshDraw { geometry, visible_area, to_pixels, tint: premultiply(self.tint), first_slot });
    }
}
