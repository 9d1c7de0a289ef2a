use common::Vec2;

/// Names a platform of the [`Terrain`](super::Terrain) that it was added to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlatformId(pub(super) usize);

/// A part of the terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// A cell of the grid.
    Cell {
        /// Its column, from 0.
        column: u32,
        /// Its row, from 0.
        row: u32,
    },
    /// A line of ground, numbered from 0 in the order added.
    Ground(usize),
    /// A platform.
    Platform(PlatformId),
}

/// A side of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Toward lower x.
    Left,
    /// Toward higher x.
    Right,
    /// Toward lower y.
    Up,
    /// Toward higher y.
    Down,
}

impl Side {
    /// The side that a move of `amount` along x (0) or y (1) leads with.
    pub(super) fn leading(axis: usize, amount: f64) -> Self {
        [[Self::Right, Self::Left], [Self::Down, Self::Up]][axis][usize::from(amount < 0.0)]
    }

    pub(super) fn axis(self) -> usize {
        usize::from(matches!(self, Self::Up | Self::Down))
    }

    pub(super) fn sign(self) -> f64 {
        if matches!(self, Self::Left | Self::Up) { -1.0 } else { 1.0 }
    }

    pub(super) fn opposite(self) -> Self {
        Self::leading(self.axis(), -self.sign())
    }
}

/// Something that a body touches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The unit vector that points out of it: (0, -1) for a level floor.
    pub normal: Vec2,
    /// What it is.
    pub surface: Surface,
}

/// What a body ran into during its last step, or touches at the end of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contacts {
    /// What it stands on.
    pub ground: Option<Contact>,
    /// What is on its head.
    pub ceiling: Option<Contact>,
    /// A wall on its left, or a slope too steep to walk.
    pub left: Option<Contact>,
    /// A wall on its right, or a slope too steep to walk.
    pub right: Option<Contact>,
    /// How fast it was falling, if it landed in this step. With slope physics, it is the speed along the normal.
    pub landed: Option<f32>,
    /// The velocity of the platform that carried it, for a jump to keep.
    pub carried: Vec2,
    /// It is inside something solid with no way out, as when a platform presses it against a wall.
    pub crushed: bool,
}

impl Contacts {
    pub(super) fn get_side_mut(&mut self, side: Side) -> &mut Option<Contact> {
        match side {
            Side::Left => &mut self.left,
            Side::Right => &mut self.right,
            Side::Up => &mut self.ceiling,
            Side::Down => &mut self.ground,
        }
    }
}
