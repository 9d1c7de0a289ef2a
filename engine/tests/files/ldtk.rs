//! LDtk projects.

use crate::support::{assert_close, assert_refused, assets, damage, mark, png, render, sample};
use engine::{
    Assets, Cell, Color, Image, Live, Rect, Result, TileMap,
    display::Canvas,
    ms,
    tilemap::{Direction, Property, World},
    vec2,
};
use serde_json::{Value, json};

fn read_project() -> Value {
    serde_json::from_slice(&sample("ldtk/project.ldtk")).unwrap()
}

fn create_assets(project: &Value, other_files: &[(&str, &str)]) -> Assets {
    assets(&[&[("p/a.ldtk", &*project.to_string())], other_files].concat(), &[("p/t.png", png(6, 2, mark))])
}

fn load_edited(edit: impl FnOnce(&mut Value)) -> Result<World> {
    let mut project = read_project();
    edit(&mut project);
    World::load(&create_assets(&project, &[]), "p/a.ldtk")
}

fn load_sample() -> World {
    load_edited(|_| {}).unwrap()
}

fn render_map(map: &TileMap) -> Image {
    render(8, 8, |canvas| map.draw(canvas, ms(0)))
}

#[test]
fn levels_have_their_position_size_fields_and_neighbors() {
    let world = load_sample();
    let (cave, shore) = (world.find_level("Cave").unwrap(), world.find_level("Shore").unwrap());
    assert_eq!(shore.get_bounds(), Rect::new(8.0, 2.0, 4.0, 6.0));
    assert_eq!(cave.map.background, Some(Color::hex(0x102030)));
    assert_eq!(Vec::from_iter(cave.map.properties.iter()), [("music", &Property::File("p/sounds/cave.ogg".into()))]);
    assert_eq!(
        Vec::from_iter(world.list_neighbors(cave).map(|(direction, level)| (direction, &*level.name))),
        [(Direction::East, "Shore")]
    );
    assert_eq!(world.warnings(), [""; 0]);
}

#[test]
fn tiles_are_drawn_in_file_order_with_their_offset_flips_and_opacity() {
    let image = render_map(&load_sample().levels[0].map);
    // The second tile is mirrored and covers x = 1..3. The third is aligned to its cell, and still in front.
    assert_eq!([0, 1, 2, 3].map(|x| image.pixel(x, 2)), [mark(0, 0), mark(5, 0), mark(2, 0), mark(3, 0)]);
    assert_close(image.pixel(6, 0), Color::BLACK.lerp(mark(4, 1), 0.5), 1);
    assert_eq!(image.pixel(7, 3), Color::BLACK);
}

#[test]
fn emptying_a_cell_removes_its_whole_stack() {
    let mut map = load_sample().levels.remove(0).map;
    let grid = map.layer_mut("Walls tiles").unwrap().cells_mut().unwrap();
    assert_eq!(grid.iter().count(), 3);
    grid.set(1, 1, None);
    assert_eq!([1, 2].map(|x| render_map(&map).pixel(x, 2)), [mark(1, 0), Color::BLACK]);
}

#[test]
fn an_int_grid_gives_terrain_and_tile_tags_give_classes() {
    let map = load_sample().levels.remove(0).map;
    let terrain = map.terrain("Walls", |tile| if tile.class == "wall" { Cell::SOLID } else { Cell::EMPTY }).unwrap();
    assert_eq!(
        [(0, 1), (1, 1), (2, 1), (3, 0)].map(|(column, row)| terrain.cell(column, row)),
        [Cell::SOLID, Cell::SOLID, Cell::EMPTY, Cell::EMPTY]
    );
    assert_eq!(map.tile_at("Walls", 3, 0).map(|tile| (tile.id, &*tile.class)), Some((3, "water")));
    let tagged = map.terrain("Walls tiles", |tile| {
        if tile.properties.text("__data") == Some("hard") && tile.class == "Solid" { Cell::SOLID } else { Cell::EMPTY }
    });
    assert_eq!([0, 1].map(|column| tagged.as_ref().unwrap().cell(column, 1)), [Cell::EMPTY, Cell::SOLID]);
}

#[test]
fn entities_have_their_box_fields_and_references() {
    let world = load_sample();
    let switch = world.levels[0].map.objects().next().unwrap();
    assert_eq!((&*switch.class, &*switch.name, switch.bounds()), ("Switch", "a", Rect::new(2.0, 1.0, 2.0, 3.0)));
    let fields = &switch.properties;
    assert_eq!([fields.get("delay"), fields.get("uses")], [Some(&Property::Float(2.0)), Some(&Property::Int(3))]);
    assert_eq!(
        (fields.flag("lit"), fields.color("glow"), fields.text("kind")),
        (true, Some(Color::hex(0xff8000)), Some("Lever"))
    );
    assert_eq!(fields.get("route"), Some(&Property::List(vec![Property::Point(vec2(7.0, 2.0))])));
    assert_eq!(fields.get("__tags"), Some(&Property::List(vec![Property::Text("usable".into())])));
    assert!(
        matches!(fields.get("icon"), Some(Property::Texture(icon)) if icon.source() == Rect::new(2.0, 0.0, 4.0, 2.0))
    );
    let Some(&Property::Object(target)) = fields.get("target") else { panic!("{fields:?}") };
    assert_eq!(
        world.find_object(target).map(|(level, object)| (&*level.name, &*object.class)),
        Some(("Shore", "Door"))
    );
}

#[test]
fn a_background_is_cropped_and_scaled_or_repeated() {
    let image = render_map(&load_sample().levels[1].map);
    assert_eq!(
        [0, 1, 2, 3, 4].map(|x| image.pixel(x, 1)),
        [mark(1, 0), mark(2, 0), mark(2, 0), mark(3, 0), Color::BLACK]
    );
    assert_eq!(image.pixel(0, 0), Color::BLACK);
    let repeated = load_edited(|project| {
        project["levels"][1]["bgPos"] = "Repeat".into();
        project["levels"][1]["__bgPos"] = json!({ "topLeftPx": [0, 1], "scale": [1, 1], "cropRect": [0, 0, 4, 2] });
    });
    let image = render_map(&repeated.unwrap().levels[1].map);
    assert_eq!([0, 5, 6].map(|y| image.pixel(3, y)), [mark(3, 1), mark(3, 0), Color::BLACK]);
}

#[test]
fn a_partial_tile_at_the_edge_of_a_tileset_counts() {
    let assets = assets(&[], &[("a.ldtk", sample("ldtk/project.ldtk")), ("t.png", png(5, 2, mark))]);
    // The mirrored tile has only its first column, which now lies on the right.
    assert_eq!(render_map(&World::load(&assets, "a.ldtk").unwrap().levels[0].map).pixel(1, 2), mark(1, 0));
}

#[test]
fn external_levels_are_read_and_reloaded() {
    let (directory, mut project) = (tempfile::tempdir().unwrap(), read_project());
    let write_file = |name: &str, bytes: Vec<u8>| std::fs::write(directory.path().join(name), bytes).unwrap();
    let mut level = project["levels"][0].clone();
    (project["levels"][0]["layerInstances"], project["levels"][0]["externalRelPath"]) =
        (Value::Null, "Cave.ldtkl".into());
    write_file("a.ldtk", project.to_string().into());
    write_file("t.png", png(6, 2, mark));
    write_file("Cave.ldtkl", level.to_string().into());
    let assets = Assets::folder(directory.path());
    let mut world = Live::new(&assets, |assets| World::load(assets, "a.ldtk")).unwrap();
    assert_eq!(render_map(&world.levels[0].map), render_map(&load_sample().levels[0].map));
    level["pxWid"] = 80.into();
    write_file("Cave.ldtkl", level.to_string().into());
    assert!(world.update(ms(200)));
    assert_eq!(world.levels[0].map.bounds().w, 80.0);
    assert_refused(World::load(&assets, "Cave.ldtkl"), &["load its .ldtk project"]);
}

#[test]
fn a_project_may_have_several_worlds_and_linear_ones_are_laid_out() {
    let mut project = read_project();
    let levels = std::mem::replace(&mut project["levels"], json!([]));
    project["worlds"] = json!([
        { "identifier": "Tower", "worldLayout": "LinearVertical", "levels": levels },
        { "identifier": "Empty", "worldLayout": "Free", "levels": [] },
    ]);
    let assets = create_assets(&project, &[]);
    let worlds = World::load_all(&assets, "p/a.ldtk").unwrap();
    assert_eq!(Vec::from_iter(worlds.iter().map(|world| &*world.name)), ["Tower", "Empty"]);
    assert_eq!(worlds[0].levels[1].position, vec2(0.0, 4.0));
    assert!(World::load(&assets, "p/a.ldtk").unwrap().warnings()[0].contains("Empty"));
    assert_refused(TileMap::load(&assets, "p/a.ldtk"), &["2 levels", "World::load"]);
}

#[test]
fn a_missing_tileset_is_an_error_only_where_it_is_drawn() {
    let remove_image = |project: &mut Value| project["defs"]["tilesets"][0]["relPath"] = "gone.png".into();
    assert_refused(load_edited(remove_image), &["a.ldtk", "Cave", "Walls", "gone.png"]);
    let world = load_edited(|project| {
        remove_image(project);
        project["levels"][0]["layerInstances"][1]["visible"] = false.into();
    });
    assert!(
        world
            .as_ref()
            .unwrap()
            .warnings()
            .iter()
            .any(|warning| warning.contains("Decor") && warning.contains("gone.png"))
    );
    assert_eq!(world.unwrap().levels[0].map.tile_at("Walls", 0, 1).unwrap().class, "wall");
}

#[test]
fn malformed_and_oversized_layers_are_refused() {
    let edit_walls =
        |key: &str, value: Value| load_edited(|project| project["levels"][0]["layerInstances"][1][key] = value);
    assert_refused(edit_walls("intGridCsv", json!([1, 2])), &["Walls", "2 values for its 4 x 2 cells"]);
    assert_refused(edit_walls("__gridSize", 0.into()), &["tile size 0 x 0"]);
    assert_refused(edit_walls("__cWid", 2_000_000.into()), &["limit"]);
    assert_refused(load_edited(|project| *project = json!({ "levels": [] })), &["a.ldtk", "missing field `defs`"]);
}

#[test]
fn a_damaged_project_gives_an_error_or_an_image() {
    let (image, mut canvas) = (png(6, 2, mark), Canvas::new((16, 16)));
    damage(&sample("ldtk/project.ldtk"), |file| {
        canvas.begin((16, 16));
        World::load(&assets(&[], &[("a.ldtk", file), ("t.png", image.clone())]), "a.ldtk")
            .map(|world| world.draw(&mut canvas, ms(0)))
    });
}
