//! Assets, reloading, and the file formats.

mod aseprite;
mod aseprite_writer;
mod assets;
mod fonts;
mod images;
mod ldtk;
mod map_drawing;
mod map_references;
mod maps;
mod orientations;
mod sheets;
mod support;
mod svg;
mod worlds;
