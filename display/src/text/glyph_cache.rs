//! Rasterises glyphs at the size that they have on the screen, and caches the images.

use super::shaper::{Shaper, catch_font_panic};
use crate::{Canvas, CpuRenderer, Image, Stroke, Texture, cache::LruCache};
use common::{Color, Path, Rect, Transform, vec2};
use cosmic_text::{CacheKey, CacheKeyFlags, Command, SwashCache, SwashContent};

/// The eviction budget, in bytes, for a font's glyph images.
const IMAGE_BUDGET: usize = 8 << 20;
/// Larger text is rasterised at this size, in pixels, and scaled up.
const MAX_SIZE: f32 = 1024.0;
/// Below this size, in pixels, glyphs are hinted and positioned to a quarter of a pixel.
const SUBPIXEL_SIZE_LIMIT: f32 = 40.0;
/// In pixels.
const MAX_OUTLINE_WIDTH: f32 = 128.0;
/// A glyph that extends further from its origin, in ems, is omitted: a corrupt font can ask for any size.
const MAX_EXTENT: f32 = 16.0;

/// Values of `StrikeData::indices` that are not indices.
const NOT_RASTERIZED: u32 = u32::MAX;
const BLANK: u32 = u32::MAX - 1;

pub(crate) struct GlyphImage {
    pub texture: Texture,
    /// With a transparent border of one pixel, so that bilinear sampling anti-aliases the edges of rotated text.
    pub bordered_texture: Texture,
    /// The image's left and top relative to the glyph's origin, and its width and height, in pixels.
    pub bounds: [f32; 4],
    pub has_color: bool,
    /// Its slot in the display list that drew it last.
    pub slot_hint: u32,
}

/// The glyph images of one size.
#[derive(Default)]
struct StrikeData {
    /// Four for each shape, one for each subpixel offset. They index `images`, so an unused shape costs 16 bytes.
    indices: Vec<u32>,
    images: Vec<GlyphImage>,
}

pub(super) struct GlyphImages {
    strikes: LruCache<StrikeData>,
    scaler: SwashCache,
    /// The bounds of each shape's outline, in ems, once measured.
    shape_bounds: Vec<Option<Rect>>,
}

impl GlyphImages {
    pub fn new() -> Self {
        Self { strikes: LruCache::new(IMAGE_BUDGET), scaler: SwashCache::new(), shape_bounds: Vec::new() }
    }
}

/// A font's glyph images, borrowed for one draw.
pub(crate) struct GlyphCache<'a> {
    pub(super) shaper: &'a mut Shaper,
    pub(super) images: &'a mut GlyphImages,
    pub(super) frame_id: u64,
}

impl GlyphCache<'_> {
    /// Returns the images for a font size of `pixel_size`, unless that is too small to see. With a positive
    /// `outline_width` in pixels, they are expanded by that much.
    pub fn get_strike(&mut self, pixel_size: f32, outline_width: f32) -> Option<Strike<'_>> {
        if pixel_size.is_nan() || pixel_size < 0.5 {
            return None;
        }
        // Sizes are rounded to six mantissa bits, so that a zoom does not rasterise in every frame.
        let size = f32::from_bits((pixel_size.min(MAX_SIZE).to_bits() + (1 << 16)) & !((1 << 17) - 1));
        let outline_width = ((outline_width * size / pixel_size).clamp(0.0, MAX_OUTLINE_WIDTH) * 4.0).round() / 4.0;
        let key = u64::from(size.to_bits()) << 32 | u64::from(outline_width.to_bits());
        let GlyphImages { strikes, scaler, shape_bounds } = self.images;
        let (data, used_bytes) = strikes.get_or_create(key, Some(self.frame_id), |_| StrikeData::default());
        let is_magnified = pixel_size > MAX_SIZE;
        Some(Strike { shaper: self.shaper, scaler, shape_bounds, data, used_bytes, size, outline_width, is_magnified })
    }
}

/// A font at one size.
pub(crate) struct Strike<'a> {
    shaper: &'a mut Shaper,
    scaler: &'a mut SwashCache,
    shape_bounds: &'a mut Vec<Option<Rect>>,
    data: &'a mut StrikeData,
    used_bytes: &'a mut usize,
    /// The font size of the images, in pixels.
    pub size: f32,
    outline_width: f32,
    /// Whether the requested size is larger, so that the images must be scaled.
    pub is_magnified: bool,
}

impl Strike<'_> {
    /// Returns the number of horizontal positions within a pixel at which a glyph can start.
    pub fn get_subpixel_count(&self) -> u32 {
        if self.size < SUBPIXEL_SIZE_LIMIT { 4 } else { 1 }
    }

    /// Returns the image of `shape`, shifted right by `subpixel` quarters of a pixel. A blank glyph has none.
    #[inline(always)]
    pub fn get_image(&mut self, shape: u32, subpixel: u32) -> Option<&mut GlyphImage> {
        let index = match self.data.indices.get((shape * 4 + subpixel) as usize) {
            Some(&index) if index != NOT_RASTERIZED => index,
            _ => self.add_image(shape, subpixel),
        };
        self.data.images.get_mut(index as usize)
    }

    /// Returns the bounds of `shape` in ems, without rasterising it.
    pub fn get_shape_bounds(&mut self, shape: u32) -> Rect {
        if let Some(&Some(bounds)) = self.shape_bounds.get(shape as usize) {
            return bounds;
        }
        let key = self.create_key(shape, MAX_SIZE, 0);
        let commands = catch_font_panic(|| self.scaler.get_outline_commands_uncached(&mut self.shaper.system, key));
        let points = commands.iter().flatten().flatten().flat_map(|command| match *command {
            Command::MoveTo(to) | Command::LineTo(to) => [to; 3],
            Command::QuadTo(control, to) => [control, to, to],
            Command::CurveTo(first, second, to) => [first, second, to],
            Command::Close => Default::default(),
        });
        // Bitmap and layered colour glyphs may have no outline of their own, so one em is always included.
        let em_corners = [vec2(-0.25, -1.25), vec2(1.5, 0.5)];
        let bounds = Rect::around(points.map(|point| vec2(point.x, -point.y) / MAX_SIZE).chain(em_corners));
        self.shape_bounds.resize(self.shaper.shapes.len(), None);
        *self.shape_bounds[shape as usize].insert(bounds)
    }

    fn create_key(&self, shape: u32, size: f32, subpixel: u32) -> CacheKey {
        let (face, glyph_id) = self.shaper.shapes[shape as usize];
        let flags = if size < SUBPIXEL_SIZE_LIMIT { CacheKeyFlags::empty() } else { CacheKeyFlags::DISABLE_HINTING };
        CacheKey::new(face, glyph_id, size, (subpixel as f32 / 4.0, 0.0), self.shaper.weight, flags).0
    }

    #[cold]
    fn add_image(&mut self, shape: u32, subpixel: u32) -> u32 {
        let (image, position) = (self.rasterize_glyph(shape, subpixel), (shape * 4 + subpixel) as usize);
        let StrikeData { indices, images } = self.data;
        if indices.len() <= position {
            *self.used_bytes += (position + 1 - indices.len()) * size_of::<u32>();
            indices.resize(position + 1, NOT_RASTERIZED);
        }
        indices[position] = if image.is_some() { images.len() as u32 } else { BLANK };
        images.extend(image);
        indices[position]
    }

    fn rasterize_glyph(&mut self, shape: u32, subpixel: u32) -> Option<GlyphImage> {
        let bounds = self.get_shape_bounds(shape);
        if bounds.min().amax().max(bounds.max().amax()) >= MAX_EXTENT {
            return None;
        }
        let key = self.create_key(shape, self.size, subpixel);
        if self.outline_width > 0.0 {
            return self.rasterize_outline(key, subpixel);
        }
        let bitmap = catch_font_panic(|| self.scaler.get_image_uncached(&mut self.shaper.system, key))??;
        let (placement, has_color) = (bitmap.placement, bitmap.content != SwashContent::Mask);
        if bitmap.data.is_empty() {
            return None;
        }
        let get_color = |x, y| {
            let is_inside = (1..=placement.width).contains(&x) && (1..=placement.height).contains(&y);
            match is_inside.then(|| ((y - 1) * placement.width + x - 1) as usize) {
                Some(index) if has_color => bitmap.data.as_chunks::<4>().0[index].into(),
                Some(index) => Color { a: bitmap.data[index], ..Color::WHITE },
                None => Color::TRANSPARENT,
            }
        };
        let image = Image::from_fn(placement.width + 2, placement.height + 2, get_color).ok()?;
        self.create_image(image, [placement.left as f32, -placement.top as f32], has_color)
    }

    /// Rasterises a glyph that is expanded by `outline_width`, with round joins.
    fn rasterize_outline(&mut self, key: CacheKey, subpixel: u32) -> Option<GlyphImage> {
        let commands = catch_font_panic(|| self.scaler.get_outline_commands_uncached(&mut self.shaper.system, key))??;
        let path = commands.iter().fold(Path::new(), |path, command| {
            let convert = |x: f32, y: f32| vec2(x + subpixel as f32 / 4.0, -y);
            match *command {
                Command::MoveTo(to) => path.move_to(convert(to.x, to.y)),
                Command::LineTo(to) => path.line_to(convert(to.x, to.y)),
                Command::QuadTo(control, to) => path.quadratic_to(convert(control.x, control.y), convert(to.x, to.y)),
                Command::CurveTo(a, b, to) => path.cubic_to(convert(a.x, a.y), convert(b.x, b.y), convert(to.x, to.y)),
                Command::Close => path.close(),
            }
        });
        let bounds = Some(path.bounds()).filter(|bounds| !bounds.is_empty())?.grown(self.outline_width + 1.0);
        let corner = bounds.min().map(f32::floor);
        let mut canvas =
            Canvas::new(((bounds.right() - corner.x).ceil() as u32, (bounds.bottom() - corner.y).ceil() as u32));
        canvas.with_transform(Transform::translation(-corner), |canvas| {
            canvas.path(&path, Color::WHITE);
            canvas.path(&path, Color::WHITE).stroke(Stroke::round(2.0 * self.outline_width));
        });
        let image = CpuRenderer::with_thread_count(1).capture(&canvas).ok()?;
        self.create_image(image, corner.add_scalar(1.0).into(), false)
    }

    /// `image` has a transparent border, inside which it starts at `left` and `top` from the glyph's origin.
    fn create_image(&mut self, image: Image, [left, top]: [f32; 2], has_color: bool) -> Option<GlyphImage> {
        *self.used_bytes += image.rgba().len() + size_of::<GlyphImage>();
        let bordered_texture = Texture::from(image);
        let texture =
            bordered_texture.region(1, 1, bordered_texture.width() - 2, bordered_texture.height() - 2).ok()?;
        let bounds = [left, top, texture.size().x, texture.size().y];
        Some(GlyphImage { texture, bordered_texture, bounds, has_color, slot_hint: 0 })
    }
}
