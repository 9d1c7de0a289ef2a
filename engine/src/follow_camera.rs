use common::{Rect, Vec2, vec2};
use display::{Camera, CameraView};
use std::time::Duration;

/// How fast a shake swings on each axis, in radians a second. They differ so that it never draws a line.
const SHAKE_RATES: [f32; 2] = [83.0, 107.0];
/// The look-ahead settles this many times as slowly as the camera, so that a turn does not whip the view round.
const LEAD_SLOWNESS: f32 = 3.0;

/// Eases after a target, looks ahead of it, stays within bounds and shakes. Update it each tick, and ask it for a
/// [`Camera`] each frame.
///
/// ```
/// use engine::{FollowCamera, Rect};
///
/// let mut follow = FollowCamera::new([640.0, 360.0]);
/// follow.bounds = Some(Rect::new(0.0, 0.0, 4000.0, 360.0));
/// follow.snap_to([40.0, 300.0]);
/// assert_eq!(follow.camera(1.0).position, engine::vec2(320.0, 180.0));
/// ```
#[derive(Clone, Debug)]
pub struct FollowCamera {
    /// The size of the screen, in the canvas's units.
    pub screen: Vec2,
    /// The part of the screen that it fills, for a split screen. Draw with [`get_view`](Self::get_view). The default,
    /// `None`, is the whole screen.
    pub viewport: Option<Rect>,
    /// How many screen units one world unit takes.
    pub zoom: f32,
    /// The part of the world that it may show. Where that is smaller than the view, it is centred.
    pub bounds: Option<Rect>,
    /// Where it looks, from the target.
    pub offset: Vec2,
    /// How far the target can stray on each axis before it follows. The default is 0.
    pub dead_zone: Vec2,
    /// How many seconds of the target's velocity it looks ahead on each axis, up to a quarter of the view. The
    /// default is 0.4 in x and none in y.
    pub look_ahead: Vec2,
    /// The time in which it makes up half of the way. The default is 0.1 s, and with zero it keeps up exactly.
    pub half_life: Duration,
    /// The point that it follows, which the target drags along by the edge of the dead zone.
    anchor: Vec2,
    lead: Vec2,
    /// Where it looked before the last update and after it, without the shake.
    centers: [Vec2; 2],
    jolts: [Vec2; 2],
    shake: Shake,
    placed: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Shake {
    strength: f32,
    length: Duration,
    age: Duration,
}

impl Shake {
    fn reach(self) -> f32 {
        if self.age < self.length { self.strength * (1.0 - self.age.div_duration_f32(self.length)) } else { 0.0 }
    }
}

impl FollowCamera {
    /// For a screen of this size. Its first update puts it on the target at once.
    pub fn new(screen: impl Into<Vec2>) -> Self {
        Self {
            screen: screen.into(),
            viewport: None,
            zoom: 1.0,
            bounds: None,
            offset: Vec2::zeros(),
            dead_zone: Vec2::zeros(),
            look_ahead: vec2(0.4, 0.0),
            half_life: Duration::from_millis(100),
            anchor: Vec2::zeros(),
            lead: Vec2::zeros(),
            centers: [Vec2::zeros(); 2],
            jolts: [Vec2::zeros(); 2],
            shake: Shake::default(),
            placed: false,
        }
    }

    /// Looks at `target` at once, as after a respawn.
    pub fn snap_to(&mut self, target: impl Into<Vec2>) {
        (self.anchor, self.lead) = (target.into(), Vec2::zeros());
        self.centers = [self.within_bounds(self.anchor + self.offset); 2];
        self.placed = true;
    }

    /// Moves its whole state by `offset`, for an endless level that moves its origin.
    pub fn translate(&mut self, offset: impl Into<Vec2>) {
        let offset = offset.into();
        (self.anchor, self.centers) = (self.anchor + offset, self.centers.map(|center| center + offset));
    }

    /// Follows a target that is at `target` and moves at `velocity`.
    pub fn update(&mut self, target: impl Into<Vec2>, velocity: impl Into<Vec2>, dt: Duration) {
        let target = target.into();
        if !self.placed || !(self.centers[1] + self.lead + self.anchor).sum().is_finite() {
            self.snap_to(target);
        }
        let halvings = if self.half_life.is_zero() { f32::INFINITY } else { dt.div_duration_f32(self.half_life) };
        let ease = |from: Vec2, to: Vec2, halvings: f32| to + (from - to) * (-halvings).exp2();

        self.anchor = target + limited(self.anchor - target, self.dead_zone);
        let lead = limited(velocity.into().component_mul(&self.look_ahead), self.view() / 4.0);
        self.lead = ease(self.lead, lead, halvings / LEAD_SLOWNESS);
        let goal = self.within_bounds(self.anchor + self.lead + self.offset);
        self.centers = [self.centers[1], ease(self.centers[1], goal, halvings)];

        self.shake.age = self.shake.age.saturating_add(dt);
        let swing = Vec2::from(SHAKE_RATES.map(|rate| (rate * self.shake.age.as_secs_f32()).sin()));
        self.jolts = [self.jolts[1], swing * self.shake.reach()];
    }

    /// Shakes by up to `strength` world units, dying away over `length`. A stronger shake that is under way goes on.
    /// A shake may show that much beyond the bounds, so that it is felt in a level of one screen too.
    pub fn shake(&mut self, strength: f32, length: Duration) {
        if strength.is_finite() && strength > self.shake.reach() {
            self.shake = Shake { strength, length, age: Duration::ZERO };
        }
    }

    /// The camera to draw with, between where it was before the last update (a `blend` of 0) and where it is (1).
    pub fn camera(&self, blend: f32) -> Camera {
        let CameraView { camera, viewport } = self.get_view(blend);
        // A `Camera` puts its position at the centre of the whole screen.
        Camera { position: camera.position + (self.screen / 2.0 - viewport.center()) / self.zoom, ..camera }
    }

    /// As [`camera`](Self::camera), with the viewport, for `Canvas::with_view` and for converting the pointer.
    pub fn get_view(&self, blend: f32) -> CameraView {
        let interpolate = |[previous, current]: [Vec2; 2]| current + (previous - current) * (1.0 - blend);
        let center = self.within_bounds(interpolate(self.centers)) + interpolate(self.jolts);
        let viewport = self.viewport.unwrap_or(Rect::at([0.0, 0.0], self.screen));
        CameraView { camera: Camera { zoom: self.zoom, ..Camera::new(center) }, viewport }
    }

    /// The part of the world that it shows, without the shake.
    pub fn visible(&self) -> Rect {
        Rect::centered(self.within_bounds(self.centers[1]), self.view())
    }

    fn view(&self) -> Vec2 {
        self.viewport.map_or(self.screen, Rect::size) / self.zoom.abs()
    }

    fn within_bounds(&self, center: Vec2) -> Vec2 {
        let Some(bounds) = self.bounds else { return center };
        bounds.center() + limited(center - bounds.center(), (bounds.size() - self.view()) / 2.0)
    }
}

/// With each part no farther from zero than its limit. A limit below zero counts as zero.
fn limited(vector: Vec2, limits: Vec2) -> Vec2 {
    vector.zip_map(&limits, |part, limit| part.clamp(-limit.max(0.0), limit.max(0.0)))
}
