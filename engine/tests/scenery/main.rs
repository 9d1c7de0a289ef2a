//! Mountains and backdrops, drawn on real GL.

use engine::{
    Backdrop, Bezier, Canvas, Color, Curve, Ground, GroundCell, Image, Mesh, Mountain, MountainRange, Path,
    display::Window, ms, vec2,
};
use proptest::{prelude::*, test_runner::RngSeed};

const SKY: Color = Color::rgb(0, 0, 255);
const ROCK: Color = Color::rgb(255, 0, 0);
const MOSS: Color = Color::rgb(0, 255, 0);

fn line(from: [f32; 2], to: [f32; 2]) -> Bezier {
    Bezier::quadratic(from, [(from[0] + to[0]) / 2.0, (from[1] + to[1]) / 2.0], to)
}

fn picture(window: &mut Window, draw: impl FnOnce(&mut Canvas)) -> Image {
    let mut canvas = Canvas::new((200, 100));
    canvas.clear(SKY);
    draw(&mut canvas);
    window.capture(&canvas).unwrap()
}

fn window() -> Window {
    Window::offscreen([200, 100]).expect("an OpenGL 3.3 context")
}

/// How far down the sky reaches in one column.
fn skyline(image: &Image, x: u32) -> f32 {
    (0..100).map(|y| f32::from(image.pixel(x, y).b) / 255.0).sum()
}

#[test]
fn curves_are_drawn_in_order_in_their_own_colour_or_the_mountains() {
    let curves = [
        line([0.0, 20.0], [200.0, 20.0]).into(),
        Curve::colored(line([50.0, 40.0], [90.0, 40.0]), MOSS),
        line([80.0, 60.0], [99.0, 60.0]).into(),
    ];
    let image = picture(&mut window(), |canvas| Backdrop::new([Mountain::new(ROCK, curves)]).draw(canvas, [0.0, 0.0]));
    let column = |x| [10, 30, 50, 99].map(|y| image.pixel(x, y));
    assert_eq!(
        [column(20), column(60), column(85)],
        [[SKY, ROCK, ROCK, ROCK], [SKY, ROCK, MOSS, MOSS], [SKY, ROCK, MOSS, ROCK]]
    );
}

#[test]
fn each_mountain_follows_its_share_of_the_scroll_and_its_drift() {
    let post = |color, y: f32| {
        let square = Path::polygon([[100.0, y], [104.0, y], [104.0, y + 4.0], [100.0, y + 4.0]]);
        Mountain::from_mesh(Mesh::builder().fill(&square, color).build(), 300.0)
    };
    let mut backdrop =
        Backdrop::new([post(ROCK, 20.0).parallax([0.25, 0.5]), post(MOSS, 60.0).offset([1.0, 2.0]).drift(10.0)]);
    backdrop.update(ms(2000));
    // 1200 is whole laps for both.
    let image = picture(&mut window(), |canvas| backdrop.draw(canvas, [1240.0, 10.0]));
    assert_eq!([89, 90, 93, 94].map(|x| image.pixel(x, 15)), [SKY, ROCK, ROCK, SKY]);
    assert_eq!([80, 81, 84, 85].map(|x| image.pixel(x, 52)), [SKY, MOSS, MOSS, SKY]);
}

#[test]
fn a_mountain_whose_ends_differ_wraps_with_no_seam() {
    let backdrop = Backdrop::new([Mountain::new(ROCK, [line([10.0, 20.0], [70.0, 50.0])])]);
    let mut window = window();
    for scroll in [0.0, 0.5, -77.3, 1e6] {
        let image = picture(&mut window, |canvas| backdrop.draw(canvas, [scroll, 0.0]));
        for x in 0..200 {
            let along = (f64::from(scroll) + f64::from(x) + 0.5 - 10.0).rem_euclid(120.0) as f32;
            assert!((skyline(&image, x) - (50.0 - (along - 60.0).abs() / 2.0)).abs() < 0.3, "column {x} at {scroll}");
            assert_eq!(image.pixel(x, 99), ROCK);
        }
    }
}

#[test]
fn leaving_out_what_is_hidden_changes_no_pixel() {
    let mountain = |number: u8| {
        let top = f32::from(number) * 12.0;
        let range = MountainRange {
            seed: number.into(),
            width: 170.0,
            peaks: 2,
            top,
            bottom: top + 40.0,
            ..Default::default()
        };
        let color = Color::rgba(40 * number, 255 - 40 * number, 0, if number == 2 { 128 } else { 255 });
        // One has a gap, so it must not hide what lies behind it.
        let curves = range.curves().into_iter().enumerate().filter(|&(at, _)| number != 3 || at != 4);
        Mountain::new(color, curves.map(|(_, curve)| curve)).parallax([0.2 * f32::from(number); 2])
    };
    let mut window = window();
    for scroll in [[0.0, 0.0], [333.3, 14.5], [-90.0, -20.0]] {
        let together = picture(&mut window, |canvas| (0..5).map(mountain).collect::<Backdrop>().draw(canvas, scroll));
        let one_by_one =
            picture(&mut window, |canvas| (0..5).for_each(|it| Backdrop::new([mountain(it)]).draw(canvas, scroll)));
        assert_eq!(together, one_by_one);
    }
}

fn band(width: f32) -> Mesh {
    Mesh::builder().fill(&Path::polygon([[0.0, 60.0], [width, 60.0], [width, 100.0], [0.0, 100.0]]), ROCK).build()
}

#[test]
fn a_drawn_layer_of_any_width_repeats_with_no_gap() {
    let mut window = window();
    for width in [300.0, 300.4, 511.5] {
        let backdrop = Backdrop::new([Mountain::from_mesh(band(width), width)]);
        for step in 0..40 {
            let image = picture(&mut window, |canvas| {
                canvas.set_smoothing(false);
                backdrop.draw(canvas, [step as f32 * 77.3, 0.0]);
            });
            assert!((0..200).all(|x| skyline(&image, x) == 60.0), "{width} wide, at step {step}");
        }
    }
}

#[test]
fn ground_is_painted_on_its_cells_and_under_its_ridges() {
    let cell = |column, row| if (0..2).contains(&column) && row >= 1 { GroundCell::Rock } else { GroundCell::Open };
    let ground = Ground::paint([ROCK, ROCK, ROCK, MOSS], [5, 3], cell, &[vec![line([120.0, 20.0], [200.0, 20.0])]]);
    let image = picture(&mut window(), |canvas| ground.draw(canvas));
    let colors =
        [(40, 20), (40, 43), (40, 90), (100, 90), (160, 2), (160, 23), (160, 90)].map(|(x, y)| image.pixel(x, y));
    assert_eq!(colors, [SKY, MOSS, ROCK, SKY, SKY, MOSS, ROCK]);
    let ends: Vec<_> = ground.tops.iter().map(|top| [top[0], top[top.len() - 1]]).collect();
    assert_eq!(ends, [[vec2(120.0, 20.0), vec2(200.0, 20.0)], [vec2(0.0, 40.0), vec2(80.0, 40.0)]]);
}

#[test]
fn odd_numbers_draw_nothing_and_do_not_hang() {
    let mut window = window();
    for odd in [f32::NAN, f32::INFINITY, 0.0, -1.0, 1e-30, f32::MAX] {
        let range = MountainRange { width: odd, sharpness: odd, roughness: odd, peaks: 0, ..Default::default() };
        let mountains = [
            Mountain::new(ROCK, range.curves()),
            Mountain::new(ROCK, [line([0.0, odd], [odd, 0.0])]).parallax([odd; 2]).drift(odd),
            Mountain::new(ROCK, Vec::<Curve>::new()),
            Mountain::from_mesh(band(300.0), odd).offset([odd; 2]),
            Mountain::new(MOSS, [line([0.0, 90.0], [200.0, 90.0])]),
        ];
        let backdrop = Backdrop::new(mountains);
        let ridges = [vec![line([0.0, odd], [odd, 0.0])], vec![line([odd, 9.0], [90.0, 9.0])], Vec::new()];
        let ground = Ground::paint([ROCK; 4], [3, odd as i32 % 99], |_, _| GroundCell::Ice, &ridges);
        picture(&mut window, |canvas| ground.draw(canvas));
        picture(&mut window, |canvas| backdrop.draw(canvas, [odd; 2]));
        assert_eq!(picture(&mut window, |canvas| backdrop.draw(canvas, [0.0; 2])).pixel(50, 95), MOSS);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_range_is_one_unbroken_skyline_within_its_band(seed: u64, peaks in 1..12u32, sharpness in 0.0..=1.0f32, roughness in 0.0..=1.0f32) {
        let range = MountainRange { seed, width: 900.0, peaks, top: 40.0, bottom: 200.0, sharpness, roughness };
        let curves = range.curves();
        prop_assert_eq!(&curves, &range.curves());
        prop_assert_ne!(&curves, &MountainRange { seed: seed ^ 1, ..range }.curves());
        prop_assert_eq!(curves[0].start().x, 0.0);
        prop_assert_eq!(curves[curves.len() - 1].end(), curves[0].start() + vec2(900.0, 0.0));
        prop_assert!(curves.windows(2).all(|pair| pair[0].end() == pair[1].start()));
        for curve in &curves {
            prop_assert!(curve.points().is_sorted_by(|a, b| a.x < b.x));
            prop_assert!(curve.points().iter().all(|point| (40.0..=200.0).contains(&point.y)));
        }
    }
}
