use crate::Text;
use crate::{
    Origin, Sprite, State,
    menu::{
        painter::Painter,
        skin::Skin,
        theme::{Skins, Theme},
        tree::{Context, Item},
    },
};
use common::{Rect, Vec2};
use display::Texture;
use std::time::Duration;

/// An image or animation, which takes no focus. It shrinks to fit its page.
#[doc(alias = "Image")]
#[derive(Clone, Debug)]
pub struct Picture {
    /// What it shows, at the sprite's size and scale.
    pub sprite: Sprite,
    label: Text,
}

impl Picture {
    /// A still image. The label is not drawn.
    pub fn new(label: impl Into<Text>, texture: &Texture) -> Self {
        Self::animated(label, State::still(texture))
    }

    /// A sprite, which plays while it shows.
    pub fn animated(label: impl Into<Text>, sprite: impl Into<Sprite>) -> Self {
        Self { sprite: sprite.into(), label: label.into() }
    }

    fn compute_shrink_factor(&self, width: f32) -> f32 {
        (width / self.sprite.bounds().w).min(1.0)
    }
}

impl<M> Item<M> for Picture {
    fn label(&self) -> &str {
        &self.label
    }

    fn refresh_text(&mut self, theme: &Theme) -> bool {
        theme.refresh_text(&mut self.label)
    }

    fn get_message_id(&self) -> Option<&str> {
        self.label.get_message_id()
    }

    fn size(&self, _: &Theme, width: f32) -> Vec2 {
        self.sprite.bounds().size() * self.compute_shrink_factor(width)
    }

    fn draw(&self, painter: &mut Painter) {
        let mut sprite = self.sprite.clone();
        sprite.scale *= self.compute_shrink_factor(painter.rect.w);
        (sprite.origin, sprite.layer, sprite.tint) = (Origin::CENTER, 0, sprite.tint.faded(painter.opacity));
        let bounds = Rect::centered(painter.rect.center(), sprite.bounds().size());
        sprite.draw_at(painter.canvas, painter.theme.snap_point(bounds.min()) + bounds.size() / 2.0);
    }

    fn update(&mut self, dt: Duration, _: &mut Context<M>) {
        self.sprite.update(dt);
    }

    fn is_focusable(&self) -> bool {
        false
    }

    fn skin<'a>(&self, _: &'a Skins) -> Option<&'a Skin> {
        None
    }
}
