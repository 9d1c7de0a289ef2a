use super::Storage;
use std::{collections::BTreeMap, io};

/// Files in memory. A snapshot of another storage also reproduces that storage's read errors.
#[derive(Debug, Default)]
pub(in crate::save) struct MemoryStorage {
    files: BTreeMap<String, io::Result<Vec<u8>>>,
    /// Set if the source could not be listed. Any file may then exist, so none counts as missing.
    list_error: Option<io::Error>,
}

impl MemoryStorage {
    /// Creates a snapshot from the result of listing a storage and reading each file.
    pub fn from_snapshot(snapshot: io::Result<BTreeMap<String, io::Result<Vec<u8>>>>) -> Self {
        match snapshot {
            Ok(files) => Self { files, list_error: None },
            Err(error) => Self { files: BTreeMap::new(), list_error: Some(error) },
        }
    }

    fn check_listed(&self) -> io::Result<()> {
        self.list_error.as_ref().map_or(Ok(()), |error| Err(clone_error(error)))
    }
}

impl Storage for MemoryStorage {
    fn list_files(&self) -> io::Result<Vec<String>> {
        self.check_listed().map(|()| self.files.keys().cloned().collect())
    }

    fn read_file(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.check_listed()?;
        self.files.get(name).map(|contents| contents.as_ref().cloned().map_err(clone_error)).transpose()
    }

    fn write_file(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.files.insert(name.into(), Ok(bytes.into()));
        Ok(())
    }

    fn rename_file(&mut self, source: &str, destination: &str) -> io::Result<()> {
        let contents = self.files.remove(source).ok_or(io::ErrorKind::NotFound)?;
        self.files.insert(destination.into(), contents);
        Ok(())
    }

    fn remove_file(&mut self, name: &str) -> io::Result<()> {
        self.files.remove(name);
        Ok(())
    }
}

fn clone_error(error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), error.to_string())
}
