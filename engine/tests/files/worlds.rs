//! Tiled worlds.

use crate::support::{assert_refused, assets, damage, mark, png, render, sample};
use engine::{
    Assets, Color, Live, Rect, Result, ms,
    tilemap::{Direction, World},
    vec2,
};

const MAP: &str = r#"<map width="2" height="2" tilewidth="4" tileheight="4"><tileset firstgid="1" source="t.tsx"/>
    <layer width="2" height="2"><data encoding="csv">2,0,0,0</data></layer></map>"#;
const TILESET: &str = r#"<tileset tilewidth="4" tileheight="4"><image source="t.png"/></tileset>"#;

fn load_world(world: &[u8], image: &[u8]) -> Result<World> {
    let maps = ["w/m-9-9.tmx", "w/m-0-1.tmx", "w/m-1-2.tmx", "w/m-0-2.tmx~", "w/old/m-5-5.tmx"].map(|name| (name, MAP));
    let files = [("w/a.world", world.to_vec()), ("w/t.png", image.into()), ("w/t.tsx", TILESET.into())];
    World::load(&assets(&maps, &files), "w/a.world")
}

fn load_sample() -> World {
    load_world(&sample("world/patterns.world"), &png(8, 4, mark)).unwrap()
}

#[test]
fn maps_are_placed_by_their_entry_or_their_name() {
    let world = load_sample();
    let levels: Vec<_> = world.levels.iter().map(|level| (level.name.as_str(), level.position)).collect();
    assert_eq!(levels, [("m-9-9", vec2(-8.0, 0.0)), ("m-0-1", vec2(0.0, 0.0)), ("m-1-2", vec2(8.0, 8.0))]);
    assert_eq!(world.get_bounds(), Rect::new(-8.0, 0.0, 24.0, 16.0));
    let image = render(16, 16, |canvas| world.draw(canvas, ms(0)));
    assert_eq!([image.pixel(0, 0), image.pixel(9, 8), image.pixel(9, 0)], [mark(4, 0), mark(5, 0), Color::BLACK]);
}

#[test]
fn maps_share_the_texture_of_their_tileset() {
    let world = load_sample();
    let [first, second] = [0, 1].map(|index| world.levels[index].map.tilesets()[0].tile(0).unwrap().texture());
    assert_eq!(first, second);
}

#[test]
fn neighbors_touch_by_an_edge_or_a_corner_or_overlap() {
    let list_directions = |world: &World| Vec::from_iter(world.list_neighbors(&world.levels[1]).map(|entry| entry.0));
    let mut world = load_sample();
    assert_eq!(list_directions(&world), [Direction::West, Direction::SouthEast]);
    (world.levels[0].position.x, world.levels[2].position) = (-9.0, vec2(7.0, 7.0));
    assert_eq!(list_directions(&world), [Direction::Overlapping]);
    world.levels[2].depth = 1;
    assert_eq!(list_directions(&world), [Direction::Above]);
}

#[test]
fn errors_name_the_world_and_the_cause() {
    let load = |text: &str| load_world(text.as_bytes(), &[]);
    assert_refused(load(r#"{"maps":[{"fileName":"gone.tmx"}]}"#), &["a.world", "gone.tmx"]);
    assert_refused(load(r#"{"patterns":[{"regexp":"m-(\\d+)"}]}"#), &["a.world", "two capture groups"]);
    assert_refused(load("{}"), &["neither maps nor patterns"]);
    assert_refused(
        load(&format!(r#"{{"maps":[{}]}}"#, [r#"{"fileName":""}"#; 65_537].join(","))),
        &["limit of 65536 levels"],
    );
    assert!(load(r#"{"patterns":[{"regexp":"(x)(y)"}]}"#).unwrap().warnings()[0].contains("matches no file"));
}

#[test]
fn a_new_file_that_matches_a_pattern_reloads_the_world() {
    let directory = tempfile::tempdir().unwrap();
    let write_file = |name: &str, text: &str| std::fs::write(directory.path().join(name), text).unwrap();
    write_file("a.world", r#"{"patterns":[{"regexp":"(\\d)-(\\d)"}]}"#);
    // The file system's clock may be too coarse to separate two writes.
    #[cfg(unix)]
    std::fs::File::open(directory.path()).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let mut world = Live::new(&Assets::folder(directory.path()), |assets| World::load(assets, "a.world")).unwrap();
    write_file("1-2.tmx", r#"<map width="1" height="1" tilewidth="1" tileheight="1"/>"#);
    assert!(world.update(ms(200)));
    assert_eq!(world.levels[0].position, vec2(1.0, 2.0));
}

#[test]
fn a_damaged_world_gives_an_error_or_a_world() {
    let image = png(8, 4, mark);
    damage(&sample("world/patterns.world"), |file| load_world(&file, &image));
}
