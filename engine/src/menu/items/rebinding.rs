//! The rebinding table. Its Reset button owns the bindings: cells send it captured controls, and it broadcasts the
//! new bindings.

use super::{button::Button, capture::capture_control, key_caps::KeyCaps, label::Label};
use crate::Text;
use crate::menu::words::word;
use crate::menu::{
    page_layout::inset_horizontally,
    painter::Painter,
    signal::{Feedback, Nav, Signal},
    skin::Skin,
    theme::{Skins, Theme},
    tree::{Context, Item, Page, Request},
    words::Words,
};
use common::{Vec2, vec2};
use display::Align;
use input::{Bindings, Control};
use std::time::Duration;

impl<M: 'static> Page<M> {
    /// Adds a table of all actions with their keys and gamepad buttons, then Reset and Back. Each change sends the
    /// whole new bindings, to use and to save. `name` gives what the player calls an action.
    ///
    /// A control that another action has is [taken from it, or swapped](Bindings::rebind), and the page says so. No
    /// action is left without a control, and the menu's own controls are not among these.
    ///
    /// The cells' labels are those of `Jump (Keyboard)` and `Jump (Gamepad)`.
    pub fn rebinding<A: Copy + PartialEq + 'static, S: Into<Text>>(
        self,
        bindings: &Bindings<A>,
        words: &Words,
        name: impl Fn(A) -> S,
        message: impl Fn(Bindings<A>) -> M + 'static,
    ) -> Self {
        let names: Vec<(A, Text)> = bindings.actions().map(|action| (action, name(action).into())).collect();
        let columns = [(false, word!(words, keyboard)), (true, word!(words, gamepad))];
        let table = self.grid(3, |grid| {
            let heading = |grid: Self, (_, device)| grid.item(Label::heading(device).align(Align::Center));
            names.iter().fold(
                columns.clone().into_iter().fold(grid.item(Label::heading("")), heading),
                |grid, (action, name)| {
                    columns.clone().into_iter().fold(
                        grid.item(Label::new(name).align(Align::Left)),
                        |grid, (is_gamepad, device)| {
                            let (label, caps) =
                                (format!("{name} ({device})"), create_key_caps(bindings, *action, is_gamepad));
                            grid.item(Cell { action: *action, title: name.clone(), device, label, is_gamepad, caps })
                                .help(word!(words, rebind_help))
                        },
                    )
                },
            )
        });
        let button = Button::from_action(word!(words, reset), |context: &mut Context<M>| {
            let words = &context.theme.words;
            let yes = Button::from_action(word!(words, reset), |context| context.tell(Edit::<A>::Reset)).closing();
            context.feedback(Feedback::Accept);
            context.open(yes.into_confirmation(
                word!(words, reset),
                word!(words, reset_question),
                word!(words, cancel),
            ));
        });
        let reset_button = ResetButton { button, bindings: bindings.clone(), names, message: Box::new(message) };
        table.row(|row| row.item(reset_button).item(Button::back(word!(words, back))))
    }
}

enum Edit<A> {
    Rebind(A, Control),
    Reset,
}

fn create_key_caps<A: Copy + PartialEq>(bindings: &Bindings<A>, action: A, is_gamepad: bool) -> KeyCaps {
    KeyCaps::new(bindings.controls(action).iter().copied().filter(|control| control.is_pad() == is_gamepad).collect())
}

struct Cell<A> {
    action: A,
    title: Text,
    device: Text,
    label: String,
    is_gamepad: bool,
    caps: KeyCaps,
}

impl<A: Copy + PartialEq + 'static, M: 'static> Item<M> for Cell<A> {
    fn label(&self) -> &str {
        &self.label
    }

    fn refresh_text(&mut self, theme: &Theme) -> bool {
        let has_changed = theme.refresh_text(&mut self.title) | theme.refresh_text(&mut self.device);
        if has_changed {
            self.label = format!("{} ({})", self.title, self.device);
        }
        has_changed
    }

    fn size(&self, theme: &Theme, _: f32) -> Vec2 {
        let metrics = &theme.metrics;
        let caps_width = self.caps.measure_width(theme) + 2.0 * metrics.inset;
        vec2(caps_width.max(metrics.text * if self.is_gamepad { 14.5 } else { 11.0 }), metrics.row)
    }

    fn draw(&self, painter: &mut Painter) {
        painter.plate();
        self.caps.draw(painter, inset_horizontally(painter.rect, painter.theme.metrics.inset), Align::Center);
    }

    fn handle(&mut self, signal: Signal, context: &mut Context<M>) -> bool {
        if let Some(control) = capture_control(|| self.title.clone(), self.is_gamepad, signal, context) {
            context.tell(Edit::Rebind(self.action, control));
        }
        if let Signal::Note(note) = signal
            && let Some(bindings) = note.downcast_ref()
        {
            self.caps = create_key_caps(bindings, self.action, self.is_gamepad);
        }
        matches!(signal, Signal::Nav(Nav::Accept))
    }

    fn update(&mut self, _: Duration, context: &mut Context<M>) {
        self.caps.update(context);
    }
}

struct ResetButton<A, M> {
    button: Button<M>,
    bindings: Bindings<A>,
    names: Vec<(A, Text)>,
    message: Box<dyn Fn(Bindings<A>) -> M>,
}

impl<A: Copy + PartialEq + 'static, M> ResetButton<A, M> {
    fn rebind(&mut self, action: A, control: Control, context: &mut Context<M>) {
        let words = &context.theme.words;
        let taken = self.bindings.rebind(action, control).map(|previous_action| (previous_action, &words.taken));
        let shared =
            self.bindings.actions_of(control).find(|&other| other != action).map(|other| (other, &words.shared));
        if let Some((other, words)) = taken.or(shared)
            && let Some((_, name)) = self.names.iter().find(|(action, _)| *action == other)
        {
            let text = words
                .replace("{control}", &context.theme.get_control_name(control, context.input))
                .replace("{action}", name);
            context.request(Request::ShowStatus(text));
        }
    }
}

impl<A: Copy + PartialEq + 'static, M: 'static> Item<M> for ResetButton<A, M> {
    fn label(&self) -> &str {
        &self.button.label
    }

    fn refresh_text(&mut self, theme: &Theme) -> bool {
        self.names.iter_mut().for_each(|(_, name)| _ = theme.refresh_text(name));
        self.button.refresh_text(theme)
    }

    fn size(&self, theme: &Theme, width: f32) -> Vec2 {
        self.button.size(theme, width)
    }

    fn draw(&self, painter: &mut Painter) {
        self.button.draw(painter);
    }

    fn handle(&mut self, signal: Signal, context: &mut Context<M>) -> bool {
        let Signal::Note(note) = signal else { return self.button.handle(signal, context) };
        match note.downcast_ref() {
            Some(&Edit::Rebind(action, control)) => self.rebind(action, control, context),
            Some(Edit::Reset) => {
                context.feedback(Feedback::Change);
                self.bindings.reset();
            }
            None => return false,
        }
        context.send((self.message)(self.bindings.clone()));
        context.tell(self.bindings.clone());
        true
    }

    fn skin<'a>(&self, skins: &'a Skins) -> Option<&'a Skin> {
        self.button.skin(skins)
    }
}
