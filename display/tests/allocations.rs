//! Allocations, counted on the calling thread.

use display::{
    Backend, Camera, Canvas, Color, ColorTransform, DynamicTexture, Filter, Font, Gradient, Image, Mesh, NineSlice,
    Pacing, Palette, Path, Shader, Target, Texture, Transform, Window, WindowOptions, vec2,
};
use std::fmt::Write;

fn create_texture(side: u32) -> Texture {
    Image::from_fn(side, side, |x, y| Color::rgba(x as u8, y as u8, 0, 200)).unwrap().into()
}

const BACKENDS: [Backend; 2] = [Backend::Cpu, Backend::Gl];

/// Draws `warm_up_count` and then `measured_count` frames, and returns the allocations and net bytes of the latter.
fn measure_frames(
    backend: Backend,
    warm_up_count: u32,
    measured_count: u32,
    mut draw: impl FnMut(&mut Canvas, u32),
) -> (u64, i64) {
    let options = WindowOptions { hidden: true, pacing: Pacing::Unlimited, ..WindowOptions::new("", [640, 400]) };
    let mut window = Window::open(&WindowOptions { backend: Some(backend), ..options }).unwrap();
    let mut canvas = Canvas::new(window.viewport());
    let mut frame = |index| {
        canvas.begin(window.viewport());
        draw(&mut canvas, index);
        window.present(&canvas).unwrap();
    };
    (0..warm_up_count).for_each(&mut frame);
    let counts = allocation_counter::measure(|| (warm_up_count..warm_up_count + measured_count).for_each(&mut frame));
    (counts.count_total, counts.bytes_current)
}

#[test]
fn a_texture_takes_over_the_memory_of_its_image() {
    let image = Image::from_fn(64, 64, |x, _| Color::rgba(1, 2, 3, x as u8)).unwrap();
    let mut texture = None;
    let counts = allocation_counter::measure(|| texture = Some(Texture::from(image)));
    // Only the handle is new.
    assert_eq!((counts.count_total, texture.unwrap().alpha_at(63, 9)), (1, 63));
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let textures: Vec<_> = (8..72).map(create_texture).collect();
    let (font, panel) = (Font::default(), NineSlice::new(create_texture(9), [3; 4]).unwrap().repeated());
    let gradient = Gradient::down(&[(0.0, Color::WHITE), (1.0, Color::BLACK)]);
    let path = Path::new().move_to([0.0, 50.0]).cubic_to([20.0, 0.0], [60.0, 90.0], [100.0, 40.0]);
    let mesh = Mesh::builder().ridge(&path, 128.0, &gradient).build();
    let shader = Shader::new("uniform float time; vec4 effect(vec4 tint, vec2 uv) { return tint * sin(time); }");
    let mut score = String::with_capacity(32);
    let (screen, target) = (DynamicTexture::new(8, 8).unwrap(), Target::new(32, 32).unwrap());
    let palette = Palette::new([(Color::BLACK, Color::WHITE)]);
    let mut draw = |canvas: &mut Canvas, frame: u32, backend| {
        let time = frame as f32;
        canvas.clear(Color::BLACK);
        canvas.rect(canvas.visible(), &gradient);
        canvas.with_camera(&Camera::new([time % 30.0, 64.0]), |canvas| {
            canvas.mesh(&mesh, [0.0, 0.0]);
            for index in 0..300 {
                let draw = canvas.draw(&textures[index % 64], [index as f32, time % 50.0]).size([4.0, 4.0]);
                draw.rotation(time + 1.0).layer((index * 7 % 5) as i32);
            }
        });
        canvas.cover();
        canvas.with_clip([4.0, 4.0, 100.0, 100.0], |canvas| drop(canvas.nine_slice(&panel, [0.0, 0.0, 60.0, 40.0])));
        if backend == Backend::Gl {
            canvas
                .with_shader(&shader, &[("time", &[time])], |canvas| _ = canvas.circle([time, 9.0], 5.0, Color::WHITE));
        }
        screen.update(&[frame as u8; 256]).unwrap();
        canvas.with_target(&target, |canvas| {
            canvas.with_palette(&palette, |canvas| _ = canvas.draw(screen.texture(), [0.0, 0.0]))
        });
        canvas.with_color_transform(ColorTransform::saturation(time), |canvas| {
            _ = canvas.draw(target.texture(), [0.0, 0.0])
        });
        canvas.draw(&textures[60], [9.0, 9.0]).size([9.0, 9.0]).filter(Filter::Linear);
        canvas.polygon(&[vec2(time, 0.0), vec2(9.0, 90.0), vec2(-5.0, 50.0)], Color::WHITE);
        canvas.path(&path, Color::WHITE).stroke(3.0);
        canvas.text(&font, "A fine text that wraps", [0.0, 0.0]).wrap(80.0);
        score.clear();
        write!(score, "Score {:02}", frame % 100).unwrap();
        canvas.text(&font, &score, [0.0, 90.0]);
    };
    for backend in BACKENDS {
        assert_eq!(measure_frames(backend, 220, 100, |canvas, frame| draw(canvas, frame, backend)).0, 0, "{backend}");
    }
}

#[test]
fn loading_and_dropping_ten_thousand_textures_leaves_memory_flat() {
    for backend in BACKENDS {
        let draw = |canvas: &mut Canvas, _| {
            (0..50).for_each(|index| drop(canvas.draw(&create_texture(8 + index), [0.0, 0.0])))
        };
        let (_, added_bytes) = measure_frames(backend, 20, 200, draw);
        // Keeping as little as two bytes for each would exceed this.
        assert!(added_bytes < 20_000, "{added_bytes} bytes on {backend}");
    }
}

#[test]
fn zooming_full_screen_meshes_leaves_memory_flat() {
    let crest = Path::new().move_to([0.0, 50.0]).cubic_to([200.0, 0.0], [400.0, 90.0], [640.0, 40.0]);
    let meshes = [(); 5].map(|()| Mesh::builder().ridge(&crest, 400.0, Color::WHITE).build());
    for backend in BACKENDS {
        // Scales from 1.01 to 1.4 have one level of detail.
        let (_, added_bytes) = measure_frames(backend, 2, 38, |canvas, frame| {
            let zoom = Transform::scaling([1.01 + frame as f32 / 100.0; 2]);
            meshes.iter().for_each(|mesh| _ = canvas.mesh(mesh, [0.0, 0.0]).transform(zoom));
        });
        assert_eq!(added_bytes, 0, "{backend}");
    }
}

#[test]
fn unchanged_paths_and_glyphs_beyond_the_cache_budgets_are_not_rebuilt() {
    let font = Font::default();
    let create_path =
        |index: u16| Path::new().move_to([f32::from(index), 0.0]).cubic_to([0.0, 900.0], [900.0, 900.0], [900.0, 0.0]);
    let paths: Vec<_> = (0..5000).map(create_path).collect();
    let mut canvas = Canvas::new((2000, 200));
    let mut record_frame = || {
        canvas.begin((2000, 200));
        paths.iter().for_each(|path| _ = canvas.path(path, Color::WHITE).stroke(2.0));
        (60..160u8).for_each(|size| _ = canvas.text(&font, "Sphinx of black quartz", [0.0, 0.0]).size(size.into()));
    };
    record_frame();
    assert_eq!(allocation_counter::measure(record_frame).count_total, 0);
}

#[test]
fn ever_new_text_sizes_and_paths_take_bounded_memory() {
    let font = Font::default();
    let (_, added_bytes) = measure_frames(Backend::Cpu, 1, 1500, |canvas, frame| {
        let size = 200.0 + (frame % 800) as f32;
        canvas.text(&font, "WM@", [0.0, 0.0]).size(size);
        font.layout(&format!("{frame} fine words, and then some more. ").repeat(20), 16.0);
        let star = (0..40u16).map(|index| {
            vec2(f32::from(index).cos(), f32::from(index).sin()) * (frame as f32 + f32::from(index) * 50.0)
        });
        canvas.path(&Path::polygon(star), Color::WHITE).stroke(1.0);
    });
    // Each of the three caches holds about twice its budget: 8 MiB of glyphs, 4 of layouts and 4 of paths.
    assert!(added_bytes < 40 << 20, "{added_bytes} bytes");
}
