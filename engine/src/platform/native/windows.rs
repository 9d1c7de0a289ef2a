//! Output for a program of the `windows` subsystem, which starts with no console.
#![allow(unsafe_code)]

use std::{io, os::windows::io::AsRawHandle, panic, ptr};
use windows_sys::Win32::{
    System::Console::{ATTACH_PARENT_PROCESS, AttachConsole},
    UI::WindowsAndMessaging::{MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW},
};

/// Calls `main` with output going to the terminal that started the program. With none, a panic shows a message box.
pub(super) fn run_with_parent_console<T>(main: impl FnOnce() -> T) -> T {
    // SAFETY: it takes no pointer. It fails harmlessly if the parent has no console, and keeps redirected handles.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    panic::catch_unwind(panic::AssertUnwindSafe(main)).unwrap_or_else(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        show_error_if_detached(&format!("The game panicked: {}", message.unwrap_or("unknown cause")));
        panic::resume_unwind(payload)
    })
}

/// Shows `message` in a message box if there is no standard error, as after a double click.
pub(super) fn show_error_if_detached(message: &str) {
    if io::stderr().as_raw_handle().is_null() {
        let text: Vec<u16> = message.replace('\0', "").encode_utf16().chain([0]).collect();
        // SAFETY: `text` is null-terminated. A null owner is allowed, and a null caption selects "Error".
        unsafe { MessageBoxW(ptr::null_mut(), text.as_ptr(), ptr::null(), MB_ICONERROR | MB_SETFOREGROUND) };
    }
}
