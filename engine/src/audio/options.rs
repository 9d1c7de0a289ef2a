//! The parameters with which a sound starts.

use super::{AudioTransition, Bus};
use common::Vec2;
use std::time::Duration;

/// The volume, pitch and pan of an effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playback {
    /// The amplitude factor, from 0 to 1.
    pub volume: f32,
    /// The playback rate, from 1/8 to 8: 2 is an octave up.
    pub pitch: f32,
    /// From -1 (left only) to 1 (right only).
    pub pan: f32,
}

/// Plays the sound unchanged.
impl Default for Playback {
    fn default() -> Self {
        Self { volume: 1.0, pitch: 1.0, pan: 0.0 }
    }
}

/// How [`Audio::start_sound`](super::Audio::start_sound) plays a sound. By default: once, unchanged, on [`Bus::Effects`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct SoundOptions {
    pub(super) playback: Playback,
    pub(super) is_looping: bool,
    pub(super) bus: Bus,
    pub(super) priority: i32,
    pub(super) emitter: Option<Emitter>,
    pub(super) fade_in: AudioTransition,
    pub(super) start_time: Duration,
}

impl SoundOptions {
    /// Returns the defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the amplitude factor, from 0 to 1.
    pub fn with_volume(self, volume: f32) -> Self {
        Self { playback: Playback { volume, ..self.playback }, ..self }
    }

    /// Sets the playback rate, from 1/8 to 8: 2 is an octave up.
    pub fn with_pitch(self, pitch: f32) -> Self {
        Self { playback: Playback { pitch, ..self.playback }, ..self }
    }

    /// Sets the pan, from -1 (left only) to 1 (right only).
    pub fn with_pan(self, pan: f32) -> Self {
        Self { playback: Playback { pan, ..self.playback }, ..self }
    }

    /// Repeats the sound's loop region, or all of it if it has none, until it is stopped.
    pub fn with_looping(self) -> Self {
        Self { is_looping: true, ..self }
    }

    /// Routes the sound to `bus`.
    pub fn with_bus(self, bus: Bus) -> Self {
        Self { bus, ..self }
    }

    /// Sets the priority, 0 by default. When more than 32 one-shot sounds play, the lowest fades out.
    pub fn with_priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Makes the sound positional: it is panned toward `position`, and silent once the listener is `radius` away.
    pub fn with_position(self, position: impl Into<Vec2>, radius: f32) -> Self {
        Self { emitter: Some(Emitter { position: position.into(), radius }), ..self }
    }

    /// Fades the sound in from silence.
    pub fn with_fade_in(self, fade: impl Into<AudioTransition>) -> Self {
        Self { fade_in: fade.into(), ..self }
    }

    /// Starts at `start_time` into the sound.
    pub fn with_start_time(self, start_time: Duration) -> Self {
        Self { start_time, ..self }
    }
}

impl From<Playback> for SoundOptions {
    fn from(playback: Playback) -> Self {
        Self { playback, ..Self::default() }
    }
}

/// The location of a positional sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Emitter {
    pub position: Vec2,
    pub radius: f32,
}

impl Emitter {
    /// The pan at half the radius and beyond. A sound in one ear only is unpleasant on headphones.
    const MAX_PAN: f32 = 0.75;

    /// Returns each channel's highest gain over `listeners`, which is continuous as they move.
    pub fn compute_gains(&self, listeners: &[Vec2]) -> [f32; 2] {
        listeners.iter().fold([0.0; 2], |highest, listener| {
            let offset = (self.position - listener) / self.radius.max(0.0);
            let attenuation = sanitize_volume(1.0 - offset.norm());
            let gains = compute_pan_gains(sanitize_pan(2.0 * offset.x) * Self::MAX_PAN);
            [0, 1].map(|channel| highest[channel].max(gains[channel] * attenuation * attenuation))
        })
    }
}

/// Returns the left and right gains. Panning attenuates the far channel, so a centred sound is unchanged.
pub(super) fn compute_pan_gains(pan: f32) -> [f32; 2] {
    [1.0 - pan, 1.0 + pan].map(|gain| gain.clamp(0.0, 1.0))
}

pub(super) fn sanitize_volume(volume: f32) -> f32 {
    if volume.is_nan() { 0.0 } else { volume.clamp(0.0, 1.0) }
}

pub(super) fn sanitize_pitch(pitch: f32) -> f32 {
    if pitch.is_nan() { 1.0 } else { pitch.clamp(0.125, 8.0) }
}

pub(super) fn sanitize_pan(pan: f32) -> f32 {
    if pan.is_nan() { 0.0 } else { pan.clamp(-1.0, 1.0) }
}
