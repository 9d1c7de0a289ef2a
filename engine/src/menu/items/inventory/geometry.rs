//! The rectangles of an inventory's slots.

use super::Inventory;
use crate::menu::theme::Theme;
use common::{Rect, Vec2, vec2};
use std::ops::Range;

pub(super) struct GridGeometry {
    /// The bounds of the visible slots.
    pub area: Rect,
    pub scroll_bar: Rect,
    pub slot_size: f32,
    /// The distance between the corners of two adjacent slots.
    pitch: f32,
    /// In rows.
    scroll_offset: f64,
    column_count: usize,
    visible_row_count: usize,
    slot_count: usize,
}

impl GridGeometry {
    /// Centres the grid horizontally in `rect`. The slots shrink if that is too narrow.
    pub fn new<M>(inventory: &Inventory<M>, theme: &Theme, rect: Rect, scroll_offset: f64) -> Self {
        let (column_count, visible_row_count) = (inventory.column_count, inventory.count_visible_rows());
        let gap = theme.snap(0.75 * theme.metrics.gap);
        let bar_width =
            if inventory.count_rows() > visible_row_count { theme.snap(0.8 * theme.metrics.text) } else { 0.0 };
        let max_pitch = (rect.w + 0.01 + gap - bar_width) / column_count as f32;
        let pitch = (theme.metrics.slot + gap).min(if theme.is_pixel_art { max_pitch.floor() } else { max_pitch });
        let size = (vec2(column_count as f32, visible_row_count as f32) * pitch).add_scalar(-gap);
        let area = Rect::at(theme.snap_point(vec2(rect.center().x - (size.x + bar_width) / 2.0, rect.y)), size);
        let (scroll_bar, slot_count) =
            (Rect { x: area.right() + gap / 2.0, w: bar_width, ..area }, inventory.slots.len());
        Self {
            area,
            scroll_bar,
            slot_size: pitch - gap,
            pitch,
            scroll_offset,
            column_count,
            visible_row_count,
            slot_count,
        }
    }

    /// Returns the preferred width, and the height within `width`.
    pub fn measure_size<M>(inventory: &Inventory<M>, theme: &Theme, width: f32) -> Vec2 {
        let [preferred, actual] =
            [1e6, width].map(|width| Self::new(inventory, theme, Rect::new(0.0, 0.0, width, 0.0), 0.0));
        vec2(preferred.area.w + preferred.scroll_bar.w, actual.area.h)
    }

    pub fn get_slot_rect(&self, index: usize) -> Rect {
        let row = ((index / self.column_count) as f64 - self.scroll_offset) as f32;
        Rect::at(self.area.min() + vec2((index % self.column_count) as f32, row) * self.pitch, [self.slot_size; 2])
    }

    pub fn get_visible_range(&self) -> Range<usize> {
        let end_row = (self.scroll_offset + self.visible_row_count as f64).ceil() as usize;
        self.scroll_offset as usize * self.column_count..(end_row * self.column_count).min(self.slot_count)
    }

    /// A point in a gap belongs to the nearest slot, so a drop there is not lost.
    pub fn find_slot_at(&self, point: Vec2) -> Option<usize> {
        let cell = (point - self.area.min()).add_scalar((self.pitch - self.slot_size) / 2.0) / self.pitch;
        let (column, row) =
            ((cell.x as usize).min(self.column_count - 1), (f64::from(cell.y) + self.scroll_offset) as usize);
        let index = row.saturating_mul(self.column_count).saturating_add(column);
        (self.area.contains(point) && index < self.slot_count).then_some(index)
    }
}
