//! Scopes, which change how the draws inside a closure are recorded.

use super::Canvas;
use crate::{
    BlendMode, Camera, CameraView, ColorTransform, Palette, Shader, Target, Viewport,
    display_list::{DrawState, ShaderBinding, Uniform},
};
use common::{Rect, Transform};

impl Canvas {
    /// Runs `draw` in the coordinates of the world that `camera` shows.
    pub fn with_camera<T>(&mut self, camera: &Camera, draw: impl FnOnce(&mut Self) -> T) -> T {
        let transform = camera.transform(self.size());
        if self.is_in_grid_layer() {
            self.with_grid_camera(transform, draw)
        } else {
            self.with_transform(transform, draw)
        }
    }

    /// Runs `draw` in the coordinates of the world that `view` shows, clipped to its viewport. Inside, [`size`](Self::size)
    /// is that viewport's.
    pub fn with_view<T>(&mut self, view: &CameraView, draw: impl FnOnce(&mut Self) -> T) -> T {
        let CameraView { camera, viewport } = view;
        self.with_clip(*viewport, |canvas| {
            canvas.with_transform(Transform::translation(viewport.min()), |canvas| {
                canvas.with_viewport(canvas.viewport.with_size(viewport.size()), |canvas| {
                    canvas.with_camera(camera, draw)
                })
            })
        })
    }

    /// Runs `draw` with `transform` applied to its coordinates. Each scope starts a GL draw call, so to move single
    /// sprites use [`Draw::transform`](crate::Draw::transform).
    pub fn with_transform<T>(&mut self, transform: Transform, draw: impl FnOnce(&mut Self) -> T) -> T {
        let state = *self.list.get_state();
        self.with_state(DrawState { to_pixels: state.to_pixels * transform, ..state }, draw)
    }

    /// Runs `draw` clipped to `rect` and to any enclosing clip. The clip is axis-aligned on the screen: under a
    /// rotation it is the bounds of the rotated rectangle.
    pub fn with_clip<T>(&mut self, rect: impl Into<Rect>, draw: impl FnOnce(&mut Self) -> T) -> T {
        let (state, rect) = (*self.list.get_state(), rect.into());
        // The pixels whose centres are inside, as for a sprite.
        let corners = rect.corners().map(|corner| state.to_pixels.apply(corner).map(|edge| (edge - 0.5).ceil()));
        let clip = Rect::around(corners).intersection(state.clip).filter(|_| !rect.is_empty()).unwrap_or_default();
        self.with_state(DrawState { clip, ..state }, draw)
    }

    /// Runs `draw` with `layer` added to the layer of each draw.
    pub fn with_layer<T>(&mut self, layer: i32, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer_layer = self.base_layer;
        self.base_layer = self.resolve_layer(layer);
        let result = draw(self);
        self.base_layer = outer_layer;
        result
    }

    /// Runs `draw` with `blend_mode` for every kind of draw.
    pub fn with_blend_mode<T>(&mut self, blend_mode: BlendMode, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.with_state(DrawState { blend_mode, ..*self.list.get_state() }, draw)
    }

    /// Runs `draw` with `transform` applied to its colours: after any tint or shader, and before the transform of an
    /// enclosing scope. It does not start a GL draw call.
    pub fn with_color_transform<T>(&mut self, transform: ColorTransform, draw: impl FnOnce(&mut Self) -> T) -> T {
        let state = *self.list.get_state();
        if transform == ColorTransform::IDENTITY {
            return draw(self);
        }
        let transforms = &mut self.list.color_transforms;
        transforms.push(state.color_transform.map_or(transform, |outer| transform.then(transforms[outer as usize])));
        let color_transform = Some(transforms.len() as u32 - 1);
        self.with_state(DrawState { color_transform, ..state }, draw)
    }

    /// Runs `draw` with the colours of its sprites replaced by `palette`. It does not start a GL draw call. Meshes and
    /// the contents of render targets keep their colours.
    pub fn with_palette<T>(&mut self, palette: &Palette, draw: impl FnOnce(&mut Self) -> T) -> T {
        let first_quad = self.list.quads.len();
        let result = draw(self);
        self.list.apply_palette(first_quad, palette);
        result
    }

    /// Runs `draw` with `shader` computing its colours. Each uniform is a name, such as `"glow"` or `"palette[1]"`, and
    /// its numbers: one to four for each element. A uniform that is omitted is zero.
    pub fn with_shader<T>(
        &mut self,
        shader: &Shader,
        uniforms: &[(&'static str, &[f32])],
        draw: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let list = &mut self.list;
        let first_uniform = list.uniforms.len();
        for &(name, values) in uniforms {
            let first_value = list.uniform_values.len();
            list.uniform_values.extend(values);
            list.uniforms.push(Uniform { name, values: first_value..list.uniform_values.len() });
        }
        let texture_slots = shader.textures.each_ref().map(|texture| Some(list.get_texture_slot(texture.as_ref()?)));
        let (shader_binding, uniforms) = (Some(list.shader_bindings.len() as u32), first_uniform..list.uniforms.len());
        list.shader_bindings.push(ShaderBinding { shader: shader.clone(), uniforms, texture_slots });
        self.with_state(DrawState { shader_binding, ..*self.list.get_state() }, draw)
    }

    /// Runs `draw` with `target` as its destination, over the target's existing contents. Units are the target's
    /// pixels, and no enclosing transform, clip, layer, blend mode, colour transform or shader applies.
    ///
    /// Scopes nest up to 15 deep. Drawing a target inside its own scope is an error, which the renderer returns.
    /// Drawing into a target after it has been drawn elsewhere acts as [`cover`](Self::cover) there.
    pub fn with_target<T>(&mut self, target: &Target, draw: impl FnOnce(&mut Self) -> T) -> T {
        let viewport = Viewport::from((target.texture().width(), target.texture().height()));
        self.with_viewport(viewport, |canvas| canvas.with_redirection(target, Transform::IDENTITY, draw))
    }

    /// As `with_target`, but `to_pixels` maps coordinates to the target, and `size` is unchanged.
    pub(crate) fn with_redirection<T>(
        &mut self,
        target: &Target,
        to_pixels: Transform,
        draw: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.list.begin_pass(target);
        let outer_layer = std::mem::take(&mut self.base_layer);
        let result = self.with_state(DrawState::new(to_pixels, target.texture().source(), self.is_antialiased), draw);
        self.base_layer = outer_layer;
        self.list.end_pass();
        result
    }

    /// Runs `draw` in the pixels of the current pass, above every earlier draw and below every later one.
    pub(crate) fn with_pixel_coordinates(&mut self, draw: impl FnOnce(&mut Self)) {
        self.cover();
        self.with_state(DrawState { to_pixels: Transform::IDENTITY, ..*self.list.get_state() }, draw);
        self.cover();
    }

    pub(crate) fn without_antialiasing(&mut self, draw: impl FnOnce(&mut Self)) {
        let was_antialiased = self.is_antialiased;
        self.set_smoothing(false);
        draw(self);
        self.set_smoothing(was_antialiased);
    }

    fn with_viewport<T>(&mut self, viewport: Viewport, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer_viewport = std::mem::replace(&mut self.viewport, viewport);
        let result = draw(self);
        self.viewport = outer_viewport;
        result
    }

    pub(super) fn with_state<T>(&mut self, state: DrawState, draw: impl FnOnce(&mut Self) -> T) -> T {
        let (outer_state, frame_id) = (*self.list.get_state(), self.list.frame_id);
        self.list.set_state(state);
        let result = draw(self);
        // After a `begin` inside the scope, the indices in `outer_state` belong to another frame.
        if self.list.frame_id == frame_id {
            self.list.set_state(DrawState { is_antialiased: self.is_antialiased, ..outer_state });
        }
        result
    }
}
