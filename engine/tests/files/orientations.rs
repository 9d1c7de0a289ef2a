//! Isometric, staggered and hexagonal maps, and maps that are built in code.

use crate::support::{BLUE, GREEN, RED, assert_refused, assets, mark, png, render};
use engine::{
    Cell, Collider, Color, Image, Polygon, Rect, Texture, TileMap, Transform,
    display::Canvas,
    ms,
    tilemap::{Grid, MapLayer, MapObject, ObjectShape, Orientation, Stagger, TileRef, Tileset},
    vec2,
};
use std::collections::BTreeSet;

fn list_orientations() -> impl Iterator<Item = Orientation> {
    let staggers = [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];
    let staggered =
        staggers.map(|stagger| [Orientation::Staggered(stagger), Orientation::Hexagonal { stagger, side_length: 4 }]);
    [Orientation::Orthogonal, Orientation::Isometric].into_iter().chain(staggered.into_iter().flatten())
}

/// Loads a map of 3 x 2 cells of 16 x 8 pixels.
fn load_map(attributes: &str, body: &str) -> TileMap {
    let text = format!(r#"<map width="3" height="2" tilewidth="16" tileheight="8" {attributes}>{body}</map>"#);
    TileMap::load(&assets(&[("a.tmx", &text)], &[("t.png", png(16, 8, mark))]), "a.tmx").unwrap()
}

fn create_texture(size: [u32; 2], color: Color) -> Texture {
    Image::from_fn(size[0], size[1], |_, _| color).unwrap().into()
}

#[test]
fn cells_and_bounds_are_where_tiled_puts_them() {
    for (attributes, corners, size) in [
        (r#"orientation="isometric""#, [[8.0, 0.0], [16.0, 4.0], [0.0, 4.0]], [40.0, 20.0]),
        (r#"orientation="staggered""#, [[0.0, 0.0], [16.0, 0.0], [8.0, 4.0]], [56.0, 12.0]),
        (
            r#"orientation="staggered" staggeraxis="x" staggerindex="even""#,
            [[0.0, 4.0], [8.0, 0.0], [0.0, 12.0]],
            [32.0, 20.0],
        ),
        (
            r#"orientation="hexagonal" hexsidelength="4" staggerindex="even""#,
            [[8.0, 0.0], [24.0, 0.0], [0.0, 6.0]],
            [56.0, 14.0],
        ),
        (
            r#"orientation="hexagonal" hexsidelength="8" staggeraxis="x""#,
            [[0.0, 0.0], [12.0, 4.0], [0.0, 8.0]],
            [40.0, 20.0],
        ),
    ] {
        let map = load_map(attributes, "");
        let actual = [(0, 0), (1, 0), (0, 1)].map(|(column, row)| map.cell_rect(column, row));
        assert_eq!(actual, corners.map(|corner| Rect::at(corner, [16.0, 8.0])), "{attributes}");
        assert_eq!(map.bounds(), Rect::at([0.0, 0.0], size), "{attributes}");
    }
}

#[test]
fn a_point_is_inside_the_polygon_of_the_cell_that_it_picks() {
    let mut random = fastrand::Rng::with_seed(1);
    for orientation in list_orientations() {
        let layout = TileMap::new(orientation, [16, 12], [5, 5]).unwrap().get_layout();
        for _ in 0..300 {
            let point = vec2(random.f32(), random.f32()) * 200.0 - vec2(100.0, 100.0);
            let (column, row) = layout.find_cell(point);
            let polygon = Polygon::new(layout.get_cell_polygon(column, row)).unwrap();
            assert!(Collider::from(&polygon).contains(point), "{orientation:?} {point:?}");
            assert_eq!(layout.find_cell(layout.get_cell_rect(column, row).center()), (column, row));
        }
    }
}

#[test]
fn neighbors_are_the_cells_across_each_edge() {
    for orientation in list_orientations() {
        let layout = TileMap::new(orientation, [16, 12], [5, 5]).unwrap().get_layout();
        for (column, row) in [(0, 0), (1, 0), (0, 1), (-3, -5)] {
            let (polygon, center) = (layout.get_cell_polygon(column, row), layout.get_cell_rect(column, row).center());
            let midpoints =
                (0..polygon.len()).map(|index| (polygon[index] + polygon[(index + 1) % polygon.len()]) / 2.0);
            let expected: BTreeSet<_> = midpoints.map(|midpoint| layout.find_cell(midpoint * 2.0 - center)).collect();
            assert_eq!(BTreeSet::from_iter(orientation.list_neighbors(column, row)), expected, "{orientation:?}");
        }
    }
}

#[test]
fn culling_draws_the_same_pixels_as_drawing_every_tile_from_the_top_down() {
    let mut random = fastrand::Rng::with_seed(2);
    for orientation in list_orientations() {
        let mut map = TileMap::new(orientation, [16, 12], [40, 40]).unwrap();
        let textures = [([16, 12], RED), ([24, 40], GREEN), ([7, 30], BLUE)]
            .map(|(size, color)| create_texture(size, color.faded(0.5)));
        map.add_tileset(Tileset::from_textures(textures.clone())).unwrap();
        let mut grid = Grid::default();
        (0..1600).for_each(|index| grid.set(index % 40, index / 40, TileRef::new(random.u32(0..4))));
        let mut cells: Vec<_> = grid.iter().map(|(column, row, tile)| (map.cell_rect(column, row), tile)).collect();
        cells.sort_by_key(|(cell, _)| (cell.y as i32, cell.x as i32));
        map.add_layer(MapLayer::from_cells("ground", grid));
        let view = Transform::translation(-map.cell_rect(14, 14).min() - vec2(3.0, 1.0));
        let draw_all = |canvas: &mut Canvas| {
            for (cell, tile) in cells {
                let texture = &textures[tile.gid() as usize - 1];
                canvas.draw(texture, [cell.x, cell.bottom() - texture.size().y]);
            }
        };
        let actual = render(64, 48, |canvas| canvas.with_transform(view, |canvas| map.draw(canvas, ms(0))));
        assert_eq!(actual, render(64, 48, |canvas| canvas.with_transform(view, draw_all)), "{orientation:?}");
    }
}

#[test]
fn a_sprite_is_behind_a_tile_until_its_feet_reach_the_centre_of_the_cell() {
    for orientation in list_orientations() {
        let (mut map, mut grid) = (TileMap::new(orientation, [16, 12], [2, 2]).unwrap(), Grid::default());
        grid.set(1, 1, TileRef::new(map.add_tileset(Tileset::from_textures([create_texture([16, 30], RED)])).unwrap()));
        map.add_layer(MapLayer::from_cells("walls", grid));
        let center = map.cell_rect(1, 1).center();
        let get_front_color = |sprites: &[(f32, Color)]| {
            let draw_sprite =
                |canvas: &mut Canvas, index: usize| _ = canvas.rect([0.0, 0.0, 64.0, 64.0], sprites[index].1);
            let depths = sprites.iter().map(|&(offset, _)| center.y + offset);
            let image = render(64, 64, |canvas| {
                map.draw_layer_with_sprites(canvas, &map.layers()[0], ms(0), depths, draw_sprite)
            });
            image.pixel(center.x as u32, center.y as u32)
        };
        assert_eq!(get_front_color(&[(-1.0, GREEN)]), RED);
        assert_eq!(get_front_color(&[(1.0, BLUE), (0.0, GREEN)]), BLUE);
    }
}

#[test]
fn sorting_sprites_among_tiles_is_stable_and_allocates_nothing_in_a_steady_frame() {
    for orientation in list_orientations() {
        let (mut map, mut grid) = (TileMap::new(orientation, [16, 12], [30, 30]).unwrap(), Grid::default());
        let gid = map.add_tileset(Tileset::from_textures([create_texture([16, 30], RED)])).unwrap();
        (0..900).for_each(|index| grid.set(index % 30, index / 30, TileRef::new(gid)));
        map.add_layer(MapLayer::from_cells("walls", grid));
        let (mut canvas, mut order) = (Canvas::new((640, 360)), Vec::new());
        let mut draw_frame = || {
            canvas.begin((640, 360));
            order.clear();
            let depths = (0..2000).map(|index| [90.0, 30.0][index % 2]);
            map.draw_layer_with_sprites(&mut canvas, &map.layers()[0], ms(0), depths, |_, index| order.push(index));
        };
        (0..3).for_each(|_| draw_frame());
        assert_eq!(allocation_counter::measure(draw_frame).count_total, 0, "{orientation:?}");
        assert!(order.into_iter().eq((1..2000).step_by(2).chain((0..2000).step_by(2))));
    }
}

#[test]
fn objects_on_an_isometric_map_are_projected() {
    let tileset = r#"<tileset tilewidth="16" tileheight="8"><image source="t.png"/></tileset>"#;
    let objects = r#"<object x="8" y="0" width="8" height="8"/><object gid="1" x="16" y="8"/>"#;
    let map = load_map(r#"orientation="isometric""#, &format!("{tileset}<objectgroup>{objects}</objectgroup>"));
    let [rectangle, tile] = map.layers()[0].objects() else { panic!("{map:?}") };
    // Both cover cell (1, 0): the tile stands with the middle of its bottom edge on that cell's bottom corner.
    assert_eq!(rectangle.points(), map.get_layout().get_cell_polygon(1, 0));
    assert_eq!(tile.bounds(), map.cell_rect(1, 0));
}

#[test]
fn the_flags_of_a_hexagonal_map_rotate_by_sixths_of_a_turn() {
    let map = load_map(
        r#"orientation="hexagonal""#,
        r#"<tileset tilewidth="16" tileheight="8"><image source="t.png"/></tileset>"#,
    );
    for (flags, degrees) in [(1 << 29, 60.0_f32), (1 << 28, 120.0), (3 << 28, 180.0)] {
        let right_edge = map.placement(0, 0, TileRef::new(1 | flags).unwrap()).unwrap().apply([16.0, 4.0]);
        let expected = vec2(8.0, 4.0) + vec2(degrees.to_radians().cos(), degrees.to_radians().sin()) * 8.0;
        assert!((right_edge - expected).norm() < 1e-4, "{degrees}");
    }
}

#[test]
fn a_map_from_code_has_tilesets_animation_objects_and_images() {
    let mut map = TileMap::new(Orientation::Orthogonal, [4, 4], [3, 1]).unwrap();
    let mut sheet = Tileset::from_sheet(&Image::from_fn(10, 5, mark).unwrap().into(), [4, 4], 1, 1).unwrap();
    sheet.get_tile_mut(0).unwrap().set_animation([(0, ms(10)), (1, ms(10))]);
    let first_gids =
        [sheet, Tileset::from_textures([create_texture([1, 1], RED)])].map(|tileset| map.add_tileset(tileset).unwrap());
    assert_eq!(first_gids, [1, 3]);
    let mut grid = Grid::default();
    grid.set(0, 0, TileRef::new(1));
    let mut objects = MapLayer::from_objects(
        "things",
        vec![MapObject::new(ObjectShape::Tile(TileRef::new(3).unwrap()), [0.0, 4.0], [4.0, 4.0])],
    );
    objects.set_offset([4.0, 0.0]);
    map.add_layer(MapLayer::from_texture("sky", create_texture([1, 4], BLUE), [true, false]));
    map.add_layer(MapLayer::from_cells("ground", grid));
    map.add_layer(objects);
    let image = render(12, 4, |canvas| map.draw(canvas, ms(10)));
    assert_eq!([0, 4, 8].map(|x| image.pixel(x, 0)), [mark(6, 1), RED, BLUE]);
}

#[test]
fn invalid_grids_are_refused() {
    assert_refused(TileMap::new(Orientation::Orthogonal, [0, 4], [1, 1]), &["tile size 0 x 4"]);
    assert_refused(Tileset::from_sheet(&create_texture([4, 4], RED), [4, 0], 0, 0), &["at least 1"]);
    assert_refused(load_map(r#"orientation="isometric""#, "<layer/>").terrain("", |_| Cell::SOLID), &["orthogonal"]);
}
