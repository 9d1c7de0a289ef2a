//! The fast path for text that changes every frame, such as a score or a clock.
//!
//! In Latin, Greek and Cyrillic a letter's glyph and advance depend only on the next letter. So each pair is shaped
//! once, and a line is then a table look-up for each letter. Where a pair shapes to anything but its two plain glyphs, a
//! ligature say, that cluster of letters is shaped once together with its two neighbours.

use super::{
    shaper::{Glyph, Shaper},
    style::TextStyle,
};
use common::{Vec2, vec2};
use cosmic_text::LayoutGlyph;
use rustc_hash::FxHashMap;

/// Every character of the fast path is below this code point.
const TABLE_SIZE: usize = 0x460;
/// The second character of the last pair in a line.
const END: u16 = 0;
/// The number of clusters that are cached, and the maximum length of one.
const MAX_CLUSTER_COUNT: usize = 4096;
const MAX_CLUSTER_LENGTH: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum PairKind {
    Unknown,
    Plain,
    Clustered,
    /// It may change the direction of the line, or break it.
    Unsupported,
}

/// The result of shaping the first of two characters.
#[derive(Clone, Copy)]
struct Pair {
    /// In ems.
    advance: f32,
    shape: u16,
    kind: PairKind,
}

const UNKNOWN: Pair = Pair { advance: 0.0, shape: 0, kind: PairKind::Unknown };

/// The glyphs of a cluster and the character before it, at size 1, and their advance.
type Cluster = (Vec<Glyph>, f32);

#[derive(Default)]
pub(super) struct PairTable {
    /// A row for each first character that has been shaped.
    rows: Vec<Option<Box<[Pair; TABLE_SIZE]>>>,
    clusters: FxHashMap<Vec<u16>, Option<Cluster>>,
    characters: Vec<u16>,
    glyphs: Vec<Glyph>,
}

impl PairTable {
    /// Returns the glyphs of `text` and the size of its box, if it is one line of simple characters.
    pub fn layout_line(&mut self, shaper: &mut Shaper, text: &str, style: TextStyle) -> Option<(&[Glyph], Vec2)> {
        if shaper.is_contextual {
            return None;
        }
        self.characters.clear();
        if text.is_ascii() {
            self.characters.extend(text.bytes().map(u16::from));
        } else if text.split(' ').any(mixes_scripts) {
            return None;
        } else {
            self.characters.extend(text.chars().map(|character| character.try_into().unwrap_or(u16::MAX)));
        }
        self.characters.push(END);
        self.glyphs.clear();
        let (mut pen, mut index) = (vec2(0.0, shaper.get_baseline(style)), 0);
        loop {
            index += self.add_plain_pairs(index, &mut pen, style.size);
            match self.classify_pair(shaper, index) {
                None => break,
                Some(PairKind::Clustered) => index = self.add_cluster(shaper, index, &mut pen, style.size)?,
                Some(PairKind::Unsupported) => return None,
                Some(_) => {}
            }
        }
        let size = vec2(pen.x, style.size * style.line_height);
        style.wrap.is_none_or(|width| size.x <= width).then_some((&self.glyphs[..], size))
    }

    /// Adds the glyphs of some pairs that are known to be plain, from `index` on, and returns their number.
    fn add_plain_pairs(&mut self, index: usize, pen: &mut Vec2, size: f32) -> usize {
        let (before, rest) = (self.glyphs.len(), &self.characters[index..]);
        let (mut x, mut added_count) = (pen.x, 0);
        // Resizing first leaves only the look-up in the loop. It grows in steps, since a cluster may end the run early.
        self.glyphs.resize(before + (rest.len() - 1).min(64), Glyph { shape: 0, position: *pen });
        for (glyph, window) in self.glyphs[before..].iter_mut().zip(rest.windows(2)) {
            let pair = get_pair(&self.rows, window[0], window[1]);
            if pair.kind != PairKind::Plain {
                break;
            }
            (glyph.shape, glyph.position.x) = (pair.shape.into(), x);
            (x, added_count) = (x + pair.advance * size, added_count + 1);
        }
        self.glyphs.truncate(before + added_count);
        pen.x = x;
        added_count
    }

    /// Adds the cluster that starts at `index`, and returns where it ends.
    fn add_cluster(&mut self, shaper: &mut Shaper, index: usize, pen: &mut Vec2, size: f32) -> Option<usize> {
        // Adjacent clusters are merged, so the character before one always has a plain glyph, which is removed here.
        let mut end = index + 1;
        while [end - 1, end].into_iter().any(|index| self.classify_pair(shaper, index) == Some(PairKind::Clustered)) {
            end += 1;
        }
        if end - index > MAX_CLUSTER_LENGTH || self.classify_pair(shaper, end - 1) == Some(PairKind::Unsupported) {
            return None;
        }
        pen.x = self.glyphs.pop().map_or(0.0, |before| before.position.x);
        let characters = &self.characters[index.saturating_sub(1)..=end];
        let cluster = match self.clusters.get(characters) {
            Some(cached) => cached,
            None => {
                if self.clusters.len() == MAX_CLUSTER_COUNT {
                    self.clusters.clear();
                }
                self.clusters.entry(characters.into()).or_insert(shape_cluster(shaper, characters))
            }
        };
        let (glyphs, advance) = cluster.as_ref()?;
        self.glyphs.extend(glyphs.iter().map(|glyph| Glyph { position: *pen + glyph.position * size, ..*glyph }));
        pen.x += advance * size;
        Some(end)
    }

    /// Returns the kind of the pair that starts at `index`, which is shaped if it is new.
    /// There is none at the end of the line.
    fn classify_pair(&mut self, shaper: &mut Shaper, index: usize) -> Option<PairKind> {
        let &[first, second] = self.characters.get(index..)?.first_chunk()?;
        let cached = get_pair(&self.rows, first, second).kind;
        if cached != PairKind::Unknown {
            return Some(cached);
        } else if !is_simple(first) || !(second == END || is_simple(second)) {
            return Some(PairKind::Unsupported);
        }
        let pair = shape_pair(shaper, first, second);
        self.rows.resize_with(TABLE_SIZE, || None);
        self.rows[usize::from(first)].get_or_insert_with(|| Box::new([UNKNOWN; TABLE_SIZE]))[usize::from(second)] =
            pair;
        Some(pair.kind)
    }
}

#[inline(always)]
fn get_pair(rows: &[Option<Box<[Pair; TABLE_SIZE]>>], first: u16, second: u16) -> &Pair {
    rows.get(usize::from(first)).and_then(|row| row.as_ref()?.get(usize::from(second))).unwrap_or(&UNKNOWN)
}

/// The shaper kerns a word by the rules of its first script only, which no table of pairs can follow.
fn mixes_scripts(word: &str) -> bool {
    let get_script = |letter: char| u8::from(letter >= 'Ά') + u8::from(letter >= 'Ѐ');
    let mut scripts =
        word.chars().filter(|&character| character.is_ascii_alphabetic() || character >= 'À').map(get_script);
    scripts.next().is_some_and(|first| scripts.any(|other| other != first))
}

fn shape_characters(shaper: &mut Shaper, characters: &[u16]) -> Vec<LayoutGlyph> {
    let text = String::from_utf16_lossy(characters.strip_suffix(&[END]).unwrap_or(characters));
    shaper.shape_text(&text, 1.0.into()).layout_runs().flat_map(|run| run.glyphs).cloned().collect()
}

fn shape_pair(shaper: &mut Shaper, first: u16, second: u16) -> Pair {
    let together = shape_characters(shaper, &[first, second]);
    let apart = [shape_characters(shaper, &[first]), shape_characters(shaper, &[second])].concat();
    let get_id = |glyph: &LayoutGlyph| (glyph.font_id, glyph.glyph_id);
    let plain = together.len() == 1 + usize::from(second != END)
        && together.iter().map(get_id).eq(apart.iter().map(get_id))
        && together.iter().all(|glyph| glyph.x_offset == 0.0 && glyph.y_offset == 0.0);
    match together.first().map(|glyph| (u16::try_from(shaper.convert_glyph(glyph).shape), glyph.w)) {
        Some((Ok(shape), advance)) if plain => Pair { advance, shape, kind: PairKind::Plain },
        Some((Ok(_), _)) if second != END => Pair { kind: PairKind::Clustered, ..UNKNOWN },
        _ => Pair { kind: PairKind::Unsupported, ..UNKNOWN },
    }
}

/// The last character only contributes kerning. Returns `None` if it joins the cluster.
fn shape_cluster(shaper: &mut Shaper, characters: &[u16]) -> Option<Cluster> {
    let mut glyphs = shape_characters(shaper, characters);
    if let [cluster @ .., last] = characters
        && *last != END
    {
        glyphs.pop().filter(|last| last.start == String::from_utf16_lossy(cluster).len())?;
    }
    Some((glyphs.iter().map(|glyph| shaper.convert_glyph(glyph)).collect(), glyphs.iter().map(|glyph| glyph.w).sum()))
}

/// Whether `character` is a whole letter, digit or sign of a left-to-right script that does not join.
fn is_simple(character: u16) -> bool {
    matches!(char::from_u32(character.into()), Some(' '..='~' | '¡'..='¬' | '®'..='ɏ' | 'Ά'..='ώ' | 'Ѐ'..='џ'))
}
