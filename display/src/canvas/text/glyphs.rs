//! Records the glyphs of one text.

use super::{Canvas, TextPass};
use crate::{
    Filter,
    display_list::{Quad, flag},
    resource::premultiply,
    text::{BitmapFace, BitmapGlyph, Glyph, GlyphRun, GlyphSource, Strike},
};
use common::{Color, Rect, Vec2, vec2};

/// Text whose box is further than this outside the clip, in ems, is culled without measuring its glyphs.
const CULLING_MARGIN: f32 = 4.0;

impl Canvas {
    /// Records one pass of `run`, whose box has its top left corner at `origin`.
    pub(super) fn draw_glyphs(&mut self, run: GlyphRun, source: &mut GlyphSource, origin: Vec2, pass: TextPass) {
        let (state, origin) = (*self.list.get_state(), origin + pass.offset);
        let (linear, scale) = (state.to_pixels.linear, state.to_pixels.max_scale());
        let bounds = state.to_pixels.bounds(Rect::at(origin, run.box_size));
        if !bounds.grown((CULLING_MARGIN * run.font_size + pass.outline_width) * scale).overlaps(state.clip) {
            return;
        }
        let is_inside = state.clip.contains(bounds.min()) && state.clip.contains(bounds.max());
        let culling_area = (!is_inside).then(|| self.visible().offset(-origin).grown(2.0 / scale + pass.outline_width));
        let tints = [pass.color, if pass.is_fill { Color { a: pass.color.a, ..Color::WHITE } } else { pass.color }];
        let glyphs = GlyphDraw { run, origin, culling_area, tints, pass };
        let cache = match source {
            GlyphSource::Vector(cache) => cache,
            GlyphSource::Bitmap(face) => return glyphs.record_bitmap(self, face),
        };
        let Some(mut strike) = cache.get_strike(run.font_size * scale, pass.outline_width * scale) else { return };
        if state.to_pixels.is_upright() && linear.m11 > 0.0 && linear.m11 == linear.m22 && !strike.is_magnified {
            match (culling_area, pass.grapheme_limit) {
                // Compiled separately, since most text needs neither test.
                (None, None) => {
                    GlyphDraw { culling_area: None, pass: TextPass { grapheme_limit: None, ..pass }, ..glyphs }
                        .record_snapped(self, &mut strike)
                }
                _ => glyphs.record_snapped(self, &mut strike),
            }
        } else {
            glyphs.record_transformed(self, &mut strike);
        }
    }
}

struct GlyphDraw<'a> {
    run: GlyphRun<'a>,
    origin: Vec2,
    /// The visible area relative to `origin`, unless the whole text is inside it.
    culling_area: Option<Rect>,
    /// For plain glyphs, and for those with their own colours.
    tints: [Color; 2],
    pass: TextPass,
}

impl GlyphDraw<'_> {
    #[inline(always)]
    fn list_visible_glyphs(&self) -> impl Iterator<Item = &Glyph> {
        let is_visible = |index: usize| {
            self.pass.grapheme_limit.is_none_or(|limit| (self.run.grapheme_indices[index] as usize) < limit)
        };
        self.run.glyphs.iter().enumerate().filter(move |&(index, _)| is_visible(index)).map(|(_, glyph)| glyph)
    }

    /// An outline is eight shifted copies, which is how pixel art is outlined.
    fn record_bitmap(&self, canvas: &mut Canvas, face: &BitmapFace) {
        let (scale, width) = (self.run.font_size / face.size, self.pass.outline_width);
        let pixel_scale = scale * canvas.pixel_scale();
        for glyph in self.list_visible_glyphs() {
            let BitmapGlyph { texture: Some(texture), offset, .. } = &face.glyphs[glyph.shape as usize] else {
                continue;
            };
            let rect = Rect::at(glyph.position + offset * scale, texture.size() * scale);
            if self.culling_area.is_some_and(|area| !area.overlaps(rect)) {
                continue;
            }
            for index in if width > 0.0 { 0..9u8 } else { 4..5 } {
                let shift = vec2(f32::from(index % 3) - 1.0, f32::from(index / 3) - 1.0) * width;
                let draw =
                    canvas.draw(texture, self.origin + rect.min() + shift).size(rect.size()).tint(self.pass.color);
                draw.filter(BitmapGlyph::select_filter(texture, pixel_scale)).layer(self.pass.layer);
            }
        }
    }

    #[inline(always)]
    fn is_culled(&self, shape: u32, position: Vec2, strike: &mut Strike) -> bool {
        self.culling_area.is_some_and(|area| {
            let (bounds, size) = (strike.get_shape_bounds(shape), self.run.font_size);
            !Rect::at(position + bounds.min() * size, bounds.size() * size).overlaps(area)
        })
    }

    /// Records each glyph's image on whole pixels, in the current coordinates so that it shares their batch.
    #[inline(always)]
    fn record_snapped(&self, canvas: &mut Canvas, strike: &mut Strike) {
        let (layer, list) = (canvas.resolve_layer(self.pass.layer), &mut canvas.list);
        let to_pixels = list.get_state().to_pixels;
        let (scale, start, offset) = (to_pixels.linear.m11, to_pixels.apply(self.origin), to_pixels.offset);
        let (pixel_size, subpixel_count) = (scale.recip(), strike.get_subpixel_count());
        let (colors, quarters_per_subpixel) = (self.tints.map(premultiply), 4 / subpixel_count as i32);
        let flags = flag::TEXTURED | flag::BLENDED | if self.tints[0] == Color::WHITE { 0 } else { flag::TINTED };
        list.enter_layer(layer);
        for glyph in self.list_visible_glyphs() {
            if self.is_culled(glyph.shape, glyph.position, strike) {
                continue;
            }
            let (x, y) = (start.x + glyph.position.x * scale, start.y + glyph.position.y * scale);
            let quarters = round_to_integer(x * subpixel_count as f32).wrapping_mul(quarters_per_subpixel);
            let Some(image) = strike.get_image(glyph.shape, quarters as u32 % 4) else { continue };
            let ([left, top, width, height], x, y) = (image.bounds, (quarters >> 2) as f32, round_to_integer(y) as f32);
            image.slot_hint = list.get_slot_with_hint(&image.texture.data, image.slot_hint);
            list.quads.push(Quad {
                destination: [x - offset.x + left, y - offset.y + top, width, height].map(|pixels| pixels * pixel_size),
                region: image.texture.region,
                color: colors[usize::from(image.has_color)],
                flags_and_index: flags | image.slot_hint << 8,
            });
        }
    }

    fn record_transformed(&self, canvas: &mut Canvas, strike: &mut Strike) {
        let scale = self.run.font_size / strike.size;
        for glyph in self.list_visible_glyphs() {
            if self.is_culled(glyph.shape, glyph.position, strike) {
                continue;
            }
            let Some(image) = strike.get_image(glyph.shape, 0) else { continue };
            let position = self.origin + glyph.position + vec2(image.bounds[0] - 1.0, image.bounds[1] - 1.0) * scale;
            let draw = canvas.draw(&image.bordered_texture, position).scale([scale; 2]).filter(Filter::Linear);
            draw.tint(self.tints[usize::from(image.has_color)]).layer(self.pass.layer);
        }
    }
}

/// Rounds a `number` within two million of zero. Without SSE4, `f32::round` would be a function call for each glyph.
#[inline(always)]
fn round_to_integer(number: f32) -> i32 {
    // Floats of this magnitude have no fractional bits.
    const BIAS: f32 = (3 << 22) as f32;
    (number + BIAS).to_bits().wrapping_sub(BIAS.to_bits()) as i32
}
