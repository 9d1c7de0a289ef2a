use super::Canvas;
use crate::{
    Filter, Texture,
    display_list::{PendingQuad, Quad, QuadExtension, flag},
    resource::premultiply,
};
use common::{Color, Mat2, Rect, Transform, Vec2, vec2};

impl Canvas {
    /// Draws a texture with its top left corner at `position`, one unit for each of its pixels.
    #[doc(alias = "disBlt")]
    #[inline(always)]
    pub fn draw<'a>(&'a mut self, texture: &'a Texture, position: impl Into<Vec2>) -> Draw<'a> {
        Draw {
            slot: self.list.get_texture_slot(texture),
            base_layer: self.base_layer,
            pending: PendingQuad::new(&mut self.list, self.base_layer),
            texture,
            position: position.into(),
            region: texture.region,
            size: None,
            scale: vec2(1.0, 1.0),
            origin: vec2(0.0, 0.0),
            flip: [false; 2],
            rotation: 0.0,
            transform: None,
            tint: Color::WHITE,
            is_additive: false,
            filter: texture.filter,
            tile_size: None,
            scroll: vec2(0.0, 0.0),
        }
        .update_quad()
    }
}

/// A texture being drawn. Its options may come in any order.
///
/// The image is flipped within a rectangle of its `size`. That is moved so that its `origin` lies at zero, then
/// scaled, rotated and transformed, and finally translated to its position.
pub struct Draw<'a> {
    pending: PendingQuad<'a>,
    slot: u32,
    base_layer: i32,
    texture: &'a Texture,
    position: Vec2,
    region: [u16; 4],
    size: Option<Vec2>,
    scale: Vec2,
    origin: Vec2,
    flip: [bool; 2],
    rotation: f32,
    transform: Option<Transform>,
    tint: Color,
    is_additive: bool,
    filter: Filter,
    tile_size: Option<Vec2>,
    scroll: Vec2,
}

// Everything here is inlined, so that a draw pays only for the options that it uses.
impl Draw<'_> {
    /// Draws only `rect` of the texture, rounded to whole pixels and clamped to the texture.
    #[inline(always)]
    pub fn source(mut self, rect: impl Into<Rect>) -> Self {
        let (rect, [x, y, width, height]) = (rect.into(), self.texture.region);
        let round_edge = |edge: f32, limit: u16| ((edge + 0.5) as u16).min(limit);
        let (left, top) = (round_edge(rect.x, width), round_edge(rect.y, height));
        let (right, bottom) = (round_edge(rect.right(), width), round_edge(rect.bottom(), height));
        self.region = [x + left, y + top, right.saturating_sub(left), bottom.saturating_sub(top)];
        self.update_quad()
    }

    /// Sets the width and height to fill. The default is the source's.
    #[inline(always)]
    pub fn size(mut self, size: impl Into<Vec2>) -> Self {
        self.size = Some(size.into());
        self.update_quad()
    }

    /// Scales about the origin. A negative factor mirrors.
    #[inline(always)]
    pub fn scale(mut self, scale: impl Into<Vec2>) -> Self {
        self.scale = scale.into();
        self.update_quad()
    }

    /// Sets the pivot, which is drawn at its position. It is measured from the top left corner and in the units of its size.
    #[inline(always)]
    pub fn origin(mut self, origin: impl Into<Vec2>) -> Self {
        self.origin = origin.into();
        self.update_quad()
    }

    /// Mirrors the image in place: horizontally if `x`, and vertically if `y`.
    #[inline(always)]
    pub fn flip(mut self, x: bool, y: bool) -> Self {
        self.flip = [x, y];
        self.update_quad()
    }

    /// Rotates it clockwise about the origin.
    #[inline(always)]
    pub fn rotation(mut self, radians: f32) -> Self {
        self.rotation = radians;
        self.update_quad()
    }

    /// Applies `transform` about the origin, after scale and rotation.
    #[inline(always)]
    pub fn transform(mut self, transform: Transform) -> Self {
        self.transform = Some(transform);
        self.update_quad()
    }

    /// Multiplies its colours by `tint`.
    #[inline(always)]
    pub fn tint(mut self, tint: Color) -> Self {
        self.tint = if self.tint == Color::WHITE { tint } else { self.tint.tinted(tint) };
        self.update_quad()
    }

    /// Multiplies its opacity, from 0 to 1.
    #[inline(always)]
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.tint = self.tint.faded(opacity);
        self.update_quad()
    }

    /// Blends it additively.
    #[inline(always)]
    pub fn additive(mut self) -> Self {
        self.is_additive = true;
        self.update_quad()
    }

    /// Samples it with `filter`, instead of the texture's own.
    #[inline(always)]
    pub fn filter(mut self, filter: Filter) -> Self {
        self.filter = filter;
        self.update_quad()
    }

    /// Fills its size with tiles of size `tile`, from the top left, instead of stretching. Edge tiles are cropped. A tile
    /// size that is not positive and finite draws nothing.
    #[inline(always)]
    pub fn repeat(mut self, tile: impl Into<Vec2>) -> Self {
        self.tile_size = Some(tile.into());
        self.update_quad()
    }

    /// Sets the point of the repeated pattern that lies at the top left corner, in the units of its size.
    #[inline(always)]
    pub fn scroll(mut self, offset: impl Into<Vec2>) -> Self {
        self.scroll = offset.into();
        self.update_quad()
    }

    /// Sets its layer. The default is 0.
    #[inline(always)]
    pub fn layer(mut self, layer: i32) -> Self {
        self.pending.layer = self.base_layer.saturating_add(layer);
        self
    }

    /// Returns the map from the unit square to the sprite, before rotation and translation.
    #[inline(always)]
    fn compute_local_transform(&self, size: Vec2) -> Transform {
        let compute_axis = |axis: usize| {
            let (side, corner) = (size[axis] * self.scale[axis], -self.origin[axis] * self.scale[axis]);
            if self.flip[axis] { (-side, corner + side) } else { (side, corner) }
        };
        let ((width, x), (height, y)) = (compute_axis(0), compute_axis(1));
        Transform { linear: Mat2::new(width, 0.0, 0.0, height), offset: vec2(x, y) }
    }

    #[inline(always)]
    fn update_quad(mut self) -> Self {
        let region = self.region;
        let size = self.size.unwrap_or(vec2(region[2].into(), region[3].into()));
        let mut local = self.compute_local_transform(size);
        // The back end applies a plain rotation: its sine would cost more here than the rest of the draw.
        let is_rotation_deferred = self.rotation != 0.0 && self.transform.is_none() && self.tile_size.is_none();
        if self.rotation != 0.0 && !is_rotation_deferred {
            local = Transform::rotation(self.rotation) * local;
        }
        if let Some(transform) = self.transform {
            local = transform * local;
        }
        let (sides, offset) = (local.linear, local.offset);
        let corner = if is_rotation_deferred {
            self.position
        } else {
            vec2(self.position.x + offset.x, self.position.y + offset.y)
        };
        let mut color = premultiply(self.tint);
        if self.is_additive {
            color[3] = 0;
        }
        let select_flag = |condition: bool, flag: u32| if condition { flag } else { 0 };
        let flags = flag::TEXTURED
            | select_flag(color != [255; 4], flag::TINTED)
            | select_flag(color[3] != 255 || !self.texture.is_opaque, flag::BLENDED)
            | select_flag(self.filter == Filter::Linear, flag::LINEAR);
        let mut quad =
            Quad { destination: [corner.x, corner.y, sides.m11, sides.m22], region, color, flags_and_index: flags };
        let mut extension =
            QuadExtension { skew: [sides.m21, sides.m12], shape: [0.0; 2], paint: [0.0; 3], texture_slot: self.slot };
        let mut is_visible = region[2] != 0 && region[3] != 0;
        if is_rotation_deferred {
            (extension.shape, extension.paint[2]) = (offset.into(), self.rotation);
        }
        if let Some(tile) = self.tile_size {
            is_visible &= tile.x > 0.0 && tile.y > 0.0 && (tile.x + tile.y).is_finite();
            // Whole tiles of scroll change nothing, and would cost precision.
            let to_fraction = |scroll: f32, side: f32| if scroll == 0.0 { 0.0 } else { scroll.rem_euclid(side) / side };
            extension.paint = [to_fraction(self.scroll.x, tile.x), to_fraction(self.scroll.y, tile.y), 0.0];
            extension.shape = [size.x / tile.x, size.y / tile.y];
            quad.flags_and_index |= flag::REPEAT;
        }
        let is_extended = is_rotation_deferred || self.tile_size.is_some() || sides.m21 != 0.0 || sides.m12 != 0.0;
        quad.flags_and_index |= if is_extended { 0 } else { self.slot << 8 };
        (self.pending.quad, self.pending.extension) = (is_visible.then_some(quad), is_extended.then_some(extension));
        self
    }
}
