use super::timeline::{PlayOrder, Timeline, nanos};
use super::{Shape, SpriteFrame};
use crate::{Error, Result};
use common::Vec2;
use display::Texture;
use std::time::Duration;

/// An animation, and what happens at its end. By default it loops for ever.
///
/// `Id` is the type that names a sprite's states: an enum of yours, or strings.
#[doc(alias = "CSpriteState")]
#[derive(Clone, Debug)]
pub struct State<Id> {
    pub(super) frames: Vec<SpriteFrame>,
    pub(super) next: Option<Id>,
    pub(super) jump: Option<Vec2>,
    pub(super) shape: Option<Shape>,
    order: PlayOrder,
    passes: u32,
    hold: bool,
}

impl<Id> State<Id> {
    /// One still frame, which never ends.
    pub fn still(texture: &Texture) -> Self {
        Self::of(vec![SpriteFrame::new(texture, Duration::MAX)])
    }

    /// `count` frames that lie side by side in `texture`, each shown for `time`. A count of 0 means the whole texture.
    ///
    /// # Errors
    ///
    /// If the count does not divide the width.
    pub fn strip(texture: &Texture, count: u32, time: Duration) -> Result<Self> {
        let (width, height, count) = (texture.width(), texture.height(), count.max(1));
        if !width.is_multiple_of(count) {
            return Err(Error::Sprite(format!("an image {width} pixels wide does not divide into {count} frames")));
        }
        let frame = |n| Ok(SpriteFrame::new(&texture.region(n * (width / count), 0, width / count, height)?, time));
        Ok(Self::of((0..count).map(frame).collect::<Result<_>>()?))
    }

    /// From frames that each have their own picture and time.
    ///
    /// # Errors
    ///
    /// If there is no frame.
    pub fn from_frames(frames: impl IntoIterator<Item = SpriteFrame>) -> Result<Self> {
        let frames: Vec<SpriteFrame> = frames.into_iter().collect();
        if frames.is_empty() {
            return Err(Error::Sprite("a state needs at least one frame".into()));
        }
        Ok(Self::of(frames))
    }

    fn of(frames: Vec<SpriteFrame>) -> Self {
        Self { frames, next: None, jump: None, shape: None, order: PlayOrder::Forward, passes: 0, hold: false }
    }

    /// Plays its frames in this order.
    #[must_use]
    pub fn order(self, order: PlayOrder) -> Self {
        Self { order, ..self }
    }

    /// Ends after this many passes over its frames, and holds the last unless [`then`](Self::then) names a state.
    /// As in Aseprite, each way of a ping-pong is one pass, and 0 sets no count.
    #[must_use]
    pub fn repeat(self, passes: u32) -> Self {
        Self { passes, ..self }
    }

    /// At its end, switches the sprite to another state. The sprite may be given that one later.
    #[doc(alias = "DAS_STATE")]
    #[must_use]
    pub fn then(self, next: Id) -> Self {
        Self { next: Some(next), hold: false, ..self }
    }

    /// At its end, puts the sprite at `position`, or at its [`checkpoint`](super::Sprite::checkpoint) if it has one.
    /// It also loops, holds or switches, as it would without this.
    #[doc(alias = "DAS_POSITION")]
    #[must_use]
    pub fn then_move_to(self, position: impl Into<Vec2>) -> Self {
        Self { jump: Some(position.into()), ..self }
    }

    /// At its end, stays on its last frame.
    #[must_use]
    pub fn then_hold(self) -> Self {
        Self { next: None, hold: true, ..self }
    }

    /// Collides by this shape, whatever shape the sprite has.
    #[must_use]
    pub fn shape(self, shape: impl Into<Shape>) -> Self {
        Self { shape: Some(shape.into()), ..self }
    }

    /// Its frames, in the order given.
    pub fn frames(&self) -> &[SpriteFrame] {
        &self.frames
    }

    pub(super) fn loops(&self) -> bool {
        self.next.is_none() && !self.hold && self.passes == 0
    }

    pub(super) fn timeline(&self) -> Timeline {
        let times: Vec<u64> = self.frames.iter().map(|frame| nanos(frame.time)).collect();
        Timeline::new(&times, self.order, self.passes, self.loops())
    }
}
