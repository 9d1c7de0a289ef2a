//! What drives a [`Runner`](crate::Runner): an SDL window, a headless run, a browser page or the test harness.

mod harness;
mod image_diff;
#[cfg(not(web))]
mod native;
mod screenshot;
#[cfg(web)]
pub(crate) mod web;

pub use harness::Harness;

use crate::{App, Result, Scene};
#[cfg(not(web))]
use native as current;
use std::{ffi::OsString, process::ExitCode};
#[cfg(web)]
use web as current;

impl App {
    /// Runs until the last scene is popped, a scene quits, the window is closed, the process gets SIGINT or SIGTERM,
    /// or a headless script ends. In a browser it hands the loop to the page and does not return.
    ///
    /// # Errors
    /// There is no display, GL was requested and is missing, a file of the [`RunOptions`](crate::RunOptions) fails, or
    /// a scene returns an error. Without the feature `sdl2`, only a headless run is possible.
    pub fn run(self, scene: impl Scene) -> Result<()> {
        self.run_with((), scene)
    }

    /// As [`run`](Self::run), with state of your own that every scene reaches as [`Tick::shared`](crate::Tick::shared).
    /// It is returned at the end.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_with<S: 'static>(self, shared: S, scene: impl Scene<S>) -> Result<S> {
        current::run_app(&self, shared, scene)
    }
}

/// Runs the body of a game's `main`, so that its log, its error or its panic reaches the player on every platform.
///
/// | Platform | Log of warnings | Fatal error |
/// |---|---|---|
/// | Desktop | Standard error, filtered by `RUST_LOG` | Standard error, and exit code 1 |
/// | Windows with `#![windows_subsystem = "windows"]` | The terminal that started it | That terminal, or a message box |
/// | Browser | The console | The page |
///
/// A logger that is already set is kept.
pub fn run_main(main: impl FnOnce() -> Result<()>) -> ExitCode {
    let Err(error) = current::run_in_process(main) else { return ExitCode::SUCCESS };
    current::report_fatal_error(&error.to_string());
    ExitCode::FAILURE
}

/// Returns the command line, starting with the program's name. In a browser it holds `--NAME=VALUE` for each URL
/// parameter that is in `url_parameter_names` and has a value. A link can set those, so never list one that is a path.
pub fn get_arguments(url_parameter_names: &[&str]) -> Vec<OsString> {
    current::get_arguments(url_parameter_names)
}

/// In a browser, returns the page's URL with one parameter, which [`get_arguments`] reads back. Elsewhere it returns
/// `None`.
pub fn format_link(parameter_name: &str, value: &str) -> Option<String> {
    current::format_link(parameter_name, value)
}
