use std::{io, path::PathBuf};

/// An error in loading or saving. Its message is written for the player.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// Another instance of the game holds the directory's lock. This one can load, and never saves.
    #[error("Another copy of the game is using {}, so this one will not save. Close both and start again.", folder.display())]
    Locked {
        /// The directory.
        #[doc(alias = "directory")]
        folder: PathBuf,
    },
    /// A write failed, for example because the disk is full or read-only.
    #[error("Could not save {}: {cause}.", file.display())]
    Unwritable {
        /// The file or directory.
        file: PathBuf,
        /// The operating system's error.
        cause: io::Error,
    },
    /// A save exists but cannot be read. It is neither overwritten nor deleted until it has loaded.
    #[error("Could not read {}: {cause}. It will not be overwritten.", file.display())]
    Unreadable {
        /// The file.
        file: PathBuf,
        /// The operating system's error.
        cause: io::Error,
    },
    /// A save is from a newer version of the game. It is neither overwritten nor deleted.
    #[error(
        "{} is from a newer version of the game (format {found}; this one supports {known}). It will not be overwritten.",
        file.display()
    )]
    Newer {
        /// The file.
        file: PathBuf,
        /// Its version.
        found: u32,
        /// The newest version that this game supports.
        known: u32,
    },
    /// A save was damaged or missing, and its backup was loaded.
    #[error(
        "{} could not be loaded ({cause}), so its backup was.{}",
        file.display(),
        kept.as_ref().map(|kept| format!(" The damaged file is kept as {}.", kept.display())).unwrap_or_default()
    )]
    Restored {
        /// The save's main file.
        file: PathBuf,
        /// The path of the damaged file's archived copy.
        kept: Option<PathBuf>,
        /// Why it could not be loaded.
        cause: String,
    },
    /// A save had invalid values and no valid backup. Those values were reset, and the rest was loaded.
    #[error("An invalid value in {} was reset ({cause}). The original is kept as {}.", file.display(), kept.display())]
    Repaired {
        /// The save's main file.
        file: PathBuf,
        /// The path of the original's archived copy.
        kept: PathBuf,
        /// The path of the first invalid value, why it is invalid, and the number of other repairs.
        cause: String,
    },
    /// A save was damaged beyond repair and had no valid backup, so the default was loaded.
    #[error("A save is damaged ({cause}) and has no valid backup, so it was reset. It is kept as {}.", kept.display())]
    Lost {
        /// The path of the archived file.
        kept: PathBuf,
        /// Why it could not be loaded.
        cause: String,
    },
    /// The value would not load again, or exceeds the size limit.
    #[error("Could not save {name:?}: {cause}.")]
    Unsupported {
        /// The save's name.
        name: String,
        /// Why it cannot be encoded.
        cause: String,
    },
    /// The operating system reports no home directory.
    #[error("There is no home directory, so nothing will be saved.")]
    NoHome,
}
