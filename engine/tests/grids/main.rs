//! Autotiling and path-finding, through the public API.

mod autotiling;
mod pathfinding;
