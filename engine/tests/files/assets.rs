use engine::{Assets, Error, Live, Svg, ms};
use std::{fs, path::Path};

#[test]
fn a_folder_and_its_embedded_copy_give_the_same_bytes() {
    let folder = Assets::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests"));
    for assets in [folder, engine::embed_assets!("$CARGO_MANIFEST_DIR/tests")] {
        assert_eq!(*assets.read("./files/../files/assets.rs").unwrap(), *include_bytes!("assets.rs"));
        assert!(assets.contains("files/main.rs") && !assets.contains("files"));
        assert!(matches!(assets.read("gone.png"), Err(Error::Io { file, .. }) if file.ends_with("gone.png")));
    }
}

#[test]
fn names_are_relative_to_the_file_that_holds_them() {
    assert_eq!(Assets::beside("maps/a.tmx", "../sets/t.tsx"), Path::new("sets/t.tsx"));
    assert_eq!(Assets::beside("maps/a.tmx", r"..\..\t.png"), Path::new("../t.png"));
    assert_eq!(Assets::beside("a.tmx", "./t.png"), Path::new("t.png"));
}

#[test]
fn text_loses_its_byte_order_mark_and_must_be_utf8() {
    let assets = Assets::from_iter([("marked", &b"\xef\xbb\xbfhi"[..]), ("latin", b"caf\xe9")]);
    assert_eq!(assets.text("marked").unwrap(), "hi");
    assert!(assets.text("latin").unwrap_err().to_string().starts_with("latin: this is not UTF-8"));
}

#[test]
fn a_huge_file_and_a_folder_are_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    fs::File::create(folder.path().join("huge")).unwrap().set_len(Assets::MAX_FILE_SIZE + 1).unwrap();
    let assets = Assets::folder(folder.path());
    assert!(assets.read("huge").unwrap_err().to_string().contains("limit of 1024 MiB"));
    assert!(Svg::load(&assets, "huge").unwrap_err().to_string().contains("limit of 64 MiB"));
    assert!(assets.read(".").unwrap_err().to_string().contains("not a regular file"));
}

#[test]
fn a_live_value_follows_the_files_it_pulled_in_and_outlasts_broken_ones() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("index", "a");
    write("a", "one");
    let mut live = Live::new(&Assets::folder(folder.path()), |assets| assets.text(assets.text("index")?)).unwrap();
    assert!(!live.update(ms(200)));

    write("a", "three");
    assert!(!live.update(ms(199)));
    assert!(live.update(ms(1)));
    assert_eq!(*live, "three");

    write("index", "later");
    assert!(!live.update(ms(200)));
    assert_eq!(*live, "three");
    assert!(live.error().unwrap().to_string().contains("later"));

    write("later", "four");
    assert!(live.update(ms(200)));
    assert_eq!((live.as_str(), live.error().is_none()), ("four", true));
}
