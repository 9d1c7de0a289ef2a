use engine::{Canvas, Font};

/// Most of a font is outlines that no test draws, so the damage goes to the head of each table in turn.
#[test]
fn a_damaged_font_gives_an_error_or_text() {
    let good = dejavu::sans_mono::regular();
    let number = |at: usize| u32::from_be_bytes(*good[at..].first_chunk().unwrap()) as usize;
    let records = (0..number(4) >> 16).map(|table| 12 + 16 * table);
    let tables: Vec<_> = records.map(|at| (number(at + 8), number(at + 12))).chain([(0, 300)]).collect();
    let (mut random, mut canvas, mut outcomes) = (fastrand::Rng::with_seed(7), Canvas::new((99, 99)), [0; 2]);
    for &(start, length) in tables.iter().cycle().take(600) {
        let mut bad = good.to_vec();
        for _ in 0..random.u8(1..20) {
            bad[start + random.usize(..length.min(4000))] = [0, 127, 128, 255, random.u8(..)][random.usize(..5)];
        }
        bad.truncate(random.usize(..20 * good.len()));
        let font = Font::decode("bad.ttf", bad);
        canvas.begin((99, 99));
        if let Ok(font) = &font {
            canvas.text(font, "!\"#$%&0 fi AVé", [0.0, 0.0]).size(14.0);
            canvas.text(font, "e\u{301} (1/2)\nبب", [0.0, 0.0]).size(40.0).wrap(99.0);
        }
        outcomes[usize::from(font.is_ok())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 0), "{outcomes:?}");
}

#[test]
fn glyphs_of_an_absurd_size_are_left_out() {
    let mut font = dejavu::sans_mono::regular().to_vec();
    // The table `head` has the units per em six bytes after this magic number.
    let units = font.windows(4).position(|bytes| bytes == [0x5f, 0x0f, 0x3c, 0xf5]).unwrap() + 6;
    font[units..units + 2].copy_from_slice(&[0, 1]);
    assert!(Font::decode("bad.ttf", font.clone()).is_err());
    font[units + 1] = 16;
    let (font, mut canvas) = (Font::decode("bad.ttf", font).unwrap(), Canvas::new((99, 99)));
    let memory = allocation_counter::measure(|| drop(canvas.text(&font, "W", [0.0, 0.0]).size(500.0)));
    assert!(memory.bytes_max < 10 << 20, "{memory:?}");
}
