//! A level-choice map. Arrow keys or a click walk, and Enter or a second click finishes a level.
//!
//! Give it the path of a map of your own to check and try that.

use engine::{
    App, Assets, Canvas, Color, Filter, Font, Frame, Image, Key, MouseButton, Result, RoadMap, RoadMapArt, Scene,
    Sprite, State, Texture, Tick, Vec2, vec2,
};

struct Chooser {
    map: RoadMap,
    art: RoadMapArt,
    font: Font,
}

impl Scene for Chooser {
    fn update(&mut self, tick: &mut Tick) -> Result<()> {
        self.map.steer(tick.input);
        let chosen = match tick.input.pointer() {
            Some(point) if tick.input.pressed(MouseButton::Left) => self.map.choose(point),
            _ => self.map.current().filter(|_| tick.input.pressed(Key::Return)),
        };
        if let Some(name) = chosen.map(|level| level.name.clone()) {
            // A game would push the level's scene here, and finish the level when it is won.
            self.map.finish(&name)?;
        }
        self.map.update(tick.dt);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.clear(Color::hex(0x2f4f4a));
        self.map.draw(canvas, &self.art);
        for level in self.map.levels() {
            canvas.text(&self.font, &level.title, level.position + vec2(0.0, 20.0)).size(13.0).anchor([0.5, 0.0]);
        }
        canvas.circle(self.map.marker_at(frame.blend), 7.0, Color::hex(0xe8503f));
    }
}

/// A sprite of one colour, with two pixels to a unit. `outside` tells how far a point, measured from the
/// middle, is outside the shape.
fn shape(size: [u32; 2], color: u32, outside: impl Fn(Vec2) -> f32) -> Result<Sprite> {
    let point = |x: u32, y: u32| vec2(x as f32 + 0.5 - size[0] as f32, y as f32 + 0.5 - size[1] as f32) / 2.0;
    let image =
        Image::from_fn(size[0] * 2, size[1] * 2, |x, y| Color::hex(color).faded(0.5 - 2.0 * outside(point(x, y))))?;
    let mut sprite = Sprite::from(State::still(&Texture::new(&image).with_filter(Filter::Linear)));
    sprite.scale = vec2(0.5, 0.5);
    Ok(sprite)
}

fn main() -> Result<()> {
    let map = match std::env::args_os().nth(1) {
        Some(path) => RoadMap::load(&Assets::folder(""), path)?,
        None => RoadMap::parse(include_str!("road_map.toml"), "road_map.toml")?,
    };
    let art = RoadMapArt {
        road: shape([10, 10], 0xd9c79a, |at| at.amax() - 4.0)?,
        closed_road: Some(shape([10, 10], 0x5d7d74, |at| at.norm() - 2.0)?),
        joint: None,
        locked: shape([32, 32], 0x5d7d74, |at| at.amax() - 10.0)?,
        open: shape([32, 32], 0xfff4d6, |at| at.norm() - 13.0)?,
        finished: shape([36, 36], 0xffc94d, |at| (at.abs().sum() - 17.0) * 0.7)?,
    };
    App::new("Road map", [640, 280]).run(Chooser { map, art, font: Font::default() })
}
