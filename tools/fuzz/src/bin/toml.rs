//! The files that people edit by hand: a road map, bindings and a save.
#![no_main]

use engine::{Bindings, Key, RoadMap, SaveData, Saves, ms, toml::Table};
use std::sync::LazyLock;
use tempfile::TempDir;

/// Version 2, so that the samples of version 1 are migrated.
#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Anything(Table);

impl SaveData for Anything {
    const VERSION: u32 = 2;
}

/// While one `Saves` holds the folder, others only read it, so damaged files do not pile up.
static FOLDER: LazyLock<(TempDir, Saves)> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    let holder = Saves::in_folder(folder.path());
    (folder, holder)
});

fn road_map(text: &str) {
    let Ok(mut map) = RoadMap::parse(text, "map.toml") else { return };
    for name in map.levels().iter().map(|level| level.name.clone()).collect::<Vec<_>>() {
        _ = map.finish(&name);
        map.walk_to(&name);
        map.update(ms(1000));
    }
}

fn bindings(text: &str) {
    #[derive(Clone, Copy, Debug, PartialEq)]
    enum Action {
        Left,
        Jump,
    }
    let mut loaded = Bindings::new().bind(Action::Left, [Key::Left]).bind(Action::Jump, [Key::Space]);
    let mut again = loaded.clone();
    _ = loaded.load(text);
    again.load(&loaded.to_string()).unwrap();
    assert_eq!(again, loaded);
}

fn save(input: &[u8]) {
    std::fs::write(FOLDER.0.path().join("t.toml"), input).unwrap();
    let loaded = Saves::in_folder(FOLDER.0.path()).load::<Anything>("t");
    let mut saves = Saves::in_memory();
    if saves.save("t", &loaded.value).is_ok() {
        assert!(saves.load::<Anything>("t").problem.is_none());
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    road_map(&text);
    bindings(&text);
    save(input);
});
