//! Output through Web Audio. Each frame mixes a little ahead and schedules it, which needs no thread.

use super::call_optional_method;
use crate::Audio;
use std::time::Duration;
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextOptions, AudioContextState};

const SAMPLE_RATE: f64 = Audio::SAMPLE_RATE as f64;
/// The mix runs ahead of playback by twice the last frame's duration plus this margin, in seconds.
const LOOKAHEAD_MARGIN: f64 = 0.04;
const MAX_LOOKAHEAD: f64 = 0.3;
/// After an underrun, playback resumes this far ahead, in seconds, so that the first buffer is not cut.
const RESTART_DELAY: f64 = 0.015;

#[derive(Default)]
pub(super) struct AudioOutput {
    context: Option<AudioContext>,
    /// Whether the context was running in the last frame.
    is_running: bool,
    /// The end of what has been scheduled, in sample frames on the context's clock.
    scheduled_end: u64,
    frames: Vec<[f32; 2]>,
    channel_samples: Vec<f32>,
}

impl AudioOutput {
    /// Starts playback. A browser allows that only after a gesture.
    pub fn unlock(&mut self) {
        if self.context.is_none() {
            let options = AudioContextOptions::new();
            options.set_sample_rate(SAMPLE_RATE as f32);
            self.context = AudioContext::new_with_context_options(&options).ok();
        }
        if let Some(context) = self.context.as_ref().filter(|context| context.state() != AudioContextState::Running) {
            call_optional_method(context, "resume", &[]);
        }
    }

    pub fn update(&mut self, audio: &Audio, elapsed: Duration) -> Result<(), JsValue> {
        let elapsed_seconds = elapsed.as_secs_f64().min(MAX_LOOKAHEAD);
        let Some(context) = self.context.clone().filter(|context| context.state() == AudioContextState::Running) else {
            self.is_running = false;
            return Ok(());
        };
        if !std::mem::replace(&mut self.is_running, true) {
            audio.synchronize_mixer();
        }
        if audio.is_mixer_idle() {
            // Nothing is scheduled, so that the next sound starts sooner, but the buses' transitions continue.
            self.mix_frames(audio, convert_to_frames(elapsed_seconds));
            return Ok(());
        }
        let now = context.current_time();
        let is_underrun = self.scheduled_end <= convert_to_frames(now);
        let start = if is_underrun { convert_to_frames(now + RESTART_DELAY) } else { self.scheduled_end };
        let end = convert_to_frames(now + (2.0 * elapsed_seconds + LOOKAHEAD_MARGIN).min(MAX_LOOKAHEAD));
        if end <= start {
            return Ok(());
        }
        self.scheduled_end = end;
        self.mix_frames(audio, end - start);
        let buffer = context.create_buffer(2, self.frames.len() as u32, SAMPLE_RATE as f32)?;
        for channel in 0..2 {
            self.channel_samples.clear();
            self.channel_samples.extend(self.frames.iter().map(|frame| frame[channel]));
            buffer.copy_to_channel(&self.channel_samples, channel as i32)?;
        }
        let source = context.create_buffer_source()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&context.destination())?;
        source.start_with_when(start as f64 / SAMPLE_RATE)
    }

    fn mix_frames(&mut self, audio: &Audio, frame_count: u64) {
        self.frames.resize(frame_count as usize, [0.0; 2]);
        audio.render_into(&mut self.frames);
    }
}

fn convert_to_frames(seconds: f64) -> u64 {
    (seconds * SAMPLE_RATE) as u64
}
