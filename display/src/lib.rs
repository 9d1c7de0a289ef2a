//! A 2D renderer with two back ends: batched OpenGL 3.3, and a threaded SIMD rasteriser that needs no GPU.
//!
//! A [`Canvas`] records draws as a display list. A [`Renderer`] draws it with GL, in this crate's own `Window` or in
//! your context, whose state it restores. A [`CpuRenderer`] draws it into any pixel buffer.
//!
//! ```
//! use display::{Canvas, Color, CpuRenderer, Image, Texture};
//!
//! let block = Texture::new(&Image::from_fn(16, 16, |_, _| Color::hex(0xe0a040))?);
//! let mut canvas = Canvas::new((640, 360));
//! canvas.clear(Color::hex(0x203050));
//! canvas.draw(&block, [40.0, 40.0]).size([96.0, 16.0]).repeat([16.0, 16.0]).layer(1);
//! canvas.circle([300.0, 80.0], 30.0, Color::WHITE);
//! assert_eq!(CpuRenderer::new().capture(&canvas)?.pixel(300, 80), Color::WHITE);
//! # Ok::<(), display::Error>(())
//! ```

mod backend;
mod cache;
mod camera;
mod canvas;
mod display_list;
mod effects;
mod error;
mod geometry;
mod resource;
#[cfg(feature = "text")]
mod text;
mod viewport;
#[cfg(feature = "sdl2")]
mod window;
mod window_options;

pub use backend::{AlphaMode, Backend, ChannelOrder, CpuRenderer, PixelBuffer, Renderer, Stats};
pub use camera::{Camera, CameraView};
pub use canvas::{Canvas, Draw, DrawMesh, DrawNineSlice, DrawPath, DrawShape, NineSlice};
pub use common::{self, Color, Path, Rect, Transform, Vec2, vec2};
pub use display_list::{BlendMode, ColorTransform};
pub use effects::{Light, Lighting, Occluder, PostEffect, PostProcess};
pub use error::{Error, Result};
pub use geometry::{Cap, FillRule, Join, Stroke};
pub use resource::{
    DynamicTexture, Filter, Gradient, Image, Mesh, MeshBuilder, MeshVertex, Paint, Palette, Shader, ShaderHistory,
    Target, Texture,
};
pub use viewport::{Resolution, Viewport};
#[cfg(feature = "sdl2")]
pub use window::{CanvasOverlay, Screenshotter, Window};
pub use window_options::{Pacing, WindowOptions};
#[cfg(feature = "text")]
pub use {
    canvas::{DrawRichText, DrawText, DrawTextLayout},
    text::{Align, Font, RichText, Span, TextLayout, TextStyle},
};
