//! Images that replace the theme's shapes. A skin is stateless: its frame follows from how long its item has been in
//! a state, so any number of items share one.

use crate::{Origin, Sprite};
use common::{Color, Rect, Vec2, vec2};
use display::{Canvas, NineSlice};
use std::{sync::Arc, time::Duration};

/// The four looks of an item, and the states of a sprite that skins one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ItemState {
    /// At rest.
    #[default]
    Normal,
    /// It has the focus.
    Focused,
    /// It is held down.
    Pressed,
    /// It cannot be used.
    Disabled,
}

/// What an item or a panel is drawn on: an animated sprite or nine-slices. A cheap handle.
#[derive(Clone, Debug)]
pub struct Skin(Arc<SkinContent>);

#[derive(Debug)]
enum SkinContent {
    /// `unshaped` is `shaped` without its shape, which would cost an allocation to copy for each draw.
    Sprite {
        shaped: Sprite<ItemState>,
        unshaped: Sprite<ItemState>,
        size: Option<Vec2>,
    },
    Slices([NineSlice; 4]),
}

impl Skin {
    /// A sprite at its own size and scale, which its item takes. The pointer finds the item by the sprite's collision
    /// shape. Each state starts when the item enters it; a missing `Pressed` shows `Focused`, and any other the first.
    pub fn sprite(sprite: Sprite<ItemState>) -> Self {
        let size = sprite.size.unwrap_or(sprite.frame().size).component_mul(&sprite.scale).abs();
        Self::from_sprite(sprite, Some(size))
    }

    /// As [`sprite`](Self::sprite), but stretched or repeated over the item's cell.
    pub fn stretched(sprite: Sprite<ItemState>) -> Self {
        Self::from_sprite(sprite, None)
    }

    /// A nine-slice for each state: normal, focused, pressed and disabled.
    pub fn slices(states: [NineSlice; 4]) -> Self {
        Self(Arc::new(SkinContent::Slices(states)))
    }

    fn from_sprite(mut shaped: Sprite<ItemState>, size: Option<Vec2>) -> Self {
        (shaped.origin, shaped.layer, shaped.velocity) = (Origin::CENTER, 0, Vec2::zeros());
        let mut unshaped = shaped.clone();
        unshaped.shape = None;
        Self(Arc::new(SkinContent::Sprite { shaped, unshaped, size }))
    }

    /// The size that it gives its item, if it has one.
    pub(super) fn size(&self) -> Option<Vec2> {
        match *self.0 {
            SkinContent::Sprite { size, .. } => size,
            SkinContent::Slices(_) => None,
        }
    }

    pub(super) fn contains(&self, rect: Rect, pose: Pose, point: Vec2) -> bool {
        match &*self.0 {
            SkinContent::Sprite { shaped, size, .. } => create_posed_sprite(shaped, *size, rect, pose).contains(point),
            SkinContent::Slices(_) => rect.contains(point),
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, rect: Rect, pose: Pose, opacity: f32) {
        match &*self.0 {
            SkinContent::Sprite { unshaped, size, .. } => {
                let mut sprite = create_posed_sprite(unshaped, *size, rect, pose);
                sprite.tint = sprite.tint.faded(opacity);
                sprite.draw(canvas, 1.0);
            }
            SkinContent::Slices(slices) => {
                canvas.nine_slice(&slices[pose.state as usize], rect).tint(Color::WHITE.faded(opacity));
            }
        }
    }
}

/// One nine-slice for all states, as a panel needs.
impl From<NineSlice> for Skin {
    fn from(slice: NineSlice) -> Self {
        Self::slices(std::array::from_fn(|_| slice.clone()))
    }
}

/// A state, and how long it has lasted.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pose {
    pub state: ItemState,
    pub age: Duration,
}

impl Pose {
    pub fn advance(&mut self, state: ItemState, dt: Duration) {
        *self = Self { state, age: if state == self.state { self.age.saturating_add(dt) } else { Duration::ZERO } };
    }
}

fn create_posed_sprite(
    sprite: &Sprite<ItemState>,
    own_size: Option<Vec2>,
    rect: Rect,
    pose: Pose,
) -> Sprite<ItemState> {
    let mut sprite = sprite.clone();
    let has = |state: &ItemState| sprite.states().any(|known| known == state);
    let fallback_state = (pose.state == ItemState::Pressed).then_some(ItemState::Focused);
    if let Some(state) = Some(pose.state).filter(has).or(fallback_state.filter(has))
        && let Err(error) = sprite.set_state(state)
    {
        log::debug!("a skin keeps its first state: {error}");
    }
    sprite.update(pose.age);
    sprite.set_position(rect.center());
    match own_size {
        Some(size) => sprite.scale *= rect.w / size.x,
        None => (sprite.size, sprite.scale) = (Some(rect.size()), vec2(1.0, 1.0)),
    }
    sprite
}
