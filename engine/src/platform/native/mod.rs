//! Desktop processes: a run in an SDL window, or a headless one.

#[cfg(sdl)]
mod sdl;
mod session;
mod signals;
mod timings;
#[cfg(windows)]
mod windows;

use super::screenshot::create_screenshotter;
use crate::{App, Error, Result, Runner, Scene};
use session::Session;
use signals::Signals;
use std::ffi::OsString;

/// These libraries warn about details of files that load correctly.
const DEFAULT_LOG_FILTER: &str = "warn,usvg=error,resvg=error,symphonia=error,fontdb=error,cosmic_text=error";

/// Calls `main` with logging set up.
pub(super) fn run_in_process(main: impl FnOnce() -> Result<()>) -> Result<()> {
    #[cfg(windows)]
    let main = || windows::run_with_parent_console(main);
    _ = env_logger::try_init_from_env(env_logger::Env::default().default_filter_or(DEFAULT_LOG_FILTER));
    main()
}

pub(super) fn report_fatal_error(message: &str) {
    eprintln!("error: {message}");
    #[cfg(windows)]
    windows::show_error_if_detached(message);
}

pub(super) fn get_arguments(_url_parameter_names: &[&str]) -> Vec<OsString> {
    std::env::args_os().collect()
}

pub(super) fn format_link(_parameter_name: &str, _value: &str) -> Option<String> {
    None
}

pub(super) fn run_app<S: 'static>(app: &App, shared: S, scene: impl Scene<S>) -> Result<S> {
    let signals = Signals::install_handlers().map_err(Error::other)?;
    let session = Session::new(&app.options)?;
    let mut runner = app.create_runner(shared, scene)?;
    let result = match app.options.headless {
        true => run_headless(app, &mut runner, session, &signals),
        #[cfg(sdl)]
        false => sdl::run_window(app, &mut runner, session, &signals),
        #[cfg(not(sdl))]
        false => Err(Error::other("a window needs the feature `sdl2` of `engine`: enable it, or drive a `Runner`")),
    };
    // After an error the scenes still exit, so that they can save.
    result.and(runner.finish())
}

fn run_headless<S: 'static>(app: &App, runner: &mut Runner<S>, mut session: Session, signals: &Signals) -> Result<()> {
    let mut screenshotter = create_screenshotter(app.options.backend)?;
    let capture = &mut |canvas: &_| screenshotter.capture(canvas);
    if !session.is_replaying() && !runner.has_quit() {
        session.run_tick(runner)?;
    }
    while !runner.has_quit() && !signals.is_received() && session.advance_script(runner, capture)? {
        session.run_tick(runner)?;
    }
    session.finish(runner, capture)
}
