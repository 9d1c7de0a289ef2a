//! The `lit` scene, which no peer can draw: a screen of tiles, 2,500 sprites, 32 shadow-casting lights and bloom.

use crate::workload::{HEIGHT, TILE, WIDTH, Workload};
use engine::{Cell, Result, noise, prelude::*};

pub const SPRITE_COUNT: usize = 2500;
const LIGHT_COUNT: usize = 32;
const LIGHT_RADIUS: f32 = 160.0;
const LIGHT_COLORS: [u32; 4] = [0xffb060, 0x60b0ff, 0xff7090, 0x90ffa0];
const GRID_SIZE: [u32; 2] = [(WIDTH / TILE) as u32, (HEIGHT / TILE) as u32];

pub struct LitScene {
    terrain: Terrain,
    lighting: Lighting,
    post_process: PostProcess,
}

/// About one block of 2 x 2 tiles in twelve is a wall.
fn is_wall(column: u32, row: u32) -> bool {
    noise((column / 2) as f32, (row / 2) as f32) < 1.0 / 12.0
}

impl LitScene {
    pub fn new() -> Result<Self> {
        let get_cell = |column, row| if is_wall(column, row) { Cell::SOLID } else { Cell::EMPTY };
        Ok(Self {
            terrain: Terrain::from_fn(Rect::new(0.0, 0.0, WIDTH as f32, HEIGHT as f32), GRID_SIZE, get_cell)?,
            lighting: Lighting::new(Color::hex(0x181828)),
            post_process: PostProcess::new([PostEffect::Bloom { threshold: 0.6, intensity: 1.0, radius: 24.0 }]),
        })
    }

    pub fn draw(&self, work: &Workload, tiles: &[Texture], sprites: &[Texture], canvas: &mut Canvas) {
        let mut positions = work.exact_movers().map(|(position, _)| position);
        let lights: [Light; LIGHT_COUNT] = std::array::from_fn(|index| {
            Light::point(
                positions.next().unwrap_or_default(),
                LIGHT_RADIUS,
                Color::hex(LIGHT_COLORS[index % LIGHT_COLORS.len()]),
            )
        });
        self.post_process.draw(canvas, |canvas| {
            for (column, row) in (0..GRID_SIZE[1]).flat_map(|row| (0..GRID_SIZE[0]).map(move |column| (column, row))) {
                canvas.draw(
                    &tiles[if is_wall(column, row) { 37 } else { 63 }],
                    vec2(column as f32, row as f32) * TILE as f32,
                );
            }
            work.movers().for_each(|(position, index)| _ = canvas.draw(&sprites[index], position));
            self.lighting.draw(canvas, lights, &[&self.terrain]);
        });
    }
}
