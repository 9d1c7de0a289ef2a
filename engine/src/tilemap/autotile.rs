use super::{
    Grid, GridLayout, TileMap, TileRef, WangSet,
    wang::{WANG_DIRECTIONS, WangId, WangKind, flip_wang_id},
};
use crate::{Error, Result};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

/// The index in a [`WangId`] of each corner, and that vertex's offset from the cell's top left vertex.
const CORNERS: [(usize, (i32, i32)); 4] = [(1, (1, 0)), (3, (1, 1)), (5, (0, 1)), (7, (0, 0))];

/// Paints one tile layer with a [`WangSet`], and selects the tiles that join up with their neighbours.
///
/// With an edge or blob set, cells have colours, and a cell connects to neighbours of its colour. With a corner set,
/// vertices have colours: painting a cell covers its four corners, and its neighbours become transitions.
#[derive(Clone, Debug)]
pub struct Autotiler {
    layer_index: usize,
    layout: GridLayout,
    kind: WangKind,
    ids_by_gid: HashMap<u32, WangId>,
    /// The tiles that show each id, with their probabilities.
    variants: BTreeMap<WangId, Vec<(TileRef, f32)>>,
    /// For each colour, including 0: where two colours meet, the border takes the one of lower rank.
    ranks: Vec<usize>,
    /// The colour of each cell, or of each vertex with a corner set, stored as a global id.
    colors: Grid,
}

impl Autotiler {
    /// Prepares to paint the first tile layer named `layer` with the Wang set named `wang_set` of one of the map's
    /// tilesets. Tiles of that set which are already in the layer are joined to.
    ///
    /// # Errors
    /// If there is no such layer or set, or the map is staggered or hexagonal.
    pub fn new(map: &TileMap, layer: &str, wang_set: &str) -> Result<Self> {
        let (layer_index, grid, layout) = map.find_tile_layers(layer)?[0];
        if layout.get_orientation().get_stagger().is_some() {
            return Err(Error::Shape("autotiling needs an orthogonal or isometric map".into()));
        }
        let list_sets =
            || map.tilesets().iter().flat_map(|tileset| tileset.wang_sets.iter().map(|set| (tileset.first_gid(), set)));
        let Some((first_gid, set)) = list_sets().find(|(_, set)| set.name == wang_set) else {
            let names: Vec<_> = list_sets().map(|(_, set)| &set.name).collect();
            return Err(Error::Shape(format!("the map has no Wang set named {wang_set:?}; it has {names:?}")));
        };
        let get_gid = |tile_id: u32| first_gid.saturating_add(tile_id);
        let mut autotiler = Self {
            layer_index,
            layout,
            kind: set.kind,
            ids_by_gid: set.tiles.iter().map(|tile| (get_gid(tile.tile_id), set.kind.mask_id(tile.wang_id))).collect(),
            variants: collect_variants(set, first_gid),
            ranks: Vec::new(),
            colors: Grid::default(),
        };
        autotiler.rank_colors(grid);
        autotiler.read_colors(grid);
        Ok(autotiler)
    }

    /// Gives a cell a colour of the set, or erases it with colour 0, and updates it and its eight neighbours in `map`.
    /// Returns the cells whose tile changed, for [`TileMap::update_terrain`]. Cells outside the map are ignored.
    ///
    /// Where the set lacks a tile, the closest match is used. Variants are chosen by position and probability.
    pub fn paint_cell(&mut self, map: &mut TileMap, column: i32, row: i32, color: u8) -> Vec<(i32, i32)> {
        self.paint_cells(map, [(column, row)], color)
    }

    /// As [`paint_cell`](Self::paint_cell) for each of `cells`, but selects each tile only once, which is several times
    /// faster for a generated map. The returned cells are sorted by row, and then by column.
    pub fn paint_cells(
        &mut self,
        map: &mut TileMap,
        cells: impl IntoIterator<Item = (i32, i32)>,
        color: u8,
    ) -> Vec<(i32, i32)> {
        let Some(grid) = map.layers_mut().get_mut(self.layer_index).and_then(|layer| layer.cells_mut()) else {
            return Vec::new();
        };
        // Each entry is a row, a column, and whether that cell is only a neighbour of a painted one.
        let (offsets, mut affected_cells) = (CORNERS.map(|corner| corner.1), Vec::new());
        for (column, row) in cells {
            if self.contains_cell(column, row) {
                for (x, y) in if self.kind == WangKind::Corner { &offsets[..] } else { &[(0, 0)] } {
                    self.colors.set(column + x, row + y, TileRef::new(color.into()));
                }
                affected_cells.push((row, column, false));
                affected_cells.extend(WANG_DIRECTIONS.map(|(x, y)| (row + y, column + x, true)));
            }
        }
        affected_cells.sort_unstable();
        affected_cells.dedup_by_key(|&mut (row, column, _)| (row, column));
        let mut changed_cells = Vec::new();
        for (row, column, is_neighbor) in affected_cells {
            let (current, required) = (grid.get(column, row), self.compute_required_id(column, row));
            let current_id = current.and_then(|tile| self.get_wang_id(tile));
            // A neighbour keeps a tile that is not of this set, and any cell keeps a variant that still fits.
            let is_foreign = current.is_some() && current_id.is_none();
            let is_kept = if is_foreign { is_neighbor } else { current_id == required };
            if is_kept || !self.contains_cell(column, row) {
                continue;
            }
            let tile = required.and_then(|id| self.select_tile(id, column, row));
            if tile != current {
                grid.set(column, row, tile);
                changed_cells.push((column, row));
            }
        }
        changed_cells
    }

    fn contains_cell(&self, column: i32, row: i32) -> bool {
        self.layout.get_columns().contains(&column) && self.layout.get_rows().contains(&row)
    }

    fn get_color(&self, column: i32, row: i32) -> u8 {
        self.colors.get(column, row).map_or(0, |color| color.gid() as u8)
    }

    fn get_wang_id(&self, tile: TileRef) -> Option<WangId> {
        self.ids_by_gid.get(&tile.gid()).map(|&id| flip_wang_id(id, tile))
    }

    /// A set does not say which colour is drawn as patches on which. In a blob set that is the colour whose edges can
    /// lie beside corners of another. Otherwise the commoner colour in the layer is taken as the background.
    fn rank_colors(&mut self, grid: &Grid) {
        let (mut protrusion_counts, mut usage_counts) = ([0_usize; 256], [0_usize; 256]);
        for id in self.ids_by_gid.values().filter(|_| self.kind == WangKind::Mixed) {
            for edge in [0, 2, 4, 6].into_iter().filter(|&edge| id[edge] != id[edge + 1]) {
                protrusion_counts[usize::from(id[edge])] += 1;
            }
        }
        let used_ids = grid.iter().filter_map(|(_, _, tile)| self.ids_by_gid.get(&tile.gid()));
        used_ids.flatten().for_each(|&color| usage_counts[usize::from(color)] += 1);
        let mut colors: Vec<usize> = (0..256).collect();
        colors[1..].sort_by_key(|&color| (protrusion_counts[color], Reverse(usage_counts[color])));
        self.ranks = vec![0; colors.len()];
        colors.into_iter().enumerate().for_each(|(rank, color)| self.ranks[color] = rank);
    }

    fn read_colors(&mut self, grid: &Grid) {
        for (column, row, tile) in grid.iter() {
            let Some(id) = self.get_wang_id(tile).filter(|_| self.contains_cell(column, row)) else { continue };
            if self.kind == WangKind::Corner {
                for (index, (x, y)) in CORNERS.into_iter().filter(|corner| id[corner.0] != 0) {
                    self.colors.set(column + x, row + y, TileRef::new(id[index].into()));
                }
            } else {
                // A tile with no coloured edge is the isolated cell of a set with one colour.
                let color = id.into_iter().max_by_key(|&color| self.ranks[usize::from(color)]).unwrap_or(0).max(1);
                self.colors.set(column, row, TileRef::new(color.into()));
            }
        }
    }

    /// Returns `None` if the cell should be empty.
    fn compute_required_id(&self, column: i32, row: i32) -> Option<WangId> {
        if self.kind == WangKind::Corner {
            let mut id = WangId::default();
            CORNERS.into_iter().for_each(|(index, (x, y))| id[index] = self.get_color(column + x, row + y));
            return Some(id).filter(|id| *id != WangId::default() || self.variants.contains_key(id));
        }
        // The map's border cells continue outward, so that ground has no outline along the border.
        let (columns, rows) = (self.layout.get_columns(), self.layout.get_rows());
        let get_color = |(x, y): (i32, i32)| {
            self.get_color(
                (column + x).clamp(columns.start, columns.end - 1),
                (row + y).clamp(rows.start, rows.end - 1),
            )
        };
        let id = WANG_DIRECTIONS.map(|(x, y)| {
            let adjacent_colors = [(0, 0), (x, 0), (0, y), (x, y)].map(get_color);
            adjacent_colors.into_iter().min_by_key(|&color| self.ranks[usize::from(color)]).unwrap_or(0)
        });
        (get_color((0, 0)) != 0).then(|| self.kind.mask_id(id))
    }

    fn select_tile(&self, id: WangId, column: i32, row: i32) -> Option<TileRef> {
        let compute_mismatch = |other: &WangId| -> usize {
            // A wrong edge is more visible than a wrong corner.
            (0..8).filter(|&index| id[index] != other[index]).map(|index| 2 - index % 2).sum()
        };
        let find_closest = || self.variants.iter().min_by_key(|entry| compute_mismatch(entry.0)).map(|entry| entry.1);
        let variants = self.variants.get(&id).or_else(find_closest)?;
        let seed = u64::from(column as u32) << 32 | u64::from(row as u32);
        let mut remaining =
            fastrand::Rng::with_seed(seed).f32() * variants.iter().map(|variant| variant.1).sum::<f32>();
        let selected = variants.iter().find(|(_, probability)| {
            remaining -= probability;
            remaining < 0.0
        });
        selected.or(variants.first()).map(|variant| variant.0)
    }
}

/// Groups the set's tiles by id. Flipped tiles are used only for ids that no unflipped tile has.
fn collect_variants(set: &WangSet, first_gid: u32) -> BTreeMap<WangId, Vec<(TileRef, f32)>> {
    let mut variants = BTreeMap::<_, Vec<(TileRef, f32)>>::new();
    for &[x, y, diagonal] in [[false; 3]].iter().chain(&set.allowed_flips) {
        for wang_tile in &set.tiles {
            let Some(tile) = TileRef::new(first_gid.saturating_add(wang_tile.tile_id)) else { continue };
            let tile = tile.with_flips(x, y, diagonal);
            let tiles = variants.entry(flip_wang_id(set.kind.mask_id(wang_tile.wang_id), tile)).or_default();
            if tiles.first().is_none_or(|first| first.0.has_flags() == tile.has_flags()) {
                tiles.push((tile, wang_tile.probability));
            }
        }
    }
    variants
}
