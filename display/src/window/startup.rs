//! Starts SDL, and creates a window with or without a GL context.

use super::{WindowOptions, to_sdl_error};
use crate::{Error, Result, backend::GlRenderer};
use sdl2::{
    Sdl, VideoSubsystem,
    video::{GLContext, GLProfile, Window},
};

/// It added the precise wheel deltas that `input` reads.
const MIN_SDL_VERSION: (u8, u8, u8) = (2, 0, 18);

/// Lower-case parts of the `GL_RENDERER` strings of rasterisers that run on the CPU.
const SOFTWARE_RENDERER_NAMES: [&str; 7] =
    ["llvmpipe", "softpipe", "swrast", "swr (", "swiftshader", "software r", "microsoft basic render"];

pub(super) fn start_video(is_hidden: bool) -> Result<(Sdl, VideoSubsystem)> {
    let version = sdl2::version::version();
    check_sdl_version((version.major, version.minor, version.patch))?;
    // SDL reads these when video starts. Each has a lower priority than its environment variable.
    // Window units are then scaled on Windows as on macOS, instead of the system stretching the pixels.
    sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
    // The program draws the composition, at any length, and the system draws the list of candidates.
    sdl2::hint::set("SDL_IME_SUPPORT_EXTENDED_TEXT", "1");
    sdl2::hint::set("SDL_IME_SHOW_UI", "1");
    let sdl = sdl2::init().map_err(to_sdl_error)?;
    let is_unset = |name| std::env::var_os(name).is_none_or(|value| value.is_empty());
    if is_hidden && cfg!(target_os = "linux") && is_unset("DISPLAY") && is_unset("WAYLAND_DISPLAY") {
        // Otherwise SDL probes Wayland, which prints an error, and may take over the console.
        sdl2::hint::set("SDL_VIDEODRIVER", "offscreen");
    }
    let video = sdl.video().map_err(Error::NoDisplay)?;
    // With no display SDL falls back on a driver that shows nothing, and a game would run invisibly.
    let driver = video.current_video_driver();
    if !is_hidden && matches!(driver, "offscreen" | "dummy" | "evdev") {
        return Err(Error::NoDisplay(format!("SDL has only its {driver} driver")));
    }
    if has_native_surface(&video) {
        // Otherwise SDL would present the CPU back end's frames through a GL texture.
        sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
    }
    Ok((sdl, video))
}

fn check_sdl_version(version @ (major, minor, patch): (u8, u8, u8)) -> Result<()> {
    let (min_major, min_minor, min_patch) = MIN_SDL_VERSION;
    let message = || {
        format!("SDL {major}.{minor}.{patch} is installed, but {min_major}.{min_minor}.{min_patch} or later is needed")
    };
    if version >= MIN_SDL_VERSION { Ok(()) } else { Err(Error::System(message())) }
}

/// Whether the video driver shows a window surface by itself. Others need an SDL renderer, which would recreate a
/// window that has our GL context.
pub(super) fn has_native_surface(video: &VideoSubsystem) -> bool {
    matches!(video.current_video_driver(), "x11" | "windows" | "offscreen" | "dummy")
}

pub(super) fn is_software_renderer(name: &str) -> bool {
    SOFTWARE_RENDERER_NAMES.iter().any(|part| name.to_lowercase().contains(part))
}

/// Creates a hidden window, so that a failed attempt with GL is never seen.
pub(super) fn create_window(video: &VideoSubsystem, options: &WindowOptions, has_gl: bool) -> Result<Window, String> {
    let mut builder = video.window(&options.title.replace('\0', ""), options.size[0], options.size[1]);
    builder.allow_highdpi().position_centered().hidden();
    if has_gl {
        builder.opengl();
    }
    if options.resizable {
        builder.resizable();
    }
    if options.fullscreen && !options.hidden {
        builder.fullscreen_desktop();
    }
    builder.build().map_err(|cause| cause.to_string())
}

pub(super) fn create_gl_window(
    video: &VideoSubsystem,
    options: &WindowOptions,
) -> Result<(Window, GLContext, GlRenderer)> {
    let attributes = video.gl_attr();
    attributes.set_context_profile(GLProfile::Core);
    attributes.set_context_version(3, 3);
    // macOS has only forward-compatible core contexts.
    attributes.set_context_flags().forward_compatible().set();
    attributes.set_depth_size(0);
    attributes.set_red_size(8);
    attributes.set_green_size(8);
    attributes.set_blue_size(8);
    let window = create_window(video, options, true).map_err(Error::NoOpenGl)?;
    let context = window.gl_create_context().map_err(Error::NoOpenGl)?;
    let renderer = GlRenderer::for_sdl(video)?.into_exclusive()?;
    Ok((window, context, renderer))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn software_rasterizers_are_recognized_by_name() {
        let software =
            ["llvmpipe (LLVM 15.0.6, 256 bits)", "Apple Software Renderer", "D3D12 (Microsoft Basic Render Driver)"];
        let hardware = ["NVIDIA H100/PCIe/SSE2", "AMD Radeon RX 6600 (navi23, LLVM 15.0.6, DRM 3.49)", "Apple M1"];
        assert_eq!([software.map(is_software_renderer), hardware.map(is_software_renderer)], [[true; 3], [false; 3]]);
    }

    #[test]
    fn an_old_sdl_is_rejected_with_both_versions() {
        let error = check_sdl_version((2, 0, 16)).unwrap_err();
        assert_eq!(error.to_string(), "SDL 2.0.16 is installed, but 2.0.18 or later is needed");
        assert!(check_sdl_version((2, 0, 18)).is_ok() && check_sdl_version((2, 24, 0)).is_ok());
    }
}
