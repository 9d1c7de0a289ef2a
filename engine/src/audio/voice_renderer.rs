//! Produces the samples of one voice: reads its source through the loop, resamples it and applies its gains.

use super::{
    AudioTransition, Frame,
    bus::flush_to_zero,
    ramp::Ramp,
    resampler::Kernel,
    stream_reader::{StreamReader, copy_frames},
    voice::{BLOCK_FRAME_COUNT, Source, Voice, VoiceSpan},
};
use common::Vec2;
use fearless_simd::{Level, dispatch, f32x8, prelude::*};

/// The factor by which the correction of a discontinuity shrinks in each frame: 40 dB in 10 ms.
const DECLICK_DECAY: f32 = 0.99;
/// The length of the correction at a loop's seam, after which it is 90 dB down.
const SEAM_FRAME_COUNT: u64 = 1024;
/// How many frames before a loop's end show the signal's own largest step.
const SEAM_CONTEXT_FRAME_COUNT: usize = 256;

#[derive(Default)]
pub(super) struct VoiceRenderer {
    /// Opened when a `Music` is first audible, so that one which nobody hears costs nothing.
    stream: Option<Box<StreamReader>>,
    /// The left and right gains from the emitter's position, smoothed between ticks.
    spatial_gains: Option<[Ramp; 2]>,
    /// The offset that is added at the start of each repetition, and the loop end for which it was computed.
    seam_offset: Option<(Frame, u64)>,
    /// The last frame before gains, and the voice's `seek_count` then. `None` if the last block was silent.
    last_output: Option<(Frame, u32)>,
    /// The decaying offset that hides the discontinuity of a seek.
    seek_offset: Frame,
}

impl VoiceRenderer {
    /// Advances `voice` by the length of `output`, and adds its samples to `output` unless `is_muted`.
    pub fn render_block(
        &mut self,
        voice: &mut Voice,
        listeners: &[Vec2],
        is_muted: bool,
        source_frames: &mut Vec<Frame>,
        output: &mut [Frame],
    ) {
        let mut span = voice.advance_block(output.len() as u64);
        if voice.emitter.is_some() {
            let targets = voice.compute_spatial_gains(listeners);
            for (channel, ramp) in self.spatial_gains.get_or_insert(targets.map(Ramp::new)).iter_mut().enumerate() {
                ramp.set_target(targets[channel], AudioTransition::default());
                let [start, end] = ramp.advance(output.len() as u64);
                span.gains[0][channel] *= start;
                span.gains[1][channel] *= end;
            }
        }
        if is_muted || span.gains == [[0.0; 2]; 2] {
            self.last_output = None;
            return;
        }
        let frames = &mut [[0.0; 2]; BLOCK_FRAME_COUNT][..output.len()];
        self.resample_span(voice, &span, source_frames, frames);
        self.declick_seek(voice.seek_count, frames);
        accumulate_frames(output, frames, span.gains);
    }

    fn resample_span(&mut self, voice: &Voice, span: &VoiceSpan, source_frames: &mut Vec<Frame>, output: &mut [Frame]) {
        let start_index = span.start_position as u64;
        let fraction = span.start_position - start_index as f64;
        if span.step == 1.0 && fraction == 0.0 {
            return self.read_looped_frames(voice, start_index, output);
        }
        let kernel = Kernel::get_for_step(span.step);
        source_frames.resize(kernel.count_source_frames(fraction, span.step, output.len()), [0.0; 2]);
        let history_count = kernel.get_history_frame_count() as u64;
        let (padding, frames) = source_frames.split_at_mut(history_count.saturating_sub(start_index) as usize);
        padding.fill([0.0; 2]);
        self.read_looped_frames(voice, start_index.saturating_sub(history_count), frames);
        kernel.resample(source_frames, fraction, span.step, output);
    }

    /// Reads from `start_index`, which counts every repetition of the loop.
    fn read_looped_frames(&mut self, voice: &Voice, mut start_index: u64, mut output: &mut [Frame]) {
        if !voice.is_looping {
            return self.read_source_frames(&voice.source, start_index, output);
        }
        let region = voice.loop_region;
        while !output.is_empty() {
            let source_index = region.wrap_position(start_index as f64) as u64;
            let frames;
            (frames, output) = output.split_at_mut((region.end - source_index).min(output.len() as u64) as usize);
            self.read_source_frames(&voice.source, source_index, frames);
            if start_index >= region.end && source_index - region.start < SEAM_FRAME_COUNT {
                let decay = libm::powf(DECLICK_DECAY, (source_index - region.start) as f32);
                add_decaying_offset(frames, self.get_seam_offset(voice).map(|offset| offset * decay));
            }
            start_index += frames.len() as u64;
        }
    }

    fn read_source_frames(&mut self, source: &Source, start_index: u64, output: &mut [Frame]) {
        match source {
            Source::Sound(sound) => {
                let copied_count = copy_frames(sound.frames(), start_index, output);
                output[copied_count..].fill([0.0; 2]);
            }
            Source::Music(music) => {
                let stream = self.stream.get_or_insert_with(|| Box::new(StreamReader::new(music.file.clone())));
                stream.read_frames(start_index, output);
            }
        }
    }

    /// Returns the step from the loop's start to its end, if that exceeds the signal's own steps before the end. A
    /// loop that was made to be seamless is therefore unchanged.
    fn get_seam_offset(&mut self, voice: &Voice) -> Frame {
        let region = voice.loop_region;
        if let Some((offset, _)) = self.seam_offset.filter(|&(_, end)| end == region.end) {
            return offset;
        }
        let context_count = (region.end - region.start).min(SEAM_CONTEXT_FRAME_COUNT as u64);
        let (tail, head) = (&mut [[0.0; 2]; SEAM_CONTEXT_FRAME_COUNT][..context_count as usize], &mut [[0.0; 2]]);
        self.read_source_frames(&voice.source, region.end - context_count, tail);
        self.read_source_frames(&voice.source, region.start, head);
        let offset = [0, 1].map(|channel| {
            let steps = tail.windows(2).map(|pair| (pair[1][channel] - pair[0][channel]).abs());
            let seam_step = tail[tail.len() - 1][channel] - head[0][channel];
            if seam_step.abs() > 1.5 * steps.fold(0.0, f32::max) { seam_step } else { 0.0 }
        });
        self.seam_offset = Some((offset, region.end));
        offset
    }

    fn declick_seek(&mut self, seek_count: u32, frames: &mut [Frame]) {
        if let Some((last_frame, _)) = self.last_output.filter(|&(_, last_count)| last_count != seek_count) {
            self.seek_offset = [0, 1].map(|channel| last_frame[channel] - frames[0][channel]);
        }
        self.seek_offset = add_decaying_offset(frames, self.seek_offset);
        self.last_output = Some((frames[frames.len() - 1], seek_count));
    }
}

/// Adds `offset` to the first frame and a decaying part of it to the others. Returns the offset for the next frame.
pub(super) fn add_decaying_offset(frames: &mut [Frame], mut offset: Frame) -> Frame {
    if offset != [0.0; 2] {
        for frame in frames {
            *frame = [frame[0] + offset[0], frame[1] + offset[1]];
            offset = flush_to_zero([offset[0] * DECLICK_DECAY, offset[1] * DECLICK_DECAY]);
        }
    }
    offset
}

/// Adds `input` to `output`, with left and right gains that move linearly from `start` to `end`.
pub(super) fn accumulate_frames(output: &mut [Frame], input: &[Frame], [start, end]: [[f32; 2]; 2]) {
    let slope = [0, 1].map(|channel| (end[channel] - start[channel]) / output.len() as f32);
    let ((output_groups, output_tail), (input_groups, input_tail)) =
        (output.as_chunks_mut::<4>(), input.as_chunks::<4>());
    dispatch!(Level::new(), simd => {
        let start = f32x8::from_slice(simd, [start; 4].as_flattened());
        let slope = f32x8::from_slice(simd, [slope; 4].as_flattened());
        let mut frame_numbers = f32x8::simd_from(simd, [1.0, 1.0, 2.0, 2.0, 3.0, 3.0, 4.0, 4.0]);
        for (sums, frames) in output_groups.iter_mut().zip(input_groups) {
            let scaled = f32x8::from_slice(simd, frames.as_flattened()) * (start + slope * frame_numbers);
            (f32x8::from_slice(simd, sums.as_flattened()) + scaled).store_slice(sums.as_flattened_mut());
            frame_numbers += 4.0;
        }
    });
    for (index, (sum, frame)) in output_tail.iter_mut().zip(input_tail).enumerate() {
        let frame_number = (4 * input_groups.len() + index + 1) as f32;
        *sum = [0, 1].map(|channel| sum[channel] + frame[channel] * (start[channel] + slope[channel] * frame_number));
    }
}
