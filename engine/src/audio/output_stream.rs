//! Feeds a real-time device callback from a thread that mixes ahead of it.

use super::{Audio, Frame, voice::BLOCK_FRAME_COUNT, voice_renderer::add_decaying_offset};
use crate::{Error, Result};
use rtrb::{Consumer, Producer, RingBuffer};
use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    thread::{self, JoinHandle},
};

/// The least that is mixed ahead: 21 ms.
const MIN_LOOKAHEAD_FRAME_COUNT: usize = 1024;
/// The most that is mixed ahead: 341 ms.
const MAX_LOOKAHEAD_FRAME_COUNT: usize = 16_384;
/// The unit in which frames are mixed.
const CHUNK_FRAME_COUNT: usize = 2 * BLOCK_FRAME_COUNT;
/// How long the queue must have had frames to spare before the lookahead shrinks: 2 s.
const OBSERVATION_FRAME_COUNT: usize = 2 * Audio::SAMPLE_RATE as usize;

/// The output of an [`Audio`], for the callback of an audio device of your own. `Speakers` uses one too.
///
/// A thread decodes and mixes about 21 ms ahead, or further after an underrun, until this is dropped.
pub struct AudioStream {
    queue: Consumer<Frame>,
    lookahead: Lookahead,
    /// The lookahead for the thread to keep. 0 ends the thread.
    shared_frame_count: Arc<AtomicUsize>,
    thread: Option<JoinHandle<()>>,
    last_frame: Frame,
}

impl AudioStream {
    /// Starts to mix `audio`.
    ///
    /// # Errors
    /// The thread cannot be created.
    pub fn new(audio: &Audio) -> Result<Self> {
        Self::start(audio, || ())
    }

    /// As `new`. The mixing thread calls `initialize_thread` first.
    pub(super) fn start(audio: &Audio, initialize_thread: fn()) -> Result<Self> {
        let (mut producer, queue) = RingBuffer::new(MAX_LOOKAHEAD_FRAME_COUNT + CHUNK_FRAME_COUNT);
        let shared_frame_count = Arc::new(AtomicUsize::new(MIN_LOOKAHEAD_FRAME_COUNT));
        fill_queue(audio, &mut producer, MIN_LOOKAHEAD_FRAME_COUNT);
        let (audio, target) = (audio.clone(), shared_frame_count.clone());
        let thread = thread::Builder::new().name("audio mixer".into()).spawn(move || {
            initialize_thread();
            while let frame_count @ 1.. = target.load(Ordering::Relaxed) {
                fill_queue(&audio, &mut producer, frame_count);
                thread::park();
            }
        });
        let thread = thread.map_err(|cause| Error::other(format!("cannot start the audio mixer thread: {cause}")))?;
        Ok(Self { queue, lookahead: Lookahead::new(), shared_frame_count, thread: Some(thread), last_frame: [0.0; 2] })
    }

    /// Overwrites `frames` with the next left and right samples, at [`Audio::SAMPLE_RATE`]. It copies them from a
    /// wait-free queue, and never decodes, locks or allocates. If the queue runs out, the rest fades to silence.
    pub fn fill_buffer(&mut self, frames: &mut [[f32; 2]]) {
        let (requested_count, available_count) = (frames.len(), self.queue.slots());
        let (copied, missing) = self.queue.pop_partial_slice(frames);
        missing.fill([0.0; 2]);
        self.last_frame = add_decaying_offset(missing, copied.last().copied().unwrap_or(self.last_frame));
        let frame_count = self.lookahead.update(requested_count, available_count);
        self.wake_thread(frame_count);
    }

    fn wake_thread(&self, frame_count: usize) {
        self.shared_frame_count.store(frame_count, Ordering::Relaxed);
        self.thread.iter().for_each(|thread| thread.thread().unpark());
    }
}

impl Drop for AudioStream {
    fn drop(&mut self) {
        self.wake_thread(0);
        // The panic hook has already reported a panic of the thread.
        _ = self.thread.take().map(JoinHandle::join);
    }
}

fn fill_queue(audio: &Audio, producer: &mut Producer<Frame>, frame_count: usize) {
    let mut chunk = [[0.0; 2]; CHUNK_FRAME_COUNT];
    while producer.buffer().capacity() - producer.slots() < frame_count {
        audio.render_into(&mut chunk);
        producer.push_entire_slice(&chunk).expect("the queue holds one chunk more than the largest lookahead");
    }
}

/// Adapts the lookahead to a device that reads in bursts and to a machine that schedules the thread late.
struct Lookahead {
    frame_count: usize,
    observed_frame_count: usize,
    /// The fewest frames that a read has left in the queue during the observation.
    min_spare_frame_count: usize,
}

impl Lookahead {
    fn new() -> Self {
        Self { frame_count: MIN_LOOKAHEAD_FRAME_COUNT, observed_frame_count: 0, min_spare_frame_count: usize::MAX }
    }

    /// Records one read, and returns the new lookahead.
    fn update(&mut self, requested_count: usize, available_count: usize) -> usize {
        self.observed_frame_count += requested_count;
        self.min_spare_frame_count = self.min_spare_frame_count.min(available_count.saturating_sub(requested_count));
        if available_count < requested_count {
            self.frame_count += requested_count.max(CHUNK_FRAME_COUNT);
        } else if self.observed_frame_count >= OBSERVATION_FRAME_COUNT {
            let excess_count = self.min_spare_frame_count.saturating_sub(MIN_LOOKAHEAD_FRAME_COUNT / 2);
            *self = Self { frame_count: self.frame_count.saturating_sub(excess_count.div_ceil(2)), ..Self::new() };
        }
        let minimum = (2 * requested_count).clamp(MIN_LOOKAHEAD_FRAME_COUNT, MAX_LOOKAHEAD_FRAME_COUNT);
        self.frame_count = self.frame_count.clamp(minimum, MAX_LOOKAHEAD_FRAME_COUNT);
        self.frame_count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lookahead_grows_to_fit_bursts_and_shrinks_after_them() {
        let mut lookahead = Lookahead::new();
        let mut read_burst = |read_count: usize| {
            let queued_count = lookahead.frame_count;
            (0..read_count).for_each(|index| _ = lookahead.update(512, queued_count.saturating_sub(512 * index)));
            queued_count
        };
        read_burst(8);
        assert!((0..1_000).all(|_| (4_096..=4_608).contains(&read_burst(8))));
        assert_eq!((0..5_000).map(|_| read_burst(1)).last(), Some(MIN_LOOKAHEAD_FRAME_COUNT));
    }
}
