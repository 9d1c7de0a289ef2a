//! The tabs of a page: which items belong to each, and which is selected.

use super::{items::TabBar, page_layout::Node, tree::Page};
use crate::Text;
use std::{any::Any, mem};

impl<M: 'static> Page<M> {
    /// Adds a tab with the items that `add` adds. The first call also adds the tab bar, and each later one extends it.
    /// Items outside any tab always show. Tabs do not nest.
    ///
    /// The player switches with the bumpers, Page Up and Page Down, a click, or left and right on the bar.
    pub fn tab(mut self, label: impl Into<Text>, add: impl FnOnce(Self) -> Self) -> Self {
        let mut outer_nodes = mem::take(&mut self.nodes);
        if self.tab_bar_index.is_none() {
            let bar_index = self.entries.len();
            self = self.item(TabBar::new());
            outer_nodes.append(&mut self.nodes);
            outer_nodes.push(Node::Tabs(Vec::new()));
            self.tab_bar_index = Some(bar_index);
            self.first_focus = self.first_focus.or((bar_index == 0).then_some(1));
        }
        let (first_entry, tab_index) =
            (self.entries.len(), self.get_tab_bar_mut().map_or(0, |bar| bar.add_tab(label.into())));
        let mut page = add(self);
        for entry in &mut page.entries[first_entry..] {
            (entry.tab_index, entry.is_concealed) = (Some(tab_index), tab_index > 0);
        }
        let children = mem::replace(&mut page.nodes, outer_nodes);
        match find_tabs_node(&mut page.nodes) {
            Some(tabs) => tabs.push(children),
            None => page.nodes.push(Node::Grid { columns: 1, children }),
        }
        page
    }

    /// Sends the index of each tab that the player switches to. Call it after [`tab`](Self::tab).
    pub fn on_tab_change(mut self, message: impl Fn(usize) -> M + 'static) -> Self {
        if let Some(bar) = self.get_tab_bar_mut() {
            bar.on_change = Some(Box::new(message));
        }
        self
    }

    /// Returns the index of the selected tab, if it has tabs. [`Menu::set_focus`](super::Menu::set_focus) selects the
    /// tab of its item, and a page opens at that of its [`focused`](Self::focused) item.
    pub fn get_selected_tab(&self) -> Option<usize> {
        let bar: &dyn Any = &*self.entries[self.tab_bar_index?].item;
        bar.downcast_ref::<TabBar<M>>().map(|bar| bar.selected_index)
    }

    /// The focus moves to the tab's first item if `moves_focus` is set, or if it was in the previous tab.
    pub(super) fn select_tab(&mut self, tab_index: usize, moves_focus: bool) {
        let Some(bar) = self.get_tab_bar_mut() else { return };
        let tab_index = tab_index.min(bar.get_tab_count() - 1);
        if mem::replace(&mut bar.selected_index, tab_index) == tab_index {
            return;
        }
        for entry in self.entries.iter_mut().filter(|entry| entry.tab_index.is_some()) {
            entry.is_concealed = entry.tab_index != Some(tab_index);
        }
        if moves_focus || self.focus.is_some_and(|index| self.entries[index].is_concealed) {
            let first = self.entries.iter().position(|entry| entry.tab_index.is_some() && entry.can_take_focus());
            self.focus = first.or(self.tab_bar_index);
        }
        self.needs_scroll_to_focus = true;
        self.invalidate_layout();
    }

    /// Selects the tab that contains the entry at `index`, if one does.
    pub(super) fn select_tab_of(&mut self, index: usize) {
        if let Some(tab_index) = self.entries.get(index).and_then(|entry| entry.tab_index) {
            self.select_tab(tab_index, false);
        }
    }

    fn get_tab_bar_mut(&mut self) -> Option<&mut TabBar<M>> {
        (&mut *self.entries[self.tab_bar_index?].item as &mut dyn Any).downcast_mut()
    }
}

fn find_tabs_node(nodes: &mut [Node]) -> Option<&mut Vec<Vec<Node>>> {
    nodes.iter_mut().find_map(|node| match node {
        Node::Tabs(tabs) => Some(tabs),
        Node::Grid { children, .. } => find_tabs_node(children),
        Node::Item(_) => None,
    })
}
