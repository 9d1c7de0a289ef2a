use super::{
    BitmapFace,
    line_breaking::break_lines,
    shaper::{Glyph, Shaper},
    style::TextStyle,
};
use common::{Rect, Vec2, vec2};
use cosmic_text::LayoutRun;
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

pub(super) struct Layout {
    pub glyphs: Vec<Glyph>,
    /// For each glyph, the number of graphemes before it in the text.
    pub grapheme_indices: Vec<u32>,
    pub grapheme_count: usize,
    pub lines: Vec<Line>,
    pub size: Vec2,
    pub font_size: f32,
    pub missing_glyph_count: usize,
    /// By line, and within a line in logical order.
    graphemes: Vec<Grapheme>,
    line_height: f32,
}

pub(super) struct Line {
    start: usize,
    graphemes: Range<usize>,
    left: f32,
}

/// The horizontal extent of one grapheme. In right-to-left text, `before` is greater than `after`.
struct Grapheme {
    bytes: Range<usize>,
    before: f32,
    after: f32,
}

impl Layout {
    pub fn from_shaper(shaper: &mut Shaper, text: &str, style: TextStyle) -> Self {
        let buffer = shaper.shape_text(text, style);
        let mut paragraph_starts = vec![0];
        for line in &buffer.lines {
            paragraph_starts
                .push(paragraph_starts[paragraph_starts.len() - 1] + line.text().len() + line.ending().as_str().len());
        }
        let (line_height, baseline) = (style.size * style.line_height, shaper.get_baseline(style));
        let width = buffer.layout_runs().fold(0.0, |width, run| run.line_w.max(width));
        let (mut glyphs, mut lines, mut graphemes, mut missing_glyph_count) = (Vec::new(), Vec::new(), Vec::new(), 0);
        let mut glyph_offsets = Vec::new();
        for run in buffer.layout_runs() {
            let left = (width - run.line_w) * style.align.fraction();
            let leftmost = run.glyphs.iter().map(|glyph| glyph.x).reduce(f32::min).unwrap_or(0.0);
            let shift = vec2(left - leftmost, lines.len() as f32 * line_height + baseline);
            glyphs.extend(
                run.glyphs
                    .iter()
                    .map(|glyph| shaper.convert_glyph(glyph))
                    .map(|glyph| Glyph { position: glyph.position + shift, ..glyph }),
            );
            missing_glyph_count += run.glyphs.iter().filter(|glyph| glyph.glyph_id == 0).count();

            let (first_grapheme, paragraph) = (graphemes.len(), paragraph_starts[run.line_i]);
            glyph_offsets.extend(run.glyphs.iter().map(|glyph| paragraph + glyph.start));
            add_graphemes(&mut graphemes, &run, paragraph, shift.x);
            let start =
                graphemes.get(first_grapheme).map_or(paragraph, |grapheme_box: &Grapheme| grapheme_box.bytes.start);
            lines.push(Line { start, graphemes: first_grapheme..graphemes.len(), left });
        }
        // The caret needs an empty line after the last line break.
        if lines.last().is_none_or(|line| line.start < text.len() && text.ends_with(['\n', '\r'])) {
            lines.push(Line { start: text.len(), graphemes: 0..0, left: width * style.align.fraction() });
        }
        let size = vec2(width, lines.len() as f32 * line_height);
        let (grapheme_indices, grapheme_count) = index_graphemes(text, &glyph_offsets);
        Self {
            glyphs,
            grapheme_indices,
            grapheme_count,
            lines,
            size,
            font_size: style.size,
            missing_glyph_count,
            graphemes,
            line_height,
        }
    }

    pub fn from_bitmap(face: &BitmapFace, text: &str, style: TextStyle) -> Self {
        let (scale, line_height, baseline) =
            (style.size / face.size, style.size * style.line_height, face.get_baseline(style));
        // Returns a character's glyph, whether that is a substitute, and its advance with the kerning toward the next.
        let measure_character = |offset: usize, character: char, end: usize| {
            let (shape, is_missing) = face.find_glyph(character);
            let next = text[offset + character.len_utf8()..end].chars().next();
            let kerning = next.map_or(0.0, |next| face.get_kerning(character, next));
            (shape, is_missing, (shape.map_or(0.0, |index| face.glyphs[index as usize].advance) + kerning) * scale)
        };
        let measure_text = |start: usize, part: &str, end: usize| -> f32 {
            part.char_indices().map(|(offset, character)| measure_character(start + offset, character, end).2).sum()
        };
        let ranges = break_lines(text, style.wrap, |offset, grapheme| measure_text(offset, grapheme, text.len()));
        let widths: Vec<_> =
            ranges.iter().map(|range| measure_text(range.start, &text[range.clone()], range.end)).collect();
        let size = vec2(widths.iter().copied().fold(0.0, f32::max), ranges.len() as f32 * line_height);
        let (mut glyphs, mut glyph_offsets, mut lines, mut graphemes, mut missing_glyph_count) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new(), 0);
        for (range, width) in ranges.into_iter().zip(widths) {
            let (mut left, first_grapheme) = ((size.x - width) * style.align.fraction(), graphemes.len());
            if style.align == super::Align::Center {
                // Keeps every line on the font's pixel grid.
                left = (left / scale + 0.01).floor() * scale;
            }
            let mut position = vec2(left, lines.len() as f32 * line_height + baseline);
            for (offset, grapheme) in text[range.clone()].grapheme_indices(true) {
                let (start, before) = (range.start + offset, position.x);
                for (offset, character) in grapheme.char_indices() {
                    let (shape, is_missing, advance) = measure_character(start + offset, character, range.end);
                    glyphs.extend(shape.map(|shape| Glyph { shape, position }));
                    glyph_offsets.extend(shape.map(|_| start));
                    missing_glyph_count += usize::from(is_missing);
                    position.x += advance;
                }
                graphemes.push(Grapheme { bytes: start..start + grapheme.len(), before, after: position.x });
            }
            lines.push(Line { start: range.start, graphemes: first_grapheme..graphemes.len(), left });
        }
        let (grapheme_indices, grapheme_count) = index_graphemes(text, &glyph_offsets);
        Self {
            glyphs,
            grapheme_indices,
            grapheme_count,
            lines,
            size,
            font_size: style.size,
            missing_glyph_count,
            graphemes,
            line_height,
        }
    }

    /// Returns the byte offset and the width of each grapheme that has an extent.
    pub fn list_grapheme_widths(&self) -> impl Iterator<Item = (usize, f32)> {
        self.graphemes.iter().map(|grapheme| (grapheme.bytes.start, (grapheme.after - grapheme.before).abs()))
    }

    pub fn count_bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.glyphs[..])
            + size_of_val(&self.graphemes[..])
            + size_of_val(&self.lines[..])
    }

    pub fn get_caret(&self, offset: usize) -> Rect {
        let row = self.lines.partition_point(|line| line.start <= offset).saturating_sub(1);
        let graphemes = self.get_line_graphemes(row);
        let x = match graphemes.get(graphemes.partition_point(|grapheme_box| grapheme_box.bytes.end <= offset)) {
            Some(grapheme_box) => grapheme_box.before,
            None => graphemes.last().map_or(self.lines[row].left, |grapheme_box| grapheme_box.after),
        };
        self.create_line_rect(row, x, x)
    }

    pub fn find_offset(&self, point: Vec2) -> usize {
        let row = ((point.y / self.line_height) as usize).min(self.lines.len() - 1);
        let x = point.x.max(0.0).min(self.size.x);
        let graphemes = self.get_line_graphemes(row);
        let starts = graphemes.iter().map(|grapheme_box| (grapheme_box.bytes.start, grapheme_box.before));
        let carets = starts.chain(graphemes.last().map(|grapheme_box| (grapheme_box.bytes.end, grapheme_box.after)));
        let nearest = carets.min_by(|a, b| (a.1 - x).abs().total_cmp(&(b.1 - x).abs()));
        nearest.map_or(self.lines[row].start, |(offset, _)| offset)
    }

    pub fn list_selection_rects(&self, range: Range<usize>) -> impl Iterator<Item = Rect> + '_ {
        (0..self.lines.len()).flat_map(move |row| {
            let graphemes = self.get_line_graphemes(row);
            let first = graphemes.partition_point(|grapheme_box| grapheme_box.bytes.start < range.start);
            let end = graphemes.partition_point(|grapheme_box| grapheme_box.bytes.start < range.end).max(first);
            let runs = graphemes[first..end].chunk_by(|a, b| (a.after - b.before).abs() < self.font_size / 64.0);
            runs.map(move |graphemes| {
                self.create_line_rect(row, graphemes[0].before, graphemes[graphemes.len() - 1].after)
            })
        })
    }

    fn get_line_graphemes(&self, row: usize) -> &[Grapheme] {
        &self.graphemes[self.lines[row].graphemes.clone()]
    }

    fn create_line_rect(&self, row: usize, from: f32, to: f32) -> Rect {
        Rect::new(from.min(to), row as f32 * self.line_height, (to - from).abs(), self.line_height)
    }
}

/// Returns the index of the grapheme that contains each of `offsets`, and the number of graphemes in `text`.
fn index_graphemes(text: &str, offsets: &[usize]) -> (Vec<u32>, usize) {
    let starts: Vec<_> = text.grapheme_indices(true).map(|(offset, _)| offset).collect();
    (
        offsets
            .iter()
            .map(|&offset| starts.partition_point(|&start| start <= offset).saturating_sub(1) as u32)
            .collect(),
        starts.len(),
    )
}

/// Glyphs with the same byte range form a cluster, whose graphemes share its width, so a ligature has carets inside.
fn add_graphemes(graphemes: &mut Vec<Grapheme>, run: &LayoutRun, paragraph: usize, shift: f32) {
    let first_grapheme = graphemes.len();
    for cluster in run.glyphs.chunk_by(|a, b| a.start == b.start) {
        let extent = Rect::around(cluster.iter().flat_map(|glyph| [vec2(glyph.x, 0.0), vec2(glyph.x + glyph.w, 0.0)]));
        let (start, is_right_to_left) = (cluster[0].start, cluster[0].level.is_rtl());
        let text = run.text.get(start..cluster[0].end).unwrap_or_default();
        let (mut before, width) = if is_right_to_left { (extent.right(), -extent.w) } else { (extent.x, extent.w) };
        let step = width / text.graphemes(true).count() as f32;
        for (offset, grapheme) in text.grapheme_indices(true) {
            let offset = paragraph + start + offset;
            graphemes.push(Grapheme {
                bytes: offset..offset + grapheme.len(),
                before: before + shift,
                after: before + step + shift,
            });
            before += step;
        }
    }
    graphemes[first_grapheme..].sort_by_key(|grapheme_box| grapheme_box.bytes.start);
}
