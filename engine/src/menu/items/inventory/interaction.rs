//! Selecting, dragging and carrying stacks.

use super::{Gesture, Inventory, geometry::GridGeometry};
use crate::menu::{
    signal::{Feedback, Nav, Signal},
    tree::Context,
};
use input::{Change, MouseButton};
use std::time::Duration;

/// How far the pointer moves before a press becomes a drag, in menu units.
const DRAG_THRESHOLD: f32 = 3.0;
/// In rows a second, for each slot height that a drag is beyond the grid's top or bottom edge.
const AUTO_SCROLL_SPEED: f32 = 12.0;

impl<M> Inventory<M> {
    pub(super) fn handle_signal(&mut self, signal: Signal, context: &mut Context<M>) -> bool {
        let geometry = GridGeometry::new(self, context.theme, context.rect, self.scroll.offset());
        match (signal, self.gesture) {
            (Signal::Nav(Nav::Back), Some(Gesture::Carry { index } | Gesture::Drag { index, .. })) => {
                self.gesture = None;
                self.move_selection(index);
                context.feedback(Feedback::Back);
            }
            (Signal::Nav(Nav::Accept), Some(Gesture::Carry { .. })) => {
                self.drop_stack(Some(self.selected_index), context)
            }
            (Signal::Nav(Nav::Accept), _) => {
                self.gesture =
                    self.get_stack(self.selected_index).map(|_| Gesture::Carry { index: self.selected_index });
                context.feedback(if self.gesture.is_some() { Feedback::Accept } else { Feedback::Refuse });
            }
            (Signal::Nav(nav), _) => return self.navigate(nav, context),
            (Signal::SecondaryAction, _) => self.use_stack(self.selected_index, context),
            (Signal::Wheel(notches), _) => return self.scroll.scroll_by(-f64::from(notches)),
            (Signal::PointerDown { at, clicks }, gesture) => {
                let slot = geometry.find_slot_at(at);
                self.selected_index = slot.unwrap_or(self.selected_index);
                if !matches!(gesture, Some(Gesture::Carry { .. })) {
                    let is_on_bar = geometry.scroll_bar.contains(at);
                    let grab_offset = is_on_bar.then(|| self.scroll.start_drag(geometry.scroll_bar, at.y)).flatten();
                    let index = slot.filter(|&index| self.get_stack(index).is_some());
                    let press = index.map(|index| Gesture::Press { index, click_count: clicks });
                    self.gesture = press.or(grab_offset.map(|grab_offset| Gesture::ScrollBar { grab_offset }));
                }
            }
            (Signal::Drag { at, .. }, Some(Gesture::ScrollBar { grab_offset })) => {
                self.scroll.drag(geometry.scroll_bar, at.y, grab_offset)
            }
            (Signal::Drag { from, at }, Some(Gesture::Press { index, .. })) if (at - from).norm() >= DRAG_THRESHOLD => {
                self.gesture = Some(Gesture::Drag { index, pointer: at });
            }
            (Signal::Drag { at, .. }, Some(Gesture::Drag { index, .. })) => {
                self.gesture = Some(Gesture::Drag { index, pointer: at })
            }
            (Signal::Click(at), Some(Gesture::Drag { .. } | Gesture::Carry { .. })) => {
                self.drop_stack(geometry.find_slot_at(at), context)
            }
            (Signal::Click(_), gesture) => {
                self.gesture = None;
                if let Some(Gesture::Press { index, click_count: 2 }) = gesture {
                    self.use_stack(index, context);
                }
            }
            _ => return false,
        }
        true
    }

    /// Cancels an abandoned gesture, scrolls during a drag, and selects the hovered slot.
    pub(super) fn update_gesture(&mut self, dt: Duration, context: &mut Context<M>) {
        let (input, is_carrying) = (context.input, matches!(self.gesture, Some(Gesture::Carry { .. })));
        if !context.focused || !(is_carrying || input.held(MouseButton::Left)) {
            self.drop_stack(None, context);
        }
        let geometry = GridGeometry::new(self, context.theme, context.rect, self.scroll.offset());
        let hovered_point = match self.gesture {
            Some(Gesture::Drag { pointer, .. }) => {
                let overshoot = (pointer.y - geometry.area.bottom()).max(0.0) + (pointer.y - geometry.area.y).min(0.0);
                self.scroll
                    .scroll_by((overshoot / geometry.slot_size.max(1.0) * AUTO_SCROLL_SPEED * dt.as_secs_f32()).into());
                Some(pointer)
            }
            None | Some(Gesture::Carry { .. }) if context.focused => {
                let has_moved =
                    matches!(input.changes().last(), Some(Change::PointerMoved(_))) || input.wheel().y != 0.0;
                input.pointer().filter(|_| has_moved).map(|pointer| context.page_layout.to_menu(pointer))
            }
            _ => None,
        };
        self.selected_index =
            hovered_point.and_then(|point| geometry.find_slot_at(point)).unwrap_or(self.selected_index);
    }

    /// Returns `false` to let the focus leave. That takes a fresh press at an edge, with no stack held.
    fn navigate(&mut self, nav: Nav, context: &mut Context<M>) -> bool {
        let (current, column_count) = (self.selected_index, self.column_count);
        let (row, column, last_row) =
            (current / column_count, current % column_count, self.count_rows().saturating_sub(1));
        let (page_length, get_index) =
            (self.count_visible_rows(), |row: usize| row.min(last_row) * column_count + column);
        let is_direction = matches!(nav, Nav::Up | Nav::Down | Nav::Left | Nav::Right);
        self.move_selection(match nav {
            Nav::Left => current - usize::from(column > 0),
            Nav::Right => current + usize::from(column + 1 < column_count),
            Nav::Up => get_index(row.saturating_sub(1)),
            Nav::Down => get_index(row + 1),
            Nav::PageUp => get_index(row.saturating_sub(page_length)),
            Nav::PageDown => get_index(row + page_length),
            Nav::Home => 0,
            Nav::End => usize::MAX,
            Nav::Next | Nav::Previous | Nav::Accept | Nav::Back => return false,
        });
        let has_moved = self.selected_index != current;
        if has_moved {
            context.feedback(Feedback::Move);
        }
        has_moved || !is_direction || context.is_repeat || self.get_held_index().is_some()
    }

    /// Ends the gesture. A held stack moves to `destination`, or else stays in its slot.
    fn drop_stack(&mut self, destination: Option<usize>, context: &mut Context<M>) {
        let source = self.get_held_index();
        self.gesture = None;
        let Some(source) = source else { return };
        match destination.filter(|&destination| destination != source) {
            Some(destination) => {
                self.slots.swap(source, destination);
                self.selected_index = destination;
                context.feedback(Feedback::Change);
                context.send((self.on_move)(source, destination));
            }
            None => context.feedback(Feedback::Back),
        }
    }

    fn use_stack(&self, index: usize, context: &mut Context<M>) {
        let Some(message) = &self.on_use else { return };
        if self.get_stack(index).is_none() {
            return context.feedback(Feedback::Refuse);
        }
        context.feedback(Feedback::Accept);
        context.send(message(index));
    }
}
