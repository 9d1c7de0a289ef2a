//! Drawing maps, on real GL. Each pixel of the tileset has a colour that tells where it came from.

use crate::{
    maps::{TILESET, create_document, load_map, load_with_files},
    support::{assert_close, assets, mark, png, render},
};
use engine::{Color, TileMap, Transform, display::Image, ms};

fn create_layer(attributes: &str, csv: &str) -> String {
    format!(r#"<layer width="2" height="2" {attributes}><data encoding="csv">{csv}</data></layer>"#)
}

/// An 8 x 8 view whose top left corner is at `corner`.
fn render_view(map: &TileMap, corner: [f32; 2], time: u64) -> Image {
    let shift = Transform::translation(corner.map(|at| -at));
    render(8, 8, |canvas| canvas.with_transform(shift, |canvas| map.draw(canvas, ms(time))))
}

fn render_body(body: &str) -> Image {
    render_view(&load_map(body).unwrap(), [0.0; 2], 0)
}

#[test]
fn all_eight_flips_show_in_cells_and_in_objects() {
    for flags in 0..8_u32 {
        let gid = 45 | flags << 29;
        let object = format!(r#"<objectgroup><object gid="{gid}" x="4" y="8"/></objectgroup>"#);
        let drawn = render_body(&format!("{TILESET}{}{object}", create_layer("", &format!("{gid},0,0,0"))));
        for (x, y) in (0..16).map(|at| (at % 4, at / 4)) {
            // Tiled swaps the axes and then flips, so going back to the source undoes the flips first.
            let (u, v) = (if flags & 4 == 0 { x } else { 3 - x }, if flags & 2 == 0 { y } else { 3 - y });
            let source = if flags & 1 == 0 { mark(16 + u, 16 + v) } else { mark(16 + v, 16 + u) };
            assert_eq!([drawn.pixel(x, y), drawn.pixel(4 + x, 4 + y)], [source; 2], "flags {flags:03b} at {x}, {y}");
        }
    }
}

#[test]
fn an_animated_tile_shows_each_frame_for_its_time() {
    let frames = r#"<frame tileid="1" duration="100"/><frame tileid="2" duration="50"/>"#;
    let tileset =
        TILESET.replace("</tileset>", &format!(r#"<tile id="0"><animation>{frames}</animation></tile></tileset>"#));
    let map = load_map(&(tileset + &create_layer("", "1,0,0,0"))).unwrap();
    for (time, column) in [(0, 4), (99, 4), (100, 8), (149, 8), (150, 4)] {
        assert_eq!(render_view(&map, [0.0; 2], time).pixel(0, 0), mark(column, 0), "at {time} ms");
    }
}

#[test]
fn a_large_tile_shows_while_its_cell_is_out_of_view() {
    let tileset = r#"<tileset><tileoffset x="1" y="2"/><tile id="3" x="10" y="0" width="30" height="20">
        <image source="t.png"/></tile></tileset>"#;
    let map = load_map(&(tileset.to_owned() + &create_layer("", "4,0,0,0"))).unwrap();
    // It stands on the cell's bottom left corner (0, 4), so with the offset it covers x = 1..31 and y = -14..6.
    let drawn = render_view(&map, [24.0, -15.0], 0);
    assert_eq!([drawn.pixel(6, 1), drawn.pixel(7, 1), drawn.pixel(6, 0)], [mark(39, 0), Color::BLACK, Color::BLACK]);
}

#[test]
fn the_render_order_decides_which_overlapping_tile_is_in_front() {
    let body = TILESET.replace('4', "8") + &create_layer("", "1,2,3,4");
    // All four cover the pixel (4, 0).
    for (order, source) in [("right-down", (24, 0)), ("left-down", (20, 0)), ("right-up", (8, 4)), ("left-up", (4, 4))]
    {
        let map = load_with_files(&format!(r#"width="2" height="2" renderorder="{order}""#), &body, &[]).unwrap();
        assert_eq!(render_view(&map, [0.0; 2], 0).pixel(4, 0), mark(source.0, source.1), "{order}");
    }
}

#[test]
fn groups_pass_on_offset_opacity_tint_and_visibility() {
    let layer = create_layer(r#"offsety="2" opacity="0.5""#, "50,0,0,0");
    let drawn = render_body(&format!(r##"{TILESET}<group offsetx="1" tintcolor="#00ffff">{layer}</group>"##));
    assert_close(drawn.pixel(1, 2), Color::rgb(0, 8, 100), 1);
    assert_eq!(drawn.pixel(0, 2), Color::BLACK);
    assert_eq!(render_body(&format!(r#"{TILESET}<group visible="0">{layer}</group>"#)).pixel(1, 2), Color::BLACK);
}

#[test]
fn a_translucent_pixel_is_tinted_as_in_tiled() {
    let text = create_document(
        r#"width="2" height="2""#,
        &(TILESET.to_owned() + &create_layer(r##"tintcolor="#ff0000""##, "1,0,0,0")),
    );
    let shadow = png(4, 4, |_, _| Color::BLACK.faded(0.5));
    let map = TileMap::load(&assets(&[("a.tmx", &text)], &[("t.png", shadow)]), "a.tmx").unwrap();
    // Grey on white, then dark red, then half of that over black.
    assert_close(render_view(&map, [0.0; 2], 0).pixel(0, 0), Color::rgb(64, 0, 0), 1);
}

#[test]
fn parallax_counts_from_the_parallax_origin() {
    let body = TILESET.to_owned() + &create_layer(r#"parallaxx="0.5""#, "1,2,0,0");
    let map = load_with_files(r#"width="2" height="2" parallaxoriginx="4""#, &body, &[]).unwrap();
    assert_eq!([0.0, 6.0].map(|x| render_view(&map, [x, 0.0], 0).pixel(0, 0)), [mark(0, 0), mark(3, 0)]);
}

#[test]
fn an_image_layer_repeats_only_along_its_axis() {
    let map =
        load_map(r#"<imagelayer repeatx="1" offsetx="3" offsety="1"><image source="t.png"/></imagelayer>"#).unwrap();
    let drawn = render_view(&map, [-80.0, 0.0], 0);
    assert_eq!([drawn.pixel(2, 1), drawn.pixel(3, 1), drawn.pixel(3, 0)], [mark(39, 0), mark(0, 0), Color::BLACK]);
}

#[test]
fn tile_objects_are_stretched_rotated_and_sorted_by_height() {
    let objects = r#"<object gid="2" x="0" y="8" width="8" height="8"/><object gid="1" x="0" y="0" rotation="90"/>"#;
    let corner = |order| render_body(&format!(r#"{TILESET}<objectgroup draworder="{order}">{objects}</objectgroup>"#));
    assert_eq!([corner("topdown").pixel(0, 0), corner("topdown").pixel(7, 7)], [mark(4, 0), mark(7, 3)]);
    assert_eq!(corner("index").pixel(0, 0), mark(0, 3));
}
