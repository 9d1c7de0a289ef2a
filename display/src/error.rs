use std::path::PathBuf;

/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An error of this crate.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read, parsed or written.
    #[error("{}: {cause}", file.display())]
    File {
        /// The file, or the name given for bytes.
        file: PathBuf,
        /// The cause.
        cause: String,
    },
    /// An image has no pixels, or too many.
    #[error("an image of {width} x {height} is outside the limit of 1 to {limit} px a side")]
    ImageSize {
        /// Its width.
        width: u32,
        /// Its height.
        height: u32,
        /// The longest side allowed, by this crate or by the GL driver.
        limit: u32,
    },
    /// The bytes given for an image are not four for each pixel.
    #[error("an image of {width} x {height} takes 4 bytes a pixel, but {bytes} bytes were given")]
    PixelCount {
        /// Its width.
        width: u32,
        /// Its height.
        height: u32,
        /// The number of bytes given.
        bytes: usize,
    },
    /// A region is empty, or extends outside its texture.
    #[error("the region of {} x {} at ({}, {}) is empty or extends outside its texture of {} x {}",
        region[2], region[3], region[0], region[1], texture[0], texture[1])]
    Region {
        /// Its x, y, width and height.
        region: [u32; 4],
        /// The texture's width and height.
        texture: [u32; 2],
    },
    /// The user's shader does not compile, or is given an invalid uniform.
    #[error("shader{}: {message}", line.map(|line| format!(", line {line}")).unwrap_or_default())]
    Shader {
        /// The line of the first error in the user's source, from 1.
        line: Option<u32>,
        /// The compiler's log, or a description of the uniform.
        message: String,
    },
    /// A canvas was rendered into a target that it also draws.
    #[error("a target cannot be drawn into itself: draw it into a second target")]
    TargetInUse,
    /// Render-target scopes are nested deeper than the limit.
    #[error("`with_target` is nested more than {limit} deep")]
    TargetDepth {
        /// The maximum depth.
        limit: usize,
    },
    /// One lighting pass has more visible lights than the limit.
    #[error("{count} lights are in view, exceeding the limit of {limit}")]
    TooManyLights {
        /// The number in view.
        count: usize,
        /// The maximum.
        limit: usize,
    },
    /// A mesh's triangle refers to a vertex that does not exist.
    #[error("a triangle has the vertex index {index}, but there are {vertex_count} vertices")]
    VertexIndex {
        /// The invalid index.
        index: u32,
        /// The number of vertices given.
        vertex_count: usize,
    },
    /// A pixel buffer is too short for its size, or its rows overlap.
    #[error("{length} bytes with a stride of {stride} cannot hold {width} x {height} pixels of 4 bytes")]
    BufferSize {
        /// Its width.
        width: u32,
        /// Its height.
        height: u32,
        /// The number of bytes from one row to the next.
        stride: usize,
        /// The number of bytes given.
        length: usize,
    },
    /// A back end's name is not valid.
    #[error("the back end {0:?} is not auto, gl or cpu (see --backend and RIDGELINE_BACKEND)")]
    BackendName(String),
    /// The CPU back end was given a GLSL shader.
    #[error("a GLSL shader needs the GL back end, but the CPU back end is in use")]
    ShaderNeedsGl,
    /// One frame holds more draws than the limit.
    #[error("the frame holds {count} sprites and shapes, exceeding the limit of {limit}")]
    TooManyDraws {
        /// The number that it holds.
        count: usize,
        /// The maximum.
        limit: usize,
    },
    /// There is no screen to open a window on.
    #[error(
        "no display was found ({0}). Run this in a desktop session (on Linux, DISPLAY or WAYLAND_DISPLAY must name \
         one), or run it headless"
    )]
    NoDisplay(String),
    /// The system has no OpenGL 3.3.
    #[error(
        "OpenGL 3.3 is not available ({0}). Update the graphics driver; on Linux, install Mesa (libgl1-mesa-dri, \
         libgl1 and libegl1 on Debian and Ubuntu), which also works without a GPU"
    )]
    NoOpenGl(String),
    /// The renderer's GL context is not the current one.
    #[error("the GL context that this renderer was created in is not current: make it current first")]
    ContextNotCurrent,
    /// A call into SDL or GL failed.
    #[error("{0}")]
    System(String),
}

/// Writes the message, since `main` prints this form when it returns an error.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self}")
    }
}

impl Error {
    #[cfg(any(feature = "image", feature = "text"))]
    pub(crate) fn from_file(file: &std::path::Path, cause: impl ToString) -> Self {
        Self::File { file: file.into(), cause: cause.to_string() }
    }
}
