//! Saves on a real disk.

#[path = "../support/child.rs"]
mod child;
mod crashes;
mod damage;
mod editing;
mod persistence;
mod profiles;
mod value_types;

use engine::{SaveData, Saves};
use serde::{Deserialize, Serialize};
use std::{fs, path::Path};
use tempfile::TempDir;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Progress {
    name: String,
    coins: u64,
    completed: Vec<String>,
}

impl SaveData for Progress {
    const VERSION: u32 = 1;
}

fn create_progress(coins: u64) -> Progress {
    Progress { name: "Zoë \"😀\"\n# end of save\n".into(), coins, completed: vec!["Foothills".into()] }
}

/// A directory that holds `create_progress(7)`.
fn create_saved_directory() -> (TempDir, Saves) {
    let directory = tempfile::tempdir().unwrap();
    let mut saves = Saves::in_folder(directory.path());
    saves.save("progress", &create_progress(7)).unwrap();
    (directory, saves)
}

/// Loads a save, and asserts that there is no error.
fn load_without_error<T: SaveData>(saves: &mut Saves, name: &str) -> T {
    let loaded = saves.load(name);
    assert!(loaded.problem.is_none(), "{:?}", loaded.problem);
    loaded.value
}

fn list_files(directory: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(directory).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
