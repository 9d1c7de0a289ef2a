//! Control of one playing sound.

use super::{
    Audio, AudioTransition,
    timeline::VoiceSelector,
    voice::{Voice, VoiceEdit, VoiceId},
};
use common::Vec2;
use std::{fmt, time::Duration};

/// The state of a sound, on the tick clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaybackState {
    /// It advances, even if it is too far away or too quiet to hear.
    Playing,
    /// It is paused, or fading out to a pause.
    Paused,
    /// It is fading out to a stop.
    Stopping,
    /// It has ended, was stopped, or was displaced by a sound of higher priority. This state is final.
    Stopped,
}

/// Controls a sound that was started. Clones control the same sound, and dropping a handle does not stop it.
///
/// Once the sound has stopped, every call does nothing.
#[derive(Clone)]
pub struct SoundHandle {
    audio: Audio,
    id: VoiceId,
}

impl SoundHandle {
    pub(super) fn new(audio: &Audio, id: VoiceId) -> Self {
        Self { audio: audio.clone(), id }
    }

    /// Fades the sound out and ends it.
    pub fn stop(&self, fade: impl Into<AudioTransition>) {
        self.edit_voice(VoiceEdit::Stop(fade.into()));
    }

    /// Fades the sound out, and then holds its time.
    pub fn pause(&self, fade: impl Into<AudioTransition>) {
        self.edit_voice(VoiceEdit::Pause(fade.into()));
    }

    /// Continues a paused sound, fading it in.
    pub fn resume(&self, fade: impl Into<AudioTransition>) {
        self.edit_voice(VoiceEdit::Resume(fade.into()));
    }

    /// Jumps to `time` in the sound. Past the end, a looping sound wraps and any other ends.
    pub fn seek_to(&self, time: Duration) {
        self.edit_voice(VoiceEdit::Seek(time));
    }

    /// Turns looping on or off. When it is off, the sound plays on through its loop region to its end.
    pub fn set_looping(&self, is_looping: bool) {
        self.edit_voice(VoiceEdit::SetLooping(is_looping));
    }

    /// Changes the amplitude factor, from 0 to 1.
    pub fn set_volume(&self, volume: f32, transition: impl Into<AudioTransition>) {
        self.edit_voice(VoiceEdit::SetVolume(volume, transition.into()));
    }

    /// Changes the playback rate, from 1/8 to 8.
    pub fn set_pitch(&self, pitch: f32, transition: impl Into<AudioTransition>) {
        self.edit_voice(VoiceEdit::SetPitch(pitch, transition.into()));
    }

    /// Changes the pan, from -1 (left only) to 1 (right only).
    pub fn set_pan(&self, pan: f32, transition: impl Into<AudioTransition>) {
        self.edit_voice(VoiceEdit::SetPan(pan, transition.into()));
    }

    /// Moves a sound that was started [`with_position`](super::SoundOptions::with_position). Any other ignores it.
    pub fn set_position(&self, position: impl Into<Vec2>) {
        self.edit_voice(VoiceEdit::SetPosition(position.into()));
    }

    /// Returns the state.
    pub fn get_state(&self) -> PlaybackState {
        self.inspect_voice(|voice| voice.state).unwrap_or(PlaybackState::Stopped)
    }

    /// Whether the state is `Playing` or `Stopping`.
    pub fn is_playing(&self) -> bool {
        self.inspect_voice(Voice::is_playing).unwrap_or(false)
    }

    /// Returns the current time in the sound, or `None` once it has stopped.
    pub fn get_time(&self) -> Option<Duration> {
        self.inspect_voice(Voice::get_time)
    }

    fn edit_voice(&self, edit: VoiceEdit) {
        self.audio.edit_voices(VoiceSelector::Id(self.id), edit);
    }

    fn inspect_voice<T>(&self, inspect: impl FnOnce(&Voice) -> T) -> Option<T> {
        self.audio.lock_controller().timeline.find_voice(self.id).map(inspect)
    }
}

impl fmt::Debug for SoundHandle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "SoundHandle({}, {:?})", self.id, self.get_state())
    }
}
