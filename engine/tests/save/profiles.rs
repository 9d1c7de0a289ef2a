use crate::{Progress, create_progress, list_files};
use engine::{Profiles, SaveError, Saves};
use std::{fs, path::Path};
use tempfile::TempDir;

fn open_profiles(directory: &Path) -> Profiles<Progress> {
    Profiles::open(Saves::in_folder(directory), "Player")
}

fn save_coins(profiles: &mut Profiles<Progress>, coins: u64) {
    profiles.progress = create_progress(coins);
    profiles.save_progress();
}

/// "Player" has 1 coin and a ghost of 10. "../Zoë", who played last, has 2 and a ghost of 20.
fn create_two_profiles() -> (TempDir, Profiles<Progress>) {
    let directory = tempfile::tempdir().unwrap();
    let mut profiles = open_profiles(directory.path());
    save_coins(&mut profiles, 1);
    profiles.save_own("ghost", &create_progress(10));
    profiles.create("../Zoë");
    assert_eq!(profiles.progress, Progress::default());
    save_coins(&mut profiles, 2);
    profiles.save_own("ghost", &create_progress(20));
    assert!(profiles.flush_writes() && profiles.take_problems().is_empty());
    (directory, profiles)
}

fn get_current_state(profiles: &mut Profiles<Progress>) -> (String, u64, u64) {
    (profiles.name().into(), profiles.progress.coins, profiles.load_own::<Progress>("ghost").coins)
}

#[test]
fn each_profile_keeps_its_own_saves_and_the_last_one_used_is_restored() {
    let (directory, mut profiles) = create_two_profiles();
    profiles.save_shared("settings", &create_progress(7));
    drop(profiles);
    let mut profiles = open_profiles(directory.path());
    assert_eq!((profiles.current(), get_current_state(&mut profiles)), (1, ("../Zoë".into(), 2, 20)));
    profiles.switch_to(0);
    profiles.rename("Ada");
    assert_eq!(profiles.load_shared::<Progress>("settings").coins, 7);
    drop(profiles);
    let mut profiles = open_profiles(directory.path());
    assert!(profiles.names().eq(["Ada", "../Zoë"]));
    assert_eq!(get_current_state(&mut profiles), ("Ada".into(), 1, 10));
}

#[test]
fn a_deleted_profile_loses_its_files_and_one_profile_always_remains() {
    let (directory, mut profiles) = create_two_profiles();
    profiles.delete(0);
    assert_eq!(get_current_state(&mut profiles), ("../Zoë".into(), 2, 20));
    profiles.delete(0);
    assert_eq!(get_current_state(&mut profiles), ("Player".into(), 0, 0));
    drop(profiles);
    assert_eq!(list_files(directory.path()), [".lock", "profiles.backup.toml", "profiles.toml"]);
}

#[test]
fn an_index_that_is_no_profile_or_the_current_one_changes_nothing() {
    let (_folder, mut profiles) = create_two_profiles();
    profiles.progress.coins = 3;
    profiles.switch_to(1);
    profiles.switch_to(2);
    profiles.delete(usize::MAX);
    assert_eq!(profiles.names().len(), 2);
    assert_eq!(get_current_state(&mut profiles), ("../Zoë".into(), 3, 20));
}

#[test]
fn a_second_instance_reports_that_it_changes_nothing() {
    let (directory, _first) = create_two_profiles();
    let (before, mut second) = (list_files(directory.path()), open_profiles(directory.path()));
    assert!(matches!(second.take_problems()[..], [SaveError::Locked { .. }]));
    save_coins(&mut second, 9);
    second.delete(0);
    assert!(matches!(second.take_problems()[..], [SaveError::Locked { .. }, SaveError::Locked { .. }]));
    assert_eq!((second.names().len(), second.progress.coins, list_files(directory.path())), (2, 9, before));
}

#[test]
fn saves_in_the_background_are_written_in_order_under_the_profile_that_asked() {
    let (directory, mut profiles) = create_two_profiles();
    for coins in 3..=9 {
        profiles.progress = create_progress(coins);
        profiles.save_progress_in_background();
    }
    profiles.switch_to(0);
    profiles.progress = create_progress(30);
    profiles.save_progress_in_background();
    drop(profiles);
    let mut profiles = open_profiles(directory.path());
    assert_eq!(get_current_state(&mut profiles), ("Player".into(), 30, 10));
    profiles.switch_to(1);
    assert_eq!(get_current_state(&mut profiles), ("../Zoë".into(), 9, 20));
    assert!(profiles.take_problems().is_empty());
}

#[test]
fn a_background_failure_is_reported_and_retried_at_exit() {
    let (directory, mut profiles) = create_two_profiles();
    // The temporary file cannot be created while a directory has its name.
    let blocking_directory = directory.path().join(".draft");
    fs::create_dir(&blocking_directory).unwrap();
    save_coins(&mut profiles, 9);
    let mut errors = (0..10_000).flat_map(|_| {
        std::thread::sleep(engine::ms(1));
        profiles.take_problems()
    });
    assert!(matches!(errors.next(), Some(SaveError::Unwritable { .. })));
    fs::remove_dir(blocking_directory).unwrap();
    drop(profiles);
    assert_eq!(open_profiles(directory.path()).progress.coins, 9);
}

#[test]
fn after_the_list_is_lost_profiles_are_listed_again_and_a_new_one_starts_empty() {
    for list_text in [None, Some("corrupt"), Some("version = 2\n[data]\n# end of save")] {
        let (directory, _) = create_two_profiles();
        for name in ["profiles.toml", "profiles.backup.toml"] {
            let file = directory.path().join(name);
            list_text.map_or_else(|| fs::remove_file(&file), |text| fs::write(&file, text)).unwrap();
        }
        let mut profiles = open_profiles(directory.path());
        assert_eq!(profiles.take_problems().len(), list_text.iter().len());
        profiles.create("New");
        assert_eq!(get_current_state(&mut profiles), ("New".into(), 0, 0));
        profiles.delete(2);
        drop(profiles);

        let mut profiles = open_profiles(directory.path());
        assert!(profiles.names().eq(["Player", "Player 2"]));
        assert_eq!(get_current_state(&mut profiles), ("Player".into(), 1, 10));
        profiles.switch_to(1);
        assert_eq!(get_current_state(&mut profiles), ("Player 2".into(), 2, 20));
        profiles.delete(1);
        drop(profiles);
        assert!(!list_files(directory.path()).iter().any(|name| name.contains("-2.")));
    }
}

#[test]
fn a_profile_with_progress_from_a_newer_version_is_not_deleted() {
    let (directory, _) = create_two_profiles();
    fs::write(directory.path().join("progress-1.toml"), "version = 2\n[data]\n# end of save").unwrap();
    let (expected_files, mut profiles) = (list_files(directory.path()), open_profiles(directory.path()));
    profiles.delete(0);
    assert!(matches!(profiles.take_problems()[..], [SaveError::Newer { .. }]));
    assert_eq!(profiles.names().len(), 2);
    drop(profiles);
    assert_eq!(list_files(directory.path()), expected_files);
}

#[test]
fn no_name_of_a_save_reaches_the_list_or_anyones_progress() {
    let (directory, mut profiles) = create_two_profiles();
    let names = ["profiles", "progress", "progress-1", "progress-2", "ghost-2", ""];
    for (name, coins) in names.into_iter().zip(100..) {
        profiles.save_shared(name, &create_progress(coins));
        profiles.save_own(name, &create_progress(coins + 100));
    }
    drop(profiles);
    let mut profiles = open_profiles(directory.path());
    for (name, coins) in names.into_iter().zip(100..) {
        assert_eq!(
            [profiles.load_shared::<Progress>(name), profiles.load_own(name)],
            [create_progress(coins), create_progress(coins + 100)]
        );
    }
    assert_eq!(get_current_state(&mut profiles), ("../Zoë".into(), 2, 20));
    profiles.switch_to(0);
    assert_eq!(get_current_state(&mut profiles), ("Player".into(), 1, 10));
    assert!(profiles.take_problems().is_empty());
}
