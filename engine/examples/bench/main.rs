//! Times the renderer on one scene: `cargo run --release -p engine --example bench -- bunnies`.
//!
//! `make compare` runs every scene beside other libraries.

mod lit;
mod variation;
mod workload;

use clap::{Parser, ValueEnum};
use engine::{
    Backdrop, Bezier, Camera, Canvas, Color, Font, Gradient, Image, Mountain, Rect, Resolution, Result, Texture, Vec2,
    display::{Backend, Pacing, Window, WindowOptions},
    vec2,
};
use std::{path::PathBuf, process::ExitCode, time::Duration};
use variation::{Variation, VariationScene};
use workload::{Scene, Stopwatch, Workload};

/// Times the renderer on one scene, in a 1280 x 720 window with vsync off.
#[derive(Parser)]
struct Arguments {
    /// bunnies, mixed, repeat, mountains, frame, particles, zoomed, glyphs or shapes; or, with no peer, lit, bilinear, layers,
    /// large, tiny or text
    #[arg(value_parser = check_scene_name)]
    scene: String,
    /// How long to time it for
    #[arg(long, default_value = "2", value_parser = seconds)]
    seconds: Duration,
    /// Save the picture after the sixth step, and time nothing
    #[arg(long, value_name = "PNG")]
    shot: Option<PathBuf>,
    /// Smooth the edges of shapes and ridges, as games do by default. The peers have no smoothing
    #[arg(long)]
    smooth: bool,
    /// Multiply the number of sprites, shapes or lines
    #[arg(long, default_value_t = 1.0)]
    factor: f32,
    /// Draw into a window that is not shown, which needs no display. Each frame is still rasterised completely
    #[arg(long)]
    hidden: bool,
    /// auto, gl or cpu
    #[arg(long)]
    backend: Option<Backend>,
    /// The number of threads of the CPU back end
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// The window's size relative to 1280 x 720, with the scene scaled to fit
    #[arg(long, default_value_t = 1.0)]
    scale: f32,
}

fn check_scene_name(name: &str) -> Result<String, String> {
    Variation::from_str(name, false).map(drop).or_else(|_| Scene::named(name).map(drop)).map(|()| name.into())
}

fn seconds(text: &str) -> Result<Duration, Box<dyn std::error::Error + Send + Sync>> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

/// What a game would load once.
struct Art {
    pictures: Vec<Texture>,
    tiles: Vec<Texture>,
    sky: Gradient,
    backdrop: Backdrop,
    font: Font,
    triangle: [Vec2; 3],
    hexagon: [Vec2; 6],
}

impl Art {
    fn new(work: &Workload) -> Result<Self> {
        let texture = |it: &workload::Picture| {
            Image::new(it.size[0] as u32, it.size[1] as u32, it.rgba.clone()).map(Texture::from)
        };
        let pictures = work.pictures.iter().map(texture).collect::<Result<Vec<_>, _>>()?;
        let side = workload::TILE as u32;
        let tile = |[x, y]: [i32; 2]| pictures[workload::TILE_SHEET].region(x as u32, y as u32, side, side);
        let mountain = |ridge: &workload::Ridge| {
            let curves = ridge.curves.iter().map(|points| Bezier::Cubic(points.map(Vec2::from)));
            Mountain::new(Color::from(ridge.color), curves).parallax([ridge.speed, 0.0])
        };
        Ok(Self {
            tiles: (0..64).map(workload::tile_corner).map(tile).collect::<Result<_, _>>()?,
            pictures,
            sky: Gradient::down(&[(0.0, workload::SKY[0].into()), (1.0, workload::SKY[1].into())]),
            backdrop: work.ridges.iter().map(mountain).collect(),
            font: Font::default(),
            triangle: workload::corners().map(Vec2::from),
            hexagon: workload::corners().map(Vec2::from),
        })
    }

    fn draw(&self, work: &Workload, canvas: &mut Canvas) {
        canvas.clear(workload::BACKGROUND.into());
        if work.scene == Scene::Frame {
            canvas.rect(canvas.visible(), &self.sky);
        }
        self.backdrop.draw(canvas, [work.steps as f32, 0.0]);
        for &([x, y], tile) in &work.tiles {
            canvas.draw(&self.tiles[tile], [x as f32, y as f32]);
        }
        for (at, text) in &work.lines {
            canvas.text(&self.font, text, *at).size(workload::FONT_SIZE);
        }
        match work.scene {
            Scene::Repeat => {
                let size = work.size.map(|side| side as f32);
                for (at, tile) in work.movers() {
                    canvas.draw(&self.tiles[tile], at).size(size).repeat([workload::TILE as f32; 2]);
                }
            }
            Scene::Particles => {
                for ((at, picture), look) in work.exact_movers().zip(&work.looks) {
                    let particle = canvas.draw(&self.pictures[picture], at).origin([8.0, 8.0]);
                    particle.scale([look.scale; 2]).rotation(look.angle).tint(look.color.into());
                }
            }
            Scene::Zoomed => {
                canvas.with_camera(&Camera { zoom: workload::ZOOM, ..Camera::new(canvas.size() / 2.0) }, |canvas| {
                    for (at, picture) in work.exact_movers() {
                        canvas.draw(&self.pictures[picture], at);
                    }
                })
            }
            Scene::Shapes => self.draw_shapes(work, canvas),
            _ => {
                for (at, picture) in work.movers() {
                    canvas.draw(&self.pictures[picture], at);
                }
            }
        }
    }

    fn draw_shapes(&self, work: &Workload, canvas: &mut Canvas) {
        let radius = workload::SHAPE_RADIUS;
        for (number, ((at, _), look)) in work.exact_movers().zip(&work.looks).enumerate() {
            let (at, color) = (Vec2::from(at), Color::from(look.color));
            match number % 5 {
                0 => drop(canvas.rect(Rect::centered(at, [2.0 * radius; 2]), color)),
                1 => drop(canvas.circle(at, radius, color)),
                2 => drop(canvas.line(at, at + vec2(2.0 * radius, radius), 3.0, color)),
                3 => drop(canvas.polygon(&self.triangle.map(|corner| at + corner), color)),
                _ => drop(canvas.polygon(&self.hexagon.map(|corner| at + corner), color)),
            }
        }
    }
}

fn open_window(arguments: &Arguments) -> Result<Window> {
    let size = [workload::WIDTH as u32, workload::HEIGHT as u32];
    let mut window = Window::open(&WindowOptions {
        resolution: Resolution::Letterbox(size),
        pacing: Pacing::Unlimited,
        hidden: arguments.hidden,
        backend: arguments.backend,
        ..WindowOptions::new("bench", size.map(|side| (side as f32 * arguments.scale) as u32))
    })?;
    arguments.threads.into_iter().for_each(|thread_count| window.set_thread_count(thread_count));
    Ok(window)
}

fn run(arguments: &Arguments) -> Result<()> {
    let mut window = open_window(arguments)?;
    let variation = Variation::from_str(&arguments.scene, false).ok();
    let mut work = match variation {
        Some(variation) => variation.create_workload(arguments.factor),
        None => Workload::new(Scene::named(&arguments.scene).map_err(engine::Error::other)?, arguments.factor),
    };
    let variation = variation.map(VariationScene::new).transpose()?;
    let (art, mut canvas) = (Art::new(&work)?, Canvas::new(window.viewport()));
    canvas.set_smoothing(arguments.smooth);
    let (mut stopwatch, is_gl) = (Stopwatch::new(arguments.seconds), window.get_backend() == Backend::Gl);
    loop {
        work.step();
        canvas.begin(window.viewport());
        match &variation {
            Some(variation) => variation.draw(&work, &art, &mut canvas),
            None => art.draw(&work, &mut canvas),
        }
        if let Some(file) = arguments.shot.as_ref().filter(|_| work.steps == 6) {
            let image = if is_gl { window.renderer().capture(&canvas) } else { window.capture(&canvas) };
            return Ok(image?.save(file)?);
        }
        window.present(&canvas)?;
        // A hidden window's swap does nothing, so a driver could discard the frame when the next one clears it.
        if is_gl && arguments.hidden {
            window.renderer().finish()?;
        }
        let mut finished = Ok(());
        let time = stopwatch.lap(|| finished = if is_gl { window.renderer().finish() } else { Ok(()) });
        finished?;
        if let Some(milliseconds) = time.filter(|_| arguments.shot.is_none()) {
            let (name, draw_calls) = (&arguments.scene, window.get_stats().draw_calls);
            let device = if is_gl { window.renderer().driver() } else { "the CPU" };
            println!("{name} on {device}: {draw_calls} draw calls, ms a frame: {milliseconds:.4}");
            return Ok(());
        }
    }
}

fn main() -> ExitCode {
    env_logger::init();
    run(&Arguments::parse()).map_or_else(
        |error| {
            eprintln!("bench: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
