use display::Backend;
use std::path::PathBuf;

/// How a game is run. With these on its command line, any game can be replayed, captured and checked: take them from
/// `from_args`, or flatten them into your own `clap` parser. In a browser only `debug_overlay` applies.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::Parser), command(about = None, long_about = None))]
pub struct RunOptions {
    /// No window and no sound: run the script as fast as possible, then exit. With no script, one tick runs.
    #[cfg_attr(feature = "cli", arg(long))]
    pub headless: bool,
    /// A script to play instead of the player's input. In a window, the player takes over at its end.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub replay: Option<PathBuf>,
    /// Where to write the input as a script.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub record: Option<PathBuf>,
    /// Where to save the last frame as a PNG.
    #[cfg_attr(feature = "cli", arg(long, value_name = "PNG"))]
    pub screenshot: Option<PathBuf>,
    /// The directory where a script's `shot NAME` saves `NAME.png`. Without it, those lines do nothing.
    #[cfg_attr(feature = "cli", arg(long, value_name = "DIR"))]
    pub shots: Option<PathBuf>,
    /// Print one line of JSON at the end: `ticks`, `focus`, `backend`, and the fields that the scenes report.
    #[cfg_attr(feature = "cli", arg(long))]
    pub state: bool,
    /// The back end that draws. The default is the variable `RIDGELINE_BACKEND`, or else `auto`.
    #[cfg_attr(feature = "cli", arg(long, value_name = "auto|gl|cpu"))]
    pub backend: Option<Backend>,
    /// Show frame times, draw counts and colliders from the start. F3 toggles them.
    #[cfg_attr(feature = "cli", arg(long))]
    pub debug_overlay: bool,
    /// Print the median, 99th percentile and maximum duration of ticks and frames to standard error at the end.
    #[cfg_attr(feature = "cli", arg(long))]
    pub timings: bool,
}

#[cfg(feature = "cli")]
impl RunOptions {
    /// Parses the program's command line, where each field is a flag. After `--help` or bad usage it exits the process.
    pub fn from_args() -> Self {
        clap::Parser::parse()
    }
}
