//! Map files of any size, laid out as their editors write them.

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{
    Compression,
    read::{GzEncoder, ZlibEncoder},
};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;
use std::io::Read;

/// Returns random tiles of 64, in runs of 1 to 8 cells.
pub fn create_cells(count: u32) -> Vec<u32> {
    let mut random = fastrand::Rng::with_seed(1);
    let runs = std::iter::repeat_with(|| std::iter::repeat_n(random.u32(1..=64), random.usize(1..=8)));
    runs.flatten().take(count as usize).collect()
}

fn encode_cells(cells: &[u32], column_count: usize, encoding: &str) -> String {
    if encoding == "csv" {
        let rows = cells.chunks(column_count).map(|row| Vec::from_iter(row.iter().map(u32::to_string)).join(","));
        return format!("\n{}\n", Vec::from_iter(rows).join(",\n"));
    }
    let (bytes, mut compressed) = (Vec::from_iter(cells.iter().flat_map(|cell| cell.to_le_bytes())), Vec::new());
    match encoding {
        "zlib" => _ = ZlibEncoder::new(&bytes[..], Compression::default()).read_to_end(&mut compressed),
        "gzip" => _ = GzEncoder::new(&bytes[..], Compression::default()).read_to_end(&mut compressed),
        "zstd" => compressed = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => compressed = bytes,
    }
    format!("\n   {}\n  ", STANDARD.encode(compressed))
}

fn create_map(side: u32, is_infinite: bool, layer: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16" infinite="{}">
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="64" columns="8">
  <image source="tiles.png" width="128" height="128"/></tileset>{layer}</map>"#,
        u8::from(is_infinite)
    )
}

fn create_layer(side: u32, encoding: &str, data: &str) -> String {
    let attributes = match encoding {
        "csv" | "base64" => format!(r#"encoding="{encoding}""#),
        _ => format!(r#"encoding="base64" compression="{encoding}""#),
    };
    format!(r#"<layer id="1" name="ground" width="{side}" height="{side}"><data {attributes}>{data}</data></layer>"#)
}

pub fn create_tmx(side: u32, encoding: &str) -> String {
    create_map(
        side,
        false,
        &create_layer(side, encoding, &encode_cells(&create_cells(side * side), side as usize, encoding)),
    )
}

/// Creates a square of `chunks_per_side` x `chunks_per_side` chunks of 16 x 16 cells.
pub fn create_infinite_tmx(chunks_per_side: u32, encoding: &str) -> String {
    let side = 16 * chunks_per_side;
    let create_chunk = |(cells, index): (&[u32], u32)| {
        let (x, y, data) =
            (index % chunks_per_side * 16, index / chunks_per_side * 16, encode_cells(cells, 16, encoding));
        format!("\n   <chunk x=\"{x}\" y=\"{y}\" width=\"16\" height=\"16\">{data}</chunk>")
    };
    let chunks: String = create_cells(side * side).chunks(256).zip(0..).map(create_chunk).collect();
    create_map(side, true, &create_layer(side, encoding, &chunks))
}

pub fn create_object_tmx(count: u32) -> String {
    let create_object = |id: u32| {
        let attributes =
            format!(r#"id="{id}" type="coin" gid="3" x="{}.5" y="{}" width="16" height="16""#, id % 997, id / 97);
        format!(
            "\n  <object {attributes}>\n   <properties>\n    <property name=\"worth\" type=\"int\" value=\"5\"/>\n   </properties>\n  </object>"
        )
    };
    create_map(
        64,
        false,
        &format!(
            r#"<objectgroup id="1" name="coins">{}</objectgroup>"#,
            String::from_iter((1..=count).map(create_object))
        ),
    )
}

/// Each level has an IntGrid layer with a tile in every cell, and a second tile in every seventh.
pub fn create_ldtk(level_count: usize, [column_count, row_count]: [u32; 2]) -> String {
    let cells = create_cells(column_count * row_count);
    let create_tile = |index: usize| {
        let (x, y, id) = (index as u32 % column_count * 16, index as u32 / column_count * 16, cells[index] - 1);
        format!(r#"{{"px":[{x},{y}],"src":[{},{}],"f":0,"t":{id},"d":[1,{index}],"a":1}}"#, id % 8 * 16, id / 8 * 16)
    };
    let tiles = Vec::from_iter((0..cells.len()).chain((0..cells.len()).step_by(7)).map(create_tile)).join(",\n");
    let layer = json!({ "__identifier": "Walls", "__type": "IntGrid", "__cWid": column_count, "__cHei": row_count, "__gridSize": 16,
        "__tilesetDefUid": 2, "layerDefUid": 1, "intGridCsv": Vec::from_iter(cells.iter().map(|gid| gid % 2)), "autoLayerTiles": "TILES" });
    let level = json!({ "identifier": "Level", "pxWid": column_count * 16, "pxHei": row_count * 16, "layerInstances": [layer] });
    let definitions = json!({ "layers": [{ "uid": 1, "intGridValues": [{ "value": 1, "color": "#000000" }] }],
        "tilesets": [{ "uid": 2, "identifier": "Tiles", "relPath": "tiles.png", "tileGridSize": 16 }] });
    let project = json!({ "defs": definitions, "worldLayout": "LinearHorizontal", "levels": vec![level; level_count] });
    project.to_string().replace("\"TILES\"", &format!("[{tiles}]"))
}
