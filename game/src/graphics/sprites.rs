//! Sprites from the SVG files under `art/`. An animation is a row of square frames.

use crate::rules::Pose;
use engine::menu::{Cursor, ItemState, Skin};
use engine::{
    Assets, Canvas, Color, Ease, Filter, Image, Mesh, Origin, Rect, Result, Sprite, State, Svg, Texture, Vec2, ms, vec2,
};

/// The pixels of a sprite for each world unit, so that it stays sharp on a large screen.
const DENSITY: f32 = 2.0;
const GLOW_SIZE: u32 = 128;

pub(super) fn load_svg(assets: &Assets, name: &str) -> Result<Svg> {
    Svg::load(assets, format!("art/{name}.svg"))
}

fn load_texture(assets: &Assets, name: &str) -> Result<Texture> {
    load_svg(assets, name)?.texture(DENSITY)
}

/// Loads the first layer of a drawing.
pub fn load_mesh(assets: &Assets, name: &str) -> Result<Mesh> {
    Ok(load_svg(assets, name)?.layers().first().map_or_else(|| Mesh::builder().build(), |layer| layer.mesh().clone()))
}

/// With a `frame_ms` of 0, the whole drawing is one frame.
fn load_state<Id>(assets: &Assets, name: &str, frame_ms: u64) -> Result<State<Id>> {
    let texture = load_texture(assets, name)?;
    match frame_ms {
        0 => Ok(State::still(&texture)),
        _ => State::strip(&texture, texture.width() / texture.height(), ms(frame_ms))
            .map_err(|cause| assets.invalid(format!("art/{name}.svg"), cause)),
    }
}

/// Loads a looping sprite, or a still one if `frame_ms` is 0.
pub fn load_strip(assets: &Assets, name: &str, frame_ms: u64, origin: Origin) -> Result<Sprite> {
    let mut sprite = Sprite::from(load_state(assets, name, frame_ms)?);
    (sprite.scale, sprite.origin) = (vec2(1.0, 1.0) / DENSITY, origin);
    Ok(sprite)
}

/// Loads the hero's sprite, with its feet as its origin and its hurt box as its shape.
///
/// # Errors
/// If one of its drawings does not load.
pub fn load_hero(assets: &Assets) -> Result<Sprite<Pose>> {
    let load_pose = |name, frame_ms| load_state(assets, &format!("hero/{name}"), frame_ms);
    let mut hero = Sprite::from_states([
        (Pose::Idle, load_pose("idle", 170)?),
        (Pose::Run, load_pose("run", 44)?),
        (Pose::Jump, load_pose("jump", 90)?.then_hold()),
        (Pose::Flare, load_pose("flare", 80)?.then_hold()),
        (Pose::Fall, load_pose("fall", 80)?),
        (Pose::Land, load_pose("land", 60)?.then(Pose::Idle)),
        (Pose::Slide, load_pose("slide", 60)?),
        (Pose::Glide, load_pose("glide", 70)?),
        (Pose::WallSlide, load_pose("wall", 90)?),
        (Pose::Die, load_pose("die", 70)?.then_move_to([0.0, 0.0]).then(Pose::Idle)),
        (Pose::Cheer, load_pose("cheer", 85)?),
    ])?;
    (hero.scale, hero.origin) = (vec2(1.0, 1.0) / DENSITY, Origin::Point(vec2(40.0, 76.0) * DENSITY));
    hero.shape = Some(Rect::at(vec2(33.0, 39.0) * DENSITY, vec2(14.0, 33.0) * DENSITY).into());
    Ok(hero)
}

/// Loads the four states of a large button. A menu's unit is two world units.
pub fn load_button_skin(assets: &Assets) -> Result<Skin> {
    let load_state =
        |name, frame_count| State::strip(&load_texture(assets, &format!("button/{name}"))?, frame_count, ms(130));
    let mut sprite = Sprite::from_states([
        (ItemState::Normal, load_state("normal", 1)?),
        (ItemState::Focused, load_state("focused", 4)?),
        (ItemState::Pressed, load_state("pressed", 1)?),
        (ItemState::Disabled, load_state("disabled", 1)?),
    ])?;
    sprite.scale = vec2(0.5, 0.5) / DENSITY;
    Ok(Skin::sprite(sprite))
}

pub fn load_cursor(assets: &Assets) -> Result<Cursor> {
    Ok(Cursor::new(load_strip(assets, "cursor", 90, Origin::Pivot)?, vec2(3.0, 3.0) * DENSITY))
}

/// The sprites of the hero and the entities. The second of a pair is lit.
pub struct Sprites {
    pub hero: Sprite<Pose>,
    pub flame: Sprite,
    pub ember: Sprite,
    pub lantern: [Sprite; 2],
    pub beacon: [Sprite; 2],
    pub beetle: Sprite,
    pub moth: Sprite,
    pub spring: Sprite,
    pub icicle: Sprite,
    pub thorns: Sprite,
    pub sign: Sprite,
    pub slab: Texture,
    pub plank: Texture,
    /// A white disc that fades out toward its edge.
    pub glow: Texture,
}

impl Sprites {
    pub fn load(assets: &Assets) -> Result<Self> {
        let load_standing = |name, frame_ms| load_strip(assets, name, frame_ms, Origin::FEET);
        let glow = Image::from_fn(GLOW_SIZE, GLOW_SIZE, |x, y| {
            let distance = (vec2(x as f32, y as f32) * 2.0 / (GLOW_SIZE - 1) as f32).add_scalar(-1.0).norm();
            Color::WHITE.faded(Ease::QuadIn.at(1.0 - distance))
        })?;
        Ok(Self {
            hero: load_hero(assets)?,
            flame: load_strip(assets, "flame", 70, Origin::Share(vec2(0.5, 0.92)))?,
            ember: load_strip(assets, "ember", 90, Origin::CENTER)?,
            lantern: [load_standing("lantern", 0)?, load_standing("lantern-lit", 110)?],
            beacon: [load_standing("beacon", 0)?, load_standing("beacon-lit", 80)?],
            beetle: load_standing("beetle", 70)?,
            moth: load_strip(assets, "moth", 70, Origin::CENTER)?,
            spring: load_standing("spring", 50)?,
            icicle: load_strip(assets, "icicle", 0, Origin::Share(vec2(0.5, 0.0)))?,
            thorns: load_strip(assets, "thorns", 0, Origin::CENTER)?,
            sign: load_standing("sign", 0)?,
            slab: load_texture(assets, "slab")?,
            plank: load_texture(assets, "plank")?,
            glow: Texture::new(&glow).with_filter(Filter::Linear),
        })
    }

    pub fn draw_glow(&self, canvas: &mut Canvas, center: Vec2, radius: f32, color: Color) {
        canvas.draw(&self.glow, center.add_scalar(-radius)).size([2.0 * radius; 2]).tint(color).additive();
    }
}

/// Returns a copy of `sprite` that is `seconds` into its animation.
pub fn seek_sprite<Id: Clone + PartialEq + std::fmt::Debug>(sprite: &Sprite<Id>, seconds: f32) -> Sprite<Id> {
    let mut sprite = sprite.clone();
    sprite.update(std::time::Duration::from_secs_f32(seconds.max(0.0)));
    sprite
}
