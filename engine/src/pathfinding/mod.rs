//! Shortest paths, flow fields and line of sight, on square, staggered and hexagonal grids.

mod a_star;
mod cost_grid;
mod flow_field;
mod sight;

pub use cost_grid::CostGrid;
pub use flow_field::FlowField;
