//! Damaged PNG and BMP files, of the kinds that their decoders treat differently.

use crate::{
    aseprite_writer::{dwords, zlib},
    support::{assert_refused, assets, damage},
};
use engine::{Image, Result};

fn load(file: Vec<u8>) -> Result<Image> {
    assets(&[], &[("a", file)]).image("a")
}

/// A PNG with right checksums, so that damage gets past them. `parts` are the 13 bytes of its header, 12 of a palette,
/// and then its rows.
fn png(parts: &[u8]) -> Vec<u8> {
    let chunk = |kind: &[u8], data: &[u8]| {
        let mut sum = flate2::Crc::new();
        sum.update(&[kind, data].concat());
        [&(data.len() as u32).to_be_bytes(), kind, data, &sum.sum().to_be_bytes()].concat()
    };
    let (header, rest) = parts.split_at(parts.len().min(13));
    let (palette, rows) = rest.split_at(rest.len().min(12));
    let chunks = [chunk(b"IHDR", header), chunk(b"PLTE", palette), chunk(b"IDAT", &zlib(rows)), chunk(b"IEND", &[])];
    [b"\x89PNG\r\n\x1a\n", &chunks.concat()[..]].concat()
}

fn png_parts(side: u32, bits: u8, colors: u8, interlace: u8) -> Vec<u8> {
    // Each byte is also a valid filter, wherever a row starts.
    let rows: Vec<u8> = (0..80).map(|at| at % 4).collect();
    [&side.to_be_bytes(), &side.to_be_bytes(), &[bits, colors, 0, 0, interlace][..], &[9; 12], &rows].concat()
}

/// `table` is the palette, or the masks of the channels.
fn bmp(side: u32, bits: u32, compression: u32, table: &[u32], rows: &[u8]) -> Vec<u8> {
    let (start, colors) = (54 + 4 * table.len() as u32, if bits > 8 { 0 } else { table.len() as u32 });
    let header = [0, 0, start, 40, side, side, bits << 16 | 1, compression, rows.len() as u32, 0, 0, colors, 0];
    [b"BM", &dwords(&header)[..], &dwords(table), rows].concat()
}

#[test]
fn a_damaged_png_gives_an_error_or_a_picture() {
    for parts in [png_parts(3, 8, 6, 0), png_parts(3, 2, 3, 1), png_parts(3, 16, 2, 1)] {
        damage(&parts, |parts| load(png(&parts)));
        damage(&png(&parts), load);
    }
}

#[test]
fn a_damaged_bmp_gives_an_error_or_a_picture() {
    let runs = [2, 1, 0, 0, 1, 0, 1, 1, 0, 1];
    damage(&bmp(2, 24, 0, &[], &[7; 16]), load);
    damage(&bmp(2, 1, 0, &[0, 0xff], &[0x40; 8]), load);
    damage(&bmp(2, 8, 1, &[0, 0xff], &runs), load);
    damage(&bmp(2, 16, 3, &[0xf800, 0x07e0, 0x001f], &[7; 8]), load);
}

#[test]
fn a_tiny_file_that_claims_an_enormous_picture_is_refused_by_name() {
    for side in [16_385, 60_000, 1 << 20, i32::MAX as u32] {
        assert_refused(load(png(&png_parts(side, 8, 6, 0))), &["a: ", "16384"]);
        assert_refused(load(bmp(side, 24, 0, &[], &[7; 16])), &["a: ", "16384"]);
    }
}
