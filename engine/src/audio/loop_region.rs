//! The part of a sound that repeats.

use super::convert_to_frames;
use crate::{Error, Result};
use std::{
    ops::{Bound, RangeBounds},
    time::Duration,
};

/// A range of source frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct LoopRegion {
    pub start: u64,
    pub end: u64,
}

impl LoopRegion {
    /// Limits `end` to `frame_count`, and fails if no frame is left.
    fn new(start: u64, end: u64, frame_count: u64) -> Result<Self, String> {
        let end = end.min(frame_count);
        if start < end {
            Ok(Self { start, end })
        } else {
            Err(format!("the loop region from frame {start} to frame {end} of {frame_count} is empty"))
        }
    }

    pub fn from_time_range(range: impl RangeBounds<Duration>, sample_rate: u32, frame_count: u64) -> Result<Self> {
        let convert_bound = |bound: Bound<&Duration>, default| match bound {
            Bound::Included(&time) | Bound::Excluded(&time) => convert_to_frames(time, sample_rate),
            Bound::Unbounded => default,
        };
        let (start, end) = (convert_bound(range.start_bound(), 0), convert_bound(range.end_bound(), frame_count));
        Self::new(start, end, frame_count).map_err(Error::other)
    }

    /// Reads `LOOPSTART`, with `LOOPLENGTH` or `LOOPEND`, from the `(key, value)` pairs of `tags`.
    pub fn from_tags(tags: &[(String, String)], sample_rate: u32, frame_count: u64) -> Result<Option<Self>, String> {
        let parse_tag = |name: &str| {
            let tag = tags.iter().find(|(key, _)| key.trim().replace(['_', '-'], "").eq_ignore_ascii_case(name));
            let Some((key, value)) = tag.filter(|(_, value)| !value.trim().is_empty()) else { return Ok(None) };
            let frame_index = parse_frame_index(value.trim(), sample_rate);
            frame_index.map(Some).ok_or_else(|| format!("the tag {key}={value:?} is neither a frame count nor a time"))
        };
        // Editors write a length or end of 0 for "to the end of the file".
        let length = parse_tag("LOOPLENGTH")?.filter(|&length| length > 0);
        let (start, end) = (parse_tag("LOOPSTART")?, parse_tag("LOOPEND")?.filter(|&end| end > 0));
        if start.or(length).or(end).is_none() {
            return Ok(None);
        }
        let start = start.unwrap_or(0);
        let end = length.map(|length| start.saturating_add(length)).or(end).unwrap_or(frame_count);
        Self::new(start, end, frame_count).map(Some).map_err(|cause| format!("invalid loop tags: {cause}"))
    }

    /// Maps a position that counts every repetition to a position in the source.
    pub fn wrap_position(self, position: f64) -> f64 {
        let (start, end) = (self.start as f64, self.end as f64);
        if position < end { position } else { start + (position - start) % (end - start) }
    }
}

/// Parses a frame count, or a time such as `4.5`, `1:04.5` or `0:01:04.5`.
fn parse_frame_index(text: &str, sample_rate: u32) -> Option<u64> {
    text.parse().ok().or_else(|| {
        let seconds = text.split(':').try_fold(0.0, |total, part| Some(total * 60.0 + part.parse::<f64>().ok()?))?;
        Some(convert_to_frames(Duration::try_from_secs_f64(seconds).ok()?, sample_rate))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_tags(text: &str) -> Result<Option<(u64, u64)>, String> {
        let pairs = text.split(';').filter_map(|tag| tag.split_once('='));
        let tags: Vec<_> = pairs.map(|(key, value)| (key.into(), value.into())).collect();
        Ok(LoopRegion::from_tags(&tags, 1_000, 100_000)?.map(|region| (region.start, region.end)))
    }

    #[test]
    fn each_tag_convention_is_read() {
        for (tags, expected) in [
            ("TITLE=a;LOOPSTART=", None),
            ("LOOPSTART=10", Some((10, 100_000))),
            ("LoopStart= 10 ;looplength=5", Some((10, 15))),
            ("LOOP_START=10;LOOP-END=50", Some((10, 50))),
            ("LOOPSTART=10;LOOPLENGTH=0", Some((10, 100_000))),
            ("LOOPEND=999999", Some((0, 100_000))),
            ("LOOPSTART=4.5;LOOPEND=0:01:04.25", Some((4_500, 64_250))),
        ] {
            assert_eq!(parse_tags(tags), Ok(expected), "{tags}");
        }
    }

    #[test]
    fn invalid_tags_are_errors() {
        for tags in ["LOOPSTART=soon", "LOOPSTART=-1", "LOOPSTART=NaN", "LOOPSTART=100000", "LOOPSTART=9;LOOPEND=9"] {
            assert!(parse_tags(tags).is_err(), "{tags}");
        }
    }
}
