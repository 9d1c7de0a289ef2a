use engine::{
    Cell, Color, Image, TileMap,
    tilemap::{Autotiler, Grid, MapLayer, Orientation, Tileset, WangSet},
};
use std::collections::HashSet;

const SIDE: i32 = 8;

/// Creates an empty map whose tileset has 256 tiles and `wang_set`.
fn create_map(wang_set: WangSet) -> TileMap {
    let texture = Image::from_fn(256, 1, |_, _| Color::WHITE).unwrap().into();
    let mut tileset = Tileset::from_sheet(&texture, [1, 1], 0, 0).unwrap();
    tileset.wang_sets.push(wang_set);
    let mut map = TileMap::new(Orientation::Orthogonal, [1, 1], [SIDE as u32; 2]).unwrap();
    map.add_tileset(tileset).unwrap();
    map.add_layer(MapLayer::from_cells("ground", Grid::default()));
    map
}

fn get_tile_id(map: &TileMap, column: i32, row: i32) -> Option<u32> {
    map.tile_at("ground", column, row).map(|tile| tile.id)
}

/// Paints and erases at random. `compute_id` gives the expected tile from whether the cell at an offset is painted.
fn check_random_edits(wang_set: WangSet, compute_id: impl Fn(&dyn Fn(i32, i32) -> bool) -> u32) {
    let (mut map, mut painted, mut random) = (create_map(wang_set), HashSet::new(), fastrand::Rng::with_seed(1));
    let mut terrain = map.terrain("ground", |_| Cell::SOLID).unwrap();
    let mut autotiler = Autotiler::new(&map, "ground", "rock").unwrap();
    for step in 0..400 {
        if step % 50 == 0 {
            autotiler = Autotiler::new(&map, "ground", "rock").unwrap();
        }
        let (column, row, is_painted) = (random.i32(0..SIDE), random.i32(0..SIDE), random.u8(0..3) > 0);
        _ = if is_painted { painted.insert((column, row)) } else { painted.remove(&(column, row)) };
        let changed_cells = autotiler.paint_cell(&mut map, column, row, is_painted.into());
        assert!(changed_cells.iter().all(|cell| cell.0.abs_diff(column) <= 1 && cell.1.abs_diff(row) <= 1));
        map.update_terrain(&mut terrain, "ground", changed_cells, |_| Cell::SOLID).unwrap();
        for (column, row) in (0..SIDE * SIDE).map(|index| (index % SIDE, index / SIDE)) {
            let is_painted =
                |x: i32, y: i32| painted.contains(&((column + x).clamp(0, SIDE - 1), (row + y).clamp(0, SIDE - 1)));
            assert_eq!(
                get_tile_id(&map, column, row),
                is_painted(0, 0).then(|| compute_id(&is_painted)),
                "step {step}"
            );
            assert_eq!(terrain.cell(column as u32, row as u32) == Cell::SOLID, is_painted(0, 0));
        }
    }
}

#[test]
fn an_edge_set_follows_the_four_neighbors() {
    check_random_edits(WangSet::from_edge_tiles("rock", std::array::from_fn(|mask| mask as u32)), |is_painted| {
        [(0, -1, 1), (1, 0, 2), (0, 1, 4), (-1, 0, 8)]
            .into_iter()
            .map(|(x, y, bit)| bit * u32::from(is_painted(x, y)))
            .sum()
    });
}

#[test]
fn a_blob_set_follows_the_eight_neighbors() {
    let masks = [
        0, 1, 4, 5, 7, 16, 17, 20, 21, 23, 28, 29, 31, 64, 65, 68, 69, 71, 80, 81, 84, 85, 87, 92, 93, 95, 112, 113,
        116, 117, 119, 124, 125, 127, 193, 197, 199, 209, 213, 215, 221, 223, 241, 245, 247, 253, 255,
    ];
    check_random_edits(WangSet::from_blob_tiles("rock", masks), |is_painted| {
        let offsets = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)].into_iter().enumerate();
        offsets.map(|(bit, (x, y))| u32::from(is_painted(x, y) && is_painted(x, 0) && is_painted(0, y)) << bit).sum()
    });
}

#[test]
fn a_corner_set_surrounds_a_cell_with_transitions() {
    let mut map = create_map(WangSet::from_corner_tiles("rock", std::array::from_fn(|mask| mask as u32)));
    assert_eq!(Autotiler::new(&map, "ground", "rock").unwrap().paint_cell(&mut map, 2, 2, 1).len(), 9);
    let list_ids = |map: &TileMap| [1, 2, 3].map(|row| [1, 2, 3].map(|column| get_tile_id(map, column, row).unwrap()));
    assert_eq!(list_ids(&map), [[2, 6, 4], [3, 15, 12], [1, 9, 8]]);
    Autotiler::new(&map, "ground", "rock").unwrap().paint_cell(&mut map, 3, 2, 0);
    assert_eq!(list_ids(&map), [[2, 4, 0], [3, 12, 0], [1, 8, 0]]);
}

#[test]
fn an_unknown_set_is_named_and_cells_outside_the_map_are_ignored() {
    let mut map = create_map(WangSet::from_edge_tiles("rock", [0; 16]));
    assert!(Autotiler::new(&map, "ground", "ice").unwrap_err().to_string().contains(r#""ice"; it has ["rock"]"#));
    assert_eq!(Autotiler::new(&map, "ground", "rock").unwrap().paint_cell(&mut map, i32::MAX, 0, 1), []);
}

#[cfg(feature = "tiled")]
#[test]
fn tiled_terrain_sets_are_painted_with_their_transformations() {
    // All grass, all sand, sand in the top left corner, and sand along the top.
    let wang_tiles = ["0,1,0,1,0,1,0,1", "0,2,0,2,0,2,0,2", "0,1,0,1,0,1,0,2", "0,2,0,1,0,1,0,2"].iter().zip(0..);
    let wang_tiles: String =
        wang_tiles.map(|(id, tile)| format!(r#"<wangtile tileid="{tile}" wangid="{id}"/>"#)).collect();
    let colors = r#"<wangcolor name="grass"/><wangcolor name="sand"/>"#;
    let current_format =
        format!(r#"<wangsets><wangset name="Terrains" type="corner">{colors}{wang_tiles}</wangset></wangsets>"#);
    let old_format = r#"<terraintypes><terrain name="grass"/><terrain name="sand"/></terraintypes><tile id="0" terrain="0,0,0,0"/>
        <tile id="1" terrain="1,1,1,1"/><tile id="2" terrain="1,0,0,0"/><tile id="3" terrain="1,1,0,0"/>"#;
    for sets in [&current_format, old_format] {
        let text = format!(
            r#"<map width="3" height="3" tilewidth="1" tileheight="1"><tileset tilewidth="1" tileheight="1">
            <image source="t.png"/><transformations rotate="1"/>{sets}</tileset>
            <layer name="ground" width="3" height="3"><data encoding="csv">1,1,1,1,1,1,1,1,1</data></layer></map>"#
        );
        let directory = tempfile::tempdir().unwrap();
        std::fs::write(directory.path().join("a.tmx"), text).unwrap();
        Image::from_fn(4, 1, |_, _| Color::WHITE).unwrap().save(directory.path().join("t.png")).unwrap();
        let mut map = TileMap::load(&engine::Assets::folder(directory.path()), "a.tmx").unwrap();
        assert_eq!(map.tilesets()[0].wang_sets[0].color_names, ["grass", "sand"]);
        Autotiler::new(&map, "ground", "Terrains").unwrap().paint_cell(&mut map, 1, 1, 2);
        let ids = [0, 1, 2].map(|row| [0, 1, 2].map(|column| get_tile_id(&map, column, row).unwrap()));
        assert_eq!(ids, [[2, 3, 2], [3, 1, 3], [2, 3, 2]]);
        // In every transition, the tile's sandy top left corner lands on the painted cell.
        for (column, row, tile) in map.layers()[0].cells().unwrap().iter() {
            let corner = map.placement(column, row, tile).unwrap().apply([0.0, 0.0]);
            assert!(corner.min() >= 1.0 && corner.max() <= 2.0, "{column} {row}");
        }
    }
}

#[test]
fn set_tile_edits_the_named_layer_and_reports_an_unknown_one() {
    let mut map = create_map(WangSet::from_edge_tiles("wall", [0; 16]));
    map.set_tile("ground", 2, 3, engine::tilemap::TileRef::new(8)).unwrap();
    assert_eq!(get_tile_id(&map, 2, 3), Some(7));
    assert_eq!(map.get_cell_center((2, 3)), engine::vec2(2.5, 3.5));
    map.set_tile("ground", 2, 3, None).unwrap();
    assert_eq!(get_tile_id(&map, 2, 3), None);
    assert!(map.set_tile("sky", 0, 0, None).unwrap_err().to_string().contains(r#""sky"; it has ["ground"]"#));
}

#[test]
fn painting_many_cells_at_once_equals_painting_each() {
    let mut random = fastrand::Rng::with_seed(3);
    let cells: Vec<_> = (0..40).map(|_| (random.i32(-1..=SIDE), random.i32(-1..=SIDE))).collect();
    let blob_set = WangSet::from_blob_tiles("wall", std::array::from_fn(|id| id as u32));
    for wang_set in [blob_set, WangSet::from_corner_tiles("wall", std::array::from_fn(|id| id as u32))] {
        let [mut actual, mut expected] = [wang_set.clone(), wang_set].map(create_map);
        let mut autotiler = Autotiler::new(&expected, "ground", "wall").unwrap();
        let changed_cells = autotiler.clone().paint_cells(&mut actual, cells.clone(), 1);
        cells.iter().for_each(|&(column, row)| drop(autotiler.paint_cell(&mut expected, column, row, 1)));
        for (column, row) in (0..SIDE * SIDE).map(|index| (index % SIDE, index / SIDE)) {
            let id = get_tile_id(&expected, column, row);
            assert_eq!((get_tile_id(&actual, column, row), changed_cells.contains(&(column, row))), (id, id.is_some()));
        }
    }
}
