//! Which item of a page has the focus, and where it goes next.

use super::{page_layout::PageLayout, signal::Nav, skin::ItemState, theme::Theme, tree::Page};
use common::Rect;
use std::time::Duration;

impl<M: 'static> Page<M> {
    fn list_focusable(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.entries.len()).filter(|&index| self.entries[index].can_take_focus())
    }

    /// Resets its transient state. A dialog resets its focus too, so that "Delete" is never preselected.
    pub(super) fn prepare_to_open(&mut self) {
        self.invalidate_layout();
        (self.status, self.prompt_width) = (None, 0.0);
        if self.is_dialog || self.focus.is_none() {
            self.select_tab_of(self.first_focus.unwrap_or(0));
            self.focus = self.first_focus;
        }
        self.restart_dialogue();
        self.repair_focus();
        // A long text above one button opens at its start.
        let first = self.list_focusable().next();
        self.needs_scroll_to_focus = self.focus != first;
        for (index, entry) in self.entries.iter_mut().enumerate() {
            entry.glow = f32::from(self.focus == Some(index));
        }
    }

    /// Moves the focus off an item that cannot have it: to the next one, or else the one before.
    pub(super) fn repair_focus(&mut self) {
        if !self.focus.is_some_and(|index| self.entries[index].can_take_focus()) {
            let from = self.focus.or(self.first_focus).unwrap_or(0);
            let next = self.list_focusable().find(|&index| index >= from).or(self.list_focusable().next_back());
            self.needs_scroll_to_focus |= self.focus.is_some();
            self.focus = next;
        }
    }

    pub(super) fn get_item_state(&self, index: usize, pressed: Option<usize>) -> ItemState {
        match (self.entries[index].enabled, self.focus == Some(index)) {
            (false, _) => ItemState::Disabled,
            (true, true) if pressed == Some(index) => ItemState::Pressed,
            (true, true) => ItemState::Focused,
            (true, false) => ItemState::Normal,
        }
    }

    pub(super) fn animate(&mut self, theme: &Theme, pressed: Option<usize>, dt: Duration) {
        self.scroll.animate(theme, dt);
        for index in 0..self.entries.len() {
            let (state, focused) = (self.get_item_state(index, pressed), self.focus == Some(index));
            let entry = &mut self.entries[index];
            entry.pose.advance(state, dt);
            // The previous item loses its highlight at once, so that only one item has it.
            entry.glow = if focused { theme.approach(entry.glow.max(0.6), 1.0, dt) } else { 0.0 };
        }
    }

    /// Scrolls to the focus, with a margin that shows its neighbours, or to the end if no item follows it.
    pub(super) fn scroll_to_focus(&mut self, theme: &Theme, page_layout: PageLayout) {
        let Some(cell) = self.focus.map(|index| self.get_cell(index)) else { return };
        let get_margin = |nav| {
            if self.find_neighbor(cell, nav, theme).is_some() { 0.7 * theme.metrics.row } else { page_layout.view.h }
        };
        let (start, end) = (cell.y - get_margin(Nav::Up), cell.bottom() + get_margin(Nav::Down));
        self.scroll = self.get_scroll(page_layout);
        self.scroll.reveal(start.max(0.0).into(), end.min(page_layout.content).into());
        self.scroll.reveal(cell.y.into(), cell.bottom().into());
    }

    /// Returns the item to which `nav` moves the focus, or scrolls across long text instead. Only a new press wraps at
    /// the ends, so a held key stops there.
    pub(super) fn find_next_focus(
        &mut self,
        nav: Nav,
        wraps: bool,
        theme: &Theme,
        page_layout: PageLayout,
    ) -> Option<usize> {
        self.scroll = self.get_scroll(page_layout);
        let from = self.focus.map(|index| self.get_cell(index)).unwrap_or_default();
        let (view, sign) =
            (page_layout.view.h, if matches!(nav, Nav::Up | Nav::PageUp | Nav::Home) { -1.0 } else { 1.0 });
        let next = self.list_focusable().find(|&index| Some(index) > self.focus);
        let previous = self.list_focusable().rfind(|&index| Some(index) < self.focus);
        let (ahead, wrapped) = match nav {
            Nav::Next => (next, self.list_focusable().next()),
            Nav::Previous => (previous, self.list_focusable().next_back()),
            Nav::Home | Nav::End => {
                self.scroll.scroll_by((sign * page_layout.content).into());
                return if nav == Nav::Home { self.list_focusable().next() } else { self.list_focusable().next_back() };
            }
            Nav::PageUp | Nav::PageDown => {
                self.scroll.scroll_by((sign * view).into());
                let get_distance = |index: &usize| {
                    (self.get_cell(*index).center() - from.center() - common::vec2(0.0, sign * view)).norm()
                };
                return self.list_focusable().min_by(|a, b| get_distance(a).total_cmp(&get_distance(b)));
            }
            Nav::Up | Nav::Down => {
                let beside = match nav {
                    Nav::Down => next.filter(|&index| self.get_cell(index).y < from.bottom()),
                    _ => previous.filter(|&index| self.get_cell(index).bottom() > from.y),
                };
                let uses_horizontal_input =
                    self.focus.is_some_and(|index| self.entries[index].item.uses_left_and_right());
                let ahead = beside.filter(|_| uses_horizontal_input).or_else(|| self.find_neighbor(from, nav, theme));
                let middle = self.scroll.offset() as f32 + view / 2.0;
                let far = |index| sign * (self.get_cell(index).center().y - middle) > view + self.get_cell(index).h;
                if ahead.is_none_or(far) && self.scroll.scroll_by((sign * 2.0 * theme.metrics.row).into()) {
                    return None;
                }
                (ahead, self.find_neighbor(from.offset([0.0, -sign * (page_layout.content + 1.0)]), nav, theme))
            }
            Nav::Left | Nav::Right => {
                let wrap_offset = (page_layout.view.w + 1.0) * if nav == Nav::Left { 1.0 } else { -1.0 };
                (self.find_neighbor(from, nav, theme), self.find_neighbor(from.offset([wrap_offset, 0.0]), nav, theme))
            }
            Nav::Accept | Nav::Back => (None, None),
        };
        ahead.or(wrapped.filter(|_| wraps))
    }

    /// Up and down reach the nearest row, and left and right stay in theirs, so every item can be reached.
    fn find_neighbor(&self, from: Rect, direction: Nav, theme: &Theme) -> Option<usize> {
        let across = usize::from(matches!(direction, Nav::Left | Nav::Right));
        let along = 1 - across;
        let rank = |index: usize| {
            let cell = self.get_cell(index);
            let (after, before) = (cell.min() - from.max(), from.min() - cell.max());
            let ahead = if matches!(direction, Nav::Down | Nav::Right) { after[along] } else { before[along] };
            let aside = after[across].max(before[across]);
            let off_center = (cell.center() - from.center())[across].abs();
            let rank = [ahead.max(theme.metrics.gap), aside.max(0.0), off_center].map(|length| length.round() as i64);
            (ahead > -0.01 && (along == 1 || aside < 0.0)).then_some((rank, index))
        };
        self.list_focusable().filter_map(rank).min().map(|(_, index)| index)
    }
}
