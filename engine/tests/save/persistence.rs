use crate::{Progress, create_progress, create_saved_directory, list_files, load_without_error};
use engine::{SaveData, SaveError, Saves, toml};
use serde::{Deserialize, Serialize};
use std::fs;

/// `Progress` at version 3: coins became gems, and then deaths were added.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct ProgressV3 {
    gems: u64,
    deaths: u32,
}

impl SaveData for ProgressV3 {
    const VERSION: u32 = 3;

    fn migrate(from: u32, data: &mut toml::Value) -> Result<(), String> {
        let data = data.as_table_mut().ok_or("no table")?;
        let (name, value) =
            if from == 1 { ("gems", data.remove("coins").ok_or("no coins")?) } else { ("deaths", 0.into()) };
        data.insert(name.into(), value);
        Ok(())
    }
}

const VERSION_1: &str =
    "version = 1\n\n[data]\nname = \"Ada\"\ncoins = 3\ncompleted = [\"Foothills\"]\n\n# end of save";

#[test]
fn the_file_is_plain_text_that_may_be_edited() {
    let (directory, mut saves) = create_saved_directory();
    let (ada, file) = (Progress { name: "Ada".into(), ..create_progress(3) }, directory.path().join("progress.toml"));
    saves.save("progress", &ada).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), VERSION_1);
    assert_eq!(list_files(directory.path()), [".lock", "progress.backup.toml", "progress.toml"]);

    fs::write(&file, format!("\u{feff}{}  \r\n\r\n", VERSION_1.replace('3', "9").replace('\n', "\r\n"))).unwrap();
    assert_eq!(load_without_error::<Progress>(&mut saves, "progress"), Progress { coins: 9, ..ada });
}

#[test]
fn an_unchanged_save_does_not_wait_for_the_disk() {
    let (directory, mut saves) = create_saved_directory();
    let file = fs::File::options().write(true).open(directory.path().join("progress.toml")).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    saves.save("progress", &create_progress(7)).unwrap();
    assert_eq!(
        fs::metadata(directory.path().join("progress.toml")).unwrap().modified().unwrap(),
        std::time::UNIX_EPOCH
    );
}

#[test]
fn a_directory_and_memory_behave_alike() {
    let directory = tempfile::tempdir().unwrap();
    for mut saves in [Saves::in_folder(directory.path().join("new/deep")), Saves::in_memory()] {
        assert_eq!(load_without_error::<Progress>(&mut saves, "a"), Progress::default());
        saves.save("a", &create_progress(u64::MAX)).unwrap();
        saves.save("b", &create_progress(2)).unwrap();
        assert_eq!(load_without_error::<Progress>(&mut saves, "a"), create_progress(u64::MAX));
        saves.delete("a").and_then(|()| saves.delete("a")).unwrap();
        assert_eq!(load_without_error::<Progress>(&mut saves, "a"), Progress::default());
        assert_eq!(load_without_error::<ProgressV3>(&mut saves, "b"), ProgressV3 { gems: 2, deaths: 0 });
    }
}

#[test]
fn a_newer_save_is_never_overwritten() {
    let (directory, on_disk) = create_saved_directory();
    let newer = ProgressV3 { gems: 5, deaths: 1 };
    for mut saves in [on_disk, Saves::in_memory()] {
        saves.save("progress", &newer).unwrap();
        assert!(matches!(
            saves.save("progress", &create_progress(0)),
            Err(SaveError::Newer { found: 3, known: 1, .. })
        ));
        assert!(matches!(saves.load::<Progress>("progress").problem, Some(SaveError::Newer { .. })));
        assert_eq!(load_without_error::<ProgressV3>(&mut saves, "progress"), newer);
    }

    fs::write(directory.path().join("progress.toml"), "").unwrap();
    let mut saves = Saves::in_folder(directory.path());
    assert!(matches!(saves.save("progress", &create_progress(0)), Err(SaveError::Newer { .. })), "nor is its backup");
    assert_eq!(saves.load::<ProgressV3>("progress").value, newer);
}

#[test]
fn any_text_is_just_a_name() {
    let outer = tempfile::tempdir().unwrap();
    let mut saves = Saves::in_folder(outer.path().join("saves"));
    let long = "é".repeat(500);
    let names = ["../x", "/x", "x", "X", "x.backup", "CON", "con", "com1", "👨‍👩‍👧", "😀", "", ".lock", "a\0b", &long];
    (0..).zip(names).for_each(|(coins, name)| saves.save(name, &create_progress(coins)).unwrap());
    (0..)
        .zip(names)
        .for_each(|(coins, name)| assert_eq!(load_without_error::<Progress>(&mut saves, name).coins, coins));
    assert_eq!(list_files(outer.path()), ["saves"]);
    let files = list_files(saves.folder().unwrap());
    assert_eq!(files.len(), 2 * names.len() + 1);
    assert!(files.iter().all(|file| file.is_ascii() && *file == file.to_lowercase() && !file.starts_with("con.")));
    // FNV-1a's published value for no bytes: a name's file must never move.
    assert!(files.contains(&"+cbf29ce484222325.toml".to_owned()));
}

#[test]
fn a_second_instance_loads_but_never_saves() {
    let (directory, mut first) = create_saved_directory();
    let mut second = Saves::in_folder(directory.path());
    assert!(second.check().unwrap_err().to_string().starts_with("Another copy of the game"));
    assert_eq!(load_without_error::<Progress>(&mut second, "progress"), create_progress(7));
    first.save("progress", &create_progress(8)).unwrap();
    drop(first);
    assert!(matches!(second.save("progress", &create_progress(0)), Err(SaveError::Locked { .. })));
    assert!(matches!(second.delete("progress"), Err(SaveError::Locked { .. })));

    let mut third = Saves::in_folder(directory.path());
    third.check().unwrap();
    assert_eq!(load_without_error::<Progress>(&mut third, "progress"), create_progress(8));
}
