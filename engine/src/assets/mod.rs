//! The source of a game's files, and reloading them when they change.

mod case_folding;
mod live;
mod source;
mod watch;

pub use live::Live;
pub use source::Assets;
