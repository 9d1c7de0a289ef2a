use super::{Sheet, json};
use crate::{Assets, Result};
use std::path::Path;

impl Sheet {
    /// Loads a `.json` sheet with its images and the other files of its multipack, or else an Aseprite file.
    ///
    /// Where a sheet's `meta.image` is missing, or is a path on its author's machine, the image beside it is used.
    ///
    /// # Errors
    /// If a file is missing, malformed or past a limit.
    pub fn load(assets: &Assets, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        let sheet = if is_json { json::read_sheet(assets, path) } else { read_aseprite(assets, path) }?;
        sheet.warnings.iter().for_each(|warning| log::warn!("{}: {warning}", path.display()));
        Ok(sheet)
    }
}

fn read_aseprite(assets: &Assets, path: &Path) -> Result<Sheet> {
    #[cfg(feature = "aseprite")]
    let sheet = super::aseprite::read_sheet(&assets.read(path)?);
    #[cfg(not(feature = "aseprite"))]
    let sheet = Err("this is not a .json sheet, and Aseprite files need the feature `aseprite`");
    sheet.map_err(|cause| assets.invalid(path, cause))
}
