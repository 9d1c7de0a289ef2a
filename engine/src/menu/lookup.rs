//! Finding an item by its name, and changing it.

use super::{
    stack::Menu,
    tree::{Entry, Item, Page},
};
use crate::{Error, Result};
use std::any::Any;

impl<M: 'static> Menu<M> {
    /// Gives an item its page's focus, if it can have it.
    ///
    /// # Errors
    /// If no item has this name.
    pub fn set_focus(&mut self, name: &str) -> Result<()> {
        let (page, index) = self.find_mut(name, &|_| true)?;
        page.select_tab_of(index);
        if page.entries[index].can_take_focus() {
            (page.focus, page.needs_scroll_to_focus) = (Some(index), true);
        }
        Ok(())
    }

    /// Enables or disables an item. The focus leaves a disabled one.
    ///
    /// # Errors
    /// If no item has this name.
    pub fn set_enabled(&mut self, name: &str, enabled: bool) -> Result<()> {
        let (page, index) = self.find_mut(name, &|_| true)?;
        page.entries[index].enabled = enabled;
        page.repair_focus();
        Ok(())
    }

    /// Shows or hides an item. The others close the gap.
    ///
    /// # Errors
    /// If no item has this name.
    pub fn set_visible(&mut self, name: &str, visible: bool) -> Result<()> {
        let (page, index) = self.find_mut(name, &|_| true)?;
        if std::mem::replace(&mut page.entries[index].visible, visible) != visible {
            page.invalidate_layout();
            page.repair_focus();
        }
        Ok(())
    }

    /// An item, by its type and name: `menu.get::<EditBox<_>>("Name")?.text()`.
    ///
    /// # Errors
    /// If no item of this type has this name.
    #[doc(alias = "get_item")]
    pub fn get<T: Item<M>>(&self, name: &str) -> Result<&T> {
        fn search<'a, M: 'static, T: Item<M>>(page: &'a Page<M>, name: &str) -> Option<&'a T> {
            let mut named = page.entries.iter().filter(|entry| entry.has_name(name));
            let own = named.find_map(|entry| (&*entry.item as &dyn Any).downcast_ref());
            own.or_else(|| page.entries.iter().find_map(|entry| search(entry.linked.as_deref()?, name)))
        }
        self.open.iter().rev().find_map(|open| search(&open.page, name)).ok_or_else(|| create_missing_item_error(name))
    }

    /// An item, to change it. Its page is laid out again.
    ///
    /// # Errors
    /// If no item of this type has this name.
    pub fn get_mut<T: Item<M>>(&mut self, name: &str) -> Result<&mut T> {
        let (page, index) = self.find_mut(name, &|item| item.is::<T>())?;
        page.invalidate_layout();
        (&mut *page.entries[index].item as &mut dyn Any).downcast_mut().ok_or_else(|| create_missing_item_error(name))
    }

    fn find_mut(&mut self, name: &str, has_type: &dyn Fn(&dyn Any) -> bool) -> Result<(&mut Page<M>, usize)> {
        type Found<'a, M> = Option<(&'a mut Page<M>, usize)>;
        fn search<'a, M: 'static>(page: &'a mut Page<M>, is_match: &dyn Fn(&Entry<M>) -> bool) -> Found<'a, M> {
            match page.entries.iter().position(is_match) {
                Some(index) => Some((page, index)),
                None => page.entries.iter_mut().find_map(|entry| search(entry.linked.as_deref_mut()?, is_match)),
            }
        }
        let is_match = |entry: &Entry<M>| entry.has_name(name) && has_type(&*entry.item);
        self.open
            .iter_mut()
            .rev()
            .find_map(|open| search(&mut open.page, &is_match))
            .ok_or_else(|| create_missing_item_error(name))
    }
}

fn create_missing_item_error(name: &str) -> Error {
    Error::NoItem(name.into())
}
