//! Reads Tiled's files. `xml` and `json` parse either format into the plain data of `records`, and the other modules
//! build the model from that.
//!
//! A world refers to maps, a map to tilesets and templates, and a template to a tileset. No other reference is
//! followed, so there can be no cycle.

mod cells;
mod csv;
mod json;
mod layers;
mod map;
mod objects;
mod project;
mod properties;
mod records;
mod scalar;
mod tilesets;
mod wang_sets;
mod world;
mod xml;
mod xml_parser;
mod xml_tokenizer;

pub use world::read_world;

use super::{Loader, ReadResult, truncate_text};
use crate::{
    Result,
    tilemap::{TileMap, tile_image::TileImage},
};
use common::Color;
use serde::Deserialize;
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    rc::Rc,
};
use xml_parser::{Element, Parser};

/// The deepest nesting of groups, and of properties within properties.
const MAX_DEPTH: usize = 64;
/// The most XML elements or JSON objects in one file, not counting cells.
const MAX_RECORDS: usize = 2_500_000;

/// The files that are already loaded, which all maps of a world share. Failures are cached too.
struct Reader<'a> {
    loader: Loader<'a>,
    /// The map being read, from which the project file is searched for.
    map_path: PathBuf,
    /// That map's classes, once they are needed.
    map_classes: Option<Rc<project::Classes>>,
    /// Whether that map has tinted layers. It is part of the keys below, since tints need a second texture.
    has_tints: bool,
    /// Keyed by path, colour key and `has_tints`.
    images: HashMap<(PathBuf, Option<Color>, bool), ReadResult<TileImage>>,
    tilesets: HashMap<(PathBuf, bool), ReadResult<Rc<tilesets::LoadedTileset>>>,
    templates: HashMap<PathBuf, ReadResult<Rc<objects::Template>>>,
    /// Keyed by the directory of the map.
    classes: HashMap<PathBuf, Rc<project::Classes>>,
}

impl<'a> Reader<'a> {
    fn new(loader: Loader<'a>) -> Self {
        let (map_path, images, tilesets, templates, classes) = Default::default();
        Self { loader, map_path, map_classes: None, has_tints: false, images, tilesets, templates, classes }
    }

    /// Calls `convert` with the text of a file that the map refers to. An error names that file.
    fn read_file<T>(&mut self, path: &Path, convert: impl FnOnce(&mut Self, &str) -> ReadResult<T>) -> ReadResult<T> {
        let text = self.loader.read_text(path).map_err(|error| error.to_string())?;
        convert(self, &text).map_err(|cause| self.loader.assets.invalid(path, cause).to_string())
    }
}

pub fn read_map(loader: Loader, path: &Path) -> Result<TileMap> {
    Reader::new(loader).read_map(path)
}

/// Parses `text`, in either format, as a file of `kind`. `get_kind` returns the `type` field of the JSON.
fn parse_record<'a, T: Deserialize<'a>>(
    text: &'a str,
    kind: &str,
    read_xml: fn(&mut Parser<'a>, Element<'a>) -> ReadResult<T>,
    get_kind: fn(&T) -> &Option<String>,
) -> ReadResult<T> {
    let Some(text) = json::find_json(text) else { return xml_parser::parse(text, kind, read_xml) };
    let record = json::parse(text)?;
    match get_kind(&record) {
        Some(actual) if actual != kind => {
            Err(format!("expected a Tiled {kind}, and its type is {:?}", truncate_text(actual)))
        }
        _ => Ok(record),
    }
}
