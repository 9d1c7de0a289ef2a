use super::Sprite;
use super::object::Pose;
use super::placement::Placement;
use common::{Rect, Transform, Vec2, vec2};
use display::Canvas;
use std::f32::consts::FRAC_PI_2;

/// The most tiles that one sprite is cut into, however small they are.
const MAX_TILES: usize = 1 << 20;

/// One copy of a part of an image, in the terms of `SDL_RenderCopyExF`, for drawing with no GL.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blit {
    /// The part of the image that the frame's texture was made from.
    pub source: Rect,
    /// Where it goes, before it is turned.
    pub destination: Rect,
    /// Its clockwise turn about the middle of the destination, in radians.
    pub rotation: f32,
    /// Whether it is mirrored left to right, before it is turned.
    pub flip_x: bool,
    /// Whether it is mirrored top to bottom, before it is turned.
    pub flip_y: bool,
}

impl<Id> Sprite<Id> {
    /// Draws it between where it was before the last update (a `blend` of 0) and where it is (1).
    #[inline]
    pub fn draw(&self, canvas: &mut Canvas, blend: f32) {
        self.draw_in(canvas, self.pose_at(blend));
    }

    /// Draws it as if it were at `position`, with the rotation and scale that it has now.
    #[inline]
    pub fn draw_at(&self, canvas: &mut Canvas, position: impl Into<Vec2>) {
        self.draw_in(canvas, Pose { position: position.into(), ..self.pose() });
    }

    /// Draws a repeated sprite at `position`, starting `offset` into its pattern along x.
    pub(crate) fn draw_scrolled(&self, canvas: &mut Canvas, position: Vec2, offset: f32) {
        let mut placement = self.placement(Pose { position, ..self.pose() });
        placement.tile.x = -offset.rem_euclid(placement.tile.w);
        self.draw_repeated(canvas, &placement);
    }

    #[inline]
    fn draw_in(&self, canvas: &mut Canvas, pose: Pose) {
        let frame = self.frame();
        if pose.rotation != 0.0 || self.size.is_some() || self.repeat.is_some() || frame.rotated {
            return self.draw_transformed(canvas, pose);
        }
        // Most sprites are upright and of their frame's size, and need no products of transforms.
        let Transform { linear, offset } = self.placement(Pose { rotation: 0.0, ..pose }).to_world;
        let at = vec2(offset.x + linear.m11 * frame.trim.x, offset.y + linear.m22 * frame.trim.y);
        canvas.draw(&frame.texture, at).scale([linear.m11, linear.m22]).tint(self.tint).layer(self.layer);
    }

    #[inline(never)]
    fn draw_transformed(&self, canvas: &mut Canvas, pose: Pose) {
        let placed = self.placement(pose);
        if self.repeat.is_some() {
            return self.draw_repeated(canvas, &placed);
        }
        let to_world = placed.to_world * placed.tiling() * placed.frame.unpacking();
        canvas.draw(&placed.frame.texture, [0.0; 2]).transform(to_world).tint(self.tint).layer(self.layer);
    }

    fn draw_repeated(&self, canvas: &mut Canvas, placed: &Placement) {
        let (frame, texture) = (placed.frame, &placed.frame.texture);
        let visible = canvas.visible();
        let mut draw = |size: Vec2, tile: Vec2, scroll: Vec2, to_world: Transform| {
            let pattern = canvas.draw(texture, [0.0; 2]).size(size).repeat(tile).scroll(scroll);
            pattern.transform(to_world).tint(self.tint).layer(self.layer);
        };
        if !frame.rotated && frame.area() == Rect::at([0.0; 2], frame.size) {
            draw(placed.size, placed.tile.size(), -placed.tile.min(), placed.to_world);
        } else if let Some(back) = placed.to_world.inverse() {
            // The canvas repeats only a whole, upright texture. Its scroll still cuts each tile between pixels.
            for (part, to_world) in tiles(*placed, back.bounds(visible)) {
                draw(part.size(), texture.size(), part.min(), to_world * Transform::translation(part.min()));
            }
        }
    }

    /// Where the frame that shows lies in the image that its texture was made from.
    #[doc(alias = "GetSource")]
    pub fn source(&self) -> Rect {
        self.frame().texture.source()
    }

    /// The rectangle that the source is stretched or repeated over, before the sprite's rotation.
    #[doc(alias = "GetDestin")]
    pub fn destination(&self) -> Rect {
        let placed = self.placement(Pose { rotation: 0.0, ..self.pose() });
        match self.repeat {
            Some(_) => placed.to_world.bounds(Rect::at([0.0; 2], placed.size)),
            None => (placed.to_world * placed.tiling()).bounds(placed.frame.area()),
        }
    }

    /// What [`draw`](Self::draw) does, as copies that any renderer can make: one, or one for each tile, row by row.
    pub fn blits(&self, blend: f32) -> impl Iterator<Item = Blit> {
        let pose = self.pose_at(blend);
        let placed = self.placement(pose);
        let (frame, corner) = (placed.frame, self.source().min());
        let stretch = pose.scale.component_mul(&placed.tile.size()).component_div(&frame.size);
        let mut axes = [(stretch.x, self.flip_x), (stretch.y, self.flip_y)];
        if frame.rotated {
            axes.reverse();
        }
        let [flip_x, flip_y] = axes.map(|(stretch, flip)| flip != (stretch < 0.0));
        let rotation = pose.rotation - if frame.rotated { FRAC_PI_2 } else { 0.0 };
        tiles(placed, Rect::at([0.0; 2], placed.size)).map(move |(part, to_world)| {
            let size = [part.w * axes[0].0.abs(), part.h * axes[1].0.abs()];
            let destination = Rect::centered(to_world.apply(part.center()), size);
            Blit { source: part.offset(corner), destination, rotation, flip_x, flip_y }
        })
    }
}

/// The copies of the frame that reach into an area of the sprite's rectangle. Each is the part of the texture that is
/// left after cutting, and the map from the texture's pixels to the world.
fn tiles(placed: Placement, area: Rect) -> impl Iterator<Item = (Rect, Transform)> {
    let Placement { frame, size, to_world, tile } = placed;
    let whole = Rect::at([0.0; 2], size);
    let area = area.intersection(whole).unwrap_or_default();
    let range = |axis: usize| {
        let tiles_to = |at: f32| (at - tile.min()[axis]) / tile.size()[axis];
        // A sliver that only rounding leaves is no tile.
        (tiles_to(area.min()[axis]) + 1e-4) as u32..(tiles_to(area.max()[axis]) - 1e-4).ceil() as u32
    };
    let (columns, first) = (range(0), placed.tiling() * frame.unpacking());
    let rows = if columns.is_empty() { 0..0 } else { range(1) };
    let places = rows.flat_map(move |row| columns.clone().map(move |column| vec2(column as f32, row as f32)));
    places.take(MAX_TILES).filter_map(move |place| {
        let to_rectangle = Transform::translation(place.component_mul(&tile.size())) * first;
        let pixels = Rect::at([0.0; 2], frame.texture.size());
        let part = to_rectangle.inverse()?.bounds(whole).intersection(pixels)?;
        Some((part, to_world * to_rectangle))
    })
}
