//! What the `bench_*` examples share: timing a job, and printing it as a row of a Markdown table.

use cpu_time::ProcessTime;
use std::hint::black_box;

/// The result of a benchmark, whose set-up may fail in any way.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Seconds of processor time a call, in the quickest of many batches: other programs only ever add to it.
///
/// It takes about a fifth of a second, or five calls if that is longer.
pub fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    let mut batch = |calls: u32| {
        let start = ProcessTime::now();
        (0..calls).for_each(|_| drop(black_box(work())));
        start.elapsed().as_secs_f64() / f64::from(calls)
    };
    // The first call fills caches, so the second tells how many make a batch of a millisecond.
    let once = batch(1).min(batch(1));
    let calls = (1e-3 / once).clamp(1.0, 10_000.0) as u32;
    let batches = (0.2 / once).clamp(3.0, 200.0) as u32;
    (0..batches).map(|_| batch(calls)).fold(f64::INFINITY, f64::min)
}

/// As [`time`], for a job that must succeed once before it is timed.
pub fn try_time<T, E: Into<Box<dyn std::error::Error>>>(mut work: impl FnMut() -> Result<T, E>) -> Outcome<f64> {
    work().map_err(Into::into)?;
    Ok(time(work))
}

/// Prints the head of the table that [`row`] fills.
pub fn heading() {
    println!("| Feature and usual size | Usual | Ten times | Ratio |\n|---|--:|--:|--:|");
}

/// Prints the seconds that `measure` gives for `count` and for ten times that. `count` replaces the `{}` in `name`.
pub fn row(name: &str, count: usize, mut measure: impl FnMut(usize) -> Outcome<f64>) -> Outcome {
    let (usual, large) = (measure(count)?, measure(count * 10)?);
    let thousands = format!("{},{:03}", count / 1000, count % 1000);
    let name = name.replace("{}", thousands.trim_start_matches(['0', ',']));
    println!("| {name} | {} | {} | {:.1}x |", with_unit(usual), with_unit(large), large / usual);
    Ok(())
}

/// Three digits, in the unit that suits them.
fn with_unit(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-9, "ns"));
    let value = seconds / size;
    let decimals = usize::from(value < 10.0) + usize::from(value < 100.0);
    format!("{value:.decimals$} {unit}")
}
