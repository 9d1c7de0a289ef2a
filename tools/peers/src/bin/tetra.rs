//! tetra at its best, on the first five scenes: whatever does not change is a retained mesh.

use peers::*;
use tetra::{
    Context, ContextBuilder,
    graphics::{
        self, Color, Rectangle, Texture, TextureFormat,
        mesh::{BufferUsage, IndexBuffer, Mesh, Vertex, VertexBuffer},
    },
    math::Vec2,
};

fn color([r, g, b, a]: [u8; 4]) -> Color {
    Color::rgba8(r, g, b, a)
}

fn mesh(
    context: &mut Context,
    corners: impl Iterator<Item = ([f32; 2], [f32; 2], [u8; 4])>,
    indices: &[u32],
) -> tetra::Result<Mesh> {
    let vertices: Vec<_> = corners.map(|(at, uv, tint)| Vertex::new(at.into(), uv.into(), color(tint))).collect();
    let vertices = VertexBuffer::with_usage(context, &vertices, BufferUsage::Static)?;
    let mut mesh = Mesh::indexed(vertices, IndexBuffer::with_usage(context, indices, BufferUsage::Static)?);
    mesh.set_backface_culling(false);
    Ok(mesh)
}

struct Bench;

impl tetra::State for Bench {
    /// This never returns, which keeps tetra's own frame limiter out of the time.
    fn draw(&mut self, context: &mut Context) -> tetra::Result {
        let (mut work, mut stopwatch) = start();
        let upload = |it: &Picture| Texture::from_data(context, it.size[0], it.size[1], TextureFormat::Rgba8, &it.rgba);
        let textures = work.pictures.iter().map(upload).collect::<tetra::Result<Vec<_>>>()?;
        let land =
            |it: &Ridge| mesh(context, strip(it).into_iter().map(|at| (at, [0.0; 2], it.color)), &strip_indices());
        let mut lands = work.ridges.iter().map(land).collect::<tetra::Result<Vec<_>>>()?;
        let (mut sky, mut map) = (None, None);
        if work.scene == Scene::Frame {
            sky = Some(mesh(context, sky_corners().into_iter().map(|(at, tint)| (at, [0.0; 2], tint)), &QUAD)?);
            let corners = tile_corners(&work).map(|(at, uv)| (at, uv, [255; 4]));
            map.insert(mesh(context, corners, &quad_indices(work.tiles.len()))?)
                .set_texture(textures[TILE_SHEET].clone());
        }

        loop {
            work.step();
            graphics::clear(context, color(BACKGROUND));
            sky.iter().for_each(|sky| sky.draw(context, Vec2::zero()));
            for (ridge, land) in work.ridges.iter().zip(&mut lands) {
                let (scroll, pieces) = visible_pieces(ridge, work.steps);
                land.set_draw_range(6 * pieces.start, 6 * pieces.len());
                land.draw(context, Vec2::new(-scroll, 0.0));
            }
            map.iter().for_each(|map| map.draw(context, Vec2::zero()));
            sprites(&work, |picture, at, [u, v, width, height]| {
                textures[picture].draw_region(context, Rectangle::new(u, v, width, height), Vec2::from(at));
            });
            graphics::present(context);
            lap(&mut stopwatch);
        }
    }
}

fn main() -> tetra::Result {
    ContextBuilder::new("tetra", WIDTH, HEIGHT).vsync(false).build()?.run(|_| Ok(Bench))
}
