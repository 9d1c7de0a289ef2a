//! Files that a player has edited by hand.

use crate::{child, list_files, load_without_error};
use engine::{Profiles, SaveData, SaveError, Saves};
use serde::{Deserialize, Serialize};
use std::{fs, path::Path};
use tempfile::TempDir;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Scale {
    #[default]
    Fill,
    Letterbox,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    #[serde(alias = "loudness")]
    volume: u8,
    scale: Scale,
    best_ticks: Option<u32>,
}

impl SaveData for Settings {
    const VERSION: u32 = 1;
}

const SETTINGS: Settings = Settings { volume: 35, scale: Scale::Letterbox, best_ticks: Some(1722) };
const SETTINGS_TEXT: &str =
    "version = 1\n\n[data]\nvolume = 35\nscale = \"letterbox\"\nbest_ticks = 1722\n\n# end of save";

/// Creates a directory whose main file is `SETTINGS_TEXT` with one replacement.
fn create_edited_directory(old: &str, new: &str, has_backup: bool) -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("settings.toml"), SETTINGS_TEXT.replace(old, new)).unwrap();
    if has_backup {
        fs::write(directory.path().join("settings.backup.toml"), SETTINGS_TEXT).unwrap();
    }
    directory
}

fn read_text(directory: impl AsRef<Path>, name: &str) -> String {
    fs::read_to_string(directory.as_ref().join(name)).unwrap()
}

#[test]
fn an_edit_loads_and_the_copy_that_differs_is_archived_once() {
    for (old, new, best_ticks) in [("1722", "1022", Some(1022)), ("best_ticks", "best_tickr", None)] {
        let directory = create_edited_directory(old, new, true);
        let mut profiles = Profiles::<Settings>::open(Saves::in_folder(directory.path()), "Player");
        let settings = profiles.load_shared::<Settings>("settings");
        assert_eq!(settings, Settings { best_ticks, ..SETTINGS });
        for volume in 1..=3 {
            profiles.save_shared("settings", &Settings { volume, ..settings });
            assert!(profiles.flush_writes());
        }
        assert_eq!(read_text(&directory, "settings.backup.replaced-1.toml"), SETTINGS_TEXT);
        assert!(!list_files(directory.path()).iter().any(|name| name.contains("replaced-2")));
    }
}

#[test]
fn an_edit_made_while_the_game_runs_is_archived() {
    let directory = create_edited_directory("35", "35", true);
    let mut profiles = Profiles::<Settings>::open(Saves::in_folder(directory.path()), "Player");
    fs::write(directory.path().join("settings.toml"), SETTINGS_TEXT.replace("35", "36")).unwrap();
    profiles.save_shared("settings", &Settings::default());
    drop(profiles);
    assert_eq!(read_text(&directory, "settings.replaced-1.toml"), SETTINGS_TEXT.replace("35", "36"));
}

#[test]
fn an_unknown_field_survives_a_save_without_a_load() {
    for anchor in ["version = 1", "[data]", "# end of save"] {
        let directory = create_edited_directory(anchor, &format!("{anchor}\nlanguage = \"pl\""), true);
        let (mut saves, expected) = (Saves::in_folder(directory.path()), Settings { best_ticks: None, ..SETTINGS });
        saves.save("settings", &SETTINGS).and_then(|()| saves.save("settings", &expected)).unwrap();
        for name in ["settings.toml", "settings.backup.toml"] {
            assert!(read_text(&directory, name).contains("\nlanguage = \"pl\"\n"), "{name}, after {anchor}");
        }
        assert_eq!(load_without_error::<Settings>(&mut saves, "settings"), expected);
    }
}

#[test]
fn the_log_names_an_unknown_field_once() {
    if let Some(directory) = child::folder() {
        env_logger::Builder::new().parse_filters("warn").init();
        let mut profiles = Profiles::<Settings>::open(Saves::in_folder(directory), "Player");
        let settings = profiles.load_shared::<Settings>("settings");
        return profiles.save_shared("settings", &Settings { volume: 1, ..settings });
    }
    let directory = create_edited_directory("[data]", "[data]\nlanguage = \"pl\"", false);
    let log = String::from_utf8(child::command(directory.path()).output().unwrap().stderr).unwrap();
    assert_eq!(log.matches("data.language").count(), 1, "{log}");
    assert!(read_text(&directory, "settings.backup.toml").contains("language"));
}

#[test]
fn a_field_under_an_alias_does_not_override_the_new_value() {
    let directory = create_edited_directory("volume", "loudness", false);
    let (mut saves, expected) = (Saves::in_folder(directory.path()), Settings { volume: 1, ..SETTINGS });
    saves.save("settings", &expected).unwrap();
    assert_eq!(load_without_error::<Settings>(&mut saves, "settings"), expected);
}

#[test]
fn with_no_backup_only_the_invalid_field_is_reset() {
    let directory = create_edited_directory("letterbox", "LETTERBOX", false);
    let mut profiles = Profiles::<Settings>::open(Saves::in_folder(directory.path()), "Player");
    let expected = Settings { scale: Scale::Fill, ..SETTINGS };
    assert_eq!(profiles.load_shared::<Settings>("settings"), expected);
    let errors = profiles.take_problems();
    let [SaveError::Repaired { kept, cause, .. }] = &errors[..] else { panic!("{errors:?}") };
    assert!(cause.starts_with("data.scale: unknown variant `LETTERBOX`"), "{cause}");
    drop(profiles);
    assert_eq!(fs::read_to_string(kept).unwrap(), SETTINGS_TEXT.replace("letterbox", "LETTERBOX"));
    assert_eq!(load_without_error::<Settings>(&mut Saves::in_folder(directory.path()), "settings"), expected);
}

#[test]
fn a_valid_backup_is_preferred_to_a_reset_field() {
    let directory = create_edited_directory("1722", "-1", true);
    let loaded = Saves::in_folder(directory.path()).load::<Settings>("settings");
    assert!(loaded.value == SETTINGS && matches!(loaded.problem, Some(SaveError::Restored { kept: Some(_), .. })));
}
