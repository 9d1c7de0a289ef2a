//! Flattens a frame. Each cel is unpacked a row at a time, straight onto the picture.

use super::{
    blend::{Blend, Pixel, scale},
    bytes::Result,
    document::{Cel, Content, Document, Frame, Layer, Palette, TileFormat, Tileset},
};
use display::Image;
use flate2::bufread::ZlibDecoder;
use std::{collections::BTreeMap, io::Read};

/// The most pixels in all frames together, counting one more frame for each level of groups that blend.
const MAX_PIXELS: u64 = 1 << 28;
/// The most pixels in all cels together. Links and tiles let a tiny file ask for any number.
const MAX_PAINTED: u64 = 1 << 31;

/// Refuses a file that would take too much memory or time, before any of that is spent.
pub fn check_cost(document: &Document) -> Result<()> {
    let Document { width, height, .. } = *document;
    if width.min(height) == 0 || width.max(height) > Image::MAX_SIDE as usize {
        return Err(format!("{width} x {height} pixels is outside the limit of 1 to {} a side", Image::MAX_SIDE));
    }
    let area = (width * height) as u64;
    let depth = document.layers.iter().map(|layer| layer.groups.len()).max().unwrap_or(0);
    let frames = document.frames.len();
    if area * (frames + depth) as u64 > MAX_PIXELS {
        return Err(format!("{frames} frames of {width} x {height} are over the limit of {MAX_PIXELS} pixels"));
    }
    let cost = |(&layer, cel): (&usize, &Cel)| {
        let layer = &document.layers[layer];
        let tile = tileset(document, layer).map_or(1, |tileset| tileset.width as u64 * tileset.height as u64);
        let pixels = (cel.content.width as u64 * cel.content.height as u64).saturating_mul(tile);
        if layer.shown { pixels.saturating_add(area * layer.groups.len() as u64) } else { 0 }
    };
    if document.frames.iter().flat_map(|frame| &frame.cels).map(cost).fold(0, u64::saturating_add) > MAX_PAINTED {
        return Err(format!("its cels are over the limit of {MAX_PAINTED} pixels in all"));
    }
    Ok(())
}

pub fn flatten(document: &Document, frame: &Frame) -> Result<Vec<Pixel>> {
    let cels = frame.cels.iter().map(|(&layer, cel)| (layer, cel));
    flatten_group(document, &frame.palette, cels.filter(|&(layer, _)| document.layers[layer].shown).collect(), 0)
}

type Cels<'a> = Vec<(usize, &'a Cel<'a>)>;

fn flatten_group(document: &Document, palette: &Palette, cels: Cels, depth: usize) -> Result<Vec<Pixel>> {
    // A z-index moves a cel that many layers up. Where two then meet, the higher z-index is in front.
    // The background layer is drawn in a pass of its own, so nothing can move behind it.
    let mut stack = BTreeMap::<_, Cels>::new();
    for (layer, cel) in cels {
        let group = document.layers[layer].groups.get(depth);
        let order = group.map_or((layer as i32 + cel.z_index, cel.z_index), |&group| (group as i32, 0));
        stack.entry((!document.layers[layer].is_background, order)).or_default().push((layer, cel));
    }
    let mut pixels = vec![[0; 4]; document.width * document.height];
    for cels in stack.into_values() {
        let (layer, cel) = (&document.layers[cels[0].0], cels[0].1);
        if let Some(group) = layer.groups.get(depth).map(|&group| &document.layers[group]) {
            let inner = flatten_group(document, palette, cels, depth + 1)?;
            group.blend.row(&mut pixels, inner.into_iter(), group.opacity);
        } else {
            let opacity = scale(cel.opacity.into(), layer.opacity.into()) as u8;
            let clear = Some(document.transparent_index).filter(|_| !layer.is_background);
            let mut brush = Brush { document, palette, clear, blend: layer.blend, opacity, pixels: &mut pixels };
            match cel.content.tiles {
                Some(format) => brush.tiles(cel, format, tileset(document, layer).ok_or("a tileset is missing")?)?,
                None => rows(cel.content, document.pixel_bytes, |y, row| {
                    brush.row(cel.x.into(), i64::from(cel.y) + y, row)
                })?,
            }
        }
    }
    Ok(pixels)
}

fn tileset<'a>(document: &'a Document, layer: &Layer) -> Option<&'a Tileset> {
    document.tilesets.get(&layer.tileset?)
}

fn rows(content: Content, item_bytes: usize, mut visit: impl FnMut(i64, &[u8])) -> Result<()> {
    let mut stream: Box<dyn Read> =
        if content.is_compressed { Box::new(ZlibDecoder::new(content.data)) } else { Box::new(content.data) };
    let mut row = vec![0; content.width * item_bytes];
    for y in (0..content.height as i64).take_while(|_| content.width > 0) {
        stream.read_exact(&mut row).map_err(|cause| format!("a cel is damaged: {cause}"))?;
        visit(y, &row);
    }
    Ok(())
}

struct Brush<'a> {
    document: &'a Document<'a>,
    palette: &'a Palette,
    /// The palette's entry that is transparent on this layer.
    clear: Option<u8>,
    blend: Blend,
    opacity: u8,
    pixels: &'a mut [Pixel],
}

impl Brush<'_> {
    /// Paints pixels in the file's own format rightward from a point, which may lie outside the picture.
    fn row(&mut self, x: i64, y: i64, row: &[u8]) {
        let Document { width, height, pixel_bytes, .. } = *self.document;
        if !(0..height as i64).contains(&y) || x >= width as i64 {
            return;
        }
        let Some(row) = row.get((-x).max(0) as usize * pixel_bytes..) else { return };
        let target = &mut self.pixels[y as usize * width..][x.max(0) as usize..width];
        let look_up = |&index: &u8| if Some(index) == self.clear { [0; 4] } else { self.palette[usize::from(index)] };
        match pixel_bytes {
            4 => self.blend.row(target, row.as_chunks().0.iter().copied(), self.opacity),
            2 => self.blend.row(target, row.as_chunks().0.iter().map(|&[v, a]| [v, v, v, a]), self.opacity),
            _ => self.blend.row(target, row.iter().map(look_up), self.opacity),
        }
    }

    fn tiles(&mut self, cel: &Cel, format: TileFormat, tileset: &Tileset) -> Result<()> {
        let (width, height, pixel_bytes) = (tileset.width, tileset.height, self.document.pixel_bytes);
        let mut line = Vec::new();
        rows(cel.content, format.bytes, |row, tiles| {
            for (tile, column) in tiles.chunks(format.bytes).zip(0..) {
                let tile = tile.iter().rev().fold(0, |sum, &byte| sum << 8 | u32::from(byte));
                let id = (tile & format.id_mask).unbounded_shr(format.id_mask.trailing_zeros()) as usize;
                let pixels = tileset.pixels.chunks(width * height * pixel_bytes).nth(id);
                let Some(pixels) = pixels.filter(|_| id != 0 || !tileset.is_zero_empty) else { continue };
                let [flip_x, flip_y, swap] = format.flip_masks.map(|mask| tile & mask != 0);
                // With its axes swapped, only the square part of an oblong tile has pixels to show.
                let (columns, lines) = if swap { (width.min(height), width.min(height)) } else { (width, height) };
                let left = i64::from(cel.x) + column * width as i64 + if flip_x { (width - columns) as i64 } else { 0 };
                for v in 0..lines {
                    line.clear();
                    for u in (0..columns).map(|x| if flip_x { columns - 1 - x } else { x }) {
                        let source = if swap { u * width + v } else { v * width + u };
                        line.extend_from_slice(&pixels[source * pixel_bytes..][..pixel_bytes]);
                    }
                    let y = if flip_y { height - 1 - v } else { v };
                    self.row(left, i64::from(cel.y) + row * height as i64 + y as i64, &line);
                }
            }
        })
    }
}
