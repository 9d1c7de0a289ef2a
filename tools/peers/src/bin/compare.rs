//! Times Ridgeline and the peers in turn on each scene, and prints the tables of `docs/performance.md`.
//!
//! Usage: `compare BENCH [SCENE...]`, where BENCH is Ridgeline's `bench` example. The peers are in this program's
//! directory. Blend2D is included if `BLEND2D_LIBRARY` is the path of its shared library.

use peers::{Scene, UNSUPPORTED_EXIT_CODE};
use std::{error::Error, ffi::OsString, path::Path, process::Command};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUND_COUNT: usize = 5;
const SECONDS: &str = "0.3";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Table {
    /// The CPU back end and other CPU rasterisers, with no window.
    Offscreen,
    /// The CPU back end and SDL's software renderer, in a window.
    Window,
    /// The GL back end and other GL renderers.
    Gl,
    /// The same on one core with Mesa's rasteriser disabled: the CPU time that remains when a GPU draws.
    GlSubmit,
}

/// Returns the name and command line of each program that draws `scene` for `table`, with Ridgeline first.
fn list_programs(table: Table, scene: Scene, bench: &Path) -> Result<Vec<(String, Vec<OsString>)>> {
    let (own_path, scene_name) = (std::env::current_exe()?, scene.name());
    let build_line = |prefix: &[&str], path: &Path, arguments: &[&str]| -> Vec<OsString> {
        let suffix = [scene_name.as_str()].into_iter().chain(arguments.iter().copied());
        prefix.iter().map(Into::into).chain([path.into()]).chain(suffix.map(Into::into)).collect()
    };
    let build_peer_line = |prefix: &[&str], name, flags: &[&str]| {
        build_line(prefix, &own_path.with_file_name(name), &[&[SECONDS], flags].concat())
    };
    let flags: &[&str] = match table {
        Table::Offscreen => &["--backend=cpu", "--hidden", "--smooth"],
        Table::Window => &["--backend=cpu"],
        Table::Gl | Table::GlSubmit => &["--backend=gl"],
    };
    let mut programs = vec![("Ridgeline".into(), build_line(&[], bench, &[flags, &["--seconds", SECONDS]].concat()))];
    let is_basic = Scene::ALL[..5].contains(&scene);
    match table {
        Table::Offscreen => {
            let core_count = std::thread::available_parallelism()?.get();
            let blend2d = std::env::var_os("BLEND2D_LIBRARY").map(|_| [("Blend2D", 1), ("Blend2D", core_count)]);
            for (library, count) in blend2d.into_iter().flatten().chain([("pixman", 1), ("vello_cpu", core_count)]) {
                let line = build_peer_line(&[], "cpu", &[library, &count.to_string()]);
                programs.push((format!("{library} x{count}"), line));
            }
        }
        Table::Window if is_basic => {
            programs.push(("SDL software".into(), build_peer_line(&["SOFTWARE=1"], "sdl", &[])))
        }
        Table::Window => {}
        Table::Gl | Table::GlSubmit => {
            let names = ["sdl", "macroquad"].into_iter().chain(is_basic.then_some("tetra"));
            programs.extend(names.map(|name| (name.into(), build_peer_line(&[], name, &[]))));
        }
    }
    Ok(programs)
}

/// Runs `line`, and returns its milliseconds a frame, unless the program cannot draw the scene.
fn measure_frame_time(table: Table, line: &[OsString]) -> Result<Option<f64>> {
    let mut command = Command::new("env");
    if table == Table::GlSubmit {
        // A dedicated X server shares that core: waking one on another core takes longer than a cheap frame.
        command.args(["GALLIUM_NOOP=1", "GALLIUM_THREAD=0", "taskset", "-c", "0"]);
        command.args(["xvfb-run", "-a", "-s", "-noreset -screen 0 1280x720x24"]);
    }
    let output =
        command.args(line).env("vblank_mode", "0").output().map_err(|cause| format!("{command:?}: {cause}"))?;
    if output.status.code() == Some(UNSUPPORTED_EXIT_CODE) {
        return Ok(None);
    }
    let time = String::from_utf8_lossy(&output.stdout).split_whitespace().last().and_then(|word| word.parse().ok());
    Ok(Some(time.ok_or_else(|| format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)))?))
}

fn print_table(table: Table, scenes: &[Scene], bench: &Path) -> Result<()> {
    println!("\n{table:?}, milliseconds a frame:\n\n| Scene | Ridgeline | Peers | Fastest peer / Ridgeline |");
    println!("|---|--:|---|--:|");
    for &scene in scenes {
        let programs = list_programs(table, scene, bench)?;
        let mut times = vec![Vec::new(); programs.len()];
        for (index, (_, line)) in programs.iter().enumerate().cycle().take(ROUND_COUNT * programs.len()) {
            times[index].extend(measure_frame_time(table, line)?);
        }
        times.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
        let medians: Vec<_> = programs
            .iter()
            .zip(&times)
            .filter_map(|((name, _), times)| Some((name, *times.get(ROUND_COUNT / 2)?)))
            .collect();
        let ((_, own_time), peers) = medians.split_first().ok_or("`bench` gave no time")?;
        let cells: Vec<_> = peers.iter().map(|(name, time)| format!("{name} {time:.3}")).collect();
        let ratio = peers.iter().map(|(_, time)| time / own_time).reduce(f64::min);
        let ratio = ratio.map_or(String::new(), |ratio| format!("{ratio:.1}x"));
        println!("| {} | {own_time:.3} | {} | {ratio} |", scene.name(), cells.join(", "));
    }
    Ok(())
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let bench = arguments.next().ok_or("usage: compare BENCH [SCENE...]")?;
    let scenes = arguments.map(|name| Scene::named(&name)).collect::<std::result::Result<Vec<_>, _>>()?;
    let scenes = if scenes.is_empty() { &Scene::ALL } else { &scenes[..] };
    [Table::Offscreen, Table::Window, Table::Gl, Table::GlSubmit]
        .into_iter()
        .try_for_each(|table| print_table(table, scenes, Path::new(&bench)))
}
