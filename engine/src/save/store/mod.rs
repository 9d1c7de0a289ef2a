//! The crash-safe protocol: each save is a main file and a backup with the same bytes.
//!
//! A write syncs two temporary files and then renames them, so each copy is always complete, old or new. Contents that
//! a write or a delete cannot prove to be obsolete are archived first.

mod files;

pub(super) use files::{Files, LockState};

use super::{
    SaveError,
    file_names::{FileNames, TEMPORARY_FILE},
    format::{DecodeError, Encoded, parse_version},
};
use std::collections::HashSet;

/// Labels in the names of archived files.
pub(super) const DAMAGED_LABEL: &str = "damaged";
const REPLACED_LABEL: &str = "replaced";
const DELETED_LABEL: &str = "deleted";

#[derive(Debug)]
pub(super) struct Store {
    pub files: Files,
    /// `Some` if the lock was not acquired at open. The game may then never have seen the existing files (a drive was
    /// mounted later, say), so it holds the saves written since, and any other is archived before it is replaced.
    written_since_late_lock: Option<HashSet<String>>,
}

/// One of the two files of a save, if it exists.
pub(super) struct FileCopy {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Store {
    pub fn open(mut files: Files) -> Self {
        let is_locked = files.acquire_lock().inspect_err(|error| log::info!("{error}")).is_ok();
        Self { files, written_since_late_lock: (!is_locked).then(HashSet::new) }
    }

    pub fn read_copy(&self, file_name: &str) -> Result<Option<FileCopy>, SaveError> {
        Ok(self.files.read_file(file_name)?.map(|bytes| FileCopy { name: file_name.into(), bytes }))
    }

    /// Returns the existing files of a save, the main file first.
    pub fn read_copies(&self, names: &FileNames) -> Result<Vec<FileCopy>, SaveError> {
        [&names.main, &names.backup].into_iter().filter_map(|name| self.read_copy(name).transpose()).collect()
    }

    /// Makes both copies of a save durably hold `encoded`. After an error each holds its old or its new contents.
    pub fn write_save(&mut self, save_name: &str, encoded: &Encoded) -> Result<(), SaveError> {
        self.files.acquire_lock()?;
        let names = FileNames::new(save_name);
        let mut copies = self.read_copies(&names)?;
        if !matches!(&copies[..], [main, backup] if main.bytes == encoded.bytes && backup.bytes == encoded.bytes) {
            let damage_flags = self.validate_copies(&copies, encoded)?;
            if !damage_flags.contains(&true) {
                self.complete_interrupted_write(&names, &mut copies)?;
            }
            // Valid copies that differ were edited, and it is unknown which one the player wants.
            let is_edited = matches!(&copies[..], [main, backup] if main.bytes != backup.bytes);
            let needs_archive = is_edited || encoded.drops_unknown_fields || self.may_be_unseen(save_name);
            let is_identical = copies.len() == 2 && !is_edited;
            for (copy, is_damaged) in copies.iter().zip(damage_flags).take(if is_identical { 1 } else { 2 }) {
                if is_damaged || (needs_archive && copy.bytes != encoded.bytes) {
                    self.archive_copy(copy, if is_damaged { DAMAGED_LABEL } else { REPLACED_LABEL })?;
                }
            }
            self.replace_copies(&names, &encoded.bytes)?;
        }
        self.files.sync_directory()?;
        self.written_since_late_lock.iter_mut().for_each(|written| _ = written.insert(save_name.into()));
        Ok(())
    }

    /// Replaces both copies with `bytes` unconditionally. The caller has archived whatever must survive.
    pub fn replace_copies(&mut self, names: &FileNames, bytes: &[u8]) -> Result<(), SaveError> {
        self.files.acquire_lock()?;
        self.files.write_temporary(TEMPORARY_FILE, &names.main, bytes)?;
        let written = self.files.write_temporary(&names.pending_backup, &names.main, bytes);
        written.inspect_err(|_| self.files.discard_file(TEMPORARY_FILE))?;
        self.files.rename_file(TEMPORARY_FILE, &names.main)?;
        self.files.rename_file(&names.pending_backup, &names.backup)?;
        self.files.sync_directory()
    }

    /// Returns the files of a save, or the error that [`delete_save`](Self::delete_save) would refuse it with.
    pub fn check_deletable(&self, save_name: &str, known_version: Option<u32>) -> Result<Vec<FileCopy>, SaveError> {
        let copies = self.read_copies(&FileNames::new(save_name))?;
        for copy in &copies {
            if let Some((found, known)) = parse_version(&copy.bytes).zip(known_version)
                && found > known
            {
                return Err(SaveError::Newer { file: self.files.get_path(&copy.name), found, known });
            }
        }
        Ok(copies)
    }

    /// Removes both copies. `known_version` is that of the save's type, if the game has used it in this run. Without
    /// it, any version above 1 may be newer, so such a file is archived.
    pub fn delete_save(&mut self, save_name: &str, known_version: Option<u32>) -> Result<(), SaveError> {
        self.files.acquire_lock()?;
        let copies = self.check_deletable(save_name, known_version)?;
        for copy in &copies {
            let is_supported = parse_version(&copy.bytes).is_some_and(|found| found <= known_version.unwrap_or(1));
            if !is_supported || self.may_be_unseen(save_name) {
                self.archive_copy(copy, DELETED_LABEL)?;
            }
        }
        self.remove_copies(&FileNames::new(save_name))
    }

    /// Removes both copies unconditionally. The caller has archived whatever must survive.
    pub fn remove_copies(&mut self, names: &FileNames) -> Result<(), SaveError> {
        self.files.acquire_lock()?;
        // The backup is removed before the main file, because it may be older and would be restored after a crash.
        for name in [&names.pending_backup, &names.backup] {
            self.files.remove_file(name)?;
        }
        self.files.sync_directory()?;
        self.files.remove_file(&names.main)?;
        self.files.sync_directory()
    }

    /// Returns whether each copy is damaged. Fails if one is from a newer version.
    fn validate_copies(&self, copies: &[FileCopy], encoded: &Encoded) -> Result<Vec<bool>, SaveError> {
        let mut damage_flags: Vec<bool> = Vec::new();
        for copy in copies {
            let is_damaged = match damage_flags.first() {
                Some(&is_main_damaged) if copy.bytes == copies[0].bytes => is_main_damaged,
                _ => match (encoded.validate)(&copy.bytes) {
                    Err(DecodeError::NewerVersion { found, known }) => {
                        return Err(SaveError::Newer { file: self.files.get_path(&copy.name), found, known });
                    }
                    result => result.is_err(),
                },
            };
            damage_flags.push(is_damaged);
        }
        Ok(damage_flags)
    }

    /// Finishes a write that stopped between its two renames, so that it is not mistaken for an edit.
    fn complete_interrupted_write(&mut self, names: &FileNames, copies: &mut [FileCopy]) -> Result<(), SaveError> {
        if let [main, backup] = copies
            && main.bytes != backup.bytes
            && self.files.read_file(&names.pending_backup)?.as_ref() == Some(&main.bytes)
        {
            self.files.rename_file(&names.pending_backup, &names.backup)?;
            backup.bytes.clone_from(&main.bytes);
        }
        Ok(())
    }

    fn may_be_unseen(&self, save_name: &str) -> bool {
        self.written_since_late_lock.as_ref().is_some_and(|written| !written.contains(save_name))
    }

    fn archive_copy(&mut self, copy: &FileCopy, label: &str) -> Result<(), SaveError> {
        let archive_path = self.files.archive_file(&copy.name, label, &copy.bytes)?;
        // A snapshot repeats each operation of its storage, which logs it.
        if self.files.is_blocking() {
            log::warn!("the previous contents of {} are kept as {}", copy.name, archive_path.display());
        }
        Ok(())
    }
}
