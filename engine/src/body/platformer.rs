//! A character controller on top of a [`Body`].

use super::slope_physics::{SlopePhysics, compute_tangent, is_leaving_ground};
use super::{Body, Controls, Moves, Side, Stride, Surface, Terrain};
use common::{Vec2, ms, vec2};
use std::time::Duration;

/// How long a wall jump overrides steering.
const STEERING_LOCK_DURATION: Duration = ms(160);
/// Above this multiple of the running speed, slope physics applies without a slide.
const MOMENTUM_THRESHOLD: f32 = 1.15;
/// The speed of a mid-air jump, relative to a jump from the ground.
const AIR_JUMP_FACTOR: f32 = 0.85;

/// A [`Body`] that a player controls. It has coyote time, a buffered jump of variable height, reduced gravity at the
/// apex, corner correction and wall jumps, and optionally mid-air jumps and momentum on slopes.
#[derive(Clone, Debug)]
pub struct Platformer {
    /// The box that collides with the terrain.
    pub body: Body,
    /// The movement parameters.
    pub moves: Moves,
    /// Enables momentum on slopes. The default is `None`.
    ///
    /// [`Controls::drop`] then slides, with gravity along the tangent. Running uphill is slower. A fast body leaves
    /// the ground at a crest, a jump adds the slope's upward speed, and a landing on a downslope keeps the speed.
    pub slope_physics: Option<SlopePhysics>,
    /// How many mid-air jumps remain. Each decrements it, and the game decides when to refill it. The default is 0.
    pub air_jump_count: u8,
    /// The velocity of the surrounding air. On the ground, a quarter of it applies.
    pub wind: Vec2,
    /// Whether the ground is slippery and fast.
    pub on_ice: bool,
    /// Whether it last steered, slid or wall-jumped to the left.
    pub faces_left: bool,
    remaining_coyote_time: Duration,
    remaining_buffer_time: Duration,
    remaining_lock_time: Duration,
    /// During a jump, the vertical velocity that it would have without the jump. A release cuts only the difference.
    jump_base_velocity: Option<f32>,
    /// The side of the wall and the position of the last wall jump since it left the ground.
    last_wall_jump: Option<(Side, Vec2)>,
    is_sliding: bool,
    is_gliding: bool,
}

/// The state before the body moves, from which slope physics computes the velocity afterwards.
struct StepStart {
    /// `None` in the air.
    tangent: Option<Vec2>,
    /// It includes the vertical component of motion along the ground.
    velocity: Vec2,
    bottom: f32,
}

impl Platformer {
    /// Creates one at rest. It sets the body's corner correction to 0.45 of its width.
    pub fn new(mut body: Body, moves: Moves) -> Self {
        body.corner_correction = 0.45 * body.rect().w;
        Self {
            body,
            moves,
            slope_physics: None,
            air_jump_count: 0,
            wind: Vec2::zeros(),
            on_ice: false,
            faces_left: false,
            remaining_coyote_time: Duration::ZERO,
            remaining_buffer_time: Duration::ZERO,
            remaining_lock_time: Duration::ZERO,
            jump_base_velocity: None,
            last_wall_jump: None,
            is_sliding: false,
            is_gliding: false,
        }
    }

    /// Sets the upward `speed`, as a spring does. Releasing jump does not reduce the height.
    pub fn launch(&mut self, speed: f32) {
        (self.body.velocity.y, self.remaining_coyote_time) = (-speed, Duration::ZERO);
        (self.jump_base_velocity, self.last_wall_jump, self.is_sliding, self.is_gliding) = (None, None, false, false);
    }

    /// Returns the velocity, including the vertical component of motion along a slope, which the body's omits.
    pub fn get_velocity(&self) -> Vec2 {
        self.get_tangent().map_or(self.body.velocity, |tangent| tangent * (self.body.velocity.x / tangent.x))
    }

    /// Returns whether it slid along the ground in the last step.
    pub fn is_sliding(&self) -> bool {
        self.is_sliding
    }

    /// Returns whether it is in a flight that its momentum began, without a jump.
    pub fn is_gliding(&self) -> bool {
        self.is_gliding
    }

    /// Runs one tick.
    pub fn step(&mut self, terrain: &Terrain, controls: Controls, dt: Duration) -> Stride {
        let (contacts, tangent, seconds) = (self.body.contacts(), self.get_tangent(), dt.as_secs_f32());
        self.update_timers(controls.jump, tangent.is_some(), dt);
        let requested_steer = if controls.steer.is_nan() { 0.0 } else { controls.steer.clamp(-1.0, 1.0) };
        let steer = if self.remaining_lock_time.is_zero() { requested_steer } else { self.get_facing_sign() };
        self.is_sliding = self.should_slide(steer, controls.drop);
        if steer != 0.0 {
            self.faces_left = steer < 0.0;
        } else if self.is_sliding {
            self.faces_left = self.body.velocity.x < 0.0;
        } else if controls.drop && contacts.ground.is_some_and(|on| matches!(on.surface, Surface::Cell { .. })) {
            self.body.drop_through(terrain);
        }
        let is_pushing = (steer < 0.0 && contacts.left.is_some()) || (steer > 0.0 && contacts.right.is_some());
        let is_wall_sliding = is_pushing && self.moves.wall_jump.is_some();
        self.is_gliding &= tangent.is_none() && self.body.velocity.x != 0.0 && self.wind.y == 0.0;

        self.accelerate_horizontally(steer, controls.drop, tangent, seconds);
        let mut start = StepStart { tangent, velocity: self.get_velocity(), bottom: self.body.rect().bottom() };
        self.accelerate_vertically(controls.hold, is_wall_sliding, seconds);
        let has_jumped = (controls.jump || !self.remaining_buffer_time.is_zero())
            && self.try_jump(terrain, controls.jump, start.velocity.y);
        if has_jumped || (tangent.is_none() && !self.is_gliding) {
            (start.tangent, start.velocity) = (None, self.body.velocity);
        }
        self.move_body(terrain, tangent.is_some(), dt);
        if let Some(physics) = self.slope_physics {
            self.apply_slope_physics(&physics, terrain, &start, controls.drop, seconds);
        }
        match self.body.is_on_ground() {
            _ if has_jumped => Stride::Jump,
            true if self.is_sliding || (steer != 0.0 && !is_pushing) => Stride::Run,
            true => Stride::Stand,
            false if self.body.velocity.y < 0.0 => Stride::Rise,
            false if is_wall_sliding => Stride::Slide,
            false => Stride::Fall,
        }
    }

    fn get_facing_sign(&self) -> f32 {
        if self.faces_left { -1.0 } else { 1.0 }
    }

    /// Returns the tangent of the ground, unless it is airborne or has been launched.
    fn get_tangent(&self) -> Option<Vec2> {
        self.body.contacts().ground.filter(|_| self.body.velocity.y >= 0.0).map(compute_tangent)
    }

    fn get_slide_friction(&self, physics: &SlopePhysics) -> f32 {
        if self.on_ice { 0.0 } else { physics.friction }
    }

    fn update_timers(&mut self, is_jump_pressed: bool, is_grounded: bool, dt: Duration) {
        for timer in [&mut self.remaining_buffer_time, &mut self.remaining_coyote_time, &mut self.remaining_lock_time] {
            *timer = timer.saturating_sub(dt);
        }
        if is_jump_pressed {
            self.remaining_buffer_time = self.moves.buffer;
        }
        if is_grounded {
            self.remaining_coyote_time = self.moves.grace.saturating_add(dt);
            (self.remaining_lock_time, self.last_wall_jump) = (Duration::ZERO, None);
        }
    }

    fn should_slide(&self, steer: f32, is_down_held: bool) -> bool {
        let Some((physics, tangent)) = self.slope_physics.zip(self.get_tangent()) else { return false };
        let (speed, acceleration) = (self.body.velocity.x / tangent.x, physics.gravity * tangent.y);
        let friction = self.get_slide_friction(&physics);
        if steer == 0.0 {
            let is_steep = acceleration.abs() > friction.max(0.02 * physics.gravity);
            let is_moving = speed.abs() > if self.is_sliding { 0.1 } else { 0.5 } * self.moves.run;
            return (is_down_held && (is_steep || is_moving)) || (self.on_ice && is_steep);
        }
        // While steering, a slide never replaces a run that would be faster.
        let min_speed = if acceleration * steer.signum() > friction { 0.9 } else { 1.02 } * self.moves.run;
        is_down_held && speed * steer.signum() >= min_speed
    }

    fn accelerate_horizontally(&mut self, steer: f32, is_down_held: bool, tangent: Option<Vec2>, seconds: f32) {
        let (Moves { run, top_speed, grip, air_grip, .. }, speed) = (self.moves, self.body.velocity.x);
        if let Some(physics) = self.slope_physics {
            if let Some(tangent) = tangent.filter(|_| self.is_sliding) {
                self.body.velocity.x = approach(speed, 0.0, self.get_slide_friction(&physics) * tangent.x * seconds);
                return;
            }
            let is_coasting = self.is_gliding || speed.abs() > run;
            if tangent.is_none() && is_down_held && is_coasting && steer * speed >= 0.0 {
                return;
            }
        }
        let is_on_ice = tangent.is_some() && self.on_ice;
        let downhill = tangent.map_or(0.0, |tangent| tangent.y * steer);
        let uphill_factor = 1.0 + self.slope_physics.map_or(0.0, |physics| physics.uphill_slowdown * downhill.min(0.0));
        let speed_factor = uphill_factor * if is_on_ice { 1.4 } else { 1.0 + 1.6 * downhill.max(0.0) };
        let target_speed = steer * (run * speed_factor).min(top_speed);
        // Speed above a run decays slowly for as long as the player steers with it.
        let acceleration = match (tangent.is_some(), speed * steer >= run) {
            (true, true) if target_speed.abs() > speed.abs() => 1.8 * run,
            (true, true) => self.slope_physics.map_or(0.4 * run, |physics| run - physics.gravity * downhill.min(0.0)),
            (false, true) => 0.1 * run,
            (true, false) if is_on_ice => 0.23 * grip,
            (true, false) => grip,
            (false, false) => air_grip,
        };
        self.body.velocity.x = approach(speed, target_speed, acceleration * seconds);
    }

    fn accelerate_vertically(&mut self, is_jump_held: bool, is_wall_sliding: bool, seconds: f32) {
        let (Moves { gravity, max_fall, jump, .. }, speed) = (self.moves, self.body.velocity.y);
        if let Some(physics) = self.slope_physics.filter(|_| self.is_gliding) {
            // The other half is added after the move, which integrates a parabola exactly.
            self.body.velocity.y = (speed + physics.gravity * seconds / 2.0).min(physics.max_speed);
            return;
        }
        let (is_in_updraft, wall_slide_speed) = (self.wind.y < 0.0 && speed > self.wind.y, max_fall / 6.0);
        let base_velocity = self.jump_base_velocity.filter(|&base| speed < base && !is_in_updraft);
        self.jump_base_velocity = base_velocity.map(|base| (base + gravity * seconds).min(0.0));
        let (target_speed, gravity_factor) = match is_jump_held {
            _ if is_in_updraft => (self.wind.y, 1.7),
            _ if is_wall_sliding && speed >= wall_slide_speed => (wall_slide_speed, 2.4),
            true if speed.abs() < 0.135 * jump => (max_fall, 0.5),
            false if base_velocity.is_some() => (max_fall, 2.6),
            _ => (max_fall, 1.0),
        };
        self.body.velocity.y =
            approach(speed, target_speed, (gravity * gravity_factor + self.wind.y.max(0.0)) * seconds);
    }

    /// `vertical_velocity` includes motion along a slope.
    fn try_jump(&mut self, terrain: &Terrain, is_jump_pressed: bool, vertical_velocity: f32) -> bool {
        let has_ground_within = |distance| self.body.probe(terrain, Side::Down, distance).is_some();
        let mut base_velocity = 0.0;
        // A glide that skims the ground looks like a slide, so it jumps like one.
        if !self.remaining_coyote_time.is_zero() || (self.is_gliding && has_ground_within(self.body.rect().h)) {
            base_velocity = self.slope_physics.map_or(0.0, |_| vertical_velocity.min(0.0));
            self.body.velocity.y = self.body.contacts().carried.y.min(0.0) + base_velocity - self.moves.jump;
        } else if let Some((velocity, side)) = self.moves.wall_jump.and_then(|v| Some((v, self.find_wall(terrain)?))) {
            (self.faces_left, self.last_wall_jump) = (side == Side::Right, Some((side, self.body.feet())));
            self.body.velocity = vec2(self.get_facing_sign() * velocity.x, -velocity.y);
            self.remaining_lock_time = STEERING_LOCK_DURATION;
        } else if is_jump_pressed
            && self.air_jump_count > 0
            // A press just before landing stays in the buffer instead.
            && !has_ground_within(vertical_velocity * self.moves.buffer.as_secs_f32() / 2.0)
        {
            self.air_jump_count -= 1;
            self.body.velocity.y = self.body.velocity.y.min(-AIR_JUMP_FACTOR * self.moves.jump);
        } else {
            return false;
        }
        (self.remaining_coyote_time, self.remaining_buffer_time) = (Duration::ZERO, Duration::ZERO);
        (self.jump_base_velocity, self.is_sliding, self.is_gliding) = (Some(base_velocity), false, false);
        true
    }

    /// Returns the side of a wall to jump off. The wall of the last wall jump counts only at or below that height, so
    /// one wall alone cannot be climbed.
    fn find_wall(&self, terrain: &Terrain) -> Option<Side> {
        let (feet, width) = (self.body.feet(), self.body.rect().w);
        let is_climbing = |side| {
            self.last_wall_jump.is_some_and(|(last_side, position)| {
                last_side == side && (position.x - feet.x).abs() < width && feet.y < position.y
            })
        };
        let is_usable = |&side: &Side| self.body.probe(terrain, side, width / 3.0).is_some() && !is_climbing(side);
        [Side::Left, Side::Right].into_iter().find(is_usable)
    }

    fn move_body(&mut self, terrain: &Terrain, is_grounded: bool, dt: Duration) {
        let mut added_speed = if is_grounded { self.wind.x / 4.0 } else { self.wind.x };
        if let Some((physics, tangent)) = self.slope_physics.zip(self.get_tangent()).filter(|_| self.is_sliding) {
            // A slide moves at its mean velocity over the step.
            added_speed += physics.gravity * tangent.y * tangent.x * dt.as_secs_f32() / 2.0;
        }
        self.body.velocity.x += added_speed;
        let unobstructed_speed = self.body.velocity.x;
        self.body.step(terrain, dt);
        if self.body.velocity.x == unobstructed_speed {
            self.body.velocity.x -= added_speed;
        }
    }

    /// Sets the velocity after the body has moved: along the new tangent, into a glide, or out of a flight.
    fn apply_slope_physics(
        &mut self,
        physics: &SlopePhysics,
        terrain: &Terrain,
        start: &StepStart,
        is_down_held: bool,
        seconds: f32,
    ) {
        let contacts = self.body.contacts();
        let descent = self.body.rect().bottom() - start.bottom - contacts.carried.y * seconds;
        let is_fast = start.velocity.x.abs() > MOMENTUM_THRESHOLD * self.moves.run;
        let has_momentum = is_fast || self.is_sliding || self.is_gliding;
        if self.body.velocity.x == 0.0 && (contacts.left.is_some() || contacts.right.is_some()) {
            return;
        }
        if has_momentum && start.tangent.is_none() && descent < self.body.velocity.y * seconds - 0.1 {
            self.body.land_while_rising(terrain);
        }
        match (start.tangent, self.get_tangent()) {
            (Some(from), to) if has_momentum => {
                let mut speed = start.velocity.dot(&from);
                if self.is_sliding {
                    speed = physics.compute_slide_speed(speed, from, descent, seconds);
                }
                // A runner holds the ground as firmly as ordinary gravity does.
                let gravity = if self.is_sliding { physics.gravity } else { self.moves.gravity };
                let is_leaving =
                    |to| speed.abs() > self.moves.run && is_leaving_ground(speed, [from, to], gravity, seconds);
                if to.is_none_or(is_leaving) {
                    self.body.leave_ground();
                    (self.body.velocity, self.is_gliding) = (from * speed, true);
                } else if let Some(to) = to.filter(|_| self.is_sliding) {
                    self.body.velocity.x = speed * to.x;
                }
            }
            (None, Some(tangent)) => {
                let mut velocity = start.velocity;
                if std::mem::take(&mut self.is_gliding) {
                    let squared_speed = velocity.norm_squared() + 2.0 * physics.gravity * descent;
                    velocity.y += physics.gravity * seconds / 2.0;
                    velocity = velocity.try_normalize(0.0).unwrap_or_default() * squared_speed.max(0.0).sqrt();
                }
                self.body.set_landing_speed(tangent.perp(&velocity).max(0.0));
                if has_momentum || is_down_held {
                    let speed = physics.compute_landing_speed(velocity, tangent) * tangent.x;
                    let is_slower_than_run = speed.abs() < velocity.x.abs().min(self.moves.run);
                    let run_speed = velocity.x.abs().min(self.moves.run).copysign(velocity.x);
                    self.body.velocity.x = if is_slower_than_run && !is_down_held { run_speed } else { speed };
                }
            }
            (None, None) if self.is_gliding => self.body.velocity.y += physics.gravity * seconds / 2.0,
            _ => {}
        }
    }
}

fn approach(value: f32, target: f32, max_change: f32) -> f32 {
    value + (target - value).max(-max_change).min(max_change)
}
