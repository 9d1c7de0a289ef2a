//! Shader programs. One source has many variants, each compiled on first use with only the features that a call needs.

use super::{
    batch::{HAS_COLOR_TRANSFORM, PAGES_PER_CALL},
    patches::PATCH,
    records::QUADS_PER_INSTANCE,
    state::{RECORDS_UNIT, get_page_unit},
    uniforms::UserUniforms,
};
use crate::{
    Error, Result, Shader,
    cache::WeakMap,
    display_list::{SAMPLE_BIAS, flag},
    resource::ShaderSource,
};
use gl::types::{GLchar, GLenum, GLint, GLuint};
use std::{ffi::CStr, fmt::Write, sync::Arc};

const TEXTURED: u32 = 1;
const TINTED: u32 = 1 << 1;
const CLAMPED: u32 = 1 << 2;
const EXTENDED: u32 = 1 << 3;
const LINEAR: u32 = 1 << 4;
const REPEAT: u32 = 1 << 5;
const SHAPES: u32 = 1 << 6;
const MESH: u32 = 1 << 7;
const EFFECT: u32 = 1 << 8;
const PAGES: u32 = 1 << 9;
const COLOR_TRANSFORM: u32 = 1 << 10;
const ALL_SAMPLING: u32 = TEXTURED | TINTED | CLAMPED | LINEAR | REPEAT;
/// The macro that each feature defines, from the lowest bit.
const FEATURE_MACROS: [&str; 11] = [
    "TEXTURED",
    "TINTED",
    "CLAMPED",
    "EXTENDED",
    "LINEAR",
    "REPEAT",
    "SHAPES",
    "MESH",
    "EFFECT",
    "PAGES",
    "COLOR_TRANSFORM",
];

/// Selects a built-in program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Features(u32);

impl Features {
    pub fn for_quads(flags: u32, is_axis_aligned: bool, page_count: usize) -> Self {
        let select = |flag: u32, features: u32| if flags & flag != 0 { features } else { 0 };
        let mut features = select(flag::TEXTURED, TEXTURED)
            | select(flag::TINTED, TINTED)
            | select(flag::EXTENDED, EXTENDED)
            | select(flag::LINEAR, LINEAR)
            | select(flag::REPEAT, REPEAT)
            | select(flag::ROUNDED_BOX | PATCH, SHAPES)
            | select(HAS_COLOR_TRANSFORM, COLOR_TRANSFORM)
            | if page_count > 1 { PAGES } else { 0 }
            | if is_axis_aligned { 0 } else { EXTENDED };
        if features & TEXTURED != 0 {
            // With the nearest filter, the vertex shader alone keeps a plain sprite's samples inside its region.
            features |= if features & (LINEAR | REPEAT | SHAPES | PAGES) != 0 { CLAMPED } else { 0 };
            features |= if features & (CLAMPED | EXTENDED) != 0 { TINTED } else { 0 };
        }
        Self(features)
    }

    pub fn for_mesh(is_textured: bool, has_color_transform: bool) -> Self {
        Self(
            MESH | if is_textured { ALL_SAMPLING } else { TINTED }
                | if has_color_transform { COLOR_TRANSFORM } else { 0 },
        )
    }

    fn is_mesh(self) -> bool {
        self.0 & MESH != 0
    }
}

/// A program and the locations of the renderer's uniforms in it.
#[derive(Clone, Copy)]
pub(super) struct Program {
    pub id: GLuint,
    pub view_location: GLint,
    /// `rl_range` for quads, and `rl_mesh` for meshes.
    pub draw_location: GLint,
    pub texture_regions_location: GLint,
}

/// The line and the message of an error in a user's shader.
type Failure = (Option<u32>, String);
/// The variants of a user's shader, for quads and for meshes.
type UserPrograms = [Option<Result<(Program, UserUniforms), Failure>>; 2];

#[derive(Default)]
pub(super) struct ProgramCache {
    built_in: Vec<(Features, Program)>,
    user: WeakMap<ShaderSource, UserPrograms>,
}

impl ProgramCache {
    /// A newly compiled program is left in use.
    pub fn get_built_in(&mut self, features: Features) -> Result<Program> {
        if let Some((_, program)) = self.built_in.iter().find(|(other, _)| *other == features) {
            return Ok(*program);
        }
        let program = Program::new(features, "").map_err(|(_, message)| Error::NoOpenGl(message))?;
        self.built_in.push((features, program));
        Ok(program)
    }

    /// Makes `shader` current with `uniforms`, for the kind of geometry in `features`. If that fails and the shader
    /// replaced an earlier version, it uses that version and stores the failure in the shader.
    pub fn use_shader<'a, I: Iterator<Item = (&'a str, &'a [f32])>>(
        &mut self,
        shader: &Shader,
        features: Features,
        list_uniforms: impl Fn() -> I,
    ) -> Result<Program> {
        let (line, message) = match self.use_source(&shader.source, features, list_uniforms()) {
            Ok(program) => {
                *shader.source.fallback.lock() = None;
                return Ok(program);
            }
            Err(failure) => failure,
        };
        let get_fallback = |source: &Arc<ShaderSource>| source.fallback.lock().clone();
        for fallback in std::iter::successors(get_fallback(&shader.source), get_fallback) {
            if let Ok(program) = self.use_source(&fallback, features, list_uniforms()) {
                *shader.source.fallback.lock() = Some(fallback);
                *shader.source.failure.lock() = Some((line, message));
                return Ok(program);
            }
        }
        Err(Error::Shader { line, message })
    }

    fn use_source<'a>(
        &mut self,
        source: &Arc<ShaderSource>,
        features: Features,
        uniforms: impl Iterator<Item = (&'a str, &'a [f32])>,
    ) -> Result<Program, Failure> {
        let variant = &mut self.user.get_or_create(source, UserPrograms::default)[usize::from(features.is_mesh())];
        let compiled = variant.get_or_insert_with(|| {
            let geometry = if features.is_mesh() { MESH } else { EXTENDED | SHAPES };
            let program = Program::new(Features(geometry | ALL_SAMPLING | COLOR_TRANSFORM | EFFECT), &source.text)?;
            Ok((program, UserUniforms::new(program.id, &source.text)))
        });
        let (program, user_uniforms) = compiled.as_mut().map_err(|failure| failure.clone())?;
        // SAFETY: the context is current, and the program is ours.
        unsafe { gl::UseProgram(program.id) };
        user_uniforms.set_values(uniforms).map_err(|message| (None, message))?;
        Ok(*program)
    }

    pub fn remove_expired(&mut self) {
        self.user.remove_expired().flatten().flatten().flatten().for_each(|(program, _)| program.delete());
    }

    pub fn delete(&mut self) {
        self.built_in.drain(..).for_each(|(_, program)| program.delete());
        self.user.drain().flatten().flatten().flatten().for_each(|(program, _)| program.delete());
    }
}

impl Program {
    fn new(features: Features, effect: &str) -> Result<Self, Failure> {
        let (header, varyings) = (build_header(features), include_str!("glsl/varyings.glsl"));
        let main = if features.is_mesh() { include_str!("glsl/mesh.vert") } else { include_str!("glsl/quad.vert") };
        let vertex = [&header, "#define VARYING out\n", varyings, include_str!("glsl/common.glsl"), main].concat();
        let macros = FEATURE_MACROS.iter().chain(&["VARYING", "QUADS_PER_INSTANCE", "SAMPLE_BIAS"]);
        let undefines: String = macros.map(|name| format!("#undef {name}\n")).collect();
        // These two depend on the direction of rows, which differs between a window and a target.
        let effect = effect.replace("gl_FragCoord", "rl_frag_coord").replace("dFdy", "rl_dFdy");
        let fragment = [
            &header,
            "#define VARYING in\n",
            varyings,
            include_str!("glsl/shared.frag"),
            &undefines,
            "#line 1\n",
            &effect,
        ]
        .concat();
        // SAFETY: the context is current, the program is the one just created, and each name ends in a zero.
        unsafe {
            let id = gl::CreateProgram();
            attach_shader(id, gl::VERTEX_SHADER, &vertex)
                .and_then(|()| attach_shader(id, gl::FRAGMENT_SHADER, &fragment))
                .and_then(|()| link_program(id))
                .inspect_err(|_| gl::DeleteProgram(id))?;
            let get_location = |name: &CStr| gl::GetUniformLocation(id, name.as_ptr());
            gl::UseProgram(id);
            let units: [_; PAGES_PER_CALL] = std::array::from_fn(|index| get_page_unit(index) as GLint);
            let unit_count = if features.0 & (PAGES | EFFECT) != 0 { PAGES_PER_CALL } else { 1 };
            gl::Uniform1iv(get_location(c"rl_pages"), unit_count as _, units.as_ptr());
            gl::Uniform1i(get_location(c"rl_records"), RECORDS_UNIT as GLint);
            Ok(Self {
                id,
                view_location: get_location(c"rl_view"),
                draw_location: get_location(if features.is_mesh() { c"rl_mesh" } else { c"rl_range" }),
                texture_regions_location: get_location(c"rl_texture_regions"),
            })
        }
    }

    fn delete(self) {
        // SAFETY: the context is current, and the program is ours.
        unsafe { gl::DeleteProgram(self.id) };
    }
}

fn build_header(features: Features) -> String {
    let mut header = format!(
        "#version 330 core\n#define QUADS_PER_INSTANCE {QUADS_PER_INSTANCE}\n#define SAMPLE_BIAS {SAMPLE_BIAS}\n"
    );
    let flags = [
        ("TEXTURED", flag::TEXTURED),
        ("EXTENDED", flag::EXTENDED),
        ("LINEAR", flag::LINEAR),
        ("REPEAT", flag::REPEAT),
        ("ROUNDED_BOX", flag::ROUNDED_BOX),
        ("PATCH", PATCH),
    ];
    for (name, bit) in flags {
        _ = writeln!(header, "#define rl_{name} {bit}u");
    }
    for (_, name) in FEATURE_MACROS.iter().enumerate().filter(|(bit, _)| features.0 >> bit & 1 != 0) {
        _ = writeln!(header, "#define {name}");
    }
    header
}

fn attach_shader(program: GLuint, stage: GLenum, source: &str) -> Result<(), Failure> {
    let mut is_compiled = 0;
    // SAFETY: the context is current, and GL copies `source`, whose length it is given.
    unsafe {
        let shader = gl::CreateShader(stage);
        gl::ShaderSource(shader, 1, &source.as_ptr().cast(), &(source.len() as GLint));
        gl::CompileShader(shader);
        gl::GetShaderiv(shader, gl::COMPILE_STATUS, &mut is_compiled);
        gl::AttachShader(program, shader);
        // GL keeps it until its program is deleted.
        gl::DeleteShader(shader);
        if is_compiled == 0 { Err(read_failure(shader, gl::GetShaderInfoLog)) } else { Ok(()) }
    }
}

fn link_program(program: GLuint) -> Result<(), Failure> {
    let mut is_linked = 0;
    // SAFETY: the context is current, and the query writes one number.
    unsafe {
        gl::LinkProgram(program);
        gl::GetProgramiv(program, gl::LINK_STATUS, &mut is_linked);
    }
    if is_linked == 0 { Err(read_failure(program, gl::GetProgramInfoLog)) } else { Ok(()) }
}

fn read_failure(object: GLuint, read_log: unsafe fn(GLuint, GLint, *mut GLint, *mut GLchar)) -> Failure {
    let (mut log, mut length) = ([0u8; 4096], 0);
    // SAFETY: the context is current, and GL is given the length of `log`.
    unsafe { read_log(object, log.len() as GLint, &mut length, log.as_mut_ptr().cast()) };
    let message = String::from_utf8_lossy(&log[..length as usize]).trim().to_owned();
    (parse_error_line(&message), message)
}

/// Returns the line of the first error in a compiler's log: the second number, after source string 0.
fn parse_error_line(log: &str) -> Option<u32> {
    let first_error = log.lines().find(|line| line.to_lowercase().contains("error"))?;
    let mut numbers =
        first_error.split(|character: char| !character.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    numbers.next().filter(|&source_index| source_index == 0).and(numbers.next()).filter(|&line| line > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_line_is_parsed_from_each_vendors_format() {
        let logs = ["0:2(1): warning: x\n0:7(3): error: x", "0(7) : error C1503: x", "ERROR: 0:7: x", "error: no main"];
        assert_eq!(logs.map(parse_error_line), [Some(7), Some(7), Some(7), None]);
    }
}
