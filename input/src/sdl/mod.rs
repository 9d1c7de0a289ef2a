//! The adapter from SDL's events to ours, and from our requests to SDL's calls.
#![allow(unsafe_code)]

mod gamepads;
mod poll;

use common::{Rect, Transform, Vec2, vec2};
use sdl2::event::{Event as SdlEvent, WindowEvent};
use sdl2::keyboard::{Keycode, Mod, Scancode};
use sdl2::{Sdl, VideoSubsystem, sys};

use crate::{Composition, Error, Event, Input, Key, MouseButton};
use gamepads::Gamepads;
pub use poll::poll_event;

/// Feeds an [`Input`] from a program's own SDL event loop, opens gamepads as they come, and carries out requests.
///
/// It never polls, and hides no event from its host.
pub struct SdlAdapter {
    video: VideoSubsystem,
    gamepads: Gamepads,
    to_game: Transform,
    /// The pointer in window units, as last reported.
    pointer: Option<Vec2>,
    /// Where the pointer was on the desktop when the window last opened or changed under it.
    resting_at: Option<[i32; 2]>,
    /// The characters that `Input` has been told of; `None` until the layout has first been read.
    layout: Option<Vec<Option<char>>>,
    caret: Option<sdl2::rect::Rect>,
}

impl SdlAdapter {
    /// Starts SDL's video and gamepad subsystems, if the host has not.
    ///
    /// # Errors
    /// SDL has no video. Without gamepad support there is only a warning in the log.
    pub fn new(sdl: &Sdl) -> Result<Self, Error> {
        let video = sdl.video().map_err(Error::Sdl)?;
        let resting_at = Some(desktop_pointer(&video));
        let gamepads = Gamepads::new(sdl);
        Ok(Self { video, gamepads, to_game: Transform::IDENTITY, pointer: None, resting_at, layout: None, caret: None })
    }

    /// Sets how a point in window units becomes one in the game's own. At first they are the same.
    pub fn set_view(&mut self, window_to_game: Transform, input: &mut Input) {
        if std::mem::replace(&mut self.to_game, window_to_game) != window_to_game
            && let Some(pointer) = self.pointer
        {
            input.push(Event::PointerRest(window_to_game.apply(pointer)));
        }
    }

    /// Queues what an SDL event means for the next tick. Events that are not input are ignored.
    pub fn handle(&mut self, event: &SdlEvent, input: &mut Input) {
        if self.layout.is_none() {
            self.read_layout(input);
            self.gamepads.open_all(input);
        }
        match *event {
            SdlEvent::KeyDown { scancode: Some(scancode), keycode, keymod, repeat, .. } => {
                let Some(key) = Key::from_scancode(scancode as i32) else { return };
                self.learn_letter(key, keycode, input);
                self.offer_clipboard(key, keycode, keymod, input);
                input.push(if repeat { Event::KeyRepeat(key) } else { Event::KeyDown(key) });
            }
            SdlEvent::KeyUp { scancode: Some(scancode), .. } => {
                Key::from_scancode(scancode as i32).into_iter().for_each(|key| input.push(Event::KeyUp(key)));
            }
            SdlEvent::TextInput { ref text, .. } => input.push(Event::Text(text.clone())),
            SdlEvent::TextEditing { ref text, start, .. } => {
                input.push(Event::Compose(Composition { text: text.clone(), cursor: start.max(0) as usize }));
            }
            SdlEvent::MouseMotion { x, y, .. } => {
                let resting = self.resting_at.take().is_some_and(|at| at == desktop_pointer(&self.video));
                self.place_pointer(x, y, if resting { Event::PointerRest } else { Event::PointerMove }, input);
            }
            SdlEvent::MouseButtonDown { mouse_btn, x, y, .. } => {
                self.place_pointer(x, y, Event::PointerRest, input);
                mouse_button(mouse_btn).into_iter().for_each(|button| input.push(Event::MouseDown(button)));
            }
            SdlEvent::MouseButtonUp { mouse_btn, .. } => {
                mouse_button(mouse_btn).into_iter().for_each(|button| input.push(Event::MouseUp(button)));
            }
            // The values already follow the player's choice of "natural" scrolling.
            SdlEvent::MouseWheel { precise_x, precise_y, .. } => input.push(Event::Wheel(vec2(precise_x, precise_y))),
            SdlEvent::Window { win_event, .. } => self.handle_window(win_event, input),
            SdlEvent::Unknown { type_, .. } if type_ == sys::SDL_EventType::SDL_KEYMAPCHANGED as u32 => {
                self.read_layout(input);
            }
            _ => self.gamepads.handle(event, input),
        }
    }

    /// Carries out what the last tick asked for: text input on or off, the clipboard, and rumble. Call it once a frame.
    /// A host that switches text input itself should ask through [`Input::want_text`] instead.
    pub fn apply_requests(&mut self, input: &mut Input) {
        let text_input = self.video.text_input();
        let caret = input.text_wanted().map(|caret| self.to_window(caret));
        if caret.is_some() != text_input.is_active() {
            if caret.is_some() { text_input.start() } else { text_input.stop() }
        }
        if std::mem::replace(&mut self.caret, caret) != caret
            && let Some(caret) = caret
        {
            text_input.set_rect(caret);
        }
        // SDL takes a C string.
        if let Some(text) = input.take_copied()
            && let Err(cause) = self.video.clipboard().set_clipboard_text(&text.replace('\0', ""))
        {
            log::warn!("could not copy to the clipboard: {cause}");
        }
        self.gamepads.rumble(input);
    }

    fn handle_window(&mut self, event: WindowEvent, input: &mut Input) {
        match event {
            WindowEvent::FocusGained => input.push(Event::Focus(true)),
            WindowEvent::FocusLost => input.push(Event::Focus(false)),
            WindowEvent::Leave => {
                self.pointer = None;
                input.push(Event::PointerLeave);
            }
            WindowEvent::Moved(..) | WindowEvent::SizeChanged(..) | WindowEvent::Restored => {
                self.resting_at = Some(desktop_pointer(&self.video));
            }
            _ => {}
        }
    }

    fn place_pointer(&mut self, x: i32, y: i32, as_event: fn(Vec2) -> Event, input: &mut Input) {
        let at = vec2(x as f32, y as f32);
        if self.pointer.replace(at) != Some(at) {
            input.push(as_event(self.to_game.apply(at)));
        }
    }

    fn read_layout(&mut self, input: &mut Input) {
        for &key in Key::ALL {
            self.learn_letter(key, Scancode::from_i32(key as i32).and_then(Keycode::from_scancode), input);
        }
    }

    fn learn_letter(&mut self, key: Key, keycode: Option<Keycode>, input: &mut Input) {
        let known = &mut self.layout.get_or_insert_with(|| vec![None; Key::LIMIT])[key as usize];
        if let Some(letter) = letter_of(keycode)
            && known.or(key.us_letter()) != Some(letter)
        {
            *known = Some(letter);
            input.push(Event::Layout(key, letter));
        }
    }

    /// Reads the clipboard only when the player pastes into a text field, so a recording holds nothing else of it.
    fn offer_clipboard(&self, key: Key, keycode: Option<Keycode>, held: Mod, input: &mut Input) {
        let modifiers = crate::Modifiers {
            shift: held.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD),
            ctrl: held.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD),
            alt: held.intersects(Mod::LALTMOD | Mod::RALTMOD),
            gui: held.intersects(Mod::LGUIMOD | Mod::RGUIMOD),
        };
        let (control, device, letter) = (key.into(), crate::Device::Keyboard, letter_of(keycode));
        let press = crate::Press { control, device, modifiers, letter, pointer: None, clicks: 1 };
        if press.pastes() && self.video.text_input().is_active() {
            input.push(Event::Clipboard(clipboard_text(&self.video)));
        }
    }

    fn to_window(&self, area: Rect) -> sdl2::rect::Rect {
        let area = self.to_game.inverse().map_or(area, |to_window| to_window.bounds(area));
        sdl2::rect::Rect::new(area.x as i32, area.y as i32, area.w as u32, area.h as u32)
    }
}

/// A keycode is the character on the key, or has a high bit set if there is none.
fn letter_of(keycode: Option<Keycode>) -> Option<char> {
    char::from_u32(keycode?.into_i32() as u32).filter(|letter| !letter.is_control() && !letter.is_whitespace())
}

fn mouse_button(button: sdl2::mouse::MouseButton) -> Option<MouseButton> {
    use sdl2::mouse::MouseButton as Sdl;
    match button {
        Sdl::Left => Some(MouseButton::Left),
        Sdl::Middle => Some(MouseButton::Middle),
        Sdl::Right => Some(MouseButton::Right),
        Sdl::X1 => Some(MouseButton::Back),
        Sdl::X2 => Some(MouseButton::Forward),
        Sdl::Unknown => None,
    }
}

fn desktop_pointer(_started: &VideoSubsystem) -> [i32; 2] {
    let [mut x, mut y] = [0; 2];
    // SAFETY: video is running, and SDL writes one `int` through each pointer.
    unsafe { sys::SDL_GetGlobalMouseState(&mut x, &mut y) };
    [x, y]
}

/// `sdl2`'s own call panics when another program has left bytes that are not UTF-8.
fn clipboard_text(_started: &VideoSubsystem) -> String {
    // SAFETY: video is running.
    let raw = unsafe { sys::SDL_GetClipboardText() };
    // SAFETY: SDL returns null, or a C string for the caller to free.
    unsafe { poll::take_string(raw) }
}
