//! Turning a tick's input into signals, focus and messages.
//!
//! Changes are taken in the order that they happened. Each goes first to the focused item as it is, then as what it
//! means to a menu, and only then moves the focus.

use super::{
    prompts::Command,
    signal::{Nav, Signal},
    stack::{Menu, PressState, Target},
};
use common::Vec2;
use input::{Change, Control, Device, Input, MouseButton, PadButton, Press};
use std::{mem, time::Duration};

impl<M: 'static> Menu<M> {
    /// As [`update`](Self::update), in a loop of your own: call it after each [`Input::tick`]. `view` is the size of
    /// the canvas that the menu is drawn on, whose units the pointer must be in.
    pub fn update_with(&mut self, input: &mut Input, dt: Duration, view: impl Into<Vec2>) -> Vec<M> {
        self.view = view.into();
        self.outbox.feedback.clear();
        self.refresh_texts();
        let last_tick = mem::replace(&mut self.tick, input.ticks());
        if input.ticks() != last_tick {
            // A release that came while the menu was not updated is lost.
            if input.ticks() != last_tick + 1 {
                (self.press_state, self.are_prompts_stale) = (PressState::default(), true);
                self.consumed_controls.clear();
            }
            self.process_input(input);
        }
        self.advance_time(input, dt);
        self.outbox.caret.take().into_iter().for_each(|caret| input.want_text(caret));
        self.outbox.copied.take().into_iter().for_each(|text| input.copy(text));
        mem::take(&mut self.outbox.messages)
    }

    fn process_input(&mut self, input: &Input) {
        self.actions.update(input);
        self.scroll_to_focus_if_needed();
        let depth = self.depth();
        let mut used = !self.consumed_controls.is_empty();
        for change in input.changes() {
            if self.send_signal_to_focus(Signal::Raw(change), input) || self.handle_change(change, input) {
                used = true;
                if let Change::Pressed(press) = change {
                    self.consumed_controls.push(press.control);
                }
            }
            self.process_requests(input);
        }
        (self.pointer, self.uses_mouse) = (input.pointer(), input.last_device() == Device::Mouse);
        if input.wheel().y != 0.0 && self.depth() == depth {
            used |= self.handle_wheel(input.wheel().y, input);
        }
        self.consumed_controls.retain(|&control| input.held(control));
        self.press_state.repeating = self.press_state.repeating.filter(|&nav| self.actions.held(nav));
        self.press_state.press = self.press_state.press.filter(|&(control, _)| input.held(control));
        if let Some(nav) =
            self.press_state.repeating.filter(|&nav| self.actions.repeated(nav) && !self.actions.pressed(nav))
        {
            self.press_state.is_repeat = true;
            self.navigate(nav, input);
            self.press_state.is_repeat = false;
        }
        self.process_requests(input);
        self.used_input = used || self.page().is_dialog;
    }

    fn advance_time(&mut self, input: &Input, dt: Duration) {
        let top = self.depth() - 1;
        for level in self.find_lowest_visible_level()..=top {
            for index in 0..self.open[level].page.entries.len() {
                if self.open[level].page.entries[index].is_shown() {
                    self.with_context(level, Some(index), input, |page, context| {
                        context.focused &= level == top;
                        page.entries[index].item.update(dt, context);
                    });
                }
            }
        }
        self.process_requests(input);
        self.page_mut().repair_focus();
        self.scroll_to_focus_if_needed();

        let pressed = self.find_pressed_item(self.get_layout());
        let (lowest, top) = (self.find_lowest_visible_level(), self.depth() - 1);
        for (level, open) in self.open.iter_mut().enumerate().skip(lowest) {
            open.page.animate(&self.theme, pressed.filter(|_| level == top), dt);
        }
        self.age = self.age.saturating_add(dt);
        self.transition.iter_mut().for_each(|transition| transition.age = transition.age.saturating_add(dt));
        self.transition = self.transition.filter(|transition| transition.age < self.theme.transition);
        self.cursor.iter_mut().for_each(|cursor| cursor.update(input, dt));
        if mem::take(&mut self.are_prompts_stale) || self.prompts.is_stale(&self.get_prompt_source(), input) {
            self.prompts = self.create_prompts(input);
        }
        // The time carries over between adjacent tooltips, so browsing an inventory has no delay.
        let tooltip_time = self.tooltip_time.unwrap_or_default().saturating_add(dt);
        self.tooltip_time = self.find_tooltip(self.get_layout()).map(|_| tooltip_time);
    }

    /// Returns whether `change` was consumed.
    fn handle_change(&mut self, change: &Change, input: &Input) -> bool {
        match *change {
            Change::PointerMoved(to) => self.handle_pointer_move(to, input),
            Change::Pressed(press) if press.control == MouseButton::Left.into() => {
                self.handle_pointer_press(press, input)
            }
            Change::Pressed(press) => self.handle_press(press, input),
            Change::Released(control) => self.handle_release(control, input),
            Change::Cancelled(control) => self.press_state.press.take_if(|press| press.0 == control).is_some(),
            _ => false,
        }
    }

    fn handle_press(&mut self, press: Press, input: &Input) -> bool {
        if let Some(at) = self.page().shortcuts.iter().position(|it| it.controls.contains(&press.control)) {
            return self.run_command(Command::Shortcut(at), input);
        }
        let item_prompts =
            self.page().focus.map(|index| self.page().entries[index].item.get_prompts(&self.theme.words));
        if item_prompts
            .and_then(|prompts| prompts.secondary)
            .is_some_and(|(_, controls)| controls.contains(&press.control))
        {
            return self.run_command(Command::SecondaryAction, input);
        }
        // Alt+Tab and Alt+Enter belong to the system and the game.
        let is_unmodified = !press.modifiers.alt && !press.modifiers.gui;
        let nav = self.actions.bindings.actions_of(press.control).next();
        match nav.filter(|_| is_unmodified) {
            None => false,
            Some(Nav::Accept) => {
                let press = self.page().focus.map(|index| (press.control, Target::Item(index)));
                self.press_state.press = self.press_state.press.or(press);
                press.is_some()
            }
            Some(Nav::Back) => self.run_player_command(Command::Back, input),
            Some(_) if is_minor_stick_axis(press, input) => true,
            Some(nav) => {
                self.press_state.repeating = Some(nav);
                self.navigate(nav, input);
                true
            }
        }
    }

    fn handle_release(&mut self, control: Control, input: &Input) -> bool {
        let page_layout = self.get_layout();
        let (pressed, pointer) = (self.find_pressed_item(page_layout), self.pointer.map(|at| page_layout.to_menu(at)));
        let Some((_, target)) = self.press_state.press.take_if(|press| press.0 == control) else { return false };
        match target {
            Target::Item(_) if pressed.is_some() && pressed == self.page().focus => {
                let click = pointer.filter(|_| control == MouseButton::Left.into());
                if !click.is_some_and(|at| self.send_signal_to_focus(Signal::Click(at), input)) {
                    self.send_signal_to_focus(Signal::Nav(Nav::Accept), input);
                }
            }
            Target::Prompt(command)
                if pointer.and_then(|at| self.prompts.find_command_at(&self.theme, page_layout.prompts, at))
                    == Some(command) =>
            {
                self.run_player_command(command, input);
            }
            _ => {}
        }
        true
    }

    fn navigate(&mut self, nav: Nav, input: &Input) {
        let nav = if nav == Nav::Next && input.modifiers().shift { Nav::Previous } else { nav };
        self.press_state.press = None;
        if let Some(index) = self.page().tab_bar_index.filter(|_| matches!(nav, Nav::PageUp | Nav::PageDown)) {
            self.send_signal(self.depth() - 1, index, Signal::Nav(nav), input);
        } else if self.send_signal_to_focus(Signal::Nav(nav), input) {
            self.page_mut().needs_scroll_to_focus = true;
        } else {
            self.step_focus(nav, !self.press_state.is_repeat);
        }
    }
}

/// Whether `press` is the smaller axis of a diagonal stick deflection, which would change a slider by accident.
fn is_minor_stick_axis(press: Press, input: &Input) -> bool {
    let (Control::Pad(button), Device::Pad(player)) = (press.control, press.device) else { return false };
    let deflection = input.pad(player).map(|pad| pad.left_stick().abs()).unwrap_or_default();
    match button {
        PadButton::LeftStickUp | PadButton::LeftStickDown => deflection.y < deflection.x,
        PadButton::LeftStickLeft | PadButton::LeftStickRight => deflection.x <= deflection.y && deflection.y > 0.0,
        _ => false,
    }
}
