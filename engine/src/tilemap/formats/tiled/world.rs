use super::{
    super::{Loader, ReadResult, add_context, check_level_count, get_file_stem},
    Reader, json,
};
use crate::{
    Assets, Result,
    tilemap::{Level, World},
};
use common::{Vec2, vec2};
use regex_lite::Regex;
use serde::Deserialize;
use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

/// The most patterns in a world. Each is tested against every file in the directory.
const MAX_PATTERNS: usize = 256;

#[derive(Deserialize)]
struct WorldRecord {
    maps: Option<Vec<EntryRecord>>,
    patterns: Option<Vec<PatternRecord>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EntryRecord {
    file_name: String,
    #[serde(default)]
    x: f32,
    #[serde(default)]
    y: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PatternRecord {
    regexp: String,
    multiplier_x: Option<f32>,
    multiplier_y: Option<f32>,
    #[serde(default)]
    offset_x: f32,
    #[serde(default)]
    offset_y: f32,
}

pub fn read_world(loader: Loader, path: &Path) -> Result<World> {
    let mut reader = Reader::new(loader);
    let text = reader.loader.read_text(path)?;
    let entries =
        list_maps(&mut reader.loader, &text, path).map_err(|cause| reader.loader.assets.invalid(path, cause))?;
    let mut world =
        World { name: get_file_stem(path), levels: Vec::new(), warnings: std::mem::take(&mut reader.loader.warnings) };
    for (map_path, position) in entries {
        let map = reader.read_map(&map_path).map_err(|cause| reader.loader.assets.invalid(path, cause))?;
        let name = get_file_stem(&map_path);
        world.warnings.extend(map.warnings.iter().map(|warning| add_context("level", &name, warning)));
        world.levels.push(Level { name, position, depth: 0, map });
    }
    Ok(world)
}

fn list_maps(loader: &mut Loader, text: &str, path: &Path) -> ReadResult<Vec<(PathBuf, Vec2)>> {
    let record: WorldRecord = json::parse(text)?;
    if record.maps.is_none() && record.patterns.is_none() {
        return Err("this is not a Tiled world: it has neither maps nor patterns".into());
    }
    let listed =
        record.maps.into_iter().flatten().map(|entry| (Assets::beside(path, &entry.file_name), vec2(entry.x, entry.y)));
    let (mut entries, patterns): (Vec<_>, _) = (listed.collect(), record.patterns.unwrap_or_default());
    if patterns.len() > MAX_PATTERNS {
        return Err(format!("it is over the limit of {MAX_PATTERNS} patterns"));
    }
    let (directory, mut file_names) = (path.with_file_name(""), Vec::new());
    if !patterns.is_empty() {
        // A new file that matches must reload the world.
        loader.assets.watch(&directory.join("."));
        file_names = loader.assets.list_directory(&directory);
    }
    let mut known_paths: HashSet<_> = entries.iter().map(|entry| entry.0.clone()).collect();
    for pattern in patterns {
        let matches =
            match_pattern(&pattern, &file_names).map_err(|cause| add_context("pattern", &pattern.regexp, cause))?;
        if matches.is_empty() {
            loader.warnings.push(add_context("pattern", &pattern.regexp, "it matches no file"));
        }
        let matches = matches.into_iter().map(|(name, position)| (Assets::beside(path, name), position));
        entries.extend(matches.filter(|(path, _)| loader.assets.contains(path) && known_paths.insert(path.clone())));
    }
    check_level_count(entries.len())?;
    Ok(entries)
}

fn match_pattern<'a>(pattern: &PatternRecord, file_names: &'a [String]) -> ReadResult<Vec<(&'a str, Vec2)>> {
    let regex = Regex::new(&pattern.regexp).map_err(|cause| cause.to_string())?;
    if regex.captures_len() != 3 {
        return Err("it must have two capture groups, for x and y".into());
    }
    let multiplier = vec2(pattern.multiplier_x.unwrap_or(1.0), pattern.multiplier_y.unwrap_or(1.0));
    let locate_file = |name: &'a String| {
        let captures = regex.captures(name)?;
        // Tiled matches anywhere in the name, but an editor's backup such as `a-1-2.tmx~` is not a second level.
        let extension = Path::new(name).extension()?.to_str()?.to_lowercase();
        let is_map =
            captures.get(0)?.end() == name.len() || ["tmx", "tmj", "xml", "json"].contains(&extension.as_str());
        let [x, y] =
            [1, 2].map(|group| captures.get(group).and_then(|text| text.as_str().parse().ok()).unwrap_or(0_i32));
        let position = vec2(x as f32, y as f32).component_mul(&multiplier) + vec2(pattern.offset_x, pattern.offset_y);
        is_map.then_some((name.as_str(), position))
    };
    Ok(file_names.iter().filter_map(locate_file).collect())
}
