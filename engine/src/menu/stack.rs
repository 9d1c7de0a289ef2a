//! [`Menu`]: the open pages.

use super::{
    cursor::Cursor,
    page_layout::PageLayout,
    prompts::{Command, PromptSource, Prompts},
    signal::{Feedback, Nav},
    theme::Theme,
    tree::{Entry, Outbox, Page},
};
use crate::{Report, ReportedItem};
use common::{Rect, Vec2, vec2};
use input::{Actions, Bindings, Control, Input};
use std::time::Duration;

/// Pages with a history. Update it once a tick, act on the messages that it returns, and draw it.
///
/// Its calls find an item by its label or [`id`](Page::id): on the current page first, then on the pages that that
/// links to, then on those before it.
#[doc(alias = "CGMenu")]
pub struct Menu<M> {
    /// Never empty. The last is the current one.
    pub(super) open: Vec<OpenPage<M>>,
    pub(super) theme: Theme,
    pub(super) actions: Actions<Nav>,
    pub(super) cursor: Option<Cursor>,
    pub(super) outbox: Outbox<M>,
    pub(super) prompts: Prompts,
    pub(super) are_prompts_stale: bool,
    pub(super) press_state: PressState,
    pub(super) transition: Option<PageTransition>,
    /// The size of the view in the last update.
    pub(super) view: Vec2,
    /// The current page's layout in the last update.
    pub(super) last_layout: Option<PageLayout>,
    /// In the game's units.
    pub(super) pointer: Option<Vec2>,
    pub(super) uses_mouse: bool,
    pub(super) used_input: bool,
    /// The controls whose presses it has used, while they stay down.
    pub(super) consumed_controls: Vec<Control>,
    /// The revision of all translations when the text was last refreshed. `None` requests a refresh.
    pub(super) latest_revision: Option<u64>,
    /// The revision of the theme's translations that its words come from.
    pub(super) words_revision: Option<u64>,
    pub(super) tick: u64,
    pub(super) age: Duration,
    /// How long the hovered or focused items have had a tooltip without interruption.
    pub(super) tooltip_time: Option<Duration>,
}

pub(super) struct OpenPage<M> {
    pub page: Page<M>,
    pub opener: Opener,
}

/// What opened a page.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Opener {
    Game,
    /// This item of the page before, which the page goes back into.
    Link(usize),
    /// An item of the page before, which may be waiting for a result.
    Item,
}

/// The presses in progress on the current page. A page change clears them, so none reaches the next page.
#[derive(Clone, Copy, Default)]
pub(super) struct PressState {
    pub press: Option<(Control, Target)>,
    /// Where the mouse button last went down, in the menu's units.
    pub press_position: Vec2,
    pub repeating: Option<Nav>,
    /// Whether the direction being handled is a repeat.
    pub is_repeat: bool,
    pub has_clicked: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Item(usize),
    /// The scroll bar, with the pointer's offset within its thumb.
    Bar(f32),
    Prompt(Command),
}

/// The entry animation of the current page.
#[derive(Clone, Copy)]
pub(super) struct PageTransition {
    pub age: Duration,
    /// 1 when going forward and -1 when going back.
    pub direction: f32,
    /// The panel of the page before, in the game's units, which changes into the new one.
    pub panel: Option<Rect>,
}

impl<M: 'static> Menu<M> {
    /// A menu in the default theme that shows this page.
    pub fn new(page: Page<M>) -> Self {
        Self::themed(page, Theme::default())
    }

    /// A menu in this theme.
    pub fn themed(mut page: Page<M>, mut theme: Theme) -> Self {
        theme.translations.iter().for_each(|translations| theme.words.apply_translations(translations));
        page.refresh_texts(&theme);
        page.prepare_to_open();
        let actions = Actions::new(Nav::bindings());
        let mut menu = Self {
            prompts: Prompts::default(),
            are_prompts_stale: true,
            open: vec![OpenPage { page, opener: Opener::Game }],
            theme,
            actions,
            cursor: None,
            outbox: Outbox::new(),
            press_state: PressState::default(),
            transition: None,
            view: vec2(640.0, 360.0),
            last_layout: None,
            pointer: None,
            uses_mouse: false,
            used_input: false,
            consumed_controls: Vec::new(),
            latest_revision: None,
            words_revision: None,
            tick: 0,
            age: Duration::ZERO,
            tooltip_time: None,
        };
        menu.prompts = menu.create_prompts(&Input::new());
        menu
    }

    /// With a cursor of its own.
    #[must_use]
    pub fn with_cursor(self, cursor: Cursor) -> Self {
        Self { cursor: Some(cursor), ..self }
    }

    /// Its theme.
    pub fn theme(&self) -> &Theme {
        &self.theme
    }

    /// Its theme, to change the text scale or anything else while it shows.
    pub fn theme_mut(&mut self) -> &mut Theme {
        for open in &mut self.open {
            open.page.prompt_width = 0.0;
            open.page.invalidate_layout();
        }
        (self.are_prompts_stale, self.latest_revision, self.words_revision) = (true, None, None);
        &mut self.theme
    }

    /// Its controls. They are separate from the game's, so no rebinding there can lock the player out.
    pub fn bindings_mut(&mut self) -> &mut Bindings<Nav> {
        self.are_prompts_stale = true;
        &mut self.actions.bindings
    }

    /// What happened in the last update, to play sounds for.
    pub fn feedback(&self) -> &[Feedback] {
        &self.outbox.feedback
    }

    /// Whether the last update used any of its input, or a control that it took is still held. The game should then
    /// leave that tick's input alone. Clicks beside a page, and keys that mean nothing to it, are not used,
    /// unless the page is a dialog.
    #[doc(alias = "has_consumed_input")]
    pub fn used_input(&self) -> bool {
        self.used_input
    }

    /// The current page.
    pub fn page(&self) -> &Page<M> {
        &self.open[self.open.len() - 1].page
    }

    /// How many pages are open: 1 on the first.
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// Opens a page over the current one, which Back returns to.
    pub fn open(&mut self, page: Page<M>) {
        self.push(page, Opener::Game);
    }

    /// Closes the current page, unless it is the first, and returns whether it did.
    pub fn close(&mut self) -> bool {
        let panel = self.get_panel_bounds();
        let Some(OpenPage { page, opener }) = (self.open.len() > 1).then(|| self.open.pop()).flatten() else {
            return false;
        };
        self.reset_page_state((!page.is_dialog).then_some(PageTransition {
            age: Duration::ZERO,
            direction: -1.0,
            panel,
        }));
        if let Opener::Link(index) = opener {
            self.page_mut().entries[index].linked = Some(Box::new(page));
        }
        true
    }

    /// Replaces the current page, with no transition. The focus stays on an item of the same name,
    /// so a page can be rebuilt whenever its data changes.
    pub fn replace(&mut self, mut page: Page<M>) {
        self.refresh_texts();
        page.refresh_texts(&self.theme);
        let old = self.page();
        let name = old.focus.map(|index| old.entries[index].get_stable_name());
        let same = |entry: &Entry<M>| entry.can_take_focus() && name.is_some_and(|name| entry.has_name(name));
        page.prepare_to_open();
        old.get_selected_tab().into_iter().for_each(|index| page.select_tab(index, false));
        let tooltip_time = self.tooltip_time;
        let mut press_state = PressState::default();
        if let Some(index) = page.entries.iter().position(same) {
            // A drag or a key repeat continues on the new item.
            let press = self.press_state.press.filter(|press| matches!(press.1, Target::Item(_)));
            press_state =
                PressState { press: press.map(|(control, _)| (control, Target::Item(index))), ..self.press_state };
            (page.focus, page.scroll, page.needs_scroll_to_focus) = (Some(index), old.scroll, true);
            page.prompt_width = old.prompt_width;
            old.focus
                .into_iter()
                .for_each(|old_index| page.entries[index].item.restore_state(&*old.entries[old_index].item));
        }
        *self.page_mut() = page;
        self.reset_page_state(self.transition);
        (self.press_state, self.tooltip_time) = (press_state, tooltip_time);
    }

    /// The label of the focused item.
    pub fn focus(&self) -> Option<&str> {
        self.page().focus.map(|index| self.page().entries[index].item.label())
    }

    /// Reports the current page's items and their parts, for tests and the state's `focus`. Call it in
    /// [`Scene::report`](crate::Scene::report). What is scrolled out of view has an empty rectangle.
    pub fn report(&self, report: &mut Report) {
        let (page, theme) = (self.page(), &self.theme);
        let page_layout = page.get_layout(theme, report.size());
        report.field("page", page.title());
        page.status.iter().for_each(|status| report.field("status", status));
        if let Some(tooltip) = self.find_visible_tooltip(page_layout) {
            report.field("tooltip", format!("{}\n{}", tooltip.title, tooltip.text).trim());
        }
        let mut add = |item: ReportedItem| {
            let seen = item.rect.intersection(page_layout.view).unwrap_or_default();
            report.item(ReportedItem { rect: page_layout.to_game().bounds(seen), ..item });
        };
        for (index, entry) in page.entries.iter().enumerate().filter(|(_, entry)| entry.is_shown()) {
            let rect = page.get_item_rect(index, theme, page_layout, page.get_scroll(page_layout).offset());
            let (focused, enabled) = (page.focus == Some(index), entry.enabled);
            let whole = ReportedItem { label: entry.item.label().into(), rect, focused, enabled };
            add(whole.clone());
            entry.item.report_parts(&whole, theme, &mut add);
        }
    }

    pub(super) fn page_mut(&mut self) -> &mut Page<M> {
        let last = self.open.len() - 1;
        &mut self.open[last].page
    }

    pub(super) fn get_layout(&self) -> PageLayout {
        self.page().get_layout(&self.theme, self.view)
    }

    /// Returns the stack index of the highest page that is not a dialog.
    pub(super) fn find_lowest_visible_level(&self) -> usize {
        self.open.iter().rposition(|open| !open.page.is_dialog).unwrap_or(0)
    }

    pub(super) fn push(&mut self, mut page: Page<M>, opener: Opener) {
        self.refresh_texts();
        page.refresh_texts(&self.theme);
        let panel = self.get_panel_bounds().filter(|_| !page.is_dialog);
        page.prepare_to_open();
        self.open.push(OpenPage { page, opener });
        self.reset_page_state(Some(PageTransition { age: Duration::ZERO, direction: 1.0, panel }));
    }

    /// Returns the item that is pressed by a key, or by the mouse while the pointer is still over it.
    pub(super) fn find_pressed_item(&self, page_layout: PageLayout) -> Option<usize> {
        let (control, Target::Item(index)) = self.press_state.press? else { return None };
        let under_pointer = || self.page().find_item_at(&self.theme, page_layout, page_layout.to_menu(self.pointer?));
        (!matches!(control, Control::Mouse(_)) || under_pointer() == Some(index)).then_some(index)
    }

    fn get_panel_bounds(&self) -> Option<Rect> {
        let page_layout = self.get_layout();
        self.page().has_panel.then(|| page_layout.to_game().bounds(page_layout.panel))
    }

    fn reset_page_state(&mut self, transition: Option<PageTransition>) {
        (self.transition, self.press_state, self.last_layout, self.are_prompts_stale) =
            (transition, PressState::default(), None, true);
        self.tooltip_time = None;
        // The page may be drawn before the next update, and must not change its width after that.
        if self.page().prompt_width == 0.0 {
            self.create_prompts(&Input::new());
        }
    }

    pub(super) fn get_prompt_source(&self) -> PromptSource<'_, M> {
        PromptSource {
            page: self.page(),
            can_go_back: self.can_go_back(),
            bindings: &self.actions.bindings,
            theme: &self.theme,
        }
    }

    /// Also widens the current page for them, if necessary.
    pub(super) fn create_prompts(&mut self, input: &Input) -> Prompts {
        let prompts = Prompts::new(&self.get_prompt_source(), input);
        let width = prompts.measure_min_width(&self.theme);
        if width > self.page().prompt_width {
            self.page_mut().prompt_width = width;
            self.page_mut().invalidate_layout();
        }
        prompts
    }
}
