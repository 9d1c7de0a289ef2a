//! The list of profiles, and the mapping from a profile's saves to save names.

use super::{
    SaveData,
    file_names::{get_plain_prefix, parse_save_name},
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

pub(super) const LIST_NAME: &str = "profiles";
const PROGRESS_NAME: &str = "progress";

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct ProfileList {
    #[serde(rename = "current")]
    pub current_id: u32,
    /// The id that was allocated last, so that a deleted profile's is not reused while its files may remain.
    #[serde(default)]
    last_id: u32,
    #[serde(rename = "profile")]
    pub profiles: Vec<Profile>,
}

impl SaveData for ProfileList {
    const VERSION: u32 = 1;
}

/// Its files are named by its id, so its name can be any text.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Profile {
    pub id: u32,
    pub name: String,
    /// The names given to `save_own`, so that those saves are deleted with the profile.
    #[serde(default, rename = "saves")]
    pub own_names: BTreeSet<String>,
}

impl ProfileList {
    /// Removes entries that repeat an id, and adds one for each unlisted id that has a progress file. Its name is
    /// `default_name`, followed by the id unless that is 1.
    pub fn reconcile_with_files(&mut self, file_names: &[String], default_name: &str) {
        let mut listed_ids = BTreeSet::new();
        self.profiles.retain(|profile| listed_ids.insert(profile.id));
        self.last_id = self.last_id.max(listed_ids.last().copied().unwrap_or(0));

        let mut prefixes_by_id = BTreeMap::<u32, BTreeSet<&str>>::new();
        for (prefix, id) in file_names.iter().filter_map(|file_name| split_id(parse_save_name(file_name)?)) {
            prefixes_by_id.entry(id).or_default().insert(prefix);
        }
        for (id, mut prefixes) in prefixes_by_id {
            if !listed_ids.contains(&id) && prefixes.remove(PROGRESS_NAME) {
                let name = if id == 1 { default_name.into() } else { format!("{default_name} {id}") };
                let own_names = prefixes.into_iter().map(|prefix| prefix.strip_suffix('_').unwrap_or(prefix).into());
                self.profiles.push(Profile { id, name, own_names: own_names.collect() });
                self.last_id = self.last_id.max(id);
            }
        }
    }

    /// Appends a profile whose id is in no entry and in none of `file_names`.
    pub fn add_profile(&mut self, name: &str, file_names: &[String]) {
        let file_ids = file_names.iter().filter_map(|file_name| Some(split_id(get_plain_prefix(file_name))?.1));
        let used_ids: BTreeSet<u32> = file_ids.chain(self.profiles.iter().map(|profile| profile.id)).collect();
        let mut id = self.last_id.wrapping_add(1);
        while id == 0 || used_ids.contains(&id) {
            id = id.wrapping_add(1);
        }
        self.last_id = id;
        self.profiles.push(Profile { id, name: name.into(), own_names: BTreeSet::new() });
    }
}

pub(super) fn format_progress_name(id: u32) -> String {
    format!("{PROGRESS_NAME}-{id}")
}

pub(super) fn format_own_name(name: &str, id: u32) -> String {
    format!("{}-{id}", escape_name(name, name == PROGRESS_NAME))
}

pub(super) fn format_shared_name(name: &str) -> String {
    escape_name(name, name == LIST_NAME || name.ends_with(|last: char| last.is_ascii_digit()))
}

/// Appends `_` to a name that could collide with another save's, and therefore also to one that already ends in `_`.
fn escape_name(name: &str, may_collide: bool) -> String {
    if may_collide || name.ends_with('_') { format!("{name}_") } else { name.into() }
}

/// Splits `ghost-2` into `ghost` and 2.
fn split_id(save_name: &str) -> Option<(&str, u32)> {
    let (prefix, digits) = save_name.rsplit_once('-')?;
    digits.parse().ok().filter(|id: &u32| id.to_string() == digits).map(|id| (prefix, id))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list_ids(list: &ProfileList) -> Vec<u32> {
        list.profiles.iter().map(|profile| profile.id).collect()
    }

    #[test]
    fn a_progress_file_restores_a_profile_and_any_file_reserves_its_id() {
        let file_names = ["progress-2.backup.toml", "progress_-2.toml", "progress-3.damaged-1.toml", "a-4+0f.toml"];
        let (file_names, mut list) = (file_names.map(String::from), ProfileList::default());
        list.reconcile_with_files(&file_names, "Player");
        list.add_profile("New", &file_names);
        assert_eq!(list_ids(&list), [2, 5]);
        assert_eq!(list.profiles[0].name, "Player 2");
        assert!(list.profiles[0].own_names.iter().eq(["progress"]));
    }

    #[test]
    fn duplicate_and_extreme_ids_from_an_edited_list_stay_unique() {
        let profiles = [1, u32::MAX, 1].map(|id| Profile { id, name: String::new(), own_names: BTreeSet::new() });
        let mut list = ProfileList { profiles: profiles.into(), ..ProfileList::default() };
        list.reconcile_with_files(&[], "Player");
        list.add_profile("New", &[]);
        assert_eq!(list_ids(&list), [1, u32::MAX, 2]);
    }
}
