//! Times maps: loading, drawing in each orientation, autotiling and path-finding.
//!
//! `cargo run --release -p engine --example bench_maps [-- PEER]`, where `PEER` is the program in `tools/tiled-peer`.

#[path = "../timing/mod.rs"]
mod timing;
mod write;

use engine::{
    Assets, Camera, Canvas, Cell, Color, Image, Result, TileMap,
    pathfinding::CostGrid,
    tilemap::{Autotiler, Grid, MapLayer, Orientation, Stagger, TileRef, Tileset, WangSet, World},
};
use std::{ffi::OsStr, path::Path, process::Command, time::Duration};
use timing::{Outcome, heading, row, time, try_time};

const SCREEN: (u32, u32) = (1280, 720);
const HEXAGONAL: Orientation = Orientation::Hexagonal { stagger: Stagger::OddRows, side_length: 8 };

fn main() -> Outcome {
    let directory = tempfile::tempdir()?;
    create_sheet()?.save(directory.path().join("tiles.png"))?;
    heading();
    time_loading(directory.path())?;
    time_autotiling()?;
    time_pathfinding()?;
    time_frames(directory.path())?;
    std::env::args_os().nth(1).map_or(Ok(()), |peer| compare_with_peer(&peer, directory.path()))
}

/// Returns 64 tiles of 16 x 16.
fn create_sheet() -> Result<Image> {
    Ok(Image::from_fn(128, 128, |x, y| Color::rgb(x as u8, y as u8, 90))?)
}

fn create_map(orientation: Orientation, cell_counts: [u32; 2]) -> Result<TileMap> {
    let (mut map, mut grid) = (TileMap::new(orientation, [16, 16], cell_counts)?, Grid::default());
    let mut tileset = Tileset::from_sheet(&create_sheet()?.into(), [16, 16], 0, 0)?;
    tileset.wang_sets.push(WangSet::from_blob_tiles("rock", std::array::from_fn(|id| id as u32)));
    map.add_tileset(tileset)?;
    for (index, gid) in (0..).zip(write::create_cells(cell_counts[0] * cell_counts[1])) {
        grid.set(index % cell_counts[0] as i32, index / cell_counts[0] as i32, TileRef::new(gid));
    }
    map.add_layer(MapLayer::from_cells("ground", grid));
    Ok(map)
}

fn time_loading(directory: &Path) -> Outcome {
    let assets = Assets::folder(directory);
    let time_world = |name: &str, text: String| {
        std::fs::write(directory.join(name), text)?;
        try_time(|| World::load(&assets, name))
    };
    row("Load an LDtk level of 256 x {} cells", 64, |rows| {
        time_world("a.ldtk", write::create_ldtk(1, [256, rows as u32]))
    })?;
    row("Load an LDtk project of {} levels of 32 x 32", 20, |count| {
        time_world("a.ldtk", write::create_ldtk(count, [32, 32]))
    })?;
    row("Load a Tiled world of {} maps of 32 x 32", 20, |count| {
        (0..count)
            .try_for_each(|x| std::fs::write(directory.join(format!("m-{x}-0.tmx")), write::create_tmx(32, "csv")))?;
        time_world("a.world", r#"{"patterns":[{"regexp":"m-(\\d+)-(\\d+)","multiplierX":512}]}"#.into())
    })
}

fn time_autotiling() -> Outcome {
    row("Paint a blob cell and update its terrain, in 256 x {} cells", 256, |rows| {
        let (mut map, mut random) =
            (create_map(Orientation::Orthogonal, [256, rows as u32])?, fastrand::Rng::with_seed(1));
        let (mut autotiler, mut terrain) =
            (Autotiler::new(&map, "ground", "rock")?, map.terrain("ground", |_| Cell::SOLID)?);
        try_time(|| {
            let changed_cells =
                autotiler.paint_cell(&mut map, random.i32(0..256), random.i32(0..rows as i32), random.u8(0..2));
            map.update_terrain(&mut terrain, "ground", changed_cells, |_| Cell::SOLID)
        })
    })
}

fn time_pathfinding() -> Outcome {
    for (name, orientation, max_cost) in [
        ("open square", Orientation::Orthogonal, 0),
        ("rough square", Orientation::Orthogonal, 9),
        ("rough hexagonal", HEXAGONAL, 9),
    ] {
        // Rough ground has random costs, and walls in a fifth of the cells away from the left and bottom edges.
        let create_grid = |row_count: usize| {
            let mut random = fastrand::Rng::with_seed(1);
            CostGrid::from_fn(orientation, 0..256, 0..row_count as i32, |column, row| {
                let is_wall = max_cost > 0 && column > 0 && row < row_count as i32 - 1 && random.u8(0..5) == 0;
                (!is_wall).then(|| random.u8(1..=max_cost.max(1)))
            })
        };
        row(&format!("A flow field over 256 x {{}} {name} cells"), 256, |rows| {
            let grid = create_grid(rows)?;
            Ok(time(|| grid.compute_flow_field([(0, rows as i32 / 2)])))
        })?;
        row(&format!("A* across 256 x {{}} {name} cells"), 256, |rows| {
            let grid = create_grid(rows)?;
            try_time(|| grid.find_path((0, 0), (255, rows as i32 - 1)).ok_or("there is no path"))
        })?;
    }
    row("Line of sight over {} cells", 100, |length| {
        let grid = CostGrid::from_fn(Orientation::Orthogonal, 0..length as i32, 0..length as i32, |_, _| Some(1))?;
        Ok(time(|| grid.has_line_of_sight((0, 0), (length as i32 - 1, length as i32 / 3))))
    })
}

/// Times the recording of a view that tiles fill completely.
fn time_frames(directory: &Path) -> Outcome {
    println!("\n| A frame of 1280 x 720, ms | 256 x 256 | 2048 x 2048 | Ratio |\n|---|--:|--:|--:|");
    let print_row = |name: &str, maps: [TileMap; 2]| {
        let (mut canvas, mut shortest) = (Canvas::new(SCREEN), [f64::INFINITY; 2]);
        // The maps alternate, so that a busy machine slows both alike.
        for (index, map) in (0..3).flat_map(|_| maps.iter().enumerate()) {
            let seconds = time(|| {
                canvas.begin(SCREEN);
                canvas.with_camera(&Camera::new(map.bounds().center()), |canvas| map.draw(canvas, Duration::ZERO));
            });
            shortest[index] = shortest[index].min(1e3 * seconds);
        }
        println!("| {name} | {:.3} | {:.3} | {:.2}x |", shortest[0], shortest[1], shortest[1] / shortest[0]);
    };
    for (name, orientation) in [
        ("Orthogonal", Orientation::Orthogonal),
        ("Isometric", Orientation::Isometric),
        ("Staggered", Orientation::Staggered(Stagger::OddColumns)),
        ("Hexagonal", HEXAGONAL),
    ] {
        print_row(name, [create_map(orientation, [256; 2])?, create_map(orientation, [2048; 2])?]);
    }
    let load_level = |side| -> Outcome<_> {
        std::fs::write(directory.join("a.ldtk"), write::create_ldtk(1, [side; 2]))?;
        Ok(TileMap::load(&Assets::folder(directory), "a.ldtk")?)
    };
    print_row("LDtk, with stacked tiles", [load_level(256)?, load_level(2048)?]);
    Ok(())
}

fn compare_with_peer(peer: &OsStr, directory: &Path) -> Outcome {
    println!("\n| Load from disk, ms | Ridgeline | `tiled` | Speed-up |\n|---|--:|--:|--:|");
    let layers = ["csv", "base64", "zlib", "gzip", "zstd"]
        .map(|encoding| (format!("2048 x 2048 cells as {encoding}"), write::create_tmx(2048, encoding)));
    let chunks = ["csv", "zlib"]
        .map(|encoding| (format!("4,096 chunks as {encoding}"), write::create_infinite_tmx(64, encoding)));
    let objects = ("50,000 objects with a property each".to_owned(), write::create_object_tmx(50_000));
    for (name, text) in layers.into_iter().chain(chunks).chain([objects]) {
        let path = directory.join("a.tmx");
        std::fs::write(&path, text)?;
        let own = 1e3 * try_time(|| TileMap::load(&Assets::default(), &path))?;
        let output = Command::new(peer).arg(&path).output()?;
        let seconds: f64 = str::from_utf8(&output.stdout)?
            .trim()
            .parse()
            .map_err(|_| String::from_utf8_lossy(&output.stderr).into_owned())?;
        println!("| {name} | {own:.1} | {:.1} | {:.1}x |", 1e3 * seconds, 1e3 * seconds / own);
    }
    Ok(())
}
