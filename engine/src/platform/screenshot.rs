//! Screenshots with no window.

use crate::{Error, Result};
use display::{Backend, Canvas, Image};
use std::{fs, io, path::Path};

#[cfg(not(sdl))]
pub(super) use display::CpuRenderer as Screenshotter;
#[cfg(sdl)]
pub(super) use display::Screenshotter;

/// Something that can render a canvas to an image.
#[cfg_attr(web, allow(dead_code))]
pub(super) type Capture<'a> = &'a mut dyn FnMut(&Canvas) -> display::Result<Image>;

pub(super) fn create_screenshotter(backend: Option<Backend>) -> Result<Screenshotter> {
    #[cfg(sdl)]
    return Ok(Screenshotter::new(backend)?);
    #[cfg(not(sdl))]
    match Backend::resolve(backend)? {
        Backend::Gl => Err(Error::other("the `gl` back end needs the feature `sdl2` of `engine`")),
        Backend::Auto | Backend::Cpu => Ok(Screenshotter::new()),
    }
}

pub(super) fn save_image(image: &Image, path: &Path) -> Result<()> {
    create_parent_directory(path).map_err(|cause| Error::Io { file: path.into(), cause })?;
    Ok(image.save(path)?)
}

pub(super) fn create_parent_directory(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}
