use super::key_caps::KeyCaps;
use crate::{
    ReportedItem, Text,
    menu::{
        page_layout::inset_horizontally,
        painter::{Icon, Painter},
        signal::{Feedback, Nav, Signal},
        skin::Skin,
        theme::{Skins, Theme},
        tree::{Context, Item, Request},
    },
};
use common::{Rect, Vec2, vec2};
use display::Align;
use input::{Device, PadButton};
use std::time::Duration;

/// The width of the chevron or bumper at each end, and the padding at each side of a label, in ems.
const END_WIDTH: f32 = 2.5;
const LABEL_PADDING: f32 = 0.75;

/// The row of a page's tabs. It has at least one.
pub(in crate::menu) struct TabBar<M> {
    labels: Vec<Text>,
    pub selected_index: usize,
    pub on_change: Option<Box<dyn Fn(usize) -> M>>,
    bumpers: [KeyCaps; 2],
    is_gamepad_in_use: bool,
}

impl<M> TabBar<M> {
    pub fn new() -> Self {
        let bumpers =
            [PadButton::LeftShoulder, PadButton::RightShoulder].map(|button| KeyCaps::new(vec![button.into()]));
        Self { labels: Vec::new(), selected_index: 0, on_change: None, bumpers, is_gamepad_in_use: false }
    }

    /// Returns the new tab's index.
    pub fn add_tab(&mut self, label: Text) -> usize {
        self.labels.push(label);
        self.labels.len() - 1
    }

    pub fn get_tab_count(&self) -> usize {
        self.labels.len()
    }

    fn measure_tabs(&self, theme: &Theme) -> impl Iterator<Item = f32> + Clone {
        let em = theme.metrics.text;
        self.labels.iter().map(move |label| theme.bold_font.layout(label, em).size().x + 2.0 * LABEL_PADDING * em)
    }

    /// Returns the rectangle between the ends, and that of each tab. Tabs that do not fit scroll to the selected one.
    fn list_tab_rects(&self, theme: &Theme, rect: Rect) -> (Rect, impl Iterator<Item = Rect>) {
        let area = inset_horizontally(rect, END_WIDTH * theme.metrics.text);
        let widths = self.measure_tabs(theme).map(move |width| width.min(area.w));
        let spare_width = area.w - widths.clone().sum::<f32>();
        let selected_end: f32 = widths.clone().take(self.selected_index + 1).sum();
        let selected_center = selected_end - widths.clone().nth(self.selected_index).unwrap_or(0.0) / 2.0;
        let start = area.x + (area.w / 2.0 - selected_center).max(spare_width).min(0.0);
        let extra_width = spare_width.max(0.0) / self.labels.len() as f32;
        let rects = widths.scan(start, move |x, width| {
            *x += width + extra_width;
            Some(theme.snap_rect(Rect { x: *x - width - extra_width, w: width + extra_width, ..area }))
        });
        (area, rects)
    }
}

impl<M: 'static> Item<M> for TabBar<M> {
    fn label(&self) -> &str {
        &self.labels[self.selected_index]
    }

    fn refresh_text(&mut self, theme: &Theme) -> bool {
        self.labels.iter_mut().fold(false, |has_changed, label| has_changed | theme.refresh_text(label))
    }

    fn get_message_id(&self) -> Option<&str> {
        self.labels[self.selected_index].get_message_id()
    }

    fn size(&self, theme: &Theme, _: f32) -> Vec2 {
        let metrics = &theme.metrics;
        vec2(self.measure_tabs(theme).sum::<f32>() + 2.0 * END_WIDTH * metrics.text, metrics.row + metrics.gap)
    }

    fn draw(&self, painter: &mut Painter) {
        let (theme, colors, metrics) = (painter.theme, painter.colors, painter.theme.metrics);
        let rect = Rect { h: metrics.row, ..painter.rect };
        let (area, tab_rects) = self.list_tab_rects(theme, rect);
        painter.fill_rect(Rect { y: rect.bottom(), h: 1.0, ..rect }, colors.border, 0.0);
        painter.with_clip(Rect { h: area.h + 1.0, ..area }, |painter| {
            for (index, tab) in tab_rects.enumerate() {
                let mut color = if painter.is_pointer_in(tab) { colors.text } else { colors.muted };
                if index == self.selected_index {
                    // The clip removes the lower corners.
                    let background = Rect { h: tab.h + 4.0 * metrics.radius, ..tab };
                    painter.fill_rect(
                        background,
                        colors.item.lerp(colors.accent, painter.glow),
                        metrics.radius.max(4.0),
                    );
                    painter.fill_rect(Rect { y: tab.bottom() - 1.0, h: 2.0, ..tab }, colors.accent, 0.0);
                    color = colors.text.lerp(colors.on_accent, painter.glow);
                }
                let label_rect = inset_horizontally(tab, metrics.gap);
                painter.draw_text_in_font(
                    &theme.bold_font,
                    metrics.text,
                    &self.labels[index],
                    label_rect,
                    Align::Center,
                    color,
                );
            }
        });
        let ends = [(rect.x, Icon::ChevronLeft), (area.right(), Icon::ChevronRight)];
        for ((x, chevron), bumper) in ends.into_iter().zip(&self.bumpers) {
            let end = Rect { x, w: area.x - rect.x, ..rect };
            if self.is_gamepad_in_use {
                bumper.draw(painter, end, Align::Center);
            } else {
                let is_active = painter.is_focused() || painter.is_pointer_in(end);
                painter.draw_icon(chevron, end.center(), if is_active { colors.accent } else { colors.muted });
            }
        }
    }

    fn handle(&mut self, signal: Signal, context: &mut Context<M>) -> bool {
        let (count, current) = (self.labels.len(), self.selected_index);
        let previous = if context.is_repeat { current.saturating_sub(1) } else { (current + count - 1) % count };
        let next = if context.is_repeat { (current + 1).min(count - 1) } else { (current + 1) % count };
        let index = match signal {
            Signal::Nav(Nav::Left | Nav::PageUp) => previous,
            Signal::Nav(Nav::Right | Nav::PageDown) => next,
            Signal::Nav(Nav::Accept) => {
                context.request(Request::MoveFocus { forward: true });
                current
            }
            Signal::Click(point) => match self.list_tab_rects(context.theme, context.rect) {
                (area, _) if point.x < area.x => previous,
                (area, _) if point.x >= area.right() => next,
                (_, mut rects) => rects.position(|rect| rect.contains(point)).unwrap_or(current),
            },
            _ => return false,
        };
        if index != current {
            context.feedback(Feedback::Change);
            let moves_focus = matches!(signal, Signal::Nav(Nav::PageUp | Nav::PageDown));
            context.request(Request::SelectTab { index, moves_focus });
            self.on_change.iter().for_each(|message| context.send(message(index)));
        }
        true
    }

    fn update(&mut self, _: Duration, context: &mut Context<M>) {
        self.is_gamepad_in_use = matches!(context.input.last_device(), Device::Pad(_));
        self.bumpers.iter_mut().for_each(|bumper| bumper.update(context));
    }

    fn uses_left_and_right(&self) -> bool {
        true
    }

    fn skin<'a>(&self, _: &'a Skins) -> Option<&'a Skin> {
        None
    }

    fn report_parts(&self, whole: &ReportedItem, theme: &Theme, report: &mut dyn FnMut(ReportedItem)) {
        let (area, rects) = self.list_tab_rects(theme, whole.rect);
        for (index, rect) in rects.enumerate() {
            let (rect, focused) =
                (rect.intersection(area).unwrap_or_default(), whole.focused && index == self.selected_index);
            report(ReportedItem { label: self.labels[index].to_string(), rect, focused, enabled: whole.enabled });
        }
    }
}
