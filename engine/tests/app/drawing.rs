//! Drawing features that need `engine`.

use engine::display::{CpuRenderer, Screenshotter};
use engine::{Backend, Bezier, Cell, Shader, prelude::*};

#[test]
fn terrain_cells_and_bezier_ground_cast_shadows_and_one_way_platforms_do_not() {
    let get_cell =
        |column, row| if (column, row) == (7, 4) || (column, row) == (8, 4) { Cell::SOLID } else { Cell::EMPTY };
    let mut terrain = Terrain::from_fn(Rect::new(0.0, 0.0, 200.0, 200.0), [10, 10], get_cell).unwrap();
    terrain.add_curves([Bezier::cubic([60.0, 150.0], [80.0, 130.0], [120.0, 130.0], [140.0, 150.0])]);
    terrain.add_one_way_platform(Rect::new(80.0, 40.0, 40.0, 5.0));
    let mut canvas = Canvas::new((200, 200));
    canvas.clear(Color::WHITE);
    Lighting::new(Color::BLACK).draw(&mut canvas, [Light::point([100.0, 90.0], 900.0, Color::WHITE)], &[&terrain]);
    let image = CpuRenderer::new().capture(&canvas).unwrap();
    // The wall's face, its inside, behind it, above the ground, below it, and behind the platform.
    let points = [(144, 90), (170, 90), (195, 90), (100, 130), (100, 190), (100, 10)];
    assert_eq!(points.map(|(x, y)| image.pixel(x, y).r > 200), [true, false, false, true, false, true]);
}

#[test]
fn a_live_shader_keeps_its_last_working_version_and_reports_a_typo() {
    let directory = tempfile::tempdir().unwrap();
    let write_shader = |result: &str| {
        let source = format!("vec4 effect(vec4 tint, vec2 uv) {{ return {result}; }}");
        std::fs::write(directory.path().join("a.glsl"), source).unwrap();
    };
    write_shader("tint.bgra");
    let mut shader =
        Live::new(&Assets::folder(directory.path()), |assets| Ok(Shader::new(&assets.text("a.glsl")?))).unwrap();
    for (result, expected, has_error) in
        [("tnit", Color::hex(0x0000ff), true), ("tint.grba * 1.0", Color::hex(0x00ff00), false)]
    {
        write_shader(result);
        assert!(shader.update(ms(200)));
        let mut canvas = Canvas::new((1, 1));
        canvas.with_shader(&shader, &[], |canvas| _ = canvas.rect([0.0, 0.0, 1.0, 1.0], Color::hex(0xff0000)));
        assert_eq!(Screenshotter::new(Some(Backend::Auto)).unwrap().capture(&canvas).unwrap().pixel(0, 0), expected);
        shader.update(ms(200));
        assert_eq!(shader.error().is_some_and(|error| error.to_string().contains("tnit")), has_error);
    }
}

#[test]
fn a_menu_draws_with_a_bitmap_font_from_assets() {
    let (directory, marker) = (tempfile::tempdir().unwrap(), Color::hex(0x00ff00));
    let descriptor =
        "common lineHeight=8 base=8\npage id=0 file=\"Page.png\"\nchar id=63 width=6 height=8 xadvance=8\n";
    std::fs::write(directory.path().join("a.fnt"), descriptor).unwrap();
    let assets = Assets::folder(directory.path());
    assert!(assets.load_font("a.fnt").unwrap_err().to_string().contains("Page.png"));
    Image::from_fn(7, 8, |x, _| if x < 6 { marker } else { Color::TRANSPARENT })
        .unwrap()
        .save(directory.path().join("page.png"))
        .unwrap();

    let mut menu = Menu::new(Page::new("").label("ab").button("Go", ()));
    menu.theme_mut().font = assets.load_font("a.fnt").unwrap();
    let mut canvas = Canvas::new((640, 360));
    (0..30).for_each(|_| drop(menu.update_with(&mut Input::new(), ms(16), canvas.size())));
    menu.draw(&mut canvas);
    let image = CpuRenderer::new().capture(&canvas).unwrap();
    let marked_count = image.rgba().chunks(4).filter(|pixel| pixel[0] == 0 && pixel[1] > 50 && pixel[2] == 0).count();
    assert!(marked_count >= 2 * 6 * 8, "{marked_count} pixels");
}
