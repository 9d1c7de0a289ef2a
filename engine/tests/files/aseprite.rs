use crate::{
    aseprite_writer::{block, cel, dwords, file, layer, pixels, string, words, zlib},
    support::{BLUE, GREEN, RED, assert_close, assert_refused, assets, render},
};
use engine::{Color, PlayOrder, Rect, Result, Sheet, ms, vec2};

fn load(file: Vec<u8>) -> Result<Sheet> {
    Sheet::load(&assets(&[], &[("a.ASE", file)]), "a.ASE")
}

/// The pixels of a frame over black, row by row.
fn shown(file: Vec<u8>, frame: usize) -> Vec<Color> {
    let texture = load(file).unwrap().frames()[frame].texture.clone();
    let drawn = render(texture.width(), texture.height(), |canvas| _ = canvas.draw(&texture, [0.0, 0.0]));
    drawn.rgba().as_chunks::<4>().0.iter().map(|&pixel| pixel.into()).collect()
}

fn dot(layer: i32, color: Color) -> Vec<u8> {
    pixels(layer, [1, 1], &<[u8; 4]>::from(color))
}

fn plain() -> Vec<u8> {
    layer(1, 0, 0, 0, 255)
}

fn only_pixel(flags: u32, chunks: &[Vec<u8>]) -> Color {
    shown(file([1, 1], 32, flags, &[chunks.to_vec()]), 0)[0]
}

#[test]
fn raw_and_linked_cels_lie_where_they_say_and_are_cut_to_the_canvas() {
    let raw = cel(0, [-1, 0], 0, 0, &[words(&[2, 1]), [RED, GREEN].map(<[u8; 4]>::from).concat()]);
    let file = file([2, 1], 32, 1, &[vec![plain(), raw], vec![cel(0, [1, 0], 0, 1, &[words(&[0])])]]);
    assert_eq!([shown(file.clone(), 0), shown(file, 1)], [[GREEN, Color::BLACK], [Color::BLACK, RED]]);
}

#[test]
fn grey_and_indexed_pixels_become_colours() {
    assert_eq!(
        shown(file([1, 1], 16, 1, &[vec![plain(), pixels(0, [1, 1], &[90, 255])]]), 0),
        [Color::rgb(90, 90, 90)]
    );
    let new = block(
        0x2019,
        &[dwords(&[2, 0, 1, 0, 0]), vec![1, 0, 255, 0, 0, 255], string("red"), vec![0, 0, 0, 0, 255, 255]],
    );
    let old = block(0x0004, &[words(&[1]), vec![0, 2, 255, 0, 0, 0, 0, 255]]);
    let oldest = block(0x0011, &[words(&[1]), vec![0, 2, 63, 0, 0, 0, 0, 63]]);
    for palette in [new, old, oldest] {
        let on = |flags| {
            file([2, 1], 8, 1, &[vec![palette.clone(), layer(flags, 0, 0, 0, 255), pixels(0, [2, 1], &[0, 1])]])
        };
        // The transparent entry is an ordinary colour on the background layer.
        assert_eq!([shown(on(1), 0), shown(on(9), 0)], [[RED, Color::BLACK], [RED, BLUE]]);
    }
}

#[test]
fn hidden_groups_and_reference_layers_are_left_out() {
    let layers = [plain(), layer(0, 1, 0, 0, 255), layer(1, 0, 1, 0, 255), layer(65, 0, 0, 0, 255)];
    assert_eq!(only_pixel(1, &[&layers[..], &[dot(0, RED), dot(2, GREEN), dot(3, BLUE)]].concat()), RED);
}

#[test]
fn a_z_index_lifts_a_cel_over_that_many_layers() {
    let lifted = |z| cel(0, [0, 0], z, 0, &[words(&[1, 1]), vec![255, 0, 0, 255]]);
    let top = |z| only_pixel(1, &[plain(), plain(), plain(), lifted(z), dot(1, GREEN), dot(2, BLUE)]);
    assert_eq!([top(1), top(2)], [BLUE, RED]);
}

#[test]
fn a_negative_z_index_never_moves_a_cel_behind_the_background() {
    let lowered = cel(1, [0, 0], -1, 0, &[words(&[1, 1]), <[u8; 4]>::from(RED).into()]);
    assert_eq!(only_pixel(1, &[layer(1 | 8, 0, 0, 0, 255), plain(), dot(0, BLUE), lowered]), RED);
}

#[test]
fn a_pixel_ratio_is_reported() {
    let mut bytes = file([1, 1], 32, 1, &[vec![plain()]]);
    bytes[34..36].copy_from_slice(&[2, 1]);
    assert_eq!(load(bytes).unwrap().warnings(), ["its pixel ratio of 2:1 is ignored"]);
}

#[test]
fn a_group_fades_as_a_whole_where_the_file_says_that_groups_blend() {
    let inner = layer(1, 0, 1, 0, 255);
    let chunks = [layer(1, 1, 0, 0, 128), inner.clone(), inner, dot(1, RED), dot(2, BLUE)];
    assert_eq!([only_pixel(1, &chunks), only_pixel(3, &chunks)], [BLUE, Color::rgb(0, 0, 128)]);
}

#[test]
fn each_blend_mode_gives_its_colour() {
    // The W3C's formulas for the source (0.6, 0.2, 1) over the backdrop (0.8, 0.4, 0.2).
    let expected: [[f32; 3]; 19] = [
        [0.6, 0.2, 1.0],
        [0.48, 0.08, 0.2],
        [0.92, 0.52, 1.0],
        [0.84, 0.16, 0.4],
        [0.6, 0.2, 0.2],
        [0.8, 0.4, 1.0],
        [1.0, 0.5, 1.0],
        [0.667, 0.0, 0.2],
        [0.84, 0.16, 1.0],
        [0.819, 0.256, 0.448],
        [0.2, 0.2, 0.8],
        [0.44, 0.44, 0.8],
        [0.642, 0.342, 0.942],
        [0.901, 0.367, 0.101],
        [0.661, 0.322, 1.0],
        [0.71, 0.31, 0.11],
        [1.0, 0.6, 1.0],
        [0.2, 0.2, 0.0],
        [1.0, 1.0, 0.2],
    ];
    for (mode, channels) in (0..).zip(expected) {
        let cels = [dot(0, Color::hex(0xcc6633)), dot(1, Color::hex(0x9933ff))];
        let [r, g, b] = channels.map(|channel| (channel * 255.0).round() as u8);
        assert_close(
            only_pixel(1, &[&[plain(), layer(1, 0, 0, mode, 255)], &cels[..]].concat()),
            Color::rgb(r, g, b),
            1,
        );
    }
}

/// A tileset of an empty tile and one of red, green, blue and white, and a row of these tiles.
fn tiled(tiles: &[u32]) -> Vec<Vec<u8>> {
    let colors = [[Color::TRANSPARENT; 4], [RED, GREEN, BLUE, Color::WHITE]].concat();
    let packed = zlib(&colors.into_iter().flat_map(<[u8; 4]>::from).collect::<Vec<_>>());
    let head = [dwords(&[0, 6, 2]), words(&[2, 2, 1]), vec![0; 14], string(""), dwords(&[packed.len() as u32]), packed];
    let format = [words(&[tiles.len() as i32, 1, 32]), dwords(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]), vec![0; 10]];
    vec![block(0x2023, &head), layer(1, 2, 0, 0, 255), cel(0, [0, 0], 0, 3, &[format.concat(), zlib(&dwords(tiles))])]
}

#[test]
fn tiles_are_drawn_with_their_flips() {
    let drawn = shown(file([10, 2], 32, 1, &[tiled(&[0, 1, 1 | 1 << 31, 1 | 1 << 30, 1 | 5 << 29])]), 0);
    assert_eq!(drawn[..10], [Color::BLACK, Color::BLACK, RED, GREEN, GREEN, RED, BLUE, Color::WHITE, BLUE, RED]);
}

fn animated() -> Vec<u8> {
    let tag = |name, from, to, direction, repeat| {
        [words(&[from, to]), vec![direction], words(&[repeat]), vec![0; 10], string(name)]
    };
    let tags =
        block(0x2018, &[words(&[2]), vec![0; 8], tag("spin", 0, 2, 3, 2).concat(), tag("end", 1, 9, 0, 0).concat()]);
    let slice = block(0x2022, &[dwords(&[1, 3, 0]), string("hitbox"), dwords(&[1, 1, 0, 3, 2, 1, 1, 1, 1, 2, 2])]);
    let first =
        [tiled(&[1, 1 | 1 << 29]), vec![layer(1, 1, 0, 1, 99), layer(1, 0, 1, 12, 99), dot(2, RED), tags, slice]];
    file([4, 2], 32, 3, &[first.concat(), vec![cel(0, [1, 0], -1, 1, &[words(&[0])])], vec![]])
}

#[test]
fn tags_times_and_slices_are_read() {
    let sheet = load(animated()).unwrap();
    let [spin, end] = sheet.tags() else { panic!("{sheet:?}") };
    assert_eq!((&*spin.name, spin.order, spin.repeat), ("spin", PlayOrder::ReversePingPong, 2));
    assert!(spin.cycle().eq([2, 1, 0, 1]) && end.cycle().eq([1, 2]));
    let last = &sheet.frames()[2];
    assert_eq!(
        (last.time, last.pivot, last.hit_box),
        (ms(30), Some(vec2(3.0, 2.0)), Some(Rect::new(1.0, 0.0, 3.0, 2.0)))
    );
    assert_eq!(sheet.slices()[0].at(1).unwrap().center, Some(Rect::new(2.0, 1.0, 1.0, 1.0)));
    assert_eq!(sheet.slices()[0].at(0), None);
}

#[test]
fn files_past_a_limit_are_refused_by_name() {
    assert_refused(load(file([65_535, 65_535], 32, 1, &[vec![]])), &["a.ASE", "limit of 1 to 16384"]);
    assert_refused(load(file([4096, 4096], 32, 1, &vec![vec![]; 17])), &["limit of 268435456 pixels"]);
    assert_refused(load(file([1, 1], 32, 1, &[vec![plain(), pixels(0, [65_535; 2], &[])]])), &["limit of 2147483648"]);
    assert_refused(load(file([1, 1], 32, 3, &[(0..99).map(|depth| layer(1, 1, depth, 0, 9)).collect()])), &["64 deep"]);
    let tag = [words(&[0, 255]), vec![0; 13], string("all")].concat();
    let mut tagged = vec![vec![]; 256];
    tagged[0] = vec![block(0x2018, &[words(&[4097]), vec![0; 8], tag.repeat(4097)])];
    assert_refused(load(file([1, 1], 32, 1, &tagged)), &["limit of 1048576 frames"]);
    assert_refused(load(b"GIF89a".to_vec()), &["not an Aseprite file"]);
}
