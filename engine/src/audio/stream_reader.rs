//! Sample-accurate random access to a `Music`, for reads that are mostly sequential.

use super::{
    Frame,
    decoder::{Decoder, MAX_TIMESTAMP_ERROR, get_end_timestamp},
    music::MusicFile,
    voice_renderer::add_decaying_offset,
};
use std::{mem, sync::Arc};

/// How many decoded frames stay available. It exceeds the resampler's widest window.
const RETAINED_FRAME_COUNT: usize = 16_384;
/// How far before a seek's target decoding starts, to fill Vorbis's overlap and MP3's bit reservoir.
const PREROLL_FRAME_COUNT: i64 = 8_192;

/// Consecutive frames of the track.
#[derive(Default)]
struct Segment {
    start_index: u64,
    frames: Vec<Frame>,
}

impl Segment {
    fn get_end_index(&self) -> u64 {
        self.start_index.saturating_add(self.frames.len() as u64)
    }

    fn copy_to(&self, index: u64, output: &mut [Frame]) -> usize {
        index.checked_sub(self.start_index).map_or(0, |offset| copy_frames(&self.frames, offset, output))
    }
}

pub(super) struct StreamReader {
    file: Arc<MusicFile>,
    /// `None` only if the file, which opened when it was loaded, fails to open again.
    decoder: Option<Decoder>,
    /// The frames that precede the decoder's position.
    current: Segment,
    /// The frames from before the last seek. At a loop's seam, the resampler alternates between the end and the start.
    previous: Segment,
    /// The last decoded packet.
    packet: Segment,
    /// Whether the next packet directly follows `packet`.
    is_contiguous: bool,
    has_logged_error: bool,
}

impl StreamReader {
    pub fn new(file: Arc<MusicFile>) -> Self {
        let ([current, previous, packet], decoder) = (Default::default(), Decoder::open(&file.encoded).ok());
        Self { file, decoder, current, previous, packet, is_contiguous: false, has_logged_error: false }
    }

    /// Overwrites `output` with the frames from `index`. Frames that are damaged or past the end are silent.
    pub fn read_frames(&mut self, mut index: u64, mut output: &mut [Frame]) {
        while !output.is_empty() && index < self.file.frame_count {
            let mut copied_count = self.current.copy_to(index, output);
            if copied_count == 0 {
                copied_count = self.previous.copy_to(index, output);
            }
            if copied_count == 0 {
                let end_index = self.current.get_end_index();
                if index < self.current.start_index || index - end_index > RETAINED_FRAME_COUNT as u64 {
                    self.seek_to(index);
                }
                self.extend_current_segment();
            }
            (index, output) = (index + copied_count as u64, &mut output[copied_count..]);
        }
        output.fill([0.0; 2]);
    }

    fn seek_to(&mut self, index: u64) {
        mem::swap(&mut self.current, &mut self.previous);
        for segment in [&mut self.current, &mut self.packet] {
            segment.frames.clear();
            segment.start_index = index;
        }
        self.is_contiguous = false;
        let offset = i64::try_from(index).unwrap_or(i64::MAX) - PREROLL_FRAME_COUNT;
        let timestamp = self.file.start_timestamp.saturating_add(offset);
        // A new decoder reaches any frame, by reading the packets before it.
        if offset <= 0 || self.decoder.as_mut().is_none_or(|decoder| decoder.seek_to(timestamp).is_err()) {
            self.decoder = Decoder::open(&self.file.encoded).ok();
        }
    }

    /// Appends at least one frame to `current`.
    fn extend_current_segment(&mut self) {
        if self.current.frames.len() > 2 * RETAINED_FRAME_COUNT {
            let discarded_count = self.current.frames.len() - RETAINED_FRAME_COUNT;
            self.current.frames.drain(..discarded_count);
            self.current.start_index += discarded_count as u64;
        }
        let end_index = self.current.get_end_index();
        while self.packet.frames.is_empty() || self.packet.get_end_index() <= end_index {
            if !self.decode_next_packet(end_index) {
                return self.append_silence(1024);
            }
        }
        match end_index.checked_sub(self.packet.start_index) {
            Some(offset) => self.current.frames.extend_from_slice(&self.packet.frames[offset as usize..]),
            None => {
                let gap_length = self.packet.start_index - end_index;
                self.append_silence(gap_length.min(RETAINED_FRAME_COUNT as u64) as usize);
                // The offset makes the packet start from silence.
                let offset = self.packet.frames[0].map(|sample| -sample);
                add_decaying_offset(&mut self.packet.frames, offset);
            }
        }
    }

    /// Appends frames that decay from the last one to silence.
    fn append_silence(&mut self, frame_count: usize) {
        let frames = &mut self.current.frames;
        let (start, last_frame) = (frames.len(), frames.last().copied().unwrap_or_default());
        frames.resize(start + frame_count, [0.0; 2]);
        add_decaying_offset(&mut frames[start..], last_frame);
    }

    /// Replaces `packet`, which is left empty if it is damaged or far before `required_index`. Returns false at the end.
    fn decode_next_packet(&mut self, required_index: u64) -> bool {
        let Some(decoder) = &mut self.decoder else { return false };
        let Ok(Some(packet)) = decoder.read_packet() else { return false };
        let contiguous_index = Some(self.packet.get_end_index()).filter(|_| self.is_contiguous);
        let end_index = get_end_timestamp(&packet).saturating_sub(self.file.start_timestamp).max(0) as u64;
        self.packet.frames.clear();
        if end_index.saturating_add(2 * PREROLL_FRAME_COUNT as u64) >= required_index
            && let Err(cause) = decoder.decode_packet(&packet, &mut self.packet.frames)
            && !mem::replace(&mut self.has_logged_error, true)
        {
            log::warn!("{}: skipping a damaged packet before frame {end_index}: {cause}", self.file.path.display());
        }
        let stated_index = end_index.saturating_sub(self.packet.frames.len() as u64);
        let contiguous_index = contiguous_index.filter(|index| index.abs_diff(stated_index) <= MAX_TIMESTAMP_ERROR);
        self.packet.start_index = contiguous_index.unwrap_or(stated_index);
        self.is_contiguous = !self.packet.frames.is_empty();
        true
    }
}

/// Copies the frames of `source` from `start_index` to the start of `output`, and returns how many there were.
pub(super) fn copy_frames(source: &[Frame], start_index: u64, output: &mut [Frame]) -> usize {
    let source = &source[start_index.min(source.len() as u64) as usize..];
    let count = source.len().min(output.len());
    output[..count].copy_from_slice(&source[..count]);
    count
}
