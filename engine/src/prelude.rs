//! The types that most games use: `use engine::prelude::*;`.
//!
//! It leaves out `Result`, `Error` and `Path`, which would shadow the standard library's.

pub use crate::{
    Actions, Align, App, Assets, Bindings, BlendMode, Body, Camera, CameraView, Canvas, Color, ColorTransform, Ease,
    Filter, FollowCamera, Font, Frame, Gradient, Image, Input, Key, Light, Lighting, Live, Mesh, MouseButton,
    PadButton, Palette, PostEffect, PostProcess, Rect, Report, Resolution, RichText, RunOptions, Scene, Span, Spring,
    Sprite, State, Stroke, Target, Terrain, TextStyle, Texture, Tick, TileMap, Timer, Transform, Translations, Tween,
    Vec2, create_unit_vector,
    menu::{Menu, Page, Theme},
    ms, tr, vec2,
};
#[cfg(feature = "audio")]
pub use crate::{Bus, Music, Sound, SoundHandle, SoundOptions};
