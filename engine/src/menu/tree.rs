//! Pages hold items, and items open pages: the types that refer to each other.

use super::{
    ItemPrompts, Tooltip, Words,
    page_layout::{LayoutCache, Node, PageLayout},
    painter::Painter,
    scroll::Scroll,
    signal::{Feedback, Signal},
    skin::{Pose, Skin},
    theme::{Skins, Theme},
};
use crate::{ReportedItem, Text};
use common::{Rect, Vec2};
use input::{Control, Input};
use std::{any::Any, cell::RefCell, collections::VecDeque, time::Duration};

/// Something on a page. `M` is the menu's message type. The built-in items are made with this trait too, so one of
/// your own takes part in layout, focus, skins and tests as they do.
#[doc(alias = "CGItem")]
pub trait Item<M>: Any {
    /// The text that identifies it to the player, [`Menu::get`](super::Menu::get) and tests.
    fn label(&self) -> &str;

    /// Returns its preferred width, and its height within `width`. It is measured again after it
    /// has used a signal, or been changed through the menu.
    fn size(&self, theme: &Theme, width: f32) -> Vec2;

    /// Draws it over [`Painter::rect`].
    fn draw(&self, painter: &mut Painter);

    /// Draws over the whole page, unclipped, while it has the focus: a dragged object, for example.
    fn draw_overlay(&self, _painter: &mut Painter) {}

    /// Returns the tooltip of its selected part. `rect` is its rectangle.
    fn get_tooltip(&self, _rect: Rect, _theme: &Theme) -> Option<Tooltip<'_>> {
        None
    }

    /// Returns how it changes the page's prompts while it has the focus.
    fn get_prompts<'a>(&'a self, _words: &'a Words) -> ItemPrompts<'a> {
        ItemPrompts::default()
    }

    /// Copies transient state, such as a selection, from the focused item that it [replaces](super::Menu::replace).
    fn restore_state(&mut self, _previous: &dyn Any) {}

    /// Acts on a signal, and returns whether it used it.
    fn handle(&mut self, _signal: Signal, _context: &mut Context<M>) -> bool {
        false
    }

    /// Runs once a tick while it shows, after the tick's signals.
    fn update(&mut self, _dt: Duration, _context: &mut Context<M>) {}

    /// Runs when the language may have changed. Call [`Text::refresh`] on each of its texts, and return whether any
    /// changed.
    fn refresh_text(&mut self, _theme: &Theme) -> bool {
        false
    }

    /// Returns the [message id](Text::get_message_id) of its label, by which the menu finds it in any language.
    fn get_message_id(&self) -> Option<&str> {
        None
    }

    /// Whether it can have the focus.
    fn is_focusable(&self) -> bool {
        true
    }

    /// Whether it keeps the focus when the pointer passes over other items, as a box does that is being typed in.
    fn holds_focus(&self) -> bool {
        false
    }

    /// Whether left and right change it. Up and down then also lead to the items beside it.
    fn uses_left_and_right(&self) -> bool {
        false
    }

    /// Whether a point of its rectangle belongs to it. A sprite skin's collision shape is asked instead.
    fn contains(&self, rect: Rect, point: Vec2) -> bool {
        rect.contains(point)
    }

    /// Returns the theme's skin that it uses, if it has none of its own.
    fn skin<'a>(&self, skins: &'a Skins) -> Option<&'a Skin> {
        skins.row.as_ref()
    }

    /// Reports parts that have labels of their own, as a list does its rows. `whole` is the item itself.
    fn report_parts(&self, _whole: &ReportedItem, _theme: &Theme, _report: &mut dyn FnMut(ReportedItem)) {}
}

/// What an item knows while it acts, and where it leaves its messages and requests.
pub struct Context<'a, M> {
    /// The theme.
    pub theme: &'a Theme,
    /// This tick's input. Its pointer is in the game's units, and not the menu's.
    pub input: &'a Input,
    /// Where the item is.
    pub rect: Rect,
    /// Whether it has its page's focus.
    pub focused: bool,
    /// Whether a direction comes from holding its key, and not from a fresh press.
    pub is_repeat: bool,
    pub(super) page_layout: PageLayout,
    /// The lowest level of the open pages that its notes reach.
    pub(super) lowest_broadcast_level: usize,
    pub(super) outbox: &'a mut Outbox<M>,
}

impl<M> Context<'_, M> {
    /// Adds a message to those that this update returns.
    pub fn send(&mut self, message: M) {
        self.outbox.messages.push(message);
    }

    /// Asks for a sound.
    pub fn feedback(&mut self, feedback: Feedback) {
        self.outbox.feedback.push(feedback);
    }

    /// Opens a page over the current one.
    pub fn open(&mut self, page: Page<M>) {
        self.request(Request::Open(Box::new(page)));
    }

    /// Closes the current page, unless it is the first.
    pub fn close(&mut self) {
        self.request(Request::Close);
    }

    /// Gives a [`Signal::Note`] to each item of its page, of those over it, and of the page whose item
    /// [opened](Self::open) it. This is how a dialog returns a result.
    #[doc(alias = "broadcast")]
    pub fn tell(&mut self, note: impl Any) {
        self.request(Request::Broadcast { note: Box::new(note), lowest_level: self.lowest_broadcast_level });
    }

    /// Asks for typed text in this tick, with an input method's candidates at `caret`.
    #[doc(alias = "request_text_input")]
    pub fn want_text(&mut self, caret: Rect) {
        self.outbox.caret = Some(self.page_layout.to_game().bounds(caret));
    }

    /// Puts text on the clipboard.
    pub fn copy(&mut self, text: &str) {
        self.outbox.copied = Some(text.into());
    }

    /// Whether the item spans the page's width.
    pub(super) fn is_full_width(&self) -> bool {
        self.rect.w >= self.page_layout.view.w - 0.5
    }

    pub(super) fn request(&mut self, request: Request<M>) {
        self.outbox.requests.push_back(request);
    }
}

/// What a button or a shortcut does.
pub(super) type Action<M> = Box<dyn Fn(&mut Context<M>)>;

pub(super) enum Request<M> {
    Open(Box<Page<M>>),
    /// Opens the page that the focused item leads to.
    OpenLink,
    Close,
    /// Does what the Back key does.
    Back,
    /// Moves the focus to the next item, or to the previous.
    MoveFocus {
        forward: bool,
    },
    Broadcast {
        note: Box<dyn Any>,
        lowest_level: usize,
    },
    /// Shows text in place of the help until the focus moves.
    ShowStatus(String),
    SelectTab {
        index: usize,
        moves_focus: bool,
    },
    /// Reveals the items that follow a dialogue.
    ShowAnswers,
    /// For an item whose size changed in its update.
    InvalidateLayout,
}

pub(super) struct Outbox<M> {
    pub messages: Vec<M>,
    pub feedback: Vec<Feedback>,
    pub requests: VecDeque<Request<M>>,
    pub caret: Option<Rect>,
    pub copied: Option<String>,
}

impl<M> Outbox<M> {
    pub fn new() -> Self {
        Self { messages: Vec::new(), feedback: Vec::new(), requests: VecDeque::new(), caret: None, copied: None }
    }
}

/// An item and its per-page state.
pub(super) struct Entry<M> {
    pub item: Box<dyn Item<M>>,
    pub id: Option<String>,
    pub help: Text,
    pub tooltip: Text,
    pub tab_index: Option<usize>,
    /// Whether it is in a tab that is not selected, or waits for a dialogue to finish.
    pub is_concealed: bool,
    pub enabled: bool,
    pub visible: bool,
    pub skin: Option<Skin>,
    /// The page that it leads to, while that is not open.
    pub linked: Option<Box<Page<M>>>,
    pub pose: Pose,
    pub glow: f32,
}

impl<M: 'static> Entry<M> {
    pub fn is_shown(&self) -> bool {
        self.visible && !self.is_concealed
    }

    pub fn can_take_focus(&self) -> bool {
        self.enabled && self.is_shown() && self.item.is_focusable()
    }

    /// Returns the name that identifies it in every language.
    pub fn get_stable_name(&self) -> &str {
        self.id.as_deref().or(self.item.get_message_id()).unwrap_or(self.item.label())
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.id.as_deref() == Some(name) || self.item.label() == name || self.item.get_message_id() == Some(name)
    }

    pub fn skin<'a>(&'a self, theme: &'a Theme) -> Option<&'a Skin> {
        self.skin.as_ref().or(self.item.skin(&theme.skins))
    }
}

pub(super) struct Shortcut<M> {
    pub label: Text,
    pub controls: Vec<Control>,
    pub action: Action<M>,
}

/// A title over items that lay themselves out, from top to bottom unless a [`row`](Self::row) or
/// [`grid`](Self::grid) says otherwise. It is as wide as its items need, and scrolls when they are too tall.
#[doc(alias = "CGPage")]
#[must_use]
pub struct Page<M> {
    pub(super) title: Text,
    pub(super) entries: Vec<Entry<M>>,
    pub(super) nodes: Vec<Node>,
    pub(super) shortcuts: Vec<Shortcut<M>>,
    pub(super) on_back: Option<Action<M>>,
    pub(super) within: Rect,
    pub(super) anchor: Vec2,
    pub(super) width: Option<f32>,
    pub(super) has_panel: bool,
    pub(super) has_prompts: bool,
    pub(super) is_dialog: bool,
    pub(super) tab_bar_index: Option<usize>,
    /// The largest width that its prompts have needed. It never shrinks, so a change of device does not resize the
    /// page.
    pub(super) prompt_width: f32,
    pub(super) first_focus: Option<usize>,
    pub(super) focus: Option<usize>,
    /// Whether the next update should scroll to the focus.
    pub(super) needs_scroll_to_focus: bool,
    pub(super) status: Option<String>,
    pub(super) scroll: Scroll,
    /// Drawing and reporting may come before an update, and then lay the page out themselves.
    pub(super) layout: RefCell<LayoutCache>,
}
