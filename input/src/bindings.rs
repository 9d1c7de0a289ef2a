use std::fmt::{self, Debug};

use crate::text::{read_lines, without_comment};
use crate::{Control, Device, Error, Input};

/// Which controls work which actions. An action is a value of your own type, usually an enum.
///
/// It prints as text that [`load`](Self::load) reads back, with each action under its `Debug` name:
///
/// ```
/// use input::{Bindings, Key, PadButton};
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Action { Jump }
///
/// let mut bindings = Bindings::new().bind(Action::Jump, [Key::Space]).bind(Action::Jump, [PadButton::A]);
/// assert_eq!(bindings.to_string(), "Jump = Space, Pad A\n");
/// bindings.load("Jump = Left Shift, Mouse Right")?;
/// # Ok::<(), input::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings<A> {
    entries: Vec<Entry<A>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Entry<A> {
    action: A,
    controls: Vec<Control>,
    defaults: Vec<Control>,
}

impl<A> Default for Bindings<A> {
    fn default() -> Self {
        Self { entries: Vec::new() }
    }
}

impl<A: Copy + PartialEq> Bindings<A> {
    /// No actions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds controls to an action, and to the defaults that [`reset`](Self::reset) brings back.
    #[must_use]
    pub fn bind(mut self, action: A, controls: impl IntoIterator<Item = impl Into<Control>>) -> Self {
        let entry = self.entry(action);
        for control in controls.into_iter().map(Into::into) {
            add(&mut entry.controls, control);
            add(&mut entry.defaults, control);
        }
        self
    }

    /// The actions, in the order that they were first bound.
    pub fn actions(&self) -> impl Iterator<Item = A> {
        self.entries.iter().map(|entry| entry.action)
    }

    /// The controls of an action.
    pub fn controls(&self, action: A) -> &[Control] {
        self.entries.iter().find(|entry| entry.action == action).map_or(&[], |entry| &entry.controls)
    }

    /// The actions that a control works.
    pub fn actions_of(&self, control: Control) -> impl Iterator<Item = A> {
        self.entries.iter().filter(move |entry| entry.controls.contains(&control)).map(|entry| entry.action)
    }

    /// Replaces all the controls of an action.
    pub fn set(&mut self, action: A, controls: impl IntoIterator<Item = impl Into<Control>>) {
        let entry = self.entry(action);
        entry.controls.clear();
        controls.into_iter().for_each(|control| add(&mut entry.controls, control.into()));
    }

    /// Puts `control` in the place of the action's first control of the same kind (pad, or keyboard and mouse).
    /// Give it [`Input::first_press`] to capture a binding.
    ///
    /// Another action that had `control` loses it, and is returned. If that was its last control of the kind, it gets
    /// the replaced one in exchange; if there is none to give, the two share `control`, so neither is out of reach.
    pub fn rebind(&mut self, action: A, control: Control) -> Option<A> {
        let same_kind = |other: &Control| other.is_pad() == control.is_pad();
        let own = &mut self.entry(action).controls;
        let first = own.iter().position(same_kind);
        if let (Some(first), Some(at)) = (first, own.iter().position(|&had| had == control)) {
            own.swap(first, at);
            return None;
        }
        let replaced = first.map(|first| std::mem::replace(&mut own[first], control));
        add(own, control);

        let mut loser = None;
        for other in self.entries.iter_mut().filter(|entry| entry.action != action) {
            let Some(at) = other.controls.iter().position(|&had| had == control) else { continue };
            if other.controls.iter().filter(|had| same_kind(had)).count() > 1 {
                other.controls.remove(at);
            } else if let Some(replaced) = replaced {
                other.controls[at] = replaced;
            } else {
                continue;
            }
            loser = loser.or(Some(other.action));
        }
        loser
    }

    /// Goes back to the controls given to [`bind`](Self::bind).
    pub fn reset(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.controls.clone_from(&entry.defaults));
    }

    /// What to show for an action: the name of its first control on the device used last, or else of any.
    pub fn prompt(&self, action: A, input: &Input) -> Option<String> {
        let on_pad = matches!(input.last_device(), Device::Pad(_));
        let controls = self.controls(action);
        let control = controls.iter().find(|control| control.is_pad() == on_pad).or(controls.first())?;
        Some(input.name(*control))
    }

    /// Each action's controls, in the order of [`actions`](Self::actions).
    pub(crate) fn all_controls(&self) -> impl Iterator<Item = &[Control]> {
        self.entries.iter().map(|entry| &entry.controls[..])
    }

    fn entry(&mut self, action: A) -> &mut Entry<A> {
        let index = self.entries.iter().position(|entry| entry.action == action).unwrap_or_else(|| {
            self.entries.push(Entry { action, controls: Vec::new(), defaults: Vec::new() });
            self.entries.len() - 1
        });
        &mut self.entries[index]
    }
}

impl<A: Copy + PartialEq + Debug> Bindings<A> {
    /// Reads lines of `Action = Control, Control`. Actions that the text leaves out keep their controls.
    ///
    /// # Errors
    /// A line has no `=`, names an unknown action or control, or repeats an action. Nothing is changed then.
    pub fn load(&mut self, text: &str) -> Result<(), Error> {
        let names: Vec<String> = self.actions().map(|action| format!("{action:?}")).collect();
        let mut loaded = vec![None; names.len()];
        read_lines(text, |line| {
            let (name, list) = without_comment(line).split_once('=').ok_or("write Action = Control, Control")?;
            let name = name.trim();
            let exact = names.iter().position(|known| known == name);
            let index = exact.or_else(|| names.iter().position(|known| known.eq_ignore_ascii_case(name)));
            let index = index.ok_or_else(|| Error::unknown("action", name, format!("use {}", names.join(", "))))?;
            let mut controls = Vec::new();
            for control in list.split(',').map(str::trim).filter(|control| !control.is_empty()) {
                add(&mut controls, control.parse()?);
            }
            match loaded[index].replace(controls) {
                Some(_) => Err(format!("{name} is bound twice: put all its controls on one line").into()),
                None => Ok(()),
            }
        })?;
        for (entry, controls) in self.entries.iter_mut().zip(loaded) {
            if let Some(controls) = controls {
                entry.controls = controls;
            }
        }
        Ok(())
    }
}

/// One line an action, for [`Bindings::load`].
impl<A: Debug> fmt::Display for Bindings<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entries.iter().try_for_each(|entry| {
            let controls: Vec<String> = entry.controls.iter().map(Control::to_string).collect();
            writeln!(f, "{:?} = {}", entry.action, controls.join(", "))
        })
    }
}

fn add(controls: &mut Vec<Control>, control: Control) {
    if !controls.contains(&control) {
        controls.push(control);
    }
}
