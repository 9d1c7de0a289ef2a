use common::{Rect, Transform, Vec2, vec2};
use display::Texture;
use std::time::Duration;

/// One picture of a [`State`](super::State).
///
/// Its coordinates are those of the upright picture before any trimming, from the top left corner.
#[derive(Clone, Debug)]
pub struct SpriteFrame {
    /// Its pixels, as they lie in the sheet.
    pub texture: Texture,
    /// How long it is shown.
    pub time: Duration,
    /// Where the pixels start, if a transparent border was trimmed off.
    pub trim: Vec2,
    /// Its size before trimming.
    pub size: Vec2,
    /// Whether the sheet holds it turned a quarter clockwise, as TexturePacker does.
    pub rotated: bool,
    /// The point of the picture that lies at the sprite's position. See [`Origin::Pivot`](super::Origin::Pivot).
    pub pivot: Option<Vec2>,
    /// Its collision shape, where neither the state nor the sprite has one.
    pub hit_box: Option<Rect>,
}

impl SpriteFrame {
    /// The whole texture, upright and untrimmed.
    pub fn new(texture: &Texture, time: Duration) -> Self {
        let (texture, size) = (texture.clone(), texture.size());
        Self { texture, time, trim: Vec2::zeros(), size, rotated: false, pivot: None, hit_box: None }
    }

    /// Where its pixels lie.
    #[inline]
    pub(super) fn area(&self) -> Rect {
        let size = self.texture.size();
        Rect::at(self.trim, if self.rotated { vec2(size.y, size.x) } else { size })
    }

    /// From the texture's pixels to the frame's coordinates.
    #[inline]
    pub(super) fn unpacking(&self) -> Transform {
        if self.rotated {
            let offset = self.trim + vec2(0.0, self.texture.size().x);
            Transform { linear: common::Mat2::new(0.0, 1.0, -1.0, 0.0), offset }
        } else {
            Transform::translation(self.trim)
        }
    }
}
