//! The built-in items.

mod binding;
mod button;
mod capture;
mod choice;
mod dialogue;
mod edit_box;
mod inventory;
mod key_caps;
mod keyboard;
mod label;
mod list_box;
mod picture;
mod rebinding;
mod slider;
mod tab_bar;
mod toggle;

pub use binding::KeyBinding;
pub use button::Button;
pub use choice::Choice;
pub use dialogue::Dialogue;
pub use edit_box::EditBox;
pub use inventory::{Inventory, ItemStack};
pub use label::Label;
pub use list_box::ListBox;
pub use picture::Picture;
pub use slider::Slider;
pub(super) use tab_bar::TabBar;
pub use toggle::Toggle;
