//! Aseprite's tags and slices count the frames of the sprite, even when an export leaves some out: empty frames, or
//! all but one tag. Its default frame names, `title (layer) #tag 3.aseprite`, show which frames remain.

use super::records::{Direction, SliceKeyRecord, SliceRecord, TagRecord};
use crate::{
    PlayOrder,
    sheet::{Slice, SliceKey, Tag},
};
use common::{Rect, Vec2};
use std::{collections::HashMap, ops::Range};

/// Consecutive frames whose names differ only in an ascending number.
struct FrameRun<'a> {
    /// The text before the number.
    prefix: &'a str,
    first_index: usize,
    /// The index of each frame in the sprite.
    numbers: Vec<usize>,
}

impl FrameRun<'_> {
    fn get_tag_name(&self) -> Option<&str> {
        self.prefix.split_once(" #").map(|parts| parts.1)
    }

    fn get_title(&self) -> &str {
        self.prefix.split(" #").next().and_then(|title| title.split(" (").next()).unwrap_or_default()
    }

    /// Returns the sheet index of its first frame whose number is at least `number`.
    fn find_index(&self, number: usize) -> usize {
        self.first_index + self.numbers.partition_point(|&other| other < number)
    }

    fn find_indices(&self, numbers: &Range<usize>) -> Range<usize> {
        self.find_index(numbers.start)..self.find_index(numbers.end)
    }
}

pub fn convert_tags(
    tags: Vec<TagRecord>,
    slices: Vec<SliceRecord>,
    frame_names: &[String],
    warnings: &mut Vec<String>,
) -> (Vec<Tag>, Vec<Slice>) {
    let mut tags: Vec<_> = tags.into_iter().map(convert_tag).collect();
    let unordered_pair = frame_names.array_windows().find(|pair| is_descending(pair));
    if let Some([before, after]) = unordered_pair.filter(|_| !tags.is_empty()) {
        warnings.push(format!("the frame {before:?} comes before {after:?}, and tags count frames in file order"));
    }
    let runs = find_runs(frame_names, &tags).filter(|_| unordered_pair.is_none()).unwrap_or_default();
    if let Some(first_run) = runs.first() {
        if !tags.is_empty() && runs.iter().any(|run| run.get_title() != first_run.get_title()) {
            warnings.push(format!("it has several sprites, and its tags are applied to {:?}", first_run.get_title()));
        }
        let runs_by_tag: HashMap<_, _> = runs.iter().rev().filter_map(|run| Some((run.get_tag_name()?, run))).collect();
        tags.retain_mut(|tag| {
            let indices = runs_by_tag.get(tag.name.as_str()).unwrap_or(&first_run).find_indices(&tag.frames);
            if indices.len() < tag.frames.len() {
                let (name, exported, total) = (&tag.name, indices.len(), tag.frames.len());
                warnings.push(format!("the export has {exported} of the {total} frames of the tag {name:?}"));
            }
            tag.frames = indices;
            !tag.frames.is_empty()
        });
    }
    let convert_key = |key: SliceKeyRecord| {
        let (number, center, pivot) = (key.frame.0 as usize, key.center.map(Rect::from), key.pivot.map(Vec2::from));
        let index = if let [run] = &runs[..] { run.find_index(number) } else { number };
        (index, SliceKey::relative(key.bounds.into(), center, pivot))
    };
    let convert_slice = |slice: SliceRecord| Slice::new(slice.name, slice.keys.into_iter().map(convert_key).collect());
    (tags, slices.into_iter().map(convert_slice).collect())
}

/// Returns `None` if the frames are the whole sprite, or their names do not show which they are.
fn find_runs<'a>(frame_names: &'a [String], tags: &[Tag]) -> Option<Vec<FrameRun<'a>>> {
    let names: Vec<_> = frame_names.iter().map(|name| parse_default_name(name)).collect::<Option<_>>()?;
    let tag_end = tags.iter().map(|tag| tag.frames.end).max().unwrap_or(0);
    let counts_from = |first: usize| names.iter().zip(first..).all(|(name, number)| name.1 == number);
    // A custom name format can count from 1, which looks like an empty first frame unless the tags cover every frame.
    if counts_from(0) && tag_end <= names.len() || counts_from(1) && tag_end == names.len() {
        return None;
    }
    let tag_starts: HashMap<_, _> = tags.iter().rev().map(|tag| (tag.name.as_str(), tag.frames.start)).collect();
    let mut first_index = 0;
    let create_run = |names: &[(&'a str, usize)]| {
        let mut run = FrameRun { prefix: names[0].0, first_index, numbers: names.iter().map(|name| name.1).collect() };
        first_index += names.len();
        // The frames of an exported tag are numbered from its start.
        let tag_start = run.get_tag_name().and_then(|name| tag_starts.get(name)).filter(|&&start| start > names[0].1);
        let offset = tag_start.copied().unwrap_or(0);
        run.numbers.iter_mut().for_each(|number| *number = number.saturating_add(offset));
        run
    };
    Some(names.chunk_by(|a, b| a.0 == b.0).map(create_run).collect())
}

/// Splits `prefix 3.extension` into the prefix and the number.
fn parse_default_name(name: &str) -> Option<(&str, usize)> {
    let (prefix, digits) = name.rsplit_once('.')?.0.rsplit_once(' ')?;
    let number: usize = digits.parse().ok()?;
    (number.to_string() == digits).then_some((prefix, number))
}

/// Returns whether two names differ only in their last number, and that decreases.
fn is_descending(names: &[String; 2]) -> bool {
    let [before, after] = names.each_ref().map(|name| {
        let numbered = name.trim_end_matches(|character: char| !character.is_ascii_digit());
        let prefix = numbered.trim_end_matches(|character: char| character.is_ascii_digit());
        (prefix, numbered[prefix.len()..].parse::<u64>().ok())
    });
    before.0 == after.0 && before.1 > after.1
}

fn convert_tag(tag: TagRecord) -> Tag {
    let order = match tag.direction {
        Direction::Forward => PlayOrder::Forward,
        Direction::Reverse => PlayOrder::Reverse,
        Direction::Pingpong => PlayOrder::PingPong,
        Direction::PingpongReverse => PlayOrder::ReversePingPong,
    };
    let frames = tag.from.0 as usize..(tag.to.0 as usize).saturating_add(1);
    Tag { name: tag.name, frames, order, repeat: tag.repeat.0 }
}
