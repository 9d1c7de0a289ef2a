//! SVG drawings, as meshes that stay sharp and as images for sprites.
//!
//! `usvg` resolves units and references into plain paths. It has no layers, reads only older CSS, and reports what it
//! drops only to the log, so `source` first reads the XML and normalises it. `shapes` then converts the paths to
//! meshes, and `raster` to pixels.

mod backdrop;
mod css;
mod drawing;
mod layer_names;
mod limits;
mod measure;
mod normalize;
mod omissions;
mod raster;
mod references;
mod shapes;
mod source;
mod values;

#[cfg(any(feature = "ldtk", feature = "tiled"))]
pub(crate) use drawing::rasterize_file;
pub use drawing::{Svg, SvgLayer};

/// Runs a call into `usvg` or `resvg`, so that a file which fails one of their assertions is an ordinary error.
fn catch_panic<T>(call: impl FnOnce() -> T) -> Result<T, &'static str> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(call)).map_err(|_| "the SVG library failed on this drawing")
}
