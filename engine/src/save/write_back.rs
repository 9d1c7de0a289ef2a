//! A write-back cache over a [`Saves`], so that no load or save waits for the disk.

use super::{
    SaveData, SaveError, Saves,
    file_names::FileNames,
    store::LockState,
    worker::{Operation, SaveWorker},
};

/// Applies each call to a snapshot in memory, which decides its result, and then queues it for the real storage.
#[derive(Debug)]
pub(super) struct WriteBackCache {
    snapshot: Saves,
    worker: SaveWorker,
    /// The state of the storage's lock when it was opened.
    lock_state: LockState,
    errors: Vec<SaveError>,
}

impl WriteBackCache {
    pub fn open(mut saves: Saves) -> Self {
        let errors = saves.check().err().into_iter().collect();
        let snapshot = Saves::from_storage(saves.store.files.create_snapshot(), saves.folder().map(Into::into));
        Self { snapshot, lock_state: saves.store.files.get_lock_state(), worker: SaveWorker::start(saves), errors }
    }

    /// Returns nothing if the storage could not be listed. Every load and save then fails as unreadable.
    pub fn list_files(&self) -> Vec<String> {
        self.snapshot.store.files.list_files().unwrap_or_default()
    }

    pub fn is_missing(&self, name: &str) -> bool {
        self.snapshot.store.read_copies(&FileNames::new(name)).is_ok_and(|copies| copies.is_empty())
    }

    pub fn load_value<T: SaveData>(&mut self, name: &str) -> T {
        let loaded = self.snapshot.load(name);
        if let Some(SaveError::Restored { .. } | SaveError::Repaired { .. } | SaveError::Lost { .. }) = loaded.problem {
            self.worker.submit_operation(name, Operation::Recover(Saves::recover_files::<T>));
        }
        self.errors.extend(loaded.problem);
        loaded.value
    }

    /// The snapshot is updated even if the storage is locked, so that progress lasts for this run.
    pub fn save_value<T: SaveData>(&mut self, name: &str, value: &T) {
        match self.snapshot.encode_and_write(name, value).and_then(|encoded| self.check_lock().map(|()| encoded)) {
            Ok(encoded) => self.worker.submit_operation(name, Operation::Write(encoded)),
            Err(error) => self.errors.push(error),
        }
    }

    /// Deletes all of `saves` or none, and returns which. Each is a name and its type's version, if the caller knows it.
    pub fn delete_saves(&mut self, mut saves: Vec<(String, Option<u32>)>) -> bool {
        let result = self.check_lock().and_then(|()| {
            for (name, known_version) in &mut saves {
                *known_version = known_version.or(self.snapshot.get_known_version(name));
                self.snapshot.store.check_deletable(name, *known_version)?;
            }
            for (name, known_version) in saves {
                self.snapshot.store.delete_save(&name, known_version)?;
                self.worker.submit_operation(&name, Operation::Delete { known_version });
            }
            Ok(())
        });
        result.map_err(|error| self.errors.push(error)).is_ok()
    }

    pub fn retry_writes(&self) {
        self.worker.request_batch();
    }

    pub fn flush_writes(&self) -> bool {
        self.worker.flush_jobs() && self.check_lock().is_ok()
    }

    pub fn take_errors(&mut self) -> Vec<SaveError> {
        self.errors.extend(self.worker.take_errors());
        std::mem::take(&mut self.errors)
    }

    fn check_lock(&self) -> Result<(), SaveError> {
        self.lock_state.get_permanent_error(self.snapshot.folder()).map_or(Ok(()), Err)
    }
}
