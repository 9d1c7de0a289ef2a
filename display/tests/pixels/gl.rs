//! Pixel tests on the GL back end, with a real context. A test that gets none fails.

mod atlas;
mod batching;
mod bitmap_fonts;
mod compositing;
mod effects;
mod meshes;
mod non_finite_input;
mod order;
mod pixel_grid;
mod rich_text;
mod shaders;
mod shapes;
mod snapshots;
mod sprites;
mod support;
mod targets;
mod text;
mod textures;
mod views;

const BACKEND: display::Backend = display::Backend::Gl;
