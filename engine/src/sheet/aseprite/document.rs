use super::{
    blend::Blend,
    bytes::{Bytes, Result},
};
use crate::{
    PlayOrder,
    sheet::{Slice, SliceKey, Tag},
};
use common::{Rect, ms, vec2};
use flate2::bufread::ZlibDecoder;
use std::{
    collections::{BTreeMap, HashMap},
    io::Read,
    rc::Rc,
    time::Duration,
};

/// How deep groups of layers may nest.
const MAX_DEPTH: usize = 64;
/// The most bytes in all tilesets, unpacked.
const MAX_TILESET_BYTES: u64 = 1 << 28;

/// The type of a colour profile chunk that embeds a profile.
const ICC_PROFILE: usize = 2;

pub type Palette = [[u8; 4]; 256];

#[derive(Default)]
pub struct Document<'a> {
    pub width: usize,
    pub height: usize,
    /// 4 for RGBA, 2 for grey and alpha, 1 for an index into the palette.
    pub pixel_bytes: usize,
    pub transparent_index: u8,
    pub layers: Vec<Layer>,
    pub tilesets: HashMap<u32, Tileset>,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    pub warnings: Vec<String>,
    flags: u32,
    /// The last layer seen at each depth.
    ancestors: Vec<usize>,
    has_new_palette: bool,
    tileset_bytes: u64,
}

pub struct Layer {
    /// Whether it and all its groups are exported.
    pub shown: bool,
    pub is_background: bool,
    pub blend: Blend,
    pub opacity: u8,
    pub tileset: Option<u32>,
    /// The groups around it that are flattened apart before they are blended, from the outermost.
    pub groups: Vec<usize>,
    is_apart: bool,
}

pub struct Frame<'a> {
    pub time: Duration,
    pub palette: Rc<Palette>,
    /// By layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
}

#[derive(Clone, Copy)]
pub struct Cel<'a> {
    pub x: i32,
    pub y: i32,
    pub opacity: u8,
    pub z_index: i32,
    pub content: Content<'a>,
}

#[derive(Clone, Copy)]
pub struct Content<'a> {
    /// In pixels, or in tiles.
    pub width: usize,
    pub height: usize,
    pub tiles: Option<TileFormat>,
    pub is_compressed: bool,
    pub data: &'a [u8],
}

#[derive(Clone, Copy)]
pub struct TileFormat {
    pub bytes: usize,
    pub id_mask: u32,
    /// The masks of the horizontal, vertical and diagonal flips.
    pub flip_masks: [u32; 3],
}

pub struct Tileset {
    pub width: usize,
    pub height: usize,
    pub is_zero_empty: bool,
    /// Tile after tile.
    pub pixels: Vec<u8>,
}

impl<'a> Document<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self> {
        if file.get(4..6) != Some(&[0xe0, 0xa5]) {
            return Err("this is not an Aseprite file".into());
        }
        let mut file = Bytes(file);
        let mut header = Bytes(&file.take(128)?[6..]);
        let (frames, width, height, depth) = (header.word()?, header.word()?, header.word()?, header.word()?);
        if !matches!(depth, 8 | 16 | 32) {
            return Err(format!("a colour depth of {depth} bits is not 8, 16 or 32"));
        }
        let (flags, default_time) = (header.dword()?, header.word()?);
        header.take(8)?;
        let transparent_index = header.byte()?;
        let mut document = Self { width, height, pixel_bytes: depth / 8, transparent_index, flags, ..Self::default() };
        header.take(5)?;
        let [pixel_width, pixel_height] = header.array()?;
        if pixel_width != pixel_height && pixel_width.min(pixel_height) > 0 {
            document.warnings.push(format!("its pixel ratio of {pixel_width}:{pixel_height} is ignored"));
        }
        for number in 0..frames {
            let frame = file.block().and_then(|frame| document.frame(frame, default_time));
            document.frames.push(frame.map_err(|cause| format!("frame {number}: {cause}"))?);
        }
        // Aseprite keeps a tag's end when frames under it go, and plays it as far as there are frames.
        for tag in &mut document.tags {
            tag.frames = tag.frames.start.min(frames.saturating_sub(1))..tag.frames.end.min(frames.max(1));
        }
        Ok(document)
    }

    fn frame(&mut self, mut bytes: Bytes<'a>, default_time: usize) -> Result<Frame<'a>> {
        if bytes.word()? != 0xf1fa {
            return Err("its header is damaged".into());
        }
        let (old_count, time, _, count) = (bytes.word()?, bytes.word()?, bytes.word()?, bytes.dword()?);
        let mut frame = Frame {
            time: ms(if time == 0 { default_time } else { time } as u64),
            palette: self.frames.last().map_or_else(|| Rc::new([[0, 0, 0, 255]; 256]), |last| last.palette.clone()),
            cels: BTreeMap::new(),
        };
        for _ in 0..if count == 0 { old_count } else { count as usize } {
            let mut chunk = bytes.block()?;
            match chunk.word()? {
                0x0004 if !self.has_new_palette => old_palette(chunk, Rc::make_mut(&mut frame.palette), 255)?,
                0x0011 if !self.has_new_palette => old_palette(chunk, Rc::make_mut(&mut frame.palette), 63)?,
                0x2004 => self.layer(chunk)?,
                0x2005 => frame.cels.extend(self.cel(chunk)?),
                0x2007 if self.frames.is_empty() && chunk.word()? == ICC_PROFILE => {
                    self.warnings.push("its ICC colour profile is ignored".into());
                }
                0x2018 => self.tags(chunk)?,
                0x2019 => {
                    self.has_new_palette = true;
                    palette(chunk, Rc::make_mut(&mut frame.palette))?;
                }
                0x2022 => self.slices.push(slice(chunk)?),
                0x2023 => self.tileset(chunk)?,
                _ => {}
            }
        }
        Ok(frame)
    }

    fn layer(&mut self, mut chunk: Bytes) -> Result<()> {
        let (flags, kind, depth) = (chunk.word()?, chunk.word()?, chunk.word()?);
        chunk.take(4)?;
        let (blend, opacity) = (chunk.word()?, chunk.byte()?);
        chunk.take(3)?;
        let name = chunk.string()?;
        if depth > MAX_DEPTH || self.layers.len() > usize::from(u16::MAX) {
            return Err(format!("its layers are over the limit of 65536, nested {MAX_DEPTH} deep"));
        }
        let (is_visible, is_background, is_reference) = (flags & 1 != 0, flags & 8 != 0, flags & 64 != 0);
        let (has_opacity, groups_blend, is_group) = (self.flags & 1 != 0, self.flags & 2 != 0, kind == 1);
        let blends = !is_background && (groups_blend || !is_group);
        let blend = if blends { Blend::new(blend, self.pixel_bytes == 2) } else { Some(Blend::Normal) };
        self.ancestors.truncate(depth);
        let is_hidden = self.ancestors.last().is_some_and(|&parent| !self.layers[parent].shown);
        let layer = Layer {
            shown: is_visible && !is_reference && !is_hidden,
            is_background,
            blend: blend.ok_or_else(|| format!("the layer {name:?} has an unknown blend mode"))?,
            opacity: if blends && has_opacity { opacity } else { 255 },
            tileset: (kind == 2).then(|| chunk.dword()).transpose()?,
            groups: self.ancestors.iter().copied().filter(|&group| self.layers[group].is_apart).collect(),
            is_apart: is_group && groups_blend,
        };
        self.ancestors.push(self.layers.len());
        self.layers.push(layer);
        Ok(())
    }

    /// A cel and its layer, unless it links to an empty one.
    fn cel(&self, mut chunk: Bytes<'a>) -> Result<Option<(usize, Cel<'a>)>> {
        let (layer, x, y, opacity) = (chunk.word()?, chunk.short()?, chunk.short()?, chunk.byte()?);
        let (kind, z_index) = (chunk.word()?, chunk.short()?);
        chunk.take(5)?;
        if layer >= self.layers.len() {
            return Err(format!("a cel is on layer {layer}, which does not exist"));
        }
        let content = match kind {
            1 => {
                let original = self.frames.get(chunk.word()?).ok_or("a cel links to no earlier frame")?;
                original.cels.get(&layer).map(|cel| cel.content)
            }
            0 | 2 | 3 => {
                let (width, height) = (chunk.word()?, chunk.word()?);
                let tiles = (kind == 3).then(|| tile_format(&mut chunk)).transpose()?;
                Some(Content { width, height, tiles, is_compressed: kind != 0, data: chunk.0 })
            }
            _ => return Err(format!("a cel is of the unknown type {kind}")),
        };
        Ok(content.map(|content| (layer, Cel { x, y, opacity, z_index, content })))
    }

    fn tags(&mut self, mut chunk: Bytes) -> Result<()> {
        let count = chunk.word()?;
        chunk.take(8)?;
        for _ in 0..count {
            let (from, to, direction, repeat) = (chunk.word()?, chunk.word()?, chunk.byte()?, chunk.word()?);
            chunk.take(10)?;
            let order = match direction {
                1 => PlayOrder::Reverse,
                2 => PlayOrder::PingPong,
                3 => PlayOrder::ReversePingPong,
                _ => PlayOrder::Forward,
            };
            self.tags.push(Tag { name: chunk.string()?, frames: from..to + 1, order, repeat: repeat as u32 });
        }
        Ok(())
    }

    fn tileset(&mut self, mut chunk: Bytes) -> Result<()> {
        let (id, flags, count) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
        let (width, height) = (chunk.word()?, chunk.word()?);
        chunk.take(16)?;
        let name = chunk.string()?;
        if flags & 2 == 0 {
            return Err(format!("the tileset {name:?} is kept in another file, which is not supported"));
        }
        let link_and_length = if flags & 1 == 0 { 4 } else { 12 };
        chunk.take(link_and_length)?;
        let size = (width as u64 * height as u64 * self.pixel_bytes as u64).saturating_mul(count.into());
        self.tileset_bytes = self.tileset_bytes.saturating_add(size);
        if self.tileset_bytes > MAX_TILESET_BYTES {
            return Err(format!("its tilesets are over the limit of {} MiB", MAX_TILESET_BYTES >> 20));
        }
        let mut pixels = Vec::new();
        let unpacked = ZlibDecoder::new(chunk.0).take(size).read_to_end(&mut pixels);
        if width == 0 || height == 0 || unpacked.ok() != Some(size as usize) {
            return Err(format!("the tileset {name:?} is damaged"));
        }
        self.tilesets.insert(id, Tileset { width, height, is_zero_empty: flags & 4 != 0, pixels });
        Ok(())
    }
}

fn tile_format(chunk: &mut Bytes) -> Result<TileFormat> {
    let (bits, id_mask) = (chunk.word()?, chunk.dword()?);
    let flip_masks = [chunk.dword()?, chunk.dword()?, chunk.dword()?];
    chunk.take(10)?;
    match bits {
        8 | 16 | 32 => Ok(TileFormat { bytes: bits / 8, id_mask, flip_masks }),
        _ => Err(format!("tiles of {bits} bits are not supported")),
    }
}

fn palette(mut chunk: Bytes, palette: &mut Palette) -> Result<()> {
    let (_, first, last) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
    chunk.take(8)?;
    // A pixel is one byte, so it cannot name a later colour.
    for index in first..=last.min(255) {
        let has_name = chunk.word()? & 1 != 0;
        palette[index as usize] = chunk.array()?;
        if has_name {
            chunk.string()?;
        }
    }
    Ok(())
}

/// `full` is the highest value of a channel.
fn old_palette(mut chunk: Bytes, palette: &mut Palette, full: u32) -> Result<()> {
    let mut index = 0;
    for _ in 0..chunk.word()? {
        index += usize::from(chunk.byte()?);
        // A count of 0 means 256.
        for _ in 0..=chunk.byte()?.wrapping_sub(1) {
            let [r, g, b] = chunk.array()?.map(|channel| ((u32::from(channel) * 255 + full / 2) / full) as u8);
            if let Some(entry) = palette.get_mut(index) {
                *entry = [r, g, b, 255];
            }
            index += 1;
        }
    }
    Ok(())
}

fn slice(mut chunk: Bytes) -> Result<Slice> {
    let (count, flags, _, name) = (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.string()?);
    let point = |chunk: &mut Bytes| -> Result<_> { Ok(vec2(chunk.long()? as f32, chunk.long()? as f32)) };
    let area = |chunk: &mut Bytes| -> Result<_> { Ok(Rect::at(point(chunk)?, point(chunk)?)) };
    let key = |_| {
        let (frame, bounds) = (chunk.dword()? as usize, area(&mut chunk)?);
        let center = (flags & 1 != 0).then(|| area(&mut chunk)).transpose()?;
        let pivot = (flags & 2 != 0).then(|| point(&mut chunk)).transpose()?;
        Ok((frame, SliceKey::relative(bounds, center, pivot)))
    };
    Ok(Slice::new(name, (0..count).map(key).collect::<Result<_>>()?))
}
