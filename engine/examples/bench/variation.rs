//! Scenes that no peer is written for. Each draws the movers of `mixed` in another way.

use crate::{
    Art,
    lit::{self, LitScene},
    workload::{Scene, Workload},
};
use engine::{Result, prelude::*};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Variation {
    /// A screen of tiles, 2,500 sprites, 32 shadow-casting lights and bloom
    Lit,
    /// 2,000 sprites, filtered and magnified 2.3 times
    Bilinear,
    /// 8 translucent full-screen images, filtered and stretched
    Layers,
    /// 40 sprites of 600 pixels, filtered and rotated
    Large,
    /// 100,000 sprites of 2 pixels
    Tiny,
    /// 20,000 glyphs of wrapped, unchanged text
    Text,
}

pub struct VariationScene {
    variation: Variation,
    lit: LitScene,
    paragraph: String,
}

impl Variation {
    pub fn create_workload(self, factor: f32) -> Workload {
        let count = match self {
            Self::Lit => lit::SPRITE_COUNT,
            Self::Bilinear => 2000,
            Self::Layers => 8,
            Self::Large => 40,
            Self::Tiny => 100_000,
            Self::Text => 0,
        };
        Workload::new(Scene::Mixed, factor * (count as f32 + 0.5) / 20_000.0)
    }
}

impl VariationScene {
    pub fn new(variation: Variation) -> Result<Self> {
        Ok(Self { variation, lit: LitScene::new()?, paragraph: "Sphinx of black quartz, judge my vow. ".repeat(526) })
    }

    pub fn draw(&self, work: &Workload, art: &Art, canvas: &mut Canvas) {
        canvas.clear(Color::BLACK);
        match self.variation {
            Variation::Lit => return self.lit.draw(work, &art.tiles, &art.pictures, canvas),
            Variation::Text => _ = canvas.text(&art.font, &self.paragraph, [0.0, 0.0]).size(8.0).wrap(1280.0),
            _ => {}
        }
        let size = canvas.size();
        for (position, index) in work.exact_movers() {
            let texture = &art.pictures[index];
            match self.variation {
                Variation::Bilinear => _ = canvas.draw(texture, position).scale([2.3; 2]).filter(Filter::Linear),
                Variation::Layers => {
                    _ = canvas.draw(texture, [0.0, 0.0]).size(size).filter(Filter::Linear).opacity(0.4)
                }
                Variation::Large => {
                    _ = canvas
                        .draw(texture, position)
                        .origin([8.0; 2])
                        .scale([37.5; 2])
                        .rotation(position[0])
                        .filter(Filter::Linear)
                }
                _ => _ = canvas.draw(texture, position).source([7.0, 7.0, 2.0, 2.0]),
            }
        }
    }
}
