use crate::menu::{
    page_layout::inset_horizontally,
    painter::{Icon, Painter},
    signal::{Feedback, Nav, Signal},
    theme::Theme,
    tree::{Context, Item},
};
use crate::{Text, Translations};
use common::{Rect, Vec2, vec2};
use display::Align;

/// With more options, the position indicator would not fit.
const MAX_INDICATOR_COUNT: usize = 10;

/// Takes the chosen index and, in a choice of languages, the chosen tag.
type CreateMessage<M> = dyn Fn(usize, &str) -> M;

/// One of a few options. Left and right cycle through them, and Accept selects the next.
pub struct Choice<M> {
    /// Its text.
    pub label: String,
    source: Option<Text>,
    options: Vec<Text>,
    /// For a choice of languages: their source, its revision when they were listed, and their tags.
    languages: Option<(Translations, u64, Vec<String>)>,
    chosen: usize,
    message: Box<CreateMessage<M>>,
}

impl<M> Choice<M> {
    /// A choice that sends the index of each newly chosen option.
    pub fn new(
        label: impl Into<Text>,
        options: impl IntoIterator<Item = impl Into<Text>>,
        chosen: usize,
        message: impl Fn(usize) -> M + 'static,
    ) -> Self {
        let options = options.into_iter().map(Into::into).collect();
        let (label, source) = label.into().into_parts();
        let mut choice = Self {
            label,
            source,
            options,
            languages: None,
            chosen: 0,
            message: Box::new(move |index, _| message(index)),
        };
        choice.choose(chosen);
        choice
    }

    pub(in crate::menu) fn from_languages(
        label: impl Into<Text>,
        translations: &Translations,
        message: impl Fn(String) -> M + 'static,
    ) -> Self {
        let (label, source) = label.into().into_parts();
        let languages = Some((translations.clone(), 0, Vec::new()));
        let message = Box::new(move |_, tag: &str| message(tag.into()));
        let mut choice = Self { label, source, options: Vec::new(), languages, chosen: 0, message };
        choice.refresh_languages();
        choice
    }

    /// Lists the languages and chooses the current one, if the translations have changed. Returns whether they had.
    fn refresh_languages(&mut self) -> bool {
        let Some((translations, revision, tags)) = &mut self.languages else { return false };
        if std::mem::replace(revision, translations.get_revision()) == *revision {
            return false;
        }
        (*tags, self.options) =
            translations.list_languages().into_iter().map(|language| (language.tag, language.name.into())).unzip();
        let current_tag = translations.get_language();
        self.chosen = tags.iter().position(|tag| *tag == current_tag).unwrap_or(0);
        true
    }

    /// The index of the chosen option.
    pub fn chosen(&self) -> usize {
        self.chosen
    }

    /// Chooses an option, or the last if there are fewer. No message is sent.
    pub fn choose(&mut self, index: usize) {
        self.chosen = index.min(self.options.len().saturating_sub(1));
    }

    fn get_control_width(&self, theme: &Theme) -> f32 {
        let widest = self.options.iter().map(|option| theme.text_width(option)).fold(0.0, f32::max);
        (widest + 3.0 * theme.metrics.text).max(11.5 * theme.metrics.text)
    }
}

impl<M: 'static> Item<M> for Choice<M> {
    fn label(&self) -> &str {
        &self.label
    }

    fn refresh_text(&mut self, theme: &Theme) -> bool {
        let has_changed = theme.refresh_label(&mut self.label, &mut self.source) | self.refresh_languages();
        self.options.iter_mut().fold(has_changed, |has_changed, option| has_changed | theme.refresh_text(option))
    }

    fn get_message_id(&self) -> Option<&str> {
        self.source.as_ref()?.get_message_id()
    }

    fn size(&self, theme: &Theme, width: f32) -> Vec2 {
        theme.measure_row(&self.label, self.get_control_width(theme), width)
    }

    fn draw(&self, painter: &mut Painter) {
        let (colors, size) = (painter.colors, painter.theme.metrics.text);
        let area = painter.row(&self.label, self.get_control_width(painter.theme));
        for (side, chevron) in [(-1.0, Icon::ChevronLeft), (1.0, Icon::ChevronRight)] {
            let at = area.center() + vec2(side * (area.w / 2.0 - 0.25 * size), 0.0);
            painter.draw_icon(chevron, at, colors.muted.lerp(colors.accent, painter.glow));
        }
        let count = self.options.len();
        let has_indicator = (2..=MAX_INDICATOR_COUNT).contains(&count);
        let option = self.options.get(self.chosen).map_or("", Text::as_str);
        painter.text(
            option,
            inset_horizontally(area, size).offset([0.0, -f32::from(has_indicator) * 1.5]),
            Align::Center,
            colors.text,
        );
        let (theme, pitch) = (painter.theme, painter.theme.snap(0.7 * size));
        for index in (0..count).take_while(|_| has_indicator) {
            let center = area.center() + vec2(pitch * (index as f32 - (count - 1) as f32 / 2.0), 0.65 * size);
            let color = if index == self.chosen { colors.accent } else { painter.dim_color(colors.muted, 0.35) };
            painter.fill_rect(Rect::centered(center, theme.snap_point(vec2(0.52 * size, 0.125 * size))), color, 1.0);
        }
    }

    fn uses_left_and_right(&self) -> bool {
        true
    }

    fn handle(&mut self, signal: Signal, context: &mut Context<M>) -> bool {
        let count = self.options.len();
        let forward = match signal {
            Signal::Nav(Nav::Left) => false,
            Signal::Nav(Nav::Right | Nav::Accept) => true,
            Signal::Click(at) => {
                let area = context.theme.control_rect(context.rect, self.get_control_width(context.theme));
                !(area.x - context.theme.metrics.text..area.center().x).contains(&at.x)
            }
            _ => return false,
        };
        let at_end = self.chosen == if forward { count.saturating_sub(1) } else { 0 };
        if count > 1 && !(at_end && context.is_repeat) {
            self.chosen = (self.chosen + if forward { 1 } else { count - 1 }) % count;
            context.feedback(Feedback::Change);
            let tag = self.languages.as_ref().map_or("", |(.., tags)| &tags[self.chosen]);
            context.send((self.message)(self.chosen, tag));
        }
        true
    }
}
