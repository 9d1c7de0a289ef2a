//! The JSON of Aseprite and TexturePacker, with frames as a hash or an array, on one page or several.

mod frame;
mod records;
mod tags;

use super::Sheet;
use crate::{Assets, Result, SpriteFrame};
use display::Texture;
use records::{MAX_FRAMES, PageRecord, SheetRecord};
use std::{
    collections::{BTreeMap, HashMap, hash_map::Entry},
    path::{Path, PathBuf},
};

/// The most pages in a sheet.
const MAX_PAGES: usize = 64;
/// The largest file: a thousand bytes for each of the most frames.
const MAX_BYTES: u64 = 64 << 20;

/// Collects the frames of a sheet's files.
struct Reader<'a> {
    assets: &'a Assets,
    textures: HashMap<PathBuf, Texture>,
    page_count: usize,
    frames: Vec<SpriteFrame>,
    frame_names: Vec<String>,
    animations: BTreeMap<String, Vec<String>>,
    warnings: Vec<String>,
}

pub fn read_sheet(assets: &Assets, path: &Path) -> Result<Sheet> {
    let (textures, frames, frame_names, animations, warnings) = Default::default();
    let mut reader = Reader { assets, textures, page_count: 0, frames, frame_names, animations, warnings };
    let meta = reader.read_file(path)?;
    let (tags, slices) = tags::convert_tags(meta.frame_tags, meta.slices, &reader.frame_names, &mut reader.warnings);
    // Each file of a multipack lists all the others, so their own lists are not followed.
    let mut read_paths = vec![path.to_owned()];
    for name in meta.related_multi_packs {
        let related_path = assets.resolve_case(&Assets::beside(path, &name), &mut reader.warnings);
        if !read_paths.contains(&related_path) {
            reader.read_file(&related_path)?;
            read_paths.push(related_path);
        }
    }
    let Reader { frames, frame_names, animations, warnings, .. } = reader;
    let mut sheet = Sheet::new(frames, tags, slices, warnings).map_err(|cause| assets.invalid(path, cause))?;
    let indices: HashMap<_, _> = frame_names.iter().enumerate().rev().map(|(index, name)| (name, index)).collect();
    for (name, frames) in animations {
        match frames.iter().map(|frame| indices.get(frame).copied().ok_or(frame)).collect() {
            Ok(frames) => sheet.sequences.push((name, frames)),
            Err(frame) => {
                sheet.warnings.push(format!("the animation {name:?} is left out: it lacks its frame {frame:?}"))
            }
        }
    }
    sheet.frame_names = frame_names;
    Ok(sheet)
}

impl Reader<'_> {
    /// Adds the frames and animations of one file, and returns its metadata.
    fn read_file(&mut self, path: &Path) -> Result<records::MetaRecord> {
        let text = self.assets.read_text_with_limit(path, MAX_BYTES)?;
        let SheetRecord { frames, textures, animations, mut meta } = serde_json::from_str(&text).map_err(|cause| {
            self.assets.invalid(path, format!("it cannot be read as a sheet from Aseprite or TexturePacker: {cause}"))
        })?;
        let pages: Vec<_> =
            frames.map(|frames| PageRecord { image: meta.image.take(), frames }).into_iter().chain(textures).collect();
        self.page_count += pages.len().max(1);
        let frame_count = self.frames.len() + pages.iter().map(|page| page.frames.0.len()).sum::<usize>();
        if self.page_count > MAX_PAGES || frame_count > MAX_FRAMES {
            return Err(self
                .assets
                .invalid(path, format!("it is over the limit of {MAX_FRAMES} frames on {MAX_PAGES} pages")));
        }
        pages.into_iter().try_for_each(|page| self.add_page(page, path))?;
        for (name, frames) in animations {
            // Some packers list only each file's own part of an animation.
            let known_frames = self.animations.entry(name).or_default();
            if *known_frames != frames {
                known_frames.extend(frames);
            }
        }
        Ok(meta)
    }

    fn add_page(&mut self, page: PageRecord, path: &Path) -> Result<()> {
        let image_path = self.find_image(path, page.image.as_deref())?;
        let texture = match self.textures.entry(image_path) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let texture = self.assets.texture(entry.key())?;
                entry.insert(texture)
            }
        };
        if let Some(record) = page.frames.0.iter().find(|record| record.has_fractional_region()) {
            self.warnings.push(format!("frames such as {:?} are rounded to whole pixels", record.filename));
        }
        for record in page.frames.0 {
            let describe_error = |cause| format!("frame {} ({:?}): {cause}", self.frames.len(), record.filename);
            let frame =
                record.create_frame(texture).map_err(|cause| self.assets.invalid(path, describe_error(cause)))?;
            self.frames.push(frame);
            self.frame_names.push(record.filename);
        }
        Ok(())
    }

    /// `meta.image` is often a path on the author's machine, or the name that the image had before it was renamed.
    fn find_image(&mut self, sheet: &Path, name: Option<&str>) -> Result<PathBuf> {
        let name = name.filter(|name| !name.is_empty());
        let as_written = name.map(|name| Assets::beside(sheet, name));
        let beside = name.and_then(|name| name.rsplit(['/', '\\']).next()).map(|name| Assets::beside(sheet, name));
        let is_absolute = name.is_some_and(|name| name.starts_with(['/', '\\']) || name.contains(':'));
        let named_paths = if is_absolute { [beside, as_written] } else { [as_written, beside] };
        let fallback_paths = ["png", "bmp"].map(|extension| sheet.with_extension(extension));
        for (candidate, is_fallback) in
            named_paths.into_iter().flatten().zip([false; 2]).chain(fallback_paths.into_iter().zip([true; 2]))
        {
            let path = self.assets.resolve_case(&candidate, &mut self.warnings);
            if self.assets.contains(&path) {
                let replaced_name = name.filter(|_| is_fallback);
                self.warnings.extend(
                    replaced_name.map(|name| format!("its image {name:?} is missing, so {} is used", path.display())),
                );
                return Ok(path);
            }
        }
        let cause = name.map_or("it names no image".into(), |name| format!("its image {name:?} is missing"));
        Err(self.assets.invalid(sheet, format!("{cause}, and there is no {}", sheet.with_extension("png").display())))
    }
}
