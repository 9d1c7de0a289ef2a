//! Sizing a page and placing its items.
//!
//! A page is laid out in the menu's units and drawn through one scale, so items know nothing of the view's size or of
//! the text scale.

use super::{
    grid_layout::{GridLayout, get_skin_size},
    page_layout::PageLayout,
    prompts::Prompts,
    scroll::Scroll,
    theme::{Metrics, Theme},
    tree::Page,
};
use common::{Rect, Vec2, vec2};
use display::Align;

/// A page that does not fit shrinks by this factor in each attempt.
const SHRINK_FACTOR: f32 = 0.92;
const MAX_SHRINK_COUNT: u32 = 24;

impl<M: 'static> Page<M> {
    /// Returns its layout in a view of size `view`, and recomputes that if it is stale.
    pub(super) fn get_layout(&self, theme: &Theme, view: Vec2) -> PageLayout {
        let view = view.map(|side| if side.is_finite() { side.max(1.0) } else { 1.0 });
        let layout = &mut *self.layout.borrow_mut();
        if layout.view_size.replace(view) != Some(view) {
            layout.cells.clear();
            layout.cells.resize(self.entries.len(), Rect::default());
            layout.page_layout = self.compute_layout(theme, view, &mut layout.cells);
        }
        layout.page_layout
    }

    /// Shows `status` in place of the help until the focus moves.
    pub(super) fn set_status(&mut self, status: String) {
        self.status = Some(status);
        self.invalidate_layout();
    }

    pub(super) fn invalidate_layout(&mut self) {
        self.layout.get_mut().view_size = None;
    }

    /// Returns an item's cell, relative to the top left corner of the content.
    pub(super) fn get_cell(&self, index: usize) -> Rect {
        self.layout.borrow().cells.get(index).copied().unwrap_or_default()
    }

    pub(super) fn get_scroll(&self, page_layout: PageLayout) -> Scroll {
        self.scroll.with_extent(page_layout.view.h.into(), page_layout.content.into())
    }

    /// Returns an item's rectangle, with the page scrolled by `offset`.
    pub(super) fn get_item_rect(&self, index: usize, theme: &Theme, page_layout: PageLayout, offset: f64) -> Rect {
        let cell = self.get_cell(index).offset(page_layout.view.min() - vec2(0.0, theme.snap(offset as f32)));
        get_skin_size(&self.entries[index], theme, cell.w).map_or(cell, |size| Rect::centered(cell.center(), size))
    }

    /// Returns the index of the focusable item at `point`, even if it is disabled.
    pub(super) fn find_item_at(&self, theme: &Theme, page_layout: PageLayout, point: Vec2) -> Option<usize> {
        let offset = self.get_scroll(page_layout).offset();
        let hit = |&index: &usize| {
            let (entry, rect) = (&self.entries[index], self.get_item_rect(index, theme, page_layout, offset));
            let shaped = || match entry.skin(theme) {
                Some(skin) => skin.contains(rect, entry.pose, point),
                None => entry.item.contains(rect, point),
            };
            entry.is_shown() && entry.item.is_focusable() && rect.contains(point) && shaped()
        };
        page_layout.view.contains(point).then(|| (0..self.entries.len()).find(hit))?
    }

    /// Lays out at the largest scale, up to the text scale, at which everything can be scrolled into view.
    fn compute_layout(&self, theme: &Theme, view: Vec2, cells: &mut [Rect]) -> PageLayout {
        let zoom = theme.metrics.made_for.map(|size| view.component_div(&size).min());
        let zoom = zoom.filter(|zoom| zoom.is_normal() && *zoom > 0.0).unwrap_or(1.0);
        let zoom = if theme.is_pixel_art { zoom.floor().max(1.0) } else { zoom };
        let text_scale = if theme.text_scale.is_nan() { 1.0 } else { theme.text_scale.clamp(0.5, 3.0) };
        let part = Rect::at(self.within.min().component_mul(&view), self.within.size().component_mul(&view));
        let area = part.grown(-(theme.metrics.margin * zoom).min(part.size().min() / 4.0).max(0.0));

        let (mut scale, mut shrink_count) = (theme.snap_scale(zoom * text_scale), 0);
        loop {
            let (layout, preferred_width) = self.arrange_items(theme, area, scale, cells);
            let focusable = self.entries.iter().zip(&*cells).filter(|(entry, _)| entry.item.is_focusable());
            let tallest = focusable.map(|(_, cell)| cell.h).fold(2.5 * theme.metrics.row, f32::max);
            // Players do not expect these pages to scroll, so they reduce the text scale first.
            let avoids_scrolling = scale > zoom && (self.is_dialog || !self.has_panel || self.is_dialogue());
            let required_height = if avoids_scrolling { layout.content } else { tallest.min(layout.content) };
            let is_too_narrow = scale > zoom && layout.view.w < 0.85 * preferred_width;
            let next_scale = match theme.is_pixel_art {
                true => (scale - 1.0).max(1.0),
                false if scale > zoom => zoom.max(scale * SHRINK_FACTOR),
                false => scale * SHRINK_FACTOR,
            };
            if (layout.view.h >= required_height && !is_too_narrow)
                || next_scale == scale
                || shrink_count == MAX_SHRINK_COUNT
            {
                return layout;
            }
            (scale, shrink_count) = (next_scale, shrink_count + 1);
        }
    }

    /// Also returns the preferred width of the items.
    fn arrange_items(&self, theme: &Theme, area: Rect, scale: f32, cells: &mut [Rect]) -> (PageLayout, f32) {
        let Metrics { padding, gap, title: title_size, .. } = theme.metrics;
        let area = theme.snap_rect(Rect::at(area.min() / scale, area.size() / scale));
        let available_width = (area.w - 2.0 * padding).max(0.0);
        let selected_tab = self.get_selected_tab().unwrap_or(0);
        let mut grid = GridLayout { entries: &self.entries, theme, cells, selected_tab, overflow: 0.0 };
        let preferred_width = grid.measure_width(1, &self.nodes, available_width);
        let title_width = theme.get_title_font().layout(&self.title, title_size).size().x;
        let natural_width = preferred_width.max(title_width).max(theme.metrics.width).max(self.prompt_width);
        let width = theme.snap(self.width.unwrap_or(natural_width)).max(0.0).min(available_width);

        let extra_title_height = theme.measure_extra_lines(theme.get_title_font(), title_size, &self.title, width);
        let title_line_height = title_size * theme.get_text_style(title_size, None, Align::Center).line_height;
        let title = if self.title.is_empty() { 0.0 } else { title_line_height + extra_title_height + 3.0 * gap };
        let help_texts = self.entries.iter().filter(|entry| entry.visible).map(|entry| entry.help.as_str());
        let help_texts = help_texts.chain(self.status.as_deref()).filter(|text| !text.is_empty());
        let help = help_texts
            .map(|text| theme.font.layout(text, theme.get_help_style(width)).size().y + 2.0 * gap)
            .fold(0.0, f32::max);
        let prompt_line_count = f32::from(((self.prompt_width / width).ceil() as u8).clamp(1, 3));
        let prompts = if self.has_prompts { Prompts::measure_height(theme, prompt_line_count) } else { 0.0 };
        let bottom = if self.has_prompts && !theme.is_pixel_art { 0.7 * padding } else { padding };
        let [title, help, prompts] = [title, help, prompts].map(|height| theme.snap(height));
        let chrome_height = padding + title + help + prompts + bottom;

        let mut content = grid.position_cells(1, &self.nodes, Vec2::zeros(), width);
        let height = content.min(area.h - chrome_height).max(0.0);
        if self.tab_bar_index.is_some() && content > height {
            grid.overflow = content - height;
            content = grid.position_cells(1, &self.nodes, Vec2::zeros(), width);
            // A rounding error must not bring a scroll bar.
            content = if content - height < 0.01 { height } else { content };
        }

        let size = vec2(width + 2.0 * padding, height + chrome_height);
        let corner = area.min() + (area.size() - size).component_mul(&self.anchor);
        let panel = Rect::at(corner.map(f32::round), size);
        let mut y = panel.y + padding;
        let [title, view, help, prompts] = [title, height, help, prompts].map(|h| {
            y += h;
            Rect::new(panel.x + padding, y - h, width, h)
        });
        // A pixel-art panel has a frame of four units.
        let bar = Rect { x: view.right(), w: if theme.is_pixel_art { padding - 4.0 } else { padding }, ..view };
        let layout = PageLayout { scale, panel, title, view, content, bar, help, prompts };
        (layout, preferred_width.min(self.width.unwrap_or(f32::MAX)))
    }
}
