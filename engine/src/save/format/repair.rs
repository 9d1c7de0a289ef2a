//! Resets the invalid values of a save, so that one typo does not cost the rest of the file.

use super::{Document, SaveData, convert_to_tree, shorten_message};
use crate::save::value::{NoneFields, PathSegment, Value, from_value};

/// Each repair converts the whole tree again. A file that needs more counts as damaged.
const MAX_REPAIR_COUNT: usize = 100;

/// Converts `tree` to a `T`, repairing it in place. Returns one message for each repair.
pub(super) fn convert_with_repairs<T: SaveData>(tree: &mut Value) -> Result<(T, Vec<String>), String> {
    let mut repairs = Vec::new();
    loop {
        let error = match from_value::<Document<T>>(tree) {
            Ok(document) => return Ok((document.data, repairs)),
            Err(error) => error,
        };
        repairs.push(shorten_message(&error));
        let defaults = convert_to_tree(&T::default(), NoneFields::Explicit)?;
        if repairs.len() > MAX_REPAIR_COUNT || reset_value(tree, &error.path, &defaults).is_none() {
            return Err(repairs.swap_remove(0));
        }
    }
}

/// Applies the smallest change that may make the value at `path` valid. Returns `None` if that is to reset all data.
fn reset_value(tree: &mut Value, path: &[PathSegment], defaults: &Value) -> Option<()> {
    let [parent_path @ .., last_segment] = path else { return None };
    if parent_path.is_empty() {
        return None;
    }
    match (tree.get_at(path), defaults.get_at(path)) {
        (current, Some(default)) if current != Some(default) => tree.set_at(path, Some(default.clone())),
        // A required field with no default invalidates its parent.
        (None, _) => reset_value(tree, parent_path, defaults),
        // `None` is tried before removal, which would shift the indices of later elements.
        (Some(current), _) if matches!(last_segment, PathSegment::Index(_)) && !current.is_none() => {
            tree.set_at(path, Some(Value::create_none()))
        }
        (Some(_), _) => tree.set_at(path, None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde::{Deserialize, Serialize};
    use std::collections::BTreeMap;

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Record {
        ticks: u32,
    }

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Sample {
        volume: u8,
        ids: Vec<u32>,
        times: Vec<Option<u32>>,
        records: BTreeMap<String, Record>,
    }

    impl SaveData for Sample {
        const VERSION: u32 = 1;
    }

    fn repair_text(data: &str) -> Result<(Sample, Vec<String>), String> {
        convert_with_repairs(&mut toml::from_str(&format!("version = 1\n{data}")).unwrap())
    }

    #[test]
    fn only_the_smallest_invalid_value_is_reset() {
        let data =
            "[data]\nvolume = 300\nids = [1, -2, 3]\ntimes = [4, 'x', 6]\nrecords = { a.ticks = 7, b.ticks = 'x' }";
        let (sample, repairs) = repair_text(data).unwrap();
        let records = BTreeMap::from([("a".into(), Record { ticks: 7 })]);
        assert_eq!(sample, Sample { volume: 0, ids: vec![1, 3], times: vec![Some(4), None, Some(6)], records });
        for path in ["data.volume: ", "data.ids[1]: ", "data.times[1]: ", "data.records.b.ticks: "] {
            assert!(repairs.iter().any(|repair| repair.starts_with(path)), "{path} is not in {repairs:?}");
        }
    }

    #[test]
    fn a_missing_field_takes_its_default() {
        let (sample, repairs) = repair_text("[data]\nids = [1]\ntimes = []\nrecords = {}").unwrap();
        assert_eq!(sample, Sample { ids: vec![1], ..Sample::default() });
        assert_eq!(repairs, ["data.volume: missing field"]);
    }

    #[test]
    fn invalid_data_at_the_root_or_in_too_many_values_is_an_error() {
        assert!(repair_text("data = 3").unwrap_err().starts_with("data: invalid type"));
        let ids = "-1,".repeat(MAX_REPAIR_COUNT + 1);
        assert!(repair_text(&format!("[data]\nids = [{ids}]")).unwrap_err().starts_with("data.ids[0]: "));
    }
}
