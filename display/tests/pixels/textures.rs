//! Dynamic textures, mipmaps and textured meshes.

use crate::support::*;
use display::{Color, DynamicTexture, Error, Filter, Mesh, MeshVertex, Palette, Path, Rect, Transform};

#[test]
fn a_dynamic_texture_shows_each_whole_and_partial_update() {
    let (screen, palette, mut window) =
        (DynamicTexture::new(2, 2).unwrap(), Palette::new([(GREEN, WHITE)]), TestWindow::new());
    let mut assert_rows = |expected: [[Color; 2]; 2]| {
        let image = window.render((4, 2), |canvas| {
            canvas.draw(screen.texture(), [0.0, 0.0]);
            canvas.with_palette(&palette, |canvas| _ = canvas.draw(screen.texture(), [2.0, 0.0]));
        });
        assert_pixels(&image, 0, |x, y| match expected[y as usize][x as usize % 2] {
            GREEN if x >= 2 => WHITE,
            color => color,
        });
    };
    assert_rows([[BLACK; 2]; 2]);
    screen.update([RED, RED, BLUE, BLUE.faded(0.2)].map(<[u8; 4]>::from).as_flattened()).unwrap();
    assert_rows([[RED, RED], [BLUE, Color::rgb(0, 0, 51)]]);
    screen.update_region([1, 1, 1, 1], &<[u8; 4]>::from(GREEN)).unwrap();
    assert_rows([[RED, RED], [BLUE, GREEN]]);

    assert!(matches!(screen.update(&[0; 15]), Err(Error::PixelCount { bytes: 15, .. })));
    assert!(matches!(screen.update_region([1, 1, 2, 1], &[0; 8]), Err(Error::Region { .. })));
}

#[test]
fn minified_smooth_art_is_averaged_and_shows_nothing_of_its_neighbours() {
    // One green column in every four, inside a red border.
    let get_texel = |x: u32, y: u32| match (x, y) {
        (1..65, 1..65) if x.is_multiple_of(4) => GREEN,
        (1..65, 1..65) => BLACK,
        _ => RED,
    };
    let tile = create_texture(66, 66, get_texel).region(1, 1, 64, 64).unwrap().with_filter(Filter::Linear);
    let mut window = TestWindow::new();
    for (scale, offset, rotation) in [(0.24, 0.0, 0.0), (0.24, 0.3, 0.0), (0.11, 0.7, 0.0), (0.2, 0.0, 0.5)] {
        let image = window.render((24, 24), |canvas| {
            canvas.draw(&tile, [12.0 + offset, 12.0]).origin([32.0, 32.0]).scale([scale; 2]).rotation(rotation);
        });
        let covered: Vec<_> = list_pixels(&image).filter(|(.., color)| *color != BLACK).collect();
        assert!(covered.len() as f32 > 0.8 * (64.0 * scale).powi(2));
        covered.into_iter().for_each(|(.., color)| assert_near(color, Color::rgb(0, 64, 0), 1));
    }
}

#[test]
fn a_textured_fill_repeats_its_region() {
    let region = create_texture(16, 16, encode_position).region(4, 8, 3, 2).unwrap();
    let square = Path::polygon(Rect::new(-9.0, -9.0, 30.0, 30.0).corners());
    let mesh = Mesh::builder().fill_textured(&square, &region, Transform::scaling([2.0, 1.0])).build();
    assert_pixels(&render_image((12, 4), |canvas| _ = canvas.mesh(&mesh, [0.0, 0.0])), 0, |x, y| {
        encode_position(4 + x / 2 % 3, 8 + y % 2)
    });
}

#[test]
fn textured_triangles_map_their_coordinates_and_meet_with_no_seam() {
    let sheet = create_texture(8, 8, |x, y| encode_position(20 * x, 20 * y).faded(0.6));
    let create_vertex = |corner: display::Vec2| MeshVertex { position: corner * 16.0, uv: corner.yx() };
    let (vertices, mut builder) = (Rect::new(0.0, 0.0, 1.0, 1.0).corners().map(create_vertex), Mesh::builder());
    let error = builder.add_triangles(&sheet, &vertices, &[[0, 1, 4]]).err().unwrap();
    assert_eq!(error.to_string(), "a triangle has the vertex index 4, but there are 4 vertices");
    let mesh = builder.add_triangles(&sheet, &vertices, &[[0, 1, 2], [0, 2, 3]]).unwrap().build();
    let image = render_image((16, 16), |canvas| _ = canvas.mesh(&mesh, [0.0, 0.0]));
    assert_pixels(&image, 1, |x, y| Color::rgb(12 * (y / 2) as u8, 12 * (x / 2) as u8, 77));
}
