//! Through SDL's real event queue, with its virtual joysticks as gamepads.
#![allow(unsafe_code)]

use std::sync::{Mutex, MutexGuard, PoisonError};

use input::{
    Actions, Change, Device, Input, Key, MouseButton, PadAxis, PadButton, Rect, Rumble, SdlAdapter, Transform, ms, vec2,
};
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Keycode, Mod, Scancode};
use sdl2::mouse::MouseState;
use sdl2::sys::{self, SDL_EventType};

use crate::{Action, bindings};

struct Host {
    input: Input,
    actions: Actions<Action>,
    adapter: SdlAdapter,
    pump: sdl2::EventPump,
    sdl: sdl2::Sdl,
    /// SDL runs on one thread at a time. Last, so that SDL has quit before the next test starts it.
    _turn: MutexGuard<'static, ()>,
}

impl Host {
    fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        sdl2::hint::set_with_priority("SDL_VIDEODRIVER", "dummy", &sdl2::hint::Hint::Override);
        let sdl = sdl2::init().unwrap();
        let (adapter, pump) = (SdlAdapter::new(&sdl).unwrap(), sdl.event_pump().unwrap());
        Self { input: Input::new(), actions: Actions::new(bindings()), adapter, pump, sdl, _turn }
    }

    fn tick(&mut self) -> &Input {
        while let Some(event) = input::poll_event(&mut self.pump) {
            self.adapter.handle(&event, &mut self.input);
        }
        self.input.tick(ms(10));
        self.actions.update(&self.input);
        &self.input
    }

    fn send(&mut self, event: Event) -> &Input {
        self.sdl.event().unwrap().push_event(event).unwrap();
        self.tick()
    }

    fn key_down(&mut self, scancode: Scancode, letter: char, keymod: Mod) -> &Input {
        let (scancode, keycode) = (Some(scancode), Keycode::from_i32(letter as i32));
        self.send(Event::KeyDown { timestamp: 0, window_id: 0, keycode, scancode, keymod, repeat: false })
    }

    fn motion(&mut self, x: i32, y: i32) -> &Input {
        let mousestate = MouseState::from_sdl_state(0);
        self.send(Event::MouseMotion { timestamp: 0, window_id: 0, which: 0, mousestate, x, y, xrel: x, yrel: y })
    }

    /// Queues an event that `sdl2` cannot make: a type, and bytes from an offset on.
    fn push_raw(&self, kind: u32, offset: usize, bytes: &[u8]) {
        let mut padding = [0; 56];
        padding[..4].copy_from_slice(&kind.to_ne_bytes());
        padding[offset..][..bytes.len()].copy_from_slice(bytes);
        // SAFETY: SDL is running, and copies the event.
        assert_eq!(unsafe { sys::SDL_PushEvent(&mut sys::SDL_Event { padding }) }, 1);
    }

    fn plug_in(&mut self) -> VirtualPad {
        let kind = sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER;
        // SAFETY: the adapter keeps the joystick subsystem running.
        let pad = VirtualPad(unsafe { sys::SDL_JoystickOpen(sys::SDL_JoystickAttachVirtual(kind, 6, 15, 0)) });
        assert!(!pad.0.is_null(), "{}", sdl2::get_error());
        self.tick();
        pad
    }
}

struct VirtualPad(*mut sys::SDL_Joystick);

impl VirtualPad {
    fn instance(&self) -> i32 {
        // SAFETY: the joystick is open.
        unsafe { sys::SDL_JoystickInstanceID(self.0) }
    }

    fn press(&self, button: sdl2::controller::Button) {
        // SAFETY: the joystick is open.
        assert_eq!(unsafe { sys::SDL_JoystickSetVirtualButton(self.0, button as i32, 1) }, 0);
    }

    fn axis(&self, axis: sdl2::controller::Axis, raw: i16) {
        // SAFETY: the joystick is open.
        assert_eq!(unsafe { sys::SDL_JoystickSetVirtualAxis(self.0, axis as i32, raw) }, 0);
    }

    fn stick(&self, x: f32, y: f32) {
        self.axis(sdl2::controller::Axis::LeftX, (x * 32767.0) as i16);
        self.axis(sdl2::controller::Axis::LeftY, (y * 32767.0) as i16);
    }

    fn unplug(self) {
        // SAFETY: the joystick is open until the last call, and the indices are below SDL's count.
        unsafe {
            let mut indices = 0..sys::SDL_NumJoysticks();
            let index = indices.find(|&index| sys::SDL_JoystickGetDeviceInstanceID(index) == self.instance());
            assert_eq!(sys::SDL_JoystickDetachVirtual(index.unwrap()), 0);
            sys::SDL_JoystickClose(self.0);
        }
    }
}

#[test]
fn a_replugged_pad_keeps_its_player_and_unplugging_releases_all() {
    use sdl2::controller::Button;
    let mut host = Host::new();
    let (first, second) = (host.plug_in(), host.plug_in());
    first.press(Button::A);
    first.stick(1.0, 0.0);
    assert!(host.tick().pad(1).unwrap().pressed(PadButton::A));
    assert!(host.actions.held(Action::Right));

    let old_instance = first.instance();
    first.unplug();
    assert_eq!(host.tick().lost_pad(), Some(1));
    assert!(host.input.pad(1).is_none() && host.input.held_controls().next().is_none());
    assert!(host.actions.released(Action::Jump) && host.actions.value(Action::Right) == 0.0);
    assert!(host.input.changes().contains(&Change::Cancelled(PadButton::A.into())), "{:?}", host.input.events());

    let back = host.plug_in();
    assert_ne!(back.instance(), old_instance);
    back.press(Button::Start);
    second.press(Button::DPadLeft);
    let held: Vec<_> = host.tick().held_controls().collect();
    assert_eq!(held, [(PadButton::Start.into(), Device::Pad(1)), (PadButton::Left.into(), Device::Pad(2))]);

    host.input.rumble(1, Rumble::new(1.0, ms(50)));
    host.adapter.apply_requests(&mut host.input);
    assert_eq!(host.input.take_rumble(1), None, "the adapter took it");
}

#[test]
fn the_dead_zone_is_round_and_keeps_the_angle() {
    let mut host = Host::new();
    let pad = host.plug_in();
    pad.stick(-0.1, 0.9);
    let stick = host.tick().pad(1).unwrap().left_stick();
    assert!((stick.x / stick.y + 1.0 / 9.0).abs() < 1e-3, "{stick}");
    pad.stick(0.1, 0.1);
    assert_eq!(host.tick().pad(1).unwrap().left_stick(), vec2(0.0, 0.0));
    pad.stick(0.0, 0.0);
    pad.axis(sdl2::controller::Axis::LeftX, -32768);
    pad.axis(sdl2::controller::Axis::TriggerRight, 32767);
    let state = host.tick().pad(1).unwrap();
    assert_eq!((state.axis(PadAxis::LeftX), state.axis(PadAxis::RightTrigger)), (-1.0, 1.0));
    assert!(state.pressed(PadButton::RightTrigger));
}

#[test]
fn a_stick_wobbling_at_the_threshold_moves_once() {
    let mut host = Host::new();
    let pad = host.plug_in();
    let moves = [0.48, 0.55].iter().cycle().take(20).filter(|&&y| {
        pad.stick(0.0, y);
        host.tick();
        host.actions.repeated(Action::Down)
    });
    assert_eq!(moves.count(), 1);
}

#[test]
fn keys_work_by_place_and_are_named_by_layout() {
    for (letter, prompt) in [('z', "Z"), ('ц', "Ц")] {
        let mut host = Host::new();
        host.key_down(Scancode::W, letter, Mod::NOMOD);
        assert!(host.actions.pressed(Action::Up));
        assert_eq!(host.actions.bindings.prompt(Action::Up, &host.input).unwrap(), prompt);
        host.send(Event::Window { timestamp: 0, window_id: 0, win_event: WindowEvent::FocusLost });
        assert!(host.actions.released(Action::Up));
    }
}

#[test]
fn key_names_and_numbers_are_those_of_sdl() {
    for scancode in Key::ALL.iter().filter_map(|&key| Scancode::from_i32(key as i32)) {
        // SDL has no name for a few keys, and calls two of them Return.
        if !scancode.name().is_empty() && scancode != Scancode::Return2 {
            assert_eq!(scancode.name().parse::<Key>().unwrap() as i32, scancode as i32);
        }
    }
}

#[test]
fn the_motion_of_a_window_opening_under_the_pointer_is_no_move() {
    let mut host = Host::new();
    host.adapter.set_view(Transform::scaling([0.5, 0.5]), &mut host.input);
    assert!(!host.motion(40, 20).pointer_moved());
    assert_eq!(host.input.pointer(), Some(vec2(20.0, 10.0)));
    assert!(host.motion(42, 20).pointer_moved());

    host.adapter.set_view(Transform::IDENTITY, &mut host.input);
    assert!(!host.tick().pointer_moved());
    assert_eq!(host.input.pointer(), Some(vec2(42.0, 20.0)));
}

#[test]
fn a_click_carries_its_own_place() {
    let mut host = Host::new();
    let mouse_btn = sdl2::mouse::MouseButton::Right;
    host.send(Event::MouseButtonDown { timestamp: 0, window_id: 0, which: 0, mouse_btn, clicks: 1, x: 7, y: 9 });
    assert!(host.input.pressed(MouseButton::Right));
    assert_eq!(host.input.pointer(), Some(vec2(7.0, 9.0)));
}

#[test]
fn unknown_events_are_ignored_and_cut_text_is_mended() {
    let mut host = Host::new();
    let pad = host.plug_in();
    let on_pad = [&pad.instance().to_ne_bytes()[..], &[200]].concat();
    host.push_raw(0x207, 8, &[]);
    host.push_raw(SDL_EventType::SDL_CONTROLLERBUTTONDOWN as u32, 8, &on_pad);
    host.push_raw(SDL_EventType::SDL_CONTROLLERAXISMOTION as u32, 8, &on_pad);
    host.push_raw(SDL_EventType::SDL_KEYDOWN as u32, 16, &400i32.to_ne_bytes());
    assert_eq!(host.tick().events(), []);

    host.push_raw(SDL_EventType::SDL_TEXTEDITING as u32, 12, &"가".repeat(11).as_bytes()[..31]);
    assert_eq!(host.tick().composition().unwrap().text, "가".repeat(10));
    host.push_raw(SDL_EventType::SDL_TEXTINPUT as u32, 12, b"a\xffb");
    assert_eq!(host.tick().text().collect::<String>(), "ab");
}

#[test]
fn the_clipboard_is_read_only_when_pasting_into_text() {
    let mut host = Host::new();
    let video = host.sdl.video().unwrap();
    host.input.copy("ridge\0line");
    host.adapter.apply_requests(&mut host.input);
    assert_eq!(video.clipboard().clipboard_text().unwrap(), "ridgeline");
    assert!(!video.text_input().is_active());

    video.clipboard().set_clipboard_text("private").unwrap();
    let read = input::Event::Clipboard("private".into());
    host.key_down(Scancode::LCtrl, '\0', Mod::LCTRLMOD);
    assert!(!host.key_down(Scancode::V, 'v', Mod::LCTRLMOD).events().contains(&read));

    host.input.push(input::Event::KeyUp(Key::V));
    host.input.want_text(Rect::new(1.0, 2.0, 3.0, 4.0));
    host.adapter.apply_requests(&mut host.input);
    assert!(video.text_input().is_active());
    assert!(host.key_down(Scancode::V, 'v', Mod::LCTRLMOD).events().contains(&read));
    assert_eq!(host.input.changes().last(), Some(&Change::Paste("private".into())));
}
