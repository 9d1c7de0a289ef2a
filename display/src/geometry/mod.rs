//! Converts paths to flattened outlines, which both back ends fill.

mod detail_level;
mod interval_index;
mod outline;
mod path_style;
mod stroke;

pub use outline::FillRule;
pub use stroke::{Cap, Join, Stroke};
pub(crate) use {
    detail_level::DetailLevel,
    interval_index::IntervalIndex,
    outline::{CHUNKS_PER_GROUP, Outline, OutlineKind},
    path_style::{PathStyle, list_tagged_points},
};
