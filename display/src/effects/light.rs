use common::{Color, Vec2};
use std::f32::consts::TAU;

/// A point or cone light, in the coordinates of the canvas where it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Its centre.
    pub position: Vec2,
    /// The distance at which it has faded out.
    pub radius: f32,
    /// Its colour. The alpha scales its intensity.
    pub color: Color,
    /// The direction of a cone, in radians clockwise from the x axis.
    pub direction: f32,
    /// The full angle of a cone, in radians. A point light has a whole turn.
    pub cone_angle: f32,
    /// The angle in radians, up to 1, over which the edge of a shadow or of the cone fades. The default is 0.15.
    pub softness: f32,
    /// Whether occluders block it. The default is true.
    pub casts_shadows: bool,
}

impl Light {
    /// Creates a light that shines in all directions.
    pub fn point(position: impl Into<Vec2>, radius: f32, color: Color) -> Self {
        Self {
            position: position.into(),
            radius,
            color,
            direction: 0.0,
            cone_angle: TAU,
            softness: 0.15,
            casts_shadows: true,
        }
    }

    /// Creates a light that shines over `cone_angle` radians around `direction`.
    pub fn cone(position: impl Into<Vec2>, radius: f32, color: Color, direction: f32, cone_angle: f32) -> Self {
        Self { direction, cone_angle, ..Self::point(position, radius, color) }
    }
}
