use common::{Mat2, Transform};
use std::f32::consts::FRAC_PI_3;

/// The content of a cell: a tile's global id and its flip flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileRef(pub(super) u32);

impl TileRef {
    /// The bits below the four flags.
    pub(super) const GID_MASK: u32 = u32::MAX >> 4;
    const ROTATION_120_FLAG: u32 = 1 << 28;

    /// Creates a reference from a global id as Tiled stores it, flags included. Id 0 is an empty cell.
    #[inline]
    pub fn new(raw: u32) -> Option<Self> {
        (raw & Self::GID_MASK != 0).then_some(Self(raw))
    }

    /// Returns the same tile with these flags, in place of any that it has.
    #[must_use]
    pub fn with_flips(self, x: bool, y: bool, diagonal: bool) -> Self {
        Self(self.gid() | u32::from(x) << 31 | u32::from(y) << 30 | u32::from(diagonal) << 29)
    }

    /// Returns the tile's global id, without flags.
    #[inline]
    pub fn gid(self) -> u32 {
        self.0 & Self::GID_MASK
    }

    /// Returns whether the tile is mirrored horizontally.
    #[inline]
    pub fn flip_x(self) -> bool {
        self.0 & 1 << 31 != 0
    }

    /// Returns whether the tile is mirrored vertically.
    #[inline]
    pub fn flip_y(self) -> bool {
        self.0 & 1 << 30 != 0
    }

    /// Returns whether the x and y axes are swapped before the other two flips. On a hexagonal map this flag is a
    /// clockwise rotation by 60° instead.
    #[inline]
    pub fn flip_diagonal(self) -> bool {
        self.0 & 1 << 29 != 0
    }

    #[inline]
    pub(super) fn has_flags(self) -> bool {
        self.0 > Self::GID_MASK
    }

    /// Returns the flags as a transform about the tile's centre.
    pub(super) fn get_flip_transform(self, is_hexagonal: bool) -> Transform {
        let [x, y] = [self.flip_x(), self.flip_y()].map(|is_flipped| if is_flipped { -1.0 } else { 1.0 });
        if is_hexagonal {
            let sixths = u8::from(self.flip_diagonal()) + 2 * u8::from(self.0 & Self::ROTATION_120_FLAG != 0);
            // A half turn as a scale stays exactly axis-aligned.
            let rotation = if sixths == 3 {
                Transform::scaling([-1.0; 2])
            } else {
                Transform::rotation(f32::from(sixths) * FRAC_PI_3)
            };
            return rotation * Transform::scaling([x, y]);
        }
        let linear = if self.flip_diagonal() { Mat2::new(0.0, x, y, 0.0) } else { Mat2::new(x, 0.0, 0.0, y) };
        Transform { linear, ..Transform::IDENTITY }
    }

    pub(super) fn with_gid(self, gid: u32) -> Self {
        Self(self.0 & !Self::GID_MASK | gid & Self::GID_MASK)
    }
}
