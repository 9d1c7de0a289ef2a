//! Images, their files and their regions, with no GL.

use display::{Color, Error, Image, Rect, Texture};
use proptest::{prelude::*, test_runner::RngSeed};

fn create_image() -> Image {
    Image::from_fn(5, 3, |x, y| Color::rgba(x as u8 * 50, y as u8 * 100, 7, 255 - x as u8 * 60)).unwrap()
}

/// A 24-bit BMP whose header claims this size, with the pixels of 2 x 2: blue and black above, red and green below.
fn encode_bmp(width: u32, height: u32) -> Vec<u8> {
    let header = [70, 0, 54, 40, width, height, 24 << 16 | 1, 0, 16, 0, 0, 0, 0].map(u32::to_le_bytes);
    let rows_from_the_bottom = [0, 0, 255, 0, 255, 0, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0];
    [b"BM", header.as_flattened(), &rows_from_the_bottom].concat()
}

fn encode_png() -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    create_image().save(file.path()).unwrap();
    std::fs::read(file.path()).unwrap()
}

#[test]
fn a_saved_image_loads_the_same_whatever_its_name() {
    let directory = tempfile::tempdir().unwrap();
    for name in ["Zażółć gęślą.PNG", "really a png.bmp", "no extension"] {
        create_image().save(directory.path().join(name)).unwrap();
        assert_eq!(Image::load(directory.path().join(name)).unwrap(), create_image());
    }
}

#[test]
fn a_colour_key_makes_its_pixels_transparent() {
    let image = Image::decode("old.bmp", &encode_bmp(2, 2)).unwrap().keyed(Color::BLACK);
    let expected = [Color::hex(0x0000ff), Color::TRANSPARENT, Color::hex(0xff0000), Color::hex(0x00ff00)];
    assert_eq!([(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| image.pixel(x, y)), expected);
}

#[test]
fn a_32_bit_bmp_has_alpha_unless_every_fourth_byte_is_zero() {
    let header = [62, 0, 54, 40, 1, 2, 32 << 16 | 1, 0, 8, 0, 0, 0, 0].map(u32::to_le_bytes);
    for (bottom_alpha, expected) in [(0, [255, 255]), (90, [0, 90])] {
        let image =
            Image::decode("a.bmp", &[b"BM", header.as_flattened(), &[1, 2, 3, bottom_alpha, 4, 5, 6, 0]].concat())
                .unwrap();
        assert_eq!(
            [image.pixel(0, 0), image.pixel(0, 1)],
            [Color::rgba(6, 5, 4, expected[0]), Color::rgba(3, 2, 1, expected[1])]
        );
    }
}

#[test]
fn a_jpeg_is_decoded_and_rotated_by_its_exif_orientation() {
    use image::{ExtendedColorType, ImageEncoder, codecs::jpeg::JpegEncoder};
    // A little-endian TIFF header and one entry: orientation 6, which is a quarter turn clockwise.
    let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let (mut bytes, grey_rows) = (Vec::new(), [[40; 8], [200; 8]].concat().repeat(8));
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 100);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    encoder.write_image(&grey_rows, 16, 8, ExtendedColorType::L8).unwrap();
    let image = Image::decode("photo.jpg", &bytes).unwrap();
    assert_eq!((image.width(), image.height()), (8, 16));
    assert_eq!([image.pixel(4, 4), image.pixel(4, 12)], [Color::rgb(40, 40, 40), Color::rgb(200, 200, 200)]);
}

#[test]
fn a_bad_file_is_named_with_its_cause() {
    let get_message = |name, bytes: &[u8]| Image::decode(name, bytes).unwrap_err().to_string();
    assert_eq!(get_message("a.png", b"GIF89a and so on"), "a.png: this is not a PNG, JPEG or BMP image");
    assert_eq!(get_message("a.png", b""), "a.png: this is not a PNG, JPEG or BMP image");
    let too_large = "b.bmp: an image of 16385 x 60000 is outside the limit of 1 to 16384 px a side";
    assert_eq!(get_message("b.bmp", &encode_bmp(16_385, 60_000)), too_large);
    assert!(get_message("c.png", &encode_png()[..60]).starts_with("c.png: "));
    assert!(Texture::load("no/such.png").unwrap_err().to_string().starts_with("no/such.png: "));
    assert!(create_image().save("no/such.png").unwrap_err().to_string().starts_with("no/such.png: "));
}

#[test]
fn sizes_and_byte_counts_are_checked() {
    assert!(matches!(Image::new(0, 4, Vec::new()), Err(Error::ImageSize { .. })));
    assert!(matches!(Image::from_fn(u32::MAX, u32::MAX, |_, _| Color::WHITE), Err(Error::ImageSize { .. })));
    assert!(matches!(Image::new(2, 2, vec![0; 15]), Err(Error::PixelCount { bytes: 15, .. })));
}

#[test]
fn a_region_of_a_region_stays_inside_it() {
    let outer = Texture::from(create_image()).region(1, 1, 3, 2).unwrap();
    let inner = outer.region(1, 0, 2, 1).unwrap();
    assert_eq!(inner.source(), Rect::new(2.0, 1.0, 2.0, 1.0));
    assert_eq!([(0, 0), (1, 0), (2, 0), (0, 1)].map(|(x, y)| inner.alpha_at(x, y)), [135, 75, 0, 0]);
    let error = outer.region(2, 0, 2, 1).unwrap_err();
    assert_eq!(error.to_string(), "the region of 2 x 1 at (2, 0) is empty or extends outside its texture of 3 x 2");
    assert!(outer.region(0, 0, 0, 1).is_err() && outer.region(u32::MAX, 0, 2, 1).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_file_gives_an_image_or_an_error_that_names_it(
        is_png: bool,
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..4),
        length in any::<Option<prop::sample::Index>>(),
    ) {
        let mut bytes = if is_png { encode_png() } else { encode_bmp(2, 2) };
        changes.into_iter().for_each(|(index, byte)| *index.get_mut(&mut bytes) = byte);
        bytes.truncate(length.map_or(usize::MAX, |index| index.index(bytes.len())));
        match Image::decode("damaged", &bytes) {
            Ok(image) => prop_assert_eq!(image.rgba().len() as u32, image.width() * image.height() * 4),
            Err(error) => prop_assert!(error.to_string().starts_with("damaged: ")),
        }
    }
}
