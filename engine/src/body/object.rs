use super::edge::{Bounds, Kind, OVERLAP_TOLERANCE, SKIN};
use super::mover::Mover;
use super::platform::Platform;
use super::sweep::{Hit, Sweeper};
use super::terrain::Nearby;
use super::{Contact, Contacts, Side, Surface, Terrain};
use common::glm::DVec2;
use common::{Rect, Vec2, vec2};
use std::time::Duration;

/// The smallest and largest side of a body.
const SIDE_LIMITS: (f32, f32) = (0.1, 1e6);

/// An axis-aligned box that walks, jumps and falls through a [`Terrain`].
///
/// It knows no gravity and no controls: set its velocity, step it, and read its contacts.
///
/// ```
/// use engine::{Body, Terrain, ms};
///
/// let mut terrain = Terrain::default();
/// terrain.add_ground([[0.0, 100.0], [500.0, 100.0]]);
/// let mut hero = Body::new([50.0, 90.0], [10.0, 20.0]);
/// hero.velocity.y = 200.0;
/// assert!(hero.step(&terrain, ms(100)).ground.is_some());
/// assert_eq!((hero.feet().y, hero.velocity.y), (100.0, 0.0));
/// ```
#[derive(Clone, Debug)]
pub struct Body {
    /// How far it moves in a second. A step zeroes the part that a wall, floor or ceiling stops. Along a slope it
    /// keeps its speed in x, and it leaves the ground only by an upward velocity or where the ground drops away.
    pub velocity: Vec2,
    /// The steepest slope that it stands on, as rise over run. It slides down steeper ones, which count as walls.
    /// The default is 1.5, or about 56°.
    pub max_slope: f32,
    /// The highest ledge that it walks up or down without leaving the ground. The default is a fifth of its height.
    pub step_height: f32,
    /// In the air, how far it is nudged round a corner that its head or feet would only clip. The default is 0.
    pub corner_correction: f32,
    bounds: Bounds,
    feet: Vec2,
    /// Where its feet were before the last step.
    previous: Vec2,
    contacts: Contacts,
    /// The terrain's count of platform moves at the last step, unless it has been placed since.
    last_move_count: Option<u64>,
    is_top_down: bool,
    is_on_one_way: bool,
    /// The one-way floor that it is falling out of, which must not lift or catch it again.
    dropping: Option<Surface>,
}

impl Body {
    /// A body at rest with the middle of its bottom edge at `feet`. Each side is at least 0.1.
    pub fn new(feet: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let feet = feet.into();
        let bounds = create_bounds(feet.cast(), size.into());
        Self {
            velocity: Vec2::zeros(),
            max_slope: 1.5,
            step_height: bounds.size(1) as f32 / 5.0,
            corner_correction: 0.0,
            bounds,
            feet,
            previous: feet,
            contacts: Contacts::default(),
            last_move_count: None,
            is_top_down: false,
            is_on_one_way: false,
            dropping: None,
        }
    }

    /// As [`new`](Self::new), for a game that is seen from above: all four sides are alike.
    ///
    /// The body slides along slanted walls, and around bumps of up to [`step_height`](Self::step_height), which starts
    /// as a fifth of its shorter side. It ignores `max_slope` and `corner_correction`, and platforms push it but do not
    /// carry it. A wall on its lower side is reported as [`Contacts::ground`].
    pub fn new_top_down(feet: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let body = Self::new(feet, size);
        Self { step_height: body.rect().size().min() / 5.0, is_top_down: true, ..body }
    }

    /// Its box.
    pub fn rect(&self) -> Rect {
        self.bounds.to_rect()
    }

    /// Returns the centre of its box.
    #[inline]
    pub fn get_center(&self) -> Vec2 {
        vec2(self.bounds.get_center(0) as f32, self.bounds.get_center(1) as f32)
    }

    /// The middle of its bottom edge. On a slope, where the box rests on a corner, it is the point of the ground
    /// below that, so a sprite drawn here stands on the slope.
    #[doc(alias = "get_position")]
    pub fn feet(&self) -> Vec2 {
        self.feet
    }

    /// Where to draw its feet, between where they were before the last step (0) and where they are (1).
    #[doc(alias = "interpolate_position")]
    pub fn feet_at(&self, blend: f32) -> Vec2 {
        self.feet + (self.previous - self.feet) * (1.0 - blend)
    }

    /// What it touched in its last step.
    pub fn contacts(&self) -> Contacts {
        self.contacts
    }

    /// Whether it stands on something.
    pub fn is_on_ground(&self) -> bool {
        self.contacts.ground.is_some()
    }

    /// Puts its feet at a place at once, at rest and touching nothing. If that is a little inside the terrain, the
    /// next step lifts or pushes it out.
    pub fn teleport(&mut self, feet: impl Into<Vec2>) {
        let Self { max_slope, step_height, corner_correction, is_top_down, .. } = *self;
        *self = Self { max_slope, step_height, corner_correction, is_top_down, ..Self::new(feet, self.rect().size()) };
    }

    /// Moves it by `offset`, keeping its velocity and contacts. Use it when an endless level moves its origin.
    pub fn translate(&mut self, offset: impl Into<Vec2>) {
        let offset = offset.into();
        self.bounds.shift(Side::Right, offset.x.into());
        self.bounds.shift(Side::Down, offset.y.into());
        (self.feet, self.previous) = (self.feet + offset, self.previous + offset);
    }

    /// Changes its size about the middle of its bottom edge, as for a crouch, unless there is no room. Returns whether
    /// there was.
    pub fn resize(&mut self, terrain: &Terrain, size: impl Into<Vec2>) -> bool {
        let requested = create_bounds(DVec2::new(self.bounds.get_center(0), self.bounds.max[1]), size.into());
        let (sweeper, mut bounds) = (self.create_mover(terrain).sweeper, self.bounds);
        let blocked = |bounds: &Bounds, side: Side| {
            let growth = (requested.get_face(side) - bounds.get_face(side)) * side.sign() - 2.0 * OVERLAP_TOLERANCE;
            growth > 0.0 && sweeper.find_first_hit(bounds, side, growth).is_some()
        };
        // It widens at the lower of the two heights, and then rises at the new width.
        bounds.min[1] = bounds.min[1].max(requested.min[1]);
        let widened = Bounds { min: [requested.min[0], bounds.min[1]], ..requested };
        let fits = !blocked(&bounds, Side::Left) && !blocked(&bounds, Side::Right) && !blocked(&widened, Side::Up);
        if fits {
            self.bounds = requested;
        }
        fits
    }

    /// What lies within `distance` of one side, such as a wall near enough to jump off. To the left and right, slopes
    /// that it can walk up do not count.
    pub fn probe(&self, terrain: &Terrain, side: Side, distance: f32) -> Option<Contact> {
        self.create_mover(terrain).sweeper.probe(&self.bounds, side, distance.max(0.0).into())
    }

    /// Starts to fall through the one-way floor that it stands on. Returns whether it could.
    pub fn drop_through(&mut self, terrain: &Terrain) -> bool {
        let sweeper = Sweeper { through_one_way: true, ..self.create_mover(terrain).sweeper };
        let can_drop = self.is_on_one_way && sweeper.find_first_hit(&self.bounds, Side::Down, 4.0 * SKIN).is_none();
        if can_drop {
            self.bounds.shift(Side::Down, 4.0 * SKIN);
            // A floor on its way down would otherwise leave it behind.
            self.velocity.y = self.velocity.y.max(0.0) + self.contacts.carried.y.max(0.0);
            (self.dropping, self.is_on_one_way) = (self.contacts.ground.take().map(|floor| floor.surface), false);
        }
        can_drop
    }

    /// Goes along with the platforms that have moved since its last step, then moves by its own velocity.
    pub fn step(&mut self, terrain: &Terrain, dt: Duration) -> Contacts {
        self.velocity = self.velocity.map(|speed| if speed.is_finite() { speed } else { 0.0 });
        if self.is_top_down && self.try_unobstructed_step(terrain, dt.as_secs_f64()) {
            return self.contacts;
        }
        let (mut mover, mut contacts) = (self.create_mover(terrain), Contacts::default());
        let reach = f64::from(self.velocity.amax()) * dt.as_secs_f64() + self.bounds.size(0) + mover.step_height;
        let area = self.bounds.grown(reach);
        let platforms = terrain.find_platforms(&area);
        mover.sweeper.nearby = Some(Nearby { area, platforms: &platforms });
        let carried = self.follow_platforms(&mut mover);
        if !dt.is_zero() {
            contacts.carried = (carried / dt.as_secs_f64()).cast();
        }
        let stuck = !mover.leave_solids();

        let fall_speed = self.velocity.y;
        mover.sweeper.ignored = self.dropping;
        let support = if self.is_top_down {
            mover.apply_top_down_velocity(&mut self.velocity, dt.as_secs_f64(), &mut contacts);
            None
        } else {
            self.apply_velocity(&mut mover, dt.as_secs_f64(), &mut contacts)
        };
        let below = support.map(|support| mover.find_ground_below_center(&support));
        contacts.ground = support
            .zip(below)
            .map(|(on, below)| Hit { normal: below.normal, ..on }.create_contact())
            .or(contacts.ground);
        contacts.landed = support.filter(|_| !self.is_on_ground()).map(|_| fall_speed.max(0.0));

        self.bounds = mover.bounds;
        contacts.crushed = stuck && terrain.find_solid(&self.bounds.grown(-SKIN), None).is_some();
        self.previous = self.feet;
        self.feet = vec2(self.bounds.get_center(0), self.bounds.max[1] + below.map_or(0.0, |hit| hit.distance)).cast();
        self.dropping = self.dropping.filter(|_| support.is_none() && fall_speed >= 0.0);
        self.is_on_one_way = support.is_some_and(|floor| floor.edge.kind == Kind::OneWay);
        for side in [Side::Left, Side::Right, Side::Up].into_iter().chain(self.is_top_down.then_some(Side::Down)) {
            let contact = contacts.get_side_mut(side);
            *contact = contact.or_else(|| mover.sweeper.probe(&self.bounds, side, OVERLAP_TOLERANCE));
        }
        self.contacts = contacts;
        contacts
    }

    /// Moves a top-down body with no sweep if nothing is near its path, as for most of a crowd. Returns whether it did.
    fn try_unobstructed_step(&mut self, terrain: &Terrain, seconds: f64) -> bool {
        let mut moved = self.bounds;
        moved.shift(Side::Right, f64::from(self.velocity.x) * seconds);
        moved.shift(Side::Down, f64::from(self.velocity.y) * seconds);
        let is_unobstructed = self.last_move_count == Some(terrain.move_count)
            && moved.overlaps(&self.bounds)
            && terrain.is_clear(&moved.union(&self.bounds).grown(2.0 * SKIN));
        if is_unobstructed {
            (self.bounds, self.previous, self.contacts) = (moved, self.feet, Contacts::default());
            self.feet = vec2(moved.get_center(0) as f32, moved.max[1] as f32);
        }
        is_unobstructed
    }

    /// Stops the next step from snapping it to the ground.
    pub(super) fn leave_ground(&mut self) {
        self.contacts.ground = None;
    }

    /// Lands on a nearby slope that rises faster than the body does. A step lands only a falling body.
    pub(super) fn land_while_rising(&mut self, terrain: &Terrain) {
        let slope = self.probe(terrain, Side::Down, self.step_height);
        if slope.is_some_and(|slope| self.velocity.y < 0.0 && slope.normal.dot(&self.velocity) < 0.0) {
            (self.contacts.ground, self.velocity.y) = (slope, 0.0);
        }
    }

    pub(super) fn set_landing_speed(&mut self, speed: f32) {
        self.contacts.landed = Some(speed);
    }

    fn create_mover<'a>(&self, terrain: &'a Terrain) -> Mover<'a> {
        let within = |value: f32, most: f64| f64::from(value).max(0.0).min(most);
        Mover {
            sweeper: Sweeper {
                terrain,
                max_slope: if self.is_top_down { 0.0 } else { within(self.max_slope, 100.0) },
                nearby: None,
                ignored: None,
                through_one_way: false,
            },
            bounds: self.bounds,
            is_top_down: self.is_top_down,
            step_height: within(self.step_height, self.bounds.size(1)),
            corner_correction: within(self.corner_correction, self.bounds.size(0).max(self.bounds.size(1))),
        }
    }

    /// Returns how far the platform under it moved.
    fn follow_platforms(&mut self, mover: &mut Mover) -> DVec2 {
        let terrain = mover.sweeper.terrain;
        let Some(seen) = self.last_move_count.replace(terrain.move_count).filter(|&seen| seen < terrain.move_count)
        else {
            return DVec2::zeros();
        };
        let has_moved = |platform: &Platform| platform.last_move > seen && platform.is_active();
        let ridden = match self.contacts.ground.map(|ground| ground.surface) {
            Some(Surface::Platform(id)) if !self.is_top_down => {
                terrain.platforms.find(id).filter(|platform| has_moved(platform))
            }
            _ => None,
        };
        let carried = ridden.map_or_else(DVec2::zeros, |platform| mover.ride_platform(platform));
        // A push can move the body into the path of a later platform, so the search is repeated after each one.
        let mut next_index = 0;
        loop {
            let before_push = mover.bounds;
            let platforms = terrain.find_platforms(&self.bounds.union(&before_push).grown(SKIN));
            let is_pending = |platform: &&Platform| {
                platform.id.0 >= next_index
                    && has_moved(platform)
                    && ridden.is_none_or(|ridden| ridden.id != platform.id)
            };
            let pusher = platforms.into_iter().filter(is_pending).find(|platform| {
                mover.apply_platform_push(platform, &self.bounds);
                mover.bounds != before_push
            });
            let Some(pusher) = pusher else { break };
            next_index = pusher.id.0 + 1;
        }
        carried
    }

    /// Moves by its velocity, in parts that are short enough to follow a diagonal. Returns what it ends up on.
    fn apply_velocity(&mut self, mover: &mut Mover, seconds: f64, contacts: &mut Contacts) -> Option<Hit> {
        let parts = mover.count_substeps(f64::from(self.velocity.amax()) * seconds);
        let mut on_ground = self.is_on_ground() && self.velocity.y >= 0.0;
        let mut support = None;
        for _ in 0..parts {
            let [x, y] = [self.velocity.x, self.velocity.y].map(|speed| f64::from(speed) * seconds / f64::from(parts));
            let ledge = if on_ground { mover.step_height } else { mover.corner_correction };
            if x != 0.0
                && let Some(wall) = mover.move_horizontally(x, ledge)
            {
                *if x < 0.0 { &mut contacts.left } else { &mut contacts.right } = Some(wall.create_contact());
                self.velocity.x = 0.0;
            }
            if self.velocity.y < 0.0 {
                if let Some(ceiling) = mover.move_vertically(y, x) {
                    contacts.ceiling = Some(ceiling.create_contact());
                    self.velocity.y = 0.0;
                }
                continue;
            }
            mover.lift_onto_ground(self.dropping.is_some());
            support =
                on_ground.then(|| mover.snap_to_ground(x.abs())).flatten().or_else(|| mover.move_vertically(y, x));
            on_ground = support.is_some();
            if on_ground {
                self.velocity.y = 0.0;
                if self.velocity.x == 0.0 {
                    break;
                }
            }
        }
        support
    }
}

fn create_bounds(feet: DVec2, size: Vec2) -> Bounds {
    let size = size.map(|side| f64::from(if side >= SIDE_LIMITS.0 { side.min(SIDE_LIMITS.1) } else { SIDE_LIMITS.0 }));
    Bounds { min: [feet.x - size.x / 2.0, feet.y - size.y], max: [feet.x + size.x / 2.0, feet.y] }
}
