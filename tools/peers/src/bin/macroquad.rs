//! macroquad at its best: large draw calls, and its atlas where there are many images.

use macroquad::prelude::*;
use peers::{Scene, *};

fn configuration() -> macroquad::conf::Conf {
    let mut window = Conf { window_width: WIDTH, window_height: HEIGHT, sample_count: 1, ..Default::default() };
    window.platform.swap_interval = Some(0);
    macroquad::conf::Conf {
        miniquad_conf: window,
        default_filter_mode: FilterMode::Nearest,
        draw_call_vertex_capacity: 64_000,
        draw_call_index_capacity: 96_000,
        ..Default::default()
    }
}

fn vertex([x, y]: [f32; 2], uv: [f32; 2], color: [u8; 4]) -> Vertex {
    Vertex { position: vec3(x, y, 0.0), uv: uv.into(), color, normal: Vec4::ZERO }
}

fn short(indices: Vec<u32>) -> Vec<u16> {
    indices.into_iter().map(|index| index as u16).collect()
}

fn draw_extras(work: &Workload, textures: &[Texture2D], font: &Font) {
    match work.scene {
        Scene::Particles => work.exact_movers().zip(&work.looks).for_each(|(([x, y], picture), look)| {
            let side = 16.0 * look.scale;
            let params =
                DrawTextureParams { dest_size: Some(vec2(side, side)), rotation: look.angle, ..Default::default() };
            draw_texture_ex(&textures[picture], x - side / 2.0, y - side / 2.0, look.color.into(), params);
        }),
        Scene::Zoomed => {
            let half = vec2(WIDTH as f32, HEIGHT as f32) / 2.0;
            set_camera(&Camera2D { target: half, zoom: ZOOM / half, ..Default::default() });
            work.exact_movers().for_each(|([x, y], picture)| draw_texture(&textures[picture], x, y, WHITE));
        }
        Scene::Glyphs => work.lines.iter().for_each(|([x, y], text)| {
            let params = TextParams { font: Some(font), font_size: FONT_SIZE as u16, ..Default::default() };
            draw_text_ex(text, *x, y + FONT_SIZE, params);
        }),
        Scene::Shapes => {
            let (radius, triangle) = (SHAPE_RADIUS, corners::<3>().map(Vec2::from));
            for (number, (([x, y], _), look)) in work.exact_movers().zip(&work.looks).enumerate() {
                let (color, [a, b, c]) = (look.color.into(), triangle.map(|corner| corner + vec2(x, y)));
                match number % 5 {
                    0 => draw_rectangle(x - radius, y - radius, 2.0 * radius, 2.0 * radius, color),
                    1 => draw_circle(x, y, radius, color),
                    2 => draw_line(x, y, x + 2.0 * radius, y + radius, 3.0, color),
                    3 => draw_triangle(a, b, c, color),
                    _ => draw_poly(x, y, 6, radius, 0.0, color),
                }
            }
        }
        _ => {}
    }
}

#[macroquad::main(configuration)]
async fn main() {
    let (mut work, mut stopwatch) = start();
    let upload =
        |picture: &Picture| Texture2D::from_rgba8(picture.size[0] as u16, picture.size[1] as u16, &picture.rgba);
    let textures: Vec<_> = work.pictures.iter().map(upload).collect();
    textures.iter().for_each(|texture| texture.set_filter(FilterMode::Nearest));
    if work.scene == Scene::Mixed {
        build_textures_atlas();
    }
    let mut font = load_ttf_font_from_bytes(dejavu::sans::regular()).unwrap();
    font.set_filter(FilterMode::Nearest);
    let quads =
        |vertices: Vec<Vertex>, texture| Mesh { indices: short(quad_indices(vertices.len() / 4)), vertices, texture };
    let sky = quads(sky_corners().map(|(at, color)| vertex(at, [0.0; 2], color)).into(), None);
    let map = quads(
        tile_corners(&work).map(|(at, uv)| vertex(at, uv, [255; 4])).collect(),
        Some(textures[TILE_SHEET].clone()),
    );
    let (strips, strip_indices): (Vec<_>, _) = (work.ridges.iter().map(strip).collect(), short(strip_indices()));
    let mut land = quads(Vec::new(), None);

    loop {
        work.step();
        clear_background(BACKGROUND.into());
        if work.scene == Scene::Frame {
            draw_mesh(&sky);
        }
        for (ridge, strip) in work.ridges.iter().zip(&strips) {
            let (scroll, pieces) = visible_pieces(ridge, work.steps);
            let points = &strip[2 * pieces.start..2 * pieces.end + 2];
            land.vertices.clear();
            land.vertices.extend(points.iter().map(|&[x, y]| vertex([x - scroll, y], [0.0; 2], ridge.color)));
            strip_indices[..6 * pieces.len()].clone_into(&mut land.indices);
            draw_mesh(&land);
        }
        if work.scene == Scene::Frame {
            draw_mesh(&map);
        }
        sprites(&work, |picture, [x, y], [u, v, width, height]| {
            let source = (picture == TILE_SHEET).then(|| Rect::new(u, v, width, height));
            draw_texture_ex(&textures[picture], x, y, WHITE, DrawTextureParams { source, ..Default::default() });
        });
        draw_extras(&work, &textures, &font);
        next_frame().await;
        lap(&mut stopwatch);
    }
}
