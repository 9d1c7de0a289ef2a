use super::{
    Grid, GridLayout, MapLayer, MapObject, Orientation, Properties, Tile, TileRef, Tileset, grid::RenderOrder,
    layer::Content,
};
use crate::{Error, Result};
use common::{Color, Rect, Transform, Vec2};
use display::Filter;
use std::sync::Arc;

/// A map: layers of tiles, objects and images on a grid. Load one from a file, or build it in code.
///
/// ```
/// use engine::tilemap::{Grid, MapLayer, Orientation, TileMap, TileRef, Tileset};
/// use engine::{Color, Image, Texture};
///
/// let sheet = Texture::from(Image::from_fn(64, 16, |_, _| Color::WHITE)?);
/// let mut map = TileMap::new(Orientation::Isometric, [32, 16], [10, 10])?;
/// let first_gid = map.add_tileset(Tileset::from_sheet(&sheet, [32, 16], 0, 0)?)?;
/// let mut cells = Grid::default();
/// cells.set(3, 4, TileRef::new(first_gid + 1));
/// map.add_layer(MapLayer::from_cells("ground", cells));
///
/// let (column, row) = map.cell_of(map.cell_rect(3, 4).center());
/// assert_eq!(map.tile_at("ground", column, row).map(|tile| tile.id), Some(1));
/// # Ok::<(), engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileMap {
    /// Its class.
    pub class: String,
    /// Its background colour. [`draw`](Self::draw) leaves clearing to the caller.
    pub background: Option<Color>,
    /// Its custom properties.
    pub properties: Properties,
    pub(super) layout: GridLayout,
    pub(super) bounds: Rect,
    pub(super) render_order: RenderOrder,
    /// When the view's centre is here, parallax moves no layer.
    pub(super) parallax_origin: Vec2,
    /// Contains any tile, relative to the bottom left corner of its cell.
    pub(super) tile_extent: Rect,
    /// Sorted by first global id.
    pub(super) tilesets: Vec<Tileset>,
    pub(super) layers: Vec<MapLayer>,
    pub(super) warnings: Vec<String>,
}

impl TileMap {
    /// Creates a map of `[columns, rows]` cells of `tile_size` pixels, with no tilesets or layers.
    ///
    /// # Errors
    /// If a side of `tile_size` is 0 (below 2 on a staggered or hexagonal map), or a value is over 1,048,576.
    pub fn new(orientation: Orientation, tile_size: [u32; 2], cell_counts: [u32; 2]) -> Result<Self> {
        let layout = GridLayout::new(orientation, tile_size, cell_counts)?;
        Ok(Self {
            class: String::new(),
            background: None,
            properties: Properties::default(),
            layout,
            bounds: layout.get_bounds(),
            render_order: RenderOrder::default(),
            parallax_origin: Vec2::zeros(),
            tile_extent: Rect::default(),
            tilesets: Vec::new(),
            layers: Vec::new(),
            warnings: Vec::new(),
        })
    }

    /// Adds a tileset, and returns the global id that its tile 0 gets.
    ///
    /// # Errors
    /// If its ids would not fit in 28 bits.
    pub fn add_tileset(&mut self, tileset: Tileset) -> Result<u32> {
        let first_gid = self.tilesets.last().map_or(1, |last| u64::from(last.first_gid) + last.tiles.len() as u64);
        if first_gid + tileset.tiles.len() as u64 > TileRef::GID_MASK.into() {
            return Err(Error::Shape(format!("the map's tile ids are over the limit of {}", TileRef::GID_MASK)));
        }
        self.insert_tileset(tileset, first_gid as u32);
        Ok(first_gid as u32)
    }

    pub(super) fn insert_tileset(&mut self, tileset: Tileset, first_gid: u32) {
        let size = self.layout.get_cell_rect(0, 0).size();
        let extent = tileset.compute_extent(Rect::at([0.0, -size.y], size), self.is_hexagonal());
        self.tile_extent = self.tile_extent.union(extent);
        let index = self.tilesets.partition_point(|other| other.first_gid <= first_gid);
        self.tilesets.insert(index, Tileset { first_gid, ..tileset });
    }

    /// Adds a layer in front of the others.
    pub fn add_layer(&mut self, layer: MapLayer) {
        self.layers.push(layer);
    }

    /// Returns the width and height of a cell, in pixels.
    pub fn tile_size(&self) -> Vec2 {
        self.layout.tile_size
    }

    /// Returns the area of its grid, in pixels. For an infinite map that is the area of the chunks in its file.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Returns the geometry of its grid.
    pub fn get_layout(&self) -> GridLayout {
        self.layout
    }

    /// Returns the geometry of one layer's grid, which includes the layer's offset and, from LDtk, its own cell size.
    pub fn get_layer_layout(&self, layer: &MapLayer) -> GridLayout {
        let mut layout = layer.layout.unwrap_or(self.layout);
        layout.origin += layer.offset;
        layout
    }

    /// Returns its layers from back to front, including those inside groups.
    pub fn layers(&self) -> &[MapLayer] {
        &self.layers
    }

    /// Returns its layers, to hide, tint or edit them.
    pub fn layers_mut(&mut self) -> &mut [MapLayer] {
        &mut self.layers
    }

    /// Returns the first layer with this name.
    pub fn layer(&self, name: &str) -> Option<&MapLayer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// Returns the first layer with this name, to hide, tint or edit it.
    pub fn layer_mut(&mut self, name: &str) -> Option<&mut MapLayer> {
        self.layers.iter_mut().find(|layer| layer.name == name)
    }

    /// Returns the index, cells and layout of each tile layer with this name. There is at least one.
    pub(crate) fn find_tile_layers(&self, name: &str) -> Result<Vec<(usize, &Grid, GridLayout)>> {
        let list_tile_layers = || self.layers.iter().enumerate().filter(|(_, layer)| layer.cells().is_some());
        let layers: Vec<_> = list_tile_layers()
            .filter(|(_, layer)| layer.name == name)
            .filter_map(|(index, layer)| Some((index, layer.cells()?, self.get_layer_layout(layer))))
            .collect();
        if layers.is_empty() {
            let names: Vec<_> = list_tile_layers().map(|(_, layer)| &layer.name).collect();
            return Err(Error::Shape(format!("the map has no tile layer named {name:?}; it has {names:?}")));
        }
        Ok(layers)
    }

    /// Returns the objects of all its layers, including hidden ones.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.layers.iter().flat_map(MapLayer::objects)
    }

    /// Returns its tilesets.
    pub fn tilesets(&self) -> &[Tileset] {
        &self.tilesets
    }

    /// Returns the tile that a cell or a tile object refers to.
    pub fn tile(&self, tile: TileRef) -> Option<&Tile> {
        self.resolve_tile(tile).map(|(_, tile)| tile)
    }

    #[inline]
    pub(super) fn resolve_tile(&self, tile: TileRef) -> Option<(&Tileset, &Tile)> {
        let tileset = self.tilesets[..self.tilesets.partition_point(|set| set.first_gid <= tile.gid())].last()?;
        Some((tileset, tileset.tile(tile.gid() - tileset.first_gid)?))
    }

    /// Returns the tile at a column and row of the first layer with this name.
    #[doc(alias = "get_tile")]
    pub fn tile_at(&self, layer: &str, column: i32, row: i32) -> Option<&Tile> {
        self.tile(self.layer(layer)?.cells()?.get(column, row)?)
    }

    /// Sets or clears the tile at a column and row of the first tile layer with this name.
    ///
    /// # Errors
    /// If there is no such layer.
    pub fn set_tile(&mut self, layer: &str, column: i32, row: i32, tile: Option<TileRef>) -> Result<()> {
        match self.layers.iter_mut().filter(|other| other.name == layer).find_map(MapLayer::cells_mut) {
            Some(grid) => grid.set(column, row, tile),
            None => _ = self.find_tile_layers(layer)?,
        }
        Ok(())
    }

    /// Returns the column and row of the cell that contains `point`. Layer offsets are ignored.
    #[doc(alias = "find_cell", alias = "world_to_cell")]
    pub fn cell_of(&self, point: impl Into<Vec2>) -> (i32, i32) {
        self.layout.find_cell(point)
    }

    /// Returns a cell's bounding box, in pixels. Layer offsets are ignored.
    #[doc(alias = "get_cell_rect", alias = "cell_to_world")]
    #[inline]
    pub fn cell_rect(&self, column: i32, row: i32) -> Rect {
        self.layout.get_cell_rect(column, row)
    }

    /// Returns the centre of `cell`, which is a column and a row as paths give them. Layer offsets are ignored.
    pub fn get_cell_center(&self, (column, row): (i32, i32)) -> Vec2 {
        self.cell_rect(column, row).center()
    }

    /// Returns the transform from a tile's pixels to the map's when it is in this cell: its flips, size and offset.
    /// Apply it to the vertices of [`Tile::shapes`]. Layer offsets are ignored.
    #[doc(alias = "get_tile_transform")]
    pub fn placement(&self, column: i32, row: i32, tile: TileRef) -> Option<Transform> {
        let (tileset, &Tile { size, .. }) = self.resolve_tile(tile)?;
        let destination = tileset.get_destination(self.cell_rect(column, row), size);
        Some(tileset.compute_transform(size, destination, tile, self.is_hexagonal()))
    }

    #[inline]
    pub(super) fn is_hexagonal(&self) -> bool {
        self.layout.get_orientation().is_hexagonal()
    }

    /// Returns what the loader dropped or replaced, such as cells whose tile no longer exists.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Returns the map with all its textures sampled by `filter`.
    #[must_use]
    pub fn with_filter(mut self, filter: Filter) -> Self {
        self.set_filter(filter);
        self
    }

    pub(super) fn set_filter(&mut self, filter: Filter) {
        let tiles = self.tilesets.iter_mut().flat_map(|tileset| Arc::make_mut(&mut tileset.tiles).iter_mut().flatten());
        let layer_images = self.layers.iter_mut().filter_map(|layer| match &mut layer.content {
            Content::Image(content) => Some(&mut content.image),
            _ => None,
        });
        tiles.map(|tile| &mut tile.image).chain(layer_images).for_each(|image| image.set_filter(filter));
    }
}
