//! Times the loading of each format, small and ten times larger, and the drawing of a large map beside a small one.
//!
//! `cargo run --release -p engine --example bench_files`

#[path = "../../tests/files/aseprite_writer.rs"]
mod aseprite_writer;
#[path = "../timing/mod.rs"]
mod timing;
mod write;

use engine::{Assets, Camera, Canvas, Font, Result, Sheet, Svg, TileMap, display::Window, vec2};
use std::time::Duration;
use timing::{Outcome, heading, row, try_time};

const SCREEN: [u32; 2] = [1280, 720];
/// Only sheets go by a file's extension.
const FILE: &str = "file";
const JSON: &str = "file.json";

fn main() -> Outcome {
    heading();
    [pictures, sheets, maps, drawings, large_map].into_iter().try_for_each(|part| part())
}

/// Times `load` on the file that `write` makes for a count.
fn loading<T>(name: &str, count: usize, write: impl Fn(u32) -> Vec<u8>, load: fn(&Assets) -> Result<T>) -> Outcome {
    row(name, count, |count| {
        let assets = with_tiles(write(count as u32));
        try_time(|| load(&assets))
    })
}

fn with_tiles(bytes: Vec<u8>) -> Assets {
    Assets::from_iter([(FILE, bytes.clone()), (JSON, bytes), ("tiles.png", write::png(128, 128))])
}

fn pictures() -> Outcome {
    loading("Load a PNG of 512 x {}", 256, |rows| write::png(512, rows), |assets| assets.texture(FILE))?;
    loading("Load a BMP of 512 x {}", 256, |rows| write::bmp(512, rows), |assets| assets.texture(FILE))?;
    row("Load a font and draw {} different letters", 50, |count| {
        let text: String = ('!'..).filter(|letter| letter.is_alphabetic()).take(count).collect();
        try_time(|| {
            let font = Font::decode(FILE, dejavu::sans::regular())?;
            Canvas::new((1280, 720)).text(&font, &text, [0.0, 0.0]).wrap(1000.0);
            Result::<()>::Ok(())
        })
    })
}

fn sheets() -> Outcome {
    let name = "Load an Aseprite file of {} frames, 64 x 64 in three layers";
    loading(name, 20, write::aseprite, |assets| Sheet::load(assets, FILE)?.sprite())?;
    loading("Load a JSON sheet of {} frames", 500, write::json_sheet, |assets| Sheet::load(assets, JSON)?.sprite())
}

fn maps() -> Outcome {
    let load = |assets: &Assets| TileMap::load(assets, FILE);
    for encoding in ["XML", "CSV", "Base64", "zlib", "gzip", "zstd"] {
        let name = format!("Load a TMX map of 256 x {{}} cells, as {encoding}");
        loading(&name, 64, |rows| write::tmx(256, rows, encoding), load)?;
    }
    loading("Load a TMJ map of 256 x {} cells", 64, |rows| write::tmj(256, rows), load)?;
    loading("Load a TMX map of {} objects", 500, write::tmx_objects, load)?;
    loading("Load a TMJ map of {} objects", 500, write::tmj_objects, load)
}

fn drawings() -> Outcome {
    let draw = |assets: &Assets| Svg::load(assets, FILE).map(|svg| svg.draw(&mut Canvas::new((1280, 720)), [0.0; 2]));
    let picture = |assets: &Assets| Svg::load(assets, FILE)?.image(1.0);
    loading("Load an SVG of {} paths", 200, write::svg, |assets| Svg::load(assets, FILE))?;
    loading("Load an SVG of {} paths and draw its meshes", 200, write::svg, draw)?;
    loading("Load an SVG of {} paths as an image", 200, write::svg, picture)?;
    loading("Load an SVG line of {} dashes and draw its mesh", 190, write::dashes, draw)?;
    loading("Load an SVG line of {} dashes as an image", 1000, write::dashes, picture)
}

fn large_map() -> Outcome {
    let (assets, mut loaded) = (with_tiles(write::tmx(4096, 4096, "zlib")), None);
    let load_time = 1e3 * try_time(|| TileMap::load(&assets, FILE))?;
    let memory = allocation_counter::measure(|| loaded = Some(TileMap::load(&assets, FILE)));
    let per_cell = |bytes| bytes / (4096.0 * 4096.0);
    let (kept, peak) = (per_cell(memory.bytes_current as f64), per_cell(memory.bytes_max as f64));
    println!(
        "\nA full 4096 x 4096 map loads in {load_time:.0} ms, and takes {kept:.2} bytes a cell ({peak:.2} at most)."
    );

    // One cell more each way than the screen holds, so that both maps show as many tiles.
    let small = TileMap::load(&with_tiles(write::tmx(81, 46, "zlib")), FILE);
    let maps = [small].into_iter().chain(loaded).collect::<Result<Vec<_>>>()?;
    let (mut window, mut canvas) = (Window::offscreen(SCREEN)?, Canvas::new((SCREEN[0], SCREEN[1])));
    let mut best = [[f64::MAX; 2]; 2];
    // The maps take turns, so that a busy machine slows both alike.
    for (index, map) in (0..5).flat_map(|_| maps.iter().enumerate()) {
        let camera = Camera::new((map.bounds().center() / 16.0).map(f32::floor) * 16.0 + vec2(8.0, 0.0));
        let record = |canvas: &mut Canvas| {
            canvas.begin((SCREEN[0], SCREEN[1]));
            canvas.with_camera(&camera, |canvas| map.draw(canvas, Duration::ZERO));
            Result::<()>::Ok(())
        };
        best[0][index] = best[0][index].min(1e3 * try_time(|| record(&mut canvas))?);
        let frame = || record(&mut canvas).and_then(|()| Ok(window.capture(&canvas)?));
        best[1][index] = best[1][index].min(1e3 * try_time(frame)?);
    }
    println!("{:<22}{:>18}{:>22}{:>8}", "A frame, ms", "one screen", "4096 x 4096", "ratio");
    for (name, [small, large]) in ["Recording", "Drawn and read back"].into_iter().zip(best) {
        println!("{name:<22}{small:>18.3}{large:>22.3}{:>8.2}", large / small);
    }
    Ok(())
}
