//! JSON sheets.

use crate::support::{assert_refused, assets, damage, mark, png, render, sample};
use engine::{Color, Rect, Result, Sheet, Sprite, display::Canvas, ms, vec2};

fn load(json: &str) -> Result<Sheet> {
    Sheet::load(&assets(&[("hero.JSON", json)], &[("hero.png", png(32, 16, mark))]), "hero.JSON")
}

/// Six frames that last 10, 20... 60 ms, whose names are not in alphabetical order.
fn six_frames(as_hash: bool, meta: &str) -> String {
    let frame = |n: usize| {
        let (name, rest) =
            (8 + n, format!(r#""frame":{{"x":{},"y":0,"w":4,"h":8}},"duration":{}"#, 4 * n, 10 * n + 10));
        if as_hash { format!(r#""{name}":{{{rest}}}"#) } else { format!(r#"{{"filename":"{name}",{rest}}}"#) }
    };
    let frames = (0..6).map(frame).collect::<Vec<_>>().join(",");
    let frames = if as_hash { format!("{{{frames}}}") } else { format!("[{frames}]") };
    format!(r#"{{"frames":{frames},"animations":{{"blink":["13","8"]}},"meta":{{{meta}}}}}"#)
}

const TAGGED: &str = include_str!("samples/sheet/tagged.json");

/// The sheet's frames as a state shows them, until it ends or has shown eight.
fn played(mut sprite: Sprite<String>, state: &str) -> Vec<u32> {
    sprite.set_state(state).unwrap();
    let mut shown = Vec::new();
    while !sprite.is_finished() && shown.len() < 8 {
        shown.push(sprite.frame().texture.source().x as u32 / 4);
        sprite.update(sprite.frame().time);
    }
    shown
}

#[test]
fn a_hash_and_an_array_keep_the_order_of_the_file() {
    for as_hash in [true, false] {
        let sheet = load(&six_frames(as_hash, "")).unwrap();
        let frames = sheet.frames().iter().map(|frame| (frame.texture.source().x, frame.time));
        assert!(frames.eq((0..6).map(|n| (4.0 * n as f32, ms(10 * n + 10)))));
        assert_eq!(sheet.frame("10").unwrap().time, ms(30));
    }
}

#[test]
fn tags_become_states_with_their_direction_and_repeat() {
    let sheet = load(TAGGED).unwrap();
    let play = |state| played(sheet.sprite().unwrap(), state);
    assert_eq!(play("swing"), [0, 1, 2, 1, 0, 1, 2]);
    assert_eq!(play("back"), [5, 4, 3, 5, 4, 3]);
    assert_eq!(play("bounce"), [3, 2, 1, 2, 3, 2, 1, 2]);
    assert_eq!(play("blink"), [5, 0, 5, 0, 5, 0, 5, 0]);
    assert!(sheet.tags()[2].cycle().eq([3, 2, 1, 2]) && sheet.tags().len() == 3);
    assert_refused(sheet.state::<()>("jump"), &["jump", "swing"]);
}

#[test]
fn slices_give_pivots_and_hit_boxes_from_their_frame_on() {
    let sheet = load(TAGGED).unwrap();
    let [first, second, .., last] = sheet.frames() else { panic!("{sheet:?}") };
    assert_eq!([first.pivot, second.pivot, last.pivot], [None, Some(vec2(2.0, 8.0)), Some(vec2(2.0, 8.0))]);
    assert_eq!(
        [second.hit_box, last.hit_box],
        [[1.0, 2.0, 2.0, 6.0], [0.0, 0.0, 3.0, 3.0]].map(|area| Some(area.into()))
    );
    let sheet = sheet.with_hit_box("feet").unwrap().with_pivot("Hit Box").unwrap();
    assert_eq!(sheet.frames()[1].hit_box, Some(Rect::new(1.0, 6.0, 2.0, 2.0)));
    assert_eq!(sheet.frames()[1].pivot, Some(vec2(2.0, 5.0)));
}

const PACKED: &str = include_str!("samples/sheet/packed.json");

#[test]
fn a_rotated_trimmed_frame_is_drawn_upright_in_its_place() {
    let sprite = load(PACKED).unwrap().sprite().unwrap();
    let drawn = render(8, 8, |canvas| sprite.draw(canvas, 1.0));
    // Turned clockwise, its top left corner lay at the top right of the 5 x 3 pixels in the sheet.
    assert_eq!([drawn.pixel(1, 2), drawn.pixel(3, 2), drawn.pixel(1, 6)], [mark(14, 2), mark(14, 4), mark(10, 2)]);
    assert_eq!([drawn.pixel(0, 2), drawn.pixel(4, 2), drawn.pixel(1, 7)], [Color::BLACK; 3]);
}

#[test]
fn inner_padding_is_cut_off_and_a_pivot_is_a_share_of_the_size() {
    let sheet = load(PACKED).unwrap();
    assert_eq!(sheet.frames()[1].texture.source(), Rect::new(2.0, 2.0, 4.0, 2.0));
    assert_eq!(sheet.frames()[1].pivot, Some(vec2(2.0, 2.0)));
}

#[test]
fn the_picture_is_found_beside_the_sheet_when_its_path_is_the_authors_own() {
    let pictures = [("art/pages/a.png", 1), ("art/a.png", 2), ("art/hero.png", 3)]
        .map(|(name, alpha)| (name, png(32, 8, |_, _| Color::rgba(0, 0, 0, alpha))));
    for (named, found) in [("pages/a.png", 1), (r"C:\\Art\\a.png", 2), ("/home/me/a.png", 2), ("gone.png", 3), ("", 3)]
    {
        let json = six_frames(true, &format!(r#""image":"{named}""#));
        let sheet = Sheet::load(&assets(&[("art/hero.json", &json)], &pictures), "art/hero.json").unwrap();
        assert_eq!(sheet.frames()[0].texture.alpha_at(0, 0), found, "{named}");
    }
    let json = six_frames(true, r#""image":"gone.png""#);
    assert_refused(Sheet::load(&assets(&[("x.json", &json)], &[]), "x.json"), &["gone.png", "x.png"]);
}

#[test]
fn faults_are_named() {
    assert_refused(
        load(r#"{"frames":{"far":{"frame":{"x":30,"y":0,"w":4,"h":4}}}}"#),
        &["hero.JSON", "far", "32 x 16"],
    );
    assert_refused(load(&six_frames(true, r#""frameTags":[{"name":"run","from":4,"to":6}]"#)), &["run", "0 to 5"]);
    assert_refused(load("{}"), &["no frames"]);
    let many = vec![r#"{"frame":{"w":1,"h":1}}"#; 65_536].join(",");
    assert_refused(load(&format!(r#"{{"frames":[{many}]}}"#)), &["limit of 65535 frames"]);
    assert_refused(load(&format!(r#"{{"frames":[{{"duration":{}"#, "[".repeat(99_999))), &["recursion limit"]);
}

#[test]
fn a_damaged_sheet_gives_an_error_or_a_picture() {
    let (picture, mut canvas) = (png(32, 16, mark), Canvas::new((8, 8)));
    let json = ["tagged", "packed", "pages"].map(|name| (format!("sheet/{name}.json"), "t.json"));
    let aseprite = ["tiles", "indexed"].map(|name| (format!("aseprite/{name}.aseprite"), "t.ase"));
    for (file, name) in json.into_iter().chain(aseprite) {
        damage(&sample(&file), |file| {
            let mut sprite = Sheet::load(&assets(&[], &[(name, file), ("t.png", picture.clone())]), name)?.sprite()?;
            sprite.update(ms(1000));
            canvas.begin((8, 8));
            sprite.draw(&mut canvas, 1.0);
            Ok(())
        });
    }
}

/// Loads an export with these frame names, and the tags `idle` and `run` over these frames of the sprite.
fn load_export(names: &[&str], idle: [u32; 2], run: [u32; 2]) -> Sheet {
    let frames =
        names.iter().map(|name| serde_json::json!({ "filename": format!("{name}.ase"), "frame": { "w": 1, "h": 1 } }));
    let tags = [("idle", idle), ("run", run)]
        .map(|(name, [from, to])| serde_json::json!({ "name": name, "from": from, "to": to }));
    let slice = serde_json::json!({ "name": "hitbox", "keys": [{ "frame": run[0], "bounds": { "w": 1, "h": 1 } }] });
    let meta = serde_json::json!({ "frameTags": tags, "slices": [slice] });
    load(&serde_json::json!({ "frames": Vec::from_iter(frames), "meta": meta }).to_string()).unwrap()
}

fn list_tags(sheet: &Sheet) -> Vec<(&str, std::ops::Range<usize>)> {
    sheet.tags().iter().map(|tag| (tag.name.as_str(), tag.frames.clone())).collect()
}

#[test]
fn tags_and_slices_skip_the_empty_frames_that_an_export_left_out() {
    let sheet = load_export(&["a 0", "a 2", "a 3", "a 4", "a 5"], [0, 2], [3, 4]);
    assert_eq!(list_tags(&sheet), [("idle", 0..2), ("run", 2..4)]);
    assert_eq!([1, 2].map(|frame| sheet.slices()[0].at(frame).is_some()), [false, true]);
    assert!(matches!(sheet.warnings(), [warning] if warning.contains("2 of the 3") && warning.contains("idle")));
    assert_eq!(list_tags(&load_export(&["a 1", "a 2", "a 3"], [0, 1], [2, 3])), [("idle", 0..1), ("run", 1..3)]);
    assert_eq!(list_tags(&load_export(&["a 1", "a 2", "a 3"], [0, 1], [2, 2])), [("idle", 0..2), ("run", 2..3)]);
}

#[test]
fn an_export_of_one_tag_or_of_split_tags_finds_each_tag_by_name() {
    assert_eq!(list_tags(&load_export(&["a #run 0", "a #run 1"], [0, 1], [2, 3])), [("run", 0..2)]);
    assert_eq!(list_tags(&load_export(&["a #idle 0", "a #idle 1"], [0, 1], [2, 3])), [("idle", 0..2)]);
    let split = load_export(&["a #idle 0", "a #idle 1", "a #run 0", "a #run 1"], [0, 1], [5, 6]);
    assert_eq!(list_tags(&split), [("idle", 0..2), ("run", 2..4)]);
}

#[test]
fn a_multipack_is_one_sheet() {
    let create_pack = |frame: &str, other: &str, animations: &str| {
        let meta = format!(r#""meta":{{"image":"T.png","related_multi_packs":["{other}"]}}"#);
        format!(
            r#"{{"frames":{{"{frame}":{{"frame":{{"x":{frame},"w":4,"h":4}}}}}},"animations":{{{animations}}},{meta}}}"#
        )
    };
    let (first, second) = (create_pack("0", "b.json", r#""run":["4","0"]"#), create_pack("4", "a.json", ""));
    for file in ["a.json", "b.json"] {
        let sheet =
            Sheet::load(&assets(&[("a.json", &first), ("b.json", &second)], &[("t.png", png(8, 4, mark))]), file)
                .unwrap();
        assert_eq!((sheet.frames().len(), &played(sheet.sprite().unwrap(), "run")[..2]), (2, &[1, 0][..]));
        assert!(matches!(sheet.warnings(), [warning] if warning.contains("letter case")));
    }
}

#[test]
fn fractional_rectangles_are_rounded_and_reported() {
    let sheet = load(r#"{"frames":[{"frame":{"x":24.5,"y":0,"w":8,"h":7.5}}]}"#).unwrap();
    assert_eq!((sheet.frames()[0].texture.source(), sheet.warnings().len()), (Rect::new(25.0, 0.0, 7.0, 8.0), 1));
}

#[test]
fn create_sprites_starts_one_sprite_in_each_state() {
    let sheet = Sheet::load(&assets(&[("t.json", TAGGED)], &[("t.png", png(32, 16, mark))]), "t.json").unwrap();
    let sprites = sheet.create_sprites().unwrap();
    let first_frames = ["swing", "back", "bounce", "blink"].map(|name| sprites[name].frame().texture.source().x / 4.0);
    assert_eq!((sprites.len(), first_frames), (4, [0.0, 5.0, 3.0, 5.0]));
}
