//! Sprites, collision, menus, maps, scenery and scenes for 2D games.

mod app;
mod assets;
#[cfg(feature = "audio")]
mod audio;
mod body;
mod collision;
mod error;
mod follow_camera;
mod ghost;
#[cfg(doctest)]
mod manual;
pub mod menu;
mod notices;
#[cfg(sdl)]
mod overlay;
mod particles;
pub mod pathfinding;
mod platform;
pub mod prelude;
mod report;
mod road_map;
#[cfg(feature = "save")]
mod save;
mod scenery;
#[cfg(feature = "sheets")]
mod sheet;
mod sprite;
#[cfg(feature = "svg")]
mod svg;
pub mod tilemap;
pub mod translation;

pub use app::{
    App, CloseResponse, Frame, FrameStats, RunOptions, Runner, Scene, Tick, TouchButton, TouchPhase, WindowRequests,
};
pub use assets::{Assets, Live};
#[cfg(all(feature = "audio", not(target_arch = "wasm32")))]
pub use audio::AudioStream;
#[cfg(all(feature = "audio", sdl))]
pub use audio::Speakers;
#[cfg(feature = "audio")]
pub use audio::{
    Audio, AudioTransition, Bus, Ducking, Jukebox, Music, Playback, PlaybackState, Sound, SoundHandle, SoundOptions,
};
pub use body::{
    Body, Cell, Contact, Contacts, Controls, Moves, PlatformId, Platformer, Side, SlopePhysics, Stride, Surface,
    Terrain,
};
pub use collision::{BroadPhase, Collider, Polygon, RayHit, SpatialHash};
pub use common::{
    Bezier, Color, Crossing, Curve, Ease, FixedStep, Interpolate, Path, PathStep, Polyline, Rect, Segment, Spring,
    Timer, Transform, Tween, Vec2, create_unit_vector, ms, vec2,
};
pub use display::{
    Align, Backend, BlendMode, Camera, CameraView, Canvas, ColorTransform, DynamicTexture, Filter, Font, Gradient,
    Image, Light, Lighting, Mesh, NineSlice, Occluder, Pacing, Paint, Palette, PostEffect, PostProcess, Resolution,
    RichText, Shader, Span, Stroke, Target, TextStyle, Texture,
};
pub use error::{Error, Result};
pub use follow_camera::FollowCamera;
pub use ghost::Ghost;
#[doc(hidden)]
pub use include_dir;
pub use input::{Actions, Bindings, Control, Device, Input, Key, MouseButton, PadButton, Rumble};
#[cfg(sdl)]
pub use overlay::MenuOverlay;
pub use particles::{ParticleLook, ParticleStyle, Particles};
pub use platform::{Harness, format_link, get_arguments, run_main};
pub use report::{Report, ReportedItem};
pub use road_map::{LevelStatus, MapLevel, Road, RoadMap, RoadMapArt};
pub use scenery::{Backdrop, Ground, GroundCell, Mountain, MountainRange, noise};
#[cfg(feature = "sheets")]
pub use sheet::{Sheet, Slice, SliceKey, Tag};
pub use sprite::{Blit, Corner, Events, Origin, PlayOrder, Shape, Sprite, SpriteFrame, State, StateEnd};
#[cfg(feature = "svg")]
pub use svg::{Svg, SvgLayer};
pub use tilemap::TileMap;
pub use translation::{Text, Translations};
pub use {common, display, input};
#[cfg(feature = "save")]
pub use {
    save::{Loaded, Profiles, SaveData, SaveError, Saves},
    toml,
};
