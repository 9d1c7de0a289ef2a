//! Rectangles, circles and lines. Each is one quad that is covered by signed distance, so it batches with sprites and
//! is exact at any scale.

use super::Canvas;
use crate::{
    Paint,
    display_list::{DisplayList, PendingQuad, Quad, QuadExtension, flag},
    resource::{GradientAxis, premultiply},
};
use common::{Rect, Vec2, vec2};

impl Canvas {
    /// Fills a rectangle. If it is axis-aligned with square corners it covers whole pixels, so neighbours have no seam.
    #[inline(always)]
    pub fn rect<'a>(&'a mut self, rect: impl Into<Rect>, paint: impl Into<Paint<'a>>) -> DrawShape<'a> {
        DrawShape::new(self, rect.into(), None, paint.into())
    }

    /// Fills a circle.
    #[inline(always)]
    pub fn circle<'a>(
        &'a mut self,
        center: impl Into<Vec2>,
        radius: f32,
        paint: impl Into<Paint<'a>>,
    ) -> DrawShape<'a> {
        self.rect(Rect::centered(center, [radius * 2.0; 2]), paint).rounded(radius)
    }

    /// Draws a line with butt caps. [`DrawShape::rounded`] gives it round caps.
    #[inline(always)]
    pub fn line<'a, P: Into<Vec2>>(
        &'a mut self,
        from: P,
        to: P,
        width: f32,
        paint: impl Into<Paint<'a>>,
    ) -> DrawShape<'a> {
        DrawShape::new(self, Rect::at(from, [width; 2]), Some(to.into()), paint.into())
    }
}

/// A paint whose texture has a slot in the display list.
#[derive(Clone, Copy)]
pub(super) struct Brush<'a> {
    paint: Paint<'a>,
    pub texture_slot: u32,
}

impl<'a> Brush<'a> {
    #[inline(always)]
    pub fn new(paint: Paint<'a>, list: &mut DisplayList) -> Self {
        let texture_slot =
            if let Paint::Gradient(gradient) = paint { list.get_texture_slot(&gradient.ramp) } else { 0 };
        Self { paint, texture_slot }
    }

    /// Returns a quad with no geometry, and the gradient's position at `origin` with its derivative in x and y.
    #[inline(always)]
    pub fn create_quad(self, origin: Vec2, compute_bounds: impl FnOnce() -> Rect) -> (Quad, [f32; 3]) {
        let flags_and_index = flag::TINTED | flag::BLENDED;
        let quad = Quad { destination: [0.0; 4], region: [0; 4], color: [255; 4], flags_and_index };
        match self.paint {
            Paint::Color(color) => (Quad { color: premultiply(color), ..quad }, [0.0; 3]),
            Paint::Gradient(gradient) => {
                let (start, slope) = gradient.compute_slope(compute_bounds());
                let quad =
                    Quad { region: gradient.ramp.region, flags_and_index: flags_and_index | flag::TEXTURED, ..quad };
                (quad, [(origin - start).dot(&slope), slope.x, slope.y])
            }
        }
    }

    /// Returns a rectangle as a sprite's quad, which needs no extension, if the paint allows that.
    #[inline(always)]
    fn create_sprite(self, Rect { x, y, w, h }: Rect) -> Option<Quad> {
        let (region, color, flags) = match self.paint {
            Paint::Color(color) => ([0; 4], premultiply(color), flag::TINTED),
            Paint::Gradient(gradient) if matches!(gradient.axis, GradientAxis::Between(..)) => return None,
            Paint::Gradient(gradient) => (gradient.ramp.region, [255; 4], flag::TEXTURED | self.texture_slot << 8),
        };
        let flags_and_index = if self.paint.is_opaque() { flags } else { flags | flag::BLENDED };
        Some(Quad { destination: [x, y, w, h], region, color, flags_and_index })
    }
}

/// A rectangle, circle or line being drawn.
pub struct DrawShape<'a> {
    pending: PendingQuad<'a>,
    base_layer: i32,
    is_axis_aligned: bool,
    /// For a line: its start, and its width as both sides.
    rect: Rect,
    line_end: Option<Vec2>,
    brush: Brush<'a>,
    radius: f32,
    stroke_width: Option<f32>,
    is_additive: bool,
}

impl<'a> DrawShape<'a> {
    #[inline(always)]
    fn new(canvas: &'a mut Canvas, rect: Rect, line_end: Option<Vec2>, paint: Paint<'a>) -> Self {
        let Canvas { list, base_layer, .. } = canvas;
        Self {
            brush: Brush::new(paint, list),
            is_axis_aligned: list.get_state().to_pixels.is_upright(),
            pending: PendingQuad::new(list, *base_layer),
            base_layer: *base_layer,
            rect,
            line_end,
            radius: 0.0,
            stroke_width: None,
            is_additive: false,
        }
        .update_quad()
    }

    /// Rounds its corners with `radius`, up to half its shorter side.
    #[inline(always)]
    pub fn rounded(mut self, radius: f32) -> Self {
        self.radius = radius.max(0.0).min(self.rect.w.min(self.rect.h) / 2.0);
        self.update_quad()
    }

    /// Draws only its outline, `width` wide and centred on the edge.
    #[inline(always)]
    pub fn stroke(mut self, width: f32) -> Self {
        self.stroke_width = Some(width);
        self.update_quad()
    }

    /// Blends it additively.
    #[inline(always)]
    pub fn additive(mut self) -> Self {
        self.is_additive = true;
        self.update_quad()
    }

    /// Sets its layer. The default is 0.
    #[inline(always)]
    pub fn layer(mut self, layer: i32) -> Self {
        self.pending.layer = self.base_layer.saturating_add(layer);
        self
    }

    #[inline(always)]
    fn update_quad(mut self) -> Self {
        let is_rectangle = self.radius == 0.0 && self.line_end.is_none() && self.stroke_width.is_none();
        let is_snapped = is_rectangle && self.is_axis_aligned && !self.is_additive;
        let (quad, extension) = match self.brush.create_sprite(self.rect) {
            Some(quad) if is_snapped => (quad, None),
            _ => self.create_rounded_box(is_snapped),
        };
        let is_visible = !self.rect.is_empty() && self.stroke_width.is_none_or(|width| width > 0.0);
        (self.pending.quad, self.pending.extension) = (is_visible.then_some(quad), extension);
        self
    }

    #[inline(always)]
    fn create_rounded_box(&self, is_snapped: bool) -> (Quad, Option<QuadExtension>) {
        let Self { rect, radius, .. } = *self;
        let (center, direction, size) = match self.line_end {
            None => (rect.center(), vec2(1.0, 0.0), rect.size()),
            Some(end) => {
                let length = (end - rect.min()).norm();
                let direction = if length > 0.0 { (end - rect.min()) / length } else { vec2(1.0, 0.0) };
                ((rect.min() + end) / 2.0, direction, vec2(length + 2.0 * radius, rect.h))
            }
        };
        let stroke_width = self.stroke_width.unwrap_or(0.0);
        let first_side = direction * (size.x + stroke_width);
        let second_side = vec2(-direction.y, direction.x) * (size.y + stroke_width);
        let corner = center - (first_side + second_side) / 2.0;
        let offsets = [Vec2::zeros(), first_side, second_side, first_side + second_side];
        let (mut quad, paint) = self.brush.create_quad(corner, || Rect::around(offsets.map(|offset| corner + offset)));
        quad.destination = [corner.x, corner.y, first_side.x, second_side.y];
        quad.flags_and_index |= flag::ROUNDED_BOX;
        if self.is_additive {
            quad.color[3] = 0;
        }
        let outer_radius = if radius > 0.0 { radius + stroke_width / 2.0 } else { 0.0 };
        // A filled box is an outline as thick as its shorter side, which gives a hairline the right coverage.
        let shape = [if is_snapped { -1.0 } else { outer_radius }, self.stroke_width.unwrap_or(size.x.min(size.y))];
        let skew = [first_side.y, second_side.x];
        (quad, Some(QuadExtension { skew, shape, paint, texture_slot: self.brush.texture_slot }))
    }
}
