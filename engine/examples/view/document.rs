//! The file being shown, of any kind that the engine loads.

use crate::{player::Player, previews};
use engine::{
    Assets, Color, Rect, Result, RoadMap, Sheet, Sound, Svg, TileMap,
    display::{Canvas, TextLayout, Texture},
    tilemap::World,
};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::{Map, Value, json};
use std::{path::Path, time::Duration};

pub enum Document {
    Image(Texture),
    Sheet(Box<Player>),
    Map(Box<TileMap>),
    /// One level of a world.
    Level(Box<TileMap>),
    /// Only the first is drawn, since the worlds of one project overlap.
    Worlds(Vec<World>),
    Svg(Svg),
    Font(TextLayout),
    Sound(Sound),
    RoadMap(Box<RoadMap>),
}

/// The part of a file to show.
#[derive(Clone)]
pub struct Selection {
    pub frame: Option<usize>,
    pub level: Option<String>,
    pub text: Option<String>,
}

impl Document {
    pub fn load(assets: &Assets, file: &Path, selection: &Selection) -> Result<Self> {
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let format = if extension == "json" { detect_json_format(assets, file)? } else { &extension };
        match format {
            "tmx" | "tmj" | "xml" | "js" | "tsx" | "tsj" | "tx" | "tj" => {
                Ok(Self::Map(TileMap::load(assets, file)?.into()))
            }
            "world" | "ldtk" | "ldtkl" => Self::load_worlds(assets, file, selection.level.as_deref()),
            "json" | "ase" | "aseprite" => Self::load_sheet(assets, file, selection.frame.unwrap_or(0)),
            "svg" => Svg::load(assets, file).map(Self::Svg),
            "ttf" | "otf" | "ttc" | "fnt" => {
                let font = assets.load_font(file)?;
                let lay_out = |text: &str| font.layout(text, font.get_native_style().unwrap_or_default());
                Ok(Self::Font(selection.text.as_deref().map_or_else(|| previews::lay_out_specimen(&font), lay_out)))
            }
            "wav" | "ogg" | "oga" | "flac" | "mp3" => Sound::load(assets, file).map(Self::Sound),
            "toml" => Ok(Self::RoadMap(RoadMap::load(assets, file)?.into())),
            _ => assets.texture(file).map(Self::Image),
        }
    }

    fn load_sheet(assets: &Assets, file: &Path, frame: usize) -> Result<Self> {
        let sheet = Sheet::load(assets, file)?;
        let last = sheet.frames().len() - 1;
        if frame > last {
            return Err(assets.invalid(file, format!("there is no frame {frame}: its frames are 0 to {last}")));
        }
        Ok(Self::Sheet(Player::new(sheet, frame)?.into()))
    }

    fn load_worlds(assets: &Assets, file: &Path, level: Option<&str>) -> Result<Self> {
        let worlds = World::load_all(assets, file)?;
        let Some(name) = level else { return Ok(Self::Worlds(worlds)) };
        match worlds.iter().find_map(|world| world.find_level(name)) {
            Some(level) => Ok(Self::Level(level.map.clone().into())),
            None => {
                Err(assets.invalid(file, format!("there is no level {name:?}: it has {:?}", list_level_names(&worlds))))
            }
        }
    }

    pub fn get_bounds(&self) -> Rect {
        match self {
            Self::Image(texture) => Rect::at([0.0, 0.0], texture.size()),
            Self::Sheet(player) => Rect::at([0.0, 0.0], player.sprite.frame().size),
            Self::Map(map) | Self::Level(map) => map.bounds(),
            Self::Worlds(worlds) => worlds[0].get_bounds(),
            Self::Svg(svg) => Rect::at([0.0, 0.0], svg.size()),
            Self::Font(layout) => Rect::at([0.0, 0.0], layout.size()),
            Self::Sound(_) => previews::WAVEFORM_BOUNDS,
            Self::RoadMap(map) => map.bounds().grown(previews::ROAD_MAP_MARGIN),
        }
    }

    pub fn get_background(&self) -> Option<Color> {
        if let Self::Map(map) | Self::Level(map) = self { map.background } else { None }
    }

    pub fn list_warnings(&self) -> Vec<String> {
        match self {
            Self::Sheet(player) => player.sheet.warnings().into(),
            Self::Map(map) | Self::Level(map) => map.warnings().into(),
            Self::Worlds(worlds) => worlds.iter().flat_map(World::warnings).cloned().collect(),
            Self::Svg(svg) => svg.warnings().into(),
            Self::Image(_) | Self::Font(_) | Self::Sound(_) | Self::RoadMap(_) => Vec::new(),
        }
    }

    pub fn disable_parallax(&mut self) {
        let maps: Vec<&mut TileMap> = match self {
            Self::Map(map) | Self::Level(map) => vec![map],
            Self::Worlds(worlds) => worlds[0].levels.iter_mut().map(|level| &mut level.map).collect(),
            _ => Vec::new(),
        };
        maps.into_iter().flat_map(TileMap::layers_mut).for_each(|layer| layer.parallax.fill(1.0));
    }

    pub fn draw(&self, canvas: &mut Canvas, time: Duration) {
        match self {
            Self::Image(texture) => _ = canvas.draw(texture, [0.0, 0.0]),
            Self::Sheet(player) => player.sprite.draw(canvas, 1.0),
            Self::Map(map) | Self::Level(map) => map.draw(canvas, time),
            Self::Worlds(worlds) => worlds[0].draw(canvas, time),
            Self::Svg(svg) => canvas.with_clip(self.get_bounds(), |canvas| svg.draw(canvas, [0.0, 0.0])),
            Self::Font(layout) => _ = canvas.text_layout(layout, [0.0, 0.0]),
            Self::Sound(sound) => previews::draw_waveform(canvas, sound),
            Self::RoadMap(map) => previews::draw_road_map(canvas, map),
        }
    }

    /// Returns what `--info` prints.
    pub fn describe(&self) -> Value {
        let mut info = match self {
            Self::Image(_) => json!({ "kind": "image" }),
            Self::Sheet(player) => {
                let sheet = &player.sheet;
                let tags: Map<_, _> =
                    sheet.tags().iter().map(|tag| (tag.name.clone(), tag.cycle().collect())).collect();
                let times: Value = sheet.frames().iter().map(|frame| frame.time.as_millis() as u64).collect();
                let slices: Value = sheet.slices().iter().map(|slice| slice.name.as_str()).collect();
                json!({ "kind": "sheet", "frames": sheet.frames().len(), "times": times, "tags": tags, "slices": slices })
            }
            Self::Map(map) | Self::Level(map) => {
                let layers = map.layers().iter().map(|layer| {
                    let cell_count = layer.cells().map_or(0, |grid| grid.iter().count());
                    json!({ "name": layer.name, "cells": cell_count, "objects": layer.objects().len() })
                });
                json!({ "kind": "map", "layers": layers.collect::<Value>() })
            }
            Self::Worlds(worlds) => {
                let names: Value = worlds.iter().map(|world| world.name.as_str()).collect();
                json!({ "kind": "world", "worlds": names, "levels": list_level_names(worlds) })
            }
            Self::Svg(svg) => {
                json!({ "kind": "svg", "layers": svg.layers().iter().map(|layer| layer.label()).collect::<Value>() })
            }
            Self::Font(_) => json!({ "kind": "font" }),
            Self::Sound(sound) => {
                json!({ "kind": "sound", "rate": sound.rate(), "frames": sound.frames().len(), "seconds": sound.duration().as_secs_f64() })
            }
            Self::RoadMap(map) => {
                json!({ "kind": "road map", "levels": map.levels().iter().map(|level| level.name.as_str()).collect::<Value>() })
            }
        };
        info["size"] = json!([self.get_bounds().w, self.get_bounds().h]);
        info["warnings"] = json!(self.list_warnings());
        info
    }
}

fn list_level_names(worlds: &[World]) -> Vec<&str> {
    worlds.iter().flat_map(|world| &world.levels).map(|level| level.name.as_str()).collect()
}

/// Sheets, Tiled maps and LDtk projects can all be `.json`. Returns the extension that is specific to the content.
fn detect_json_format(assets: &Assets, file: &Path) -> Result<&'static str> {
    #[derive(Deserialize)]
    struct Keys {
        tilewidth: Option<IgnoredAny>,
        defs: Option<IgnoredAny>,
    }
    match serde_json::from_str(&assets.text(file)?) {
        Ok(Keys { tilewidth: Some(_), .. }) => Ok("tmj"),
        Ok(Keys { defs: Some(_), .. }) => Ok("ldtk"),
        Ok(_) => Ok("json"),
        Err(cause) => Err(assets.invalid(file, format!("this is not a JSON object: {cause}"))),
    }
}
