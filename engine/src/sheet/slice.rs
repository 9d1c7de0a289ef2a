use common::{Rect, Vec2};

/// A named area that an artist marked on the frames. It may move from frame to frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Slice {
    /// Its name.
    pub name: String,
    /// By first frame.
    keys: Vec<(usize, SliceKey)>,
}

/// Where a [`Slice`] is on one frame. All of it is in the frame's pixels, upright and untrimmed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SliceKey {
    /// Its area.
    pub bounds: Rect,
    /// The middle part, if it is a nine-slice.
    pub center: Option<Rect>,
    /// Its pivot, if it has one.
    pub pivot: Option<Vec2>,
}

impl SliceKey {
    /// From a centre and a pivot that are relative to the bounds, as files have them.
    pub(super) fn relative(bounds: Rect, center: Option<Rect>, pivot: Option<Vec2>) -> Self {
        let corner = bounds.min();
        Self { bounds, center: center.map(|center| center.offset(corner)), pivot: pivot.map(|pivot| pivot + corner) }
    }
}

impl Slice {
    /// Each key holds from its frame until the next key's.
    pub(super) fn new(name: String, mut keys: Vec<(usize, SliceKey)>) -> Self {
        keys.sort_by_key(|key| key.0);
        Self { name, keys }
    }

    /// Where it is on a frame, unless it is hidden there.
    pub fn at(&self, frame: usize) -> Option<SliceKey> {
        let (_, key) = self.keys[..self.keys.partition_point(|key| key.0 <= frame)].last()?;
        Some(*key).filter(|key| !key.bounds.is_empty())
    }

    pub(super) fn has_pivot(&self) -> bool {
        self.keys.iter().any(|(_, key)| key.pivot.is_some())
    }

    /// Whether its name is one of these, whatever its case, spaces and punctuation.
    pub(super) fn is_called(&self, names: &[&str]) -> bool {
        names.contains(&self.name.replace(|letter: char| !letter.is_alphanumeric(), "").to_lowercase().as_str())
    }
}
