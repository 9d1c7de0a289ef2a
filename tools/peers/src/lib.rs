//! What the peers share: Ridgeline's own scenes, as the triangles and quads that other libraries take.

#[path = "../../../engine/examples/bench/workload.rs"]
mod workload;

use std::time::Duration;
pub use workload::*;

/// The exit code of a program that cannot draw the requested scene.
pub const UNSUPPORTED_EXIT_CODE: i32 = 3;
/// The two triangles of a quad whose corners go round it.
pub const QUAD: [u32; 6] = [0, 1, 2, 0, 2, 3];
/// Those corners, as fractions of its size.
pub const CORNERS: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
/// How many straight pieces stand for one curve of a ridge.
const PIECES: usize = 30;

/// The scene and the time that the command line asks for: `PROGRAM SCENE SECONDS`.
pub fn start() -> (Workload, Stopwatch) {
    let argument = |at| std::env::args().nth(at).expect("usage: PROGRAM SCENE SECONDS");
    let scene = Scene::named(&argument(1)).expect("a scene");
    let seconds = Duration::from_secs_f64(argument(2).parse().expect("a number of seconds"));
    (Workload::new(scene, 1.0), Stopwatch::new(seconds))
}

/// Call this after each frame. At the end it prints the milliseconds a frame, and exits.
pub fn lap(stopwatch: &mut Stopwatch) {
    // None of the peers offers `glFinish`. The system's GL library sends it to whichever context is current, if any.
    let finish = || {
        // SAFETY: this is the GL library, and `glFinish` takes and returns nothing.
        unsafe {
            let library = libloading::Library::new("libGL.so.1").expect("libGL");
            library.get::<extern "C" fn()>(b"glFinish").expect("glFinish")();
            std::mem::forget(library);
        }
    };
    if let Some(milliseconds) = stopwatch.lap(finish) {
        println!("{milliseconds:.4}");
        std::process::exit(0);
    }
}

/// A ridge as a strip: each point of its crest, and the point at the bottom of the window below it.
pub fn strip(ridge: &Ridge) -> Vec<[f32; 2]> {
    let point = |step: usize| {
        let number = (step / PIECES).min(ridge.curves.len() - 1);
        let t = (step - number * PIECES) as f32 / PIECES as f32;
        let weights = [(1.0 - t).powi(3), 3.0 * (1.0 - t).powi(2) * t, 3.0 * (1.0 - t) * t * t, t.powi(3)];
        [0, 1].map(|axis| {
            ridge.curves[number].iter().zip(weights).map(|(point, weight)| point[axis] * weight).sum::<f32>()
        })
    };
    (0..=ridge.curves.len() * PIECES).map(point).flat_map(|top| [top, [top[0], HEIGHT as f32]]).collect()
}

/// The triangles of a whole strip, or of any stretch of one.
pub fn strip_indices() -> Vec<u32> {
    (0..40 * PIECES as u32).flat_map(|piece| [0, 2, 1, 1, 2, 3].map(|corner| 2 * piece + corner)).collect()
}

/// How far a ridge has scrolled, and which of its pieces are then visible.
pub fn visible_pieces(ridge: &Ridge, steps: u32) -> (f32, std::ops::Range<usize>) {
    let scroll = (ridge.speed * steps as f32) % WIDTH as f32;
    let piece = |x: f32| x * PIECES as f32 / 64.0;
    (scroll, piece(scroll) as usize..piece(scroll + WIDTH as f32).ceil() as usize)
}

/// The triangles of so many quads.
pub fn quad_indices(quads: usize) -> Vec<u32> {
    (0..quads as u32).flat_map(|quad| QUAD.map(|corner| 4 * quad + corner)).collect()
}

/// Calls `draw` with the picture, position and source rectangle of each upright sprite that moves. No peer can repeat a
/// region of a sheet, so a tiled rectangle comes tile by tile.
#[inline(always)]
pub fn sprites(work: &Workload, mut draw: impl FnMut(usize, [f32; 2], [f32; 4])) {
    let [width, height] = work.size;
    match work.scene {
        Scene::Bunnies | Scene::Mixed | Scene::Frame => {
            work.movers().for_each(|(at, picture)| draw(picture, at, [0.0, 0.0, width as f32, height as f32]));
        }
        Scene::Repeat => work.movers().for_each(|([left, top], tile)| {
            let [u, v] = tile_corner(tile);
            for y in (0..height).step_by(TILE as usize) {
                for x in (0..width).step_by(TILE as usize) {
                    let source = [u, v, TILE.min(width - x), TILE.min(height - y)].map(|it| it as f32);
                    draw(TILE_SHEET, [left + x as f32, top + y as f32], source);
                }
            }
        }),
        _ => {}
    }
}

/// The position and the texture coordinates of each corner of each tile of the map.
pub fn tile_corners(work: &Workload) -> impl Iterator<Item = ([f32; 2], [f32; 2])> {
    work.tiles.iter().flat_map(|&(at, tile)| {
        let moved =
            |from: [i32; 2], corner: [f32; 2]| [0, 1].map(|axis| from[axis] as f32 + corner[axis] * TILE as f32);
        CORNERS.map(|corner| (moved(at, corner), moved(tile_corner(tile), corner).map(|texel| texel / 128.0)))
    })
}

/// The position and colour of each corner of the sky.
pub fn sky_corners() -> [([f32; 2], [u8; 4]); 4] {
    CORNERS.map(|[x, y]| ([x * WIDTH as f32, y * HEIGHT as f32], SKY[y as usize]))
}
