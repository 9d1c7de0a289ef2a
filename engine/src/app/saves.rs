//! Selects the saves for a run, so that a script never modifies the player's files by default.

use super::{App, RunOptions};
use crate::Saves;
use std::path::PathBuf;

const UNSAVED_REPLAY_NOTICE: &str = "The replay has ended. It ran on a copy of your saves, so nothing will be saved.";

impl App {
    /// Sets the [`options`](Self::options), and opens the saves that are safe for them.
    ///
    /// | Run | Saves |
    /// |---|---|
    /// | Any, with a `data_directory` | That directory |
    /// | Headless | Empty, in memory |
    /// | A replay in a window | An in-memory copy of the player's. A notice says so when the player takes over |
    /// | Otherwise | [`Saves::for_game`] of `game_name` |
    ///
    /// ```
    /// let options = engine::RunOptions { headless: true, ..Default::default() }; // or RunOptions::from_args()
    /// let (app, saves) = engine::App::new("Demo", [640, 360]).open_saves(options, "my-game", None);
    /// assert_eq!(saves.folder(), None);
    /// ```
    pub fn open_saves(
        mut self,
        options: RunOptions,
        game_name: &str,
        data_directory: Option<PathBuf>,
    ) -> (Self, Saves) {
        let saves = match data_directory {
            Some(directory) => Saves::in_folder(directory),
            None if options.headless => Saves::in_memory(),
            None if options.replay.is_some() => {
                self.takeover_notice = Some(UNSAVED_REPLAY_NOTICE);
                Saves::copy_game_to_memory(game_name)
            }
            None => Saves::for_game(game_name),
        };
        (self.options(options), saves)
    }
}
