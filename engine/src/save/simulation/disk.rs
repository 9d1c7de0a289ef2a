//! A storage with POSIX durability rules and fault injection.

use crate::save::{Saves, storage::Storage};
use std::{
    collections::BTreeMap,
    io,
    sync::{Arc, Mutex, MutexGuard},
    thread::{self, ThreadId},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OperationKind {
    Read,
    Write,
    SyncFile,
    SyncDirectory,
    Rename,
    Remove,
}

/// Decides from an operation's kind whether it fails.
pub type FaultInjector = Box<dyn FnMut(OperationKind) -> Option<io::Error> + Send>;

#[derive(Default)]
struct Inode {
    bytes: Vec<u8>,
    is_synced: bool,
}

#[derive(Default)]
pub struct DiskState {
    inodes: Vec<Inode>,
    entries: BTreeMap<String, usize>,
    durable_entries: BTreeMap<String, usize>,
    /// The directory changes since the last sync. Each is atomic, and `None` removes an entry.
    unsynced_changes: Vec<Vec<(String, Option<usize>)>>,
    pub fault_injector: Option<FaultInjector>,
    pub operation_log: Vec<(OperationKind, ThreadId)>,
}

impl DiskState {
    pub fn get_files(&self) -> BTreeMap<String, Vec<u8>> {
        self.entries.iter().map(|(name, &inode)| (name.clone(), self.inodes[inode].bytes.clone())).collect()
    }

    /// Durably replaces or removes a file, as another program would.
    pub fn set_file(&mut self, name: &str, bytes: Option<&[u8]>) {
        let inode = bytes.map(|bytes| self.create_inode(bytes, true));
        self.change_entries(vec![(name.into(), inode)]);
        self.commit_entries();
    }

    /// Keeps a random subset of the unsynced directory changes, and truncates or zeroes unsynced contents.
    pub fn cut_power(&mut self, random: &mut fastrand::Rng) {
        self.entries = self.durable_entries.clone();
        for change in std::mem::take(&mut self.unsynced_changes) {
            if random.bool() {
                self.change_entries(change);
            }
        }
        self.commit_entries();
        for inode in self.inodes.iter_mut().filter(|inode| !inode.is_synced) {
            inode.bytes.truncate(random.usize(..=inode.bytes.len()));
            if random.bool() {
                inode.bytes.fill(0);
            }
            inode.is_synced = true;
        }
    }

    fn create_inode(&mut self, bytes: &[u8], is_synced: bool) -> usize {
        self.inodes.push(Inode { bytes: bytes.into(), is_synced });
        self.inodes.len() - 1
    }

    fn change_entries(&mut self, change: Vec<(String, Option<usize>)>) {
        for (name, inode) in &change {
            match inode {
                Some(inode) => self.entries.insert(name.clone(), *inode),
                None => self.entries.remove(name),
            };
        }
        self.unsynced_changes.push(change);
    }

    fn commit_entries(&mut self) {
        self.durable_entries = self.entries.clone();
        self.unsynced_changes.clear();
    }

    fn begin_operation(&mut self, kind: OperationKind) -> io::Result<()> {
        self.operation_log.push((kind, thread::current().id()));
        self.fault_injector.as_mut().and_then(|inject_fault| inject_fault(kind)).map_or(Ok(()), Err)
    }
}

/// Clones share one disk.
#[derive(Clone, Default)]
pub struct SimulatedDisk {
    state: Arc<Mutex<DiskState>>,
    is_blocking: bool,
}

impl SimulatedDisk {
    /// Creates a disk for which `Profiles` starts a thread.
    pub fn new_blocking() -> Self {
        Self { is_blocking: true, ..Self::default() }
    }

    pub fn lock_state(&self) -> MutexGuard<'_, DiskState> {
        self.state.lock().unwrap()
    }

    pub fn open_saves(&self) -> Saves {
        Saves::from_storage(self.clone(), None)
    }
}

impl std::fmt::Debug for SimulatedDisk {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("SimulatedDisk")
    }
}

impl Storage for SimulatedDisk {
    fn list_files(&self) -> io::Result<Vec<String>> {
        let mut state = self.lock_state();
        state.begin_operation(OperationKind::Read).map(|()| state.entries.keys().cloned().collect())
    }

    fn read_file(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let mut state = self.lock_state();
        state.begin_operation(OperationKind::Read)?;
        Ok(state.entries.get(name).map(|&inode| state.inodes[inode].bytes.clone()))
    }

    fn write_file(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut state = self.lock_state();
        let result = state.begin_operation(OperationKind::Write);
        // A failed write is partial.
        let inode = state.create_inode(if result.is_ok() { bytes } else { &bytes[..bytes.len() / 2] }, false);
        state.change_entries(vec![(name.into(), Some(inode))]);
        result
    }

    fn rename_file(&mut self, source: &str, destination: &str) -> io::Result<()> {
        let mut state = self.lock_state();
        state.begin_operation(OperationKind::Rename)?;
        let inode = *state.entries.get(source).ok_or(io::ErrorKind::NotFound)?;
        state.change_entries(vec![(source.into(), None), (destination.into(), Some(inode))]);
        Ok(())
    }

    fn remove_file(&mut self, name: &str) -> io::Result<()> {
        let mut state = self.lock_state();
        state.begin_operation(OperationKind::Remove).map(|()| state.change_entries(vec![(name.into(), None)]))
    }

    fn sync_last_write(&mut self) -> io::Result<()> {
        let mut state = self.lock_state();
        state.begin_operation(OperationKind::SyncFile).map(|()| state.inodes.last_mut().unwrap().is_synced = true)
    }

    fn sync_directory(&mut self) -> io::Result<()> {
        let mut state = self.lock_state();
        state.begin_operation(OperationKind::SyncDirectory).map(|()| state.commit_entries())
    }

    fn is_blocking(&self) -> bool {
        self.is_blocking
    }
}
