use common::{Rect, Transform, Vec2};

/// A view of a world. The screen is the canvas in its own units, whose size is [`Canvas::size`](crate::Canvas::size).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the world at the centre of the screen.
    pub position: Vec2,
    /// The number of screen units for each world unit.
    pub zoom: f32,
    /// The camera's clockwise rotation, in radians. The world appears to rotate the other way.
    pub rotation: f32,
}

impl Camera {
    /// Creates a camera at `position`, with no rotation or zoom.
    pub fn new(position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), zoom: 1.0, rotation: 0.0 }
    }

    /// Returns the transform from the world to a screen of size `screen`.
    pub fn transform(&self, screen: impl Into<Vec2>) -> Transform {
        Transform::translation(screen.into() / 2.0)
            * Transform::scaling([self.zoom; 2])
            * Transform::rotation(-self.rotation)
            * Transform::translation(-self.position)
    }

    /// Converts `point` from the world to a screen of size `screen`.
    pub fn to_screen(&self, point: impl Into<Vec2>, screen: impl Into<Vec2>) -> Vec2 {
        self.transform(screen).apply(point)
    }

    /// Converts `point` from a screen of size `screen` to the world.
    pub fn to_world(&self, point: impl Into<Vec2>, screen: impl Into<Vec2>) -> Vec2 {
        self.transform(screen).inverse().map_or(self.position, |inverse| inverse.apply(point))
    }
}

/// A camera that fills one part of the screen, as in a split screen. Draw with
/// [`Canvas::with_view`](crate::Canvas::with_view).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraView {
    /// Its position is at the centre of `viewport`.
    pub camera: Camera,
    /// The part of the screen, in the canvas's units.
    pub viewport: Rect,
}

impl CameraView {
    /// Converts `point` from the world to the screen.
    pub fn to_screen(&self, point: impl Into<Vec2>) -> Vec2 {
        self.camera.to_screen(point, self.viewport.size()) + self.viewport.min()
    }

    /// Converts `point`, such as the pointer, from the screen to the world. Returns `None` outside the viewport.
    pub fn to_world(&self, point: impl Into<Vec2>) -> Option<Vec2> {
        let point = Some(point.into()).filter(|&point| self.viewport.contains(point))?;
        Some(self.camera.to_world(point - self.viewport.min(), self.viewport.size()))
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::new([0.0, 0.0])
    }
}
