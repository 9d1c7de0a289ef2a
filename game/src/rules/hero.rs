use super::{Course, Event, TICK, TILE};
use engine::{Body, Controls, Moves, Platformer, Result, SlopePhysics, Sprite, Stride, Vec2};

const BODY_SIZE: [f32; 2] = [22.0, 46.0];
/// A softer landing has no event.
const MIN_IMPACT_SPEED: f32 = 200.0;
/// A shorter glide keeps the previous pose, so that a bump does not make it flicker.
const MIN_GLIDE_TICK_COUNT: u32 = 8;

/// The states of the hero's sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pose {
    /// Standing.
    Idle,
    /// Running.
    Run,
    /// Rising from a jump.
    Jump,
    /// Rising from a flare.
    Flare,
    /// Falling.
    Fall,
    /// Transitions to `Idle` by itself.
    Land,
    /// Sliding along the ground.
    Slide,
    /// Flying off a crest.
    Glide,
    /// Sliding down a wall.
    WallSlide,
    /// Ends at the checkpoint, in `Idle`.
    Die,
    /// At the goal.
    Cheer,
}

/// The player's character.
#[derive(Clone, Debug)]
pub struct Hero {
    /// Its character controller.
    pub controller: Platformer,
    /// Its sprite, whose shape is the hurt box.
    pub sprite: Sprite<Pose>,
    glide_tick_count: u32,
}

impl Hero {
    pub(super) fn new(mut sprite: Sprite<Pose>, feet: Vec2, course: &Course) -> Self {
        (sprite.checkpoint, sprite.flip_x) = (Some(feet), false);
        let mut controller = Platformer::new(Body::new(feet, BODY_SIZE), Moves::for_tile(TILE));
        (controller.slope_physics, controller.air_jump_count) =
            (Some(SlopePhysics::for_tile(TILE)), course.has_flare.into());
        // It finds the ground now, so that a run is the same whether or not the player waits before the first input.
        controller.body.step(&course.terrain, TICK);
        Self { controller, sprite: sprite.at(feet), glide_tick_count: 0 }
    }

    /// Returns its collision body.
    pub fn get_body(&self) -> &Body {
        &self.controller.body
    }

    /// Returns the position of its feet.
    pub fn get_position(&self) -> Vec2 {
        self.controller.body.feet()
    }

    /// Returns the state of its sprite.
    pub fn get_pose(&self) -> Pose {
        *self.sprite.state()
    }

    /// Returns whether the flame is charged for a flare.
    pub fn has_charge(&self) -> bool {
        self.controller.air_jump_count > 0
    }

    pub(super) fn refill_charge(&mut self, course: &Course) {
        self.controller.air_jump_count = course.has_flare.into();
    }

    pub(super) fn step(&mut self, course: &Course, controls: Controls, events: &mut Vec<Event>) -> Result<()> {
        let had_charge = self.has_charge();
        self.controller.on_ice = course.is_on_ice(self.get_body());
        let stride = self.controller.step(&course.terrain, controls, TICK);
        let has_flared = had_charge && !self.has_charge();
        let impact_speed = self.get_body().contacts().landed.filter(|&speed| speed > MIN_IMPACT_SPEED);
        let jump = (stride == Stride::Jump).then_some(if has_flared { Event::Flare } else { Event::Jump });
        events.extend(jump.or(impact_speed.map(Event::Land)));
        if self.get_body().is_on_ground() {
            self.refill_charge(course);
        }
        self.glide_tick_count = if self.controller.is_gliding() { self.glide_tick_count + 1 } else { 0 };
        self.sprite.flip_x = self.controller.faces_left;
        self.sprite.set_state(match stride {
            _ if has_flared => Pose::Flare,
            _ if self.controller.is_sliding() => Pose::Slide,
            _ if self.glide_tick_count >= MIN_GLIDE_TICK_COUNT => Pose::Glide,
            _ if self.glide_tick_count > 0 => self.get_pose(),
            Stride::Stand if impact_speed.is_some() || self.get_pose() == Pose::Land => Pose::Land,
            Stride::Stand => Pose::Idle,
            Stride::Run => Pose::Run,
            Stride::Rise if self.get_pose() == Pose::Flare => Pose::Flare,
            Stride::Jump | Stride::Rise => Pose::Jump,
            Stride::Fall => Pose::Fall,
            Stride::Slide => Pose::WallSlide,
        })
    }
}
