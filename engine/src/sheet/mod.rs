//! Sprite sheets: Aseprite's own files, and the JSON that Aseprite and TexturePacker export.

#[cfg(feature = "aseprite")]
mod aseprite;
mod contents;
mod json;
mod load;
mod slice;

#[cfg(all(feature = "aseprite", any(feature = "ldtk", feature = "tiled")))]
pub(crate) use aseprite::read_first_frame;
pub use contents::{Sheet, Tag};
pub use slice::{Slice, SliceKey};
