//! Tests on a simulated disk that fails or loses power at a chosen operation.

mod disk;
mod model;
mod transient_faults;

use super::SaveData;
use serde::{Deserialize, Serialize};

/// A value that records which profile saved it, and when.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Stamp {
    owner: u32,
    serial: u32,
}

impl SaveData for Stamp {
    const VERSION: u32 = 1;
}
