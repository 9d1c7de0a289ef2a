use super::{Svg, SvgLayer};
use crate::{Backdrop, Mountain};

impl Svg {
    /// A backdrop with a mountain for each layer, repeated at the page's width.
    ///
    /// The front layer scrolls sideways with the world, and those behind it ever slower: of four, at 1/4, 2/4, 3/4 and
    /// 4/4 of its speed. None scrolls up or down. For other speeds, collect each [`SvgLayer::mountain`].
    pub fn backdrop(&self) -> Backdrop {
        let count = self.layers().len() as f32;
        let layers = self.layers().iter().zip(1..);
        layers.map(|(layer, position)| layer.mountain().parallax([position as f32 / count, 0.0])).collect()
    }
}

impl SvgLayer {
    /// It as a mountain of a [`Backdrop`], repeated at the page's width.
    pub fn mountain(&self) -> Mountain {
        Mountain::from_mesh(self.mesh().clone(), self.get_page().w)
    }
}
