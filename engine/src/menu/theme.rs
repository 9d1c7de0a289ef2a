//! How menus look.

use super::{
    page_layout::{inset_horizontally, split_right},
    skin::Skin,
    words::Words,
};
use crate::Translations;
use common::{Color, Rect, Vec2, ms, vec2};
use display::{Align, Font, TextStyle};
use input::{Control, Key};
use std::time::Duration;

/// The largest fraction of a row that its control takes, so that a narrow row still shows its label.
const MAX_CONTROL_FRACTION: f32 = 0.75;
const MIN_WRAP_WIDTH_IN_EMS: f32 = 12.0;

/// The colours, fonts, sizes, skins and words of a menu. The default needs no files.
///
/// Clones share their fonts' glyphs, so make one theme and clone it for each menu.
#[derive(Clone, Debug)]
pub struct Theme {
    /// The font of items.
    pub font: Font,
    /// The font of titles, headings and buttons.
    pub bold_font: Font,
    /// Its colours.
    pub colors: Colors,
    /// Its sizes.
    pub metrics: Metrics,
    /// Images that replace its shapes.
    pub skins: Skins,
    /// The text that menus show by themselves.
    pub words: Words,
    /// The source of `words` and of the names of controls. [`translated`](Self::translated) sets it.
    pub translations: Option<Translations>,
    /// The player's choice of text size, from 0.5 to 3; 1 by default. Items grow with their text. A page that gets too
    /// tall scrolls, and one that cannot scroll enough grows only as far as it fits.
    pub text_scale: f32,
    /// The controls that a rebinding page refuses. The default is F11, the fullscreen key.
    pub reserved_controls: Vec<Control>,
    /// The duration of a page transition. Zero disables the theme's animations.
    pub transition: Duration,
    /// How long an item is hovered or focused before its tooltip shows. The default is 350 ms.
    pub tooltip_delay: Duration,
    /// Whether the menu scales only by integers, and draws on whole units with no anti-aliasing. It needs bitmap fonts
    /// at multiples of their native size, as in [`pixel_art`](Self::pixel_art).
    pub is_pixel_art: bool,
}

impl Default for Theme {
    fn default() -> Self {
        Self::from_fonts(Font::default(), Font::bold())
    }
}

impl Theme {
    /// The width of one line in the items' font.
    pub fn text_width(&self, text: &str) -> f32 {
        self.font.layout(text, self.metrics.text).size().x
    }

    /// The size of a row with a label at its left and a control of this width at its right.
    pub fn row_size(&self, label: &str, control: f32) -> Vec2 {
        let inner = (self.text_width(label) + self.metrics.inset + control).max(control / MAX_CONTROL_FRACTION);
        vec2(inner + 2.0 * self.metrics.inset, self.metrics.row)
    }

    /// Returns the rectangle at the right of `row` for a control of width `control`, as
    /// [`Painter::row`](super::Painter::row) does.
    pub fn control_rect(&self, row: Rect, control: f32) -> Rect {
        let inner = inset_horizontally(row, self.metrics.inset);
        split_right(inner, self.snap(control.min(inner.w * MAX_CONTROL_FRACTION))).1
    }

    /// Moves `value` toward `target` by one tick of the theme's motion, quickly at first.
    pub fn approach(&self, value: f32, target: f32, dt: Duration) -> f32 {
        let left = (value - target) * (-6.0 * dt.as_secs_f32() / self.transition.as_secs_f32()).exp();
        if left.abs() > 0.002 { target + left } else { target }
    }

    /// As [`row_size`](Self::row_size), and taller if the label has to wrap in a row of `width`.
    pub fn measure_row(&self, label: &str, control: f32, width: f32) -> Vec2 {
        let label_width = self.get_label_width(width, control);
        self.fit_label(self.row_size(label, control), &self.font, label, label_width, width)
    }

    /// Adjusts the one-line `size` of an item for `width`, of which its label gets `label_width`. A label that wraps
    /// legibly asks for no more width, so the page keeps its text scale.
    pub(super) fn fit_label(&self, size: Vec2, font: &Font, label: &str, label_width: f32, width: f32) -> Vec2 {
        let can_wrap = label_width >= MIN_WRAP_WIDTH_IN_EMS * self.metrics.text;
        let extra_height = self.measure_extra_lines(font, self.metrics.text, label, label_width);
        vec2(if can_wrap { size.x.min(width) } else { size.x }, size.y + extra_height)
    }

    pub(super) fn from_fonts(font: Font, bold_font: Font) -> Self {
        Self {
            font,
            bold_font,
            colors: Colors::default(),
            metrics: Metrics::default(),
            skins: Skins::default(),
            words: Words::default(),
            translations: None,
            text_scale: 1.0,
            reserved_controls: vec![Key::F11.into()],
            transition: ms(180),
            tooltip_delay: ms(350),
            is_pixel_art: false,
        }
    }

    pub(super) fn get_text_style(&self, size: f32, wrap: Option<f32>, align: Align) -> TextStyle {
        let native_style = self.is_pixel_art.then(|| self.font.get_native_style()).flatten();
        TextStyle { size, wrap, align, ..native_style.unwrap_or_default() }
    }

    /// The style of running text, which has more leading.
    pub(super) fn get_paragraph_style(&self, size: f32, width: f32, align: Align) -> TextStyle {
        let style = self.get_text_style(size, Some(width), align);
        if self.is_pixel_art { style } else { TextStyle { line_height: 1.35, ..style } }
    }

    pub(super) fn get_help_style(&self, width: f32) -> TextStyle {
        self.get_text_style(self.metrics.small_text, Some(width), Align::Center)
    }

    /// A magnified pixel font is already bold.
    pub(super) fn get_title_font(&self) -> &Font {
        if self.is_pixel_art && self.metrics.title > self.metrics.text { &self.font } else { &self.bold_font }
    }
}

/// A theme's colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colors {
    /// Behind a page.
    pub panel: Color,
    /// Behind an item.
    pub item: Color,
    /// Behind a list or typed text, and in a slider's track.
    pub field: Color,
    /// Thin outlines.
    pub border: Color,
    /// Text.
    pub text: Color,
    /// Text that matters less.
    pub muted: Color,
    /// The focus, and whatever is switched on.
    pub accent: Color,
    /// Text on the accent.
    pub on_accent: Color,
    /// Shadows, and the overlay behind a dialog.
    pub shade: Color,
}

impl Default for Colors {
    fn default() -> Self {
        Self {
            panel: Color::hex(0x161b2e).faded(0.96),
            item: Color::hex(0x272f4b).faded(0.92),
            field: Color::hex(0x0d1120),
            border: Color::hex(0xb9c6ff).faded(0.16),
            text: Color::hex(0xf3f1ec),
            muted: Color::hex(0xa3accb),
            accent: Color::hex(0xffc15e),
            on_accent: Color::hex(0x231a10),
            shade: Color::hex(0x05070f).faded(0.6),
        }
    }
}

impl Colors {
    pub(super) fn faded(self, opacity: f32) -> Self {
        let Self { panel, item, field, border, text, muted, accent, on_accent, shade } = self;
        let [panel, item, field, border, text, muted, accent, on_accent, shade] =
            [panel, item, field, border, text, muted, accent, on_accent, shade].map(|color| color.faded(opacity));
        Self { panel, item, field, border, text, muted, accent, on_accent, shade }
    }
}

/// A theme's sizes, in the menu's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Metrics {
    /// The view that these sizes are made for, 640 x 360 by default: in a larger one the whole menu is drawn larger.
    /// With none, the menu's units are the game's.
    #[doc(alias = "reference_size")]
    pub made_for: Option<Vec2>,
    /// The size of the items' text.
    pub text: f32,
    /// The size of headings, help and prompts.
    pub small_text: f32,
    /// The size of a page's title.
    pub title: f32,
    /// The height of an item.
    pub row: f32,
    /// The height of a row in a list.
    pub list_row: f32,
    /// The side of an inventory slot.
    pub slot: f32,
    /// Between items.
    pub gap: f32,
    /// Between an item's edge and its text.
    pub inset: f32,
    /// Between a panel's edge and its items.
    pub padding: f32,
    /// Between the view's edge and a panel.
    pub margin: f32,
    /// The rounding of an item's corners. A panel's is twice that.
    pub radius: f32,
    /// The least width of a page's items.
    pub width: f32,
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            made_for: Some(vec2(640.0, 360.0)),
            text: 12.0,
            small_text: 9.5,
            title: 19.0,
            row: 25.0,
            list_row: 19.0,
            slot: 36.0,
            gap: 4.0,
            inset: 14.0,
            padding: 14.0,
            margin: 12.0,
            radius: 5.0,
            width: 170.0,
        }
    }
}

/// Skins for all items of a kind. [`Page::skin`](super::Page::skin) gives one item its own.
#[derive(Clone, Debug, Default)]
pub struct Skins {
    /// Behind a page.
    pub panel: Option<Skin>,
    /// Behind a button.
    pub button: Option<Skin>,
    /// Behind a toggle, slider, choice or key binding.
    pub row: Option<Skin>,
    /// Behind a list or typed text.
    pub field: Option<Skin>,
    /// The handle of a slider or toggle.
    pub knob: Option<Skin>,
}
