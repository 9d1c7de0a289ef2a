//! Prints the shortest processor time, in seconds, in which the `tiled` crate loads and drops the map in its argument.

use cpu_time::ProcessTime;
use std::error::Error;

const RUN_COUNT: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: tiled-peer MAP")?;
    let mut shortest = f64::INFINITY;
    for _ in 0..RUN_COUNT {
        let start = ProcessTime::now();
        drop(std::hint::black_box(tiled::Loader::new().load_tmx_map(&path)?));
        shortest = shortest.min(start.elapsed().as_secs_f64());
    }
    println!("{shortest}");
    Ok(())
}
