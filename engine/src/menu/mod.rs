//! Menus that work with a mouse, a keyboard or a gamepad alone.
//!
//! A [`Menu`] shows [`Page`]s, a page holds [`Item`]s, and an update returns the messages of your own type that the
//! items sent. A page that a link leads to belongs to that link, so pages need no ids.
//!
//! ```
//! use engine::input::{Event, Input, Key};
//! use engine::menu::{Menu, Page};
//!
//! #[derive(Clone, Debug, PartialEq)]
//! enum Msg { Play, Music(f32) }
//!
//! let options = Page::new("Options").slider("Music", 0.8, Msg::Music).back("Back");
//! let mut menu = Menu::new(Page::new("Ridgeline").button("Play", Msg::Play).link("Options", options));
//!
//! let mut input = Input::new();
//! input.push(Event::KeyDown(Key::Return));
//! input.push(Event::KeyUp(Key::Return));
//! input.tick(engine::ms(16));
//! assert_eq!(menu.update_with(&mut input, engine::ms(16), [640.0, 360.0]), [Msg::Play]);
//! ```

mod badge;
mod build;
mod cursor;
mod dispatch;
mod draw;
mod editor;
mod focus;
mod grid_layout;
mod items;
mod layout;
mod lookup;
mod page_layout;
mod painter;
mod pixel_art;
mod pixel_font;
mod pointer;
mod prebuilt_pages;
#[cfg(feature = "save")]
mod profiles;
mod prompts;
mod scene;
mod scroll;
mod signal;
mod skin;
mod stack;
mod tabs;
mod theme;
mod tooltip;
mod translation;
mod tree;
mod update;
mod words;

pub use crate::notices::Notices;
pub use cursor::Cursor;
pub use items::{
    Button, Choice, Dialogue, EditBox, Inventory, ItemStack, KeyBinding, Label, ListBox, Picture, Slider, Toggle,
};
pub use painter::Painter;
#[cfg(feature = "save")]
pub use profiles::ProfileRequest;
pub use prompts::ItemPrompts;
pub use signal::{Feedback, Nav, Signal};
pub use skin::{ItemState, Skin};
pub use stack::Menu;
pub use theme::{Colors, Metrics, Skins, Theme};
pub use tooltip::Tooltip;
pub use tree::{Context, Item, Page};
pub use words::Words;
