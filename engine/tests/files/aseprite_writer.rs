//! Writes small Aseprite files, by the format's specification.

use flate2::{Compression, read::ZlibEncoder};
use std::io::Read;

pub fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

pub fn dwords(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as i32]), text.as_bytes()].concat()
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    ZlibEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).unwrap();
    packed
}

/// A chunk, a frame or a file: its size, its type or magic number, and its parts.
pub fn block(kind: i32, parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [dwords(&[body.len() as u32 + 6]), words(&[kind]), body].concat()
}

/// Each frame is a list of chunks, and lasts 10 ms longer than the one before. Palette entry 1 is the transparent one.
pub fn file([width, height]: [i32; 2], depth: i32, flags: u32, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut header =
        [words(&[frames.len() as i32, width, height, depth]), dwords(&[flags]), vec![0; 10], vec![1]].concat();
    header.resize(122, 0);
    let frame = |(chunks, number): (&Vec<Vec<u8>>, i32)| {
        block(0xf1fa, &[words(&[chunks.len() as i32, 10 * number, 0, 0, 0]), chunks.concat()])
    };
    block(0xa5e0, &[header, frames.iter().zip(1..).flat_map(frame).collect()])
}

/// `kind` is 0 for pixels, 1 for a group, and 2 for tiles of tileset 0.
pub fn layer(flags: i32, kind: i32, depth: i32, blend: i32, opacity: u8) -> Vec<u8> {
    block(0x2004, &[words(&[flags, kind, depth, 0, 0, blend]), vec![opacity, 0, 0, 0], string("layer"), dwords(&[0])])
}

pub fn cel(layer: i32, [x, y]: [i32; 2], z_index: i32, kind: i32, rest: &[Vec<u8>]) -> Vec<u8> {
    block(0x2005, &[words(&[layer, x, y]), vec![255], words(&[kind, z_index]), vec![0; 5], rest.concat()])
}

/// A compressed cel at the origin.
pub fn pixels(layer: i32, size: [i32; 2], bytes: &[u8]) -> Vec<u8> {
    cel(layer, [0, 0], 0, 2, &[words(&size), zlib(bytes)])
}
