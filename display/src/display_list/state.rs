//! The state that canvas scopes set.

use crate::{Shader, resource::MAX_SHADER_TEXTURE_COUNT};
use common::{Color, Rect, Transform};
use std::ops::Range;

/// How a draw is combined with the pixels behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BlendMode {
    /// Covers them in proportion to its alpha.
    #[default]
    Alpha,
    /// Adds its colour, as light does.
    Add,
    /// Multiplies them by its colour, which darkens.
    Multiply,
    /// Multiplies their inverse by its inverse, which lightens without saturating.
    Screen,
    /// Makes them transparent in proportion to its alpha.
    Erase,
}

/// An affine map of red, green and blue, for [`Canvas::with_color_transform`](crate::Canvas::with_color_transform).
/// Alpha is unchanged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColorTransform {
    /// One row for each output channel: the factors of red, green and blue, and a constant. Channels run from 0 to 1.
    pub rows: [[f32; 4]; 3],
}

impl ColorTransform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self { rows: [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]] };

    /// Mixes every colour with `color`, by `amount` from 0 to 1: a hit flash, fog or a fade.
    pub fn flash(color: Color, amount: f32) -> Self {
        Self::IDENTITY.mix_toward(to_fractions(color).map(|channel| [0.0, 0.0, 0.0, channel]), amount)
    }

    /// Scales saturation by `factor`: 0 is greyscale, with Rec. 709 weights, and 1 changes nothing.
    pub fn saturation(factor: f32) -> Self {
        Self::IDENTITY.mix_toward([[0.2126, 0.7152, 0.0722, 0.0]; 3], 1.0 - factor)
    }

    /// Scales each channel's distance from middle grey by `factor`.
    pub fn contrast(factor: f32) -> Self {
        Self::IDENTITY.mix_toward([[0.0, 0.0, 0.0, 0.5]; 3], 1.0 - factor)
    }

    /// Multiplies each channel by that of `color`.
    pub fn tint(color: Color) -> Self {
        let factors = to_fractions(color);
        Self { rows: [0, 1, 2].map(|row| Self::IDENTITY.rows[row].map(|value| value * factors[row])) }
    }

    /// Returns the transform that applies this one and then `next`, with no clamping between them.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        let multiply = |row: [f32; 4]| {
            let sum_column = |column: usize| (0..3).map(|index| row[index] * self.rows[index][column]).sum::<f32>();
            [sum_column(0), sum_column(1), sum_column(2), sum_column(3) + row[3]]
        };
        Self { rows: next.rows.map(multiply) }
    }

    fn mix_toward(self, rows: [[f32; 4]; 3], amount: f32) -> Self {
        let mix = |row: usize, column: usize| self.rows[row][column] * (1.0 - amount) + rows[row][column] * amount;
        Self { rows: [0, 1, 2].map(|row| [0, 1, 2, 3].map(|column| mix(row, column))) }
    }

    /// Returns the rows in the 8.8 fixed-point form that both back ends evaluate.
    pub(crate) fn to_fixed_point(self) -> [[i16; 4]; 3] {
        self.rows.map(|row| row.map(|value| (value * 256.0).round() as i16))
    }
}

fn to_fractions(color: Color) -> [f32; 3] {
    [color.r, color.g, color.b].map(|channel| f32::from(channel) / 255.0)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DrawState {
    pub to_pixels: Transform,
    /// In whole pixels.
    pub clip: Rect,
    /// An index into the display list's shader bindings.
    pub shader_binding: Option<u32>,
    /// An index into the display list's colour transforms.
    pub color_transform: Option<u32>,
    pub blend_mode: BlendMode,
    pub is_antialiased: bool,
}

impl DrawState {
    pub fn new(to_pixels: Transform, clip: Rect, is_antialiased: bool) -> Self {
        Self {
            to_pixels,
            clip,
            shader_binding: None,
            color_transform: None,
            blend_mode: BlendMode::Alpha,
            is_antialiased,
        }
    }
}

/// A shader with the values of its uniforms.
pub(crate) struct ShaderBinding {
    pub shader: Shader,
    pub uniforms: Range<usize>,
    pub texture_slots: [Option<u32>; MAX_SHADER_TEXTURE_COUNT],
}

pub(crate) struct Uniform {
    pub name: &'static str,
    pub values: Range<usize>,
}
