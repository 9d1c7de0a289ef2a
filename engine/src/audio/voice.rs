//! The state of one playing sound, without its samples.

use super::{
    Audio, AudioTransition, Bus, Music, PlaybackState, Sound, SoundOptions, convert_to_frames,
    loop_region::LoopRegion,
    options::{Emitter, compute_pan_gains, sanitize_pan, sanitize_pitch, sanitize_volume},
    ramp::Ramp,
};
use common::Vec2;
use std::time::Duration;

/// The most frames that are mixed with one pitch, one filter cutoff and one linear segment of each gain. At 2.5 ms,
/// a ramp of a round duration ends at the end of a block.
pub(super) const BLOCK_FRAME_COUNT: usize = 120;
/// Absorbs the rounding error of a position, in frames, so that a sound ends in the tick that its duration gives.
const END_TOLERANCE: f64 = 1e-4;

/// Increases with each started sound.
pub(super) type VoiceId = u64;

#[derive(Clone)]
pub(super) enum Source {
    Sound(Sound),
    Music(Music),
}

#[derive(Clone, Copy)]
pub(super) enum VoiceEdit {
    Stop(AudioTransition),
    Pause(AudioTransition),
    Resume(AudioTransition),
    CancelStop(AudioTransition),
    Seek(Duration),
    SetLooping(bool),
    SetVolume(f32, AudioTransition),
    SetPitch(f32, AudioTransition),
    SetPan(f32, AudioTransition),
    SetPosition(Vec2),
}

#[derive(Clone)]
pub(super) struct Voice {
    pub id: VoiceId,
    pub source: Source,
    pub state: PlaybackState,
    pub bus: Bus,
    pub priority: i32,
    pub emitter: Option<Emitter>,
    pub is_looping: bool,
    pub loop_region: LoopRegion,
    /// Whether `Audio::play_music` started it.
    pub is_music_track: bool,
    /// Changes whenever `position` jumps.
    pub seek_count: u32,
    sample_rate: u32,
    frame_count: u64,
    /// In source frames. It keeps increasing through the repetitions of a loop.
    position: f64,
    volume: Ramp,
    pitch: Ramp,
    pan: Ramp,
    /// The gain of fading in, pausing and stopping.
    fade: Ramp,
}

/// What a voice plays during one block.
pub(super) struct VoiceSpan {
    pub start_position: f64,
    /// Source frames for each output frame.
    pub step: f64,
    /// The left and right gains at the start of the block, and at its end.
    pub gains: [[f32; 2]; 2],
}

impl Voice {
    pub fn new(id: VoiceId, source: Source, options: SoundOptions, is_music_track: bool) -> Self {
        let (sample_rate, frame_count, loop_region) = match &source {
            Source::Sound(sound) => (sound.rate(), sound.frames().len() as u64, sound.loop_region),
            Source::Music(music) => (music.file.sample_rate, music.file.frame_count, music.loop_region),
        };
        let mut fade = Ramp::new(0.0);
        fade.set_target(1.0, options.fade_in);
        Self {
            id,
            source,
            state: PlaybackState::Playing,
            bus: options.bus,
            priority: options.priority,
            emitter: options.emitter,
            is_looping: options.is_looping && frame_count > 0,
            loop_region: loop_region.unwrap_or(LoopRegion { start: 0, end: frame_count }),
            is_music_track,
            seek_count: 0,
            sample_rate,
            frame_count,
            position: 0.0,
            volume: Ramp::new(sanitize_volume(options.playback.volume)),
            pitch: Ramp::new(sanitize_pitch(options.playback.pitch)),
            pan: Ramp::new(sanitize_pan(options.playback.pan)),
            fade,
        }
        .with_time(options.start_time)
    }

    pub fn apply_edit(&mut self, edit: VoiceEdit) {
        use PlaybackState::{Paused, Playing, Stopping};
        match (edit, self.state) {
            (VoiceEdit::Stop(fade), _) => self.fade_to_state(Stopping, fade),
            (VoiceEdit::Pause(fade), Playing | Paused) => self.fade_to_state(Paused, fade),
            (VoiceEdit::Resume(fade), Paused) | (VoiceEdit::CancelStop(fade), Stopping) => {
                self.fade_to_state(Playing, fade);
            }
            (VoiceEdit::Pause(_) | VoiceEdit::Resume(_) | VoiceEdit::CancelStop(_), _) => {}
            (VoiceEdit::Seek(time), _) => {
                self.set_time(time);
                self.seek_count = self.seek_count.wrapping_add(1);
            }
            (VoiceEdit::SetLooping(is_looping), _) if is_looping == self.is_looping => {}
            (VoiceEdit::SetLooping(is_looping), _) => {
                self.position = self.get_source_position();
                // After the loop region, the sound plays to its end and then returns to the region's start.
                if is_looping && self.position >= self.loop_region.end as f64 {
                    self.loop_region.end = self.frame_count;
                }
                self.is_looping = is_looping;
            }
            (VoiceEdit::SetVolume(volume, transition), _) => {
                self.volume.set_target(sanitize_volume(volume), transition)
            }
            (VoiceEdit::SetPitch(pitch, transition), _) => self.pitch.set_target(sanitize_pitch(pitch), transition),
            (VoiceEdit::SetPan(pan, transition), _) => self.pan.set_target(sanitize_pan(pan), transition),
            (VoiceEdit::SetPosition(position), _) => {
                self.emitter = self.emitter.map(|emitter| Emitter { position, ..emitter });
            }
        }
    }

    /// Advances by any number of output frames.
    pub fn advance(&mut self, mut frame_count: u64) {
        // While a ramp affects the position, it is integrated in the mixer's blocks, up to a bounded number of them.
        let block_frame_count = (frame_count / 4096).max(BLOCK_FRAME_COUNT as u64);
        while frame_count > 0 {
            let is_rate_changing = self.pitch.is_moving() || self.fade.is_moving();
            let count = if is_rate_changing { frame_count.min(block_frame_count) } else { frame_count };
            self.advance_block(count);
            frame_count -= count;
        }
    }

    /// Advances by `frame_count` output frames at one pitch.
    pub fn advance_block(&mut self, frame_count: u64) -> VoiceSpan {
        let is_held = self.is_faded_out();
        let [volume, pitch, pan, fade] =
            [&mut self.volume, &mut self.pitch, &mut self.pan, &mut self.fade].map(|ramp| ramp.advance(frame_count));
        let mean_pitch = f64::from(sanitize_pitch(f32::midpoint(pitch[0], pitch[1])));
        let step = f64::from(self.sample_rate) / f64::from(Audio::SAMPLE_RATE) * mean_pitch;
        let start_position = self.position;
        if !is_held {
            self.position += step * frame_count as f64;
        }
        let gains = [0, 1].map(|index| {
            let gain = sanitize_volume(volume[index]) * sanitize_volume(fade[index]);
            compute_pan_gains(pan[index]).map(|pan_gain| pan_gain * gain)
        });
        VoiceSpan { start_position, step, gains }
    }

    pub fn has_ended(&self) -> bool {
        self.state == PlaybackState::Stopping && self.is_faded_out()
            || !self.is_looping && self.position + END_TOLERANCE >= self.frame_count as f64
    }

    pub fn is_playing(&self) -> bool {
        self.state != PlaybackState::Paused
    }

    pub fn get_time(&self) -> Duration {
        Duration::from_secs_f64(self.get_source_position() / f64::from(self.sample_rate))
    }

    pub fn get_remaining_seconds(&self) -> f64 {
        (self.frame_count as f64 - self.position) / f64::from(self.sample_rate) / f64::from(self.pitch.get_target())
    }

    /// Returns the left and right gains that the distance and direction from `listeners` give.
    pub fn compute_spatial_gains(&self, listeners: &[Vec2]) -> [f32; 2] {
        self.emitter.map_or([1.0; 2], |emitter| emitter.compute_gains(listeners))
    }

    /// Returns the gain of the louder channel once the current volume change has finished.
    pub fn compute_audibility(&self, listeners: &[Vec2]) -> f32 {
        let [left, right] = self.compute_spatial_gains(listeners);
        self.volume.get_target() * left.max(right)
    }

    fn with_time(mut self, time: Duration) -> Self {
        self.set_time(time);
        self
    }

    fn set_time(&mut self, time: Duration) {
        self.position = convert_to_frames(time, self.sample_rate) as f64;
        self.position = self.get_source_position();
    }

    fn get_source_position(&self) -> f64 {
        if self.is_looping { self.loop_region.wrap_position(self.position) } else { self.position }
    }

    fn fade_to_state(&mut self, state: PlaybackState, fade: AudioTransition) {
        self.state = state;
        self.fade.set_target(f32::from(state == PlaybackState::Playing), fade);
    }

    pub fn is_faded_out(&self) -> bool {
        self.fade.get_target() == 0.0 && !self.fade.is_moving()
    }
}
