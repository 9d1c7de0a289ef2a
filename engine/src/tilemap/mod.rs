//! Tile maps: a model that code can build, and readers that build it from Tiled and LDtk files.

// Some crate-private parts of the model serve only one reader.
#![cfg_attr(not(all(feature = "tiled", feature = "ldtk")), allow(dead_code))]

mod autotile;
mod draw;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod formats;
mod grid;
mod layer;
mod layout;
mod map;
mod object;
mod orientation;
mod properties;
mod terrain;
mod tile_image;
mod tile_ref;
mod tileset;
mod wang;
mod world;

pub use autotile::Autotiler;
pub use grid::Grid;
pub use layer::MapLayer;
pub use layout::GridLayout;
pub use map::TileMap;
pub use object::{MapObject, ObjectShape};
pub(crate) use orientation::LATTICE_STEPS;
pub use orientation::{Orientation, Stagger};
pub use properties::{Properties, Property};
pub use tile_ref::TileRef;
pub use tileset::{Tile, Tileset};
pub use wang::WangSet;
pub use world::{Direction, Level, World};
