use super::{Grid, GridLayout, MapObject, ObjectShape, Properties, tile_image::TileImage};
use common::{Color, Rect, Vec2, vec2};
use display::Texture;
use std::sync::Arc;

/// A tile, object or image layer. Its offset, opacity, tint, parallax, visibility and properties already include
/// those of its groups.
#[derive(Clone, Debug)]
pub struct MapLayer {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Whether it is drawn.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// The colour that its pixels are multiplied by.
    pub tint: Color,
    /// Its scroll speed on each axis: 1 moves with the world, 0 stays fixed on the screen.
    pub parallax: Vec2,
    /// Its custom properties.
    pub properties: Properties,
    pub(super) groups: Vec<Arc<str>>,
    pub(super) offset: Vec2,
    pub(super) is_additive: bool,
    /// Replaces the map's layout: each LDtk layer has its own cell size.
    pub(super) layout: Option<GridLayout>,
    pub(super) content: Content,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Empty,
    Cells(Grid),
    Objects {
        objects: Vec<MapObject>,
        /// The indices of the visible tile objects, from back to front.
        draw_order: Vec<usize>,
    },
    Image(LayerImage),
}

#[derive(Clone, Debug)]
pub(super) struct LayerImage {
    pub image: TileImage,
    /// The size at which it is drawn.
    pub size: Vec2,
    pub repeats: [bool; 2],
    /// The visible part, relative to the layer's offset.
    pub clip: Option<Rect>,
}

impl MapLayer {
    /// Creates a tile layer.
    pub fn from_cells(name: impl Into<String>, cells: Grid) -> Self {
        Self::new(name, Content::Cells(cells))
    }

    /// Creates an object layer. Tile objects are drawn in order of their y position.
    pub fn from_objects(name: impl Into<String>, objects: Vec<MapObject>) -> Self {
        Self::new(name, Content::from_objects(objects, true))
    }

    /// Creates an image layer, which `repeats` along x, y, both or neither.
    pub fn from_texture(name: impl Into<String>, texture: Texture, repeats: [bool; 2]) -> Self {
        Self::new(name, Content::Image(LayerImage { size: texture.size(), image: texture.into(), repeats, clip: None }))
    }

    pub(super) fn new(name: impl Into<String>, content: Content) -> Self {
        Self {
            name: name.into(),
            class: String::new(),
            visible: true,
            opacity: 1.0,
            tint: Color::WHITE,
            parallax: vec2(1.0, 1.0),
            properties: Properties::default(),
            groups: Vec::new(),
            offset: Vec2::zeros(),
            is_additive: false,
            layout: None,
            content,
        }
    }

    /// Returns its cells, if it is a tile layer.
    pub fn cells(&self) -> Option<&Grid> {
        if let Content::Cells(grid) = &self.content { Some(grid) } else { None }
    }

    /// Returns its cells for editing, if it is a tile layer.
    pub fn cells_mut(&mut self) -> Option<&mut Grid> {
        if let Content::Cells(grid) = &mut self.content { Some(grid) } else { None }
    }

    /// Returns its objects, in file order. Only an object layer has any.
    pub fn objects(&self) -> &[MapObject] {
        if let Content::Objects { objects, .. } = &self.content { objects } else { &[] }
    }

    /// Returns the offset of its cells or image from the map's origin, in pixels. Object positions include it.
    pub fn offset(&self) -> Vec2 {
        self.offset
    }

    /// Moves the layer's content so that its [`offset`](Self::offset) is `offset`.
    pub fn set_offset(&mut self, offset: impl Into<Vec2>) {
        let previous = std::mem::replace(&mut self.offset, offset.into());
        if let Content::Objects { objects, .. } = &mut self.content {
            objects.iter_mut().for_each(|object| object.position += self.offset - previous);
        }
    }

    /// Returns the names of the groups that contain it, from the outermost.
    pub fn groups(&self) -> impl Iterator<Item = &str> {
        self.groups.iter().map(|name| &**name)
    }

    pub(super) fn is_drawn(&self) -> bool {
        self.visible && self.tint.faded(self.opacity).a > 0
    }
}

impl Content {
    pub fn from_objects(objects: Vec<MapObject>, is_sorted_by_y: bool) -> Self {
        let is_drawn = |object: &MapObject| object.visible && matches!(object.shape, ObjectShape::Tile(_));
        let mut keys: Vec<_> = objects
            .iter()
            .enumerate()
            .filter(|entry| is_drawn(entry.1))
            .map(|(index, object)| (object.position.y, index))
            .collect();
        if is_sorted_by_y {
            keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        Self::Objects { objects, draw_order: keys.into_iter().map(|key| key.1).collect() }
    }
}
