//! Tests that need a second process start their own binary again, and the same test plays the other part.

use std::{env, path::PathBuf, process::Command};

const FOLDER: &str = "RIDGELINE_TEST_CHILD";

/// In the second process, the folder that the first one gave it.
pub fn folder() -> Option<PathBuf> {
    env::var_os(FOLDER).map(PathBuf::from)
}

/// The command that runs the current test again, with [`folder`] set.
pub fn command(folder: &std::path::Path) -> Command {
    let thread = std::thread::current();
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", thread.name().unwrap(), "--nocapture", "--quiet"]).env(FOLDER, folder);
    command
}
