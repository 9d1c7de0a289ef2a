use super::TileRef;

/// The colours of a tile's edges and corners, clockwise from the top edge, as Tiled orders them. 0 is no colour.
pub(super) type WangId = [u8; 8];

/// The cell offset in the direction of each entry of a [`WangId`].
pub(super) const WANG_DIRECTIONS: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// The parts of a tile that must match its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WangKind {
    Edge,
    Corner,
    Mixed,
}

impl WangKind {
    /// Returns `id` with the entries that this kind ignores cleared.
    pub fn mask_id(self, id: WangId) -> WangId {
        let ignored = [Self::Corner, Self::Edge];
        std::array::from_fn(|index| if ignored[index % 2] == self { 0 } else { id[index] })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct WangTile {
    pub tile_id: u32,
    pub wang_id: WangId,
    pub probability: f32,
}

/// Tiles labelled by what is at their edges and corners, for an [`Autotiler`](super::Autotiler).
///
/// A set has one or more *colours*, such as grass and sand, numbered from 1. A set that is created in code has one.
#[doc(alias = "TerrainSet")]
#[derive(Clone, Debug)]
pub struct WangSet {
    /// Its name.
    pub name: String,
    /// The name of each colour. Colour 1 is at index 0.
    pub color_names: Vec<String>,
    pub(super) kind: WangKind,
    pub(super) tiles: Vec<WangTile>,
    /// The x, y and diagonal flips that may be applied to fill a gap in the set.
    pub(super) allowed_flips: Vec<[bool; 3]>,
}

impl WangSet {
    /// Creates an edge set, as for roads or fences. `tile_ids` is indexed by the sum of the connected sides: top 1,
    /// right 2, bottom 4, left 8.
    pub fn from_edge_tiles(name: impl Into<String>, tile_ids: [u32; 16]) -> Self {
        Self::from_masks(name.into(), WangKind::Edge, &tile_ids, |mask| mask & 0b1010_1010 == 0)
    }

    /// Creates a corner set, as for patches of ground. `tile_ids` is indexed by the sum of the covered corners: top
    /// right 1, bottom right 2, bottom left 4, top left 8.
    pub fn from_corner_tiles(name: impl Into<String>, tile_ids: [u32; 16]) -> Self {
        Self::from_masks(name.into(), WangKind::Corner, &tile_ids, |mask| mask & 0b0101_0101 == 0)
    }

    /// Creates a blob set. `tile_ids` is in ascending order of the sum of the connected neighbours: top 1, top right 2,
    /// right 4, and so on clockwise to top left 128. A corner counts only if both sides next to it do, which leaves 47
    /// sums: 0, 1, 4, 5, 7, 16 and so on to 255.
    pub fn from_blob_tiles(name: impl Into<String>, tile_ids: [u32; 47]) -> Self {
        let is_valid = |mask: u8| mask & 0b1010_1010 & !(mask.rotate_left(1) & mask.rotate_right(1)) == 0;
        Self::from_masks(name.into(), WangKind::Mixed, &tile_ids, is_valid)
    }

    fn from_masks(name: String, kind: WangKind, tile_ids: &[u32], is_valid: fn(u8) -> bool) -> Self {
        let create_tile = |(mask, &tile_id): (u8, _)| WangTile {
            tile_id,
            wang_id: std::array::from_fn(|bit| mask >> bit & 1),
            probability: 1.0,
        };
        let tiles = (0..=u8::MAX).filter(|&mask| is_valid(mask)).zip(tile_ids).map(create_tile).collect();
        Self { color_names: vec![name.clone()], name, kind, tiles, allowed_flips: Vec::new() }
    }
}

/// Returns the colours that a tile with `id` shows under the flips of `tile`.
pub(super) fn flip_wang_id(id: WangId, tile: TileRef) -> WangId {
    std::array::from_fn(|mut index| {
        // Each flip mirrors the ring of eight entries. They are undone in reverse order to find the source entry.
        for (is_set, mirror) in [(tile.flip_y(), 12), (tile.flip_x(), 8), (tile.flip_diagonal(), 14)] {
            index = if is_set { (mirror - index) % 8 } else { index };
        }
        id[index]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flips_move_colors_as_they_move_pixels() {
        let id = [0, 1, 2, 3, 4, 5, 6, 7];
        for flags in 0..8 {
            let tile = TileRef(1 | flags << 29);
            for (source, (x, y)) in WANG_DIRECTIONS.into_iter().enumerate() {
                let moved = tile.get_flip_transform(false).apply([x as f32, y as f32]);
                let target = WANG_DIRECTIONS.iter().position(|&offset| offset == (moved.x as i32, moved.y as i32));
                assert_eq!(flip_wang_id(id, tile)[target.unwrap()], id[source], "flags {flags:03b}");
            }
        }
    }
}
