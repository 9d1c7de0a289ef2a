use engine::{
    Image, Texture, TileMap,
    pathfinding::CostGrid,
    tilemap::{Grid, MapLayer, Orientation, Stagger, TileRef, Tileset},
};
use fastrand::Rng;
use std::{collections::HashMap, f32::consts::SQRT_2};

type CellPosition = (i32, i32);

/// Each digit is a cost, and `#` is blocked.
fn parse_grid(orientation: Orientation, rows: &[&str]) -> CostGrid {
    let get_cost = |column: i32, row: i32| {
        char::from(rows[row as usize].as_bytes()[column as usize]).to_digit(10).map(|cost| cost as u8)
    };
    CostGrid::from_fn(orientation, 0..rows[0].len() as i32, 0..rows.len() as i32, get_cost).unwrap()
}

fn list_orientations() -> impl Iterator<Item = Orientation> {
    let staggers = [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];
    let staggered =
        staggers.map(|stagger| [Orientation::Staggered(stagger), Orientation::Hexagonal { stagger, side_length: 1 }]);
    [Orientation::Orthogonal].into_iter().chain(staggered.into_iter().flatten())
}

fn list_cells() -> impl Iterator<Item = CellPosition> {
    (-3..8).flat_map(|column| (-5..4).map(move |row| (column, row)))
}

fn create_random_grid(orientation: Orientation, random: &mut Rng) -> CostGrid {
    let mut get_cost = || (random.u8(0..5) > 0).then(|| [2, 2, 3, 9, 255][random.usize(0..5)]);
    let mut grid = CostGrid::from_fn(orientation, -3..8, -5..4, |_, _| get_cost()).unwrap();
    list_cells().step_by(3).for_each(|cell| grid.set_cost(cell, get_cost()));
    grid
}

/// Returns each allowed step and its cost. A diagonal leads to a cell that shares two open neighbours with `cell`.
fn list_steps(
    grid: &CostGrid,
    orientation: Orientation,
    cell: CellPosition,
    has_diagonals: bool,
) -> HashMap<CellPosition, f32> {
    let list_open =
        |(column, row)| orientation.list_neighbors(column, row).filter(|&other| grid.get_cost(other).is_some());
    let mut lengths: HashMap<_, _> = list_open(cell).map(|other| (other, 1.0)).collect();
    if has_diagonals && !matches!(orientation, Orientation::Hexagonal { .. }) {
        let second_ring: Vec<_> = list_open(cell).flat_map(list_open).filter(|&other| other != cell).collect();
        let diagonals = second_ring.iter().filter(|&a| second_ring.iter().filter(|&b| a == b).count() == 2);
        lengths.extend(diagonals.map(|&other| (other, SQRT_2)));
    }
    lengths.into_iter().map(|(other, length)| (other, length * f32::from(grid.get_cost(other).unwrap()))).collect()
}

#[test]
fn paths_and_flow_fields_match_exhaustive_relaxation() {
    let random = &mut Rng::with_seed(1);
    for (orientation, has_diagonals) in
        list_orientations().flat_map(|orientation| [(orientation, true), (orientation, false)])
    {
        let mut grid = create_random_grid(orientation, random);
        grid.set_cost((2, 0), Some(2));
        let grid = if has_diagonals { grid } else { grid.without_diagonals() };
        let open_cells = list_cells().filter(|&cell| grid.get_cost(cell).is_some());
        let steps: HashMap<_, _> =
            open_cells.map(|cell| (cell, list_steps(&grid, orientation, cell, has_diagonals))).collect();
        let mut expected = HashMap::from([((2, 0), 0.0_f32)]);
        for (cell, steps) in (0..steps.len()).flat_map(|_| &steps).filter(|entry| *entry.0 != (2, 0)) {
            let best = steps.iter().filter_map(|(next, cost)| Some(cost + expected.get(next)?)).reduce(f32::min);
            expected.extend(best.map(|best| (*cell, best)));
        }
        let field = grid.compute_flow_field([(2, 0)]);
        for cell in list_cells() {
            let sum_costs =
                |path: Vec<CellPosition>| path.windows(2).map(|pair| steps[&pair[0]][&pair[1]]).sum::<f32>();
            let flow = std::iter::successors(Some(cell), |&cell| field.get_next_cell(cell)).collect::<Vec<_>>();
            let flow_cost = (flow.last() == Some(&(2, 0))).then(|| sum_costs(flow));
            for actual in [grid.find_path(cell, (2, 0)).map(sum_costs), field.get_path_cost(cell), flow_cost] {
                let expected = expected.get(&cell).copied();
                assert_eq!(actual.is_some(), expected.is_some(), "{orientation:?} {cell:?}");
                assert!(
                    actual.zip(expected).is_none_or(|(a, b)| (a - b).abs() <= b * 1e-4),
                    "{orientation:?} {cell:?}"
                );
            }
        }
    }
}

#[test]
fn a_flow_field_leads_to_the_nearest_of_its_goals() {
    let field = parse_grid(Orientation::Orthogonal, &["11191#1"]).compute_flow_field([(0, 0), (4, 0), (5, 0), (99, 0)]);
    let next_columns = [0, 2, 3, 5, 6, -1].map(|column| field.get_next_cell((column, 0)).map(|cell| cell.0));
    assert_eq!(next_columns, [None, Some(1), Some(4), None, None, None]);
}

#[test]
fn sight_is_blocked_by_the_cells_that_the_line_crosses() {
    let grid = parse_grid(Orientation::Orthogonal, &["1#111", "11#11", "1#111"]);
    assert!(grid.has_line_of_sight((0, 0), (1, 1)), "past one corner");
    assert!(grid.has_line_of_sight((0, 1), (2, 1)), "to a wall");
    assert!(!grid.has_line_of_sight((1, 1), (2, 0)), "between two corners");
    assert!(!grid.has_line_of_sight((0, 1), (4, 1)) && !grid.has_line_of_sight((4, 1), (5, 1)));
    // From (0, 0), the line to (0, 2) runs along the border between (-1, 1) and (0, 1).
    let hexagons =
        parse_grid(Orientation::Hexagonal { stagger: Stagger::OddRows, side_length: 1 }, &["1#1", "1##", "111"]);
    let results =
        [((0, 0), (2, 0)), ((1, 0), (1, 2)), ((2, 0), (2, 2))].map(|(from, to)| hexagons.has_line_of_sight(from, to));
    assert_eq!(results, [false, true, false]);
}

#[test]
fn sight_is_symmetric_and_reaches_everywhere_on_an_open_square_grid() {
    let random = &mut Rng::with_seed(2);
    let open_grid = CostGrid::from_fn(Orientation::Orthogonal, -3..8, -5..4, |_, _| Some(1)).unwrap();
    for orientation in list_orientations() {
        let grid = create_random_grid(orientation, random);
        for (from, to) in list_cells().flat_map(|from| list_cells().map(move |to| (from, to))) {
            assert_eq!(
                grid.has_line_of_sight(from, to),
                grid.has_line_of_sight(to, from),
                "{orientation:?} {from:?} {to:?}"
            );
            assert!(open_grid.has_line_of_sight(from, to));
        }
    }
}

#[test]
fn a_layer_gives_a_grid_and_an_oversized_one_is_refused() {
    let (mut map, mut cells) = (TileMap::new(Orientation::Isometric, [2, 2], [2, 1]).unwrap(), Grid::default());
    let texture = Texture::from(Image::new(1, 1, vec![0; 4]).unwrap());
    cells.set(1, 0, TileRef::new(map.add_tileset(Tileset::from_textures([texture])).unwrap()));
    map.add_layer(MapLayer::from_cells("walls", cells));
    let grid = map.create_cost_grid("walls", |tile| tile.is_none().then_some(7)).unwrap();
    assert_eq!([0, 1, 2].map(|column| grid.get_cost((column, 0))), [Some(7), None, None]);
    let error = CostGrid::from_fn(Orientation::Orthogonal, 0..10_000, 0..10_000, |_, _| None).unwrap_err();
    assert!(error.to_string().contains("10000 x 10000"));
}

#[test]
fn a_recomputed_field_follows_new_goals_and_walls_without_allocating() {
    let layout = TileMap::new(Orientation::Orthogonal, [10, 10], [3, 2]).unwrap().get_layout();
    let mut grid = parse_grid(Orientation::Orthogonal, &["1#1", "111"]);
    let mut field = grid.compute_flow_field([(2, 0)]);
    assert_eq!(field.get_direction(&layout, engine::vec2(8.0, 9.0)), Some(engine::vec2(-3.0, 6.0).normalize()));
    grid.set_cost((1, 0), Some(1));
    field.recompute_paths(&grid, [(0, 0)]);
    assert_eq!(field.get_direction(&layout, engine::vec2(25.0, 5.0)), Some(engine::vec2(-1.0, 0.0)));
    assert_eq!((field.get_direction(&layout, engine::vec2(1.0, 1.0)), field.get_path_cost((2, 0))), (None, Some(2.0)));
    assert_eq!(allocation_counter::measure(|| field.recompute_paths(&grid, [(0, 0)])).count_total, 0);
}
