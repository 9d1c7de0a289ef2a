//! The builder methods of a page.

use super::{
    page_layout::Node,
    signal::Feedback,
    skin::Skin,
    tree::{Context, Entry, Item, Page, Shortcut},
};
use crate::Text;
use common::{Rect, Vec2, vec2};
use input::Control;
use std::mem;

impl<M: 'static> Page<M> {
    /// An empty page on a panel in the middle of the view. An empty title takes no space.
    pub fn new(title: impl Into<Text>) -> Self {
        Self {
            title: title.into(),
            entries: Vec::new(),
            nodes: Vec::new(),
            shortcuts: Vec::new(),
            on_back: None,
            within: Rect::new(0.0, 0.0, 1.0, 1.0),
            anchor: vec2(0.5, 0.5),
            width: None,
            has_panel: true,
            has_prompts: true,
            is_dialog: false,
            tab_bar_index: None,
            prompt_width: 0.0,
            first_focus: None,
            focus: None,
            needs_scroll_to_focus: false,
            status: None,
            scroll: Default::default(),
            layout: Default::default(),
        }
    }

    /// A modal page. The previous page is dimmed and gets no input.
    #[doc(alias = "modal")]
    pub fn dialog(title: impl Into<Text>) -> Self {
        Self { is_dialog: true, ..Self::new(title) }
    }

    /// Its title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Adds any item.
    pub fn item(mut self, item: impl Item<M>) -> Self {
        self.nodes.push(Node::Item(self.entries.len()));
        self.entries.push(Entry {
            item: Box::new(item),
            id: None,
            help: Text::default(),
            tooltip: Text::default(),
            tab_index: None,
            is_concealed: false,
            enabled: true,
            visible: true,
            skin: None,
            linked: None,
            pose: Default::default(),
            glow: 0.0,
        });
        self
    }

    /// Puts the items that `add` adds side by side.
    pub fn row(self, add: impl FnOnce(Self) -> Self) -> Self {
        self.grid(usize::MAX, add)
    }

    /// Puts the items that `add` adds one below the other, as one cell of a row or grid.
    pub fn column(self, add: impl FnOnce(Self) -> Self) -> Self {
        self.grid(1, add)
    }

    /// Puts the items that `add` adds in rows of `columns`. Columns are equally wide if their items allow that.
    pub fn grid(mut self, columns: usize, add: impl FnOnce(Self) -> Self) -> Self {
        let outer = mem::take(&mut self.nodes);
        let mut page = add(self);
        let children = mem::replace(&mut page.nodes, outer);
        page.nodes.push(Node::Grid { columns: columns.max(1), children });
        page
    }

    /// Names the last item, for one whose label changes or is not unique.
    pub fn id(self, id: impl Into<String>) -> Self {
        self.modify_last_entry(|entry| entry.id = Some(id.into()))
    }

    /// Gives the last item a line of help, which shows while it has the focus.
    pub fn help(self, help: impl Into<Text>) -> Self {
        self.modify_last_entry(|entry| entry.help = help.into())
    }

    /// Sets whether the last item can be used.
    pub fn enabled(self, enabled: bool) -> Self {
        self.modify_last_entry(|entry| entry.enabled = enabled)
    }

    /// Sets whether the last item shows. A hidden one takes no space.
    pub fn visible(self, visible: bool) -> Self {
        self.modify_last_entry(|entry| entry.visible = visible)
    }

    /// Draws the last item on this skin.
    pub fn skin(self, skin: impl Into<Skin>) -> Self {
        self.modify_last_entry(|entry| entry.skin = Some(skin.into()))
    }

    /// Starts with the focus on the last item, and not on the first.
    pub fn focused(self) -> Self {
        Self { first_focus: self.entries.len().checked_sub(1), ..self }
    }

    /// Positions the page at these fractions of the free space: `[0.0, 0.5]` is at the left, and `[0.5, 1.0]` at the
    /// bottom.
    pub fn anchor(self, anchor: impl Into<Vec2>) -> Self {
        Self { anchor: anchor.into().map(clamp_fraction), ..self }
    }

    /// Keeps the page inside a part of the view, given as fractions: `[0.0, 0.4, 1.0, 0.6]` leaves space for a logo.
    #[doc(alias = "bounds")]
    pub fn within(self, part: impl Into<Rect>) -> Self {
        let whole = Rect::new(0.0, 0.0, 1.0, 1.0);
        Self { within: part.into().intersection(whole).unwrap_or(whole), ..self }
    }

    /// Makes its items this wide, in the menu's units, if the view is wide enough.
    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    /// Draws its items straight over the game.
    pub fn without_panel(self) -> Self {
        Self { has_panel: false, ..self }
    }

    /// Omits the line of key prompts.
    pub fn without_prompts(self) -> Self {
        Self { has_prompts: false, ..self }
    }

    pub(super) fn modify_last_entry(mut self, change: impl FnOnce(&mut Entry<M>)) -> Self {
        self.entries.last_mut().map(change);
        self
    }

    pub(super) fn add_shortcut_action(
        mut self,
        label: impl Into<Text>,
        controls: impl IntoIterator<Item = impl Into<Control>>,
        action: impl Fn(&mut Context<M>) + 'static,
    ) -> Self {
        let controls = controls.into_iter().map(Into::into).collect();
        self.shortcuts.push(Shortcut { label: label.into(), controls, action: Box::new(action) });
        self
    }
}

impl<M: Clone + 'static> Page<M> {
    /// Sends a message when the player goes back from this page. The first page stays open: its message resumes the
    /// game, say.
    pub fn on_back(self, message: M) -> Self {
        Self { on_back: Some(Box::new(move |context| context.send(message.clone()))), ..self }
    }

    /// Sends a message when one of these controls is pressed on this page. It shows among the prompts, where it can
    /// be clicked too.
    pub fn shortcut(
        self,
        label: impl Into<Text>,
        controls: impl IntoIterator<Item = impl Into<Control>>,
        message: M,
    ) -> Self {
        self.add_shortcut_action(label, controls, move |context| {
            context.feedback(Feedback::Accept);
            context.send(message.clone());
        })
    }
}

fn clamp_fraction(value: f32) -> f32 {
    if value.is_nan() { 0.5 } else { value.clamp(0.0, 1.0) }
}
