use super::{
    decoder::{Decoder, NO_AUDIO_MESSAGE, get_end_timestamp},
    file_format::{EncodedAudio, FileFormat},
    loop_region::LoopRegion,
};
use crate::{Assets, Result};
use std::{
    fmt,
    ops::RangeBounds,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

/// A track that stays encoded in memory, and is decoded as it plays. Clones are cheap, and equal.
#[derive(Clone)]
pub struct Music {
    pub(super) file: Arc<MusicFile>,
    pub(super) loop_region: Option<LoopRegion>,
}

pub(super) struct MusicFile {
    pub path: PathBuf,
    pub encoded: EncodedAudio,
    pub sample_rate: u32,
    pub frame_count: u64,
    /// The container's timestamp of frame 0.
    pub start_timestamp: i64,
}

impl Music {
    /// Reads a mono or stereo WAV, Ogg Vorbis, FLAC or MP3 file, with the loop region in its tags. A damaged packet
    /// after the first is found only while it plays, and is then logged and skipped.
    ///
    /// # Errors
    /// The file cannot be read, has another format, is truncated or empty, or has an invalid header or loop tag.
    pub fn load(assets: &Assets, path: impl AsRef<Path>) -> Result<Self> {
        Self::open(assets.read(&path)?.into(), path.as_ref()).map_err(|cause| assets.invalid(path, cause))
    }

    /// Returns the track with another loop region. What precedes the region is an intro, which plays once.
    ///
    /// # Errors
    /// `range` contains no frame of the track.
    pub fn with_loop_region(self, range: impl RangeBounds<Duration>) -> Result<Self> {
        let region = LoopRegion::from_time_range(range, self.file.sample_rate, self.file.frame_count)?;
        Ok(Self { loop_region: Some(region), ..self })
    }

    /// Returns the duration of the whole file.
    pub fn get_duration(&self) -> Duration {
        Duration::from_secs(self.file.frame_count) / self.file.sample_rate
    }

    fn open(bytes: Vec<u8>, path: &Path) -> Result<Self, String> {
        let encoded = EncodedAudio::new(bytes)?;
        let (mut decoder, mut frames, mut end_timestamp) = (Decoder::open(&encoded)?, Vec::new(), 0);
        while frames.is_empty() {
            let packet = decoder.read_packet()?.ok_or(NO_AUDIO_MESSAGE)?;
            decoder.decode_packet(&packet, &mut frames)?;
            end_timestamp = get_end_timestamp(&packet);
        }
        let start_timestamp = end_timestamp.saturating_sub(frames.len() as i64);
        let frame_count = match (encoded.format, decoder.get_stated_frame_count()) {
            // These counts come from the file's size and from its last page, so the end is known to exist.
            (FileFormat::Wav { .. } | FileFormat::Ogg, Some(frame_count)) => frame_count,
            (_, stated_count) => {
                if let (FileFormat::Flac, Some(frame_count)) = (encoded.format, stated_count) {
                    let last_timestamp = frame_count.saturating_sub(1) as i64;
                    decoder.seek_to(last_timestamp).map_err(|_| "the file is truncated or damaged")?;
                }
                while let Some(packet) = decoder.read_packet()? {
                    if !packet.dur.is_zero() {
                        end_timestamp = get_end_timestamp(&packet);
                    }
                }
                end_timestamp.saturating_sub(start_timestamp).max(0) as u64
            }
        };
        decoder.check_frame_count(frame_count)?;
        let (loop_region, sample_rate) = (decoder.read_loop_region(frame_count)?, decoder.sample_rate);
        let file = MusicFile { path: path.into(), encoded, sample_rate, frame_count, start_timestamp };
        Ok(Self { file: Arc::new(file), loop_region })
    }
}

impl PartialEq for Music {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.file, &other.file) && self.loop_region == other.loop_region
    }
}

impl fmt::Debug for Music {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Music({} bytes at {} Hz)", self.file.encoded.bytes.len(), self.file.sample_rate)
    }
}
