//! Text whose spans have their own colour, size and font, with inline images and button prompts.

use super::{Font, TextLayout, TextStyle, line_breaking::break_lines};
use crate::Texture;
use common::{Color, Rect, Vec2, vec2};
use std::ops::Range;
use unicode_bidi::{BidiInfo, Level};
use unicode_segmentation::UnicodeSegmentation;

/// Takes the place of an image or a prompt in line breaking and bidirectional ordering.
const OBJECT_REPLACEMENT: &str = "\u{fffc}";
/// The size of a prompt's label, and the height and side padding of its key cap, relative to the span's size.
const PROMPT_METRICS: [f32; 3] = [0.75, 1.15, 0.35];

#[derive(Clone, Debug)]
enum Content {
    Text(String),
    Image(Texture),
    Prompt(String),
}

/// One part of a [`RichText`]. A string converts to a span of plain text: nothing in it is ever parsed as markup.
#[derive(Clone, Debug)]
#[must_use]
pub struct Span {
    content: Content,
    color: Option<Color>,
    size: Option<f32>,
    font: Option<Font>,
}

impl Span {
    /// Creates a span of text.
    pub fn text(text: impl Into<String>) -> Self {
        Self { content: Content::Text(text.into()), color: None, size: None, font: None }
    }

    /// Creates an inline image, whose height is the span's size. It counts as one grapheme.
    pub fn image(texture: &Texture) -> Self {
        Self { content: Content::Image(texture.clone()), ..Self::text("") }
    }

    /// Creates a key cap with `label` on it, such as the result of `Input::name`. It counts as one grapheme.
    pub fn prompt(label: impl Into<String>) -> Self {
        Self { content: Content::Prompt(label.into()), ..Self::text("") }
    }

    /// Sets its colour, or an image's tint. Otherwise text has the colour that it is drawn with.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Sets its font size.
    pub fn size(self, size: f32) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Sets its font.
    pub fn font(self, font: &Font) -> Self {
        Self { font: Some(font.clone()), ..self }
    }
}

impl From<&str> for Span {
    fn from(text: &str) -> Self {
        Self::text(text)
    }
}

impl From<String> for Span {
    fn from(text: String) -> Self {
        Self::text(text)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum PieceContent {
    Text(TextLayout),
    Image(Texture),
    Prompt(TextLayout),
}

/// The part of one span that lies on one line and has one direction.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub content: PieceContent,
    pub rect: Rect,
    pub color: Option<Color>,
    pub first_grapheme: usize,
}

/// Spans that are laid out together, on shared baselines. Create it when its content changes, and draw it with
/// [`Canvas::rich_text`](crate::Canvas::rich_text).
///
/// ```
/// use display::{Color, Font, RichText, Span};
///
/// let name = Span::text("<b>Ola</b>").color(Color::hex(0xffc040));
/// let text = RichText::new(&Font::default(), 18.0, [name, ", press ".into(), Span::prompt("E")]);
/// assert_eq!(text.get_grapheme_count(), 19);
/// ```
#[derive(Clone, Debug)]
pub struct RichText {
    pub(crate) pieces: Vec<Piece>,
    size: Vec2,
    grapheme_count: usize,
}

impl RichText {
    /// Lays out `spans`. `font` and `style` apply wherever a span sets nothing else.
    pub fn new(font: &Font, style: impl Into<TextStyle>, spans: impl IntoIterator<Item = Span>) -> Self {
        let builder = Builder::new(font, style.into().sanitize(), spans.into_iter().collect());
        let (text, style) = (&builder.text, builder.style);
        let (bidi, starts) =
            (BidiInfo::new(text, None), text.grapheme_indices(true).map(|(offset, _)| offset).collect::<Vec<_>>());
        let (mut pieces, mut lines, mut size) = (Vec::new(), Vec::new(), Vec2::zeros());
        for line in break_lines(text, style.wrap, |offset, _| builder.widths[offset]) {
            let (runs, first_piece) = (builder.split_runs(line, &bidi.levels), pieces.len());
            let levels: Vec<_> = runs.iter().map(|run| bidi.levels[run.start]).collect();
            let (mut x, mut ascent, mut descent) = (0.0, 0.0f32, 0.0f32);
            for run in BidiInfo::reorder_visual(&levels).into_iter().map(|index| runs[index].clone()) {
                let first_grapheme = starts.partition_point(|&start| start < run.start);
                let (piece, [above, below]) = builder.create_piece(run, first_grapheme);
                pieces.push(Piece { rect: piece.rect.offset([x, 0.0]), ..piece });
                (x, ascent, descent) = (x + pieces[pieces.len() - 1].rect.w, ascent.max(above), descent.max(below));
            }
            lines.push((first_piece..pieces.len(), x, size.y + ascent));
            size = vec2(
                size.x.max(x),
                size.y + if runs.is_empty() { style.size * style.line_height } else { ascent + descent },
            );
        }
        for (range, width, baseline) in lines {
            let offset = vec2((size.x - width) * style.align.fraction(), baseline);
            pieces[range].iter_mut().for_each(|piece| piece.rect = piece.rect.offset(offset));
        }
        Self { pieces, size, grapheme_count: starts.len() }
    }

    /// Returns the size of its box.
    pub fn get_size(&self) -> Vec2 {
        self.size
    }

    /// Returns the count at which `visible_graphemes` shows all of it.
    pub fn get_grapheme_count(&self) -> usize {
        self.grapheme_count
    }
}

struct Builder<'a> {
    font: &'a Font,
    style: TextStyle,
    spans: Vec<Span>,
    /// All spans joined, and the offset at which each ends.
    text: String,
    span_ends: Vec<usize>,
    /// For each byte of `text` at which a grapheme starts, that grapheme's width.
    widths: Vec<f32>,
}

impl<'a> Builder<'a> {
    fn new(font: &'a Font, style: TextStyle, spans: Vec<Span>) -> Self {
        let mut builder = Self { font, style, spans, text: String::new(), span_ends: Vec::new(), widths: Vec::new() };
        for index in 0..builder.spans.len() {
            let start = builder.text.len();
            builder.text +=
                if let Content::Text(text) = &builder.spans[index].content { text } else { OBJECT_REPLACEMENT };
            builder.span_ends.push(builder.text.len());
            builder.widths.resize(builder.text.len(), 0.0);
            if start < builder.text.len() {
                let (piece, _) = builder.create_piece(start..builder.text.len(), 0);
                match &piece.content {
                    PieceContent::Text(layout) => layout
                        .layout
                        .list_grapheme_widths()
                        .for_each(|(offset, width)| builder.widths[start + offset] = width),
                    _ => builder.widths[start] = piece.rect.w,
                }
            }
        }
        builder
    }

    fn find_span_index(&self, offset: usize) -> usize {
        self.span_ends.partition_point(|&end| end <= offset)
    }

    /// Splits `line` wherever the span or the bidirectional level changes.
    fn split_runs(&self, mut line: Range<usize>, levels: &[Level]) -> Vec<Range<usize>> {
        let mut runs = Vec::new();
        while !line.is_empty() {
            let span_end = line.end.min(self.span_ends[self.find_span_index(line.start)]);
            let end = (line.start..span_end).find(|&offset| levels[offset] != levels[line.start]).unwrap_or(span_end);
            runs.push(std::mem::replace(&mut line.start, end)..end);
        }
        runs
    }

    /// Returns the piece for `run`, relative to its baseline, and the extent of its line above and below that.
    fn create_piece(&self, run: Range<usize>, first_grapheme: usize) -> (Piece, [f32; 2]) {
        let span = &self.spans[self.find_span_index(run.start)];
        let style =
            TextStyle { line_height: self.style.line_height, ..span.size.unwrap_or(self.style.size).into() }.sanitize();
        let font = span.font.as_ref().unwrap_or(self.font);
        let (baseline, line_height) = (font.get_baseline(style), style.size * style.line_height);
        let (content, size) = match &span.content {
            Content::Text(_) => {
                let layout = font.layout(&self.text[run], style);
                let size = vec2(layout.size().x, line_height);
                (PieceContent::Text(layout), size)
            }
            Content::Image(texture) => {
                (PieceContent::Image(texture.clone()), texture.size() * style.size / texture.size().y)
            }
            Content::Prompt(label) => {
                let [label_size, height, padding] = PROMPT_METRICS.map(|factor| factor * style.size);
                let layout = font.layout(label, label_size);
                let size = vec2((layout.size().x + 2.0 * padding).max(height), height);
                (PieceContent::Prompt(layout), size)
            }
        };
        let rect = Rect::at([0.0, (line_height - size.y) / 2.0 - baseline], size);
        (Piece { content, rect, color: span.color, first_grapheme }, [baseline, line_height - baseline])
    }
}
