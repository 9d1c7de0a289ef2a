//! The immutable part of a tween: a pure function from time to a value.

use super::{Ease, Interpolate};
use std::sync::Arc;

/// The duration, in nanoseconds, of a clip that never ends. Durations saturate to it.
pub(super) const INFINITE: u64 = u64::MAX;

#[derive(Clone)]
pub(super) struct Clip<T> {
    /// In nanoseconds, like every time in this file.
    pub duration: u64,
    kind: ClipKind<T>,
}

#[derive(Clone)]
enum ClipKind<T> {
    Segment {
        start: T,
        end: T,
        ease: Ease,
    },
    /// Each clip with its start time, in ascending order from 0.
    Sequence(Arc<Vec<(u64, Clip<T>)>>),
    Repeat(Arc<Clip<T>>),
    Reverse(Arc<Clip<T>>),
    /// The start value and the sampling function, which erases the value types of the two clips.
    Parallel(T, Arc<dyn Fn(u64) -> T + Send + Sync>),
}

impl<T: Interpolate> Clip<T> {
    pub fn new(start: T, end: T, duration: u64, ease: Ease) -> Self {
        Self { duration, kind: ClipKind::Segment { start, end, ease } }
    }

    /// Appends in amortised constant time, so that a long chain is one flat list.
    pub fn append(self, next: Self) -> Self {
        let start_time = self.duration;
        let mut clips = match self.kind {
            ClipKind::Sequence(clips) => clips,
            _ => Arc::new(vec![(0, self)]),
        };
        let duration = start_time.saturating_add(next.duration);
        Arc::make_mut(&mut clips).push((start_time, next));
        Self { duration, kind: ClipKind::Sequence(clips) }
    }

    pub fn repeat(self, count: u64) -> Self {
        Self { duration: self.duration.saturating_mul(count), kind: ClipKind::Repeat(Arc::new(self)) }
    }

    pub fn reverse(self) -> Self {
        Self { duration: self.duration, kind: ClipKind::Reverse(Arc::new(self)) }
    }

    pub fn zip<U: Interpolate>(self, other: Clip<U>) -> Clip<(T, U)> {
        let duration = self.duration.max(other.duration);
        let start = (self.get_start_value(), other.get_start_value());
        let sample = move |time| (self.sample(time), other.sample(time));
        Clip { duration, kind: ClipKind::Parallel(start, Arc::new(sample)) }
    }

    /// Unlike `sample(0)`, this does not skip segments of zero duration.
    pub fn get_start_value(&self) -> T {
        match &self.kind {
            ClipKind::Segment { start, .. } | ClipKind::Parallel(start, _) => *start,
            ClipKind::Sequence(clips) => clips[0].1.get_start_value(),
            ClipKind::Repeat(clip) => clip.get_start_value(),
            ClipKind::Reverse(clip) => clip.sample(INFINITE),
        }
    }

    /// Returns the value at `time`. From `duration` on, that is exactly the end value.
    #[inline]
    pub fn sample(&self, time: u64) -> T {
        match self.kind {
            ClipKind::Segment { end, .. } if time >= self.duration => end,
            ClipKind::Segment { start, end, ease } => {
                start.interpolate(end, ease.at(time as f32 / self.duration as f32))
            }
            _ => self.sample_composite(time),
        }
    }

    fn sample_composite(&self, time: u64) -> T {
        match &self.kind {
            ClipKind::Segment { .. } => self.sample(time),
            ClipKind::Sequence(clips) => {
                let (start_time, clip) = &clips[clips.partition_point(|(start_time, _)| *start_time <= time) - 1];
                clip.sample(time - start_time)
            }
            ClipKind::Repeat(clip) if time < self.duration => clip.sample(time % clip.duration),
            // With a count of 0, this is the start value.
            ClipKind::Repeat(clip) => clip.sample(self.duration.min(clip.duration)),
            ClipKind::Reverse(clip) if time < self.duration => clip.sample(self.duration - time),
            ClipKind::Reverse(clip) => clip.get_start_value(),
            ClipKind::Parallel(_, sample) => sample(time),
        }
    }
}
