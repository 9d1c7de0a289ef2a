use crate::support::*;
use display::{Color, Mesh, Path};

#[test]
fn the_atlas_grows_by_pages_and_gives_a_large_image_its_own() {
    let shade = |index: u32| Color::rgb(20 * index as u8, 0, 9);
    // Four of these fill a page.
    let mut textures: Vec<_> = (0..5).map(|index| create_texture(1024, 1024, |_, _| shade(index))).collect();
    textures.push(create_texture(3000, 2, |_, _| shade(5)));
    let mut window = TestWindow::new();
    let image = window.render((6, 1), |canvas| {
        for (texture, x) in textures.iter().zip(0u8..) {
            canvas.draw(texture, [x.into(), 0.0]);
        }
    });
    assert_pixels(&image, 0, |x, _| shade(x));
    let stats = window.0.renderer().stats();
    // The image itself was drawn into a target, which is a page too.
    assert_eq!((stats.draw_calls, stats.atlas_pages, stats.textures), (1, 4, 7));
    assert_eq!(stats.atlas_pixels, 2 * 2048 * 2048 + 6000 + 6);
    assert_eq!(stats.atlas_pixels_used, 5 * 1024 * 1024 + 6000 + 6);

    textures.clear();
    window.render((6, 1), |_| {});
    assert_eq!(window.0.renderer().stats().atlas_pixels, 2048 * 2048 + 6);
}

#[test]
fn ten_thousand_textures_are_created_and_dropped_in_one_page() {
    let (kept, mut window) = (create_texture(8, 1, encode_position), TestWindow::new());
    for round in 0..100 {
        let shade = |index: u32| Color::rgb(round as u8, index as u8, 7);
        let image = window.render((100, 2), |canvas| {
            for index in 0..100 {
                let (width, height) = (1 + (index * 37 + round * 11) % 90, 1 + (index * 53 + round * 7) % 90);
                canvas.draw(&create_texture(width, height, |_, _| shade(index)), [index as f32, 0.0]).size([1.0, 1.0]);
            }
            canvas.draw(&kept, [0.0, 1.0]);
        });
        assert_pixels(&image, 0, |x, y| {
            if y == 0 {
                shade(x)
            } else if x < 8 {
                encode_position(x, 0)
            } else {
                BLACK
            }
        });
        let stats = window.0.renderer().stats();
        assert_eq!((stats.textures, stats.atlas_pixels), (102, 2048 * 2048 + 200));
    }
}

#[test]
fn dropped_meshes_leave_the_gpu() {
    let mut window = TestWindow::new();
    for _ in 0..100 {
        let mesh = Mesh::builder().fill(&Path::polygon([[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]]), WHITE).build();
        window.render((8, 8), |canvas| drop(canvas.mesh(&mesh, [0.0, 0.0])));
        assert!((1..=17).contains(&window.0.renderer().stats().meshes));
    }
}
