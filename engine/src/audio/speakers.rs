//! Output through SDL.

use super::{Audio, AudioStream};
use crate::{Error, Result};
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired, AudioStatus};
use std::time::{Duration, Instant};

/// Frames in each of SDL's buffers: about 11 ms.
const BUFFER_FRAME_COUNT: u16 = 512;
/// The delay after a failed attempt doubles between these limits, because an attempt can block the frame.
const MIN_RETRY_DELAY: Duration = Duration::from_millis(250);
const MAX_RETRY_DELAY: Duration = Duration::from_secs(4);

/// The system's sound output, playing an [`Audio`] until it is dropped. [`App`](crate::App) has its own.
#[doc(alias = "AudioOutput")]
pub struct Speakers {
    device: Option<AudioDevice<StreamCallback>>,
    sdl: sdl2::Sdl,
    audio: Audio,
    /// The last failure or loss of the device, and the delay from then to the next attempt.
    retry: Option<(Instant, Duration)>,
}

impl Speakers {
    /// Creates an output with no device. [`update`](Self::update) opens one once a sound has started, because
    /// opening is slow and a silent game needs none.
    pub fn new(sdl: &sdl2::Sdl, audio: &Audio) -> Self {
        Self { device: None, sdl: sdl.clone(), audio: audio.clone(), retry: None }
    }

    /// Opens the default device now. SDL converts to its rate and format.
    ///
    /// # Errors
    /// There is no device. The game can continue: `audio` accepts every call without one.
    pub fn open(sdl: &sdl2::Sdl, audio: &Audio) -> Result<Self> {
        let mut speakers = Self::new(sdl, audio);
        speakers.device = Some(speakers.open_device()?);
        Ok(speakers)
    }

    /// Call it in each frame. It opens the default device if there is none or it was lost, and retries on failure.
    pub fn update(&mut self) {
        if self.device.is_some() && !self.is_connected() {
            log::info!("the sound device was lost");
            (self.device, self.retry) = (None, Some((Instant::now(), MIN_RETRY_DELAY)));
        }
        let is_waiting = self.retry.is_some_and(|(time, delay)| time.elapsed() < delay);
        if self.device.is_some() || is_waiting || !self.audio.has_started_sound() {
            return;
        }
        match self.open_device() {
            Ok(device) => self.device = Some(device),
            Err(error) => {
                let level = if self.retry.is_none() { log::Level::Info } else { log::Level::Debug };
                log::log!(level, "playing without sound: {error}");
                let delay = self.retry.map_or(MIN_RETRY_DELAY, |(_, delay)| (2 * delay).min(MAX_RETRY_DELAY));
                self.retry = Some((Instant::now(), delay));
            }
        }
    }

    /// Whether a device is open and has not been lost.
    pub fn is_connected(&self) -> bool {
        self.device.as_ref().is_some_and(|device| device.status() != AudioStatus::Stopped)
    }

    fn open_device(&self) -> Result<AudioDevice<StreamCallback>> {
        let spec = AudioSpecDesired {
            freq: Some(Audio::SAMPLE_RATE as i32),
            channels: Some(2),
            samples: Some(BUFFER_FRAME_COUNT),
        };
        let device = self.sdl.audio().and_then(|subsystem| {
            // ALSA prints several lines to standard error for each failed attempt.
            if self.retry.is_some() && subsystem.num_audio_playback_devices() == Some(0) {
                return Err("SDL lists none".into());
            }
            subsystem.open_playback(None, &spec, |_| StreamCallback(None))
        });
        let mut device = device.map_err(|cause| Error::other(format!("no sound device: {cause}")))?;
        if self.retry.is_some() {
            self.audio.synchronize_mixer();
        }
        device.lock().0 = Some(AudioStream::start(&self.audio, raise_thread_priority)?);
        device.resume();
        Ok(device)
    }
}

/// Keeps the mixer ahead of the rasteriser's threads. If the system refuses, the stream's lookahead compensates.
#[allow(unsafe_code)]
fn raise_thread_priority() {
    // SAFETY: the call takes no pointer and affects only this thread, which ends before SDL is shut down.
    unsafe { sdl2::sys::SDL_SetThreadPriority(sdl2::sys::SDL_ThreadPriority::SDL_THREAD_PRIORITY_HIGH) };
}

/// The stream is set before the device is resumed.
struct StreamCallback(Option<AudioStream>);

impl AudioCallback for StreamCallback {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        self.0.iter_mut().for_each(|stream| stream.fill_buffer(samples.as_chunks_mut().0));
    }
}
