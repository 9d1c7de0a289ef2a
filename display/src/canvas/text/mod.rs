//! The builders of text draws.

mod glyphs;

use super::Canvas;
use crate::{Align, Font, RichText, TextLayout, TextStyle, text::PieceContent};
use common::{Color, Vec2, vec2};

impl Canvas {
    /// Draws white text of size 16, with the top of its first line at `position`. Lines start at `position`, are
    /// centred on it or end there, according to [`DrawText::align`].
    pub fn text<'a>(&'a mut self, font: &'a Font, text: &'a str, position: impl Into<Vec2>) -> DrawText<'a> {
        DrawText { canvas: self, font, text, style: TextStyle::default(), placement: Placement::new(position.into()) }
    }

    /// Draws text that is already laid out, with its top left corner at `position`.
    pub fn text_layout<'a>(&'a mut self, layout: &'a TextLayout, position: impl Into<Vec2>) -> DrawTextLayout<'a> {
        DrawTextLayout { canvas: self, layout, placement: Placement::new(position.into()) }
    }

    /// Draws rich text, with its top left corner at `position`.
    pub fn rich_text<'a>(&'a mut self, text: &'a RichText, position: impl Into<Vec2>) -> DrawRichText<'a> {
        DrawRichText { canvas: self, text, placement: Placement::new(position.into()) }
    }

    fn draw_layout(&mut self, layout: &TextLayout, origin: Vec2, pass: TextPass) {
        layout.with_glyphs(self.list.frame_id, |run, mut source| self.draw_glyphs(run, &mut source, origin, pass));
    }
}

/// The options that do not affect layout.
#[derive(Clone, Copy)]
struct Placement {
    position: Vec2,
    anchor: Option<Vec2>,
    color: Color,
    layer: i32,
    outline: Option<(f32, Color)>,
    shadow: Option<(Vec2, Color)>,
    grapheme_limit: Option<usize>,
}

/// One of a text's shadow, outline and fill.
#[derive(Clone, Copy)]
struct TextPass {
    offset: Vec2,
    color: Color,
    outline_width: f32,
    is_fill: bool,
    layer: i32,
    grapheme_limit: Option<usize>,
}

impl Placement {
    fn new(position: Vec2) -> Self {
        Self {
            position,
            anchor: None,
            color: Color::WHITE,
            layer: 0,
            outline: None,
            shadow: None,
            grapheme_limit: None,
        }
    }

    fn find_origin(&self, box_size: Vec2) -> Vec2 {
        self.position - box_size.component_mul(&self.anchor.unwrap_or_default())
    }

    /// Calls `draw` for each pass, from back to front. The shadow and the outline fade with the text.
    #[inline(always)]
    fn visit_passes(&self, mut draw: impl FnMut(TextPass)) {
        let Self { color, layer, grapheme_limit, .. } = *self;
        let fill = TextPass { offset: Vec2::zeros(), color, outline_width: 0.0, is_fill: true, layer, grapheme_limit };
        let backing = TextPass { outline_width: self.outline.map_or(0.0, |(width, _)| width), is_fill: false, ..fill };
        for (offset, backing_color) in
            self.shadow.into_iter().chain(self.outline.map(|(_, color)| (Vec2::zeros(), color)))
        {
            draw(TextPass { offset, color: backing_color.tinted(Color { a: color.a, ..Color::WHITE }), ..backing });
        }
        draw(fill);
    }
}

macro_rules! define_placement_options {
    () => {
        /// Sets the point of its box that is drawn at its position, as fractions: `[0.5, 0.5]` is the centre.
        pub fn anchor(mut self, anchor: impl Into<Vec2>) -> Self {
            self.placement.anchor = Some(anchor.into());
            self
        }

        /// Sets its colour. Colour emoji keep their own, and take only the alpha.
        pub fn color(mut self, color: Color) -> Self {
            self.placement.color = color;
            self
        }

        /// Surrounds each glyph with an outline of `width` units.
        pub fn outline(mut self, width: f32, color: Color) -> Self {
            self.placement.outline = (width > 0.0).then_some((width, color));
            self
        }

        /// Draws a copy behind it, moved by `offset`.
        pub fn shadow(mut self, offset: impl Into<Vec2>, color: Color) -> Self {
            self.placement.shadow = Some((offset.into(), color));
            self
        }

        /// Shows only its first `count` graphemes, each where it is in the whole text, for a typewriter effect.
        pub fn visible_graphemes(mut self, count: usize) -> Self {
            self.placement.grapheme_limit = Some(count);
            self
        }

        /// Sets its layer. The default is 0.
        pub fn layer(mut self, layer: i32) -> Self {
            self.placement.layer = layer;
            self
        }
    };
}

/// Text being drawn.
pub struct DrawText<'a> {
    canvas: &'a mut Canvas,
    font: &'a Font,
    text: &'a str,
    style: TextStyle,
    placement: Placement,
}

impl DrawText<'_> {
    /// Sets its size, line height, alignment and wrapping.
    pub fn style(mut self, style: TextStyle) -> Self {
        self.style = style;
        self
    }

    /// Sets the font size: the height of an em.
    pub fn size(mut self, size: f32) -> Self {
        self.style.size = size;
        self
    }

    /// Sets the alignment of its lines.
    pub fn align(mut self, align: Align) -> Self {
        self.style.align = align;
        self
    }

    /// Breaks lines that are wider than `width`.
    pub fn wrap(mut self, width: f32) -> Self {
        self.style.wrap = Some(width);
        self
    }

    define_placement_options!();
}

impl Drop for DrawText<'_> {
    fn drop(&mut self) {
        let (frame_id, mut placement) = (self.canvas.list.frame_id, self.placement);
        placement.anchor.get_or_insert(vec2(self.style.align.fraction(), 0.0));
        self.font.with_glyphs(
            self.text,
            self.style,
            frame_id,
            placement.grapheme_limit.is_some(),
            |run, mut source| {
                let origin = placement.find_origin(run.box_size);
                placement.visit_passes(|pass| self.canvas.draw_glyphs(run, &mut source, origin, pass));
            },
        );
    }
}

/// A [`TextLayout`] being drawn.
pub struct DrawTextLayout<'a> {
    canvas: &'a mut Canvas,
    layout: &'a TextLayout,
    placement: Placement,
}

impl DrawTextLayout<'_> {
    define_placement_options!();
}

impl Drop for DrawTextLayout<'_> {
    fn drop(&mut self) {
        let origin = self.placement.find_origin(self.layout.size());
        self.placement.visit_passes(|pass| self.canvas.draw_layout(self.layout, origin, pass));
    }
}

/// A [`RichText`] being drawn.
pub struct DrawRichText<'a> {
    canvas: &'a mut Canvas,
    text: &'a RichText,
    placement: Placement,
}

impl DrawRichText<'_> {
    define_placement_options!();
}

impl Drop for DrawRichText<'_> {
    fn drop(&mut self) {
        let (canvas, origin) = (&mut *self.canvas, self.placement.find_origin(self.text.get_size()));
        self.placement.visit_passes(|pass| {
            for piece in self
                .text
                .pieces
                .iter()
                .filter(|piece| pass.grapheme_limit.is_none_or(|limit| piece.first_grapheme < limit))
            {
                let (rect, opacity) = (piece.rect.offset(origin), Color { a: pass.color.a, ..Color::WHITE });
                let color = piece.color.filter(|_| pass.is_fill).map_or(pass.color, |color| color.tinted(opacity));
                match &piece.content {
                    PieceContent::Text(layout) => {
                        let grapheme_limit = pass.grapheme_limit.map(|limit| limit - piece.first_grapheme);
                        canvas.draw_layout(layout, rect.min(), TextPass { color, grapheme_limit, ..pass });
                    }
                    PieceContent::Image(texture) if pass.is_fill => {
                        let tint = piece.color.map_or(opacity, |_| color);
                        canvas.draw(texture, rect.min()).size(rect.size()).tint(tint).layer(pass.layer);
                    }
                    PieceContent::Image(_) => {}
                    PieceContent::Prompt(label) => {
                        let cap = rect.offset(pass.offset).grown(pass.outline_width);
                        canvas.rect(cap, color).rounded(rect.h / 4.0 + pass.outline_width).layer(pass.layer);
                        if pass.is_fill {
                            let is_dark = u32::from(color.r) + 2 * u32::from(color.g) + u32::from(color.b) < 4 * 128;
                            let color = if is_dark { Color::WHITE } else { Color::hex(0x181820) };
                            let pass =
                                TextPass { color: Color { a: pass.color.a, ..color }, grapheme_limit: None, ..pass };
                            canvas.draw_layout(label, rect.center() - label.size() / 2.0, pass);
                        }
                    }
                }
            }
        });
    }
}
