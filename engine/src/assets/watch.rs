use std::{fs, path::PathBuf, time::SystemTime};

/// A path on disk with its modification time and length when it was read.
pub(super) struct WatchedFile {
    path: PathBuf,
    /// `None` if the file was missing.
    version: Option<(SystemTime, u64)>,
}

impl WatchedFile {
    pub fn new(path: PathBuf) -> Self {
        let metadata = fs::metadata(&path).ok();
        Self { version: metadata.and_then(|metadata| Some((metadata.modified().ok()?, metadata.len()))), path }
    }

    pub fn has_changed(&self) -> bool {
        Self::new(self.path.clone()).version != self.version
    }
}
