use super::{
    super::{ReadResult, add_context},
    Reader, parse_color,
    records::{LayerDefinition, TileRegion, TilesetDefinition},
};
use crate::{
    Assets,
    tilemap::{Property, Tile, Tileset, tileset::SheetLayout},
};
use display::{Image, Texture};
use std::{collections::HashMap, rc::Rc};

/// What has been loaded for any level. Failures are cached too.
#[derive(Default)]
pub struct Cache {
    /// Keyed by the path in the project.
    backgrounds: HashMap<String, ReadResult<Texture>>,
    sheets: HashMap<i64, ReadResult<Rc<TileSheet>>>,
    /// Keyed by layer definition.
    value_tilesets: HashMap<i64, Tileset>,
}

pub struct TileSheet {
    pub tileset: Tileset,
    pub layout: SheetLayout,
    texture: Texture,
    cell_counts: [u32; 2],
}

impl TileSheet {
    /// Returns the id of the tile whose top left pixel is `source`.
    pub fn find_tile_id(&self, source: [f32; 2]) -> Option<u32> {
        let pitch = self.layout.tile_size[0] as f32 + self.layout.spacing as f32;
        let [column, row] = [0, 1].map(|axis| {
            let index = ((source[axis] - self.layout.margin as f32) / pitch).round();
            (index >= 0.0 && index < self.cell_counts[axis] as f32).then_some(index as u32)
        });
        Some(row? * self.cell_counts[0] + column?)
    }
}

impl Reader<'_> {
    pub(super) fn load_background(&mut self, name: &str) -> ReadResult<Texture> {
        let read_texture = || self.loader.read_image(&Assets::beside(self.path, name)).map(Texture::from);
        self.cache.backgrounds.entry(name.into()).or_insert_with(read_texture).clone()
    }

    /// Returns `None` for a tileset with no image file, such as the icons that are built into the editor.
    pub(super) fn load_sheet(&mut self, uid: i64) -> Option<ReadResult<Rc<TileSheet>>> {
        if let Some(result) = self.cache.sheets.get(&uid) {
            return Some(result.clone());
        }
        let definition = self.tileset_definitions.get(&uid)?.clone();
        let image = self.loader.read_image(&Assets::beside(self.path, definition.rel_path.as_ref()?));
        let sheet = image.and_then(|image| self.create_sheet(&definition, image));
        let sheet = sheet.map(Rc::new).map_err(|cause| add_context("tileset", &definition.identifier, cause));
        Some(self.cache.sheets.entry(uid).or_insert(sheet).clone())
    }

    fn create_sheet(&mut self, definition: &TilesetDefinition, mut image: Image) -> ReadResult<TileSheet> {
        let TilesetDefinition { tile_grid_size: side, spacing, padding, .. } = *definition;
        if !(1..=Image::MAX_SIDE).contains(&side) || spacing.max(padding) > Image::MAX_SIDE {
            return Err(format!("its grid size, spacing or padding is outside the limit of {} px", Image::MAX_SIDE));
        }
        // LDtk counts a partial tile at the end of each row and column, so the image is extended to complete it.
        let cell_counts = [image.width(), image.height()]
            .map(|length| length.saturating_sub(2 * padding).div_ceil(side + spacing).max(1));
        let [width, height] = cell_counts.map(|count| padding + count * (side + spacing) - spacing);
        if width > image.width() || height > image.height() {
            self.loader.reserve_bytes(
                4 * (u64::from(width) * u64::from(height)).saturating_sub(image.rgba().len() as u64 / 4),
            )?;
            image = Image::from_fn(width, height, |x, y| image.pixel(x, y)).map_err(|error| error.to_string())?;
        }
        let texture = Texture::from(image);
        let layout = SheetLayout { tile_size: [side; 2], margin: padding, spacing };
        let tiled_region = texture.region(0, 0, width, height).map_err(|error| error.to_string())?;
        let mut tiles = self.loader.cut_tiles(layout, &tiled_region.into())?;
        let mut properties = HashMap::<u32, Vec<_>>::new();
        for tag in &definition.enum_tags {
            self.loader
                .reserve_record_bytes(tag.tile_ids.len() * (size_of::<Property>() + 2 * tag.enum_value_id.len()))?;
            tag.tile_ids
                .iter()
                .for_each(|&id| properties.entry(id).or_default().push((&*tag.enum_value_id, Property::Bool(true))));
        }
        for entry in &definition.custom_data {
            properties.entry(entry.tile_id).or_default().push(("__data", Property::Text(entry.data.clone())));
        }
        for (id, entries) in properties {
            let Some(Some(tile)) = tiles.get_mut(id as usize) else { continue };
            tile.class =
                entries.iter().find(|entry| entry.1 == Property::Bool(true)).map_or("", |entry| entry.0).into();
            tile.properties = entries.into_iter().collect();
        }
        let tileset = Tileset { name: definition.identifier.clone(), ..Tileset::from_tiles(tiles) };
        Ok(TileSheet { tileset, layout, texture, cell_counts })
    }

    /// Returns `None` if the tileset has no image file.
    pub(super) fn load_region(&mut self, region: &TileRegion) -> Option<ReadResult<Texture>> {
        let [x, y, width, height] = region.src_rect.unwrap_or([region.x, region.y, region.width, region.height]);
        let crop = |sheet: Rc<TileSheet>| sheet.texture.region(x, y, width, height).map_err(|error| error.to_string());
        Some(self.load_sheet(region.tileset_uid)?.and_then(crop))
    }

    /// Returns a tileset with a tile for each IntGrid value: its id is the value, and its class the value's name.
    pub(super) fn load_value_tileset(&mut self, definition: &LayerDefinition) -> ReadResult<Tileset> {
        if let Some(tileset) = self.cache.value_tilesets.get(&definition.uid) {
            return Ok(tileset.clone());
        }
        let mut tiles = Vec::new();
        for (entry, position) in definition.int_grid_values.iter().zip(1..) {
            let (id, color) = (entry.value.unwrap_or(position), parse_color(&entry.color)?);
            let swatch = Texture::from(Image::from_fn(1, 1, |_, _| color).map_err(|error| error.to_string())?);
            let class = entry.identifier.clone().unwrap_or_default();
            self.loader.insert_tile(&mut tiles, Tile { class, ..Tile::new(id, swatch.into()) })?;
        }
        let tileset = Tileset { fits_grid: true, ..Tileset::from_tiles(tiles) };
        Ok(self.cache.value_tilesets.entry(definition.uid).or_insert(tileset).clone())
    }
}
