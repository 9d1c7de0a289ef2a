//! Reading maps.

use crate::support::{assert_refused, assets, damage, mark, png, sample};
use base64::{Engine, engine::general_purpose::STANDARD};
use engine::{
    Assets, Color, Rect, Result, TileMap,
    display::Canvas,
    ms,
    tilemap::{Grid, ObjectShape, Property, TileRef},
    vec2,
};
use flate2::{Compression, read};
use proptest::{prelude::*, test_runner::RngSeed};
use std::{collections::HashMap, io::Read, path::Path};

/// Ten columns and five rows of 4 px tiles.
pub const TILESET: &str = r#"<tileset firstgid="1" tilewidth="4" tileheight="4"><image source="t.png"/></tileset>"#;

pub fn create_document(attributes: &str, body: &str) -> String {
    format!(r#"<map orientation="orthogonal" tilewidth="4" tileheight="4" {attributes}>{body}</map>"#)
}

pub fn load_with_files(attributes: &str, body: &str, others: &[(&str, &str)]) -> Result<TileMap> {
    let text = create_document(attributes, body);
    TileMap::load(&assets(&[&[("a.tmx", &*text)], others].concat(), &[("t.png", png(40, 20, mark))]), "a.tmx")
}

pub fn load_map(body: &str) -> Result<TileMap> {
    load_with_files(r#"width="2" height="2""#, body, &[])
}

fn create_layer(data: &str) -> String {
    format!(r#"{TILESET}<layer name="ground" width="2" height="2">{data}</layer>"#)
}

fn list_gids(map: &TileMap) -> Vec<(i32, i32, u32)> {
    map.layers()[0].cells().unwrap().iter().map(|(column, row, cell)| (column, row, cell.gid())).collect()
}

fn encode_base64(compression: &str, cells: &[u32]) -> String {
    let (plain, mut packed) = (cells.iter().flat_map(|cell| cell.to_le_bytes()).collect::<Vec<_>>(), Vec::new());
    match compression {
        "zlib" => _ = read::ZlibEncoder::new(&plain[..], Compression::fast()).read_to_end(&mut packed),
        "gzip" => _ = read::GzEncoder::new(&plain[..], Compression::fast()).read_to_end(&mut packed),
        "zstd" => ruzstd::encoding::compress(&plain[..], &mut packed, ruzstd::encoding::CompressionLevel::Fastest),
        _ => packed = plain,
    }
    format!("<data encoding=\"base64\" compression=\"{compression}\">\n {}\n</data>", STANDARD.encode(packed))
}

#[test]
fn a_layer_becomes_terrain_where_it_is_drawn() {
    let cells =
        r#"<layer name="ground" width="2" height="2" offsetx="100"><data encoding="csv">0,0,0,7</data></layer>"#;
    let map = load_map(&format!("{TILESET}{cells}")).unwrap();
    let terrain = map.terrain("ground", |_| engine::Cell::SOLID).unwrap();
    let solid =
        [[5.0, 5.0], [101.0, 5.0], [105.0, 1.0], [105.0, 5.0]].map(|at| terrain.overlaps(Rect::at(at, [2.0; 2])));
    assert_eq!(solid, [false, false, false, true]);
    assert_refused(map.terrain("Ground", |_| engine::Cell::SOLID), &["\"Ground\"", "[\"ground\"]"]);
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let xml = r#"<data><tile gid="1"/><tile/><tile gid="45"/><tile gid="2"/></data>"#.to_owned();
    let csv = "<data encoding=\"csv\">\r\n1,0,\r\n45, 2\r\n</data>".to_owned();
    for data in
        ["", "zlib", "gzip", "zstd"].map(|kind| encode_base64(kind, &[1, 0, 45, 2])).into_iter().chain([xml, csv])
    {
        assert_eq!(list_gids(&load_map(&create_layer(&data)).unwrap()), [(0, 0, 1), (0, 1, 45), (1, 1, 2)], "{data}");
    }
}

#[test]
fn a_wrong_count_of_cells_is_named() {
    assert_refused(
        load_map(&create_layer(&encode_base64("zlib", &[1; 3]))),
        &["a.tmx", "ground", "fewer cells than its 2 x 2"],
    );
    assert_refused(load_map(&create_layer(&encode_base64("zstd", &[1; 5]))), &["more cells"]);
    assert_refused(load_map(&create_layer(r#"<data encoding="csv">1,1,1,1,1</data>"#)), &["more cells"]);
    assert_refused(load_map(&create_layer(r#"<data encoding="csv">1,x,1,1</data>"#)), &["ground", "value 2", "\"x\""]);
}

#[test]
fn flags_are_no_part_of_a_tile_id() {
    let map = load_map(&create_layer(r#"<data encoding="csv">2684354605,0,0,268435457</data>"#)).unwrap();
    let cell = map.layers()[0].cells().unwrap().get(0, 0).unwrap();
    assert_eq!((cell.gid(), map.tile(cell).unwrap().id), (45, 44));
    // A quarter rotation clockwise takes the top left corner to the top right.
    let placement = map.placement(0, 0, cell).unwrap();
    assert_eq!([placement.apply([0.0, 0.0]), placement.apply([4.0, 0.0])], [vec2(4.0, 0.0), vec2(4.0, 4.0)]);
    assert_eq!(map.tile_at("ground", 1, 1).unwrap().id, 0);
}

#[test]
fn the_last_column_of_a_spaced_tileset_is_kept() {
    let source = |attributes: &str, id| {
        let tileset =
            format!(r#"<tileset tilewidth="16" tileheight="16" {attributes}><image source="t.png"/></tileset>"#);
        let text = create_document(r#"width="1" height="1""#, &tileset);
        let map = TileMap::load(&assets(&[("a.tmx", &text)], &[("t.png", png(356, 40, mark))]), "a.tmx").unwrap();
        map.tilesets()[0].tile(id).unwrap().texture().source().min()
    };
    assert_eq!([source(r#"spacing="1""#, 20), source(r#"spacing="1""#, 21)], [vec2(340.0, 0.0), vec2(0.0, 17.0)]);
    assert_eq!(source(r#"spacing="2" margin="3""#, 20), vec2(21.0, 21.0));
}

#[test]
fn an_infinite_map_has_cells_left_of_and_above_the_origin() {
    let chunk = |x, y| format!(r#"<chunk x="{x}" y="{y}" width="16" height="16">{}7</chunk>"#, "0,".repeat(255));
    let data = format!(r#"<data encoding="csv">{}{}</data>"#, chunk(-16, -16), chunk(1_000_000, 0));
    let map = load_with_files(r#"infinite="1" width="2" height="2""#, &create_layer(&data), &[]).unwrap();
    assert_eq!(list_gids(&map), [(-1, -1, 7), (1_000_015, 15, 7)]);
    assert_eq!(map.bounds(), Rect::new(-64.0, -64.0, 4_000_128.0, 128.0));
    assert_eq!(map.cell_of([-0.5, -4.0]), (-1, -1));
}

#[test]
fn each_path_is_relative_to_the_file_that_names_it() {
    let map = create_document(r#"width="1" height="1""#, r#"<tileset firstgid="1" source="../sets/t.tsx"/>"#);
    let texts = [("maps/a.tmx", &*map), ("sets/t.tsx", TILESET)];
    let map = TileMap::load(&assets(&texts, &[("sets/t.png", png(8, 4, mark))]), "maps/a.tmx").unwrap();
    assert_eq!(map.tilesets()[0].tiles().count(), 2);
    let visible = create_document(
        r#"width="1" height="1""#,
        r#"<tileset source="../sets/t.tsx"/><objectgroup><object gid="1"/></objectgroup>"#,
    );
    let misplaced = assets(&[("maps/a.tmx", &visible), texts[1]], &[("maps/t.png", png(8, 4, mark))]);
    assert_refused(
        TileMap::load(&misplaced, "maps/a.tmx"),
        &["t.tsx", &Path::new("sets").join("t.png").to_string_lossy()],
    );
}

#[test]
fn spaces_capitals_and_other_alphabets_in_paths_work() {
    let directory = tempfile::tempdir().unwrap();
    let text = create_document(r#"width="1" height="1""#, &TILESET.replace("t.png", "żółty kafel.PNG"));
    std::fs::write(directory.path().join("Моя карта.TMX"), format!("\u{feff}{text}")).unwrap();
    std::fs::write(directory.path().join("żółty kafel.PNG"), png(4, 4, mark)).unwrap();
    assert_eq!(
        TileMap::load(&Assets::folder(directory.path()), "Моя карта.TMX").unwrap().tilesets()[0].tiles().count(),
        1
    );
}

/// A map among the samples, or a damaged copy of one, beside the files that they name.
fn load_sample(file: Vec<u8>, image: &[u8]) -> Result<TileMap> {
    let texts = [("t.tsx", include_str!("samples/tmx/t.tsx")), ("o.tx", include_str!("samples/tmx/o.tx"))];
    TileMap::load(&assets(&texts, &[("a", file), ("t.png", image.into())]), "a")
}

#[test]
fn xml_and_json_give_the_same_objects_tiles_and_properties() {
    for file in ["tmx/rich.tmx", "tmj/rich.tmj"] {
        let map = load_sample(sample(file), &png(40, 20, mark)).unwrap();
        let properties = &map.properties;
        assert_eq!((properties.number("wind"), properties.flag("dark")), (Some(1.5), true));
        assert_eq!(properties.color("sky"), Some(Color::rgba(0x10, 0x20, 0x30, 0x80)));
        assert_eq!(properties.get("song"), Some(&Property::File("s.ogg".into())));
        assert_eq!(properties.text("poem"), Some("two\nlines"));
        assert!(matches!(properties.get("boss"), Some(Property::Class(boss)) if boss.number("lives") == Some(3.0)));

        assert_eq!(list_gids(&map), [(0, 0, 1), (1, 0, 2), (1, 1, 3)]);
        let spring = map.tile_at("ground", 1, 0).unwrap();
        assert_eq!((&*spring.class, spring.shapes[0].bounds()), ("spring", Rect::new(0.0, 2.0, 4.0, 2.0)));
        assert_eq!(map.tile_at("ground", 0, 0).unwrap().texture().alpha_at(0, 0), 0);

        let things = map.layer("things").unwrap();
        assert_eq!((things.opacity, things.parallax, things.tint), (0.25, vec2(0.25, 1.0), Color::hex(0xff8000)));
        assert_eq!((things.groups().collect(), things.properties.text("zone")), (vec!["outer"], Some("cave")));
        let [rail, tile, start, sign] = things.objects() else { panic!("{things:?}") };
        assert!((rail.points()[1] - vec2(11.0, 30.0)).norm() < 1e-4);
        assert_eq!((&*tile.class, tile.properties.number("power")), ("spring", Some(9.0)));
        assert_eq!(tile.bounds(), Rect::new(10.0, 24.0, 4.0, 4.0));
        assert_eq!((&*start.class, &start.shape, start.position), ("start", &ObjectShape::Point, vec2(13.0, 24.0)));
        assert_eq!(sign.shape, ObjectShape::Text("a < b".into()));
    }
}

#[test]
fn text_in_json_keeps_every_character() {
    let text = "<a> & \"b\"\r\n\t]]> &amp; ż\u{1b}";
    let map = serde_json::json!({
        "width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "properties": [{ "name": "note", "value": text }],
        "layers": [{ "type": "objectgroup", "objects": [{ "text": { "text": text } }] }],
    });
    let map = load_sample(map.to_string().into(), &[]).unwrap();
    assert_eq!(map.properties.text("note"), Some(text));
    assert_eq!(map.objects().next().unwrap().shape, ObjectShape::Text(text.into()));
}

#[test]
fn an_object_overrides_its_template_whose_tile_is_renumbered() {
    let template = |tileset| {
        format!(
            r#"<template><tileset firstgid="1" source="../{tileset}"/><object name="coin" gid="2147483651" width="8" height="8">
            <properties><property name="a" value="old"/><property name="b" value="kept"/></properties></object></template>"#
        )
    };
    let body = r#"<tileset firstgid="101" source="t.tsx"/><objectgroup>
        <object template="x/in.tx" x="1" y="9" width="2"><properties><property name="a" value="new"/></properties></object>
        <object template="x/out.tx" name="gem"/></objectgroup>"#;
    let (inside, outside) = (template("t.tsx"), template("u.tsx"));
    let files = [("t.tsx", TILESET), ("u.tsx", TILESET), ("x/in.tx", &inside), ("x/out.tx", &outside)];
    let map = load_with_files(r#"width="1" height="1""#, body, &files).unwrap();
    let [coin, gem] = map.layers()[0].objects() else { panic!("{map:?}") };
    assert_eq!((&*coin.name, coin.bounds()), ("coin", Rect::new(1.0, 1.0, 2.0, 8.0)));
    assert_eq!([coin.properties.text("a"), coin.properties.text("b")], [Some("new"), Some("kept")]);
    assert_eq!(coin.shape, ObjectShape::Tile(TileRef::new(103 | 1 << 31).unwrap()));
    assert!(matches!(gem.shape, ObjectShape::Tile(cell) if map.tile(cell).unwrap().id == 2 && gem.name == "gem"));
}

#[test]
fn a_cell_whose_tile_is_gone_is_named() {
    let map = load_map(&create_layer(r#"<data encoding="csv">1,51,0,0</data>"#)).unwrap();
    assert!(matches!(map.warnings(), [warning] if warning.contains("ground") && warning.contains("51")));
}

#[test]
fn a_tint_with_no_hash_and_an_unknown_blend_mode_are_named() {
    let map = load_map(r#"<imagelayer name="fog" tintcolor="123456" mode="multiply"/>"#).unwrap();
    assert!(matches!(map.warnings(), [mode, tint] if mode.contains("multiply") && tint.contains("tintcolor")));
    assert_eq!(map.layers()[0].tint, Color::WHITE);
}

#[test]
fn an_unknown_orientation_is_named() {
    let text = create_document("", "").replace("orthogonal", "oblique");
    assert_refused(load_sample(text.into(), &[]), &["oblique", "isometric"]);
}

#[test]
fn the_old_json_form_and_its_javascript_wrapper_are_read() {
    let json = String::from_utf8(sample("tmj/version-1.tmj")).unwrap();
    for text in [json.clone(), format!("(function(name,data){{\n TileMaps[name] = data;\n }})(\"a\",\n{json});")] {
        let map = load_sample(text.into(), &png(40, 20, mark)).unwrap();
        assert_eq!(
            (map.properties.color("sky"), map.properties.get("wind")),
            (Some(Color::hex(0x102030)), Some(&Property::Float(2.0)))
        );
        let [spring, ice] = [0, 1].map(|column| map.tile_at("ground", column, 0).unwrap());
        assert_eq!(
            (&*spring.class, spring.properties.number("power"), ice.properties.flag("slippery")),
            ("spring", Some(9.0), true)
        );
        assert_eq!(map.objects().next().unwrap().properties.get("song"), Some(&Property::File("s.ogg".into())));
    }
}

#[test]
fn null_in_json_is_a_missing_part() {
    let json = r#"{"width":1,"height":1,"tilewidth":4,"tileheight":4,"properties":null,
        "tilesets":[{"tilewidth":4,"tileheight":4,"image":"t.png","tiles":null,"tileoffset":null,"wangsets":null}],
        "layers":[{"width":1,"height":1,"data":[7],"objects":null,"chunks":null,"layers":null,"image":null},
        {"type":"objectgroup","data":null,"objects":[{"gid":null,"ellipse":null,"point":true,"text":null}]}]}"#;
    let map = load_sample(json.into(), &png(40, 20, mark)).unwrap();
    assert_eq!((list_gids(&map), &map.objects().next().unwrap().shape), (vec![(0, 0, 7)], &ObjectShape::Point));
}

#[test]
fn no_error_in_a_json_file_speaks_of_xml() {
    let json = String::from_utf8(sample("tmj/rich.tmj")).unwrap();
    let edits = [
        ("[1, 2, 0, 3]", "[1, 2]"),
        ("[1, 2, 0, 3]", r#"[1, "a", 0, 3]"#),
        (r#""tilewidth":4,"#, ""),
        (r#""id":1,"type""#, r#""type""#),
        ("#80102030", "blue"),
        ("{", ""),
    ];
    for (old, new) in edits {
        let message = load_sample(json.replacen(old, new, 1).into(), &png(40, 20, mark)).unwrap_err().to_string();
        assert!(!message.contains('<') && !message.contains("XML"), "{message}");
    }
}

#[test]
fn tile_layers_with_one_name_merge_into_one_terrain() {
    let create_ground = |offset, csv| {
        format!(
            r#"<layer name="ground" width="2" height="2" offsety="{offset}"><data encoding="csv">{csv}</data></layer>"#
        )
    };
    let map = load_map(&format!("{TILESET}{}{}", create_ground(0, "1,0,0,0"), create_ground(4, "0,0,0,1"))).unwrap();
    let terrain = map.terrain("ground", |_| engine::Cell::SOLID).unwrap();
    assert_eq!(
        [(0, 0), (1, 1), (1, 2)].map(|(column, row)| terrain.cell(column, row) == engine::Cell::SOLID),
        [true, false, true]
    );
}

#[test]
fn files_past_a_limit_are_refused_by_name() {
    let size = r#"width="1" height="1""#;
    assert_refused(load_with_files(r#"width="100000" height="100000""#, "", &[]), &["limit", "8192 x 8192"]);
    let huge = r#"<layer width="8192" height="8192"><data encoding="csv">1</data></layer>"#;
    assert_refused(load_map(&huge.repeat(7)), &["limit of 1536 MiB"]);
    assert_refused(load_map(&("<group>".repeat(50_000) + &"</group>".repeat(50_000))), &["limit of 64 deep"]);
    let (open, close) = (r#"<properties><property type="class">"#, "</property></properties>");
    assert_refused(load_map(&(open.repeat(999) + &close.repeat(999))), &["limit of 64 deep"]);
    let far = r#"<tileset><tile id="4000000000"><image source="t.png"/></tile></tileset>"#;
    assert_refused(load_map(far), &["limit of 1048576"]);
    assert_refused(load_map(&format!("<tileset>{}", "<grid/>".repeat(2_500_000))), &["limit of 2500000 XML elements"]);
    let long_name = format!(r#"<template><object name="{}"/></template>"#, "n".repeat(1 << 20));
    let copies = format!("<objectgroup>{}</objectgroup>", r#"<object template="w.tx"/>"#.repeat(256));
    assert_refused(load_with_files(size, &copies, &[("w.tx", &long_name)]), &["limit of 256 MiB"]);
    assert_refused(load_sample(r#"{"layers":["#.repeat(99).into(), &[]), &["limit of 128 deep"]);
    let cycle = r#"<template><object template="r.tx"/></template>"#;
    let body = r#"<objectgroup><object template="r.tx"/></objectgroup>"#;
    assert_refused(load_with_files(size, body, &[("r.tx", cycle)]), &["r.tx", "limit"]);
    let cycle = r#"<tileset source="r.tsx"/>"#;
    assert_refused(
        load_with_files(size, &format!(r#"{cycle}<objectgroup><object gid="1"/></objectgroup>"#), &[("r.tsx", cycle)]),
        &["r.tsx", "limit"],
    );
}

#[test]
fn a_tileset_of_the_most_tiles_loads() {
    let text = create_document(r#"width="1" height="1""#, &TILESET.replace('4', "1"));
    let map = load_sample(text.into(), &png(1024, 1024, |_, _| Color::WHITE)).unwrap();
    assert_eq!(map.tilesets()[0].tiles().count(), 1 << 20);
}

#[test]
fn a_damaged_map_gives_an_error_or_an_image() {
    let (image, mut canvas) = (png(40, 20, mark), Canvas::new((64, 64)));
    for file in [
        "tmx/rich.tmx",
        "tmx/encodings.tmx",
        "tmj/rich.tmj",
        "tmj/encodings.tmj",
        "tmj/version-1.tmj",
        "tmx/hexagonal.tmx",
    ] {
        damage(&sample(file), |file| {
            canvas.begin((64, 64));
            load_sample(file, &image).map(|map| map.draw(&mut canvas, ms(120)))
        });
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_grid_holds_what_a_plain_table_would(edits in prop::collection::vec((-20..20, -20..20, 0..3_u32), 0..200)) {
        let (mut grid, mut table) = (Grid::default(), HashMap::new());
        for (column, row, gid) in edits {
            grid.set(column, row, TileRef::new(gid));
            table.insert((column, row), TileRef::new(gid));
        }
        prop_assert!(table.iter().all(|(&(column, row), &cell)| grid.get(column, row) == cell));
        prop_assert!(grid.iter().all(|(column, row, cell)| table[&(column, row)] == Some(cell)));
        prop_assert_eq!(grid.iter().count(), table.values().flatten().count());
    }
}
