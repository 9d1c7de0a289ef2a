//! Animated pictures that move and collide.
//!
//! A [`Sprite`] plays one of its [`State`]s, and a state is a list of [`SpriteFrame`]s with what happens at their end.

mod animation;
mod drawing;
mod events;
mod frame;
mod object;
mod placement;
mod shape;
mod state;
mod states;
mod timeline;

pub use drawing::Blit;
pub use events::{Events, StateEnd};
pub use frame::SpriteFrame;
pub use object::{Corner, Origin, Sprite};
pub use shape::Shape;
pub use state::State;
pub use timeline::PlayOrder;
