//! The files that a Tiled map refers to: images, projects, and ones that are missing.

use crate::{
    aseprite_writer,
    maps::{TILESET, create_document, load_map, load_with_files},
    support::{RED, assert_refused, assets, mark, png, render},
};
use base64::{Engine, engine::general_purpose::STANDARD};
use engine::{Assets, Color, TileMap, ms, tilemap::Property};
use serde_json::json;

const SIZE: &str = r#"width="2" height="2""#;

fn create_layer(attributes: &str, gid: u32) -> String {
    format!(r#"<layer name="ground" {SIZE} {attributes}><data encoding="csv">{gid},0,0,0</data></layer>"#)
}

#[test]
fn a_tileset_image_may_be_aseprite_svg_or_embedded() {
    let cel = aseprite_writer::pixels(0, [4, 4], &[255, 0, 0, 255].repeat(16));
    let aseprite = aseprite_writer::file([4, 4], 32, 1, &[vec![aseprite_writer::layer(1, 0, 0, 0, 255), cel]]);
    let svg =
        br#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><path d="M0 0H4V4H0z" fill="red"/></svg>"#;
    let data = STANDARD.encode(png(4, 4, |_, _| RED));
    for image in [
        r#"<image source="t.ASE"/>"#.into(),
        r#"<image source="t.svg"/>"#.into(),
        format!(r#"<image format="png"><data encoding="base64">{data}</data></image>"#),
        format!(r#"<image source="data:image/png;base64,{data}"/>"#),
    ] {
        let text =
            create_document(SIZE, &(TILESET.replace(r#"<image source="t.png"/>"#, &image) + &create_layer("", 1)));
        let map =
            TileMap::load(&assets(&[("a.tmx", &text)], &[("t.ASE", aseprite.clone()), ("t.svg", svg.into())]), "a.tmx")
                .unwrap();
        assert_eq!(render(4, 4, |canvas| map.draw(canvas, ms(0))).pixel(3, 3), RED, "{image}");
    }
}

#[test]
fn a_missing_file_is_an_error_only_if_a_visible_layer_needs_it() {
    let missing_image =
        r#"<tileset firstgid="60" tilewidth="4" tileheight="4" tilecount="2"><image source="gone.png"/></tileset>"#;
    let missing_tile = r#"<tileset firstgid="60"><tile id="1"><image source="gone.png"/></tile></tileset>"#;
    let bodies = [missing_image, missing_tile, r#"<tileset firstgid="60" source="gone.tsx"/>"#].into_iter().flat_map(
        |tileset| {
            [create_layer("VISIBILITY", 61), r#"<objectgroup><object gid="61" VISIBILITY/></objectgroup>"#.into()]
                .map(|layer| format!("{tileset}{layer}"))
        },
    );
    let others = [
        r#"<group VISIBILITY><imagelayer><image source="gone.jpg"/></imagelayer></group>"#,
        r#"<objectgroup VISIBILITY><object template="gone.tx"/></objectgroup>"#,
    ];
    for body in bodies.chain(others.map(String::from)).map(|body| format!("{TILESET}{}{body}", create_layer("", 50))) {
        assert_refused(load_map(&body.replace("VISIBILITY", "")), &["a.tmx", "gone."]);
        let map = load_map(&body.replace("VISIBILITY", r#"visible="0""#)).unwrap();
        assert!(matches!(map.warnings(), [warning] if warning.contains("gone.")), "{body}: {:?}", map.warnings());
    }
}

#[test]
fn a_hidden_collision_layer_keeps_its_classes_without_its_image() {
    let tileset = TILESET.replace("t.png\"/>", r#"gone.png"/><tile id="2" type="solid"/>"#);
    let map = load_map(&(tileset + &create_layer(r#"visible="0""#, 3))).unwrap();
    assert_eq!(map.tile_at("ground", 0, 0).unwrap().class, "solid");
}

#[test]
fn a_reference_with_the_wrong_letter_case_is_resolved_and_reported() {
    let body = format!(r#"<tileset firstgid="1" source="Sets/T.tsx"/>{}"#, create_layer("", 1));
    let tileset = TILESET.replace("t.png", "../T.PNG");
    let map = load_with_files(SIZE, &body, &[("sets/t.tsx", &tileset)]).unwrap();
    assert_eq!(map.warnings().iter().filter(|warning| warning.contains("letter case")).count(), 2);
    assert_refused(load_with_files(SIZE, &body, &[("sets/t.tsx", &tileset), ("sets/t.TSX", &tileset)]), &["T.tsx"]);

    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("a.tmx"), create_document(SIZE, &TILESET.replace("t.png", "T.png"))).unwrap();
    std::fs::write(directory.path().join("t.png"), png(4, 4, mark)).unwrap();
    assert_eq!(TileMap::load(&Assets::folder(directory.path()), "a.tmx").unwrap().tilesets()[0].tiles().count(), 1);
}

#[test]
fn classes_get_their_defaults_from_the_nearest_project() {
    let project = json!({ "objectTypesFile": "types.xml", "propertyTypes": [
        { "name": "lift", "type": "class", "members": [
            { "name": "dx", "type": "float", "value": 4 }, { "name": "dy", "type": "float", "value": 5 },
            { "name": "lamp", "type": "class", "propertyType": "light", "value": { "radius": 7 } } ] },
        { "name": "light", "type": "class", "members": [
            { "name": "color", "type": "color", "value": "#ff0000ff" }, { "name": "radius", "type": "int", "value": 1 },
            { "name": "sound", "type": "file", "value": "hum.ogg" } ] },
    ] });
    let types = r#"<objecttypes><objecttype name="door"><property name="locked" type="bool" default="true"/></objecttype></objecttypes>"#;
    let lamp = json!({ "name": "lamp", "type": "class", "propertytype": "light", "value": { "color": "#ffff0000" } });
    let map = json!({ "width": 1, "height": 1, "tilewidth": 4, "tileheight": 4, "class": "light", "layers": [
        { "type": "objectgroup", "objects": [
            { "type": "lift", "properties": [{ "name": "dy", "type": "float", "value": 1 }, lamp] }, { "type": "door" } ] } ] });
    let files = [
        ("p/game.tiled-project", &*project.to_string()),
        ("p/types.xml", types),
        ("far.tiled-project", "{}"),
        ("p/maps/a.tmj", &map.to_string()),
    ];
    let map = TileMap::load(&assets(&files, &[]), "p/maps/a.tmj").unwrap();
    assert_eq!(map.properties.get("sound"), Some(&Property::File("p/hum.ogg".into())));
    let [lift, door] = map.layers()[0].objects() else { panic!("{map:?}") };
    assert_eq!([lift.properties.number("dx"), lift.properties.number("dy")], [Some(4.0), Some(1.0)]);
    let Some(Property::Class(lamp)) = lift.properties.get("lamp") else { panic!("{lift:?}") };
    assert_eq!(
        (lamp.color("color"), lamp.number("radius"), lamp.iter().count()),
        (Some(Color::hex(0xff0000)), Some(7.0), 3)
    );
    assert!(door.properties.flag("locked"));
}

#[test]
fn a_broken_project_is_reported() {
    let cycle = r#"{"propertyTypes":[{"name":"a","members":[{"name":"b","type":"class","propertyType":"a"}]}]}"#;
    for project in ["{", cycle] {
        let map = load_with_files(SIZE, r#"<layer class="a"/>"#, &[("p.tiled-project", project)]).unwrap();
        assert!(matches!(map.warnings(), [warning] if warning.contains("p.tiled-project")));
    }
}
