//! The pixel-art theme's proportional font: capitals of 7 pixels, on lines of 12.
//!
//! `glyphs.txt` holds blocks of glyphs. The first line of a block names them, and the others are their rows, from the
//! cap height down. Accented letters and the bold weight are derived from those.

use common::Color;
use display::{Font, Image};
use std::{collections::BTreeMap, fmt::Write};

/// The font size at which it is drawn pixel for pixel.
pub(super) const NATIVE_SIZE: f32 = 8.0;
/// A bitmap has three rows for an accent, seven for a capital and two for a descender.
const ROW_COUNT: usize = 12;
const CAP_ROW: usize = 3;
const DESCENDER_ROW: usize = 10;
const CELL_WIDTH: usize = 16;
const COLUMN_COUNT: usize = 32;

/// Bit `x` of a row is the pixel in column `x`.
#[derive(Clone, Copy, Default)]
struct Bitmap {
    rows: [u16; ROW_COUNT],
    width: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Attachment {
    Above,
    Below,
    BelowRight,
}

/// Each mark, with pairs of an accented letter and its base letter.
const MARKS: [(&[&str], Attachment, &str); 15] = [
    (&["#..", ".#."], Attachment::Above, "ÀAÈEÌIÒOÙUàaèeìıòoùu"),
    (&["..#", ".#."], Attachment::Above, "ÁAÉEÍIÓOÚUÝYáaéeíıóoúuýyĆCćcĹLĺlŃNńnŔRŕrŚSśsŹZźzģg"),
    (&[".#.", "#.#"], Attachment::Above, "ÂAÊEÎIÔOÛUâaêeîıôoûuĈCĉcĜGĝgĤHĥhĴJĵȷŜSŝsŴWŵwŶYŷy"),
    (&[".##.#", "#.##."], Attachment::Above, "ÃAÑNÕOãañnõoĨIĩıŨUũu"),
    (&["#.#"], Attachment::Above, "ÄAËEÏIÖOÜUŸYäaëeïıöoüuÿyЁEёeЇIїı"),
    (&[".#.", "#.#", ".#."], Attachment::Above, "ÅAåaŮUůu"),
    (&["###"], Attachment::Above, "ĀAāaĒEēeĪIīıŌOōoŪUūu"),
    (&["#...#", ".###."], Attachment::Above, "ĂAăaĔEĕeĞGğgĬIĭıŎOŏoŬUŭuЙИйиЎУўy"),
    (&["#"], Attachment::Above, "ĊCċcĖEėeĠGġgİIŻZżz"),
    (&["#.#", ".#."], Attachment::Above, "ČCčcĎDĚEěeŇNňnŘRřrŠSšsŤTŽZžz"),
    (&["..#.#", ".#.#."], Attachment::Above, "ŐOőoŰUűu"),
    (&["..#", "##."], Attachment::Below, "ÇCçcŞSşsŢTţt"),
    (&["...", ".#."], Attachment::Below, "ĢGĶKķkĻLļlŅNņnŖRŗrȘSșsȚTțt"),
    (&["#.", "##"], Attachment::BelowRight, "ĄAąaĘEęeĮIįiŲUųu"),
    // Characters that share another's glyph.
    (&[], Attachment::Below, "ĐÐАAВBЕEКKМMНHОOРPСCТTХXІIЈJаaеeкĸоoрpсcуyхxіiјj−-‑-‚,‹<›>´’"),
];

/// Returns the regular and the bold font.
pub(super) fn create_pixel_fonts() -> [Font; 2] {
    let regular = parse_glyphs(include_str!("glyphs.txt"));
    let embolden_letter = |(&character, bitmap): (&char, &Bitmap)| {
        (
            character,
            if character.is_alphanumeric() || "!?.,:'".contains(character) { bitmap.embolden() } else { *bitmap },
        )
    };
    let bold = regular.iter().map(embolden_letter).collect();
    [create_font("Ridgeline Pixel", regular), create_font("Ridgeline Pixel Bold", bold)]
}

fn parse_glyphs(sheet: &str) -> BTreeMap<char, Bitmap> {
    let (mut glyphs, mut lines) = (BTreeMap::<char, Bitmap>::new(), sheet.lines());
    while let Some(header) = lines.next() {
        for (row_index, line) in lines.by_ref().take_while(|line| !line.is_empty()).enumerate() {
            for (character, row) in header.chars().filter(|&character| character != ' ').zip(line.split(' ')) {
                let bitmap = glyphs.entry(character).or_default();
                (bitmap.rows[CAP_ROW + row_index], bitmap.width) = (parse_row(row), row.len());
            }
        }
    }
    glyphs
}

fn parse_row(row: &str) -> u16 {
    row.bytes().rfold(0, |bits, pixel| bits << 1 | u16::from(pixel == b'#'))
}

impl Bitmap {
    fn add_mark(self, mark: &[&str], attachment: Attachment) -> Self {
        let mark_width = mark.first().map_or(0, |row| row.len());
        let width = self.width.max(mark_width);
        let mut rows = self.rows.map(|row| row << ((width - self.width) / 2));
        let top_row = rows.iter().position(|&row| row != 0).unwrap_or(CAP_ROW);
        let first_row =
            if attachment == Attachment::Above { top_row.saturating_sub(mark.len() + 1) } else { DESCENDER_ROW };
        let x =
            if attachment == Attachment::BelowRight { width - mark_width } else { (width - mark_width).div_ceil(2) };
        rows[first_row..].iter_mut().zip(mark).for_each(|(row, mark_row)| *row |= parse_row(mark_row) << x);
        Self { rows, width }
    }

    /// Thickens every stem by one pixel, after doubling the columns whose one-pixel gaps that would close.
    fn embolden(mut self) -> Self {
        for x in (1..self.width.saturating_sub(1)).rev() {
            let is_gap = |row: u16| row >> (x - 1) & 0b111 == 0b101;
            if self.rows.windows(2).any(|pair| is_gap(pair[0]) && is_gap(pair[1])) {
                self.rows = self.rows.map(|row| row & ((2 << x) - 1) | (row >> x) << (x + 1));
                self.width += 1;
            }
        }
        Self { rows: self.rows.map(|row| row | row << 1), width: self.width + 1 }
    }
}

/// Adds the accented letters, and packs all glyphs as a BMFont.
fn create_font(name: &str, mut glyphs: BTreeMap<char, Bitmap>) -> Font {
    for (mark, attachment, pairs) in MARKS {
        for (accented, base) in pairs.chars().step_by(2).zip(pairs.chars().skip(1).step_by(2)) {
            glyphs.insert(accented, glyphs[&base].add_mark(mark, attachment));
        }
    }
    // The top row of a bitmap lies above the line, so that unaccented text is centred in it.
    let mut descriptor = format!(
        "info size={NATIVE_SIZE}\ncommon lineHeight=12 base=9\npage id=0 file=glyphs\n\
         char id=32 xadvance=3\nchar id=8239 xadvance=2\nchar id=173 xadvance=0\n"
    );
    for (index, (&character, Bitmap { width, .. })) in glyphs.iter().enumerate() {
        let (id, x, y) = (u32::from(character), index % COLUMN_COUNT * CELL_WIDTH, index / COLUMN_COUNT * ROW_COUNT);
        let advance = width + 1;
        _ = writeln!(
            descriptor,
            "char id={id} x={x} y={y} width={width} height={ROW_COUNT} yoffset=-1 xadvance={advance}"
        );
    }
    let bitmaps: Vec<Bitmap> = glyphs.into_values().collect();
    let get_pixel = |x: u32, y: u32| {
        let (x, y) = (x as usize, y as usize);
        let row =
            bitmaps.get(y / ROW_COUNT * COLUMN_COUNT + x / CELL_WIDTH).map_or(0, |bitmap| bitmap.rows[y % ROW_COUNT]);
        if row >> (x % CELL_WIDTH) & 1 == 1 { Color::WHITE } else { Color::TRANSPARENT }
    };
    let [width, height] =
        [COLUMN_COUNT * CELL_WIDTH, bitmaps.len().div_ceil(COLUMN_COUNT) * ROW_COUNT].map(|side| side as u32);
    Font::decode_with_pages(name, descriptor, |_| Image::from_fn(width, height, get_pixel))
        .expect("the built-in font is valid")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bold_keeps_the_gap_between_two_stems() {
        let glyph = parse_glyphs("n\n###\n#.#\n#.#\n")[&'n'].embolden();
        assert_eq!(glyph.rows[CAP_ROW..][..3], ["#####", "##.##", "##.##"].map(parse_row));
        assert_eq!(glyph.width, 5);
    }

    #[test]
    fn a_mark_is_centred_one_row_above_a_narrow_letter() {
        let glyph = parse_glyphs("i\n#\n")[&'i'].add_mark(&["#.#"], Attachment::Above);
        assert_eq!(glyph.rows[..=CAP_ROW], ["...", "#.#", "...", ".#."].map(parse_row));
    }
}
