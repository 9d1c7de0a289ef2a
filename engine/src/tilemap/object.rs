use super::{Properties, TileRef};
use common::{Mat2, Rect, Transform, Vec2, vec2};
use std::f32::consts::TAU;

/// The number of vertices that approximate an ellipse or a capsule.
const ROUND_VERTEX_COUNT: u8 = 32;

/// An object on an object layer, an LDtk entity, or one of a tile's collision shapes.
#[derive(Clone, Debug, PartialEq)]
pub struct MapObject {
    /// Its id, which is unique in a Tiled map. Entities are numbered from 1 across their LDtk project.
    pub id: u32,
    /// Its name. For an entity this is its `iid`, which stays the same when the project is edited.
    pub name: String,
    /// Its class (its "type" in older versions of Tiled), or else that of its template or its tile.
    pub class: String,
    /// The position of its pivot, in map pixels with the layer's offset added.
    pub position: Vec2,
    /// The pivot within its box, from (0, 0) at the top left to (1, 1). By default it is the top left corner of a
    /// shape and the bottom left corner of a tile.
    pub pivot: Vec2,
    /// Its width and height before rotation; zero for points, polygons and polylines.
    pub size: Vec2,
    /// Its clockwise rotation about the pivot, in radians.
    pub rotation: f32,
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether it is shown.
    pub visible: bool,
    /// Its geometry.
    pub shape: ObjectShape,
    /// Its custom properties.
    pub properties: Properties,
    /// Applied to the shape before the rotation. On an isometric map, shapes lie on the ground plane.
    pub(super) projection: Mat2,
}

/// The geometry of a [`MapObject`]. Only tiles are drawn; the others are data for the game.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum ObjectShape {
    /// A rectangle.
    #[default]
    Rectangle,
    /// An ellipse that fills the object's box.
    Ellipse,
    /// The object's box with its short sides fully rounded.
    Capsule,
    /// A point.
    Point,
    /// A closed outline, relative to the object's position and before rotation.
    Polygon(Vec<Vec2>),
    /// An open line, relative to the object's position and before rotation.
    Polyline(Vec<Vec2>),
    /// A box of text.
    Text(String),
    /// A tile, stretched over the object's box.
    Tile(TileRef),
}

impl Default for MapObject {
    fn default() -> Self {
        Self::new(ObjectShape::Rectangle, [0.0, 0.0], [0.0, 0.0])
    }
}

impl MapObject {
    /// Creates a visible, unrotated object with no name, class or properties.
    pub fn new(shape: ObjectShape, position: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        Self {
            id: 0,
            name: String::new(),
            class: String::new(),
            position: position.into(),
            pivot: vec2(0.0, matches!(shape, ObjectShape::Tile(_)).into()),
            size: size.into(),
            rotation: 0.0,
            opacity: 1.0,
            visible: true,
            shape,
            properties: Properties::default(),
            projection: Mat2::identity(),
        }
    }

    /// Returns its vertices in map pixels. Ellipses and capsules have 32, and a point has one.
    #[doc(alias = "get_vertices")]
    pub fn points(&self) -> Vec<Vec2> {
        let local_box = self.get_local_box();
        let half = self.size / 2.0;
        let create_rounded_box = |radii: Vec2| {
            let create_vertex = |index| {
                let (sin, cos) = ((f32::from(index) + 0.5) * TAU / f32::from(ROUND_VERTEX_COUNT)).sin_cos();
                let arc_center = local_box.center() + (half - radii).component_mul(&vec2(cos.signum(), sin.signum()));
                arc_center + radii.component_mul(&vec2(cos, sin))
            };
            (0..ROUND_VERTEX_COUNT).map(create_vertex).collect()
        };
        let vertices = match &self.shape {
            ObjectShape::Polygon(vertices) | ObjectShape::Polyline(vertices) => vertices.clone(),
            ObjectShape::Point => vec![Vec2::zeros()],
            ObjectShape::Ellipse => create_rounded_box(half),
            ObjectShape::Capsule => create_rounded_box(Vec2::repeat(half.min())),
            ObjectShape::Rectangle | ObjectShape::Text(_) | ObjectShape::Tile(_) => local_box.corners().into(),
        };
        let transform = self.compute_transform();
        vertices.into_iter().map(|vertex| transform.apply(vertex)).collect()
    }

    /// Returns its axis-aligned bounding box, in map pixels.
    pub fn bounds(&self) -> Rect {
        let transform = self.compute_transform();
        match &self.shape {
            ObjectShape::Polygon(vertices) | ObjectShape::Polyline(vertices) => {
                Rect::around(vertices.iter().map(|&vertex| transform.apply(vertex)))
            }
            _ => transform.bounds(self.get_local_box()),
        }
    }

    /// Returns its box relative to its position, before projection and rotation.
    pub(super) fn get_local_box(&self) -> Rect {
        Rect::at(-self.size.component_mul(&self.pivot), self.size)
    }

    pub(super) fn compute_transform(&self) -> Transform {
        Transform { offset: self.position, linear: Transform::rotation(self.rotation).linear * self.projection }
    }
}
