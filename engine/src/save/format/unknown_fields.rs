//! Carries fields that the game's type does not have from an old file to the one that replaces it.
//!
//! A field is unknown if the `stored` tree has it and the `known` tree does not, where `known` is the result of
//! converting `stored` to the type and back.

use crate::save::value::{PathSegment, Value};

/// Each separate check converts the whole tree.
const MAX_SEPARATE_CHECK_COUNT: usize = 32;

/// Returns the path in `stored` of each unknown field.
pub(super) fn find_paths(stored: &Value, known: &Value) -> Vec<Vec<PathSegment>> {
    let prepend = |segment: PathSegment, mut path: Vec<PathSegment>| {
        path.insert(0, segment);
        path
    };
    let mut paths = Vec::new();
    match (stored, known) {
        (Value::Table(stored), Value::Table(known)) => {
            for (key, child) in stored {
                let child_paths = known.get(key).map_or_else(|| vec![Vec::new()], |known| find_paths(child, known));
                paths.extend(child_paths.into_iter().map(|path| prepend(PathSegment::Key(key.clone()), path)));
            }
        }
        (Value::Array(stored), Value::Array(known)) if stored.len() == known.len() => {
            for (index, (child, known)) in stored.iter().zip(known).enumerate() {
                paths.extend(find_paths(child, known).into_iter().map(|path| prepend(PathSegment::Index(index), path)));
            }
        }
        _ => {}
    }
    paths
}

/// Copies the unknown fields of `stored` into `target`, as long as `is_valid` accepts the result. Returns whether all
/// were copied.
pub(super) fn merge_into(target: &mut Value, stored: &Value, known: &Value, is_valid: &dyn Fn(&Value) -> bool) -> bool {
    let paths = find_paths(stored, known);
    let fields: Vec<_> =
        paths.iter().filter_map(|path| Some((translate_path(path, known, target)?, stored.get_at(path)?))).collect();
    let mut try_insert = |fields: &[(Vec<PathSegment>, &Value)]| {
        let mut merged = target.clone();
        for (path, value) in fields {
            // A field with `skip_serializing_if` looks unknown while it is skipped, and its new value wins.
            if merged.get_at(path).is_none() {
                merged.set_at(path, Some((*value).clone()));
            }
        }
        is_valid(&merged).then(|| *target = merged).is_some()
    };
    if fields.is_empty() || try_insert(&fields) {
        return fields.len() == paths.len();
    }
    // A field under a `serde(alias)` also looks unknown, and conflicts with its new name.
    fields.chunks(1).take(MAX_SEPARATE_CHECK_COUNT).for_each(|field| _ = try_insert(field));
    false
}

/// Maps `path` in `known` to the same field in `target`, where array elements may have moved or been removed.
fn translate_path(path: &[PathSegment], known: &Value, target: &Value) -> Option<Vec<PathSegment>> {
    let (segment, remaining_path) = path.split_first()?;
    let translated = match (segment, known, target) {
        (PathSegment::Key(_), _, Value::Table(_)) => segment.clone(),
        (&PathSegment::Index(index), Value::Array(known), Value::Array(target)) => {
            let is_same =
                |&candidate: &usize| target.get(candidate).is_some_and(|new| is_unchanged(&known[index], new));
            let unchanged_index = std::iter::once(index).chain(0..target.len()).find(is_same);
            PathSegment::Index(unchanged_index.or((known.len() == target.len()).then_some(index))?)
        }
        _ => return None,
    };
    let mut translated = vec![translated];
    if !remaining_path.is_empty() {
        translated.extend(translate_path(remaining_path, known.get_at(&path[..1])?, target.get_at(&translated)?)?);
    }
    Some(translated)
}

/// Equality in which `target` may omit the fields that are `None` in `known`.
fn is_unchanged(known: &Value, target: &Value) -> bool {
    match (known, target) {
        (Value::Table(known), Value::Table(target)) => {
            target.keys().all(|key| known.contains_key(key))
                && known.iter().all(|(key, old)| target.get(key).map_or(old.is_none(), |new| is_unchanged(old, new)))
        }
        (Value::Array(known), Value::Array(target)) => {
            known.len() == target.len() && known.iter().zip(target).all(|(old, new)| is_unchanged(old, new))
        }
        _ => known == target,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_tree(text: &str) -> Value {
        toml::from_str(text).unwrap()
    }

    #[test]
    fn an_unknown_field_follows_its_array_element() {
        let stored = parse_tree("list = [{ id = 1 }, { id = 2, extra = true }]");
        let known = parse_tree("list = [{ id = 1 }, { id = 2 }]");
        for (target, expected, is_complete) in [
            ("list = [{ id = 2 }]", "list = [{ id = 2, extra = true }]", true),
            ("list = [{ id = 2 }, { id = 3 }]", "list = [{ id = 2, extra = true }, { id = 3 }]", true),
            ("list = [{ id = 1 }, { id = 9 }]", "list = [{ id = 1 }, { id = 9, extra = true }]", true),
            ("list = [{ id = 1 }]", "list = [{ id = 1 }]", false),
        ] {
            let mut target = parse_tree(target);
            assert_eq!(merge_into(&mut target, &stored, &known, &|_| true), is_complete);
            assert_eq!(target, parse_tree(expected));
        }
    }

    #[test]
    fn a_rejected_field_does_not_block_the_others() {
        let (stored, known) = (parse_tree("alias = 1\nextra = 2"), parse_tree("name = 1"));
        let mut target = parse_tree("name = 5");
        let is_valid = |tree: &Value| tree.get_at(&[PathSegment::Key("alias".into())]).is_none();
        assert!(!merge_into(&mut target, &stored, &known, &is_valid));
        assert_eq!(target, parse_tree("name = 5\nextra = 2"));
    }
}
