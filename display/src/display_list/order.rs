use super::{DisplayList, Pass};
use crate::{Error, Result, display_list::Quad};
use std::ops::Range;

/// The passes of a display list in the order of execution, each with its ranges from back to front.
#[derive(Default)]
pub(crate) struct DrawOrder {
    /// From the most significant 32 bits: the pass's rank, the group, the layer and the range's index.
    keys: Vec<u128>,
    /// Each pass's index, and its part of `keys`.
    passes: Vec<(usize, Range<usize>)>,
}

impl DrawOrder {
    /// Sorts `list`, or returns the error that was found while it was recorded.
    pub fn sort(&mut self, list: &DisplayList) -> Result<()> {
        if let Some(error) = list.passes.error {
            return Err(error.into());
        }
        if list.quads.len() > Quad::MAX_COUNT {
            return Err(Error::TooManyDraws { count: list.quads.len(), limit: Quad::MAX_COUNT });
        }
        let passes = &list.passes.all;
        self.keys.clear();
        self.keys.extend(list.ranges.iter().zip(0u32..).filter_map(|(range, index)| {
            let pass = &passes[list.passes.group_passes[range.group as usize] as usize];
            let fields = [pass.rank, range.group, range.layer.abs_diff(i32::MIN), index];
            (range.group >= pass.first_group)
                .then(|| fields.iter().fold(0, |key, &field| key << 32 | u128::from(field)))
        }));
        self.keys.sort_unstable();

        self.passes.clear();
        self.passes.extend(passes.iter().enumerate().map(|(index, pass)| {
            let start = self.keys.partition_point(|key| ((key >> 96) as u32) < pass.rank);
            (index, start..self.keys.partition_point(|key| (key >> 96) as u32 <= pass.rank))
        }));
        self.passes.sort_unstable_by_key(|&(index, _)| passes[index].rank);
        Ok(())
    }

    /// Returns each pass with the indices of its ranges.
    pub fn list_passes<'a>(
        &'a self,
        list: &'a DisplayList,
    ) -> impl Iterator<Item = (&'a Pass, impl Iterator<Item = usize> + Clone + 'a)> {
        self.passes.iter().map(|(pass_index, keys)| {
            (&list.passes.all[*pass_index], self.keys[keys.clone()].iter().map(|&key| key as u32 as usize))
        })
    }
}
