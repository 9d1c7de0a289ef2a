//! The theme's drawing operations, which built-in and custom items share. In a pixel-art theme, each covers whole menu
//! units and blends nothing.

mod icons;
mod surfaces;
mod text;

pub(super) use icons::Icon;

use super::{
    skin::{ItemState, Pose, Skin},
    theme::{Colors, Theme},
};
use common::{Color, Rect, Vec2};
use display::{Canvas, Filter, Texture};
use std::time::Duration;

/// What an item draws with: the canvas, its rectangle and state, and the theme.
pub struct Painter<'a> {
    /// The canvas, in the menu's units.
    pub canvas: &'a mut Canvas,
    /// The theme.
    pub theme: &'a Theme,
    /// The theme's colours, faded during a page transition or if the item is disabled.
    pub colors: Colors,
    /// The opacity of those, for the item's own images and colours.
    pub opacity: f32,
    /// The item's rectangle.
    pub rect: Rect,
    /// The item's state.
    pub state: ItemState,
    /// Rises from 0 to 1 as the item gains the focus.
    pub glow: f32,
    /// The pointer's position, while the player uses the mouse.
    pub pointer: Option<Vec2>,
    /// The time since the item entered its state.
    pub(super) age: Duration,
    pub(super) skin: Option<&'a Skin>,
}

impl<'a> Painter<'a> {
    pub(super) fn new(canvas: &'a mut Canvas, theme: &'a Theme, rect: Rect, opacity: f32) -> Self {
        let (colors, Pose { state, age }, rect) = (theme.colors.faded(opacity), Pose::default(), theme.snap_rect(rect));
        Self { canvas, theme, colors, opacity, rect, state, glow: 0.0, pointer: None, age, skin: None }
    }

    /// Whether the item has the focus.
    pub fn is_focused(&self) -> bool {
        matches!(self.state, ItemState::Focused | ItemState::Pressed)
    }

    /// Fills `rect` with corners of `radius`, which a pixel-art theme draws as steps.
    pub fn fill_rect(&mut self, rect: Rect, color: Color, radius: f32) {
        if !self.theme.is_pixel_art {
            self.canvas.rect(rect, color).rounded(radius);
            return;
        }
        let rect = self.theme.snap_rect(rect);
        let step_count = count_corner_steps(rect, radius);
        for step in 0..step_count {
            let inset = f32::from(step_count - step);
            for y in [rect.y + f32::from(step), rect.bottom() - 1.0 - f32::from(step)] {
                self.canvas.rect([rect.x + inset, y, rect.w - 2.0 * inset, 1.0], color);
            }
        }
        let inset = f32::from(step_count);
        self.canvas.rect([rect.x, rect.y + inset, rect.w, rect.h - 2.0 * inset], color);
    }

    /// Outlines `rect` just inside its edge. A pixel-art theme draws one unit wide, whatever `width` is.
    pub fn stroke_rect(&mut self, rect: Rect, color: Color, radius: f32, width: f32) {
        if !self.theme.is_pixel_art {
            self.canvas.rect(rect.grown(-width / 2.0), color).rounded(radius - width / 2.0).stroke(width);
            return;
        }
        let rect = self.theme.snap_rect(rect);
        let (Rect { x, y, w, h }, inset) = (rect, f32::from(count_corner_steps(rect, radius)));
        for (side_x, side_y) in [(x, y), (x + w - 1.0, y + h - 1.0)] {
            self.canvas.rect([x + inset, side_y, w - 2.0 * inset, 1.0], color);
            self.canvas.rect([side_x, y + inset, 1.0, h - 2.0 * inset], color);
        }
        if inset > 1.0 {
            let corners = Rect::new(x + 1.0, y + 1.0, w - 3.0, h - 3.0).corners();
            corners.into_iter().for_each(|corner| _ = self.canvas.rect(Rect::at(corner, [1.0; 2]), color));
        }
    }

    /// Draws `texture` centred in `rect`, as large as fits. A pixel-art theme magnifies only by integers.
    pub fn draw_texture(&mut self, texture: &Texture, rect: Rect) {
        let (scale, is_pixel_art) = (rect.size().component_div(&texture.size()).min(), self.theme.is_pixel_art);
        let scale = if is_pixel_art && scale >= 1.0 { scale.floor() } else { scale };
        let target = self.theme.snap_rect(Rect::centered(rect.center(), texture.size() * scale));
        let draw = self.canvas.draw(texture, target.min()).size(target.size()).opacity(self.opacity);
        if is_pixel_art {
            draw.filter(Filter::Nearest);
        }
    }

    /// Returns `color` at `opacity`. A pixel-art theme has the opaque border colour instead.
    pub(super) fn dim_color(&self, color: Color, opacity: f32) -> Color {
        if self.theme.is_pixel_art { self.colors.border } else { color.faded(opacity) }
    }

    pub(super) fn is_pointer_in(&self, rect: Rect) -> bool {
        self.pointer.is_some_and(|pointer| rect.contains(pointer))
    }

    pub(super) fn with_clip(&mut self, clip: Rect, draw: impl FnOnce(&mut Painter)) {
        let Self { theme, colors, opacity, rect, state, glow, pointer, age, skin, .. } = *self;
        self.canvas.with_clip(theme.snap_rect(clip), |canvas| {
            draw(&mut Painter { canvas, theme, colors, opacity, rect, state, glow, pointer, age, skin });
        });
    }
}

fn count_corner_steps(rect: Rect, radius: f32) -> u8 {
    let side = rect.size().min();
    u8::from(radius >= 1.0 && side >= 3.0) + u8::from(radius >= 4.0 && side >= 7.0)
}
