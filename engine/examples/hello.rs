//! A sprite that the arrow keys move, and that sways by itself.

use engine::{App, Canvas, Color, Frame, Key, Result, Scene, Texture, Tick, Vec2, vec2};

struct Hello {
    hero: Texture,
    at: Vec2,
}

impl Scene for Hello {
    fn update(&mut self, tick: &mut Tick) -> Result<()> {
        let held = |key| f32::from(tick.input.held(key));
        self.at += vec2(held(Key::Right) - held(Key::Left), held(Key::Down) - held(Key::Up)) * 200.0 * tick.seconds();
        self.at.y += (tick.input.time().as_secs_f32() * 3.0).cos() * 40.0 * tick.seconds();
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, _: &Frame) {
        canvas.clear(Color::hex(0x2b3a67));
        canvas.draw(&self.hero, self.at);
    }
}

fn main() -> Result<()> {
    let hero = Texture::load(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/balloon.png"))?;
    App::new("Hello", [640, 360]).run(Hello { hero, at: vec2(296.0, 140.0) })
}
