//! Groups of sounds that share a volume, ducking and a low-pass filter.

use super::{Audio, AudioTransition, Frame, options::sanitize_volume, ramp::Ramp};
use smallvec::SmallVec;
use std::{f32::consts, time::Duration};

const MIN_CUTOFF_HERTZ: f32 = 20.0;
const MAX_CUTOFF_HERTZ: f32 = 20_000.0;
/// The filter is blended in over this many octaves below the maximum cutoff, so that enabling it does not click.
const BLEND_OCTAVES: f32 = 0.25;

/// A group of sounds that share a volume, ducking and a low-pass filter. The buses differ only in name, except that
/// `Music` follows the player's music volume and every other follows the effects volume.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Bus {
    /// The default for a sound.
    #[default]
    Effects,
    /// The bus of [`Audio::play_music`].
    Music,
    /// For wind, water and other background loops.
    Ambience,
    /// For speech.
    Dialogue,
    /// For menus, which stay clear while the other buses are paused or filtered.
    Interface,
    /// Any further bus.
    Custom(u8),
}

/// A rule that lowers a bus while sounds play on another. See [`Audio::set_bus_ducking`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ducking {
    /// The bus whose audible sounds cause the ducking.
    pub trigger: Bus,
    /// The gain while ducked, from 0 to 1. At 1 the rule has no effect.
    pub volume: f32,
    /// The time to reach `volume`.
    pub attack: Duration,
    /// The time to recover after the last sound on `trigger` has ended.
    pub release: Duration,
}

impl Ducking {
    /// Creates a rule with an attack of 50 ms and a release of 400 ms.
    pub fn new(trigger: Bus, volume: f32) -> Self {
        Self { trigger, volume, attack: common::ms(50), release: common::ms(400) }
    }
}

#[derive(Clone, Copy)]
pub(super) enum BusEdit {
    Volume(f32, AudioTransition),
    LowPass(Option<f32>, AudioTransition),
    Ducking(Ducking),
}

/// The signal processing of one bus.
pub(super) struct BusProcessor {
    pub bus: Bus,
    volume: Ramp,
    /// The cutoff, in octaves below the maximum, so that a sweep is even to the ear.
    cutoff_octaves: Ramp,
    ducking_rules: SmallVec<[(Ducking, Ramp); 2]>,
    /// The filter's two integrators.
    filter_state: [Frame; 2],
}

impl BusProcessor {
    pub fn new(bus: Bus) -> Self {
        let (volume, cutoff_octaves) = (Ramp::new(1.0), Ramp::new(0.0));
        Self { bus, volume, cutoff_octaves, ducking_rules: SmallVec::new(), filter_state: [[0.0; 2]; 2] }
    }

    pub fn apply_edit(&mut self, edit: BusEdit) {
        match edit {
            BusEdit::Volume(volume, transition) => self.volume.set_target(volume, transition),
            BusEdit::LowPass(cutoff_hertz, transition) => {
                let cutoff_hertz = cutoff_hertz.filter(|hertz| !hertz.is_nan()).unwrap_or(MAX_CUTOFF_HERTZ);
                let octaves = libm::log2f(MAX_CUTOFF_HERTZ / cutoff_hertz.clamp(MIN_CUTOFF_HERTZ, MAX_CUTOFF_HERTZ));
                self.cutoff_octaves.set_target(octaves, transition);
            }
            BusEdit::Ducking(ducking) => {
                match self.ducking_rules.iter_mut().find(|(rule, _)| rule.trigger == ducking.trigger) {
                    Some((rule, _)) => *rule = ducking,
                    None => self.ducking_rules.push((ducking, Ramp::new(1.0))),
                }
            }
        }
    }

    #[cfg(any(sdl, web))]
    pub fn finish_ramps(&mut self) {
        [&mut self.volume, &mut self.cutoff_octaves].into_iter().for_each(Ramp::finish);
    }

    /// Advances the volume and ducking, and returns the gains before and after. The deepest ducking applies.
    pub fn advance_gain(&mut self, frame_count: u64, is_bus_audible: impl Fn(Bus) -> bool) -> [f32; 2] {
        let mut ducking_gains = [1.0f32; 2];
        for (rule, ramp) in &mut self.ducking_rules {
            let is_ducked = is_bus_audible(rule.trigger);
            let (target, duration) = if is_ducked { (rule.volume, rule.attack) } else { (1.0, rule.release) };
            ramp.set_target(sanitize_volume(target), duration.into());
            let gains = ramp.advance(frame_count);
            ducking_gains = [0, 1].map(|index| ducking_gains[index].min(gains[index]));
        }
        let volumes = self.volume.advance(frame_count);
        [0, 1].map(|index| sanitize_volume(volumes[index]) * ducking_gains[index])
    }

    /// Applies a second-order Butterworth low-pass. As a trapezoidal state-variable filter, it is stable during a sweep.
    pub fn filter_block(&mut self, frames: &mut [Frame]) {
        let octaves = self.cutoff_octaves.advance(frames.len() as u64).map(|octaves| octaves.max(0.0));
        let [mut blend, end_blend] = octaves.map(|octaves| (octaves / BLEND_OCTAVES).min(1.0));
        if octaves == [0.0; 2] {
            self.filter_state = [[0.0; 2], frames[frames.len() - 1]];
            return;
        }
        let blend_step = (end_blend - blend) / frames.len() as f32;
        let cutoff_hertz = MAX_CUTOFF_HERTZ * libm::exp2f(-octaves[1]);
        let gain = libm::tanf(consts::PI * cutoff_hertz / Audio::SAMPLE_RATE as f32);
        let normalization = 1.0 / (1.0 + gain * (gain + consts::SQRT_2));
        let [mut band_state, mut low_state] = self.filter_state;
        for frame in frames {
            blend += blend_step;
            for channel in 0..2 {
                let band = normalization * (band_state[channel] + gain * (frame[channel] - low_state[channel]));
                let low = low_state[channel] + gain * band;
                band_state[channel] = 2.0 * band - band_state[channel];
                low_state[channel] = 2.0 * low - low_state[channel];
                frame[channel] += (low - frame[channel]) * blend;
            }
        }
        self.filter_state = [band_state, low_state].map(flush_to_zero);
    }
}

/// Ends an exponential decay at -140 dB, before it reaches the slow subnormal range.
pub(super) fn flush_to_zero(frame: Frame) -> Frame {
    frame.map(|sample| if sample.abs() < 1e-7 { 0.0 } else { sample })
}
