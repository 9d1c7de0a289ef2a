//! The cut scene after the last beacon: the storm breaks, and the other beacons answer.

use super::playfield::Playfield;
use crate::graphics::{Atmosphere, Sky};
use crate::shared::{Game, GameTick};
use engine::{Canvas, Ease, Tick, ms, vec2};

/// Its length, after which the results appear.
pub const FINALE_TICK_COUNT: u32 = 520;
const CLEARING_TICKS: [f32; 2] = [30.0, 230.0];
const FIRST_ANSWER_TICK: u32 = 210;
const ANSWER_INTERVAL: u32 = 24;
/// The pitch of each beacon's bell.
const ANSWER_PITCHES: [f32; 11] = [0.5, 0.561, 0.63, 0.749, 0.841, 1.0, 1.122, 1.26, 1.498, 1.682, 2.0];

/// Blends the sky from `from` to `to`. `age` is the ticks since the beacon was lit.
pub fn update_finale(
    tick: &mut Tick<Game>,
    playfield: &mut Playfield,
    sky: &mut Sky,
    [from, to]: [&Atmosphere; 2],
    age: u32,
) {
    sky.set_atmosphere(from.blend_with(to, Ease::InOut.at(compute_clearing(age as f32))));
    sky.weather.rate = 0.0;
    playfield.camera_override = Some((playfield.world.hero.get_position() - vec2(0.0, 130.0), 0.66));
    if age == CLEARING_TICKS[0] as u32 {
        let result = tick.shared.jukebox.play_music(tick.audio, "music/dawn.ogg", ms(3000));
        result.unwrap_or_else(|error| tick.notices.tell(error));
    }
    let answer_index = age.checked_sub(FIRST_ANSWER_TICK).filter(|ticks| ticks.is_multiple_of(ANSWER_INTERVAL));
    if let Some(&pitch) = answer_index.and_then(|ticks| ANSWER_PITCHES.get((ticks / ANSWER_INTERVAL) as usize)) {
        tick.play_sound("checkpoint", 0.6, pitch);
    }
}

pub fn draw_finale(canvas: &mut Canvas, game: &Game, sky: &Sky, age: f32) {
    let lit_count = (age - FIRST_ANSWER_TICK as f32) / ANSWER_INTERVAL as f32;
    sky.draw_distant_beacons(canvas, &game.sprites, compute_clearing(age), lit_count);
}

fn compute_clearing(age: f32) -> f32 {
    ((age - CLEARING_TICKS[0]) / (CLEARING_TICKS[1] - CLEARING_TICKS[0])).clamp(0.0, 1.0)
}
