//! Decodes an audio file to stereo frames, one packet at a time.

use super::{
    Frame,
    file_format::{EncodedAudio, FileFormat, check_channel_count, describe_error},
    loop_region::LoopRegion,
};
use std::{
    io::ErrorKind,
    ops::RangeInclusive,
    panic::{AssertUnwindSafe, catch_unwind},
};
use symphonia::core::{
    codecs::audio::AudioDecoder,
    errors::Error,
    formats::{FormatReader, SeekMode, SeekTo, Track, TrackType},
    packet::Packet,
    units::{Duration, Timestamp},
};

pub(super) const SAMPLE_RATES: RangeInclusive<u32> = 1_000..=384_000;
/// The largest error of a timestamp or length, in frames, that is attributed to the encoder and not to data loss.
pub(super) const MAX_TIMESTAMP_ERROR: u64 = 2_048;
/// Months of audio. Positions below it are exact in an `f64`.
const MAX_FRAME_COUNT: u64 = 1 << 40;
pub(super) const NO_AUDIO_MESSAGE: &str = "the file contains no audio";

pub(super) struct Decoder {
    pub sample_rate: u32,
    format: FileFormat,
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: Track,
    samples: Vec<f32>,
}

impl Decoder {
    pub fn open(encoded: &EncodedAudio) -> Result<Self, String> {
        catch_panic(|| {
            let reader = encoded.open_reader()?;
            let track = reader.default_track(TrackType::Audio).ok_or(NO_AUDIO_MESSAGE)?.clone();
            let parameters = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(NO_AUDIO_MESSAGE)?;
            let sample_rate = parameters.sample_rate.unwrap_or(0);
            if !SAMPLE_RATES.contains(&sample_rate) {
                return Err(format!("the sample rate of {sample_rate} Hz is outside the range {SAMPLE_RATES:?}"));
            }
            parameters.channels.iter().try_for_each(|channels| check_channel_count(channels.count()))?;
            let codec = symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default());
            let codec = codec.map_err(|error| format!("{}: export PCM WAV or Ogg Vorbis", describe_error(error)))?;
            Ok(Self { sample_rate, format: encoded.format, reader, codec, track, samples: Vec::new() })
        })
    }

    /// Returns the frame count that the file states, unless that is missing or only an estimate.
    pub fn get_stated_frame_count(&self) -> Option<u64> {
        match self.format {
            FileFormat::Wav { frame_count } => Some(frame_count),
            // Symphonia gives the last timestamp, and an excerpt of a longer stream does not start at 0.
            FileFormat::Ogg => {
                let start_timestamp = self.track.start_ts.get().saturating_add(self.track.delay.unwrap_or(0).into());
                Some(self.track.num_frames?.saturating_sub(start_timestamp.max(0) as u64))
            }
            _ => self.track.num_frames.filter(|_| !self.is_length_estimated()),
        }
    }

    /// Fails if `frame_count`, the length that was found, is 0, implausible or less than the stated length.
    pub fn check_frame_count(&self, frame_count: u64) -> Result<(), String> {
        // The tolerance also admits an MP3 file that has lost one packet.
        let tolerance = if self.format == FileFormat::Flac { 0 } else { MAX_TIMESTAMP_ERROR };
        match self.get_stated_frame_count() {
            Some(stated_count) if frame_count.saturating_add(tolerance) < stated_count => {
                Err(format!("the file is truncated or damaged: it has {frame_count} of {stated_count} frames"))
            }
            _ if frame_count == 0 => Err(NO_AUDIO_MESSAGE.into()),
            _ if frame_count > MAX_FRAME_COUNT => Err(format!("the file is damaged: it states {frame_count} frames")),
            _ => Ok(()),
        }
    }

    /// Returns the loop region in the file's tags.
    pub fn read_loop_region(&mut self, frame_count: u64) -> Result<Option<LoopRegion>, String> {
        let mut metadata = self.reader.metadata();
        let Some(revision) = metadata.skip_to_latest() else { return Ok(None) };
        let containers = revision.per_track.iter().map(|track| &track.metadata).chain([&revision.media]);
        let tags = containers.flat_map(|container| &container.tags);
        let tags: Vec<_> = tags.map(|tag| (tag.raw.key.clone(), tag.raw.value.to_string())).collect();
        LoopRegion::from_tags(&tags, self.sample_rate, frame_count)
    }

    /// Returns the next packet, or `None` at the end of the file.
    pub fn read_packet(&mut self) -> Result<Option<Packet>, String> {
        catch_panic(|| {
            loop {
                match self.reader.next_packet() {
                    Ok(Some(packet)) if packet.track_id != self.track.id => {}
                    Ok(Some(packet)) if self.format == FileFormat::Mp3 => {
                        return Ok(Some(self.repair_mp3_timing(packet)));
                    }
                    Ok(packet) => return Ok(packet),
                    // Only Ogg marks its end. The other formats are checked against their stated length.
                    Err(Error::IoError(error))
                        if error.kind() == ErrorKind::UnexpectedEof && self.format != FileFormat::Ogg =>
                    {
                        return Ok(None);
                    }
                    Err(error) => return Err(describe_error(error)),
                }
            }
        })
    }

    /// Appends the frames of `packet` to `frames`. The first packet after a seek may yield none.
    pub fn decode_packet(&mut self, packet: &Packet, frames: &mut Vec<Frame>) -> Result<(), String> {
        catch_panic(|| {
            let decoded = self.codec.decode(packet).map_err(describe_error)?;
            let start = frames.len();
            if decoded.spec().channels().count() == 2 {
                frames.resize(start + decoded.frames(), [0.0; 2]);
                decoded.copy_to_slice_interleaved(frames[start..].as_flattened_mut());
            } else {
                decoded.copy_to_vec_interleaved(&mut self.samples);
                frames.extend(self.samples.iter().map(|&sample| [sample; 2]));
            }
            sanitize_frames(&mut frames[start..]);
            Ok(())
        })
    }

    /// Moves to a packet at or before `timestamp`. After an error, the position is unknown.
    pub fn seek_to(&mut self, timestamp: i64) -> Result<(), String> {
        catch_panic(|| {
            let target = SeekTo::Timestamp { ts: Timestamp::new(timestamp), track_id: self.track.id };
            self.codec.reset();
            self.reader.seek(SeekMode::Accurate, target).map(drop).map_err(describe_error)
        })
    }

    /// Symphonia 0.6.1 leaves the trimmed frames in an MP3 packet's duration, and trims audio after an estimated end.
    fn repair_mp3_timing(&self, mut packet: Packet) -> Packet {
        if self.is_length_estimated() {
            packet.trim_end = Duration::ZERO;
        }
        let untrimmed = Duration::new(if self.sample_rate >= 32_000 { 1152 } else { 576 });
        packet.dur = untrimmed.saturating_sub(packet.trim_start).saturating_sub(packet.trim_end);
        packet
    }

    /// Without a LAME header, the length of an MP3 file is estimated from its first frames.
    fn is_length_estimated(&self) -> bool {
        self.format == FileFormat::Mp3 && self.track.delay.is_none()
    }
}

/// Returns the timestamp after the last frame of `packet`.
pub(super) fn get_end_timestamp(packet: &Packet) -> i64 {
    packet.pts.saturating_add(packet.trim_start).saturating_add(packet.dur).get()
}

/// Floating-point files can hold any value, and one NaN would stay in the filter and the limiter.
pub(super) fn sanitize_frames(frames: &mut [Frame]) {
    for sample in frames.as_flattened_mut() {
        *sample = if sample.is_nan() { 0.0 } else { sample.clamp(-4.0, 4.0) };
    }
}

/// Symphonia can panic on a damaged file.
fn catch_panic<T>(decode: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(decode)).unwrap_or_else(|_| Err("the file is damaged".into()))
}
