//! Aseprite's own files, read by the format's specification (`docs/ase-file-specs.md` in Aseprite's sources).
//!
//! `document` lists what the file holds and unpacks no cel. `compose` then flattens each frame as Aseprite exports it.

mod blend;
mod bytes;
mod compose;
mod document;

use super::Sheet;
use crate::SpriteFrame;
use display::{Image, Texture};
use document::Document;

pub fn read_sheet(file: &[u8]) -> Result<Sheet, String> {
    let document = Document::read(file)?;
    compose::check_cost(&document)?;
    Sheet::check(document.frames.len(), &document.tags)?;
    let create_frame =
        |index| Ok(SpriteFrame::new(&Texture::from(render_frame(&document, index)?), document.frames[index].time));
    let frames = (0..document.frames.len()).map(create_frame).collect::<Result<_, String>>()?;
    Sheet::new(frames, document.tags, document.slices, document.warnings)
}

/// Returns the image that a map editor shows for the file. What it leaves out is added to `warnings`.
#[cfg(any(feature = "ldtk", feature = "tiled"))]
pub fn read_first_frame(
    assets: &crate::Assets,
    path: &std::path::Path,
    warnings: &mut Vec<String>,
) -> crate::Result<Image> {
    let file = assets.read(path)?;
    let image = Document::read(&file).and_then(|mut document| {
        document.frames.truncate(1);
        compose::check_cost(&document)?;
        warnings.extend(document.warnings.iter().map(|warning| format!("{}: {warning}", path.display())));
        render_frame(&document, 0)
    });
    image.map_err(|cause| assets.invalid(path, cause))
}

fn render_frame(document: &Document, index: usize) -> Result<Image, String> {
    let frame = document.frames.get(index).ok_or("it has no frames")?;
    let pixels = compose::flatten(document, frame).map_err(|cause| format!("frame {index}: {cause}"))?;
    Image::new(document.width as u32, document.height as u32, pixels.into_flattened())
        .map_err(|cause| cause.to_string())
}
