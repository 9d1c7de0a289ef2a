//! Pixel tests on the CPU back end. Most modules are shared with `gl.rs`.

mod backend_choice;
mod bitmap_fonts;
mod compositing;
mod effects;
mod meshes;
mod non_finite_input;
mod order;
mod pixel_buffers;
mod pixel_grid;
mod reference;
mod rich_text;
mod shapes;
mod snapshots;
mod sprites;
mod support;
mod targets;
mod text;
mod textures;
mod views;

const BACKEND: display::Backend = display::Backend::Cpu;
