use super::{
    Grid, MapLayer, MapObject, ObjectShape, Orientation, TileMap, TileRef,
    layer::{Content, LayerImage},
};
use common::{Color, Rect, Transform, Vec2, vec2};
use display::{Canvas, Texture};
use std::{cell::Cell, time::Duration};

impl TileMap {
    /// Draws the visible part of each visible layer, with animated tiles as they are `time` after the start.
    pub fn draw(&self, canvas: &mut Canvas, time: Duration) {
        for layer in self.layers() {
            self.draw_layer(canvas, layer, time);
        }
    }

    /// Draws one of its layers, if that is visible, so that a game can draw between two layers.
    pub fn draw_layer(&self, canvas: &mut Canvas, layer: &MapLayer, time: Duration) {
        if let Some(view) = LayerView::new(self, layer, canvas, time) {
            view.draw_image(canvas);
            view.visit_tiles(|command| command.draw(canvas));
        }
    }

    /// Draws a layer of walls or trees together with sprites, from back to front, in any orientation.
    ///
    /// `sprite_depths` has the y coordinate of each sprite's feet, and `draw_sprite` gets an index into it. A sprite is in
    /// front of a cell whose centre, a tile object whose position, or an earlier sprite whose depth has the same or a
    /// smaller y.
    pub fn draw_layer_with_sprites(
        &self,
        canvas: &mut Canvas,
        layer: &MapLayer,
        time: Duration,
        sprite_depths: impl IntoIterator<Item = f32>,
        mut draw_sprite: impl FnMut(&mut Canvas, usize),
    ) {
        let SortBuffers { mut commands, mut tile_order, mut sprite_order } = SORT_BUFFERS.take();
        if let Some(view) = LayerView::new(self, layer, canvas, time) {
            view.draw_image(canvas);
            view.visit_tiles(|command| commands.push(command));
        }
        sort_by_depth(&mut tile_order, commands.iter().map(|command| command.depth));
        sort_by_depth(&mut sprite_order, sprite_depths);
        let mut tiles = tile_order.iter().map(|&(_, index)| commands[index]).peekable();
        for &(depth, index) in &sprite_order {
            while let Some(command) = tiles.next_if(|command| command.depth <= depth) {
                command.draw(canvas);
            }
            draw_sprite(canvas, index);
        }
        tiles.for_each(|command| command.draw(canvas));
        commands.clear();
        // Collecting in place keeps the allocation and ends the borrow of the map.
        let commands = commands.into_iter().map(|_| unreachable!("`commands` is empty")).collect();
        SORT_BUFFERS.set(SortBuffers { commands, tile_order, sprite_order });
    }
}

/// The memory that `draw_layer_with_sprites` reuses between calls.
#[derive(Default)]
struct SortBuffers<'a> {
    commands: Vec<TileCommand<'a>>,
    tile_order: Vec<(f32, usize)>,
    sprite_order: Vec<(f32, usize)>,
}

thread_local! {
    static SORT_BUFFERS: Cell<SortBuffers<'static>> = Cell::default();
}

/// Fills `order` with each depth and its index, ascending. The index breaks ties, since a stable sort would allocate.
fn sort_by_depth(order: &mut Vec<(f32, usize)>, depths: impl IntoIterator<Item = f32>) {
    order.clear();
    order.extend(depths.into_iter().zip(0..));
    order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
}

/// One tile that passed culling.
#[derive(Clone, Copy)]
struct TileCommand<'a> {
    texture: &'a Texture,
    position: Vec2,
    /// `None` for the common tile that is neither flipped nor scaled.
    transform: Option<Transform>,
    tint: Color,
    is_additive: bool,
    depth: f32,
}

impl TileCommand<'_> {
    #[inline(always)]
    fn draw(self, canvas: &mut Canvas) {
        // Separate calls let the builder's unused options compile away.
        if let Some(transform) = self.transform {
            let draw = canvas.draw(self.texture, self.position).transform(transform).tint(self.tint);
            if self.is_additive {
                draw.additive();
            }
        } else {
            let draw = canvas.draw(self.texture, self.position).tint(self.tint);
            if self.is_additive {
                draw.additive();
            }
        }
    }
}

/// A layer as one frame sees it. Offsets are added to each tile, since a canvas transform would start a draw call.
struct LayerView<'a> {
    map: &'a TileMap,
    layer: &'a MapLayer,
    visible_area: Rect,
    parallax_offset: Vec2,
    tint: Color,
    is_tinted: bool,
    time: Duration,
}

impl<'a> LayerView<'a> {
    fn new(map: &'a TileMap, layer: &'a MapLayer, canvas: &Canvas, time: Duration) -> Option<Self> {
        let visible_area = canvas.visible();
        let scroll = visible_area.center() - map.parallax_origin;
        (layer.is_drawn() && !visible_area.is_empty()).then(|| Self {
            map,
            layer,
            visible_area,
            parallax_offset: scroll.component_mul(&layer.parallax.map(|speed| 1.0 - speed)),
            tint: layer.tint.faded(layer.opacity),
            is_tinted: layer.tint != Color::WHITE,
            time,
        })
    }

    fn visit_tiles(&self, mut visit: impl FnMut(TileCommand<'a>)) {
        match &self.layer.content {
            Content::Empty | Content::Image(_) => {}
            Content::Cells(grid) => self.visit_cells(grid, visit),
            Content::Objects { objects, draw_order } => {
                draw_order.iter().filter_map(|&index| self.prepare_object(&objects[index])).for_each(&mut visit);
            }
        }
    }

    fn visit_cells(&self, grid: &Grid, mut visit: impl FnMut(TileCommand<'a>)) {
        let mut layout = self.map.get_layer_layout(self.layer);
        layout.origin += self.parallax_offset;
        let cell_size = layout.tile_size;
        let find_index_ranges = |extent: Rect| {
            let corner = self.visible_area.min() - extent.max();
            layout.find_index_ranges(Rect::at(corner, self.visible_area.size() + extent.size()))
        };
        let extent = self.map.tile_extent.union(Rect::at([0.0, -cell_size.y], cell_size));
        let ranges = find_index_ranges(extent);
        let visit_cell = |column, row, tile| {
            let cell = layout.get_cell_rect(column, row);
            if let Some(command) = self.prepare_cell(cell, cell.center().y, tile, self.tint) {
                visit(command);
            }
        };
        match layout.get_orientation() {
            Orientation::Isometric => grid.visit_diagonals(&ranges, visit_cell),
            orientation => grid.visit_rows(&ranges, self.map.render_order, orientation.get_stagger(), visit_cell),
        }
        if grid.overlays.is_empty() {
            return;
        }
        // Overlay tiles are aligned by their top left corner, so they extend downward.
        let extent = Rect { h: extent.h * 2.0, ..extent }.grown(cell_size.max());
        for (column, row, overlay) in grid.find_overlays(&find_index_ranges(extent)) {
            let (cell, Some(tile)) = (layout.get_cell_rect(column, row), self.map.tile(overlay.tile)) else { continue };
            let (destination, tint) =
                (Rect::at(cell.min() + overlay.offset, tile.size), self.tint.faded(overlay.opacity));
            self.prepare_cell(destination, cell.center().y, overlay.tile, tint).map(&mut visit);
        }
    }

    #[inline(always)]
    fn prepare_cell(&self, cell: Rect, depth: f32, tile_ref: TileRef, tint: Color) -> Option<TileCommand<'a>> {
        let (tileset, tile) = self.map.resolve_tile(tile_ref)?;
        let destination = tileset.get_destination(cell, tile.size);
        let frame = tileset.get_current_frame(tile, self.time);
        let texture = frame.image.select_texture(self.is_tinted);
        if tile_ref.has_flags() || frame.size != destination.size() {
            let transform = tileset.compute_transform(frame.size, destination, tile_ref, self.map.is_hexagonal());
            return self.prepare_transformed(texture, transform, tint, depth);
        }
        let destination = destination.offset(tileset.offset);
        let (position, is_additive) = (destination.min(), self.layer.is_additive);
        self.is_visible(destination).then_some(TileCommand {
            texture,
            position,
            transform: None,
            tint,
            is_additive,
            depth,
        })
    }

    fn prepare_object(&self, object: &MapObject) -> Option<TileCommand<'a>> {
        let ObjectShape::Tile(tile_ref) = object.shape else { return None };
        let (tileset, tile) = self.map.resolve_tile(tile_ref)?;
        let frame = tileset.get_current_frame(tile, self.time);
        let transform = Transform::translation(self.parallax_offset)
            * object.compute_transform()
            * tileset.compute_transform(frame.size, object.get_local_box(), tile_ref, self.map.is_hexagonal());
        let (tint, depth) = (self.tint.faded(object.opacity), object.position.y + self.parallax_offset.y);
        self.prepare_transformed(frame.image.select_texture(self.is_tinted), transform, tint, depth)
    }

    fn prepare_transformed(
        &self,
        texture: &'a Texture,
        transform: Transform,
        tint: Color,
        depth: f32,
    ) -> Option<TileCommand<'a>> {
        let (position, is_additive) = (vec2(0.0, 0.0), self.layer.is_additive);
        let command = TileCommand { texture, position, transform: Some(transform), tint, is_additive, depth };
        self.is_visible(transform.bounds(Rect::at(position, texture.size()))).then_some(command)
    }

    fn draw_image(&self, canvas: &mut Canvas) {
        let Content::Image(LayerImage { image, size: period, repeats, clip }) = &self.layer.content else { return };
        let origin = self.layer.offset + self.parallax_offset;
        let (mut corner, mut size) = (origin, *period);
        for axis in (0..2).filter(|&axis| repeats[axis]) {
            let start = self.visible_area.min()[axis];
            corner[axis] = start - (start - origin[axis]).rem_euclid(period[axis]);
            size[axis] = self.visible_area.max()[axis] - corner[axis];
        }
        let draw = |canvas: &mut Canvas| {
            let draw = canvas.draw(image.select_texture(self.is_tinted), corner).size(size).tint(self.tint);
            let draw = if *repeats == [false; 2] { draw } else { draw.repeat(*period) };
            if self.layer.is_additive {
                draw.additive();
            }
        };
        match clip {
            Some(clip) => canvas.with_clip(clip.offset(origin), draw),
            None => draw(canvas),
        }
    }

    #[inline]
    fn is_visible(&self, area: Rect) -> bool {
        let view = self.visible_area;
        area.x < view.right() && area.right() > view.x && area.y < view.bottom() && area.bottom() > view.y
    }
}
