use super::Canvas;
use crate::{Error, Result, Texture};
use common::{Color, Rect};

/// A panel image for any size: its corners keep their size, and its edges and centre fill the rest.
#[derive(Clone, Debug, PartialEq)]
pub struct NineSlice {
    texture: Texture,
    borders: [f32; 4],
    scale: f32,
    is_repeated: bool,
}

impl NineSlice {
    /// Slices `texture` at `borders` pixels from its left, top, right and bottom. Edges and centre are stretched.
    ///
    /// # Errors
    /// If the borders leave no centre.
    pub fn new(texture: Texture, borders: [u32; 4]) -> Result<Self> {
        let [left, top, right, bottom] = borders;
        let width = texture.width().saturating_sub(left).saturating_sub(right);
        let height = texture.height().saturating_sub(top).saturating_sub(bottom);
        if width == 0 || height == 0 {
            let texture = [texture.width(), texture.height()];
            return Err(Error::Region { region: [left, top, width, height], texture });
        }
        Ok(Self { texture, borders: borders.map(|border| border as f32), scale: 1.0, is_repeated: false })
    }

    /// Returns it with its edges and centre repeated instead of stretched.
    #[must_use]
    pub fn repeated(self) -> Self {
        Self { is_repeated: true, ..self }
    }

    /// Returns it with each pixel spanning `scale` units.
    #[must_use]
    pub fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Returns the three segments along `axis`: the start and length of each in the texture, and then as drawn.
    fn compute_segments(&self, axis: usize, start: f32, length: f32) -> [[f32; 4]; 3] {
        let (before, after, texture_length) = (self.borders[axis], self.borders[axis + 2], self.texture.size()[axis]);
        // Corners that do not fit shrink together.
        let scale = self.scale.min(length / (before + after));
        let (center_start, center_end) = (start + before * scale, start + length - after * scale);
        [
            [0.0, before, start, center_start - start],
            [before, texture_length - before - after, center_start, center_end - center_start],
            [texture_length - after, after, center_end, start + length - center_end],
        ]
    }
}

impl Canvas {
    /// Draws a nine-slice over `rect`.
    pub fn nine_slice<'a>(&'a mut self, slice: &'a NineSlice, rect: impl Into<Rect>) -> DrawNineSlice<'a> {
        DrawNineSlice { canvas: self, slice, rect: rect.into(), tint: Color::WHITE, layer: 0 }
    }
}

/// A nine-slice being drawn.
pub struct DrawNineSlice<'a> {
    canvas: &'a mut Canvas,
    slice: &'a NineSlice,
    rect: Rect,
    tint: Color,
    layer: i32,
}

impl DrawNineSlice<'_> {
    /// Multiplies its colours by `tint`.
    pub fn tint(mut self, tint: Color) -> Self {
        self.tint = tint;
        self
    }

    /// Sets its layer. The default is 0.
    pub fn layer(mut self, layer: i32) -> Self {
        self.layer = layer;
        self
    }
}

impl Drop for DrawNineSlice<'_> {
    fn drop(&mut self) {
        let Self { slice, rect, .. } = *self;
        for (row, [v, source_height, y, height]) in slice.compute_segments(1, rect.y, rect.h).into_iter().enumerate() {
            for (column, [u, source_width, x, width]) in
                slice.compute_segments(0, rect.x, rect.w).into_iter().enumerate()
            {
                if !(width > 0.0 && height > 0.0) {
                    continue;
                }
                let draw = self.canvas.draw(&slice.texture, [x, y]).source([u, v, source_width, source_height]);
                let draw = draw.size([width, height]).tint(self.tint).layer(self.layer);
                if slice.is_repeated && (row == 1 || column == 1) {
                    let get_tile_length =
                        |index, source: f32, drawn| if index == 1 { source * slice.scale } else { drawn };
                    draw.repeat([
                        get_tile_length(column, source_width, width),
                        get_tile_length(row, source_height, height),
                    ]);
                }
            }
        }
    }
}
