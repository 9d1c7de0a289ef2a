//! The host's GL state. Each guard saves some state, sets what the renderer needs, and restores the state when it is
//! dropped, also after an error.

use super::batch::PAGES_PER_CALL;
use gl::types::{GLenum, GLint, GLuint};

/// The texture unit of a call's first atlas page, which is the active unit while the renderer runs.
pub(super) const PAGE_UNIT: GLuint = 0;
/// The texture unit of the quad records. Further pages use the units after it.
pub(super) const RECORDS_UNIT: GLuint = 1;

pub(super) fn get_page_unit(index: usize) -> GLuint {
    if index == 0 { PAGE_UNIT } else { RECORDS_UNIT + index as GLuint }
}

/// Capabilities that would change the output. The last two exist only in the compatibility profile.
const CAPABILITIES: [GLenum; 23] = [
    gl::BLEND,
    gl::SCISSOR_TEST,
    gl::CULL_FACE,
    gl::DEPTH_TEST,
    gl::STENCIL_TEST,
    gl::COLOR_LOGIC_OP,
    gl::DITHER,
    gl::FRAMEBUFFER_SRGB,
    gl::MULTISAMPLE,
    gl::POLYGON_SMOOTH,
    gl::PRIMITIVE_RESTART,
    gl::RASTERIZER_DISCARD,
    gl::SAMPLE_ALPHA_TO_COVERAGE,
    gl::CLIP_DISTANCE0,
    gl::CLIP_DISTANCE1,
    gl::CLIP_DISTANCE2,
    gl::CLIP_DISTANCE3,
    gl::CLIP_DISTANCE4,
    gl::CLIP_DISTANCE5,
    gl::CLIP_DISTANCE6,
    gl::CLIP_DISTANCE7,
    0x0BC0, // ALPHA_TEST
    0x0B42, // POLYGON_STIPPLE
];

/// What the context has beyond core OpenGL 3.3, and so what else a host may have set.
#[derive(Clone, Copy)]
pub(super) struct Profile {
    is_compatibility: bool,
    clip_control: bool,
}

impl Profile {
    pub fn query_current(version: (GLint, GLint)) -> Self {
        let core = get_integer(gl::CONTEXT_PROFILE_MASK) as GLenum & gl::CONTEXT_CORE_PROFILE_BIT != 0;
        Self { is_compatibility: !core, clip_control: version >= (4, 5) && gl::ClipControl::is_loaded() }
    }

    fn list_capabilities(self) -> &'static [GLenum] {
        &CAPABILITIES[..CAPABILITIES.len() - if self.is_compatibility { 0 } else { 2 }]
    }
}

/// All the state that drawing changes or depends on.
pub(super) struct HostState {
    profile: Profile,
    /// One bit for each of `CAPABILITIES`.
    enabled: u32,
    program: GLint,
    vertex_array: GLint,
    active_texture: GLint,
    page_texture: GLint,
    page_sampler: GLint,
    records_texture: GLint,
    records_buffer: GLint,
    array_buffer: GLint,
    viewport: [GLint; 4],
    scissor: [GLint; 4],
    blend: [GLint; 6],
    clear_color: [f32; 4],
    color_mask: [GLint; 4],
    polygon_mode: [GLint; 4],
    /// It affects how a triangle's attributes are rounded.
    provoking_vertex: GLint,
    /// The origin and depth mode, if the origin is not the default.
    clip_control: Option<[GLint; 2]>,
}

impl HostState {
    pub fn save(profile: Profile) -> Self {
        use gl::{
            BLEND_DST_ALPHA, BLEND_DST_RGB, BLEND_EQUATION_ALPHA, BLEND_EQUATION_RGB, BLEND_SRC_ALPHA, BLEND_SRC_RGB,
        };
        let active_texture = get_integer(gl::ACTIVE_TEXTURE);
        let is_flipped = profile.clip_control && get_integer(gl::CLIP_ORIGIN) != gl::LOWER_LEFT as GLint;
        // SAFETY: the context is current, and each value is valid in its profile and version.
        unsafe {
            let mut enabled = 0;
            for (bit, &capability) in profile.list_capabilities().iter().enumerate() {
                if gl::IsEnabled(capability) != 0 {
                    enabled |= 1 << bit;
                    gl::Disable(capability);
                }
            }
            gl::ActiveTexture(gl::TEXTURE0 + RECORDS_UNIT);
            let records_texture = get_integer(gl::TEXTURE_BINDING_BUFFER);
            gl::ActiveTexture(gl::TEXTURE0 + PAGE_UNIT);
            let mut clear_color = [0.0; 4];
            gl::GetFloatv(gl::COLOR_CLEAR_VALUE, clear_color.as_mut_ptr());
            let state = Self {
                clear_color,
                profile,
                enabled,
                program: get_integer(gl::CURRENT_PROGRAM),
                vertex_array: get_integer(gl::VERTEX_ARRAY_BINDING),
                active_texture,
                page_texture: get_integer(gl::TEXTURE_BINDING_2D),
                page_sampler: get_integer(gl::SAMPLER_BINDING),
                records_texture,
                records_buffer: get_integer(gl::TEXTURE_BUFFER),
                array_buffer: get_integer(gl::ARRAY_BUFFER_BINDING),
                viewport: get_integers(gl::VIEWPORT),
                scissor: get_integers(gl::SCISSOR_BOX),
                blend: [
                    BLEND_SRC_RGB,
                    BLEND_DST_RGB,
                    BLEND_SRC_ALPHA,
                    BLEND_DST_ALPHA,
                    BLEND_EQUATION_RGB,
                    BLEND_EQUATION_ALPHA,
                ]
                .map(get_integer),
                color_mask: get_integers(gl::COLOR_WRITEMASK),
                polygon_mode: get_integers(gl::POLYGON_MODE),
                provoking_vertex: get_integer(gl::PROVOKING_VERTEX),
                clip_control: is_flipped.then(|| [gl::CLIP_ORIGIN, gl::CLIP_DEPTH_MODE].map(get_integer)),
            };
            gl::BindSampler(PAGE_UNIT, 0);
            gl::BlendEquation(gl::FUNC_ADD);
            gl::ColorMaski(0, 1, 1, 1, 1);
            gl::PolygonMode(gl::FRONT_AND_BACK, gl::FILL);
            gl::ProvokingVertex(gl::LAST_VERTEX_CONVENTION);
            if is_flipped {
                gl::ClipControl(gl::LOWER_LEFT, gl::NEGATIVE_ONE_TO_ONE);
            }
            state
        }
    }
}

impl Drop for HostState {
    fn drop(&mut self) {
        let [source, destination, source_alpha, destination_alpha, equation, equation_alpha] =
            self.blend.map(|value| value as GLenum);
        let [red, green, blue, alpha] = self.color_mask.map(|value| value as u8);
        let [front, back, ..] = self.polygon_mode.map(|value| value as GLenum);
        // SAFETY: the context is current, and each value is one that GL returned.
        unsafe {
            gl::Disable(gl::BLEND);
            gl::Disable(gl::SCISSOR_TEST);
            for (bit, &capability) in self.profile.list_capabilities().iter().enumerate() {
                if self.enabled >> bit & 1 != 0 {
                    gl::Enable(capability);
                }
            }
            // A program that the host deleted while it was in use no longer exists, and binding it would be an error.
            gl::UseProgram(if gl::IsProgram(self.program as _) != 0 { self.program as _ } else { 0 });
            gl::BindVertexArray(self.vertex_array as _);
            gl::BindTexture(gl::TEXTURE_2D, self.page_texture as _);
            gl::BindSampler(PAGE_UNIT, self.page_sampler as _);
            gl::ActiveTexture(gl::TEXTURE0 + RECORDS_UNIT);
            gl::BindTexture(gl::TEXTURE_BUFFER, self.records_texture as _);
            gl::ActiveTexture(self.active_texture as _);
            gl::BindBuffer(gl::TEXTURE_BUFFER, self.records_buffer as _);
            gl::BindBuffer(gl::ARRAY_BUFFER, self.array_buffer as _);
            gl::Viewport(self.viewport[0], self.viewport[1], self.viewport[2], self.viewport[3]);
            gl::Scissor(self.scissor[0], self.scissor[1], self.scissor[2], self.scissor[3]);
            gl::BlendFuncSeparate(source, destination, source_alpha, destination_alpha);
            gl::BlendEquationSeparate(equation, equation_alpha);
            gl::ClearColor(self.clear_color[0], self.clear_color[1], self.clear_color[2], self.clear_color[3]);
            gl::ColorMaski(0, red, green, blue, alpha);
            gl::PolygonMode(gl::FRONT_AND_BACK, front);
            if self.profile.is_compatibility && back != front {
                gl::PolygonMode(gl::BACK, back);
            }
            gl::ProvokingVertex(self.provoking_vertex as _);
            if let Some([origin, depth]) = self.clip_control {
                gl::ClipControl(origin as _, depth as _);
            }
        }
    }
}

/// Pixel transfer state: tightly packed, and with no pixel buffer object.
pub(super) struct PixelTransfer {
    target: GLenum,
    buffer: GLint,
    settings: [(GLenum, GLint); 5],
}

impl PixelTransfer {
    pub fn begin_unpack() -> Self {
        let settings = [
            gl::UNPACK_ALIGNMENT,
            gl::UNPACK_ROW_LENGTH,
            gl::UNPACK_SKIP_ROWS,
            gl::UNPACK_SKIP_PIXELS,
            gl::UNPACK_SWAP_BYTES,
        ];
        Self::save(gl::PIXEL_UNPACK_BUFFER, gl::PIXEL_UNPACK_BUFFER_BINDING, settings)
    }

    pub fn begin_pack() -> Self {
        let settings =
            [gl::PACK_ALIGNMENT, gl::PACK_ROW_LENGTH, gl::PACK_SKIP_ROWS, gl::PACK_SKIP_PIXELS, gl::PACK_SWAP_BYTES];
        Self::save(gl::PIXEL_PACK_BUFFER, gl::PIXEL_PACK_BUFFER_BINDING, settings)
    }

    fn save(target: GLenum, binding: GLenum, names: [GLenum; 5]) -> Self {
        let saved =
            Self { target, buffer: get_integer(binding), settings: names.map(|name| (name, get_integer(name))) };
        saved.apply_settings(0, names.into_iter().zip([4, 0, 0, 0, 0]));
        saved
    }

    fn apply_settings(&self, buffer: GLint, settings: impl IntoIterator<Item = (GLenum, GLint)>) {
        // SAFETY: the context is current, and each value is a default or one that GL returned.
        unsafe {
            gl::BindBuffer(self.target, buffer as _);
            settings.into_iter().for_each(|(name, value)| gl::PixelStorei(name, value));
        }
    }
}

impl Drop for PixelTransfer {
    fn drop(&mut self) {
        self.apply_settings(self.buffer, self.settings);
    }
}

/// The draw and read framebuffer bindings.
pub(super) struct Framebuffer([GLint; 2]);

impl Framebuffer {
    pub fn bind(framebuffer: GLuint) -> Self {
        let saved = Self([gl::DRAW_FRAMEBUFFER_BINDING, gl::READ_FRAMEBUFFER_BINDING].map(get_integer));
        // SAFETY: the context is current.
        unsafe { gl::BindFramebuffer(gl::FRAMEBUFFER, framebuffer) };
        saved
    }
}

impl Drop for Framebuffer {
    fn drop(&mut self) {
        // SAFETY: the context is current, and both are framebuffers that GL returned.
        unsafe {
            gl::BindFramebuffer(gl::DRAW_FRAMEBUFFER, self.0[0] as _);
            gl::BindFramebuffer(gl::READ_FRAMEBUFFER, self.0[1] as _);
        }
    }
}

/// The read buffer of the bound framebuffer.
pub(super) struct ReadBuffer(GLint);

impl ReadBuffer {
    pub fn select_draw_buffer() -> Self {
        let saved = Self(get_integer(gl::READ_BUFFER));
        // SAFETY: the context is current, and one framebuffer is bound for both drawing and reading.
        unsafe { gl::ReadBuffer(get_integer(gl::DRAW_BUFFER0) as _) };
        saved
    }
}

impl Drop for ReadBuffer {
    fn drop(&mut self) {
        // SAFETY: the context is current, and the value is one that GL returned.
        unsafe { gl::ReadBuffer(self.0 as _) };
    }
}

/// The texture and sampler of each unit that only a call with several pages or a shader's extra textures uses.
pub(super) struct ExtraUnits([[GLint; 2]; PAGES_PER_CALL - 1]);

impl ExtraUnits {
    pub fn save() -> Self {
        Self(std::array::from_fn(|index| Self::swap_bindings(get_page_unit(index + 1), [0; 2])))
    }

    fn swap_bindings(unit: GLuint, [texture, sampler]: [GLint; 2]) -> [GLint; 2] {
        // SAFETY: the context is current, and each object is zero or one that GL returned.
        unsafe {
            gl::ActiveTexture(gl::TEXTURE0 + unit);
            let saved = [gl::TEXTURE_BINDING_2D, gl::SAMPLER_BINDING].map(get_integer);
            gl::BindTexture(gl::TEXTURE_2D, texture as _);
            gl::BindSampler(unit, sampler as _);
            gl::ActiveTexture(gl::TEXTURE0 + PAGE_UNIT);
            saved
        }
    }
}

impl Drop for ExtraUnits {
    fn drop(&mut self) {
        for (index, saved) in self.0.into_iter().enumerate() {
            Self::swap_bindings(get_page_unit(index + 1), saved);
        }
    }
}

pub(super) fn get_integer(name: GLenum) -> GLint {
    get_integers(name)[0]
}

fn get_integers(name: GLenum) -> [GLint; 4] {
    let mut values = [0; 4];
    // SAFETY: the context is current, and no parameter that this module queries has more than four values.
    unsafe { gl::GetIntegerv(name, values.as_mut_ptr()) };
    values
}

/// Creates one object with a `glGen*` function.
pub(super) fn generate_object(generate: unsafe fn(GLint, *mut GLuint)) -> GLuint {
    let mut id = 0;
    // SAFETY: the context is current, and `id` holds the one name that is requested.
    unsafe { generate(1, &mut id) };
    id
}
