//! Presents the CPU back end's frames on a window's surface.
//!
//! The safe wrapper in `sdl2` needs the event pump, which belongs to the program.
#![allow(unsafe_code)]

use super::to_sdl_error;
use crate::{AlphaMode, ChannelOrder, PixelBuffer, Result};
use sdl2::{
    pixels::PixelFormatEnum,
    surface::{Surface, SurfaceRef},
    sys,
    video::Window,
};

/// Calls `draw` with the pixels of the window's surface, and shows them.
pub(super) fn present_surface(window: &mut Window, draw: impl FnOnce(PixelBuffer) -> Result<()>) -> Result<()> {
    // SAFETY: the window is valid. Its surface stays valid until events are pumped, which cannot happen in this function.
    let surface =
        unsafe { sys::SDL_GetWindowSurface(window.raw()).as_mut().map(|surface| SurfaceRef::from_ll_mut(surface)) };
    let surface = surface.ok_or_else(|| to_sdl_error(sdl2::get_error()))?;
    let draw_into = |surface: &mut SurfaceRef, order| {
        let (size, stride) = (surface.size(), surface.pitch() as usize);
        surface.with_lock_mut(|bytes| draw(PixelBuffer::new(bytes, size, stride, order, AlphaMode::Opaque)?))
    };
    match surface.pixel_format_enum() {
        PixelFormatEnum::RGB888 | PixelFormatEnum::ARGB8888 => draw_into(surface, ChannelOrder::Bgra)?,
        PixelFormatEnum::BGR888 | PixelFormatEnum::ABGR8888 => draw_into(surface, ChannelOrder::Rgba)?,
        // A 16-bit or 30-bit display.
        _ => {
            let mut frame =
                Surface::new(surface.width(), surface.height(), PixelFormatEnum::RGB888).map_err(to_sdl_error)?;
            draw_into(&mut frame, ChannelOrder::Bgra)?;
            frame.blit(None, surface, None).map_err(to_sdl_error)?;
        }
    }
    // SAFETY: the window is valid.
    if unsafe { sys::SDL_UpdateWindowSurface(window.raw()) } != 0 {
        // A resize invalidates the surface, and the next frame gets a new one.
        log::debug!("the window's surface cannot be shown: {}", sdl2::get_error());
    }
    Ok(())
}
