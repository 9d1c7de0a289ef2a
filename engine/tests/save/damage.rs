use crate::{Progress, create_progress, create_saved_directory, list_files, load_without_error};
use engine::{SaveError, Saves};
use std::fs;

#[test]
fn a_save_zeroed_or_cut_at_any_byte_is_kept_and_its_backup_loads() {
    let (directory, mut saves) = create_saved_directory();
    let file = directory.path().join("progress.toml");
    let valid = fs::read(&file).unwrap();
    for damaged in (0..valid.len()).map(|cut| valid[..cut].to_vec()).chain([vec![0; valid.len()]]) {
        fs::write(&file, &damaged).unwrap();
        let loaded = saves.load::<Progress>("progress");
        assert_eq!(loaded.value, create_progress(7));
        let Some(SaveError::Restored { kept: Some(kept), .. }) = loaded.problem else { panic!("{loaded:?}") };
        assert_eq!(fs::read(kept).unwrap(), damaged);
        assert_eq!(
            load_without_error::<Progress>(&mut saves, "progress"),
            create_progress(7),
            "the error is reported once"
        );
    }
    assert_eq!(list_files(directory.path()).len(), 3 + valid.len() + 1, "no damaged file replaces another");
}

#[test]
fn with_both_damaged_the_game_loads_the_default_and_archives_them() {
    let (directory, mut saves) = create_saved_directory();
    fs::write(directory.path().join("progress.toml"), "version = 1\n[data]\ncoins = many\n# end of save").unwrap();
    fs::write(directory.path().join("progress.backup.toml"), [0; 9]).unwrap();
    let loaded = saves.load::<Progress>("progress");
    assert_eq!(loaded.value, Progress::default());
    let message = loaded.problem.unwrap().to_string();
    assert!(message.contains("line 3") && message.contains("progress.damaged-1.toml"), "{message}");
    assert_eq!(list_files(directory.path()), [".lock", "progress.backup.damaged-1.toml", "progress.damaged-1.toml"]);
}

#[test]
fn saving_keeps_a_damaged_file_that_was_never_loaded() {
    let (directory, mut saves) = create_saved_directory();
    fs::write(directory.path().join("progress.toml"), "half").unwrap();
    saves.save("progress", &create_progress(8)).unwrap();
    assert_eq!(fs::read_to_string(directory.path().join("progress.damaged-1.toml")).unwrap(), "half");
}

#[test]
fn a_missing_save_is_restored_from_its_backup() {
    let (directory, mut saves) = create_saved_directory();
    fs::remove_file(directory.path().join("progress.toml")).unwrap();
    let loaded = saves.load::<Progress>("progress");
    assert!(
        loaded.value == create_progress(7) && matches!(loaded.problem, Some(SaveError::Restored { kept: None, .. }))
    );
}

#[test]
fn defaults_never_replace_a_save_that_could_not_be_read() {
    let (directory, mut saves) = create_saved_directory();
    let file = directory.path().join("progress.toml");
    fs::File::create(&file).unwrap().set_len(Saves::MAX_FILE_SIZE as u64 + 1).unwrap();
    assert!(saves.load::<Progress>("progress").problem.unwrap().to_string().contains("limit of 64 MiB"));
    fs::copy(directory.path().join("progress.backup.toml"), &file).unwrap();
    assert!(matches!(saves.save("progress", &Progress::default()), Err(SaveError::Unreadable { .. })));
    assert_eq!(load_without_error::<Progress>(&mut saves, "progress"), create_progress(7));
    saves.save("progress", &create_progress(8)).unwrap();
}

#[test]
fn a_directory_that_cannot_be_written_is_an_error_until_it_can() {
    let outer = tempfile::tempdir().unwrap();
    let blocking_file = outer.path().join("games");
    fs::write(&blocking_file, "").unwrap();
    let mut saves = Saves::in_folder(blocking_file.join("ridgeline"));
    assert_eq!(load_without_error::<Progress>(&mut saves, "progress"), Progress::default());
    assert!(matches!(saves.save("progress", &create_progress(1)), Err(SaveError::Unwritable { .. })));
    fs::remove_file(blocking_file).unwrap();
    saves.save("progress", &create_progress(1)).unwrap();
}

#[test]
fn a_mutated_save_loads_or_is_reported_and_archived() {
    let mut random = fastrand::Rng::with_seed(6);
    let (directory, mut saves) = create_saved_directory();
    let file = directory.path().join("progress.toml");
    let valid = fs::read(&file).unwrap();
    let nested = format!("version = 1\ndata = {}\n# end of save", "[".repeat(100_000)).into_bytes();
    let mutated = (0..300).map(|_| {
        let mut damaged = valid.clone();
        (0..random.u8(1..4)).for_each(|_| damaged[random.usize(..valid.len())] = random.u8(..));
        damaged
    });
    for damaged in mutated.chain([nested]) {
        fs::write(&file, &damaged).unwrap();
        let loaded = saves.load::<Progress>("progress");
        let survivor = match loaded.problem {
            Some(SaveError::Restored { kept: Some(kept), .. }) if loaded.value == create_progress(7) => kept,
            None | Some(SaveError::Newer { .. }) => file.clone(),
            other => panic!("{other:?}"),
        };
        assert_eq!(fs::read(survivor).unwrap(), damaged);
    }
}

#[test]
fn a_save_that_appears_in_a_directory_that_was_unavailable_is_archived() {
    let (outer, (mounted, saves)) = (tempfile::tempdir().unwrap(), create_saved_directory());
    drop(saves);
    let (directory, expected) = (outer.path().join("saves"), fs::read(mounted.path().join("progress.toml")).unwrap());
    fs::write(&directory, "").unwrap();
    let mut saves = Saves::in_folder(&directory);
    assert_eq!(load_without_error::<Progress>(&mut saves, "progress"), Progress::default());
    fs::remove_file(&directory).and_then(|()| fs::rename(mounted.path(), &directory)).unwrap();
    saves.save("progress", &Progress::default()).unwrap();
    assert_eq!(fs::read(directory.join("progress.replaced-1.toml")).unwrap(), expected);
}

#[test]
fn delete_never_destroys_a_damaged_or_newer_file() {
    let newer_text = "version = 2\n[data]\n# end of save";
    for text in ["half", newer_text] {
        let directory = tempfile::tempdir().unwrap();
        fs::write(directory.path().join("progress.toml"), text).unwrap();
        Saves::in_folder(directory.path()).delete("progress").unwrap();
        assert_eq!(list_files(directory.path()), [".lock", "progress.deleted-1.toml"]);
        assert_eq!(fs::read_to_string(directory.path().join("progress.deleted-1.toml")).unwrap(), text);
    }
    let (directory, mut saves) = create_saved_directory();
    fs::write(directory.path().join("progress.toml"), newer_text).unwrap();
    assert!(matches!(saves.delete("progress"), Err(SaveError::Newer { found: 2, known: 1, .. })));
    assert_eq!(list_files(directory.path()), [".lock", "progress.backup.toml", "progress.toml"]);
}
