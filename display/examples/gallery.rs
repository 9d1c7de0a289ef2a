//! Each kind of draw on one screen. With a file name it saves the picture instead of opening a window.

use display::{
    Align, Canvas, Color, FillRule, Filter, Font, Gradient, Image, Mesh, NineSlice, Path, Rect, Resolution, Stroke,
    Texture, Transform, Window, WindowOptions, vec2,
};
use std::{f32::consts::TAU, time::Instant};

const SIZE: [u32; 2] = [800, 450];
const GOLD: Color = Color::hex(0xffc857);
const CORAL: Color = Color::hex(0xef6f6c);
const SKY: Color = Color::hex(0x6cb4ff);
const MINT: Color = Color::hex(0x6fe3b0);

struct Gallery {
    brick: Texture,
    glow: Texture,
    panel: NineSlice,
    dusk: Gradient,
    leaf: Mesh,
    font: Font,
}

impl Gallery {
    fn new() -> display::Result<Self> {
        let brick = Image::from_fn(16, 16, |x, y| match (x + y / 8 * 8) % 16 == 0 || y % 8 == 0 {
            true => Color::hex(0x4a2c3a),
            false => CORAL.lerp(GOLD, (7 - y % 8) as f32 / 14.0),
        })?;
        let glow = Image::from_fn(32, 32, |x, y| {
            Color::WHITE.faded(1.5 - vec2(x as f32 - 15.5, y as f32 - 15.5).norm() / 10.5)
        })?;
        let panel = Image::from_fn(12, 12, |x, y| match (x.min(11 - x), y.min(11 - y)) {
            (0, 0) => Color::TRANSPARENT,
            (0, _) | (_, 0) | (2..4, 2..4) => SKY,
            _ => Color::hex(0x2b3a66),
        })?;
        let outline = Path::new().move_to([0.0, 45.0]).cubic_to([-60.0, 10.0], [-10.0, -20.0], [0.0, -50.0]);
        let outline = outline.cubic_to([10.0, -20.0], [60.0, 10.0], [0.0, 45.0]).close();
        let vein = Path::new().move_to([0.0, 56.0]).line_to([0.0, -18.0]);
        let green = Gradient::down(&[(0.0, MINT), (1.0, Color::hex(0x1d7a6b))]);
        Ok(Self {
            brick: brick.into(),
            glow: Texture::new(&glow).with_filter(Filter::Linear),
            panel: NineSlice::new(panel.into(), [4; 4])?.scaled(2.0),
            dusk: Gradient::across(&[(0.0, SKY), (0.5, CORAL), (1.0, GOLD)]),
            leaf: Mesh::builder()
                .fill(&outline, &green)
                .stroke(&vein, Stroke::round(3.0), Color::hex(0xd8ffe9))
                .build(),
            font: Font::default(),
        })
    }

    fn draw(&self, canvas: &mut Canvas, seconds: f32) {
        canvas.clear(Color::hex(0x161b2e));
        let names = ["sprites", "repeat", "additive", "nine-slice", "shapes", "polygons, paths", "mesh", "text"];
        for (name, number) in names.into_iter().zip(0u8..) {
            let middle = [100.0 + f32::from(number % 4) * 200.0, 105.0 + f32::from(number / 4) * 210.0];
            canvas.with_transform(Transform::translation(middle), |canvas| {
                self.draw_exhibit(canvas, name, seconds);
                canvas.text(&self.font, name, [0.0, 80.0]).align(Align::Center).color(Color::hex(0x9aa6cf));
            });
        }
    }

    /// Draws one exhibit around the origin.
    fn draw_exhibit(&self, canvas: &mut Canvas, name: &str, seconds: f32) {
        let frame = Rect::centered([0.0, 0.0], [150.0, 110.0]);
        let spoke = |turns: f32, length: f32| Transform::rotation(turns * TAU).apply([0.0, -length]);
        match name {
            "sprites" => {
                canvas.draw(&self.brick, [-72.0, -55.0]).scale([4.0, 4.0]);
                canvas
                    .draw(&self.brick, [22.0, 12.0])
                    .origin([8.0, 8.0])
                    .scale([5.0, 5.0])
                    .rotation(seconds + 0.4)
                    .tint(Color::hex(0xffe0ff))
                    .opacity(0.85);
            }
            "repeat" => drop(
                canvas
                    .draw(&self.brick, frame.min())
                    .size(frame.size())
                    .repeat([32.0; 2])
                    .scroll([seconds * 20.0, 0.0]),
            ),
            "additive" => [(0.0, 0xff3030), (1.0, 0x30ff30), (2.0, 0x3050ff)].into_iter().for_each(|(third, color)| {
                let glow = canvas.draw(&self.glow, spoke(third / 3.0 + seconds / 9.0, 22.0));
                glow.origin([16.0, 16.0]).scale([3.0, 3.0]).tint(Color::hex(color)).additive();
            }),
            "nine-slice" => drop(canvas.nine_slice(&self.panel, frame)),
            "shapes" => {
                canvas.rect([-75.0, -55.0, 150.0, 40.0], &self.dusk).rounded(14.0);
                canvas.circle([-50.0, 28.0], 24.0, MINT);
                canvas.circle([6.0, 28.0], 21.0, SKY).stroke(5.0);
                canvas.line([44.0, 48.0], [70.0, 8.0], 8.0, GOLD).rounded(4.0);
            }
            "polygons, paths" => {
                canvas
                    .polygon(&[0.0, 0.4, 0.8, 0.2, 0.6].map(|turns| spoke(turns, 45.0) - vec2(0.0, 15.0)), GOLD)
                    .rule(FillRule::EvenOdd);
                let wave = Path::new().move_to([-70.0, 45.0]).cubic_to([-30.0, 5.0], [30.0, 85.0], [70.0, 35.0]);
                canvas.path(&wave, &self.dusk).stroke(Stroke { dashes: vec![12.0, 10.0], ..Stroke::round(5.0) });
            }
            "mesh" => drop(canvas.mesh(&self.leaf, [0.0, 0.0]).transform(Transform::rotation(0.5 * seconds.cos()))),
            _ => drop(
                canvas
                    .text(&self.font, "Zażółć gęślą jaźń, Привет, مرحبا, 你好", [0.0, 0.0])
                    .size(21.0)
                    .wrap(160.0)
                    .align(Align::Center)
                    .anchor([0.5, 0.5]),
            ),
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (gallery, file, start) = (Gallery::new()?, std::env::args_os().nth(1), Instant::now());
    let options = WindowOptions::new("Gallery", SIZE);
    let mut window =
        Window::open(&WindowOptions { resolution: Resolution::Letterbox(SIZE), hidden: file.is_some(), ..options })?;
    let (mut canvas, mut events) = (Canvas::new(window.viewport()), window.sdl().event_pump()?);
    if let Some(file) = file {
        gallery.draw(&mut canvas, 0.0);
        return Ok(window.capture(&canvas)?.save(file)?);
    }
    while !events.poll_iter().any(|event| matches!(event, sdl2::event::Event::Quit { .. })) {
        canvas.begin(window.viewport());
        gallery.draw(&mut canvas, start.elapsed().as_secs_f32());
        window.present(&canvas)?;
    }
    Ok(())
}
