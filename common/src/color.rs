use crate::{Ease, Error};
use std::{fmt, str::FromStr};

/// An sRGB colour with straight (not premultiplied) alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 0 is invisible, 255 is opaque.
    pub a: u8,
}

impl Color {
    /// Invisible.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Opaque white, which as a tint changes nothing.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// An opaque colour.
    #[inline]
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with its own opacity.
    #[inline]
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour written as `0xRRGGBB`.
    #[inline]
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// This colour with its opacity multiplied by `opacity`, from 0 to 1.
    #[inline]
    #[must_use]
    pub fn faded(self, opacity: f32) -> Self {
        Self { a: (f32::from(self.a) * opacity.clamp(0.0, 1.0) + 0.5) as u8, ..self }
    }

    /// The mix that is `self` at `t = 0` and `other` at `t = 1`. `t` is taken as [`Ease::at`] takes it.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let t = Ease::Linear.at(t);
        let mix = |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * t + 0.5) as u8;
        Self::rgba(mix(self.r, other.r), mix(self.g, other.g), mix(self.b, other.b), mix(self.a, other.a))
    }

    /// Each channel multiplied by that of `tint`.
    #[inline]
    #[must_use]
    pub const fn tinted(self, tint: Self) -> Self {
        Self::rgba(scale(self.r, tint.r), scale(self.g, tint.g), scale(self.b, tint.b), scale(self.a, tint.a))
    }

    /// Red, green and blue multiplied by alpha, then alpha.
    #[inline]
    pub const fn premultiplied(self) -> [u8; 4] {
        [scale(self.r, self.a), scale(self.g, self.a), scale(self.b, self.a), self.a]
    }
}

/// `a * b / 255`, rounded to the nearest.
#[inline]
const fn scale(a: u8, b: u8) -> u8 {
    let product = a as u32 * b as u32 + 128;
    ((product + (product >> 8)) >> 8) as u8
}

impl From<[u8; 4]> for Color {
    #[inline]
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<Color> for [u8; 4] {
    #[inline]
    fn from(color: Color) -> Self {
        [color.r, color.g, color.b, color.a]
    }
}

/// Reads `RRGGBB` or `RRGGBBAA`, with or without a leading `#`.
impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = text.trim();
        let digits = digits.strip_prefix('#').unwrap_or(digits);
        match (digits.len(), u32::from_str_radix(digits, 16)) {
            (6, Ok(rgb)) if !digits.starts_with('+') => Ok(Self::hex(rgb)),
            (8, Ok(rgba)) if !digits.starts_with('+') => Ok(rgba.to_be_bytes().into()),
            _ => Err(Error::Color(text.into())),
        }
    }
}

/// Writes `#rrggbb`, or `#rrggbbaa` if the colour is not opaque.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a == 255 { Ok(()) } else { write!(f, "{:02x}", self.a) }
    }
}
