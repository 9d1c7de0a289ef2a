//! Saved games and settings that survive a crash, a power cut and a second instance of the game.
//!
//! No call destroys another profile's data, or a file that is unreadable or from a newer version. From the bottom up:
//!
//! - `storage` has the primitive file operations, on a directory, in a browser's storage or in memory.
//! - `store` builds the crash-safe protocol on them: a main file and a backup for each save.
//! - `format` converts between bytes and a game's types, through `value`.
//! - `saves` is the synchronous, typed API.
//! - `write_back` serves `profiles` from a snapshot in memory, and `worker` applies its changes to the storage.

mod error;
mod file_names;
mod format;
mod profile_list;
mod profiles;
mod saves;
#[cfg(test)]
mod simulation;
mod storage;
mod store;
mod value;
mod worker;
mod write_back;

pub use error::SaveError;
pub use format::SaveData;
pub use profiles::Profiles;
pub use saves::{Loaded, Saves};
