//! The GL context that a renderer uses, and whether it is current.

use crate::{Error, Result};
use gl::types::GLint;
use std::ffi::{CStr, c_void};

pub(super) enum Context {
    /// The caller of `from_loader` guarantees that it is current.
    Unchecked,
    /// SDL can tell whether it is current. The subsystem keeps the GL library loaded.
    #[cfg(feature = "sdl2")]
    Sdl { context: *mut c_void, marker: Option<Marker>, _video: sdl2::VideoSubsystem },
}

/// Distinguishes a context from a later one at the same address: a shader object whose source is a random number.
#[cfg(feature = "sdl2")]
pub(super) struct Marker {
    shader: gl::types::GLuint,
    text: String,
}

#[cfg(feature = "sdl2")]
impl Marker {
    fn new() -> Self {
        use std::hash::{BuildHasher, RandomState};
        let text = format!("// {:016x}", RandomState::new().hash_one(()));
        // SAFETY: the context is current, and GL copies `text`, whose length it is given.
        let shader = unsafe {
            let shader = gl::CreateShader(gl::VERTEX_SHADER);
            gl::ShaderSource(shader, 1, &text.as_ptr().cast(), &(text.len() as GLint));
            shader
        };
        Self { shader, text }
    }

    fn exists_in_context(&self) -> bool {
        let (mut text, mut length) = ([0u8; 32], 0);
        // SAFETY: some context is current, and GL is given the length of `text`.
        unsafe {
            if gl::IsShader(self.shader) != 0 {
                gl::GetShaderSource(self.shader, text.len() as GLint, &mut length, text.as_mut_ptr().cast());
            }
        }
        &text[..length as usize] == self.text.as_bytes()
    }
}

impl Context {
    /// Returns the context that is current.
    #[cfg(feature = "sdl2")]
    pub fn from_sdl(video: &sdl2::VideoSubsystem) -> Result<Self> {
        let context = get_current_sdl_context();
        if context.is_null() {
            return Err(Error::NoOpenGl("no GL context is current: create one before the renderer".into()));
        }
        Ok(Self::Sdl { context, marker: None, _video: video.clone() })
    }

    /// Adds or removes the context's marker. The context is current and has its functions loaded.
    #[cfg(feature = "sdl2")]
    pub fn set_marker(&mut self, has_marker: bool) {
        if let Self::Sdl { marker, .. } = self
            && let Some(old_marker) = std::mem::replace(marker, has_marker.then(Marker::new))
        {
            // SAFETY: the context is current, and the shader is ours.
            unsafe { gl::DeleteShader(old_marker.shader) };
        }
    }

    pub fn require_current(&self) -> Result<()> {
        let is_current = match self {
            Self::Unchecked => true,
            #[cfg(feature = "sdl2")]
            Self::Sdl { context, marker, .. } => {
                *context == get_current_sdl_context() && marker.as_ref().is_none_or(Marker::exists_in_context)
            }
        };
        if is_current { Ok(()) } else { Err(Error::ContextNotCurrent) }
    }
}

#[cfg(feature = "sdl2")]
fn get_current_sdl_context() -> *mut c_void {
    // SAFETY: this only reads a value of SDL's. The safe wrapper would delete the context when dropped.
    unsafe { sdl2::sys::SDL_GL_GetCurrentContext() }
}

/// Loads GL's functions for the current context, and returns its version and the name of its driver.
///
/// # Safety
/// A context is current, `loader` returns its functions, and no other thread is calling GL through the `gl` crate.
pub(super) unsafe fn load_functions(loader: impl FnMut(&str) -> *const c_void) -> Result<((GLint, GLint), String)> {
    // Each renderer loads them again, since SDL unloads the GL library with its last window.
    gl::load_with(loader);
    let get_string = |name| {
        // SAFETY: the function is loaded, and returns null or a string that lives as long as the context.
        let text = gl::GetString::is_loaded().then(|| unsafe { gl::GetString(name) }).filter(|text| !text.is_null());
        // SAFETY: as above.
        text.map(|text| unsafe { CStr::from_ptr(text.cast()) }.to_string_lossy().into_owned())
    };
    let (Some(version), Some(driver)) = (get_string(gl::VERSION), get_string(gl::RENDERER)) else {
        return Err(Error::NoOpenGl("no GL context is current".into()));
    };
    // OpenGL ES puts its name before the number, and so counts as version 0.
    let mut numbers = version.split(['.', ' ']).map(|number| number.parse().unwrap_or(0));
    let number = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
    if number < (3, 3) {
        return Err(Error::NoOpenGl(format!("the context is version {version}, on {driver}")));
    }
    Ok((number, driver))
}
