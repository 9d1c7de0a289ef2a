/// The horizontal alignment of a text's lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Align {
    /// At the left.
    #[default]
    Left,
    /// Centred.
    Center,
    /// At the right.
    Right,
}

impl Align {
    /// The position of the alignment point as a fraction of a line's width: 0, 0.5 or 1.
    pub fn fraction(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }
}

/// How text is laid out. A number converts to the default style at that size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    /// The font's size: the height of its em. The default is 16.
    pub size: f32,
    /// The distance between lines, as a multiple of the size. The default is 1.25.
    pub line_height: f32,
    /// The alignment of the lines.
    pub align: Align,
    /// The width at which lines break: between words, or inside one that is too long.
    pub wrap: Option<f32>,
}

impl TextStyle {
    /// Returns the style with its numbers clamped to the range that the shaper accepts.
    #[inline]
    pub(super) fn sanitize(self) -> Self {
        let clamp = |value: f32, limit: f32| if value > 1e-3 { value.min(limit) } else { 1e-3 };
        let wrap = self.wrap.filter(|width| width.is_finite()).map(|width| width.max(0.0));
        Self { size: clamp(self.size, 1e6), line_height: clamp(self.line_height, 1e3), wrap, ..self }
    }
}

impl Default for TextStyle {
    fn default() -> Self {
        16.0.into()
    }
}

impl From<f32> for TextStyle {
    fn from(size: f32) -> Self {
        Self { size, line_height: 1.25, align: Align::Left, wrap: None }
    }
}
