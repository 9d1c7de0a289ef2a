//! Passes: which target each draw goes to, and the order in which targets are drawn.
//!
//! A pass runs when its scope ends, so a nested pass runs before the one around it. If a target is drawn into after an
//! open pass has sampled it, that pass is split, so that each draw sees the contents that it had in program order.

use super::{DisplayList, flag};
use crate::{Error, Target, Viewport, resource::Usage};
use common::Color;

/// One bit of `Passes::reader_masks` for each depth, the root pass included.
const MAX_TARGET_DEPTH: usize = 15;

pub(crate) struct Pass {
    /// The target's slot, or `None` for the renderer's output.
    pub target_slot: Option<u32>,
    pub viewport: Viewport,
    pub clear_color: Option<Color>,
    /// Draws in earlier groups were replaced by a clear.
    pub(super) first_group: u32,
    /// Its position in the order of execution. Open passes come last, the innermost first.
    pub(super) rank: u32,
}

/// An error that is found while recording, and returned by the renderer.
#[derive(Clone, Copy, Debug)]
pub(crate) enum RecordingError {
    TargetInUse,
    TooDeep,
    TooManyLights { count: usize, limit: usize },
}

impl From<RecordingError> for Error {
    fn from(error: RecordingError) -> Self {
        match error {
            RecordingError::TargetInUse => Self::TargetInUse,
            RecordingError::TooManyLights { count, limit } => Self::TooManyLights { count, limit },
            RecordingError::TooDeep => Self::TargetDepth { limit: MAX_TARGET_DEPTH },
        }
    }
}

#[derive(Default)]
pub(super) struct Passes {
    pub all: Vec<Pass>,
    /// The pass of each group. Layers are sorted within a group, and later groups cover earlier ones.
    pub group_passes: Vec<u32>,
    pub error: Option<RecordingError>,
    /// The index and the current group of each open pass, outermost first.
    open: Vec<(u32, u32)>,
    closed_count: u32,
    /// For each sampled target: its slot, and a bit for the depth of each open pass that samples it.
    reader_masks: Vec<(u32, u16)>,
    scanned_range_count: usize,
}

impl Passes {
    pub fn reset(&mut self, viewport: Viewport) {
        self.all.clear();
        self.group_passes.clear();
        self.open.clear();
        self.reader_masks.clear();
        (self.error, self.closed_count, self.scanned_range_count) = (None, 0, 0);
        let root = self.add_pass(None, viewport, 0);
        self.open.push(root);
    }

    #[inline]
    pub fn get_current_group(&self) -> u32 {
        self.open[self.open.len() - 1].1
    }

    pub fn get_root_viewport(&self) -> Viewport {
        self.all[0].viewport
    }

    /// Starts a group in the current pass, and returns that pass.
    pub fn start_group(&mut self) -> &mut Pass {
        let depth = self.open.len() - 1;
        let (pass_index, group) = &mut self.open[depth];
        *group = self.group_passes.len() as u32;
        self.group_passes.push(*pass_index);
        &mut self.all[*pass_index as usize]
    }

    fn add_pass(&mut self, target_slot: Option<u32>, viewport: Viewport, depth: usize) -> (u32, u32) {
        let (pass_index, first_group) = (self.all.len() as u32, self.group_passes.len() as u32);
        self.all.push(Pass { target_slot, viewport, clear_color: None, first_group, rank: u32::MAX - depth as u32 });
        self.group_passes.push(pass_index);
        (pass_index, first_group)
    }

    fn close_pass(&mut self, depth: usize) {
        self.all[self.open[depth].0 as usize].rank = self.closed_count;
        self.closed_count += 1;
        self.reader_masks.retain_mut(|(_, mask)| {
            *mask &= !(1 << depth);
            *mask != 0
        });
    }

    fn is_open_target(&self, slot: u32) -> bool {
        self.open.iter().any(|&(pass_index, _)| self.all[pass_index as usize].target_slot == Some(slot))
    }

    fn add_reader(&mut self, slot: u32) {
        if self.is_open_target(slot) {
            self.error.get_or_insert(RecordingError::TargetInUse);
        }
        let bit = 1 << (self.open.len() - 1).min(MAX_TARGET_DEPTH);
        match self.reader_masks.iter_mut().find(|(other, _)| *other == slot) {
            Some((_, mask)) => *mask |= bit,
            None => self.reader_masks.push((slot, bit)),
        }
    }
}

impl DisplayList {
    /// Sends later draws to `target`, until `end_pass`.
    pub fn begin_pass(&mut self, target: &Target) {
        self.scan_sampled_targets();
        let (slot, passes) = (self.get_texture_slot(target.texture()), &mut self.passes);
        if passes.is_open_target(slot) {
            passes.error.get_or_insert(RecordingError::TargetInUse);
        } else if passes.open.len() > MAX_TARGET_DEPTH {
            passes.error.get_or_insert(RecordingError::TooDeep);
        } else if let Some(&(_, mask)) = passes.reader_masks.iter().find(|(other, _)| *other == slot) {
            for depth in (mask.trailing_zeros() as usize..passes.open.len()).rev() {
                passes.close_pass(depth);
                let Pass { target_slot, viewport, .. } = passes.all[passes.open[depth].0 as usize];
                passes.open[depth] = passes.add_pass(target_slot, viewport, depth);
            }
        }
        let size = target.texture().data.size;
        let pass = passes.add_pass(Some(slot), (size[0], size[1]).into(), passes.open.len());
        passes.open.push(pass);
    }

    pub fn end_pass(&mut self) {
        self.scan_sampled_targets();
        // `begin` inside the scope has already closed the pass.
        if let depth @ 1.. = self.passes.open.len() - 1 {
            self.passes.close_pass(depth.min(MAX_TARGET_DEPTH));
            self.passes.open.pop();
        }
    }

    /// Makes the renderer return `error`, unless there is an earlier one.
    pub fn report_error(&mut self, error: RecordingError) {
        self.passes.error.get_or_insert(error);
    }

    /// Returns the number of open passes that draw into targets.
    pub fn get_pass_depth(&self) -> usize {
        self.passes.open.len() - 1
    }

    /// Makes the draws so far sample targets as they are when the current pass runs, and not as they are now.
    pub fn defer_sampling(&mut self) {
        self.passes.scanned_range_count = self.ranges.len();
    }

    /// Ends the current pass, and skips its clear.
    pub fn end_empty_pass(&mut self) {
        self.passes.start_group().clear_color = None;
        self.end_pass();
    }

    /// Registers the targets that the current pass has sampled since the last call, and ends the current range.
    fn scan_sampled_targets(&mut self) {
        let first_range = std::mem::replace(&mut self.passes.scanned_range_count, self.ranges.len());
        self.end_range();
        if !self.textures.iter().any(|data| data.usage == Usage::Target) {
            return;
        }
        let mut passes = std::mem::take(&mut self.passes);
        let mut visit = |slot: u32| {
            if self.textures[slot as usize].usage == Usage::Target {
                passes.add_reader(slot);
            }
        };
        for (range_index, range) in self.ranges.iter().enumerate().skip(first_range) {
            let quads = self.quads[self.get_quad_indices(range_index)].iter();
            quads.filter(|quad| quad.has_any_flag(flag::TEXTURED)).for_each(|quad| visit(self.get_quad_slot(quad)));
            if let Some(mesh) = range.mesh {
                self.get_mesh_slots(&self.meshes[mesh as usize]).iter().copied().for_each(&mut visit);
            }
            if let Some(binding) = self.states[range.state as usize].shader_binding {
                self.shader_bindings[binding as usize].texture_slots.into_iter().flatten().for_each(&mut visit);
            }
        }
        self.passes = passes;
    }
}
