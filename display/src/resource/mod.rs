//! Reference-counted handles to images, textures, meshes and shaders. None has a lifetime or needs a context.

mod dynamic_texture;
mod image;
#[cfg(feature = "image")]
mod image_file;
mod mesh;
mod mipmap;
mod paint;
mod palette;
mod shader;
mod target;
mod texture;
mod texture_data;

pub use self::image::Image;
pub use dynamic_texture::DynamicTexture;
pub use mesh::{Mesh, MeshBuilder, MeshVertex};
pub use paint::{Gradient, Paint};
pub use palette::Palette;
pub use shader::{Shader, ShaderHistory};
pub use target::Target;
pub use texture::{Filter, Texture};
pub(crate) use {
    self::image::check_size,
    mesh::{MeshGeometry, MeshShape},
    paint::GradientAxis,
    shader::{MAX_SHADER_TEXTURE_COUNT, ShaderSource},
    texture_data::{PIXEL_PADDING, Pixel, PixelStore, TextureData, Usage, premultiply, unpremultiply},
};
