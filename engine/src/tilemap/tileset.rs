use super::{MapObject, Properties, TileRef, WangSet, tile_image::TileImage};
use crate::{Error, Result};
use common::{Rect, Transform, Vec2, vec2};
use display::Texture;
use std::{sync::Arc, time::Duration};

/// One tile of a tileset.
#[derive(Clone, Debug)]
pub struct Tile {
    /// Its index in its tileset.
    pub id: u32,
    /// Its class (its "type" in older versions of Tiled).
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// Its collision shapes, in its own pixels. [`TileMap::placement`](super::TileMap::placement) maps them to the map.
    pub shapes: Vec<MapObject>,
    pub(super) image: TileImage,
    pub(super) size: Vec2,
    /// The tile id of each animation frame, and the millisecond of the cycle at which the frame ends.
    pub(super) frames: Vec<(u32, u64)>,
}

impl Tile {
    pub(super) fn new(id: u32, image: TileImage) -> Self {
        let (class, properties, shapes, frames) = Default::default();
        Self { id, class, properties, shapes, size: image.texture.size(), image, frames }
    }

    /// Returns its pixels.
    pub fn texture(&self) -> &Texture {
        &self.image.texture
    }

    /// Makes it cycle through tiles of its tileset. Each frame is a tile id and a duration.
    pub fn set_animation(&mut self, frames: impl IntoIterator<Item = (u32, Duration)>) {
        let accumulate = |end: &mut u64, (id, duration): (u32, Duration)| {
            *end = end.saturating_add(duration.as_millis() as u64);
            Some((id, *end))
        };
        self.frames = frames.into_iter().scan(0, accumulate).collect();
    }
}

/// The tiles cut from one texture, or a collection of separate textures. Clones share the tiles.
#[derive(Clone, Debug)]
pub struct Tileset {
    /// Its name.
    pub name: String,
    /// Its custom properties.
    pub properties: Properties,
    /// Its rules for an [`Autotiler`](super::Autotiler), which Tiled calls terrain sets.
    pub wang_sets: Vec<WangSet>,
    pub(super) first_gid: u32,
    /// Indexed by id. A collection has gaps where tiles were removed.
    pub(super) tiles: Arc<Vec<Option<Tile>>>,
    /// The smallest and the largest width and height among the tiles.
    pub(super) size_limits: [Vec2; 2],
    /// The number of tiles before the first gap.
    pub(super) contiguous_count: u32,
    pub(super) offset: Vec2,
    /// The pivot of objects that show its tiles, if the file sets one.
    pub(super) object_pivot: Option<Vec2>,
    /// Whether tiles are scaled to the cell size.
    pub(super) fits_grid: bool,
    pub(super) preserves_aspect: bool,
}

/// The arrangement of tiles in a tileset's image.
#[derive(Clone, Copy)]
pub(super) struct SheetLayout {
    pub tile_size: [u32; 2],
    pub margin: u32,
    pub spacing: u32,
}

impl SheetLayout {
    /// Returns how many columns and rows of whole tiles fit. No spacing or margin need follow the last tile.
    pub fn count_tiles(self, image_size: [u32; 2]) -> Result<[u32; 2]> {
        if self.tile_size.contains(&0) {
            return Err(Error::Shape("a tile's width and height must be at least 1".into()));
        }
        let [columns, rows] = [0, 1].map(|axis| {
            let length = (u64::from(image_size[axis]) + u64::from(self.spacing)).saturating_sub(self.margin.into());
            length / (u64::from(self.tile_size[axis]) + u64::from(self.spacing))
        });
        Tileset::check_tile_count(columns.max(1) * rows.max(1))?;
        Ok([columns as u32, rows as u32])
    }

    pub fn cut_tiles(self, image: &TileImage) -> Result<Vec<Option<Tile>>> {
        let [columns, rows] = self.count_tiles([image.texture.width(), image.texture.height()])?;
        let [width, height] = self.tile_size;
        let get_start = |index: u32, length: u32| self.margin + index * length + index * self.spacing;
        let mut tiles = Vec::with_capacity((columns * rows) as usize);
        for id in 0..columns * rows {
            let region = [get_start(id % columns, width), get_start(id / columns, height), width, height];
            tiles.push(Some(Tile::new(id, image.crop(region)?)));
        }
        Ok(tiles)
    }
}

impl Tileset {
    /// The most tiles in a tileset.
    pub const MAX_TILES: u32 = 1 << 20;

    /// Cuts `texture` into tiles of `tile_size`, numbered row by row. `margin` pixels precede the first tile on each
    /// axis, and `spacing` pixels lie between tiles.
    ///
    /// # Errors
    /// If a side of `tile_size` is 0, or there are more than [`MAX_TILES`](Self::MAX_TILES).
    pub fn from_sheet(texture: &Texture, tile_size: [u32; 2], margin: u32, spacing: u32) -> Result<Self> {
        SheetLayout { tile_size, margin, spacing }.cut_tiles(&texture.clone().into()).map(Self::from_tiles)
    }

    /// Creates a collection with one tile for each texture. They may differ in size.
    pub fn from_textures(textures: impl IntoIterator<Item = Texture>) -> Self {
        Self::from_tiles(
            textures.into_iter().zip(0..).map(|(texture, id)| Some(Tile::new(id, texture.into()))).collect(),
        )
    }

    pub(super) fn from_tiles(tiles: Vec<Option<Tile>>) -> Self {
        let sizes = tiles.iter().flatten().map(|tile| [tile.size; 2]);
        let size_limits = sizes.reduce(|[min, max], [size, _]| [min.inf(&size), max.sup(&size)]);
        Self {
            name: String::new(),
            properties: Properties::default(),
            wang_sets: Vec::new(),
            first_gid: 1,
            contiguous_count: tiles.iter().take_while(|tile| tile.is_some()).count() as u32,
            tiles: Arc::new(tiles),
            size_limits: size_limits.unwrap_or([vec2(1.0, 1.0); 2]),
            offset: Vec2::zeros(),
            object_pivot: None,
            fits_grid: false,
            preserves_aspect: false,
        }
    }

    pub(super) fn check_tile_count(count: u64) -> Result<()> {
        let limit = Self::MAX_TILES;
        if count > limit.into() {
            return Err(Error::Shape(format!("{count} tiles is over the limit of {limit} in a tileset")));
        }
        Ok(())
    }

    /// Returns the global id of its tile 0 in the map that holds it.
    pub fn first_gid(&self) -> u32 {
        self.first_gid
    }

    /// Returns the tile with this id.
    #[inline]
    pub fn tile(&self, id: u32) -> Option<&Tile> {
        self.tiles.get(id as usize)?.as_ref()
    }

    /// Returns the tile with this id, to set its class, properties, shapes or animation.
    pub fn get_tile_mut(&mut self, id: u32) -> Option<&mut Tile> {
        Arc::make_mut(&mut self.tiles).get_mut(id as usize)?.as_mut()
    }

    /// Returns its tiles in order of id.
    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.tiles.iter().flatten()
    }

    /// Returns the tile that `tile`'s animation shows at `time`.
    #[inline]
    pub(super) fn get_current_frame<'a>(&'a self, tile: &'a Tile, time: Duration) -> &'a Tile {
        let Some(&(_, cycle_length)) = tile.frames.last() else { return tile };
        let phase = (time.as_millis() as u64).checked_rem(cycle_length);
        let frame = phase.map_or(0, |phase| tile.frames.partition_point(|&(_, end)| end <= phase));
        self.tile(tile.frames[frame].0).unwrap_or(tile)
    }

    /// Returns the rectangle that a tile of `tile_size` fills in `cell`. They share their bottom left corner.
    #[inline]
    pub(super) fn get_destination(&self, cell: Rect, tile_size: Vec2) -> Rect {
        if self.fits_grid { cell } else { Rect::at([cell.x, cell.bottom() - tile_size.y], tile_size) }
    }

    /// Returns the transform from the pixels of a tile of `tile_size` to `destination`, with the flags of `tile`.
    pub(super) fn compute_transform(
        &self,
        tile_size: Vec2,
        destination: Rect,
        tile: TileRef,
        is_hexagonal: bool,
    ) -> Transform {
        let scale = destination.size().component_div(&tile_size);
        let scale = if self.preserves_aspect { Vec2::repeat(scale.min()) } else { scale };
        // A transposed tile keeps its bottom left corner.
        let shift = if tile.flip_diagonal() && !is_hexagonal { (destination.h - destination.w) / 2.0 } else { 0.0 };
        let center = destination.center() + self.offset.component_mul(&scale) + vec2(shift, shift);
        Transform { offset: center, ..tile.get_flip_transform(is_hexagonal) }
            * Transform::scaling(scale)
            * Transform::translation(-tile_size / 2.0)
    }

    /// Returns a rectangle that contains any of its tiles in `cell`, with any flags.
    pub(super) fn compute_extent(&self, cell: Rect, is_hexagonal: bool) -> Rect {
        let extents = self.size_limits.into_iter().flat_map(|size| {
            [0, 1 << 28, 1 << 29].map(|flags| {
                let transform =
                    self.compute_transform(size, self.get_destination(cell, size), TileRef(flags), is_hexagonal);
                transform.bounds(Rect::at([0.0, 0.0], size))
            })
        });
        // A rotated tile turns about its own centre, so a narrow one can reach further left than the largest.
        let margin = if is_hexagonal { self.size_limits[1].max() / 2.0 } else { 0.0 };
        extents.fold(cell, Rect::union).grown(margin)
    }
}
