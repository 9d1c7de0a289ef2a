use super::animation::Playhead;
use super::states::{Node, States};
use super::timeline::nanos;
use super::{Events, Shape, SpriteFrame, State};
use crate::{Error, Result};
use common::{Color, Vec2, vec2};
use std::f32::consts::{PI, TAU};
use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

/// An animated picture with a place in the world, a velocity and a collision shape.
///
/// Clones share their states, so make one sprite of a kind and clone it.
///
/// ```
/// use engine::display::{Image, Texture};
/// use engine::{Color, Sprite, State, ms};
///
/// let strip = Texture::new(&Image::from_fn(64, 16, |_, _| Color::WHITE)?);
/// let mut hero = Sprite::new("land", State::strip(&strip, 4, ms(60))?.then("idle"))
///     .with("idle", State::strip(&strip, 4, ms(120))?)?;
/// assert!(hero.update(ms(240)).ended("land"));
/// assert_eq!(*hero.state(), "idle");
/// # Ok::<(), engine::Error>(())
/// ```
#[doc(alias = "CSprite")]
#[derive(Clone, Debug)]
// What every update touches comes first, so that it shares a cache line.
#[repr(C)]
pub struct Sprite<Id = ()> {
    pub(super) playhead: Playhead,
    pub(super) states: Arc<States<Id>>,
    position: Vec2,
    /// Where it was before the last update.
    previous: Vec2,
    /// How far it moves in a second.
    pub velocity: Vec2,
    /// The most that it moves in a second: an update shortens a longer velocity. By default there is no limit.
    pub top_speed: f32,
    /// How much of its rotation and its scale it has gained by gliding since the last update.
    turned: f32,
    grown: Vec2,
    /// Higher layers cover lower ones.
    pub layer: i32,
    /// The point that lies at its position, and that it scales and turns about.
    pub origin: Origin,
    /// How many times as wide and as tall it is drawn. A change shows at once, and [`scale_to`](Self::scale_to) glides.
    pub scale: Vec2,
    /// Its clockwise turn, in radians. A change shows at once, and [`turn_to`](Self::turn_to) glides.
    pub rotation: f32,
    /// Multiplies its colours. The alpha fades it.
    pub tint: Color,
    /// Mirrors the picture left to right, within its rectangle.
    pub flip_x: bool,
    /// Mirrors the picture top to bottom, within its rectangle.
    pub flip_y: bool,
    /// The size, before scaling, that a frame is stretched or repeated over. With none it is the frame's own.
    pub size: Option<Vec2>,
    pub(super) repeat: Option<(Vec2, Corner)>,
    /// Replaces the position that a state [moves it to](State::then_move_to).
    pub checkpoint: Option<Vec2>,
    /// What collides, where the state has no shape of its own. With none it is the frame's hit box or whole rectangle.
    #[doc(alias = "SetRealRect")]
    pub shape: Option<Shape>,
}

/// Where a sprite is, how it is turned and how it is scaled, at one moment.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub position: Vec2,
    pub rotation: f32,
    pub scale: Vec2,
}

/// The point of a sprite that lies at its position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Origin {
    /// The frame's [`pivot`](SpriteFrame::pivot), which flips with the picture. With no pivot, the top left corner.
    #[default]
    Pivot,
    /// So far from the top left corner of its rectangle, before scaling.
    Point(Vec2),
    /// At these shares of its width and height, whatever the size of the frame.
    Share(Vec2),
}

impl Origin {
    /// The middle.
    pub const CENTER: Self = Self::Share(Vec2::new(0.5, 0.5));
    /// The middle of the bottom edge.
    pub const FEET: Self = Self::Share(Vec2::new(0.5, 1.0));
}

/// The corner at which repeated tiles start. The cut ones lie on the far sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Corner {
    /// Cut on the right and at the bottom.
    #[default]
    TopLeft,
    /// Cut on the left and at the bottom.
    TopRight,
    /// Cut on the right and on top.
    BottomLeft,
    /// Cut on the left and on top.
    BottomRight,
}

/// A sprite with one state, which needs no name.
impl From<State<()>> for Sprite {
    fn from(state: State<()>) -> Self {
        Self::new((), state)
    }
}

impl<Id: Clone + PartialEq + Debug> Sprite<Id> {
    /// A sprite at (0, 0) that plays its first state.
    pub fn new(id: Id, state: State<Id>) -> Self {
        Self::sharing(States::one(id, state))
    }

    /// A sprite at (0, 0) that plays the first of these states.
    ///
    /// # Errors
    ///
    /// If there is no state, two have one id, or one leads to a state that is not among them.
    pub fn from_states(states: impl IntoIterator<Item = (Id, State<Id>)>) -> Result<Self>
    where
        Id: Eq + Hash,
    {
        States::all(states).map(Self::sharing)
    }

    fn sharing(states: States<Id>) -> Self {
        Self {
            playhead: Playhead::at(&states, 0, 0),
            states: Arc::new(states),
            position: Vec2::zeros(),
            previous: Vec2::zeros(),
            velocity: Vec2::zeros(),
            top_speed: f32::INFINITY,
            turned: 0.0,
            grown: Vec2::zeros(),
            layer: 0,
            origin: Origin::Pivot,
            scale: vec2(1.0, 1.0),
            rotation: 0.0,
            tint: Color::WHITE,
            flip_x: false,
            flip_y: false,
            size: None,
            repeat: None,
            checkpoint: None,
            shape: None,
        }
    }

    /// With one more state.
    ///
    /// # Errors
    ///
    /// If it already has a state with this id.
    pub fn with(mut self, id: Id, state: State<Id>) -> Result<Self> {
        self.add_state(id, state)?;
        Ok(self)
    }

    /// Adds a state to this sprite, and not to its clones.
    ///
    /// # Errors
    ///
    /// If it already has a state with this id. Nothing changes then.
    pub fn add_state(&mut self, id: Id, state: State<Id>) -> Result<()> {
        self.states.check_free(&id)?;
        Arc::make_mut(&mut self.states).push(id, state);
        Ok(())
    }

    /// Starts a state at its first frame, unless it is the current one.
    ///
    /// # Errors
    ///
    /// If the sprite has no such state, or lacks the one that it leads to. Nothing changes then.
    pub fn set_state<Q: Debug>(&mut self, id: Q) -> Result<()>
    where
        Id: PartialEq<Q>,
    {
        if *self.state() != id {
            let Some(index) = self.states.0.iter().position(|node| node.id == id) else {
                let known: Vec<_> = self.states().collect();
                return Err(Error::Sprite(format!("the sprite has no state {id:?}, only {known:?}")));
            };
            self.states.0[index].check()?;
            self.playhead = Playhead::at(&self.states, index, 0);
        }
        Ok(())
    }

    /// Animates, then moves by the velocity. Returns the states that ended.
    #[doc(alias = "UpdateSprite")]
    #[inline]
    pub fn update(&mut self, dt: Duration) -> Events<Id> {
        (self.previous, self.turned, self.grown) = (self.position, 0.0, Vec2::zeros());
        let time = nanos(dt);
        if time < self.playhead.left {
            self.playhead.left -= time;
        } else if !self.playhead.turn_frame(&self.states, time) {
            return self.pass_ends(dt);
        }
        self.travel(dt);
        Events::NONE
    }

    #[inline(never)]
    fn pass_ends(&mut self, mut dt: Duration) -> Events<Id> {
        let first = self.playhead.state as usize;
        let passed = self.playhead.advance(&self.states, nanos(dt));
        if let Some((to, since)) = passed.jump {
            self.set_position(self.checkpoint.unwrap_or(to));
            dt = Duration::from_nanos(since);
        }
        self.travel(dt);
        Events::new(&self.states, first, passed.ends)
    }
}

impl<Id> Sprite<Id> {
    #[inline]
    fn travel(&mut self, dt: Duration) {
        let (x, y, top) = (self.velocity.x, self.velocity.y, self.top_speed);
        if x * x + y * y > top * top.abs() {
            self.velocity = self.velocity.cap_magnitude(top.max(0.0));
        }
        let seconds = dt.as_secs_f32();
        self.position = vec2(self.position.x + self.velocity.x * seconds, self.position.y + self.velocity.y * seconds);
    }

    /// Starts the current state again.
    pub fn restart(&mut self) {
        self.playhead = Playhead::at(&self.states, self.playhead.state as usize, 0);
    }

    /// The current state.
    pub fn state(&self) -> &Id {
        &self.node().id
    }

    /// All its states, in the order added.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &Id> {
        self.states.0.iter().map(|node| &node.id)
    }

    /// The frame that shows.
    #[inline]
    pub fn frame(&self) -> &SpriteFrame {
        &self.node().state.frames[self.frame_index()]
    }

    /// The number of the frame that shows, within its state and from 0.
    #[inline]
    pub fn frame_index(&self) -> usize {
        self.playhead.frame as usize
    }

    /// Whether the current state has ended and holds its last frame.
    pub fn is_finished(&self) -> bool {
        self.playhead.finished
    }

    #[inline]
    pub(super) fn node(&self) -> &Node<Id> {
        &self.states.0[self.playhead.state as usize]
    }

    /// Where its origin is.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Where its origin is drawn, between where it was before the last update (0) and where it is (1).
    #[inline]
    pub fn position_at(&self, blend: f32) -> Vec2 {
        let (from, to, back) = (self.previous, self.position, 1.0 - blend);
        vec2(to.x + (from.x - to.x) * back, to.y + (from.y - to.y) * back)
    }

    #[inline]
    pub(super) fn pose(&self) -> Pose {
        Pose { position: self.position, rotation: self.rotation, scale: self.scale }
    }

    #[inline]
    pub(super) fn pose_at(&self, blend: f32) -> Pose {
        let back = 1.0 - blend;
        let scale = vec2(self.scale.x - self.grown.x * back, self.scale.y - self.grown.y * back);
        Pose { position: self.position_at(blend), rotation: self.rotation - self.turned * back, scale }
    }

    /// Placed at `position`.
    #[must_use]
    pub fn at(mut self, position: impl Into<Vec2>) -> Self {
        self.set_position(position);
        self
    }

    /// Puts it at `position` at once: it is never drawn on the way there.
    #[doc(alias = "teleport")]
    pub fn set_position(&mut self, position: impl Into<Vec2>) {
        self.position = position.into();
        self.previous = self.position;
    }

    /// Moves it as part of this tick's motion, so that it is drawn gliding there. Call it after
    /// [`update`](Self::update), which starts a tick.
    pub fn move_to(&mut self, position: impl Into<Vec2>) {
        self.position = position.into();
    }

    /// As [`move_to`](Self::move_to), for its rotation. It is drawn turning the shorter way round.
    pub fn turn_to(&mut self, rotation: f32) {
        self.turned += (rotation - self.rotation + PI).rem_euclid(TAU) - PI;
        self.rotation = rotation;
    }

    /// As [`move_to`](Self::move_to), for its scale.
    pub fn scale_to(&mut self, scale: impl Into<Vec2>) {
        let scale = scale.into();
        self.grown += scale - self.scale;
        self.scale = scale;
    }

    /// Tiles the frame over the sprite's [`size`](Self::size), each copy `tile` large, from the top left corner.
    ///
    /// # Errors
    ///
    /// If a side of the tile is zero, negative or not finite. Nothing changes then.
    #[doc(alias = "SetRepeat")]
    pub fn set_repeat(&mut self, tile: impl Into<Vec2>) -> Result<()> {
        self.set_repeat_from(tile, Corner::TopLeft)
    }

    /// As [`set_repeat`](Self::set_repeat), from any corner.
    ///
    /// # Errors
    ///
    /// If a side of the tile is zero, negative or not finite. Nothing changes then.
    pub fn set_repeat_from(&mut self, tile: impl Into<Vec2>, corner: Corner) -> Result<()> {
        let tile = tile.into();
        if !tile.iter().all(|side| side.is_finite() && *side > 0.0) {
            return Err(Error::Sprite(format!(
                "a repeat size must be positive and finite, not {} x {}",
                tile.x, tile.y
            )));
        }
        self.repeat = Some((tile, corner));
        Ok(())
    }

    /// Stretches the frame over the sprite's size again.
    #[doc(alias = "ResetRepeat")]
    pub fn reset_repeat(&mut self) {
        self.repeat = None;
    }
}
