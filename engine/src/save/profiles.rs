//! Several players' progress in one directory of saves.

use super::{
    SaveData, SaveError, Saves,
    profile_list::{LIST_NAME, Profile, ProfileList, format_own_name, format_progress_name, format_shared_name},
    write_back::WriteBackCache,
};

/// [`Saves`] for several players, each with a name and progress of the type `P`. There is always at least one.
///
/// Only [`open`](Self::open), [`flush_writes`](Self::flush_writes) and dropping wait for the disk. Other calls use a
/// copy in memory, and a background worker writes the changes and retries those that fail.
///
/// No call fails: play continues, and errors wait in [`take_problems`](Self::take_problems). An index that is out of
/// bounds does nothing.
#[derive(Debug)]
pub struct Profiles<P> {
    /// The progress of the current profile. Change it, then call [`save_progress`](Self::save_progress).
    pub progress: P,
    list: ProfileList,
    default_name: String,
    cache: WriteBackCache,
}

impl<P: SaveData> Profiles<P> {
    /// Reads all saves into memory, and loads the profile that was used last. If there is none, it creates one named
    /// `default_name`. A profile that has progress but is missing from the list is listed again under that name.
    pub fn open(saves: Saves, default_name: &str) -> Self {
        let mut cache = WriteBackCache::open(saves);
        let mut list: ProfileList = cache.load_value(LIST_NAME);
        list.reconcile_with_files(&cache.list_files(), default_name);
        let mut profiles = Self { progress: P::default(), list, default_name: default_name.into(), cache };
        profiles.load_current_profile();
        profiles
    }

    /// Returns the name of each profile.
    #[doc(alias = "get_names")]
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.list.profiles.iter().map(|profile| profile.name.as_str())
    }

    /// Returns the index of the current profile.
    #[doc(alias = "get_current_index")]
    pub fn current(&self) -> usize {
        self.list.profiles.iter().position(|profile| profile.id == self.list.current_id).unwrap_or(0)
    }

    /// Returns the name of the current profile.
    #[doc(alias = "get_name")]
    pub fn name(&self) -> &str {
        &self.list.profiles[self.current()].name
    }

    /// Returns the errors since the last call, with messages for the player. Call it in every tick, because a
    /// background write fails after the call that requested it has returned.
    #[doc(alias = "take_errors")]
    pub fn take_problems(&mut self) -> Vec<SaveError> {
        self.cache.take_errors()
    }

    /// Waits until every queued change has been attempted, and returns whether the disk has them all. Dropping the
    /// profiles does this too, so it is needed only before [`std::process::exit`] or in a test.
    pub fn flush_writes(&mut self) -> bool {
        self.cache.flush_writes()
    }

    /// Saves the current profile's progress.
    pub fn save_progress(&mut self) {
        self.cache.save_value(&format_progress_name(self.list.current_id), &self.progress);
    }

    /// The same as [`save_progress`](Self::save_progress).
    pub fn save_progress_in_background(&mut self) {
        self.save_progress();
    }

    /// Loads another save of the current profile.
    #[doc(alias = "load_profile_data")]
    pub fn load_own<T: SaveData>(&mut self, name: &str) -> T {
        self.cache.load_value(&format_own_name(name, self.list.current_id))
    }

    /// Writes another save of the current profile, which is deleted with it.
    #[doc(alias = "save_profile_data")]
    pub fn save_own<T: SaveData>(&mut self, name: &str, value: &T) {
        self.ensure_progress_file();
        if self.get_current_profile().own_names.insert(name.into()) {
            self.save_list();
        }
        self.cache.save_value(&format_own_name(name, self.list.current_id), value);
    }

    /// Loads a save that all profiles share, such as the settings.
    pub fn load_shared<T: SaveData>(&mut self, name: &str) -> T {
        self.cache.load_value(&format_shared_name(name))
    }

    /// Writes a save that all profiles share.
    pub fn save_shared<T: SaveData>(&mut self, name: &str, value: &T) {
        self.cache.save_value(&format_shared_name(name), value);
    }

    /// Renames the current profile.
    #[doc(alias = "rename_profile")]
    pub fn rename(&mut self, name: &str) {
        self.get_current_profile().name = name.into();
        self.save_list();
    }

    /// Makes the profile at `index` the current one, and loads its progress. Failed writes are retried.
    #[doc(alias = "select_profile")]
    pub fn switch_to(&mut self, index: usize) {
        if let Some(profile) = self.list.profiles.get(index).filter(|profile| profile.id != self.list.current_id) {
            self.list.current_id = profile.id;
            self.load_current_profile();
            self.save_list();
            self.cache.retry_writes();
        }
    }

    /// Adds a profile with default progress, and switches to it.
    #[doc(alias = "create_profile")]
    pub fn create(&mut self, name: &str) {
        self.list.add_profile(name, &self.cache.list_files());
        self.switch_to(self.list.profiles.len() - 1);
        self.ensure_progress_file();
    }

    /// Removes the profile at `index` with all its saves. It does nothing, and reports an error, if one of them is
    /// unreadable or from a newer version, or if another instance of the game holds the lock.
    #[doc(alias = "delete_profile")]
    pub fn delete(&mut self, index: usize) {
        let Some(&Profile { id, ref own_names, .. }) = self.list.profiles.get(index) else { return };
        // Progress is deleted last, because its file lists the profile again if a crash interrupts the deletion.
        let own_saves = own_names.iter().map(|name| (format_own_name(name, id), None));
        if !self.cache.delete_saves(own_saves.chain([(format_progress_name(id), Some(P::VERSION))]).collect()) {
            return;
        }
        self.list.profiles.remove(index);
        if id == self.list.current_id {
            self.load_current_profile();
        }
        self.save_list();
    }

    #[cfg(test)]
    pub(super) fn list_ids(&self) -> Vec<u32> {
        self.list.profiles.iter().map(|profile| profile.id).collect()
    }

    fn get_current_profile(&mut self) -> &mut Profile {
        let index = self.current();
        &mut self.list.profiles[index]
    }

    fn load_current_profile(&mut self) {
        if self.list.profiles.is_empty() {
            self.list.add_profile(&self.default_name, &self.cache.list_files());
        }
        self.list.current_id = self.get_current_profile().id;
        self.progress = self.cache.load_value(&format_progress_name(self.list.current_id));
    }

    /// A profile is restored from its progress file if the list is lost.
    fn ensure_progress_file(&mut self) {
        let name = format_progress_name(self.list.current_id);
        if self.cache.is_missing(&name) {
            self.cache.save_value(&name, &P::default());
        }
    }

    fn save_list(&mut self) {
        self.cache.save_value(LIST_NAME, &self.list);
    }
}
