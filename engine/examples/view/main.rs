//! Shows any kind of file that the engine loads, as the engine draws it.
//!
//! `cargo run --release -p engine --example view -- FILE`

mod document;
mod outlines;
mod player;
mod previews;
#[cfg(test)]
mod tests;
mod viewer;

use clap::{CommandFactory, Parser, error::ErrorKind};
use document::{Document, Selection};
use engine::{
    Assets, Color, Image, Live, Rect, RunOptions, Transform,
    display::{Backend, Canvas, Screenshotter},
    vec2,
};
use std::{error::Error, io::Write, path::PathBuf, process::ExitCode, time::Duration};

/// Shows an image, sheet, map, world, LDtk project, SVG, font, sound or road map, and reloads it when it changes.
#[derive(Parser)]
#[command(name = "view", after_help = viewer::KEYS)]
struct Options {
    /// The file to show
    file: PathBuf,
    /// Draw once, off screen, at the file's own size, with animations at their start and parallax off
    #[arg(long, value_name = "PNG")]
    out: Option<PathBuf>,
    /// Draw over this colour, instead of any that the file has
    #[arg(long, value_name = "RRGGBB")]
    background: Option<Color>,
    /// This frame of a sheet (in file order, from 0), unrotated and untrimmed
    #[arg(long, value_name = "N")]
    frame: Option<usize>,
    /// This level of a world or an LDtk project, at its own size
    #[arg(long, value_name = "ID")]
    level: Option<String>,
    /// This rectangle of a map or a world, in its pixels; X and Y may be negative
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_area, allow_hyphen_values = true)]
    area: Option<Rect>,
    /// Scale an SVG's box to this size
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[f32; 2]>,
    /// Show this text in a font, at a bitmap font's native size
    #[arg(long, value_name = "STRING")]
    text: Option<String>,
    /// auto, gl or cpu
    #[arg(long)]
    backend: Option<Backend>,
    /// Load and check the whole file, with no GL, and print JSON
    #[arg(long)]
    info: bool,
}

fn main() -> ExitCode {
    // `run` prints the file's warnings, even when nothing is drawn.
    let filter = "warn,engine::sheet=error,engine::svg=error,engine::tilemap=error";
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or(filter)).init();
    match run(Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("view: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: Options) -> Result<(), Box<dyn Error>> {
    let mut document = options.load()?;
    for (flag, is_given, applies, kind) in [
        ("--frame", options.frame.is_some(), matches!(*document, Document::Sheet(_)), "sheets"),
        (
            "--area",
            options.area.is_some(),
            matches!(*document, Document::Map(_) | Document::Level(_) | Document::Worlds(_)),
            "maps and worlds",
        ),
        ("--level", options.level.is_some(), matches!(*document, Document::Level(_)), "worlds"),
        ("--text", options.text.is_some(), matches!(*document, Document::Font(_)), "fonts"),
        ("--size", options.size.is_some(), matches!(*document, Document::Svg(_)), "SVG"),
    ] {
        if is_given && !applies {
            Options::command().error(ErrorKind::ArgumentConflict, format!("{flag} is only for {kind}")).exit();
        }
    }
    for warning in document.list_warnings() {
        eprintln!("view: {}: warning: {warning}", options.file.display());
    }
    if options.info {
        writeln!(std::io::stdout(), "{}", document.describe())?;
    }
    match &options.out {
        Some(out) => Ok(render_snapshot(&mut document, &options)?.save(out)?),
        None if options.info => Ok(()),
        None => {
            let run_options = RunOptions { backend: options.backend, ..RunOptions::default() };
            Ok(viewer::create_viewer(document, options)
                .and_then(|(app, viewer)| app.options(run_options).run(viewer))?)
        }
    }
}

impl Options {
    fn load(&self) -> engine::Result<Live<Document>> {
        let (file, selection) =
            (self.file.clone(), Selection { frame: self.frame, level: self.level.clone(), text: self.text.clone() });
        Live::new(&Assets::default(), move |assets| Document::load(assets, &file, &selection))
    }

    /// Returns the area to show, and the transform that moves its corner to the origin and scales it to `--size`.
    fn get_framing(&self, document: &Document) -> (Rect, Transform) {
        let area = self.area.unwrap_or_else(|| document.get_bounds());
        let scale = self.size.map_or(vec2(1.0, 1.0), |[width, height]| vec2(width / area.w, height / area.h));
        (area, Transform::scaling(scale) * Transform::translation(-area.min()))
    }
}

fn render_snapshot(document: &mut Document, options: &Options) -> engine::Result<Image> {
    document.disable_parallax();
    let (area, fit) = options.get_framing(document);
    let size = fit.bounds(area).size().map(|side| side.round().max(1.0));
    let limit = Image::MAX_SIDE;
    if size.max() > limit as f32 {
        let cause = format!("an image of {} x {} is over the limit of {limit} px a side", size.x, size.y);
        return Err(Assets::default().invalid(&options.file, cause + ": choose a smaller --area or --size"));
    }
    let mut canvas = Canvas::new((size.x as u32, size.y as u32));
    canvas.clear(options.background.or(document.get_background()).unwrap_or(Color::TRANSPARENT));
    canvas.with_transform(fit, |canvas| document.draw(canvas, Duration::ZERO));
    Ok(Screenshotter::new(options.backend)?.capture(&canvas)?)
}

fn parse_integers<const N: usize>(text: &str, separators: &[char]) -> Option<[f32; N]> {
    let numbers = text.split(separators).map(|number| number.trim().parse::<i32>().ok().map(|number| number as f32));
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn parse_area(text: &str) -> Result<Rect, &'static str> {
    let area = parse_integers(text, &[',']).map(Rect::from).filter(|area| !area.is_empty());
    area.ok_or("expected four integers, with W and H above 0")
}

fn parse_size(text: &str) -> Result<[f32; 2], &'static str> {
    parse_integers(text, &['x', 'X']).filter(|&[w, h]| w > 0.0 && h > 0.0).ok_or("expected two integers above 0")
}
