//! The particles, sound, shake and rumble of a world's events, and the wind that follows the hero's speed.

use crate::graphics::HeroEffects;
use crate::rules::{Course, Event, Kind, World};
use crate::shared::{Game, GameTick, format_sound_path};
use engine::{Device, FollowCamera, Rumble, SoundHandle, SoundOptions, Tick, ms, vec2};

/// The pitches of consecutive bounces: a pentatonic scale, as the music is.
const BOUNCE_PITCHES: [f32; 8] = [1.0, 1.122, 1.26, 1.498, 1.682, 2.0, 2.245, 2.52];

pub fn play_event(
    tick: &mut Tick<Game>,
    event: Event,
    (course, world): (&Course, &World),
    effects: &mut HeroEffects,
    camera: &mut FollowCamera,
) {
    let (feet, varied_pitch) = (world.hero.get_position(), 0.95 + 0.02 * (world.tick % 6) as f32);
    let (sound_name, volume, pitch, shake) = match event {
        Event::Jump => {
            effects.squash = -0.22;
            effects.dust.burst(feet, 5);
            ("jump", 1.0, varied_pitch, 0.0)
        }
        Event::Flare => {
            (effects.squash, effects.flame_size) = (-0.25, 2.4);
            effects.sparks.burst(feet, 22);
            ("flare", 1.0, varied_pitch, 0.15)
        }
        Event::Land(speed) => {
            effects.squash = speed.min(1000.0) / 3000.0;
            effects.dust.burst(feet, (speed / 90.0) as usize);
            ("land", (speed / 900.0).min(1.0), varied_pitch, if speed > 870.0 { 0.2 } else { 0.0 })
        }
        Event::Die => {
            effects.sparks.burst(feet - vec2(0.0, 24.0), 24);
            ("hurt", 1.0, 1.0, 1.0)
        }
        Event::Respawn => {
            effects.squash = -0.5;
            effects.sparks.burst(feet - vec2(0.0, 24.0), 10);
            ("checkpoint", 0.4, 1.5, 0.0)
        }
        Event::Trigger(index) => {
            let entity = &course.entities[index];
            let (spark_height, spark_count, feedback) = match entity.kind {
                Kind::Ember => (0.0, 22, ("ember", 1.0, 1.0, 0.0)),
                Kind::Checkpoint => (60.0, 14, ("checkpoint", 1.0, 1.0, 0.0)),
                Kind::Goal => (100.0, 70, ("goal", 1.0, 1.0, 0.5)),
                Kind::Crumble => (0.0, 0, ("crumble", 0.8, varied_pitch, 0.0)),
                Kind::Icicle => (0.0, 0, ("crumble", 0.8, 2.2, 0.0)),
                Kind::Act(_) => return,
                _ => {
                    effects.squash = -0.35;
                    effects.dust.burst(feet, 10);
                    let pitch = BOUNCE_PITCHES[(world.bounce_count as usize).clamp(1, BOUNCE_PITCHES.len()) - 1];
                    (0.0, 0, (if entity.kind == Kind::Spring { "spring" } else { "stomp" }, 1.0, pitch, 0.35))
                }
            };
            effects.sparks.burst(entity.anchor - vec2(0.0, spark_height), spark_count);
            feedback
        }
    };
    let settings = &tick.shared.settings;
    if shake > 0.0 && settings.shake {
        camera.shake(9.0 * shake, ms(260));
    }
    if let (true, Device::Pad(player)) = (shake > 0.0 && settings.rumble, tick.input.last_device()) {
        tick.input.rumble(player, Rumble::new(shake, ms(140)));
    }
    tick.play_sound(sound_name, volume, pitch);
}

/// A loop of wind that stops when it is dropped.
#[derive(Default)]
pub struct WindSound {
    handle: Option<SoundHandle>,
    has_failed: bool,
}

impl WindSound {
    /// `intensity` runs from 0 to 1.
    pub fn update(&mut self, tick: &mut Tick<Game>, intensity: f32) {
        if self.handle.is_none() && !self.has_failed && intensity > 0.0 {
            let options = SoundOptions::new().with_looping().with_volume(0.0).with_priority(1);
            let result = tick.shared.jukebox.start_sound(tick.audio, &format_sound_path("wind"), options);
            self.has_failed = result.is_err();
            self.handle = result.inspect_err(|error| tick.notices.tell(error)).unwrap_or_default();
        }
        if let Some(handle) = &self.handle {
            handle.set_volume(intensity * intensity.sqrt(), ms(120));
            handle.set_pitch(0.7 + 0.8 * intensity, ms(120));
        }
    }
}

impl Drop for WindSound {
    fn drop(&mut self) {
        self.handle.iter().for_each(|handle| handle.stop(ms(150)));
    }
}
