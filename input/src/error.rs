use std::path::PathBuf;

/// What can go wrong in this crate.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A word names no key, button, command or action.
    #[error("unknown {kind} {name:?}: {hint}")]
    Unknown {
        /// What it should have named.
        kind: &'static str,
        /// The word, cut short if it is long.
        name: String,
        /// What to write instead.
        hint: String,
    },
    /// A line of a script or of saved bindings is wrong.
    #[error("{}line {line}: {cause}", file.as_ref().map(|file| format!("{}: ", file.display())).unwrap_or_default())]
    Line {
        /// The file, if the text came from one.
        file: Option<PathBuf>,
        /// The line, counted from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// A file could not be read.
    #[error("{}: {cause}", file.display())]
    Io {
        /// The file.
        file: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// SDL refused a subsystem.
    #[error("SDL could not start its input: {0}")]
    Sdl(String),
}

/// The message, since this is what `main` prints when it returns an error.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self}")
    }
}

impl Error {
    pub(crate) fn unknown(kind: &'static str, name: &str, hint: impl Into<String>) -> Self {
        Self::Unknown { kind, name: excerpt(name), hint: hint.into() }
    }
}

/// The start of a text, so that a binary file given by mistake does not flood the message.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}
