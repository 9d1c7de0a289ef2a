/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What can go wrong in this crate and in the layers below it.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A fault in geometry or colour.
    #[error(transparent)]
    Common(#[from] common::Error),
    /// A fault in an image, a font, the window or the renderer.
    #[error(transparent)]
    Display(#[from] display::Error),
    /// A fault in a script, in bindings or in a device.
    #[error(transparent)]
    Input(#[from] input::Error),
    /// A save could not be written or read.
    #[cfg(feature = "save")]
    #[error(transparent)]
    Save(#[from] crate::SaveError),
    /// Anything else, such as a game's own error.
    #[error(transparent)]
    Other(Box<dyn std::error::Error + Send + Sync>),
    /// A file could not be read or written.
    #[error("{}: {cause}", file.display())]
    Io {
        /// The file.
        file: std::path::PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A file does not hold what it should.
    #[error("{}: {cause}", file.display())]
    Invalid {
        /// The file.
        file: std::path::PathBuf,
        /// What is wrong, and where.
        cause: String,
    },
    /// A sprite was given states or a repeat size that it cannot use.
    #[error("{0}")]
    Sprite(String),
    /// A polygon or a terrain's grid is missing, has no area, or is past a limit.
    #[error("{0}")]
    Shape(String),
    /// A road map was asked for a level that it lacks, or that is locked.
    #[error("{0}")]
    RoadMap(String),
    /// A menu was asked for an item that it lacks, or that is of another type.
    #[error("the menu has no such item with the label or id {0:?}")]
    NoItem(String),
}

/// The message, since this is what `main` prints when it returns an error.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self}")
    }
}

impl Error {
    /// Wraps an error or a message of your own, so that a scene can return it.
    pub fn other(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Other(cause.into())
    }
}
