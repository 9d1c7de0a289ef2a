//! The pages of the manual, so that their examples are compiled and run.

#[doc = include_str!("../../docs/app.md")]
mod app {}

#[doc = include_str!("../../docs/embedding.md")]
mod embedding {}

#[doc = include_str!("../../docs/input.md")]
mod input {}

#[doc = include_str!("../../docs/menus.md")]
mod menus {}

#[doc = include_str!("../../docs/translation.md")]
mod translation {}

#[cfg(feature = "save")]
#[doc = include_str!("../../docs/saves.md")]
mod saves {}

#[cfg(feature = "audio")]
#[doc = include_str!("../../docs/sound.md")]
mod sound {}

#[doc = include_str!("../../docs/movement.md")]
mod movement {}

#[doc = include_str!("../../docs/tweens.md")]
mod tweens {}

#[doc = include_str!("../../docs/road-map.md")]
mod road_map {}

#[doc = include_str!("../../docs/sprites.md")]
mod sprites {}

#[doc = include_str!("../../docs/drawing.md")]
mod drawing {}

#[doc = include_str!("../../docs/effects.md")]
mod effects {}

#[doc = include_str!("../../docs/scenery.md")]
mod scenery {}

#[cfg(feature = "tiled")]
#[doc = include_str!("../../docs/maps.md")]
mod maps {}

#[cfg(all(feature = "sheets", feature = "svg", feature = "tiled"))]
#[doc = include_str!("../../docs/files.md")]
mod files {}

#[doc = include_str!("../../docs/platforms.md")]
mod platforms {}

#[doc = include_str!("../../docs/tutorial.md")]
mod tutorial {}

#[doc = include_str!("../../README.md")]
mod readme {}
