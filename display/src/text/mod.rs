//! Fonts. Text is shaped and laid out with no context, and its glyphs become textures at the size that they have
//! on the screen.

mod bitmap;
mod glyph_cache;
mod layout;
mod line_breaking;
mod pairs;
mod rich_text;
mod shaper;
mod style;

pub use rich_text::{RichText, Span};
pub use style::{Align, TextStyle};
pub(crate) use {
    bitmap::{BitmapFace, BitmapGlyph},
    glyph_cache::{GlyphCache, Strike},
    rich_text::PieceContent,
    shaper::Glyph,
};

use crate::{
    Error, Image, Result, Texture,
    cache::{LruCache, compute_hash},
};
use common::{Rect, Vec2};
use glyph_cache::GlyphImages;
use layout::Layout;
use pairs::PairTable;
use parking_lot::Mutex;
use shaper::Shaper;
use std::{fmt, ops::Range, path::Path, sync::Arc};

/// The eviction budget, in bytes, for a font's layouts.
const LAYOUT_BUDGET: usize = 4 << 20;

/// A typeface with its caches of layouts and glyph images. A reference-counted handle: create it once, and clone it.
///
/// A character that a TTF or OTF font lacks comes from the default font, DejaVu Sans, and failing that from the system's
/// fonts, which are scanned when one is first needed. A bitmap font draws its own substitute, such as a question mark.
#[derive(Clone)]
pub struct Font(Arc<Mutex<FontData>>);

struct FontData {
    name: String,
    face: Face,
    layouts: LruCache<Arc<Layout>>,
}

enum Face {
    Vector(Box<VectorFace>),
    Bitmap(BitmapFace),
}

struct VectorFace {
    shaper: Shaper,
    pairs: PairTable,
    images: GlyphImages,
}

/// Where the images of a font's glyphs come from.
pub(crate) enum GlyphSource<'a> {
    Vector(GlyphCache<'a>),
    Bitmap(&'a BitmapFace),
}

impl Face {
    fn get_glyph_source(&mut self, frame_id: u64) -> GlyphSource<'_> {
        match self {
            Self::Vector(face) => {
                GlyphSource::Vector(GlyphCache { shaper: &mut face.shaper, images: &mut face.images, frame_id })
            }
            Self::Bitmap(face) => GlyphSource::Bitmap(face),
        }
    }
}

impl Font {
    /// The default font in bold.
    pub fn bold() -> Self {
        Self::from_built_in(dejavu::sans::bold())
    }

    /// Reads a TTF or OTF file, or a BMFont file with the images beside it. The format is detected from the content.
    ///
    /// # Errors
    /// If a file cannot be read, or is not such a font.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|cause| Error::from_file(path, cause))?;
        #[cfg(feature = "image")]
        return Self::decode_with_pages(path, bytes, |name| Image::load(path.with_file_name(name)));
        #[cfg(not(feature = "image"))]
        Self::decode(path, bytes)
    }

    /// Takes the bytes of a TTF or OTF file, owned or static. `name` appears in errors.
    ///
    /// # Errors
    /// If the bytes are not such a font.
    pub fn decode(name: impl AsRef<Path>, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        let name = name.as_ref();
        Self::decode_with_pages(name, bytes, |_| {
            Err(Error::from_file(name, "a BMFont needs its images: use `decode_with_pages`"))
        })
    }

    /// As [`decode`](Self::decode), and also takes a BMFont descriptor in its text, XML or binary encoding. `load_page`
    /// receives the path of each image that the descriptor uses, relative to it.
    ///
    /// # Errors
    /// If the bytes are not such a font, or `load_page` fails.
    pub fn decode_with_pages(
        name: impl AsRef<Path>,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        load_page: impl FnMut(&str) -> Result<Image>,
    ) -> Result<Self> {
        let name = name.as_ref();
        let face = if bitmap::is_descriptor(bytes.as_ref()) {
            Face::Bitmap(BitmapFace::from_bmfont(name, bytes.as_ref(), load_page)?)
        } else {
            let shaper = Shaper::new(Arc::new(bytes)).map_err(|cause| Error::from_file(name, cause))?;
            Face::Vector(Box::new(VectorFace { shaper, pairs: PairTable::default(), images: GlyphImages::new() }))
        };
        Ok(Self::from_face(name.display().to_string(), face))
    }

    /// Creates a monospaced font from an image of equal cells. `characters` names the cells, row by row. Its native size
    /// is the height of a cell.
    ///
    /// # Errors
    /// If a character's cell is empty or extends outside `texture`.
    pub fn from_grid(texture: &Texture, cell_size: [u32; 2], characters: &str) -> Result<Self> {
        Ok(Self::from_face(
            format!("{texture:?}"),
            Face::Bitmap(BitmapFace::from_grid(texture, cell_size, characters)?),
        ))
    }

    /// Returns the size and line height at which a bitmap font is drawn pixel for pixel. Other fonts have none.
    pub fn get_native_style(&self) -> Option<TextStyle> {
        if let Face::Bitmap(face) = &self.0.lock().face { Some(face.get_native_style()) } else { None }
    }

    fn get_baseline(&self, style: TextStyle) -> f32 {
        match &self.0.lock().face {
            Face::Vector(face) => face.shaper.get_baseline(style),
            Face::Bitmap(face) => face.get_baseline(style),
        }
    }

    fn from_face(name: String, face: Face) -> Self {
        Self(Arc::new(Mutex::new(FontData { name, face, layouts: LruCache::new(LAYOUT_BUDGET) })))
    }

    fn from_built_in(bytes: &'static [u8]) -> Self {
        Self::decode("DejaVu Sans", bytes).expect("the built-in fonts are valid")
    }

    /// Shapes text and breaks it into lines, or returns the cached layout. A number converts to a style of that
    /// size.
    pub fn layout(&self, text: &str, style: impl Into<TextStyle>) -> TextLayout {
        let FontData { face, layouts, .. } = &mut *self.0.lock();
        let (key, layout) = get_cached_layout(layouts, face, text, style.into().sanitize(), None);
        TextLayout { font: self.clone(), layout: layout.clone(), key }
    }

    /// The number of times that it has run the shaper. Drawing unchanged text does not increase it.
    #[doc(alias = "get_shaping_count")]
    pub fn times_shaped(&self) -> u64 {
        if let Face::Vector(face) = &self.0.lock().face { face.shaper.shaping_count } else { 0 }
    }

    /// Calls `draw` with the glyphs of `text`. They have grapheme indices only if it `needs_indices`.
    pub(crate) fn with_glyphs(
        &self,
        text: &str,
        style: TextStyle,
        frame_id: u64,
        needs_indices: bool,
        draw: impl FnOnce(GlyphRun, GlyphSource),
    ) {
        let (FontData { face, layouts, .. }, style) = (&mut *self.0.lock(), style.sanitize());
        if let Face::Vector(face) = face
            && let VectorFace { shaper, pairs, images } = &mut **face
            && !needs_indices
            && let Some((glyphs, box_size)) = pairs.layout_line(shaper, text, style)
        {
            let run = GlyphRun { glyphs, grapheme_indices: &[], box_size, font_size: style.size };
            return draw(run, GlyphSource::Vector(GlyphCache { shaper, images, frame_id }));
        }
        let (_, layout) = get_cached_layout(layouts, face, text, style, Some(frame_id));
        draw(layout.as_ref().into(), face.get_glyph_source(frame_id));
    }
}

/// Positioned glyphs, ready to draw.
#[derive(Clone, Copy)]
pub(crate) struct GlyphRun<'a> {
    pub glyphs: &'a [Glyph],
    /// For each glyph, the number of graphemes before it in the text.
    pub grapheme_indices: &'a [u32],
    pub box_size: Vec2,
    pub font_size: f32,
}

impl<'a> From<&'a Layout> for GlyphRun<'a> {
    fn from(layout: &'a Layout) -> Self {
        Self {
            glyphs: &layout.glyphs,
            grapheme_indices: &layout.grapheme_indices,
            box_size: layout.size,
            font_size: layout.font_size,
        }
    }
}

/// Returns the cache key and the layout of `text` in the sanitised `style`.
fn get_cached_layout<'a>(
    layouts: &'a mut LruCache<Arc<Layout>>,
    face: &mut Face,
    text: &str,
    style: TextStyle,
    frame_id: Option<u64>,
) -> (u64, &'a Arc<Layout>) {
    let key = compute_hash((text, style.align), [style.size, style.line_height, style.wrap.unwrap_or(-1.0)]);
    let create_layout = |used_bytes: &mut usize| {
        let layout = match face {
            Face::Vector(face) => Layout::from_shaper(&mut face.shaper, text, style),
            Face::Bitmap(face) => Layout::from_bitmap(face, text, style),
        };
        *used_bytes += layout.count_bytes();
        Arc::new(layout)
    };
    (key, layouts.get_or_create(key, frame_id, create_layout).0)
}

/// DejaVu Sans, which covers Latin, Greek and Cyrillic among others.
impl Default for Font {
    fn default() -> Self {
        Self::from_built_in(dejavu::sans::regular())
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({})", self.0.lock().name)
    }
}

/// Text that is shaped and broken into lines. A reference-counted handle.
///
/// Points are relative to the top left corner of its box, and positions in the text are byte offsets.
#[derive(Clone)]
pub struct TextLayout {
    pub(crate) font: Font,
    layout: Arc<Layout>,
    key: u64,
}

impl TextLayout {
    /// The size of its box: the width of its widest line, and the height of all lines. Empty text has one line.
    pub fn size(&self) -> Vec2 {
        self.layout.size
    }

    /// The number of lines.
    pub fn lines(&self) -> usize {
        self.layout.lines.len()
    }

    /// Returns the count at which `visible_graphemes` shows all of it.
    pub fn get_grapheme_count(&self) -> usize {
        self.layout.grapheme_count
    }

    /// The number of glyphs that no font has. They are drawn as boxes.
    pub fn missing_glyphs(&self) -> usize {
        self.layout.missing_glyph_count
    }

    /// The caret before the grapheme at `offset`: a line's height, and no width.
    pub fn caret(&self, offset: usize) -> Rect {
        self.layout.get_caret(offset)
    }

    /// The offset of the caret nearest to a point. It never lies inside a grapheme.
    pub fn offset_at(&self, point: impl Into<Vec2>) -> usize {
        self.layout.find_offset(point.into())
    }

    /// The rectangles that cover `range` of the text: one for each line and direction.
    pub fn selection(&self, range: Range<usize>) -> impl Iterator<Item = Rect> + '_ {
        self.layout.list_selection_rects(range)
    }
}

impl TextLayout {
    /// Calls `draw` with its glyphs, and keeps it in its font's cache while it is drawn.
    pub(crate) fn with_glyphs(&self, frame_id: u64, draw: impl FnOnce(GlyphRun, GlyphSource)) {
        let FontData { face, layouts, .. } = &mut *self.font.0.lock();
        layouts.get_or_create(self.key, Some(frame_id), |_| self.layout.clone());
        draw(self.layout.as_ref().into(), face.get_glyph_source(frame_id));
    }
}

impl fmt::Debug for TextLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TextLayout({} lines, {} x {})", self.lines(), self.size().x, self.size().y)
    }
}
