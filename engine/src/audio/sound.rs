use super::{
    Frame,
    decoder::{Decoder, SAMPLE_RATES, sanitize_frames},
    file_format::EncodedAudio,
    loop_region::LoopRegion,
};
use crate::{Assets, Error, Result};
use std::{fmt, fs, ops::RangeBounds, path::Path, sync::Arc, time::Duration};

/// An effect, decoded into memory. Clones are cheap.
#[derive(Clone)]
pub struct Sound {
    sample_rate: u32,
    frames: Arc<Vec<Frame>>,
    pub(super) loop_region: Option<LoopRegion>,
}

impl Sound {
    /// The most frames in an effect: over 11 minutes at 48 kHz, in 256 MiB. [`Music`](crate::Music) has no such limit.
    pub const MAX_FRAMES: usize = 1 << 25;

    /// Creates a sound from left and right samples between -1 and 1. `sample_rate` is clamped to 1,000..=384,000 Hz.
    pub fn new(sample_rate: u32, frames: impl IntoIterator<Item = [f32; 2]>) -> Self {
        let mut frames: Vec<_> = frames.into_iter().take(Self::MAX_FRAMES).collect();
        sanitize_frames(&mut frames);
        Self::from_valid_frames(sample_rate.clamp(*SAMPLE_RATES.start(), *SAMPLE_RATES.end()), frames, None)
    }

    /// Reads a mono or stereo WAV, Ogg Vorbis, FLAC or MP3 file, with the loop region in its tags.
    ///
    /// # Errors
    /// The file cannot be read, has another format, is damaged, truncated or empty, or exceeds
    /// [`MAX_FRAMES`](Self::MAX_FRAMES).
    pub fn load(assets: &Assets, path: impl AsRef<Path>) -> Result<Self> {
        Self::decode_file(assets.read(&path)?.into()).map_err(|cause| assets.invalid(path, cause))
    }

    /// Returns the sound with another loop region, which applies while it is played with looping.
    ///
    /// # Errors
    /// `range` contains no frame of the sound.
    pub fn with_loop_region(self, range: impl RangeBounds<Duration>) -> Result<Self> {
        let region = LoopRegion::from_time_range(range, self.sample_rate, self.frames.len() as u64)?;
        Ok(Self { loop_region: Some(region), ..self })
    }

    /// Returns the sample rate in hertz.
    #[doc(alias = "get_sample_rate")]
    pub fn rate(&self) -> u32 {
        self.sample_rate
    }

    /// Returns the left and right samples.
    #[doc(alias = "get_frames")]
    pub fn frames(&self) -> &[[f32; 2]] {
        &self.frames
    }

    /// Returns the duration at a pitch of 1.
    #[doc(alias = "get_duration")]
    pub fn duration(&self) -> Duration {
        Duration::from_secs(self.frames.len() as u64) / self.sample_rate
    }

    /// Writes a 16-bit stereo WAV file.
    ///
    /// # Errors
    /// The file cannot be written.
    #[doc(alias = "save_wav")]
    pub fn save(&self, file: impl AsRef<Path>) -> Result<()> {
        const PCM_STEREO: [u8; 4] = [1, 0, 2, 0];
        const BLOCK_ALIGN_AND_BIT_DEPTH: [u8; 4] = [4, 0, 16, 0];
        let (encode, length) = (u32::to_le_bytes, self.frames.len() as u32 * 4);
        let riff = [*b"RIFF", encode(36 + length), *b"WAVE"];
        let format = [*b"fmt ", encode(16), PCM_STEREO, encode(self.sample_rate), encode(self.sample_rate * 4)];
        let mut bytes = [&riff[..], &format, &[BLOCK_ALIGN_AND_BIT_DEPTH, *b"data", encode(length)]].concat().concat();
        let samples = self.frames.as_flattened().iter();
        bytes.extend(samples.flat_map(|sample| ((sample * 32768.0).round() as i16).to_le_bytes()));
        fs::write(&file, bytes).map_err(|cause| Error::Io { file: file.as_ref().into(), cause })
    }

    pub(super) fn from_valid_frames(sample_rate: u32, frames: Vec<Frame>, loop_region: Option<LoopRegion>) -> Self {
        Self { sample_rate, frames: Arc::new(frames), loop_region }
    }

    fn decode_file(bytes: Vec<u8>) -> Result<Self, String> {
        let check_limit = |frame_count: u64| match frame_count > Self::MAX_FRAMES as u64 {
            true => Err(format!("the file exceeds the limit of {} frames: load it as `Music`", Self::MAX_FRAMES)),
            false => Ok(frame_count),
        };
        let mut decoder = Decoder::open(&EncodedAudio::new(bytes)?)?;
        let stated_count = decoder.get_stated_frame_count();
        let mut frames = Vec::with_capacity(check_limit(stated_count.unwrap_or(0))? as usize);
        while let Some(packet) = decoder.read_packet()? {
            decoder.decode_packet(&packet, &mut frames)?;
            check_limit(frames.len() as u64)?;
        }
        decoder.check_frame_count(frames.len() as u64)?;
        frames.shrink_to_fit();
        let loop_region = decoder.read_loop_region(frames.len() as u64)?;
        Ok(Self::from_valid_frames(decoder.sample_rate, frames, loop_region))
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Sound({} frames at {} Hz)", self.frames.len(), self.sample_rate)
    }
}
