//! `Resolution::PixelGrid`: draws go to low-resolution targets, called grid layers, which the root pass scales up.
//!
//! Each outermost camera scope has a grid layer of its own. Its camera is rounded to whole grid pixels, and the layer is
//! shifted by the remainder, so the world glides while its pixels stay aligned with each other.

use super::Canvas;
use crate::{Target, display_list::DrawState};
use common::{Color, Rect, Transform, Vec2, vec2};

/// Each side of a layer has this many extra pixels, which a shift brings into view.
const MARGIN: f32 = 1.0;

#[derive(Default)]
pub(super) struct PixelGrid {
    targets: Vec<Target>,
    used_count: usize,
    open_layer: Option<GridLayer>,
    is_in_camera: bool,
    /// The root pass's state.
    output_state: Option<DrawState>,
    /// The first layer takes this colour too, so that it can be multiplied by lighting.
    clear_color: Option<Color>,
}

#[derive(Clone, Copy)]
struct GridLayer {
    /// The root pass's quad that draws it.
    quad_index: usize,
    first_range: usize,
}

impl Canvas {
    pub(super) fn begin_grid(&mut self) {
        let (size, grid) = (self.viewport.size().add_scalar(2.0 * MARGIN), &mut self.grid);
        (grid.used_count, grid.open_layer, grid.is_in_camera, grid.clear_color) = (0, None, false, None);
        grid.targets.retain(|target| self.viewport.has_pixel_grid && target.texture().size() == size);
        if self.viewport.has_pixel_grid {
            grid.output_state = Some(*self.list.get_state());
            let area = Rect::at([MARGIN; 2], self.viewport.size());
            self.open_grid_layer(size, area, Vec2::zeros());
            if self.grid.open_layer.is_some() {
                self.list.set_state(DrawState::new(Transform::translation([MARGIN; 2]), area, self.is_antialiased));
            }
        }
    }

    /// Whether draws go directly to a grid layer, and not to a target inside one.
    pub(super) fn is_in_grid_layer(&self) -> bool {
        self.grid.open_layer.is_some() && self.list.get_pass_depth() == 1
    }

    pub(super) fn clear_grid(&mut self, color: Color) {
        let Some(GridLayer { quad_index, .. }) = self.grid.open_layer else { return };
        let (quad, size) = (self.list.quads[quad_index], self.grid.targets[0].texture().size());
        let shift = vec2(quad.destination[0], quad.destination[1]).add_scalar(MARGIN);
        self.list.end_empty_pass();
        self.list.clear_pass(color);
        (self.grid.used_count, self.grid.clear_color) = (0, Some(color).filter(|color| color.a == 255));
        self.open_grid_layer(size, Rect::at([0.0, 0.0], size), shift);
    }

    pub(super) fn with_grid_camera<T>(&mut self, transform: Transform, draw: impl FnOnce(&mut Self) -> T) -> T {
        let state = *self.list.get_state();
        let to_pixels = state.to_pixels * transform;
        let snapped =
            DrawState { to_pixels: Transform { offset: to_pixels.offset.map(f32::round), ..to_pixels }, ..state };
        if std::mem::replace(&mut self.grid.is_in_camera, true) {
            return self.with_state(snapped, draw);
        }
        let bounds = self.grid.targets[0].texture().source();
        let shift = Some(to_pixels.offset - snapped.to_pixels.offset).filter(|shift| shift.sum().is_finite());
        self.close_grid_layer();
        self.open_grid_layer(bounds.size(), state.clip, shift.unwrap_or_default());
        let clip = state.clip.grown(MARGIN).intersection(bounds).filter(|_| !state.clip.is_empty()).unwrap_or_default();
        let result = self.with_state(DrawState { clip, ..snapped }, draw);
        if self.is_in_grid_layer() {
            self.close_grid_layer();
            self.open_grid_layer(bounds.size(), bounds, Vec2::zeros());
        }
        self.grid.is_in_camera = false;
        result
    }

    /// Opens a layer of `size` pixels, which shows within `clip` of them after it is moved by `shift`.
    fn open_grid_layer(&mut self, size: Vec2, clip: Rect, shift: Vec2) {
        let grid = &mut self.grid;
        if grid.used_count == grid.targets.len() {
            // A grid that is too large for a target is drawn at the window's resolution.
            grid.targets.extend(Target::new(size.x as u32, size.y as u32));
        }
        let Some((target, output_state)) = grid.targets.get(grid.used_count).cloned().zip(grid.output_state) else {
            return;
        };
        let clear_color = grid.clear_color.filter(|_| grid.used_count == 0).unwrap_or(Color::TRANSPARENT);
        grid.used_count += 1;
        let (quad_index, outer_layer) = (self.list.quads.len(), std::mem::take(&mut self.base_layer));
        self.with_state(output_state, |canvas| {
            canvas.with_clip(clip.offset([-MARGIN; 2]), |canvas| {
                _ = canvas.draw(target.texture(), shift.add_scalar(-MARGIN))
            });
        });
        self.base_layer = outer_layer;
        self.list.defer_sampling();
        self.list.begin_pass(&target);
        self.list.clear_pass(clear_color);
        self.grid.open_layer = Some(GridLayer { quad_index, first_range: self.list.ranges.len() });
    }

    fn close_grid_layer(&mut self) {
        match self.grid.open_layer.take() {
            Some(layer) if layer.first_range == self.list.ranges.len() => {
                self.list.quads[layer.quad_index].destination = [0.0; 4];
                self.list.end_empty_pass();
                self.grid.used_count -= 1;
            }
            Some(_) => self.list.end_pass(),
            None => {}
        }
    }
}
