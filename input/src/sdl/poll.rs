//! Polling that survives what `sdl2`'s own conversion does not.

use std::ffi::CStr;
use std::ops::RangeInclusive;

use sdl2::EventPump;
use sdl2::event::Event;
use sdl2::sys::{self, SDL_EventType as Type};

use crate::{Key, PadAxis, PadButton};

/// The event types that every supported version of `sdl2` has a name for. Older ones abort on any other.
const KNOWN_TYPES: [RangeInclusive<u32>; 12] = [
    Type::SDL_QUIT as u32..=Type::SDL_LOCALECHANGED as u32,
    Type::SDL_DISPLAYEVENT as u32..=Type::SDL_DISPLAYEVENT as u32,
    Type::SDL_WINDOWEVENT as u32..=Type::SDL_WINDOWEVENT as u32,
    Type::SDL_KEYDOWN as u32..=Type::SDL_TEXTINPUT as u32,
    Type::SDL_MOUSEMOTION as u32..=Type::SDL_MOUSEWHEEL as u32,
    Type::SDL_JOYAXISMOTION as u32..=Type::SDL_JOYDEVICEREMOVED as u32,
    Type::SDL_CONTROLLERAXISMOTION as u32..=Type::SDL_CONTROLLERTOUCHPADUP as u32,
    Type::SDL_FINGERDOWN as u32..=Type::SDL_FINGERMOTION as u32,
    Type::SDL_CLIPBOARDUPDATE as u32..=Type::SDL_CLIPBOARDUPDATE as u32,
    Type::SDL_DROPFILE as u32..=Type::SDL_DROPCOMPLETE as u32,
    Type::SDL_AUDIODEVICEADDED as u32..=Type::SDL_AUDIODEVICEREMOVED as u32,
    Type::SDL_RENDER_TARGETS_RESET as u32..=Type::SDL_RENDER_DEVICE_RESET as u32,
];

/// Like `EventPump::poll_event`, but never panics.
///
/// `sdl2` panics or aborts on text that is not UTF-8, and on buttons, keys and event types of a newer SDL. Here such
/// text is mended and the rest arrives as `Event::Unknown`, as do gestures, sensors and user events. If the hint
/// `SDL_IME_SUPPORT_EXTENDED_TEXT` is set, a composition longer than 31 bytes arrives whole.
pub fn poll_event(_pump: &mut EventPump) -> Option<Event> {
    let mut raw = sys::SDL_Event { padding: [0; 56] };
    // SAFETY: the pump proves that events are running and that this is SDL's thread.
    let found = unsafe { sys::SDL_PollEvent(&mut raw) } == 1;
    found.then(|| convert(raw))
}

fn convert(raw: sys::SDL_Event) -> Event {
    // SAFETY: SDL filled the union, every event starts with the common fields, and each other member is read only
    // under its own type. The scancode is read as a number, since it may be none of the enum's.
    unsafe {
        let sys::SDL_CommonEvent { type_, timestamp } = raw.common;
        let is = |kind: Type| type_ == kind as u32;
        if is(Type::SDL_TEXTINPUT) {
            return Event::TextInput { timestamp, window_id: raw.text.windowID, text: mend(&raw.text.text) };
        } else if is(Type::SDL_TEXTEDITING) {
            let sys::SDL_TextEditingEvent { windowID: window_id, text, start, length, .. } = raw.edit;
            return Event::TextEditing { timestamp, window_id, text: mend(&text), start, length };
        } else if is(Type::SDL_TEXTEDITING_EXT) {
            let sys::SDL_TextEditingExtEvent { windowID: window_id, text, start, length, .. } = raw.editExt;
            return Event::TextEditing { timestamp, window_id, text: take_string(text), start, length };
        }
        let convertible = if is(Type::SDL_KEYDOWN) || is(Type::SDL_KEYUP) {
            Key::from_scancode((&raw const raw.key.keysym.scancode).cast::<i32>().read()).is_some()
        } else if is(Type::SDL_CONTROLLERBUTTONDOWN) || is(Type::SDL_CONTROLLERBUTTONUP) {
            raw.cbutton.button <= PadButton::Touchpad as u8
        } else if is(Type::SDL_CONTROLLERAXISMOTION) {
            raw.caxis.axis <= PadAxis::RightTrigger as u8
        } else {
            KNOWN_TYPES.iter().any(|known| known.contains(&type_))
        };
        if convertible { Event::from_ll(raw) } else { Event::Unknown { timestamp, type_ } }
    }
}

/// The whole characters of a fixed buffer, which SDL may have cut in the middle of one.
fn mend(buffer: &[std::ffi::c_char]) -> String {
    let bytes: Vec<u8> = buffer.iter().map(|byte| byte.to_ne_bytes()[0]).take_while(|&byte| byte != 0).collect();
    bytes.utf8_chunks().map(|chunk| chunk.valid()).collect()
}

/// # Safety
/// `raw` is null, or a C string that SDL allocated and nobody else frees.
pub(super) unsafe fn take_string(raw: *mut std::ffi::c_char) -> String {
    if raw.is_null() {
        return String::new();
    }
    // SAFETY: the caller's promise. The text is copied before it is freed.
    unsafe {
        let text = CStr::from_ptr(raw).to_string_lossy().into_owned();
        sys::SDL_free(raw.cast());
        text
    }
}
