//! The display list: what a canvas has recorded, independent of any back end.
//!
//! It is a sequence of passes. Each has a target and ranges of draws that share a state and a layer.

mod order;
mod pass;
mod quad;
mod state;
mod substitution;

pub use state::{BlendMode, ColorTransform};
pub(crate) use {
    order::DrawOrder,
    pass::{Pass, RecordingError},
    quad::{Quad, QuadExtension, SAMPLE_BIAS, flag},
    state::{DrawState, ShaderBinding, Uniform},
};

use crate::{
    Texture, Viewport,
    cache::generate_id,
    geometry::Outline,
    resource::{MeshGeometry, Pixel, TextureData},
};
use common::{Color, Rect, Transform, Vec2};
use pass::Passes;
use rustc_hash::FxHashMap;
use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

/// Consecutive draws with one state and layer: the quads up to the next range's first, or else one mesh.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawRange {
    pub first_quad: u32,
    pub layer: i32,
    pub state: u32,
    pub mesh: Option<u32>,
    group: u32,
}

pub(crate) struct MeshDraw {
    pub geometry: Arc<MeshGeometry>,
    /// The area that may be visible, in the mesh's coordinates.
    pub visible_area: Rect,
    pub to_pixels: Transform,
    pub tint: Pixel,
    /// Where the slots of the mesh's textures start in `mesh_slots`.
    pub first_slot: usize,
}

/// A filled polygon or path. Its quad holds its colour and bounds.
pub(crate) struct Fill {
    pub shape: FillShape,
    /// The gradient's position at the origin, and its derivative in x and y.
    pub gradient: [f32; 3],
    pub texture_slot: u32,
}

pub(crate) enum FillShape {
    /// A convex polygon in the display list's points. It needs no flattening or tessellation.
    Convex {
        points: Range<usize>,
        is_clockwise: bool,
    },
    Outline(Arc<Outline>),
}

/// No layer has this value, so the next quad starts a range.
const NO_LAYER: i64 = i64::MIN;

#[derive(Default)]
pub(crate) struct DisplayList {
    /// Unique to this frame.
    pub frame_id: u64,
    pub quads: Vec<Quad>,
    pub extensions: Vec<QuadExtension>,
    pub fills: Vec<Fill>,
    pub points: Vec<Vec2>,
    pub meshes: Vec<MeshDraw>,
    pub mesh_slots: Vec<u32>,
    pub ranges: Vec<DrawRange>,
    pub states: Vec<DrawState>,
    pub color_transforms: Vec<ColorTransform>,
    pub shader_bindings: Vec<ShaderBinding>,
    pub uniforms: Vec<Uniform>,
    pub uniform_values: Vec<f32>,
    /// Each texture and target in use, by slot.
    pub textures: Vec<Arc<TextureData>>,
    /// Set by a renderer whose threads have left many quads in the caches of other cores.
    pub is_read_by_other_threads: AtomicBool,
    slots_by_address: FxHashMap<usize, u32>,
    passes: Passes,
    state: u32,
    /// The layer of the range that quads are appended to.
    open_layer: i64,
}

impl DisplayList {
    /// Starts an empty frame, keeping the allocations.
    pub fn begin(&mut self, viewport: Viewport, state: DrawState) {
        self.frame_id = generate_id();
        if std::mem::take(self.is_read_by_other_threads.get_mut()) {
            reclaim_cache_lines(bytemuck::cast_slice_mut(&mut self.quads));
            reclaim_cache_lines(bytemuck::cast_slice_mut(&mut self.extensions));
        }
        self.quads.clear();
        self.extensions.clear();
        self.fills.clear();
        self.points.clear();
        self.meshes.clear();
        self.mesh_slots.clear();
        self.ranges.clear();
        self.states.clear();
        self.color_transforms.clear();
        self.shader_bindings.clear();
        self.uniforms.clear();
        self.uniform_values.clear();
        self.textures.clear();
        self.slots_by_address.clear();
        self.passes.reset(viewport);
        self.set_state(state);
    }

    /// Returns the size in pixels of the renderer's output.
    pub fn get_output_size(&self) -> (u32, u32) {
        self.passes.get_root_viewport().drawable()
    }

    /// Replaces the current pass's draws so far with `color`.
    pub fn clear_pass(&mut self, color: Color) {
        let first_group = self.passes.group_passes.len() as u32;
        let pass = self.passes.start_group();
        (pass.first_group, pass.clear_color) = (first_group, Some(color));
        self.end_range();
    }

    /// Makes later draws cover the current pass's draws so far, whatever their layers.
    pub fn start_group(&mut self) {
        self.passes.start_group();
        self.end_range();
    }

    /// Whether any draw uses a GLSL shader.
    pub fn has_shader(&self) -> bool {
        !self.shader_bindings.is_empty()
            && self.ranges.iter().any(|range| self.states[range.state as usize].shader_binding.is_some())
    }

    pub fn contains_texture(&self, data: &Arc<TextureData>) -> bool {
        self.slots_by_address.contains_key(&Arc::as_ptr(data).addr())
    }

    #[inline]
    pub fn get_quad_indices(&self, range_index: usize) -> Range<usize> {
        let end = self.ranges.get(range_index + 1).map_or(self.quads.len(), |next| next.first_quad as usize);
        self.ranges[range_index].first_quad as usize..end
    }

    /// Returns the texture slot of a textured quad.
    #[inline(always)]
    pub fn get_quad_slot(&self, quad: &Quad) -> u32 {
        if !quad.has_any_flag(flag::EXTENDED | flag::FILL) {
            quad.get_index() as u32
        } else if quad.has_any_flag(flag::EXTENDED) {
            self.extensions[quad.get_index()].texture_slot
        } else {
            self.fills[quad.get_index()].texture_slot
        }
    }

    /// Returns the slot of each of the mesh's textures.
    pub fn get_mesh_slots(&self, mesh: &MeshDraw) -> &[u32] {
        &self.mesh_slots[mesh.first_slot..][..mesh.geometry.textures.len()]
    }

    /// Returns the name and values of each uniform of `binding`.
    pub fn list_uniforms(&self, binding: &ShaderBinding) -> impl Iterator<Item = (&str, &[f32])> {
        let uniforms = self.uniforms[binding.uniforms.clone()].iter();
        uniforms.map(|uniform| (uniform.name, &self.uniform_values[uniform.values.clone()]))
    }

    #[inline]
    pub fn get_state(&self) -> &DrawState {
        &self.states[self.state as usize]
    }

    pub fn set_state(&mut self, state: DrawState) {
        self.state = self.states.len() as u32;
        self.states.push(state);
        self.end_range();
    }

    /// Returns the texture's slot in this frame. Only its first draw clones the handle.
    #[inline(always)]
    pub fn get_texture_slot(&mut self, texture: &Texture) -> u32 {
        self.get_slot_with_hint(&texture.data, texture.data.slot_hint.load(Relaxed))
    }

    /// The same, for a caller whose own `hint` saves a cache miss.
    #[inline(always)]
    pub fn get_slot_with_hint(&mut self, data: &Arc<TextureData>, hint: u32) -> u32 {
        match self.textures.get(hint as usize) {
            Some(other) if Arc::ptr_eq(other, data) => hint,
            _ => self.find_slot(data),
        }
    }

    #[cold]
    fn find_slot(&mut self, data: &Arc<TextureData>) -> u32 {
        let slot = *self.slots_by_address.entry(Arc::as_ptr(data).addr()).or_insert_with(|| {
            self.textures.push(data.clone());
            self.textures.len() as u32 - 1
        });
        data.slot_hint.store(slot, Relaxed);
        slot
    }

    /// Assigns the quads that are appended from now on to `layer`.
    #[inline(always)]
    pub fn enter_layer(&mut self, layer: i32) {
        if self.open_layer != i64::from(layer) {
            self.start_range(layer, None);
        }
    }

    /// Moves the last quad to `layer`, and selects its mipmap. This is too large to inline.
    #[inline(never)]
    fn finish_last_quad(&mut self, layer: i32) {
        let Some(quad) = self.quads.pop() else { return };
        self.enter_layer(layer);
        self.quads.push(quad);
        if quad.has_any_flag(flag::LINEAR) {
            self.select_mipmap();
        }
    }

    /// Appends a quad whose `flags_and_index` holds only its flags.
    #[inline(always)]
    pub fn push_fill(&mut self, layer: i32, quad: Quad, fill: Fill) {
        let flags_and_index = quad.flags_and_index | flag::FILL | (self.fills.len() as u32) << 8;
        self.fills.push(fill);
        self.enter_layer(layer);
        self.quads.push(Quad { flags_and_index, ..quad });
    }

    pub fn push_mesh(&mut self, layer: i32, mesh: MeshDraw) {
        self.start_range(layer, Some(self.meshes.len() as u32));
        self.meshes.push(mesh);
    }

    #[inline(never)]
    fn start_range(&mut self, layer: i32, mesh: Option<u32>) {
        let (first_quad, group) = (self.quads.len() as u32, self.passes.get_current_group());
        self.ranges.push(DrawRange { first_quad, layer, state: self.state, mesh, group });
        self.open_layer = if mesh.is_some() { NO_LAYER } else { layer.into() };
    }

    fn end_range(&mut self) {
        self.open_layer = NO_LAYER;
    }
}

/// Overwrites one byte of each cache line of `bytes`. One tight loop takes lines back from other cores much faster than
/// the scattered stores that refill them would.
pub(crate) fn reclaim_cache_lines(bytes: &mut [u8]) {
    bytes.iter_mut().step_by(64).for_each(|byte| *byte = 0);
    std::hint::black_box(bytes);
}

/// A complete draw that appends itself to the display list when dropped.
///
/// A builder recomputes it after each option, and the optimiser removes all but the last computation. The drop is
/// then small enough to be inlined, which no attribute can force, and which makes a draw several times cheaper.
pub(crate) struct PendingQuad<'a> {
    pub list: &'a mut DisplayList,
    /// With an extension, its `flags_and_index` holds only its flags.
    pub quad: Option<Quad>,
    pub extension: Option<QuadExtension>,
    pub layer: i32,
}

impl<'a> PendingQuad<'a> {
    /// Creates one that draws nothing.
    #[inline(always)]
    pub fn new(list: &'a mut DisplayList, layer: i32) -> Self {
        list.quads.reserve(1);
        Self { list, quad: None, extension: None, layer }
    }
}

impl Drop for PendingQuad<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        let Some(mut quad) = self.quad else { return };
        if let Some(extension) = self.extension {
            quad.flags_and_index |= flag::EXTENDED | (self.list.extensions.len() as u32) << 8;
            self.list.extensions.push(extension);
        }
        let list = &mut *self.list;
        // `new` reserved the capacity. The test lets the optimiser remove the call that would grow it.
        if list.quads.len() < list.quads.capacity() {
            list.quads.push(quad);
        }
        // Passing `quad` would assemble it on the stack, and the push would stall reading it back.
        if list.open_layer != i64::from(self.layer) || quad.has_any_flag(flag::LINEAR) {
            list.finish_last_quad(self.layer);
        }
    }
}
