//! Handles the mouse. Each method returns whether it consumed the input.

use super::{
    signal::{Feedback, Signal},
    stack::{Menu, Target},
};
use common::Vec2;
use input::{Control, Input, Press};

impl<M: 'static> Menu<M> {
    pub(super) fn handle_pointer_move(&mut self, to: Vec2, input: &Input) -> bool {
        self.pointer = Some(to);
        let page_layout = self.get_layout();
        let at = page_layout.to_menu(to);
        match self.press_state.press {
            Some((_, Target::Bar(grab_offset))) => self.page_mut().scroll.drag(page_layout.bar, at.y, grab_offset),
            Some((Control::Mouse(_), Target::Item(index))) if self.page().focus == Some(index) => {
                self.send_signal_to_focus(Signal::Drag { from: self.press_state.press_position, at }, input);
            }
            Some(_) => {}
            None => {
                let page = self.page();
                let is_held = page.focus.is_some_and(|index| page.entries[index].item.holds_focus());
                let pointed =
                    page.find_item_at(&self.theme, page_layout, at).filter(|&index| page.entries[index].enabled);
                pointed.filter(|_| !is_held).map(|index| self.move_focus(index));
            }
        }
        // The game still receives pointer movement.
        false
    }

    pub(super) fn handle_pointer_press(&mut self, press: Press, input: &Input) -> bool {
        self.pointer = press.pointer;
        let page_layout = self.get_layout();
        let Some(at) = press.pointer.map(|at| page_layout.to_menu(at)) else { return false };
        // The second click of a double click that changed the page is ignored.
        if press.clicks > 1 && !self.press_state.has_clicked {
            return page_layout.panel.contains(at);
        }
        (self.press_state.has_clicked, self.press_state.press_position) = (true, at);
        let target = match self.page().find_item_at(&self.theme, page_layout, at) {
            Some(index) if self.page().entries[index].enabled => {
                self.move_focus(index);
                self.send_signal_to_focus(Signal::PointerDown { at, clicks: press.clicks }, input);
                Some(Target::Item(index))
            }
            Some(_) => {
                self.outbox.feedback.push(Feedback::Refuse);
                return true;
            }
            None if page_layout.bar.contains(at) => {
                self.page_mut().scroll.start_drag(page_layout.bar, at.y).map(Target::Bar)
            }
            None => self.prompts.find_command_at(&self.theme, page_layout.prompts, at).map(Target::Prompt),
        };
        self.press_state.press = target.map(|target| (press.control, target));
        target.is_some() || (self.page().has_panel && page_layout.panel.contains(at))
    }

    pub(super) fn handle_wheel(&mut self, notches: f32, input: &Input) -> bool {
        let page_layout = self.get_layout();
        let at = self.pointer.map_or(page_layout.view.center(), |at| page_layout.to_menu(at));
        let under =
            self.page().find_item_at(&self.theme, page_layout, at).filter(|&index| self.page().entries[index].enabled);
        if !under.is_some_and(|index| self.send_signal(self.depth() - 1, index, Signal::Wheel(notches), input))
            && page_layout.panel.contains(at)
        {
            let distance = -notches * 1.5 * self.theme.metrics.row;
            self.page_mut().scroll.scroll_by(distance.into());
        }
        page_layout.panel.contains(at)
    }
}
