//! `App` and its `Harness`, with a small game of a title, a level and a pause page.

#[path = "../support/child.rs"]
mod child;
mod drawing;
mod game;
mod headless;
mod lifecycle;
mod runner;
mod scenes;
mod screenshots;
mod touch;
#[cfg(all(target_os = "linux", sdl))]
mod window;
