use common::{Rect, Transform, Vec2, vec2};

/// How a game's own coordinates fit a window of any size. Drawing is at the window's full resolution, except
/// with `PixelGrid`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Resolution {
    /// One unit is one window unit, which on a HiDPI screen is several pixels.
    #[default]
    Native,
    /// This width and height, as large as fits, with black bars.
    Letterbox([u32; 2]),
    /// As `Letterbox`, but scaled by an integer, for pixel art. A window too small for that scales down.
    #[doc(alias = "IntegerScale")]
    WholeNumber([u32; 2]),
    /// As `WholeNumber`, but drawn on a grid of exactly this many pixels, so that rotated sprites, shapes and text are
    /// pixelated too. A camera still moves by fractions of a grid pixel, since the world's pixels shift as a whole.
    ///
    /// Layers are sorted separately before, inside and after each outermost camera scope.
    PixelGrid([u32; 2]),
    /// At least this width and height, and more in one direction instead of bars.
    Expand([u32; 2]),
}

/// A [`Resolution`] fitted to one window size. A plain `(width, height)` converts to one whose units are pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    drawable: (u32, u32),
    area: Rect,
    size: Vec2,
    scale: f32,
    pixels_per_window_unit: Vec2,
    pub(crate) has_pixel_grid: bool,
}

impl Viewport {
    /// Fits `resolution` to a window whose size is `window` in window units and `drawable` in pixels.
    pub fn new(resolution: Resolution, window: (u32, u32), drawable: (u32, u32)) -> Self {
        // A minimised window can have no size.
        let to_nonzero_size = |(width, height): (u32, u32)| vec2(width.max(1) as f32, height.max(1) as f32);
        let pixels = to_nonzero_size(drawable);
        let pixels_per_window_unit = pixels.component_div(&to_nonzero_size(window));
        let compute_scale = |size: [u32; 2]| pixels.component_div(&to_nonzero_size(size.into())).min();
        let scale = match resolution {
            Resolution::Native => pixels_per_window_unit.x,
            Resolution::WholeNumber(size) | Resolution::PixelGrid(size) if compute_scale(size) >= 1.0 => {
                compute_scale(size).floor()
            }
            Resolution::Letterbox(size)
            | Resolution::WholeNumber(size)
            | Resolution::PixelGrid(size)
            | Resolution::Expand(size) => compute_scale(size),
        };
        let size = match resolution {
            Resolution::Letterbox(size) | Resolution::WholeNumber(size) | Resolution::PixelGrid(size) => {
                to_nonzero_size(size.into())
            }
            Resolution::Native | Resolution::Expand(_) => pixels / scale,
        };
        let area_size = (size * scale).map(f32::round);
        let area = Rect::at(((pixels - area_size) / 2.0).map(f32::floor), area_size);
        Self {
            drawable,
            area,
            size,
            scale,
            pixels_per_window_unit,
            has_pixel_grid: matches!(resolution, Resolution::PixelGrid(_)),
        }
    }

    /// The width and height in the game's units.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The number of pixels for each of the game's units.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// The pixels that the game covers. The bars are the rest.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// The window's size in pixels.
    pub fn drawable(&self) -> (u32, u32) {
        self.drawable
    }

    /// Converts `point` from window units, as the mouse uses, to the game's units. Over a bar it is out of bounds.
    pub fn to_virtual(&self, point: impl Into<Vec2>) -> Vec2 {
        (point.into().component_mul(&self.pixels_per_window_unit) - self.area.min()) / self.scale
    }

    /// As [`to_virtual`](Self::to_virtual), but returns `None` over a bar.
    #[doc(alias = "to_virtual_checked")]
    pub fn locate(&self, point: impl Into<Vec2>) -> Option<Vec2> {
        Some(self.to_virtual(point)).filter(|&point| Rect::at([0.0, 0.0], self.size).contains(point))
    }

    /// Converts `point` from the game's units to window units.
    pub fn to_window(&self, point: impl Into<Vec2>) -> Vec2 {
        self.to_pixels().apply(point).component_div(&self.pixels_per_window_unit)
    }

    /// Returns it with another size in the game's units, for a part of the screen.
    pub(crate) fn with_size(self, size: Vec2) -> Self {
        Self { size, ..self }
    }

    pub(crate) fn to_pixels(self) -> Transform {
        Transform { offset: self.area.min(), ..Transform::scaling([self.scale; 2]) }
    }
}

impl From<(u32, u32)> for Viewport {
    fn from(pixels: (u32, u32)) -> Self {
        Self::new(Resolution::Native, pixels, pixels)
    }
}
