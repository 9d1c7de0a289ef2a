//! Draws a canvas over a host's `WindowCanvas`.
//!
//! It calls SDL directly, since a safe `sdl2` texture borrows its creator and so cannot be stored beside it.
#![allow(unsafe_code)]

use super::to_sdl_error;
use crate::{
    AlphaMode, Canvas, ChannelOrder, CpuRenderer, PixelBuffer, Resolution, Result, Viewport,
    backend::{DamageTracker, PixelRect},
};
use common::{Color, Transform, Vec2, vec2};
use sdl2::{
    pixels::PixelFormatEnum,
    render::{TextureCreator, WindowCanvas},
    sys,
    video::WindowContext,
};
use std::ptr::NonNull;

/// Added to the destination's position and size, in pixels. SDL's software renderer truncates them after scaling, and
/// twice this is still too little to change which texel a GPU samples.
const ROUNDING_MARGIN: f32 = 0.125;

/// Draws a [`Canvas`] over whatever a program has drawn with SDL's own renderer, using the CPU back end.
///
/// It covers the renderer's viewport at the window's full resolution, whatever the logical size, and never changes the
/// renderer's state. Only the tiles that differ from the previous frame are rasterised and uploaded.
pub struct CanvasOverlay {
    /// Destroyed before `creator`, which keeps SDL's renderer alive.
    texture: Option<StreamingTexture>,
    creator: TextureCreator<WindowContext>,
    renderer: CpuRenderer,
    damage: DamageTracker,
    pixels: Vec<u8>,
    uploaded_pixel_count: usize,
}

struct StreamingTexture {
    raw: NonNull<sys::SDL_Texture>,
    size: (u32, u32),
}

impl CanvasOverlay {
    /// Creates an overlay for `host`. Pass the same one to its other methods.
    pub fn new(host: &WindowCanvas) -> Self {
        let (creator, renderer, damage) = (host.texture_creator(), CpuRenderer::new(), DamageTracker::default());
        Self { texture: None, creator, renderer, damage, pixels: Vec::new(), uploaded_pixel_count: 0 }
    }

    /// Returns the viewport to begin each frame's canvas with. Its units are window units.
    pub fn get_viewport(&self, host: &WindowCanvas) -> Viewport {
        let pixels =
            vec2(host.viewport().width() as f32, host.viewport().height() as f32).component_mul(&get_scale(host));
        let to_size = |size: Vec2| (size.x.round() as u32, size.y.round() as u32);
        Viewport::new(Resolution::Native, to_size(pixels / get_pixel_density(host)), to_size(pixels))
    }

    /// Returns the map from the positions in SDL's mouse events to the units of [`get_viewport`](Self::get_viewport).
    pub fn get_pointer_transform(&self, host: &WindowCanvas) -> Transform {
        let scale = get_scale(host) / get_pixel_density(host);
        // Under a logical size, SDL converts mouse events to logical coordinates itself.
        if host.logical_size() != (0, 0) {
            return Transform::scaling(scale);
        }
        Transform::translation(-vec2(host.viewport().x() as f32, host.viewport().y() as f32).component_mul(&scale))
    }

    /// Draws `canvas` over the host's current frame.
    ///
    /// # Errors
    /// As [`CpuRenderer::render`], and if SDL cannot create, update or copy the texture.
    pub fn render(&mut self, canvas: &Canvas, host: &mut WindowCanvas) -> Result<()> {
        self.update_texture(canvas).inspect_err(|_| self.damage.invalidate())?;
        let Some((texture, bounds)) = self.texture.as_ref().zip(self.damage.content_bounds) else { return Ok(()) };
        let (source, scale) = (to_sdl_rect(bounds), get_scale(host));
        let [x, y, w, h] = [(source.x, 0), (source.y, 1), (source.w, 0), (source.h, 1)]
            .map(|(pixels, axis)| (pixels as f32 + ROUNDING_MARGIN) / scale[axis]);
        // SAFETY: the renderer and the texture are valid, and SDL checks that they belong together.
        check_status(unsafe {
            sys::SDL_RenderCopyF(host.raw(), texture.raw.as_ptr(), &source, &sys::SDL_FRect { x, y, w, h })
        })
    }

    /// Returns the number of pixels that the last `render` rasterised and uploaded.
    pub fn get_uploaded_pixel_count(&self) -> usize {
        self.uploaded_pixel_count
    }

    /// Recreates the texture at the next `render`. Call it after `SDL_RENDER_DEVICE_RESET`, which loses all textures.
    pub fn reset_texture(&mut self) {
        self.texture = None;
    }

    fn update_texture(&mut self, canvas: &Canvas) -> Result<()> {
        let size = canvas.list.get_output_size();
        if self.texture.as_ref().is_none_or(|texture| texture.size != size) {
            self.texture = Some(StreamingTexture::new(&self.creator, size)?);
            self.damage.invalidate();
        }
        self.renderer.track_damage(canvas, &mut self.damage)?;
        self.uploaded_pixel_count = 0;
        for (rect, texture) in self.damage.list_damaged_rects().zip(self.texture.iter().cycle()) {
            let (rect, origin) = (to_sdl_rect(rect), [rect.left, rect.top]);
            let (size, stride) = ((rect.w as u32, rect.h as u32), rect.w as usize * 4);
            self.pixels.resize(self.pixels.len().max(stride * rect.h as usize), 0);
            // SDL's software renderer cannot blend premultiplied pixels.
            let output = PixelBuffer::new(&mut self.pixels, size, stride, ChannelOrder::Bgra, AlphaMode::Straight)?;
            self.renderer.render_part(canvas, output, origin, Some(Color::TRANSPARENT))?;
            // SAFETY: the texture is valid and contains `rect`, and `pixels` holds its rows at this stride.
            check_status(unsafe {
                sys::SDL_UpdateTexture(texture.raw.as_ptr(), &rect, self.pixels.as_ptr().cast(), stride as _)
            })?;
            self.uploaded_pixel_count += (rect.w * rect.h) as usize;
        }
        Ok(())
    }
}

impl StreamingTexture {
    fn new(creator: &TextureCreator<WindowContext>, size: (u32, u32)) -> Result<Self> {
        let (format, access) =
            (PixelFormatEnum::ARGB8888 as u32, sys::SDL_TextureAccess::SDL_TEXTUREACCESS_STREAMING as i32);
        // SAFETY: the renderer is valid, and the texture is checked before it is used.
        unsafe {
            let raw = sys::SDL_CreateTexture(creator.raw(), format, access, size.0.max(1) as _, size.1.max(1) as _);
            let raw = NonNull::new(raw).ok_or_else(|| to_sdl_error(sdl2::get_error()))?;
            sys::SDL_SetTextureBlendMode(raw.as_ptr(), sys::SDL_BlendMode::SDL_BLENDMODE_BLEND);
            sys::SDL_SetTextureScaleMode(raw.as_ptr(), sys::SDL_ScaleMode::SDL_ScaleModeNearest);
            Ok(Self { raw, size })
        }
    }
}

impl Drop for StreamingTexture {
    fn drop(&mut self) {
        // SAFETY: the texture is ours, and the overlay's `creator` keeps its renderer alive.
        unsafe { sys::SDL_DestroyTexture(self.raw.as_ptr()) };
    }
}

/// Returns the number of pixels for each of the host's drawing units.
fn get_scale(host: &WindowCanvas) -> Vec2 {
    vec2(host.scale().0, host.scale().1)
}

/// Returns the number of pixels for each window unit, which exceeds one on a HiDPI screen.
fn get_pixel_density(host: &WindowCanvas) -> f32 {
    let window_width = host.window().size().0.max(1);
    host.output_size().map_or(1.0, |(pixel_width, _)| pixel_width.max(1) as f32 / window_width as f32)
}

fn to_sdl_rect(rect: PixelRect) -> sys::SDL_Rect {
    sys::SDL_Rect { x: rect.left, y: rect.top, w: rect.right - rect.left, h: rect.bottom - rect.top }
}

fn check_status(status: i32) -> Result<()> {
    if status == 0 { Ok(()) } else { Err(to_sdl_error(sdl2::get_error())) }
}
