//! Draws the open pages.

use super::{
    page_layout::PageLayout,
    painter::Painter,
    skin::ItemState,
    stack::{Menu, PageTransition},
    theme::{Colors, Theme},
    tree::Page,
};
use common::{Color, Ease, Rect, Transform, Vec2, vec2};
use display::{Align, Canvas};

/// How far a page slides during its transition.
const SLIDE_DISTANCE: f32 = 18.0;
/// How far an item may draw outside its rectangle.
const GLOW_MARGIN: f32 = 2.0;
const DISABLED_OPACITY: f32 = 0.42;

/// One page and the state that it is drawn in.
struct PageView<'a, M> {
    page: &'a Page<M>,
    theme: &'a Theme,
    layout: PageLayout,
    /// The progress of its transition.
    opacity: f32,
    /// `None` for a page under a dialog, as is `pointer`.
    pressed_index: Option<usize>,
    pointer: Option<Vec2>,
}

impl<M: 'static> Menu<M> {
    /// Draws it over all that is on the canvas so far. Call it outside any camera.
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.cover();
        let theme = &self.theme;
        for (level, open) in self.open.iter().enumerate().skip(self.find_lowest_visible_level()) {
            let (page, is_current) = (&open.page, level + 1 == self.depth());
            let layout = page.get_layout(theme, canvas.size());
            let transition = self.transition.filter(|transition| is_current && transition.age < theme.transition);
            let opacity =
                transition.map_or(1.0, |transition| Ease::Out.at(transition.age.div_duration_f32(theme.transition)));
            let pointer = self.pointer.filter(|_| is_current && self.uses_mouse).map(|point| layout.to_menu(point));
            let pressed_index = is_current.then(|| self.find_pressed_item(layout)).flatten();
            let view = PageView { page, theme, layout, opacity, pressed_index, pointer };
            if page.is_dialog {
                canvas.rect(canvas.visible(), theme.colors.shade.faded(opacity));
            }
            canvas.with_transform(layout.to_game(), |canvas| {
                self.draw_page(canvas, &view, transition, is_current);
                if is_current {
                    self.draw_overlays(canvas, &view);
                }
            });
        }
        self.cursor.iter().for_each(|cursor| cursor.draw_snapped(canvas, theme));
    }

    fn draw_page(&self, canvas: &mut Canvas, view: &PageView<M>, transition: Option<PageTransition>, is_current: bool) {
        let PageView { page, theme, layout, opacity: progress, .. } = *view;
        let direction =
            if page.is_dialog { vec2(0.0, 0.5) } else { vec2(transition.map_or(0.0, |it| it.direction), 0.0) };
        let slide = theme.snap_point(direction * SLIDE_DISTANCE * (1.0 - progress));
        let (panel, panel_opacity) = match transition.and_then(|transition| transition.panel) {
            Some(previous) => {
                let corners = [(previous.min(), layout.panel.min()), (previous.max(), layout.panel.max())];
                (theme.snap_rect(Rect::around(corners.map(|(from, to)| layout.to_menu(from).lerp(&to, progress)))), 1.0)
            }
            None => (layout.panel.offset(slide), progress),
        };
        if page.has_panel {
            let mut painter = Painter::new(canvas, theme, panel, panel_opacity);
            (painter.skin, painter.age) = (theme.skins.panel.as_ref(), self.age);
            if page.is_dialog {
                // The text of the page below would show through.
                painter.colors.panel = Color { a: u8::MAX, ..theme.colors.panel }.faded(panel_opacity);
            }
            painter.draw_panel();
        }
        let draw_content = |canvas: &mut Canvas| {
            canvas.with_clip(layout.view.grown(GLOW_MARGIN), |canvas| view.draw_items(canvas));
            let mut painter = Painter::new(canvas, theme, layout.panel, progress);
            painter.pointer = view.pointer;
            if !page.has_panel {
                // The game behind may have any colour.
                painter.colors.muted = painter.colors.text;
            }
            view.draw_title(&mut painter);
            view.draw_help(&mut painter);
            painter.draw_scroll_bar(&page.get_scroll(layout), layout.bar);
            painter.draw_scroll_indicators(&page.get_scroll(layout), layout.view);
            if is_current && page.has_prompts {
                self.prompts.draw(&mut painter, layout.prompts);
            }
        };
        let clip = if page.has_panel { panel } else { canvas.visible() };
        canvas.with_clip(clip, |canvas| canvas.with_transform(Transform::translation(slide), draw_content));
    }

    /// Draws what may extend beyond the page: the focused item's overlay and the tooltip.
    fn draw_overlays(&self, canvas: &mut Canvas, view: &PageView<M>) {
        if let Some(index) = view.page.focus {
            view.page.entries[index].item.draw_overlay(&mut view.create_item_painter(canvas, index));
        }
        if let Some(tooltip) = self.find_visible_tooltip(view.layout) {
            let bounds = Rect::at([0.0, 0.0], view.layout.to_menu(canvas.size()));
            // Without a pointer, the player needs to see the neighbouring items.
            let obstacle = (!self.uses_mouse).then_some(view.layout.panel);
            tooltip.draw(&mut Painter::new(canvas, view.theme, bounds, 1.0), obstacle);
        }
    }
}

impl<'a, M: 'static> PageView<'a, M> {
    fn draw_title(&self, painter: &mut Painter) {
        let (theme, colors, area) = (self.theme, painter.colors, self.layout.title);
        if self.page.title.is_empty() {
            return;
        }
        let (size, gap) = (theme.metrics.title, theme.metrics.gap);
        let line = Rect { y: area.y - gap / 2.0, h: area.h - 3.0 * gap, ..area };
        let (shadow_offset, shadow_color) = if theme.is_pixel_art { (2.0, colors.field) } else { (1.0, colors.shade) };
        for (offset, color) in [(shadow_offset, shadow_color), (0.0, colors.text)] {
            painter.draw_text_in_font(
                theme.get_title_font(),
                size,
                &self.page.title,
                line.offset([0.0, offset]),
                Align::Center,
                color,
            );
        }
        let rule = Rect::centered([line.center().x, line.bottom() + gap], [1.4 * size, theme.snap(1.5)]);
        painter.fill_rect(rule, colors.accent, 1.0);
    }

    fn draw_help(&self, painter: &mut Painter) {
        let (page, theme, area) = (self.page, self.theme, self.layout.help);
        let (text, color) = match (&page.status, page.focus) {
            (Some(status), _) => (status.as_str(), painter.colors.accent),
            (None, Some(index)) if area.h > 0.0 => (page.entries[index].help.as_str(), painter.colors.muted),
            _ => return,
        };
        let layout = theme.font.layout(text, theme.get_help_style(area.w));
        painter.draw_text_layout(&layout, area.center() + vec2(0.0, theme.metrics.gap), [0.5, 0.5], color);
    }

    fn draw_items(&self, canvas: &mut Canvas) {
        for (index, entry) in self.page.entries.iter().enumerate().filter(|(_, entry)| entry.is_shown()) {
            if self.get_item_rect(index).overlaps(self.layout.view) {
                entry.item.draw(&mut self.create_item_painter(canvas, index));
            }
        }
    }

    fn get_item_rect(&self, index: usize) -> Rect {
        self.page.get_item_rect(index, self.theme, self.layout, self.page.get_scroll(self.layout).get_visual_offset())
    }

    fn create_item_painter<'b>(&self, canvas: &'b mut Canvas, index: usize) -> Painter<'b>
    where
        'a: 'b,
    {
        let (theme, entry) = (self.theme, &self.page.entries[index]);
        let (state, skin) = (self.page.get_item_state(index, self.pressed_index), entry.skin(theme));
        let mut painter = Painter::new(canvas, theme, self.get_item_rect(index), self.opacity);
        if state == ItemState::Disabled {
            let Colors { border, panel, .. } = painter.colors;
            painter.colors = match theme.is_pixel_art {
                true => Colors {
                    text: border,
                    muted: border,
                    accent: border,
                    item: painter.colors.field,
                    on_accent: panel,
                    ..painter.colors
                },
                false => theme.colors.faded(self.opacity * DISABLED_OPACITY),
            };
            // A skin has its own image for this state.
            painter.opacity *= if skin.is_none() { DISABLED_OPACITY } else { 1.0 };
        }
        (painter.state, painter.skin, painter.pointer) = (state, skin, self.pointer);
        painter.age = if entry.pose.state == state { entry.pose.age } else { Default::default() };
        let min_glow = if theme.is_pixel_art { 1.0 } else { 0.6 };
        painter.glow = if painter.is_focused() { entry.glow.max(min_glow) } else { 0.0 };
        painter
    }
}
