//! The primitive operations on a flat set of named files.

#[cfg(web)]
mod browser;
mod directory;
mod memory;

#[cfg(web)]
pub(super) use browser::BrowserStorage;
pub(super) use directory::DirectoryStorage;
pub(super) use memory::MemoryStorage;

use std::{fmt::Debug, io};

/// A flat set of named files. The defaults suit a storage whose operations are immediate and durable.
pub(super) trait Storage: Debug + Send + Sync {
    /// Returns the names of all files, in any order.
    fn list_files(&self) -> io::Result<Vec<String>>;

    /// Returns the contents of a file, or `None` if it does not exist.
    fn read_file(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// Creates or truncates a file and writes `bytes`. A failure may leave any contents.
    fn write_file(&mut self, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// Atomically renames a file, replacing `destination`.
    fn rename_file(&mut self, source: &str, destination: &str) -> io::Result<()>;

    /// Removes a file. A missing file is not an error.
    fn remove_file(&mut self, name: &str) -> io::Result<()>;

    /// Makes the contents of the last [`write_file`](Self::write_file) durable.
    fn sync_last_write(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// Makes all earlier renames and removals durable.
    fn sync_directory(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// Takes exclusive write access until the storage is dropped. Returns `false` if another process has it.
    fn try_lock(&mut self) -> io::Result<bool> {
        Ok(true)
    }

    /// Whether operations can block. Only then does the save module start a thread or sleep before a retry.
    fn is_blocking(&self) -> bool {
        false
    }
}

/// Whether `error` from a sync means that the file system does not implement it, as on some network shares.
pub(super) fn is_sync_unsupported(error: &io::Error) -> bool {
    // On macOS `ENOTSUP` differs from `EOPNOTSUPP`, and has no `ErrorKind`.
    #[cfg(unix)]
    if matches!(error.raw_os_error(), Some(libc::ENOTSUP | libc::ENOTTY | libc::EINVAL)) {
        return true;
    }
    error.kind() == io::ErrorKind::Unsupported
}
