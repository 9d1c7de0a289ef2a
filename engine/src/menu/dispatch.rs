//! Dispatches signals to items, and processes their requests.

use super::{
    prompts::Command,
    signal::{Feedback, Nav, Signal},
    stack::{Menu, Opener},
    tree::{Context, Page, Request},
};
use common::Rect;
use input::Input;
use std::mem;

/// Bounds an update in which items broadcast to each other in a cycle.
const MAX_REQUEST_COUNT: usize = 1000;

impl<M: 'static> Menu<M> {
    pub(super) fn can_go_back(&self) -> bool {
        (self.depth() > 1 && !self.page().is_dialogue()) || self.page().on_back.is_some()
    }

    /// As `run_command`, for the player's input: the focused item may handle Back itself.
    pub(super) fn run_player_command(&mut self, command: Command, input: &Input) -> bool {
        (command == Command::Back && self.send_signal_to_focus(Signal::Nav(Nav::Back), input))
            || self.run_command(command, input)
    }

    /// Returns whether `command` applied.
    pub(super) fn run_command(&mut self, command: Command, input: &Input) -> bool {
        let top = self.depth() - 1;
        match command {
            Command::Accept => return self.send_signal_to_focus(Signal::Nav(Nav::Accept), input),
            Command::SecondaryAction => return self.send_signal_to_focus(Signal::SecondaryAction, input),
            Command::Back if !self.can_go_back() => return false,
            Command::Back => {
                self.outbox.feedback.push(Feedback::Back);
                self.with_context(top, None, input, |page, context| {
                    page.on_back.iter().for_each(|action| action(context))
                });
                self.press_state.press = None;
                self.close();
            }
            Command::Shortcut(at) => self.with_context(top, None, input, |page, context| {
                page.shortcuts.get(at).into_iter().for_each(|shortcut| (shortcut.action)(context));
            }),
        }
        true
    }

    /// Processes the items' queued requests.
    pub(super) fn process_requests(&mut self, input: &Input) {
        for _ in 0..MAX_REQUEST_COUNT {
            let Some(request) = self.outbox.requests.pop_front() else { return };
            match request {
                Request::Open(page) => self.push(*page, Opener::Item),
                Request::OpenLink => {
                    let page = self.page_mut();
                    if let Some((index, linked)) = page.focus.and_then(|at| Some((at, page.entries[at].linked.take()?)))
                    {
                        self.push(*linked, Opener::Link(index));
                    }
                }
                Request::Close => drop(self.close()),
                Request::Back => drop(self.run_command(Command::Back, input)),
                Request::MoveFocus { forward } => {
                    self.step_focus(if forward { Nav::Next } else { Nav::Previous }, false)
                }
                Request::ShowStatus(text) => self.page_mut().set_status(text),
                Request::SelectTab { index, moves_focus } => self.page_mut().select_tab(index, moves_focus),
                Request::ShowAnswers => {
                    self.page_mut().show_answers();
                    // A press or double click that began on the text must not choose an answer.
                    self.press_state = Default::default();
                }
                Request::InvalidateLayout => self.open.iter_mut().for_each(|open| open.page.invalidate_layout()),
                Request::Broadcast { note, lowest_level } => {
                    for level in lowest_level..self.depth() {
                        for index in 0..self.open[level].page.entries.len() {
                            self.send_signal(level, index, Signal::Note(&*note), input);
                        }
                    }
                }
            }
            self.scroll_to_focus_if_needed();
        }
        log::warn!(
            "menu items made over {MAX_REQUEST_COUNT} requests in one update: their `Context::tell` calls may form a cycle"
        );
        self.outbox.requests.clear();
    }

    pub(super) fn send_signal_to_focus(&mut self, signal: Signal, input: &Input) -> bool {
        self.page().focus.is_some_and(|index| self.send_signal(self.depth() - 1, index, signal, input))
    }

    pub(super) fn send_signal(&mut self, level: usize, index: usize, signal: Signal, input: &Input) -> bool {
        self.with_context(level, Some(index), input, |page, context| {
            let item = &mut page.entries[index].item;
            let size = item.size(context.theme, context.rect.w);
            let used = item.handle(signal, context);
            if used && item.size(context.theme, context.rect.w) != size {
                page.invalidate_layout();
            }
            used
        })
    }

    pub(super) fn with_context<T>(
        &mut self,
        level: usize,
        item: Option<usize>,
        input: &Input,
        act: impl FnOnce(&mut Page<M>, &mut Context<M>) -> T,
    ) -> T {
        let lowest_broadcast_level = level - usize::from(self.open[level].opener == Opener::Item);
        let (page, theme) = (&mut self.open[level].page, &self.theme);
        let page_layout = page.get_layout(theme, self.view);
        let rect = item.map_or_else(Rect::default, |at| {
            page.get_item_rect(at, theme, page_layout, page.get_scroll(page_layout).offset())
        });
        let (focused, is_repeat) = (item.is_some() && page.focus == item, self.press_state.is_repeat);
        act(
            page,
            &mut Context {
                theme,
                input,
                rect,
                focused,
                is_repeat,
                page_layout,
                lowest_broadcast_level,
                outbox: &mut self.outbox,
            },
        )
    }

    pub(super) fn step_focus(&mut self, nav: Nav, wraps: bool) {
        let (page_layout, top) = (self.get_layout(), self.depth() - 1);
        if let Some(index) = self.open[top].page.find_next_focus(nav, wraps, &self.theme, page_layout)
            && self.move_focus(index)
        {
            self.open[top].page.scroll_to_focus(&self.theme, page_layout);
        }
    }

    pub(super) fn move_focus(&mut self, index: usize) -> bool {
        let moved = self.page_mut().focus.replace(index) != Some(index);
        if moved {
            (self.page_mut().status, self.press_state.press) = (None, None);
            self.outbox.feedback.push(Feedback::Move);
        }
        moved
    }

    /// Scrolls to the focus if the game has moved it, or the layout has changed.
    pub(super) fn scroll_to_focus_if_needed(&mut self) {
        let page_layout = self.get_layout();
        let has_layout_changed = self.last_layout.replace(page_layout).is_some_and(|last| last != page_layout);
        let top = self.depth() - 1;
        let page = &mut self.open[top].page;
        page.scroll = page.get_scroll(page_layout);
        if mem::take(&mut page.needs_scroll_to_focus) || has_layout_changed {
            page.scroll_to_focus(&self.theme, page_layout);
            page.scroll.skip_animation();
        }
    }
}
