//! SDL_Renderer at its best: on GL, everything batched by hand through `SDL_RenderGeometry`. With `SOFTWARE` set, its
//! software renderer, which is fastest with plain copies.

use peers::*;
use sdl2::{
    pixels::{Color, PixelFormatEnum},
    rect::{FPoint, Rect},
    render::{BlendMode, Texture, TextureCreator, Vertex, WindowCanvas},
    video::WindowContext,
};

const WHITE: [u8; 4] = [255; 4];

#[inline(always)]
fn vertex([x, y]: [f32; 2], [u, v]: [f32; 2], [r, g, b, a]: [u8; 4]) -> Vertex {
    Vertex { position: FPoint::new(x, y), tex_coord: FPoint::new(u, v), color: Color::RGBA(r, g, b, a) }
}

#[inline(always)]
fn quad([x, y, width, height]: [f32; 4], [u, v, columns, rows]: [f32; 4], color: [u8; 4]) -> [Vertex; 4] {
    CORNERS
        .map(|[right, low]| vertex([x + right * width, y + low * height], [u + right * columns, v + low * rows], color))
}

fn texture<'a>(creator: &'a TextureCreator<WindowContext>, picture: &Picture) -> Texture<'a> {
    let [width, height] = picture.size.map(|side| side as u32);
    let mut texture = creator.create_texture_static(PixelFormatEnum::ARGB8888, width, height).unwrap();
    let bgra: Vec<u8> = picture.rgba.chunks(4).flat_map(|pixel| [2, 1, 0, 3].map(|at| pixel[at])).collect();
    texture.update(None, &bgra, width as usize * 4).unwrap();
    let opaque = picture.rgba.chunks(4).all(|pixel| pixel[3] == 255);
    texture.set_blend_mode(if opaque { BlendMode::NONE } else { BlendMode::BLEND });
    texture
}

/// SDL has no text. This is the fastest that a game can make: ASCII baked into one sheet, with no kerning or shaping.
fn baked_font() -> (Picture, Vec<fontdue::Metrics>) {
    let font = fontdue::Font::from_bytes(dejavu::sans::regular(), fontdue::FontSettings::default()).unwrap();
    let mut sheet = Picture { size: [256, 256], rgba: vec![0; 256 * 256 * 4] };
    let bake = |code: u8| {
        let (metrics, coverage) = font.rasterize(code.into(), FONT_SIZE);
        for (at, alpha) in coverage.into_iter().enumerate() {
            let (x, y) =
                (usize::from(code % 16) * 16 + at % metrics.width, usize::from(code / 16) * 32 + at / metrics.width);
            sheet.rgba[(y * 256 + x) * 4..][..4].copy_from_slice(&[255, 255, 255, alpha]);
        }
        metrics
    };
    let metrics = (0..128).map(bake).collect();
    (sheet, metrics)
}

/// Vertices on their way to one call.
struct Batch {
    vertices: Vec<Vertex>,
    quads: Vec<u32>,
    fans: Vec<u32>,
}

impl Batch {
    fn flush(&mut self, canvas: &mut WindowCanvas, texture: Option<&Texture>) {
        if !self.vertices.is_empty() {
            let indices = if self.fans.is_empty() { &self.quads[..self.vertices.len() / 4 * 6] } else { &self.fans };
            canvas.render_geometry(&self.vertices, texture, indices).unwrap();
            self.vertices.clear();
            self.fans.clear();
        }
    }

    fn fan(&mut self, [x, y]: [f32; 2], corners: &[[f32; 2]], color: [u8; 4]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.iter().map(|corner| vertex([x + corner[0], y + corner[1]], [0.0; 2], color)));
        self.fans.extend((2..corners.len() as u32).flat_map(|corner| [first, first + corner - 1, first + corner]));
    }

    /// Adds what the scenes beyond plain sprites draw.
    fn add_extras(&mut self, work: &Workload, font: &[fontdue::Metrics]) {
        match work.scene {
            Scene::Particles => work.exact_movers().zip(&work.looks).for_each(|(([x, y], _), look)| {
                let (sin, cos) = look.angle.sin_cos();
                self.vertices.extend(CORNERS.map(|uv| {
                    let [across, down] = uv.map(|it| (it - 0.5) * 16.0 * look.scale);
                    vertex([x + across * cos - down * sin, y + across * sin + down * cos], uv, look.color)
                }));
            }),
            Scene::Zoomed => work.exact_movers().for_each(|([x, y], _)| {
                let zoom = |at: f32, side: i32| (at - side as f32 / 2.0) * ZOOM + side as f32 / 2.0;
                let place = [zoom(x, WIDTH), zoom(y, HEIGHT), 16.0 * ZOOM, 16.0 * ZOOM];
                self.vertices.extend(quad(place, [0.0, 0.0, 1.0, 1.0], WHITE));
            }),
            Scene::Glyphs => work.lines.iter().for_each(|([left, top], text)| {
                let mut x = *left;
                for code in text.bytes() {
                    let glyph = &font[usize::from(code)];
                    let (width, height) = (glyph.width as f32, glyph.height as f32);
                    let place =
                        [(x as i32 + glyph.xmin) as f32, top + FONT_SIZE - height - glyph.ymin as f32, width, height];
                    let source = [f32::from(code % 16) * 16.0, f32::from(code / 16) * 32.0, width, height];
                    self.vertices.extend(
                        (code != b' ').then(|| quad(place, source.map(|it| it / 256.0), WHITE)).into_iter().flatten(),
                    );
                    x += glyph.advance_width;
                }
            }),
            Scene::Shapes => {
                let square = CORNERS.map(|corner| corner.map(|it| (it - 0.5) * 2.0 * SHAPE_RADIUS));
                let line = [[-0.67, 1.34], [0.67, -1.34], [24.67, 10.66], [23.33, 13.34]];
                let outlines: [&[[f32; 2]]; 5] = [&square, &corners::<20>(), &line, &corners::<3>(), &corners::<6>()];
                for (((at, _), look), outline) in work.exact_movers().zip(&work.looks).zip(outlines.iter().cycle()) {
                    self.fan(at, outline, look.color);
                }
            }
            _ => {}
        }
    }
}

fn main() {
    let (mut work, mut stopwatch) = start();
    let software = std::env::var_os("SOFTWARE").is_some();
    sdl2::hint::set("SDL_RENDER_DRIVER", if software { "software" } else { "opengl" });
    sdl2::hint::set("SDL_RENDER_BATCHING", "1");
    sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
    let sdl = sdl2::init().unwrap();
    let window = sdl.video().unwrap().window("sdl", WIDTH as u32, HEIGHT as u32).build().unwrap();
    let mut canvas = window.into_canvas().build().unwrap();
    let creator = canvas.texture_creator();
    let textures: Vec<_> = work.pictures.iter().map(|picture| texture(&creator, picture)).collect();
    let texels: Vec<_> = work.pictures.iter().map(|picture| picture.size.map(|side| 1.0 / side as f32)).collect();
    let (glyphs, font) = baked_font();
    let glyphs = texture(&creator, &glyphs);
    let sky_row =
        |y: i32| [0, 1, 2, 3].map(|at| (i32::from(SKY[0][at]) * (HEIGHT - y) + i32::from(SKY[1][at]) * y) / HEIGHT);
    let sky = (0..WIDTH * HEIGHT).flat_map(|at| sky_row(at / WIDTH).map(|it| it as u8)).collect();
    let sky = texture(&creator, &Picture { size: [WIDTH, HEIGHT], rgba: sky });
    let map: Vec<_> = tile_corners(&work).map(|(at, uv)| vertex(at, uv, WHITE)).collect();
    let (strips, strip_indices): (Vec<_>, _) = (work.ridges.iter().map(strip).collect(), strip_indices());
    let mut batch = Batch { vertices: Vec::new(), quads: quad_indices(50_000), fans: Vec::new() };
    canvas.set_blend_mode(if work.scene == Scene::Shapes { BlendMode::BLEND } else { BlendMode::NONE });

    loop {
        work.step();
        canvas.set_draw_color(Color::RGB(BACKGROUND[0], BACKGROUND[1], BACKGROUND[2]));
        canvas.clear();
        if work.scene == Scene::Frame && software {
            canvas.copy(&sky, None, None).unwrap();
        } else if work.scene == Scene::Frame {
            batch.vertices.extend(sky_corners().map(|(at, color)| vertex(at, [0.0; 2], color)));
            batch.flush(&mut canvas, None);
        }
        for (ridge, strip) in work.ridges.iter().zip(&strips) {
            let (scroll, pieces) = visible_pieces(ridge, work.steps);
            let points = &strip[2 * pieces.start..2 * pieces.end + 2];
            batch.vertices.extend(points.iter().map(|&[x, y]| vertex([x - scroll, y], [0.0; 2], ridge.color)));
            canvas.render_geometry(&batch.vertices, None, &strip_indices[..6 * pieces.len()]).unwrap();
            batch.vertices.clear();
        }
        if software {
            let mut copy = |picture: usize, [x, y]: [f32; 2], [u, v, width, height]: [f32; 4]| {
                let rect = |x: f32, y: f32| Rect::new(x as i32, y as i32, width as u32, height as u32);
                canvas.copy(&textures[picture], rect(u, v), rect(x, y)).unwrap();
            };
            for &(at, tile) in &work.tiles {
                let [u, v] = tile_corner(tile);
                copy(TILE_SHEET, at.map(|it| it as f32), [u, v, TILE, TILE].map(|it| it as f32));
            }
            sprites(&work, copy);
        } else {
            if !map.is_empty() {
                canvas.render_geometry(&map, Some(&textures[TILE_SHEET]), &batch.quads[..map.len() / 4 * 6]).unwrap();
            }
            let mut current = BUNNY;
            sprites(&work, |picture, [x, y], [u, v, width, height]| {
                if picture != current {
                    batch.flush(&mut canvas, Some(&textures[std::mem::replace(&mut current, picture)]));
                }
                let [across, down] = texels[picture];
                batch.vertices.extend(quad(
                    [x, y, width, height],
                    [u * across, v * down, width * across, height * down],
                    WHITE,
                ));
            });
            batch.flush(&mut canvas, Some(&textures[current]));
        }
        batch.add_extras(&work, &font);
        let sheet = if work.scene == Scene::Glyphs { &glyphs } else { &textures[64] };
        batch.flush(&mut canvas, Some(sheet).filter(|_| work.scene != Scene::Shapes));
        canvas.present();
        lap(&mut stopwatch);
    }
}
