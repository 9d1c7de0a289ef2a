//! From SDL's virtual joystick, through its event queue and the adapter, to a menu.
#![allow(unsafe_code)]

use crate::{Msg, bindings, numbered};
use engine::display::Window;
use engine::input::{SdlAdapter, poll_event};
use engine::menu::{EditBox, ListBox, Menu, Page, Words};
use engine::{Input, ms};
use sdl2::controller::{Axis, Button};
use sdl2::sys;

struct Couch {
    menu: Menu<Msg>,
    messages: Vec<Msg>,
    input: Input,
    joystick: Option<sdl2::joystick::Joystick>,
    adapter: SdlAdapter,
    pump: sdl2::EventPump,
    /// Last, since it holds this thread's turn with SDL.
    window: Window,
}

impl Couch {
    fn new(page: Page<Msg>) -> Self {
        let window = Window::offscreen([64, 64]).unwrap();
        // The window is hidden, and so never has the focus.
        sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
        let (adapter, pump) = (SdlAdapter::new(window.sdl()).unwrap(), window.sdl().event_pump().unwrap());
        let (menu, input) = (Menu::new(page), Input::new());
        let mut couch = Self { menu, messages: Vec::new(), input, joystick: None, adapter, pump, window };
        couch.plug_in();
        couch
    }

    fn tick(&mut self) {
        while let Some(event) = poll_event(&mut self.pump) {
            self.adapter.handle(&event, &mut self.input);
        }
        self.input.tick(ms(10));
        self.messages.extend(self.menu.update_with(&mut self.input, ms(10), [640.0, 360.0]));
    }

    fn plug_in(&mut self) {
        // SAFETY: the adapter keeps the joystick subsystem running.
        let index = unsafe {
            sys::SDL_JoystickAttachVirtual(sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0)
        };
        self.joystick = Some(self.window.sdl().joystick().unwrap().open(index as u32).unwrap());
        self.tick();
    }

    fn unplug(&mut self) {
        // SAFETY: the subsystem is running, and ours is the joystick that came last.
        assert_eq!(unsafe { sys::SDL_JoystickDetachVirtual(sys::SDL_NumJoysticks() - 1) }, 0);
        self.joystick = None;
        self.tick();
    }

    fn raw(&self) -> *mut sys::SDL_Joystick {
        // SAFETY: the subsystem is running.
        unsafe { sys::SDL_JoystickFromInstanceID(self.joystick.as_ref().unwrap().instance_id() as i32) }
    }

    fn set(&mut self, button: Button, down: bool) {
        // SAFETY: the joystick is open.
        assert_eq!(unsafe { sys::SDL_JoystickSetVirtualButton(self.raw(), button as i32, down.into()) }, 0);
        self.tick();
    }

    fn tap(&mut self, buttons: &[Button]) {
        buttons.iter().for_each(|&button| [true, false].into_iter().for_each(|down| self.set(button, down)));
    }

    fn lean(&mut self, x: f32, y: f32) {
        for (axis, value) in [(Axis::LeftX, x), (Axis::LeftY, y)] {
            // SAFETY: the joystick is open.
            let status = unsafe { sys::SDL_JoystickSetVirtualAxis(self.raw(), axis as i32, (value * 32767.0) as i16) };
            assert_eq!(status, 0);
        }
        self.tick();
    }
}

#[test]
fn a_wobbling_stick_moves_the_focus_once() {
    let mut couch = Couch::new(numbered(9));
    for tick in 0..20 {
        couch.lean(0.0, if tick % 2 == 0 { 0.48 } else { 0.55 });
    }
    assert_eq!(couch.menu.focus(), Some("1"));
}

#[test]
fn a_slanted_push_moves_the_focus_and_leaves_sliders_alone() {
    let mut couch = Couch::new(Page::new("").slider("A", 0.5, Msg::Value).slider("B", 0.5, Msg::Value));
    couch.lean(0.55, 0.8);
    assert_eq!((couch.menu.focus(), &couch.messages[..]), (Some("B"), &[][..]));
}

#[test]
fn unplugging_fires_nothing_and_the_replugged_pad_works_the_menu() {
    let mut couch = Couch::new(numbered(9));
    couch.set(Button::DPadDown, true);
    couch.set(Button::A, true);
    couch.unplug();
    (0..100).for_each(|_| couch.tick());
    assert_eq!((couch.menu.focus(), &couch.messages[..]), (Some("1"), &[][..]));
    couch.plug_in();
    couch.tap(&[Button::DPadDown, Button::A]);
    assert_eq!(couch.messages, [Msg::Index(2)]);
}

#[test]
fn a_pad_alone_works_every_item() {
    use Button::{A, B, DPadDown as Down, DPadLeft as Left, DPadRight as Right, Start, Y};
    let controls =
        Page::new("Controls").rebinding(&bindings(), &Words::default(), |it| format!("{it:?}"), Msg::Bindings);
    let page = Page::new("Options")
        .toggle("Rumble", false, Msg::On)
        .slider("Music", 0.5, Msg::Value)
        .choice("Size", ["S", "L"], 0, Msg::Index)
        .item(EditBox::new("Name").on_submit(Msg::Submitted))
        .item(ListBox::new("Profiles", ["Ada", "Bo"], Msg::Selected))
        .link("Controls", controls)
        .link("Quit", Page::confirm("Quit?", "", ["Yes", "No"], Msg::Fired("Quit")));
    let mut couch = Couch::new(page);
    couch.tap(&[A, Down, Left, Down, Right, Down, A, Down, A, Start, Down, Down, A]);
    couch.tap(&[Down, A, Right, A, Y, B, Down, A, Left, A]);
    let mut rebound = bindings();
    rebound.rebind(crate::Action::Jump, engine::PadButton::Y.into());
    let settings = [Msg::On(true), Msg::Value(0.45), Msg::Index(1), Msg::Submitted("q".into()), Msg::Selected(1)];
    assert_eq!(couch.messages, [&settings[..], &[Msg::Bindings(rebound), Msg::Fired("Quit")]].concat());
}
