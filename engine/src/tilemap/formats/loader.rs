use super::{ReadResult, has_extension};
use crate::{
    Assets, Result,
    tilemap::{Grid, GridLayout, Tile, Tileset, tile_image::TileImage, tileset::SheetLayout},
};
use display::Image;
use std::{borrow::Cow, path::Path};

/// The most memory for the cells, tiles, objects and images of one map or world: 1.5 GiB.
const MAX_BYTES: u64 = 3 << 29;
/// The most of that for tiles, objects and layers, which can only be counted as they are created.
const MAX_RECORD_BYTES: u64 = 256 << 20;
/// The most text in all files of one load. A world may list one large file many times.
const MAX_TEXT_BYTES: u64 = 2 << 30;
/// The most cells in a layer, or in one chunk of an infinite layer: 8192 x 8192.
const MAX_CELLS: u64 = 1 << 26;

/// Reads the files of one map or world, and enforces the limits on their total size.
pub struct Loader<'a> {
    pub assets: &'a Assets,
    pub warnings: Vec<String>,
    used_bytes: u64,
    record_bytes: u64,
    text_bytes: u64,
}

impl<'a> Loader<'a> {
    pub fn new(assets: &'a Assets) -> Self {
        Self { assets, warnings: Vec::new(), used_bytes: 0, record_bytes: 0, text_bytes: 0 }
    }

    pub fn read_text(&mut self, path: &Path) -> Result<Cow<'a, str>> {
        let path = self.assets.resolve_case(path, &mut self.warnings);
        if self.text_bytes > MAX_TEXT_BYTES {
            return Err(self
                .assets
                .invalid(path, format!("the files are over the limit of {} MiB in all", MAX_TEXT_BYTES >> 20)));
        }
        self.assets
            .read_text_with_limit(&path, Assets::MAX_FILE_SIZE)
            .inspect(|text| self.text_bytes += text.len() as u64)
    }

    /// Reads a bitmap, the first frame of an Aseprite file, or an SVG at its own size.
    pub fn read_image(&mut self, path: &Path) -> ReadResult<Image> {
        self.reserve_bytes(0)?;
        let (assets, path) = (self.assets, self.assets.resolve_case(path, &mut self.warnings));
        let image = match ["ase", "aseprite", "svg"].into_iter().find(|extension| has_extension(&path, extension)) {
            None => assets.image(&path),
            #[cfg(feature = "svg")]
            Some("svg") => crate::svg::rasterize_file(assets, &path, &mut self.warnings),
            #[cfg(feature = "aseprite")]
            Some("ase" | "aseprite") => crate::sheet::read_first_frame(assets, &path, &mut self.warnings),
            Some(extension) => {
                let feature = if extension == "svg" { "svg" } else { "aseprite" };
                Err(assets.invalid(&path, format!("this image needs the feature `{feature}`")))
            }
        };
        let image = image.map_err(|error| error.to_string())?;
        self.reserve_bytes(image.rgba().len() as u64)?;
        Ok(image)
    }

    pub fn cut_tiles(&mut self, layout: SheetLayout, image: &TileImage) -> ReadResult<Vec<Option<Tile>>> {
        let counts = layout.count_tiles([image.texture.width(), image.texture.height()]);
        self.reserve_record_bytes(counts.map_or(0, |[columns, rows]| (columns * rows) as usize * size_of::<Tile>()))?;
        layout.cut_tiles(image).map_err(|error| error.to_string())
    }

    /// Stores `tile` at the index of its id.
    pub fn insert_tile(&mut self, tiles: &mut Vec<Option<Tile>>, tile: Tile) -> ReadResult<()> {
        Tileset::check_tile_count(u64::from(tile.id) + 1).map_err(|error| error.to_string())?;
        let (index, count) = (tile.id as usize, tiles.len().max(tile.id as usize + 1));
        self.reserve_record_bytes((count - tiles.len()) * size_of::<Tile>())?;
        tiles.resize(count, None);
        tiles[index] = Some(tile);
        Ok(())
    }

    /// Adds a warning, unless it repeats the previous one.
    pub fn add_warning(&mut self, warning: String) {
        if self.warnings.last() != Some(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Counts memory before it is allocated. Compression and templates let a tiny file ask for any amount.
    pub fn reserve_bytes(&mut self, byte_count: u64) -> ReadResult<()> {
        self.used_bytes = self.used_bytes.saturating_add(byte_count);
        if self.record_bytes > MAX_RECORD_BYTES {
            return Err(format!("the tiles and objects are over the limit of {} MiB", MAX_RECORD_BYTES >> 20));
        }
        if self.used_bytes > MAX_BYTES {
            return Err(format!("it is over the limit of {} MiB once loaded", MAX_BYTES >> 20));
        }
        Ok(())
    }

    /// As `reserve_bytes`, for anything but cells and pixels.
    pub fn reserve_record_bytes(&mut self, byte_count: usize) -> ReadResult<()> {
        self.record_bytes = self.record_bytes.saturating_add(byte_count as u64);
        self.reserve_bytes(byte_count as u64)
    }

    /// As `reserve_bytes`, for a block of `[columns, rows]` cells that starts at `first_cell`.
    pub fn reserve_cells(&mut self, first_cell: [i32; 2], cell_counts: [u32; 2]) -> ReadResult<()> {
        check_cell_counts(cell_counts)?;
        if first_cell.iter().any(|index| index.unsigned_abs() > GridLayout::MAX_SIDE) {
            return Err(format!("its cells are over the limit of {} cells from the origin", GridLayout::MAX_SIDE));
        }
        let [columns, rows] = [0, 1].map(|axis| first_cell[axis]..first_cell[axis] + cell_counts[axis] as i32);
        self.reserve_bytes(Grid::compute_byte_count(columns, rows))
    }
}

pub fn check_cell_counts([columns, rows]: [u32; 2]) -> ReadResult<()> {
    if u64::from(columns) * u64::from(rows) > MAX_CELLS || columns.max(rows) > GridLayout::MAX_SIDE {
        let limit = format!("{MAX_CELLS} cells (8192 x 8192) and {} a side", GridLayout::MAX_SIDE);
        return Err(format!("{columns} x {rows} cells is over the limit of {limit}"));
    }
    Ok(())
}
