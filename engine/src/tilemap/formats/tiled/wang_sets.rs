use super::{
    super::ReadResult,
    records::{NameRecord, TilesetRecord, TransformationsRecord, WangSetRecord, WangTileRecord},
    scalar::select_keyword,
};
use crate::tilemap::{
    WangSet,
    wang::{WangKind, WangTile},
};
use std::collections::HashMap;

/// Takes the Wang sets out of `tileset`, including the terrains of Tiled 1.4 and earlier.
pub fn convert_wang_sets(tileset: &mut TilesetRecord) -> ReadResult<Vec<WangSet>> {
    let mut records = std::mem::take(&mut tileset.wang_sets);
    if !tileset.terrains.is_empty() {
        records.push(convert_terrains(tileset));
    }
    let probabilities: HashMap<_, _> = tileset.tiles.iter().filter_map(|tile| tile.id.zip(tile.probability)).collect();
    let allowed_flips = list_allowed_flips(&tileset.transformations);
    let convert_set = |record: WangSetRecord| {
        let kinds = [("mixed", WangKind::Mixed), ("edge", WangKind::Edge), ("corner", WangKind::Corner)];
        let kind = match (record.edge_colors.len(), record.corner_colors.len()) {
            (1.., 0) => WangKind::Edge,
            (0, 1..) => WangKind::Corner,
            _ => select_keyword("a Wang set's type", record.kind.as_deref(), &kinds)?,
        };
        let convert_tile = |tile: &WangTileRecord| {
            let mut wang_id = tile.wang_id;
            // Old corner colours are numbered after the edge colours.
            for color in wang_id.iter_mut().skip(1).step_by(2).filter(|color| **color != 0) {
                *color = color.saturating_add(record.edge_colors.len() as u8);
            }
            let is_flipped = [tile.is_flipped_x, tile.is_flipped_y, tile.is_flipped_diagonally].contains(&Some(true));
            let tile_id = tile.tile_id.filter(|_| !is_flipped)?;
            Some(WangTile {
                tile_id,
                wang_id,
                probability: probabilities.get(&tile_id).map_or(1.0, |value| value.max(0.0)),
            })
        };
        let tiles = record.tiles.iter().filter_map(convert_tile).collect();
        let colors = [record.colors, record.edge_colors, record.corner_colors].into_iter().flatten();
        let color_names = colors.map(|color: NameRecord| color.name.unwrap_or_default()).collect();
        Ok(WangSet {
            name: record.name.unwrap_or_default(),
            color_names,
            kind,
            tiles,
            allowed_flips: allowed_flips.clone(),
        })
    };
    records.into_iter().map(convert_set).collect()
}

/// Tiled itself opens old terrains as a corner set named "Terrains".
fn convert_terrains(tileset: &mut TilesetRecord) -> WangSetRecord {
    let tiles = tileset.tiles.iter().filter_map(|tile| {
        let [top_left, top_right, bottom_left, bottom_right] =
            tile.terrain?.map(|index| u8::try_from(index.saturating_add(1)).unwrap_or(0));
        let wang_id = [0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left];
        Some(WangTileRecord { tile_id: tile.id, wang_id, ..WangTileRecord::default() })
    });
    let (tiles, corner_colors) = (tiles.collect(), std::mem::take(&mut tileset.terrains));
    WangSetRecord { name: Some("Terrains".into()), corner_colors, tiles, ..WangSetRecord::default() }
}

fn list_allowed_flips(record: &TransformationsRecord) -> Vec<[bool; 3]> {
    let [flips_x, flips_y, rotates] =
        [record.allows_flip_x, record.allows_flip_y, record.allows_rotation].map(|flag| flag == Some(true));
    let is_allowed = |&[x, y, diagonal]: &[bool; 3]| {
        // An even number of mirrorings is a rotation.
        let is_rotation = !(x ^ y ^ diagonal);
        if rotates { is_rotation || flips_x || flips_y } else { !diagonal && (flips_x || !x) && (flips_y || !y) }
    };
    (1..8).map(|bits| [1, 2, 4].map(|bit| bits & bit != 0)).filter(is_allowed).collect()
}
