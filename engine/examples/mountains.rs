//! Generated mountain ranges that drift by. With a file name it saves the picture instead of opening a window.

use engine::{
    App, Backdrop, Canvas, Color, Frame, Gradient, Mountain, MountainRange, Result, Scene, Tick, display::Window,
};

const SIZE: [u32; 2] = [800, 360];
const HAZE: Color = Color::hex(0xf2b49b);

struct Evening {
    sky: Gradient,
    backdrop: Backdrop,
    seconds: f32,
}

impl Evening {
    fn new() -> Self {
        let mountain = |number: u8| {
            let near = f32::from(number) / 4.0;
            let (top, sharpness) = (70.0 + 200.0 * near, 1.0 - near * near);
            let range = MountainRange {
                seed: number.into(),
                top,
                bottom: top + 150.0 - 80.0 * near,
                sharpness,
                ..Default::default()
            };
            let color = HAZE.lerp(Color::hex(0x6b4a7e), 0.3 + near).lerp(Color::hex(0x1d1b3a), near * near);
            Mountain::new(color, range.curves()).parallax([0.1 + 0.9 * near * near, 0.0])
        };
        let sky = Gradient::down(&[(0.0, Color::hex(0x5a6fb0)), (0.35, HAZE), (0.6, Color::hex(0xffe3b3))]);
        Self { sky, backdrop: (0..5).map(mountain).collect(), seconds: 0.0 }
    }

    fn paint(&self, canvas: &mut Canvas, seconds: f32) {
        canvas.rect(canvas.visible(), &self.sky);
        canvas.circle([590.0, 112.0], 34.0, Color::hex(0xfff4d6));
        self.backdrop.draw(canvas, [seconds * 60.0, 0.0]);
    }
}

impl Scene for Evening {
    fn update(&mut self, tick: &mut Tick) -> Result<()> {
        self.seconds += tick.seconds();
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        self.paint(canvas, self.seconds + frame.blend / 60.0);
    }
}

fn main() -> Result<()> {
    let Some(file) = std::env::args_os().nth(1) else { return App::new("Mountains", SIZE).run(Evening::new()) };
    let mut canvas = Canvas::new((SIZE[0], SIZE[1]));
    Evening::new().paint(&mut canvas, 0.0);
    Ok(Window::offscreen(SIZE)?.capture(&canvas)?.save(file)?)
}
