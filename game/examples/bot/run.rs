//! A run that the search can clone, with copies in which one jump came late.

use engine::{Controls, Result, Surface};
use game::rules::{Course, TILE, World};

/// How long each choice of keys is held: a tenth of a second, so no route needs faster input than a person's.
pub const HOLD_TICK_COUNT: u32 = 6;
/// Each jump of a tolerant run also works when its press and release come this late.
const JUMP_DELAY_TICK_COUNT: u32 = 3;
/// A delayed copy that gets further than this from the original has missed the route. At top speed, a delay on a ramp
/// moves the landing by several tiles.
const MAX_DIVERGENCE: f32 = 6.0 * TILE;

/// The keys that are held.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Keys {
    pub steer: i8,
    pub jump: bool,
    pub down: bool,
}

#[derive(Clone)]
pub struct Run {
    pub world: World,
    pub keys: Keys,
    /// Whether it must survive a delay in each jump.
    is_tolerant: bool,
    delayed_copies: Vec<DelayedCopy>,
}

/// A copy from the press of one jump until it stands on the ground together with the original.
#[derive(Clone)]
struct DelayedCopy {
    world: World,
    is_released: bool,
}

impl Run {
    pub fn new(world: World, is_tolerant: bool) -> Self {
        Self { world, keys: Keys::default(), is_tolerant, delayed_copies: Vec::new() }
    }

    /// Returns the keys that are worth trying next.
    pub fn list_choices(&self) -> impl Iterator<Item = Keys> + use<> {
        let (hero, is_jump_held) = (&self.world.hero, self.keys.jump);
        let (contacts, is_fast) = (hero.get_body().contacts(), hero.get_body().velocity.x.abs() > 340.0);
        let is_down_useful = is_fast || contacts.ground.is_some_and(|ground| ground.normal.x != 0.0);
        let is_on_cell = contacts.ground.is_some_and(|ground| matches!(ground.surface, Surface::Cell { .. }));
        let directions = [(1, true), (1, false), (0, false), (-1, false), (-1, true), (0, true)];
        let is_forward = move |steer: i8, speed: f32| f32::from(steer) * speed > 0.0;
        let speed = hero.get_body().velocity.x;
        directions
            .into_iter()
            .filter(move |&(steer, down)| {
                !down || if steer == 0 { is_on_cell } else { is_down_useful && is_forward(steer, speed) }
            })
            .flat_map(move |(steer, down)| [is_jump_held, !is_jump_held].map(|jump| Keys { steer, jump, down }))
    }

    /// Returns the state after holding `keys`, or `None` if the hero or a delayed copy fails.
    pub fn hold_keys(&self, course: &mut Course, keys: Keys) -> Result<Option<Self>> {
        let (mut next, is_press) = (Self { keys, ..self.clone() }, keys.jump && !self.keys.jump);
        let create_controls = |jump, hold| Controls { steer: keys.steer.into(), jump, hold, drop: keys.down };
        for tick in 0..HOLD_TICK_COUNT {
            next.world.step(course, create_controls(is_press && tick == 0, keys.jump))?;
        }
        if next.world.death_count > 0 {
            return Ok(None);
        }
        if is_press && self.is_tolerant {
            next.delayed_copies.push(DelayedCopy { world: self.world.clone(), is_released: false });
        }
        for copy in &mut next.delayed_copies {
            for tick in 0..HOLD_TICK_COUNT {
                let edge_tick = if copy.is_released { 0 } else { JUMP_DELAY_TICK_COUNT };
                let hold = if tick < edge_tick { self.keys.jump } else { keys.jump };
                copy.world.step(course, create_controls(is_press && tick == edge_tick, hold))?;
            }
            copy.is_released |= !keys.jump;
            let divergence = (copy.world.hero.get_position() - next.world.hero.get_position()).norm();
            if copy.world.death_count > 0 || divergence > MAX_DIVERGENCE {
                return Ok(None);
            }
        }
        let is_on_ground = |world: &World| world.hero.get_body().is_on_ground();
        next.delayed_copies.retain(|copy| !(is_on_ground(&copy.world) && is_on_ground(&next.world)));
        Ok(Some(next))
    }

    /// Returns whether the hero stands on permanent ground, and survives a second without input.
    pub fn can_rest(&self, course: &mut Course) -> Result<bool> {
        let ground = self.world.hero.get_body().contacts().ground;
        if ground.is_none_or(|ground| matches!(ground.surface, Surface::Platform(_))) {
            return Ok(false);
        }
        let mut world = self.world.clone();
        (0..60).try_for_each(|_| world.step(course, Controls::default()))?;
        Ok(world.death_count == 0 && world.hero.get_body().is_on_ground())
    }
}
