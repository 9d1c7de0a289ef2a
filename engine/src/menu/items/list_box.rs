use crate::Text;
use crate::{
    ReportedItem,
    menu::{
        page_layout::{inset_horizontally, split_right},
        painter::{Icon, Painter},
        scroll::Scroll,
        signal::{Feedback, Nav, Signal},
        skin::{ItemState, Skin},
        theme::{Skins, Theme},
        tree::{Context, Item, Request},
    },
};
use common::{Rect, Vec2, ms, vec2};
use display::Align;
use input::{Change, Key};
use std::time::Duration;

/// After this long with no typing, the next letter starts a new search.
const SEARCH_TIMEOUT: Duration = ms(1000);
const ROWS_PER_NOTCH: f64 = 3.0;
const BORDER: f32 = 4.0;
const BAR: f32 = 10.0;

/// Rows of text to choose from. Only the visible rows are laid out and drawn.
///
/// Up, down, paging, Home and End move the selection, and typing jumps to a row. Left and right leave the list and keep
/// the selection, so that a gamepad reaches the buttons that act on it.
#[doc(alias = "CGListBox")]
pub struct ListBox<M> {
    label: Text,
    rows: Vec<String>,
    /// The index and source of each row that is not a literal.
    row_sources: Vec<(usize, Option<Text>)>,
    selected: usize,
    height: usize,
    /// In rows.
    scroll: Scroll,
    press_target: Option<PressTarget>,
    selection_age: Duration,
    search: String,
    last_search_time: Duration,
    on_choose: Box<dyn Fn(usize) -> M>,
    on_select: Option<Box<dyn Fn(usize) -> M>>,
}

#[derive(Clone, Copy, PartialEq)]
enum PressTarget {
    Bar(f32),
    Row { index: usize, clicks: u32 },
}

impl<M> ListBox<M> {
    /// A list six rows high that sends the index of a row that is clicked or accepted. The label is not drawn.
    pub fn new(
        label: impl Into<Text>,
        rows: impl IntoIterator<Item = impl Into<Text>>,
        on_choose: impl Fn(usize) -> M + 'static,
    ) -> Self {
        let mut list = Self {
            label: label.into(),
            rows: Vec::new(),
            row_sources: Vec::new(),
            selected: 0,
            height: 6,
            scroll: Scroll::default(),
            press_target: None,
            selection_age: Duration::ZERO,
            search: String::new(),
            last_search_time: Duration::ZERO,
            on_choose: Box::new(on_choose),
            on_select: None,
        };
        list.set_rows(rows);
        list
    }

    /// Sets the number of visible rows, from 1 to 100.
    #[must_use]
    pub fn height(mut self, rows: usize) -> Self {
        self.height = rows.clamp(1, 100);
        self.select(self.selected);
        self
    }

    /// With this row selected at first.
    #[must_use]
    pub fn selecting(mut self, index: usize) -> Self {
        self.select(index);
        self
    }

    /// It also sends the index of each newly selected row. A click then only selects, and a double click chooses.
    #[must_use]
    pub fn on_select(self, message: impl Fn(usize) -> M + 'static) -> Self {
        Self { on_select: Some(Box::new(message)), ..self }
    }

    /// Its rows.
    pub fn rows(&self) -> &[String] {
        &self.rows
    }

    /// Replaces its rows. The selection keeps its index, as far as there are rows.
    pub fn set_rows(&mut self, rows: impl IntoIterator<Item = impl Into<Text>>) {
        self.row_sources.clear();
        let split_row = |(index, row): (usize, Text)| {
            let (string, source) = row.into_parts();
            self.row_sources.extend(source.map(|source| (index, Some(source))));
            string
        };
        self.rows = rows.into_iter().map(Into::into).enumerate().map(split_row).collect();
        self.press_target = None;
        self.select(self.selected);
    }

    /// The index of the selected row, unless the list is empty.
    pub fn selected(&self) -> Option<usize> {
        (!self.rows.is_empty()).then_some(self.selected)
    }

    /// Selects a row, or the last if there are fewer, and scrolls to it. No message is sent.
    pub fn select(&mut self, index: usize) {
        self.move_selection(index);
        self.scroll.skip_animation();
    }

    fn move_selection(&mut self, index: usize) {
        self.selected = index.min(self.rows.len().saturating_sub(1));
        self.scroll = self.scroll.with_extent(self.height as f64, self.rows.len() as f64);
        self.scroll.reveal(self.selected as f64, self.selected as f64 + 1.0);
    }

    /// Returns whether the selection moved.
    fn select_by_input(&mut self, index: usize, context: &mut Context<M>) -> bool {
        let before = self.selected;
        self.move_selection(index);
        if self.selected != before {
            self.selection_age = Duration::ZERO;
            context.feedback(Feedback::Move);
            self.on_select.iter().for_each(|message| context.send(message(self.selected)));
        }
        self.selected != before
    }

    fn choose(&self, context: &mut Context<M>) {
        if let Some(index) = self.selected() {
            context.feedback(Feedback::Accept);
            context.send((self.on_choose)(index));
        }
    }

    fn navigate(&mut self, nav: Nav, context: &mut Context<M>) -> bool {
        let index = match nav {
            // A held key stops at the ends, and a fresh press leaves the list.
            Nav::Up => return self.select_by_input(self.selected.saturating_sub(1), context) || context.is_repeat,
            Nav::Down => return self.select_by_input(self.selected + 1, context) || context.is_repeat,
            Nav::PageUp => self.selected.saturating_sub(self.height),
            Nav::PageDown => self.selected + self.height,
            Nav::Home => 0,
            Nav::End => usize::MAX,
            Nav::Left | Nav::Right => {
                context.request(Request::MoveFocus { forward: nav == Nav::Right });
                return true;
            }
            Nav::Accept => {
                self.choose(context);
                return true;
            }
            Nav::Next | Nav::Previous | Nav::Back => return false,
        };
        self.select_by_input(index, context);
        true
    }

    fn is_searching(&self, context: &Context<M>) -> bool {
        !self.search.is_empty() && context.input.time().saturating_sub(self.last_search_time) < SEARCH_TIMEOUT
    }

    /// Goes to the next row that starts with what was typed. One letter typed again goes through the rows with it.
    fn search_rows(&mut self, typed: &str, context: &mut Context<M>) {
        if !self.is_searching(context) {
            self.search.clear();
        }
        self.search.extend(typed.chars().flat_map(char::to_lowercase));
        self.last_search_time = context.input.time();
        let find = |start: &str, from: usize| {
            let starts = |&index: &usize| {
                let mut letters = self.rows[index].chars().flat_map(char::to_lowercase);
                start.chars().all(|letter| letters.next() == Some(letter))
            };
            (from..self.rows.len()).chain(0..from.min(self.rows.len())).find(starts)
        };
        let Some(first) = self.search.chars().next() else { return };
        let (letter, rest) = self.search.split_at(first.len_utf8());
        let whole = (!rest.is_empty()).then(|| find(&self.search, self.selected)).flatten();
        let repeated = || rest.chars().all(|other| other == first).then(|| find(letter, self.selected + 1))?;
        if let Some(index) = whole.or_else(repeated) {
            self.select_by_input(index, context);
        }
    }

    /// Returns the rectangles of the rows and of the scroll bar.
    fn split_rect(&self, rect: Rect) -> (Rect, Rect) {
        split_right(rect.grown(-BORDER), if self.rows.len() > self.height { BAR } else { 0.0 })
    }

    fn get_row_rect(&self, area: Rect, index: usize, offset: f64) -> Rect {
        let h = area.h / self.height as f32;
        Rect { y: area.y + (index as f64 - offset) as f32 * h, h, ..area }
    }

    fn get_visible_range(&self, offset: f64) -> std::ops::Range<usize> {
        offset as usize..((offset + self.height as f64).ceil() as usize).min(self.rows.len())
    }

    fn find_row_at(&self, area: Rect, at: Vec2) -> Option<usize> {
        let offset = self.scroll.offset();
        self.get_visible_range(offset)
            .find(|&index| area.contains(at) && self.get_row_rect(area, index, offset).contains(at))
    }
}

impl<M: 'static> Item<M> for ListBox<M> {
    fn label(&self) -> &str {
        &self.label
    }

    fn refresh_text(&mut self, theme: &Theme) -> bool {
        let has_label_changed = theme.refresh_text(&mut self.label);
        self.row_sources.iter_mut().fold(has_label_changed, |has_changed, (index, source)| {
            has_changed | theme.refresh_label(&mut self.rows[*index], source)
        })
    }

    fn get_message_id(&self) -> Option<&str> {
        self.label.get_message_id()
    }

    fn size(&self, theme: &Theme, _: f32) -> Vec2 {
        vec2(16.0 * theme.metrics.text, self.height as f32 * theme.metrics.list_row + 2.0 * BORDER)
    }

    fn draw(&self, painter: &mut Painter) {
        let (colors, metrics, (area, bar)) = (painter.colors, painter.theme.metrics, self.split_rect(painter.rect));
        painter.draw_field(painter.rect);
        painter.draw_scroll_bar(&self.scroll, bar);
        let (offset, pointed) =
            (self.scroll.get_visual_offset(), painter.pointer.and_then(|at| self.find_row_at(area, at)));
        let state = painter.state;
        painter.with_clip(area, |painter| {
            painter.age = self.selection_age;
            for index in self.get_visible_range(offset) {
                let (rect, radius) = (
                    painter.theme.snap_rect(self.get_row_rect(area, index, offset)),
                    (metrics.radius - BORDER / 2.0).max(1.0),
                );
                // Only the selected row scrolls its text.
                painter.state = if index == self.selected { state } else { ItemState::Normal };
                let mut color = colors.text;
                if index == self.selected {
                    color = colors.text.lerp(colors.on_accent, painter.glow);
                    painter.fill_rect(rect, colors.item.lerp(colors.accent, painter.glow), radius);
                    painter.draw_icon(Icon::ArrowRight, vec2(rect.x + 0.4 * metrics.inset, rect.center().y), color);
                } else if pointed == Some(index) {
                    painter.fill_rect(
                        rect,
                        if painter.theme.is_pixel_art { colors.panel } else { colors.item.faded(0.6) },
                        radius,
                    );
                }
                painter.text(
                    &self.rows[index],
                    inset_horizontally(rect, (metrics.inset - BORDER).max(9.0)),
                    Align::Left,
                    color,
                );
            }
        });
    }

    fn handle(&mut self, signal: Signal, context: &mut Context<M>) -> bool {
        let (area, bar) = self.split_rect(context.rect);
        match signal {
            Signal::Nav(nav) => return self.navigate(nav, context),
            Signal::Wheel(notches) => return self.scroll.scroll_by(-f64::from(notches) * ROWS_PER_NOTCH),
            Signal::Raw(Change::Text(text)) if text != " " || self.is_searching(context) => {
                self.search_rows(text, context)
            }
            Signal::Raw(Change::Pressed(press)) => {
                return press.control == Key::Space.into() && self.is_searching(context);
            }
            Signal::PointerDown { at, clicks } => {
                let row = self.find_row_at(area, at);
                row.map(|index| self.select_by_input(index, context));
                let grab_offset = (at.x >= bar.x).then(|| self.scroll.start_drag(bar, at.y)).flatten();
                self.press_target =
                    row.map(|index| PressTarget::Row { index, clicks }).or(grab_offset.map(PressTarget::Bar));
            }
            Signal::Drag { at, .. } => {
                if let Some(PressTarget::Bar(grab_offset)) = self.press_target {
                    self.scroll.drag(bar, at.y, grab_offset);
                }
            }
            Signal::Click(at) => {
                if let Some(PressTarget::Row { index, clicks }) = self.press_target.take()
                    && self.find_row_at(area, at) == Some(index)
                    && (clicks == 2 || self.on_select.is_none())
                {
                    self.choose(context);
                }
            }
            _ => return false,
        }
        true
    }

    fn update(&mut self, dt: Duration, context: &mut Context<M>) {
        self.scroll.animate(context.theme, dt);
        self.selection_age = if context.focused { self.selection_age.saturating_add(dt) } else { Duration::ZERO };
        if context.focused {
            context.want_text(Rect { w: 1.0, ..context.rect });
        }
    }

    fn skin<'a>(&self, skins: &'a Skins) -> Option<&'a Skin> {
        skins.field.as_ref()
    }

    fn report_parts(&self, whole: &ReportedItem, _: &Theme, report: &mut dyn FnMut(ReportedItem)) {
        let ((area, _), offset) = (self.split_rect(whole.rect), self.scroll.offset());
        let visible_range = self.get_visible_range(offset);
        for index in visible_range.clone().chain(self.selected().filter(|index| !visible_range.contains(index))) {
            let rect = self.get_row_rect(area, index, offset).intersection(area).unwrap_or_default();
            let focused = whole.focused && index == self.selected;
            report(ReportedItem { label: self.rows[index].clone(), rect, focused, enabled: whole.enabled });
        }
    }
}
