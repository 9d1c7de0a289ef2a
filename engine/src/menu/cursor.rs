use crate::{Origin, Sprite};
use common::Vec2;
use display::Canvas;
use input::{Device, Input};
use std::time::Duration;

/// An animated sprite that follows the pointer while the player uses the mouse.
///
/// Give it to [`Menu::with_cursor`](super::Menu::with_cursor), or update and draw it yourself on a screen with no menu.
/// Hide the system's with [`Tick::show_system_cursor`](crate::Tick::show_system_cursor).
#[derive(Clone, Debug)]
pub struct Cursor {
    sprite: Sprite,
    position: Vec2,
    is_visible: bool,
}

impl Cursor {
    /// `hot_spot` is the point of the sprite that points, from its top left corner.
    pub fn new(sprite: impl Into<Sprite>, hot_spot: impl Into<Vec2>) -> Self {
        let mut sprite = sprite.into();
        sprite.origin = Origin::Point(hot_spot.into());
        Self { sprite, position: Vec2::zeros(), is_visible: false }
    }

    /// Animates it, and puts it at the pointer.
    pub fn update(&mut self, input: &Input, dt: Duration) {
        self.sprite.update(dt);
        self.position = input.pointer().unwrap_or_default();
        self.is_visible = input.pointer().is_some() && input.last_device() == Device::Mouse;
    }

    /// Draws it over all that is drawn so far.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.draw_at(canvas, self.position);
    }

    pub(super) fn draw_snapped(&self, canvas: &mut Canvas, theme: &super::Theme) {
        self.draw_at(canvas, theme.snap_point(self.position));
    }

    fn draw_at(&self, canvas: &mut Canvas, position: Vec2) {
        if self.is_visible {
            canvas.cover();
            self.sprite.draw_at(canvas, position);
        }
    }
}
