use super::{
    super::{ReadResult, add_context, loader::check_cell_counts},
    Reader, cells, parse_record,
    records::{LayerRecord, MapRecord, TilesetRecord},
    scalar::{parse_scalar, require, select_keyword},
    tilesets::LoadedTileset,
    xml_parser::Parser,
};
use crate::{
    Assets, Result,
    tilemap::{MapLayer, Orientation, Stagger, TileMap, TileRef, Tileset, grid::RenderOrder, layer::Content},
};
use common::vec2;
use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    rc::Rc,
};

/// The most tilesets in a map.
const MAX_TILESETS: usize = 4096;

/// A map while its records are converted.
pub struct MapBuilder<'r, 'a> {
    pub reader: &'r mut Reader<'a>,
    pub file: &'r Path,
    pub map: TileMap,
    pub is_infinite: bool,
    /// The first global id of each external tileset.
    first_gids: HashMap<PathBuf, u32>,
    /// Keyed by first global id: the number of tiles that cannot be drawn, and the cause. The cause only becomes an
    /// error if a visible layer uses one of them.
    tile_errors: BTreeMap<u32, (u32, String)>,
}

impl Reader<'_> {
    pub(super) fn read_map(&mut self, path: &Path) -> Result<TileMap> {
        let text = self.loader.read_text(path)?;
        (self.map_path, self.map_classes) = (path.into(), None);
        let record = parse_record(&text, "map", Parser::read_map, |record| &record.kind);
        record
            .and_then(|record| self.convert_map(record, path))
            .map_err(|cause| self.loader.assets.invalid(path, cause))
    }

    fn convert_map(&mut self, record: MapRecord, file: &Path) -> ReadResult<TileMap> {
        let is_infinite = record.is_infinite == Some(true);
        let mut map = create_map(&record, is_infinite)?;
        self.has_tints = list_layers(&record.layers).any(|layer| layer.tint.is_some());
        // All layers are counted before any is decompressed, so that an oversized map is refused quickly.
        if let Some([first, end]) = self.reserve_cells(&record.layers, is_infinite)?.filter(|_| is_infinite) {
            (map.layout.first_cell, map.layout.cell_counts) =
                (first, [0, 1].map(|axis| end[axis].abs_diff(first[axis])));
            map.bounds = map.layout.get_bounds();
        }
        map.class = record.class.unwrap_or_default();
        map.properties = self.convert_properties(record.properties, record.property_types, &map.class, file)?;
        let (first_gids, tile_errors) = Default::default();
        let mut builder = MapBuilder { reader: self, file, map, is_infinite, first_gids, tile_errors };
        record.tilesets.into_iter().try_for_each(|tileset| builder.add_tileset(tileset))?;
        builder.add_layers(record.layers, &MapLayer::new("", Content::Empty))?;
        let MapBuilder { mut map, tile_errors, .. } = builder;
        // A limit that was reached inside an unused tileset must not pass as a warning.
        self.loader.reserve_bytes(0)?;
        map.warnings = std::mem::take(&mut self.loader.warnings);
        map.warnings.extend(
            tile_errors
                .into_values()
                .map(|(_, cause)| format!("tiles that no visible layer uses are left out: {cause}")),
        );
        Ok(map)
    }

    /// Returns the first cell and the end of the area that the layers cover.
    fn reserve_cells(&mut self, layers: &[LayerRecord], is_infinite: bool) -> ReadResult<Option<[[i32; 2]; 2]>> {
        let mut area = None;
        for layer in list_layers(layers) {
            let add_layer_name = |cause| add_context("layer", layer.name.as_deref().unwrap_or_default(), cause);
            for block in cells::list_blocks(layer, is_infinite).map_err(add_layer_name)? {
                self.loader.reserve_cells(block.first_cell, block.cell_counts).map_err(add_layer_name)?;
                let [first, end] = area.get_or_insert([block.first_cell; 2]);
                for axis in 0..2 {
                    first[axis] = first[axis].min(block.first_cell[axis]);
                    end[axis] = end[axis].max(block.first_cell[axis] + block.cell_counts[axis] as i32);
                }
            }
        }
        Ok(area)
    }
}

impl MapBuilder<'_, '_> {
    fn add_tileset(&mut self, record: TilesetRecord) -> ReadResult<()> {
        let first_gid = record.first_gid.unwrap_or(1);
        match record.source.as_deref().filter(|source| !source.is_empty()) {
            Some(source) => self.add_external_tileset(Assets::beside(self.file, source), first_gid),
            None => {
                let loaded = self.reader.convert_tileset(record, self.file)?;
                self.insert_tileset(&loaded, first_gid)
            }
        }
    }

    fn add_external_tileset(&mut self, path: PathBuf, first_gid: u32) -> ReadResult<()> {
        let loaded = self.reader.load_tileset(&path).unwrap_or_else(|cause| {
            let (tileset, copied_bytes) = (Tileset::from_tiles(Vec::new()), size_of::<Tileset>() + cause.len());
            Rc::new(LoadedTileset { tileset, image_errors: vec![(0..Tileset::MAX_TILES, cause)], copied_bytes })
        });
        self.first_gids.entry(path).or_insert(first_gid);
        self.insert_tileset(&loaded, first_gid)
    }

    fn insert_tileset(&mut self, loaded: &LoadedTileset, first_gid: u32) -> ReadResult<()> {
        if self.map.tilesets().len() >= MAX_TILESETS {
            return Err(format!("it is over the limit of {MAX_TILESETS} tilesets"));
        }
        self.reader.loader.reserve_record_bytes(loaded.copied_bytes)?;
        for (ids, cause) in &loaded.image_errors {
            self.tile_errors.insert(first_gid.saturating_add(ids.start), (ids.len() as u32, cause.clone()));
        }
        self.map.insert_tileset(loaded.tileset.clone(), first_gid);
        Ok(())
    }

    /// Returns the global id of a tile in the tileset at `path`, which is added if the map does not list it.
    pub fn resolve_gid(&mut self, path: &Path, id: u32) -> ReadResult<u32> {
        let first_gid = match self.first_gids.get(path) {
            Some(&first_gid) => first_gid,
            None => {
                let unused =
                    self.map.tilesets().last().map_or(1, |last| last.first_gid.saturating_add(Tileset::MAX_TILES));
                self.add_external_tileset(path.into(), unused)?;
                unused
            }
        };
        first_gid
            .checked_add(id)
            .filter(|&gid| gid <= TileRef::GID_MASK)
            .ok_or("a template's tile id is out of range".into())
    }

    /// Returns a global id up to which every tile can be drawn, so that most cells need no lookup.
    pub fn find_valid_gid_limit(&self) -> u32 {
        let first_error = self.tile_errors.keys().next().copied().unwrap_or(u32::MAX);
        let mut limit = 0;
        for tileset in self.map.tilesets() {
            if tileset.first_gid.saturating_sub(1) > limit {
                break;
            }
            limit = tileset.first_gid.saturating_add(tileset.contiguous_count).saturating_sub(1);
        }
        limit.min(first_error.saturating_sub(1))
    }

    /// Fails if a drawn tile could not be loaded. Tiled keeps cells whose tile was removed, so those only get a warning.
    pub fn check_gids(&mut self, layer: &MapLayer, is_drawn: bool, gids: impl Iterator<Item = u32>) -> ReadResult<()> {
        let (mut unknown_count, mut unknown_gid) = (0_u64, 0);
        for gid in gids {
            let tilesets = self.map.tilesets();
            let first_gid =
                tilesets[..tilesets.partition_point(|set| set.first_gid <= gid)].last().map_or(gid, Tileset::first_gid);
            let error =
                self.tile_errors.range(first_gid..=gid).next_back().filter(|(start, error)| gid - *start < error.0);
            match error {
                Some((_, (_, cause))) if is_drawn => return Err(cause.clone()),
                None if self.map.tile(TileRef(gid)).is_none() => {
                    (unknown_count, unknown_gid) = (unknown_count + 1, gid)
                }
                _ => {}
            }
        }
        if unknown_count > 0 {
            let message = format!("it uses tiles that no tileset has, such as {unknown_gid} ({unknown_count} in all)");
            self.reader.loader.warnings.push(add_context("layer", &layer.name, message));
        }
        Ok(())
    }
}

/// Returns every layer, including those in groups.
fn list_layers<'r, 'a>(layers: &'r [LayerRecord<'a>]) -> impl Iterator<Item = &'r LayerRecord<'a>> {
    let mut pending: Vec<_> = layers.iter().rev().collect();
    std::iter::from_fn(move || pending.pop().inspect(|layer| pending.extend(layer.layers.iter().rev())))
}

fn create_map(record: &MapRecord, is_infinite: bool) -> ReadResult<TileMap> {
    let staggers = [("y", [Stagger::OddRows, Stagger::EvenRows]), ("x", [Stagger::OddColumns, Stagger::EvenColumns])];
    let stagger = select_keyword("staggeraxis", record.stagger_axis.as_deref(), &staggers)?
        [select_keyword("staggerindex", record.stagger_index.as_deref(), &[("odd", 0), ("even", 1)])?];
    let orientations = [
        ("orthogonal", Orientation::Orthogonal),
        ("isometric", Orientation::Isometric),
        ("staggered", Orientation::Staggered(stagger)),
        ("hexagonal", Orientation::Hexagonal { stagger, side_length: record.hex_side_length.unwrap_or(0) }),
    ];
    let orientation = select_keyword("orientation", record.orientation.as_deref(), &orientations)?;
    let tile_size = [require("tilewidth", record.tile_width)?, require("tileheight", record.tile_height)?];
    let default_count = is_infinite.then_some(0);
    let cell_counts = [
        require("width", record.column_count.or(default_count))?,
        require("height", record.row_count.or(default_count))?,
    ];
    if !is_infinite {
        check_cell_counts(cell_counts)?;
    }
    let mut map = TileMap::new(orientation, tile_size, cell_counts).map_err(|error| error.to_string())?;
    let orders = [
        ("right-down", [false, false]),
        ("right-up", [false, true]),
        ("left-down", [true, false]),
        ("left-up", [true, true]),
    ];
    let [is_leftward, is_upward] = select_keyword("renderorder", record.render_order.as_deref(), &orders)?;
    // Tiled applies the render order only to orthogonal maps.
    if orientation == Orientation::Orthogonal {
        map.render_order = RenderOrder { is_leftward, is_upward };
    }
    let background = record.background.as_deref().filter(|text| !text.is_empty());
    map.background = background.map(|text| parse_scalar("backgroundcolor", text)).transpose()?;
    map.parallax_origin = vec2(record.parallax_origin_x.unwrap_or(0.0), record.parallax_origin_y.unwrap_or(0.0));
    Ok(map)
}
