//! Issues the draw calls of one pass, without redundant state changes.

use super::{
    atlas::AtlasLocation,
    batch::{DrawCall, QuadBatch},
    meshes::MeshCache,
    program::{Features, Program, ProgramCache},
    records::RecordBuffer,
    state::ExtraUnits,
    textures::TextureCache,
};
use crate::{
    BlendMode, ColorTransform, Filter, Result, Texture, Viewport,
    display_list::{DisplayList, DrawState, MeshDraw, flag},
    resource::{MAX_SHADER_TEXTURE_COUNT, Pixel, premultiply},
};
use common::{Color, Rect, Transform};
use gl::types::{GLenum, GLuint};

/// The GL objects that draw calls use.
pub(super) struct Resources {
    pub programs: ProgramCache,
    pub textures: TextureCache,
    pub meshes: MeshCache,
    pub records: RecordBuffer,
}

pub(super) struct PassEncoder<'a> {
    list: &'a DisplayList,
    locations: &'a [AtlasLocation],
    bounds: Rect,
    /// A window's first row is at its bottom, and a target's at its top.
    is_bottom_up: bool,
    program: GLuint,
    /// The inner `None` is blending disabled.
    blend_mode: Option<Option<BlendMode>>,
    clip: Option<Rect>,
    extra_units: Option<ExtraUnits>,
    pub call_count: usize,
}

impl<'a> PassEncoder<'a> {
    pub fn begin(
        list: &'a DisplayList,
        locations: &'a [AtlasLocation],
        (width, height): (u32, u32),
        is_bottom_up: bool,
    ) -> Self {
        // SAFETY: the context is current.
        unsafe { gl::Viewport(0, 0, width as _, height as _) };
        let bounds = Rect::new(0.0, 0.0, width as f32, height as f32);
        Self {
            list,
            locations,
            bounds,
            is_bottom_up,
            program: 0,
            blend_mode: None,
            clip: None,
            extra_units: None,
            call_count: 0,
        }
    }

    /// Fills the viewport's area with `color`, and its bars with black.
    pub fn clear(&mut self, viewport: Viewport, color: Color) {
        let (area, (width, height)) = (viewport.area(), viewport.drawable());
        let drawable = Rect::new(0.0, 0.0, width as f32, height as f32);
        for (area, color) in (area != drawable).then_some((drawable, Color::BLACK)).into_iter().chain([(area, color)]) {
            self.set_clip(area);
            let [red, green, blue, alpha] = to_rgba_fractions(premultiply(color));
            // SAFETY: the context is current.
            unsafe {
                // In Mesa 22.3, `glClearBuffer` has no effect on a window of SDL's offscreen driver.
                gl::ClearColor(red, green, blue, alpha);
                gl::Clear(gl::COLOR_BUFFER_BIT);
            }
        }
    }

    pub fn draw(&mut self, call: &DrawCall, resources: &mut Resources) -> Result<()> {
        match call {
            DrawCall::Quads(batch) => self.draw_quads(batch, resources),
            DrawCall::Mesh { state, mesh } => {
                self.draw_mesh(&self.list.states[*state as usize], &self.list.meshes[*mesh as usize], resources)
            }
        }
    }

    fn draw_quads(&mut self, batch: &QuadBatch, resources: &mut Resources) -> Result<()> {
        let (Resources { programs, textures, records, .. }, pages) = (resources, batch.pages.as_slice());
        let state = &self.list.states[batch.state as usize];
        let features = Features::for_quads(batch.flags, state.to_pixels.is_upright(), pages.len());
        let program = self.use_program(state, features, programs, textures)?;
        // A program with the `LINEAR` feature emulates the nearest filter, so one page can serve both.
        let (is_linear, mut texel_size) = (batch.flags & flag::LINEAR != 0 || state.shader_binding.is_some(), [0.0; 2]);
        if pages.len() > 1 {
            self.extra_units.get_or_insert_with(ExtraUnits::save);
        }
        for (index, &page) in pages.iter().enumerate().rev() {
            texel_size = textures.bind_page(index, page, is_linear);
        }
        self.set_state(program, state, state.to_pixels, texel_size, batch.flags & flag::BLENDED == 0);
        records.draw_quads(&batch.quads, program.draw_location)
    }

    fn draw_mesh(&mut self, state: &DrawState, mesh: &MeshDraw, resources: &mut Resources) -> Result<()> {
        let Resources { programs, textures, meshes, .. } = resources;
        let gpu_mesh = meshes.get_mesh(&mesh.geometry);
        let transform =
            state.color_transform.map_or(ColorTransform::IDENTITY, |index| self.list.color_transforms[index as usize]);
        let [red, green, blue] = transform.to_fixed_point().map(|row| row.map(|value| f32::from(value) / 256.0));
        for segment in gpu_mesh.list_visible_segments(mesh.visible_area) {
            let features = Features::for_mesh(segment.texture_index.is_some(), state.color_transform.is_some());
            let program = self.use_program(state, features, programs, textures)?;
            let (mut texel_size, mut region) = ([0.0; 2], [0.0, 0.0, 1.0, 1.0]);
            if let Some(index) = segment.texture_index.map(|index| index as usize) {
                let location = self.locations[self.list.get_mesh_slots(mesh)[index] as usize];
                texel_size = textures.bind_page(0, location.page, true);
                region = encode_region(&mesh.geometry.textures[index], location);
            }
            self.set_state(program, state, mesh.to_pixels, texel_size, gpu_mesh.is_opaque && mesh.tint[3] == 255);
            let uniforms = [to_rgba_fractions(mesh.tint), region, red, green, blue];
            // SAFETY: the context is current, and `rl_mesh` is five vectors of four numbers.
            unsafe { gl::Uniform4fv(program.draw_location, 5, uniforms.as_ptr().cast()) };
            gpu_mesh.draw_segment(&segment);
        }
        Ok(())
    }

    /// Selects the state's shader with its uniforms and extra textures, or else the built-in program for `features`.
    fn use_program(
        &mut self,
        state: &DrawState,
        features: Features,
        programs: &mut ProgramCache,
        textures: &mut TextureCache,
    ) -> Result<Program> {
        let Some(binding) = state.shader_binding.map(|index| &self.list.shader_bindings[index as usize]) else {
            let program = programs.get_built_in(features)?;
            if std::mem::replace(&mut self.program, program.id) != program.id {
                // SAFETY: the context is current, and the program is ours.
                unsafe { gl::UseProgram(program.id) };
            }
            return Ok(program);
        };
        let program = programs.use_shader(&binding.shader, features, || self.list.list_uniforms(binding))?;
        self.program = program.id;
        let mut regions = [[0.0; 4]; MAX_SHADER_TEXTURE_COUNT];
        for (index, (texture, slot)) in binding.shader.textures.iter().zip(binding.texture_slots).enumerate() {
            if let Some((texture, location)) = texture.as_ref().zip(slot.map(|slot| self.locations[slot as usize])) {
                self.extra_units.get_or_insert_with(ExtraUnits::save);
                textures.bind_page(index + 1, location.page, true);
                regions[index] = encode_region(texture, location);
            }
        }
        // SAFETY: the context is current, and `rl_texture_regions` has the length of `regions`.
        unsafe { gl::Uniform4fv(program.texture_regions_location, regions.len() as _, regions.as_ptr().cast()) };
        Ok(program)
    }

    fn set_state(
        &mut self,
        program: Program,
        state: &DrawState,
        to_pixels: Transform,
        texel_size: [f32; 2],
        is_opaque: bool,
    ) {
        self.call_count += 1;
        self.set_clip(state.clip);
        let can_skip_blending = is_opaque && state.blend_mode == BlendMode::Alpha && state.shader_binding.is_none();
        self.set_blend_mode((!can_skip_blending).then_some(state.blend_mode));
        let Transform { linear, offset } = to_pixels;
        let signed_height = if self.is_bottom_up { -self.bounds.h } else { self.bounds.h };
        let view = [
            [linear.m11, linear.m21, linear.m12, linear.m22],
            [offset.x, offset.y, texel_size[0], texel_size[1]],
            [self.bounds.w, signed_height, state.is_antialiased.into(), 0.0],
        ];
        // SAFETY: the context is current, and `rl_view` is three vectors of four numbers.
        unsafe { gl::Uniform4fv(program.view_location, 3, view.as_ptr().cast()) };
    }

    fn set_blend_mode(&mut self, mode: Option<BlendMode>) {
        use gl::{DST_COLOR, ONE, ONE_MINUS_SRC_ALPHA, ONE_MINUS_SRC_COLOR, ZERO};
        if self.blend_mode.replace(mode) == Some(mode) {
            return;
        }
        set_capability(gl::BLEND, mode.is_some());
        let (color, alpha) = match mode.unwrap_or_default() {
            BlendMode::Alpha => ([ONE, ONE_MINUS_SRC_ALPHA], [ONE, ONE_MINUS_SRC_ALPHA]),
            BlendMode::Add => ([ONE, ONE], [ZERO, ONE]),
            BlendMode::Multiply => ([DST_COLOR, ONE_MINUS_SRC_ALPHA], [ZERO, ONE]),
            BlendMode::Screen => ([ONE, ONE_MINUS_SRC_COLOR], [ONE, ONE_MINUS_SRC_ALPHA]),
            BlendMode::Erase => ([ZERO, ONE_MINUS_SRC_ALPHA], [ZERO, ONE_MINUS_SRC_ALPHA]),
        };
        // SAFETY: the context is current.
        unsafe { gl::BlendFuncSeparate(color[0], color[1], alpha[0], alpha[1]) };
    }

    fn set_clip(&mut self, clip: Rect) {
        if self.clip.replace(clip) == Some(clip) {
            return;
        }
        set_capability(gl::SCISSOR_TEST, clip != self.bounds);
        let y = if self.is_bottom_up { self.bounds.h - clip.bottom() } else { clip.y };
        // SAFETY: the context is current, and a clip's size is never negative.
        unsafe { gl::Scissor(clip.x as _, y as _, clip.w as _, clip.h as _) };
    }
}

/// Returns a texture's region on its page. The width is negative if its filter is the nearest.
fn encode_region(texture: &Texture, location: AtlasLocation) -> [f32; 4] {
    let ([x, y, width, height], [left, top]) = (texture.region.map(f32::from), location.corner.map(f32::from));
    [left + x, top + y, if texture.filter == Filter::Nearest { -width } else { width }, height]
}

fn set_capability(capability: GLenum, is_enabled: bool) {
    // SAFETY: the context is current.
    unsafe { if is_enabled { gl::Enable(capability) } else { gl::Disable(capability) } }
}

fn to_rgba_fractions([blue, green, red, alpha]: Pixel) -> [f32; 4] {
    [red, green, blue, alpha].map(|channel| f32::from(channel) / 255.0)
}
