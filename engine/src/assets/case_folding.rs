//! Editors on Windows and macOS save references whose letter case differs from the file's, and never notice.

use super::Assets;
use std::path::{Component, Path, PathBuf};

impl Assets {
    /// Returns the path of the file that a reference to `path` means: `path` itself, unless that is missing and
    /// exactly one file differs from it only in letter case. That replacement is added to `warnings`.
    pub(crate) fn resolve_case(&self, path: &Path, warnings: &mut Vec<String>) -> PathBuf {
        if self.contains(path) {
            return path.into();
        }
        let Some(actual) = self.find_ignoring_case(path).filter(|actual| self.contains(actual)) else {
            return path.into();
        };
        let warning = format!("{} is read as {}: the letter case differs", path.display(), actual.display());
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
        actual
    }

    fn find_ignoring_case(&self, path: &Path) -> Option<PathBuf> {
        let mut actual = PathBuf::new();
        for component in path.components() {
            let Component::Normal(name) = component else {
                actual.push(component);
                continue;
            };
            let folded_name = name.to_str()?.to_lowercase();
            let mut matches = self.list_directory(&actual);
            matches.retain(|entry| entry.to_lowercase() == folded_name);
            match &matches[..] {
                [only] => actual.push(only),
                _ => actual.push(matches.iter().find(|&entry| name == entry.as_str())?),
            }
        }
        Some(actual)
    }
}
