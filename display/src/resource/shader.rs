use super::Texture;
use crate::{Error, Result};
use parking_lot::Mutex;
use std::{cell::RefCell, sync::Arc};

/// The length of the `rl_textures` array in `backend/gl/effect.glsl`.
pub(crate) const MAX_SHADER_TEXTURE_COUNT: usize = 4;

/// A GLSL fragment shader, for [`Canvas::with_shader`](crate::Canvas::with_shader). A reference-counted handle.
///
/// It is the one feature that needs the GL back end. The source is GLSL 3.30 with no `#version` line, and defines one
/// function:
///
/// ```glsl
/// uniform float amount; // float, vec2, vec3 or vec4, or an array of one of those
///
/// vec4 effect(vec4 tint, vec2 uv) {
///     vec4 color = image(uv) * tint;
///     return mix(color, vec4(color.a), amount);
/// }
/// ```
///
/// `uv` runs from 0 to 1 over the drawn region, and `image(uv)` samples that region and never its neighbours. On a
/// solid-colour shape `image` returns white, and on such a polygon, path or mesh `uv` is zero. All colours are
/// premultiplied. `gl_FragCoord` starts at the bottom left, in windows and in targets. Names that start with `rl_` are
/// reserved.
#[derive(Clone, Debug)]
pub struct Shader {
    pub(crate) source: Arc<ShaderSource>,
    pub(crate) textures: [Option<Texture>; MAX_SHADER_TEXTURE_COUNT],
}

#[derive(Debug)]
pub(crate) struct ShaderSource {
    pub text: String,
    /// The version that this one replaced on a reload. It is drawn if this one fails.
    pub fallback: Mutex<Option<Arc<ShaderSource>>>,
    /// The line and message of the failure that made a renderer use `fallback`.
    pub failure: Mutex<Option<(Option<u32>, String)>>,
}

impl Shader {
    /// Stores the source. It is compiled when first drawn, or by [`Renderer::compile`](crate::Renderer::compile).
    pub fn new(source: &str) -> Self {
        // A byte order mark is not valid GLSL.
        let text = source.trim_start_matches('\u{feff}').into();
        let source = Arc::new(ShaderSource { text, fallback: Mutex::default(), failure: Mutex::default() });
        CREATED_SOURCES.with_borrow_mut(|sources| sources.iter_mut().for_each(|list| list.push(source.clone())));
        Self { source, textures: Default::default() }
    }

    /// Returns the same shader with up to four extra textures, which the source samples with `rl_texture(index, uv)`.
    /// It shares this one's compiled program, so it can be called in every frame.
    #[must_use]
    pub fn with_textures<const COUNT: usize>(&self, textures: [&Texture; COUNT]) -> Self {
        const { assert!(COUNT <= MAX_SHADER_TEXTURE_COUNT, "a shader takes at most four extra textures") };
        let textures = std::array::from_fn(|index| textures.get(index).copied().cloned());
        Self { source: self.source.clone(), textures }
    }
}

/// Two handles are equal if they come from one call of `new` and have equal extra textures.
impl PartialEq for Shader {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source) && self.textures == other.textures
    }
}

thread_local! {
    /// Collects the shaders created during [`ShaderHistory::reload`], wherever the loaded value stores them.
    static CREATED_SOURCES: RefCell<Option<Vec<Arc<ShaderSource>>>> = const { RefCell::new(None) };
}

/// Links reloaded shaders to the versions that they replace, so that a typo does not end the program.
///
/// A renderer that cannot use a reloaded shader draws with its last working version, and reports the cause here
/// instead of returning it. `engine::Live` does this for you.
#[derive(Debug, Default)]
pub struct ShaderHistory {
    sources: Vec<Arc<ShaderSource>>,
}

impl ShaderHistory {
    /// Calls `load`. If that succeeds, the nth shader that it created replaces the nth of the last successful call.
    ///
    /// # Errors
    /// That of `load`.
    pub fn reload<T, E>(&mut self, load: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let outer_sources = CREATED_SOURCES.replace(Some(Vec::new()));
        let result = load();
        let sources = CREATED_SOURCES.replace(outer_sources).unwrap_or_default();
        if result.is_ok() {
            for (source, previous) in sources.iter().zip(self.sources.drain(..)) {
                *source.fallback.lock() = Some(previous);
            }
            self.sources = sources;
        }
        result
    }

    /// Returns the reason why a renderer is drawing an earlier version of one of the shaders.
    pub fn get_error(&self) -> Option<Error> {
        let (line, message) = self.sources.iter().find_map(|source| source.failure.lock().clone())?;
        Some(Error::Shader { line, message })
    }
}
