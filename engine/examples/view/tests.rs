use super::*;
use engine::{Harness, Key};
use std::fs;
use tempfile::TempDir;

const SHEET: &str = r#"{"frames":[{"frame":{"x":0,"w":2,"h":2}},{"frame":{"x":2,"w":2,"h":2}},{"frame":{"x":4,"w":2,"h":2}}],
    "meta":{"frameTags":[{"name":"back","from":1,"to":2,"direction":"reverse"}]}}"#;

fn get_column_color(x: u32) -> Color {
    Color::rgb(40 * x as u8, 0, 99)
}

/// Returns the options that show `text`, saved in a directory that also has `a.png`.
fn create_options(name: &str, text: &str, flags: &[&str]) -> (TempDir, Options) {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join(name);
    fs::write(&file, text).unwrap();
    Image::from_fn(6, 2, |x, _| get_column_color(x)).unwrap().save(directory.path().join("a.png")).unwrap();
    (directory, Options::parse_from([&["view", file.to_str().unwrap()], flags].concat()))
}

fn take_snapshot(name: &str, text: &str, flags: &[&str]) -> Image {
    let (_directory, options) = create_options(name, text, flags);
    render_snapshot(&mut options.load().unwrap(), &options).unwrap()
}

fn open_window(options: Options) -> Harness {
    let (app, viewer) = viewer::create_viewer(options.load().unwrap(), options).unwrap();
    app.harness(viewer)
}

#[test]
fn flags_choose_a_frame_an_area_a_size_and_a_background() {
    assert_eq!(
        take_snapshot("a.JSON", SHEET, &["--frame=2"]),
        Image::from_fn(2, 2, |x, _| get_column_color(4 + x)).unwrap()
    );

    let map = r##"<map width="3" height="1" tilewidth="2" tileheight="2" backgroundcolor="#ffffff">
        <imagelayer parallaxx="0"><image source="a.png"/></imagelayer></map>"##;
    let area = take_snapshot("a.tmx", map, &["--area", "-1,0,3,1"]);
    assert_eq!(area, Image::from_fn(3, 1, |x, _| x.checked_sub(1).map_or(Color::WHITE, get_column_color)).unwrap());
    assert_eq!(
        take_snapshot("a.tmx", map, &["--area=-1,0,1,1", "--background=102030"]).pixel(0, 0),
        Color::hex(0x102030)
    );

    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><rect width="1" height="2"/></svg>"#;
    let wide = take_snapshot("a.svg", svg, &["--size=40x10"]);
    assert_eq!((wide.width(), wide.pixel(18, 5), wide.pixel(21, 5)), (40, Color::BLACK, Color::TRANSPARENT));
}

#[test]
fn info_counts_frames_and_lists_tags_in_play_order() {
    let (_directory, options) = create_options("a.json", SHEET, &[]);
    let info = options.load().unwrap().describe();
    assert_eq!((&info["frames"], &info["tags"]), (&3.into(), &serde_json::json!({ "back": [2, 1] })));
}

#[test]
fn malformed_flags_are_bad_usage() {
    for flag in ["--area=0,0,0,5", "--area=1,2,3", "--size=5", "--size=0x5", "--background=red", "--frame=-1"] {
        assert_eq!(Options::try_parse_from(["view", "a.png", flag]).err().map(|error| error.exit_code()), Some(2));
    }
}

#[test]
fn keys_step_through_tags_and_frames() {
    let (_directory, options) = create_options("a.json", SHEET, &[]);
    let mut window = open_window(options);
    let status = |window: &Harness| window.state()["status"].to_string();
    assert!(status(window.tap(Key::Down)).contains("back   frame 2"));
    assert!(status(window.step(6)).contains("back   frame 1"));
    assert!(status(window.tap(Key::Left).step(30)).contains("frame 0 of 0-2, 100 ms   paused"));
}

#[test]
fn a_half_written_file_shows_its_error_over_the_last_good_version() {
    let (directory, options) = create_options("a.json", SHEET, &["--frame=0"]);
    let mut window = open_window(options);
    let before = window.screenshot();
    fs::write(directory.path().join("a.json"), &SHEET[..30]).unwrap();
    let during = window.step(15).screenshot();
    assert!(window.state()["error"].to_string().contains("a.json"));
    assert_eq!(during.pixel(500, 300), before.pixel(500, 300));
    assert_ne!(during.pixel(2, 2), before.pixel(2, 2));
    fs::write(directory.path().join("a.json"), SHEET).unwrap();
    assert_eq!(window.step(15).screenshot(), before);
}

#[test]
fn a_project_lists_its_levels_and_shows_one_at_its_own_size() {
    let project = include_str!("../../tests/files/samples/ldtk/project.ldtk").replace("t.png", "a.png");
    let (_directory, options) = create_options("a.json", &project, &[]);
    assert_eq!(options.load().unwrap().describe()["levels"], serde_json::json!(["Cave", "Shore"]));
    let level = take_snapshot("a.ldtk", &project, &["--level", "Shore"]);
    assert_eq!((level.width(), level.height()), (4, 6));
    let (_directory, options) = create_options("a.ldtk", &project, &["--level", "Hill"]);
    assert!(options.load().err().unwrap().to_string().contains(r#"["Cave", "Shore"]"#));
}

#[test]
fn fonts_sounds_and_road_maps_are_described_and_drawn() {
    let (directory, _) = create_options("a.toml", include_str!("../road_map.toml"), &[]);
    fs::write(directory.path().join("a.ttf"), dejavu::sans::regular()).unwrap();
    engine::Sound::new(8000, [[0.5, -0.5]; 400]).save(directory.path().join("a.wav")).unwrap();
    for (name, kind) in [("a.ttf", "font"), ("a.wav", "sound"), ("a.toml", "road map")] {
        let options = Options::parse_from(["view", directory.path().join(name).to_str().unwrap()]);
        let mut document = options.load().unwrap();
        assert_eq!(document.describe()["kind"], kind);
        let snapshot = render_snapshot(&mut document, &options).unwrap();
        assert!(snapshot.rgba().iter().any(|&channel| channel != 0), "{name}");
    }
}
