use super::style::TextStyle;
use common::{Vec2, vec2};
use cosmic_text::{
    Attrs, Buffer, Family, FontSystem, LayoutGlyph, LayoutRun, Metrics, Shaping, Wrap,
    fontdb::{self, Database, FaceInfo, Source, Weight},
    skrifa::{FontRef, raw::TableProvider},
};
use rustc_hash::FxHashMap;
use std::{ops::RangeInclusive, panic, sync::Arc};

/// The range that OpenType allows.
const UNITS_PER_EM: RangeInclusive<u16> = 16..=16_384;

/// The family under which the font's own face is registered, whatever its `name` table holds.
const PRIMARY_FAMILY: &str = "Ridgeline primary face";

/// A glyph in a text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    /// An index into the font's `shapes`.
    pub shape: u32,
    /// Its origin, on the baseline.
    pub position: Vec2,
}

/// One face, its fallback fonts, and the shaping library.
pub(super) struct Shaper {
    pub system: FontSystem,
    pub weight: Weight,
    /// Whether the face has contextual substitutions, which a table of pairs cannot represent.
    pub is_contextual: bool,
    /// The face and glyph id of each distinct glyph shaped so far.
    pub shapes: Vec<(fontdb::ID, u16)>,
    pub shaping_count: u64,
    shape_indices: FxHashMap<(fontdb::ID, u16), u32>,
    /// The distance from the centre of a line down to its baseline, in ems.
    baseline: f32,
    has_system_fonts: bool,
}

impl Shaper {
    /// Parses the first face of a font file, or returns the cause of failure.
    pub fn new(bytes: Arc<dyn AsRef<[u8]> + Send + Sync>) -> Result<Self, String> {
        let tables = FontRef::from_index((*bytes).as_ref(), 0).map_err(|_| "this is not a TTF or OTF font")?;
        let file_length = (*bytes).as_ref().len() as u64;
        let mut records = tables.table_directory.table_records().iter();
        if let Some(record) =
            records.find(|record| u64::from(record.offset()) + u64::from(record.length()) > file_length)
        {
            return Err(format!("the font is truncated: its `{}` table ends after the file does", record.tag()));
        }
        let features = tables.gsub().and_then(|substitutions| substitutions.feature_list());
        let mut features = features.iter().flat_map(|list| list.feature_records());
        let is_contextual =
            features.any(|record| matches!(&record.feature_tag().into_bytes(), b"calt" | b"clig" | b"rclt"));

        // `load_font_source` would reject a font whose `name` table has no PostScript name, as pixel font editors write.
        let mut fonts = Database::new();
        let weight = Weight(tables.os2().map_or(Weight::NORMAL.0, |table| table.us_weight_class()));
        let id = fonts.push_face_info(FaceInfo {
            id: fontdb::ID::dummy(),
            source: Source::Binary(bytes.clone()),
            index: 0,
            families: vec![(PRIMARY_FAMILY.into(), fontdb::Language::English_UnitedStates)],
            post_script_name: PRIMARY_FAMILY.into(),
            style: fontdb::Style::Normal,
            weight,
            stretch: fontdb::Stretch::Normal,
            monospaced: tables.post().is_ok_and(|table| table.is_fixed_pitch() != 0),
        });
        fonts.load_font_source(Source::Binary(Arc::new(dejavu::sans::regular())));
        let mut system = FontSystem::new_with_locale_and_db(sys_locale::get_locale().unwrap_or_default(), fonts);

        let font = catch_font_panic(|| system.get_font(id, weight)).flatten().ok_or("the font's tables are corrupt")?;
        let metrics = font.metrics();
        if !UNITS_PER_EM.contains(&metrics.units_per_em) {
            return Err(format!("the font has {} units per em, outside {UNITS_PER_EM:?}", metrics.units_per_em));
        }
        Ok(Self {
            is_contextual,
            baseline: (metrics.ascent + metrics.descent) / 2.0 / f32::from(metrics.units_per_em),
            system,
            weight,
            shapes: Vec::new(),
            shaping_count: 0,
            shape_indices: FxHashMap::default(),
            has_system_fonts: false,
        })
    }

    pub fn shape_text(&mut self, text: &str, style: TextStyle) -> Buffer {
        self.shaping_count += 1;
        let mut buffer = Buffer::new_empty(Metrics::relative(style.size, style.line_height));
        buffer.set_wrap(if style.wrap.is_some() { Wrap::WordOrGlyph } else { Wrap::None });
        buffer.set_size(style.wrap, None);
        let attrs = Attrs::new().family(Family::Name(PRIMARY_FAMILY)).weight(self.weight);
        buffer.set_text(text, &attrs, Shaping::Advanced, Some(cosmic_text::Align::Left));
        if catch_font_panic(|| buffer.shape_until_scroll(&mut self.system, false)).is_none() {
            return Buffer::new_empty(buffer.metrics());
        }

        let lacks_glyphs = |run: LayoutRun| run.glyphs.iter().any(|glyph| glyph.glyph_id == 0);
        if !self.has_system_fonts && buffer.layout_runs().any(lacks_glyphs) {
            self.has_system_fonts = true;
            self.system.db_mut().load_system_fonts();
            return self.shape_text(text, style);
        }
        buffer
    }

    /// Returns the distance from the top of a line to its baseline. Fallback glyphs do not affect it.
    #[inline]
    pub fn get_baseline(&self, style: TextStyle) -> f32 {
        style.size * (style.line_height / 2.0 + self.baseline)
    }

    /// Returns the glyph, positioned on a baseline that starts at the origin.
    pub fn convert_glyph(&mut self, glyph: &LayoutGlyph) -> Glyph {
        let shape = *self.shape_indices.entry((glyph.font_id, glyph.glyph_id)).or_insert_with(|| {
            self.shapes.push((glyph.font_id, glyph.glyph_id));
            self.shapes.len() as u32 - 1
        });
        Glyph { shape, position: vec2(glyph.x, glyph.y) + vec2(glyph.x_offset, -glyph.y_offset) * glyph.font_size }
    }
}

/// Runs a call into the font libraries, which panic on some corrupt fonts. That text or glyph is then omitted.
pub(super) fn catch_font_panic<T>(call: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(panic::AssertUnwindSafe(call))
        .inspect_err(|_| log::warn!("a font library panicked on a corrupt font: the text or glyph is omitted"))
        .ok()
}
