//! The line under a page that shows which keys or buttons do what, on the device in use.

use super::{painter::Painter, signal::Nav, theme::Theme, tree::Page};
use common::{Rect, Vec2};
use display::{Align, Font};
use input::{Bindings, Control, Device, Event, Input};

/// The space between two prompts and the height of one, in ems.
const SPACING: f32 = 1.3;
const HEIGHT: f32 = 1.4;
const LINE_PITCH: f32 = 1.75;

/// How an item changes its page's prompts while it has the focus, from [`Item::get_prompts`](super::Item::get_prompts).
#[derive(Clone, Copy, Debug, Default)]
pub struct ItemPrompts<'a> {
    /// The label of the Accept prompt, in place of "Select".
    pub accept: Option<&'a str>,
    /// The label of the Back prompt, for an item that handles [`Nav::Back`] itself.
    pub back: Option<&'a str>,
    /// The label and controls of one more prompt, which sends it [`Signal::SecondaryAction`](super::Signal).
    pub secondary: Option<(&'a str, &'a [Control])>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Accept,
    SecondaryAction,
    Back,
    Shortcut(usize),
}

/// What the prompts of a page depend on.
pub(super) struct PromptSource<'a, M> {
    pub page: &'a Page<M>,
    pub can_go_back: bool,
    pub bindings: &'a Bindings<Nav>,
    pub theme: &'a Theme,
}

impl<M: 'static> PromptSource<'_, M> {
    fn list_prompts(&self, is_gamepad: bool) -> impl Iterator<Item = (Command, Control, &str)> {
        let (page, words) = (self.page, &self.theme.words);
        let item = page.focus.map(|index| page.entries[index].item.get_prompts(words));
        let accept = item
            .map(|item| (Command::Accept, self.bindings.controls(Nav::Accept), item.accept.unwrap_or(&words.select)));
        let secondary =
            item.and_then(|item| item.secondary).map(|(label, controls)| (Command::SecondaryAction, controls, label));
        let back_label = item.and_then(|item| item.back).or(self.can_go_back.then_some(&*words.back));
        let back = back_label.map(|label| (Command::Back, self.bindings.controls(Nav::Back), label));
        let shortcuts = page.shortcuts.iter().enumerate();
        let shortcuts =
            shortcuts.map(|(index, shortcut)| (Command::Shortcut(index), &*shortcut.controls, &*shortcut.label));
        let all = accept.into_iter().chain(secondary).chain(shortcuts).chain(back).filter(|_| page.has_prompts);
        all.filter_map(move |(command, controls, label)| {
            Some((command, *controls.iter().find(|control| control.is_pad() == is_gamepad)?, label))
        })
    }
}

#[derive(Debug)]
struct Prompt {
    command: Command,
    control_name: String,
    label: String,
    /// In ems.
    cap_width: f32,
    width: f32,
}

#[derive(Debug, Default)]
pub(super) struct Prompts {
    is_gamepad: bool,
    list: Vec<Prompt>,
}

impl Prompts {
    pub fn new<M: 'static>(source: &PromptSource<M>, input: &Input) -> Self {
        let (theme, is_gamepad) = (source.theme, matches!(input.last_device(), Device::Pad(_)));
        let (cap_font, cap_scale) = get_cap_font(theme);
        let create_prompt = |(command, control, label): (Command, Control, &str)| {
            let control_name = theme.get_control_name(control, input);
            let cap_width = (cap_font.layout(&control_name, cap_scale).size().x + 0.7).max(HEIGHT);
            let width = cap_width + 0.45 + theme.font.layout(label, 1.0).size().x * 1.01;
            Prompt { command, control_name, label: label.into(), cap_width, width }
        };
        Self { is_gamepad, list: source.list_prompts(is_gamepad).map(create_prompt).collect() }
    }

    pub fn is_stale<M: 'static>(&self, source: &PromptSource<M>, input: &Input) -> bool {
        let expected = source.list_prompts(self.is_gamepad).map(|(command, _, label)| (command, label));
        self.is_gamepad != matches!(input.last_device(), Device::Pad(_))
            || may_rename_controls(input)
            || expected.ne(self.list.iter().map(|prompt| (prompt.command, &*prompt.label)))
    }

    /// Returns the width that they need in one line, at the smallest size that the theme draws them.
    pub fn measure_min_width(&self, theme: &Theme) -> f32 {
        (measure_line(&self.list) * theme.metrics.small_text * theme.get_min_text_shrink()).ceil()
    }

    /// Returns the height of `line_count` lines, with the space above them.
    pub fn measure_height(theme: &Theme, line_count: f32) -> f32 {
        theme.metrics.small_text * (HEIGHT + (line_count - 1.0) * LINE_PITCH) + 2.5 * theme.metrics.gap
    }

    pub fn find_command_at(&self, theme: &Theme, area: Rect, point: Vec2) -> Option<Command> {
        self.list_rects(theme, area)
            .find(|(_, rect, _)| rect.grown(2.0).contains(point))
            .map(|(prompt, ..)| prompt.command)
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let (theme, colors, (cap_font, cap_scale)) = (painter.theme, painter.colors, get_cap_font(painter.theme));
        for (prompt, rect, size) in self.list_rects(theme, area) {
            let is_hovered = prompt.command != Command::Accept && painter.is_pointer_in(rect.grown(2.0));
            let color = if is_hovered { colors.accent } else { colors.muted };
            let cap = Rect { w: theme.snap(prompt.cap_width * size), ..rect };
            painter.draw_key_cap(cap, self.is_gamepad, color, painter.dim_color(color, 0.0));
            painter.draw_text_in_font(
                cap_font,
                cap_scale * size,
                &prompt.control_name,
                cap,
                Align::Center,
                colors.field,
            );
            painter.draw_text_in_font(&theme.font, size, &prompt.label, rect, Align::Right, color);
        }
    }

    /// Returns each prompt with its rectangle and text size. They are centred, in as many lines as `area` holds.
    fn list_rects(&self, theme: &Theme, area: Rect) -> impl Iterator<Item = (&Prompt, Rect, f32)> {
        let max_size = theme.metrics.small_text;
        let extra_line_count = ((area.h - Self::measure_height(theme, 1.0)) / (LINE_PITCH * max_size)).round() as usize;
        let lines = self.list.chunks(self.list.len().div_ceil(extra_line_count.saturating_add(1)).max(1));
        lines.rev().enumerate().flat_map(move |(line_index, line)| {
            let size = if theme.is_pixel_art { max_size } else { max_size.min(area.w / measure_line(line)) };
            let y = area.bottom() - HEIGHT * size - line_index as f32 * LINE_PITCH * max_size;
            line.iter().scan(area.center().x - measure_line(line) * size / 2.0, move |x, prompt| {
                let rect = Rect::at(
                    theme.snap_point([*x, y].into()),
                    [prompt.width, HEIGHT].map(|ems| theme.snap(ems * size)),
                );
                *x += (prompt.width + SPACING) * size;
                Some((prompt, rect, size))
            })
        })
    }
}

/// Returns the width of `prompts` in ems.
fn measure_line(prompts: &[Prompt]) -> f32 {
    prompts.iter().map(|prompt| prompt.width + SPACING).sum::<f32>() - SPACING
}

/// Returns the font of a key cap, and its size relative to the label's.
fn get_cap_font(theme: &Theme) -> (&Font, f32) {
    if theme.is_pixel_art { (&theme.font, 1.0) } else { (&theme.bold_font, 0.85) }
}

/// Whether this tick may have changed the keyboard's layout or the gamepad in use.
pub(super) fn may_rename_controls(input: &Input) -> bool {
    input.events().iter().any(|event| match event {
        Event::Pad(_, input::PadEvent::Axis(..)) => false,
        other => matches!(other, Event::Layout(..) | Event::Pad(..)),
    })
}
