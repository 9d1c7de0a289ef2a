//! The synchronous, typed API.

use super::{
    SaveData, SaveError,
    file_names::FileNames,
    format::{self, DecodeError, Decoded, Encoded},
    storage::{DirectoryStorage, MemoryStorage, Storage},
    store::{DAMAGED_LABEL, FileCopy, Files, LockState, Store},
};
use std::{
    collections::{HashMap, HashSet},
    io,
    path::{Path, PathBuf},
};

/// A directory of named saves, locked against other instances of the game. Each call waits for the disk; use
/// [`Profiles`](crate::Profiles) to save in the background.
///
/// Opening and loading never fail: the game continues with defaults, and gets an error to show to the player.
///
/// ```
/// use engine::{SaveData, Saves};
///
/// #[derive(Default, serde::Serialize, serde::Deserialize)]
/// struct Progress { coins: u32 }
///
/// impl SaveData for Progress {
///     const VERSION: u32 = 1;
/// }
///
/// let mut saves = Saves::in_memory(); // or from App::open_saves
/// saves.save("progress", &Progress { coins: 3 })?;
/// assert_eq!(saves.load::<Progress>("progress").value.coins, 3);
/// # Ok::<(), engine::SaveError>(())
/// ```
#[derive(Debug)]
pub struct Saves {
    pub(super) store: Store,
    /// Saves whose last load failed to read. The game holds defaults for them, which must not replace them.
    unreadable_names: HashSet<String>,
    /// The `VERSION` of the type that each save was last used with, because `delete` has no type.
    known_versions: HashMap<String, u32>,
    /// Each save whose unknown fields have been logged, so that a rewrite does not repeat the warning.
    logged_names: HashSet<String>,
}

/// A loaded value, and any error that the player should see.
#[derive(Debug)]
#[must_use]
pub struct Loaded<T> {
    /// The save, its backup, or the default if there is neither.
    pub value: T,
    /// The error, with a message for the player. A save that does not exist yet is not an error.
    #[doc(alias = "error")]
    pub problem: Option<SaveError>,
}

/// An existing file, with its value or the reason why it has none.
struct InspectedCopy<T> {
    copy: FileCopy,
    decoded: Result<Decoded<T>, String>,
}

impl<T> InspectedCopy<T> {
    /// Returns why the file does not load as it is.
    fn describe_damage(&self) -> Option<String> {
        match self.decoded.as_ref().map(|decoded| &decoded.repairs[..]) {
            Ok([]) => None,
            Ok([repair]) => Some(repair.clone()),
            Ok([repair, others @ ..]) => Some(format!("{repair}; and {} more", others.len())),
            Err(cause) => Some(cause.clone()),
        }
    }
}

impl Saves {
    /// The largest file that is read or written: 64 MiB.
    pub const MAX_FILE_SIZE: usize = format::MAX_FILE_SIZE;

    /// Opens the user's data directory for `game`: `~/.local/share/GAME` on Linux, `%APPDATA%\GAME` on Windows and
    /// `~/Library/Application Support/GAME` on macOS. In a browser it opens the site's `localStorage`.
    ///
    /// A game that accepts [`RunOptions`](crate::RunOptions) calls
    /// [`App::open_saves`](crate::App::open_saves) instead, so that a replay cannot modify these files.
    pub fn for_game(game: &str) -> Self {
        match open_game_storage(game) {
            Some((storage, location)) => Self::from_storage(storage, Some(location)),
            None => Self::from_files(Files::new(MemoryStorage::default(), None, LockState::NoHome)),
        }
    }

    /// Opens any directory, and creates it if it is missing.
    #[doc(alias = "in_directory")]
    pub fn in_folder(directory: impl Into<PathBuf>) -> Self {
        let directory = directory.into();
        Self::from_storage(DirectoryStorage::new(directory.clone()), Some(directory))
    }

    /// Creates empty saves that last only as long as this value, for headless runs and tests.
    pub fn in_memory() -> Self {
        Self::from_storage(MemoryStorage::default(), None)
    }

    /// Copies the saves of `game` to memory. Their directory is not created, locked or modified.
    pub(crate) fn copy_game_to_memory(game: &str) -> Self {
        let files = open_game_storage(game).map(|(storage, _)| Files::new(storage, None, LockState::Pending));
        Self::from_storage(files.map(|files| files.create_snapshot()).unwrap_or_default(), None)
    }

    /// `directory` is the location that messages show.
    pub(super) fn from_storage(storage: impl Storage + 'static, directory: Option<PathBuf>) -> Self {
        Self::from_files(Files::new(storage, directory, LockState::Pending))
    }

    fn from_files(files: Files) -> Self {
        let (unreadable_names, known_versions, logged_names) = Default::default();
        Self { store: Store::open(files), unreadable_names, known_versions, logged_names }
    }

    /// Returns the directory, if the saves are on disk.
    #[doc(alias = "get_directory")]
    pub fn folder(&self) -> Option<&Path> {
        self.store.files.get_directory()
    }

    /// Checks that saving can work, so that the player is told before earning anything.
    ///
    /// # Errors
    /// Another instance of the game held the lock when this one opened the directory, or it is not writable.
    #[doc(alias = "check_writable")]
    pub fn check(&mut self) -> Result<(), SaveError> {
        self.store.files.acquire_lock()
    }

    /// Loads a save, migrating an older version. A damaged file is archived and replaced by its backup; with no valid
    /// backup, only its invalid values are reset. `name` is any text, and never becomes a path.
    pub fn load<T: SaveData>(&mut self, name: &str) -> Loaded<T> {
        self.known_versions.insert(name.into(), T::VERSION);
        self.unreadable_names.remove(name);
        let (decoded, error) = self.load_or_recover::<T>(name).unwrap_or_else(|error| {
            if matches!(error, SaveError::Unreadable { .. }) {
                self.unreadable_names.insert(name.into());
            }
            (None, Some(error))
        });
        decoded.iter().for_each(|decoded| self.log_unknown_fields(name, decoded));
        Loaded { value: decoded.map(|decoded| decoded.value).unwrap_or_default(), problem: error }
    }

    /// Writes a save, unless it is unchanged. Once this has returned `Ok`, it is on the disk. It needs no earlier
    /// `load`. Fields of the old file that `T` lacks are preserved.
    ///
    /// # Errors
    /// As [`check`](Self::check); or a write fails, the file is from a newer version or unreadable, or `value` would
    /// not load again. The save then holds its old value or the new one, and play can continue.
    pub fn save<T: SaveData>(&mut self, name: &str, value: &T) -> Result<(), SaveError> {
        self.check()?;
        self.encode_and_write(name, value).map(drop)
    }

    /// Removes a save and its backup. One that does not exist is not an error. A file that is damaged, or that may be
    /// from a newer version because this value has not loaded or saved `name`, is archived first.
    ///
    /// # Errors
    /// As [`check`](Self::check); or the file is unreadable, is known to be from a newer version, or cannot be removed.
    pub fn delete(&mut self, name: &str) -> Result<(), SaveError> {
        self.store.delete_save(name, self.get_known_version(name))?;
        self.unreadable_names.remove(name);
        Ok(())
    }

    pub(super) fn get_known_version(&self, name: &str) -> Option<u32> {
        self.known_versions.get(name).copied()
    }

    /// As [`save`](Self::save), and returns what was written.
    pub(super) fn encode_and_write<T: SaveData>(&mut self, name: &str, value: &T) -> Result<Encoded, SaveError> {
        self.known_versions.insert(name.into(), T::VERSION);
        let names = FileNames::new(name);
        if self.unreadable_names.contains(name) {
            let cause = io::Error::other("an earlier load failed");
            return Err(SaveError::Unreadable { file: self.store.files.get_path(&names.main), cause });
        }
        let previous = self.store.read_copies(&names)?.iter().find_map(|copy| format::decode::<T>(&copy.bytes).ok());
        previous.iter().for_each(|previous| self.log_unknown_fields(name, previous));
        let encoded = format::encode(value, previous.as_ref());
        let encoded = encoded.map_err(|cause| SaveError::Unsupported { name: name.into(), cause })?;
        self.store.write_save(name, &encoded).map(|()| encoded)
    }

    /// Applies the recovery of [`load`](Self::load) to the files of a save, and discards the value.
    pub(super) fn recover_files<T: SaveData>(&mut self, name: &str) {
        let _ = self.load_or_recover::<T>(name);
    }

    /// Fails if the files must stay untouched. A recovery that cannot be written still returns its value.
    fn load_or_recover<T: SaveData>(
        &mut self,
        name: &str,
    ) -> Result<(Option<Decoded<T>>, Option<SaveError>), SaveError> {
        let names = FileNames::new(name);
        let main = self.inspect_file::<T>(&names.main)?;
        let main_damage = main.as_ref().map_or(Some("it is missing".into()), InspectedCopy::describe_damage);
        let Some(main_damage) = main_damage else { return Ok((main.and_then(|main| main.decoded.ok()), None)) };
        let backup = self.inspect_file::<T>(&names.backup)?;

        // Each candidate is an existing file, with its damage and the path where that is preserved.
        let mut is_fully_archived = true;
        let mut candidates = Vec::new();
        for inspected in [main, backup].into_iter().flatten() {
            let damage = inspected.describe_damage().map(|cause| {
                let FileCopy { name, bytes } = &inspected.copy;
                let archive_path = self.store.files.archive_file(name, DAMAGED_LABEL, bytes);
                is_fully_archived &= archive_path.is_ok();
                (archive_path.unwrap_or_else(|_| self.store.files.get_path(name)), cause)
            });
            candidates.push((inspected, damage));
        }
        let main_archive_path = candidates.first().and_then(|(_, damage)| Some(damage.as_ref()?.0.clone()));
        // A valid file is preferred to a repaired one, and the main file to the backup.
        let best =
            candidates.into_iter().min_by_key(|(inspected, damage)| (damage.is_some(), inspected.decoded.is_err()));
        let Some((InspectedCopy { copy, decoded }, damage)) = best else { return Ok((None, None)) };

        let file = self.store.files.get_path(&names.main);
        let (error, replacement) = match (&decoded, damage) {
            (_, None) => (SaveError::Restored { file, kept: main_archive_path, cause: main_damage }, Some(copy.bytes)),
            (Ok(decoded), Some((kept, cause))) => {
                let encoded = format::encode(&decoded.value, Some(decoded)).ok();
                (SaveError::Repaired { file, kept, cause }, encoded.map(|encoded| encoded.bytes))
            }
            (Err(_), Some((kept, cause))) => (SaveError::Lost { kept, cause }, None),
        };
        let result = match replacement {
            Some(bytes) if is_fully_archived => self.store.replace_copies(&names, &bytes),
            None if is_fully_archived && decoded.is_err() => self.store.remove_copies(&names),
            _ => Ok(()),
        };
        result.unwrap_or_else(|error| log::warn!("{error}"));
        Ok((decoded.ok(), Some(error)))
    }

    /// Fails if the file is unreadable or from a newer version.
    fn inspect_file<T: SaveData>(&self, file_name: &str) -> Result<Option<InspectedCopy<T>>, SaveError> {
        let Some(copy) = self.store.read_copy(file_name)? else { return Ok(None) };
        let decoded = match format::decode(&copy.bytes) {
            Ok(decoded) => Ok(decoded),
            Err(DecodeError::Damaged(cause)) => Err(cause),
            Err(DecodeError::NewerVersion { found, known }) => {
                return Err(SaveError::Newer { file: self.store.files.get_path(file_name), found, known });
            }
        };
        Ok(Some(InspectedCopy { copy, decoded }))
    }

    fn log_unknown_fields<T: SaveData>(&mut self, name: &str, decoded: &Decoded<T>) {
        if !self.logged_names.contains(name)
            && let paths @ [_, ..] = &decoded.list_unknown_fields()[..]
        {
            self.logged_names.insert(name.into());
            let path = self.store.files.get_path(&FileNames::new(name).main);
            log::warn!("{} has unknown fields, which are preserved: {}", path.display(), paths.join(", "));
        }
    }
}

/// Returns the platform's storage for `game`, and the location that messages show.
#[cfg(not(web))]
fn open_game_storage(game: &str) -> Option<(DirectoryStorage, PathBuf)> {
    use etcetera::BaseStrategy;
    let directory = etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join(game);
    Some((DirectoryStorage::new(directory.clone()), directory))
}

#[cfg(web)]
fn open_game_storage(game: &str) -> Option<(super::storage::BrowserStorage, PathBuf)> {
    Some((super::storage::BrowserStorage::new(game), game.into()))
}
