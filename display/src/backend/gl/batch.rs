//! Converts a display list to GPU records and draw calls. It makes no GL calls.
//!
//! Quads share a call until the state changes, a mesh comes between them, or they need more than eight atlas pages.
//! A record is 32 bytes: first the quads in drawing order, with their regions in atlas coordinates, then the extensions.

use super::{atlas::AtlasLocation, patches::PatchBuilder};
use crate::display_list::{DisplayList, DrawOrder, DrawState, Quad, QuadExtension, flag};
use bytemuck::Zeroable;
use std::{mem::MaybeUninit, ops::Range};

/// The number of page samplers in `glsl/shared.frag`.
pub(super) const PAGES_PER_CALL: usize = 8;
/// In a call's flags: some of its quads have a colour transform.
pub(super) const HAS_COLOR_TRANSFORM: u32 = 1 << 8;
/// In an extension record's last word: the next record holds its colour transform.
const COLOR_TRANSFORM_FOLLOWS: u32 = 1 << 31;

/// The atlas pages that one call samples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PageSet {
    pages: [u32; PAGES_PER_CALL],
    count: usize,
}

impl PageSet {
    const EMPTY: Self = Self { pages: [u32::MAX; PAGES_PER_CALL], count: 0 };

    pub fn as_slice(&self) -> &[u32] {
        &self.pages[..self.count]
    }

    /// Returns `quad` with its region moved to `location`, if that page is in the set. The page's index in the set goes
    /// into the top two bits of the region's left and top.
    #[inline(always)]
    fn relocate_quad(&self, quad: &Quad, location: &AtlasLocation) -> Option<Quad> {
        let mut offset: u32 = bytemuck::cast(location.corner);
        if location.page != self.pages[0] {
            let index = self.as_slice().iter().position(|&page| page == location.page)? as u16;
            offset |= bytemuck::cast::<_, u32>([(index & 3) << 14, (index >> 2) << 14]);
        }
        // Both sums stay within the page, so one addition cannot carry from one into the other.
        let [corner, size]: [u32; 2] = bytemuck::cast(quad.region);
        Some(Quad { region: bytemuck::cast([corner + offset, size]), ..*quad })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct QuadBatch {
    pub state: u32,
    pub pages: PageSet,
    pub quads: Range<u32>,
    /// The union of its quads' flags, which selects the cheapest program that can draw them.
    pub flags: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum DrawCall {
    Quads(QuadBatch),
    Mesh { state: u32, mesh: u32 },
}

/// Upper bounds of the numbers of records in a frame.
#[derive(Clone, Copy)]
pub(super) struct RecordCounts {
    pub quad_count: usize,
    pub extension_count: usize,
}

/// Keeps its allocations between frames.
#[derive(Default)]
pub(super) struct Batcher {
    pub calls: Vec<DrawCall>,
    /// For each pass, the end of its calls.
    pub pass_ends: Vec<usize>,
    pub patch_builder: PatchBuilder,
}

struct RecordWriter<'a> {
    quads: &'a mut [MaybeUninit<Quad>],
    extensions: &'a mut [MaybeUninit<Quad>],
    quad_count: usize,
    extension_count: usize,
}

impl Batcher {
    pub fn count_records(&mut self, list: &DisplayList) -> RecordCounts {
        let patch_count = self.patch_builder.count_patches(list);
        let quad_count = list.quads.len() - list.fills.len() + patch_count;
        let transform_count = if list.color_transforms.is_empty() { 0 } else { 2 * quad_count };
        RecordCounts { quad_count, extension_count: list.extensions.len() + patch_count + transform_count }
    }

    /// Plans the calls and writes `records`, whose extensions start at `counts.quad_count`.
    pub fn plan_frame(
        &mut self,
        list: &DisplayList,
        order: &DrawOrder,
        locations: &[AtlasLocation],
        counts: RecordCounts,
        records: &mut [MaybeUninit<Quad>],
    ) {
        let (quads, extensions) = records.split_at_mut(counts.quad_count);
        extensions[..list.extensions.len()].write_copy_of_slice(bytemuck::cast_slice(&list.extensions));
        let mut writer = RecordWriter { quads, extensions, quad_count: 0, extension_count: list.extensions.len() };
        self.calls.clear();
        self.pass_ends.clear();
        for (_, range_indices) in order.list_passes(list) {
            let first_quad = writer.quad_count as u32;
            let mut batch = QuadBatch { state: 0, pages: PageSet::EMPTY, quads: first_quad..first_quad, flags: 0 };
            for range_index in range_indices {
                let range = &list.ranges[range_index];
                if range.mesh.is_some() || !can_share_call(list, batch.state, range.state) {
                    self.close_batch(&mut batch, &writer);
                }
                batch.state = range.state;
                self.calls.extend(range.mesh.map(|mesh| DrawCall::Mesh { state: range.state, mesh }));
                self.add_quads(
                    list,
                    &list.quads[list.get_quad_indices(range_index)],
                    locations,
                    &mut batch,
                    &mut writer,
                );
            }
            self.close_batch(&mut batch, &writer);
            self.pass_ends.push(self.calls.len());
        }
    }

    /// Emits `batch` unless it is empty, and starts the next one with the same state.
    fn close_batch(&mut self, batch: &mut QuadBatch, writer: &RecordWriter) {
        let end = writer.quad_count as u32;
        if batch.quads.start < end {
            self.calls.push(DrawCall::Quads(QuadBatch { quads: batch.quads.start..end, ..*batch }));
        }
        *batch = QuadBatch { state: batch.state, pages: PageSet::EMPTY, quads: end..end, flags: 0 };
    }

    #[inline(always)]
    fn add_quads(
        &mut self,
        list: &DisplayList,
        mut quads: &[Quad],
        locations: &[AtlasLocation],
        batch: &mut QuadBatch,
        writer: &mut RecordWriter,
    ) {
        let state = &list.states[batch.state as usize];
        let matrix = state.color_transform.map(|index| list.color_transforms[index as usize].to_fixed_point());
        // A shader's extra textures use the other units.
        let max_page_count = if state.shader_binding.is_some() { 1 } else { PAGES_PER_CALL };
        loop {
            if matrix.is_none() {
                quads = &quads[writer.copy_quads(list, quads, locations, batch)..];
            }
            let Some(mut quad) = quads.split_off_first().copied() else { return };
            if quad.has_any_flag(flag::TEXTURED) {
                let location = &locations[list.get_quad_slot(&quad) as usize];
                if !batch.pages.as_slice().contains(&location.page) {
                    if batch.pages.count == max_page_count {
                        self.close_batch(batch, writer);
                    }
                    batch.pages.pages[batch.pages.count] = location.page;
                    batch.pages.count += 1;
                }
                quad = batch.pages.relocate_quad(&quad, location).unwrap_or(quad);
            }
            batch.flags |= quad.get_flags();
            if quad.has_any_flag(flag::FILL) {
                batch.flags |= flag::EXTENDED;
                self.add_fill(list, state, quad, matrix.as_ref(), writer);
            } else if matrix.is_some() {
                let extension = quad.has_any_flag(flag::EXTENDED).then(|| list.extensions[quad.get_index()]);
                writer.push_extended(quad, extension.unwrap_or(QuadExtension::zeroed()), matrix.as_ref());
            } else {
                writer.push_quad(quad);
            }
            batch.flags |= if matrix.is_some() { flag::EXTENDED | HAS_COLOR_TRANSFORM } else { 0 };
        }
    }

    fn add_fill(
        &mut self,
        list: &DisplayList,
        state: &DrawState,
        quad: Quad,
        matrix: Option<&[[i16; 4]; 3]>,
        writer: &mut RecordWriter,
    ) {
        let fill = &list.fills[quad.get_index()];
        let [position, slope_x, slope_y] = fill.gradient;
        self.patch_builder.emit_patches(
            list,
            &fill.shape,
            state,
            #[inline(always)]
            |flags, [a, b, c, d]| {
                let paint = [position + slope_x * a.x + slope_y * a.y, slope_x, slope_y];
                let quad =
                    Quad { destination: [a.x, a.y, b.x, b.y], flags_and_index: quad.get_flags() | flags, ..quad };
                writer.push_extended(
                    quad,
                    QuadExtension { skew: c.into(), shape: d.into(), paint, texture_slot: 0 },
                    matrix,
                );
            },
        );
    }
}

impl RecordWriter<'_> {
    /// Copies quads while they fit `batch` as it is, and returns their number.
    #[inline(always)]
    fn copy_quads(
        &mut self,
        list: &DisplayList,
        quads: &[Quad],
        locations: &[AtlasLocation],
        batch: &QuadBatch,
    ) -> usize {
        let outputs = &mut self.quads[self.quad_count..];
        let count = if batch.flags & flag::EXTENDED == 0 {
            copy_fitting_quads(quads, outputs, batch, locations, Quad::get_index)
        } else {
            copy_fitting_quads(quads, outputs, batch, locations, |quad| list.get_quad_slot(quad) as usize)
        };
        self.quad_count += count;
        count
    }

    #[inline(always)]
    fn push_quad(&mut self, quad: Quad) {
        self.quads[self.quad_count].write(quad);
        self.quad_count += 1;
    }

    #[inline(always)]
    fn push_extended(&mut self, quad: Quad, extension: QuadExtension, matrix: Option<&[[i16; 4]; 3]>) {
        let flags_and_index = quad.get_flags() | flag::EXTENDED | (self.extension_count as u32) << 8;
        self.push_quad(Quad { flags_and_index, ..quad });
        let texture_slot = if matrix.is_some() { COLOR_TRANSFORM_FOLLOWS } else { 0 };
        self.extensions[self.extension_count].write(bytemuck::cast(QuadExtension { texture_slot, ..extension }));
        self.extension_count += 1;
        if let Some(&[red, green, blue]) = matrix {
            self.extensions[self.extension_count].write(bytemuck::cast([red, green, blue, [0; 4]]));
            self.extension_count += 1;
        }
    }
}

/// A function of its own, so that everything that this loop needs stays in registers.
#[inline(never)]
fn copy_fitting_quads(
    quads: &[Quad],
    outputs: &mut [MaybeUninit<Quad>],
    batch: &QuadBatch,
    locations: &[AtlasLocation],
    get_slot: impl Fn(&Quad) -> usize,
) -> usize {
    let stop_flags = !batch.flags & 0xff | flag::FILL;
    for (index, (quad, output)) in quads.iter().zip(&mut *outputs).enumerate() {
        if quad.has_any_flag(stop_flags) {
            return index;
        } else if quad.has_any_flag(flag::TEXTURED) {
            let Some(relocated) = batch.pages.relocate_quad(quad, &locations[get_slot(quad)]) else { return index };
            output.write(relocated);
        } else {
            output.write(*quad);
        }
    }
    quads.len().min(outputs.len())
}

/// Whether two states differ in nothing but what each quad carries. Shader bindings are compared by value.
#[inline(always)]
fn can_share_call(list: &DisplayList, first_index: u32, second_index: u32) -> bool {
    if first_index == second_index {
        return true;
    }
    let (first, second) = (&list.states[first_index as usize], &list.states[second_index as usize]);
    let has_equal_shader =
        match [first, second].map(|state| state.shader_binding.map(|index| &list.shader_bindings[index as usize])) {
            [Some(first), Some(second)] => {
                first.shader == second.shader && list.list_uniforms(first).eq(list.list_uniforms(second))
            }
            [first, second] => first.is_none() && second.is_none(),
        };
    has_equal_shader
        && *first
            == DrawState { shader_binding: first.shader_binding, color_transform: first.color_transform, ..*second }
}
