//! Sound effects and music.
//!
//! The state of the playing sounds, a `Timeline`, exists twice. The `Controller`'s copy follows the tick clock and
//! answers every query, so a game observes the same with any device or none. The `Mixer`'s copy follows the samples
//! that it produces. Each change is a command that is applied to the first at once, and queued for the second.

mod bus;
mod controller;
mod decoder;
#[cfg(web)]
mod download;
mod file_format;
mod handle;
mod jukebox;
mod loop_region;
mod mixer;
mod music;
mod options;
#[cfg(not(target_arch = "wasm32"))]
mod output_stream;
mod ramp;
mod resampler;
mod sound;
#[cfg(sdl)]
mod speakers;
mod stream_reader;
mod timeline;
mod voice;
mod voice_renderer;

pub use bus::{Bus, Ducking};
pub use handle::{PlaybackState, SoundHandle};
pub use jukebox::Jukebox;
pub use music::Music;
pub use options::{Playback, SoundOptions};
#[cfg(not(target_arch = "wasm32"))]
pub use output_stream::AudioStream;
pub use ramp::AudioTransition;
pub use sound::Sound;
#[cfg(sdl)]
pub use speakers::Speakers;

use bus::BusEdit;
use common::Vec2;
use controller::Controller;
use mixer::{Command, Mixer, VolumeControl};
use options::sanitize_volume;
use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};
use timeline::{TimelineEdit, VoiceSelector};
use voice::{Source, VoiceEdit};

/// A left and a right sample.
type Frame = [f32; 2];

/// Plays and mixes sounds and music. Clones share one mixer, and any thread may use them.
///
/// Volumes scale the amplitude, from 0 to 1. A change takes at least 10 ms, so that it does not click, and a limiter
/// keeps the mix from clipping.
#[derive(Clone, Default)]
pub struct Audio {
    shared: Arc<SharedState>,
}

/// A thread that needs both locks takes `mixer` first.
#[derive(Default)]
struct SharedState {
    mixer: Mutex<Mixer>,
    controller: Mutex<Controller>,
}

impl Audio {
    /// The number of stereo frames in a second of the mix.
    pub const SAMPLE_RATE: u32 = 48_000;

    /// Creates a mixer with nothing playing and all volumes at 1. It is audible once it is given to `Speakers`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays an effect once.
    #[doc(alias = "play_sound")]
    pub fn play(&self, sound: &Sound) {
        self.play_with(sound, Playback::default());
    }

    /// Plays an effect once, with a volume, pitch and pan.
    pub fn play_with(&self, sound: &Sound, playback: Playback) {
        self.start_sound(sound, playback.into());
    }

    /// Starts `sound`, and returns a handle that controls it. Dropping the handle does not stop the sound.
    pub fn start_sound(&self, sound: &Sound, options: SoundOptions) -> SoundHandle {
        self.start_source(Source::Sound(sound.clone()), options)
    }

    /// As [`start_sound`](Self::start_sound), for a file that is decoded as it plays, such as speech or a long
    /// ambience. It is independent of [`play_music`](Self::play_music).
    pub fn start_stream(&self, music: &Music, options: SoundOptions) -> SoundHandle {
        self.release_unplayed_tracks();
        self.start_source(Source::Music(music.clone()), options)
    }

    /// Loops `music` on [`Bus::Music`], cross-fading from the previous track. It does nothing if `music` is playing.
    pub fn play_music(&self, music: &Music, fade: Duration) {
        if !self.lock_controller().is_current_music(music) {
            self.release_unplayed_tracks();
            self.update_controller(|controller| controller.set_music(Some(music), fade));
        }
    }

    /// Fades out the track of [`play_music`](Self::play_music).
    pub fn stop_music(&self, fade: Duration) {
        self.update_controller(|controller| controller.set_music(None, fade));
    }

    /// Returns a handle to the track of [`play_music`](Self::play_music), unless that was stopped.
    pub fn get_music_handle(&self) -> Option<SoundHandle> {
        self.lock_controller().find_music_voice().map(|voice| SoundHandle::new(self, voice.id))
    }

    /// Sets the volume of everything.
    pub fn set_master_volume(&self, volume: f32) {
        self.send_command(Command::SetVolume(VolumeControl::Master, sanitize_volume(volume)));
    }

    /// Sets the player's volume for every bus except [`Bus::Music`].
    pub fn set_effects_volume(&self, volume: f32) {
        self.send_command(Command::SetVolume(VolumeControl::Effects, sanitize_volume(volume)));
    }

    /// Sets the player's volume for [`Bus::Music`].
    pub fn set_music_volume(&self, volume: f32) {
        self.send_command(Command::SetVolume(VolumeControl::Music, sanitize_volume(volume)));
    }

    /// Sets the volume of `bus`, which is multiplied by the player's volumes and by any ducking.
    pub fn set_bus_volume(&self, bus: Bus, volume: f32, transition: impl Into<AudioTransition>) {
        self.send_command(Command::EditBus(bus, BusEdit::Volume(sanitize_volume(volume), transition.into())));
    }

    /// Sweeps the low-pass filter of `bus` to `cutoff_hertz`, from 20 to 20,000. `None` opens and disables the filter.
    pub fn set_bus_low_pass(&self, bus: Bus, cutoff_hertz: Option<f32>, transition: impl Into<AudioTransition>) {
        self.send_command(Command::EditBus(bus, BusEdit::LowPass(cutoff_hertz, transition.into())));
    }

    /// Lowers `bus` whenever a sound plays on the trigger of `ducking`. It replaces an earlier rule with that trigger.
    pub fn set_bus_ducking(&self, bus: Bus, ducking: Ducking) {
        self.send_command(Command::EditBus(bus, BusEdit::Ducking(ducking)));
    }

    /// Pauses the sounds that are on `bus` now. Sounds that start later play.
    pub fn pause_bus(&self, bus: Bus, fade: impl Into<AudioTransition>) {
        self.edit_voices(VoiceSelector::Bus(bus), VoiceEdit::Pause(fade.into()));
    }

    /// Resumes every paused sound on `bus`.
    pub fn resume_bus(&self, bus: Bus, fade: impl Into<AudioTransition>) {
        self.edit_voices(VoiceSelector::Bus(bus), VoiceEdit::Resume(fade.into()));
    }

    /// Stops every sound on `bus`, including loops whose handles were dropped.
    pub fn stop_bus(&self, bus: Bus, fade: impl Into<AudioTransition>) {
        self.edit_voices(VoiceSelector::Bus(bus), VoiceEdit::Stop(fade.into()));
    }

    /// Sets the point from which positional sounds are heard. It starts at the origin.
    pub fn set_listener(&self, position: impl Into<Vec2>) {
        self.set_listeners([position.into()]);
    }

    /// Sets one listener for each player of a split screen. Each channel of a sound is as loud as for the listener who
    /// hears it best. With no listener, positional sounds are silent.
    pub fn set_listeners(&self, positions: impl IntoIterator<Item = Vec2>) {
        self.send_command(Command::EditTimeline(TimelineEdit::SetListeners(positions.into_iter().collect())));
    }

    /// Whether any sound or music has started, and has neither ended nor been paused.
    pub fn is_playing(&self) -> bool {
        self.lock_controller().timeline.iter_voices().any(voice::Voice::is_playing)
    }

    /// Advances the clock that [`is_playing`](Self::is_playing) and [`SoundHandle`] report. A
    /// [`Runner`](crate::Runner) calls it before each tick. Until the first call, that clock follows the mixed samples.
    pub fn advance_clock(&self, elapsed: Duration) {
        self.lock_controller().advance_tick_clock(elapsed);
    }

    /// Mixes the next `duration`, up to [`Sound::MAX_FRAMES`], in stereo at 48 kHz. The same calls give the same samples.
    pub fn render(&self, duration: Duration) -> Sound {
        let frame_count = convert_to_frames(duration, Self::SAMPLE_RATE).min(Sound::MAX_FRAMES as u64);
        let mut frames = vec![[0.0; 2]; frame_count as usize];
        self.render_into(&mut frames);
        Sound::from_valid_frames(Self::SAMPLE_RATE, frames, None)
    }

    /// As [`render`](Self::render), overwriting `frames`. It locks and decodes: a device callback uses `AudioStream`.
    pub fn render_into(&self, frames: &mut [[f32; 2]]) {
        profiling::scope!("mix");
        self.lock_mixer().mix(frames);
        self.lock_controller().advance_sample_clock(frames.len() as u64);
    }

    /// Whether any sound was ever started.
    #[cfg(sdl)]
    fn has_started_sound(&self) -> bool {
        self.lock_controller().has_started_voice()
    }

    /// Whether the mixer has no sound left to play.
    #[cfg(web)]
    pub(crate) fn is_mixer_idle(&self) -> bool {
        self.lock_mixer().is_idle()
    }

    /// Moves the mixer to the tick clock, so that a device that opens late does not play stale sounds.
    #[cfg(any(sdl, web))]
    pub(crate) fn synchronize_mixer(&self) {
        let mut mixer = lock_ignoring_poison(&self.shared.mixer);
        let mut controller = self.lock_controller();
        mixer.take_commands(&mut controller.pending_commands);
        mixer.apply_commands();
        mixer.restart_from(&controller.timeline);
    }

    /// With no device the mixer never advances, so it would keep the file of every track that was ever started.
    fn release_unplayed_tracks(&self) {
        let mut mixer = self.lock_mixer();
        mixer.remove_stale_tracks(&self.lock_controller().timeline);
    }

    fn start_source(&self, source: Source, options: SoundOptions) -> SoundHandle {
        SoundHandle::new(self, self.update_controller(|controller| controller.start_voice(source, options, false)))
    }

    fn edit_voices(&self, selector: VoiceSelector, edit: VoiceEdit) {
        self.update_controller(|controller| controller.edit_voices(selector, edit));
    }

    fn send_command(&self, command: Command) {
        self.update_controller(|controller| controller.send_command(command));
    }

    fn update_controller<T>(&self, update: impl FnOnce(&mut Controller) -> T) -> T {
        let mut controller = self.lock_controller();
        let result = update(&mut controller);
        // With no device, nothing else empties the queue.
        if controller.is_queue_full() {
            drop(controller);
            drop(self.lock_mixer());
        }
        result
    }

    /// Returns the mixer with every queued command applied.
    fn lock_mixer(&self) -> MutexGuard<'_, Mixer> {
        let mut mixer = lock_ignoring_poison(&self.shared.mixer);
        mixer.take_commands(&mut self.lock_controller().pending_commands);
        mixer.apply_commands();
        mixer
    }

    fn lock_controller(&self) -> MutexGuard<'_, Controller> {
        lock_ignoring_poison(&self.shared.controller)
    }
}

fn lock_ignoring_poison<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Returns the number of frames in `duration` at `sample_rate`, rounded to the nearest.
fn convert_to_frames(duration: Duration, sample_rate: u32) -> u64 {
    (duration.as_secs_f64() * f64::from(sample_rate)).round() as u64
}
