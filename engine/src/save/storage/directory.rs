use super::Storage;
use crate::save::format::{MAX_FILE_SIZE, describe_size_limit};
use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Read, Write},
    path::PathBuf,
};

const LOCK_FILE: &str = ".lock";

/// The files of one directory, which is created by the first lock or write.
#[derive(Debug)]
pub(in crate::save) struct DirectoryStorage {
    path: PathBuf,
    /// The operating system releases the lock when the process ends, even after a crash.
    lock_file: Option<File>,
    /// Stays open until it is synced, because a network file system may report a write error only on that handle.
    unsynced_file: Option<File>,
}

impl DirectoryStorage {
    pub fn new(path: PathBuf) -> Self {
        Self { path, lock_file: None, unsynced_file: None }
    }
}

impl Storage for DirectoryStorage {
    fn list_files(&self) -> io::Result<Vec<String>> {
        let entries = ignore_missing(fs::read_dir(&self.path))?.into_iter().flatten();
        entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    }

    fn read_file(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let Some(file) = ignore_missing(File::open(self.path.join(name)))? else { return Ok(None) };
        let mut bytes = Vec::new();
        match file.take(MAX_FILE_SIZE as u64 + 1).read_to_end(&mut bytes)? {
            ..=MAX_FILE_SIZE => Ok(Some(bytes)),
            _ => Err(io::Error::new(ErrorKind::FileTooLarge, describe_size_limit())),
        }
    }

    fn write_file(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        let mut file = File::create(self.path.join(name))?;
        file.write_all(bytes)?;
        self.unsynced_file = Some(file);
        Ok(())
    }

    fn rename_file(&mut self, source: &str, destination: &str) -> io::Result<()> {
        fs::rename(self.path.join(source), self.path.join(destination))
    }

    fn remove_file(&mut self, name: &str) -> io::Result<()> {
        ignore_missing(fs::remove_file(self.path.join(name))).map(drop)
    }

    fn sync_last_write(&mut self) -> io::Result<()> {
        self.unsynced_file.take().map_or(Ok(()), |file| sync_file(&file))
    }

    fn sync_directory(&mut self) -> io::Result<()> {
        // On Windows, `File::open` cannot open a directory.
        if cfg!(unix) { sync_file(&File::open(&self.path)?) } else { Ok(()) }
    }

    fn try_lock(&mut self) -> io::Result<bool> {
        fs::create_dir_all(&self.path)?;
        let file = File::options().create(true).write(true).truncate(false).open(self.path.join(LOCK_FILE))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(false),
            // Some network file systems have no locks. Saving without one is better than never saving.
            Err(TryLockError::Error(cause)) => log::warn!("cannot lock {}: {cause}", self.path.display()),
            Ok(()) => {}
        }
        self.lock_file = Some(file);
        Ok(true)
    }

    fn is_blocking(&self) -> bool {
        // In a browser every operation fails at once, and no thread can start.
        !cfg!(web)
    }
}

/// Unlocks explicitly, because a child process shares the descriptor between `fork` and `exec`.
impl Drop for DirectoryStorage {
    fn drop(&mut self) {
        if let Some(file) = &self.lock_file {
            let _ = file.unlock();
        }
    }
}

fn sync_file(file: &File) -> io::Result<()> {
    let result = file.sync_all();
    // On Apple systems `sync_all` is `F_FULLFSYNC`, which network shares reject although they implement `fsync`.
    #[cfg(unix)]
    #[allow(unsafe_code)]
    if cfg!(target_vendor = "apple") && result.as_ref().is_err_and(super::is_sync_unsupported) {
        // SAFETY: `file` keeps the descriptor open during the call.
        let status = unsafe { libc::fsync(std::os::fd::AsRawFd::as_raw_fd(file)) };
        return if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) };
    }
    result
}

fn ignore_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        result => result.map(Some),
    }
}
