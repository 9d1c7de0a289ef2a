//! A dialogue box: lines of text that are revealed gradually, and then the player's answers.

mod answer;
mod page;

use crate::{
    Text,
    menu::{
        painter::{Icon, Painter},
        signal::{Feedback, Nav, Signal},
        skin::Skin,
        theme::{Skins, Theme},
        tree::{Context, Item, Request},
    },
};
use common::{Rect, Vec2, vec2};
use display::{Align, TextLayout, Texture};
use input::{Change, MouseButton};
use std::time::Duration;

const VISIBLE_LINE_COUNT: usize = 3;
const WIDTH_IN_EMS: f32 = 42.0;
/// In graphemes a second.
const DEFAULT_SPEED: f32 = 50.0;
const GRAPHEMES_PER_FEEDBACK: usize = 4;
/// Only this many bytes of the remaining text are laid out, so a long speech costs no more than a short one.
const MAX_LAYOUT_LENGTH: usize = 2048;

/// The script of a dialogue box, for [`Page::dialogue`](crate::menu::Page::dialogue).
///
/// Text appears gradually. Accept or a click anywhere completes it, and then advances. A speech of more than three
/// lines continues on further screens.
#[doc(alias = "TextBox", alias = "conversation")]
#[must_use]
pub struct Dialogue<M> {
    /// Never empty.
    speeches: Vec<Speech>,
    speed: f32,
    on_finish: Option<Box<dyn Fn() -> M>>,
    has_answers: bool,
    progress: Progress,
}

struct Speech {
    speaker: Text,
    text: Text,
    portrait: Option<Texture>,
}

#[derive(Clone, Copy, Default)]
struct Progress {
    speech_index: usize,
    /// The byte offset at which the current screen starts.
    screen_start: usize,
    revealed_grapheme_count: f32,
    is_finished: bool,
}

/// The part of a speech that fits in the box.
struct Screen {
    layout: TextLayout,
    /// The byte offset of the next screen of the same speech.
    next_start: Option<usize>,
}

impl<M> Dialogue<M> {
    /// Starts with `text`, said by `speaker`. An empty speaker suits narration.
    pub fn new(speaker: impl Into<Text>, text: impl Into<Text>) -> Self {
        Self {
            speeches: Vec::new(),
            speed: DEFAULT_SPEED,
            on_finish: None,
            has_answers: false,
            progress: Progress::default(),
        }
        .then(speaker, text)
    }

    /// Adds another speech. It has the portrait that its speaker last had.
    pub fn then(mut self, speaker: impl Into<Text>, text: impl Into<Text>) -> Self {
        let speaker = speaker.into();
        let portrait =
            self.speeches.iter().rfind(|speech| speech.speaker == speaker).and_then(|speech| speech.portrait.clone());
        self.speeches.push(Speech { speaker, text: text.into(), portrait });
        self
    }

    /// Shows `portrait` beside the last speech.
    pub fn portrait(mut self, portrait: &Texture) -> Self {
        if let Some(speech) = self.speeches.last_mut() {
            speech.portrait = Some(portrait.clone());
        }
        self
    }

    /// Sets how many graphemes appear in a second. The default is 50. With zero or infinity, text appears at once.
    pub fn speed(self, graphemes_per_second: f32) -> Self {
        Self { speed: if graphemes_per_second > 0.0 { graphemes_per_second.min(1e9) } else { 1e9 }, ..self }
    }

    /// Sends `message` when the player advances past the last speech of a dialogue that has no answers.
    pub fn on_finish(self, message: M) -> Self
    where
        M: Clone + 'static,
    {
        Self { on_finish: Some(Box::new(move || message.clone())), ..self }
    }

    fn get_speech(&self) -> &Speech {
        &self.speeches[self.progress.speech_index]
    }

    /// Returns the rectangles of the portrait, the speaker and the text. Those that are absent are empty.
    fn split_rect(&self, theme: &Theme, rect: Rect) -> [Rect; 3] {
        let (speech, line_height) = (self.get_speech(), get_line_height(theme));
        let side = (VISIBLE_LINE_COUNT + 1) as f32 * line_height + theme.metrics.gap;
        let portrait = Rect::at(rect.min(), [if speech.portrait.is_some() { side } else { 0.0 }; 2]);
        let x = rect.x + if speech.portrait.is_some() { side + theme.metrics.text } else { theme.metrics.gap };
        // The right margin holds the arrow.
        let speaker = Rect::new(x, rect.y, rect.right() - x - 1.5 * theme.metrics.text, line_height);
        let y = if speech.speaker.is_empty() {
            rect.y + line_height / 2.0
        } else {
            speaker.bottom() + theme.metrics.gap / 2.0
        };
        [portrait, speaker, Rect { y, h: VISIBLE_LINE_COUNT as f32 * line_height, ..speaker }]
    }

    fn get_screen(&self, theme: &Theme, rect: Rect) -> Screen {
        let (text, start) = (self.get_speech().text.trim_end(), self.progress.screen_start);
        let style = theme.get_paragraph_style(theme.metrics.text, self.split_rect(theme, rect)[2].w, Align::Left);
        let remaining = text.get(start..).unwrap_or_default();
        let mut visible = &remaining[..remaining.floor_char_boundary(MAX_LAYOUT_LENGTH)];
        let mut layout = theme.font.layout(visible, style);
        if layout.lines() > VISIBLE_LINE_COUNT {
            // A right-to-left line starts at its right end.
            let y = (VISIBLE_LINE_COUNT as f32 + 0.5) * get_line_height(theme);
            let end = layout.offset_at([0.0, y]).min(layout.offset_at([f32::MAX, y]));
            visible = visible.get(..end).filter(|visible| !visible.is_empty()).unwrap_or(visible);
            layout = theme.font.layout(visible, style);
        }
        let rest = remaining[visible.len()..].trim_start();
        Screen { layout, next_start: (!rest.is_empty()).then(|| text.len() - rest.len()) }
    }

    fn is_revealed(&self, screen: &Screen) -> bool {
        self.progress.revealed_grapheme_count >= screen.layout.get_grapheme_count() as f32
    }

    /// Returns the position of the screen after `screen`, unless that is the last.
    fn find_next_position(&self, screen: &Screen) -> Option<Progress> {
        let speech_index = self.progress.speech_index + usize::from(screen.next_start.is_none());
        let screen_start = screen.next_start.unwrap_or(0);
        (speech_index < self.speeches.len()).then_some(Progress { speech_index, screen_start, ..Progress::default() })
    }

    fn advance(&mut self, context: &mut Context<M>) {
        let screen = self.get_screen(context.theme, context.rect);
        if !self.is_revealed(&screen) {
            self.progress.revealed_grapheme_count = f32::MAX;
        } else if let Some(next) = self.find_next_position(&screen) {
            self.progress = next;
            context.feedback(Feedback::Accept);
        } else if !self.has_answers && !std::mem::replace(&mut self.progress.is_finished, true) {
            context.feedback(Feedback::Accept);
            context.close();
            self.on_finish.iter().for_each(|message| context.send(message()));
        }
    }
}

fn get_line_height(theme: &Theme) -> f32 {
    theme.metrics.text * theme.get_paragraph_style(theme.metrics.text, 0.0, Align::Left).line_height
}

impl<M: 'static> Item<M> for Dialogue<M> {
    fn label(&self) -> &str {
        &self.get_speech().text
    }

    fn refresh_text(&mut self, theme: &Theme) -> bool {
        let mut has_changed = false;
        for (index, speech) in self.speeches.iter_mut().enumerate() {
            let has_text_changed = theme.refresh_text(&mut speech.text);
            if has_text_changed && index == self.progress.speech_index {
                self.progress.screen_start = 0;
            }
            has_changed |= has_text_changed | theme.refresh_text(&mut speech.speaker);
        }
        has_changed
    }

    fn size(&self, theme: &Theme, width: f32) -> Vec2 {
        let height = (VISIBLE_LINE_COUNT + 1) as f32 * get_line_height(theme) + theme.metrics.gap;
        vec2(width.min(WIDTH_IN_EMS * theme.metrics.text), height)
    }

    fn draw(&self, painter: &mut Painter) {
        let (theme, colors, rect, speech) = (painter.theme, painter.colors, painter.rect, self.get_speech());
        let ([portrait_rect, speaker_rect, text_rect], screen) =
            (self.split_rect(theme, rect), self.get_screen(theme, rect));
        if let Some(portrait) = &speech.portrait {
            painter.draw_inset_surface(portrait_rect);
            painter.draw_texture(portrait, portrait_rect.grown(if theme.is_pixel_art { -1.0 } else { -3.0 }));
        }
        painter.draw_text_in_font(
            &theme.bold_font,
            theme.metrics.text,
            &speech.speaker,
            speaker_rect,
            Align::Left,
            colors.accent,
        );
        let grapheme_count = self.progress.revealed_grapheme_count as usize;
        painter
            .canvas
            .text_layout(&screen.layout, theme.snap_point(text_rect.min()))
            .color(colors.text)
            .visible_graphemes(grapheme_count);
        if self.is_revealed(&screen) && !self.progress.is_finished {
            let bounce = (painter.age.as_millis() / 400 % 2) as f32;
            let center = rect.max() - vec2(0.6, 0.7) * theme.metrics.text + vec2(0.0, bounce);
            painter.draw_icon(Icon::ArrowDown, center, colors.accent);
        }
    }

    fn handle(&mut self, signal: Signal, context: &mut Context<M>) -> bool {
        match signal {
            Signal::Nav(Nav::Accept) => self.advance(context),
            Signal::Raw(Change::Pressed(press)) if press.control == MouseButton::Left.into() => self.advance(context),
            _ => return false,
        }
        true
    }

    fn update(&mut self, dt: Duration, context: &mut Context<M>) {
        let screen = self.get_screen(context.theme, context.rect);
        if self.progress.is_finished {
            // A longer translation or a narrower box may have added screens. The answers follow the last.
            self.progress.screen_start = screen.next_start.unwrap_or(self.progress.screen_start);
        } else if !self.is_revealed(&screen) {
            if context.focused {
                let count = &mut self.progress.revealed_grapheme_count;
                let feedback_count = (*count as usize).div_ceil(GRAPHEMES_PER_FEEDBACK);
                *count += self.speed * dt.as_secs_f32();
                if (*count as usize).div_ceil(GRAPHEMES_PER_FEEDBACK) != feedback_count {
                    context.feedback(Feedback::Type);
                }
            }
        } else {
            self.progress.revealed_grapheme_count = f32::MAX;
            if self.has_answers && context.focused && self.find_next_position(&screen).is_none() {
                self.progress.is_finished = true;
                context.request(Request::ShowAnswers);
            }
        }
    }

    fn is_focusable(&self) -> bool {
        !(self.has_answers && self.progress.is_finished)
    }

    fn skin<'a>(&self, _: &'a Skins) -> Option<&'a Skin> {
        None
    }
}
