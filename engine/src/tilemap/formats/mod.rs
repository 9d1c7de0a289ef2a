//! Readers that build the map model from editors' files.

#[cfg(feature = "ldtk")]
mod ldtk;
mod loader;
#[cfg(feature = "tiled")]
mod tiled;

use super::{TileMap, World};
use crate::{Assets, Result};
use loader::Loader;
use std::{fmt::Display, path::Path};

/// The result of a step that does not know which file it reads. The caller adds the path.
type ReadResult<T> = Result<T, String>;

/// The most levels in a Tiled world or an LDtk project.
const MAX_LEVELS: usize = 65_536;

impl TileMap {
    /// Loads a map that Tiled saved as XML or JSON, or the only level of an `.ldtk` project, with the files that it
    /// refers to. For a project of several levels, use [`World::load`].
    ///
    /// # Errors
    /// If the map, or a file that it draws from, is missing, malformed or past a limit.
    pub fn load(assets: &Assets, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        #[cfg(feature = "tiled")]
        if !["ldtk", "ldtkl", "world"].iter().any(|extension| has_extension(path, extension)) {
            let map = tiled::read_map(Loader::new(assets), path)?;
            log_warnings(path, &map.warnings);
            return Ok(map);
        }
        let mut worlds = World::load_all(assets, path)?;
        let warnings = worlds.iter_mut().flat_map(|world| std::mem::take(&mut world.warnings)).collect();
        match <[_; 1]>::try_from(worlds.into_iter().flat_map(|world| world.levels).collect::<Vec<_>>()) {
            Ok([level]) => Ok(Self { warnings, ..level.map }),
            Err(levels) => Err(assets.invalid(path, format!("it has {} levels: use `World::load`", levels.len()))),
        }
    }
}

impl World {
    /// Loads a Tiled `.world` file or an LDtk project, with all its levels. Of several worlds, it returns the first.
    ///
    /// # Errors
    /// As [`TileMap::load`], for any level.
    pub fn load(assets: &Assets, path: impl AsRef<Path>) -> Result<Self> {
        let mut worlds = Self::load_all(assets, &path)?.into_iter();
        let mut first = worlds.next().unwrap_or_default();
        let skipped = worlds.map(|world| format!("the world {:?} is left out: use `World::load_all`", world.name));
        let skipped: Vec<_> = skipped.collect();
        log_warnings(path.as_ref(), &skipped);
        first.warnings.extend(skipped);
        Ok(first)
    }

    /// As [`load`](Self::load), and returns every world of an LDtk project, in file order.
    ///
    /// # Errors
    /// As [`TileMap::load`], for any level.
    pub fn load_all(assets: &Assets, path: impl AsRef<Path>) -> Result<Vec<Self>> {
        let (path, loader) = (path.as_ref(), Loader::new(assets));
        let worlds = match has_extension(path, "world") {
            #[cfg(feature = "tiled")]
            true => vec![tiled::read_world(loader, path)?],
            #[cfg(feature = "ldtk")]
            false => ldtk::read_project(loader, path)?,
            #[cfg(not(all(feature = "tiled", feature = "ldtk")))]
            _ => {
                return Err(assets.invalid(path, "a .world file needs the feature `tiled`, and a project needs `ldtk`"));
            }
        };
        worlds.iter().for_each(|world| log_warnings(path, &world.warnings));
        Ok(worlds)
    }
}

fn log_warnings(path: &Path, warnings: &[String]) {
    warnings.iter().for_each(|warning| log::warn!("{}: {warning}", path.display()));
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

fn get_file_stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

fn check_level_count(count: usize) -> ReadResult<()> {
    if count > MAX_LEVELS { Err(format!("it is over the limit of {MAX_LEVELS} levels")) } else { Ok(()) }
}

/// Shortens a value from a file for a message.
fn truncate_text(text: &str) -> &str {
    &text[..text.floor_char_boundary(60)]
}

/// Prefixes a message with the item that it concerns, as in `layer "ground": `.
fn add_context(kind: &str, name: &str, message: impl Display) -> String {
    format!("{kind} {:?}: {message}", truncate_text(name))
}
