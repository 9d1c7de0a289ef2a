use crate::support::*;
use display::{Color, Error, Font, Image, TextStyle, vec2};
use proptest::prelude::*;

const TEXT: &str =
    "info face=\"A = B\" size=-4 charset= unicode=\ncommon lineHeight=5 base=4 pages=1\npage id=0 file=\"art\\a b.png\"
char id=65 x=0 y=0 width=2 height=3 xoffset=0 yoffset=1 xadvance=3 page=0 chnl=15
char id=379   x=2 y=0 width=1 height=2 xoffset=-1 yoffset=0 xadvance=2 page=0 chnl=15 letter=\"Ż\"
kerning first=65 second=379 amount=1\n";
const XML: &str = r#"<?xml version="1.0"?><font><info size="4"/><common lineHeight="5" base="4"/>
<pages><page id="0" file="art/a&#32;b.png"/></pages><chars>
<char id="65" x="0" y="0" width="2" height="3" xoffset="0" yoffset="1" xadvance="3"/>
<char id="379" x="2" y="0" width="1" height="2" xoffset="-1" yoffset="0" xadvance="2"/></chars>
<kernings><kerning first="65" second="379" amount="1"/></kernings></font>"#;

fn encode_binary() -> Vec<u8> {
    let encode_words = |words: &[i16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let blocks = [
        encode_words(&[4, 0, 0, 0, 0, 0, 0, 0]),
        encode_words(&[5, 4, 3, 3, 1, 0, 0, 0]),
        b"art/a b.png\0".to_vec(),
        encode_words(&[65, 0, 0, 0, 2, 3, 0, 1, 3, 15 << 8, 379, 0, 2, 0, 1, 2, -1, 0, 2, 15 << 8]),
        encode_words(&[65, 0, 379, 0, 1]),
    ];
    let blocks = blocks
        .iter()
        .zip(1u8..)
        .flat_map(|(block, kind)| [&[kind][..], &(block.len() as u32).to_le_bytes(), block].concat());
    b"BMF\x03".iter().copied().chain(blocks).collect()
}

/// Decodes a font whose page has no transparency, so that its brightness is coverage.
fn decode_font(bytes: &[u8]) -> Result<Font, Error> {
    Font::decode_with_pages("a.fnt", bytes.to_vec(), |name| match name {
        "art/a b.png" => Image::from_fn(3, 3, |x, _| if x == 2 { Color::rgb(51, 51, 51) } else { WHITE }),
        _ => Err(Error::System("a.fnt: no such page".into())),
    })
}

#[test]
fn every_encoding_draws_the_same_glyphs_with_offsets_and_kerning() {
    let (windows_text, mut window) = (format!("\u{feff}{}", TEXT.replace('\n', "\r\n")), TestWindow::new());
    for bytes in [TEXT.as_bytes(), windows_text.as_bytes(), XML.as_bytes(), &encode_binary()] {
        let font = decode_font(bytes).unwrap();
        let layout = font.layout("AŻA", font.get_native_style().unwrap());
        assert_eq!(layout.size(), vec2(9.0, 5.0));
        assert_pixels(
            &window.render((9, 5), |canvas| _ = canvas.text_layout(&layout, [0.0, 0.0]).color(RED)),
            0,
            |x, y| match (x, y) {
                (0 | 1 | 6 | 7, 1..4) => RED,
                (3, 0 | 1) => Color::rgb(51, 0, 0),
                _ => BLACK,
            },
        );
    }
}

#[test]
fn an_invalid_descriptor_is_named_with_its_cause() {
    for (from, to, expected) in [
        ("xadvance=3", "xadvance=wide", "a.fnt: line 4: `xadvance` of `char` is \"wide\", not a number"),
        ("lineHeight=5", "", "a.fnt: line 2: `common` has no `lineHeight`"),
        ("page=0", "page=1", "a.fnt: character 65 is on page 1, which has no file"),
        ("page id=0", "page id=999", "a.fnt: line 3: the page id 999 exceeds the limit of 256 pages"),
    ] {
        assert_eq!(decode_font(TEXT.replace(from, to).as_bytes()).unwrap_err().to_string(), expected);
    }
    assert_eq!(
        decode_font(&encode_binary()[..70]).unwrap_err().to_string(),
        "a.fnt: the file ends inside a block of type 4"
    );
}

#[test]
fn a_corrupt_descriptor_gives_a_font_or_an_error_that_names_it() {
    let sources = prop::sample::select(vec![TEXT.as_bytes().to_vec(), XML.as_bytes().to_vec(), encode_binary()]);
    let check = |(mut bytes, changes): (Vec<u8>, Vec<(prop::sample::Index, u8)>)| {
        changes.into_iter().for_each(|(index, byte)| *index.get_mut(&mut bytes) = byte);
        match decode_font(&bytes) {
            Ok(font) => prop_assert_eq!(font.layout("AŻ\nx", 8.0).lines(), 2),
            Err(error) => prop_assert!(error.to_string().starts_with("a.fnt: ")),
        }
        Ok(())
    };
    create_seeded_runner(2000)
        .run(&(sources, prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4)), check)
        .unwrap();
}

#[test]
fn a_grid_font_wraps_has_carets_and_keeps_hard_pixels() {
    let sheet = create_texture(4, 4, encode_position);
    let font = Font::from_grid(&sheet, [2, 2], "ab?").unwrap();
    let layout = font.layout("ba z", TextStyle { line_height: 1.0, wrap: Some(9.0), ..4.0.into() });
    assert_eq!(
        (layout.size(), layout.missing_glyphs(), layout.caret(1).x, layout.offset_at([0.0, 5.0])),
        (vec2(8.0, 8.0), 1, 4.0, 3)
    );
    assert_pixels(&render_image((8, 8), |canvas| _ = canvas.text_layout(&layout, [0.0, 0.0])), 0, |x, y| {
        match (x, y) {
            (_, 0..4) => encode_position((x / 2 + 2) % 4, y / 2),
            (0..4, _) => encode_position(x / 2, y / 2),
            _ => BLACK,
        }
    });
    assert!(matches!(Font::from_grid(&sheet, [2, 2], "abcde"), Err(Error::Region { .. })));
}
