//! Files of each format, at any size.

use crate::aseprite_writer::{dwords, file, layer, pixels, zlib};
use base64::{Engine, engine::general_purpose::STANDARD};
use engine::{Color, Image};
use flate2::{Compression, read::GzEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};
use std::io::Read;

pub fn png(width: u32, height: u32) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    let image = Image::from_fn(width, height, |x, y| Color::rgb(x as u8, y as u8, (x ^ y) as u8));
    image.and_then(|image| image.save(file.path())).expect("a small picture");
    std::fs::read(file.path()).expect("the file just written")
}

/// Of 24 bits a pixel. `width` is a multiple of four, so that its rows need no padding.
pub fn bmp(width: u32, height: u32) -> Vec<u8> {
    let header = dwords(&[0, 0, 54, 40, width, height, 24 << 16 | 1, 0, 0, 0, 0, 0, 0]);
    b"BM".iter().copied().chain(header).chain((0..width * height * 3).map(|at| at as u8)).collect()
}

fn random_cells(count: u32) -> Vec<u32> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(|_| random.u32(1..=64)).collect()
}

fn xml_map(columns: u32, rows: u32, layer: String) -> Vec<u8> {
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>"#;
    format!(r#"<map width="{columns}" height="{rows}" tilewidth="16" tileheight="16">{tileset}{layer}</map>"#).into()
}

fn json_map(columns: u32, rows: u32, layer: Value) -> Vec<u8> {
    let tileset = json!({ "firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "tiles.png" });
    json!({ "width": columns, "height": rows, "tilewidth": 16, "tileheight": 16, "tilesets": [tileset], "layers": [layer] })
        .to_string()
        .into()
}

pub fn tmx(columns: u32, rows: u32, encoding: &str) -> Vec<u8> {
    let cells = random_cells(columns * rows);
    let base64 = |compression, bytes: Vec<u8>| {
        (format!(r#"encoding="base64" compression="{compression}""#), STANDARD.encode(bytes))
    };
    let (attributes, data) = match encoding {
        "XML" => (String::new(), cells.iter().map(|gid| format!("<tile gid=\"{gid}\"/>\n")).collect()),
        "CSV" => (r#"encoding="csv""#.into(), cells.iter().map(u32::to_string).collect::<Vec<_>>().join(",")),
        "zlib" => base64(encoding, zlib(&dwords(&cells))),
        "gzip" => base64(encoding, gzip(&dwords(&cells))),
        "zstd" => base64(encoding, compress_to_vec(&dwords(&cells)[..], CompressionLevel::Fastest)),
        _ => base64("", dwords(&cells)),
    };
    let layer = format!(r#"<layer width="{columns}" height="{rows}"><data {attributes}>{data}</data></layer>"#);
    xml_map(columns, rows, layer)
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).expect("memory can be read");
    packed
}

pub fn tmj(columns: u32, rows: u32) -> Vec<u8> {
    let layer = json!({ "type": "tilelayer", "width": columns, "height": rows, "data": random_cells(columns * rows) });
    json_map(columns, rows, layer)
}

pub fn tmx_objects(count: u32) -> Vec<u8> {
    let properties = r#"<properties><property name="worth" type="int" value="5"/></properties>"#;
    let object =
        |id| format!(r#"<object id="{id}" type="coin" gid="3" x="{id}" y="{}">{properties}</object>"#, id % 97);
    xml_map(1, 1, format!("<objectgroup>{}</objectgroup>", (0..count).map(object).collect::<String>()))
}

pub fn tmj_objects(count: u32) -> Vec<u8> {
    let properties = json!([{ "name": "worth", "type": "int", "value": 5 }]);
    let object = |id| json!({ "id": id, "type": "coin", "gid": 3, "x": id, "y": id % 97, "properties": properties });
    json_map(1, 1, json!({ "type": "objectgroup", "objects": (0..count).map(object).collect::<Value>() }))
}

/// Frames of 64 x 64, with three translucent layers.
pub fn aseprite(frames: u32) -> Vec<u8> {
    let paint: Vec<_> = (0..64 * 64).flat_map(|at: u32| [at as u8, (at / 64) as u8, 90, 200]).collect();
    let mut frames = vec![[0, 1, 2].map(|layer| pixels(layer, [64, 64], &paint)).to_vec(); frames as usize];
    frames[0].splice(..0, vec![layer(1, 0, 0, 0, 255); 3]);
    file([64, 64], 32, 1, &frames)
}

/// With a tag for every five frames.
pub fn json_sheet(frames: u32) -> Vec<u8> {
    let frame =
        |n| (format!("hero {n:05}"), json!({ "frame": { "x": n % 4 * 32, "y": 0, "w": 32, "h": 32 }, "duration": 80 }));
    let tag = |n| json!({ "name": format!("move {n}"), "from": 5 * n, "to": 5 * n + 4 });
    let meta = json!({ "image": "tiles.png", "frameTags": (0..frames / 5).map(tag).collect::<Value>() });
    json!({ "frames": (0..frames).map(frame).collect::<Value>(), "meta": meta }).to_string().into()
}

/// Leaves with an outline, every other one with a gradient.
pub fn svg(paths: u32) -> Vec<u8> {
    let gradient =
        r#"<linearGradient id="g"><stop stop-color="teal"/><stop offset="1" stop-color="gold"/></linearGradient>"#;
    let leaf = |n: u32| {
        let (x, y, fill) = (n * 37 % 600, n * 53 % 320, ["olive", "url(#g)"][n as usize % 2]);
        format!(r#"<path d="M{x} {y}c20 0 30 10 30 30c-20 0-30-10-30-30z" fill="{fill}" stroke="black"/>"#)
    };
    let leaves: String = (0..paths).map(leaf).collect();
    page(640, 360, format!("{gradient}<g>{leaves}</g>"))
}

/// A level line, so that all its dashes lie side by side: the worst case for filling row by row.
pub fn dashes(count: u32) -> Vec<u8> {
    let length = count * 3 / 2;
    page(length, 8, format!(r#"<path d="M0 4H{length}" stroke="black" stroke-width="4" stroke-dasharray="1 0.5"/>"#))
}

fn page(width: u32, height: u32, body: String) -> Vec<u8> {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{body}</svg>"#).into()
}
