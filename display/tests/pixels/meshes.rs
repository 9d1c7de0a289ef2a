use crate::support::*;
use display::{Camera, Color, Mesh, Path, Transform, common::Bezier};
use proptest::prelude::*;
use std::cell::RefCell;

#[test]
fn a_mesh_is_as_sharp_at_any_zoom() {
    let mut window = TestWindow::new();
    for size in [0.1, 100.0, 6000.0] {
        let arch = Path::new().move_to([0.0, size]).quadratic_to([size / 2.0, -size], [size, size]);
        let mesh = Mesh::builder().fill(&arch, WHITE).build();
        let camera = Camera { zoom: 100.0 / size, ..Camera::new([size / 2.0; 2]) };
        let image = window
            .render((128, 128), |canvas| canvas.with_camera(&camera, |canvas| drop(canvas.mesh(&mesh, [0.0, 0.0]))));
        assert_area(&image, 100.0 * 100.0 * 2.0 / 3.0, 0.005);
        // The arch's edge is about 230 px long, and anti-aliased over one pixel.
        assert!((150..330).contains(&count_partial_pixels(&image)), "{}", count_partial_pixels(&image));
    }
}

#[test]
fn shapes_cover_each_other_in_order_and_meshes_keep_their_layers() {
    let square = |x| Path::polygon([[x, 0.0], [x + 4.0, 0.0], [x + 4.0, 4.0], [x, 4.0]]);
    let mesh = Mesh::builder().fill(&square(2.0), RED).fill(&square(0.0), Color::rgb(0, 255, 255)).build();
    let image = render_image((8, 4), |canvas| {
        canvas.rect([0.0, 0.0, 1.0, 4.0], WHITE).layer(2);
        canvas.mesh(&mesh, [0.0, 0.0]).layer(1).tint(Color::rgb(255, 255, 0));
        canvas.rect([0.0, 0.0, 7.0, 4.0], BLUE);
    });
    assert_pixels(&image, 1, |x, _| [WHITE, GREEN, GREEN, GREEN, RED, RED, BLUE, BLACK][x as usize]);
}

#[test]
fn a_mirrored_mesh_keeps_its_area() {
    let mesh = Mesh::builder().fill(&Path::polygon([[0.0, 0.0], [20.0, 3.0], [6.0, 25.0]]), WHITE).build();
    let mirror = Transform::rotation(0.5) * Transform::scaling([-1.0, 2.0]);
    assert_area(
        &render_image((96, 96), |canvas| drop(canvas.mesh(&mesh, [60.0, 30.0]).transform(mirror))),
        482.0,
        0.01,
    );
}

#[test]
fn a_ridge_fills_exactly_the_area_under_its_crest() {
    let window = RefCell::new(TestWindow::new());
    let cases = (prop::collection::vec(10.0..90.0f32, 31), 0.0..400.0f32, any::<bool>());
    let check = |(heights, scroll, smoothing): (Vec<f32>, f32, bool)| {
        let curve = |index: usize| {
            Bezier::Cubic([0, 1, 2, 3].map(|it| [(3 * index + it) as f32 * 20.0, heights[3 * index + it]].into()))
        };
        let crest = (0..10).map(curve).fold(Path::new(), Path::curve);
        let mesh = Mesh::builder().ridge(&crest, 120.0, WHITE.faded(0.4)).build();
        let image = window.borrow_mut().render((200, 128), |canvas| {
            canvas.set_smoothing(smoothing);
            canvas.mesh(&mesh, [-scroll, 0.0]);
        });
        for (x, y, color) in list_pixels(&image) {
            let along = (x as f32 + 0.5 + scroll) / 60.0;
            let depth = y as f32 + 0.5 - curve(along as usize).at(along.fract()).y;
            match y {
                _ if y >= 120 || depth < -3.0 => assert_eq!(color.r, 0, "at ({x}, {y})"),
                _ if depth > 3.0 => assert_eq!(color.r, 102, "at ({x}, {y})"),
                _ => {}
            }
        }
        Ok(())
    };
    create_seeded_runner(40).run(&cases, check).unwrap();
}

#[test]
fn a_ridge_keeps_its_overhang_and_meets_its_neighbour_with_no_seam() {
    let points = [[0.0, 40.0], [30.0, 40.0], [10.0, 10.0], [50.0, 10.0], [64.0, 40.0]];
    let mesh = Mesh::builder().ridge(&points.into_iter().fold(Path::new(), Path::line_to), 64.0, WHITE).build();
    let image = render_image((128, 64), |canvas| {
        for x in [-63.7, 0.3, 64.3] {
            canvas.mesh(&mesh, [x, 0.0]);
        }
    });
    assert_eq!([image.pixel(16, 12), image.pixel(16, 34)], [WHITE, BLACK]);
    assert!(list_pixels(&image).all(|(_, y, color)| y < 42 || color == WHITE));
}
