//! Fonts whose glyphs are images: BMFont files, and grids of equal cells.

mod bmfont;

pub(super) use bmfont::is_descriptor;

use super::TextStyle;
use crate::{Error, Filter, Image, Result, Texture};
use common::{Color, Vec2};
use rustc_hash::FxHashMap;
use std::{collections::hash_map::Entry, path::Path};

pub(crate) struct BitmapGlyph {
    pub texture: Option<Texture>,
    /// From the glyph's origin on the baseline to its top left corner.
    pub offset: Vec2,
    pub advance: f32,
}

/// All lengths are in pixels of its images.
pub(crate) struct BitmapFace {
    /// The font size at which it is drawn pixel for pixel.
    pub size: f32,
    line_height: f32,
    base: f32,
    pub glyphs: Vec<BitmapGlyph>,
    indices: FxHashMap<u32, u32>,
    kerning: FxHashMap<(u32, u32), f32>,
}

impl BitmapFace {
    pub(super) fn from_bmfont(
        name: &Path,
        bytes: &[u8],
        mut load_page: impl FnMut(&str) -> Result<Image>,
    ) -> Result<Self> {
        let descriptor = bmfont::parse_descriptor(bytes).map_err(|cause| Error::from_file(name, cause))?;
        let (line_height, base) = (descriptor.line_height, descriptor.base);
        let size = if descriptor.size >= 1.0 { descriptor.size } else { line_height };
        let mut face = Self {
            size,
            line_height,
            base,
            glyphs: Vec::new(),
            indices: FxHashMap::default(),
            kerning: descriptor.kerning,
        };
        let mut pages = FxHashMap::default();
        for character in descriptor.characters {
            let ([x, y, width, height], id) = (character.region, character.id.cast_signed());
            let mut texture = None;
            if width > 0 && height > 0 {
                let channels = if descriptor.is_packed { character.channels } else { 0 };
                let page = match pages.entry((character.page, channels)) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => {
                        let page_name = descriptor.page_names.get(character.page).filter(|name| !name.is_empty());
                        let report_missing = || {
                            Error::from_file(
                                name,
                                format!("character {id} is on page {}, which has no file", character.page),
                            )
                        };
                        entry.insert(convert_page(
                            load_page(&page_name.ok_or_else(report_missing)?.replace('\\', "/"))?,
                            channels,
                        )?)
                    }
                };
                // Packers let a glyph's padding extend beyond the page.
                let region = page.region(
                    x,
                    y,
                    width.min(page.width().saturating_sub(x)),
                    height.min(page.height().saturating_sub(y)),
                );
                texture = Some(region.map_err(|cause| Error::from_file(name, format!("character {id}: {cause}")))?);
            }
            let offset = Vec2::new(character.offset[0], character.offset[1] - base);
            face.add_glyph(character.id, BitmapGlyph { texture, offset, advance: character.advance });
        }
        Ok(face)
    }

    pub(super) fn from_grid(texture: &Texture, [width, height]: [u32; 2], characters: &str) -> Result<Self> {
        let (size, column_count) = (height as f32, (texture.width() / width.max(1)).max(1));
        let mut face = Self {
            size,
            line_height: size,
            base: size,
            glyphs: Vec::new(),
            indices: FxHashMap::default(),
            kerning: FxHashMap::default(),
        };
        let create_glyph = |texture| BitmapGlyph { texture, offset: Vec2::new(0.0, -size), advance: width as f32 };
        face.add_glyph(' '.into(), create_glyph(None));
        for (character, index) in characters.chars().zip(0..) {
            let cell = texture.region(
                index % column_count * width,
                (index / column_count).saturating_mul(height),
                width,
                height,
            )?;
            face.add_glyph(character.into(), create_glyph(Some(cell)));
        }
        Ok(face)
    }

    fn add_glyph(&mut self, id: u32, glyph: BitmapGlyph) {
        self.indices.insert(id, self.glyphs.len() as u32);
        self.glyphs.push(glyph);
    }

    pub(super) fn get_native_style(&self) -> TextStyle {
        TextStyle { line_height: self.line_height / self.size, ..self.size.into() }
    }

    /// Returns the distance from the top of a line to its baseline.
    pub(super) fn get_baseline(&self, style: TextStyle) -> f32 {
        style.size * style.line_height / 2.0 + (self.base - self.line_height / 2.0) * style.size / self.size
    }

    /// Returns the index of the glyph for `character`, and whether it is a substitute.
    pub(super) fn find_glyph(&self, character: char) -> (Option<u32>, bool) {
        let index =
            self.indices.get(&u32::from(if character == '\t' || character == '\u{a0}' { ' ' } else { character }));
        let substitute = || [u32::MAX, 0xfffd, '?'.into()].iter().find_map(|id| self.indices.get(id));
        (index.or_else(substitute).copied(), index.is_none())
    }

    pub(super) fn get_kerning(&self, first: char, second: char) -> f32 {
        self.kerning.get(&(first.into(), second.into())).copied().unwrap_or(0.0)
    }
}

impl BitmapGlyph {
    /// Pixel art keeps its hard edges when it is magnified. Other art is filtered, unless it is drawn pixel for pixel.
    pub fn select_filter(texture: &Texture, pixel_scale: f32) -> Filter {
        let is_sharp = (pixel_scale - 1.0).abs() < 0.001 || pixel_scale > 1.0 && texture.data.has_binary_alpha;
        if is_sharp { Filter::Nearest } else { Filter::Linear }
    }
}

/// Converts a page to colours with alpha. Coverage is in the channel that the mask `channels` selects or, in a page
/// that has no transparency, in its brightness.
fn convert_page(page: Image, channels: u8) -> Result<Texture> {
    let pixels = page.rgba().as_chunks::<4>().0;
    let channel = match channels {
        1 => 2,
        2 => 1,
        4 => 0,
        8 => 3,
        _ if pixels.iter().all(|pixel| pixel[3] == 255) => 0,
        _ => return Ok(page.into()),
    };
    let get_color = |x, y| Color { a: pixels[(y * page.width() + x) as usize][channel], ..Color::WHITE };
    Ok(Image::from_fn(page.width(), page.height(), get_color)?.into())
}
