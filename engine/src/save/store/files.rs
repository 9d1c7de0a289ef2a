//! A [`Storage`] with locking, retries, durable writes, and errors that name the file.

use crate::save::{
    SaveError,
    file_names::{TEMPORARY_FILE, format_archive_name, is_save_file},
    storage::{MemoryStorage, Storage, is_sync_unsupported},
};
use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

/// A virus scanner or an indexer on Windows holds a new file open for a short time.
const RETRY_DELAYS_MS: [u64; 5] = [10, 20, 40, 80, 160];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::save) enum LockState {
    /// The storage was not writable so far. Each write tries again.
    Pending,
    Held,
    /// Permanent: by the time the other instance exits, what this one loaded is stale.
    HeldByOtherProcess,
    /// There is no directory to lock.
    NoHome,
}

#[derive(Debug)]
pub(in crate::save) struct Files {
    storage: Box<dyn Storage>,
    /// The location that messages show.
    directory: Option<PathBuf>,
    lock_state: LockState,
    /// Whether a rename or a removal may not be durable yet. One by a process that crashed counts too.
    needs_sync: bool,
}

impl Files {
    pub fn new(storage: impl Storage + 'static, directory: Option<PathBuf>, lock_state: LockState) -> Self {
        Self { storage: Box::new(storage), directory, lock_state, needs_sync: true }
    }

    pub fn get_directory(&self) -> Option<&Path> {
        self.directory.as_deref()
    }

    pub fn get_path(&self, name: &str) -> PathBuf {
        self.get_directory().unwrap_or(Path::new("")).join(name)
    }

    pub fn is_blocking(&self) -> bool {
        self.storage.is_blocking()
    }

    /// Returns the error of every future write, if the lock can never be acquired.
    pub fn get_permanent_error(&self) -> Option<SaveError> {
        self.lock_state.get_permanent_error(self.get_directory())
    }

    pub fn get_lock_state(&self) -> LockState {
        self.lock_state
    }

    pub fn acquire_lock(&mut self) -> Result<(), SaveError> {
        if self.lock_state == LockState::Pending {
            if self.storage.try_lock().map_err(|cause| self.create_directory_error(cause))? {
                self.lock_state = LockState::Held;
                self.discard_file(TEMPORARY_FILE);
            } else {
                self.lock_state = LockState::HeldByOtherProcess;
            }
        }
        self.get_permanent_error().map_or(Ok(()), Err)
    }

    /// Copies every save file to memory.
    pub fn create_snapshot(&self) -> MemoryStorage {
        let read_entry = |name: String| {
            let contents = retry_operation(self.is_blocking(), || self.storage.read_file(&name));
            Some((name, contents.transpose()?))
        };
        let names = retry_operation(self.is_blocking(), || self.storage.list_files());
        MemoryStorage::from_snapshot(
            names.map(|names| names.into_iter().filter(|name| is_save_file(name)).filter_map(read_entry).collect()),
        )
    }

    pub fn list_files(&self) -> io::Result<Vec<String>> {
        self.storage.list_files()
    }

    pub fn read_file(&self, name: &str) -> Result<Option<Vec<u8>>, SaveError> {
        retry_operation(self.is_blocking(), || self.storage.read_file(name))
            .map_err(|cause| SaveError::Unreadable { file: self.get_path(name), cause })
    }

    /// Writes and syncs `temporary_name`. An error names `destination`, which is the file that the player knows.
    pub fn write_temporary(&mut self, temporary_name: &str, destination: &str, bytes: &[u8]) -> Result<(), SaveError> {
        // Without the sync, a power cut after the rename can leave the new name on a file full of zeros.
        let written = self.storage.write_file(temporary_name, bytes);
        written.and_then(|()| ignore_unsupported(self.storage.sync_last_write())).map_err(|cause| {
            self.discard_file(temporary_name);
            self.create_write_error(destination, cause)
        })
    }

    /// Removes a temporary file, which may hold the last free space of a full disk. A failure is harmless.
    pub fn discard_file(&mut self, name: &str) {
        let _ = self.storage.remove_file(name);
    }

    pub fn rename_file(&mut self, source: &str, destination: &str) -> Result<(), SaveError> {
        self.needs_sync = true;
        retry_operation(self.is_blocking(), || self.storage.rename_file(source, destination))
            .map_err(|cause| self.create_write_error(destination, cause))
    }

    pub fn remove_file(&mut self, name: &str) -> Result<(), SaveError> {
        self.needs_sync = true;
        retry_operation(self.is_blocking(), || self.storage.remove_file(name))
            .map_err(|cause| self.create_write_error(name, cause))
    }

    pub fn sync_directory(&mut self) -> Result<(), SaveError> {
        if self.needs_sync {
            ignore_unsupported(self.storage.sync_directory()).map_err(|cause| self.create_directory_error(cause))?;
            self.needs_sync = false;
        }
        Ok(())
    }

    /// Durably stores `bytes`, the contents of `name`, under a name that is never overwritten, and returns its path.
    /// An identical earlier copy is reused, so retries do not accumulate files.
    pub fn archive_file(&mut self, name: &str, label: &str, bytes: &[u8]) -> Result<PathBuf, SaveError> {
        self.acquire_lock()?;
        let mut number = 0;
        let archive_name = loop {
            number += 1;
            let candidate = format_archive_name(name, label, number);
            match self.read_file(&candidate)? {
                Some(existing) if existing != bytes => continue,
                Some(_) => {}
                None => {
                    self.write_temporary(TEMPORARY_FILE, &candidate, bytes)?;
                    self.rename_file(TEMPORARY_FILE, &candidate)?;
                }
            }
            break candidate;
        };
        self.sync_directory().map(|()| self.get_path(&archive_name))
    }

    fn create_write_error(&self, name: &str, cause: io::Error) -> SaveError {
        SaveError::Unwritable { file: self.get_path(name), cause }
    }

    fn create_directory_error(&self, cause: io::Error) -> SaveError {
        SaveError::Unwritable { file: self.directory.clone().unwrap_or_default(), cause }
    }
}

impl LockState {
    /// Returns the error of every future write to `directory`, if its lock can never be acquired.
    pub fn get_permanent_error(self, directory: Option<&Path>) -> Option<SaveError> {
        match self {
            Self::HeldByOtherProcess => Some(SaveError::Locked { folder: directory.unwrap_or(Path::new("")).into() }),
            Self::NoHome => Some(SaveError::NoHome),
            Self::Pending | Self::Held => None,
        }
    }
}

fn retry_operation<T>(should_sleep: bool, mut operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for delay_ms in RETRY_DELAYS_MS {
        match operation() {
            Err(error) if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::FileTooLarge) => {}
            result => return result,
        }
        if should_sleep {
            std::thread::sleep(common::ms(delay_ms));
        }
    }
    operation()
}

fn ignore_unsupported(sync_result: io::Result<()>) -> io::Result<()> {
    sync_result.or_else(|error| if is_sync_unsupported(&error) { Ok(()) } else { Err(error) })
}
