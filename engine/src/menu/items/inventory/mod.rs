//! A grid of slots with drag and drop.

mod drawing;
mod geometry;
mod interaction;

use crate::{
    ReportedItem, Text,
    menu::{
        ItemPrompts, Tooltip, Words,
        painter::Painter,
        scroll::Scroll,
        signal::Signal,
        skin::Skin,
        theme::{Skins, Theme},
        tree::{Context, Item},
    },
};
use common::{Rect, Vec2};
use display::Texture;
use geometry::GridGeometry;
use input::{Control, Key, PadButton};
use std::{any::Any, time::Duration};

const DEFAULT_VISIBLE_ROW_COUNT: usize = 5;
const MAX_SIDE: usize = 100;

/// The content of a slot in an [`Inventory`].
#[derive(Clone, Debug)]
#[must_use]
pub struct ItemStack {
    icon: Texture,
    name: Text,
    description: Text,
    /// Empty for a count of 1.
    count_text: String,
}

impl ItemStack {
    /// A single object. `name` is the title of its tooltip.
    pub fn new(icon: &Texture, name: impl Into<Text>) -> Self {
        Self { icon: icon.clone(), name: name.into(), description: Text::default(), count_text: String::new() }
    }

    /// Shows `count` in the slot's corner, unless it is 1. From 10,000 it is abbreviated, as `12k` or `3M`.
    pub fn count(self, count: u32) -> Self {
        let count_text = match count {
            1 => String::new(),
            0 | 2..10_000 => count.to_string(),
            10_000..1_000_000 => format!("{}k", count / 1000),
            1_000_000..1_000_000_000 => format!("{}M", count / 1_000_000),
            _ => format!("{}G", count / 1_000_000_000),
        };
        Self { count_text, ..self }
    }

    /// Sets the text of its tooltip.
    pub fn description(self, description: impl Into<Text>) -> Self {
        Self { description: description.into(), ..self }
    }

    /// Returns its name.
    pub fn get_name(&self) -> &str {
        &self.name
    }
}

/// A grid of slots, whose stacks the player rearranges. Only the visible rows are laid out and drawn.
///
/// With the mouse, drag a stack onto another slot. With a keyboard or a gamepad, Accept picks it up and puts it down,
/// and Back cancels. The grid swaps the two slots and sends their indices. To merge stacks or refuse a move, change
/// your own data and call [`set_slots`](Self::set_slots).
#[doc(alias = "InventoryGrid", alias = "drag and drop")]
pub struct Inventory<M> {
    label: Text,
    slots: Vec<Option<ItemStack>>,
    column_count: usize,
    max_visible_row_count: usize,
    selected_index: usize,
    /// In rows.
    scroll: Scroll,
    gesture: Option<Gesture>,
    on_move: Box<dyn Fn(usize, usize) -> M>,
    on_use: Option<Box<dyn Fn(usize) -> M>>,
    use_controls: Vec<Control>,
}

/// Each index is that of a slot that holds a stack.
#[derive(Clone, Copy, PartialEq)]
enum Gesture {
    /// The mouse button is down, and has not yet moved far enough for a drag.
    Press {
        index: usize,
        click_count: u32,
    },
    Drag {
        index: usize,
        pointer: Vec2,
    },
    /// Picked up with Accept.
    Carry {
        index: usize,
    },
    ScrollBar {
        grab_offset: f32,
    },
}

impl<M> Inventory<M> {
    /// A grid with `column_count` slots in each row, from 1 to 100, where `None` is an empty slot. `on_move` receives
    /// the source and destination indices. The label is not drawn.
    pub fn new(
        label: impl Into<Text>,
        column_count: usize,
        slots: impl IntoIterator<Item = Option<ItemStack>>,
        on_move: impl Fn(usize, usize) -> M + 'static,
    ) -> Self {
        let mut inventory = Self {
            label: label.into(),
            slots: Vec::new(),
            column_count: column_count.clamp(1, MAX_SIDE),
            max_visible_row_count: DEFAULT_VISIBLE_ROW_COUNT,
            selected_index: 0,
            scroll: Scroll::default(),
            gesture: None,
            on_move: Box::new(on_move),
            on_use: None,
            use_controls: vec![Key::E.into(), PadButton::X.into()],
        };
        inventory.set_slots(slots);
        inventory
    }

    /// Shows up to `row_count` rows, from 1 to 100, and scrolls through the rest. The default is 5.
    #[must_use]
    pub fn visible_rows(mut self, row_count: usize) -> Self {
        self.max_visible_row_count = row_count.clamp(1, MAX_SIDE);
        self.select(self.selected_index);
        self
    }

    /// Sends the index of a stack that the player uses: with E, the gamepad's X or a double click.
    #[must_use]
    pub fn on_use(self, message: impl Fn(usize) -> M + 'static) -> Self {
        Self { on_use: Some(Box::new(message)), ..self }
    }

    /// Replaces the controls of [`on_use`](Self::on_use).
    #[must_use]
    pub fn use_controls(self, controls: impl IntoIterator<Item = impl Into<Control>>) -> Self {
        Self { use_controls: controls.into_iter().map(Into::into).collect(), ..self }
    }

    /// Returns its slots.
    pub fn get_slots(&self) -> &[Option<ItemStack>] {
        &self.slots
    }

    /// Replaces its slots, and keeps the selection and the scroll position. No message is sent.
    pub fn set_slots(&mut self, slots: impl IntoIterator<Item = Option<ItemStack>>) {
        self.slots.clear();
        self.slots.extend(slots);
        self.clamp_state();
    }

    /// Returns the index of the selected slot, unless there are no slots.
    pub fn get_selected_index(&self) -> Option<usize> {
        (!self.slots.is_empty()).then_some(self.selected_index)
    }

    /// Selects the slot at `index`, or the last one, and scrolls to it.
    pub fn select(&mut self, index: usize) {
        self.move_selection(index);
        self.scroll.skip_animation();
    }

    fn move_selection(&mut self, index: usize) {
        self.selected_index = index;
        self.clamp_state();
        let row = (self.selected_index / self.column_count) as f64;
        self.scroll.reveal(row, row + 1.0);
    }

    /// Makes the selection, the scroll position and the gesture valid for the current slots.
    fn clamp_state(&mut self) {
        self.selected_index = self.selected_index.min(self.slots.len().saturating_sub(1));
        self.scroll = self.scroll.with_extent(self.count_visible_rows() as f64, self.count_rows() as f64);
        if let Some(Gesture::Press { index, .. } | Gesture::Drag { index, .. } | Gesture::Carry { index }) =
            self.gesture
            && self.get_stack(index).is_none()
        {
            self.gesture = None;
        }
    }

    fn count_rows(&self) -> usize {
        self.slots.len().div_ceil(self.column_count)
    }

    fn count_visible_rows(&self) -> usize {
        self.count_rows().clamp(1, self.max_visible_row_count)
    }

    fn get_stack(&self, index: usize) -> Option<&ItemStack> {
        self.slots.get(index)?.as_ref()
    }

    /// Returns the index of the stack that is being dragged or carried.
    fn get_held_index(&self) -> Option<usize> {
        if let Some(Gesture::Drag { index, .. } | Gesture::Carry { index }) = self.gesture { Some(index) } else { None }
    }
}

impl<M: 'static> Item<M> for Inventory<M> {
    fn label(&self) -> &str {
        &self.label
    }

    fn refresh_text(&mut self, theme: &Theme) -> bool {
        let texts = self.slots.iter_mut().flatten().flat_map(|stack| [&mut stack.name, &mut stack.description]);
        texts.chain([&mut self.label]).fold(false, |has_changed, text| has_changed | theme.refresh_text(text))
    }

    fn get_message_id(&self) -> Option<&str> {
        self.label.get_message_id()
    }

    fn size(&self, theme: &Theme, width: f32) -> Vec2 {
        GridGeometry::measure_size(self, theme, width)
    }

    fn draw(&self, painter: &mut Painter) {
        self.draw_slots(painter);
    }

    fn draw_overlay(&self, painter: &mut Painter) {
        self.draw_held_stack(painter);
    }

    fn handle(&mut self, signal: Signal, context: &mut Context<M>) -> bool {
        self.handle_signal(signal, context)
    }

    fn update(&mut self, dt: Duration, context: &mut Context<M>) {
        self.update_gesture(dt, context);
        self.scroll.animate(context.theme, dt);
    }

    fn is_focusable(&self) -> bool {
        !self.slots.is_empty()
    }

    fn holds_focus(&self) -> bool {
        self.get_held_index().is_some()
    }

    fn get_tooltip(&self, rect: Rect, theme: &Theme) -> Option<Tooltip<'_>> {
        let stack =
            self.get_stack(self.selected_index).filter(|stack| self.gesture.is_none() && !stack.name.is_empty())?;
        let geometry = GridGeometry::new(self, theme, rect, self.scroll.offset());
        let anchor = geometry.get_slot_rect(self.selected_index).intersection(geometry.area)?;
        Some(Tooltip { title: &stack.name, text: &stack.description, anchor })
    }

    fn get_prompts<'a>(&'a self, words: &'a Words) -> ItemPrompts<'a> {
        if self.get_held_index().is_some() {
            return ItemPrompts { accept: Some(&words.put_down), back: Some(&words.cancel), secondary: None };
        }
        let secondary = self.on_use.as_ref().map(|_| (&*words.use_item, &*self.use_controls));
        ItemPrompts { accept: Some(&words.pick_up), back: None, secondary }
    }

    fn restore_state(&mut self, previous: &dyn Any) {
        if let Some(previous) = previous.downcast_ref::<Self>() {
            (self.selected_index, self.scroll, self.gesture) =
                (previous.selected_index, previous.scroll, previous.gesture);
            self.clamp_state();
        }
    }

    fn skin<'a>(&self, _: &'a Skins) -> Option<&'a Skin> {
        None
    }

    /// An empty slot has the label of the grid and its index, as in `Pack 7`.
    fn report_parts(&self, whole: &ReportedItem, theme: &Theme, report: &mut dyn FnMut(ReportedItem)) {
        let geometry = GridGeometry::new(self, theme, whole.rect, self.scroll.offset());
        let visible = geometry.get_visible_range();
        for index in visible.clone().chain(self.get_selected_index().filter(|index| !visible.contains(index))) {
            let label =
                self.get_stack(index).map_or_else(|| format!("{} {index}", self.label), |stack| stack.name.to_string());
            let rect = geometry.get_slot_rect(index).intersection(geometry.area).unwrap_or_default();
            report(ReportedItem {
                label,
                rect,
                focused: whole.focused && index == self.selected_index,
                enabled: whole.enabled,
            });
        }
    }
}
