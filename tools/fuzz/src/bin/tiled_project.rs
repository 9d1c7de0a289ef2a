#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let map = br#"<map class="lift" width="1" height="1" tilewidth="4" tileheight="4"/>"#;
    let assets = engine::Assets::from_iter([("t.tiled-project", input.to_vec()), ("t.tmx", map.to_vec())]);
    let map = engine::TileMap::load(&assets, "t.tmx").expect("a broken project is only a warning");
    std::hint::black_box(map.properties.iter().count());
});
