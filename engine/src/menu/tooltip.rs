//! Finds, positions and draws the tooltip of the hovered or focused item.

use super::{page_layout::PageLayout, painter::Painter, stack::Menu, tree::Page};
use common::{Color, Rect, Vec2, vec2};
use display::Align;

/// A tooltip wraps to the space beside the panel, if that is at least this wide.
const MIN_WIDTH_IN_EMS: f32 = 10.0;
const MAX_WIDTH_IN_EMS: f32 = 16.0;

/// The tooltip of a part of an item, from [`Item::get_tooltip`](super::Item::get_tooltip).
#[derive(Clone, Copy, Debug)]
pub struct Tooltip<'a> {
    /// Its first line, in bold. It may be empty.
    pub title: &'a str,
    /// Its text, which wraps. It may be empty.
    pub text: &'a str,
    /// The rectangle that it describes, in the menu's units.
    pub anchor: Rect,
}

impl<M: 'static> Page<M> {
    /// Gives the last item a tooltip. It shows while the item is hovered, even if disabled, or focused. An item that
    /// never takes the focus, such as a label, shows none.
    pub fn tooltip(self, text: impl Into<crate::Text>) -> Self {
        self.modify_last_entry(|entry| entry.tooltip = text.into())
    }
}

impl<M: 'static> Menu<M> {
    /// Returns the tooltip that shows once the delay has elapsed.
    pub(super) fn find_tooltip(&self, page_layout: PageLayout) -> Option<Tooltip<'_>> {
        let (page, theme) = (self.page(), &self.theme);
        let pointer = if self.uses_mouse { Some(page_layout.to_menu(self.pointer?)) } else { None };
        let index = pointer.map_or(page.focus, |pointer| page.find_item_at(theme, page_layout, pointer))?;
        let (entry, rect) = (
            &page.entries[index],
            page.get_item_rect(index, theme, page_layout, page.get_scroll(page_layout).offset()),
        );
        let own_tooltip =
            || (!entry.tooltip.is_empty()).then(|| Tooltip { title: "", text: &entry.tooltip, anchor: rect });
        let tooltip = entry.item.get_tooltip(rect, theme).or_else(own_tooltip)?;
        let is_hovered = pointer.is_none_or(|pointer| tooltip.anchor.contains(pointer));
        (is_hovered && tooltip.anchor.overlaps(page_layout.view)).then_some(tooltip)
    }

    pub(super) fn find_visible_tooltip(&self, page_layout: PageLayout) -> Option<Tooltip<'_>> {
        self.tooltip_time.filter(|&time| time >= self.theme.tooltip_delay).and_then(|_| self.find_tooltip(page_layout))
    }
}

impl Tooltip<'_> {
    /// Draws it inside `painter.rect`, the whole view, and outside `obstacle` if that leaves enough space.
    pub(super) fn draw(self, painter: &mut Painter, obstacle: Option<Rect>) {
        let (theme, colors, metrics) = (painter.theme, painter.colors, painter.theme.metrics);
        let (bounds, padding) =
            (painter.rect.grown(-metrics.gap), theme.snap_point(vec2(0.7, 0.45) * metrics.small_text));
        let create_layouts = |width: f32| {
            [(&theme.bold_font, self.title), (&theme.font, self.text)].map(|(font, text)| {
                let style = theme.get_text_style(metrics.small_text, Some(width - 2.0 * padding.x), Align::Left);
                (!text.is_empty()).then(|| font.layout(text, style))
            })
        };
        let measure = |layouts: &[Option<display::TextLayout>; 2]| {
            let sizes = layouts.iter().flatten().map(|layout| layout.size());
            sizes.fold(Vec2::zeros(), |total, size| vec2(total.x.max(size.x), total.y + size.y)) + 2.0 * padding
        };
        let side_width = obstacle.map(|rect| (rect.x - bounds.x).max(bounds.right() - rect.right()) - metrics.gap);
        let available_width =
            side_width.filter(|&width| width >= MIN_WIDTH_IN_EMS * metrics.small_text).unwrap_or(bounds.w);
        let mut layouts = create_layouts(available_width.min(MAX_WIDTH_IN_EMS * metrics.small_text));
        if measure(&layouts).y > bounds.h / 2.0 {
            layouts = create_layouts(bounds.w);
        }
        let size = measure(&layouts);
        let rect = theme.snap_rect(Rect::at(find_position(size, self.anchor, obstacle, bounds, metrics.gap), size));
        painter.fill_rect(rect, Color { a: u8::MAX, ..colors.field }, metrics.radius);
        painter.stroke_rect(
            rect,
            if theme.is_pixel_art { colors.muted } else { colors.muted.faded(0.6) },
            metrics.radius,
            0.5,
        );
        let mut position = rect.min() + padding;
        for (layout, color) in layouts.iter().zip([colors.accent, colors.text]) {
            let Some(layout) = layout else { continue };
            painter.draw_text_layout(layout, position, [0.0, 0.0], color);
            position.y += layout.size().y;
        }
    }
}

/// Tries the right and left of `obstacle`, and then below and above `anchor`. The result is clamped to `bounds`.
fn find_position(size: Vec2, anchor: Rect, obstacle: Option<Rect>, bounds: Rect, gap: f32) -> Vec2 {
    let sides = obstacle.into_iter().flat_map(|rect| [rect.right() + gap, rect.x - gap - size.x]);
    let position = match sides.into_iter().find(|&x| x >= bounds.x && x + size.x <= bounds.right()) {
        Some(x) => vec2(x, anchor.y),
        None => {
            let fits_below = anchor.bottom() + gap + size.y <= bounds.bottom();
            vec2(
                anchor.center().x - size.x / 2.0,
                if fits_below { anchor.bottom() + gap } else { anchor.y - gap - size.y },
            )
        }
    };
    position.zip_map(&(bounds.max() - size), f32::min).zip_map(&bounds.min(), f32::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tooltip_avoids_the_panel_and_its_anchor_and_stays_in_bounds() {
        let bounds = Rect::new(0.0, 0.0, 200.0, 100.0);
        let find = |anchor: [f32; 4], obstacle: Option<[f32; 4]>| {
            find_position(vec2(40.0, 20.0), anchor.into(), obstacle.map(Into::into), bounds, 2.0)
        };
        assert_eq!(find([60.0, 30.0, 10.0, 10.0], Some([50.0, 0.0, 100.0, 100.0])), vec2(152.0, 30.0));
        assert_eq!(find([60.0, 90.0, 10.0, 10.0], Some([50.0, 0.0, 150.0, 100.0])), vec2(8.0, 80.0));
        assert_eq!(find([60.0, 30.0, 10.0, 10.0], Some([0.0, 0.0, 200.0, 100.0])), vec2(45.0, 42.0));
        assert_eq!(find([190.0, 80.0, 10.0, 10.0], None), vec2(160.0, 58.0));
    }
}
