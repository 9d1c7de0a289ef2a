//! Records draws into a display list. Each kind of draw is a builder, which records itself when it is dropped at the
//! end of its statement.

mod mesh;
mod nine_slice;
mod path;
mod pixel_grid;
mod scope;
mod shape;
mod sprite;
#[cfg(feature = "text")]
mod text;

pub use mesh::DrawMesh;
pub use nine_slice::{DrawNineSlice, NineSlice};
pub use path::DrawPath;
pub use shape::DrawShape;
pub use sprite::Draw;
#[cfg(feature = "text")]
pub use text::{DrawRichText, DrawText, DrawTextLayout};

use crate::{
    Viewport,
    cache::LruCache,
    display_list::{DisplayList, DrawState},
    geometry::Outline,
};
use common::{Color, Rect, Vec2};
use pixel_grid::PixelGrid;
use std::sync::Arc;

/// The eviction budget, in bytes, for the outlines of paths.
const OUTLINE_BUDGET: usize = 4 << 20;

/// Records a frame's draws as data, with no back end. Keep one and call [`begin`](Self::begin) in each frame, so that
/// its allocations are reused.
///
/// Higher layers cover lower ones, and within a layer later draws cover earlier ones.
pub struct Canvas {
    pub(crate) list: DisplayList,
    /// What `size` reports, which a scope can change.
    viewport: Viewport,
    base_layer: i32,
    is_antialiased: bool,
    outlines: LruCache<Option<Arc<Outline>>>,
    grid: PixelGrid,
}

impl Canvas {
    /// Creates an empty canvas. `(width, height)` converts to a viewport whose units are pixels.
    pub fn new(viewport: impl Into<Viewport>) -> Self {
        let (viewport, outlines, grid) = (viewport.into(), LruCache::new(OUTLINE_BUDGET), PixelGrid::default());
        let mut canvas =
            Self { list: DisplayList::default(), viewport, base_layer: 0, is_antialiased: true, outlines, grid };
        canvas.begin(viewport);
        canvas
    }

    /// Starts an empty frame for a window or target with this viewport.
    pub fn begin(&mut self, viewport: impl Into<Viewport>) {
        let viewport = viewport.into();
        self.list.begin(viewport, DrawState::new(viewport.to_pixels(), viewport.area(), self.is_antialiased));
        self.viewport = viewport;
        self.begin_grid();
    }

    /// Replaces everything drawn so far with `color`, and fills any letterbox bars with black. A canvas that is not
    /// cleared draws over the existing pixels.
    pub fn clear(&mut self, color: Color) {
        if self.is_in_grid_layer() { self.clear_grid(color) } else { self.list.clear_pass(color) }
    }

    /// Makes all later draws cover all earlier ones, whatever their layers.
    #[doc(alias = "start_layer_group")]
    pub fn cover(&mut self) {
        self.list.start_group();
    }

    /// Sets whether later shapes and meshes are anti-aliased. The default is true, and it persists between frames.
    #[doc(alias = "set_antialiasing")]
    pub fn set_smoothing(&mut self, is_antialiased: bool) {
        self.is_antialiased = is_antialiased;
        self.list.set_state(DrawState { is_antialiased, ..*self.list.get_state() });
    }

    /// The viewport that the frame began with or, inside [`with_target`](Self::with_target), the target's.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// The width and height in the viewport's units.
    pub fn size(&self) -> Vec2 {
        self.viewport().size()
    }

    /// The bounds of the current clip, in the current coordinates.
    #[doc(alias = "get_visible_bounds")]
    pub fn visible(&self) -> Rect {
        let state = self.list.get_state();
        state.to_pixels.inverse().map_or_else(Rect::default, |inverse| inverse.bounds(state.clip))
    }

    /// Returns the number of sprites, glyphs, shapes and meshes recorded in this frame.
    pub fn get_draw_count(&self) -> usize {
        self.list.quads.len() + self.list.meshes.len()
    }

    /// The number of pixels for each unit of the current coordinates.
    #[inline]
    pub fn pixel_scale(&self) -> f32 {
        self.list.get_state().to_pixels.max_scale()
    }

    #[inline(always)]
    fn resolve_layer(&self, layer: i32) -> i32 {
        self.base_layer.saturating_add(layer)
    }
}
