//! Sprite states, repeat and collision. Move the pointer to touch things with a disc, and click the coin.

use engine::{
    App, Canvas, Collider, Color, Corner, Font, Frame, Image, MouseButton, Origin, PlayOrder, Polygon, Result, Scene,
    Shape, Sprite, State, Texture, Tick, Vec2, ms, vec2,
};

const REACH: f32 = 14.0;

struct Gallery {
    exhibits: Vec<(&'static str, Sprite<&'static str>)>,
    pointer: Vec2,
    font: Font,
}

impl Scene for Gallery {
    fn update(&mut self, tick: &mut Tick) -> Result<()> {
        self.pointer = tick.input.pointer().unwrap_or(self.pointer);
        for (label, sprite) in &mut self.exhibits {
            sprite.update(tick.dt);
            let touched = sprite.overlaps(Collider::circle(self.pointer, REACH));
            sprite.tint = if touched { Color::hex(0xff7a66) } else { Color::WHITE };
            match *label {
                "Polygon" => sprite.rotation += 0.4 * tick.seconds(),
                "Circle" if touched && tick.input.pressed(MouseButton::Left) => sprite.set_state("spin")?,
                _ => {}
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.clear(Color::hex(0x243056));
        for (label, sprite) in &self.exhibits {
            sprite.draw(canvas, frame.blend);
            canvas.text(&self.font, label, [sprite.position().x, 190.0]).size(14.0).anchor([0.5, 0.0]);
        }
        canvas.circle(self.pointer, REACH, Color::WHITE).stroke(1.5);
    }
}

/// A strip of frames of 32 x 32. `paint` gets a frame's number, and a point from its middle.
fn strip(frames: u32, paint: impl Fn(f32, Vec2) -> Option<u32>) -> Result<Texture> {
    let pixel = |x: u32, y: u32| paint((x / 32) as f32, vec2((x % 32) as f32 - 15.5, y as f32 - 15.5));
    Ok(Image::from_fn(32 * frames, 32, |x, y| pixel(x, y).map_or(Color::TRANSPARENT, Color::hex))?.into())
}

fn main() -> Result<()> {
    let turning = strip(4, |frame, at| {
        let edge = (at.x / (1.0 - frame * 0.27)).hypot(at.y);
        (edge < 14.0).then_some(if edge < 10.0 { 0xffd66b } else { 0xe0a040 })
    })?;
    let spin = State::strip(&turning, 4, ms(50))?.order(PlayOrder::PingPong).repeat(6).then("rest");
    let mut coin = Sprite::new("rest", State::still(&turning.region(0, 0, 32, 32)?)).with("spin", spin)?;
    coin.shape = Some(Shape::circle([16.0, 16.0], 14.0));

    let waning =
        strip(8, |frame, at| (at.norm() < 15.0 && (at.x - 6.0 - frame).hypot(at.y) > 13.0).then_some(0xdfe8ff))?;
    let moon = Sprite::new("wane", State::strip(&waning, 8, ms(150))?.order(PlayOrder::PingPong).shape(Shape::Pixels));

    let outline = Polygon::new([[16.0, 1.0], [29.0, 30.0], [16.0, 21.0], [3.0, 30.0]])?;
    let shade = |at: Vec2| if at.x < 0.0 { 0x8fe3c8 } else { 0x55b8a0 };
    let dart = strip(1, |_, at| Collider::from(&outline).contains(at.add_scalar(16.0)).then(|| shade(at)))?;
    let dart = Sprite::new("fly", State::still(&dart).shape(outline));

    let block = strip(1, |_, at| {
        Some(if at.amax() < 14.0 { 0x8590c4 + 0x10100c * u32::from(at.sum() < 0.0) } else { 0x4d578c })
    })?;
    let mut wall = Sprite::new("stand", State::still(&block));
    wall.size = Some(vec2(42.0, 30.0));
    wall.set_repeat_from([12.0, 12.0], Corner::BottomLeft)?;

    let mut exhibits = vec![("Circle", coin), ("Opaque pixels", moon), ("Polygon", dart), ("Repeat", wall)];
    for (place, (_, sprite)) in exhibits.iter_mut().enumerate() {
        (sprite.origin, sprite.scale) = (Origin::CENTER, vec2(3.0, 3.0));
        sprite.set_position([85.0 + 150.0 * place as f32, 110.0]);
    }
    App::new("Sprites", [640, 240]).run(Gallery { exhibits, pointer: vec2(320.0, 30.0), font: Font::default() })
}
