use super::{
    super::{ReadResult, add_context},
    Reader,
    cells::decode_base64,
    objects::project_isometric,
    parse_record,
    records::{ImageRecord, PropertyValue, TileRecord, TilesetRecord},
    scalar::{require, select_keyword},
    wang_sets::convert_wang_sets,
    xml_parser::Parser,
};
use crate::{
    Assets,
    tilemap::{Tile, Tileset, tile_image::TileImage, tileset::SheetLayout},
};
use common::{Color, Vec2, ms, vec2};
use display::{Image, Texture};
use std::{ops::Range, path::Path, rc::Rc};

const OBJECT_PIVOTS: [(&str, Option<[f32; 2]>); 10] = [
    ("unspecified", None),
    ("topleft", Some([0.0, 0.0])),
    ("top", Some([0.5, 0.0])),
    ("topright", Some([1.0, 0.0])),
    ("left", Some([0.0, 0.5])),
    ("center", Some([0.5, 0.5])),
    ("right", Some([1.0, 0.5])),
    ("bottomleft", Some([0.0, 1.0])),
    ("bottom", Some([0.5, 1.0])),
    ("bottomright", Some([1.0, 1.0])),
];

pub struct LoadedTileset {
    pub tileset: Tileset,
    /// The ids whose image could not be loaded, and the cause. Those tiles are blank, and keep their other data.
    pub image_errors: Vec<(Range<u32>, String)>,
    /// About how much memory each map that uses it copies.
    pub copied_bytes: usize,
}

impl Reader<'_> {
    pub(super) fn load_tileset(&mut self, path: &Path) -> ReadResult<Rc<LoadedTileset>> {
        let key = (path.into(), self.has_tints);
        if let Some(result) = self.tilesets.get(&key) {
            return result.clone();
        }
        let result = self.read_file(path, |reader, text| {
            let record = parse_record(text, "tileset", Parser::read_tileset, |record| &record.kind)?;
            if record.source.is_some() {
                return Err("a tileset file cannot refer to another tileset: the limit is one level".into());
            }
            let mut loaded = reader.convert_tileset(record, path)?;
            for (_, cause) in &mut loaded.image_errors {
                *cause = reader.loader.assets.invalid(path, &cause).to_string();
            }
            Ok(Rc::new(loaded))
        });
        self.tilesets.entry(key).or_insert(result).clone()
    }

    pub(super) fn convert_tileset(&mut self, mut record: TilesetRecord, file: &Path) -> ReadResult<LoadedTileset> {
        let name = record.name.take().unwrap_or_default();
        let loaded =
            self.convert_tileset_content(record, file).map_err(|cause| add_context("tileset", &name, cause))?;
        let copied_bytes = loaded.copied_bytes + name.len();
        Ok(LoadedTileset { tileset: Tileset { name, ..loaded.tileset }, copied_bytes, ..loaded })
    }

    fn convert_tileset_content(&mut self, mut record: TilesetRecord, file: &Path) -> ReadResult<LoadedTileset> {
        let wang_sets = convert_wang_sets(&mut record)?;
        let (mut tiles, mut image_errors) = (Vec::new(), Vec::new());
        if let Some(sheet) = self.load_image(&record.image, record.color_key, file) {
            tiles = self.cut_sheet(&record, &sheet)?;
            image_errors.extend(sheet.err().map(|cause| (0..Tileset::MAX_TILES, cause)));
        }
        let isometric_grid = record.grid.width.zip(record.grid.height).map(|(width, height)| vec2(width, height));
        let isometric_grid =
            isometric_grid.filter(|size| size.min() > 0.0 && record.grid.orientation.as_deref() == Some("isometric"));
        for mut tile_record in record.tiles {
            let id = require("a tile's id", tile_record.id)?;
            if let Some(image) = self.load_image(&tile_record.image, None, file) {
                let image = image.and_then(|image| crop_image(&image, &tile_record));
                let image = image.or_else(|cause| {
                    image_errors.push((id..id.saturating_add(1), cause));
                    create_blank_image()
                })?;
                self.loader.insert_tile(&mut tiles, Tile::new(id, image))?;
            }
            // Tiled keeps the data of tiles that were lost when an image shrank.
            let Some(Some(tile)) = tiles.get_mut(id as usize) else { continue };
            let types = record.tile_property_types.remove(&id).unwrap_or_default();
            tile_record.properties = record.tile_properties.remove(&id).unwrap_or(tile_record.properties);
            self.apply_tile_record(tile, tile_record, types, isometric_grid, file)
                .map_err(|cause| format!("tile {id}: {cause}"))?;
        }
        for (id, properties) in record.tile_properties {
            let Some(Some(tile)) = tiles.get_mut(id as usize) else { continue };
            let types = record.tile_property_types.remove(&id).unwrap_or_default();
            tile.properties = self.convert_properties(properties, types, "", file)?;
        }
        let wang_bytes = wang_sets.iter().map(|set| {
            size_of_val(set)
                + size_of_val(&set.tiles[..])
                + set.name.len()
                + set.color_names.iter().map(|name| name.len() + size_of::<String>()).sum::<usize>()
        });
        let copied_bytes = size_of::<Tileset>()
            + wang_bytes.sum::<usize>()
            + image_errors.iter().map(|error| error.1.len()).sum::<usize>();
        let class = record.class.unwrap_or_default();
        let fill_modes = [("stretch", false), ("preserve-aspect-fit", true)];
        let tileset = Tileset {
            properties: self.convert_properties(record.properties, record.property_types, &class, file)?,
            wang_sets,
            offset: record.offset.get_position(),
            object_pivot: select_keyword("objectalignment", record.object_alignment.as_deref(), &OBJECT_PIVOTS)?
                .map(Vec2::from),
            fits_grid: select_keyword(
                "tilerendersize",
                record.render_size.as_deref(),
                &[("tile", false), ("grid", true)],
            )?,
            preserves_aspect: select_keyword("fillmode", record.fill_mode.as_deref(), &fill_modes)?,
            ..Tileset::from_tiles(tiles)
        };
        Ok(LoadedTileset { tileset, image_errors, copied_bytes })
    }

    /// Like Tiled, this uses the image's real size rather than the saved tile count, unless there is no image.
    fn cut_sheet(&mut self, record: &TilesetRecord, sheet: &ReadResult<TileImage>) -> ReadResult<Vec<Option<Tile>>> {
        let tile_size = [require("tilewidth", record.tile_width)?, require("tileheight", record.tile_height)?];
        let Ok(sheet) = sheet else {
            let ids = record.tiles.iter().filter_map(|tile| tile.id).chain(record.tile_properties.keys().copied());
            let count = ids.map(|id| id.saturating_add(1)).fold(record.tile_count.unwrap_or(0), u32::max);
            let blank = Tile {
                size: vec2(tile_size[0].max(1) as f32, tile_size[1].max(1) as f32),
                ..Tile::new(0, create_blank_image()?)
            };
            let mut tiles = Vec::new();
            (0..count).rev().try_for_each(|id| self.loader.insert_tile(&mut tiles, Tile { id, ..blank.clone() }))?;
            return Ok(tiles);
        };
        let layout =
            SheetLayout { tile_size, margin: record.margin.unwrap_or(0), spacing: record.spacing.unwrap_or(0) };
        self.loader.cut_tiles(layout, sheet)
    }

    fn apply_tile_record(
        &mut self,
        tile: &mut Tile,
        record: TileRecord,
        property_types: PropertyValue,
        isometric_grid: Option<Vec2>,
        file: &Path,
    ) -> ReadResult<()> {
        tile.class = record.class.or(record.legacy_class).unwrap_or_default();
        tile.properties = self.convert_properties(record.properties, property_types, &tile.class, file)?;
        for shape in record.shapes.unwrap_or_default().objects {
            // The template's tileset is not loaded, since it could refer back to this one.
            let template = self.find_template(&shape, file)?;
            let mut shape =
                self.convert_object(shape, template.as_ref().map(|template| &template.object), None, file)?;
            if let Some(cell_size) = isometric_grid {
                project_isometric(&mut shape, cell_size, vec2(cell_size.x / 2.0, tile.size.y - cell_size.y));
            }
            tile.shapes.push(shape);
        }
        let frames = record
            .animation
            .iter()
            .map(|frame| Ok((require("tileid", frame.tile_id)?, ms(require("duration", frame.duration)?.into()))));
        tile.set_animation(frames.collect::<ReadResult<Vec<_>>>()?);
        Ok(())
    }

    /// Returns `None` if the record names no image.
    pub(super) fn load_image(
        &mut self,
        record: &ImageRecord,
        color_key: Option<Color>,
        file: &Path,
    ) -> Option<ReadResult<TileImage>> {
        let (color_key, has_tints) = (color_key.or(record.color_key), self.has_tints);
        let source = record.source.as_deref().filter(|source| !source.is_empty());
        let data_uri =
            source.and_then(|source| source.strip_prefix("data:")?.split_once("base64,")).map(|parts| parts.1);
        let prepare_image = |reader: &mut Self, image: Image| {
            reader.loader.reserve_bytes(if has_tints { image.rgba().len() as u64 } else { 0 })?;
            let image = if let Some(color) = color_key { image.keyed(color) } else { image };
            TileImage::new(image, has_tints).map_err(|error| error.to_string())
        };
        if let Some(data) = data_uri.or(record.data.as_deref()) {
            return Some(decode_base64(data).and_then(|bytes| {
                let image = Image::decode("an embedded image", &bytes).map_err(|error| error.to_string())?;
                self.loader.reserve_bytes(image.rgba().len() as u64)?;
                prepare_image(self, image)
            }));
        }
        let key = (Assets::beside(file, source?), color_key, has_tints);
        if let Some(result) = self.images.get(&key) {
            return Some(result.clone());
        }
        let result = self.loader.read_image(&key.0).and_then(|image| prepare_image(self, image));
        Some(self.images.entry(key).or_insert(result).clone())
    }
}

fn crop_image(image: &TileImage, record: &TileRecord) -> ReadResult<TileImage> {
    let (width, height) =
        (record.width.unwrap_or(image.texture.width()), record.height.unwrap_or(image.texture.height()));
    image.crop([record.x.unwrap_or(0), record.y.unwrap_or(0), width, height]).map_err(|error| error.to_string())
}

fn create_blank_image() -> ReadResult<TileImage> {
    Image::new(1, 1, vec![0; 4]).map(|image| Texture::from(image).into()).map_err(|error| error.to_string())
}
