//! Levels as their authors really save them.

use crate::support::*;
use engine::{Assets, vec2};
use game::rules::{Block, Course};

/// The start is at (60, 80), on a floor of rock.
fn create_level(objects: &str) -> String {
    tmx(&["....", ".S..", "####"], objects, "")
}

#[test]
fn the_ground_follows_the_offset_of_its_layer_and_its_group() {
    for offset in [80.0, 13.0, -30.0] {
        let moved_layer = create_level("").replace(r#"name="ground""#, &format!(r#"name="ground" offsety="{offset}""#));
        let moved_group = create_level("")
            .replace("<layer", &format!(r#"<group offsety="{offset}"><layer"#))
            .replace("</layer>", "</layer></group>");
        for level in [moved_layer, moved_group] {
            let mut trial = Trial::of(&level.replace(r#" y="80""#, r#" y="40""#));
            assert_eq!(trial.run(60, IDLE).feet(), vec2(60.0, 80.0 + offset));
        }
    }
}

#[test]
fn every_visible_ground_layer_counts() {
    let get_block = |attributes: &str| {
        let data = r#"<data encoding="csv">2,0,0,0,0,0,0,0,0,0,0,0</data>"#;
        let layer = format!(r#"<layer name="Ground" width="4" height="3" {attributes}>{data}</layer><objectgroup>"#);
        let blocks = Trial::of(&create_level("").replace("<objectgroup>", &layer)).course.blocks;
        [blocks.get_block(0, 0), blocks.get_block(0, 2)]
    };
    assert_eq!([get_block(""), get_block(r#"visible="0""#)], [[Block::Ice, Block::Rock], [Block::Air, Block::Rock]]);
}

#[test]
fn classes_of_tiles_ignore_letter_case() {
    let tileset = format!(
        r#"<tileset firstgid="1" tilewidth="40" tileheight="40"><image source="{}"/><tile id="0" type="Thorns"/></tileset><layer"#,
        asset("levels/kit.png").display()
    );
    assert_eq!(Trial::of(&create_level("").replace("<layer", &tileset)).course.blocks.get_block(0, 2), Block::Thorns);
}

#[test]
fn hidden_objects_are_not_in_play() {
    let ember = point("ember", 100, 40, "");
    let hidden_object = ember.replace("<object ", r#"<object visible="0" "#);
    let level = create_level(&format!(r#"{ember}{hidden_object}</objectgroup><objectgroup visible="0">{ember}"#));
    assert_eq!(Trial::of(&level).course.find_entities(game::rules::Kind::Ember).count(), 1);
}

#[test]
fn a_number_may_be_a_string_and_other_text_is_reported() {
    let load_course = |value: &str| {
        let lift = area("lift", [0, 0, 40, 14], &format!("dx={value}")).replace(r#" type="float""#, "");
        Trial::of(&create_level(&lift)).course
    };
    assert_eq!(load_course("2").entities[0].path.last(), Some(&vec2(80.0, 0.0)));
    assert!(load_course("2,5").warnings.iter().any(|warning| warning.contains(r#""dx""#)));
}

#[test]
fn an_isometric_map_is_refused() {
    let map = br#"<map orientation="isometric" width="1" height="1" tilewidth="8" tileheight="4"/>"#;
    let error = Course::load(&Assets::from_iter([("a.tmx", &map[..])]), "a.tmx".as_ref()).unwrap_err();
    assert_eq!(error.to_string(), "a.tmx: a level must be an orthogonal map");
}
