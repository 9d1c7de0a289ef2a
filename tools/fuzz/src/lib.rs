//! What the targets share: each loads its input, and uses what loads as a game would.

use engine::{Assets, Canvas, Sheet, TileMap, ms, tilemap::World};

/// The input, beside the files that the samples name.
pub fn assets(name: &str, input: &[u8]) -> Assets {
    let files: [(&str, &[u8]); 7] = [
        (name, input),
        ("t.png", include_bytes!("../../../engine/examples/balloon.png")),
        ("t.tsx", include_bytes!("../../../engine/tests/files/samples/tmx/t.tsx")),
        ("o.tx", include_bytes!("../../../engine/tests/files/samples/tmx/o.tx")),
        ("m-9-9.tmx", include_bytes!("../../../engine/tests/files/samples/tmx/hexagonal.tmx")),
        ("as-tileset", br#"{"width":1,"height":1,"tilewidth":4,"tileheight":4,"tilesets":[{"source":"t"}],"layers":[{"width":1,"height":1,"data":[2]}]}"#),
        ("as-template", br#"<map width="1" height="1" tilewidth="4" tileheight="4"><objectgroup><object template="t"/></objectgroup></map>"#),
    ];
    files.into_iter().map(|(name, bytes)| (name, bytes.to_vec())).collect()
}

pub fn canvas() -> Canvas {
    Canvas::new((64, 64))
}

pub fn sheet(name: &str, input: &[u8]) {
    if let Ok(mut sprite) = Sheet::load(&assets(name, input), name).and_then(|sheet| sheet.sprite()) {
        sprite.update(ms(1000));
        sprite.draw(&mut canvas(), 1.0);
    }
}

/// Tries the input as a map, as a map's tileset and as an object's template.
pub fn tiled(input: &[u8]) {
    let assets = assets("t", input);
    if let Some(map) = ["t", "as-tileset", "as-template"].iter().find_map(|file| TileMap::load(&assets, file).ok()) {
        map.draw(&mut canvas(), ms(120));
        map.objects().for_each(|object| _ = std::hint::black_box((object.points(), object.bounds())));
    }
}

pub fn load_world(name: &str, input: &[u8]) {
    for world in World::load_all(&assets(name, input), name).unwrap_or_default() {
        world.draw(&mut canvas(), ms(120));
        world.levels.iter().for_each(|level| _ = std::hint::black_box(world.list_neighbors(level).count()));
    }
}

/// The engine tells Tiled's two formats apart in this way.
pub fn is_json(input: &[u8]) -> bool {
    !input.trim_ascii_start().starts_with(b"<")
}
